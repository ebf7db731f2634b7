/* Apart from block.c, since navigation has a copy of it and must have no public function. */
#include "scene/space/block.h"

bw_slope
bw_block_slope(const bw_block *block)
{
    const bw_block_vertex *first = &block->vertices[0];
    const uint32_t count = block->vertex_count;
    double normal_x = 0, normal_y = 0, normal_z = 0, x = 0, y = 0, rise = 0;

    for (uint32_t i = 0; i < count; i++) {
        const bw_block_vertex *a = &block->vertices[i],
                              *b = &block->vertices[i + 1 < count ? i + 1 : 0];
        const double ax = (double)a->x - first->x, ay = (double)a->y - first->y;
        const double bx = (double)b->x - first->x, by = (double)b->y - first->y;
        const double az = (double)a->rise - first->rise, bz = (double)b->rise - first->rise;

        normal_x += ay * bz - az * by;
        normal_y += az * bx - ax * bz;
        normal_z += ax * by - ay * bx;
        x += a->x;
        y += a->y;
        rise += a->rise;
    }

    const double dx = -normal_x / normal_z, dy = -normal_y / normal_z;
    return (bw_slope){ block->top + (rise - dx * x - dy * y) / count, dx, dy };
}
