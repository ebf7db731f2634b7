/* The edges of the transition graph. Costs are in metres of walking. */
#include "interaction/state.h"

/* A path may end beside its goal, where that lies inside furniture. */
#define FURTHEST_MISS 0.3F
#define PATH_CORNERS 32
#define LEFT_HAND 0.002F /* Breaks the tie between the hands. */

typedef struct {
    const bw_graph *graph;
    bw_station *station; /* NULL for any. */
    bw_node_state state;
    bw_move *moves;
    uint32_t count;
} expansion;

const bw_posture *
bw_posture_change(const bw_actor_tuning *actor, uint32_t from, uint32_t to)
{
    const bw_posture *old = &actor->postures[from], *next = &actor->postures[to];

    return from == to ? NULL : next->from & old->bit ? next : old->from & next->bit ? old : NULL;
}

static bw_move *
add_move(expansion *from, bw_step_kind kind, bw_node_state next, uint32_t item, float cost)
{
    bw_move *move = &from->moves[from->count++];

    *move = (bw_move){ .kind = kind,
                       .item = (uint8_t)item,
                       .to = bw_graph_node(from->graph, next),
                       .table = BW_NO_INDEX,
                       .cost = cost + BW_LEAST_COST };
    return move;
}

static void
add_posture_changes(expansion *from)
{
    const bw_actor_tuning *actor = from->graph->actor->tuning;
    const bw_station *station = from->station;
    bw_node_state next = from->state;

    for (next.posture = 0; next.posture < actor->posture_count; next.posture++) {
        const bw_posture *posture = &actor->postures[next.posture];
        const bw_posture *change = bw_posture_change(actor, from->state.posture, next.posture);
        const bool fits = !station || next.posture == 0 ||
                          (station->seat ? station->postures & posture->bit : posture->on_floor);

        if (change && fits && (posture->carries || !(next.hands[0] | next.hands[1])))
            add_move(from, BW_STEP_KIND_POSTURE, next, 0, change->cost);
    }
}

static float
handling_cost(const bw_graph *graph)
{
    return graph->actor->tuning->handling * graph->actor->tuning->speed;
}

static void
add_picks(expansion *from, uint32_t reachable)
{
    const bw_graph *graph = from->graph;
    const uint8_t *hands = from->state.hands;

    for (uint8_t item = 1; item < graph->item_count; item++) {
        if (!(reachable >> item & 1) || !graph->items[item].pick_count || hands[0] == item ||
            hands[1] == item || (from->state.laid && item == graph->lay))
            continue;

        const bool both = bw_thing_tuning(graph->items[item].thing)->hands == 2;
        for (int hand = both; hand < 2; hand++) {
            bw_node_state next = from->state;

            next.hands[hand] = next.hands[both ? 0 : hand] = item;
            if (!hands[hand] && !(both && hands[0]))
                add_move(from, BW_STEP_KIND_PICK_UP, next, item,
                         handling_cost(graph) + (hand ? 0 : LEFT_HAND));
        }
    }
}

uint32_t
bw_find_table(const bw_interactions *module, const bw_actor *actor, bw_station *station,
              const bw_want *want)
{
    bw_station_link(&module->layout, station);
    for (uint32_t i = 0; i < station->link_count; i++) {
        const bw_placed_surface *table = &module->layout.tables[station->links[i]];

        if (bw_want_accepts(want, table->thing->subject.entity, table->thing->subject.kind) &&
            bw_has_free_berth(table, actor) &&
            bw_station_reaches(module, station, station->links[i]))
            return station->links[i];
    }
    return BW_NO_INDEX;
}

static void
add_puts(expansion *from, uint8_t item, bool reaches)
{
    static const bw_want any = { 0 };
    const bw_graph *graph = from->graph;
    const float cost = handling_cost(graph);
    uint32_t table = from->station && reaches
                         ? bw_find_table(graph->module, graph->actor, from->station, &any)
                         : BW_NO_INDEX;
    bw_node_state next = from->state;

    for (int hand = 0; hand < 2; hand++)
        next.hands[hand] = next.hands[hand] == item ? 0 : next.hands[hand];

    const bool drops = from->station && table == BW_NO_INDEX;
    bw_move *move = add_move(from, BW_STEP_KIND_PUT_DOWN, next, item,
                             drops ? cost + graph->actor->tuning->drop : cost);
    move->table = table;
    move->needless = !graph->items[item].held;
    if (item != graph->lay || drops)
        return;
    next.laid = true;
    if (!from->station || (table = bw_find_table(graph->module, graph->actor, from->station,
                                                 &graph->lay_surface)) != BW_NO_INDEX)
        add_move(from, BW_STEP_KIND_PUT_DOWN, next, item, cost)->table = table;
}

uint32_t
bw_graph_moves(const bw_graph *graph, uint32_t station, uint32_t node, bw_move *moves)
{
    expansion from = { graph,
                       station == BW_NO_INDEX ? NULL : &graph->module->layout.stations[station],
                       bw_graph_state(graph, node), moves, 0 };
    const bw_posture *posture = &graph->actor->tuning->postures[from.state.posture];
    const uint8_t left = from.state.hands[0], right = from.state.hands[1];
    /* What a slot reaches cannot be reached from in front of it. */
    const bool reaches =
        !from.station || !from.station->seat || (from.station->postures & posture->bit);

    add_posture_changes(&from);
    if (reaches && posture->carries)
        add_picks(&from, from.station ? graph->marks[station].items : UINT32_MAX);
    if (left)
        add_puts(&from, left, reaches);
    if (right && right != left)
        add_puts(&from, right, reaches);
    if (!left != !right)
        add_move(&from, BW_STEP_KIND_CHANGE_HANDS,
                 (bw_node_state){ from.state.posture, { right, left }, from.state.laid },
                 left | right, handling_cost(graph) / 2);
    return from.count;
}

bool
bw_graph_is_open(const bw_graph *graph, uint32_t station)
{
    const bw_station *found = &graph->module->layout.stations[station];

    return !found->seat ||
           !bw_is_anothers(found->seat->slot_owners[found->stance.slot], graph->actor);
}

float
bw_graph_route(bw_graph *graph, uint32_t from, uint32_t to)
{
    const bw_interactions *module = graph->module;
    const bw_vec3 start = module->layout.stations[from].stand,
                  end = module->layout.stations[to].stand;
    const float straight = bw_plan_distance(start, end);
    bw_vec3 corners[PATH_CORNERS];
    bw_path path = { .points = corners, .capacity = PATH_CORNERS };

    if (!module->space.find_path || (straight == 0 && start.z == end.z))
        return straight + BW_LEAST_COST;

    const bw_path_status status = module->space.find_path(module->space.user, start, end, &path);
    graph->pending |= status == BW_PATH_PENDING;
    if (status != BW_PATH_FOUND || !isfinite(path.length) ||
        (path.count - 1 < PATH_CORNERS &&
         bw_plan_distance(corners[path.count - 1], end) > FURTHEST_MISS))
        return -1;
    return fmaxf(path.length, straight) + BW_LEAST_COST;
}
