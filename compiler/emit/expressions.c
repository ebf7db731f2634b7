/* Code for expressions. Conditions become branches, and only become values where they must. */
#include "emit/private.h"

static BwOperand value_of(BwEmitter *emitter, BwExpr *expr, BwLabel fault);

BwExpr *
bw_emit_folded(BwEmitter *emitter, BwExpr *expr)
{
    return emitter->flags & BW_COMPILE_PLAIN ? expr : bw_expr_fold(emitter->unit, expr);
}

static BwExpr *
begin(BwEmitter *emitter, BwExpr *expr, gboolean watched)
{
    emitter->round++;
    emitter->watching = watched;
    return expr ? bw_emit_folded(emitter, expr) : NULL;
}

BwOperand
bw_place_of(const BwEmitter *emitter, const BwVariable *variable)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(emitter->places, variable));
}

static BwOperand
read_variable(BwEmitter *emitter, const BwExpr *expr, BwLabel fault)
{
    const BwOperand place = bw_place_of(emitter, expr->variable);
    BwOperand value = place;

    if (BW_OPERAND_TABLE(place) > BW_TABLE_REGISTER &&
        expr->variable->storage != BW_STORAGE_AGENT) {
        value = bw_temporary(emitter, expr->variable->type);
        BW_EMIT(emitter, LOAD, value, place, fault);
    }
    bw_emit_read(emitter, expr, place, value);
    return value;
}

/* `result` takes what a function returns. */
static guint
site_of(BwEmitter *emitter, BwExpr *call, BwOperand result, BwLabel fault)
{
    g_autofree BwOperand *operands = g_new(BwOperand, call->count + 1);

    for (guint i = 0; i < call->count; i++)
        operands[i] = value_of(emitter, call->operands[i], fault);
    operands[call->count] = result;
    if (emitter->watching)
        BW_EMIT(emitter, UNSETTLE, 0);
    if (call->kind == BW_EXPR_HOST_CALL)
        BW_EMIT(emitter, SAY_CALL, 0);
    return bw_emit_site(emitter, call->declaration,
                        call->kind == BW_EXPR_RAISE ? BW_SITE_EVENT : BW_SITE_HOST, FALSE, operands,
                        NULL, call->count + (result != 0));
}

static void
compare(BwEmitter *emitter, BwExpr *expr, BwLabel yes, BwLabel fault)
{
    static const bw_opcode opcodes[] = {
        [BW_EQUAL] = BW_OP_IF_EQ,   [BW_NOT_EQUAL] = BW_OP_IF_NE,
        [BW_LESS] = BW_OP_IF_LT,    [BW_LESS_EQUAL] = BW_OP_IF_LE,
        [BW_GREATER] = BW_OP_IF_LT, [BW_GREATER_EQUAL] = BW_OP_IF_LE,
    };
    const BwOperand left = value_of(emitter, expr->operands[0], fault);
    const BwOperand right = value_of(emitter, expr->operands[1], fault);
    const gboolean mirrored = expr->comparison >= BW_GREATER;

    bw_emit(emitter, opcodes[expr->comparison],
            (const guint32[]){ mirrored ? right : left, mirrored ? left : right, yes });
}

static gboolean
is_condition_call(const BwExpr *expr)
{
    return expr->kind == BW_EXPR_HOST_CALL && expr->declaration->host == BW_HOST_CONDITION;
}

static void
branch(BwEmitter *emitter, BwExpr *expr, BwLabel yes, BwLabel no, BwLabel fault)
{
    if (expr->kind == BW_EXPR_CONSTANT) {
        BW_EMIT(emitter, JUMP, expr->words[0] ? yes : no);
    } else if (expr->kind == BW_EXPR_NOT) {
        branch(emitter, expr->operands[0], no, yes, fault);
    } else if (expr->kind == BW_EXPR_AND || expr->kind == BW_EXPR_OR) {
        const BwLabel second = bw_label(emitter);

        branch(emitter, expr->operands[0], expr->kind == BW_EXPR_AND ? second : yes,
               expr->kind == BW_EXPR_AND ? no : second, fault);
        bw_bind(emitter, second);
        branch(emitter, expr->operands[1], yes, no, fault);
    } else if (is_condition_call(expr)) {
        const BwLabel holds = bw_label(emitter), fails = bw_label(emitter);

        BW_EMIT(emitter, CALL_HOST, site_of(emitter, expr, 0, fault), fails);
        BW_EMIT(emitter, JUMP, holds);
        bw_emit_said(emitter, fails, BW_OP_SAY_ANSWER, expr, BW_FAILURE, no);
        bw_emit_said(emitter, holds, BW_OP_SAY_ANSWER, expr, BW_SUCCESS, yes);
    } else {
        if (expr->kind == BW_EXPR_COMPARE)
            compare(emitter, expr, yes, fault);
        else
            bw_emit_if(emitter, value_of(emitter, expr, fault), TRUE, yes);
        BW_EMIT(emitter, JUMP, no);
    }
}

/* With no `sides`, the value of the condition itself. */
static BwOperand
pick(BwEmitter *emitter, BwExpr *condition, BwExpr *const *sides, const BwType *type, BwLabel fault)
{
    const BwOperand result = bw_temporary(emitter, type);
    const BwLabel yes = bw_label(emitter), no = bw_label(emitter), done = bw_label(emitter);

    branch(emitter, condition, yes, no, fault);
    for (int side = 0; side < 2; side++) {
        bw_bind(emitter, side == 0 ? yes : no);

        const BwOperand value =
            sides ? value_of(emitter, sides[side], fault) : bw_bool(emitter, side == 0);
        BW_EMIT(emitter, MOVE, result, value);
        BW_EMIT(emitter, JUMP, done);
    }
    bw_bind(emitter, done);
    return result;
}

static BwOperand
apply(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    BwOperand arguments[3] = { 0 };

    for (guint i = 0; i < expr->count; i++)
        arguments[i] = value_of(emitter, expr->operands[i], fault);

    const BwOperand result = bw_temporary(emitter, expr->type);
    BW_EMIT(emitter, APPLY, expr->function, result, arguments[0], arguments[1], arguments[2],
            fault);
    emitter->draws |= bw_function_describe(expr->function)->kind == BW_FUNCTION_IS_DRAWN;
    return result;
}

static BwOperand
build_list(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    const BwOperand list = bw_temporary(emitter, expr->type);

    BW_EMIT(emitter, MOVE, list, bw_zero(emitter, expr->type));
    for (guint i = 0; i < expr->count; i++) {
        const BwOperand item = value_of(emitter, expr->operands[i], fault);
        BW_EMIT(emitter, APPLY, BW_FUNCTION_APPEND, list, list, item, 0, fault);
    }
    return list;
}

static BwOperand
held_value(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    BwOperand value = GPOINTER_TO_UINT(g_hash_table_lookup(emitter->held, expr));

    if (!value) {
        value = value_of(emitter, bw_emit_folded(emitter, expr->operands[0]), fault);
        g_hash_table_insert(emitter->held, expr, GUINT_TO_POINTER(value));
    }
    return value;
}

static BwOperand
call_function(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    const BwOperand result = bw_temporary(emitter, expr->type);

    BW_EMIT(emitter, CALL_HOST, site_of(emitter, expr, result, fault), fault);
    bw_emit_read(emitter, expr, result, result);
    return result;
}

static BwOperand
value_of(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    if (bw_expr_is_constant(expr))
        return bw_constant(emitter, expr);
    switch (expr->kind) {
    case BW_EXPR_LIST:
        return build_list(emitter, expr, fault);
    case BW_EXPR_VARIABLE:
        return read_variable(emitter, expr, fault);
    case BW_EXPR_APPLY:
        return apply(emitter, expr, fault);
    case BW_EXPR_HELD:
        return held_value(emitter, expr, fault);
    case BW_EXPR_LOOP:
        return bw_emit_loop(emitter, expr, fault);
    case BW_EXPR_CHOICE:
        return pick(emitter, expr->operands[0], expr->operands + 1, expr->type, fault);
    default:
        return expr->kind == BW_EXPR_HOST_CALL && !is_condition_call(expr)
                   ? call_function(emitter, expr, fault)
                   : pick(emitter, expr, NULL, expr->type, fault);
    }
}

BwOperand
bw_emit_part(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    return value_of(emitter, expr, fault);
}

void
bw_emit_part_test(BwEmitter *emitter, BwExpr *expr, BwLabel yes, BwLabel no, BwLabel fault)
{
    branch(emitter, expr, yes, no, fault);
}

BwOperand
bw_emit_value(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    return value_of(emitter, begin(emitter, expr, FALSE), fault);
}

BwOperand
bw_emit_kept(BwEmitter *emitter, BwExpr *expr, const char *name, BwLabel fault)
{
    if (bw_expr_is_constant(expr))
        return bw_constant(emitter, expr);

    const BwOperand slot = bw_typed_slot(emitter, name, expr->type, BW_FIELD_HIDDEN, NULL);
    BW_EMIT(emitter, MOVE, slot, bw_emit_value(emitter, expr, fault));
    return slot;
}

void
bw_emit_test(BwEmitter *emitter, BwExpr *expr, gboolean watched, BwLabel yes, BwLabel no,
             BwLabel fault)
{
    begin(emitter, NULL, watched);
    bw_emit_clauses(emitter, expr, yes, no, fault);
}

BwOperand
bw_emit_watched(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    return value_of(emitter, begin(emitter, expr, TRUE), fault);
}

BwOperand
bw_emit_next_value(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    return value_of(emitter, bw_emit_folded(emitter, expr), fault);
}

guint
bw_emit_subject(BwEmitter *emitter, bw_site_kind kind, BwLabel fault)
{
    const BwNode *node = emitter->node;
    const guint count = node->subject->ports->len;
    g_autofree BwOperand *operands = g_new0(BwOperand, count + 1);

    begin(emitter, NULL, FALSE);
    for (guint i = 0; i < count; i++)
        operands[i] = node->fields[i] ? bw_emit_next_value(emitter, node->fields[i], fault) : 0;
    return bw_emit_site(emitter, node->subject, kind, FALSE, operands, NULL, count);
}

static void
perform(BwEmitter *emitter, BwExpr *expr, BwLabel fault)
{
    if (expr->kind == BW_EXPR_BLOCK) {
        for (guint i = 0; i < expr->count; i++)
            perform(emitter, expr->operands[i], fault);
    } else if (expr->kind == BW_EXPR_HELD) {
        held_value(emitter, expr, fault);
    } else if (expr->kind == BW_EXPR_ASSIGN) {
        BW_EMIT(emitter, STORE, bw_place_of(emitter, expr->variable),
                value_of(emitter, expr->operands[0], fault));
        emitter->round++;
    } else {
        const guint site = site_of(emitter, expr, 0, fault);
        const BwOperand self = bw_temporary(emitter, bw_emit_type(emitter, BW_TYPE_ENTITY));

        bw_emit_apply(emitter, BW_FUNCTION_SELF, self, 0, 0);
        BW_EMIT(emitter, RAISE, site, self, fault);
    }
}

void
bw_emit_code(BwEmitter *emitter, BwExpr *code, BwLabel fault)
{
    g_hash_table_remove_all(emitter->held);
    perform(emitter, begin(emitter, code, FALSE), fault);
}

void
bw_emit_inputs(BwEmitter *emitter, BwOperand *operands, BwLabel fault)
{
    const BwNode *node = emitter->node;

    begin(emitter, NULL, FALSE);
    for (guint i = 0; i < node->callee->ports->len; i++) {
        const BwVariable *port = node->callee->ports->pdata[i];

        if (port->storage == BW_STORAGE_IN)
            operands[i] = bw_emit_next_value(
                emitter, node->arguments[i] ? node->arguments[i] : port->initial, fault);
    }
}
