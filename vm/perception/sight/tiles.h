/* An index of points on the floor plan, rebuilt in each update. All that is within reach of a place
   lies in the nine cells around it. The cells repeat like tiles, so a level can have any size. */
#pragma once

#include "core/memory.h"

/* A run may be read this far past its end. */
#define BW_LANES 4

/* In how many cells a point is listed. */
typedef enum {
    BW_TILES_ONCE = 1,  /* For many points and few questions, which ask all nine cells. */
    BW_TILES_SPREAD = 9 /* For the reverse: one cell has all, in the order given. */
} bw_tiles_copies;

typedef struct {
    bw_vec3 position;
    uint32_t item;
} bw_tiles_point;

typedef struct {
    /* The caller fills these. */
    bw_tiles_point *points;
    uint32_t point_count, point_capacity;

    bw_tiles_copies copies;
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
bool bw_tiles_begin(bw_tiles *grid, const bw_allocator *allocator, size_t count,
                    bw_tiles_copies copies);
/* An infinite reach puts all points in one cell. */
void bw_tiles_build(bw_tiles *grid, float reach);
/* `neighbour` is 0 for the cell of that place, and up to 8 for those around it. */
bw_tiles_run bw_tiles_near(const bw_tiles *grid, bw_vec3 at, uint32_t neighbour);
void bw_tiles_release(bw_tiles *grid, const bw_allocator *allocator);
