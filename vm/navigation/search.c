/* Ways over the polygons. Detour's own search measures between the middles of edges, which on
   polygons as large as a tile takes the long way round a wall, and shortcuts by its ray can cross
   one. */
#include "navigation/navigation_private.h"

#define SLACK 0.001f   /* In metres. */
#define MOST_SKIPPED 8 /* Corners that one shortcut tries to leave out. */

static uint32_t
next_serial(bw_navigation *navigation)
{
    bw_search *search = &navigation->search;

    if (search->serial == UINT32_MAX) {
        bw_mesh_erase_notes(navigation->mesh);
        search->serial = search->first_island = 0;
    }
    return ++search->serial;
}

static bool
reserve_polygons(bw_navigation *navigation, size_t count)
{
    bw_search *search = &navigation->search;

    return bw_reserve(&navigation->allocator, &search->polygons, &search->polygon_capacity, count,
                      sizeof *search->polygons);
}

/* ---- Islands, which spare a search for what cannot be reached ---- */

uint32_t
bw_search_island(const bw_navigation *navigation, uint32_t polygon, bool keys)
{
    const bw_search *search = &navigation->search;
    const uint32_t island = bw_mesh_note(navigation->mesh, polygon)->islands[keys];

    return search->revision == bw_mesh_revision(navigation->mesh) && island >= search->first_island
               ? island
               : 0;
}

uint32_t
bw_search_explore(bw_navigation *navigation, uint32_t polygon, bool keys)
{
    bw_search *search = &navigation->search;
    bw_portal portals[BW_MOST_PORTALS];
    uint32_t island = bw_search_island(navigation, polygon, keys);

    if (island != 0)
        return island;
    island = next_serial(navigation);
    if (search->revision != bw_mesh_revision(navigation->mesh)) {
        search->revision = bw_mesh_revision(navigation->mesh);
        search->first_island = island;
    }
    bw_mesh_note(navigation->mesh, polygon)->islands[keys] = island;
    for (uint32_t waiting = 0;; polygon = search->polygons[--waiting]) {
        if (!reserve_polygons(navigation, (size_t)waiting + BW_MOST_PORTALS)) {
            search->first_island = island + 1;
            return 0;
        }
        for (uint32_t i = bw_mesh_portals(navigation->mesh, polygon, keys, portals); i-- > 0;) {
            uint32_t *mark = &bw_mesh_note(navigation->mesh, portals[i].polygon)->islands[keys];
            if (*mark != island)
                search->polygons[waiting++] = portals[i].polygon;
            *mark = island;
        }
        if (waiting == 0)
            return island;
    }
}

/* ---- A* ---- */

static void
push(bw_candidate *heap, uint32_t count, bw_candidate candidate)
{
    for (; count > 0 && heap[(count - 1) / 2].estimate > candidate.estimate;
         count = (count - 1) / 2)
        heap[count] = heap[(count - 1) / 2];
    heap[count] = candidate;
}

/* `count` is what will be left. */
static bw_candidate
pop(bw_candidate *heap, uint32_t count)
{
    const bw_candidate best = heap[0], last = heap[count];
    uint32_t at = 0;

    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= last.estimate)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

/* Twice the area of the triangle on the floor plan; positive if it turns left. */
static double
turn(bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static double
along(bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    return ((double)b.x - a.x) * ((double)c.x - a.x) + ((double)b.y - a.y) * ((double)c.y - a.y);
}

/* The point of the portal by which the way between the two is shortest. */
static bw_vec3
choose_entry(const bw_portal *portal, bw_vec3 from, bw_vec3 to)
{
    const bw_vec3 a = portal->left, b = portal->right;
    const double before = fabs(turn(a, b, from)), after = fabs(turn(a, b, to));
    const double share = before + after > 0 ? before / (before + after) : 0;
    const double at = (along(a, b, from) * (1 - share) + along(a, b, to) * share) / along(a, b, b);

    return bw_point_between(a, b, at > 0 ? (float)fmin(at, 1) : 0);
}

/* Leaves the way in the notes' parents. */
static bw_result
find_corridor(bw_navigation *navigation, bw_foothold from, bw_foothold to)
{
    bw_search *search = &navigation->search;
    const uint32_t serial = next_serial(navigation);
    bw_polygon_note *note = bw_mesh_note(navigation->mesh, from.polygon);
    bw_portal portals[BW_MOST_PORTALS];

    *note = (bw_polygon_note){ { note->islands[0], note->islands[1] },
                               .search = serial,
                               .entry = from.point };
    for (uint32_t polygon = from.polygon, waiting = 0; polygon != to.polygon;) {
        note->closed = true;
        if (!bw_reserve(&navigation->allocator, &search->heap, &search->heap_capacity,
                        (size_t)waiting + BW_MOST_PORTALS, sizeof *search->heap))
            return BW_ERROR_MEMORY;
        for (uint32_t i = bw_mesh_portals(navigation->mesh, polygon, false, portals); i-- > 0;) {
            bw_polygon_note *next = bw_mesh_note(navigation->mesh, portals[i].polygon);

            if (next->search == serial && next->closed)
                continue;

            const bw_vec3 entry = choose_entry(&portals[i], note->entry, to.point);
            const float walked = note->walked + bw_point_distance(note->entry, entry);
            const float estimate = walked + bw_point_distance(entry, to.point);
            if (next->search == serial && next->estimate <= estimate)
                continue;
            *next = (bw_polygon_note){ { next->islands[0], next->islands[1] },
                                       serial,
                                       polygon,
                                       entry,
                                       walked,
                                       estimate,
                                       false };
            push(search->heap, waiting++, (bw_candidate){ estimate, portals[i].polygon });
        }
        while (note->closed) {
            if (waiting == 0)
                return BW_ERROR_NOT_FOUND;
            polygon = pop(search->heap, --waiting).polygon;
            note = bw_mesh_note(navigation->mesh, polygon);
        }
    }
    return BW_OK;
}

/* ---- Shortcuts ---- */

static bool
holds(const bw_navigation *navigation, uint32_t polygon, bw_vec3 point)
{
    const bw_vec3 nearest = bw_mesh_nearest(navigation->mesh, polygon, point);

    return bw_plan_distance(nearest, point) <= SLACK &&
           fabsf(nearest.z - point.z) < navigation->def.height / 2;
}

/* Whether the line goes from portal to portal. Polygons are convex, so it then never leaves them.
 */
static bool
is_in_sight(const bw_navigation *navigation, uint32_t polygon, bw_vec3 from, bw_vec3 to)
{
    const double slack = SLACK * bw_plan_distance(from, to);
    bw_portal portals[BW_MOST_PORTALS];

    if (!holds(navigation, polygon, from))
        return false;
    for (uint32_t steps = 0; steps < 4096; steps++) {
        uint32_t next = 0;

        for (uint32_t i = bw_mesh_portals(navigation->mesh, polygon, false, portals); i-- > 0;) {
            const bw_vec3 left = portals[i].left, right = portals[i].right;
            if (turn(left, right, to) > 0 && turn(left, right, to) > turn(left, right, from) &&
                turn(from, to, left) >= -slack && turn(from, to, right) <= slack)
                next = portals[i].polygon;
        }
        if (next == 0)
            break;
        polygon = next;
    }
    return holds(navigation, polygon, to);
}

/* A corridor has corners also where tiles meet in the open. */
static uint32_t
straighten(bw_navigation *navigation, uint32_t count)
{
    bw_vec3 *corners = navigation->search.corners;
    uint32_t kept = 1;

    for (uint32_t from = 0; from + 1 < count; kept++) {
        uint32_t to = from + MOST_SKIPPED < count ? from + MOST_SKIPPED : count - 1;

        while (to > from + 1 && !is_in_sight(navigation, navigation->search.corner_polygons[from],
                                             corners[kept - 1], corners[to]))
            to--;
        corners[kept] = corners[to];
        from = to;
    }
    return kept;
}

bw_result
bw_search_way(bw_navigation *navigation, bw_foothold from, bw_foothold to, uint32_t *count)
{
    bw_search *search = &navigation->search;
    const bw_result result = find_corridor(navigation, from, to);
    uint32_t length = 0;

    if (result != BW_OK)
        return result;
    for (uint32_t at = to.polygon; at != 0; at = bw_mesh_note(navigation->mesh, at)->parent)
        length++;
    if (!reserve_polygons(navigation, length) ||
        !bw_reserve(&navigation->allocator, &search->corners, &search->corner_capacity, length + 2U,
                    sizeof *search->corners) ||
        !bw_reserve(&navigation->allocator, &search->corner_polygons,
                    &search->corner_polygon_capacity, length + 2U, sizeof *search->corner_polygons))
        return BW_ERROR_MEMORY;
    for (uint32_t at = to.polygon, place = length; at != 0;
         at = bw_mesh_note(navigation->mesh, at)->parent)
        search->polygons[--place] = at;

    *count = bw_mesh_pull_string(navigation->mesh, from.point, to.point, search->polygons, length,
                                 search->corners, search->corner_polygons);
    if (*count == 0)
        return BW_ERROR_NOT_FOUND;
    *count = straighten(navigation, *count);
    return BW_OK;
}

void
bw_search_release(bw_navigation *navigation)
{
    const bw_allocator *allocator = &navigation->allocator;
    bw_search *search = &navigation->search;

    bw_release(allocator, search->heap, search->heap_capacity, sizeof *search->heap);
    bw_release(allocator, search->polygons, search->polygon_capacity, sizeof *search->polygons);
    bw_release(allocator, search->corner_polygons, search->corner_polygon_capacity,
               sizeof *search->corner_polygons);
    bw_release(allocator, search->corners, search->corner_capacity, sizeof *search->corners);
}
