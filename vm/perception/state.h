/* The state of a bw_perception.

   Records name entities by id and tuning by name. One that is removed has its `entity` cleared and
   stays in its table until the next update, so that no removal disturbs a loop. */
#pragma once

#include "perception/geometry.h"
#include "perception/sight/shapes.h"

#include <brickwork/module.h>

#define BW_LONG_AGO (INT64_MIN / 2)

enum {
    BW_MAX_BONDS = 4,
    BW_MAX_ROUTE = 16,
    BW_RAY_BATCH = 256,
    BW_LEAST_BUDGET = 2 * BW_MAX_BONES
};

#if defined(__GNUC__)
#define BW_PREFETCH(address) __builtin_prefetch(address)
#else
#define BW_PREFETCH(address) ((void)(address))
#endif

#define BW_TABLE(Type)                                                                             \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
/* Loops over a table's records that have not been removed. */
#define BW_EACH_LIVE(Type, item, table)                                                            \
    for (Type *item = (table).items; item && item < (table).items + (table).count; item++)         \
        if (item->entity.generation)
#define BW_TABLE_RESERVE(perception, table, needed)                                                \
    bw_reserve(&(perception)->allocator, &(table).items, &(table).capacity, needed,                \
               sizeof *(table).items)
#define BW_TABLE_RELEASE(perception, table)                                                        \
    bw_release(&(perception)->allocator, (table).items, (table).capacity, sizeof *(table).items)

/* ---- Guards and targets ---- */

/* The rays of a contact, as they were cast. */
typedef struct {
    bw_vec3 eye;
    bw_viewpoint target;
    const bw_tuned *stance;
    float distances[BW_MAX_BONES];
    bw_entity_id blockers[BW_MAX_BONES];
} bw_cast;

/* What a guard makes of one target. It fills one cache line. */
typedef struct {
    bw_entity_id target;
    double meter;
    int64_t cast_at; /* Until its first rays, when it came into the shapes. */
    int64_t seen_at, known_at;
    bw_vec3 last_known;
    uint32_t shape;
    float shape_seconds;
    uint8_t awareness; /* bw_awareness */
    uint8_t ray_count, blocked, bones_clear, bones_needed;
    bool inside, was_inside; /* In a shape. */
    bool visible;
    bool tracked; /* Visible while noticed: the state that LostSight ends. */
} bw_contact;

/* Time spent near another guard. */
typedef struct {
    bw_entity_id partner;
    int64_t together, heard_at;
    bw_vec3 position;
    uint32_t place; /* A cache: where the partner stood among the guards. */
    bool formed;
} bw_bond;

/* What partners need to know of a guard, packed close since they ask in no order. */
typedef struct {
    bw_entity_id entity;
    bw_vec3 position;
    uint32_t team; /* BW_MAX_TEAMS while it is nowhere. */
} bw_presence;

/* What a guard seldom needs, kept out of the way of the update. */
typedef struct {
    bw_speech speech;
    int64_t spoke_at;
    bw_hearing hearing;
    int64_t heard_at;
    bw_vec3 route[BW_MAX_ROUTE];
    uint32_t route_count;
} bw_guard_log;

/* A guard's part in a fight. */
typedef struct {
    bool wanted; /* Its tree has run Engage. */
    bool searching;
    bw_duty duty;
    bw_entity_id target, choke;
    bw_vec3 spot;
    uint32_t candidate; /* The next vantage point to try. */
} bw_post;

typedef struct {
    bw_entity_id entity;
    const bw_tuned *senses;
    uint32_t team;
    bw_alertness alertness;
    bool placed, off_screen;
    float heading;
    bw_viewpoint view;
    BW_TABLE(bw_contact) contacts;
    BW_TABLE(bw_cast) casts; /* One for each contact, apart since few updates touch it. */
    bw_entity_id threat;
    bw_lead lead;
    int64_t lead_at;
    bw_post post;
    bw_talk talk;
    const bw_tuned *role;
    uint32_t bond_count;
    bw_bond bonds[BW_MAX_BONDS];
    bw_guard_log *log;
    /* A cache: the area at that point, in that version of the layout. */
    uint32_t area, area_version;
    bw_vec3 area_point;
} bw_guard;

typedef struct {
    bw_entity_id entity;
    const bw_tuned *stance;
    uint32_t team;
    bool placed;
    float heading;
    bw_viewpoint view;
    float walked; /* Since its last footstep. */
    float light;  /* Below 0 until this update needs it. */
    bw_vec3 bones[BW_MAX_BONES];
} bw_target;

/* A changed object, or a body. */
typedef struct {
    bw_entity_id entity;
    const bw_tuned *change; /* NULL for a body. */
    int64_t since;
    bool evident;     /* It can be noticed, and has not grown old. */
    bool in_battle;   /* A body: it fell while fighting. */
    uint32_t settled; /* The teams that have dealt with it. */
    bw_vec3 position;
} bw_clue;

/* ---- The layout ---- */

typedef struct {
    bw_entity_id entity;
    bw_room room;
    float margin;
    uint32_t capacity;
} bw_area;

typedef struct {
    bw_entity_id entity;
    bw_choke_def def;
    bw_entity_id guard;
    /* Caches. Areas count from 1 here, and 0 is all that lies in none. */
    uint32_t areas[2];
    float distance;    /* From the source of the latest route. */
    uint32_t previous; /* On that route, from 1. */
    uint32_t heap_place;
    uint64_t search; /* The one that the last three belong to. */
} bw_choke;

typedef struct {
    bool ready; /* Without it, every area is tested. */
    uint32_t width;
    double origin[2], per_metre[2];
    BW_TABLE(uint32_t) starts, areas;
} bw_area_grid;

typedef struct {
    BW_TABLE(bw_area) areas;
    BW_TABLE(bw_choke) chokes;
    /* Caches: the chokes of area n are links[starts[n]] up to links[starts[n + 1]]. */
    bool stale;
    uint32_t version;
    BW_TABLE(uint32_t) starts, links, heap;
    bw_area_grid grid;
    uint64_t search;
    uint32_t source_area;
    bw_vec3 source;
} bw_layout;

/* ---- Guards together ---- */

typedef struct {
    bw_entity_id entity; /* The first speaker. */
    const bw_tuned *conversation;
    uint32_t speaker_count;
    bw_entity_id speakers[BW_MAX_SPEAKERS];
    uint32_t line;        /* The next. */
    int64_t due;          /* When that is spoken; during a pause, when patience ends. */
    bw_entity_id checker; /* None unless it is paused. */
    bw_vec3 checked;      /* Where it went. */
    bool checker_gone;
} bw_chat;

/* The guards of one team that engage one target. */
typedef struct {
    bw_entity_id entity; /* The target. */
    uint32_t team;
    bool stale, out_of_reach;
    bw_entity_id area;
    bw_vec3 position;
    int64_t planned_at;
    /* Gathered anew in each update. */
    uint32_t member_count, planned_count;
    const bw_senses *senses;
    bw_vec3 known;
    int64_t known_at;
} bw_squad;

typedef struct {
    bw_entity_id entity;
    const bw_tuned *role;
    bw_vec3 near;
    bw_token token;
} bw_bid;

/* When a group last barked about an event. The key has the event and the group's number. */
typedef struct {
    bw_symbol symbol;
    int64_t quiet_until;
} bw_bark_gap;

/* ---- The module ---- */

typedef enum {
#define BW_VARIABLE(id, ...) BW_VARIABLE_##id,
#define BW_EVENT(id, ...)
#include "perception/signals.def"
#undef BW_VARIABLE
#undef BW_EVENT
    BW_SENSE_VARIABLE_COUNT
} bw_sense_variable;

typedef enum {
#define BW_VARIABLE(id, ...)
#define BW_EVENT(id, ...) BW_EVENT_##id,
#include "perception/signals.def"
#undef BW_VARIABLE
#undef BW_EVENT
    BW_SENSE_EVENT_COUNT
} bw_sense_event;

/* Where an entity stands in each table, from 1. */
typedef struct {
    uint32_t places[BW_PART_BODY];
    bool by_type[BW_PART_BODY]; /* Its type in the scene has given it that part. */
} bw_member_places;

/* A guard, and a target or (past the targets) a clue in its shapes. Both are table positions. */
typedef struct {
    uint32_t guard, subject;
    uint32_t contact;
} bw_pair;

/* A guard in some order of merit. */
typedef struct {
    float cost;
    uint32_t guard;
} bw_ranked;

/* What a scene adds. Only bridge.c knows one, so that a game without links none of it. */
typedef struct bw_bridge {
    void (*retuned)(struct bw_bridge *bridge);
    void (*stance_set)(struct bw_bridge *bridge, bw_entity_id target, bw_value stance);
    /* After each load. With `patched`, the scene may differ from what the save has. */
    void (*loaded)(struct bw_bridge *bridge, bool patched);
    /* Takes in the entities that had found no memory. */
    void (*catch_up)(struct bw_bridge *bridge);
    void (*release)(struct bw_bridge *bridge);
} bw_bridge;

struct bw_perception {
    bw_world *world;
    bw_allocator allocator;
    bw_perception_def def;
    bw_tuning tuning;
    const bw_tuned *difficulty; /* NULL for the default. */
    bw_bridge *bridge;
    bw_error error;
    /* Memory has run out for a program's tuning, or for an entity. The next update tries again. */
    bool lacks_tuning, lacks_entities;
    bw_result pending; /* For the next update to return. */
    bw_error pending_error;
    bool busy, untidy;
    bool telling; /* on_speech is under way. */
    bool patched; /* The save that is being loaded does not fit the programs as it is. */

    int64_t now;
    int64_t world_offset; /* From our clock to the world's. */
    uint64_t random, bark_count;
    bw_symbols bark_gaps;
    BW_TABLE(bw_guard) guards;
    BW_TABLE(bw_target) targets;
    BW_TABLE(bw_clue) clues;
    BW_TABLE(bw_chat) chats;
    BW_TABLE(bw_squad) squads;
    BW_TABLE(bw_bid) bids;
    bw_layout layout;
    bw_pair turn; /* The first in line for rays. */

    /* Caches and scratch space. */
    bw_variable_id variables[BW_SENSE_VARIABLE_COUNT];
    bw_event_id events[BW_SENSE_EVENT_COUNT];
    BW_TABLE(bw_member_places) members; /* By slot. */
    BW_TABLE(bw_pair) pairs;
    BW_TABLE(bw_ranked) ranks; /* This and the next have room for every guard. */
    BW_TABLE(bw_presence) presences;
    BW_TABLE(bw_speech) untold; /* Empty between the host's calls. */
    bw_tiles grid, company;
    bool reach_known;
    float sight_reach, partner_reach; /* The longest of any guard. */
    bw_ray rays[BW_RAY_BATCH];
    bw_hit hits[BW_RAY_BATCH];
    bw_perception_stats stats;
    bool plain; /* Uses no index and no vectors: what tests and the benchmark compare with. */
};

/* For what is not negative. */
static inline int64_t
bw_micros(double seconds)
{
    return (int64_t)(seconds * 1e6 + 0.5);
}

static inline float
bw_age(const bw_perception *perception, int64_t then)
{
    return (float)((double)(perception->now - then) / 1e6);
}

static inline const bw_senses *
bw_senses_of(const bw_guard *guard)
{
    return &guard->senses->data->senses;
}

static inline bool
bw_is_ally(const bw_guard *guard, uint32_t team)
{
    return team == guard->team || (bw_senses_of(guard)->allies >> team & 1);
}
