/* Nodes that draw or score their children, and those that run one beside another. */
#include "coverage.h"
#include "interpreter.h"

static bool
evaluate_weights(Run *run)
{
    Expr *weights = node_attribute(run->node, "weights")->port;

    for (int i = 0; i < run->child_count; i++)
        run->results[i] = IDLE;
    if (weights)
        return evaluate_noted(run, "weights", weights, &run->list);

    Value *ones = ARENA_NEW(Value, run->child_count);
    for (int i = 0; i < run->child_count; i++)
        ones[i] = value_float(1);
    note_value(
        run, "weights", NULL,
        (Value){ .type = &types[T_LIST + T_FLOAT], .items = ones, .count = run->child_count });
    return true;
}

static double
weight_of(const Run *run, int child)
{
    if (run->results[child] != IDLE)
        return 0;
    if (!run->list.type)
        return 1;
    return child < run->list.count && run->list.items[child].number > 0
               ? run->list.items[child].number
               : 0;
}

/* Sets `at`, unless there is nothing to draw. */
static bool
draw(Run *run)
{
    const double share = draw_random(run->agent);
    double total = 0, sum = 0;

    for (int i = 0; i < run->child_count; i++)
        total += weight_of(run, i);
    for (int i = 0; i < run->child_count && !(sum > share * total); i++) {
        if (weight_of(run, i) > 0)
            run->at = i;
        sum += weight_of(run, i);
    }
    if (total > 0)
        choose(run, G_DRAW_, run->children[run->at]);
    else if (!run->grounds.last)
        decide(run, G_DRAW_);
    return total > 0;
}

Status
tick_random(Run *run)
{
    refuse(run, G_RESUMED_, run->children[run->at]);
    if (run->fresh && !evaluate_weights(run))
        return FAILURE;
    if (run->fresh && !draw(run)) {
        cover(NOTHING_TO_DRAW);
        return FAILURE;
    }
    return tick(run->children[run->at]);
}

Status
tick_shuffled(Run *run)
{
    const Status goes_on = run->node->kind == N_RANDOM_SEQUENCE ? SUCCESS : FAILURE;

    refuse(run, G_RESUMED_, run->children[run->at]);
    if (run->fresh && !evaluate_weights(run))
        return FAILURE;
    for (bool drawn = !run->fresh || draw(run); drawn; drawn = draw(run)) {
        const Status status = tick(run->children[run->at]);

        if (status != goes_on && status != SKIPPED)
            return status;
        run->results[run->at] = status;
        take_step(run);
    }
    if (run->grounds.last)
        conclude(run, G_ALL_CHILDREN_, run->grounds.last);
    return goes_on;
}

/* `at` is one more than the option that it chose last, so that 0 is none. */
Status
tick_utility(Run *run)
{
    Expr *margin_port = node_attribute(run->node, "margin")->port;
    Value margin = value_float(0.1F);
    float highest = 0, highest_plain = 0, chosen_plain = 0;
    int chosen = -1;

    if (!evaluate_noted(run, "margin", margin_port, &margin))
        return FAILURE;
    for (int i = 0; i < run->child_count; i++) {
        const bool is_held = i == run->at - 1;
        Value score;

        if (!evaluate_noted(run, "score", node_attribute(run->children[i]->node, "score")->port,
                            &score))
            return FAILURE;
        if (!(score.number > 0))
            continue;

        const float raised = is_held ? score.number + margin.number : score.number;
        highest_plain = MAX(highest_plain, score.number);
        if (chosen < 0 || raised > highest || (is_held && raised == highest)) {
            chosen = i;
            highest = raised;
            chosen_plain = score.number;
        }
    }
    if (chosen >= 0 && chosen_plain < highest_plain)
        cover(MARGIN_DECIDES);
    if (!run->fresh && chosen != run->at - 1)
        cover(OPTION_REPLACED);
    run->at = chosen + 1;
    if (chosen >= 0)
        choose(run, G_SCORE_, run->children[chosen]);
    else
        decide(run, G_SCORE_);
    halt_children(run, chosen);
    return chosen >= 0 ? tick(run->children[chosen]) : FAILURE;
}

Status
tick_every(Run *run)
{
    const int64_t now = run->agent->world->now;

    if (run->fresh && !evaluate_seconds(run))
        return FAILURE;
    if (run->fresh || now >= run->deadline) {
        if (!run->fresh)
            cover(SERVICE_REPEATED);
        if (run->fresh)
            run->deadline = now;
        while (run->duration > 0 && run->deadline <= now)
            run->deadline += run->duration;
        tick(run->children[0]);
    } else {
        note_deadline(run);
        refuse(run, G_INTERVAL_, run->children[1]);
    }
    return tick(run->children[1]);
}

Status
tick_finally(Run *run)
{
    const Status status = tick(run->children[0]);

    conclude(run, G_CHILD_, run->children[0]);
    refuse(run, G_SIBLING_, run->children[0]);
    if (status != RUNNING)
        tick_within_budget(run->children[1]);
    return status;
}

void
halt_finally(Run *run)
{
    const World *world = run->agent->world;

    if (world->unwinding)
        cover(CLEAN_UP_AFTER_SPENT_BUDGET);
    else
        cover(world->ending ? CLEAN_UP_WITH_AGENT : CLEAN_UP_AFTER_HALT);
    tick_within_budget(run->children[1]);
}

Status
tick_limit(Run *run)
{
    if (run->fresh) {
        if (!evaluate_count(run, "count", 0, &run->limit[0]))
            return FAILURE;
        if (run->at >= run->limit[0]) {
            cover(LIMIT_REACHED);
            decide(run, G_LIMIT_);
            return FAILURE;
        }
        run->at++;
    }
    return tick(run->children[0]);
}
