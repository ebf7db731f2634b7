/* Makes the step for a point at which a tick has something to do. */
#include "core/chart/survey.h"
#include "core/program/compare.h"

/* ---- Stores ---- */

static void
add_store(bw_survey *self, bw_step_draft *draft, bw_store store)
{
    if (draft->step.count == 0)
        draft->follower = self->stores.count;

    bw_store *room = BW_LIST_ADD(self, self->stores, 1);
    if (room) {
        *room = store;
        draft->step.count++;
    }
}

static bool
is_owed(const bw_known *fact)
{
    return !BW_SPOT_IS_REGISTER(fact->spot) && bw_known_is_pending(fact);
}

/* Gives the draft the stores that the block is owed at `goal`, as far as they can be made now. */
static void
add_stores(bw_survey *self, bw_step_draft *draft, bw_tick_point *at, const bw_tick_point *goal)
{
    bw_word value;

    for (const bw_known *fact = goal->facts; fact < goal->facts + goal->fact_count; fact++) {
        if (is_owed(fact) && bw_recall(self, at, fact->spot, &value))
            add_store(self, draft, (bw_store){ BW_SPOT_OFFSET(fact->spot), fact->value });
    }
    for (uint32_t i = 0; i < draft->step.count; i++)
        bw_note_stored(self, at, self->stores.items[draft->follower + i]);
}

static bw_step_draft
draft_storing(bw_survey *self, bw_tick_point *at, bw_chart_step step)
{
    bw_step_draft draft = { .step = step };

    add_stores(self, &draft, at, at);
    return draft;
}

static bool
owes_stores(const bw_tick_point *at)
{
    for (uint32_t i = 0; i < at->fact_count; i++) {
        if (is_owed(&at->facts[i]))
            return true;
    }
    return false;
}

static bool
knows_registers(const bw_tick_point *at, bool only_copies)
{
    for (const bw_known *fact = at->facts; fact < at->facts + at->fact_count; fact++) {
        if (BW_SPOT_IS_REGISTER(fact->spot) && (!only_copies || fact->kind == BW_FACT_COPY))
            return true;
    }
    return false;
}

/* What has to come before a step that needs the block to be true, or with `registers`, those too.
   False if nothing does. */
static bool
draft_catching_up(bw_survey *self, bw_tick_point *at, bool registers, bw_step_draft *out)
{
    if (owes_stores(at)) {
        *out = draft_storing(self, at, (bw_chart_step){ .kind = BW_TAKE_SET });
        out->step.ways[0] = bw_step_for(self, at);
    } else if (registers && knows_registers(at, false)) {
        *out = bw_draft_code(self, at, false);
    } else {
        return false;
    }
    return true;
}

static uint16_t
step_from(bw_survey *self, const bw_tick_point *at, const bw_instruction *in)
{
    bw_tick_point after;

    bw_point_copy(&after, at);
    bw_point_go(&after, in);
    return bw_step_for(self, &after);
}

static bw_step_draft
draft_hand_over(bw_survey *self, const bw_tick_point *at, bool called)
{
    bw_tick_point copy;

    bw_point_copy(&copy, at);
    return draft_storing(
        self, &copy,
        (bw_chart_step){
            .kind = BW_TAKE_HAND_OVER, .small = called, .a = at->frame, .code = at->in });
}

/* ---- Calls ---- */

static bool
is_at_end(const bw_tick_point *at)
{
    return at->duty_count == 0 && at->port_count == 0 &&
           (at->in->operation == BW_DO_END || at->in->operation == BW_DO_LEAVE_STRAND);
}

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
    if (!is_at_end(&goal)) {
        add_stores(self, draft, at, at);
        return;
    }
    add_stores(self, draft, at, &goal);
    bw_forget_passing(self, at, &goal);
}

static bw_step_draft
draft_action(bw_survey *self, bw_tick_point *at)
{
    const bw_instruction *in = at->in;
    const bw_linked_site *site = &self->breed->sites[in->a];
    bw_step_draft draft;
    bw_tick_point after;
    bw_word cursor;

    if (!site->ports && draft_catching_up(self, at, true, &draft))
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
    draft.step.ways[BW_WAY_UNKNOWN] = bw_draft_add(self, draft_hand_over(self, at, true));
    bw_point_finish(self, at, in->node);
    draft.step.ways[BW_WAY_SUCCESS] = step_from(self, at, in->next);
    draft.step.ways[BW_WAY_FAILURE] = step_from(self, at, in->jump);
    return draft;
}

static bw_step_draft
draft_call(bw_survey *self, bw_tick_point *at)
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
    draft.step.ways[BW_WAY_FAILURE] = step_from(self, at, in->jump);
    bw_point_copy(&after, at);
    bw_point_go(&after, in->next);
    bw_advance(self, &after);
    if (site->result && !self->failed && bw_find_question(self, &after, &question) &&
        question.spot == bw_spot_of(0, BW_SPACE_REGISTER, site->result - 1)) {
        draft.step.b = question.low;
        draft.step.c = question.span;
        draft.step.ways[BW_WAY_SUCCESS] = step_from(self, &after, question.within);
        draft.step.ways[BW_WAY_OUTSIDE] = step_from(self, &after, question.outside);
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

static bw_step_draft
draft_duty(bw_survey *self, bw_tick_point *at)
{
    const bw_halt_duty duty = at->duties[0];
    bw_step_draft draft;

    /* The host may write the variable that a register stands for. */
    if (duty.kind == BW_TAKE_HALT
            ? knows_registers(at, true) && draft_catching_up(self, at, true, &draft)
            : draft_catching_up(self, at, true, &draft))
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

/* ---- Regions ---- */

/* Its number of exits, if that is none of them. */
static uint32_t
find_exit(const bw_region_draft *region, const bw_instruction *onward)
{
    uint32_t exit = 0;

    while (exit < region->exit_count && region->exits[exit] != onward)
        exit++;
    return exit;
}

static void
open_region(bw_survey *self, uint32_t index, const bw_instruction *start)
{
    bw_region_draft *region = &self->regions[index];
    const bw_instruction *hook = start->operation == BW_DO_IF_RUNS ? start->next : start;

    region->start = start;
    for (const bw_instruction *in = self->code; in < self->code_end; in++) {
        if (in->operation != BW_DO_LEAVE_STRAND || in->a != hook->a ||
            find_exit(region, in->next) < region->exit_count)
            continue;
        if (region->exit_count == BW_STEP_WAYS)
            bw_survey_give_up(self);
        else
            region->exits[region->exit_count++] = in->next;
    }
    region->region.fresh = bw_entry_for(self, &(bw_tick_point){ .region = index });
}

/* An action that starts in the region may displace what runs above the fork. */
static bool
may_displace(bw_survey *self, const bw_tick_point *at, const bw_region *region)
{
    bw_tick_point trial;

    bw_point_copy(&trial, at);
    trial.flags = 0;
    bw_point_preempt(self, &trial, region->frame, bw_survey_node(self, region->top)->parent);
    return trial.flags != 0;
}

static bw_step_draft
draft_strand(bw_survey *self, bw_tick_point *at, uint32_t index)
{
    const bw_region_draft *region = &self->regions[index];
    bw_step_draft draft = { .step = { .kind = BW_TAKE_STRAND,
                                      .a = bw_survey_region(self, index) } };

    if (!region->start)
        open_region(self, index, at->in);
    if (region->start != at->in || may_displace(self, at, &region->region))
        return draft_hand_over(self, at, false);
    bw_point_occupy(at);
    for (uint32_t i = 0; i < region->exit_count; i++)
        draft.step.ways[i] = step_from(self, at, region->exits[i]);
    return draft;
}

static bw_step_draft
draft_end(bw_survey *self, bw_tick_point *at)
{
    bw_region_draft *region = &self->regions[at->region];
    const bool whole = at->in->operation == BW_DO_END;
    const uint32_t exit = whole ? at->in->a : find_exit(region, at->in->next);
    bw_step_draft draft =
        draft_storing(self, at,
                      (bw_chart_step){ .kind = whole ? BW_TAKE_END : BW_TAKE_LEAVE,
                                       .small = (uint8_t)exit,
                                       .a = bw_survey_region(self, at->region) });

    if (whole ? at->region != 0 : exit == region->exit_count)
        bw_survey_give_up(self);
    if (!whole && !region->running_exit &&
        bw_point_runs(self, at, region->region.frame, region->region.top))
        region->running_exit = exit + 1;
    if (draft.step.count == 0 && !(at->flags & BW_POINT_MOVED) &&
        (whole || region->running_exit == exit + 1))
        draft.step.kind = whole ? BW_TAKE_STAY : BW_TAKE_REST;
    draft.step.ways[0] = bw_entry_for(self, at);
    return draft;
}

static bw_step_draft
draft_settle(bw_survey *self, bw_tick_point *at)
{
    bw_step_draft draft = { .step = { .kind = BW_TAKE_SETTLE,
                                      .a = bw_survey_region(self, at->region) } };

    self->settles = true;
    self->regions[at->region].region.uses = UINT32_MAX;
    bw_forget_passing(self, at, at);
    bw_point_occupy(at);
    draft.step.ways[0] = bw_step_for(self, at);
    return draft;
}

/* ---- The rest ---- */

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
    bw_point_move(at);
    out->step.ways[0] = step_from(self, at, tested ? in->next->next : in->next);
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
    draft.step.ways[0] = step_from(self, at, question->within);
    draft.step.ways[1] = step_from(self, at, question->outside);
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
    out->step.ways[0] = step_from(self, at, in->jump);
    out->step.ways[1] = step_from(self, at, in->next);
    return true;
}

static bw_step_draft
draft_again(bw_survey *self, bw_tick_point *at)
{
    bw_step_draft draft = { .step = { .kind = BW_TAKE_AGAIN } };

    draft.step.ways[1] = bw_draft_add(self, draft_hand_over(self, at, false));
    bw_point_move(at);
    draft.step.ways[0] = step_from(self, at, at->in->jump);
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
        return draft_duty(self, at);
    if (entered || bw_may_settle(self, at)) {
        bw_forget_registers(at);
        if (draft_catching_up(self, at, false, &draft))
            return draft;
        return bw_may_settle(self, at) ? draft_settle(self, at) : draft_strand(self, at, entered);
    }
    if (bw_find_question(self, at, &question))
        return bw_spot_is_variable(self, question.spot) ? bw_draft_choice(self, at, &question)
                                                        : draft_test(self, at, &question);
    if (at->flags & BW_POINT_CALLING)
        return draft_action(self, at);
    if (is_at_end(at))
        return draft_end(self, at);
    if (in->operation == BW_DO_AGAIN ||
        (in->operation == BW_DO_CALL_HOST && self->breed->sites[in->a].ports)) {
        if (knows_registers(at, false) && draft_catching_up(self, at, true, &draft))
            return draft;
        return in->operation == BW_DO_AGAIN ? draft_again(self, at) : draft_call(self, at);
    }
    return draft_timer(self, at, &draft) || draft_comparison(self, at, &draft) ||
                   draft_catching_up(self, at, false, &draft)
               ? draft
               : bw_draft_code(self, at, true);
}
