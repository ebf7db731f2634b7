#include "model/level/shaping.h"

#include "model/level/edits.h"

#include <scene/space/block.h>

bw_block
bw_figure_shape(const BwFigure *figure)
{
    const float x = figure->size.x / 2, y = figure->size.y / 2;

    if (figure->entity->block)
        return *figure->entity->block;
    return (bw_block){ .vertex_count = 4,
                       .vertices = { { -x, -y, 0 }, { x, -y, 0 }, { x, y, 0 }, { -x, y, 0 } },
                       .top = figure->size.z };
}

static bw_block_vertex
on_plane(const bw_block *shape, double x, double y)
{
    const bw_slope slope = bw_block_slope(shape);
    const double rise = slope.height + slope.dx * x + slope.dy * y - shape->top;

    return (bw_block_vertex){ bw_tidy(x), bw_tidy(y), isfinite(rise) ? bw_tidy(rise) : 0 };
}

static bw_block_vertex
vertex_at(const bw_block *shape, guint index)
{
    return shape->vertices[index % shape->vertex_count];
}

static float
along(bw_block_vertex vertex, bw_vec3 direction)
{
    return vertex.x * direction.x + vertex.y * direction.y;
}

void
bw_shape_move_corner(bw_block *shape, guint corner, float x, float y)
{
    shape->vertices[corner] = on_plane(shape, x, y);
}

bw_vec3
bw_shape_normal(const bw_block *shape, guint side)
{
    const bw_block_vertex a = vertex_at(shape, side), b = vertex_at(shape, side + 1);
    const float length = MAX(hypotf(b.x - a.x, b.y - a.y), G_MINFLOAT);

    return (bw_vec3){ (b.y - a.y) / length, (a.x - b.x) / length, 0 };
}

/* Along the side that comes from `from`, unless that runs nearly as the pushed one does. */
static bw_block_vertex
slide(const bw_block *shape, bw_block_vertex vertex, bw_block_vertex from, bw_vec3 normal,
      float distance)
{
    bw_block_vertex way = { vertex.x - from.x, vertex.y - from.y, 0 };

    if (along(way, normal) <= 0.2F * hypotf(way.x, way.y))
        way = (bw_block_vertex){ normal.x, normal.y, 0 };

    const float part = distance / along(way, normal);
    return on_plane(shape, vertex.x + way.x * part, vertex.y + way.y * part);
}

void
bw_shape_push_side(bw_block *shape, guint side, float distance)
{
    const bw_block old = *shape;
    const bw_vec3 normal = bw_shape_normal(shape, side);
    const guint count = shape->vertex_count;

    shape->vertices[side] =
        slide(&old, vertex_at(&old, side), vertex_at(&old, side + count - 1), normal, distance);
    shape->vertices[(side + 1) % count] =
        slide(&old, vertex_at(&old, side + 1), vertex_at(&old, side + 2), normal, distance);
}

gboolean
bw_shape_add_corner(bw_block *shape, guint side)
{
    const bw_block_vertex a = vertex_at(shape, side), b = vertex_at(shape, side + 1);
    const bw_block_vertex middle = on_plane(shape, (a.x + b.x) / 2, (a.y + b.y) / 2);

    if (shape->vertex_count == BW_BLOCK_MAX_VERTICES)
        return FALSE;
    for (guint i = shape->vertex_count++; i > side; i--) {
        shape->vertices[i] = i > side + 1 ? shape->vertices[i - 1] : middle;
        shape->surfaces[BW_SURFACE_SIDES + i] = shape->surfaces[BW_SURFACE_SIDES + i - 1];
    }
    return TRUE;
}

gboolean
bw_shape_remove_corner(bw_block *shape, guint corner)
{
    if (shape->vertex_count <= 3)
        return FALSE;
    shape->vertex_count--;
    for (guint i = corner; i < shape->vertex_count; i++) {
        shape->vertices[i] = shape->vertices[i + 1];
        shape->surfaces[BW_SURFACE_SIDES + i] = shape->surfaces[BW_SURFACE_SIDES + i + 1];
    }
    return TRUE;
}

void
bw_shape_tilt(bw_block *shape, bw_vec3 at, bw_vec3 direction, float height)
{
    float least = INFINITY;

    for (guint i = 0; i < shape->vertex_count; i++)
        least = fminf(least, along(shape->vertices[i], direction));

    const float span = along((bw_block_vertex){ at.x, at.y, 0 }, direction) - least;
    for (guint i = 0; span > 0 && i < shape->vertex_count; i++)
        shape->vertices[i].rise =
            bw_tidy(shape->vertices[i].rise +
                    height * (along(shape->vertices[i], direction) - least) / span);
}

static void
add_vertex(bw_block *shape, bw_block_vertex vertex, bw_surface surface)
{
    if (shape->vertex_count < BW_BLOCK_MAX_VERTICES) {
        shape->vertices[shape->vertex_count] = vertex;
        shape->surfaces[BW_SURFACE_SIDES + shape->vertex_count] = surface;
    }
    shape->vertex_count++;
}

gboolean
bw_shape_clip(bw_block *shape, bw_vec3 direction, float least)
{
    const float slack = 0.001F;
    const bw_block old = *shape;
    uint32_t vertex;

    shape->vertex_count = 0;
    for (guint i = 0; i < old.vertex_count; i++) {
        const bw_block_vertex a = vertex_at(&old, i), b = vertex_at(&old, i + 1);
        const float from = along(a, direction) - least, to = along(b, direction) - least;
        const bw_surface surface = old.surfaces[BW_SURFACE_SIDES + i];

        if (from >= -slack)
            add_vertex(shape, a, surface);
        if (MIN(from, to) < -slack && MAX(from, to) > slack)
            add_vertex(shape,
                       on_plane(&old, a.x + (b.x - a.x) * from / (from - to),
                                a.y + (b.y - a.y) * from / (from - to)),
                       surface);
    }
    return bw_block_find_flaw(shape, &vertex) == BW_BLOCK_SOUND;
}
