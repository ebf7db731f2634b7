/* Results and their reasons, for the host. */
#include "perception/module.h"

bool
bw_perception_get_guard(const bw_perception *perception, bw_entity_id guard, bw_guard_info *info)
{
    const bw_guard *found = bw_sense_guard(perception, guard);

    *info = (bw_guard_info){ 0 };
    if (!found)
        return false;

    const bw_senses *senses = bw_senses_of(found);
    const bw_contact *contact = bw_sight_contact(found, found->threat);
    *info = (bw_guard_info){
        .senses = bw_tuned_name(found->senses),
        .team = found->team,
        .pose = { found->view.position, found->heading },
        .eye = bw_raised(found->view.position, senses->eye),
        .alertness = found->alertness,
        .threat = found->threat,
        .awareness = contact ? (bw_awareness)contact->awareness : BW_AWARENESS_UNAWARE,
        .meter = contact ? (float)contact->meter : 0,
        .threshold = senses->investigate,
        .lead = found->lead,
        .duty = found->post.duty,
        .spot = found->post.spot,
        .choke = found->post.choke,
        .role = bw_tuned_name(found->role),
        .talk = found->talk,
        .speech = found->log->speech,
        .hearing = found->log->hearing,
    };
    if (info->speech.text)
        info->speech.age = bw_age(perception, found->log->spoke_at);
    if (info->hearing.sound)
        info->hearing.age = bw_age(perception, found->log->heard_at);
    return true;
}

bool
bw_perception_get_target(const bw_perception *perception, bw_entity_id target, bw_target_info *info)
{
    const bw_target *found = bw_sense_target(perception, target);

    *info = (bw_target_info){ 0 };
    if (!found)
        return false;
    info->stance = bw_tuned_name(found->stance);
    info->team = found->team;
    BW_EACH_LIVE(const bw_guard, guard, perception->guards) {
        const bw_contact *contact = bw_sight_contact(guard, target);

        if (contact && (contact->awareness != info->awareness ? contact->awareness > info->awareness
                                                              : contact->meter > info->meter)) {
            info->guard = guard->entity;
            info->awareness = (bw_awareness)contact->awareness;
            info->meter = (float)contact->meter;
        }
    }
    return true;
}

bool
bw_perception_get_area(const bw_perception *perception, bw_entity_id area, bw_area_info *info)
{
    const bw_area *found = bw_sense_area(perception, area);

    *info = (bw_area_info){ 0 };
    if (!found)
        return false;

    const bw_room *room = &found->room;
    for (int i = 0; i < 4; i++) {
        const bw_vec3 corner = { i == 1 || i == 2 ? room->half.x : -room->half.x,
                                 i >= 2 ? room->half.y : -room->half.y, -room->half.z };

        info->corners[i] = bw_plus(room->centre, bw_turned(corner, room->cosine, room->sine));
    }
    info->height = 2 * room->half.z;
    info->capacity = found->capacity;
    return true;
}

bool
bw_perception_get_choke(bw_perception *perception, bw_entity_id choke, bw_choke_info *info)
{
    const bw_choke *found = bw_sense_choke(perception, choke);

    *info = (bw_choke_info){ 0 };
    if (!found)
        return false;
    bw_layout_refresh(perception);
    info->position = found->def.position;
    for (int i = 0; i < 2; i++)
        info->areas[i] = bw_layout_area_entity(&perception->layout, found->areas[i]);
    info->muffling = found->def.muffling;
    info->guard = found->guard;
    return true;
}

static void
describe_rays(const bw_perception *perception, const bw_contact *contact, const bw_cast *cast,
              bw_sighting *sighting)
{
    bw_vec3 bones[BW_MAX_BONES] = { { 0, 0, 0 } };

    bw_sight_place_bones(&cast->stance->data->stance, &cast->target, bones);
    sighting->ray_count = contact->ray_count;
    sighting->bones_clear = contact->bones_clear;
    sighting->bones_needed = contact->bones_needed;
    sighting->ray_age = bw_age(perception, contact->cast_at);
    for (uint32_t i = 0; i < contact->ray_count; i++)
        sighting->rays[i] = (bw_sight_ray){ cast->eye, bones[i], contact->blocked >> i & 1,
                                            cast->distances[i], cast->blockers[i] };
}

bool
bw_perception_get_sighting(const bw_perception *perception, bw_entity_id guard, uint32_t index,
                           bw_sighting *sighting)
{
    const bw_guard *found = bw_sense_guard(perception, guard);
    const bw_contact *contact = NULL;
    const bw_target *target = NULL;

    *sighting = (bw_sighting){ 0 };
    /* Those of targets that have just gone do not count. */
    for (uint32_t i = 0; found && !target && i < found->contacts.count; i++) {
        contact = &found->contacts.items[i];
        target = bw_sense_target(perception, contact->target);
        if (target && index-- > 0)
            target = NULL;
    }
    if (!target)
        return false;

    const bw_senses *senses = bw_senses_of(found);
    sighting->target = contact->target;
    sighting->awareness = (bw_awareness)contact->awareness;
    sighting->meter = (float)contact->meter;
    sighting->visible = contact->visible;
    if (contact->inside && contact->shape < senses->shape_count) {
        sighting->shape = senses->shapes[contact->shape].name;
        bw_sight_weigh(perception, found, contact, target, sighting);
    }
    if (contact->ray_count > 0)
        describe_rays(perception, contact, &found->casts.items[contact - found->contacts.items],
                      sighting);
    if (contact->known_at != BW_LONG_AGO) {
        sighting->known = true;
        sighting->last_known = contact->last_known;
        sighting->last_known_age = bw_age(perception, contact->known_at);
    }
    return true;
}

const char *
bw_perception_get_shape(const bw_perception *perception, bw_entity_id guard, uint32_t index,
                        bw_path *outline)
{
    const bw_guard *found = bw_sense_guard(perception, guard);

    bw_path_begin(outline);
    if (!found || index >= bw_senses_of(found)->shape_count)
        return NULL;

    /* Where it is now: trees move guards after the update. */
    const bw_shape *shape = &bw_senses_of(found)->shapes[index];
    bw_viewpoint view = found->view;
    float heading = found->heading;
    if (bw_sense_place(perception, guard, &view, &heading))
        bw_shape_outline(shape, &view, outline);
    return shape->name;
}

bool
bw_perception_get_sound_route(const bw_perception *perception, bw_entity_id guard, bw_path *route)
{
    const bw_guard *found = bw_sense_guard(perception, guard);
    bw_path_writer writer = bw_path_begin(route);

    for (uint32_t i = found ? found->log->route_count : 0; i-- > 0;)
        bw_path_add(&writer, found->log->route[i]);
    return route->count > 0;
}

bw_entity_id
bw_perception_area_at(const bw_perception *perception, bw_vec3 at)
{
    const bw_layout *layout = &perception->layout;

    return bw_layout_area_entity(layout, bw_is_point(at) ? bw_layout_area_at(layout, at) : 0);
}

bw_perception_stats
bw_perception_get_stats(const bw_perception *perception)
{
    return perception->stats;
}
