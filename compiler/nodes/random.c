/* Random, RandomSequence and RandomSelector. */
#include "nodes/class.h"

#include <core/values/number.h>

static void
check(const BwSpot *spot, BwNode *node)
{
    BwUnit *unit = spot->unit;
    const BwSpot own = bw_spot_at(spot, node->element, "weights");
    const BwType *number = bw_unit_type(unit, BW_TYPE_FLOAT);
    const guint count = node->children->len;

    if (!own.attribute) {
        BwExpr **ones = bw_unit_new0(unit, BwExpr *, count);

        for (guint i = 0; i < count; i++)
            ones[i] = bw_expr_word(unit, number, bw_float_word(1));
        node->arguments[0] =
            bw_expr_new(unit, BW_EXPR_LIST, bw_unit_list_of(unit, number), ones, count);
        return;
    }

    const BwExpr *weights = node->arguments[0] = bw_read_value(&own, bw_unit_list_of(unit, number));
    if (weights && weights->kind == BW_EXPR_LIST && weights->count != count)
        bw_error_at(&own, 0, "wrong-count",
                    _("Each child needs one weight. Weights: %u, children: %u"), weights->count,
                    count);
}

/* Falls through if there is none to draw. */
static void
emit_dispatch(BwEmitter *emitter, const BwNode *node, BwOperand drawn)
{
    for (guint i = 0; i < node->children->len; i++)
        BW_EMIT(emitter, IF_EQ, drawn, bw_int(emitter, (gint)i),
                bw_plan(emitter, bw_child(node, i))->start);
}

static BwOperand
emit_draw(BwEmitter *emitter, const BwNode *node, BwOperand weights)
{
    const BwOperand drawn = bw_register(emitter, bw_emit_type(emitter, BW_TYPE_INT));

    bw_emit_apply(emitter, BW_FUNCTION_DRAW, drawn, weights,
                  bw_int(emitter, (gint)node->children->len));
    return drawn;
}

static void
emit_random(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    bw_bind(emitter, flow->resume);
    bw_emit_resume_children(emitter, node);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);

    const BwOperand weights = bw_emit_value(emitter, node->arguments[0], flow->to.failure);
    bw_emit_fact(emitter, "weights", weights);
    emit_dispatch(emitter, node, emit_draw(emitter, node, weights));
    BW_EMIT(emitter, JUMP, flow->to.failure);
    BW_EACH(BwNode, child, node->children)
        bw_emit_node(emitter, child, flow->to);
}

static void
describe_shuffled(BwNode *node)
{
    node->skips = FALSE;
}

static void
emit_shuffled(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const gboolean is_sequence = bw_node_is(node, &bw_node_random_sequence);
    const BwType *type = node->arguments[0]->type;
    /* The weights, with 0 for each child that has had its turn. */
    const BwOperand left = bw_typed_slot(emitter, "left", type, BW_FIELD_HIDDEN, NULL);
    const BwLabel draw = bw_label(emitter), through = bw_label(emitter), again = bw_label(emitter);
    const BwLabel succeeded = bw_label(emitter), failed = bw_label(emitter);
    const BwExits exits = { is_sequence ? again : succeeded, is_sequence ? failed : again,
                            flow->to.running, again };

    bw_bind(emitter, flow->resume);
    bw_emit_resume_children(emitter, node);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);
    BW_EMIT(emitter, MOVE, left, bw_emit_value(emitter, node->arguments[0], flow->to.failure));
    bw_emit_fact(emitter, "weights", left);
    bw_bind(emitter, draw);

    const BwOperand drawn = emit_draw(emitter, node, left);
    BW_EMIT(emitter, IF_LT, drawn, bw_int(emitter, 0), through);
    BW_EMIT(emitter, APPLY, BW_FUNCTION_WITH_ITEM, left, left, drawn,
            bw_zero(emitter, type->element), failed);
    emit_dispatch(emitter, node, drawn);
    bw_bind(emitter, through);
    BW_EMIT(emitter, JUMP, is_sequence ? succeeded : failed);
    BW_EACH(BwNode, child, node->children)
        bw_emit_node(emitter, child, exits);
    bw_bind(emitter, again);
    BW_EMIT(emitter, AGAIN, draw);
    bw_emit_letting_go(emitter, node, left, type,
                       (BwExits){ .success = succeeded, .failure = failed }, flow);
}

#define WEIGHTS                                                                                    \
    {                                                                                              \
        "weights", BW_PARAM_VALUE, FALSE, NULL,                                                    \
            N_("How likely each child is, as in 3 1 1. All alike, if left out.")                   \
    }

const BwNodeClass bw_node_random = { .params = { WEIGHTS }, .check = check, .emit = emit_random };
const BwNodeClass bw_node_random_sequence = {
    .params = { WEIGHTS }, .check = check, .describe = describe_shuffled, .emit = emit_shuffled
};
const BwNodeClass bw_node_random_selector = {
    .params = { WEIGHTS }, .check = check, .describe = describe_shuffled, .emit = emit_shuffled
};
