#include "nodes/class.h"

enum {
    IN,
    AS,
    UNTIL
};
enum {
    UNTIL_END,
    UNTIL_FAILURE,
    UNTIL_SUCCESS
};

static const char *const stops[] = { "end", "failure", "success", NULL };

static void
check(const BwSpot *spot, BwNode *node)
{
    const BwSpot in = bw_spot_at(spot, node->element, "in");
    const BwExpr *item = node->arguments[AS];
    const BwType *type = item ? bw_list_type(&in, 0, item->type) : NULL;

    if (in.attribute && type)
        node->arguments[IN] = bw_read_value(&in, type);
    else if (in.attribute)
        bw_read_any_value(&in, NULL);
}

static void
describe(BwNode *node)
{
    node->skips = FALSE;
}

static void
emit_release(BwEmitter *emitter, BwOperand list, const BwType *type)
{
    if (BW_OPERAND_TABLE(list) == BW_TABLE_SLOT)
        BW_EMIT(emitter, MOVE, list, bw_zero(emitter, type));
}

void
bw_emit_letting_go(BwEmitter *emitter, BwNode *node, BwOperand list, const BwType *type,
                   BwExits from, const BwFlow *flow)
{
    bw_bind(emitter, from.success);
    emit_release(emitter, list, type);
    BW_EMIT(emitter, JUMP, flow->to.success);
    bw_bind(emitter, from.failure);
    emit_release(emitter, list, type);
    BW_EMIT(emitter, JUMP, flow->to.failure);

    bw_plan(emitter, node)->halt_entry = bw_emit_entry(emitter) + 1;
    emit_release(emitter, list, type);
    BW_EMIT(emitter, END, BW_SUCCESS);
}

static void
emit_if_past_end(BwEmitter *emitter, BwOperand list, BwOperand index, BwLabel target)
{
    const BwOperand length = bw_temporary(emitter, bw_emit_type(emitter, BW_TYPE_INT));

    bw_emit_apply(emitter, BW_FUNCTION_LENGTH_LIST, length, list, 0);
    BW_EMIT(emitter, IF_LE, length, index, target);
}

static void
emit(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    BwNode *child = bw_child(node, 0);
    const BwVariable *variable = node->arguments[AS]->variable;
    const guint until = bw_choice(node, UNTIL);
    const BwOperand index = bw_slot(emitter, "index", BW_TYPE_INT);
    const BwLabel round = bw_label(emitter), next = bw_label(emitter);
    const BwLabel succeeded = bw_label(emitter), failed = bw_label(emitter);
    const BwLabel done = until == UNTIL_SUCCESS ? failed : succeeded;

    bw_bind(emitter, flow->resume);
    bw_emit_resume(emitter, child);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);

    const BwOperand list = bw_emit_kept(emitter, node->arguments[IN], "list", flow->to.failure);
    bw_emit_fact(emitter, "in", list);

    const BwOperand item = bw_temporary(emitter, variable->type);
    BW_EMIT(emitter, MOVE, index, bw_int(emitter, 0));
    emit_if_past_end(emitter, list, index, done);
    bw_bind(emitter, round);
    bw_emit_apply(emitter, BW_FUNCTION_ITEM, item, list, index);
    BW_EMIT(emitter, STORE, bw_place_of(emitter, variable), item);
    bw_emit_start(emitter, child);
    bw_emit_node(emitter, child,
                 (BwExits){ until == UNTIL_SUCCESS ? succeeded : next,
                            until == UNTIL_FAILURE ? failed : next, flow->to.running, next });

    bw_bind(emitter, next);
    bw_emit_add(emitter, index, 1);
    bw_emit_fact(emitter, "index", index);
    emit_if_past_end(emitter, list, index, done);
    BW_EMIT(emitter, AGAIN, round);
    bw_emit_letting_go(emitter, node, list, node->arguments[IN]->type,
                       (BwExits){ .success = succeeded, .failure = failed }, flow);
}

const BwNodeClass bw_node_for_each = {
    .params = { { "in", BW_PARAM_VALUE, TRUE, NULL, N_("The list.") },
                { "as", BW_PARAM_VARIABLE, TRUE, NULL, N_("The variable that takes each item.") },
                { "until", BW_PARAM_CHOICE, FALSE, stops,
                  N_("The result of the child that stops it early.") } },
    .check = check,
    .describe = describe,
    .emit = emit,
};
