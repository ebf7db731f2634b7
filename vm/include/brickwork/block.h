/* Blocks: the floors, walls and ramps of a level. Units are metres and degrees, and Z is up. */
#ifndef BRICKWORK_BLOCK_H
#define BRICKWORK_BLOCK_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BW_BLOCK_MAX_VERTICES 14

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

#ifdef __cplusplus
}
#endif

#endif
