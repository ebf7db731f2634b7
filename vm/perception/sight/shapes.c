#include "perception/sight/shapes.h"

#include "core/values/elementary.h"
#include "perception/geometry.h"

#include <string.h>

/* ---- One point at a time ---- */

static bool
in_coffin(const bw_shape *shape, float along, float across)
{
    for (const bw_station *at = shape->stations; at + 1 < shape->stations + shape->station_count;
         at++) {
        if (along >= at->x && along <= at[1].x &&
            fabsf(across) <= at->half_width + (along - at->x) * at->slope)
            return true;
    }
    return false;
}

unsigned
bw_shapes_test_plainly(const bw_senses *senses, const bw_viewpoint *view, const float *x,
                       const float *y, const float *z, bw_shape_times *out)
{
    unsigned found = 0;

    for (unsigned lane = 0; lane < BW_LANES; lane++) {
        const float dx = x[lane] - view->position.x, dy = y[lane] - view->position.y;
        const float dz = z[lane] - view->position.z, distance = sqrtf(dx * dx + dy * dy);
        const float ahead = dx * view->cosine + dy * view->sine;
        const float left = dy * view->cosine - dx * view->sine;

        out->seconds[lane] = INFINITY;
        for (uint32_t i = 0; i < senses->shape_count && distance <= senses->reach; i++) {
            const bw_shape *shape = &senses->shapes[i];
            const float along = ahead * shape->cosine + left * shape->sine;
            const bool inside =
                shape->kind == BW_SHAPE_COFFIN
                    ? in_coffin(shape, along, left * shape->cosine - ahead * shape->sine)
                    : distance >= shape->nearest && distance <= shape->farthest &&
                          along >= distance * shape->least_cosine;
            const float share = (distance - shape->nearest) * shape->per_metre;
            const float held = share > 1 ? 1 : share > 0 ? share : 0;
            const float seconds = shape->soonest + (shape->latest - shape->soonest) * held;

            if (inside && dz >= -shape->below && dz <= shape->above &&
                seconds < out->seconds[lane]) {
                out->seconds[lane] = seconds;
                out->shapes[lane] = i;
                found |= 1U << lane;
            }
        }
    }
    return found;
}

/* ---- Four at a time ---- */

#if defined(__GNUC__)

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

typedef float lanes __attribute__((vector_size(BW_LANES * sizeof(float))));
typedef int32_t mask __attribute__((vector_size(BW_LANES * sizeof(int32_t))));

static inline lanes
load(const float *from)
{
    lanes loaded;

    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline lanes
all(float number)
{
    return (lanes){ number, number, number, number };
}

static inline lanes
choose(mask where, lanes then, lanes otherwise)
{
    return (lanes)((where & (mask)then) | (~where & (mask)otherwise));
}

static inline lanes
root(lanes square)
{
#if defined(__SSE__)
    return _mm_sqrt_ps(square);
#else
    return (lanes){ sqrtf(square[0]), sqrtf(square[1]), sqrtf(square[2]), sqrtf(square[3]) };
#endif
}

static inline unsigned
bits_of(mask set)
{
#if defined(__SSE__)
    return (unsigned)_mm_movemask_ps((lanes)set);
#else
    return (unsigned)((set[0] & 1) | (set[1] & 2) | (set[2] & 4) | (set[3] & 8));
#endif
}

static inline mask
in_coffin_lanes(const bw_shape *shape, lanes along, lanes across)
{
    const lanes aside = (lanes)((mask)across & INT32_MAX);
    mask inside = { 0 };

    for (const bw_station *at = shape->stations; at + 1 < shape->stations + shape->station_count;
         at++)
        inside |= (along >= at->x) & (along <= at[1].x) &
                  (aside <= at->half_width + (along - at->x) * at->slope);
    return inside;
}

unsigned
bw_shapes_test(const bw_senses *senses, const bw_viewpoint *view, const float *x, const float *y,
               const float *z, bw_shape_times *out)
{
    const lanes dx = load(x) - view->position.x, dy = load(y) - view->position.y;
    const lanes dz = load(z) - view->position.z, distance = root(dx * dx + dy * dy);
    const mask within_reach = distance <= senses->reach;

    if (!bits_of(within_reach))
        return 0;

    const lanes ahead = dx * view->cosine + dy * view->sine;
    const lanes left = dy * view->cosine - dx * view->sine;
    lanes best = all(INFINITY);
    mask shapes = { 0 };

    for (uint32_t i = 0; i < senses->shape_count; i++) {
        const bw_shape *shape = &senses->shapes[i];
        const lanes along = ahead * shape->cosine + left * shape->sine;
        mask wins = within_reach & (dz >= -shape->below) & (dz <= shape->above);

        if (shape->kind == BW_SHAPE_COFFIN)
            wins &= in_coffin_lanes(shape, along, left * shape->cosine - ahead * shape->sine);
        else
            wins &= (distance >= shape->nearest) & (distance <= shape->farthest) &
                    (along >= distance * shape->least_cosine);

        const lanes share = (distance - shape->nearest) * shape->per_metre;
        const lanes held = choose(share > 1, all(1), choose(share > 0, share, all(0)));
        const lanes seconds = shape->soonest + (shape->latest - shape->soonest) * held;

        wins &= seconds < best;
        best = choose(wins, seconds, best);
        shapes = (wins & (int32_t)i) | (~wins & shapes);
    }
    memcpy(out->seconds, &best, sizeof best);
    memcpy(out->shapes, &shapes, sizeof shapes);
    return bits_of(best < INFINITY);
}

#else

unsigned
bw_shapes_test(const bw_senses *senses, const bw_viewpoint *view, const float *x, const float *y,
               const float *z, bw_shape_times *out)
{
    return bw_shapes_test_plainly(senses, view, x, y, z, out);
}

#endif

/* ---- Outlines ---- */

typedef struct {
    const bw_shape *shape;
    const bw_viewpoint *view;
    bw_path_writer writer;
} drawing;

static void
draw_to(drawing *d, float along, float across)
{
    const bw_vec3 local =
        bw_turned((bw_vec3){ along, across, 0 }, d->shape->cosine, d->shape->sine);

    bw_path_add(&d->writer,
                bw_plus(d->view->position, bw_turned(local, d->view->cosine, d->view->sine)));
}

static void
draw_arc(drawing *d, float radius, float from, float to)
{
    const int steps = radius > 0 ? 1 + (int)(fabsf(to - from) / 6) : 0;

    for (int i = 0; i <= steps; i++) {
        double sine, cosine;

        bw_sine_cosine(steps ? from + (double)(to - from) * i / steps : 0, &sine, &cosine);
        draw_to(d, radius * (float)cosine, radius * (float)sine);
    }
}

void
bw_shape_outline(const bw_shape *shape, const bw_viewpoint *view, bw_path *outline)
{
    drawing d = { shape, view, bw_path_begin(outline) };

    if (shape->kind == BW_SHAPE_CONE) {
        draw_arc(&d, shape->farthest, -shape->angle, shape->angle);
        if (shape->angle < 180 || shape->nearest > 0)
            draw_arc(&d, shape->nearest, shape->angle, -shape->angle);
    }
    for (uint32_t i = 0; i < shape->station_count; i++)
        draw_to(&d, shape->stations[i].x, -shape->stations[i].half_width);
    for (uint32_t i = shape->station_count; i-- > 0;)
        draw_to(&d, shape->stations[i].x, shape->stations[i].half_width);
}
