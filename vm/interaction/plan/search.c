/* The search from the actor's end: A* over nodes at stations. Any station could be walked to from
   any other, so walks are made up lazily. One waits in the heap under a rough bound, then under a
   closer one, and is routed only if it is still the most promising. */
#include "interaction/state.h"

#include <string.h>

#define FEW_GOALS 48
#define FIRST_RING 3.0F

typedef enum {
    EXPAND,
    FINISH,
    WIDEN,   /* Makes up the walks to the stations that lie `extra` or further away. */
    TIGHTEN, /* A walk, after which the steps cost `extra` or more. */
    ROUTE
} task;

typedef struct {
    bw_search *search;
    bw_graph *graph;
    const bw_station *stations;
    float low_x, low_y, high_x, high_y; /* Of the goals. */
    bool hopeless;
} run;

static void
push(run *r, bw_open entry)
{
    bw_search *search = r->search;

    if (!(entry.bound < INFINITY))
        return;
    if (search->open_count == search->open_capacity &&
        !bw_reserve(&r->graph->module->allocator, &search->open, &search->open_capacity,
                    search->open_count + 1U, sizeof entry)) {
        r->graph->out_of_memory = true;
        return;
    }

    uint32_t at = search->open_count++;
    for (; at > 0 && search->open[(at - 1) / 2].bound > entry.bound; at = (at - 1) / 2)
        search->open[at] = search->open[(at - 1) / 2];
    search->open[at] = entry;
}

static bw_open
pop(bw_search *search)
{
    bw_open *open = search->open;
    const bw_open first = open[0], last = open[--search->open_count];
    uint32_t at = 0;

    for (uint32_t child; (child = 2 * at + 1) < search->open_count; at = child) {
        child += child + 1 < search->open_count && open[child + 1].bound < open[child].bound;
        if (open[child].bound >= last.bound)
            break;
        open[at] = open[child];
    }
    open[at] = last;
    return first;
}

/* ---- Lower bounds on walks and penalties ---- */

static float
to_goal(run *r, uint32_t station)
{
    const bw_graph *graph = r->graph;
    bw_mark *mark = &graph->marks[station];
    float least = INFINITY;

    if (mark->to_goal > 0)
        return mark->to_goal - 1;
    for (uint32_t at = mark->first_goal; at; at = graph->goals[at - 1].next)
        least = fminf(least, graph->goals[at - 1].penalty);
    for (uint32_t i = 0; i < graph->goal_count && least > graph->least_penalty; i++) {
        const bw_goal *goal = &graph->goals[i];
        const float bound = goal->penalty + bw_plan_distance(r->stations[station].stand,
                                                             r->stations[goal->station].stand);

        least = bound < least ? bound : least;
    }
    mark->to_goal = least + 1;
    return least;
}

/* By way of each item that must still be fetched. */
static float
ahead(run *r, uint32_t station, uint32_t node)
{
    const bw_graph *graph = r->graph;
    const uint32_t fetch = r->search->outlooks[node].fetch;
    float most = fetch ? 0 : to_goal(r, station);

    for (uint32_t i = 1; i < graph->item_count; i++) {
        const uint32_t *picks = graph->picks + graph->items[i].first_pick;
        float least = fetch >> i & 1 ? INFINITY : 0;

        for (uint32_t k = 0; k < graph->items[i].pick_count && least > 0; k++) {
            const float bound =
                bw_plan_distance(r->stations[station].stand, r->stations[picks[k]].stand) +
                to_goal(r, picks[k]);

            least = bound < least && !graph->marks[picks[k]].cut_off ? bound : least;
        }
        most = least > most ? least : most;
    }
    return most;
}

static float
beyond(float at, float low, float high)
{
    return at < low ? low - at : at > high ? at - high : 0;
}

static float
roughly_ahead(const run *r, bw_vec3 at)
{
    const float x = beyond(at.x, r->low_x, r->high_x), y = beyond(at.y, r->low_y, r->high_y);

    return sqrtf(x * x + y * y) + r->graph->least_penalty;
}

/* ---- States ---- */

static bw_search_state *
find_state(const run *r, uint32_t station, uint32_t node)
{
    bw_search_state *states = r->search->states;
    uint32_t at = r->graph->marks[station].first_state;

    while (at && states[at - 1].node != node)
        at = states[at - 1].next;
    return at ? &states[at - 1] : NULL;
}

static void
reach(run *r, uint32_t parent, uint32_t station, bw_move move)
{
    bw_search *search = r->search;
    const float cost = move.cost + (parent ? search->states[parent - 1].cost : 0);
    bw_search_state *state = find_state(r, station, move.to);

    if ((state && state->cost <= cost) || search->outlooks[move.to].rest == INFINITY)
        return;
    if (!state) {
        if (!bw_reserve(&r->graph->module->allocator, &search->states, &search->state_capacity,
                        search->state_count + 1U, sizeof *state)) {
            r->graph->out_of_memory = true;
            return;
        }
        state = &search->states[search->state_count++];
        state->next = r->graph->marks[station].first_state;
        r->graph->marks[station].first_state = search->state_count;
    }
    *state = (bw_search_state){ station, move.to, parent, state->next, cost, move };
    push(r, (bw_open){ cost + search->outlooks[move.to].rest + ahead(r, station, move.to), cost,
                       (uint32_t)(state - search->states), station, EXPAND });
}

/* ---- Walks ---- */

/* A walk is worth making up only to where something is done. These are what the steps cost then. */
typedef struct {
    uint32_t index;
    bw_vec3 from;
    float cost;
    float finish, put, put_in_slot;
} departure;

static departure
depart(const run *r, uint32_t index)
{
    const bw_search_state *state = &r->search->states[index];
    const bw_outlook *outlook = &r->search->outlooks[state->node];
    const bw_actor_tuning *actor = r->graph->actor->tuning;
    bw_node_state next = bw_graph_state(r->graph, state->node);
    departure made = { index,
                       r->stations[state->station].stand,
                       state->cost,
                       outlook->fetch ? INFINITY : outlook->rest,
                       next.hands[0] | next.hands[1] ? outlook->rest_put : INFINITY,
                       INFINITY };

    for (next.posture = 1; next.posture < actor->posture_count; next.posture++) {
        const bw_posture *change = bw_posture_change(actor, 0, next.posture);
        const bw_outlook *after = &r->search->outlooks[bw_graph_node(r->graph, next)];

        if (change && after->seen && made.put < INFINITY)
            made.put_in_slot = fminf(made.put_in_slot, change->cost + after->rest_put);
    }
    return made;
}

static void
offer_walk(run *r, const departure *from, uint32_t station, float steps)
{
    const bw_vec3 to = r->stations[station].stand;

    if (steps < INFINITY && station != r->search->states[from->index].station)
        push(r, (bw_open){ from->cost + bw_plan_distance(from->from, to) + steps +
                               roughly_ahead(r, to),
                           steps, from->index, station, TIGHTEN });
}

static void
offer_station(run *r, const departure *from, uint32_t index, bool finishes)
{
    const bw_station *station = &r->stations[index];
    const bool walks_in =
        !station->seat || (station->postures & r->graph->actor->tuning->postures[0].bit);

    if (finishes && r->graph->marks[index].first_goal && from->finish < INFINITY)
        offer_walk(r, from, index, from->finish);
    else if (station->link_count > 0 || !station->linked)
        offer_walk(r, from, index, walks_in ? from->put : from->put_in_slot);
}

static void
widen(run *r, uint32_t index, float inner)
{
    const bw_floor_plan *layout = &r->graph->module->layout;
    const departure from = depart(r, index);
    const bool finishes = r->graph->goal_count > FEW_GOALS;
    const float least = finishes ? fminf(from.finish, from.put) : from.put;
    const float outer = inner + FIRST_RING + inner / 2;

    if (least == INFINITY || layout->station_count == 0)
        return;
    for (uint32_t i = bw_floor_plan_seek(layout, from.from.x - outer);
         i < layout->station_count && layout->by_x[i].x <= from.from.x + outer; i++) {
        const float x = layout->by_x[i].x - from.from.x, y = layout->by_x[i].y - from.from.y;

        if (x * x + y * y >= inner * inner && x * x + y * y < outer * outer)
            offer_station(r, &from, layout->by_x[i].station, finishes);
    }

    const float x = fmaxf(from.from.x - layout->low_x, layout->high_x - from.from.x);
    const float y = fmaxf(from.from.y - layout->low_y, layout->high_y - from.from.y);
    if (x * x + y * y >= outer * outer)
        push(r, (bw_open){ from.cost + least + outer + r->graph->least_penalty, outer, index, 0,
                           WIDEN });
}

static void
offer_walks(run *r, uint32_t index)
{
    const bw_graph *graph = r->graph;
    const uint32_t node = r->search->states[index].node;
    const bw_node_state state = bw_graph_state(graph, node);
    const departure from = depart(r, index);
    const bool few = graph->goal_count <= FEW_GOALS;

    for (uint32_t i = 1; i < graph->item_count; i++) {
        for (uint32_t k = 0;
             k < graph->items[i].pick_count && state.hands[0] != i && state.hands[1] != i; k++)
            offer_walk(r, &from, graph->picks[graph->items[i].first_pick + k],
                       r->search->outlooks[node].rest);
    }
    for (uint32_t i = 0; few && i < graph->goal_count; i++) {
        if (!graph->goals[i].next)
            offer_walk(r, &from, graph->goals[i].station, from.finish);
    }
    for (uint32_t i = graph->module->layout.station_count; i < graph->station_count; i++)
        offer_station(r, &from, i, !few);
    widen(r, index, 0);
}

/* What cannot be walked to from one station of the search cannot be from any. */
static void
cut_off(run *r, uint32_t station)
{
    bw_graph *graph = r->graph;
    bw_mark *mark = &graph->marks[station];

    mark->cut_off = true;
    graph->goal_stations -= mark->first_goal && !mark->crowded;
    if (mark->items)
        r->hopeless = ahead(r, graph->start, graph->start_node) == INFINITY;
}

static float
route(run *r, uint32_t from, uint32_t to)
{
    bw_search *search = r->search;
    bw_known_route *known =
        &search->routes[(from * 31 + to) % (sizeof search->routes / sizeof *search->routes)];

    if (known->from != from || known->to != to + 1) {
        *known = (bw_known_route){ from, to + 1, bw_graph_route(r->graph, from, to) };
        search->routed++;
    }
    return known->length;
}

static void
walk(run *r, bw_open entry)
{
    const bw_search_state from = r->search->states[entry.state];
    const bw_search_state *known = find_state(r, entry.station, from.node);
    const float least = from.cost + bw_plan_distance(r->stations[from.station].stand,
                                                     r->stations[entry.station].stand);

    if (r->graph->marks[entry.station].cut_off || (known && known->cost <= least) ||
        !bw_graph_is_open(r->graph, entry.station))
        return;
    if (entry.task == TIGHTEN) {
        entry.bound = least + entry.extra + ahead(r, entry.station, from.node);
        entry.task = ROUTE;
        push(r, entry);
        return;
    }

    const float length = route(r, from.station, entry.station);
    if (length >= 0)
        reach(r, entry.state + 1, entry.station,
              (bw_move){ .kind = BW_STEP_KIND_WALK, .to = from.node, .cost = length });
    else if (!r->graph->marks[entry.station].first_state)
        cut_off(r, entry.station);
}

static void
expand(run *r, uint32_t index)
{
    const bw_search_state state = r->search->states[index];
    const bw_node_state node = bw_graph_state(r->graph, state.node);
    const bw_goal *goal = bw_graph_goal(r->graph, state.station, state.node);
    bw_move moves[BW_MAX_MOVES];

    r->search->forward++;
    if (goal) {
        push(r, (bw_open){ state.cost + goal->penalty, 0, index, 0, FINISH });
        if (goal->penalty <= r->graph->least_penalty)
            return;
    }
    for (uint32_t i = bw_graph_moves(r->graph, state.station, state.node, moves); i-- > 0;) {
        if (!moves[i].needless)
            reach(r, index + 1, state.station, moves[i]);
    }

    /* Two walks in a row are no shorter than one, and what is laid must stay in reach. */
    if (node.posture == 0 && !node.laid && state.move.kind != BW_STEP_KIND_WALK)
        offer_walks(r, index);
}

uint32_t
bw_search_forward(bw_search *search, bw_graph *graph, const bw_goal **goal)
{
    run r = { search,    graph, graph->module->layout.stations, INFINITY, INFINITY, -INFINITY,
              -INFINITY, false };

    for (uint32_t i = 0; i < graph->goal_count; i++) {
        const bw_vec3 at = r.stations[graph->goals[i].station].stand;

        r.low_x = at.x < r.low_x ? at.x : r.low_x;
        r.low_y = at.y < r.low_y ? at.y : r.low_y;
        r.high_x = at.x > r.high_x ? at.x : r.high_x;
        r.high_y = at.y > r.high_y ? at.y : r.high_y;
    }
    search->state_count = search->open_count = 0;
    memset(search->routes, 0, sizeof search->routes);
    reach(&r, 0, graph->start, (bw_move){ .to = graph->start_node });
    while (search->open_count > 0 && graph->goal_stations > 0 && !r.hopeless && !graph->pending &&
           !graph->out_of_memory) {
        const bw_open entry = pop(search);
        const bw_search_state *state = &search->states[entry.state];

        if (entry.task == FINISH) {
            *goal = bw_graph_goal(graph, state->station, state->node);
            return entry.state + 1;
        }
        if (entry.task == WIDEN)
            widen(&r, entry.state, entry.extra);
        else if (entry.task != EXPAND)
            walk(&r, entry);
        else if (entry.extra == state->cost)
            expand(&r, entry.state);
    }
    return 0;
}
