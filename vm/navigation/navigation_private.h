/* What the parts of navigation share. */
#pragma once

#include "navigation/mesh.h"
#include "scene/space/state.h"

#include <brickwork/navigation.h>

#define BW_TILE_DOORS 64

/* Where doors overlap, the floor has an area of its own, which any of them locks. */
typedef struct {
    uint32_t solids[BW_TILE_DOORS];
    uint64_t areas[BW_AREA_OPEN + 1]; /* For each, a bit for each door. */
    uint32_t count, area_count;
} bw_tile_doors;

typedef struct {
    uint32_t next; /* In the queue. */
    int x, y;
    bool queued, stale;
    bw_tile_doors *doors; /* Or NULL. */
} bw_tile;

typedef struct {
    float estimate;
    uint32_t polygon;
} bw_candidate;

/* What searches keep between them, so that they seldom allocate. */
typedef struct {
    uint32_t serial;       /* Of the latest search or island. */
    uint32_t first_island; /* Those below it are from before */
    uint32_t revision;     /* this revision of the mesh. */
    bw_candidate *heap;
    uint32_t *polygons, *corner_polygons;
    bw_vec3 *corners;
    uint32_t heap_capacity, polygon_capacity, corner_polygon_capacity, corner_capacity;
} bw_search;

struct bw_navigation {
    bw_space_state *space; /* NULL once the scene is gone. */
    bw_allocator allocator;
    bw_navigation_def def;
    bw_mesh_layout layout;
    float steepest; /* Rise for each metre. */
    bw_mesh *mesh;
    bw_search search;
    bw_slab tiles;
    bw_grid index; /* Of the tiles, by their middles. */
    uint32_t first_queued, last_queued, stale_count;
    bool behind;       /* Memory ran out while noting a change, so all tiles are in doubt. */
    bool outgrown;     /* A solid has not fitted. That counts once a tile is asked for. */
    bw_result trouble; /* For the next update to return. */
    bw_error error;
};

/* navigation.c */
/* Whether the tile at that point waits to be built. */
bool bw_navigation_is_stale(const bw_navigation *navigation, bw_vec3 at);
/* Builds those that wait in the box. False if memory runs out. */
bool bw_navigation_build_in(bw_navigation *navigation, bw_box box);

/* tile.c */
bw_result bw_tile_build(bw_navigation *navigation, bw_tile *tile);
void bw_tile_lock(bw_navigation *navigation, const bw_tile *tile);

/* search.c. With `keys`, locked areas count as floor. */
/* A number that all polygons share which can be reached from this one; 0 if memory runs out. */
uint32_t bw_search_explore(bw_navigation *navigation, uint32_t polygon, bool keys);
/* That number, if the polygon has been explored since the last change; or 0. */
uint32_t bw_search_island(const bw_navigation *navigation, uint32_t polygon, bool keys);
/* Leaves the corners of a way in `search`, both ends included. Their heights are rough. */
bw_result bw_search_way(bw_navigation *navigation, bw_foothold from, bw_foothold to,
                        uint32_t *count);
void bw_search_release(bw_navigation *navigation);

/* route.c */
bw_path_status bw_route_find(void *navigation, const bw_path_request *request, bw_path *path);
