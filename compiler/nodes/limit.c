#include "nodes/class.h"

static void
emit(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const BwOperand starts = bw_slot(emitter, "starts", BW_TYPE_INT);
    BwFlow inner = *flow;

    inner.start = bw_label(emitter);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);

    const BwOperand count = bw_emit_value(emitter, node->arguments[0], flow->to.failure);
    bw_emit_fact(emitter, "count", count);
    BW_EMIT(emitter, IF_LE, count, starts, flow->to.failure);
    bw_emit_add(emitter, starts, 1);
    BW_EMIT(emitter, UNSETTLE, 0);
    BW_EMIT(emitter, JUMP, inner.start);
    bw_emit_unchanged(emitter, node, &inner);
}

const BwNodeClass bw_node_limit = {
    .params = { { "count", BW_PARAM_COUNT, TRUE, NULL, N_("How often the child may start.") } },
    .emit = emit,
};
