/* Makes one step of all the tests of variables and deadlines that follow each other. */
#include "core/chart/survey.h"

typedef struct {
    bw_tick_point at;
    uint32_t made, within; /* Bits of the truth word. */
} path;

typedef struct {
    path paths[BW_CHOICE_PATHS];
    uint32_t path_count, test_count;
    uint32_t word, bits;
} fan;

uint32_t
bw_truth_of(bw_survey *self, const bw_question *question)
{
    for (uint32_t i = 0; i < self->truth_count; i++) {
        const bw_question *known = &self->truths[i];

        if (known->spot == question->spot && known->timer == question->timer &&
            known->low == question->low && known->span == question->span)
            return i;
    }
    if (self->truth_count == BW_TRUTH_WORDS * 32)
        return bw_survey_give_up(self);
    self->truths[self->truth_count] = *question;
    return self->truth_count++;
}

static void
take(bw_survey *self, path *way, const bw_question *question, uint32_t bit)
{
    way->made |= bit;
    bw_point_go(&way->at, way->within & bit ? question->within : question->outside);
    bw_advance(self, &way->at);
}

/* Takes a path past the test that it ends in, with a new path for the other answer. */
static bool
extend(bw_survey *self, fan *ways, path *way)
{
    bw_question question;

    if (self->failed || !bw_find_question(self, &way->at, &question) ||
        !bw_spot_is_variable(self, question.spot))
        return false;

    const uint32_t truth = bw_truth_of(self, &question), bit = 1U << truth % 32;
    if (truth / 32 != ways->word)
        return false;
    if (!(way->made & bit)) {
        if (ways->path_count == BW_CHOICE_PATHS ||
            (!(ways->bits & bit) && ways->test_count == BW_CHOICE_TESTS))
            return false;
        ways->test_count += !(ways->bits & bit);
        ways->bits |= bit;

        path *other = &ways->paths[ways->path_count++];
        bw_point_copy(&other->at, &way->at);
        other->made = way->made;
        other->within = way->within | bit;
        take(self, other, &question, bit);
    }
    take(self, way, &question, bit);
    return true;
}

/* Extends the paths that have none of those flags, breadth first. */
static void
spread(bw_survey *self, fan *ways, uint32_t excluded)
{
    for (bool grown = true; grown;) {
        grown = false;
        for (uint32_t i = 0, count = ways->path_count; i < count; i++) {
            if (!(ways->paths[i].at.flags & excluded))
                grown |= extend(self, ways, &ways->paths[i]);
        }
    }
}

/* Those of the choice's tests that have one of these bits. */
static uint32_t
tests_among(const bw_step_choice *choice, uint32_t bits)
{
    uint32_t tests = 0;

    for (int i = 0; i < BW_CHOICE_TESTS; i++)
        tests |= (uint32_t)((choice->bits[i] & bits) != 0) << i;
    return tests;
}

static bw_step_choice
make_choice(const fan *ways)
{
    bw_step_choice choice = { .bits = { 0 } };
    uint32_t test = 0;

    for (uint32_t left = ways->bits; left; left &= left - 1)
        choice.bits[test++] = 1U << bw_lowest_bit(left);
    for (uint32_t i = 0; i < ways->path_count; i++) {
        const path *way = &ways->paths[i];
        const uint32_t clear = tests_among(&choice, way->made & ~way->within);
        const uint32_t open = tests_among(&choice, way->made) ^ ((1U << BW_CHOICE_TESTS) - 1);
        uint32_t any = 0;

        /* Each subset of the tests that the path does not make. */
        do
            choice.paths[clear | any] = (uint8_t)i;
        while ((any = (any - open) & open) != 0);
    }
    return choice;
}

/* Poses under the same guards share one, which keeps it in the cache. */
static uint32_t
index_of_choice(bw_survey *self, const bw_step_choice *choice)
{
    for (uint32_t i = self->choices.count; i-- > 0;) {
        if (memcmp(&self->choices.items[i], choice, sizeof *choice) == 0)
            return i;
    }

    bw_step_choice *added = BW_LIST_ADD(self, self->choices, 1);
    if (added)
        *added = *choice;
    return self->choices.count - 1;
}

bw_step_draft
bw_draft_choice(bw_survey *self, const bw_tick_point *at, const bw_question *first)
{
    const uint32_t truth = bw_truth_of(self, first);
    uint16_t targets[BW_CHOICE_PATHS];
    fan ways;

    bw_point_copy(&ways.paths[0].at, at);
    ways.paths[0].made = ways.paths[0].within = ways.test_count = ways.bits = 0;
    ways.path_count = 1;
    ways.word = truth / 32;
    /* Where not all tests fit, those that most ticks make must be in. */
    spread(self, &ways, BW_POINT_MOVED);
    spread(self, &ways, 0);
    for (uint32_t i = 0; i < ways.path_count; i++)
        targets[i] = bw_step_for(self, &ways.paths[i].at);

    self->regions[at->region].region.uses |= ways.bits;

    const bw_step_choice choice = make_choice(&ways);
    const bw_step_draft draft = { .step = { .kind = BW_TAKE_CHOOSE,
                                            .count = (uint16_t)ways.path_count,
                                            .a = bw_survey_truth_offset(self, truth) },
                                  .follower = self->paths.count,
                                  .index = index_of_choice(self, &choice) };
    uint16_t *room = BW_LIST_ADD(self, self->paths, ways.path_count);
    if (room)
        memcpy(room, targets, ways.path_count * sizeof *room);
    return draft;
}
