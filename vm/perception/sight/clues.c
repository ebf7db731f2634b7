/* Changed objects and bodies: things that one guard of a team notices, and deals with for all. */
#include "perception/module.h"

/* The enum Verdict. */
typedef enum {
    WITNESSED,
    IN_BATTLE,
    COMPANION,
    FRESH,
    COLD
} verdict;

bw_clue *
bw_clue_find(const bw_perception *perception, bw_entity_id entity, const bw_tuned *change)
{
    BW_EACH_LIVE(bw_clue, clue, perception->clues) {
        if (bw_same_entity(clue->entity, entity) && clue->change == change)
            return clue;
    }
    return NULL;
}

bw_clue *
bw_clue_add(bw_perception *perception, bw_entity_id entity, const bw_tuned *change)
{
    if (!BW_TABLE_RESERVE(perception, perception->clues, perception->clues.count + 1U))
        return NULL;

    bw_clue *clue = &perception->clues.items[perception->clues.count++];
    *clue = (bw_clue){ entity, change, perception->now, .evident = true };
    return clue;
}

void
bw_clue_withdraw(bw_perception *perception, bw_clue *clue)
{
    /* A guard who is on its way has seen what it has seen, and keeps its lead. */
    clue->entity = (bw_entity_id){ 0 };
    perception->untidy = true;
}

bool
bw_clue_update(bw_perception *perception, bw_clue *clue)
{
    const bw_space *space = perception->def.space;
    bw_pose pose;

    if (clue->change &&
        perception->now - clue->since > bw_micros(clue->change->data->change.lifetime))
        clue->evident = false;
    if (!clue->evident || !space->locate(space->user, clue->entity, &pose) ||
        !bw_is_point(pose.position))
        return false;
    clue->position = pose.position;
    return true;
}

bool
bw_clue_concerns(const bw_clue *clue, const bw_guard *guard)
{
    if (!clue->entity.generation || clue->settled >> guard->team & 1)
        return false;
    /* One who has worse on its mind leaves a change for the next to see. */
    return !clue->change || (guard->alertness != BW_ALERTNESS_FIGHTING &&
                             (guard->lead.kind == BW_LEAD_NOTHING ||
                              (float)guard->lead.priority < clue->change->data->change.priority));
}

bool
bw_clue_is_settled(const bw_perception *perception, bw_entity_id body, const bw_guard *guard)
{
    const bw_clue *clue = bw_clue_find(perception, body, NULL);

    return clue && (clue->settled >> guard->team & 1);
}

static void
witness_change(bw_perception *perception, bw_clue *clue, bw_guard *guard)
{
    const bw_lead lead = { BW_LEAD_CHANGE, bw_tuned_name(clue->change), clue->entity,
                           clue->position, (int32_t)clue->change->data->change.priority };
    const bw_value fields[] = { { .entity = lead.entity },
                                { .vec3 = lead.position },
                                bw_text_value(lead.name) };

    if (bw_lead_offer(perception, guard, lead)) {
        clue->settled |= 1U << guard->team;
        bw_signal_send(perception, guard, BW_EVENT_SAW_CHANGE, fields);
    }
}

static verdict
judge_body(const bw_perception *perception, const bw_clue *body, bw_guard *guard)
{
    const bw_senses *senses = bw_senses_of(guard);
    const int64_t age = perception->now - body->since;

    if (body->in_battle || guard->alertness == BW_ALERTNESS_FIGHTING)
        return IN_BATTLE;
    if (age <= bw_micros(senses->body_witnessed))
        return WITNESSED;
    if (bw_partner_forget(guard, body->entity) ||
        (guard->lead.kind == BW_LEAD_PARTNER && bw_same_entity(guard->lead.entity, body->entity)))
        return COMPANION;
    return age <= bw_micros(senses->body_fresh) ? FRESH : COLD;
}

static void
witness_body(bw_perception *perception, bw_clue *body, bw_guard *guard)
{
    const verdict judged = judge_body(perception, body, guard);
    const bw_lead lead = { BW_LEAD_BODY, "", body->entity, body->position,
                           (int32_t)bw_senses_of(guard)->body_priority };
    const bw_value fields[] = { { .entity = lead.entity },
                                { .vec3 = lead.position },
                                { .integer = (int32_t)judged } };

    body->settled |= 1U << guard->team;
    /* Once it is reported, nobody wonders where it has got to. */
    BW_EACH_LIVE(bw_guard, other, perception->guards) {
        if (other->team == guard->team)
            bw_partner_forget(other, lead.entity);
    }
    bw_signal_send(perception, guard, BW_EVENT_FOUND_BODY, fields);
    if (judged != IN_BATTLE)
        bw_lead_offer(perception, guard, lead);
}

void
bw_clue_witness(bw_perception *perception, bw_clue *clue, bw_guard *guard)
{
    /* Another may have seen it earlier in this batch of rays. */
    if (!bw_clue_concerns(clue, guard))
        return;
    if (clue->change)
        witness_change(perception, clue, guard);
    else
        witness_body(perception, clue, guard);
}
