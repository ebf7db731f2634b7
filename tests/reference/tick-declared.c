/* Trees as nodes, and the host's actions, conditions and controls. */
#include "coverage.h"
#include "interpreter.h"

Status
tick_tree(Run *run)
{
    const Ports *ports = &run->node->tree->ports;
    Frame *callee = run->children[0]->frame;

    for (int i = 0; run->fresh && i < ports->count; i++) {
        Expr *argument = node_attribute(run->node, ports->at[i].name)->port;
        Value value;

        if (!argument || callee->cells[i].live)
            continue;
        cover(PORT_EVALUATED_ONCE);
        if (!evaluate(run, argument, &value))
            return FAILURE;
        callee->cells[i].value = value;
    }
    return tick(run->children[0]);
}

Status
tick_slot(Run *run)
{
    if (run->child_count == 0) {
        cover(SLOT_UNFILLED);
        decide(run, G_EMPTY_SLOT_);
        return SKIPPED;
    }
    if (run->children[0]->node->kind == N_SLOT)
        cover(SLOT_PASSED_ON);
    if (run->agent->world->link > 0)
        cover(SLOT_IN_EVENT_TREE);
    return tick(run->children[0]);
}

static Call
new_call(Run *run)
{
    Call call = {
        .host = run->node->host,
        .agent = run->agent->id,
        .node = run->node->id,
        .first = run->fresh,
        .child_count = run->child_count,
        .child = -1,
        .inner = run,
    };

    for (int i = 0; i < call.host->ports.count; i++)
        call.ports[i] = as_of_now(run->agent->world, run->state[i]);
    return call;
}

void
halt_host(Run *run)
{
    const bool completed = run->token == SUCCESS || run->token == FAILURE;

    run->token = IDLE;
    if (run->owes_halt && !completed) {
        Call call = new_call(run);

        cover(run->node->kind == N_CONTROL ? CONTROL_HALTED : ACTION_HALTED);
        game_halt(run->agent->world->game, &call);
    }
    run->owes_halt = false;
}

static void
reset_state(Run *run)
{
    const Ports *ports = &run->node->host->ports;

    for (int i = 0; i < ports->count; i++) {
        if (ports->at[i].role == R_STATE && !ports->at[i].keep)
            run->state[i] = ports->at[i].initial;
    }
}

/* One call. A fault in a port halts the node, if it has returned running. */
static Status
call_host(Run *run, Call *call)
{
    const Ports *ports = &call->host->ports;

    for (int i = 0; i < ports->count; i++) {
        Expr *argument = node_attribute(run->node, ports->at[i].name)->port;

        if (argument && !evaluate(run, argument, &call->ports[i])) {
            halt(run);
            return FAILURE;
        }
    }

    conclude(run, G_HOST_, NULL);
    choose(run, G_HOST_, NULL);

    const Status status = game_tick(run->agent->world->game, call);
    if (status != TICK_CHILD)
        run->owes_halt = status == RUNNING || status == WAITING;
    return status;
}

Status
tick_host(Run *run)
{
    const bool lasts = run->node->host->kind == H_ACTION;
    const Status token = run->token;

    conclude(run, G_TOKEN_, NULL);
    if (token == WAITING)
        return RUNNING;
    run->token = IDLE;
    if (token == SUCCESS || token == FAILURE) {
        run->owes_halt = false;
        return token;
    }
    if (run->fresh) {
        if (lasts)
            make_way(run);
        reset_state(run);
    }

    Call call = new_call(run);
    const Status status = call_host(run, &call);
    if (status == RUNNING && !lasts) {
        if (run->node->host->kind == H_INSTANT)
            halt(run);
        run->owes_halt = false;
        fault(run, F_HOST);
        return FAILURE;
    }
    return status == WAITING ? RUNNING : status;
}

Status
tick_control(Run *run)
{
    if (run->fresh)
        reset_state(run);

    Call call = new_call(run);
    Status status;
    while ((status = call_host(run, &call)) == TICK_CHILD) {
        const int child = call.next_child;
        const Status child_status = tick(run->children[child]);

        take_step(run);
        call = new_call(run);
        call.first = false;
        call.child = child;
        call.child_status = child_status;
    }
    return status;
}
