/* Fills and drains the meters, and tells trees what comes of it. */
#include "perception/module.h"

/* A sum of many dt / time must not miss its mark by a rounding. */
#define SLACK 1e-6

bw_contact *
bw_sight_contact(const bw_guard *guard, bw_entity_id target)
{
    for (uint32_t i = 0; i < guard->contacts.count; i++) {
        if (bw_same_entity(guard->contacts.items[i].target, target))
            return &guard->contacts.items[i];
    }
    return NULL;
}

bw_contact *
bw_sight_meet(bw_perception *perception, bw_guard *guard, bw_entity_id target)
{
    bw_contact *contact = bw_sight_contact(guard, target);

    if (!contact && BW_TABLE_RESERVE(perception, guard->contacts, guard->contacts.count + 1U) &&
        BW_TABLE_RESERVE(perception, guard->casts, guard->contacts.count + 1U)) {
        contact = &guard->contacts.items[guard->contacts.count++];
        *contact =
            (bw_contact){ .target = target, .seen_at = BW_LONG_AGO, .known_at = BW_LONG_AGO };
    }
    return contact;
}

static const bw_stance_rule *
stance_rule(const bw_senses *senses, const bw_target *target)
{
    for (uint32_t i = 0; i < senses->stance_count; i++) {
        if (senses->stances[i].stance == target->stance)
            return &senses->stances[i];
    }
    return NULL;
}

uint32_t
bw_sight_bones_needed(const bw_guard *guard, const bw_target *target)
{
    const bw_stance_rule *rule = stance_rule(bw_senses_of(guard), target);
    const bw_stance *stance = &target->stance->data->stance;

    if (!rule || rule->needs == 0)
        return stance->needs;
    return rule->needs < stance->bone_count ? rule->needs : stance->bone_count;
}

/* In the middle of its bones. */
static float
light_on(const bw_perception *perception, const bw_target *target)
{
    const bw_space *space = perception->def.space;
    const bw_stance *stance = &target->stance->data->stance;
    float height = 0;

    if (target->light >= 0)
        return target->light;
    if (!space->light)
        return 1;
    for (uint32_t i = 0; i < stance->bone_count; i++)
        height += stance->bones[i].z;

    const float light = space->light(
        space->user, bw_raised(target->view.position, height / (float)stance->bone_count));
    return light > 0 ? light : 0;
}

static float
light_scale(const bw_senses *senses, float light)
{
    float below = INFINITY, scale = 1;

    for (uint32_t i = 0; i < senses->light_count; i++) {
        if (light < senses->lights[i].below && senses->lights[i].below < below) {
            below = senses->lights[i].below;
            scale = senses->lights[i].scale;
        }
    }
    return scale;
}

void
bw_sight_weigh(const bw_perception *perception, const bw_guard *guard, const bw_contact *contact,
               const bw_target *target, bw_sighting *sighting)
{
    const bw_senses *senses = bw_senses_of(guard);
    const bw_stance_rule *rule = stance_rule(senses, target);
    const float by_alertness[BW_ALERTNESS_COUNT] = { senses->calm, senses->suspicious,
                                                     senses->searching, senses->fighting };

    sighting->shape_seconds = contact->shape_seconds;
    sighting->light_scale =
        senses->light_count > 0 ? light_scale(senses, light_on(perception, target)) : 1;
    sighting->alertness_scale = by_alertness[guard->alertness];
    sighting->stance_scale = target->stance->data->stance.scale * (rule ? rule->scale : 1);
    sighting->difficulty_scale = bw_sense_difficulty(perception).sight;
    sighting->seconds = sighting->shape_seconds * sighting->light_scale *
                        sighting->alertness_scale * sighting->stance_scale *
                        sighting->difficulty_scale;
}

static void
move_meter(bw_perception *perception, const bw_guard *guard, bw_contact *contact, bw_target *target,
           double dt)
{
    const bw_senses *senses = bw_senses_of(guard);

    if (contact->visible && contact->meter < 1) {
        bw_sighting weighed;

        if (senses->light_count > 0)
            target->light = light_on(perception, target);
        bw_sight_weigh(perception, guard, contact, target, &weighed);
        contact->meter += weighed.seconds > 0 ? dt / weighed.seconds : 1;
        contact->meter = contact->meter >= 1 - SLACK ? 1 : contact->meter;
    }
    if (contact->visible) {
        contact->seen_at = perception->now;
    } else if (contact->meter > 0 && perception->now - contact->seen_at > bw_micros(senses->hold)) {
        contact->meter -= dt * senses->decay * bw_sense_difficulty(perception).decay;
        contact->meter = contact->meter <= SLACK ? 0 : contact->meter;
    }
}

static bool
leads_to(const bw_guard *guard, bw_entity_id target)
{
    return guard->lead.kind == BW_LEAD_SIGHT && bw_same_entity(guard->lead.entity, target);
}

static void
detect(bw_perception *perception, bw_guard *guard, bw_contact *contact)
{
    bw_chat *chat = bw_chat_of(perception, guard);

    contact->awareness = BW_AWARENESS_DETECTED;
    if (chat)
        bw_chat_end(perception, chat);
    bw_signal_about(perception, guard, BW_EVENT_DETECTED, contact->target, contact->last_known);
}

static void
react(bw_perception *perception, bw_guard *guard, bw_contact *contact)
{
    const bw_senses *senses = bw_senses_of(guard);

    if (contact->meter == 0) {
        contact->awareness = BW_AWARENESS_UNAWARE;
    } else if (!contact->awareness && contact->meter >= senses->investigate - SLACK) {
        contact->awareness = BW_AWARENESS_NOTICED;
        bw_signal_about(perception, guard, BW_EVENT_NOTICED, contact->target, contact->last_known);
    }
    if (contact->meter == 1 && contact->awareness != BW_AWARENESS_DETECTED)
        detect(perception, guard, contact);

    const bool tracked = contact->visible && contact->awareness;
    if (tracked && leads_to(guard, contact->target)) {
        guard->lead_at = perception->now;
        if (contact->known_at == perception->now) {
            guard->lead.position = contact->last_known;
            bw_signal_set(perception, guard, BW_VARIABLE_LEAD_POSITION,
                          (bw_value){ .vec3 = contact->last_known });
        }
    } else if (tracked && !contact->tracked) {
        bw_lead_offer(perception, guard,
                      (bw_lead){ BW_LEAD_SIGHT, "", contact->target, contact->last_known,
                                 (int32_t)senses->sight_priority });
    } else if (!tracked && contact->tracked) {
        bw_signal_about(perception, guard, BW_EVENT_LOST_SIGHT, contact->target,
                        contact->last_known);
    }
    contact->tracked = tracked;
}

/* The threat of the moment wins a tie, so that a guard between two does not waver. */
static bool
matters_more(const bw_guard *guard, const bw_contact *one, const bw_contact *other)
{
    if (one->awareness != other->awareness)
        return one->awareness > other->awareness;
    if (one->visible != other->visible)
        return one->visible;
    if (one->meter != other->meter)
        return one->meter > other->meter;
    if (!one->visible && one->known_at != other->known_at)
        return one->known_at > other->known_at;
    return bw_same_entity(one->target, guard->threat);
}

static void
choose_threat(bw_perception *perception, bw_guard *guard, bool moved, bool told)
{
    const bw_contact *best = NULL;

    for (uint32_t i = 0; i < guard->contacts.count; i++) {
        const bw_contact *contact = &guard->contacts.items[i];

        if (contact->known_at != BW_LONG_AGO && (!best || matters_more(guard, contact, best)))
            best = contact;
    }
    /* Between rays, at most the meter moves. */
    if (best && bw_same_entity(best->target, guard->threat) && !told &&
        best->known_at != perception->now) {
        if (moved)
            bw_publish_meter(perception, guard, best);
    } else if (best || guard->threat.generation) {
        guard->threat = best ? best->target : (bw_entity_id){ 0 };
        bw_publish_threat(perception, guard, best);
    }
}

/* Returns whether there is anything left to keep. */
static bool
measure(bw_perception *perception, bw_guard *guard, bw_contact *contact, double dt)
{
    bw_target *target = bw_sense_target(perception, contact->target);

    if (!target || bw_is_ally(guard, target->team))
        return false;
    if (contact->inside) {
        const float wait = bw_age(perception, contact->cast_at);

        if (wait > perception->stats.longest_wait)
            perception->stats.longest_wait = wait;
    } else {
        contact->visible = false;
        contact->ray_count = 0;
    }
    move_meter(perception, guard, contact, target, dt);
    react(perception, guard, contact);
    if (contact->meter == 0 &&
        perception->now - contact->known_at >= bw_micros(bw_senses_of(guard)->memory))
        contact->known_at = BW_LONG_AGO;
    return contact->inside || contact->known_at != BW_LONG_AGO;
}

void
bw_sight_measure(bw_perception *perception, bw_guard *guard, double dt)
{
    bw_contact *contacts = guard->contacts.items;
    uint32_t kept = 0;
    bool moved = false;

    for (uint32_t i = 0; i < guard->contacts.count; i++) {
        const bw_contact before = contacts[i];

        if (!measure(perception, guard, &contacts[i], dt))
            continue;
        moved |= contacts[i].meter != before.meter || contacts[i].awareness != before.awareness ||
                 contacts[i].visible != before.visible || contacts[i].cast_at == perception->now;
        if (kept != i) {
            contacts[kept] = contacts[i];
            guard->casts.items[kept] = guard->casts.items[i];
        }
        kept++;
    }
    guard->contacts.count = kept;
    choose_threat(perception, guard, moved, false);
}

bw_result
bw_sight_reveal(bw_perception *perception, bw_guard *guard, bw_entity_id target, bw_vec3 at,
                int64_t known_at)
{
    bw_contact *contact = bw_sight_meet(perception, guard, target);

    if (!contact)
        return bw_sense_starved(perception);
    if (known_at >= contact->known_at) {
        contact->last_known = at;
        contact->known_at = known_at;
    }
    contact->meter = 1;
    contact->seen_at = perception->now;
    if (contact->awareness != BW_AWARENESS_DETECTED)
        detect(perception, guard, contact);
    choose_threat(perception, guard, true, true);
    return BW_OK;
}
