/* The convex solids of a level, and rays through them. It needs no scene:

       bw_solids solids = bw_solids_make(NULL);
       const bw_prism prism = bw_prism_of_block(&block, pose, 1);
       bw_solids_add(&solids, &prism, entity, BW_SOLID_WALL | BW_SOLID_OPAQUE, &number);
       const bw_space space = BW_SPACE(.cast = bw_solids_cast, .user = &solids); */
#pragma once

#include "scene/space/grid.h"

#include <brickwork/block.h>
#include <brickwork/space.h>

typedef struct {
    float x, y;
} bw_corner;

/* A convex outline in the level, counter-clockwise, with a flat bottom and a planar top. */
typedef struct {
    uint32_t count;
    float bottom;
    float top, dx, dy; /* Its height at the first corner, and its rise for each metre. */
    bw_corner corners[BW_BLOCK_MAX_VERTICES];
} bw_prism;

/* The block is normalized. */
bw_prism bw_prism_of_block(const bw_block *block, bw_pose pose, float scale);
/* A box that is centred on the position in x and y, and stands on it. */
bw_prism bw_prism_of_size(bw_vec3 size, bw_pose pose, float scale);
bw_box bw_prism_bounds(const bw_prism *prism);
bool bw_prisms_equal(const bw_prism *a, const bw_prism *b);

enum {
    BW_SOLID_OPAQUE = 1, /* It stops rays. */
    BW_SOLID_WALL = 2,   /* One walks on it or around it. */
    BW_SOLID_DOOR = 4,
    BW_SOLID_SHUT = 8,      /* Of a door. */
    BW_SOLID_LOCKED = 16,   /* Of a door. */
    BW_SOLID_BELONGING = 32 /* A ray may ignore it for another entity's sake: see `belongs`. */
};

#define BW_SOLID_NEAR_CORNERS 4

/* One cache line. */
typedef struct {
    uint32_t handle; /* In the grid. */
    uint16_t flags, count;
    bw_entity_id entity;
    float bottom, top, dx, dy;
    union {
        bw_corner near[BW_SOLID_NEAR_CORNERS];
        uint32_t far; /* The number of a longer outline. */
    } corners;
} bw_solid;

typedef struct {
    bw_corner corners[BW_BLOCK_MAX_VERTICES];
} bw_outline;

typedef struct {
    bw_allocator allocator;
    bw_grid grid;
    bw_slab solids, outlines;
    /* Optional: whether `entity` is a part of `owner`, which a ray ignores. */
    bool (*belongs)(void *user, bw_entity_id entity, bw_entity_id owner);
    void *user;
} bw_solids;

/* `allocator` may be NULL. */
bw_solids bw_solids_make(const bw_allocator *allocator);
void bw_solids_release(bw_solids *solids);

/* *out is its number, from 1. BW_ERROR_ARGUMENT if it has no volume, or lies out of reach. */
bw_result bw_solids_add(bw_solids *solids, const bw_prism *prism, bw_entity_id entity,
                        uint32_t flags, uint32_t *out);
void bw_solids_remove(bw_solids *solids, uint32_t number);
bw_prism bw_solids_prism(const bw_solids *solids, uint32_t number);

/* The flags may be changed. */
static inline bw_solid *
bw_solids_at(const bw_solids *solids, uint32_t number)
{
    return BW_SLAB_AT(bw_solid, &solids->solids, number);
}

static inline const bw_corner *
bw_solid_corners(const bw_solids *solids, const bw_solid *solid)
{
    return solid->count <= BW_SOLID_NEAR_CORNERS
               ? solid->corners.near
               : BW_SLAB_AT(bw_outline, &solids->outlines, solid->corners.far)->corners;
}

/* Which solids a ray can hit. */
typedef struct {
    uint32_t flags;       /* Those that have any of these, */
    bool leaves, arrives; /* but with these not one that holds its start, or its end. */
} bw_ray_filter;

/* A ray that only starts or ends on a surface, or runs along a top, is clear. One that runs along
   a side or a bottom is not, so that none slips through the seam between two blocks. */
bw_hit bw_solids_trace(const bw_solids *solids, const bw_ray *ray, bw_ray_filter filter);
/* As in a bw_space, through the opaque solids of a bw_solids. */
void bw_solids_cast(void *solids, const bw_ray *rays, uint32_t count, bw_hit *hits);
