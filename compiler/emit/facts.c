/* Code that tells a tracer what nodes decide by. It takes no register, constant or slot, so the
   fast code is the same as if it were not there. */
#include "emit/private.h"

#include <string.h>

/* In characters. Calls within calls would otherwise make a file grow by the square. */
#define LONGEST_TEXT 120

static guint
text_index(BwEmitter *emitter, const char *text, gsize length)
{
    char line[(gsize)LONGEST_TEXT * 4 + sizeof "..."];
    const char *end = text;

    for (guint count = 0; end < text + length && count < LONGEST_TEXT; count++)
        end = g_utf8_next_char(end);
    memcpy(line, text, (gsize)(end - text));
    g_strlcpy(line + (end - text), end < text + length ? "..." : "", sizeof "...");
    return bw_string_offset(emitter, g_strdelimit(line, "\t\r\n", ' '));
}

static guint
source_index(BwEmitter *emitter, const BwExpr *expr)
{
    return text_index(emitter, expr->source ? expr->source : "", expr->source_length);
}

void
bw_begin_fact(BwEmitter *emitter)
{
    emitter->telling = TRUE;
}

void
bw_end_reads(BwEmitter *emitter)
{
    emitter->telling = FALSE;
}

void
bw_emit_fact(BwEmitter *emitter, const char *name, BwOperand value)
{
    BW_EMIT(emitter, SAY_VALUE, bw_string_offset(emitter, name), value);
    bw_end_reads(emitter);
}

void
bw_emit_spelled_fact(BwEmitter *emitter, const BwExpr *expr, BwOperand value)
{
    BW_EMIT(emitter, SAY_VALUE, source_index(emitter, expr), value);
    bw_end_reads(emitter);
}

void
bw_emit_read(BwEmitter *emitter, const BwExpr *expr, BwOperand place, BwOperand value)
{
    if (!emitter->telling)
        return;
    if (expr->kind != BW_EXPR_VARIABLE)
        BW_EMIT(emitter, SAY_READ, source_index(emitter, expr), place, value);
    else if (!expr->variable->is_item)
        BW_EMIT(emitter, SAY_READ, bw_string_offset(emitter, expr->variable->name), place, value);
}

void
bw_emit_said(BwEmitter *emitter, BwLabel from, bw_opcode opcode, const BwExpr *expr,
             bw_status status, BwLabel to)
{
    if (!emitter->used->data[from])
        return;
    bw_bind(emitter, from);
    bw_emit(emitter, opcode, (const guint32[]){ source_index(emitter, expr), status });
    BW_EMIT(emitter, JUMP, to);
}

/* A test, as the operands of its outermost run of `and`, or of `or`. */
typedef struct {
    BwEmitter *emitter;
    BwExprKind kind;
    BwLabel yes, no, fault;
} Chain;

/* Goes to `next`, unless the part decides the test. Gives whether it is a constant, and so leaves
   out the same code as folding the whole test would. */
static gboolean
emit_part(const Chain *chain, BwExpr *part, BwLabel next, gboolean is_last)
{
    BwEmitter *emitter = chain->emitter;

    if (part->kind == chain->kind) {
        const BwLabel second = bw_label(emitter);
        const gboolean constant = emit_part(chain, part->operands[0], second, FALSE);

        if (constant && !emitter->used->data[second])
            return TRUE;
        bw_bind(emitter, second);
        return emit_part(chain, part->operands[1], next, is_last) && constant;
    }

    const gboolean goes_on = chain->kind == BW_EXPR_AND;
    const BwLabel holds = bw_label(emitter), fails = bw_label(emitter);
    BwExpr *folded = bw_emit_folded(emitter, part);

    bw_emit_part_test(emitter, folded, holds, fails, chain->fault);
    bw_emit_said(emitter, goes_on ? fails : holds, BW_OP_SAY_VERDICT, part,
                 goes_on ? BW_FAILURE : BW_SUCCESS, goes_on ? chain->no : chain->yes);
    bw_emit_said(emitter, goes_on ? holds : fails, is_last ? BW_OP_SAY_VERDICT : BW_OP_SAY_CLAUSE,
                 part, goes_on ? BW_SUCCESS : BW_FAILURE, next);
    return folded->kind == BW_EXPR_CONSTANT;
}

void
bw_emit_clauses(BwEmitter *emitter, BwExpr *test, BwLabel yes, BwLabel no, BwLabel fault)
{
    const gboolean is_or = test->kind == BW_EXPR_OR;
    const Chain chain = { emitter, is_or ? BW_EXPR_OR : BW_EXPR_AND, yes, no, bw_label(emitter) };

    bw_begin_fact(emitter);
    emit_part(&chain, test, is_or ? no : yes, TRUE);
    bw_emit_said(emitter, chain.fault, BW_OP_SAY_VERDICT, test, BW_SKIPPED, fault);
    bw_end_reads(emitter);
}
