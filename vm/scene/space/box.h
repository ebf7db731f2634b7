/* Boxes along the axes, and a little arithmetic on points. */
#pragma once

#include <brickwork/brickwork.h>
#include <math.h>

typedef struct {
    bw_vec3 low, high;
} bw_box;

#define BW_BOX_EMPTY                                                                               \
    ((bw_box){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

/* Unlike fminf() and fmaxf(), these are one instruction. */
static inline float
bw_least(float a, float b)
{
    return a < b ? a : b;
}

static inline float
bw_most(float a, float b)
{
    return a > b ? a : b;
}

static inline bw_box
bw_box_join(bw_box a, bw_box b)
{
    return (bw_box){
        { bw_least(a.low.x, b.low.x), bw_least(a.low.y, b.low.y), bw_least(a.low.z, b.low.z) },
        { bw_most(a.high.x, b.high.x), bw_most(a.high.y, b.high.y), bw_most(a.high.z, b.high.z) },
    };
}

static inline bw_box
bw_box_between(bw_vec3 a, bw_vec3 b)
{
    return bw_box_join((bw_box){ a, a }, (bw_box){ b, b });
}

static inline bw_box
bw_box_grow(bw_box box, float sideways, float vertically)
{
    return (bw_box){ { box.low.x - sideways, box.low.y - sideways, box.low.z - vertically },
                     { box.high.x + sideways, box.high.y + sideways, box.high.z + vertically } };
}

static inline bool
bw_boxes_meet(const bw_box *a, const bw_box *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static inline bool
bw_point_is_finite(bw_vec3 point)
{
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static inline bool
bw_points_equal(bw_vec3 a, bw_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bw_vec3
bw_point_raised(bw_vec3 point, float height)
{
    return (bw_vec3){ point.x, point.y, point.z + height };
}

static inline bw_vec3
bw_point_between(bw_vec3 a, bw_vec3 b, float share)
{
    return (bw_vec3){ a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                      a.z + (b.z - a.z) * share };
}

static inline float
bw_point_distance(bw_vec3 a, bw_vec3 b)
{
    const double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;

    return (float)sqrt(x * x + y * y + z * z);
}

/* On the floor plan. */
static inline float
bw_plan_distance(bw_vec3 a, bw_vec3 b)
{
    b.z = a.z;
    return bw_point_distance(a, b);
}
