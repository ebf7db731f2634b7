/* The moves of cursors, made on what is known. What a halt owes the host or halt code is noted as
   duties, in the order of run/halt.c. */
#include "core/chart/survey.h"

static bw_spot
cursor_spot(const bw_survey *self, uint32_t frame, uint32_t node)
{
    return BW_BLOCK_SPOT(frame + bw_survey_node(self, node)->strand);
}

/* 0 if the survey has to give up. */
static bw_word
cursor_of(bw_survey *self, const bw_tick_point *at, uint32_t frame, uint32_t node)
{
    bw_word cursor;

    if (bw_survey_node(self, node)->lasts &&
        bw_recall(self, at, cursor_spot(self, frame, node), &cursor))
        return cursor;
    return bw_survey_give_up(self);
}

static void
set_cursor(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t node, bw_word cursor)
{
    if (!self->failed)
        bw_learn(self, at, cursor_spot(self, frame, node), cursor);
}

void
bw_point_owe(bw_survey *self, bw_tick_point *at, bw_halt_duty duty)
{
    if (at->duty_count == BW_MOST_DUTIES)
        bw_survey_give_up(self);
    else
        at->duties[at->duty_count++] = duty;
    bw_point_move(at);
}

static void
halt_strand(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t top)
{
    bw_point_halt_nodes(self, at, frame, top, bw_survey_node(self, top)->end);
}

static void
halt_upward(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t index, uint32_t kept)
{
    const bw_program *program = self->program;
    const bw_node *node = &program->nodes[index];

    if (node->role == BW_ROLE_CALL)
        halt_strand(self, at, frame + node->frame,
                    program->trees[program->sites[node->site].target].root);
    for (uint32_t i = 0; node->role == BW_ROLE_FORK && i < node->child_count; i++)
        halt_strand(self, at, frame, node->children[i]);
    set_cursor(self, at, frame, index, 0);
    if (node->role == BW_ROLE_ACTION)
        bw_point_owe(self, at, (bw_halt_duty){ BW_TAKE_HALT, frame, index });
    do {
        if (program->nodes[index].halt_entry != BW_NONE)
            bw_point_owe(self, at, (bw_halt_duty){ BW_TAKE_CLEAN_UP, frame, index });
        index = program->nodes[index].parent;
    } while (index != BW_NONE && !bw_node_contains(program, index, kept));
}

void
bw_point_halt_nodes(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t first,
                    uint32_t end)
{
    const bw_node *node = bw_survey_node(self, first);

    if (!node->lasts || !bw_survey_spend(self))
        return;

    const uint32_t region = self->roles[frame + node->strand].region;
    const bw_region *whole = &self->regions[region].region;
    if (at->region == 0 && region != 0 && whole->frame == frame && whole->top == first) {
        bw_point_owe(self, at, (bw_halt_duty){ BW_TAKE_HALT_REGION, frame, region });
        return;
    }

    const bw_word cursor = cursor_of(self, at, frame, first);
    if (cursor > first && cursor <= end)
        halt_upward(self, at, frame, cursor - 1, node->parent);
}

void
bw_point_suspend(bw_survey *self, bw_tick_point *at, uint32_t node)
{
    const bw_word cursor = cursor_of(self, at, at->frame, node);

    if (cursor == node + 1)
        return;
    if (cursor != 0)
        halt_upward(self, at, at->frame, cursor - 1, node);
    set_cursor(self, at, at->frame, node, node + 1);
}

void
bw_point_finish(bw_survey *self, bw_tick_point *at, uint32_t node)
{
    if (cursor_of(self, at, at->frame, node) == node + 1)
        set_cursor(self, at, at->frame, node, 0);
}

/* It ends at the top of the point's region: see bw_draft_strand(). */
void
bw_point_preempt(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t node)
{
    const bw_program *program = self->program;
    const bw_region *region = &self->regions[at->region].region;

    while (bw_survey_spend(self)) {
        const bw_word cursor = cursor_of(self, at, frame, node);
        const uint32_t top = program->nodes[node].top;

        if (cursor != 0 && cursor != node + 1) {
            uint32_t common = node;
            while (!bw_node_contains(program, common, cursor - 1))
                common = program->nodes[common].parent;
            if (program->nodes[common].role == BW_ROLE_PREEMPTS)
                halt_upward(self, at, frame, cursor - 1, node);
        }
        if (frame == region->frame && top == region->top)
            return;
        if (program->nodes[top].parent != BW_NONE) {
            node = program->nodes[top].parent;
        } else if (frame != self->breed->frame) {
            node = self->roles[frame].call - 1;
            frame -= program->nodes[node].frame;
        } else {
            return;
        }
    }
}
