/* What the parts of the built-in space share. */
#pragma once

#include "scene/space/solids.h"
#include "scene/space/space.h"

#define BW_KNEE_HEIGHT 0.45f /* What is lower does not stop one who walks in a straight line. */

/* The built-in type that an entity has or extends. */
typedef enum {
    BW_PART_BLOCK,
    BW_PART_MESH,
    BW_PART_DOOR,
    BW_PART_LIGHT,
    BW_PART_AMBIENT,
    BW_PART_TRIGGER,
    BW_PART_WAYPOINT,
    BW_PART_SPAWN_POINT,
    BW_PART_OTHER,
    BW_PART_FOLDER
} bw_part_role;

/* An entity's part in the space. */
typedef struct {
    uint32_t generation; /* 0 while the slot has no entity of the scene. */
    uint32_t item;       /* The number of its solid, lamp or zone, or 0. */
    uint32_t visitor, walker;
    uint8_t role;
    bool on; /* A door is open, or a light is on. */
} bw_part;

typedef struct {
    bw_vec3 from, to;
    float within; /* Where the goal itself is out of reach, a path may end so far from it. */
    bool at_once; /* Never BW_PATH_PENDING: a floor that is out of date will do. */
} bw_path_request;

/* Navigation, which is a library of its own. */
typedef struct {
    bw_path_status (*find)(void *user, const bw_path_request *request, bw_path *path);
    /* A wall or door has come or gone there, or with `only_lock`, a door was locked or unlocked. */
    void (*changed)(void *user, bw_box where, bool only_lock);
    void (*closing)(void *user);
    void *user;
} bw_pathfinder;

typedef struct {
    bw_entity_id entity;
    bw_walk_status status;
    int32_t serial; /* Tells one walk from the next. */
    bw_vec3 goal;
    bw_entity_id followed; /* If not none, the goal goes with it. */
    float speed, within;
    bw_token token; /* Of the node that waits for the end, */
    double pause;   /* or for these seconds to pass. */
    /* The latest failure that was logged, which a tree that tries again does not repeat. */
    int32_t logged_reason;
    bw_vec3 logged_goal;

    /* The rest can be planned anew. */
    bool planned;
    bw_vec3 at;
    bw_vec3 *points;
    uint32_t next, count, capacity;
} bw_walker;

/* Where the level has changed lately. When they run out, the last one grows. */
typedef struct {
    bw_box boxes[16];
    uint32_t count;
} bw_changes;

typedef struct bw_crossing bw_crossing;

typedef struct {
    bw_grid grid;
    bw_slab zones, visitors, contacts;
    uint32_t first_moved, last_moved; /* Visitors. */
    bw_box changed;                   /* Around the zones that came, went or moved. */
    bw_crossing *crossings;           /* To be told at the end of the update. */
    uint32_t crossing_count, crossing_capacity;
} bw_triggers;

typedef struct {
    bw_grid grid;
    bw_slab lamps;
    uint32_t count; /* Also those that are off. */
    float ambient;  /* Negative if no entity sets it. */
} bw_lights;

struct bw_scene_space_state {
    bw_scene *scene;
    bw_world *world;
    bw_allocator allocator;
    bw_space space;                            /* What is handed out. */
    bw_space caster, router, lighter, locator; /* Each is used for one function, and its user. */
    bw_pathfinder pathfinder;
    bw_entity_type_id types[BW_PART_OTHER];
    struct {
        bw_property_id size, solid, open, locked, on, intensity, range, level, enabled, once, only,
            wait;
    } properties;

    bw_slab parts; /* By slot. */
    bw_solids solids;
    uint32_t block_count;
    bw_lights lights;
    bw_triggers triggers;
    bw_slab walkers;
    int32_t walk_serial;
    bw_changes changes, earlier_changes;
    bool updating;
    bool behind; /* Memory ran out while following the scene, so all must be looked at again. */
};

typedef bw_scene_space_state bw_space_state;

/* NULL if the entity is not in the scene. */
static inline bw_part *
bw_space_part(const bw_space_state *state, bw_entity_id entity)
{
    if (entity.generation == 0 || entity.slot / BW_SLAB_CHUNK >= state->parts.chunk_count)
        return NULL;

    bw_part *part = BW_SLAB_AT(bw_part, &state->parts, entity.slot);
    return part->generation == entity.generation ? part : NULL;
}

/* All zero if it has no such property. */
static inline bw_value
bw_space_read(const bw_space_state *state, bw_entity_id entity, bw_property_id property)
{
    bw_value value;

    if (bw_scene_get(state->scene, entity, property, &value) != BW_OK)
        memset(&value, 0, sizeof value);
    return value;
}

/* None at the top. */
static inline bw_entity_id
bw_space_parent(const bw_space_state *state, bw_entity_id entity)
{
    bw_entity_info info;

    bw_scene_describe(state->scene, entity, &info);
    return info.parent;
}

/* parts.c */
bw_result bw_space_observe(bw_space_state *state);
/* Brings the entity's part up to date. `by` is who changed it. */
void bw_space_refresh(bw_space_state *state, bw_entity_id entity, bw_entity_id by);
void bw_space_catch_up(bw_space_state *state);

/* lights.c */
void bw_lights_refresh(bw_space_state *state, bw_entity_id entity, bw_part *part);
void bw_lights_remove(bw_space_state *state, bw_part *part);
void bw_lights_find_ambient(bw_space_state *state);
float bw_lights_measure(void *state, bw_vec3 at);
void bw_lights_release(bw_space_state *state);

/* triggers.c */
void bw_triggers_refresh(bw_space_state *state, bw_entity_id entity, bw_part *part);
void bw_triggers_remove(bw_space_state *state, bw_part *part);
/* Makes the entity one that triggers notice, and has the next update look where it is. */
void bw_triggers_watch(bw_space_state *state, bw_entity_id entity, bw_part *part);
void bw_triggers_forget(bw_space_state *state, bw_entity_id entity, uint32_t number);
/* The visitor has gone there in a straight line. */
void bw_triggers_follow(bw_space_state *state, uint32_t number, bw_vec3 to);
void bw_triggers_look(bw_space_state *state);
bw_result bw_triggers_fire(bw_space_state *state);
void bw_triggers_release(bw_space_state *state);

/* paths.c */
bw_path_status bw_paths_find(bw_space_state *state, const bw_path_request *request, bw_path *path);

/* Counts and measures a point, and stores it if there is room. `previous` is unused for the first.
 */
static inline void
bw_path_append(bw_path *path, bw_vec3 previous, bw_vec3 point)
{
    if (path->count > 0)
        path->length += bw_point_distance(previous, point);
    if (path->count < path->capacity)
        path->points[path->count] = point;
    path->count++;
}

/* walk.c */
/* NULL if it has never walked. */
bw_walker *bw_walk_find(const bw_space_state *state, bw_entity_id entity);
bw_result bw_walk_start(bw_space_state *state, bw_entity_id entity, bw_vec3 goal, float speed,
                        float within);
/* Its solid, and those of its descendants, are no walls any more. */
void bw_walk_lift(bw_space_state *state, bw_entity_id top);
void bw_walk_note_change(bw_space_state *state, bw_box where);
bw_result bw_walk_update(bw_space_state *state, double dt);
void bw_walk_forget(bw_space_state *state, uint32_t number);
void bw_walk_release(bw_space_state *state);

/* save.c */
bw_result bw_space_join_saves(bw_space_state *state);

/* nodes.c */
bw_result bw_space_bind(bw_space_state *state);
