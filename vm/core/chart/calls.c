/* Makes the steps that call the host, or that halt. */
#include "core/chart/survey.h"

static void
return_running(bw_survey *self, const bw_tick_point *at, bw_tick_point *out)
{
    bw_point_copy(out, at);
    bw_point_suspend(self, out, at->in->node);
    bw_point_go(out, at->in->other);
    bw_advance(self, out);
}

/* Most actions go on, so the pose that this would leave is stored before the call. What follows the
   call is then the same from whichever pose the tick has come. */
static void
store_ahead(bw_survey *self, bw_step_draft *draft, bw_tick_point *at)
{
    bw_tick_point goal;

    return_running(self, at, &goal);
    if (!bw_point_is_at_end(&goal)) {
        bw_add_stores(self, draft, at, at);
        return;
    }
    bw_add_stores(self, draft, at, &goal);
    bw_forget_passing(self, at, &goal);
}

bw_step_draft
bw_draft_action(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    const bw_linked_site *site = &self->breed->sites[in->a];
    bw_step_draft draft;
    bw_tick_point after;
    bw_word cursor;

    if (!site->ports && bw_draft_catching_up(self, at, true, &draft))
        return draft;
    if (!bw_recall(self, at, BW_BLOCK_SPOT(at->frame + in->b), &cursor))
        bw_survey_give_up(self);
    draft = (bw_step_draft){ .step = { .kind = site->ports ? BW_TAKE_ACT : BW_TAKE_PERFORM,
                                       .small = cursor != in->c,
                                       .a = at->frame,
                                       .site = site } };
    bw_point_occupy(at);
    if (cursor != in->c)
        bw_point_move(at);
    if (site->ports)
        store_ahead(self, &draft, at);
    else
        bw_forget_outputs(self, at, site->site);

    return_running(self, at, &after);
    draft.step.ways[BW_WAY_RUNNING] = bw_step_for(self, &after);
    draft.step.ways[BW_WAY_UNKNOWN] = bw_draft_add(self, bw_draft_hand_over(self, at, true));
    bw_point_finish(self, at, in->node);
    draft.step.ways[BW_WAY_SUCCESS] = bw_step_from(self, at, in->next);
    draft.step.ways[BW_WAY_FAILURE] = bw_step_from(self, at, in->jump);
    return draft;
}

bw_step_draft
bw_draft_call(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    const bw_linked_site *site = &self->breed->sites[in->a];
    bw_step_draft draft = { .step = { .kind = site->result ? BW_TAKE_MEASURE : BW_TAKE_ASK,
                                      .small = (uint8_t)in->small,
                                      .a = at->frame,
                                      .site = site,
                                      .c = UINT32_MAX } };
    bw_question question;
    bw_tick_point after;

    self->asks |= !(at->flags & BW_POINT_BUSY) && at->fact_count > 0;
    bw_point_occupy(at);
    draft.step.ways[BW_WAY_FAILURE] = bw_step_from(self, at, in->jump);
    bw_point_copy(&after, at);
    bw_point_go(&after, in->next);
    bw_advance(self, &after);
    if (site->result && !self->failed && bw_find_question(self, &after, &question) &&
        question.spot == bw_spot_of(0, BW_SPACE_REGISTER, site->result - 1)) {
        draft.step.b = question.low;
        draft.step.c = question.span;
        draft.step.ways[BW_WAY_SUCCESS] = bw_step_from(self, &after, question.within);
        draft.step.ways[BW_WAY_OUTSIDE] = bw_step_from(self, &after, question.outside);
    } else {
        draft.step.ways[BW_WAY_SUCCESS] = bw_step_for(self, &after);
    }
    return draft;
}

static void
forget_below(bw_survey *self, bw_tick_point *at, bw_halt_duty duty)
{
    for (uint32_t i = at->fact_count; i-- > 0;) {
        const bw_word_role *role = &self->roles[BW_SPOT_OFFSET(at->facts[i].spot)];

        if (role->kind == BW_WORD_OWN && bw_owner_is_within(self, role, duty.frame, duty.subject))
            bw_forget(self, at, at->facts[i].spot);
    }
}

bw_step_draft
bw_draft_duty(bw_survey *self, bw_tick_point *at)
{
    const bw_halt_duty duty = at->duties[0];
    bw_step_draft draft;

    /* The host may write the variable that a register stands for. */
    if (duty.kind == BW_TAKE_HALT
            ? bw_knows_registers(at, true) && bw_draft_catching_up(self, at, true, &draft)
            : bw_draft_catching_up(self, at, true, &draft))
        return draft;
    draft = (bw_step_draft){ .step = {
                                 .kind = (uint8_t)duty.kind, .a = duty.frame, .b = duty.subject } };
    if (duty.kind == BW_TAKE_HALT) {
        draft.step.site = &self->breed->link->sites[bw_survey_node(self, duty.subject)->site];
        draft.step.kind = draft.step.site->bare ? BW_TAKE_BARE_HALT : BW_TAKE_HALT;
    } else if (duty.kind == BW_TAKE_CLEAN_UP) {
        forget_below(self, at, duty);
    }
    memmove(at->duties, at->duties + 1, --at->duty_count * sizeof duty);
    at->duties[at->duty_count] = (bw_halt_duty){ 0 };
    draft.step.ways[0] = bw_step_for(self, at);
    return draft;
}
