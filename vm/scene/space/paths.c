/* Who is asked for a path: an engine, else navigation, else the straight line. */
#include "scene/space/state.h"

/* Metres above the feet at which a straight line must be clear. */
static const float body_heights[] = { BW_KNEE_HEIGHT, 1.0f, 1.6f };

/* How far one gets along the line before a solid with those flags. */
static float
measure_clear(const bw_space_state *state, bw_vec3 from, bw_vec3 to, bw_ray_filter filter)
{
    float clear = INFINITY;

    for (size_t i = 0; i < sizeof body_heights / sizeof *body_heights; i++) {
        const bw_ray ray = { .from = bw_point_raised(from, body_heights[i]),
                             .to = bw_point_raised(to, body_heights[i]) };
        const bw_hit hit = bw_solids_trace(&state->solids, &ray, filter);
        if (hit.blocked)
            clear = bw_least(clear, hit.distance);
    }
    return clear;
}

/* Whether the line is clear, or clear up to a solid that the goal is in and near enough. */
static bool
find_line(const bw_space_state *state, const bw_path_request *request, uint32_t flags, bw_vec3 *end)
{
    const bw_vec3 from = request->from, to = request->to;
    const float length = bw_point_distance(from, to);
    const float clear = measure_clear(state, from, to, (bw_ray_filter){ flags, .leaves = true });

    *end = to;
    if (isinf(clear))
        return true;
    *end = bw_point_between(from, to, bw_most(clear - 0.01f, 0) / length);
    return request->within > 0 && bw_plan_distance(*end, to) <= request->within &&
           isinf(measure_clear(state, from, to, (bw_ray_filter){ flags, true, true }));
}

static bw_path_status
find_straight(const bw_space_state *state, const bw_path_request *request, bw_path *path)
{
    bw_vec3 end;

    if (!find_line(state, request, BW_SOLID_WALL | BW_SOLID_LOCKED, &end))
        return find_line(state, request, BW_SOLID_WALL, &end) ? BW_PATH_LOCKED
                                                              : BW_PATH_UNREACHABLE;
    bw_path_append(path, end, request->from);
    bw_path_append(path, request->from, end);
    return BW_PATH_FOUND;
}

bw_path_status
bw_paths_find(bw_space_state *state, const bw_path_request *request, bw_path *path)
{
    const bw_box start = { request->from, request->from }, goal = { request->to, request->to };

    path->count = 0;
    path->length = 0;
    if (!bw_grid_accepts(&start))
        return BW_PATH_OFF_FLOOR;
    if (!bw_grid_accepts(&goal))
        return BW_PATH_UNREACHABLE;
    if (state->router.find_path)
        return state->router.find_path(state->router.user, request->from, request->to, path);

    /* A wall that memory was short for is not in the index yet. */
    if (state->behind && !request->at_once)
        return BW_PATH_PENDING;
    /* A level without blocks is open ground. */
    if (state->pathfinder.find && state->block_count > 0)
        return state->pathfinder.find(state->pathfinder.user, request, path);
    return find_straight(state, request, path);
}
