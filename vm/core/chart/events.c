/* Finds the poses that events lead to. Listening code runs between ticks, in the interpreter, so it
   gets no steps: each way through it is only followed to its end. */
#include "core/chart/survey.h"

#define DEEPEST_BRANCH 32

static void
follow_listener(bw_survey *self, bw_tick_point *at, int depth)
{
    for (bw_advance(self, at); !self->failed && at->in->operation != BW_DO_END;
         bw_advance(self, at)) {
        const bw_instruction *in = at->in;
        const bw_spot written = bw_spot_written(at->frame, in);

        if (!in->next)
            return;
        if (written != BW_NONE) {
            bw_forget(self, at, written);
        } else if (in->jump && depth < DEEPEST_BRANCH) {
            bw_tick_point other;

            bw_point_copy(&other, at);
            bw_point_go(&other, in->jump);
            follow_listener(self, &other, depth + 1);
        }
        bw_point_go(at, in->next);
    }
    bw_entry_for(self, at);
}

void
bw_survey_events(bw_survey *self, const bw_tick_point *pose)
{
    for (const bw_known *fact = pose->facts; fact < pose->facts + pose->fact_count; fact++) {
        const bw_word_role *role = &self->roles[BW_SPOT_OFFSET(fact->spot)];

        for (uint32_t index = role->kind == BW_WORD_CURSOR ? fact->value - 1 : BW_NONE;
             index != BW_NONE && !self->failed;) {
            const bw_node *node = bw_survey_node(self, index);

            if (node->listen_entry != BW_NONE) {
                bw_tick_point at;

                bw_point_copy(&at, pose);
                at.in = self->program->fast.entries[node->listen_entry];
                at.frame = role->frame;
                at.flags = BW_POINT_LISTENING | BW_POINT_BUSY;
                follow_listener(self, &at, 0);
            }
            index = node->top == index ? BW_NONE : node->parent;
        }
    }
}
