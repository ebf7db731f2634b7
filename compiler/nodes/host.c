/* The host's actions, conditions and controls. */
#include "nodes/class.h"

/* Binds all ports but the inputs, and emits the code that resets the state. */
static void
emit_outputs(BwEmitter *emitter, const BwNode *node, BwOperand *operands)
{
    for (guint i = 0; i < node->callee->ports->len; i++) {
        const BwVariable *port = node->callee->ports->pdata[i];

        if (port->storage == BW_STORAGE_STATE) {
            operands[i] =
                bw_typed_slot(emitter, port->name, port->type, BW_FIELD_STATE, port->initial);
            if (!port->keep)
                BW_EMIT(emitter, MOVE, operands[i],
                        port->initial ? bw_constant(emitter, port->initial)
                                      : bw_zero(emitter, port->type));
        } else if (port->storage == BW_STORAGE_INOUT ||
                   (port->storage == BW_STORAGE_OUT && node->arguments[i])) {
            operands[i] = bw_emit_output(emitter, port, node->arguments[i]);
        }
    }
}

static guint
emit_site(BwEmitter *emitter, const BwNode *node, BwOperand *operands, BwLabel fault)
{
    bw_emit_inputs(emitter, operands, fault);
    BW_EMIT(emitter, SAY_CALL, 0);
    return bw_emit_site(emitter, node->callee, BW_SITE_HOST, node->lasts, operands, NULL,
                        node->callee->ports->len);
}

/* A port that faults ends a node that the host believes to run, so it is owed a halt. */
static void
emit_fault(BwEmitter *emitter, const BwNode *node, const BwFlow *flow, BwLabel fault)
{
    bw_bind(emitter, fault);
    bw_emit_halt_children(emitter, node);
    BW_EMIT(emitter, HALT, node->index, node->index);
    BW_EMIT(emitter, JUMP, flow->to.failure);
}

static void
emit_instant(BwEmitter *emitter, const BwNode *node, const BwFlow *flow, BwOperand *operands)
{
    bw_bind(emitter, flow->start);
    emit_outputs(emitter, node, operands);
    BW_EMIT(emitter, CALL_HOST, emit_site(emitter, node, operands, flow->to.failure),
            flow->to.failure);
    BW_EMIT(emitter, JUMP, flow->to.success);
}

static void
emit_action(BwEmitter *emitter, const BwNode *node, const BwFlow *flow, BwOperand *operands)
{
    const BwLabel inputs = bw_label(emitter), call = bw_label(emitter), fault = bw_label(emitter);

    bw_plan(emitter, node)->role = BW_ROLE_ACTION;
    bw_bind(emitter, flow->resume);
    BW_EMIT(emitter, AWAIT, call);
    BW_EMIT(emitter, JUMP, inputs);
    bw_bind(emitter, flow->start);
    BW_EMIT(emitter, PREEMPT, 0);
    emit_outputs(emitter, node, operands);
    bw_bind(emitter, inputs);
    emit_site(emitter, node, operands, fault);
    bw_bind(emitter, call);
    BW_EMIT(emitter, ACTION, flow->to.failure, flow->to.running);
    BW_EMIT(emitter, JUMP, flow->to.success);
    emit_fault(emitter, node, flow, fault);
}

static void
emit_answer(BwEmitter *emitter, BwLabel from, BwOperand result, bw_status status, BwLabel to)
{
    bw_bind(emitter, from);
    BW_EMIT(emitter, MOVE, result, bw_int(emitter, status));
    BW_EMIT(emitter, JUMP, to);
}

static void
emit_control(BwEmitter *emitter, const BwNode *node, const BwFlow *flow, BwOperand *operands)
{
    const BwType *whole_number = bw_emit_type(emitter, BW_TYPE_INT);
    const BwOperand child = bw_register(emitter, whole_number);
    const BwOperand result = bw_register(emitter, whole_number);
    const BwLabel ask = bw_label(emitter), fault = bw_label(emitter), running = bw_label(emitter);
    const BwExits ends = bw_new_exits(emitter);

    bw_plan(emitter, node)->role = BW_ROLE_CONTROL;
    bw_bind(emitter, flow->start);
    emit_outputs(emitter, node, operands);
    bw_bind(emitter, flow->resume);
    BW_EMIT(emitter, MOVE, child, bw_int(emitter, -1));
    bw_bind(emitter, ask);
    emit_site(emitter, node, operands, fault);
    BW_EMIT(emitter, CONTROL, child, result);
    BW_EMIT(emitter, IF_EQ, result, bw_int(emitter, BW_SUCCESS), ends.success);
    BW_EMIT(emitter, IF_EQ, result, bw_int(emitter, BW_FAILURE), ends.failure);
    BW_EMIT(emitter, IF_EQ, result, bw_int(emitter, BW_RUNNING), running);
    BW_EMIT(emitter, IF_EQ, result, bw_int(emitter, BW_SKIPPED), ends.skipped);

    for (guint i = 0; i < node->children->len; i++) {
        const BwExits exits = bw_new_exits(emitter);
        const BwLabel answered = bw_label(emitter), other = bw_label(emitter);

        BW_EMIT(emitter, IF_NE, child, bw_int(emitter, (gint)i), other);
        bw_emit_enter(emitter, bw_child(node, i));
        bw_emit_node(emitter, bw_child(node, i), exits);
        emit_answer(emitter, exits.success, result, BW_SUCCESS, answered);
        emit_answer(emitter, exits.failure, result, BW_FAILURE, answered);
        emit_answer(emitter, exits.running, result, BW_RUNNING, answered);
        emit_answer(emitter, exits.skipped, result, BW_SKIPPED, answered);
        bw_bind(emitter, answered);
        BW_EMIT(emitter, MOVE, child, bw_int(emitter, (gint)i));
        BW_EMIT(emitter, AGAIN, ask);
        bw_bind(emitter, other);
    }
    emit_fault(emitter, node, flow, fault);
    bw_bind(emitter, running);
    BW_EMIT(emitter, UNSETTLE, 0);
    bw_emit_endings(emitter, node, ends, flow);
}

void
bw_emit_host_node(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    BwOperand operands[BW_MAX_HOST_PORTS] = { 0 };

    if (node->callee->host == BW_HOST_ACTION)
        emit_action(emitter, node, flow, operands);
    else if (node->callee->host == BW_HOST_CONTROL)
        emit_control(emitter, node, flow, operands);
    else
        emit_instant(emitter, node, flow, operands);
}
