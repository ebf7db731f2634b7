/* Sounds and alarms, which travel through chokes. */
#include "perception/module.h"

/* From the guard back to the source. */
static void
note_route(const bw_layout *layout, const bw_guard *guard, uint32_t choke)
{
    bw_guard_log *log = guard->log;

    log->route_count = 0;
    if (isinf(log->hearing.distance))
        return;
    log->route[log->route_count++] = guard->view.position;
    for (; choke && log->route_count < BW_MAX_ROUTE - 1;
         choke = layout->chokes.items[choke - 1].previous)
        log->route[log->route_count++] = layout->chokes.items[choke - 1].def.position;
    log->route[log->route_count++] = layout->source;
}

static bool
listen(bw_perception *perception, bw_guard *guard, const bw_tuned *sound, bw_entity_id source,
       float radius)
{
    bw_layout *layout = &perception->layout;
    const bw_senses *senses = bw_senses_of(guard);
    uint32_t last;
    const float distance =
        bw_route_to(layout, guard->view.position, bw_layout_area_of(layout, guard), &last);

    if (sound->data->sound.fair && guard->off_screen && distance > senses->offscreen_beyond)
        radius *= senses->offscreen;
    guard->log->hearing =
        (bw_hearing){ bw_tuned_name(sound), source, distance <= radius, distance, radius, 0 };
    guard->log->heard_at = perception->now;
    note_route(layout, guard, last);
    return distance <= radius;
}

void
bw_hearing_spread(bw_perception *perception, const bw_tuned *sound, bw_vec3 at, bw_entity_id source,
                  uint32_t team)
{
    const float loudness = sound->data->sound.radius * bw_sense_difficulty(perception).hearing;
    const bw_lead lead = { BW_LEAD_SOUND, bw_tuned_name(sound), source, at,
                           (int32_t)sound->data->sound.priority };
    bw_ranked *hearers = perception->ranks.items;
    uint32_t count = 0;
    bool begun = false;

    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        const float radius = loudness * bw_senses_of(guard)->hearing;

        if (!guard->placed || radius == 0 || bw_between(at, guard->view.position) > radius ||
            bw_same_entity(guard->entity, source) ||
            (team < BW_MAX_TEAMS && bw_is_ally(guard, team)))
            continue;
        if (!begun)
            bw_route_begin(perception, at);
        begun = true;
        if (listen(perception, guard, sound, source, radius))
            hearers[count++] = (bw_ranked){ guard->log->hearing.distance,
                                            (uint32_t)(guard - perception->guards.items) };
    }

    /* Nearest first: of guards in a talk, that is the one who checks. */
    bw_sense_rank(hearers, count);
    for (uint32_t i = 0; i < count; i++) {
        bw_guard *guard = &perception->guards.items[hearers[i].guard];
        const bw_value fields[] = { { .entity = source },
                                    { .vec3 = at },
                                    bw_text_value(lead.name),
                                    { .integer = lead.priority },
                                    { .number = hearers[i].cost } };

        bw_signal_send(perception, guard, BW_EVENT_HEARD, fields);
        bw_lead_offer(perception, guard, lead);
    }
}

void
bw_hearing_footsteps(bw_perception *perception)
{
    BW_EACH_LIVE(bw_target, target, perception->targets) {
        const bw_stance *stance = &target->stance->data->stance;

        if (!stance->footstep || !stance->footstep->data) {
            target->walked = 0;
        } else if (target->walked >= stance->stride) {
            /* One step for a leap of any length. */
            target->walked =
                target->walked < 2 * stance->stride ? target->walked - stance->stride : 0;
            bw_hearing_spread(perception, stance->footstep, target->view.position, target->entity,
                              target->team);
        }
    }
}

void
bw_hearing_alarm(bw_perception *perception, const bw_guard *caller, float radius)
{
    bw_layout *layout = &perception->layout;
    const bw_contact *contact = bw_sight_contact(caller, caller->threat);
    const bw_target *target = bw_sense_target(perception, caller->threat);
    uint32_t last;

    bw_route_begin(perception, caller->view.position);
    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        const bw_vec3 at = guard->view.position;

        if (guard != caller && guard->placed && bw_is_ally(guard, caller->team) &&
            !bw_is_ally(guard, target->team) && !bw_same_entity(guard->entity, target->entity) &&
            bw_between(layout->source, at) <= radius &&
            bw_route_to(layout, at, bw_layout_area_of(layout, guard), &last) <= radius)
            bw_sense_defer(perception, bw_sight_reveal(perception, guard, contact->target,
                                                       contact->last_known, contact->known_at));
    }
}
