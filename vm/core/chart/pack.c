/* Lays a finished survey out in the link's arena, each step with what follows it. */
#include "core/chart/survey.h"

static void *
take(bw_survey *self, size_t count, size_t size)
{
    void *room = self->failed ? NULL : bw_arena_allocate(&self->breed->link->arena, count, size);

    self->out_of_memory |= !room && !self->failed;
    self->failed |= !room;
    return room;
}

static void *
keep(bw_survey *self, const void *items, size_t count, size_t size)
{
    void *room = take(self, count, size);

    return room && count > 0 ? memcpy(room, items, count * size) : room;
}

/* ---- Steps ---- */

/* The first store is repeated, so that a tick makes them with few branches. */
static uint32_t
padded_count(const bw_chart_step *step)
{
    return (step->count + BW_STORES_AT_ONCE - 1U) / BW_STORES_AT_ONCE * BW_STORES_AT_ONCE;
}

static uint32_t
units_of(const bw_chart_step *step)
{
    const size_t followers = step->kind == BW_TAKE_CHOOSE ? step->count * sizeof(uint16_t)
                                                          : padded_count(step) * sizeof(bw_store);

    return (uint32_t)((sizeof *step + followers - 1) / sizeof(bw_step_unit) + 1);
}

typedef enum {
    SHARED, /* It has its place already. */
    RARE,
    USUAL,
    CHOICES
} section;

static section
section_of(const bw_chart_step *step)
{
    return step->kind == BW_TAKE_REST        ? SHARED
           : step->kind == BW_TAKE_HAND_OVER ? RARE
           : step->kind == BW_TAKE_CHOOSE    ? CHOICES
                                             : USUAL;
}

/* Gives those drafts their distances, from `units` on. Returns where they end. */
static uint32_t
measure_steps(bw_survey *self, section wanted, uint32_t units)
{
    for (uint32_t i = 0; i < self->drafts.count; i++) {
        bw_step_draft *draft = &self->drafts.items[i];

        if (section_of(&draft->step) == wanted) {
            draft->distance = units;
            units += units_of(&draft->step);
        }
    }
    return units;
}

static uint16_t
distance_of(const bw_survey *self, uint32_t draft)
{
    return (uint16_t)self->drafts.items[draft].distance;
}

static void
place_step(const bw_survey *self, const bw_step_draft *draft, bw_chart_step *step,
           const bw_step_choice *choices, bw_instruction *copies)
{
    *step = draft->step;
    for (int i = 0; i < BW_STEP_WAYS; i++)
        step->ways[i] = distance_of(self, step->ways[i]);
    if (step->kind == BW_TAKE_START)
        step->b = distance_of(self, step->b);
    if (step->kind == BW_TAKE_CHOOSE) {
        step->choice = &choices[draft->index];
        for (uint32_t i = 0; i < step->count; i++)
            ((uint16_t *)(step + 1))[i] = distance_of(self, self->paths.items[draft->follower + i]);
    } else if (step->kind == BW_TAKE_DO) {
        step->code = &copies[draft->index];
        bw_link_copy(&copies[draft->index], step->b);
    } else if (step->kind == BW_TAKE_ROUND) {
        for (uint32_t i = 0; i < step->count; i++, draft = &self->drafts.items[draft->step.ways[0]])
            ((bw_store *)(step + 1))[i] =
                (bw_store){ draft->step.a + BW_REGION_PLAN, draft->distance };
    } else {
        const uint32_t count = step->count;

        step->count = (uint16_t)padded_count(step);
        for (uint32_t i = 0; i < step->count; i++)
            ((bw_store *)(step + 1))[i] = self->stores.items[draft->follower + (i < count ? i : 0)];
    }
}

static void
pack_steps(bw_survey *self, bw_chart *chart, uint32_t units)
{
    bw_step_unit *steps = take(self, units, sizeof *steps);
    const bw_step_choice *choices =
        keep(self, self->choices.items, self->choices.count, sizeof *choices);
    bw_instruction *copies = keep(self, self->copies.items, self->copies.count, sizeof *copies);

    chart->steps = steps;
    if (steps)
        ((bw_chart_step *)(steps + BW_FINISH_DISTANCE))->kind = BW_TAKE_FINISH;
    for (uint32_t i = 0; i < self->drafts.count && !self->failed; i++)
        place_step(self, &self->drafts.items[i], (bw_chart_step *)(steps + distance_of(self, i)),
                   choices, copies);
}

/* ---- Bearings ---- */

/* A place that stays empty reads the first word, and has no bit. */
static void
pack_truths(bw_survey *self, bw_chart *chart)
{
    bw_truth *truths = take(self, chart->truth_count, sizeof *truths);
    bw_truth_group *groups =
        take(self, self->truth_count / BW_RANGES + chart->truth_count, sizeof *groups);
    int place = 0;

    chart->truths = truths;
    for (uint32_t i = 0; i < self->truth_count && !self->failed; i++) {
        const bw_question *question = &self->truths[i];
        bw_truth *truth = &truths[i / 32];

        if (i % 32 == 0) {
            truth->first = truth->end = groups;
            place = BW_RANGES;
        }
        if (question->timer) {
            truth->timers |= 1U << i % 32;
            truth->deadlines[i % 32] = BW_SPOT_OFFSET(question->spot);
            continue;
        }
        if (place == BW_RANGES) {
            truth->end = ++groups;
            place = 0;
        }
        groups[-1].offsets[place] = BW_SPOT_OFFSET(question->spot);
        groups[-1].bits[place] = 1U << i % 32;
        bw_ranges_set(&groups[-1].ranges, place++, question->low, question->span);
    }
}

static void
pack_regions(bw_survey *self, bw_chart *chart)
{
    bw_region *regions = take(self, self->region_count, sizeof *regions);
    uint32_t *cursors = take(self, self->breed->words / 2, sizeof *cursors), count = 0;

    chart->regions = regions;
    chart->cursors = cursors;
    for (uint32_t i = 0; i < self->region_count && !self->failed; i++) {
        regions[i] = self->regions[i].region;
        regions[i].fresh = distance_of(self, regions[i].fresh);
        regions[i].first_cursor = count;
        for (uint32_t offset = 0; offset < self->breed->words; offset++) {
            if (self->roles[offset].kind == BW_WORD_CURSOR && self->roles[offset].region == i)
                cursors[count++] = offset;
        }
        regions[i].cursor_end = count;
    }
}

static uint32_t
hash_pose(const bw_survey *self, const bw_chart_pose *pose)
{
    uint32_t hash = pose->region;

    for (uint32_t i = pose->first; i < pose->first + pose->count; i++) {
        const bw_store posed = self->posed.items[i];

        if (self->roles[posed.offset].kind == BW_WORD_CURSOR)
            hash += bw_cursor_hash(posed.offset, posed.value);
    }
    return hash;
}

static void
pack_poses(bw_survey *self, bw_chart *chart)
{
    bw_chart_pose *poses = keep(self, self->poses.items, self->poses.count, sizeof *poses);
    uint32_t capacity = 2;

    while (capacity < 2 * self->poses.count)
        capacity *= 2;
    chart->poses = poses;
    chart->posed = keep(self, self->posed.items, self->posed.count, sizeof *chart->posed);
    chart->pose_index = (bw_hash){ take(self, capacity, sizeof(bw_hash_slot)), capacity, 0 };
    for (uint32_t i = 0; i < self->poses.count && !self->failed; i++) {
        poses[i].entry = distance_of(self, poses[i].entry);
        bw_hash_insert(&chart->pose_index, hash_pose(self, &poses[i]), i + 1);
    }
}

const bw_chart *
bw_survey_pack(bw_survey *self)
{
    const uint32_t first_choice =
        measure_steps(self, USUAL, measure_steps(self, RARE, 2 * BW_FINISH_DISTANCE));
    const uint32_t units = measure_steps(self, CHOICES, first_choice);
    bw_chart *chart = units <= UINT16_MAX ? take(self, 1, sizeof *chart) : NULL;

    if (!chart)
        return NULL;
    *chart = (bw_chart){ .first_choice = first_choice,
                         .own = self->breed->words,
                         .settles = self->settles,
                         .region_count = self->region_count,
                         .truth_count = (self->truth_count + 31) / 32,
                         .truth_offset = bw_survey_truth_offset(self, 0) };
    pack_steps(self, chart, units);
    pack_truths(self, chart);
    pack_regions(self, chart);
    pack_poses(self, chart);
    return self->failed ? NULL : chart;
}
