/* The search from the goal's end. It goes over the nodes alone, and leaves for each a lower bound
   on what is still to do, which the search from the actor's end steers by. */
#include "interaction/state.h"

#include <string.h>

static bool
is_goal(const bw_graph *graph, uint32_t node)
{
    const bw_node_state state = bw_graph_state(graph, node);
    const uint64_t *terms = graph->goal_terms[state.posture];

    return (bw_graph_terms_held(graph, state) & (terms[0] | (state.laid ? terms[1] : 0))) != 0;
}

static void
add_node(bw_search *search, bw_graph *graph, uint32_t node)
{
    bw_move moves[BW_MAX_MOVES];
    const uint32_t count = bw_graph_moves(graph, BW_NO_INDEX, node, moves);
    const bool goal = is_goal(graph, node);

    search->backward++;
    search->outlooks[node] =
        (bw_outlook){ goal ? 0 : INFINITY, INFINITY, goal ? 0 : UINT8_MAX, true };
    if (!bw_reserve(&graph->module->allocator, &search->edges, &search->edge_capacity,
                    (size_t)search->edge_count + count, sizeof *search->edges)) {
        graph->out_of_memory = true;
        return;
    }
    for (const bw_move *move = moves; move < moves + count; move++) {
        if (!move->needless)
            search->edges[search->edge_count++] = (bw_node_edge){
                node, move->to, move->cost,
                (uint8_t)(move->kind == BW_STEP_KIND_PICK_UP ? 1U << move->item : 0),
                move->kind == BW_STEP_KIND_PUT_DOWN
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
    const float rest_put = edge->puts ? rest : edge->cost + to->rest_put;
    const uint8_t fetch = from->fetch & (to->fetch | edge->picked);
    const bool changed = rest < from->rest || rest_put < from->rest_put || fetch != from->fetch;

    from->rest = rest < from->rest ? rest : from->rest;
    from->rest_put = rest_put < from->rest_put ? rest_put : from->rest_put;
    from->fetch = fetch;
    return changed;
}

void
bw_search_backward(bw_search *search, bw_graph *graph)
{
    const uint32_t nodes = bw_graph_node_count(graph, graph->actor->tuning->posture_count);

    memset(search->outlooks, 0, nodes * sizeof *search->outlooks);
    search->edge_count = 0;
    add_node(search, graph, graph->start_node);
    for (uint32_t i = 0; i < search->edge_count; i++) {
        if (!search->outlooks[search->edges[i].to].seen)
            add_node(search, graph, search->edges[i].to);
    }

    /* The edges that lie furthest from the start come last, so a few rounds settle it. */
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = search->edge_count; i-- > 0;)
            changed |= relax(search, &search->edges[i]);
    }
}
