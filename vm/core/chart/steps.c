/* Decides which step a point needs, and makes those for tests, deadlines and loops. */
#include "core/chart/survey.h"
#include "core/program/compare.h"

/* False unless it sets a deadline that lies a constant time ahead. */
static bool
draft_timer(bw_survey *self, bw_tick_point *at, bw_step_draft *out)
{
    const bw_instruction *in = at->in;
    const bw_question due = { .spot = bw_spot_of_packed(at->frame, in->d), .timer = true };
    const bw_word *constant;

    if (in->operation != BW_DO_APPLY || in->small != BW_FUNCTION_DEADLINE ||
        !bw_spot_is_variable(self, due.spot) || (in->a & 3) != BW_SPACE_REGISTER ||
        !bw_link_register(self->breed->link, in->a >> 2)->constant)
        return false;
    constant = self->breed->link->registers + (in->a >> 2);

    const uint64_t duration = bw_words_wide(constant);
    if (duration == 0 || duration >= BW_LONGEST_TIME)
        return false;

    const uint32_t truth = bw_truth_of(self, &due);
    const bool tested = in->next->operation == BW_DO_IF_DUE && in->next->a == in->d;
    *out = (bw_step_draft){ .step = { .kind = BW_TAKE_TIME,
                                      .a = BW_SPOT_OFFSET(due.spot),
                                      .duration = duration,
                                      .b = bw_survey_truth_offset(self, truth),
                                      .c = 1U << truth % 32 } };
    /* A node that starts moves a cursor if it goes on to run. Otherwise its deadline is idle. */
    if (tested && !bw_point_runs(self, at, at->frame, in->node))
        bw_point_toil(at);
    else
        bw_point_move(at);
    bw_point_write(at);
    out->step.ways[0] = bw_step_from(self, at, tested ? in->next->next : in->next);
    return true;
}

static bw_step_draft
draft_test(bw_survey *self, bw_tick_point *at, const bw_question *question)
{
    bw_step_draft draft = { .step = { .kind = BW_TAKE_TEST,
                                      .a = question->spot,
                                      .b = question->low,
                                      .c = question->span } };

    bw_point_toil(at);
    draft.step.ways[0] = bw_step_from(self, at, question->within);
    draft.step.ways[1] = bw_step_from(self, at, question->outside);
    return draft;
}

/* False unless it compares two words that are really in their spots. */
static bool
draft_comparison(bw_survey *self, bw_tick_point *at, bw_step_draft *out)
{
    const bw_instruction *in = at->in;
    const bw_spot left = bw_spot_of_packed(at->frame, in->a);
    const bw_spot right = bw_spot_of_packed(at->frame, in->b);
    const bool of_floats =
        in->operation == BW_DO_IF_VALUE_EQ && self->program->types[in->d].kind == BW_TYPE_FLOAT;

    if (!(of_floats || bw_compares_words(in)) || bw_fact_find(at, left) || bw_fact_find(at, right))
        return false;
    *out = (bw_step_draft){
        .step = { .kind = BW_TAKE_COMPARE, .small = (uint8_t)in->operation, .a = left, .b = right }
    };
    bw_point_toil(at);
    out->step.ways[0] = bw_step_from(self, at, in->jump);
    out->step.ways[1] = bw_step_from(self, at, in->next);
    return true;
}

static bw_step_draft
draft_again(bw_survey *self, bw_tick_point *at)
{
    bw_step_draft draft = { .step = { .kind = BW_TAKE_AGAIN } };

    draft.step.ways[1] = bw_draft_add(self, bw_draft_hand_over(self, at, false));
    bw_point_move(at);
    draft.step.ways[0] = bw_step_from(self, at, at->in->jump);
    return draft;
}

bw_step_draft
bw_draft_step(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    const uint32_t entered = bw_region_entered(self, at);
    bw_question question;
    bw_step_draft draft;

    if (at->duty_count > 0)
        return bw_draft_duty(self, at);
    if (entered && !(at->flags & (BW_POINT_BUSY | BW_POINT_WROTE)) &&
        !bw_may_enter(self, at, entered))
        return (bw_step_draft){ .step.kind = BW_TAKE_BY_CODE };
    if (entered || bw_may_settle(self, at)) {
        bw_forget_registers(at);
        if (bw_draft_catching_up(self, at, false, &draft))
            return draft;
        return bw_may_settle(self, at) ? bw_draft_settle(self, at)
                                       : bw_draft_strand(self, at, entered);
    }
    if (bw_find_question(self, at, &question))
        return bw_spot_is_variable(self, question.spot) ? bw_draft_choice(self, at, &question)
                                                        : draft_test(self, at, &question);
    if (at->flags & BW_POINT_CALLING)
        return bw_draft_action(self, at);
    if (bw_point_is_at_end(at))
        return bw_draft_end(self, at);
    if (in->operation == BW_DO_AGAIN ||
        (in->operation == BW_DO_CALL_HOST && self->breed->sites[in->a].ports)) {
        if (bw_knows_registers(at, false) && bw_draft_catching_up(self, at, true, &draft))
            return draft;
        return in->operation == BW_DO_AGAIN ? draft_again(self, at) : bw_draft_call(self, at);
    }
    return draft_timer(self, at, &draft) || draft_comparison(self, at, &draft) ||
                   bw_draft_catching_up(self, at, false, &draft)
               ? draft
               : bw_draft_code(self, at, true);
}
