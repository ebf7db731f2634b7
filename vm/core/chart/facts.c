/* What a survey knows of words at one point of a tick. */
#include "core/chart/survey.h"

size_t
bw_point_size(const bw_tick_point *at)
{
    return offsetof(bw_tick_point, facts) + at->fact_count * sizeof *at->facts;
}

void
bw_point_copy(bw_tick_point *to, const bw_tick_point *from)
{
    memcpy(to, from, bw_point_size(from));
}

bw_known *
bw_fact_find(const bw_tick_point *at, bw_spot spot)
{
    for (uint32_t i = 0; i < at->fact_count && at->facts[i].spot <= spot; i++) {
        if (at->facts[i].spot == spot)
            return (bw_known *)&at->facts[i];
    }
    return NULL;
}

static bw_word_role *
role_of(const bw_survey *self, bw_spot spot)
{
    return BW_SPOT_IS_REGISTER(spot) ? NULL : &self->roles[BW_SPOT_OFFSET(spot)];
}

static bool
is_cursor(const bw_survey *self, bw_spot spot)
{
    return role_of(self, spot) && role_of(self, spot)->kind == BW_WORD_CURSOR;
}

bool
bw_recall(const bw_survey *self, const bw_tick_point *at, bw_spot spot, bw_word *out)
{
    const bw_known *fact = bw_fact_find(at, spot);

    *out = fact ? fact->value : 0;
    if (fact)
        return fact->kind != BW_FACT_COPY;
    if (BW_SPOT_IS_REGISTER(spot))
        return bw_link_find_constant(self->breed->link, BW_SPOT_OFFSET(spot), out);
    return is_cursor(self, spot) && role_of(self, spot)->region == at->region;
}

static void
drop(bw_tick_point *at, bw_known *fact)
{
    memmove(fact, fact + 1, (size_t)(at->facts + --at->fact_count - fact) * sizeof *fact);
}

static void
put(bw_survey *self, bw_tick_point *at, bw_known fact)
{
    bw_known *place = bw_fact_find(at, fact.spot);

    if (place)
        drop(at, place);
    if (is_cursor(self, fact.spot) && fact.value == 0 && fact.stored == 0)
        return;
    if (at->fact_count == BW_MOST_FACTS) {
        bw_survey_give_up(self);
        return;
    }
    for (place = at->facts + at->fact_count++; place > at->facts && place[-1].spot > fact.spot;
         place--)
        *place = place[-1];
    *place = fact;
}

static bw_known
fact_of(const bw_survey *self, const bw_tick_point *at, bw_spot spot)
{
    const bw_known *fact = bw_fact_find(at, spot);

    if (fact && fact->kind != BW_FACT_COPY)
        return *fact;
    return (bw_known){ spot, is_cursor(self, spot) ? BW_FACT_STORED : BW_FACT_UNSTORED, 0, 0 };
}

/* A region knows nothing of the others, so it must be the only one to write what it knows. */
static void
claim(bw_survey *self, const bw_tick_point *at, bw_word_role *role)
{
    if (role->region == BW_NONE)
        role->region = at->region;
    if (role->region != at->region)
        bw_survey_give_up(self);
}

static void
note_write(bw_survey *self, bw_tick_point *at, bw_spot spot)
{
    const bw_known *fact = bw_fact_find(at, spot);

    claim(self, at, role_of(self, spot));
    if (is_cursor(self, spot) || (fact && bw_fact_lasts(self, at, fact)))
        bw_point_move(at);
    else
        bw_point_toil(at);
}

static bool
is_posed_slot(const bw_survey *self, const bw_tick_point *at, const bw_known *fact)
{
    return fact->kind == BW_FACT_STORED && !is_cursor(self, fact->spot) &&
           bw_fact_lasts(self, at, fact);
}

bool
bw_learn(bw_survey *self, bw_tick_point *at, bw_spot spot, bw_word value)
{
    bw_known fact = fact_of(self, at, spot);

    if (bw_spot_is_variable(self, spot))
        return false;
    /* A tick may put a slot of the pose back as it was, so only a store moves the region. */
    if (role_of(self, spot) && !is_posed_slot(self, at, &fact) &&
        (fact.kind != BW_FACT_STORED || fact.value != value))
        note_write(self, at, spot);
    fact.value = value;
    put(self, at, fact);
    return true;
}

void
bw_learn_copy(bw_survey *self, bw_tick_point *at, bw_spot spot, uint32_t variable)
{
    put(self, at, (bw_known){ spot, BW_FACT_COPY, variable, 0 });
}

void
bw_forget(bw_survey *self, bw_tick_point *at, bw_spot spot)
{
    bw_known *fact = bw_fact_find(at, spot);

    if (role_of(self, spot) && !bw_spot_is_variable(self, spot))
        note_write(self, at, spot);
    if (fact)
        drop(at, fact);
}

void
bw_forget_registers(bw_tick_point *at)
{
    for (uint32_t i = at->fact_count; i-- > 0;) {
        if (BW_SPOT_IS_REGISTER(at->facts[i].spot))
            drop(at, &at->facts[i]);
    }
}

void
bw_forget_passing(const bw_survey *self, bw_tick_point *at, const bw_tick_point *goal)
{
    for (uint32_t i = at->fact_count; i-- > 0;) {
        bw_known *fact = &at->facts[i];

        if (!bw_known_is_pending(fact) && !is_cursor(self, fact->spot) &&
            !bw_fact_lasts(self, goal, fact))
            drop(at, fact);
    }
}

void
bw_note_stored(bw_survey *self, bw_tick_point *at, bw_store store)
{
    bw_known fact = fact_of(self, at, BW_BLOCK_SPOT(store.offset));

    if (is_posed_slot(self, at, &fact))
        bw_point_move(at);
    fact.kind = BW_FACT_STORED;
    fact.stored = store.value;
    put(self, at, fact);
}

bool
bw_point_runs(const bw_survey *self, const bw_tick_point *at, uint32_t frame, uint32_t index)
{
    const bw_node *node = bw_survey_node(self, index);
    bw_word cursor;

    return node->lasts && bw_recall(self, at, BW_BLOCK_SPOT(frame + node->strand), &cursor) &&
           cursor > index && cursor <= node->end;
}

bool
bw_fact_lasts(const bw_survey *self, const bw_tick_point *at, const bw_known *fact)
{
    const bw_word_role *role = role_of(self, fact->spot);

    if (!role || role->kind == BW_WORD_CURSOR)
        return role && fact->value != 0;

    /* That a child of a fork has finished is a slot of the child's. */
    const uint32_t parent = bw_survey_node(self, role->node)->parent;
    return bw_point_runs(self, at, role->frame, role->node) ||
           (parent != BW_NONE && bw_survey_node(self, parent)->role == BW_ROLE_FORK &&
            bw_point_runs(self, at, role->frame, parent));
}
