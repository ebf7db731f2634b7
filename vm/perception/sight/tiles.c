#include "perception/sight/tiles.h"

#include <string.h>

bool
bw_tiles_begin(bw_tiles *grid, const bw_allocator *allocator, size_t count, bw_tiles_copies copies)
{
    const size_t entries = count * copies + BW_LANES;

    /* From 4 on, the nine cells of a point are all different. */
    grid->width = 4;
    while ((size_t)grid->width * grid->width < entries && grid->width < 4096)
        grid->width *= 2;
    grid->copies = copies;
    grid->point_count = 0;
    if (!bw_reserve(allocator, &grid->points, &grid->point_capacity, count, sizeof *grid->points) ||
        !bw_reserve(allocator, &grid->starts, &grid->start_capacity, grid->width * grid->width + 2,
                    sizeof(uint32_t)) ||
        !bw_reserve(allocator, &grid->items, &grid->item_capacity, entries, sizeof(uint32_t)) ||
        !bw_reserve(allocator, &grid->coordinates, &grid->coordinate_capacity, 3 * entries,
                    sizeof(float)))
        return false;
    grid->x = grid->coordinates;
    grid->y = grid->x + entries;
    grid->z = grid->y + entries;
    return true;
}

static uint32_t
line_of(const bw_tiles *grid, float coordinate)
{
    /* The offset turns truncation into rounding down. */
    const double half = 0x1p30, line = coordinate * grid->per_metre;

    return (uint32_t)((line > half ? half : line > -half ? line : -half) + half);
}

static uint32_t
cell_at(const bw_tiles *grid, uint32_t column, uint32_t row, uint32_t neighbour)
{
    static const int8_t steps[][2] = { { 0, 0 },  { -1, 0 }, { 1, 0 }, { -1, -1 }, { 0, -1 },
                                       { 1, -1 }, { -1, 1 }, { 0, 1 }, { 1, 1 } };

    column += (uint32_t)steps[neighbour][0];
    row += (uint32_t)steps[neighbour][1];
    return (row & (grid->width - 1)) * grid->width + (column & (grid->width - 1));
}

void
bw_tiles_build(bw_tiles *grid, float reach)
{
    const uint32_t cells = grid->width * grid->width;
    uint32_t *starts = grid->starts;

    grid->per_metre = 1 / (reach + 0.01);
    memset(starts, 0, (cells + 2) * sizeof *starts);

    /* A counting sort. Counts stand two places on, so that filling leaves the starts in place. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < grid->point_count; i++) {
            const bw_tiles_point *point = &grid->points[i];
            const uint32_t column = line_of(grid, point->position.x);
            const uint32_t row = line_of(grid, point->position.y);

            for (uint32_t copy = 0; copy < (uint32_t)grid->copies; copy++) {
                const uint32_t cell = cell_at(grid, column, row, copy);

                if (pass == 0) {
                    starts[cell + 2]++;
                    continue;
                }
                const uint32_t at = starts[cell + 1]++;
                grid->x[at] = point->position.x;
                grid->y[at] = point->position.y;
                grid->z[at] = point->position.z;
                grid->items[at] = point->item;
            }
        }
        for (uint32_t cell = 2; pass == 0 && cell < cells + 2; cell++)
            starts[cell] += starts[cell - 1];
    }
}

bw_tiles_run
bw_tiles_near(const bw_tiles *grid, bw_vec3 at, uint32_t neighbour)
{
    const uint32_t cell = cell_at(grid, line_of(grid, at.x), line_of(grid, at.y), neighbour);

    return (bw_tiles_run){ grid->starts[cell], grid->starts[cell + 1] };
}

void
bw_tiles_release(bw_tiles *grid, const bw_allocator *allocator)
{
    bw_release(allocator, grid->points, grid->point_capacity, sizeof *grid->points);
    bw_release(allocator, grid->starts, grid->start_capacity, sizeof(uint32_t));
    bw_release(allocator, grid->items, grid->item_capacity, sizeof(uint32_t));
    bw_release(allocator, grid->coordinates, grid->coordinate_capacity, sizeof(float));
}
