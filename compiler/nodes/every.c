#include "nodes/class.h"

enum {
    SERVICE,
    MAIN
};

static void
describe(BwNode *node)
{
    node->skips = node->children->len > MAIN && bw_child(node, MAIN)->skips;
}

static void
emit(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const BwOperand deadline = bw_slot(emitter, "deadline", BW_TYPE_TIME);
    const BwLabel due = bw_label(emitter), serve = bw_label(emitter);
    const BwLabel served = bw_label(emitter), onward = bw_label(emitter);

    bw_bind(emitter, flow->resume);
    BW_EMIT(emitter, IF_DUE, deadline, due);
    bw_emit_fact(emitter, "until", deadline);
    BW_EMIT(emitter, JUMP, onward);
    bw_bind(emitter, flow->start);

    const BwOperand period = bw_emit_kept(emitter, node->arguments[0], "seconds", flow->to.failure);
    bw_emit_apply(emitter, BW_FUNCTION_DEADLINE, deadline, period, 0);
    BW_EMIT(emitter, JUMP, serve);
    /* From the deadline and not from now, so that late ticks do not add up. */
    bw_bind(emitter, due);
    bw_emit_apply(emitter, BW_FUNCTION_BEAT, deadline, deadline, period);
    bw_bind(emitter, serve);
    bw_emit_start(emitter, bw_child(node, SERVICE));
    bw_emit_node(emitter, bw_child(node, SERVICE), (BwExits){ served, served, served, served });
    bw_bind(emitter, served);
    /* The next tick sets the alarm. */
    BW_EMIT(emitter, UNSETTLE, 0);
    bw_bind(emitter, onward);
    bw_emit_enter(emitter, bw_child(node, MAIN));
    bw_emit_node(emitter, bw_child(node, MAIN), flow->to);
}

const BwNodeClass bw_node_every = {
    .params = { { "seconds", BW_PARAM_SECONDS, TRUE, NULL,
                  N_("The time between runs of the first child.") } },
    .instant_child = SERVICE + 1,
    .describe = describe,
    .emit = emit,
};
