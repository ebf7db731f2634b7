/* Keeps the queue of tiles that changes have touched. */
#include "core/values/elementary.h"
#include "navigation/navigation_private.h"
#include "scene/scene_private.h"

static bw_tile *
tile_at(const bw_navigation *navigation, uint32_t number)
{
    return BW_SLAB_AT(bw_tile, &navigation->tiles, number);
}

static int
tile_of(const bw_navigation *navigation, float coordinate)
{
    return (int)floor(coordinate / ((double)navigation->def.cell * BW_TILE_CELLS));
}

/* In the index, tiles stand 4 m apart whatever their size, and so one in each cell. */
static bw_box
index_box(int left, int near, int right, int far)
{
    return (bw_box){ { 4 * (float)left, 4 * (float)near, 0 },
                     { 4 * (float)right, 4 * (float)far, 0 } };
}

static void
visit_tiles(const bw_navigation *navigation, bw_box box, void (*visit)(void *user, uint32_t tile),
            void *user)
{
    const float reach = 2 * BW_GRID_REACH;

    bw_grid_visit(&navigation->index,
                  index_box(tile_of(navigation, bw_most(box.low.x, -reach)),
                            tile_of(navigation, bw_most(box.low.y, -reach)),
                            tile_of(navigation, bw_least(box.high.x, reach)),
                            tile_of(navigation, bw_least(box.high.y, reach))),
                  visit, user);
}

static void
keep_number(void *user, uint32_t number)
{
    *(uint32_t *)user = number;
}

bool
bw_navigation_is_stale(const bw_navigation *navigation, bw_vec3 at)
{
    uint32_t number = 0;

    if (navigation->stale_count > 0)
        visit_tiles(navigation, (bw_box){ at, at }, keep_number, &number);
    return number != 0 && tile_at(navigation, number)->stale;
}

/* ---- Changes ---- */

static void
enqueue(void *user, uint32_t number)
{
    bw_navigation *navigation = user;
    bw_tile *tile = tile_at(navigation, number);

    navigation->stale_count += !tile->stale;
    tile->stale = true;
    if (tile->queued)
        return;
    tile->queued = true;
    tile->next = 0;
    if (navigation->first_queued != 0)
        tile_at(navigation, navigation->last_queued)->next = number;
    else
        navigation->first_queued = number;
    navigation->last_queued = number;
}

static void
refuse_extent(bw_navigation *navigation, bw_box where)
{
    navigation->outgrown = true;
    bw_fail(&navigation->error, BW_ERROR_ARGUMENT,
            "The solid from %.0f %.0f to %.0f %.0f does not fit in the navigation mesh, which has "
            "up to %d tiles",
            where.low.x, where.low.y, where.high.x, where.high.y, BW_MOST_TILES);
}

/* Its number, or 0 if memory runs out. */
static uint32_t
add_tile(bw_navigation *navigation, int x, int y)
{
    if (!bw_slab_reserve(&navigation->tiles, &navigation->allocator, 1, sizeof(bw_tile)) ||
        !bw_grid_add(&navigation->index, &navigation->allocator, index_box(x, y, x, y),
                     navigation->tiles.last + 1))
        return 0;

    const uint32_t number = bw_slab_take(&navigation->tiles, sizeof(bw_tile));
    *tile_at(navigation, number) = (bw_tile){ .x = x, .y = y };
    return number;
}

static bw_box
with_border(const bw_navigation *navigation, bw_box box)
{
    return bw_box_grow(box, (float)navigation->layout.border * navigation->def.cell, 0);
}

static void
touch(bw_navigation *navigation, bw_box where)
{
    const int left = tile_of(navigation, where.low.x), right = tile_of(navigation, where.high.x);
    const int near = tile_of(navigation, where.low.y), far = tile_of(navigation, where.high.y);
    const bw_box indexed = index_box(left, near, right, far);
    bool fits = bw_grid_accepts(&indexed) &&
                (int64_t)(right - left + 1) * (far - near + 1) <= BW_MOST_TILES;

    for (int y = near; fits && y <= far; y++) {
        for (int x = left; fits && x <= right; x++) {
            uint32_t number = 0;

            bw_grid_visit(&navigation->index, index_box(x, y, x, y), keep_number, &number);
            fits = number != 0 || navigation->tiles.last < BW_MOST_TILES;
            if (fits && number == 0 && add_tile(navigation, x, y) == 0)
                navigation->behind = true;
        }
    }
    if (!fits)
        refuse_extent(navigation, where);
    visit_tiles(navigation, with_border(navigation, where), enqueue, navigation);
}

static void
lock_tile(void *user, uint32_t number)
{
    bw_tile_lock(user, tile_at(user, number));
}

static void
changed(void *user, bw_box where, bool only_lock)
{
    if (only_lock)
        visit_tiles(user, with_border(user, where), lock_tile, user);
    else
        touch(user, where);
}

static void
touch_all(bw_navigation *navigation)
{
    const bw_solids *solids = &navigation->space->solids;

    navigation->behind = false;
    for (uint32_t number = 1; number <= solids->solids.last; number++) {
        const bw_solid *solid = bw_solids_at(solids, number);
        if (solid->flags & (BW_SOLID_WALL | BW_SOLID_DOOR))
            touch(navigation, *bw_grid_box(&solids->grid, solid->handle));
    }
}

/* ---- Building ---- */

static void
build(void *user, uint32_t number)
{
    bw_navigation *navigation = user;
    bw_tile *tile = tile_at(navigation, number);

    if (!tile->stale || navigation->trouble == BW_ERROR_MEMORY)
        return;

    const bw_result result = bw_tile_build(navigation, tile);
    if (result != BW_OK)
        navigation->trouble = result;
    if (result != BW_ERROR_MEMORY) {
        tile->stale = false;
        navigation->stale_count--;
    }
}

static bool
catch_up(bw_navigation *navigation)
{
    if (navigation->trouble == BW_ERROR_MEMORY)
        navigation->trouble = BW_OK;
    if (navigation->behind)
        touch_all(navigation);
    if (navigation->behind)
        navigation->trouble = BW_ERROR_MEMORY;
    else if (navigation->outgrown)
        navigation->trouble = BW_ERROR_ARGUMENT;
    navigation->outgrown = navigation->outgrown && navigation->behind;
    return !navigation->behind;
}

bool
bw_navigation_build_in(bw_navigation *navigation, bw_box box)
{
    if (catch_up(navigation) && navigation->stale_count > 0)
        visit_tiles(navigation, box, build, navigation);
    return navigation->trouble != BW_ERROR_MEMORY;
}

static bw_result
build_queued(bw_navigation *navigation, uint32_t budget)
{
    if (!navigation->space)
        return bw_fail(&navigation->error, BW_ERROR_STALE, "The scene is destroyed");

    if (budget > 0)
        catch_up(navigation);
    while (navigation->first_queued != 0 && budget > 0) {
        bw_tile *tile = tile_at(navigation, navigation->first_queued);

        budget -= tile->stale;
        build(navigation, navigation->first_queued);
        if (tile->stale)
            break;
        tile->queued = false;
        navigation->first_queued = tile->next;
    }

    const bw_result result = navigation->trouble;
    navigation->trouble = BW_OK;
    return result == BW_ERROR_MEMORY ? bw_fail(&navigation->error, result, "Out of memory")
                                     : result;
}

bw_result
bw_navigation_update(bw_navigation *navigation)
{
    return build_queued(navigation, navigation->def.tiles_per_update);
}

bw_result
bw_navigation_finish(bw_navigation *navigation)
{
    return build_queued(navigation, UINT32_MAX);
}

uint32_t
bw_navigation_pending(const bw_navigation *navigation)
{
    return navigation->stale_count;
}

const char *
bw_navigation_error(const bw_navigation *navigation)
{
    return navigation->error.text;
}

/* ---- Life ---- */

static void
closing(void *user)
{
    ((bw_navigation *)user)->space = NULL;
}

static bool
is_sound(const bw_navigation_def *def)
{
    return def->cell >= 0.01f && def->cell <= def->radius && def->radius <= 16 * def->cell &&
           def->height >= 3 * BW_CELL_HEIGHT && def->height <= 12 && def->radius <= 12 &&
           def->step >= 0 && def->step < def->height && def->slope >= 0 && def->slope <= 60;
}

bw_result
bw_navigation_create(bw_scene *scene, const bw_navigation_def *def, bw_navigation **out)
{
    bw_navigation_def ours = BW_NAVIGATION_DEF_DEFAULT;
    double sine, cosine;

    if (out)
        *out = NULL;
    if (!scene || !out ||
        (def && !bw_adopt_definition(&ours, sizeof ours, def, sizeof ours.size)) ||
        !is_sound(&ours))
        return BW_ERROR_ARGUMENT;
    if (scene->release != BW_RELEASE)
        return BW_ERROR_VERSION;

    bw_space_state *space = bw_scene_get_space_state(scene);
    if (space->pathfinder.find)
        return BW_ERROR_ARGUMENT;

    bw_navigation *navigation = bw_allocate(&space->allocator, 1, sizeof *navigation);
    if (!navigation)
        return BW_ERROR_MEMORY;

    const int radius = (int)ceilf(ours.radius / ours.cell - 0.001f);
    bw_sine_cosine(ours.slope, &sine, &cosine);
    *navigation = (bw_navigation){
        .space = space,
        .allocator = space->allocator,
        .def = ours,
        .layout = { ours.cell, radius, radius + 3,
                    (int)ceilf(ours.height / BW_CELL_HEIGHT - 0.001f),
                    (int)(ours.step / BW_CELL_HEIGHT + 0.001f) },
        .steepest = (float)(sine / cosine) + 0.001f,
    };
    navigation->mesh = bw_mesh_create(&space->allocator, navigation->layout);
    if (navigation->mesh)
        touch_all(navigation);
    if (!navigation->mesh || navigation->behind) {
        bw_navigation_destroy(navigation);
        return BW_ERROR_MEMORY;
    }
    space->pathfinder = (bw_pathfinder){ bw_route_find, changed, closing, navigation };
    *out = navigation;
    return BW_OK;
}

void
bw_navigation_destroy(bw_navigation *navigation)
{
    if (!navigation)
        return;

    const bw_allocator allocator = navigation->allocator;
    if (navigation->space)
        navigation->space->pathfinder = (bw_pathfinder){ 0 };
    for (uint32_t number = 1; number <= navigation->tiles.last; number++)
        bw_release(&allocator, tile_at(navigation, number)->doors, 1, sizeof(bw_tile_doors));
    bw_search_release(navigation);
    bw_mesh_destroy(navigation->mesh);
    bw_grid_release(&navigation->index, &allocator);
    bw_slab_release(&navigation->tiles, &allocator, sizeof(bw_tile));
    bw_release(&allocator, navigation, 1, sizeof *navigation);
}
