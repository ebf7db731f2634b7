/* Blocks: the floors, walls and ramps of a level. Units are metres and degrees, and Z is up. */
#ifndef BRICKWORK_BLOCK_H
#define BRICKWORK_BLOCK_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BW_BLOCK_MAX_VERTICES 14
#define BW_BLOCK_MAX_TRIANGLES (4 * BW_BLOCK_MAX_VERTICES - 4)

/* Side i runs from vertex i to the next, and is surface BW_SURFACE_SIDES + i. */
enum {
    BW_SURFACE_TOP,
    BW_SURFACE_BOTTOM,
    BW_SURFACE_SIDES
};

typedef struct {
    const char *texture; /* NULL or "" for none. */
    float offset_u, offset_v;
    float scale; /* Metres for one repeat. 0 stands for 1. */
    float angle;
} bw_surface;

typedef struct {
    float x, y;
    float rise; /* Added to the block's top here, for a slope. */
} bw_block_vertex;

/* A convex outline, counter-clockwise, in the space of its entity. */
typedef struct {
    uint32_t vertex_count;
    bw_block_vertex vertices[BW_BLOCK_MAX_VERTICES];
    float bottom, top;
    bw_surface surfaces[BW_SURFACE_SIDES + BW_BLOCK_MAX_VERTICES];
} bw_block;

/* Turns a clockwise outline round; rises stay with their vertices and surfaces with their edges.
   BW_ERROR_ARGUMENT, with the reason in `error` (which may be NULL), if it is no convex solid; the
   block then stays as it was. The functions below take a block that has passed. */
BW_API bw_result bw_block_normalize(bw_block *block, bw_error *error);

/* The height of the top above that point. False if the point is outside the outline. */
BW_API bool bw_block_height(const bw_block *block, float x, float y, float *height);

/* In repeats of a texture: u runs right, and v down. */
typedef struct {
    float u, v;
} bw_uv;

typedef struct {
    bw_vec3 corners[3]; /* Counter-clockwise, seen from outside. */
    bw_uv uv[3];
    bw_vec3 normal; /* Outward, of length 1. */
    uint32_t surface;
} bw_triangle;

/* Writes 4n - 4 triangles for n vertices, surface by surface, and returns that number. Where a
   wedge comes to an edge, some have no area. */
BW_API uint32_t bw_block_triangles(const bw_block *block,
                                   bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES]);

#ifdef __cplusplus
}
#endif

#endif
