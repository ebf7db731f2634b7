/* The search from the actor's end: A* over nodes at stations. Any station could be walked to from
   any other, so walks are made up lazily. One waits in the heap under a rough bound, then under a
   closer one, and is routed only if it is still the most promising. */
#include "interaction/state.h"

#include <string.h>

#define FEW_GOALS 48
#define FIRST_SLACK 0.5F

typedef enum {
    EXPAND,
    FINISH,
    WIDEN,   /* Makes up the walks whose bound is up to `extra` above this one. */
    TIGHTEN, /* A walk, after which the steps cost `extra` or more. */
    ROUTE
} task;

/* Holds the goals, or the stations where an item can be picked up. */
typedef struct {
    float low_x, low_y, high_x, high_y;
    float onward; /* The least that is left from inside. */
} box;

typedef struct {
    bw_search *search;
    bw_graph *graph;
    const bw_station *stations;
    box boxes[BW_MAX_ITEMS]; /* The goals' comes first. */
    bool hopeless;
} run;

static void
push(run *r, bw_open entry)
{
    bw_open_push(r->search, r->graph, entry);
}

/* ---- Lower bounds on walks, postures and penalties ---- */

static float
arrival_cost(const run *r, const bw_goal *goal)
{
    return goal->penalty + r->search->posture_costs[goal->posture];
}

/* For one who is on its feet. */
static float
to_goal(run *r, uint32_t station)
{
    const bw_graph *graph = r->graph;
    const bw_vec3 from = r->stations[station].stand;
    bw_mark *mark = &graph->marks[station];
    float least = INFINITY;

    if (mark->to_goal > 0)
        return mark->to_goal - 1;
    for (uint32_t at = mark->first_goal; at; at = graph->goals[at - 1].next)
        least = fminf(least, arrival_cost(r, &graph->goals[at - 1]));
    for (uint32_t i = 0; i < graph->goal_count && least > r->boxes[0].onward; i++) {
        const bw_goal *goal = &graph->goals[i];
        const float bound =
            arrival_cost(r, goal) + bw_plan_distance(from, r->stations[goal->station].stand);

        least = bound < least ? bound : least;
    }
    mark->to_goal = least + 1;
    return least;
}

/* By way of each item that it must still come near. */
static float
ahead(run *r, uint32_t station, uint32_t node)
{
    const bw_graph *graph = r->graph;
    const bw_mark *mark = &graph->marks[station];
    const uint32_t visit = r->search->outlooks[node].visit;
    const float down = r->search->posture_costs[bw_graph_state(graph, node).posture];
    float most = visit ? 0 : to_goal(r, station);

    for (uint32_t i = 1; i < graph->item_count; i++) {
        const uint32_t *picks = graph->picks + graph->items[i].first_pick;
        float least = visit >> i & 1 ? INFINITY : 0;

        for (uint32_t k = 0; k < graph->items[i].pick_count && least > 0; k++) {
            const float bound =
                bw_plan_distance(r->stations[station].stand, r->stations[picks[k]].stand) +
                to_goal(r, picks[k]);

            least = bound < least && !graph->marks[picks[k]].cut_off ? bound : least;
        }
        most = least > most ? least : most;
    }

    /* One who sits has either to get up, or has saved itself sitting down. */
    if (!mark->first_goal || (visit & ~mark->items))
        return most + down;
    return most > down ? most - down : 0;
}

static box
box_around(box so_far, bw_vec3 at, float onward)
{
    return (box){ at.x < so_far.low_x ? at.x : so_far.low_x,
                  at.y < so_far.low_y ? at.y : so_far.low_y,
                  at.x > so_far.high_x ? at.x : so_far.high_x,
                  at.y > so_far.high_y ? at.y : so_far.high_y,
                  onward < so_far.onward ? onward : so_far.onward };
}

static float
beyond(float at, float low, float high)
{
    return at < low ? low - at : at > high ? at - high : 0;
}

static float
roughly_ahead(const box *next, bw_vec3 at)
{
    const float x = beyond(at.x, next->low_x, next->high_x),
                y = beyond(at.y, next->low_y, next->high_y);

    return sqrtf(x * x + y * y) + next->onward;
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
    /* Whatever else is done between two walks could have been done before one shorter walk. */
    const bool may_walk = !parent || move.kind == BW_STEP_KIND_PICK_UP ||
                          (move.kind == BW_STEP_KIND_PUT_DOWN && move.table != BW_NO_INDEX) ||
                          (move.kind != BW_STEP_KIND_WALK && search->states[parent - 1].may_walk);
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
    *state = (bw_search_state){ station, move.to, parent, state->next, cost, move, may_walk };
    push(r, (bw_open){ cost + search->outlooks[move.to].rest + ahead(r, station, move.to), cost,
                       (uint32_t)(state - search->states), station, EXPAND });
}

/* ---- Walks ---- */

/* A walk is worth making up only to where something is done. */
typedef struct {
    uint32_t index;
    bw_vec3 from;
    float cost;
    float finish, put, put_in_slot; /* What the steps cost then. */
    const box *next;
    float above, up_to; /* Only walks with a bound in this range are made up now. */
    bool has_more;
} departure;

static departure
depart(const run *r, uint32_t index)
{
    const bw_search_state *state = &r->search->states[index];
    const bw_outlook *outlook = &r->search->outlooks[state->node];
    const bw_actor_tuning *actor = r->graph->actor->tuning;
    departure made = { .index = index,
                       .from = r->stations[state->station].stand,
                       .cost = state->cost,
                       .finish = outlook->fetch ? INFINITY : outlook->rest,
                       .put = outlook->rest_put,
                       .put_in_slot = INFINITY,
                       .next = &r->boxes[0],
                       .above = -1,
                       .up_to = INFINITY };

    for (uint32_t i = 1; i < r->graph->item_count; i++) {
        if ((outlook->visit >> i & 1) &&
            roughly_ahead(&r->boxes[i], made.from) >= roughly_ahead(made.next, made.from))
            made.next = &r->boxes[i];
    }
    /* One who gets into a slot only to put something down must also get out. */
    for (uint32_t posture = 1; posture < actor->posture_count; posture++) {
        const bw_posture *change = bw_posture_change(actor, 0, posture);

        if (change && made.put + 2 * change->cost < made.put_in_slot)
            made.put_in_slot = made.put + 2 * change->cost;
    }
    return made;
}

static void
offer_walk(run *r, departure *from, uint32_t station, float steps)
{
    const bw_vec3 to = r->stations[station].stand;

    if (steps == INFINITY || station == r->search->states[from->index].station)
        return;

    const float bound =
        from->cost + bw_plan_distance(from->from, to) + steps + roughly_ahead(from->next, to);
    from->has_more |= bound > from->up_to;
    if (bound > from->above && bound <= from->up_to)
        push(r, (bw_open){ bound, steps, from->index, station, TIGHTEN });
}

static void
offer_station(run *r, departure *from, uint32_t index)
{
    const bw_station *station = &r->stations[index];
    const bool walks_in =
        !station->seat || (station->postures & r->graph->actor->tuning->postures[0].bit);

    if (from->finish < INFINITY && r->graph->marks[index].first_goal)
        offer_walk(r, from, index, from->finish);
    else if (station->link_count > 0 || !station->linked)
        offer_walk(r, from, index, walks_in ? from->put : from->put_in_slot);
}

/* Where there are few goals, the walks to them are made up at once. */
static departure
depart_for_many(const run *r, uint32_t index)
{
    departure from = depart(r, index);

    from.finish = r->graph->goal_count > FEW_GOALS ? from.finish : INFINITY;
    return from;
}

/* Goes through the stations that lie near enough for the next range of bounds. */
static void
widen(run *r, bw_open entry)
{
    const bw_floor_plan *layout = &r->graph->module->layout;
    departure from = depart_for_many(r, entry.state);

    from.above = entry.extra > FIRST_SLACK ? entry.bound : -1;
    from.up_to = entry.bound + entry.extra;

    const float radius =
        from.up_to - from.cost - fminf(from.finish, from.put) - from.next->onward + 0.01F;
    /* The way leads on to the box, so it cannot stray far to either side of that and the start. */
    const float spare = (radius - roughly_ahead(from.next, from.from) + from.next->onward) / 2;
    const float aside = sqrtf(fmaxf(0, spare * (radius - spare))) + spare;
    const box window = { fmaxf(from.from.x - radius, fminf(from.from.x, from.next->low_x) - aside),
                         fmaxf(from.from.y - radius, fminf(from.from.y, from.next->low_y) - aside),
                         fminf(from.from.x + radius, fmaxf(from.from.x, from.next->high_x) + aside),
                         fminf(from.from.y + radius, fmaxf(from.from.y, from.next->high_y) + aside),
                         0 };

    for (uint32_t i = bw_floor_plan_seek(layout, window.low_x);
         i < layout->station_count && layout->by_x[i].x <= window.high_x; i++) {
        const bw_vec3 at = { layout->by_x[i].x, layout->by_x[i].y, 0 };

        if (at.y < window.low_y || at.y > window.high_y)
            continue;
        if (bw_plan_distance(from.from, at) + roughly_ahead(from.next, at) >
            radius + from.next->onward)
            from.has_more = true;
        else
            offer_station(r, &from, layout->by_x[i].station);
    }
    for (uint32_t i = layout->station_count; i < r->graph->station_count; i++)
        offer_station(r, &from, i);
    if (from.has_more || window.low_x > layout->low_x || window.low_y > layout->low_y ||
        window.high_x < layout->high_x || window.high_y < layout->high_y)
        push(r, (bw_open){ from.up_to, 3 * entry.extra, entry.state, 0, WIDEN });
}

static void
offer_walks(run *r, uint32_t index)
{
    const bw_graph *graph = r->graph;
    const uint32_t node = r->search->states[index].node;
    const bw_node_state state = bw_graph_state(graph, node);
    departure from = depart(r, index);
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
    from = depart_for_many(r, index);
    push(r, (bw_open){ from.cost + fminf(from.finish, from.put) +
                           ahead(r, r->search->states[index].station, node),
                       FIRST_SLACK, index, 0, WIDEN });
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

    /* What is laid must stay in reach. */
    if (node.posture == 0 && !node.laid && state.may_walk)
        offer_walks(r, index);
}

static void
find_boxes(run *r)
{
    const bw_graph *graph = r->graph;

    for (uint32_t i = 0; i < graph->item_count; i++)
        r->boxes[i] = (box){ INFINITY, INFINITY, -INFINITY, -INFINITY, INFINITY };
    for (uint32_t i = 0; i < graph->goal_count; i++)
        r->boxes[0] = box_around(r->boxes[0], r->stations[graph->goals[i].station].stand,
                                 arrival_cost(r, &graph->goals[i]));
    for (uint32_t i = 1; i < graph->item_count; i++) {
        for (uint32_t k = 0; k < graph->items[i].pick_count; k++) {
            const uint32_t station = graph->picks[graph->items[i].first_pick + k];

            r->boxes[i] = box_around(r->boxes[i], r->stations[station].stand, to_goal(r, station));
        }
    }
}

uint32_t
bw_search_forward(bw_search *search, bw_graph *graph, const bw_goal **goal)
{
    run r = { .search = search, .graph = graph, .stations = graph->module->layout.stations };

    find_boxes(&r);
    search->state_count = search->open_count = 0;
    memset(search->routes, 0, sizeof search->routes);
    reach(&r, 0, graph->start, (bw_move){ .to = graph->start_node });
    while (search->open_count > 0 && graph->goal_stations > 0 && !r.hopeless && !graph->pending &&
           !graph->out_of_memory) {
        const bw_open entry = bw_open_pop(search);
        const bw_search_state *state = &search->states[entry.state];

        if (entry.task == FINISH) {
            *goal = bw_graph_goal(graph, state->station, state->node);
            return entry.state + 1;
        }
        if (entry.task == WIDEN)
            widen(&r, entry);
        else if (entry.task != EXPAND)
            walk(&r, entry);
        else if (entry.extra == state->cost)
            expand(&r, entry.state);
    }
    return 0;
}
