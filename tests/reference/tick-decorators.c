#include "coverage.h"
#include "interpreter.h"

static bool
is_finished(Status status)
{
    return status == SUCCESS || status == FAILURE;
}

static Status
opposite(Status status)
{
    return status == SUCCESS ? FAILURE : SUCCESS;
}

Status
tick_mapping(Run *run)
{
    const Status status = tick(run->children[0]);

    if (!is_finished(status))
        return status;
    switch (run->node->kind) {
    case N_INVERT:
        return opposite(status);
    case N_FORCE_SUCCESS:
        return SUCCESS;
    case N_FORCE_FAILURE:
        return FAILURE;
    default:
        return status;
    }
}

static bool
aborts(const Run *run, const char *what)
{
    return node_says(run->node, "abort", what) || node_says(run->node, "abort", "both");
}

bool
if_turns_true(Run *run, Ground *ground)
{
    const bool before = run->latest_test;

    if (run->node->kind != N_IF || !aborts(run, "lower"))
        return false;
    evaluate_test(run, &run->latest_test);
    run->tested = run->latest_test && !before;
    *ground = run->grounds.verdict;
    if (run->latest_test && before)
        ground->kind = G_UNCHANGED_;
    return run->tested;
}

Status
tick_if(Run *run)
{
    Run *child = run->children[0];
    const bool must_test = child->active ? aborts(run, "self") : !run->tested;

    run->tested = false;
    if (must_test && !evaluate_test(run, &run->latest_test))
        return FAILURE;
    if (!must_test || run->latest_test) {
        admit(run, G_TEST_, NULL);
        conclude(run, G_CHILD_, child);
        return tick(child);
    }

    if (child->active)
        cover(SELF_ABORT);
    halt(child);
    if (node_says(run->node, "else", "success"))
        return SUCCESS;
    if (node_says(run->node, "else", "skipped"))
        return SKIPPED;
    return node_says(run->node, "else", "running") ? RUNNING : FAILURE;
}

Status
tick_repeat(Run *run)
{
    const Status goes_on = run->node->kind == N_REPEAT ? SUCCESS : FAILURE;
    const bool forever = node_says(run->node, "count", "forever");
    Run *child = run->children[0];

    if (run->fresh) {
        run->at = 0;
        if (!forever && !evaluate_count(run, "count", 0, &run->limit[0]))
            return FAILURE;
    }
    for (bool further = false; forever || run->at < run->limit[0]; further = true, run->at++) {
        if (further)
            take_step(run);

        const bool began_in_this_tick = !child->active;
        const Status status = tick(child);
        if (status != goes_on)
            return status;
        if (forever && began_in_this_tick)
            return RUNNING;
    }
    if (run->grounds.last)
        conclude(run, G_COUNT_, child);
    else
        decide(run, G_COUNT_);
    return goes_on;
}

Status
tick_loop(Run *run)
{
    return tick(run->children[0]) == FAILURE ? FAILURE : RUNNING;
}

Status
tick_for_each(Run *run)
{
    Run *child = run->children[0];
    Status until = IDLE;

    if (node_says(run->node, "until", "success"))
        until = SUCCESS;
    if (node_says(run->node, "until", "failure"))
        until = FAILURE;
    if (run->fresh) {
        run->at = 0;
        if (!evaluate_noted(run, "in", node_attribute(run->node, "in")->port, &run->list))
            return FAILURE;
    }
    for (bool further = false; run->at < run->list.count; further = true, run->at++) {
        if (further)
            take_step(run);
        if (!child->active)
            assign(run, node_attribute(run->node, "as")->port, run->list.items[run->at]);

        const Status status = tick(child);
        if (status == RUNNING || status == until)
            return status;
    }
    if (run->grounds.last)
        conclude(run, G_LIST_, child);
    else
        decide(run, G_LIST_);
    return until == SUCCESS ? FAILURE : SUCCESS;
}

Status
tick_once(Run *run)
{
    Status *result = &run->results[0];

    if (is_finished(*result)) {
        decide(run, G_ONCE_);
        return node_says(run->node, "then", "skip") ? SKIPPED : *result;
    }
    *result = tick(run->children[0]);
    return *result;
}

Status
tick_timeout(Run *run)
{
    const int64_t now = run->agent->world->now;

    if (run->fresh) {
        begin_reading(run);
        if (!evaluate_seconds(run))
            return FAILURE;
        run->deadline = now + run->duration;
    }
    if (now < run->deadline)
        return tick(run->children[0]);
    if (!run->fresh)
        cover(TIMED_OUT);
    note_deadline(run);
    decide(run, G_TIMEOUT_);
    return FAILURE;
}

void
halt_cooldown(Run *run)
{
    run->deadline = run->agent->world->now + run->duration;
}

Status
tick_cooldown(Run *run)
{
    if (run->fresh && run->agent->world->now < run->deadline) {
        cover(COOLING_DOWN);
        note_deadline(run);
        decide(run, G_COOLDOWN_);
        return FAILURE;
    }
    if (run->fresh && !evaluate_seconds(run))
        return FAILURE;

    const Status status = tick(run->children[0]);
    if (is_finished(status))
        run->deadline = run->agent->world->now + run->duration;
    return status;
}

void
halt_after(Run *run)
{
    Assignment *code = node_attribute(run->node, "halt")->code;

    if (code)
        cover(CODE_AFTER_HALT);
    execute(run, code);
}

Status
tick_after(Run *run)
{
    const Status status = tick(run->children[0]);
    const char *name = status == SUCCESS ? "success" : "failure";

    if (is_finished(status) && !execute(run, node_attribute(run->node, name)->code))
        return FAILURE;
    return status;
}
