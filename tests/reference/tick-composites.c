#include "coverage.h"
#include "interpreter.h"

/* Ticks children from `at` on, for as long as they return `goes_on` or are skipped. */
static Status
tick_in_order(Run *run, Status goes_on)
{
    for (int i = 0; i < run->at; i++) {
        if (run->grounds.exceptions[i].kind == G_UNKNOWN_)
            refuse_child(run, i, G_RESUMED_, run->children[run->at]);
    }
    for (; run->at < run->child_count; run->at++) {
        const Status status = tick(run->children[run->at]);

        choose(run, G_SIBLING_, run->children[run->at]);
        if (status != goes_on && status != SKIPPED)
            return status;
        run->any_ran |= status != SKIPPED;
    }
    conclude(run, G_ALL_CHILDREN_, run->grounds.last);
    run->at = 0;
    return run->any_ran ? goes_on : SKIPPED;
}

Status
tick_sequence(Run *run)
{
    if (run->fresh) {
        run->any_ran = false;
        run->at = 0;
    }
    return tick_in_order(run, SUCCESS);
}

Status
tick_memory_sequence(Run *run)
{
    if (run->fresh)
        run->any_ran = run->at > 0;
    return tick_in_order(run, SUCCESS);
}

void
halt_memory_sequence(Run *run)
{
    if (node_says(run->node, "halt", "restart"))
        run->at = 0;
}

Status
tick_selector(Run *run)
{
    if (run->fresh) {
        run->any_ran = false;
        run->at = 0;
    }
    for (int i = 0; i < run->at; i++) {
        Ground *watched = &run->grounds.exceptions[i];

        if (if_turns_true(run->children[i], watched)) {
            cover(LOWER_ABORT);
            run->grounds.refusal = *watched;
            halt(run->children[run->at]);
            run->at = i;
        }
    }
    return tick_in_order(run, FAILURE);
}

Status
tick_reactive(Run *run)
{
    run->any_ran = false;
    run->at = 0;

    const Status status =
        tick_in_order(run, run->node->kind == N_REACTIVE_SEQUENCE ? SUCCESS : FAILURE);
    halt_children(run, run->at);
    return status;
}

static int
count_results(const Run *run, Status status)
{
    int count = 0;

    for (int i = 0; i < run->child_count; i++)
        count += run->results[i] == status;
    return count;
}

/* Forgets the children that were skipped in the last tick, or all on entry. */
static void
reopen_children(Run *run)
{
    for (int i = 0; i < run->child_count; i++) {
        if (run->fresh || run->results[i] == SKIPPED)
            run->results[i] = RUNNING;
    }
}

static void
decide_by_counts(Run *run)
{
    note_value(run, "successes", NULL, value_int(count_results(run, SUCCESS)));
    note_value(run, "failures", NULL, value_int(count_results(run, FAILURE)));
    note_value(run, "failure", NULL, value_int(run->grounds.counts[1]));
    if (run->node->kind == N_PARALLEL)
        note_value(run, "success", NULL, value_int(run->grounds.counts[0]));
    decide(run, G_TALLY_);
}

static Status
counted(Run *run, Status status)
{
    if (status == SKIPPED)
        decide(run, G_TALLY_);
    else
        decide_by_counts(run);
    return status;
}

Status
tick_parallel(Run *run)
{
    const bool skips_succeed = !node_attribute(run->node, "success")->name;
    int *successes_needed = &run->limit[0];
    int *failures_needed = &run->limit[1];

    if (run->fresh && (!evaluate_count(run, "success", run->child_count, successes_needed) ||
                       !evaluate_count(run, "failure", 1, failures_needed)))
        return FAILURE;
    reopen_children(run);
    for (int i = 0; i < run->child_count; i++) {
        if (run->results[i] != RUNNING) {
            refuse_child(run, i, G_FINISHED_, run->children[i]);
            continue;
        }
        run->results[i] = tick(run->children[i]);

        const int failures = count_results(run, FAILURE);
        const int successes =
            count_results(run, SUCCESS) + (skips_succeed ? count_results(run, SKIPPED) : 0);
        if (successes >= *successes_needed)
            return counted(run, SUCCESS);
        if (failures >= *failures_needed || run->child_count - failures < *successes_needed)
            return counted(run, FAILURE);
    }
    return counted(run, count_results(run, SKIPPED) == run->child_count ? SKIPPED : RUNNING);
}

Status
tick_parallel_all(Run *run)
{
    if (run->fresh && !evaluate_count(run, "failure", 1, &run->limit[0]))
        return FAILURE;
    reopen_children(run);
    for (int i = 0; i < run->child_count; i++) {
        if (run->results[i] == RUNNING)
            run->results[i] = tick(run->children[i]);
        else
            refuse_child(run, i, G_FINISHED_, run->children[i]);
    }
    if (count_results(run, RUNNING) > 0)
        return counted(run, RUNNING);
    if (count_results(run, SKIPPED) == run->child_count)
        return counted(run, SKIPPED);
    return counted(run, count_results(run, FAILURE) >= run->limit[0] ? FAILURE : SUCCESS);
}

static Status
tick_branch(Run *run, int branch)
{
    halt_children(run, branch);
    return branch < run->child_count ? tick(run->children[branch]) : FAILURE;
}

Status
tick_if_else(Run *run)
{
    if (run->fresh)
        run->at = 0;
    refuse(run, G_RESUMED_, run->children[run->at]);
    if (run->at == 0) {
        const Status status = tick(run->children[0]);

        choose(run, G_SIBLING_, run->children[0]);
        if (status == RUNNING || status == SKIPPED)
            return status;
        run->at = status == SUCCESS ? 1 : 2;
    }
    return tick_branch(run, run->at);
}

Status
tick_reactive_if_else(Run *run)
{
    const Status status = tick(run->children[0]);

    choose(run, G_SIBLING_, run->children[0]);
    if (status == RUNNING || status == SKIPPED)
        return status;
    return tick_branch(run, status == SUCCESS ? 1 : 2);
}

static Status
tick_case(Run *run, int branch)
{
    if (branch < run->child_count)
        choose(run, G_CASE_, run->children[branch]);
    else
        decide(run, G_CASE_);
    return tick_branch(run, branch);
}

Status
tick_switch(Run *run)
{
    int fallback = run->child_count;
    Value on;

    if (!evaluate_noted(run, NULL, node_attribute(run->node, "on")->bare, &on))
        return FAILURE;
    for (int i = 0; i < run->child_count; i++) {
        Expr *is = node_attribute(run->children[i]->node, "is")->port;
        Value value;

        if (!is)
            fallback = i;
        else if (!evaluate(run, is, &value))
            return FAILURE;
        else if (value_equal(on, value))
            return tick_case(run, i);
    }
    return tick_case(run, fallback);
}
