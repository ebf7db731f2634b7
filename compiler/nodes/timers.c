/* Wait, Timeout and Cooldown. Each keeps a deadline, at which a sleeping agent wakes. */
#include "nodes/class.h"

/* Starts the node by setting its deadline. Each tick then goes to `due`, or falls through. */
static void
emit_countdown(BwEmitter *emitter, BwNode *node, const BwFlow *flow, BwLabel due)
{
    const BwOperand deadline = bw_slot(emitter, "deadline", BW_TYPE_TIME);

    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);
    bw_emit_apply(emitter, BW_FUNCTION_DEADLINE, deadline,
                  bw_emit_value(emitter, node->arguments[0], flow->to.failure), 0);
    bw_bind(emitter, flow->resume);
    bw_emit_fact(emitter, "until", deadline);
    BW_EMIT(emitter, IF_DUE, deadline, due);
}

static void
emit_wait(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const BwLabel due = bw_label(emitter);

    emit_countdown(emitter, node, flow, due);
    bw_emit_yield(emitter, flow);
    bw_emit_ending(emitter, node, due, flow->to.success);
}

static void
emit_timeout(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const BwLabel due = bw_label(emitter);

    emit_countdown(emitter, node, flow, due);
    bw_emit_enter(emitter, bw_child(node, 0));
    bw_emit_node(emitter, bw_child(node, 0), flow->to);
    bw_bind(emitter, due);
    bw_emit_halt_children(emitter, node);
    BW_EMIT(emitter, JUMP, flow->to.failure);
}

static void
emit_cooling(BwEmitter *emitter, BwOperand deadline, BwOperand duration)
{
    bw_emit_apply(emitter, BW_FUNCTION_DEADLINE, deadline, duration, 0);
    BW_EMIT(emitter, UNSETTLE, 0);
}

static void
emit_cooldown(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const BwOperand deadline = bw_slot(emitter, "deadline", BW_TYPE_TIME);
    const BwLabel ready = bw_label(emitter);
    BwFlow inner = *flow;
    BwExits exits = flow->to;

    inner.start = bw_label(emitter);
    exits.success = bw_label(emitter);
    exits.failure = bw_label(emitter);

    bw_bind(emitter, flow->start);
    BW_EMIT(emitter, IF_DUE, deadline, ready);
    bw_emit_fact(emitter, "until", deadline);
    BW_EMIT(emitter, JUMP, flow->to.failure);
    bw_bind(emitter, ready);

    const BwOperand duration =
        bw_emit_kept(emitter, node->arguments[0], "seconds", flow->to.failure);
    BW_EMIT(emitter, JUMP, inner.start);
    bw_emit_passing(emitter, node, &inner, exits);
    bw_bind(emitter, exits.success);
    emit_cooling(emitter, deadline, duration);
    BW_EMIT(emitter, JUMP, flow->to.success);
    bw_bind(emitter, exits.failure);
    emit_cooling(emitter, deadline, duration);
    BW_EMIT(emitter, JUMP, flow->to.failure);

    /* Also where it does not last, since a spent budget can cut it short. */
    bw_plan(emitter, node)->halt_entry = bw_emit_entry(emitter) + 1;
    emit_cooling(emitter, deadline, duration);
    BW_EMIT(emitter, END, BW_SUCCESS);
}

const BwNodeClass bw_node_wait = {
    .params = { { "seconds", BW_PARAM_SECONDS, TRUE, NULL, N_("How long to wait.") } },
    .describe = bw_always_lasts,
    .emit = emit_wait,
};

const BwNodeClass bw_node_timeout = {
    .params = { { "seconds", BW_PARAM_SECONDS, TRUE, NULL, N_("How long the child may run.") } },
    .emit = emit_timeout,
};

const BwNodeClass bw_node_cooldown = {
    .params = { { "seconds", BW_PARAM_SECONDS, TRUE, NULL,
                  N_("How long until the child may run again.") } },
    .emit = emit_cooldown,
};
