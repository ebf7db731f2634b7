/* Repeat and Retry, which mirror each other. */
#include "nodes/class.h"

static const char *const no_limit[] = { "forever", NULL };

static gboolean
is_endless(const BwNode *node)
{
    return node->arguments[0] && node->arguments[0]->type->kind == BW_TYPE_STRING;
}

static void
describe(BwNode *node)
{
    node->lasts |= is_endless(node);
}

static BwExits
round_exits(const BwNode *node, const BwFlow *flow, BwLabel again)
{
    BwExits exits = flow->to;

    *(bw_node_is(node, &bw_node_repeat) ? &exits.success : &exits.failure) = again;
    return exits;
}

static void
emit_counted(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    BwNode *child = bw_child(node, 0);
    const BwOperand left = bw_slot(emitter, "left", BW_TYPE_INT);
    const BwLabel done = bw_node_is(node, &bw_node_repeat) ? flow->to.success : flow->to.failure;
    const BwLabel again = bw_label(emitter);

    bw_bind(emitter, flow->resume);
    bw_emit_resume(emitter, child);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);
    BW_EMIT(emitter, MOVE, left, bw_emit_value(emitter, node->arguments[0], flow->to.failure));
    bw_emit_fact(emitter, "count", left);
    BW_EMIT(emitter, IF_LE, left, bw_int(emitter, 0), done);
    bw_emit_start(emitter, child);
    bw_emit_node(emitter, child, round_exits(node, flow, again));

    bw_bind(emitter, again);
    bw_emit_add(emitter, left, -1);
    BW_EMIT(emitter, IF_LE, left, bw_int(emitter, 0), done);
    BW_EMIT(emitter, AGAIN, bw_plan(emitter, child)->start);
}

static void
emit_endless(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    BwNode *child = bw_child(node, 0);
    const BwOperand lasted = bw_slot(emitter, "lasted", BW_TYPE_BOOL);
    const BwLabel again = bw_label(emitter), pause = bw_label(emitter);
    BwExits exits = round_exits(node, flow, again);

    exits.running = bw_label(emitter);
    bw_bind(emitter, flow->resume);
    bw_emit_if_idle(emitter, node, 0, 1, flow->start);
    bw_emit_resume(emitter, child);
    bw_bind(emitter, flow->start);
    BW_EMIT(emitter, FINISH, 0);
    BW_EMIT(emitter, MOVE, lasted, bw_bool(emitter, FALSE));
    bw_emit_start(emitter, child);
    bw_emit_node(emitter, child, exits);

    bw_bind(emitter, exits.running);
    BW_EMIT(emitter, MOVE, lasted, bw_bool(emitter, TRUE));
    BW_EMIT(emitter, JUMP, flow->to.running);
    bw_bind(emitter, again);
    bw_emit_if(emitter, lasted, FALSE, pause);
    BW_EMIT(emitter, AGAIN, flow->start);
    bw_bind(emitter, pause);
    BW_EMIT(emitter, UNSETTLE, 0);
    bw_emit_yield(emitter, flow);
}

static void
emit(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    (is_endless(node) ? emit_endless : emit_counted)(emitter, node, flow);
}

const BwNodeClass bw_node_repeat = {
    .params = { { "count", BW_PARAM_COUNT, TRUE, no_limit,
                  N_("How often the child must succeed.") } },
    .describe = describe,
    .emit = emit,
};

const BwNodeClass bw_node_retry = {
    .params = { { "count", BW_PARAM_COUNT, TRUE, no_limit,
                  N_("How often the child may be tried.") } },
    .describe = describe,
    .emit = emit,
};
