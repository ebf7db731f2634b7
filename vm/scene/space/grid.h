/* An index of boxes: grids over the floor plan, each with cells four times as wide as the one
   before. A box goes into the finest grid in which it covers few cells. Adding and removing take
   constant time and nothing is ever rebalanced, which is why this is no tree. Queries change
   nothing, so any number of threads may ask at once. */
#pragma once

#include "scene/space/box.h"
#include "scene/space/slab.h"

#define BW_GRID_LEVELS 10
#define BW_GRID_REACH 1000000.0f /* Metres from the origin. */
#define BW_GRID_PAGE_SIDE 8

/* One box in one cell. */
typedef struct {
    uint32_t next; /* In the cell. */
    uint32_t item;
    bw_box box; /* A little larger than it was given, so that rounding loses no hit. */
} bw_grid_entry;

typedef struct {
    uint32_t cells[BW_GRID_PAGE_SIDE * BW_GRID_PAGE_SIDE];
} bw_grid_page;

typedef struct {
    uint64_t key;
    uint32_t page; /* 0 if it is free. */
} bw_grid_bucket;

/* All zero is an empty one. */
typedef struct {
    bw_slab entries, links, pages;
    bw_grid_bucket *buckets;
    uint32_t bucket_count;
    uint32_t level_count; /* Those from here on have never held a box. */
    struct {
        uint32_t count;
        bw_box bounds; /* Of all that it has held since it was last empty. */
    } levels[BW_GRID_LEVELS];
} bw_grid;

/* Whether the box is finite, and near enough to be added. */
bool bw_grid_accepts(const bw_box *box);
/* Returns a handle, or 0 if memory runs out. */
uint32_t bw_grid_add(bw_grid *grid, const bw_allocator *allocator, bw_box box, uint32_t item);
void bw_grid_remove(bw_grid *grid, uint32_t handle);
void bw_grid_release(bw_grid *grid, const bw_allocator *allocator);

/* Visits each item whose box meets `box` once, and perhaps some that miss it by millimetres. */
void bw_grid_visit(const bw_grid *grid, bw_box box, void (*visit)(void *user, uint32_t item),
                   void *user);

/* ---- For walks from cell to cell ---- */

static inline const bw_box *
bw_grid_box(const bw_grid *grid, uint32_t handle)
{
    return &BW_SLAB_AT(bw_grid_entry, &grid->entries, handle)->box;
}

/* Cells for each metre. */
static inline double
bw_grid_scale(uint32_t level)
{
    return 0x1p-20 * (double)(1U << 2 * (BW_GRID_LEVELS - 1 - level));
}

/* In cells, and positive within reach. The odd shift keeps round coordinates off the borders. */
static inline double
bw_grid_coordinate(double metres, double scale)
{
    return metres * scale + (double)(1U << 20) + 0.32;
}

static inline uint64_t
bw_grid_key(uint32_t level, uint32_t x, uint32_t y)
{
    return (uint64_t)level << 56 | (uint64_t)(y / BW_GRID_PAGE_SIDE) << 28 | x / BW_GRID_PAGE_SIDE;
}

static inline uint32_t
bw_grid_cell(uint32_t x, uint32_t y)
{
    return y % BW_GRID_PAGE_SIDE * BW_GRID_PAGE_SIDE + x % BW_GRID_PAGE_SIDE;
}

/* The one that has the key, or else a free one. The grid has buckets. */
static inline bw_grid_bucket *
bw_grid_find(const bw_grid *grid, uint64_t key)
{
    for (uint32_t at = (uint32_t)(key * 0x9E3779B97F4A7C15U >> 38);; at++) {
        bw_grid_bucket *bucket = &grid->buckets[at & (grid->bucket_count - 1)];
        if (bucket->key == key || bucket->page == 0)
            return bucket;
    }
}
