/* Has the entities of a scene take part by their types, and walks them there. */
#include "interaction/state.h"

/* The scene's space is asked anew each time, since an engine may replace it. */
static const bw_space *
space_of(void *user)
{
    return bw_scene_space(user);
}

static void
cast(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    space_of(user)->cast(space_of(user)->user, rays, count, hits);
}

static bw_path_status
find_path(void *user, bw_vec3 from, bw_vec3 to, bw_path *path)
{
    return space_of(user)->find_path(space_of(user)->user, from, to, path);
}

static bool
locate(void *user, bw_entity_id entity, bw_pose *pose)
{
    return space_of(user)->locate(space_of(user)->user, entity, pose);
}

static bw_scene *
scene_of(void *module)
{
    return ((bw_interactions *)module)->bridge.scene;
}

static bool
walk(void *user, bw_entity_id actor, bw_vec3 goal, float speed)
{
    const bw_result result = bw_scene_walk(scene_of(user), actor, goal, speed, 0);

    if (result == BW_ERROR_MEMORY)
        bw_defer_failure(user, result);
    return result == BW_OK;
}

static bw_status
progress(void *user, bw_entity_id actor)
{
    const bw_walk_status status = bw_scene_walk_status(scene_of(user), actor, NULL);

    return status == BW_WALK_UNDER_WAY ? BW_RUNNING
           : status == BW_WALK_ARRIVED ? BW_SUCCESS
                                       : BW_FAILURE;
}

static void
stop(void *user, bw_entity_id actor)
{
    bw_scene_stop_walking(scene_of(user), actor);
}

static void
place(void *user, bw_entity_id entity, bw_pose pose)
{
    bw_scene_place(scene_of(user), entity, pose);
}

static bool
flag_of(const bw_bridge *bridge, bw_entity_id entity, bw_property_id property, bool initial)
{
    bw_value value;

    return bw_scene_get(bridge->scene, entity, property, &value) == BW_OK ? value.boolean : initial;
}

static void
note_solid(bw_interactions *module, bw_entity_id entity)
{
    const bw_bridge *bridge = &module->bridge;

    if (bw_scene_is(bridge->scene, entity, bridge->block) ||
        bw_scene_is(bridge->scene, entity, bridge->door) ||
        (bw_scene_is(bridge->scene, entity, bridge->mesh) &&
         flag_of(bridge, entity, bridge->solid, true)))
        bw_interactions_space_changed(module);
}

/* A property with the name of a need says where that starts. */
static void
read_actor(bw_interactions *module, bw_actor *actor)
{
    const bw_bridge *bridge = &module->bridge;
    bw_value value;

    actor->autonomous = flag_of(bridge, bw_actor_id(actor), bridge->autonomous, true);
    for (uint32_t i = 0; i < actor->tuning->need_count; i++) {
        const char *name = actor->tuning->needs[i].name;
        const bw_property_id property = bw_scene_find_property(bridge->scene, name, "float");

        if (!property.index)
            bw_defer_failure(module, BW_ERROR_MEMORY);
        else if (bw_scene_get(bridge->scene, bw_actor_id(actor), property, &value) == BW_OK)
            bw_interactions_set_need(module, bw_actor_id(actor), name, value.number);
    }
}

static void
appeared(void *user, bw_entity_id entity)
{
    bw_interactions *module = user;
    bw_entity_info info;

    if (module->bridge.muted)
        return;
    note_solid(module, entity);
    if (!bw_scene_describe(module->bridge.scene, entity, &info) || !info.type.index)
        return;

    const char *type = bw_scene_type_name(module->bridge.scene, info.type);
    if (bw_repertoire_find(&module->repertoire, type) &&
        bw_interactions_add(module, entity, type, info.name) == BW_ERROR_MEMORY) {
        module->lacks_entities = true;
        bw_defer_failure(module, BW_ERROR_MEMORY);
    }

    bw_thing *thing = bw_find_thing(module, entity);
    if (thing)
        thing->of_scene = thing->subject.kind == bw_repertoire_find(&module->repertoire, type);
    if (thing && thing->actor)
        read_actor(module, thing->actor);
}

static void
vanishing(void *user, bw_entity_id entity)
{
    bw_interactions *module = user;

    if (!module->bridge.muted) {
        note_solid(module, entity);
        bw_interactions_remove(module, entity);
    }
}

static void
moved(void *user, bw_entity_id entity)
{
    bw_interactions *module = user;

    if (module->thing_count > 0 && !module->bridge.muted) {
        note_solid(module, entity);
        bw_interactions_moved(module, entity);
    }
}

static void
changed(void *user, bw_entity_id entity, bw_property_id property, bw_entity_id by)
{
    bw_interactions *module = user;
    const bw_bridge *bridge = &module->bridge;
    bw_actor *actor = bw_find_actor(module, entity);

    (void)by;
    if (bridge->muted)
        return;
    if (actor && property.index == bridge->autonomous.index)
        actor->autonomous = flag_of(bridge, entity, property, true);
    else if (property.index == bridge->solid.index)
        bw_interactions_space_changed(module);
    else if (property.index == bridge->size.index || property.index == bridge->open.index)
        note_solid(module, entity);
}

static void
reset(void *user)
{
    ((bw_interactions *)user)->bridge.muted = true;
}

static void
catch_up(bw_interactions *module)
{
    const bw_scene *scene = module->bridge.scene;
    bw_entity_id entity = { 0 };
    bw_entity_info info;

    while (bw_scene_describe(scene, entity = bw_scene_next(scene, (bw_entity_type_id){ 0 }, entity),
                             &info)) {
        const bw_thing *thing = bw_find_thing(module, entity);
        const char *type = info.type.index ? bw_scene_type_name(scene, info.type) : NULL;

        if (thing && thing->of_scene &&
            thing->subject.kind != bw_repertoire_find(&module->repertoire, type))
            bw_interactions_remove(module, entity);
        if (bw_find_thing(module, entity))
            bw_interactions_moved(module, entity);
        else
            appeared(module, entity);
    }
    bw_interactions_space_changed(module);
}

bw_result
bw_interactions_attach(bw_interactions *module, bw_scene *scene)
{
    if (!scene || module->bridge.scene || bw_scene_world(scene) != module->world)
        return bw_fail(&module->error, BW_ERROR_ARGUMENT,
                       "The module takes one scene, which must be of its world");

    const bw_bridge bridge = { .scene = scene,
                               .block = bw_scene_find_type(scene, "_Block"),
                               .door = bw_scene_find_type(scene, "_Door"),
                               .mesh = bw_scene_find_type(scene, "_Mesh"),
                               .autonomous = bw_scene_find_property(scene, "autonomous", "bool"),
                               .solid = bw_scene_find_property(scene, "solid", "bool"),
                               .size = bw_scene_find_property(scene, "size", "vec3"),
                               .open = bw_scene_find_property(scene, "open", "bool"),
                               .catch_up = catch_up };
    const bw_space space =
        BW_SPACE(.cast = cast, .find_path = find_path, .locate = locate, .user = scene);
    const bw_mover mover = BW_MOVER(walk, progress, stop, place, module);
    const bw_scene_observer observer =
        BW_SCENE_OBSERVER(.appeared = appeared, .vanishing = vanishing, .moved = moved,
                          .changed = changed, .reset = reset, .user = module);

    if (!bridge.block.index || !bridge.door.index || !bridge.mesh.index ||
        !bridge.autonomous.index || !bridge.solid.index || !bridge.size.index || !bridge.open.index)
        return bw_fail(&module->error, BW_ERROR_MEMORY, "Out of memory");
    module->bridge = bridge;
    bw_interactions_set_space(module, &space, &mover);

    const bw_result result = bw_scene_observe(scene, &observer);
    if (result == BW_OK)
        return BW_OK;
    module->bridge.scene = NULL;
    return bw_fail(&module->error, result, "%s", bw_scene_error(scene));
}
