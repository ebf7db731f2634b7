/* Has the entities of a scene take part by their types and properties. */
#include "perception/module.h"

#include <brickwork/scene.h>

typedef enum {
    SENSES,
    STANCE,
    TEAM,
    DOWN,
    ON_SCREEN,
    SIZE,
    MARGIN,
    CAPACITY,
    AREAS,
    REACH,
    MUFFLING,
    SHUT_MUFFLING,
    STANDOFF,
    DOOR,
    OPEN,
    PROPERTY_COUNT
} property;

static const char *const properties[PROPERTY_COUNT][2] = {
    [SENSES] = { "senses", "string" },
    [STANCE] = { "stance", "string" },
    [TEAM] = { "team", "int" },
    [DOWN] = { "down", "bool" },
    [ON_SCREEN] = { "on_screen", "bool" },
    [SIZE] = { "size", "vec3" },
    [MARGIN] = { "margin", "float" },
    [CAPACITY] = { "capacity", "int" },
    [AREAS] = { "areas", "entity[]" },
    [REACH] = { "reach", "float" },
    [MUFFLING] = { "muffling", "float" },
    [SHUT_MUFFLING] = { "shut_muffling", "float" },
    [STANDOFF] = { "standoff", "float" },
    [DOOR] = { "door", "entity" },
    [OPEN] = { "open", "bool" },
};

/* A <change> that a property raises. */
typedef struct {
    const bw_tuned *change;
    bw_entity_type_id type;
    bw_property_id property;
} watch;

typedef struct {
    bw_bridge hooks;
    bw_perception *perception;
    bw_scene *scene;
    bw_entity_type_id types[BW_PART_BODY];
    bw_property_id properties[PROPERTY_COUNT];
    BW_TABLE(watch) watches;
    bool stale; /* The watches are. */
    bool muted; /* A save is being loaded, which has all that the scene would tell. */
} bridge;

/* Zero if the entity lacks it. */
static bw_value
get(const bridge *self, bw_entity_id entity, property which)
{
    bw_value value = { .list = { 0 } };

    if (bw_scene_get(self->scene, entity, self->properties[which], &value) != BW_OK)
        return (bw_value){ .list = { 0 } };
    return value;
}

static bool
plays(const bridge *self, bw_entity_id entity, bw_part part)
{
    return bw_scene_is(self->scene, entity, self->types[part]);
}

/* A guard with a stance is a target too. */
static bool
gives(const bridge *self, bw_entity_id entity, bw_part part)
{
    return plays(self, entity, part) ||
           (part == BW_PART_TARGET && plays(self, entity, BW_PART_GUARD));
}

static void
report(const bridge *self, bw_entity_id entity, bw_result result)
{
    const bw_error cause = self->perception->error;
    bw_entity_info info;

    if (result != BW_OK && bw_scene_describe(self->scene, entity, &info))
        bw_fail(&self->perception->error, result, "%s, for the entity \"%s\"", cause.text, info.id);
    self->perception->lacks_entities |= result == BW_ERROR_MEMORY;
    bw_sense_defer(self->perception, result);
}

static bw_result
follow_actor(const bridge *self, bw_entity_id entity)
{
    bw_perception *perception = self->perception;
    const uint32_t team = (uint32_t)get(self, entity, TEAM).integer;
    const bool is_guard = plays(self, entity, BW_PART_GUARD);
    bw_result result = BW_OK;

    if (get(self, entity, DOWN).boolean)
        return bw_perception_set_body(perception, entity);
    if (is_guard) {
        const bw_guard_def guard =
            BW_GUARD_DEF(.senses = get(self, entity, SENSES).string.text, .team = team);

        result = bw_perception_set_guard(perception, entity, &guard);
        if (result == BW_OK)
            result = bw_perception_set_on_screen(perception, entity,
                                                 get(self, entity, ON_SCREEN).boolean);
    }
    if (result != BW_OK)
        return result;

    const bw_string stance = get(self, entity, STANCE).string;
    const bw_target_def target = BW_TARGET_DEF(.stance = stance.text, .team = team);
    return is_guard && stance.length == 0 ? bw_perception_remove(perception, entity, BW_PART_TARGET)
                                          : bw_perception_set_target(perception, entity, &target);
}

static bw_result
follow_area(const bridge *self, bw_entity_id entity)
{
    const bw_vec3 size = get(self, entity, SIZE).vec3;
    const int32_t capacity = get(self, entity, CAPACITY).integer;
    bw_area_def area = BW_AREA_DEF(.margin = get(self, entity, MARGIN).number,
                                   .capacity = capacity > 0 ? (uint32_t)capacity : 0);
    float scale;

    bw_scene_locate(self->scene, entity, &area.pose, &scale);
    area.extent = (bw_vec3){ size.x * scale, size.y * scale, size.z * scale };
    return bw_perception_set_area(self->perception, entity, &area);
}

static bw_result
follow_choke(const bridge *self, bw_entity_id entity)
{
    const bw_entity_id door = get(self, entity, DOOR).entity;
    bw_choke_def choke = BW_CHOKE_DEF(.reach = get(self, entity, REACH).number,
                                      .muffling = get(self, entity, MUFFLING).number,
                                      .standoff = get(self, entity, STANDOFF).number);
    bw_pose pose;

    if (door.generation && !get(self, door, OPEN).boolean)
        choke.muffling += get(self, entity, SHUT_MUFFLING).number;
    bw_scene_locate(self->scene, entity, &pose, NULL);
    choke.position = pose.position;

    const bw_list areas = get(self, entity, AREAS).list;
    for (uint32_t side = 0; side < 2; side++)
        choke.areas[side] = bw_list_item(self->perception->world, areas, side).entity;
    return bw_perception_set_choke(self->perception, entity, &choke);
}

/* A patch or a reload may have given it another type. */
static void
leave_former_parts(const bridge *self, bw_entity_id entity)
{
    bw_perception *perception = self->perception;

    for (bw_part part = 0; part < BW_PART_BODY && entity.slot < perception->members.capacity;
         part++) {
        if (perception->members.items[entity.slot].by_type[part] && !gives(self, entity, part))
            bw_sense_leave(perception, entity, part);
    }
}

static void
on_appeared(void *user, bw_entity_id entity)
{
    const bridge *self = user;

    if (self->muted)
        return;
    leave_former_parts(self, entity);
    if (plays(self, entity, BW_PART_GUARD) || plays(self, entity, BW_PART_TARGET))
        report(self, entity, follow_actor(self, entity));
    else if (plays(self, entity, BW_PART_AREA))
        report(self, entity, follow_area(self, entity));
    else if (plays(self, entity, BW_PART_CHOKE))
        report(self, entity, follow_choke(self, entity));
    else
        return;
    for (bw_part part = 0; part < BW_PART_BODY && entity.slot < self->perception->members.capacity;
         part++)
        self->perception->members.items[entity.slot].by_type[part] = gives(self, entity, part);
}

static void
on_moved(void *user, bw_entity_id entity)
{
    const bridge *self = user;

    if (bw_sense_area(self->perception, entity) || bw_sense_choke(self->perception, entity))
        on_appeared(user, entity);
}

/* A door that is going no longer muffles. */
static void
follow_door(const bridge *self, bw_entity_id door, bool going)
{
    BW_EACH_LIVE(bw_choke, choke, self->perception->layout.chokes) {
        if (!bw_same_entity(get(self, choke->entity, DOOR).entity, door))
            continue;
        if (going)
            choke->def.muffling = fmaxf(get(self, choke->entity, MUFFLING).number, 0);
        else
            report(self, choke->entity, follow_choke(self, choke->entity));
    }
}

static void
on_vanishing(void *user, bw_entity_id entity)
{
    const bridge *self = user;
    bw_value open;

    if (!self->muted && bw_scene_get(self->scene, entity, self->properties[OPEN], &open) == BW_OK)
        follow_door(self, entity, true);
}

static bool
find_watches(bridge *self)
{
    const bw_tuned *name;

    self->watches.count = 0;
    for (uint32_t i = 1; (name = bw_symbols_at(&self->perception->tuning.names, i)); i++) {
        if (name->symbol.key.number != BW_TUNING_CHANGE || !name->data || !name->store->source ||
            !*name->data->change.type)
            continue;

        const watch found = {
            name,
            bw_scene_find_type(self->scene, name->data->change.type),
            bw_scene_find_property(self->scene, name->data->change.property, "bool"),
        };
        if (!found.type.index || !found.property.index ||
            !BW_TABLE_RESERVE(self->perception, self->watches, self->watches.count + 1U))
            return false;
        self->watches.items[self->watches.count++] = found;
    }
    self->stale = false;
    return true;
}

/* A clue stands for a departure from what guards expect, even one that they cannot notice: to open
   a door that they left open is no change. */
static void
follow_change(const bridge *self, const watch *watched, bw_entity_id entity, bw_entity_id by)
{
    bw_perception *perception = self->perception;
    bw_clue *clue = bw_clue_find(perception, entity, watched->change);
    bw_value value;

    if (clue)
        bw_clue_withdraw(perception, clue);
    if (clue || bw_sense_guard(perception, by) ||
        bw_scene_get(self->scene, entity, watched->property, &value) != BW_OK)
        return;
    clue = bw_clue_add(perception, entity, watched->change);
    if (clue)
        clue->evident = watched->change->data->change.values >> value.boolean & 1;
    else
        report(self, entity, bw_sense_starved(perception));
}

static void
on_changed(void *user, bw_entity_id entity, bw_property_id changed, bw_entity_id by)
{
    bridge *self = user;

    if (self->muted)
        return;
    for (property which = 0; which < OPEN; which++) {
        if (self->properties[which].index == changed.index)
            on_appeared(user, entity);
    }
    if (self->properties[OPEN].index == changed.index)
        follow_door(self, entity, false);
    if (self->stale && !find_watches(self))
        report(self, entity, bw_sense_starved(self->perception));
    for (uint32_t i = 0; i < self->watches.count; i++) {
        const watch *watched = &self->watches.items[i];

        if (watched->property.index == changed.index &&
            bw_scene_is(self->scene, entity, watched->type))
            follow_change(self, watched, entity, by);
    }
}

static void
on_reset(void *user)
{
    ((bridge *)user)->muted = true;
}

static void
catch_up(bw_bridge *hooks)
{
    bridge *self = (bridge *)hooks;
    bw_entity_id entity = { 0 };

    while ((entity = bw_scene_next(self->scene, (bw_entity_type_id){ 0 }, entity)).generation)
        on_appeared(self, entity);
}

static void
on_loaded(bw_bridge *hooks, bool patched)
{
    ((bridge *)hooks)->muted = false;
    if (patched)
        catch_up(hooks);
}

static void
on_retuned(bw_bridge *hooks)
{
    ((bridge *)hooks)->stale = true;
}

static void
on_stance_set(bw_bridge *hooks, bw_entity_id target, bw_value stance)
{
    const bridge *self = (bridge *)hooks;

    if (bw_scene_set(self->scene, target, self->properties[STANCE], stance, target) ==
        BW_ERROR_MEMORY)
        report(self, target, bw_sense_starved(self->perception));
}

static void
release(bw_bridge *hooks)
{
    bridge *self = (bridge *)hooks;

    BW_TABLE_RELEASE(self->perception, self->watches);
    bw_release(&self->perception->allocator, self, 1, sizeof *self);
}

bw_result
bw_perception_attach(bw_perception *perception, bw_scene *scene)
{
    static const char *const types[BW_PART_BODY] = { "_Guard", "_Target", "_Area", "_Choke" };

    if (!scene || perception->bridge || bw_scene_world(scene) != perception->world)
        return bw_fail(&perception->error, BW_ERROR_ARGUMENT,
                       "Perception takes one scene, of its own world");

    bridge *self = bw_allocate(&perception->allocator, 1, sizeof *self);
    bool found = true;
    if (!self)
        return bw_sense_starved(perception);
    self->hooks = (bw_bridge){ on_retuned, on_stance_set, on_loaded, catch_up, release };
    self->perception = perception;
    self->scene = scene;
    self->stale = true;
    for (bw_part part = 0; part < BW_PART_BODY; part++) {
        self->types[part] = bw_scene_find_type(scene, types[part]);
        found &= self->types[part].index != 0;
    }
    for (property which = 0; which < PROPERTY_COUNT; which++) {
        self->properties[which] =
            bw_scene_find_property(scene, properties[which][0], properties[which][1]);
        found &= self->properties[which].index != 0;
    }

    const bw_scene_observer observer =
        BW_SCENE_OBSERVER(.appeared = on_appeared, .vanishing = on_vanishing, .moved = on_moved,
                          .changed = on_changed, .reset = on_reset, .user = self);
    if (!found || bw_scene_observe(scene, &observer) != BW_OK) {
        release(&self->hooks);
        return bw_sense_starved(perception);
    }
    perception->bridge = &self->hooks;
    return BW_OK;
}
