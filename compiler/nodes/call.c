/* A tree as a node. Its code stands once however often it is called, and its ports reach back
   into the caller's frame through the site. */
#include "nodes/class.h"

BwOperand
bw_emit_output(BwEmitter *emitter, const BwVariable *port, const BwExpr *argument)
{
    return argument
               ? bw_place_of(emitter, argument->variable)
               : bw_typed_slot(emitter, port->name, port->type, BW_FIELD_HIDDEN, port->initial);
}

/* Code that the VM runs each time the callee reads the port. */
static BwOperand
emit_live_input(BwEmitter *emitter, BwExpr *argument, guint *entry)
{
    const BwLabel fault = bw_label(emitter), past = bw_label(emitter);

    BW_EMIT(emitter, JUMP, past);
    *entry = bw_emit_entry(emitter) + 1;
    bw_begin_fact(emitter);

    const BwOperand value = bw_emit_value(emitter, argument, fault);
    bw_end_reads(emitter);
    BW_EMIT(emitter, END, BW_SUCCESS);
    bw_bind(emitter, fault);
    BW_EMIT(emitter, END, BW_FAILURE);
    bw_bind(emitter, past);
    return value;
}

static BwOperand
emit_input(BwEmitter *emitter, const BwVariable *port, BwExpr *argument, guint *entry,
           BwLabel fault)
{
    if (argument->unrepeatable)
        return bw_emit_kept(emitter, argument, port->name, fault);
    if (argument->kind == BW_EXPR_VARIABLE)
        return bw_place_of(emitter, argument->variable);
    argument = bw_emit_folded(emitter, argument);
    return bw_expr_is_constant(argument) ? bw_constant(emitter, argument)
                                         : emit_live_input(emitter, argument, entry);
}

/* A child runs in its own tree's frame, when the callee comes to the slot that it fills. */
static void
emit_filling(BwEmitter *emitter, BwNode *child)
{
    BwNode *call = bw_emit_for(emitter, child);
    const BwExits exits = bw_new_exits(emitter);

    bw_plan(emitter, child)->fill_entry = bw_emit_entry(emitter) + 1;
    bw_emit_enter(emitter, child);
    bw_emit_node(emitter, child, exits);
    bw_emit_results(emitter, BW_OP_FILLED, exits);
    bw_emit_for(emitter, call);
}

void
bw_emit_tree_call(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const guint count = node->callee->ports->len;
    g_autofree BwOperand *operands = g_new0(BwOperand, count + 1);
    g_autofree guint *entries = g_new0(guint, count + 1);

    bw_plan(emitter, node)->role = BW_ROLE_CALL;
    bw_bind(emitter, flow->start);
    for (guint i = 0; i < count; i++) {
        const BwVariable *port = node->callee->ports->pdata[i];
        BwExpr *argument = node->arguments[i];

        operands[i] = port->storage == BW_STORAGE_IN
                          ? emit_input(emitter, port, argument ? argument : port->initial,
                                       &entries[i], flow->to.failure)
                          : bw_emit_output(emitter, port, argument);
    }
    bw_emit_site(emitter, node->callee, BW_SITE_TREE, TRUE, operands, entries, count);

    bw_bind(emitter, flow->resume);
    BW_EMIT(emitter, CALL, flow->to.failure, node->lasts ? flow->to.running : flow->to.failure,
            node->skips ? flow->to.skipped : flow->to.failure);
    BW_EMIT(emitter, JUMP, flow->to.success);
    BW_EACH(BwNode, child, node->children)
        emit_filling(emitter, child);
}

static void
check_slot(const BwSpot *spot, BwNode *node)
{
    if (spot->tree->event)
        bw_error_at(spot, 0, "misplaced", _("Nothing calls an event tree, so it has no slots"));
    g_ptr_array_add(spot->tree->slots, node);
}

static void
emit_slot(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    bw_plan(emitter, node)->role = BW_ROLE_SLOT;
    bw_bind(emitter, flow->start);
    bw_bind(emitter, flow->resume);
    BW_EMIT(emitter, SLOT, flow->to.failure, flow->to.running, flow->to.skipped);
    BW_EMIT(emitter, JUMP, flow->to.success);
}

static const char *const flags[] = { "false", "true", NULL };

const BwNodeClass bw_node_slot = {
    .params = { { "optional", BW_PARAM_CHOICE, FALSE, flags,
                  N_("Whether a call may leave it, and those after it, unfilled.") } },
    .check = check_slot,
    .emit = emit_slot,
};
