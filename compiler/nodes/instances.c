/* Start, Stop and Run: trees in frames of their own. */
#include "nodes/class.h"

static void
check_any_tree(const BwSpot *spot, BwNode *node)
{
    if (!node->subject && node->arguments[0] && bw_note_hazard(spot))
        bw_diagnostic_hint(
            bw_error_at(spot, 0, "not-concurrent",
                        _("A concurrent tree cannot use a tree that is chosen at run time")),
            _("Call the tree, or start it by its name"));
}

static void
emit_start(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const BwLabel failure = flow->to.failure;

    bw_bind(emitter, flow->start);
    if (node->subject)
        BW_EMIT(emitter, START, bw_emit_subject(emitter, BW_SITE_START, failure), failure);
    else
        BW_EMIT(emitter, START_ANY, bw_emit_value(emitter, node->arguments[0], failure), failure);
    BW_EMIT(emitter, JUMP, flow->to.success);
}

static void
emit_stop(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    bw_bind(emitter, flow->start);
    BW_EMIT(emitter, STOP, bw_emit_value(emitter, node->arguments[0], flow->to.failure));
    BW_EMIT(emitter, JUMP, flow->to.success);
}

static void
describe_run(BwNode *node)
{
    node->lasts = node->skips = TRUE;
}

static void
emit_run(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    bw_plan(emitter, node)->role = BW_ROLE_RUN;
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);

    const BwOperand tree = bw_emit_value(emitter, node->arguments[0], flow->to.failure);
    bw_emit_fact(emitter, "tree", tree);
    bw_bind(emitter, flow->resume);
    BW_EMIT(emitter, RUN, tree, flow->to.failure, flow->to.running, flow->to.skipped);
    BW_EMIT(emitter, JUMP, flow->to.success);
}

const BwNodeClass bw_node_start = {
    .params = { { "tree", BW_PARAM_TREE, TRUE, NULL,
                  N_("The tree. Its inputs are further ports.") } },
    .has_subject = TRUE,
    .fields = BW_ARGUMENTS_COPIED,
    .check = check_any_tree,
    .emit = emit_start,
};

const BwNodeClass bw_node_stop = {
    .params = { { "tree", BW_PARAM_TREE, TRUE, NULL, N_("The tree that was started.") } },
    .emit = emit_stop,
};

const BwNodeClass bw_node_run = {
    .params = { { "tree", BW_PARAM_TREE, TRUE, NULL, N_("The tree, usually as a {variable}.") } },
    .check = check_any_tree,
    .describe = describe_run,
    .emit = emit_run,
};
