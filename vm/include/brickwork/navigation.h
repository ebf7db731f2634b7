/* Paths around walls, for a scene: a library of its own (brickwork-navigation), on Recast and
   Detour. It keeps a mesh of the floors in square tiles, and rebuilds those that a change touches.

   It belongs to its scene's thread. Units are metres and degrees. The mesh is in the world's
   memory; what Recast and Detour work with comes from their own allocator. */
#ifndef BRICKWORK_NAVIGATION_H
#define BRICKWORK_NAVIGATION_H

#include <brickwork/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_navigation bw_navigation;

typedef struct {
    size_t size;          /* Set by the default: lets the struct grow. */
    float radius, height; /* Of those who walk. */
    float step;           /* The highest that they climb. */
    float slope;          /* The steepest that they walk on, up to 60. */
    float cell; /* The grain of the mesh, from radius / 16 to radius. A tile has 64 by 64. */
    /* The budget of bw_navigation_update(). With 0 that builds nothing: each search first builds
       the tiles that it needs, and none is ever BW_PATH_PENDING. */
    uint32_t tiles_per_update;
} bw_navigation_def;

#define BW_NAVIGATION_DEF_DEFAULT                                                                  \
    BW_DEF(bw_navigation_def, .radius = 0.25f, .height = 1.8f, .step = 0.4f, .slope = 45,          \
           .cell = 0.125f, .tiles_per_update = 2)

/* From now on it finds the paths of the scene, which may have only one. No tile is built yet.
   `def` may be NULL. On failure, *out is NULL. BW_ERROR_VERSION if libbrickwork is of another
   release than this library. */
BW_API bw_result bw_navigation_create(bw_scene *scene, const bw_navigation_def *def,
                                      bw_navigation **out);
/* Before or after the scene, whose paths are then straight again. Accepts NULL. */
BW_API void bw_navigation_destroy(bw_navigation *navigation);
/* Explains the latest failure. */
BW_API const char *bw_navigation_error(const bw_navigation *navigation);

/* Builds the tiles that have waited longest, up to the budget. Call it before each
   bw_scene_update(). A tile that finds no memory waits on. BW_ERROR_ARGUMENT, once, if a part of
   the level is beyond the limits of the mesh: that part has no floor. */
BW_API bw_result bw_navigation_update(bw_navigation *navigation);
/* The same for all that wait, as after loading a level. */
BW_API bw_result bw_navigation_finish(bw_navigation *navigation);
/* How many tiles wait. */
BW_API uint32_t bw_navigation_pending(const bw_navigation *navigation);

#ifdef __cplusplus
}
#endif

#endif
