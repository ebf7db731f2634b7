/* Visits each point of a tick once. Points that are the same share their steps. */
#include "core/chart/survey.h"

#define MOST_DRAFTS 8192
#define MOST_POSES 8192

static uint32_t
hash_point(const bw_tick_point *at)
{
    uint64_t hash = (uintptr_t)at->in + at->frame + ((uint64_t)at->flags << 32);

    for (const bw_known *fact = at->facts; fact < at->facts + at->fact_count; fact++) {
        hash =
            (hash + fact->spot + ((uint64_t)fact->value << 20) + ((uint64_t)fact->stored << 40)) *
            0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return (uint32_t)((hash * 0x9E3779B97F4A7C15U) >> 32);
}

static const bw_tick_point *
point_of(const bw_survey *self, const bw_visited *visit)
{
    return (const bw_tick_point *)(self->points.items + visit->offset);
}

static const bw_visited *
find_visit(const bw_survey *self, const bw_tick_point *at)
{
    const uint32_t hash = hash_point(at);

    for (uint32_t item, probe = 0; (item = bw_hash_next(&self->visited_index, hash, &probe));) {
        const bw_visited *visit = &self->visited.items[item - 1];

        if (point_of(self, visit)->fact_count == at->fact_count &&
            memcmp(point_of(self, visit), at, bw_point_size(at)) == 0)
            return visit;
    }
    return NULL;
}

static void
add_visit(bw_survey *self, const bw_tick_point *at, uint32_t draft)
{
    const uint32_t offset = self->points.count;
    const uint32_t units = (uint32_t)((bw_point_size(at) - 1) / sizeof(bw_step_unit) + 1);
    bw_step_unit *room = BW_LIST_ADD(self, self->points, units);
    bw_visited *visit = BW_LIST_ADD(self, self->visited, 1);

    if (!room || !visit)
        return;
    if (!bw_hash_reserve(&self->visited_index, &self->world->def.allocator, 1)) {
        self->failed = self->out_of_memory = true;
        return;
    }
    memcpy(room, at, bw_point_size(at));
    *visit = (bw_visited){ offset, draft };
    bw_hash_insert(&self->visited_index, hash_point(at), self->visited.count);
}

uint16_t
bw_draft_add(bw_survey *self, bw_step_draft draft)
{
    bw_step_draft *room =
        self->drafts.count < MOST_DRAFTS ? BW_LIST_ADD(self, self->drafts, 1) : NULL;

    if (!room)
        return bw_survey_give_up(self);
    *room = draft;
    return (uint16_t)(self->drafts.count - 1);
}

uint16_t
bw_step_for(bw_survey *self, bw_tick_point *at)
{
    bw_advance(self, at);
    if (self->failed)
        return 0;

    const bw_visited *visit = find_visit(self, at);
    if (visit)
        return (uint16_t)visit->draft;

    const uint16_t draft = bw_draft_add(self, (bw_step_draft){ .follower = 0 });
    add_visit(self, at, draft);
    return draft;
}

uint16_t
bw_step_from(bw_survey *self, const bw_tick_point *at, const bw_instruction *in)
{
    bw_tick_point after;

    bw_point_copy(&after, at);
    bw_point_go(&after, in);
    return bw_step_for(self, &after);
}

static void
add_pose(bw_survey *self, const bw_tick_point *pose, uint32_t entry)
{
    bw_chart_pose *added = BW_LIST_ADD(self, self->poses, 1);

    if (self->poses.count > MOST_POSES)
        bw_survey_give_up(self);
    if (added)
        *added = (bw_chart_pose){ pose->region, entry, self->posed.count, pose->fact_count, 0 };
    for (uint32_t i = 0; added && i < pose->fact_count; i++) {
        const uint32_t offset = BW_SPOT_OFFSET(pose->facts[i].spot);
        bw_store *posed = BW_LIST_ADD(self, self->posed, 1);

        if (posed)
            *posed = (bw_store){ offset, pose->facts[i].value };
        added->cursors += self->roles[offset].kind == BW_WORD_CURSOR;
    }
    add_visit(self, pose, entry);
}

uint16_t
bw_entry_for(bw_survey *self, const bw_tick_point *at)
{
    const bw_region_draft *region = &self->regions[at->region];
    bw_tick_point pose, start;

    memset(&pose, 0, offsetof(bw_tick_point, facts));
    pose.in = region->start;
    pose.frame = region->region.frame;
    pose.region = at->region;
    for (const bw_known *fact = at->facts; fact < at->facts + at->fact_count; fact++) {
        if (bw_fact_lasts(self, at, fact))
            pose.facts[pose.fact_count++] =
                (bw_known){ fact->spot, BW_FACT_STORED, fact->value, fact->value };
    }
    bw_point_copy(&start, &pose);
    pose.flags = BW_POINT_POSE;

    const bw_visited *visit = find_visit(self, &pose);
    if (visit)
        return (uint16_t)visit->draft;

    const uint16_t entry = bw_step_for(self, &start);
    add_pose(self, &pose, entry);
    return entry;
}

void
bw_survey_walk(bw_survey *self)
{
    bw_tick_point at = { .region = 0 };

    self->regions[0].region.fresh = bw_entry_for(self, &at);
    for (uint32_t i = 0; i < self->visited.count && !self->failed; i++) {
        const bw_visited visit = self->visited.items[i];

        bw_point_copy(&at, point_of(self, &visit));
        if (at.flags & BW_POINT_POSE) {
            bw_survey_events(self, &at);
            continue;
        }

        /* Not in one statement: the drafts move. */
        const bw_step_draft draft = bw_draft_step(self, &at);
        self->drafts.items[visit.draft] = draft;
    }

    /* An agent is on the chart only if all regions have a pose, even one that no tick enters. */
    for (uint32_t i = 1; i < self->region_count; i++) {
        if (!self->regions[i].start)
            add_pose(self, &(bw_tick_point){ .region = i }, 0);
    }
}
