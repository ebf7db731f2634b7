/* Recast has Y up, so the last two coordinates swap at this border. */
#include "navigation/mesh.h"

#include <cstring>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

struct bw_mesh {
    bw_allocator allocator;
    bw_mesh_layout layout;
    dtNavMesh *tiles;
    dtNavMeshQuery *query;
    int tile_count, most_polygons;
    uint32_t revision;
    /* The tile that is being built: */
    int x, y;
    rcHeightfield *solids;
    rcCompactHeightfield *floors;
};

namespace
{

const int REFERENCE_BITS = 22; /* For a tile and its polygon. Detour needs the other ten. */
const unsigned short OPEN = 1, LOCKED = 2;

struct Point {
    float at[3];

    explicit Point(bw_vec3 point) : at{ point.x, point.z, point.y }
    {
    }
};

bw_vec3
ours(const float *at)
{
    return { at[0], at[2], at[1] };
}

dtQueryFilter
filter_for(bool keys)
{
    dtQueryFilter filter;

    filter.setIncludeFlags(keys ? OPEN | LOCKED : OPEN);
    return filter;
}

/* A note for each polygon follows a tile's data, in the same block. */
size_t
block_size(int data_size, int polygons)
{
    return data_size + sizeof(bw_polygon_note) * polygons;
}

/* Moves the tiles to a mesh with room for so many, each of which may then have fewer polygons. */
bool
make_room(bw_mesh *mesh, int capacity)
{
    const float side = BW_TILE_CELLS * mesh->layout.cell;
    const dtNavMeshParams params = {
        { 0, 0, 0 }, side, side, capacity, (1 << REFERENCE_BITS) / capacity
    };
    const dtNavMesh *old = mesh->tiles;
    dtNavMesh *tiles = dtAllocNavMesh();

    if (!tiles || dtStatusFailed(tiles->init(&params))) {
        dtFreeNavMesh(tiles);
        return false;
    }

    dtNavMeshQuery *query = dtAllocNavMeshQuery();
    if (!query || dtStatusFailed(query->init(tiles, 16))) {
        dtFreeNavMeshQuery(query);
        dtFreeNavMesh(tiles);
        return false;
    }
    for (int i = 0; old && i < old->getMaxTiles(); i++) {
        if (old->getTile(i)->header)
            tiles->addTile(old->getTile(i)->data, old->getTile(i)->dataSize, 0, 0, nullptr);
    }
    dtFreeNavMeshQuery(mesh->query);
    dtFreeNavMesh(mesh->tiles);
    mesh->tiles = tiles;
    mesh->query = query;
    return true;
}

void
drop_work(bw_mesh *mesh)
{
    rcFreeHeightField(mesh->solids);
    rcFreeCompactHeightfield(mesh->floors);
    mesh->solids = nullptr;
    mesh->floors = nullptr;
}

bw_result
install(bw_mesh *mesh, dtNavMeshCreateParams &params)
{
    const bool is_full = mesh->tile_count == mesh->tiles->getMaxTiles() &&
                         !mesh->tiles->getTileAt(params.tileX, params.tileY, 0);
    const int capacity = mesh->tiles->getMaxTiles() * (is_full ? 2 : 1);
    const int most = rcMax(mesh->most_polygons, params.polyCount);
    unsigned char *made = nullptr;
    int size = 0;

    if (most > (1 << REFERENCE_BITS) / capacity) {
        bw_mesh_clear(mesh, params.tileX, params.tileY);
        return BW_ERROR_ARGUMENT;
    }
    params.cs = mesh->layout.cell;
    params.ch = BW_CELL_HEIGHT;
    params.walkableClimb = (float)mesh->layout.step * BW_CELL_HEIGHT;
    if ((is_full && !make_room(mesh, capacity)) || !dtCreateNavMeshData(&params, &made, &size))
        return BW_ERROR_MEMORY;

    void *data = bw_allocate(&mesh->allocator, 1, block_size(size, params.polyCount));
    if (data) {
        memcpy(data, made, size);
        bw_mesh_clear(mesh, params.tileX, params.tileY);
        mesh->tiles->addTile(static_cast<unsigned char *>(data), size, 0, 0, nullptr);
        mesh->tile_count++;
        mesh->most_polygons = most;
        mesh->revision++;
    }
    dtFree(made);
    return data ? BW_OK : BW_ERROR_MEMORY;
}

bw_result
install_polygons(bw_mesh *mesh, const rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
{
    dtNavMeshCreateParams params = {};

    if (polygons.npolys == 0) {
        bw_mesh_clear(mesh, mesh->x, mesh->y);
        return BW_OK;
    }
    for (int i = 0; i < polygons.npolys; i++)
        polygons.flags[i] = OPEN;
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = polygons.flags;
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.tileX = mesh->x;
    params.tileY = mesh->y;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    return install(mesh, params);
}

} // namespace

bw_mesh *
bw_mesh_create(const bw_allocator *allocator, bw_mesh_layout layout)
{
    bw_mesh *mesh = static_cast<bw_mesh *>(bw_allocate(allocator, 1, sizeof *mesh));

    if (!mesh)
        return nullptr;
    mesh->allocator = *allocator;
    mesh->layout = layout;
    if (make_room(mesh, 64))
        return mesh;
    bw_release(allocator, mesh, 1, sizeof *mesh);
    return nullptr;
}

void
bw_mesh_destroy(bw_mesh *mesh)
{
    if (!mesh)
        return;

    const bw_allocator allocator = mesh->allocator;
    const dtNavMesh *tiles = mesh->tiles;
    for (int i = 0; i < tiles->getMaxTiles(); i++) {
        const dtMeshTile *tile = tiles->getTile(i);
        if (tile->header)
            bw_release(&allocator, tile->data, 1,
                       block_size(tile->dataSize, tile->header->polyCount));
    }
    drop_work(mesh);
    dtFreeNavMeshQuery(mesh->query);
    dtFreeNavMesh(mesh->tiles);
    bw_release(&allocator, mesh, 1, sizeof *mesh);
}

bool
bw_mesh_begin(bw_mesh *mesh, int x, int y, float base)
{
    const float cell = mesh->layout.cell;
    const int border = mesh->layout.border, side = BW_TILE_CELLS + 2 * border;
    const float low[3] = { (float)(x * BW_TILE_CELLS - border) * cell, base,
                           (float)(y * BW_TILE_CELLS - border) * cell };
    const float high[3] = { low[0] + (float)side * cell, base + BW_HIGHEST_CELL * BW_CELL_HEIGHT,
                            low[2] + (float)side * cell };
    rcContext context(false);

    drop_work(mesh);
    mesh->x = x;
    mesh->y = y;
    mesh->solids = rcAllocHeightfield();
    return mesh->solids && rcCreateHeightfield(&context, *mesh->solids, side, side, low, high, cell,
                                               BW_CELL_HEIGHT);
}

bool
bw_mesh_add_solid(bw_mesh *mesh, bw_column column, bool walkable)
{
    rcContext context(false);

    return rcAddSpan(&context, *mesh->solids, column.x, column.y, (unsigned short)column.low,
                     (unsigned short)column.high, walkable ? BW_AREA_OPEN : RC_NULL_AREA, 1);
}

bool
bw_mesh_carve(bw_mesh *mesh)
{
    const bw_mesh_layout &layout = mesh->layout;
    rcContext context(false);

    rcFilterLedgeSpans(&context, layout.height, layout.step, *mesh->solids);
    rcFilterWalkableLowHeightSpans(&context, layout.height, *mesh->solids);
    mesh->floors = rcAllocCompactHeightfield();
    return mesh->floors &&
           rcBuildCompactHeightfield(&context, layout.height, layout.step, *mesh->solids,
                                     *mesh->floors) &&
           rcErodeWalkableArea(&context, layout.radius, *mesh->floors);
}

void
bw_mesh_mark(bw_mesh *mesh, bw_column column, uint8_t (*choose)(void *user, uint8_t area),
             void *user)
{
    const rcCompactHeightfield &floors = *mesh->floors;
    const rcCompactCell &cell = floors.cells[column.y * floors.width + column.x];

    for (int i = cell.index; i < cell.index + cell.count; i++) {
        if (floors.areas[i] != RC_NULL_AREA && floors.spans[i].y >= column.low &&
            floors.spans[i].y < column.high)
            floors.areas[i] = choose(user, floors.areas[i]);
    }
}

bw_result
bw_mesh_end(bw_mesh *mesh)
{
    rcCompactHeightfield &floors = *mesh->floors;
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    rcContext context(false);
    bw_result result = BW_ERROR_MEMORY;

    /* No region is too small to keep: it may be a doorway. */
    if (contours && polygons && detail && rcBuildDistanceField(&context, floors) &&
        rcBuildRegions(&context, floors, mesh->layout.border, 0, 400) &&
        rcBuildContours(&context, floors, rcMin(1.0f, 0.5f * (float)mesh->layout.radius), 0,
                        *contours) &&
        rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
        rcBuildPolyMeshDetail(&context, *polygons, floors, 8 * floors.cs, 4 * floors.ch, *detail))
        result = install_polygons(mesh, *polygons, *detail);
    rcFreePolyMeshDetail(detail);
    rcFreePolyMesh(polygons);
    rcFreeContourSet(contours);
    drop_work(mesh);
    return result;
}

bw_result
bw_mesh_fill(bw_mesh *mesh, int x, int y, float height)
{
    const unsigned short far = BW_TILE_CELLS, portal = 0x8000, flags = OPEN;
    const unsigned short vertices[] = { 0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0 };
    const unsigned short polygon[] = { 0, 1, 2, 3, portal | 0, portal | 1, portal | 2, portal | 3 };
    const unsigned char area = BW_AREA_OPEN;
    const float side = BW_TILE_CELLS * mesh->layout.cell;
    dtNavMeshCreateParams params = {};

    params.verts = vertices;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.tileX = x;
    params.tileY = y;
    rcVcopy(params.bmin, Point({ (float)x * side, (float)y * side, height }).at);
    rcVcopy(params.bmax, Point({ (float)(x + 1) * side, (float)(y + 1) * side, height }).at);
    return install(mesh, params);
}

void
bw_mesh_clear(bw_mesh *mesh, int x, int y)
{
    const dtMeshTile *tile = mesh->tiles->getTileAt(x, y, 0);
    unsigned char *data = nullptr;

    if (!tile)
        return;

    const size_t size = block_size(tile->dataSize, tile->header->polyCount);
    mesh->tiles->removeTile(mesh->tiles->getTileRef(tile), &data, nullptr);
    bw_release(&mesh->allocator, data, 1, size);
    mesh->tile_count--;
    mesh->revision++;
}

void
bw_mesh_lock(bw_mesh *mesh, int x, int y, uint64_t areas)
{
    const dtMeshTile *tile = mesh->tiles->getTileAt(x, y, 0);

    for (int i = 0; tile && i < tile->header->polyCount; i++)
        tile->polys[i].flags = areas >> tile->polys[i].getArea() & 1 ? LOCKED : OPEN;
    mesh->revision++;
}

uint32_t
bw_mesh_find_footholds(const bw_mesh *mesh, bw_vec3 middle, float sideways, float vertically,
                       bool keys, bw_foothold *footholds, uint32_t capacity)
{
    const dtQueryFilter filter = filter_for(keys);
    const float reach[3] = { sideways, vertically, sideways };
    dtPolyRef polygons[512];
    int count = 0;

    mesh->query->queryPolygons(Point(middle).at, reach, &filter, polygons, &count,
                               (int)rcMin(capacity, 512U));
    for (int i = 0; i < count; i++)
        footholds[i] = { polygons[i], bw_mesh_nearest(mesh, polygons[i], middle) };
    return (uint32_t)count;
}

uint32_t
bw_mesh_revision(const bw_mesh *mesh)
{
    return mesh->revision;
}

bw_polygon_note *
bw_mesh_note(const bw_mesh *mesh, uint32_t polygon)
{
    const dtNavMesh *tiles = mesh->tiles;
    const dtMeshTile *tile = tiles->getTile((int)tiles->decodePolyIdTile(polygon));

    return reinterpret_cast<bw_polygon_note *>(tile->data + tile->dataSize) +
           tiles->decodePolyIdPoly(polygon);
}

void
bw_mesh_erase_notes(const bw_mesh *mesh)
{
    const dtNavMesh *tiles = mesh->tiles;

    for (int i = 0; i < tiles->getMaxTiles(); i++) {
        const dtMeshTile *tile = tiles->getTile(i);
        if (tile->header)
            memset(tile->data + tile->dataSize, 0, block_size(0, tile->header->polyCount));
    }
}

uint32_t
bw_mesh_portals(const bw_mesh *mesh, uint32_t polygon, bool keys,
                bw_portal portals[BW_MOST_PORTALS])
{
    const dtMeshTile *tile, *other_tile;
    const dtPoly *own, *other;
    uint64_t ranks[BW_MOST_PORTALS];
    uint32_t count = 0;

    mesh->tiles->getTileAndPolyByRefUnsafe(polygon, &tile, &own);
    for (unsigned at = own->firstLink; at != DT_NULL_LINK && count < BW_MOST_PORTALS;
         at = tile->links[at].next) {
        const dtLink &link = tile->links[at];
        const float *first = &tile->verts[3 * own->verts[link.edge]];
        const float *second = &tile->verts[3 * own->verts[(link.edge + 1) % own->vertCount]];
        /* Between tiles, a neighbour may have only a part of the edge. */
        const bool is_whole = link.side == 0xff;
        float left[3], right[3];

        mesh->tiles->getTileAndPolyByRefUnsafe(link.ref, &other_tile, &other);
        dtVlerp(left, first, second, is_whole ? 0 : (float)link.bmin / 255);
        dtVlerp(right, first, second, is_whole ? 1 : (float)link.bmax / 255);
        if (!keys && other->flags != OPEN)
            continue;

        /* Links come in the order in which the tiles were built. That would decide between ways of
           one length, and a loaded game would take another than the one that was saved. */
        const uint64_t rank = (uint64_t)link.edge << 32 | mesh->tiles->decodePolyIdPoly(link.ref);
        uint32_t place = count++;
        for (; place > 0 && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            portals[place] = portals[place - 1];
        }
        ranks[place] = rank;
        portals[place] = { link.ref, ours(left), ours(right) };
    }
    return count;
}

bw_vec3
bw_mesh_nearest(const bw_mesh *mesh, uint32_t polygon, bw_vec3 point)
{
    float nearest[3];

    mesh->query->closestPointOnPoly(polygon, Point(point).at, nearest, nullptr);
    return ours(nearest);
}

uint32_t
bw_mesh_pull_string(const bw_mesh *mesh, bw_vec3 from, bw_vec3 to, const uint32_t *corridor,
                    uint32_t length, bw_vec3 *corners, uint32_t *polygons)
{
    float *numbers = reinterpret_cast<float *>(corners);
    int count = 0;

    if (dtStatusFailed(mesh->query->findStraightPath(Point(from).at, Point(to).at, corridor,
                                                     (int)length, numbers, nullptr, polygons,
                                                     &count, (int)length + 2)))
        return 0;
    for (int i = 0; i < count; i++)
        corners[i] = ours(&numbers[3 * i]);
    return (uint32_t)count;
}
