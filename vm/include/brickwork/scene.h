/* Scenes: levels that are composed from bricks, and entities with typed properties in a hierarchy.

   A bw_scene serves one world, on that world's thread. Its entities are the world's: one that has
   a tree is an agent, and bw_entity_destroy() destroys it with its descendants, for good. */
#ifndef BRICKWORK_SCENE_H
#define BRICKWORK_SCENE_H

#include <brickwork/block.h>
#include <brickwork/space.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_scene bw_scene;

/* Looked up once by name, and valid for the life of their scene. Zero is "none". */
typedef struct {
    uint32_t index;
} bw_entity_type_id;
typedef struct {
    uint32_t index;
} bw_property_id;

/* Binds the nodes of "brickwork:scene". Not from a callback. On failure, *out is NULL. */
BW_API bw_result bw_scene_create(bw_world *world, bw_scene **out);
/* Only after the world is destroyed, which halts the nodes that still run. Accepts NULL. */
BW_API void bw_scene_destroy(bw_scene *scene);
/* Explains the latest failure. */
BW_API const char *bw_scene_error(const bw_scene *scene);
BW_API bw_world *bw_scene_world(const bw_scene *scene);

/* Moves those who walk, and fires triggers. Call it before each bw_world_update(). */
BW_API bw_result bw_scene_update(bw_scene *scene, double dt);

/* ---- Bricks ---- */

/* Retains `program`, links it unless it is linked, and learns its entity types and bricks. A brick,
   type or tree whose name is known already stays as it is. Not from a callback. On failure the
   scene is unchanged. */
BW_API bw_result bw_scene_add(bw_scene *scene, bw_program *program);
/* Hot reload: as bw_world_replace(), and the types and bricks of `program` take the place of those
   that `old` brought. Entities keep their ids and what the game has written, and the same bricks
   stay on. The strings that the scene has given out end here. Not from a callback. On failure
   the scene is unchanged, unless memory runs out as new entities are made: then call it again. */
BW_API bw_result bw_scene_replace(bw_scene *scene, bw_program *old, bw_program *program);
/* Switches a brick, with those that it uses. NULL is the one that the latest added program was
   compiled from. A brick that another uses stays in the scene while that one does. Not from a
   callback. On failure the scene is unchanged, except that memory may run out as agents are handed
   their values: the brick is then switched, and a second call hands over the rest. */
BW_API bw_result bw_scene_switch(bw_scene *scene, const char *brick, bool on);
/* The bricks in the scene, in load order from 0. NULL past the end. */
BW_API const char *bw_scene_brick(const bw_scene *scene, uint32_t index);

/* ---- Entities ---- */

/* The strings belong to the scene, and last until bw_scene_replace(). */
typedef struct {
    const char *id;         /* "" for one that was spawned without. */
    const char *name;       /* For people; its id if it has none. */
    const char *brick;      /* NULL for one that was spawned. */
    bw_entity_type_id type; /* None for a folder. */
    bw_entity_id parent, first_child, next_sibling;
} bw_entity_info;

/* None if there is no such entity now. */
BW_API bw_entity_id bw_scene_find(const bw_scene *scene, const char *id);
/* False, and all zero, if the entity is not in the scene. */
BW_API bool bw_scene_describe(const bw_scene *scene, bw_entity_id entity, bw_entity_info *info);
/* Goes through the entities of a type and of those that extend it, or through all if `type` is
   none. `previous` is none at first, and so is the result at the end. */
BW_API bw_entity_id bw_scene_next(const bw_scene *scene, bw_entity_type_id type,
                                  bw_entity_id previous);

/* The id also serves for a type that a later program brings. "Door" is the game's own if it has
   one, and "_Door" always ours. None only if memory runs out. */
BW_API bw_entity_type_id bw_scene_find_type(bw_scene *scene, const char *name);
BW_API const char *bw_scene_type_name(const bw_scene *scene, bw_entity_type_id type);
/* The type that it extends, or none. */
BW_API bw_entity_type_id bw_scene_type_base(const bw_scene *scene, bw_entity_type_id type);
/* Whether the entity has that type, or one that extends it. */
BW_API bool bw_scene_is(const bw_scene *scene, bw_entity_id entity, bw_entity_type_id type);

typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    bw_entity_type_id type;
    const char *id; /* Optional. No other entity may have it. */
    bw_entity_id parent;
    bw_pose pose; /* In the level, whatever its parent. */
} bw_spawn_def;

#define BW_SPAWN_DEF(...) BW_DEF(bw_spawn_def, __VA_ARGS__)

/* On failure, *out is none. */
BW_API bw_result bw_scene_spawn(bw_scene *scene, const bw_spawn_def *def, bw_entity_id *out);

/* ---- Places ---- */

/* In the level, with the transforms of its ancestors applied. `scale` may be NULL. */
BW_API bool bw_scene_locate(const bw_scene *scene, bw_entity_id entity, bw_pose *pose,
                            float *scale);
/* Puts it there in the level. Its descendants go along. */
BW_API bw_result bw_scene_place(bw_scene *scene, bw_entity_id entity, bw_pose pose);
/* Gives it another parent, or none, and leaves it where it is in the level. */
BW_API bw_result bw_scene_set_parent(bw_scene *scene, bw_entity_id entity, bw_entity_id parent);
/* False if the entity is no block. Texture names belong to the scene. */
BW_API bool bw_scene_get_block(const bw_scene *scene, bw_entity_id entity, bw_block *block);

/* ---- Properties ---- */

/* `type` is spelled as in the source. The id also serves for a property that a later program
   brings. Every entity has "_position" (vec3), "_rotation" and "_scale" (float), all relative to
   its parent, and "_tree" (tree) and "_group" (int). None only if memory runs out. */
BW_API bw_property_id bw_scene_find_property(bw_scene *scene, const char *name, const char *type);

/* BW_ERROR_NOT_FOUND if the entity's type has no such property. A string or list lasts until the
   next call of this function, or until the scene or the world changes. */
BW_API bw_result bw_scene_get(bw_scene *scene, bw_entity_id entity, bw_property_id property,
                              bw_value *out);
/* The value beats all overrides from now on. `by` is who did it, or none. */
BW_API bw_result bw_scene_set(bw_scene *scene, bw_entity_id entity, bw_property_id property,
                              bw_value value, bw_entity_id by);

/* ---- Events and inputs ---- */

/* Fires one of the entity's events: its own tree gets it, and so does each input that is wired to
   it. `by` is who caused it, or none. BW_ERROR_NOT_FOUND if its type has no such event. */
BW_API bw_result bw_scene_fire(bw_scene *scene, bw_entity_id entity, const char *event,
                               bw_entity_id by);
/* The same for one of its inputs, as if by a wire. */
BW_API bw_result bw_scene_send(bw_scene *scene, bw_entity_id entity, const char *input,
                               bw_entity_id by);

/* ---- Following the scene ---- */

/* For a renderer, a physics engine, or a module. Each function is optional. They may read the
   scene, set properties, fire and send, but not add or switch bricks. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    /* When a brick is switched, all of its entities are in place before the first call. */
    void (*appeared)(void *user, bw_entity_id entity);
    /* The scene can still be asked about it. */
    void (*vanishing)(void *user, bw_entity_id entity);
    /* Also called for each descendant. */
    void (*moved)(void *user, bw_entity_id entity);
    /* By a brick or by bw_scene_set(), and not for a transform. */
    void (*changed)(void *user, bw_entity_id entity, bw_property_id property, bw_entity_id by);
    void (*fired)(void *user, bw_entity_id entity, const char *event, bw_entity_id by);
    void (*received)(void *user, bw_entity_id entity, const char *input, bw_entity_id by);
    /* A save is being loaded: all entities are gone, and its own are about to appear. Without this
       function, `vanishing` is called for each, though the world no longer has it. */
    void (*reset)(void *user);
    void *user;
} bw_scene_observer;

#define BW_SCENE_OBSERVER(...) BW_DEF(bw_scene_observer, __VA_ARGS__)

/* `appeared` is called at once for what is there already. Not from a callback. */
BW_API bw_result bw_scene_observe(bw_scene *scene, const bw_scene_observer *observer);
/* Drops the observers that have that `user`. Not from a callback. */
BW_API void bw_scene_forget(bw_scene *scene, const void *user);

/* ---- The space ---- */

/* Rays, paths, light and places in this scene, for the other modules and for the game. It stays
   valid, and follows bw_scene_replace_space(). None of its functions is NULL. */
BW_API const bw_space *bw_scene_space(const bw_scene *scene);
/* Each function that is not NULL takes the place of the one in use. */
BW_API bw_result bw_scene_replace_space(bw_scene *scene, const bw_space *space);

/* ---- Walking ---- */

typedef enum {
    BW_WALK_NONE, /* It has not walked, or was stopped. */
    BW_WALK_UNDER_WAY,
    BW_WALK_ARRIVED,
    BW_WALK_UNREACHABLE,
    BW_WALK_LOCKED,
    BW_WALK_OFF_FLOOR
} bw_walk_status;

/* Has each bw_scene_update() move the entity along a path, at `speed` metres a second, until it is
   `within` metres of the goal. It opens the doors on its way. This replaces an earlier walk. */
BW_API bw_result bw_scene_walk(bw_scene *scene, bw_entity_id entity, bw_vec3 goal, float speed,
                               float within);
BW_API void bw_scene_stop_walking(bw_scene *scene, bw_entity_id entity);
/* `rest`, which may be NULL, gets the way that is left. */
BW_API bw_walk_status bw_scene_walk_status(const bw_scene *scene, bw_entity_id entity,
                                           bw_path *rest);

#ifdef __cplusplus
}
#endif

#endif
