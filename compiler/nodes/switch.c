/* Switch, with its Case and Default. */
#include "nodes/class.h"

static void
check_switch(const BwSpot *spot, BwNode *node)
{
    gboolean has_default = FALSE;

    BW_EACH(BwNode, child, node->children) {
        const BwSpot own = bw_spot_at(spot, child->element, NULL);

        if (bw_node_is(child, &bw_node_default) && has_default)
            bw_error_at(&own, 0, "misplaced", _("A Switch has only one Default"));
        else if (bw_node_is(child, &bw_node_default))
            has_default = TRUE;
        else if (!bw_node_is(child, &bw_node_case) && (child->kind || child->callee))
            bw_error_at(&own, 0, "misplaced", _("The children of a Switch are Case and Default"));
    }
}

static void
check_branch(const BwSpot *spot, BwNode *node)
{
    const BwSpot is = bw_spot_at(spot, node->element, "is");

    if (!bw_node_is(node->parent, &bw_node_switch))
        bw_error_at(spot, 0, "misplaced", _("“%s” belongs directly under a Switch"), node->name);
    else if (bw_node_is(node, &bw_node_case) && is.attribute && node->parent->arguments[0])
        node->arguments[0] = bw_read_value(&is, node->parent->arguments[0]->type);
}

void
bw_emit_branch(BwEmitter *emitter, BwNode *node, guint position, BwLabel label, BwExits exits)
{
    BwNode *child = bw_child(node, position);
    const BwLabel fresh = bw_label(emitter);

    bw_bind(emitter, label);
    bw_emit_if_idle(emitter, node, position, position + 1, fresh);
    bw_emit_resume(emitter, child);
    bw_bind(emitter, fresh);
    bw_emit_halt_children(emitter, node);
    bw_emit_start(emitter, child);
    bw_emit_node(emitter, child, exits);
}

static void
emit_switch(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const guint count = node->children->len;
    const BwLabel unmatched = bw_label(emitter);
    g_autofree BwLabel *branches = g_new(BwLabel, count);
    BwLabel otherwise = unmatched;

    bw_bind(emitter, flow->resume);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);

    const BwOperand value = bw_emit_watched(emitter, node->arguments[0], unmatched);
    bw_emit_spelled_fact(emitter, node->arguments[0], value);
    for (guint i = 0; i < count; i++) {
        const BwNode *child = bw_child(node, i);

        branches[i] = bw_label(emitter);
        if (bw_node_is(child, &bw_node_default))
            otherwise = branches[i];
        else
            BW_EMIT(emitter, IF_EQ, value,
                    bw_emit_next_value(emitter, child->arguments[0], unmatched), branches[i]);
    }
    BW_EMIT(emitter, JUMP, otherwise);
    for (guint i = 0; i < count; i++)
        bw_emit_branch(emitter, node, i, branches[i], flow->to);
    bw_bind(emitter, unmatched);
    bw_emit_halt_children(emitter, node);
    BW_EMIT(emitter, JUMP, flow->to.failure);
}

const BwNodeClass bw_node_switch = {
    .params = { { "on", BW_PARAM_EXPRESSION, TRUE, NULL, N_("The value that picks a Case.") } },
    .check = check_switch,
    .emit = emit_switch,
};

const BwNodeClass bw_node_case = {
    .params = { { "is", BW_PARAM_VALUE, TRUE, NULL, N_("The value for which this branch runs.") } },
    .check = check_branch,
    .emit = bw_emit_unchanged,
};

const BwNodeClass bw_node_default = { .check = check_branch, .emit = bw_emit_unchanged };
