/* Finds the stations and postures that meet the constraint. */
#include "interaction/state.h"

/* Terms that differ only in their hands. */
typedef struct {
    const bw_term *term;
    uint64_t bits;
    bw_postures on_floor;
    bool plain; /* It has no shapes. */
} placement;

/* BW_MAX_ENDINGS if there is no room for it. */
static uint8_t
find_ending(bw_graph *graph, const bw_goal *goal)
{
    uint32_t at = 0;

    while (at < graph->ending_count && (graph->endings[at].terms != goal->terms ||
                                        graph->endings[at].posture != goal->posture ||
                                        graph->endings[at].needs_laying != goal->needs_laying))
        at++;
    if (at == graph->ending_count && at < BW_MAX_ENDINGS)
        graph->endings[graph->ending_count++] =
            (bw_ending){ goal->terms, goal->posture, goal->needs_laying };
    return (uint8_t)at;
}

/* Counts the goal that stands past the last. */
static void
link_goal(bw_graph *graph)
{
    bw_goal *goal = &graph->goals[graph->goal_count++];
    bw_mark *mark = &graph->marks[goal->station];

    graph->goal_stations += mark->first_goal == 0;
    if (goal->penalty < graph->least_penalty)
        graph->least_penalty = goal->penalty;
    goal->next = mark->first_goal;
    mark->first_goal = graph->goal_count;
}

static void
add_goal(bw_graph *graph, const bw_goal *goal)
{
    const uint8_t ending = find_ending(graph, goal);

    if (graph->goal_count == graph->goal_capacity &&
        !bw_reserve(&graph->module->allocator, &graph->goals, &graph->goal_capacity,
                    graph->goal_count + 1U, sizeof *goal)) {
        graph->out_of_memory = true;
    } else if (ending < BW_MAX_ENDINGS) {
        graph->goals[graph->goal_count] = *goal;
        graph->goals[graph->goal_count].ending = ending;
        link_goal(graph);
    }
}

void
bw_graph_keep_goals(bw_graph *graph, uint64_t endings)
{
    const uint32_t count = graph->goal_count;

    if (graph->ending_count < BW_MAX_ENDINGS && endings == ((uint64_t)1 << graph->ending_count) - 1)
        return;
    for (uint32_t i = 0; i < count; i++)
        graph->marks[graph->goals[i].station].first_goal = 0;
    graph->goal_count = graph->goal_stations = 0;
    graph->least_penalty = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        if (endings >> graph->goals[i].ending & 1) {
            graph->goals[graph->goal_count] = graph->goals[i];
            link_goal(graph);
        }
    }
}

static void
try_station(bw_graph *graph, const placement *wanted, uint32_t index)
{
    const bw_interactions *module = graph->module;
    const bw_actor_tuning *actor = graph->actor->tuning;
    const bw_term *term = wanted->term;
    bw_station *station = &module->layout.stations[index];
    const bw_postures postures =
        station->seat ? station->postures & term->postures : wanted->on_floor;

    if (!postures || (station->seat && graph->off_slots))
        return;

    bw_stance stance = station->stance;
    if ((!wanted->plain && !bw_term_admits(term, graph->geometry, &stance)) ||
        (term->surface.mode != BW_WISH_ANY &&
         !bw_station_has_surface(module, station, term, false)))
        return;
    if (station->seat && !bw_graph_is_open(graph, index)) {
        graph->rival = station->seat->slot_owners[stance.slot];
        return;
    }

    bw_goal goal = { .terms = wanted->bits,
                     .station = index,
                     .heading = stance.pose.heading,
                     .needs_laying = bw_is_entity(term->laid) &&
                                     !bw_station_has_surface(module, station, term, true) };
    if (goal.needs_laying &&
        bw_find_table(module, graph->actor, station, &graph->lay_surface) == BW_NO_INDEX)
        return;
    for (; goal.posture < actor->posture_count; goal.posture++) {
        const bw_postures bit = actor->postures[goal.posture].bit;

        if (!(postures & bit))
            continue;
        if (!wanted->plain)
            goal.penalty = bw_term_penalty(term, graph->geometry, stance.pose.position, bit);
        add_goal(graph, &goal);
    }
}

/* Asks the index only for the stations that the term's tightest shape could hold. */
static void
try_furniture(bw_graph *graph, const placement *wanted)
{
    const bw_floor_plan *layout = &graph->module->layout;
    const bw_shape *shape, *tightest = NULL;

    for (uint32_t at = 0; (shape = bw_term_next_shape(wanted->term, graph->geometry, &at));) {
        if (shape->rule.kind == BW_SHAPE_SLOTS) {
            const bw_thing *thing = bw_find_thing(graph->module, shape->entity);

            for (uint32_t i = 0; thing && i < bw_thing_tuning(thing)->slot_count; i++)
                try_station(graph, wanted, thing->first_station + i);
            return;
        }
        if ((shape->rule.kind == BW_SHAPE_SECTOR || shape->rule.kind == BW_SHAPE_SIGHT) &&
            (!tightest || shape->rule.outer < tightest->rule.outer))
            tightest = shape;
    }
    if (!tightest) {
        for (uint32_t i = 0; i < layout->station_count; i++)
            try_station(graph, wanted, i);
        return;
    }

    const bw_vec3 centre = tightest->rule.pose.position;
    const float radius = tightest->rule.outer + layout->widest_approach + 0.01F;
    for (uint32_t i = bw_floor_plan_seek(layout, centre.x - radius);
         i < layout->station_count && layout->by_x[i].x <= centre.x + radius; i++) {
        if (fabsf(layout->by_x[i].y - centre.y) <= radius)
            try_station(graph, wanted, layout->by_x[i].station);
    }
}

void
bw_graph_find_goals(bw_graph *graph)
{
    const bw_constraint *constraint = graph->constraint;
    const bw_actor_tuning *actor = graph->actor->tuning;
    uint64_t left = graph->usable;

    graph->goal_count = graph->goal_stations = graph->ending_count = 0;
    graph->least_penalty = INFINITY;
    for (uint32_t i = 0; i < constraint->count; i++) {
        const bw_term *term = &constraint->terms[i];
        placement wanted = { .term = term, .plain = !bw_term_has_shapes(term) };

        if (!(left >> i & 1))
            continue;
        for (uint32_t k = i; k < constraint->count; k++)
            wanted.bits |= left & (uint64_t)bw_term_is_placed_alike(term, &constraint->terms[k])
                                      << k;
        left &= ~wanted.bits;
        for (uint32_t k = 0; k < actor->posture_count; k++)
            wanted.on_floor |=
                actor->postures[k].on_floor ? actor->postures[k].bit & term->postures : 0;
        try_furniture(graph, &wanted);
        for (uint32_t k = graph->module->layout.station_count; k < graph->station_count; k++)
            try_station(graph, &wanted, k);
    }
}

uint64_t
bw_graph_terms_held(const bw_graph *graph, bw_node_state state)
{
    const bool carries_lay =
        graph->lay && (state.hands[0] == graph->lay || state.hands[1] == graph->lay);
    uint64_t terms = 0;

    for (uint32_t i = 0; i < graph->constraint->count; i++) {
        terms |= (uint64_t)(graph->accepted[i][0] >> state.hands[0] &
                            graph->accepted[i][1] >> state.hands[1] & 1)
                 << i;
    }
    return carries_lay ? terms & ~graph->laying_terms : terms;
}

static bool
is_about_to_move(const bw_interactions *module, const bw_actor *actor)
{
    const bw_circle *proposed = module->work.proposed;

    for (uint32_t i = 0; proposed && i < proposed->count; i++) {
        if (bw_same_entity(proposed->members[i], bw_actor_id(actor)))
            return !bw_is_entity(actor->seat);
    }
    return actor->misplaced && !bw_is_entity(actor->seat);
}

/* Who stands there, or is on the way there. Those whose group gives them a new spot do not count.
 */
static bw_entity_id
find_occupant(const bw_graph *graph, bw_vec3 at)
{
    const bw_interactions *module = graph->module;
    const float spacing = graph->actor->tuning->spacing;

    for (uint32_t i = 0; i < module->actor_count; i++) {
        const bw_actor *other = module->actors[i];
        const bw_vec3 spot =
            other->plan.count ? other->plan.end.position : other->thing->subject.pose.position;

        if (fabsf(spot.x - at.x) < spacing && bw_plan_distance(spot, at) < spacing &&
            fabsf(spot.z - at.z) < 1.5F && other != graph->actor && !other->thing->gone &&
            !is_about_to_move(module, other))
            return bw_actor_id(other);
    }
    return (bw_entity_id){ 0 };
}

static bool
is_crowded(bw_graph *graph, uint32_t index)
{
    const bw_station *station = &graph->module->layout.stations[index];
    bw_mark *mark = &graph->marks[index];

    /* One may always stay, and always get up. */
    if (!mark->crowd_known && !station->seat && index != graph->module->layout.station_count) {
        const bw_entity_id occupant = find_occupant(graph, station->stand);

        mark->crowded = bw_is_entity(occupant);
        graph->goal_stations -= mark->crowded;
        if (mark->crowded)
            graph->rival = occupant;
    }
    mark->crowd_known = true;
    return mark->crowded;
}

const bw_goal *
bw_graph_goal(bw_graph *graph, uint32_t station, uint32_t node)
{
    const bw_goal *best = NULL;

    if (!graph->marks[station].first_goal)
        return NULL;

    const bw_node_state state = bw_graph_state(graph, node);
    const uint64_t terms = bw_graph_terms_held(graph, state);
    for (uint32_t at = graph->marks[station].first_goal; at; at = graph->goals[at - 1].next) {
        const bw_goal *goal = &graph->goals[at - 1];

        if (goal->posture == state.posture && (goal->terms & terms) &&
            (state.laid || !goal->needs_laying) && (!best || goal->penalty < best->penalty))
            best = goal;
    }
    return best && !is_crowded(graph, station) ? best : NULL;
}
