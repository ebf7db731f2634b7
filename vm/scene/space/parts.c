/* Follows the scene: keeps each entity's solid, lamp or zone as its place and properties say, and
   serves the inputs of the built-in types. */
#include "core/world/world.h"
#include "scene/space/state.h"

static const bw_entity_id nobody = { 0, 0 };

static bw_part_role
role_of(const bw_space_state *state, bw_entity_type_id type)
{
    if (type.index == 0)
        return BW_PART_FOLDER;
    for (; type.index != 0; type = bw_scene_type_base(state->scene, type)) {
        for (int role = 0; role < BW_PART_OTHER; role++) {
            if (state->types[role].index == type.index)
                return (bw_part_role)role;
        }
    }
    return BW_PART_OTHER;
}

/* ---- Solids ---- */

/* Tells those who care of a solid whose flags go from `before` to `after`. */
static void
announce(bw_space_state *state, uint32_t solid, uint32_t before, uint32_t after)
{
    const uint32_t flipped = before ^ after;

    if (!(flipped & (BW_SOLID_WALL | BW_SOLID_DOOR | BW_SOLID_LOCKED)))
        return;

    const bw_box where =
        *bw_grid_box(&state->solids.grid, bw_solids_at(&state->solids, solid)->handle);
    bw_walk_note_change(state, where);
    if (state->pathfinder.changed)
        state->pathfinder.changed(state->pathfinder.user, where,
                                  !(flipped & (BW_SOLID_WALL | BW_SOLID_DOOR)));
}

static void
remove_solid(bw_space_state *state, bw_part *part)
{
    if (part->item == 0)
        return;
    announce(state, part->item, bw_solids_at(&state->solids, part->item)->flags, 0);
    bw_solids_remove(&state->solids, part->item);
    part->item = 0;
}

static void
set_solid(bw_space_state *state, bw_entity_id entity, bw_part *part, const bw_prism *prism,
          uint32_t flags)
{
    if (part->item != 0) {
        const bw_prism old = bw_solids_prism(&state->solids, part->item);
        bw_solid *solid = bw_solids_at(&state->solids, part->item);
        const uint32_t before = solid->flags;

        if (bw_prisms_equal(&old, prism)) {
            solid->flags = (uint16_t)flags;
            announce(state, part->item, before, flags);
            return;
        }
    }
    remove_solid(state, part);

    const bw_result result = bw_solids_add(&state->solids, prism, entity, flags, &part->item);
    if (result == BW_OK)
        announce(state, part->item, 0, flags);
    else if (result == BW_ERROR_MEMORY)
        state->behind = true;
}

/* What walks, or is carried by one who does, stops rays but cuts no hole in the floor. */
static uint32_t
wall_unless_walking(const bw_space_state *state, bw_entity_id entity)
{
    for (; state->walkers.last > 0 && entity.generation != 0;
         entity = bw_space_parent(state, entity)) {
        if (bw_walk_find(state, entity))
            return 0;
    }
    return BW_SOLID_WALL;
}

static void
refresh_solid(bw_space_state *state, bw_entity_id entity, bw_part *part)
{
    uint32_t flags = BW_SOLID_OPAQUE;
    bw_block block;
    bw_prism prism;
    bw_pose pose;
    float scale;

    if (!bw_scene_locate(state->scene, entity, &pose, &scale) ||
        (part->role == BW_PART_BLOCK && !bw_scene_get_block(state->scene, entity, &block)) ||
        (part->role == BW_PART_MESH &&
         !bw_space_read(state, entity, state->properties.solid).boolean)) {
        remove_solid(state, part);
        return;
    }
    if (part->role == BW_PART_BLOCK) {
        prism = bw_prism_of_block(&block, pose, scale);
    } else {
        prism = bw_prism_of_size(bw_space_read(state, entity, state->properties.size).vec3, pose,
                                 scale);
        flags |= BW_SOLID_BELONGING;
    }
    if (part->role == BW_PART_DOOR) {
        flags = BW_SOLID_DOOR | (part->on ? 0 : flags | BW_SOLID_SHUT);
        if (bw_space_read(state, entity, state->properties.locked).boolean)
            flags |= BW_SOLID_LOCKED;
    } else {
        flags |= wall_unless_walking(state, entity);
    }
    set_solid(state, entity, part, &prism, flags);
}

/* ---- Any part ---- */

static void
refresh_item(bw_space_state *state, bw_entity_id entity, bw_part *part)
{
    switch ((bw_part_role)part->role) {
    case BW_PART_DOOR:
        part->on = bw_space_read(state, entity, state->properties.open).boolean;
        refresh_solid(state, entity, part);
        break;
    case BW_PART_BLOCK:
    case BW_PART_MESH:
        refresh_solid(state, entity, part);
        break;
    case BW_PART_LIGHT:
        part->on = bw_space_read(state, entity, state->properties.on).boolean;
        bw_lights_refresh(state, entity, part);
        break;
    case BW_PART_AMBIENT:
        bw_lights_find_ambient(state);
        break;
    case BW_PART_TRIGGER:
        bw_triggers_refresh(state, entity, part);
        break;
    default:
        break;
    }
}

void
bw_space_refresh(bw_space_state *state, bw_entity_id entity, bw_entity_id by)
{
    bw_part *part = bw_space_part(state, entity);

    if (!part)
        return;

    const bool was_on = part->on;
    refresh_item(state, entity, part);
    if (part->on == was_on)
        return;
    if (part->role == BW_PART_DOOR)
        bw_scene_fire(state->scene, entity, part->on ? "Opened" : "Closed", by);
    else
        bw_scene_fire(state->scene, entity, part->on ? "TurnedOn" : "TurnedOff", by);
}

static bool
is_agent(const bw_space_state *state, bw_entity_id entity)
{
    const bw_agent *agent = bw_world_entity(state->world, entity);

    return agent && agent->breed != 0;
}

static bool
is_fixture(const bw_part *part)
{
    return part->role != BW_PART_MESH && part->role < BW_PART_OTHER;
}

/* Whether an ancestor is one that triggers notice. */
static bool
is_carried(const bw_space_state *state, bw_entity_id entity)
{
    while ((entity = bw_space_parent(state, entity)).generation != 0) {
        const bw_part *part = bw_space_part(state, entity);
        if (part && part->visitor != 0)
            return true;
    }
    return false;
}

static void
appeared(void *user, bw_entity_id entity)
{
    bw_space_state *state = user;
    bw_entity_info info;

    if (!bw_scene_describe(state->scene, entity, &info))
        return;
    if (entity.slot / BW_SLAB_CHUNK >= state->parts.chunk_count &&
        !bw_slab_extend(&state->parts, &state->allocator, entity.slot, sizeof(bw_part))) {
        state->behind = true;
        return;
    }

    bw_part *part = bw_space_part(state, entity);
    if (!part) {
        part = BW_SLAB_AT(bw_part, &state->parts, entity.slot);
        *part = (bw_part){ .generation = entity.generation,
                           .role = (uint8_t)role_of(state, info.type) };
        state->block_count += part->role == BW_PART_BLOCK;
        state->lights.count += part->role == BW_PART_LIGHT;
    }
    refresh_item(state, entity, part);
    if (part->visitor != 0 || part->walker != 0 ||
        (!is_fixture(part) &&
         (is_agent(state, entity) || (!info.brick && !is_carried(state, entity)))))
        bw_triggers_watch(state, entity, part);
}

static void
vanishing(void *user, bw_entity_id entity)
{
    bw_space_state *state = user;
    bw_part *part = bw_space_part(state, entity);

    if (!part)
        return;

    const bw_part gone = *part;
    if (gone.role <= BW_PART_DOOR) {
        remove_solid(state, part);
        state->block_count -= gone.role == BW_PART_BLOCK;
    } else if (gone.role == BW_PART_LIGHT) {
        bw_lights_remove(state, part);
        state->lights.count--;
    } else if (gone.role == BW_PART_TRIGGER) {
        bw_triggers_remove(state, part);
    }
    *part = (bw_part){ 0 };
    if (gone.role == BW_PART_AMBIENT)
        bw_lights_find_ambient(state);
    if (gone.walker != 0)
        bw_walk_forget(state, gone.walker);
    if (gone.visitor != 0)
        bw_triggers_forget(state, entity, gone.visitor);
}

/* Quietly: the tokens and the triggers are those of a world that is gone. */
static void
reset(void *user)
{
    bw_space_state *state = user;

    bw_walk_release(state);
    for (uint32_t slot = 0; slot < state->parts.chunk_count * BW_SLAB_CHUNK; slot++) {
        bw_part *part = BW_SLAB_AT(bw_part, &state->parts, slot);

        part->walker = part->visitor = 0;
        vanishing(state, (bw_entity_id){ slot, part->generation });
    }
    bw_triggers_release(state);
    state->triggers = (bw_triggers){ .changed = BW_BOX_EMPTY };
    state->lights.ambient = -1;
}

static void
moved(void *user, bw_entity_id entity)
{
    bw_space_state *state = user;
    bw_part *part = bw_space_part(state, entity);

    if (!part)
        return;
    if (part->visitor != 0 ||
        (!is_fixture(part) && part->role != BW_PART_FOLDER && !is_carried(state, entity)))
        bw_triggers_watch(state, entity, part);
    bw_space_refresh(state, entity, nobody);
}

static void
changed(void *user, bw_entity_id entity, bw_property_id property, bw_entity_id by)
{
    (void)property;
    bw_space_refresh(user, entity, by);
}

/* ---- Inputs ---- */

static void
set_flag(bw_space_state *state, bw_entity_id entity, bw_property_id property, bool flag,
         bw_entity_id by)
{
    bw_scene_set(state->scene, entity, property, (bw_value){ .boolean = flag }, by);
}

static void
work_door(bw_space_state *state, bw_entity_id door, bool is_open, const char *input,
          bw_entity_id by)
{
    const bool toggles = strcmp(input, "Toggle") == 0;

    if (strcmp(input, "Open") == 0 || (toggles && !is_open)) {
        if (!bw_space_read(state, door, state->properties.locked).boolean)
            set_flag(state, door, state->properties.open, true, by);
        else if (!is_open)
            bw_scene_fire(state->scene, door, "Rattled", by);
    } else if (strcmp(input, "Close") == 0 || toggles) {
        set_flag(state, door, state->properties.open, false, by);
    } else if (strcmp(input, "Lock") == 0) {
        set_flag(state, door, state->properties.locked, true, by);
        set_flag(state, door, state->properties.open, false, by);
    } else if (strcmp(input, "Unlock") == 0) {
        set_flag(state, door, state->properties.locked, false, by);
    }
}

static void
received(void *user, bw_entity_id entity, const char *input, bw_entity_id by)
{
    bw_space_state *state = user;
    const bw_part *part = bw_space_part(state, entity);

    if (!part)
        return;
    if (part->role == BW_PART_DOOR) {
        work_door(state, entity, bw_space_read(state, entity, state->properties.open).boolean,
                  input, by);
    } else if (part->role == BW_PART_LIGHT) {
        const bw_property_id on = state->properties.on;
        if (strcmp(input, "Toggle") == 0)
            set_flag(state, entity, on, !bw_space_read(state, entity, on).boolean, by);
        else if (strcmp(input, "TurnOn") == 0 || strcmp(input, "TurnOff") == 0)
            set_flag(state, entity, on, strcmp(input, "TurnOn") == 0, by);
    } else if (part->role == BW_PART_TRIGGER) {
        if (strcmp(input, "Enable") == 0 || strcmp(input, "Disable") == 0)
            set_flag(state, entity, state->properties.enabled, strcmp(input, "Enable") == 0, by);
    }
}

bw_result
bw_space_observe(bw_space_state *state)
{
    return bw_scene_observe(
        state->scene,
        &(bw_scene_observer)BW_SCENE_OBSERVER(.appeared = appeared, .vanishing = vanishing,
                                              .moved = moved, .changed = changed,
                                              .received = received, .reset = reset, .user = state));
}

void
bw_space_catch_up(bw_space_state *state)
{
    const bw_entity_type_id any = { 0 };

    state->behind = false;
    for (bw_entity_id entity = nobody;
         (entity = bw_scene_next(state->scene, any, entity)).generation != 0;)
        appeared(state, entity);
}
