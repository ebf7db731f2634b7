#include "views/level/preview/camera.h"

#include <math.h>

#define FIELD_OF_VIEW 45.0F /* Degrees, from top to bottom. */
#define RADIANS ((float)G_PI / 180)

static bw_vec3
advance(bw_vec3 from, bw_vec3 way, float times)
{
    return (bw_vec3){ from.x + way.x * times, from.y + way.y * times, from.z + way.z * times };
}

static float
dot(bw_vec3 a, bw_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static bw_vec3
cross(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static bw_vec3
ahead_of(const BwCamera *camera)
{
    const float heading = camera->heading * RADIANS, pitch = camera->pitch * RADIANS;

    return (bw_vec3){ cosf(heading) * cosf(pitch), sinf(heading) * cosf(pitch), -sinf(pitch) };
}

static bw_vec3
right_of(const BwCamera *camera)
{
    return (bw_vec3){ sinf(camera->heading * RADIANS), -cosf(camera->heading * RADIANS), 0 };
}

static bw_vec3
up_of(const BwCamera *camera)
{
    return cross(right_of(camera), ahead_of(camera));
}

static float
half_height(void)
{
    return tanf(FIELD_OF_VIEW / 2 * RADIANS);
}

bw_vec3
bw_camera_eye(const BwCamera *camera)
{
    return advance(camera->focus, ahead_of(camera), -camera->distance);
}

void
bw_camera_matrix(const BwCamera *camera, float aspect, float matrix[16])
{
    const bw_vec3 eye = bw_camera_eye(camera);
    const bw_vec3 axes[4] = { right_of(camera), up_of(camera), ahead_of(camera), ahead_of(camera) };
    const float scales[4] = { 1 / (half_height() * aspect), 1 / half_height(), 1, 1 };
    const float near = CLAMP(camera->distance / 50, 0.05F, 20);

    /* By columns. It has no far plane. */
    for (int row = 0; row < 4; row++) {
        matrix[row] = axes[row].x * scales[row];
        matrix[4 + row] = axes[row].y * scales[row];
        matrix[8 + row] = axes[row].z * scales[row];
        matrix[12 + row] = -dot(axes[row], eye) * scales[row] - (row == 2 ? 2 * near : 0);
    }
}

bw_vec3
bw_camera_ray(const BwCamera *camera, float aspect, float x, float y)
{
    return advance(advance(ahead_of(camera), right_of(camera), x * aspect * half_height()),
                   up_of(camera), y * half_height());
}

void
bw_camera_turn(BwCamera *camera, float left, float down, gboolean in_place)
{
    const bw_vec3 eye = bw_camera_eye(camera);

    camera->heading = fmodf(camera->heading + left + 360, 360);
    camera->pitch = CLAMP(camera->pitch + down, -89, 89);
    if (in_place)
        camera->focus = advance(eye, ahead_of(camera), camera->distance);
}

void
bw_camera_move(BwCamera *camera, float ahead, float right, float up)
{
    camera->focus =
        advance(advance(advance(camera->focus, ahead_of(camera), ahead), right_of(camera), right),
                up_of(camera), up);
}

void
bw_camera_zoom(BwCamera *camera, float factor)
{
    camera->distance = CLAMP(camera->distance / factor, 0.3F, 1e5F);
}

void
bw_camera_fit(BwCamera *camera, float aspect, bw_vec3 least, bw_vec3 most)
{
    float distance = 3;

    camera->focus = advance(least, advance(most, least, -1), 0.5F);
    for (int i = 0; i < 8; i++) {
        const bw_vec3 corner = { i & 1 ? most.x : least.x, i & 2 ? most.y : least.y,
                                 i & 4 ? most.z : least.z };
        const bw_vec3 way = advance(corner, camera->focus, -1);
        const float side =
            MAX(fabsf(dot(way, right_of(camera))) / aspect, fabsf(dot(way, up_of(camera))));

        distance = MAX(distance, 1.05F * side / half_height() - dot(way, ahead_of(camera)));
    }
    camera->distance = MIN(distance, 1e5F);
}

/* ---- Picking ---- */

gboolean
bw_prop_is_shown(const BwProp *prop, float ceiling)
{
    return !prop->gone && prop->kind != BW_PROP_FOLDER && prop->kind != BW_PROP_AMBIENT &&
           prop->pose.position.z + (prop->shape ? prop->shape->least.z * prop->scale : 0) <=
               ceiling;
}

/* How many times `direction` the triangle is away. Infinite for a miss. */
static float
meet_triangle(bw_vec3 from, bw_vec3 direction, const bw_vec3 corners[3])
{
    const bw_vec3 first = advance(corners[1], corners[0], -1),
                  second = advance(corners[2], corners[0], -1);
    const bw_vec3 offset = advance(from, corners[0], -1);
    const bw_vec3 across = cross(direction, second), along = cross(offset, first);
    const float volume = dot(first, across);

    if (!(volume > 0))
        return INFINITY;

    const float u = dot(offset, across) / volume, v = dot(direction, along) / volume,
                away = dot(second, along) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && away > 0 ? away : INFINITY;
}

static float
meet_prop(const BwProp *prop, bw_vec3 from, bw_vec3 direction)
{
    bw_vec3 corners[8];

    bw_prop_corners(prop, corners);

    const bw_vec3 half = advance((bw_vec3){ 0 }, advance(corners[7], corners[0], -1), 0.5F);
    const bw_vec3 way = advance(advance(corners[0], half, 1), from, -1);
    const float along = dot(way, direction) / dot(direction, direction);
    const bw_vec3 miss = advance(way, direction, -along);
    float nearest = INFINITY;
    if (dot(miss, miss) > dot(half, half) * 1.01F)
        return INFINITY;
    if (!prop->shape)
        return along > 0 ? along : INFINITY;
    BW_EACH(BwShapePart, part, prop->shape->parts) {
        for (guint i = 0; i < part->vertices->len; i += 3) {
            for (guint k = 0; k < 3; k++)
                corners[k] =
                    bw_prop_place(prop, g_array_index(part->vertices, BwVertex, i + k).position);
            nearest = fminf(nearest, meet_triangle(from, direction, corners));
        }
    }
    return nearest;
}

const BwProp *
bw_scenery_pick(const BwScenery *scenery, float ceiling, bw_vec3 from, bw_vec3 direction,
                bw_vec3 *at)
{
    const BwProp *found = NULL;
    float nearest = INFINITY;

    BW_EACH(BwProp, prop, bw_scenery_props(scenery)) {
        const float away = bw_prop_is_shown(prop, ceiling) && prop->kind != BW_PROP_VOLUME
                               ? meet_prop(prop, from, direction)
                               : INFINITY;

        found = away < nearest ? prop : found;
        nearest = MIN(away, nearest);
    }
    *at = found ? advance(from, direction, nearest) : from;
    return found;
}
