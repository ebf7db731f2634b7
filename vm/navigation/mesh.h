/* All that we use of Recast and Detour, in C and with Z up. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "core/memory.h"

#define BW_TILE_CELLS 64
#define BW_MOST_TILES 65536
#define BW_CELL_HEIGHT 0.05f
#define BW_HIGHEST_CELL 8191
#define BW_AREA_OPEN 63 /* Floor that no door covers. Those below it, from 1, are under doors. */

typedef struct bw_mesh bw_mesh;

typedef struct {
    float cell;
    int radius, border; /* In cells. A tile is built with a border around it. */
    int height, step;   /* In the heights of cells. */
} bw_mesh_layout;

/* NULL if memory runs out. */
bw_mesh *bw_mesh_create(const bw_allocator *allocator, bw_mesh_layout layout);
void bw_mesh_destroy(bw_mesh *mesh);

/* ---- Building a tile. Those that return false have found no memory ---- */

/* A column of cells. x and y count from the corner of the border, and heights from the base. */
typedef struct {
    int x, y, low, high;
} bw_column;

/* First the solids, then the carving, then the doors. */
bool bw_mesh_begin(bw_mesh *mesh, int x, int y, float base);
bool bw_mesh_add_solid(bw_mesh *mesh, bw_column column, bool walkable);
bool bw_mesh_carve(bw_mesh *mesh);
/* Gives the floors in the column the area that `choose` makes of theirs; 0 removes them. */
void bw_mesh_mark(bw_mesh *mesh, bw_column column, uint8_t (*choose)(void *user, uint8_t area),
                  void *user);
/* Puts it in the place of the old tile. BW_ERROR_ARGUMENT, and no tile, if it has too many
 * polygons. */
bw_result bw_mesh_end(bw_mesh *mesh);
/* Instead of all that, for a tile that is one level floor. */
bw_result bw_mesh_fill(bw_mesh *mesh, int x, int y, float height);
void bw_mesh_clear(bw_mesh *mesh, int x, int y);

/* `areas` has a bit for each area of the tile that is locked. */
void bw_mesh_lock(bw_mesh *mesh, int x, int y, uint64_t areas);

/* ---- Searching. With `keys`, locked areas count as floor ---- */

typedef struct {
    uint32_t polygon;
    bw_vec3 point;
} bw_foothold;

/* For each polygon in the box around `middle`, up to `capacity`, its point that is nearest. */
uint32_t bw_mesh_find_footholds(const bw_mesh *mesh, bw_vec3 middle, float sideways,
                                float vertically, bool keys, bw_foothold *footholds,
                                uint32_t capacity);
bw_vec3 bw_mesh_nearest(const bw_mesh *mesh, uint32_t polygon, bw_vec3 point);

#define BW_MOST_PORTALS 32

/* Where one can step into a neighbour, as seen from inside. */
typedef struct {
    uint32_t polygon;
    bw_vec3 left, right;
} bw_portal;

uint32_t bw_mesh_portals(const bw_mesh *mesh, uint32_t polygon, bool keys,
                         bw_portal portals[BW_MOST_PORTALS]);

/* The shortest line through a row of polygons: its corners with both ends, and the polygon that it
   leaves each by. Both arrays have room for `length` + 2. Returns their count, or 0. */
uint32_t bw_mesh_pull_string(const bw_mesh *mesh, bw_vec3 from, bw_vec3 to,
                             const uint32_t *corridor, uint32_t length, bw_vec3 *corners,
                             uint32_t *polygons);

/* What searches write on a polygon. It starts as zero. */
typedef struct {
    uint32_t islands[2]; /* Without keys, and with. */
    uint32_t search, parent;
    bw_vec3 entry;
    float walked, estimate;
    bool closed;
} bw_polygon_note;

bw_polygon_note *bw_mesh_note(const bw_mesh *mesh, uint32_t polygon);
void bw_mesh_erase_notes(const bw_mesh *mesh);
/* It changes whenever a tile or a lock does. */
uint32_t bw_mesh_revision(const bw_mesh *mesh);

#ifdef __cplusplus
}
#endif
