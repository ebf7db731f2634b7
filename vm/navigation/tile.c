/* Turns the solids of a tile into columns of cells. Recast would take triangles, but it sees only
   their surfaces, and finds floor inside a wall. A cell is solid if any part of it is. */
#include "navigation/navigation_private.h"

/* Metres by which a solid may reach into a cell and not count, so that one that ends on a border
   takes no cell beyond it. */
#define NICK 0.001

typedef struct {
    bw_navigation *navigation;
    const bw_solids *solids;
    bw_box bounds; /* With the border. */
    int side;      /* In cells. */
    uint32_t wall_count, door_count, last_wall;
    float base;
    bw_tile_doors doors;
    bool adds_steep, failed, crowded;
} builder;

/* Widens the stretch of x to what the outline covers between two lines of y. */
static void
cut_strip(const bw_prism *prism, double near, double far, double *left, double *right)
{
    for (uint32_t i = 0, previous = prism->count - 1; i < prism->count; previous = i++) {
        const bool ascends = prism->corners[previous].y < prism->corners[i].y;
        const bw_corner low = prism->corners[ascends ? previous : i],
                        high = prism->corners[ascends ? i : previous];

        if (high.y < near || low.y > far)
            continue;

        const double run = high.y > low.y ? ((double)high.x - low.x) / ((double)high.y - low.y) : 0;
        const double first = low.y < near ? low.x + run * (near - low.y) : low.x;
        const double last = high.y > far ? low.x + run * (far - low.y) : high.x;
        *left = fmin(*left, fmin(first, last));
        *right = fmax(*right, fmax(first, last));
    }
}

/* The cells of a row that come within `margin` of the outline. False if there are none. */
static bool
cover_row(const builder *build, const bw_prism *prism, int y, double margin, int *first, int *last)
{
    const double cell = build->navigation->def.cell, near = build->bounds.low.y + y * cell;
    double left = INFINITY, right = -INFINITY;

    cut_strip(prism, near - margin, near + cell + margin, &left, &right);
    left = floor((left - margin - build->bounds.low.x) / cell);
    right = floor((right + margin - build->bounds.low.x) / cell);
    if (!(left <= right && left < build->side && right >= 0))
        return false;
    *first = (int)fmax(left, 0);
    *last = (int)fmin(right, build->side - 1);
    return true;
}

/* A sheet that is thinner than two nicks must not vanish between two cells. */
static double
margin_of(const bw_prism *prism)
{
    const bw_box box = bw_prism_bounds(prism);
    double twice_area = 0;

    for (uint32_t i = 2; i < prism->count; i++) {
        const bw_corner a = prism->corners[0], b = prism->corners[i - 1], c = prism->corners[i];
        twice_area +=
            ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
    }
    return twice_area > 20 * NICK * bw_plan_distance(box.low, box.high) ? -NICK : NICK;
}

static int
cell_below(const builder *build, double height)
{
    return (int)fmin(fmax(floor((height - build->base) / BW_CELL_HEIGHT + 0.02), 0),
                     BW_HIGHEST_CELL - 1);
}

static int
cell_above(const builder *build, double height)
{
    return (int)fmin(fmax(ceil((height - build->base) / BW_CELL_HEIGHT - 0.02), 0),
                     BW_HIGHEST_CELL);
}

static void
survey(void *user, uint32_t number)
{
    builder *build = user;
    const bw_solid *solid = bw_solids_at(build->solids, number);

    build->door_count += (solid->flags & BW_SOLID_DOOR) != 0;
    if (solid->flags & BW_SOLID_WALL) {
        build->wall_count++;
        build->last_wall = number;
        /* What lies below the lowest top plays no part, however deep it goes. */
        build->base =
            bw_least(build->base, solid->dx == 0 && solid->dy == 0 ? solid->top : solid->bottom);
    }
}

static void
add_wall(void *user, uint32_t number)
{
    builder *build = user;

    if (!(bw_solids_at(build->solids, number)->flags & BW_SOLID_WALL))
        return;

    const bw_prism prism = bw_solids_prism(build->solids, number);
    const double cell = build->navigation->def.cell, margin = margin_of(&prism);
    const double highest = bw_prism_bounds(&prism).high.z, steepest = build->navigation->steepest;
    const bool is_gentle = prism.dx * prism.dx + prism.dy * prism.dy <= steepest * steepest;
    const int low = cell_below(build, prism.bottom);

    if (is_gentle == build->adds_steep)
        return;
    for (int y = 0, x, last; y < build->side; y++) {
        if (!cover_row(build, &prism, y, margin, &x, &last))
            continue;
        for (; x <= last; x++) {
            const double top =
                prism.top +
                prism.dx * (build->bounds.low.x + (x + 0.5) * cell - prism.corners[0].x) +
                prism.dy * (build->bounds.low.y + (y + 0.5) * cell - prism.corners[0].y);
            const int high = cell_above(build, fmin(top, highest));

            build->failed |= !bw_mesh_add_solid(
                build->navigation->mesh, (bw_column){ x, y, low, high > low ? high : low + 1 },
                is_gentle && high < BW_HIGHEST_CELL);
        }
    }
}

/* The area for the doors of `area` and the latest one. */
static uint8_t
choose_area(void *user, uint8_t area)
{
    builder *build = user;
    bw_tile_doors *doors = &build->doors;
    const uint64_t wanted = doors->areas[area] | (uint64_t)1 << (doors->count - 1);

    for (uint32_t i = doors->area_count; i > 0; i--) {
        if (doors->areas[i] == wanted)
            return (uint8_t)i;
    }
    if (doors->area_count + 1 == BW_AREA_OPEN) {
        build->crowded = true;
        return 0;
    }
    doors->areas[++doors->area_count] = wanted;
    return (uint8_t)doors->area_count;
}

static void
add_door(void *user, uint32_t number)
{
    builder *build = user;
    const bw_navigation *navigation = build->navigation;

    if (!(bw_solids_at(build->solids, number)->flags & BW_SOLID_DOOR))
        return;
    if (build->doors.count == BW_TILE_DOORS) {
        build->crowded = true;
        return;
    }
    build->doors.solids[build->doors.count++] = number;

    const bw_prism prism = bw_solids_prism(build->solids, number);
    const int low = cell_above(build, prism.bottom - navigation->def.height + BW_CELL_HEIGHT),
              high = cell_below(build, prism.top);
    for (int y = 0, x, last; y < build->side; y++) {
        if (!cover_row(build, &prism, y, navigation->def.radius - NICK, &x, &last))
            continue;
        for (; x <= last; x++)
            bw_mesh_mark(navigation->mesh, (bw_column){ x, y, low, high }, choose_area, build);
    }
}

static bool
is_one_floor(const builder *build)
{
    if (build->wall_count != 1 || build->door_count != 0)
        return false;

    const bw_prism prism = bw_solids_prism(build->solids, build->last_wall);
    int first, last;
    for (int y = 0; y < build->side; y += build->side - 1) {
        if (!cover_row(build, &prism, y, -NICK, &first, &last) || first > 0 ||
            last < build->side - 1)
            return false;
    }
    return prism.dx == 0 && prism.dy == 0;
}

static bw_result
build_mesh(builder *build, const bw_tile *tile)
{
    bw_mesh *mesh = build->navigation->mesh;
    const bw_grid *grid = &build->solids->grid;

    if (build->wall_count == 0) {
        bw_mesh_clear(mesh, tile->x, tile->y);
        return BW_OK;
    }
    if (is_one_floor(build))
        return bw_mesh_fill(mesh, tile->x, tile->y, build->base);

    build->base = floorf(build->base) - 1;
    if (!bw_mesh_begin(mesh, tile->x, tile->y, build->base))
        return BW_ERROR_MEMORY;
    /* Recast makes a column walkable if a walkable one is added later, even one that it buries. */
    bw_grid_visit(grid, build->bounds, add_wall, build);
    build->adds_steep = true;
    bw_grid_visit(grid, build->bounds, add_wall, build);
    if (build->failed || !bw_mesh_carve(mesh))
        return BW_ERROR_MEMORY;
    bw_grid_visit(grid, build->bounds, add_door, build);
    if (!build->crowded)
        return bw_mesh_end(mesh);
    bw_mesh_clear(mesh, tile->x, tile->y);
    return BW_ERROR_ARGUMENT;
}

bw_result
bw_tile_build(bw_navigation *navigation, bw_tile *tile)
{
    const float cell = navigation->def.cell;
    const int border = navigation->layout.border, side = BW_TILE_CELLS + 2 * border;
    const float left = (float)(tile->x * BW_TILE_CELLS - border) * cell,
                near = (float)(tile->y * BW_TILE_CELLS - border) * cell;
    builder build = {
        .navigation = navigation,
        .solids = &navigation->space->solids,
        .bounds = { { left, near, -INFINITY },
                    { left + (float)side * cell, near + (float)side * cell, INFINITY } },
        .side = side,
        .base = INFINITY,
    };

    bw_grid_visit(&build.solids->grid, build.bounds, survey, &build);
    if (build.door_count > 0 && !tile->doors)
        tile->doors = bw_allocate(&navigation->allocator, 1, sizeof *tile->doors);
    if (build.door_count > 0 && !tile->doors)
        return BW_ERROR_MEMORY;

    const bw_result result = build_mesh(&build, tile);
    if (result != BW_ERROR_MEMORY && tile->doors) {
        *tile->doors = build.doors;
        bw_tile_lock(navigation, tile);
    }
    if (result == BW_ERROR_ARGUMENT)
        bw_fail(&navigation->error, result,
                "The level around %.0f %.0f has too many %s for a tile of the navigation mesh",
                left + (float)side * cell / 2, near + (float)side * cell / 2,
                build.crowded ? "doors" : "polygons");
    return result;
}

void
bw_tile_lock(bw_navigation *navigation, const bw_tile *tile)
{
    const bw_tile_doors *doors = tile->doors;
    uint64_t locked = 0, areas = 0;

    if (!doors)
        return;
    for (uint32_t i = 0; i < doors->count; i++) {
        if (bw_solids_at(&navigation->space->solids, doors->solids[i])->flags & BW_SOLID_LOCKED)
            locked |= (uint64_t)1 << i;
    }
    for (uint32_t area = 1; area <= doors->area_count; area++) {
        if (doors->areas[area] & locked)
            areas |= (uint64_t)1 << area;
    }
    bw_mesh_lock(navigation->mesh, tile->x, tile->y, areas);
}
