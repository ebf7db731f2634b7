/* Makes a brick while the game runs, such as a mission that a player has built. The result is a
   compiled brick like any other: store it, and give it to bw_program_load() and bw_scene_add().

   The rules are those of a brick's source. Each call checks them against the types and bricks that
   the scene has been given, whether they are on or not. One that is refused changes nothing, and
   bw_scene_error() says why. Once memory has run out, the brick cannot be saved. An entity must be
   added before anything names it. */
#ifndef BRICKWORK_BRICK_H
#define BRICKWORK_BRICK_H

#include <brickwork/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_brick bw_brick;

/* No brick uses one of a later layer. */
typedef enum {
    BW_BRICK_LIBRARY,
    BW_BRICK_LOCATION, /* At most one in a scene. */
    BW_BRICK_AMBIENT,
    BW_BRICK_MISSION
} bw_layer;

/* The scene must outlive the result. On failure, *out is NULL. */
BW_API bw_result bw_brick_create(bw_scene *scene, const char *name, bw_layer layer, bw_brick **out);
/* Accepts NULL. */
BW_API void bw_brick_destroy(bw_brick *brick);

BW_API bw_result bw_brick_use(bw_brick *brick, const char *other);

typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    const char *id;
    const char *type;      /* NULL for a folder or a block. */
    const char *name;      /* Optional. */
    const char *parent;    /* Optional: an id. */
    bw_pose pose;          /* As seen from the parent. */
    const bw_block *block; /* Optional. */
} bw_brick_entity;

#define BW_BRICK_ENTITY(...) BW_DEF(bw_brick_entity, __VA_ARGS__)

BW_API bw_result bw_brick_add(bw_brick *brick, const bw_brick_entity *entity);
/* Sets a property of one of its own entities, or overrides that of another's. An entity is given by
   its id and a tree by its name, each as a string that is empty for none. */
BW_API bw_result bw_brick_set(bw_brick *brick, const char *entity, bw_property_id property,
                              bw_value value);
BW_API bw_result bw_brick_delete(bw_brick *brick, const char *entity);
BW_API bw_result bw_brick_connect(bw_brick *brick, const char *from, const char *event,
                                  const char *to, const char *input);
BW_API bw_result bw_brick_disconnect(bw_brick *brick, const char *from, const char *event,
                                     const char *to, const char *input);

/* The bytes of a .bwc file. They last until the brick is next saved, or destroyed. */
BW_API bw_result bw_brick_save(bw_brick *brick, const void **bytes, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
