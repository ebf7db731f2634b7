/* Guards who have been near each other for long enough notice when one goes silent. */
#include "perception/module.h"

bool
bw_partner_forget(bw_guard *guard, bw_entity_id partner)
{
    for (uint32_t i = 0; i < guard->bond_count; i++) {
        const bool formed = guard->bonds[i].formed;

        if (bw_same_entity(guard->bonds[i].partner, partner)) {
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
    if (guard->lead.kind == BW_LEAD_PARTNER && bw_same_entity(guard->lead.entity, partner))
        return;
    bw_signal_about(perception, guard, BW_EVENT_MISSED_PARTNER, partner, at);
    bw_lead_offer(perception, guard, lead);
}

static BW_INLINE bool
are_together(bw_perception *perception, bw_guard *guard, uint32_t place)
{
    const bw_layout *layout = &perception->layout;
    const bw_presence *other = &perception->presences.items[place];

    return guard->placed && guard->team == other->team &&
           bw_between(guard->view.position, other->position) <=
               bw_senses_of(guard)->partner_distance &&
           (layout->areas.count == 0 ||
            bw_layout_area_of(layout, guard) ==
                bw_layout_area_of(layout, &perception->guards.items[place]));
}

/* False if the partner is no guard any more. */
static bool
find_partner(const bw_perception *perception, bw_bond *bond)
{
    if (bond->place < perception->guards.count &&
        bw_same_entity(perception->presences.items[bond->place].entity, bond->partner))
        return true;

    const bw_guard *partner = bw_sense_guard(perception, bond->partner);
    bond->place = partner ? (uint32_t)(partner - perception->guards.items) : UINT32_MAX;
    return partner != NULL;
}

static bool
has_bond(const bw_guard *guard, bw_entity_id partner)
{
    for (uint32_t i = 0; i < guard->bond_count; i++) {
        if (bw_same_entity(guard->bonds[i].partner, partner))
            return true;
    }
    return false;
}

/* Bonds with the nearest stranger, if there is one. */
static bool
meet_company(bw_perception *perception, bw_guard *guard)
{
    const bw_tiles *grid = &perception->company;
    const float reach = bw_senses_of(guard)->partner_distance * 1.001F;
    const uint32_t own = (uint32_t)(guard - perception->guards.items);
    uint32_t nearest = UINT32_MAX;
    float least = reach * reach;

    for (uint32_t neighbour = 0; neighbour < BW_TILES_SPREAD; neighbour++) {
        const bw_tiles_run run = bw_tiles_near(grid, guard->view.position, neighbour);

        for (uint32_t at = run.first; at < run.end; at++) {
            const float x = grid->x[at] - guard->view.position.x;
            const float y = grid->y[at] - guard->view.position.y, square = x * x + y * y;
            const uint32_t place = grid->items[at];

            if ((square < least || (square == least && place < nearest)) && place != own &&
                !has_bond(guard, perception->presences.items[place].entity) &&
                are_together(perception, guard, place)) {
                nearest = place;
                least = square;
            }
        }
    }
    if (nearest == UINT32_MAX)
        return false;
    guard->bonds[guard->bond_count++] =
        (bw_bond){ .partner = perception->presences.items[nearest].entity, .place = nearest };
    return true;
}

/* Time apart wears a bond down as fast as time together builds it. Returns whether it holds. */
static bool
tend(bw_perception *perception, bw_guard *guard, bw_bond *bond, int64_t dt)
{
    const bw_senses *senses = bw_senses_of(guard);
    const int64_t needed = bw_micros(senses->partner_together);

    if (!find_partner(perception, bond))
        return bond->formed &&
               perception->now - bond->heard_at < bw_micros(senses->partner_silence);
    bond->heard_at = perception->now;
    if (!are_together(perception, guard, bond->place)) {
        bond->together -= dt;
        bond->formed &= bond->together > 0;
        return bond->together > 0;
    }
    bond->position = perception->presences.items[bond->place].position;
    bond->together = bond->together + dt < needed ? bond->together + dt : needed;
    bond->formed |= bond->together == needed;
    return true;
}

bool
bw_partners_index(bw_perception *perception)
{
    bw_tiles *grid = &perception->company;

    if (!bw_tiles_begin(grid, &perception->allocator, perception->guards.count, BW_TILES_ONCE)) {
        bw_sense_defer(perception, bw_sense_starved(perception));
        return false;
    }
    for (uint32_t i = 0; i < perception->guards.count; i++) {
        if (perception->presences.items[i].team < BW_MAX_TEAMS)
            grid->points[grid->point_count++] =
                (bw_tiles_point){ perception->presences.items[i].position, i };
    }
    bw_tiles_build(grid, perception->plain ? INFINITY : perception->partner_reach);
    return true;
}

void
bw_partners_update(bw_perception *perception, bw_guard *guard, int64_t dt, bool indexed)
{
    bool looking = indexed && guard->placed && bw_senses_of(guard)->partner_distance > 0;

    while (looking && guard->bond_count < BW_MAX_BONDS)
        looking = meet_company(perception, guard);
    for (uint32_t i = guard->bond_count; i-- > 0;) {
        if (tend(perception, guard, &guard->bonds[i], dt))
            continue;

        const bw_bond ended = guard->bonds[i];
        if (bw_partner_forget(guard, ended.partner))
            bw_partner_miss(perception, guard, ended.partner, ended.position);
    }
}
