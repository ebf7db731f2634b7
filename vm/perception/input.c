/* What the host tells the module. */
#include "perception/module.h"

static bw_result
refuse(bw_perception *perception, const char *why)
{
    return bw_fail(&perception->error, BW_ERROR_ARGUMENT, "%s", why);
}

static bw_result
admit(bw_perception *perception, bw_entity_id entity)
{
    if (!bw_entity_exists(perception->world, entity))
        return bw_fail(&perception->error, BW_ERROR_STALE, "The entity does not exist");
    return bw_sense_enter(perception);
}

static bw_result
admit_def(bw_perception *perception, bw_entity_id entity, void *ours, size_t size, const void *def,
          size_t least_size)
{
    if (!bw_adopt_definition(ours, size, def, least_size))
        return refuse(perception, "The definition is missing, or its size is not set");
    return admit(perception, entity);
}

static bw_result
admit_guard(bw_perception *perception, bw_entity_id entity, bw_guard **guard)
{
    const bw_result result = admit(perception, entity);

    *guard = bw_sense_guard(perception, entity);
    if (result == BW_OK && !*guard) {
        bw_fail(&perception->error, BW_ERROR_NOT_FOUND, "The entity is no guard");
        return BW_ERROR_NOT_FOUND;
    }
    return result;
}

static bool
is_amount(float number)
{
    return number >= 0 && isfinite(number);
}

static bw_guard *
add_guard(bw_perception *perception, bw_entity_id entity)
{
    bw_guard *guard = bw_sense_join_guard(perception, entity);

    if (guard)
        guard->placed = bw_sense_place(perception, entity, &guard->view, &guard->heading);
    return guard;
}

bw_result
bw_perception_set_guard(bw_perception *perception, bw_entity_id entity, const bw_guard_def *def)
{
    bw_guard_def ours = { 0 };
    const bw_result result =
        admit_def(perception, entity, &ours, sizeof ours, def, BW_SIZE_THROUGH(bw_guard_def, team));

    if (result != BW_OK)
        return result;
    if (ours.team >= BW_MAX_TEAMS)
        return refuse(perception, "A team must be from 0 to 31");

    const bw_tuned *senses = bw_sense_require(perception, BW_TUNING_SENSES, ours.senses);
    bw_guard *guard = bw_sense_guard(perception, entity);
    if (!senses)
        return BW_ERROR_NOT_FOUND;
    if (!guard && !(guard = add_guard(perception, entity)))
        return bw_sense_starved(perception);
    perception->reach_known &= guard->senses == senses;
    guard->senses = senses;
    if (guard->team != ours.team)
        bw_post_leave(perception, guard);
    guard->team = ours.team;
    bw_sense_leave(perception, entity, BW_PART_BODY);
    return BW_OK;
}

bw_result
bw_perception_set_target(bw_perception *perception, bw_entity_id entity, const bw_target_def *def)
{
    bw_target_def ours = { 0 };
    const bw_result result = admit_def(perception, entity, &ours, sizeof ours, def,
                                       BW_SIZE_THROUGH(bw_target_def, team));

    if (result != BW_OK)
        return result;
    if (ours.team >= BW_MAX_TEAMS)
        return refuse(perception, "A team must be from 0 to 31");

    const bw_tuned *stance = bw_sense_require(perception, BW_TUNING_STANCE, ours.stance);
    bw_target *target = bw_sense_target(perception, entity);
    if (!stance)
        return BW_ERROR_NOT_FOUND;
    if (!target && !(target = bw_sense_join(perception, entity, BW_PART_TARGET)))
        return bw_sense_starved(perception);
    target->stance = stance;
    target->team = ours.team;
    bw_sense_leave(perception, entity, BW_PART_BODY);
    return BW_OK;
}

bw_result
bw_perception_set_area(bw_perception *perception, bw_entity_id entity, const bw_area_def *def)
{
    bw_layout *layout = &perception->layout;
    bw_area_def ours = { 0 };
    const bw_result result = admit_def(perception, entity, &ours, sizeof ours, def,
                                       BW_SIZE_THROUGH(bw_area_def, capacity));

    if (result != BW_OK)
        return result;
    if (!bw_is_point(ours.pose.position) || !isfinite(ours.pose.heading) ||
        !is_amount(ours.extent.x) || !is_amount(ours.extent.y) || !is_amount(ours.extent.z) ||
        !is_amount(ours.margin))
        return refuse(perception, "An area needs a finite place, and sizes that are not negative");

    bw_area *area = bw_sense_area(perception, entity);
    if (!area && bw_layout_reserve(perception, layout->areas.count + 1, layout->chokes.count))
        area = bw_sense_join(perception, entity, BW_PART_AREA);
    if (!area)
        return bw_sense_starved(perception);
    *area = (bw_area){ entity, bw_room_at(ours.pose, ours.extent), ours.margin, ours.capacity };
    layout->stale = true;
    return BW_OK;
}

bw_result
bw_perception_set_choke(bw_perception *perception, bw_entity_id entity, const bw_choke_def *def)
{
    bw_layout *layout = &perception->layout;
    bw_choke_def ours = { 0 };
    const bw_result result = admit_def(perception, entity, &ours, sizeof ours, def,
                                       BW_SIZE_THROUGH(bw_choke_def, standoff));

    if (result != BW_OK)
        return result;
    if (!bw_is_point(ours.position) || !is_amount(ours.reach) || !is_amount(ours.muffling) ||
        !is_amount(ours.standoff))
        return refuse(perception,
                      "A choke needs a finite place, and lengths that are not negative");

    bw_choke *choke = bw_sense_choke(perception, entity);
    /* A door that opens changes only the muffling. */
    layout->stale |= !choke || bw_between(choke->def.position, ours.position) > 0 ||
                     choke->def.reach != ours.reach ||
                     !bw_same_entity(choke->def.areas[0], ours.areas[0]) ||
                     !bw_same_entity(choke->def.areas[1], ours.areas[1]);
    if (!choke && bw_layout_reserve(perception, layout->areas.count, layout->chokes.count + 1))
        choke = bw_sense_join(perception, entity, BW_PART_CHOKE);
    if (!choke)
        return bw_sense_starved(perception);
    choke->def = ours;
    return BW_OK;
}

bw_result
bw_perception_set_body(bw_perception *perception, bw_entity_id entity)
{
    const bw_result result = admit(perception, entity);

    if (result != BW_OK || bw_clue_find(perception, entity, NULL))
        return result;

    const bw_guard *guard = bw_sense_guard(perception, entity);
    const bw_target *target = bw_sense_target(perception, entity);
    bw_clue *body = bw_clue_add(perception, entity, NULL);
    if (!body)
        return bw_sense_starved(perception);
    body->in_battle = guard && guard->alertness == BW_ALERTNESS_FIGHTING;
    /* An enemy who falls before a team's eyes is no discovery. */
    BW_EACH_LIVE(const bw_guard, other, perception->guards) {
        const bw_contact *contact = target ? bw_sight_contact(other, entity) : NULL;

        if (contact && contact->awareness == BW_AWARENESS_DETECTED)
            body->settled |= 1U << other->team;
    }
    bw_sense_leave(perception, entity, BW_PART_GUARD);
    bw_sense_leave(perception, entity, BW_PART_TARGET);
    return BW_OK;
}

bw_result
bw_perception_remove(bw_perception *perception, bw_entity_id entity, bw_part part)
{
    const bw_result result = admit(perception, entity);

    if ((unsigned)part > BW_PART_BODY)
        return refuse(perception, "There is no such part");
    if (result == BW_OK)
        bw_sense_leave(perception, entity, part);
    return result;
}

bw_result
bw_perception_set_alertness(bw_perception *perception, bw_entity_id guard, bw_alertness alertness)
{
    bw_guard *found;
    const bw_result result = admit_guard(perception, guard, &found);

    if (result != BW_OK)
        return result;
    if ((unsigned)alertness >= BW_ALERTNESS_COUNT)
        return refuse(perception, "There is no such alertness");
    found->alertness = alertness;
    bw_signal_set(perception, found, BW_VARIABLE_ALERTNESS,
                  (bw_value){ .integer = (int32_t)alertness });
    return BW_OK;
}

bw_result
bw_perception_set_on_screen(bw_perception *perception, bw_entity_id guard, bool on_screen)
{
    bw_guard *found;
    const bw_result result = admit_guard(perception, guard, &found);

    if (result == BW_OK)
        found->off_screen = !on_screen;
    return result;
}

bw_result
bw_perception_sound(bw_perception *perception, const char *sound, bw_vec3 at, bw_entity_id source)
{
    if (bw_sense_enter(perception) != BW_OK)
        return BW_ERROR_BUSY;
    if (!bw_is_point(at))
        return refuse(perception, "A sound needs a finite place");

    const bw_tuned *found = bw_sense_require(perception, BW_TUNING_SOUND, sound);
    if (!found)
        return BW_ERROR_NOT_FOUND;
    perception->busy = true;
    bw_hearing_spread(perception, found, at, source, BW_MAX_TEAMS);
    perception->busy = false;
    bw_speech_tell(perception);
    return BW_OK;
}

bw_result
bw_perception_change(bw_perception *perception, bw_entity_id object, const char *change,
                     bool changed, bw_entity_id by)
{
    const bw_result result = admit(perception, object);

    if (result != BW_OK)
        return result;

    const bw_tuned *found = bw_sense_require(perception, BW_TUNING_CHANGE, change);
    if (!found)
        return BW_ERROR_NOT_FOUND;

    bw_clue *clue = bw_clue_find(perception, object, found);
    if (!changed || bw_sense_guard(perception, by)) {
        if (clue)
            bw_clue_withdraw(perception, clue);
    } else if (clue && !clue->evident) {
        *clue = (bw_clue){ object, found, perception->now, .evident = true };
    } else if (!clue && !bw_clue_add(perception, object, found)) {
        return bw_sense_starved(perception);
    }
    return BW_OK;
}

bw_result
bw_perception_reveal(bw_perception *perception, bw_entity_id guard, bw_entity_id target, bw_vec3 at)
{
    bw_guard *found;
    const bw_result result = admit_guard(perception, guard, &found);

    if (result != BW_OK)
        return result;

    const bw_target *revealed = bw_sense_target(perception, target);
    if (!revealed)
        return bw_fail(&perception->error, BW_ERROR_NOT_FOUND, "The entity is no target");
    if (!bw_is_point(at) || bw_same_entity(guard, target) || bw_is_ally(found, revealed->team))
        return refuse(perception, "Only an enemy can be revealed, and at a finite place");
    return bw_sight_reveal(perception, found, target, at, perception->now);
}
