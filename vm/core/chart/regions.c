/* Makes the steps that begin and end a region's tick, and that move its plan. */
#include "core/chart/survey.h"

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

bool
bw_may_enter(bw_survey *self, const bw_tick_point *at, uint32_t index)
{
    const bw_region_draft *region = &self->regions[index];

    if (!region->start)
        open_region(self, index, at->in);
    return region->start == at->in && !may_displace(self, at, &region->region);
}

static void
note_strand(bw_tick_point *at)
{
    const uint32_t flags = at->flags;

    bw_point_occupy(at);
    if (!(flags & BW_POINT_BUSY) || (flags & BW_POINT_IDLING))
        at->flags |=
            BW_POINT_IDLING | (flags & (BW_POINT_TOILED | BW_POINT_FUSSED) ? BW_POINT_FUSSED : 0);
}

bw_step_draft
bw_draft_strand(bw_survey *self, bw_tick_point *at, uint32_t index)
{
    const bw_region_draft *region = &self->regions[index];
    bw_step_draft draft = { .step = { .kind = BW_TAKE_STRAND,
                                      .a = bw_survey_region(self, index) } };

    if (!bw_may_enter(self, at, index))
        return bw_draft_hand_over(self, at, false);
    note_strand(at);
    for (uint32_t i = 0; i < region->exit_count; i++)
        draft.step.ways[i] = bw_step_from(self, at, region->exits[i]);
    return draft;
}

bw_step_draft
bw_draft_end(bw_survey *self, bw_tick_point *at)
{
    bw_region_draft *region = &self->regions[at->region];
    const bool whole = at->in->operation == BW_DO_END;
    const uint32_t exit = whole ? at->in->a : find_exit(region, at->in->next);
    bw_step_draft draft =
        bw_draft_storing(self, at,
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
    if (at->flags & BW_POINT_FUSSED) {
        /* Memos are void on a chart, so their count of ticks is free to run ahead. */
        draft.step.kind = BW_TAKE_IDLE;
        draft.step.b = self->breed->stamp - 1;
        draft.step.ways[1] = bw_draft_add(self, (bw_step_draft){ .step.kind = BW_TAKE_BY_CODE });
    }
    return draft;
}

bw_step_draft
bw_draft_settle(bw_survey *self, bw_tick_point *at)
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
