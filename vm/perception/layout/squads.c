/* Shares out the duties among the guards of a team that engage one target. A squad plans again when
   its members change, when the target has moved, and from time to time. */
#include "perception/module.h"

static bw_squad *
find_squad(const bw_perception *perception, bw_entity_id target, uint32_t team)
{
    BW_EACH_LIVE(bw_squad, squad, perception->squads) {
        if (bw_same_entity(squad->entity, target) && squad->team == team)
            return squad;
    }
    return NULL;
}

static void
enlist(bw_perception *perception, bw_guard *guard)
{
    const bw_contact *contact = guard->placed && bw_sense_target(perception, guard->threat)
                                    ? bw_sight_contact(guard, guard->threat)
                                    : NULL;
    bw_squad *squad = find_squad(perception, guard->threat, guard->team);

    if (guard->post.target.generation &&
        (!contact || !bw_same_entity(guard->post.target, guard->threat)))
        bw_post_leave(perception, guard);
    if (!contact)
        return;
    if (!squad) {
        if (!BW_TABLE_RESERVE(perception, perception->squads, perception->squads.count + 1U)) {
            bw_sense_defer(perception, bw_sense_starved(perception));
            return;
        }
        squad = &perception->squads.items[perception->squads.count++];
        *squad = (bw_squad){ .entity = guard->threat, .team = guard->team };
    }
    if (squad->member_count++ == 0 || contact->known_at > squad->known_at) {
        squad->senses = bw_senses_of(guard);
        squad->known = contact->last_known;
        squad->known_at = contact->known_at;
    }
    /* What it claimed outside the fight may belong to another area. */
    if (!guard->post.target.generation && guard->post.choke.generation)
        bw_post_leave(perception, guard);
    squad->stale |= !guard->post.target.generation;
    guard->post.target = guard->threat;
}

static bool
serves(const bw_guard *guard, const bw_squad *squad)
{
    return guard->team == squad->team && bw_same_entity(guard->post.target, squad->entity);
}

/* By the length of their way to the target. False if the floor is not ready. */
static bool
rank_members(bw_perception *perception, const bw_squad *squad, uint32_t *count)
{
    *count = 0;
    BW_EACH_LIVE(const bw_guard, guard, perception->guards) {
        bw_ranked ranked = { 0, (uint32_t)(guard - perception->guards.items) };

        if (!serves(guard, squad))
            continue;
        if (bw_post_path(perception, guard->view.position, squad->known, &ranked.cost) ==
            BW_PATH_PENDING)
            return false;
        perception->ranks.items[(*count)++] = ranked;
    }
    bw_sense_rank(perception->ranks.items, *count);
    return true;
}

static bw_guard *
ranked_guard(const bw_perception *perception, uint32_t rank)
{
    return &perception->guards.items[perception->ranks.items[rank].guard];
}

/* Within one area guards keep the places that they have, unless there is room to go in. */
static void
send_in(bw_perception *perception, uint32_t count, uint32_t room, bool same_area)
{
    for (uint32_t i = 0; i < count; i++) {
        bw_guard *guard = ranked_guard(perception, i);
        const bool reaches = !isinf(perception->ranks.items[i].cost);

        guard->post.searching = !reaches;
        guard->post.candidate = 0;
        if (reaches && same_area && guard->post.duty == BW_DUTY_ENGAGE && room > 0) {
            room--;
        } else if (reaches ? !same_area || guard->post.duty != BW_DUTY_COVER ||
                                 !bw_sense_choke(perception, guard->post.choke)
                           : guard->post.duty != BW_DUTY_VANTAGE) {
            bw_post_release_choke(perception, guard);
            guard->post.duty = BW_DUTY_RESERVE;
            guard->post.spot = guard->view.position;
        }
    }
    for (uint32_t i = 0; i < count && room > 0; i++) {
        bw_guard *guard = ranked_guard(perception, i);

        if (!guard->post.searching && guard->post.duty != BW_DUTY_ENGAGE) {
            bw_post_release_choke(perception, guard);
            guard->post.duty = BW_DUTY_ENGAGE;
            room--;
        }
    }
}

/* The nearest says so, once for as long as it lasts. */
static void
report_out_of_reach(bw_perception *perception, bw_squad *squad, uint32_t count)
{
    const bool out_of_reach = isinf(perception->ranks.items[0].cost);
    const bw_guard *nearest = ranked_guard(perception, 0);

    for (uint32_t i = 1; out_of_reach && i < count; i++) {
        if (bw_between(ranked_guard(perception, i)->view.position, squad->position) <
            bw_between(nearest->view.position, squad->position))
            nearest = ranked_guard(perception, i);
    }
    if (out_of_reach && !squad->out_of_reach)
        bw_signal_about(perception, nearest, BW_EVENT_UNREACHABLE, squad->entity, squad->position);
    squad->out_of_reach = out_of_reach;
}

static void
plan(bw_perception *perception, bw_squad *squad, uint32_t area)
{
    const bw_layout *layout = &perception->layout;
    const bw_entity_id area_entity = bw_layout_area_entity(layout, area);
    const uint32_t capacity = area ? layout->areas.items[area - 1].capacity : 0;
    uint32_t count;

    squad->stale = !rank_members(perception, squad, &count) || count == 0;
    if (squad->stale)
        return;
    send_in(perception, count, capacity ? capacity : count,
            bw_same_entity(squad->area, area_entity));
    squad->area = area_entity;
    squad->position = squad->known;
    squad->planned_at = perception->now;
    squad->planned_count = count;
    for (uint32_t i = 0; i < count; i++) {
        bw_guard *guard = ranked_guard(perception, i);

        if (guard->post.duty == BW_DUTY_ENGAGE)
            guard->post.spot = squad->position;
        else if (guard->post.duty == BW_DUTY_RESERVE && !guard->post.searching &&
                 bw_post_claim_choke(perception, guard, area))
            guard->post.duty = BW_DUTY_COVER;
        bw_publish_post(perception, guard);
    }
    report_out_of_reach(perception, squad, count);
}

void
bw_squads_update(bw_perception *perception)
{
    const bw_layout *layout = &perception->layout;

    BW_EACH_LIVE(bw_squad, squad, perception->squads)
        squad->member_count = 0;
    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        if (guard->post.wanted)
            enlist(perception, guard);
    }
    BW_EACH_LIVE(bw_squad, squad, perception->squads) {
        if (squad->member_count == 0) {
            squad->entity = (bw_entity_id){ 0 };
            perception->untidy = true;
            continue;
        }

        const uint32_t area = bw_layout_area_at(layout, squad->known);
        if (squad->stale || squad->member_count != squad->planned_count ||
            !bw_same_entity(squad->area, bw_layout_area_entity(layout, area)) ||
            bw_between(squad->known, squad->position) > squad->senses->replan_moved ||
            perception->now - squad->planned_at >= bw_micros(squad->senses->replan_seconds))
            plan(perception, squad, area);
    }
    if (perception->squads.count == 0)
        return;
    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        const bw_squad *squad =
            guard->post.searching ? find_squad(perception, guard->post.target, guard->team) : NULL;

        if (squad)
            bw_post_seek_vantage(perception, guard, squad);
    }
}
