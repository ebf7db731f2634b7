/* Marks the steps after which a tick mostly goes one way, so that it need not look. */
#include "core/chart/survey.h"

static const bw_chart_step *
step_of(const bw_survey *self, uint32_t draft)
{
    return &self->drafts.items[draft].step;
}

/* Renumbers a region's exits so that the one for running is the first. */
static void
order_exits(const bw_survey *self, bw_chart_step *step)
{
    const bw_chart_step before = *step;
    const uint32_t index = (step->a - bw_survey_region(self, 0)) / BW_REGION_WORDS;
    const uint32_t running = self->regions[index].running_exit;
    const uint32_t flip = running ? running - 1 : 0;

    if (step->kind != BW_TAKE_STRAND)
        step->small ^= flip;
    for (uint32_t i = 0; step->kind == BW_TAKE_STRAND && i < BW_STEP_WAYS; i++)
        step->ways[i ^ flip] = before.ways[i];
}

static void
shorten_action(const bw_survey *self, bw_chart_step *step)
{
    const bw_chart_step *running = step_of(self, step->ways[BW_WAY_RUNNING]);

    if (running->kind == BW_TAKE_REST && step->count == 0) {
        step->kind = BW_TAKE_GO_ON;
    } else if (running->kind == BW_TAKE_LEAVE && running->small == 0 && running->count == 0) {
        step->kind = BW_TAKE_START;
        step->a = running->a;
        step->b = running->ways[0];
    }
}

static void
shorten_strand(const bw_survey *self, bw_chart_step *first)
{
    const bw_chart_step *step = first;
    uint16_t count = 0;

    for (; count < BW_MOST_REGIONS && bw_step_ticks_region(step); count++)
        step = step_of(self, step->ways[0]);
    if (step->kind == BW_TAKE_STAY && step->small == BW_RUNNING) {
        first->kind = BW_TAKE_ROUND;
        first->count = count;
    }
}

void
bw_survey_shorten(bw_survey *self)
{
    bw_step_draft *const end = self->drafts.items + self->drafts.count;

    for (bw_step_draft *draft = self->drafts.items; draft < end; draft++) {
        if (draft->step.kind == BW_TAKE_STRAND || draft->step.kind == BW_TAKE_LEAVE ||
            draft->step.kind == BW_TAKE_REST)
            order_exits(self, &draft->step);
    }
    for (bw_step_draft *draft = self->drafts.items; draft < end; draft++) {
        if (draft->step.kind == BW_TAKE_ACT)
            shorten_action(self, &draft->step);
        else if (draft->step.kind == BW_TAKE_STRAND)
            shorten_strand(self, &draft->step);
    }
}
