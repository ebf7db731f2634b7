/* Makes the stores that a survey has put off, before a step that needs the block to be true. */
#include "core/chart/survey.h"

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

void
bw_add_stores(bw_survey *self, bw_step_draft *draft, bw_tick_point *at, const bw_tick_point *goal)
{
    bw_word value;

    for (const bw_known *fact = goal->facts; fact < goal->facts + goal->fact_count; fact++) {
        if (is_owed(fact) && bw_recall(self, at, fact->spot, &value))
            add_store(self, draft, (bw_store){ BW_SPOT_OFFSET(fact->spot), fact->value });
    }
    for (uint32_t i = 0; i < draft->step.count; i++)
        bw_note_stored(self, at, self->stores.items[draft->follower + i]);
}

bw_step_draft
bw_draft_storing(bw_survey *self, bw_tick_point *at, bw_chart_step step)
{
    bw_step_draft draft = { .step = step };

    bw_add_stores(self, &draft, at, at);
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

bool
bw_knows_registers(const bw_tick_point *at, bool only_copies)
{
    for (const bw_known *fact = at->facts; fact < at->facts + at->fact_count; fact++) {
        if (BW_SPOT_IS_REGISTER(fact->spot) && (!only_copies || fact->kind == BW_FACT_COPY))
            return true;
    }
    return false;
}

bool
bw_draft_catching_up(bw_survey *self, bw_tick_point *at, bool registers, bw_step_draft *out)
{
    if (owes_stores(at)) {
        bw_point_write(at);
        *out = bw_draft_storing(self, at, (bw_chart_step){ .kind = BW_TAKE_SET });
        out->step.ways[0] = bw_step_for(self, at);
    } else if (registers && bw_knows_registers(at, false)) {
        *out = bw_draft_code(self, at, false);
    } else {
        return false;
    }
    return true;
}

bw_step_draft
bw_draft_hand_over(bw_survey *self, const bw_tick_point *at, bool called)
{
    bw_tick_point copy;

    bw_point_copy(&copy, at);
    return bw_draft_storing(
        self, &copy,
        (bw_chart_step){
            .kind = BW_TAKE_HAND_OVER, .small = called, .a = at->frame, .code = at->in });
}
