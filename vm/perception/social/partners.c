/* Guards who have been near each other for long enough notice when one goes silent. */
#include "perception/module.h"

bool
bw_partner_forget(bw_guard *guard, bw_entity_id partner)
{
    for (uint32_t i = 0; i < guard->bond_count; i++) {
        const bool formed = guard->bonds[i].formed;

        if (bw_same(guard->bonds[i].partner, partner)) {
            guard->bonds[i] = guard->bonds[--guard->bond_count];
            return formed;
        }
    }
    return false;
}

void
bw_partner_miss(bw_perception *perception, bw_guard *guard, bw_entity_id partner, bw_vec3 at)
{
    const bw_lead lead = { BW_LEAD_PARTNER, "", partner, at,
                           (int32_t)bw_senses_of(guard)->partner_priority };

    bw_partner_forget(guard, partner);
    if (guard->lead.kind == BW_LEAD_PARTNER && bw_same(guard->lead.entity, partner))
        return;
    bw_signal_about(perception, guard, BW_EVENT_MISSED_PARTNER, partner, at);
    bw_lead_offer(perception, guard, lead);
}

static bool
are_together(const bw_layout *layout, bw_guard *guard, bw_guard *other)
{
    return guard->placed && other->placed && guard->team == other->team &&
           bw_between(guard->view.position, other->view.position) <=
               bw_senses_of(guard)->partner_distance &&
           (layout->areas.count == 0 ||
            bw_layout_area_of(layout, guard) == bw_layout_area_of(layout, other));
}

static bool
has_bond(const bw_guard *guard, bw_entity_id partner)
{
    for (uint32_t i = 0; i < guard->bond_count; i++) {
        if (bw_same(guard->bonds[i].partner, partner))
            return true;
    }
    return false;
}

static void
meet_company(bw_perception *perception, bw_guard *guard)
{
    const bw_tiles *grid = &perception->company;
    const bw_tiles_run run = bw_tiles_near(grid, guard->view.position);
    const float distance = bw_senses_of(guard)->partner_distance;

    for (uint32_t at = run.first; at < run.end && guard->bond_count < BW_MAX_BONDS; at++) {
        bw_guard *other = &perception->guards.items[grid->items[at]];

        if (fabsf(grid->x[at] - guard->view.position.x) <= distance &&
            fabsf(grid->y[at] - guard->view.position.y) <= distance && other != guard &&
            other->entity.generation && !has_bond(guard, other->entity) &&
            are_together(&perception->layout, guard, other))
            guard->bonds[guard->bond_count++] = (bw_bond){ .partner = other->entity };
    }
}

/* Time apart wears a bond down as fast as time together builds it. Returns whether it holds. */
static bool
tend(bw_perception *perception, bw_guard *guard, bw_bond *bond, int64_t dt)
{
    const bw_senses *senses = bw_senses_of(guard);
    const int64_t needed = bw_micros(senses->partner_together);
    bw_guard *other = bw_sense_guard(perception, bond->partner);

    if (!other)
        return bond->formed &&
               perception->now - bond->heard_at < bw_micros(senses->partner_silence);
    bond->heard_at = perception->now;
    if (!are_together(&perception->layout, guard, other)) {
        bond->together -= dt;
        bond->formed &= bond->together > 0;
        return bond->together > 0;
    }
    bond->position = other->view.position;
    bond->together = bond->together + dt < needed ? bond->together + dt : needed;
    bond->formed |= bond->together == needed;
    return true;
}

static bool
index_company(bw_perception *perception)
{
    bw_tiles *grid = &perception->company;

    if (!bw_tiles_begin(grid, &perception->allocator, perception->guards.count)) {
        bw_sense_defer(perception, bw_sense_starved(perception));
        return false;
    }
    BW_EACH_LIVE(const bw_guard, guard, perception->guards) {
        if (guard->placed)
            grid->points[grid->point_count++] =
                (bw_tiles_point){ guard->view.position,
                                  (uint32_t)(guard - perception->guards.items) };
    }
    bw_tiles_build(grid, perception->plain ? INFINITY : perception->partner_reach);
    return true;
}

void
bw_partners_update(bw_perception *perception, int64_t dt)
{
    const bool indexed = perception->partner_reach > 0 && index_company(perception);

    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        if (indexed && guard->placed && bw_senses_of(guard)->partner_distance > 0)
            meet_company(perception, guard);
        for (uint32_t i = guard->bond_count; i-- > 0;) {
            if (tend(perception, guard, &guard->bonds[i], dt))
                continue;

            const bw_bond ended = guard->bonds[i];
            if (bw_partner_forget(guard, ended.partner))
                bw_partner_miss(perception, guard, ended.partner, ended.position);
        }
    }
}
