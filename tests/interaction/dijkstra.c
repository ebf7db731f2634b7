/* The search that the module's is held against: every node at every station, every step, and a
   walk from each station to each other. */
#include "home.h"

#include <interaction/state.h>

typedef struct {
    double cost;
    guint state;
} Entry;

typedef struct {
    GArray *heap;
    double *costs;
} Frontier;

static void
offer(Frontier *frontier, guint state, double cost)
{
    guint at = frontier->heap->len;

    if (frontier->costs[state] > 0 && frontier->costs[state] <= cost)
        return;
    frontier->costs[state] = cost;
    g_array_set_size(frontier->heap, at + 1);

    Entry *heap = (Entry *)frontier->heap->data;
    for (; at > 0 && heap[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = (Entry){ cost, state };
}

static Entry
take(Frontier *frontier)
{
    Entry *heap = (Entry *)frontier->heap->data;
    const guint count = frontier->heap->len - 1;
    const Entry first = heap[0], last = heap[count];
    guint at = 0;

    for (guint child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    g_array_set_size(frontier->heap, count);
    return first;
}

double
plain_dijkstra(bw_interactions *module, guint64 *visited)
{
    bw_graph *graph = &module->graph;
    const guint stations = graph->station_count;
    const guint nodes = bw_graph_node_count(graph, graph->actor->tuning->posture_count);
    g_autoptr(GArray) heap = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autofree double *costs = g_new0(double, (gsize)stations *nodes);
    g_autofree float *routes = g_new0(float, (gsize)stations *stations);
    Frontier frontier = { heap, costs };
    double best = INFINITY;

    /* Costs start at 1, so that 0 can stand for a state that is not reached. */
    offer(&frontier, graph->start * nodes + graph->start_node, 1);
    while (heap->len > 0) {
        const Entry entry = take(&frontier);
        const guint station = entry.state / nodes, node = entry.state % nodes;
        bw_node_state state = bw_graph_state(graph, node);
        bw_move moves[BW_MAX_MOVES];

        if (entry.cost >= best)
            break;
        if (entry.cost > costs[entry.state])
            continue;
        ++*visited;

        const bw_goal *goal = bw_graph_goal(graph, station, node);
        if (goal)
            best = MIN(best, entry.cost + goal->penalty);
        for (guint i = bw_graph_moves(graph, station, node, moves); i-- > 0;)
            offer(&frontier, station * nodes + moves[i].to, entry.cost + moves[i].cost);
        state.laid = false;
        for (guint to = 0; to < stations && state.posture == 0; to++) {
            float *route = &routes[(gsize)station * stations + to];

            if (*route == 0)
                *route = to != station && bw_graph_is_open(graph, to)
                             ? bw_graph_route(graph, station, to)
                             : -1;
            if (*route > 0)
                offer(&frontier, to * nodes + bw_graph_node(graph, state), entry.cost + *route);
        }
    }
    return best < INFINITY ? best - 1 : -1;
}
