#include "core/world/world.h"
#include "scene/scene_private.h"
#include "scene/space/state.h"

#include <brickwork/module.h>

static bool
locate_own(void *user, bw_entity_id entity, bw_pose *pose)
{
    return bw_scene_locate(user, entity, pose, NULL);
}

static bool
belongs(void *user, bw_entity_id entity, bw_entity_id owner)
{
    while (entity.generation != 0 && !bw_same_entity(entity, owner))
        entity = bw_space_parent(user, entity);
    return entity.generation != 0;
}

/* ---- The space that is handed out passes each question on ---- */

static void
cast(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    const bw_space *caster = &((bw_space_state *)user)->caster;

    caster->cast(caster->user, rays, count, hits);
}

static bw_path_status
find_path(void *user, bw_vec3 from, bw_vec3 to, bw_path *path)
{
    bw_path unused = { 0 };

    return bw_paths_find(user, &(bw_path_request){ .from = from, .to = to }, path ? path : &unused);
}

static float
light(void *user, bw_vec3 at)
{
    const bw_space *lighter = &((bw_space_state *)user)->lighter;

    return lighter->light(lighter->user, at);
}

static bool
locate(void *user, bw_entity_id entity, bw_pose *pose)
{
    const bw_space *locator = &((bw_space_state *)user)->locator;

    return locator->locate(locator->user, entity, pose);
}

static bool
find_names(bw_space_state *state)
{
    static const char *const types[BW_PART_OTHER] = {
        [BW_PART_BLOCK] = "_Block",
        [BW_PART_MESH] = "_Mesh",
        [BW_PART_DOOR] = "_Door",
        [BW_PART_LIGHT] = "_Light",
        [BW_PART_AMBIENT] = "_AmbientLight",
        [BW_PART_TRIGGER] = "_Trigger",
        [BW_PART_WAYPOINT] = "_Waypoint",
        [BW_PART_SPAWN_POINT] = "_SpawnPoint",
    };
    const struct {
        bw_property_id *id;
        const char *name, *type;
    } properties[] = {
        { &state->properties.size, "size", "vec3" },
        { &state->properties.solid, "solid", "bool" },
        { &state->properties.open, "open", "bool" },
        { &state->properties.locked, "locked", "bool" },
        { &state->properties.on, "on", "bool" },
        { &state->properties.intensity, "intensity", "float" },
        { &state->properties.range, "range", "float" },
        { &state->properties.level, "level", "float" },
        { &state->properties.enabled, "enabled", "bool" },
        { &state->properties.once, "once", "bool" },
        { &state->properties.only, "only", "string" },
        { &state->properties.wait, "wait", "float" },
    };

    for (size_t i = 0; i < BW_PART_OTHER; i++) {
        state->types[i] = bw_scene_find_type(state->scene, types[i]);
        if (state->types[i].index == 0)
            return false;
    }
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        *properties[i].id =
            bw_scene_find_property(state->scene, properties[i].name, properties[i].type);
        if (properties[i].id->index == 0)
            return false;
    }
    return true;
}

bw_result
bw_scene_space_create(bw_scene *scene, bw_scene_space_state **out)
{
    bw_world *world = bw_scene_world(scene);
    bw_space_state *state = bw_allocate(&world->def.allocator, 1, sizeof *state);

    *out = NULL;
    if (!state)
        return BW_ERROR_MEMORY;
    *state = (bw_space_state){
        .scene = scene,
        .world = world,
        .allocator = world->def.allocator,
        .space = BW_SPACE(.cast = cast, .find_path = find_path, .light = light, .locate = locate,
                          .user = state),
        .caster = BW_SPACE(.cast = bw_solids_cast, .user = &state->solids),
        .lighter = BW_SPACE(.light = bw_lights_measure, .user = state),
        .locator = BW_SPACE(.locate = locate_own, .user = scene),
        .solids = { .allocator = world->def.allocator, .belongs = belongs, .user = state },
        .lights.ambient = -1,
        .triggers.changed = BW_BOX_EMPTY,
    };

    bw_result result = find_names(state) ? bw_space_bind(state) : BW_ERROR_MEMORY;
    if (result == BW_OK)
        result = bw_space_observe(state);
    if (result == BW_OK)
        result = bw_space_join_saves(state);
    if (result != BW_OK) {
        bw_world_forget(world, state);
        bw_scene_space_destroy(state);
        return result;
    }
    *out = state;
    return BW_OK;
}

void
bw_scene_space_destroy(bw_scene_space_state *state)
{
    if (!state)
        return;

    const bw_allocator allocator = state->allocator;
    if (state->pathfinder.closing)
        state->pathfinder.closing(state->pathfinder.user);
    bw_walk_release(state);
    bw_triggers_release(state);
    bw_lights_release(state);
    bw_solids_release(&state->solids);
    bw_slab_release(&state->parts, &allocator, sizeof(bw_part));
    bw_release(&allocator, state, 1, sizeof *state);
}

const bw_space *
bw_scene_space(const bw_scene *scene)
{
    return &bw_scene_get_space_state(scene)->space;
}

bw_result
bw_scene_replace_space(bw_scene *scene, const bw_space *space)
{
    bw_space_state *state = bw_scene_get_space_state(scene);
    bw_space given = { 0 };

    if (!bw_adopt_definition(&given, sizeof given, space,
                             offsetof(bw_space, user) + sizeof given.user))
        return BW_ERROR_ARGUMENT;

    /* The scene's own functions would call themselves for ever. */
    const bool is_own = given.user == state;
    if (given.cast && !(is_own && given.cast == cast))
        state->caster = given;
    if (given.light && !(is_own && given.light == light))
        state->lighter = given;
    if (given.locate && !(is_own && given.locate == locate))
        state->locator = given;
    if (given.find_path && !(is_own && given.find_path == find_path)) {
        state->router = given;
        bw_walk_note_change(state, bw_box_grow((bw_box){ 0 }, INFINITY, INFINITY));
    }
    return BW_OK;
}

bw_result
bw_scene_update(bw_scene *scene, double dt)
{
    bw_space_state *state = bw_scene_get_space_state(scene);

    if (!(dt >= 0 && isfinite(dt)))
        return BW_ERROR_ARGUMENT;
    if (state->updating || bw_world_is_busy(state->world))
        return BW_ERROR_BUSY;

    state->updating = true;
    if (state->behind)
        bw_space_catch_up(state);
    bw_triggers_look(state);

    const bw_result walked = bw_walk_update(state, dt);
    const bw_result fired = bw_triggers_fire(state);
    state->updating = false;
    if (state->behind)
        return BW_ERROR_MEMORY;
    return walked != BW_OK ? walked : fired;
}
