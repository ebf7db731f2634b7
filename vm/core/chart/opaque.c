/* What a chart leaves to the interpreter: a copy of a straight run of instructions, which comes
   back by one of two ENDs. A fault leads into the breed's own code, and does not come back. */
#include "core/chart/survey.h"

#define LONGEST_RUN 16
#define MOST_COPIES 2048

static bool
is_branch(const bw_instruction *in)
{
    return in->operation <= BW_DO_IF_DUE || in->operation == BW_DO_CALL_HOST ||
           in->operation == BW_DO_RAISE || in->operation == BW_DO_ENABLE;
}

static bool
is_straight(const bw_instruction *in)
{
    return (in->operation >= BW_DO_MOVE_WORD && in->operation <= BW_DO_LOG) ||
           in->operation == BW_DO_SET_WORD;
}

bw_spot
bw_spot_written(uint32_t frame, const bw_instruction *in)
{
    switch (in->operation) {
    case BW_DO_SET_WORD:
    case BW_DO_MOVE_WORD:
    case BW_DO_MOVE:
    case BW_DO_STORE_WORD:
        return bw_spot_of_packed(frame, in->a);
    case BW_DO_LOAD:
        return bw_spot_of_packed(frame, in->b);
    case BW_DO_STORE:
        return in->small < BW_DIRECT_SPACES ? bw_spot_of(frame, (bw_place_space)in->small, in->a)
                                            : BW_NONE;
    case BW_DO_ADD_INT:
    case BW_DO_SUBTRACT_INT:
    case BW_DO_COMPUTE:
    case BW_DO_APPLY:
        return bw_spot_of_packed(frame, in->d);
    default:
        return BW_NONE;
    }
}

static bool
is_store(const bw_instruction *in)
{
    return in->operation == BW_DO_STORE || in->operation == BW_DO_STORE_WORD;
}

/* Whether it joins the run before it. What a survey might know, it gets to see. */
static bool
goes_along(const bw_survey *self, uint32_t frame, const bw_instruction *in)
{
    if (in->operation == BW_DO_TEST)
        return in->small == BW_SPACE_REGISTER;
    if (in->operation == BW_DO_CALL_HOST)
        return !self->breed->sites[in->a].ports;
    if (in->operation == BW_DO_IF_VALUE_EQ || in->operation == BW_DO_IF_STRING_LT)
        return true;

    const bw_spot written = bw_spot_written(frame, in);
    return is_straight(in) && in->operation != BW_DO_LOAD && in->operation != BW_DO_SET_WORD &&
           (written == BW_NONE || BW_SPOT_IS_REGISTER(written) || is_store(in));
}

void
bw_forget_outputs(bw_survey *self, bw_tick_point *at, const bw_site *site)
{
    const bw_fields *ports = bw_site_ports(self->program, site);

    for (uint32_t i = 0; i < site->argument_count; i++) {
        const bw_place place = site->arguments[i].place;

        if (ports->items[i].use != BW_FIELD_IN && place.space < BW_DIRECT_SPACES)
            bw_forget(self, at, bw_spot_of(at->frame, place.space, place.at));
    }
}

static void
add_copy(bw_survey *self, bw_instruction in)
{
    bw_instruction *copy =
        self->copies.count < MOST_COPIES ? BW_LIST_ADD(self, self->copies, 1) : NULL;

    if (copy)
        *copy = in;
    else
        bw_survey_give_up(self);
}

static void
fill_registers(bw_survey *self, bw_tick_point *at)
{
    for (const bw_known *fact = at->facts; fact < at->facts + at->fact_count; fact++) {
        const bw_place to = { BW_SPACE_REGISTER, BW_SPOT_OFFSET(fact->spot), NULL };
        const bw_place from = { BW_SPACE_AGENT, fact->value, NULL };
        const bool copies = fact->kind == BW_FACT_COPY;

        if (BW_SPOT_IS_REGISTER(fact->spot))
            add_copy(self, (bw_instruction){ .operation = copies ? BW_DO_MOVE_WORD : BW_DO_SET_WORD,
                                             .a = BW_PACK(to),
                                             .b = copies ? BW_PACK(from) : fact->value });
    }
    bw_forget_registers(at);
}

/* Gives the last of the run. */
static const bw_instruction *
copy_run(bw_survey *self, bw_tick_point *at, bw_step_draft *draft)
{
    const bw_instruction *in = at->in;

    if (!is_branch(in) && !is_straight(in))
        bw_survey_give_up(self);
    bw_point_toil(at);
    bw_point_write(at);
    for (int length = 1; !self->failed; length++, in = in->next) {
        const bw_spot written = bw_spot_written(at->frame, in);

        add_copy(self, *in);
        if (written != BW_NONE) {
            bw_forget(self, at, written);
            draft->step.small |= bw_spot_is_variable(self, written) && !is_store(in);
        }
        if (in->operation == BW_DO_CALL_HOST) {
            bw_forget_outputs(self, at, self->breed->sites[in->a].site);
            bw_point_occupy(at);
        }
        if (is_branch(in) || length == LONGEST_RUN || !goes_along(self, at->frame, in->next))
            break;
    }
    return in;
}

/* Many poses run the same code. Gives where the latest copy lies, or an equal one instead. */
static uint32_t
share_copy(bw_survey *self, uint32_t start)
{
    const bw_instruction *copies = self->copies.items;
    const uint32_t count = self->copies.count - start;

    for (uint32_t i = 0; i + count <= start; i++) {
        if (copies[i].next == copies[start].next &&
            memcmp(&copies[i], &copies[start], count * sizeof *copies) == 0) {
            self->copies.count = start;
            return i;
        }
    }
    return start;
}

bw_step_draft
bw_draft_code(bw_survey *self, bw_tick_point *at, bool runs)
{
    bw_step_draft draft = {
        .step = { .kind = BW_TAKE_DO, .a = at->frame, .c = bw_survey_region(self, at->region) },
        .index = self->copies.count
    };
    const bw_instruction *onward[2] = { at->in, NULL };

    fill_registers(self, at);
    if (runs) {
        const bw_instruction *last = copy_run(self, at, &draft);

        onward[0] = last->next;
        onward[1] = is_branch(last) ? last->jump : NULL;
    }
    for (uint32_t way = 0; way < 2; way++)
        add_copy(self, (bw_instruction){ .operation = BW_DO_END,
                                         .a = BW_DO_RETURNS + way,
                                         .other = onward[way] });
    draft.step.b = self->copies.count - draft.index - 2;
    if (!self->failed)
        draft.index = share_copy(self, draft.index);

    for (uint32_t way = 0; way < 2 && onward[way] && !self->failed; way++) {
        bw_tick_point after;

        bw_point_copy(&after, at);
        if (runs)
            bw_point_go(&after, onward[way]);
        draft.step.ways[way] = bw_step_for(self, &after);
    }
    return draft;
}

void
bw_link_copy(bw_instruction *copy, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        copy[i].next = &copy[i + 1];
    if (is_branch(&copy[count - 1]))
        copy[count - 1].jump = &copy[count + 1];
}
