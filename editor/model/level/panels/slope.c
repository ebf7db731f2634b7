#include "model/level/panels/slope.h"

#include "model/level/edits.h"

#include <math.h>

/* By Newell's normal, to which every corner adds: three of them alone may lie in a line. */
void
bw_block_get_slope(const bw_block *block, double slope[2])
{
    double x = 0, y = 0, z = 0;

    for (guint i = 0; i < block->vertex_count; i++) {
        const bw_block_vertex a = block->vertices[i];
        const bw_block_vertex b = block->vertices[(i + 1) % block->vertex_count];

        x += ((double)a.y - b.y) * ((double)a.rise + b.rise);
        y += ((double)a.rise - b.rise) * ((double)a.x + b.x);
        z += ((double)a.x - b.x) * ((double)a.y + b.y);
    }
    slope[0] = -x / z;
    slope[1] = -y / z;
}

void
bw_block_set_slope(bw_block *block, const double slope[2])
{
    double lowest = INFINITY;

    for (guint i = 0; i < block->vertex_count; i++)
        lowest = MIN(lowest, slope[0] * block->vertices[i].x + slope[1] * block->vertices[i].y);
    for (guint i = 0; i < block->vertex_count; i++) {
        bw_block_vertex *vertex = &block->vertices[i];

        vertex->rise = bw_tidy(slope[0] * vertex->x + slope[1] * vertex->y - lowest);
    }
}

static double
distance_from_side(const bw_block *block, guint side, guint corner)
{
    const bw_block_vertex a = block->vertices[side], at = block->vertices[corner];
    const bw_block_vertex b = block->vertices[(side + 1) % block->vertex_count];
    const double x = (double)b.x - a.x, y = (double)b.y - a.y;

    return (x * (at.y - a.y) - y * (at.x - a.x)) / hypot(x, y);
}

void
bw_block_raise_corner(bw_block *block, guint corner, float rise)
{
    const double change = (double)rise - block->vertices[corner].rise;
    guint hinge = 0;

    for (guint side = 1; side < block->vertex_count; side++) {
        if (distance_from_side(block, side, corner) > distance_from_side(block, hinge, corner))
            hinge = side;
    }

    const double reach = distance_from_side(block, hinge, corner);
    for (guint i = 0; i < block->vertex_count; i++)
        block->vertices[i].rise =
            bw_tidy(block->vertices[i].rise + change * distance_from_side(block, hinge, i) / reach);
}

void
bw_block_move_corner(bw_block *block, guint corner, float x, float y)
{
    const bw_block_vertex old = block->vertices[corner];
    double slope[2];

    bw_block_get_slope(block, slope);
    block->vertices[corner] =
        (bw_block_vertex){ x, y,
                           bw_tidy(old.rise + slope[0] * (x - old.x) + slope[1] * (y - old.y)) };
}
