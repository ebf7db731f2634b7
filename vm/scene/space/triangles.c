/* Blocks for renderers and exporters. */
#include "core/values/elementary.h"
#include "scene/space/block.h"

#include <math.h>

static bw_vec3
unit(double x, double y, double z)
{
    const double length = sqrt(x * x + y * y + z * z);

    /* Adding zero turns -0 into 0, which exporters would print. */
    return (bw_vec3){ (float)(x / length + 0.0), (float)(y / length + 0.0), (float)(z / length) };
}

static bw_vec3
side_direction(const bw_block *block, uint32_t side)
{
    const bw_block_vertex *a = &block->vertices[side];
    const bw_block_vertex *b = &block->vertices[(side + 1) % block->vertex_count];

    return unit((double)b->x - a->x, (double)b->y - a->y, 0);
}

bw_uv
bw_block_uv(const bw_block *block, uint32_t surface, bw_vec3 point)
{
    if (surface >= BW_SURFACE_SIDES + block->vertex_count)
        return (bw_uv){ 0, 0 };

    /* Seen from outside, no surface is mirrored. */
    double u = surface == BW_SURFACE_BOTTOM ? -point.x : point.x, v = -point.y;
    if (surface >= BW_SURFACE_SIDES) {
        const bw_block_vertex *first = &block->vertices[surface - BW_SURFACE_SIDES];
        const bw_vec3 along = side_direction(block, surface - BW_SURFACE_SIDES);
        u = ((double)point.x - first->x) * along.x + ((double)point.y - first->y) * along.y;
        v = -point.z;
    }

    const bw_surface *look = &block->surfaces[surface];
    const double scale = look->scale == 0 ? 1 : look->scale;
    double sine, cosine;
    bw_sine_cosine(look->angle, &sine, &cosine);
    return (bw_uv){ (float)((u * cosine - v * sine) / scale + look->offset_u),
                    (float)((u * sine + v * cosine) / scale + look->offset_v) };
}

static bw_vec3
upper(const bw_block *block, uint32_t index)
{
    const bw_block_vertex *at = &block->vertices[index % block->vertex_count];

    return (bw_vec3){ at->x, at->y, block->top + at->rise };
}

static bw_vec3
lower(const bw_block *block, uint32_t index)
{
    const bw_block_vertex *at = &block->vertices[index % block->vertex_count];

    return (bw_vec3){ at->x, at->y, block->bottom };
}

static bw_triangle
triangle(const bw_block *block, uint32_t surface, bw_vec3 normal, bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    bw_triangle made = { .corners = { a, b, c }, .normal = normal, .surface = surface };

    for (int i = 0; i < 3; i++)
        made.uv[i] = bw_block_uv(block, surface, made.corners[i]);
    return made;
}

uint32_t
bw_block_triangles(const bw_block *block, bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES])
{
    const uint32_t corners = block->vertex_count;
    uint32_t count = 0;

    if (corners < 3 || corners > BW_BLOCK_MAX_VERTICES)
        return 0;

    const bw_slope slope = bw_block_slope(block);
    const bw_vec3 up = unit(-slope.dx, -slope.dy, 1), down = { 0, 0, -1 };
    for (uint32_t i = 2; i < corners; i++)
        triangles[count++] = triangle(block, BW_SURFACE_TOP, up, upper(block, 0),
                                      upper(block, i - 1), upper(block, i));
    for (uint32_t i = 2; i < corners; i++)
        triangles[count++] = triangle(block, BW_SURFACE_BOTTOM, down, lower(block, 0),
                                      lower(block, i), lower(block, i - 1));
    for (uint32_t i = 0; i < corners; i++) {
        const bw_vec3 along = side_direction(block, i), out = { along.y, 0 - along.x, 0 };
        triangles[count++] = triangle(block, BW_SURFACE_SIDES + i, out, lower(block, i),
                                      lower(block, i + 1), upper(block, i + 1));
        triangles[count++] = triangle(block, BW_SURFACE_SIDES + i, out, lower(block, i),
                                      upper(block, i + 1), upper(block, i));
    }
    return count;
}
