#include "interaction/constraint/polygon.h"

#include "core/values/elementary.h"

#include <string.h>

bw_point
bw_heading_direction(double degrees)
{
    bw_point direction = { 1, 0 };

    if (degrees != 0)
        bw_sine_cosine(degrees, &direction.y, &direction.x);
    return direction;
}

double
bw_heading_wrapped(double degrees)
{
    return degrees - 360 * floor(degrees / 360);
}

bw_pose
bw_pose_within(bw_pose frame, bw_pose local)
{
    bw_point offset = bw_point_of(local.position);

    if (offset.x != 0 || offset.y != 0)
        offset = bw_point_turned(offset, bw_heading_direction(frame.heading));
    return (bw_pose){ bw_point_at(bw_point_along(bw_point_of(frame.position), offset, 1),
                                  frame.position.z + local.position.z),
                      frame.heading + local.heading };
}

static double
signed_area(const bw_point *corners, uint32_t count)
{
    double twice = 0;

    for (uint32_t i = 2; i < count; i++)
        twice += bw_point_side(corners[0], corners[i - 1], corners[i]);
    return twice / 2;
}

double
bw_polygon_area(const bw_polygon *polygon)
{
    return signed_area(polygon->corners, polygon->count);
}

bw_point
bw_polygon_middle(const bw_polygon *polygon)
{
    bw_point sum = { 0 };

    for (uint32_t i = 0; i < polygon->count; i++)
        sum = bw_point_along(sum, polygon->corners[i], 1);
    return (bw_point){ sum.x / polygon->count, sum.y / polygon->count };
}

bw_point
bw_polygon_nearest(const bw_polygon *polygon, bw_point point)
{
    bw_point nearest = point;
    double least = INFINITY;

    for (uint32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const bw_point from = polygon->corners[before];

        if (bw_point_side(from, polygon->corners[i], point) >= 0)
            continue;

        const bw_point edge = bw_point_minus(polygon->corners[i], from);
        const bw_point to_point = bw_point_minus(point, from);
        const double share =
            (edge.x * to_point.x + edge.y * to_point.y) / (edge.x * edge.x + edge.y * edge.y);
        const bw_point foot = bw_point_along(from, edge, share < 0 ? 0 : share > 1 ? 1 : share);
        const bw_point gap = bw_point_minus(foot, point);
        if (gap.x * gap.x + gap.y * gap.y < least) {
            least = gap.x * gap.x + gap.y * gap.y;
            nearest = foot;
        }
    }
    return nearest;
}

/* Keeps what lies to the left of the line. A polygon with no room left loses a sliver. */
static void
cut(bw_polygon *polygon, bw_point from, bw_point to)
{
    double sides[BW_POLYGON_CORNERS];
    bw_point kept[BW_POLYGON_CORNERS];
    uint32_t outside = 0, count = 0;

    for (uint32_t i = 0; i < polygon->count; i++) {
        sides[i] = bw_point_side(from, to, polygon->corners[i]);
        outside += sides[i] < 0;
    }
    if (outside == 0)
        return;
    for (uint32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const bw_point corner = polygon->corners[i], previous = polygon->corners[before];

        if (sides[i] * sides[before] < 0 && count < BW_POLYGON_CORNERS)
            kept[count++] = bw_point_along(previous, bw_point_minus(corner, previous),
                                           sides[before] / (sides[before] - sides[i]));
        if (sides[i] >= 0 && count < BW_POLYGON_CORNERS)
            kept[count++] = corner;
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

bool
bw_polygon_clip(const bw_polygon *polygon, const bw_polygon *by, bw_polygon *out)
{
    out->count = polygon->count;
    memcpy(out->corners, polygon->corners, polygon->count * sizeof *out->corners);
    for (uint32_t i = 0, before = by->count - 1; i < by->count && out->count >= 3; before = i++)
        cut(out, by->corners[before], by->corners[i]);
    return bw_polygon_area(out) > 1e-9;
}

static bool
crosses_itself(const bw_point *outline, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = i + 2; k < count; k++) {
            const bw_point a = outline[i], b = outline[i + 1];
            const bw_point c = outline[k], d = outline[(k + 1) % count];

            if (bw_point_side(a, b, c) * bw_point_side(a, b, d) < 0 &&
                bw_point_side(c, d, a) * bw_point_side(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

static bool
is_ear(const bw_point *ring, uint32_t count, uint32_t at)
{
    const bw_point a = ring[(at + count - 1) % count], b = ring[at], c = ring[(at + 1) % count];

    if (bw_point_side(a, b, c) <= 0)
        return bw_point_side(a, b, c) == 0;
    for (uint32_t i = 2; i + 1 < count; i++) {
        const bw_point other = ring[(at + i) % count];

        if (bw_point_side(a, b, other) >= 0 && bw_point_side(b, c, other) >= 0 &&
            bw_point_side(c, a, other) >= 0)
            return false;
    }
    return true;
}

uint32_t
bw_outline_triangles(const bw_point *outline, uint32_t count, bw_point *triangles)
{
    bw_point ring[BW_OUTLINE_CORNERS];
    uint32_t made = 0;

    if (count < 3 || count > BW_OUTLINE_CORNERS || crosses_itself(outline, count))
        return 0;

    const bool clockwise = signed_area(outline, count) < 0;
    for (uint32_t i = 0; i < count; i++)
        ring[i] = outline[clockwise ? count - 1 - i : i];
    for (; count >= 3; count--) {
        uint32_t at = 0;

        while (at < count && !is_ear(ring, count, at))
            at++;
        if (at == count)
            return 0;

        bw_point *triangle = triangles + (size_t)3 * made;
        for (uint32_t i = 0; i < 3; i++)
            triangle[i] = ring[(at + count - 1 + i) % count];
        made += signed_area(triangle, 3) > 0;
        memmove(ring + at, ring + at + 1, (count - at - 1) * sizeof *ring);
    }
    return made;
}
