/* Which area a point is in. A grid over the whole layout lists the areas that touch each cell. */
#include "perception/module.h"

#include <string.h>

enum {
    MOST_CELLS_ACROSS = 256,
    MOST_CELLS_AN_AREA = 64 /* On average. Beyond it, areas overlap too much for a grid to help. */
};

typedef struct {
    uint32_t low[2], high[2];
} cell_range;

/* Half the sides of an upright rectangle around the area and its margin, and then some. */
static bw_vec3
span_of(const bw_area *area)
{
    const bw_room *room = &area->room;
    const float cosine = fabsf(room->cosine), sine = fabsf(room->sine);
    const float beyond = area->margin + 0.01F;

    return (bw_vec3){ (room->half.x * cosine + room->half.y * sine + beyond) * 1.001F,
                      (room->half.x * sine + room->half.y * cosine + beyond) * 1.001F, 0 };
}

static uint32_t
line_of(const bw_area_grid *grid, int axis, double coordinate)
{
    const double line = (coordinate - grid->origin[axis]) * grid->per_metre[axis];

    return line >= grid->width ? grid->width - 1 : line > 0 ? (uint32_t)line : 0;
}

static cell_range
cells_around(const bw_area_grid *grid, bw_vec3 centre, bw_vec3 span)
{
    return (cell_range){ { line_of(grid, 0, (double)centre.x - span.x),
                           line_of(grid, 1, (double)centre.y - span.y) },
                         { line_of(grid, 0, (double)centre.x + span.x),
                           line_of(grid, 1, (double)centre.y + span.y) } };
}

/* The outermost cells go on for ever, so the grid need only cover the centres. */
static void
fit_grid(bw_layout *layout)
{
    bw_area_grid *grid = &layout->grid;
    double low[2] = { INFINITY, INFINITY }, high[2] = { -INFINITY, -INFINITY };

    BW_EACH_LIVE(const bw_area, area, layout->areas) {
        const double centre[2] = { area->room.centre.x, area->room.centre.y };

        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], centre[axis]);
            high[axis] = fmax(high[axis], centre[axis]);
        }
    }
    for (grid->width = 1;
         grid->width * grid->width < 4 * layout->areas.count && grid->width < MOST_CELLS_ACROSS;)
        grid->width++;
    for (int axis = 0; axis < 2; axis++) {
        grid->origin[axis] = low[axis];
        grid->per_metre[axis] = high[axis] > low[axis] ? grid->width / (high[axis] - low[axis]) : 0;
    }
}

/* Counts into `starts`, two places on, or with `filling` uses that up and leaves the starts. */
static size_t
list_areas(bw_layout *layout, bool filling)
{
    bw_area_grid *grid = &layout->grid;
    size_t total = 0;

    BW_EACH_LIVE(const bw_area, area, layout->areas) {
        const cell_range range = cells_around(grid, area->room.centre, span_of(area));

        for (uint32_t row = range.low[1]; row <= range.high[1]; row++) {
            for (uint32_t column = range.low[0]; column <= range.high[0]; column++, total++) {
                uint32_t *start = &grid->starts.items[row * grid->width + column + 1];

                if (filling)
                    grid->areas.items[(*start)++] = (uint32_t)(area - layout->areas.items);
                else
                    start[1]++;
            }
        }
    }
    return total;
}

void
bw_areas_index(bw_perception *perception)
{
    bw_layout *layout = &perception->layout;
    bw_area_grid *grid = &layout->grid;

    fit_grid(layout);

    const uint32_t cells = grid->width * grid->width;
    grid->ready = false;
    if (perception->plain || !BW_TABLE_RESERVE(perception, grid->starts, cells + 2U))
        return;
    memset(grid->starts.items, 0, (cells + 2) * sizeof(uint32_t));

    const size_t total = list_areas(layout, false);
    if (total > (size_t)layout->areas.count * MOST_CELLS_AN_AREA ||
        !BW_TABLE_RESERVE(perception, grid->areas, total))
        return;
    for (uint32_t cell = 2; cell < cells + 2; cell++)
        grid->starts.items[cell] += grid->starts.items[cell - 1];
    list_areas(layout, true);
    grid->ready = true;
}

static void
consider(const bw_layout *layout, bw_nearest_rooms *nearest, uint32_t index, bw_vec3 at,
         float reach)
{
    const bw_area *area = &layout->areas.items[index];

    if (area->entity.generation)
        bw_nearest_consider(nearest, index + 1, &area->room, at, reach < 0 ? area->margin : reach);
}

bw_nearest_rooms
bw_areas_nearest(const bw_layout *layout, bw_vec3 at, float reach)
{
    const bw_area_grid *grid = &layout->grid;
    bw_nearest_rooms nearest = { 0 };

    if (layout->stale || !grid->ready) {
        for (uint32_t i = 0; i < layout->areas.count; i++)
            consider(layout, &nearest, i, at, reach);
        return nearest;
    }

    const float span = reach > 0 ? reach * 1.001F : 0;
    const cell_range range = cells_around(grid, at, (bw_vec3){ span, span, 0 });
    for (uint32_t row = range.low[1]; row <= range.high[1]; row++) {
        const uint32_t *starts = &grid->starts.items[row * grid->width];

        for (uint32_t i = starts[range.low[0]]; i < starts[range.high[0] + 1]; i++)
            consider(layout, &nearest, grid->areas.items[i], at, reach);
    }
    return nearest;
}

uint32_t
bw_layout_area_at(const bw_layout *layout, bw_vec3 at)
{
    return bw_areas_nearest(layout, at, -1).rooms[0].number;
}

uint32_t
bw_layout_area_of(const bw_layout *layout, bw_guard *guard)
{
    const bw_vec3 at = guard->view.position;

    if (guard->area_version != layout->version || at.x != guard->area_point.x ||
        at.y != guard->area_point.y || at.z != guard->area_point.z) {
        guard->area = bw_layout_area_at(layout, at);
        guard->area_version = layout->version;
        guard->area_point = at;
    }
    return guard->area;
}

bw_entity_id
bw_layout_area_entity(const bw_layout *layout, uint32_t area)
{
    return area ? layout->areas.items[area - 1].entity : (bw_entity_id){ 0 };
}
