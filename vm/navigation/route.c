/* From a request to a path. The mesh ends a radius short of each wall and knows heights only
   roughly, so the solids themselves decide how the ends join it, and how high each point lies. */
#include "navigation/navigation_private.h"

#define MOST_FOOTHOLDS 256
/* All in metres. */
#define LONGEST_DROP 3.0f      /* From a start or goal to the floor under it. */
#define LONGEST_APPROACH 16.0f /* Around a goal that is out of reach. */
#define HEIGHT_TOLERANCE 0.02f

typedef struct {
    bw_foothold items[MOST_FOOTHOLDS]; /* The nearest first. */
    uint32_t count;
} footholds;

typedef struct {
    bw_navigation *navigation;
    const bw_solids *solids;
    const bw_path_request *request;
    bw_vec3 start, goal; /* On the floor. */
    bool goal_has_floor;
    float snap; /* How far from the mesh one can stand. */
    float rise; /* How far the floor may go up or down within a cell. */
    bool keys, out_of_memory;
} route;

/* ---- The solids ---- */

/* Lowers or lifts the point to the floor. It stays where it is if that is not within reach. */
static bw_hit
drop(const route *way, bw_vec3 *point, float above, float below, bool leaves)
{
    const bw_ray ray = { .from = bw_point_raised(*point, above),
                         .to = bw_point_raised(*point, -below) };
    const bw_hit hit =
        bw_solids_trace(way->solids, &ray, (bw_ray_filter){ BW_SOLID_WALL, .leaves = leaves });

    /* To a tenth of a millimetre, so that a floor at 0 gives 0. */
    if (hit.blocked && hit.distance > 0)
        point->z = (float)(round(((double)ray.from.z - hit.distance) * 1e4) / 1e4 + 0.0);
    return hit;
}

static bool
is_clear(const route *way, bw_vec3 from, bw_vec3 to, bool leaves, bool arrives)
{
    const bw_ray_filter filter = { BW_SOLID_WALL | (way->keys ? 0 : BW_SOLID_LOCKED), leaves,
                                   arrives };

    return !bw_solids_trace(way->solids, &(bw_ray){ .from = from, .to = to }, filter).blocked;
}

static uint32_t
count_samples(const route *way, bw_vec3 from, bw_vec3 to)
{
    return (uint32_t)ceilf(bw_plan_distance(from, to) / way->navigation->def.cell);
}

/* Whether one can take these few steps off the mesh. With `leaves`, also out of a solid. */
static bool
can_step(const route *way, bw_vec3 from, bw_vec3 to, bool leaves)
{
    const bw_navigation_def *def = &way->navigation->def;
    const uint32_t samples = count_samples(way, from, to);
    bw_vec3 at = from;

    for (uint32_t i = 1; i <= samples; i++) {
        const float height = at.z;

        at = bw_point_between(from, to, (float)i / (float)samples);
        at.z = height;

        const bw_hit hit = drop(way, &at, way->rise, way->rise, leaves);
        if (!hit.blocked || hit.distance == 0 || fabsf(at.z - height) > def->step + 0.001f)
            return false;
    }
    if (fabsf(at.z - to.z) > def->height / 2)
        return false;
    for (int i = 0; i < 3; i++) {
        const float height = way->rise + (0.9f * def->height - way->rise) * (float)i / 2;
        if (!is_clear(way, bw_point_raised(from, height), bw_point_raised(at, height), leaves,
                      false))
            return false;
    }
    return true;
}

/* Whether one who stands there has the goal near enough, and in view. */
static bool
can_approach(const route *way, bw_vec3 at)
{
    const bw_navigation_def *def = &way->navigation->def;
    const bw_vec3 goal = way->request->to;
    const float apart = bw_most(bw_most(at.z - def->step - goal.z, goal.z - at.z - def->height), 0);

    return bw_point_distance(at, (bw_vec3){ goal.x, goal.y, at.z + apart }) <=
               way->request->within &&
           is_clear(way, bw_point_raised(at, 0.9f * def->height),
                    bw_point_raised(goal, BW_CELL_HEIGHT), false, true);
}

/* ---- The ends ---- */

static void
find_footholds(const route *way, bw_vec3 middle, float reach, footholds *found)
{
    const bw_navigation *navigation = way->navigation;
    const uint32_t count =
        bw_mesh_find_footholds(navigation->mesh, middle, reach, reach + navigation->def.height,
                               way->keys, found->items, MOST_FOOTHOLDS);

    found->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bw_foothold hold = found->items[i];
        const float distance = bw_plan_distance(hold.point, middle);

        if (distance > reach)
            continue;

        uint32_t place = found->count++;
        for (; place > 0 && bw_plan_distance(found->items[place - 1].point, middle) > distance;
             place--)
            found->items[place] = found->items[place - 1];
        found->items[place] = hold;
    }
}

typedef enum {
    NO_START,
    NO_WAY,
    TO_GOAL,
    NEAR_GOAL
} ending;

/* The nearest start and goal that lie on one island. */
static ending
pair_up(route *way, const footholds *starts, bool exact, bw_foothold *from, bw_foothold *to)
{
    bw_navigation *navigation = way->navigation;
    ending result = NO_START;
    footholds goals;
    uint32_t tried = 0;

    goals.count = 0;
    if (exact && way->goal_has_floor)
        find_footholds(way, way->goal, way->snap, &goals);
    else if (!exact)
        find_footholds(way, way->request->to, bw_least(way->request->within, LONGEST_APPROACH),
                       &goals);

    for (uint32_t i = 0; i < starts->count; i++) {
        *from = starts->items[i];
        if ((tried != 0 && bw_search_island(navigation, from->polygon, way->keys) == tried) ||
            !can_step(way, way->start, from->point, true))
            continue;
        result = NO_WAY;
        tried = goals.count > 0 ? bw_search_explore(navigation, from->polygon, way->keys) : 0;
        if (tried == 0) {
            way->out_of_memory |= goals.count > 0;
            break;
        }
        for (uint32_t j = 0; j < goals.count; j++) {
            *to = goals.items[j];
            if (bw_search_island(navigation, to->polygon, way->keys) == tried &&
                (exact ? can_step(way, way->goal, to->point, false) : can_approach(way, to->point)))
                return exact ? TO_GOAL : NEAR_GOAL;
        }
    }
    return result;
}

static ending
find_ends(route *way, bw_foothold *from, bw_foothold *to)
{
    footholds starts;

    find_footholds(way, way->start, way->snap, &starts);

    const ending exact = pair_up(way, &starts, true, from, to);
    return exact == NO_WAY && way->request->within > 0 ? pair_up(way, &starts, false, from, to)
                                                       : exact;
}

/* ---- The points ---- */

typedef struct {
    const route *way;
    bw_path *path;
    bw_vec3 last;
    bool stale;      /* It has crossed a tile that waits to be built. */
    bool approaches; /* It ends as soon as it is near the goal, */
    bool ended;      /* and has done so. */
} pen;

static void
put(pen *line, bw_vec3 point)
{
    bw_path_append(line->path, line->last, point);
    line->last = point;
}

/* Goes on in a straight line over the floor, with a point wherever that bends. */
static void
draw_to(pen *line, bw_vec3 to, bool leaves)
{
    const route *way = line->way;
    const float headroom = 0.9f * way->navigation->def.height;
    const bw_vec3 from = line->last;
    const uint32_t samples =
        line->ended || bw_plan_distance(from, to) < 0.001f ? 0 : count_samples(way, from, to);
    float least = -INFINITY,
          most = INFINITY; /* The climbs for each sample that fit all since the last point. */
    bw_vec3 previous = from;

    for (uint32_t i = 1, anchor = 0; i <= samples && !line->ended; i++) {
        bw_vec3 at = i == samples ? to : bw_point_between(from, to, (float)i / (float)samples);

        at.z = previous.z;
        if (drop(way, &at, way->rise, headroom, leaves).distance == 0)
            drop(way, &at, headroom, 0, true);
        line->stale = line->stale || bw_navigation_is_stale(way->navigation, at);

        const float climb = (at.z - line->last.z) / (float)(i - anchor);
        if (climb < least || climb > most) {
            put(line, previous);
            anchor = i - 1;
            least = -INFINITY;
            most = INFINITY;
        }
        least = bw_most(least, (at.z - line->last.z - HEIGHT_TOLERANCE) / (float)(i - anchor));
        most = bw_least(most, (at.z - line->last.z + HEIGHT_TOLERANCE) / (float)(i - anchor));
        previous = at;
        line->ended = line->approaches && can_approach(way, at);
    }
    if (samples > 0)
        put(line, previous);
}

static bw_path_status
explain_failure(route *way)
{
    bw_foothold from, to;

    way->keys = true;

    const ending with_keys = find_ends(way, &from, &to);
    return with_keys == NO_START ? BW_PATH_OFF_FLOOR
           : with_keys == NO_WAY ? BW_PATH_UNREACHABLE
                                 : BW_PATH_LOCKED;
}

static bw_path_status
draw(route *way, pen *line)
{
    uint32_t count = 0;
    bw_foothold from, to;

    put(line, way->request->from);
    if (fabsf(way->start.z - line->last.z) > HEIGHT_TOLERANCE)
        put(line, way->start);
    if (way->goal_has_floor && bw_plan_distance(way->start, way->goal) <= way->snap &&
        can_step(way, way->start, way->goal, true)) {
        draw_to(line, way->goal, true);
        return BW_PATH_FOUND;
    }

    const ending end = find_ends(way, &from, &to);
    if (end < TO_GOAL)
        return explain_failure(way);

    const bw_result result = bw_search_way(way->navigation, from, to, &count);
    const bw_vec3 *corners = way->navigation->search.corners;
    way->out_of_memory |= result == BW_ERROR_MEMORY;
    if (result != BW_OK)
        return BW_PATH_UNREACHABLE;
    line->approaches = end == NEAR_GOAL;
    line->ended = line->approaches && can_approach(way, way->start);
    for (uint32_t i = 0; i < count; i++)
        draw_to(line,
                i + 1 < count || end == NEAR_GOAL ||
                        bw_plan_distance(corners[i], way->goal) > 0.001f
                    ? corners[i]
                    : way->goal,
                i == 0);
    if (end == TO_GOAL)
        draw_to(line, way->goal, false);
    return BW_PATH_FOUND;
}

/* `doubtful` is set if tiles that wait could change the answer. */
static bw_path_status
search(bw_navigation *navigation, const bw_path_request *request, bw_path *path, bool *doubtful)
{
    const bw_navigation_def *def = &navigation->def;
    route way = { .navigation = navigation,
                  .solids = &navigation->space->solids,
                  .request = request,
                  .start = request->from,
                  .goal = request->to,
                  .snap = 2 * def->radius + 3 * def->cell,
                  .rise = bw_most(def->step, def->cell * navigation->steepest) + BW_CELL_HEIGHT };
    pen line = { .way = &way, .path = path };

    path->count = 0;
    path->length = 0;
    *doubtful = false;
    if (!drop(&way, &way.start, way.rise, LONGEST_DROP, true).blocked)
        return BW_PATH_OFF_FLOOR;
    way.goal_has_floor = drop(&way, &way.goal, way.rise, LONGEST_DROP, false).distance > 0;
    if (!way.goal_has_floor && !(request->within > 0))
        return BW_PATH_UNREACHABLE;

    const bw_path_status status = draw(&way, &line);
    if (way.out_of_memory) {
        navigation->trouble = BW_ERROR_MEMORY;
        return BW_PATH_PENDING;
    }
    if (status == BW_PATH_FOUND && path->count == 1)
        put(&line, line.last);

    const bool is_whole =
        status == BW_PATH_FOUND && bw_plan_distance(line.last, request->to) <= 0.001f;
    *doubtful =
        navigation->behind || line.stale ||
        (!is_whole && (status == BW_PATH_FOUND ? bw_navigation_is_stale(navigation, request->to)
                                               : navigation->stale_count > 0));
    return status;
}

/* Builds ever farther around the request, until no tile beyond could give a shorter way. */
static bw_path_status
build_and_search(bw_navigation *navigation, const bw_path_request *request, bw_path *path)
{
    const float direct = bw_plan_distance(request->from, request->to);
    float margin = BW_TILE_CELLS * navigation->def.cell / 2 +
                   bw_least(bw_most(request->within, 0), LONGEST_APPROACH);

    for (;;) {
        bool doubtful;

        if (!bw_navigation_build_in(
                navigation, bw_box_grow(bw_box_between(request->from, request->to), margin, 0)))
            return BW_PATH_PENDING;

        const bw_path_status status = search(navigation, request, path, &doubtful);
        if (navigation->stale_count == 0 ||
            (!doubtful && (status != BW_PATH_FOUND ||
                           path->length * path->length - direct * direct <= 4 * margin * margin)))
            return status;
        margin *= 2;
    }
}

bw_path_status
bw_route_find(void *navigation, const bw_path_request *request, bw_path *path)
{
    bool doubtful = false;
    bw_path_status status = ((bw_navigation *)navigation)->def.tiles_per_update == 0
                                ? build_and_search(navigation, request, path)
                                : search(navigation, request, path, &doubtful);

    if (doubtful && !request->at_once)
        status = BW_PATH_PENDING;
    if (status != BW_PATH_FOUND)
        *path = (bw_path){ .points = path->points, .capacity = path->capacity };
    return status;
}
