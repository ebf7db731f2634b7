/* Binds the graph's placeholders to the things that the actor holds and must get hold of. */
#include "interaction/state.h"

#define ARM_LENGTH 1.0F /* For what lies on no surface. */
#define STOOP 0.65

static uint32_t
find_item(const bw_graph *graph, bw_entity_id entity)
{
    for (uint32_t i = 1; i < graph->item_count; i++) {
        if (bw_same_entity(graph->items[i].thing->subject.entity, entity))
            return i;
    }
    return 0;
}

/* These give 0 if it is not to be had. */
static uint32_t
add_item(bw_graph *graph, bw_thing *thing, bool held)
{
    const uint32_t known = thing ? find_item(graph, thing->subject.entity) : 0;

    if (known || !thing || graph->item_count == BW_MAX_ITEMS)
        return known;
    if (bw_is_anothers(thing->owner, graph->actor)) {
        graph->rival = thing->owner;
        return 0;
    }
    graph->items[graph->item_count] = (bw_item){ .thing = thing, .held = held };
    return graph->item_count++;
}

static bool
is_avoided(const bw_graph *graph, bw_entity_id entity)
{
    for (uint32_t i = 0; i < graph->avoided_count; i++) {
        if (bw_same_entity(graph->avoided[i], entity))
            return true;
    }
    return false;
}

static bool
suits(const bw_want *want, const bw_thing *thing)
{
    return bw_thing_tuning(thing)->hands == want->kind->tuning->hands &&
           bw_kind_is(thing->subject.kind, want->kind);
}

/* One that is bound already, or else the nearest. */
static uint32_t
bind_any(bw_graph *graph, const bw_want *want, uint32_t taken)
{
    const bw_interactions *module = graph->module;
    const bw_vec3 from = graph->actor->thing->subject.pose.position;
    bw_thing *nearest = NULL;
    float least = INFINITY;

    for (uint32_t i = 1; i < graph->item_count; i++) {
        if (i != taken && suits(want, graph->items[i].thing))
            return i;
    }
    for (uint32_t i = 0; i < module->thing_count; i++) {
        bw_thing *thing = module->things[i];

        if (thing->gone || !suits(want, thing) || find_item(graph, thing->subject.entity) ||
            is_avoided(graph, thing->subject.entity))
            continue;

        const float distance = bw_plan_distance(from, thing->subject.pose.position);
        if (bw_is_anothers(thing->owner, graph->actor)) {
            graph->rival = least == INFINITY ? thing->owner : graph->rival;
        } else if (distance < least) {
            least = distance;
            nearest = thing;
        }
    }
    return add_item(graph, nearest, false);
}

static bool
bind_term(bw_graph *graph, const bw_term *term)
{
    uint32_t taken = 0;

    for (int named = 1; named >= 0; named--) {
        for (int hand = 0; hand < 2; hand++) {
            const bw_want *want = &term->hands[hand];

            if (want->mode != BW_WISH_SOMETHING || bw_is_entity(want->entity) != named)
                continue;
            taken = named ? add_item(graph, bw_find_thing(graph->module, want->entity), false)
                          : bind_any(graph, want, want->kind->tuning->hands == 2 ? 0 : taken);
            if (!taken)
                return false;
        }
    }
    if (!bw_is_entity(term->laid))
        return true;

    /* Nodes have room for one thing laid on one sort of surface. */
    const uint32_t item = add_item(graph, bw_find_thing(graph->module, term->laid), false);
    if (!graph->lay) {
        graph->lay = item;
        graph->lay_surface = term->surface;
    }
    return item && item == graph->lay;
}

static uint8_t
accepted_by(const bw_graph *graph, const bw_want *want)
{
    uint32_t accepted = bw_want_accepts(want, (bw_entity_id){ 0 }, NULL);

    for (uint32_t i = 1; i < graph->item_count; i++) {
        const bw_subject *item = &graph->items[i].thing->subject;

        accepted |= (uint32_t)bw_want_accepts(want, item->entity, item->kind) << i;
    }
    return (uint8_t)accepted;
}

bw_station *
bw_graph_add_station(bw_graph *graph, bw_pose pose)
{
    const bw_floor_plan *layout = &graph->module->layout;

    if (graph->station_count == layout->station_count + BW_MAX_OWN_STATIONS)
        return NULL;
    graph->marks[graph->station_count] = (bw_mark){ 0 };
    bw_station_on_floor(&layout->stations[graph->station_count], pose);
    return &layout->stations[graph->station_count++];
}

/* One who is in a slot also gets a station just outside it. */
static void
add_start(bw_graph *graph)
{
    const bw_actor *actor = graph->actor;
    const bw_thing *seat = bw_find_thing(graph->module, actor->seat);
    bw_node_state state = { .posture = (uint8_t)actor->posture };
    bw_pose pose = actor->thing->subject.pose;

    graph->start = seat ? seat->first_station + actor->slot : graph->station_count;
    if (seat)
        pose.position = graph->module->layout.stations[graph->start].stand;
    bw_graph_add_station(graph, pose);
    for (int hand = 0; hand < 2; hand++)
        state.hands[hand] = (uint8_t)find_item(graph, actor->hands[hand]);
    graph->start_node = bw_graph_node(graph, state);
}

static void
add_spots_around(bw_graph *graph, const bw_thing *thing)
{
    const bw_vec3 at = thing->subject.pose.position;
    const float own_floor = graph->actor->thing->subject.pose.position.z;
    const bw_point turn = bw_heading_direction(60);
    bw_point away = { 1, 0 };

    for (int i = 0; i < 6; i++, away = bw_point_turned(away, turn)) {
        const bw_point spot = bw_point_along(bw_point_of(at), away, STOOP);

        bw_graph_add_station(
            graph,
            (bw_pose){ bw_point_at(spot, bw_is_same_storey(own_floor, at.z) ? own_floor : at.z),
                       60.0F * (float)i + 180 });
    }
}

static void
try_pick(bw_graph *graph, uint32_t item, uint32_t index)
{
    const bw_interactions *module = graph->module;
    const bw_station *station = &module->layout.stations[index];
    const bw_thing *thing = graph->items[item].thing;
    const bw_vec3 from = station->stance.pose.position, to = thing->subject.pose.position;
    const bool reaches =
        thing->table
            ? bw_station_reaches(module, station, thing->table - 1)
            : bw_plan_distance(from, to) <= ARM_LENGTH && bw_is_same_storey(from.z, to.z) &&
                  bw_space_is_clear(&module->space, (bw_vec3){ from.x, from.y, from.z + 1.2F }, to,
                                    thing->subject.entity, station->stance.seat);

    if (reaches && graph->pick_count < BW_MAX_PICKS && bw_graph_is_open(graph, index)) {
        graph->picks[graph->pick_count++] = index;
        graph->items[item].pick_count++;
        graph->marks[index].items |= (uint8_t)(1U << item);
    }
}

static void
find_picks(bw_graph *graph, uint32_t item)
{
    const bw_floor_plan *layout = &graph->module->layout;
    const bw_thing *thing = graph->items[item].thing;
    const bw_placed_surface *table = thing->table ? &layout->tables[thing->table - 1] : NULL;
    const bw_vec3 at = table ? table->centre : thing->subject.pose.position;
    const float radius = (table ? table->radius : ARM_LENGTH) + layout->widest_approach;

    graph->items[item].first_pick = graph->pick_count;
    for (uint32_t i = bw_floor_plan_seek(layout, at.x - radius);
         i < layout->station_count && layout->by_x[i].x <= at.x + radius; i++) {
        if (fabsf(layout->by_x[i].y - at.y) <= radius)
            try_pick(graph, item, layout->by_x[i].station);
    }
    for (uint32_t i = layout->station_count; i < graph->station_count; i++)
        try_pick(graph, item, i);
}

static bool
is_first_placed_so(const bw_graph *graph, uint32_t index)
{
    const bw_term *terms = graph->constraint->terms;

    for (uint32_t i = 0; i < index; i++) {
        if ((graph->usable >> i & 1) && bw_term_is_placed_alike(&terms[i], &terms[index]))
            return false;
    }
    return graph->usable >> index & 1;
}

void
bw_graph_bind(bw_graph *graph)
{
    const bw_constraint *constraint = graph->constraint;

    graph->item_count = 1;
    graph->lay = graph->pick_count = 0;
    graph->usable = graph->laying_terms = 0;
    for (int hand = 0; hand < 2; hand++)
        add_item(graph, bw_find_thing(graph->module, graph->actor->hands[hand]), true);
    for (uint32_t i = 0; i < constraint->count; i++)
        graph->usable |= (uint64_t)bind_term(graph, &constraint->terms[i]) << i;
    for (uint32_t i = 0; i < constraint->count; i++) {
        graph->laying_terms |= (uint64_t)bw_is_entity(constraint->terms[i].laid) << i;
        for (int hand = 0; hand < 2; hand++)
            graph->accepted[i][hand] = accepted_by(graph, &constraint->terms[i].hands[hand]);
    }

    graph->station_count = graph->module->layout.station_count;
    add_start(graph);
    for (uint32_t i = 1; i < graph->item_count; i++) {
        if (!graph->items[i].held && !graph->items[i].thing->table)
            add_spots_around(graph, graph->items[i].thing);
    }
    for (uint32_t i = 0; i < constraint->count; i++) {
        if (is_first_placed_so(graph, i))
            bw_graph_add_spots(graph, &constraint->terms[i]);
    }
    for (uint32_t i = 1; i < graph->item_count; i++) {
        if (!graph->items[i].held)
            find_picks(graph, i);
    }
}
