/* The graph of areas and chokes, and the shortest routes through it. */
#include "perception/module.h"

#include <string.h>

bool
bw_layout_reserve(bw_perception *perception, uint32_t areas, uint32_t chokes)
{
    bw_layout *layout = &perception->layout;

    return BW_TABLE_RESERVE(perception, layout->starts, (size_t)areas + 3) &&
           BW_TABLE_RESERVE(perception, layout->links, 2 * (size_t)chokes) &&
           BW_TABLE_RESERVE(perception, layout->heap, chokes);
}

void
bw_layout_release(bw_perception *perception)
{
    BW_TABLE_RELEASE(perception, perception->layout.areas);
    BW_TABLE_RELEASE(perception, perception->layout.chokes);
    BW_TABLE_RELEASE(perception, perception->layout.starts);
    BW_TABLE_RELEASE(perception, perception->layout.links);
    BW_TABLE_RELEASE(perception, perception->layout.heap);
    BW_TABLE_RELEASE(perception, perception->layout.grid.starts);
    BW_TABLE_RELEASE(perception, perception->layout.grid.areas);
}

static void
connect(bw_perception *perception, bw_choke *choke)
{
    const bw_layout *layout = &perception->layout;
    const bw_choke_def *def = &choke->def;

    if (!def->areas[0].generation && !def->areas[1].generation) {
        const bw_nearest_rooms nearest = bw_areas_nearest(layout, def->position, def->reach);

        choke->areas[0] = nearest.rooms[0].number;
        choke->areas[1] = nearest.rooms[1].number;
        return;
    }
    for (int side = 0; side < 2; side++) {
        const bw_area *area = bw_sense_area(perception, def->areas[side]);

        choke->areas[side] = area ? (uint32_t)(area - layout->areas.items) + 1 : 0;
    }
}

void
bw_layout_refresh(bw_perception *perception)
{
    bw_layout *layout = &perception->layout;
    uint32_t *starts = layout->starts.items;

    if (!layout->stale)
        return;
    layout->stale = false;
    layout->version++;
    bw_areas_index(perception);

    /* Counts stand two places on, so that filling leaves the starts in place. */
    memset(starts, 0, (layout->areas.count + 3) * sizeof *starts);
    BW_EACH_LIVE(bw_choke, choke, layout->chokes) {
        connect(perception, choke);
        for (int side = 0; side < 2 && choke->areas[0] != choke->areas[1]; side++)
            starts[choke->areas[side] + 2]++;
    }
    for (uint32_t i = 2; i < layout->areas.count + 3; i++)
        starts[i] += starts[i - 1];
    BW_EACH_LIVE(const bw_choke, choke, layout->chokes) {
        for (int side = 0; side < 2 && choke->areas[0] != choke->areas[1]; side++)
            layout->links.items[starts[choke->areas[side] + 1]++] =
                (uint32_t)(choke - layout->chokes.items);
    }
}

/* ---- Dijkstra's search over the chokes ---- */

static void
seat(bw_layout *layout, uint32_t place, uint32_t choke)
{
    layout->heap.items[place] = choke;
    layout->chokes.items[choke].heap_place = place;
}

static float
distance_at(const bw_layout *layout, uint32_t place)
{
    return layout->chokes.items[layout->heap.items[place]].distance;
}

static void
reach_choke(bw_layout *layout, uint32_t index, float distance, uint32_t previous)
{
    bw_choke *choke = &layout->chokes.items[index];

    if (choke->search == layout->search && choke->distance <= distance)
        return;

    uint32_t place = choke->search == layout->search ? choke->heap_place : layout->heap.count++;
    choke->search = layout->search;
    choke->distance = distance;
    choke->previous = previous;
    for (; place > 0 && distance_at(layout, (place - 1) / 2) > distance; place = (place - 1) / 2)
        seat(layout, place, layout->heap.items[(place - 1) / 2]);
    seat(layout, place, index);
}

static uint32_t
take_nearest(bw_layout *layout)
{
    const uint32_t nearest = layout->heap.items[0], count = --layout->heap.count;
    const uint32_t last = layout->heap.items[count];
    uint32_t place = 0;

    for (uint32_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && distance_at(layout, child + 1) < distance_at(layout, child);
        if (distance_at(layout, child) >= layout->chokes.items[last].distance)
            break;
        seat(layout, place, layout->heap.items[child]);
        place = child;
    }
    seat(layout, place, last);
    return nearest;
}

static void
cross_area(bw_layout *layout, uint32_t area, bw_vec3 from, float distance, uint32_t previous)
{
    for (uint32_t i = layout->starts.items[area]; i < layout->starts.items[area + 1]; i++) {
        const bw_choke_def *def = &layout->chokes.items[layout->links.items[i]].def;

        reach_choke(layout, layout->links.items[i],
                    distance + bw_between(from, def->position) + def->muffling, previous);
    }
}

void
bw_route_begin(bw_perception *perception, bw_vec3 source)
{
    bw_layout *layout = &perception->layout;

    bw_layout_refresh(perception);
    layout->search++;
    layout->heap.count = 0;
    layout->source = source;
    layout->source_area = bw_layout_area_at(layout, source);
    cross_area(layout, layout->source_area, source, 0, 0);
}

static float
best_so_far(const bw_layout *layout, bw_vec3 at, uint32_t area, uint32_t *last)
{
    float best = INFINITY;

    for (uint32_t i = layout->starts.items[area]; i < layout->starts.items[area + 1]; i++) {
        const bw_choke *choke = &layout->chokes.items[layout->links.items[i]];
        const float distance = choke->distance + bw_between(choke->def.position, at);

        if (choke->search == layout->search && distance < best) {
            best = distance;
            *last = layout->links.items[i] + 1;
        }
    }
    return best;
}

float
bw_route_to(bw_layout *layout, bw_vec3 at, uint32_t area, uint32_t *last)
{
    *last = 0;
    if (area == layout->source_area)
        return bw_between(layout->source, at);

    float best = best_so_far(layout, at, area, last);
    while (layout->heap.count > 0 && distance_at(layout, 0) < best) {
        const uint32_t index = take_nearest(layout);
        const bw_choke *choke = &layout->chokes.items[index];

        for (int side = 0; side < 2; side++)
            cross_area(layout, choke->areas[side], choke->def.position, choke->distance, index + 1);
        best = best_so_far(layout, at, area, last);
    }
    return best;
}
