/* The space of a Home. Its paths are the shortest there are. */
#include "home.h"

#include <math.h>

#define CLEARANCE 0.001F

float
floor_distance(bw_vec3 one, bw_vec3 other)
{
    return sqrtf((one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y));
}

/* The share of the way at which the first wall is met, or 2. */
static double
first_wall(const Home *home, bw_vec3 from, bw_vec3 to)
{
    const double x = to.x - from.x, y = to.y - from.y;
    double first = 2;

    for (const Wall *wall = home->walls; wall < home->walls + home->wall_count; wall++) {
        const double wx = wall->to.x - wall->from.x, wy = wall->to.y - wall->from.y;
        const double ox = wall->from.x - from.x, oy = wall->from.y - from.y;
        const double across = x * wy - y * wx;

        if (across == 0)
            continue;

        const double share = (ox * wy - oy * wx) / across, along = (ox * y - oy * x) / across;
        if (share >= 0 && share <= 1 && along >= 0 && along <= 1)
            first = MIN(first, share);
    }
    return first;
}

gboolean
home_is_clear(const Home *home, bw_vec3 from, bw_vec3 to)
{
    return first_wall(home, from, to) > 1;
}

void
home_wall(Home *home, float x1, float y1, float x2, float y2)
{
    const Wall wall = { { x1, y1, 0 }, { x2, y2, 0 } };
    const float past = CLEARANCE / floor_distance(wall.from, wall.to);

    g_assert_cmpuint(home->wall_count, <, MOST_WALLS);
    home->walls[home->wall_count++] = wall;

    const guint count = 2 * home->wall_count;
    home->corners[count - 2] = (bw_vec3){ x1 - (x2 - x1) * past, y1 - (y2 - y1) * past, 0 };
    home->corners[count - 1] = (bw_vec3){ x2 + (x2 - x1) * past, y2 + (y2 - y1) * past, 0 };
    for (guint i = 0; i < count; i++) {
        for (guint k = 0; k < count; k++) {
            home->distances[i][k] = home_is_clear(home, home->corners[i], home->corners[k])
                                        ? floor_distance(home->corners[i], home->corners[k])
                                        : INFINITY;
            home->hops[i][k] = (guint8)k;
        }
    }
    for (guint by = 0; by < count; by++) {
        for (guint i = 0; i < count; i++) {
            for (guint k = 0; k < count; k++) {
                if (home->distances[i][by] + home->distances[by][k] < home->distances[i][k]) {
                    home->distances[i][k] = home->distances[i][by] + home->distances[by][k];
                    home->hops[i][k] = home->hops[i][by];
                }
            }
        }
    }
    bw_interactions_space_changed(home->module);
}

static void
cast(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    for (uint32_t i = 0; i < count; i++) {
        const double share = first_wall(user, rays[i].from, rays[i].to);

        hits[i] = (bw_hit){ .blocked = share <= 1 };
        if (share <= 1)
            hits[i].distance = (float)share * floor_distance(rays[i].from, rays[i].to);
    }
}

static void
add_point(bw_path *path, bw_vec3 point)
{
    if (path->count < path->capacity)
        path->points[path->count] = point;
    path->count++;
}

static float
sight_line(const Home *home, bw_vec3 from, bw_vec3 to)
{
    return home_is_clear(home, from, to) ? floor_distance(from, to) : INFINITY;
}

static bw_path_status
find_path(void *user, bw_vec3 from, bw_vec3 to, bw_path *path)
{
    const Home *home = user;
    float onward[MOST_CORNERS];
    guint first = 0, last = 0;

    if (home->outage != BW_PATH_FOUND)
        return home->outage;
    path->count = 0;
    path->length = sight_line(home, from, to);
    add_point(path, from);

    const guint count = path->length == INFINITY ? 2 * home->wall_count : 0;
    for (guint k = 0; k < count; k++)
        onward[k] = sight_line(home, home->corners[k], to);
    for (guint i = 0; i < count; i++) {
        const float out = sight_line(home, from, home->corners[i]);

        for (guint k = 0; k < count; k++) {
            if (out + home->distances[i][k] + onward[k] < path->length) {
                path->length = out + home->distances[i][k] + onward[k];
                first = i;
                last = k;
            }
        }
    }
    if (path->length == INFINITY)
        return BW_PATH_UNREACHABLE;
    for (; count > 0 && first != last; first = home->hops[first][last])
        add_point(path, home->corners[first]);
    if (count > 0)
        add_point(path, home->corners[last]);
    add_point(path, to);
    return BW_PATH_FOUND;
}

static Body *
body_of(const Home *home, bw_entity_id entity)
{
    return &g_array_index(home->bodies, Body, entity.slot);
}

static bool
locate(void *user, bw_entity_id entity, bw_pose *pose)
{
    *pose = body_of(user, entity)->pose;
    return true;
}

static bool
walk(void *user, bw_entity_id actor, bw_vec3 goal, float speed)
{
    Body *body = body_of(user, actor);
    bw_path path = { .points = body->way, .capacity = G_N_ELEMENTS(body->way) };

    if (find_path(user, body->pose.position, goal, &path) != BW_PATH_FOUND)
        return false;
    body->walk = BW_RUNNING;
    body->speed = speed;
    body->next = 1;
    body->count = path.count;
    return true;
}

static bw_status
progress(void *user, bw_entity_id actor)
{
    return body_of(user, actor)->walk;
}

static void
stop(void *user, bw_entity_id actor)
{
    body_of(user, actor)->walk = BW_FAILURE;
}

static void
place(void *user, bw_entity_id entity, bw_pose pose)
{
    body_of(user, entity)->pose = pose;
}

bw_result
home_lend_space(Home *home)
{
    const bw_mover mover =
        BW_MOVER(.walk = walk, .progress = progress, .stop = stop, .place = place, .user = home);

    home->space =
        (bw_space)BW_SPACE(.cast = cast, .find_path = find_path, .locate = locate, .user = home);
    return bw_interactions_set_space(home->module, &home->space, &mover);
}

void
home_walk(Home *home)
{
    for (guint i = 0; i < home->bodies->len && !home->lame; i++) {
        Body *body = &g_array_index(home->bodies, Body, i);
        bw_vec3 *at = &body->pose.position;

        for (float left = body->speed * (float)home->dt; body->walk == BW_RUNNING && left > 0;) {
            const bw_vec3 to = body->way[body->next];
            const float distance = floor_distance(*at, to);

            body->pose.heading = atan2f(to.y - at->y, to.x - at->x) * 180 / (float)G_PI;
            if (distance > left)
                *at = (bw_vec3){ at->x + (to.x - at->x) * left / distance,
                                 at->y + (to.y - at->y) * left / distance, at->z };
            else
                *at = body->way[body->next++];
            left -= distance;
            body->walk = body->next == body->count ? BW_SUCCESS : BW_RUNNING;
        }
    }
}
