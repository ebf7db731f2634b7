/* Convex polygons on the floor plan, counter-clockwise. */
#pragma once

#include <brickwork/space.h>
#include <math.h>

#define BW_POLYGON_CORNERS 96
#define BW_OUTLINE_CORNERS 32

typedef struct {
    double x, y;
} bw_point;

typedef struct {
    uint32_t count;
    bw_point corners[BW_POLYGON_CORNERS];
} bw_polygon;

static inline bw_point
bw_point_of(bw_vec3 at)
{
    return (bw_point){ at.x, at.y };
}

static inline bw_vec3
bw_point_at(bw_point point, float z)
{
    return (bw_vec3){ (float)point.x, (float)point.y, z };
}

static inline bw_point
bw_point_minus(bw_point one, bw_point other)
{
    return (bw_point){ one.x - other.x, one.y - other.y };
}

static inline bw_point
bw_point_along(bw_point from, bw_point direction, double times)
{
    return (bw_point){ from.x + direction.x * times, from.y + direction.y * times };
}

/* `turn` is the unit vector that +x is turned to. */
static inline bw_point
bw_point_turned(bw_point point, bw_point turn)
{
    return (bw_point){ point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x };
}

static inline bw_point
bw_point_unturned(bw_point point, bw_point turn)
{
    return bw_point_turned(point, (bw_point){ turn.x, -turn.y });
}

static inline double
bw_point_length(bw_point point)
{
    return sqrt(point.x * point.x + point.y * point.y);
}

/* Positive if `point` lies to the left of the line from `from` through `to`. */
static inline double
bw_point_side(bw_point from, bw_point to, bw_point point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline float
bw_plan_distance(bw_vec3 one, bw_vec3 other)
{
    const float x = one.x - other.x, y = one.y - other.y;

    return sqrtf(x * x + y * y);
}

bw_point bw_heading_direction(double degrees);
/* From 0 up to 360. */
double bw_heading_wrapped(double degrees);
/* A place relative to `frame`, in the level. */
bw_pose bw_pose_within(bw_pose frame, bw_pose local);

double bw_polygon_area(const bw_polygon *polygon);
/* The mean of its corners. */
bw_point bw_polygon_middle(const bw_polygon *polygon);
/* The point of the polygon that is nearest to `point`. */
bw_point bw_polygon_nearest(const bw_polygon *polygon, bw_point point);
/* `out` is what both cover. Returns whether that is anything. */
bool bw_polygon_clip(const bw_polygon *polygon, const bw_polygon *by, bw_polygon *out);

/* Cuts an outline of either winding into at most count - 2 triangles, of three corners each.
   Returns their number, which is 0 if the outline crosses itself or has no area. */
uint32_t bw_outline_triangles(const bw_point *outline, uint32_t count, bw_point *triangles);
