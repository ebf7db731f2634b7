/* The module's state. Things and actors are plain data that name each other by id, and may find
   that the other is gone. The layout, the lines of sight and the workspace are caches. */
#pragma once

#include "interaction/plan/plan.h"

#include <brickwork/module.h>

#define BW_MAX_ACTIVE 8
#define BW_MAX_ACTIVITIES (BW_MAX_ACTIVE + BW_MAX_QUEUE)
#define BW_MAX_MEMBERS 8
#define BW_MAX_CLAIMS (3 + BW_MAX_STEPS + BW_MAX_ACTIVE + 1)
#define BW_SHUNNED 12
#define BW_NEWCOMER BW_MAX_ACTIVE

typedef struct bw_actor bw_actor;

/* One of the places on a surface. */
typedef struct {
    uint32_t load; /* Things that lie there. */
    bw_entity_id owner;
} bw_berth;

/* An entity that takes part. */
struct bw_thing {
    bw_subject subject;
    char *name;
    uint64_t moved; /* The module's stamp when it came or last moved. */
    bool gone;      /* It is no longer found, and is freed at the end of an update. */
    bool of_scene;  /* Its type in the scene has made it take part. */
    size_t bytes;   /* Of its one block, which holds all that it points to. */
    bw_actor *actor;
    /* Of a carryable: */
    bw_entity_id owner, holder;
    uint32_t table, berth; /* What it lies on, in the layout; `table` is plus 1, or 0. */
    /* Of furniture: */
    bw_entity_id *slot_owners;
    bw_berth *berths; /* Those of all its surfaces. */
    uint32_t berth_count, first_station;
};

typedef struct {
    uint32_t serial;
    bw_activity_state state;
    bw_priority priority;
    const bw_kind *provider; /* Whose tuning has the offer. */
    const bw_offer *offer;
    bw_entity_id target;
    uint64_t since; /* The module's stamp when it was queued, and then when it became active. */
    double elapsed, lingered;
    bw_instance_id instance; /* Its body, or its exit. */
    bw_token token;          /* Of a Do node that waits for it. */
    bw_reason ending;        /* Why it is to end, or has begun to. */
    const char *displacer;
    uint8_t attempts;
    bool met;       /* The actor is inside its constraint. */
    bool begun;     /* It has run, and so is owed its exit. */
    bool body_done; /* The body is not started again after a pause. */
    bool finishing;
    bool own_idea; /* Autonomy chose it. */
} bw_activity;

/* A social group. Each member keeps a copy. */
typedef struct {
    uint32_t count;
    bw_entity_id members[BW_MAX_MEMBERS];
    bw_vec3 spots[BW_MAX_MEMBERS];
    bw_vec3 centre;
    float radius;
} bw_circle;

typedef struct {
    bw_reservation_kind kind;
    bw_entity_id entity;
    uint32_t index;
} bw_claim;

/* What autonomy could not do, and leaves alone for a while. */
typedef struct {
    const char *interaction;
    bw_entity_id target; /* None for any. */
    double until;
    bool blocked; /* By the active set, so that a change to that ends it. */
} bw_shun;

struct bw_actor {
    bw_thing *thing;
    const bw_actor_tuning *tuning;
    uint32_t posture; /* In its tuning. */
    bw_entity_id seat, hands[2];
    uint32_t slot;
    bw_vec3 way_out; /* Of that slot. */
    bw_pose last_seen;
    double needs[BW_MAX_NEEDS];
    bool autonomous;
    bool set_changed;  /* It must be seen whether the active set still fits together, */
    bool body_changed; /* and which of it the actor meets. */
    bool misplaced;    /* Its group has given it a new spot. */
    bool unseated;     /* Its seat is gone, and it has yet to be put on the floor. */
    bool arrived;      /* It has just taken its last step. */
    uint8_t returns;   /* Tries to get back into its active set. */
    uint64_t reviewed, inspected, planned; /* The module's stamps at the latest of each. */
    double next_thought, next_try, next_subaction;

    uint32_t used; /* A bit for each activity. */
    bw_activity activities[BW_MAX_ACTIVITIES];

    uint32_t social; /* The serial of the activity that `circle` is for, or 0. */
    bw_circle circle;

    const bw_subaction *subaction; /* Or NULL. */
    uint32_t subaction_owner;
    bw_instance_id subaction_instance;
    double subaction_start, held_up;

    uint32_t plan_owner; /* The serial of the activity that the steps lead to, or 0. */
    uint32_t step;       /* The next, or the one under way. */
    bool stepping;
    double step_end;
    bw_plan plan;

    uint32_t claim_count;
    bw_claim claims[BW_MAX_CLAIMS];
    bw_shun shunned[BW_SHUNNED];
    uint64_t mood; /* Its whims, for as long as it goes down one list of options. */
    float ceiling; /* The estimate down to which they have all failed, or 0. */
};

/* For one question at a time. Nothing that uses it may call a tree or the listener. */
typedef struct {
    bw_geometry geometry;
    /* Those of the active set, highest and newest first, and at BW_NEWCOMER what would join it. */
    bw_constraint parts[BW_MAX_ACTIVE + 1];
    bw_activity *members[BW_MAX_ACTIVE];
    uint32_t count;
    const bw_circle *proposed; /* A group that the newcomer would form, or NULL. */
    bw_constraint whole, spare;
} bw_workspace;

typedef struct {
    bw_scene *scene;
    bw_entity_type_id block, door, mesh;
    bw_property_id autonomous, solid, size, open;
    bool muted; /* A save is being loaded, which has all that the scene would tell. */
    /* Adds, moves and removes things until they are as the scene has them. */
    void (*catch_up)(bw_interactions *module);
} bw_bridge;

/* What is left to do between taking a save and the world's coming to rest. */
typedef struct {
    bool patched;   /* The scene may differ from the saved one. */
    bool retuned;   /* Some type's tuning does. */
    bw_arena arena; /* Of stand-ins for the tuning that is gone. */
    bw_kind *lost_kind;
} bw_arrival;

struct bw_interactions {
    bw_world *world;
    bw_allocator allocator;
    bw_space space;
    bw_mover mover;
    bw_bridge bridge;
    bw_interaction_listener listener;
    void *listener_user;
    bw_repertoire repertoire;
    bw_variable_id target_port;
    bw_event_id started_event, ended_event;

    bw_thing **by_slot, **things; /* The second has no gaps. */
    bw_actor **actors;
    uint32_t slot_capacity, thing_count, thing_capacity, actor_count, actor_capacity;
    uint32_t gone_count;
    uint32_t serial;               /* The latest activity's. */
    uint32_t effort;               /* Plans and search nodes of this update. */
    uint64_t stamp;                /* Counts changes, to order them. */
    uint64_t surroundings_changed; /* The stamp of the latest change to walls or furniture. */
    double now, dt;
    bool updating;
    bool retuned; /* The repertoire has successors. */
    bool recast;  /* Some are of types whose entities may be in the scene already. */
    /* Memory has run out for a program's tuning, or for an entity. The next update tries again. */
    bool lacks_tuning, lacks_entities;
    bw_result deferred; /* A failure that no caller could be told of. */
    bw_error error, deferred_error;
    bw_arrival arrival;

    bw_floor_plan layout;
    bw_graph graph;
    bw_search search;
    bw_workspace work;
    bw_sights sights;
};

static inline bw_thing *
bw_find_thing(const bw_interactions *module, bw_entity_id entity)
{
    bw_thing *thing = entity.slot < module->slot_capacity ? module->by_slot[entity.slot] : NULL;

    return thing && bw_same_entity(thing->subject.entity, entity) ? thing : NULL;
}

static inline bw_actor *
bw_find_actor(const bw_interactions *module, bw_entity_id entity)
{
    const bw_thing *thing = bw_find_thing(module, entity);

    return thing ? thing->actor : NULL;
}

static inline const bw_tuning *
bw_thing_tuning(const bw_thing *thing)
{
    return thing->subject.kind->tuning;
}

static inline bw_entity_id
bw_actor_id(const bw_actor *actor)
{
    return actor->thing->subject.entity;
}

/* Whether a reservation stands in the actor's way. */
static inline bool
bw_is_anothers(bw_entity_id owner, const bw_actor *actor)
{
    return bw_is_entity(owner) && !bw_same_entity(owner, bw_actor_id(actor));
}

/* module.c: keeps the first failure for bw_interactions_update() to report. */
void bw_defer_failure(bw_interactions *module, bw_result result);
void bw_defer_tree_failure(bw_interactions *module, bw_result result, const char *tree);

/* things.c */
/* At the end of the lists. One that is `gone` is not found by its id. NULL if memory runs out. */
bw_thing *bw_thing_add(bw_interactions *module, const bw_subject *subject, const char *name,
                       bool gone);
/* Has the game put it there. */
void bw_thing_place(bw_interactions *module, bw_thing *thing, bw_pose pose);
/* Asks the space where it is. Returns whether it has moved. */
bool bw_thing_locate(bw_interactions *module, bw_thing *thing);
/* Frees those that are gone. */
void bw_sweep_things(bw_interactions *module);

/* retune.c */
/* Reads the tuning of a program that has been linked, and withdraws that of one that is gone. */
void bw_take_tuning(bw_interactions *module, const bw_program *program, bool behind);
/* Puts the repertoire's successors in use. What actors do goes on, as far as it still exists. */
void bw_retune_things(bw_interactions *module);
/* Takes in the tuning and the entities that had found no memory. */
void bw_make_up_for_lacks(bw_interactions *module);

/* nodes.c */
bw_result bw_bind_interaction_nodes(bw_interactions *module);

/* words.c */
void bw_word_explanation(const bw_interactions *module, const bw_actor *actor,
                         const char *interaction, bw_entity_id target, bw_explanation *out);
