/* Instructions, labels and operands. */
#include "emit/private.h"

/* The temporaries of one type. Each tree has its own, so a port's expression never disturbs
   those of the tree that reads it. */
typedef struct {
    GPtrArray *operands;
    guint taken, round;
} Temporaries;

BwLabel
bw_label(BwEmitter *emitter)
{
    g_array_append_val(emitter->labels, (guint){ BW_UNBOUND });
    g_byte_array_append(emitter->used, (const guint8 *)"", 1);
    return emitter->labels->len - 1;
}

void
bw_bind(BwEmitter *emitter, BwLabel label)
{
    g_array_index(emitter->labels, guint, label) = emitter->code->len;
}

void
bw_emit(BwEmitter *emitter, bw_opcode opcode, const guint32 *operands)
{
    const char *letters = bw_opcode_describe(opcode)->operands;
    bw_plain plain = { .opcode = opcode, .node = emitter->nodes.count + emitter->node->index };

    for (guint i = 0; letters[i]; i++) {
        plain.operands[i] = operands[i] + (letters[i] == 'n' ? emitter->nodes.count : 0);
        if (letters[i] == 't' || letters[i] == 'b')
            emitter->used->data[operands[i]] = TRUE;
    }
    g_array_append_val(emitter->code, plain);
}

BwNode *
bw_emit_for(BwEmitter *emitter, BwNode *node)
{
    BwNode *before = emitter->node;

    emitter->node = node;
    return before;
}

guint
bw_emit_entry(BwEmitter *emitter)
{
    const BwLabel label = bw_label(emitter);

    bw_bind(emitter, label);
    g_array_append_val(emitter->entry_labels, label);
    bw_put(emitter->entries.bytes, emitter->trees.count);
    return emitter->entries.count++;
}

const BwType *
bw_emit_type(const BwEmitter *emitter, bw_type_kind kind)
{
    return bw_unit_type(emitter->unit, kind);
}

BwOperand
bw_zero(BwEmitter *emitter, const BwType *type)
{
    return bw_constant(emitter, bw_expr_zero(emitter->unit, type));
}

BwOperand
bw_int(BwEmitter *emitter, gint number)
{
    return bw_constant(emitter, &(BwExpr){ .type = bw_emit_type(emitter, BW_TYPE_INT),
                                           .words = { (bw_word)number } });
}

BwOperand
bw_bool(BwEmitter *emitter, gboolean value)
{
    return bw_constant(
        emitter, &(BwExpr){ .type = bw_emit_type(emitter, BW_TYPE_BOOL), .words = { value != 0 } });
}

BwOperand
bw_typed_slot(BwEmitter *emitter, const char *name, const BwType *type, bw_field_use use,
              const BwExpr *initial)
{
    const gboolean owned = use == BW_FIELD_HIDDEN || use == BW_FIELD_STATE;

    bw_put_field(emitter, &emitter->slots, name, type, use, initial,
                 owned ? emitter->nodes.count + emitter->node->index + 1 : 0);
    emitter->slot_words += bw_type_words(type->kind);
    return BW_OPERAND(BW_TABLE_SLOT, emitter->slots.count - 1 - emitter->first_slot);
}

BwOperand
bw_slot(BwEmitter *emitter, const char *name, bw_type_kind kind)
{
    return bw_typed_slot(emitter, name, bw_emit_type(emitter, kind), BW_FIELD_HIDDEN, NULL);
}

BwOperand
bw_register(BwEmitter *emitter, const BwType *type)
{
    bw_put(emitter->registers.bytes, bw_type_index(emitter, type));
    bw_put(emitter->registers.bytes, FALSE);
    return BW_OPERAND(BW_TABLE_REGISTER, emitter->registers.count++);
}

BwOperand
bw_temporary(BwEmitter *emitter, const BwType *type)
{
    Temporaries *known = g_hash_table_lookup(emitter->temporaries, type);

    if (!known) {
        known = bw_unit_new0(emitter->unit, Temporaries, 1);
        known->operands = bw_unit_array(emitter->unit);
        g_hash_table_insert(emitter->temporaries, (gpointer)type, known);
    }
    if (known->round != emitter->round)
        known->taken = 0;
    known->round = emitter->round;
    if (known->taken == known->operands->len)
        g_ptr_array_add(known->operands, GUINT_TO_POINTER(bw_register(emitter, type)));
    return GPOINTER_TO_UINT(known->operands->pdata[known->taken++]);
}

void
bw_emit_apply(BwEmitter *emitter, bw_function function, BwOperand to, BwOperand a, BwOperand b)
{
    const BwLabel next = bw_label(emitter);

    BW_EMIT(emitter, APPLY, function, to, a, b, 0, next);
    emitter->draws |= function == BW_FUNCTION_DRAW;
    bw_bind(emitter, next);
}

void
bw_emit_add(BwEmitter *emitter, BwOperand counter, gint amount)
{
    bw_emit_apply(emitter, BW_FUNCTION_ADD_INT, counter, counter, bw_int(emitter, amount));
}

void
bw_emit_if(BwEmitter *emitter, BwOperand flag, gboolean value, BwLabel target)
{
    bw_emit(emitter, value ? BW_OP_IF_NE : BW_OP_IF_EQ,
            (const guint32[BW_MAX_OPERANDS]){ flag, bw_bool(emitter, FALSE), target });
}

guint
bw_emit_site(BwEmitter *emitter, const BwDeclaration *target, bw_site_kind kind, gboolean own,
             const BwOperand *operands, const guint *entries, guint count)
{
    GByteArray *bytes = emitter->sites.bytes;

    if (own)
        bw_plan(emitter, emitter->node)->site = emitter->sites.count - emitter->first_site;
    if (kind == BW_SITE_TREE)
        emitter->called->data[bw_declaration_index(emitter, target)] = TRUE;
    bw_put(bytes, emitter->node->index);
    bw_put(bytes, kind);
    bw_put(bytes, bw_declaration_index(emitter, target));
    for (guint i = 0; i < count; i++) {
        bw_put(bytes, operands[i]);
        if (kind == BW_SITE_TREE)
            bw_put(bytes, entries ? entries[i] : 0);
    }
    emitter->argument_count += count;
    return emitter->sites.count++;
}
