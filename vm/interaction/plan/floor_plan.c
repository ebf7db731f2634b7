/* The index of slots, surfaces and the spots around them. It is made anew when furniture changes.
   Carryables add nothing to it. */
#include "interaction/state.h"

#include <stdlib.h>

#define ELBOW_ROOM 0.5F /* Between a surface and one who stands at it. */
#define REACH_HEIGHT 0.5F
#define RESTING_GAP 0.3F

static bw_point
nearest_on(const bw_placed_surface *table, bw_vec3 at)
{
    const bw_point centre = bw_point_of(table->centre);
    const bw_point local =
        bw_point_unturned(bw_point_minus(bw_point_of(at), centre), table->direction);
    const bw_point inside = { fmax(-table->top->half_x, fmin(table->top->half_x, local.x)),
                              fmax(-table->top->half_y, fmin(table->top->half_y, local.y)) };

    return bw_point_along(centre, bw_point_turned(inside, table->direction), 1);
}

/* Infinite where the surface is out of reach. */
static float
gap_to(const bw_placed_surface *table, bw_vec3 at)
{
    if (fabsf(at.x - table->centre.x) > table->radius ||
        fabsf(at.y - table->centre.y) > table->radius || !bw_is_same_storey(at.z, table->centre.z))
        return INFINITY;

    const float gap = bw_plan_distance(at, bw_point_at(nearest_on(table, at), 0));
    return gap <= table->top->reach ? gap : INFINITY;
}

void
bw_station_on_floor(bw_station *station, bw_pose pose)
{
    *station = (bw_station){ .stand = pose.position, .stance = { .pose = pose, .turns = true } };
}

void
bw_station_link(const bw_floor_plan *layout, bw_station *station)
{
    float gaps[BW_MAX_LINKS] = { 0 };

    for (uint32_t i = 0; i < layout->table_count && !station->linked; i++) {
        const float gap = gap_to(&layout->tables[i], station->stance.pose.position);

        if (gap == INFINITY ||
            (station->link_count == BW_MAX_LINKS && gap >= gaps[BW_MAX_LINKS - 1]))
            continue;
        station->link_count += station->link_count < BW_MAX_LINKS;

        uint32_t at = station->link_count - 1;
        for (; at > 0 && gaps[at - 1] > gap; at--) {
            gaps[at] = gaps[at - 1];
            station->links[at] = station->links[at - 1];
        }
        gaps[at] = gap;
        station->links[at] = i;
    }
    station->linked = true;
}

bool
bw_station_reaches(const bw_interactions *module, const bw_station *station, uint32_t table)
{
    const bw_placed_surface *placed = &module->layout.tables[table];
    const bw_vec3 at = station->stance.pose.position;

    return gap_to(placed, at) < INFINITY &&
           bw_space_is_clear(&module->space,
                             (bw_vec3){ at.x, at.y, placed->centre.z + REACH_HEIGHT },
                             bw_point_at(nearest_on(placed, at), 0), placed->thing->subject.entity,
                             station->stance.seat);
}

static bool
offers(const bw_interactions *module, const bw_station *station, uint32_t table, bw_want want)
{
    const bw_subject *owner = &module->layout.tables[table].thing->subject;

    want.mode = BW_WISH_SOMETHING;
    return bw_want_accepts(&want, owner->entity, owner->kind) &&
           bw_station_reaches(module, station, table);
}

bool
bw_station_has_surface(const bw_interactions *module, bw_station *station, const bw_term *term,
                       bool lying)
{
    bool found = false;

    if (term->surface.mode == BW_WISH_ANY)
        return true;
    if (lying && bw_is_entity(term->laid)) {
        const bw_thing *item = bw_find_thing(module, term->laid);

        return item && item->table && offers(module, station, item->table - 1, term->surface);
    }
    bw_station_link(&module->layout, station);
    for (uint32_t i = 0; i < station->link_count && !found; i++)
        found = offers(module, station, station->links[i], term->surface);
    return found == (term->surface.mode == BW_WISH_SOMETHING);
}

/* Places fill a grid that is as near to square cells as their number allows. */
bw_vec3
bw_berth_position(const bw_placed_surface *table, uint32_t berth)
{
    const bw_tabletop *top = table->top;
    const double ideal = sqrt(top->places * (top->half_x + 0.01) / (top->half_y + 0.01));
    const uint32_t columns = (uint32_t)fmax(1, fmin(top->places, floor(ideal + 0.5)));
    const uint32_t rows = (top->places + columns - 1) / columns, row = berth / columns;
    const bw_point local = { top->half_x * ((2.0 * (berth % columns) + 1) / columns - 1),
                             top->half_y * ((2.0 * row + 1) / rows - 1) };

    return bw_point_at(
        bw_point_along(bw_point_of(table->centre), bw_point_turned(local, table->direction), 1),
        table->centre.z);
}

static bool
is_free(const bw_placed_surface *table, const bw_actor *actor, uint32_t index)
{
    const bw_berth *berth = &table->thing->berths[table->first_berth + index];

    return berth->load == 0 && !bw_is_anothers(berth->owner, actor);
}

bool
bw_has_free_berth(const bw_placed_surface *table, const bw_actor *actor)
{
    for (uint32_t i = 0; i < table->top->places; i++) {
        if (is_free(table, actor, i))
            return true;
    }
    return false;
}

/* Of all its places, if there is no actor. */
uint32_t
bw_free_berth(const bw_placed_surface *table, const bw_actor *actor, bw_vec3 near, uint32_t taken)
{
    uint32_t best = BW_NO_INDEX;
    float least = INFINITY;

    for (uint32_t i = 0; i < table->top->places; i++) {
        if ((taken >> i & 1) || (actor && !is_free(table, actor, i)))
            continue;

        const float distance = bw_plan_distance(near, bw_berth_position(table, i));
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

void
bw_floor_plan_lift(bw_interactions *module, bw_thing *item)
{
    if (item->table && item->berth != BW_NO_INDEX && !module->layout.stale)
        module->layout.tables[item->table - 1].thing->berths[item->berth].load--;
    item->table = 0;
}

void
bw_floor_plan_rest(bw_interactions *module, bw_thing *item)
{
    const bw_floor_plan *layout = &module->layout;
    const bw_vec3 at = item->subject.pose.position;

    bw_floor_plan_lift(module, item);
    for (uint32_t i = 0; i < layout->table_count && !layout->stale && !bw_is_entity(item->holder);
         i++) {
        const bw_placed_surface *table = &layout->tables[i];

        if (fabsf(at.z - table->centre.z) <= RESTING_GAP && gap_to(table, at) <= 0.05F) {
            item->table = i + 1;
            item->berth = bw_free_berth(table, NULL, at, 0);
            if (item->berth != BW_NO_INDEX) {
                item->berth += table->first_berth;
                table->thing->berths[item->berth].load++;
            }
            return;
        }
    }
}

static void
add_slots(bw_floor_plan *layout, bw_thing *thing)
{
    const bw_tuning *tuning = bw_thing_tuning(thing);

    thing->first_station = layout->station_count;
    for (uint32_t i = 0; i < tuning->slot_count; i++) {
        const bw_slot *slot = &tuning->slots[i];
        bw_station *station = &layout->stations[layout->station_count++];

        *station = (bw_station){
            .stand = bw_pose_within(thing->subject.pose, (bw_pose){ slot->approach, 0 }).position,
            .postures = slot->postures,
            .seat = thing,
            .stance = { .pose = bw_pose_within(thing->subject.pose, slot->pose),
                        .seat = thing->subject.entity,
                        .slot = i },
        };
        layout->widest_approach =
            fmaxf(layout->widest_approach,
                  bw_plan_distance(station->stand, station->stance.pose.position));
    }
}

static void
add_surfaces(bw_floor_plan *layout, bw_thing *thing)
{
    static const bw_point sides[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
    const bw_tuning *tuning = bw_thing_tuning(thing);
    const bw_pose pose = thing->subject.pose;

    for (uint32_t i = 0, berths = 0; i < tuning->surface_count; i++) {
        const bw_tabletop *top = &tuning->surfaces[i];
        const float room = fminf(ELBOW_ROOM, top->reach * 0.99F);

        layout->tables[layout->table_count++] = (bw_placed_surface){
            .thing = thing,
            .top = top,
            .centre = bw_pose_within(pose, (bw_pose){ top->position, 0 }).position,
            .radius = top->half_x + top->half_y + top->reach,
            .direction = bw_heading_direction(pose.heading),
            .first_berth = berths,
        };
        for (uint32_t k = 0; k < top->places; k++)
            thing->berths[berths++].load = 0;
        for (uint32_t k = 0; k < 4; k++) {
            const bw_vec3 beside = { top->position.x + (float)sides[k].x * (top->half_x + room),
                                     top->position.y + (float)sides[k].y * (top->half_y + room),
                                     0 };

            bw_station_on_floor(&layout->stations[layout->station_count++],
                                bw_pose_within(pose, (bw_pose){ beside, 90.0F * (float)k + 180 }));
        }
    }
}

/* No two keys are equal, so that every qsort gives one order. */
static int
compare_keys(const void *one, const void *other)
{
    const bw_station_key *a = one, *b = other;

    return a->x != b->x ? (a->x > b->x) - (a->x < b->x)
                        : (a->station > b->station) - (a->station < b->station);
}

static void
index_stations(bw_floor_plan *layout)
{
    layout->low_x = layout->low_y = INFINITY;
    layout->high_x = layout->high_y = -INFINITY;
    for (uint32_t i = 0; i < layout->station_count; i++) {
        const bw_vec3 at = layout->stations[i].stand;

        bw_station_link(layout, &layout->stations[i]);
        layout->by_x[i] = (bw_station_key){ at.x, at.y, i };
        layout->low_x = fminf(layout->low_x, at.x);
        layout->low_y = fminf(layout->low_y, at.y);
        layout->high_x = fmaxf(layout->high_x, at.x);
        layout->high_y = fmaxf(layout->high_y, at.y);
    }
    qsort(layout->by_x, layout->station_count, sizeof *layout->by_x, compare_keys);
}

bool
bw_floor_plan_refresh(bw_interactions *module)
{
    bw_floor_plan *layout = &module->layout;
    size_t tables = 0, stations = 0;

    if (!layout->stale)
        return true;
    for (uint32_t i = 0; i < module->thing_count; i++) {
        const bw_thing *thing = module->things[i];

        if (!thing->gone) {
            tables += bw_thing_tuning(thing)->surface_count;
            stations += bw_thing_tuning(thing)->slot_count;
        }
    }
    stations += 4 * tables + BW_MAX_OWN_STATIONS;
    if (!bw_reserve(&module->allocator, &layout->tables, &layout->table_capacity, tables,
                    sizeof *layout->tables) ||
        !bw_reserve(&module->allocator, &layout->stations, &layout->station_capacity, stations,
                    sizeof *layout->stations) ||
        !bw_reserve(&module->allocator, &layout->by_x, &layout->key_capacity, stations,
                    sizeof *layout->by_x))
        return false;

    layout->table_count = layout->station_count = 0;
    layout->widest_approach = 0;
    for (uint32_t i = 0; i < module->thing_count; i++) {
        module->things[i]->table = 0;
        if (!module->things[i]->gone) {
            add_slots(layout, module->things[i]);
            add_surfaces(layout, module->things[i]);
        }
    }
    index_stations(layout);
    layout->stale = false;
    for (uint32_t i = 0; i < module->thing_count; i++) {
        if (!module->things[i]->gone && bw_thing_tuning(module->things[i])->hands)
            bw_floor_plan_rest(module, module->things[i]);
    }
    return true;
}

uint32_t
bw_floor_plan_seek(const bw_floor_plan *layout, float x)
{
    uint32_t low = 0, high = layout->station_count;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;

        if (layout->by_x[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void
bw_floor_plan_destroy(bw_interactions *module)
{
    const bw_floor_plan *layout = &module->layout;

    bw_release(&module->allocator, layout->tables, layout->table_capacity, sizeof *layout->tables);
    bw_release(&module->allocator, layout->stations, layout->station_capacity,
               sizeof *layout->stations);
    bw_release(&module->allocator, layout->by_x, layout->key_capacity, sizeof *layout->by_x);
}
