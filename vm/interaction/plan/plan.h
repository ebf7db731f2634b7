/* The transition graph and its search.

   A node is a posture, what each hand holds, and whether something has been laid on a surface.
   Nodes hold placeholders: the few things that matter to one plan are bound to them beforehand,
   and the search binds a node to a station, which is a slot or a spot on the floor. */
#pragma once

#include "interaction/constraint/constraint.h"

#define BW_MAX_STEPS 24
#define BW_MAX_ITEMS 7 /* With 0 for an empty hand. */
#define BW_MAX_NODES (BW_MAX_POSTURES * BW_MAX_ITEMS * BW_MAX_ITEMS * 2)
#define BW_MAX_MOVES (BW_MAX_POSTURES + 2 * BW_MAX_ITEMS + 8)
#define BW_MAX_LINKS 4
#define BW_MAX_OWN_STATIONS 160 /* That one plan adds. */
#define BW_MAX_PICKS 128
#define BW_MAX_ENDINGS 64
/* Keeps a plan from steps that cost nothing and do nothing. */
#define BW_LEAST_COST 0.001F
#define BW_NO_INDEX UINT32_MAX

typedef struct bw_thing bw_thing;
struct bw_actor;

/* ---- The layout: an index of all furniture ---- */

/* A surface in the level. */
typedef struct {
    bw_thing *thing;
    const bw_tabletop *top;
    bw_vec3 centre;
    float radius; /* Of all that it can be reached from. */
    bw_point direction;
    uint32_t first_berth; /* In its thing's. */
} bw_placed_surface;

typedef struct {
    bw_vec3 stand;        /* Where a walk to it ends. */
    bw_postures postures; /* Its slot's; 0 on the floor. */
    bw_thing *seat;
    bw_stance stance;
    bool linked;
    uint32_t link_count;
    uint32_t links[BW_MAX_LINKS]; /* The nearest surfaces in reach, walls aside. */
} bw_station;

typedef struct {
    float x, y;
    uint32_t station;
} bw_station_key;

typedef struct {
    bool stale;
    bw_placed_surface *tables;
    bw_station *stations; /* With room for a plan's own after them. */
    bw_station_key *by_x;
    uint32_t table_count, station_count;
    uint32_t table_capacity, station_capacity, key_capacity;
    float low_x, low_y, high_x, high_y; /* Of the stations. */
    float widest_approach;              /* From a slot to where one stands to get in. */
} bw_floor_plan;

/* False if memory runs out. */
bool bw_floor_plan_refresh(bw_interactions *module);
void bw_floor_plan_destroy(bw_interactions *module);
/* The first key at or after `x`. */
uint32_t bw_floor_plan_seek(const bw_floor_plan *layout, float x);
/* Works out which surface a carryable lies on, if it is not held. */
void bw_floor_plan_rest(bw_interactions *module, bw_thing *item);
void bw_floor_plan_lift(bw_interactions *module, bw_thing *item);
void bw_station_on_floor(bw_station *station, bw_pose pose);
/* Fills in its links, unless it has them. */
void bw_station_link(const bw_floor_plan *layout, bw_station *station);
bool bw_station_reaches(const bw_interactions *module, const bw_station *station, uint32_t table);
/* Whether it meets the term's surface field; with `lying`, as things lie now. */
bool bw_station_has_surface(const bw_interactions *module, bw_station *station, const bw_term *term,
                            bool lying);
bw_vec3 bw_berth_position(const bw_placed_surface *table, uint32_t berth);
bool bw_has_free_berth(const bw_placed_surface *table, const struct bw_actor *actor);
/* The free place nearest to `near` that is not among the bits of `taken`, or BW_NO_INDEX. */
uint32_t bw_free_berth(const bw_placed_surface *table, const struct bw_actor *actor, bw_vec3 near,
                       uint32_t taken);

/* ---- The graph for one plan ---- */

typedef struct {
    uint8_t posture, hands[2];
    bool laid;
} bw_node_state;

typedef struct {
    bw_step_kind kind;
    uint8_t item;
    bool needless;  /* No cheapest plan has it. */
    uint32_t to;    /* A node. */
    uint32_t table; /* That it puts the item on, or BW_NO_INDEX. */
    float cost;
} bw_move;

typedef struct {
    bw_thing *thing;
    bool held; /* From the start. The others must be fetched. */
    uint32_t first_pick, pick_count;
} bw_item;

/* A station and a posture that meet some terms, if the hands do. */
typedef struct {
    uint64_t terms;
    uint32_t station, next; /* The station's next goal, plus 1. */
    float penalty, heading;
    uint8_t posture, ending;
    bool needs_laying;
} bw_goal;

/* Goals that differ only in their station. */
typedef struct {
    uint64_t terms;
    uint8_t posture;
    bool needs_laying;
} bw_ending;

/* What one plan knows of a station. */
typedef struct {
    uint32_t first_goal, first_state; /* Plus 1. */
    float to_goal;                    /* A lower bound plus 1; 0 until it is known. */
    uint8_t items;                    /* A bit for each that can be picked up here. */
    bool cut_off;                     /* No route leads here. */
    bool crowded, crowd_known;
} bw_mark;

typedef struct {
    bw_interactions *module;
    const struct bw_actor *actor;
    const bw_constraint *constraint;
    const bw_geometry *geometry;
    bool off_slots; /* No slot is a goal. */

    bw_item items[BW_MAX_ITEMS];
    uint32_t item_count;
    uint32_t lay; /* The item that some terms want on a surface, or 0. */
    bw_want lay_surface;
    uint64_t laying_terms;
    uint64_t usable;                   /* A bit for each term whose things are to be had. */
    uint8_t accepted[BW_MAX_TERMS][2]; /* By each hand: a bit for each item. */
    bw_entity_id avoided[3];           /* Things that could not be reached. */
    uint32_t avoided_count;

    uint32_t station_count, start, start_node;
    bw_mark *marks;
    bw_goal *goals;
    uint32_t mark_capacity, goal_count, goal_capacity;
    uint32_t goal_stations; /* That are neither cut off nor crowded, as far as is known. */
    bw_ending endings[BW_MAX_ENDINGS];
    uint32_t ending_count;
    float least_penalty;
    uint32_t picks[BW_MAX_PICKS], pick_count; /* Stations. */

    /* What stood in the way: */
    bw_entity_id rival;
    bool pending, out_of_memory;
} bw_graph;

static inline uint32_t
bw_graph_node_count(const bw_graph *graph, uint32_t postures)
{
    return postures * graph->item_count * graph->item_count * 2;
}

static inline uint32_t
bw_graph_node(const bw_graph *graph, bw_node_state state)
{
    return ((state.posture * graph->item_count + state.hands[0]) * graph->item_count +
            state.hands[1]) *
               2 +
           state.laid;
}

static inline bw_node_state
bw_graph_state(const bw_graph *graph, uint32_t node)
{
    const uint32_t items = graph->item_count, rest = node / 2 / items;

    return (bw_node_state){ (uint8_t)(rest / items),
                            { (uint8_t)(rest % items), (uint8_t)(node / 2 % items) },
                            node & 1 };
}

/* bind.c: binds the placeholders, and finds the start and where each item can be picked up. */
void bw_graph_bind(bw_graph *graph);
/* NULL if the plan has added all that it can. */
bw_station *bw_graph_add_station(bw_graph *graph, bw_pose pose);
/* spots.c: adds stations where the term could be met on the floor. */
void bw_graph_add_spots(bw_graph *graph, const bw_term *term);
/* goals.c */
void bw_graph_find_goals(bw_graph *graph);
/* Drops the goals whose ending is not among those bits. */
void bw_graph_keep_goals(bw_graph *graph, uint64_t endings);
/* The terms that the node's hands meet. */
uint64_t bw_graph_terms_held(const bw_graph *graph, bw_node_state state);
/* The best goal that the node meets at the station, or NULL. */
const bw_goal *bw_graph_goal(bw_graph *graph, uint32_t station, uint32_t node);

/* graph.c: the edges. With BW_NO_INDEX for the station, all that some station could allow. */
uint32_t bw_graph_moves(const bw_graph *graph, uint32_t station, uint32_t node, bw_move *moves);
/* The nearest surface in reach that has room and is the one wanted, or BW_NO_INDEX. */
uint32_t bw_find_table(const bw_interactions *module, const struct bw_actor *actor,
                       bw_station *station, const bw_want *want);
/* False for a slot that another actor has. */
bool bw_graph_is_open(const bw_graph *graph, uint32_t station);
/* The length of the walk, or a negative number if there is none. */
float bw_graph_route(bw_graph *graph, uint32_t from, uint32_t to);
/* What it takes to get from one posture to the other, or NULL. */
const bw_posture *bw_posture_change(const bw_actor_tuning *actor, uint32_t from, uint32_t to);

/* ---- The search ---- */

/* What is left to do from a node, wherever the actor is. */
typedef struct {
    float rest;     /* The least that the steps of its hands cost. */
    float rest_put; /* The same if one of them frees a hand. Infinite where that gains nothing. */
    uint8_t fetch;  /* The items that every way picks up, */
    uint8_t visit;  /* and those that it must at least come in reach of. */
    /* A bit for each ending that it leads to, and that it does with no hand freed and nothing
       more picked up. */
    uint64_t endings, easy_endings;
    bool seen;
} bw_outlook;

typedef struct {
    uint32_t from, to;
    float cost;
    uint8_t picked; /* As a bit. */
    bool frees;     /* It puts something down, other than to lay it. */
} bw_node_edge;

/* A node at a station, and the cheapest known way there. */
typedef struct {
    uint32_t station, node;
    uint32_t parent, next; /* Both plus 1; `next` is the station's next. */
    float cost;
    bw_move move;
    bool may_walk;
} bw_search_state;

typedef struct {
    float bound; /* For the whole plan. */
    float extra;
    uint32_t state, station;
    uint32_t task;
} bw_open;

typedef struct {
    uint32_t from, to; /* `to` is plus 1. */
    float length;
} bw_known_route;

typedef struct {
    bw_outlook outlooks[BW_MAX_NODES];
    float posture_costs[BW_MAX_POSTURES]; /* The least, from the one in which it walks. */
    bw_node_edge *edges;
    bw_search_state *states;
    bw_open *open; /* A binary heap. */
    uint32_t edge_count, edge_capacity, state_count, state_capacity, open_count, open_capacity;
    bw_known_route routes[64];
    /* Of the latest plan: nodes visited from the goal's end and from the actor's, and routes. */
    uint32_t backward, forward, routed;
} bw_search;

typedef struct {
    bw_step_kind kind;
    uint8_t posture;
    bw_entity_id hands[2]; /* These and the posture hold after the step. */
    bw_entity_id item;
    bw_entity_id furniture; /* Whose slot or surface it is about, or none. */
    uint32_t index;         /* Of that slot or berth. */
    bw_vec3 at;             /* Where the walk ends, or the item goes. */
    float seconds;
} bw_plan_step;

typedef struct {
    uint32_t count;
    bw_plan_step steps[BW_MAX_STEPS];
    bw_pose end;
    float cost;
} bw_plan;

/* open.c: one with no finite bound is left out. */
void bw_open_push(bw_search *search, bw_graph *graph, bw_open entry);
bw_open bw_open_pop(bw_search *search);
/* outlook.c: the search from the goal's end. */
void bw_search_backward(bw_search *search, bw_graph *graph);
/* search.c: the search from the actor's end. Gives the state that meets `*goal`, plus 1, or 0. */
uint32_t bw_search_forward(bw_search *search, bw_graph *graph, const bw_goal **goal);

/* plan.c: the cheapest way into a settled constraint. Otherwise the reason, and the module's graph
   says more. */
bw_reason bw_make_plan(bw_interactions *module, const struct bw_actor *actor,
                       const bw_constraint *constraint, const bw_geometry *geometry, bool off_slots,
                       bw_plan *plan);
void bw_planner_destroy(bw_interactions *module);
