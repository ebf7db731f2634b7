/* An index of points on the floor plan, rebuilt in each update. A point is listed in its own cell
   and the eight around it, so all that is within reach of a place stands in one run of the arrays,
   in the order given. The cells repeat like tiles, so a level can have any size. */
#pragma once

#include "core/memory.h"

/* A run may be read this far past its end. */
#define BW_LANES 4

typedef struct {
    bw_vec3 position;
    uint32_t item;
} bw_tiles_point;

typedef struct {
    /* The caller fills these. */
    bw_tiles_point *points;
    uint32_t point_count, point_capacity;

    double per_metre;
    uint32_t width; /* In cells: a power of two. */
    uint32_t *starts;
    uint32_t start_capacity;
    float *coordinates, *x, *y, *z;
    uint32_t *items;
    uint32_t coordinate_capacity, item_capacity;
} bw_tiles;

typedef struct {
    uint32_t first, end;
} bw_tiles_run;

/* Empties it, and makes room for that many points. */
bool bw_tiles_begin(bw_tiles *grid, const bw_allocator *allocator, size_t count);
/* An infinite reach lists every point everywhere. */
void bw_tiles_build(bw_tiles *grid, float reach);
bw_tiles_run bw_tiles_near(const bw_tiles *grid, bw_vec3 at);
void bw_tiles_release(bw_tiles *grid, const bw_allocator *allocator);
