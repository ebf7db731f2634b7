/* The search from the goal's end. It goes over the nodes alone, and leaves for each a lower bound
   on what is still to do, which the search from the actor's end steers by. */
#include "interaction/state.h"

#include <string.h>

static uint64_t
endings_met(const bw_graph *graph, uint32_t node)
{
    const bw_node_state state = bw_graph_state(graph, node);
    const uint64_t terms = bw_graph_terms_held(graph, state);
    uint64_t met = 0;

    for (uint32_t i = 0; i < graph->ending_count; i++) {
        const bw_ending *ending = &graph->endings[i];

        met |= (uint64_t)(ending->posture == state.posture && (ending->terms & terms) &&
                          (state.laid || !ending->needs_laying))
               << i;
    }
    return met;
}

static void
add_node(bw_search *search, bw_graph *graph, uint32_t node)
{
    bw_move moves[BW_MAX_MOVES];
    const uint32_t count = bw_graph_moves(graph, BW_NO_INDEX, node, moves);
    const uint64_t met = endings_met(graph, node);

    search->backward++;
    search->outlooks[node] = (bw_outlook){ .rest = met ? 0 : INFINITY,
                                           .rest_put = INFINITY,
                                           .fetch = met ? 0 : UINT8_MAX,
                                           .endings = met,
                                           .easy_endings = met,
                                           .seen = true };
    if (!bw_reserve(&graph->module->allocator, &search->edges, &search->edge_capacity,
                    (size_t)search->edge_count + count, sizeof *search->edges)) {
        graph->out_of_memory = true;
        return;
    }
    for (const bw_move *move = moves; move < moves + count; move++) {
        if (!move->needless)
            search->edges[search->edge_count++] = (bw_node_edge){
                node, move->to, move->kind == BW_STEP_KIND_POSTURE ? 0 : move->cost,
                (uint8_t)(move->kind == BW_STEP_KIND_PICK_UP ? 1U << move->item : 0),
                move->kind == BW_STEP_KIND_PUT_DOWN &&
                    bw_graph_state(graph, move->to).laid == bw_graph_state(graph, node).laid
            };
    }
}

/* Returns whether it has changed anything. */
static bool
relax(bw_search *search, const bw_node_edge *edge)
{
    const bw_outlook *to = &search->outlooks[edge->to];
    bw_outlook *from = &search->outlooks[edge->from];
    const float rest = edge->cost + to->rest;
    const float rest_put = edge->frees ? rest : edge->cost + to->rest_put;
    const uint8_t fetch = from->fetch & (to->fetch | edge->picked);
    const bool changed = rest < from->rest || rest_put < from->rest_put || fetch != from->fetch ||
                         (to->endings & ~from->endings);

    from->rest = rest < from->rest ? rest : from->rest;
    from->rest_put = rest_put < from->rest_put ? rest_put : from->rest_put;
    from->fetch = fetch;
    from->endings |= to->endings;
    return changed;
}

static bool
relax_easy(bw_search *search, const bw_node_edge *edge)
{
    bw_outlook *from = &search->outlooks[edge->from];
    const uint64_t more = search->outlooks[edge->to].easy_endings & ~from->easy_endings;

    if (edge->frees || (edge->picked & ~from->fetch))
        return false;
    from->easy_endings |= more;
    return more != 0;
}

/* The edges that lie furthest from the start come last, so a few rounds settle it. */
static void
settle(bw_search *search, bool (*step)(bw_search *, const bw_node_edge *))
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = search->edge_count; i-- > 0;)
            changed |= step(search, &search->edges[i]);
    }
}

/* What must lie in reach is either brought there, or lies there and is gone to. */
static bool
must_come_near_lay(const bw_graph *graph, bw_node_state state, uint64_t endings)
{
    if (!graph->lay || graph->items[graph->lay].held || state.laid ||
        state.hands[0] == graph->lay || state.hands[1] == graph->lay)
        return false;
    for (uint32_t i = 0; i < graph->ending_count; i++) {
        if ((endings >> i & 1) && (graph->endings[i].terms & ~graph->laying_terms))
            return false;
    }
    return true;
}

static void
conclude(const bw_graph *graph, uint32_t node, bw_outlook *outlook)
{
    outlook->visit = outlook->fetch;
    if (must_come_near_lay(graph, bw_graph_state(graph, node), outlook->endings))
        outlook->visit |= (uint8_t)(1U << graph->lay);

    /* Without this, one who holds something that is in nobody's way would weigh every table. */
    if (outlook->easy_endings == outlook->endings)
        outlook->rest_put = INFINITY;
}

/* Which posture a plan ends in goes with where it ends, so these are counted with the walks. */
static void
find_posture_costs(const bw_actor_tuning *actor, float *costs)
{
    for (uint32_t i = 0; i < actor->posture_count; i++)
        costs[i] = i ? INFINITY : 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t from = 0; from < actor->posture_count; from++) {
            for (uint32_t to = 1; to < actor->posture_count; to++) {
                const bw_posture *change = bw_posture_change(actor, from, to);

                if (change && costs[from] + change->cost < costs[to]) {
                    costs[to] = costs[from] + change->cost;
                    changed = true;
                }
            }
        }
    }
}

void
bw_search_backward(bw_search *search, bw_graph *graph)
{
    const uint32_t nodes = bw_graph_node_count(graph, graph->actor->tuning->posture_count);

    memset(search->outlooks, 0, nodes * sizeof *search->outlooks);
    find_posture_costs(graph->actor->tuning, search->posture_costs);
    search->edge_count = 0;
    add_node(search, graph, graph->start_node);
    for (uint32_t i = 0; i < search->edge_count; i++) {
        if (!search->outlooks[search->edges[i].to].seen)
            add_node(search, graph, search->edges[i].to);
    }
    settle(search, relax);
    settle(search, relax_easy);
    if (search->outlooks[graph->start_node].endings)
        bw_graph_keep_goals(graph, search->outlooks[graph->start_node].endings);
    for (uint32_t node = 0; node < nodes; node++) {
        if (search->outlooks[node].seen)
            conclude(graph, node, &search->outlooks[node]);
    }
}
