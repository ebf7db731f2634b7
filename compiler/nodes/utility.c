/* Utility, with its Option. */
#include "nodes/class.h"

#include <core/values/number.h>

#define USUAL_MARGIN 0.1F

static void
check_utility(const BwSpot *spot, BwNode *node)
{
    const BwSpot margin = bw_spot_at(spot, node->element, "margin");
    const BwType *number = bw_unit_type(spot->unit, BW_TYPE_FLOAT);

    node->arguments[0] = margin.attribute
                             ? bw_read_value(&margin, number)
                             : bw_expr_word(spot->unit, number, bw_float_word(USUAL_MARGIN));
    BW_EACH(BwNode, child, node->children) {
        const BwSpot own = bw_spot_at(spot, child->element, NULL);

        if (!bw_node_is(child, &bw_node_option) && (child->kind || child->callee))
            bw_error_at(&own, 0, "misplaced", _("The children of a Utility are Options"));
    }
}

static void
check_option(const BwSpot *spot, BwNode *node)
{
    const BwSpot score = bw_spot_at(spot, node->element, "score");

    if (!bw_node_is(node->parent, &bw_node_utility))
        bw_error_at(spot, 0, "misplaced", _("An Option belongs directly under a Utility"));
    if (score.attribute)
        node->arguments[0] = bw_read_value(&score, bw_unit_type(spot->unit, BW_TYPE_FLOAT));
}

/* Options count from 1 here, so that 0 is none. */
typedef struct {
    BwOperand chosen, margin, best, best_score, boosted;
} Contest;

static BwOperand
emit_score(BwEmitter *emitter, BwNode *option, BwLabel fault)
{
    bw_begin_fact(emitter);

    const BwOperand score = bw_emit_next_value(emitter, option->arguments[0], fault);
    BwNode *utility = bw_emit_for(emitter, option);
    bw_emit_fact(emitter, "score", score);
    bw_emit_for(emitter, utility);
    return score;
}

static void
emit_entrant(BwEmitter *emitter, const Contest *contest, BwNode *option, gint number, BwLabel fault)
{
    const BwOperand score = emit_score(emitter, option, fault);
    const BwOperand zero = bw_zero(emitter, option->arguments[0]->type);
    const BwLabel newcomer = bw_label(emitter), leads = bw_label(emitter), done = bw_label(emitter);

    BW_EMIT(emitter, IF_NOT_LT, zero, score, done);
    BW_EMIT(emitter, MOVE, contest->boosted, score);
    BW_EMIT(emitter, IF_NE, contest->chosen, bw_int(emitter, number), newcomer);
    bw_emit_apply(emitter, BW_FUNCTION_ADD_FLOAT, contest->boosted, score, contest->margin);
    BW_EMIT(emitter, IF_EQ, contest->boosted, contest->best_score, leads);
    bw_bind(emitter, newcomer);
    BW_EMIT(emitter, IF_EQ, contest->best, bw_int(emitter, 0), leads);
    BW_EMIT(emitter, IF_NOT_LT, contest->best_score, contest->boosted, done);
    bw_bind(emitter, leads);
    BW_EMIT(emitter, MOVE, contest->best, bw_int(emitter, number));
    BW_EMIT(emitter, MOVE, contest->best_score, contest->boosted);
    bw_bind(emitter, done);
}

static void
emit_utility(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const guint count = node->children->len;
    const BwLabel none = bw_label(emitter);
    g_autofree BwLabel *branches = g_new(BwLabel, count);
    Contest contest;

    contest.chosen = bw_slot(emitter, "chosen", BW_TYPE_INT);
    contest.best = bw_register(emitter, bw_emit_type(emitter, BW_TYPE_INT));
    contest.best_score = bw_register(emitter, bw_emit_type(emitter, BW_TYPE_FLOAT));
    contest.boosted = bw_register(emitter, bw_emit_type(emitter, BW_TYPE_FLOAT));

    bw_bind(emitter, flow->resume);
    bw_bind(emitter, flow->start);
    bw_begin_fact(emitter);
    contest.margin = bw_emit_watched(emitter, node->arguments[0], none);
    bw_emit_fact(emitter, "margin", contest.margin);
    BW_EMIT(emitter, MOVE, contest.best, bw_int(emitter, 0));
    for (guint i = 0; i < count; i++)
        emit_entrant(emitter, &contest, bw_child(node, i), (gint)i + 1, none);
    /* As a variable is, since the margin now lies elsewhere. */
    BW_EMIT(emitter, STORE, contest.chosen, contest.best);
    for (guint i = 0; i < count; i++) {
        branches[i] = bw_label(emitter);
        BW_EMIT(emitter, IF_EQ, contest.best, bw_int(emitter, (gint)i + 1), branches[i]);
    }
    bw_bind(emitter, none);
    bw_emit_halt_children(emitter, node);
    BW_EMIT(emitter, JUMP, flow->to.failure);
    for (guint i = 0; i < count; i++)
        bw_emit_branch(emitter, node, i, branches[i], flow->to);
}

const BwNodeClass bw_node_utility = {
    .params = { { "margin", BW_PARAM_VALUE, FALSE, NULL,
                  N_("By how much another option must be better to take over. 0.1, if left "
                     "out.") } },
    .check = check_utility,
    .emit = emit_utility,
};

const BwNodeClass bw_node_option = {
    .params = { { "score", BW_PARAM_VALUE, TRUE, NULL,
                  N_("How good this is now, as an {expression}. 0 rules it out.") } },
    .check = check_option,
    .emit = bw_emit_unchanged,
};
