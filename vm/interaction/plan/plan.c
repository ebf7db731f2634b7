/* From a constraint to the steps that lead into it, or to the reason that none do. */
#include "interaction/state.h"

#include <string.h>

#define PLAN_EFFORT 20 /* What setting up a graph takes, in nodes of its search. */

static bw_entity_id
entity_of(const bw_graph *graph, uint32_t item)
{
    return item ? graph->items[item].thing->subject.entity : (bw_entity_id){ 0 };
}

/* Earlier steps may have filled the surface, and then the item goes on the floor. */
static void
choose_berth(const bw_graph *graph, const bw_search_state *state, bw_plan *plan)
{
    const bw_floor_plan *layout = &graph->module->layout;
    const bw_station *station = &layout->stations[state->station];
    bw_plan_step *step = &plan->steps[plan->count];
    uint32_t taken = 0;

    step->furniture = (bw_entity_id){ 0 };
    if (state->move.table == BW_NO_INDEX)
        return;

    const bw_placed_surface *table = &layout->tables[state->move.table];
    for (const bw_plan_step *earlier = plan->steps; earlier < step; earlier++) {
        if (earlier->kind == BW_STEP_KIND_PUT_DOWN &&
            bw_same_entity(earlier->furniture, table->thing->subject.entity) &&
            earlier->index - table->first_berth < table->top->places)
            taken |= 1U << (earlier->index - table->first_berth);
    }

    const uint32_t berth = bw_free_berth(table, graph->actor, station->stance.pose.position, taken);
    if (berth != BW_NO_INDEX) {
        step->furniture = table->thing->subject.entity;
        step->index = table->first_berth + berth;
        step->at = bw_berth_position(table, berth);
    }
}

static void
add_step(const bw_graph *graph, const bw_search_state *from, const bw_search_state *state,
         bw_plan *plan)
{
    const bw_actor_tuning *actor = graph->actor->tuning;
    const bw_station *station = &graph->module->layout.stations[state->station];
    const bw_node_state node = bw_graph_state(graph, state->node);
    bw_plan_step *step = &plan->steps[plan->count];

    *step = (bw_plan_step){
        .kind = state->move.kind,
        .posture = node.posture,
        .hands = { entity_of(graph, node.hands[0]), entity_of(graph, node.hands[1]) },
        .item = entity_of(graph, state->move.item),
        .furniture = station->stance.seat,
        .index = station->stance.slot,
        .at = station->stand,
        .seconds = actor->handling,
    };
    if (step->kind == BW_STEP_KIND_WALK)
        step->seconds = state->move.cost / actor->speed;
    if (step->kind == BW_STEP_KIND_POSTURE)
        step->seconds =
            bw_posture_change(actor, bw_graph_state(graph, from->node).posture, node.posture)
                ->seconds;
    if (step->kind == BW_STEP_KIND_CHANGE_HANDS)
        step->seconds /= 2;
    if (step->kind == BW_STEP_KIND_PUT_DOWN)
        choose_berth(graph, state, plan);
    plan->count++;
}

static bool
write_steps(const bw_graph *graph, const bw_search *search, uint32_t last, const bw_goal *goal,
            bw_plan *plan)
{
    const bw_search_state *way[BW_MAX_STEPS + 1];
    uint32_t count = 0;

    for (uint32_t at = last; at; at = search->states[at - 1].parent) {
        if (count > BW_MAX_STEPS)
            return false;
        way[count++] = &search->states[at - 1];
    }
    for (; count > 1; count--)
        add_step(graph, way[count - 1], way[count - 2], plan);
    plan->end = graph->module->layout.stations[goal->station].stance.pose;
    plan->end.heading = goal->heading;
    plan->cost = search->states[last - 1].cost + goal->penalty;
    return true;
}

static bool
is_named(const bw_constraint *constraint, bw_entity_id entity)
{
    for (const bw_term *term = constraint->terms; term < constraint->terms + constraint->count;
         term++) {
        if (bw_same_entity(term->hands[0].entity, entity) ||
            bw_same_entity(term->hands[1].entity, entity) || bw_same_entity(term->laid, entity))
            return true;
    }
    return false;
}

/* Where any thing of a type will do and the nearest is out of reach, the next one may not be. */
static bool
avoid_unreachable(bw_graph *graph)
{
    const uint32_t room = sizeof graph->avoided / sizeof *graph->avoided;

    for (uint32_t i = 1; i < graph->item_count && graph->avoided_count < room; i++) {
        const bw_item *item = &graph->items[i];
        bool reachable = item->held || is_named(graph->constraint, entity_of(graph, i));

        for (uint32_t k = 0; k < item->pick_count; k++)
            reachable |= !graph->marks[graph->picks[item->first_pick + k]].cut_off;
        if (!reachable) {
            graph->avoided[graph->avoided_count++] = entity_of(graph, i);
            return true;
        }
    }
    return false;
}

static bw_reason
find_reason(const bw_graph *graph)
{
    const bool contested = bw_is_entity(graph->rival);

    if (graph->avoided_count > 0)
        return BW_REASON_UNREACHABLE;
    if (!graph->usable)
        return contested ? BW_REASON_RESERVED : BW_REASON_NO_OBJECT;
    if (graph->goal_stations == 0 && contested)
        return BW_REASON_RESERVED;
    return graph->goal_count == 0 ? BW_REASON_NO_PLACE : BW_REASON_UNREACHABLE;
}

bw_reason
bw_make_plan(bw_interactions *module, const bw_actor *actor, const bw_constraint *constraint,
             const bw_geometry *geometry, bool off_slots, bw_plan *plan)
{
    bw_graph *graph = &module->graph;
    bw_search *search = &module->search;

    graph->module = module;
    graph->actor = actor;
    graph->constraint = constraint;
    graph->geometry = geometry;
    graph->off_slots = off_slots;
    graph->avoided_count = plan->count = 0;
    graph->rival = (bw_entity_id){ 0 };
    graph->pending = false;
    search->backward = search->forward = search->routed = 0;
    graph->out_of_memory =
        !bw_floor_plan_refresh(module) ||
        !bw_reserve(&module->allocator, &graph->marks, &graph->mark_capacity,
                    module->layout.station_count + (size_t)BW_MAX_OWN_STATIONS, sizeof(bw_mark));
    while (!graph->out_of_memory) {
        const bw_goal *goal = NULL;
        uint32_t last = 0;

        memset(graph->marks, 0, module->layout.station_count * sizeof *graph->marks);
        bw_graph_bind(graph);
        bw_graph_find_goals(graph);
        if (graph->goal_count > 0) {
            bw_search_backward(search, graph);
            last = bw_search_forward(search, graph, &goal);
        }
        module->effort += PLAN_EFFORT + search->forward;
        if (last && write_steps(graph, search, last, goal, plan))
            return BW_REASON_NONE;
        if (!graph->out_of_memory && (graph->pending || !avoid_unreachable(graph)))
            return graph->pending ? BW_REASON_UNREACHABLE : find_reason(graph);
    }

    /* As while the floor is being rebuilt, the question is put off. */
    bw_defer_failure(module, BW_ERROR_MEMORY);
    graph->pending = true;
    return BW_REASON_UNREACHABLE;
}

void
bw_planner_destroy(bw_interactions *module)
{
    const bw_allocator *allocator = &module->allocator;
    const bw_graph *graph = &module->graph;
    const bw_search *search = &module->search;

    bw_floor_plan_destroy(module);
    bw_release(allocator, graph->marks, graph->mark_capacity, sizeof *graph->marks);
    bw_release(allocator, graph->goals, graph->goal_capacity, sizeof *graph->goals);
    bw_release(allocator, search->edges, search->edge_capacity, sizeof *search->edges);
    bw_release(allocator, search->states, search->state_capacity, sizeof *search->states);
    bw_release(allocator, search->open, search->open_capacity, sizeof *search->open);
}
