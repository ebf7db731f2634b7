#include "interpreter.h"

Status
tick_wait(Run *run)
{
    const int64_t now = run->agent->world->now;

    if (run->fresh) {
        begin_reading(run);
        if (!evaluate_seconds(run))
            return FAILURE;
        run->deadline = now + run->duration;
    }
    note_deadline(run);
    decide(run, G_TIME_);
    return now >= run->deadline ? SUCCESS : RUNNING;
}

Status
tick_wait_until(Run *run)
{
    bool holds;

    if (!evaluate_test(run, &holds))
        return FAILURE;
    return holds ? SUCCESS : RUNNING;
}

Status
tick_check(Run *run)
{
    bool holds;

    evaluate_test(run, &holds);
    return holds ? SUCCESS : FAILURE;
}

Status
tick_script(Run *run)
{
    return execute(run, node_attribute(run->node, "code")->code) ? SUCCESS : FAILURE;
}

Status
tick_log(Run *run)
{
    Value text;

    if (!evaluate(run, node_attribute(run->node, "text")->port, &text))
        return FAILURE;
    game_log(run->agent->world->game, run->agent->id, run->node->id, text.text);
    return SUCCESS;
}

Status
tick_constant(Run *run)
{
    if (run->node->kind == N_SKIP)
        return SKIPPED;
    return run->node->kind == N_SUCCEED ? SUCCESS : FAILURE;
}
