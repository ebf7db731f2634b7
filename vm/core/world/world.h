/* A world: the programs that it has linked, what they share by name, and its agents. */
#pragma once

#include "core/values/number.h"
#include "core/values/pool.h"
#include "core/world/input.h"
#include "core/world/symbols.h"

#include <brickwork/module.h>
#include <brickwork/schedule.h>

typedef struct bw_link bw_link;
typedef struct bw_breed bw_breed;
typedef struct bw_decision bw_decision;
typedef struct bw_chart bw_chart;

/* ---- What programs share by name ---- */

typedef enum {
    BW_TYPES,
    BW_TREES,
    BW_HOSTS,
    BW_EVENTS,
    BW_GLOBALS,   /* Top-level variables, by name. */
    BW_VARIABLES, /* All that the host can ask for, by name and type. */
    BW_GROUPS,
    BW_TABLE_COUNT
} bw_table;

typedef struct {
    bw_symbol symbol;
    bw_type type;
} bw_world_type;

typedef struct {
    bw_symbol symbol;
    bw_link *link; /* NULL if no linked program has the tree. */
    uint32_t tree;
} bw_world_tree;

/* What a binding's `user_size` asks for. */
typedef struct bw_user_copy {
    struct bw_user_copy *next;
    size_t size;
    max_align_t bytes[];
} bw_user_copy;

typedef struct {
    bw_symbol symbol;
    bw_binding binding;   /* What is called: `bound`, or the world's tap. */
    bw_binding bound;     /* Its name and signature are not kept. */
    char *expected;       /* The binding's signature, or NULL. */
    bw_user_copy *copies; /* Also those of earlier bindings, which a later one may wrap. */
} bw_world_host;

/* How an event reached its one event tree in the breed that got it last, if nothing else cares. */
typedef struct {
    uint32_t breed; /* Or BW_NONE. */
    uint32_t frame, tree;
    const bw_link *link;
    const bw_instruction *start;
    const bw_decision *decision; /* Or NULL. */
    bw_word *fields;
} bw_route;

typedef struct {
    bw_symbol symbol;
    const char *signature;
    const bw_type **types;
    const char **names;
    uint32_t field_count, words;
    bool simple; /* Its fields are bools, ints and floats. */
    bool caught; /* A running node may wait for it. */
    bw_route route;
} bw_world_event;

/* The agents that have read something since it last changed, as bits by slot. */
typedef struct {
    uint64_t *bits;
    uint32_t capacity;
    uint32_t low, high; /* The words that may have a bit set. */
} bw_readers;

typedef struct {
    bw_symbol symbol;
    const bw_type *type;
    bw_field_use scope;
    bool initialized;
    bw_word initial[BW_MAX_VALUE_WORDS];
    bw_word *values; /* One for the world, or one for each group. */
    uint32_t capacity;
    bw_readers readers;
} bw_global;

typedef struct {
    bw_symbol symbol;
    const bw_type *type;
    bw_global *shared; /* If it is a group's or the world's. */
} bw_world_variable;

typedef struct {
    bw_symbol symbol;
    uint32_t low, high; /* The words of a bit set that may have a member. */
} bw_group;

/* ---- A program in a world ---- */

/* What follows at once on a call's result. At most one is set. */
typedef struct {
    uint16_t site;   /* Plus 1: another call, with constant ports. */
    uint16_t status; /* The tree ends so. */
} bw_sequel;

#define BW_MOST_PLAIN_PORTS 8

typedef struct {
    const bw_world_host *host;
    const bw_value *ports; /* Made once, if its inputs are constant: a call then needs no code. */
    const bw_site *site;
    bw_link *link;
    /* A lasting action's AWAIT, or a call that the decision of an event tree leads to. */
    const bw_instruction *code;
    uint32_t strand, cursor;
    uint32_t frame;       /* In a breed's own code, from that of the breed's tree. */
    bw_sequel sequels[2]; /* To success and failure. */
    uint32_t result;      /* Plus 1, the register that takes a function's bool, int or float. */
    uint8_t result_kind;  /* Plus 1 as well. */
    bool bare;  /* It is plain, and has no string or list: zeros will do for a halt's ports. */
    bool plain; /* It has a few inputs that own nothing, and at most such a result. */
} bw_linked_site;

struct bw_link {
    bw_arena arena;
    bw_program *program;
    const bw_code *code;
    const bw_code *traced; /* The fast code, until bw_link_trace(). */
    bw_arena traced_arena;
    bool sleeps;
    bool retired;     /* Its agents are moving to other links, and then it goes. */
    bool shadow;      /* It is a saved program that the world does not have. It takes no names. */
    bool behind;      /* It took only the tree names that were free. */
    bool lanes_start; /* A concurrent agent may start one of its trees. */
    bw_link *next, *next_drafted;
    uint32_t *pooled_temporaries; /* Offsets. They are emptied after each update. */
    uint32_t pooled_temporary_count;
    bw_linked_site *sites;
    /* By their index in the program: */
    const bw_type **types;
    bw_world_host **hosts;
    bw_world_event **events;
    bw_global **globals;
    bw_world_tree **trees;
    bw_breed **breeds;
    const bw_decision **decisions;
    uint32_t *variable_ids;
    union {
        bw_word *registers;
        bw_word *banks[1 + BW_MAX_WORKERS]; /* Those, and then each lane's own. */
    };
};

typedef struct {
    uint32_t offset; /* Plus 1; 0 if the agent has no such variable of its own. */
    bool is_bool;
    /* A word that the host gives is good as it is, if these of its bits are no more than `most`. */
    bw_word magnitude, most;
    const bw_watch *watch; /* Set if it is a bool, int, float or enum that has one. */
} bw_breed_variable;

/* An event tree. The word before its frame is set while it is disabled. */
typedef struct {
    uint32_t tree, frame;
    uint32_t next; /* The next for the same event, plus 1. */
} bw_handler;

typedef enum {
    BW_HOLDS_VALUE,
    BW_HOLDS_STRAND,
    BW_HOLDS_STREAM, /* Of random numbers. */
    BW_HOLDS_FLAG,   /* An event tree is disabled. */
    BW_HOLDS_RUN     /* The instance of a Run node. */
} bw_frame_part_kind;

/* Something that a block holds. */
typedef struct {
    bw_frame_part_kind kind;
    uint32_t offset;
    union {
        const bw_type *type; /* Of a value. */
        uint32_t top;        /* Of a strand. */
    };
} bw_frame_part;

/* What all agents on one tree have in common. An agent's block holds its agent variables, its
   tree's frame, and the frames of its event trees. */
struct bw_breed {
    bw_breed_variable *variables; /* By variable id. */
    uint32_t variable_count;
    uint32_t index;
    bw_word **chunks;
    bw_link *link;
    /* The link's, or those of its own code: see tailor.h. Not for a tracer. */
    const bw_linked_site *sites;
    const bw_instruction *start;
    uint32_t stamp;              /* If it has memos: where its block counts ticks, plus 1. */
    const bw_decision *decision; /* Its tree's, or NULL. */
    const bw_chart *chart;       /* Or NULL. */
    uint32_t *agent_offsets;     /* As in `variables`, of agent variables alone, hidden or not. */
    uint32_t tree, frame, words;
    bool bound, concurrent, has_runs;
    bw_word *pattern; /* A new block. */
    uint32_t *pooled; /* The offsets of its strings and lists. */
    uint32_t pooled_count;
    bw_handler *handlers;
    uint32_t handler_count;
    uint32_t *first_handler; /* By event id, plus 1. */
    uint32_t event_count;
    bw_frame_part
        *parts; /* The agent's variables, then its tree's, then those of its event trees. */
    uint32_t part_count, first_tree_part, first_handler_part;
    atomic_uint instance_count;
    /* While a migration is under way: */
    bw_breed *heir;
    const struct bw_passage *passage;
    uint32_t expected; /* Agents that are to move in. */
    uint32_t free_blocks, spare_count, block_count;
    uint32_t chunk_count, chunk_capacity;
};

/* A block goes by a number, half the size of a pointer: its chunk from 1, and its offset there. */
#define BW_CHUNK_BITS 11

static inline bw_word *
bw_chunk_block(bw_word *const *chunks, uint32_t block)
{
    return chunks[block >> BW_CHUNK_BITS] + (block & ((1U << BW_CHUNK_BITS) - 1));
}

static inline bw_word *
bw_breed_block(const bw_breed *breed, uint32_t block)
{
    return bw_chunk_block(breed->chunks, block);
}

/* ---- Agents ---- */

enum {
    BW_AGENT_STIRRED = 1,  /* Something that it may read has changed since its tick began. */
    BW_AGENT_NEWBORN = 2,  /* It sits out the rest of this update. */
    BW_AGENT_TIMED = 4,    /* It has an alarm. */
    BW_AGENT_CROWDED = 8,  /* It has started instances. */
    BW_AGENT_MENDING = 16, /* A migration has left it nodes to start again. */
    BW_AGENT_DOOMED = 32,  /* The request to destroy it has found no memory. */
    BW_AGENT_CHARTED = 64, /* Unless it is stirred, its block says where it is on its chart. */
    BW_AGENT_WAITS = 128   /* Its actions take tokens, which a chart does not follow. */
};

typedef struct {
    uint32_t generation; /* Odd while it lives. */
    uint16_t breed;      /* 0 for an entity with no tree. */
    /* The site to call next tick without testing any guard, plus 1; 0 to start at the root. */
    uint16_t resume;
    uint16_t offset; /* Of that action's frame. */
    uint8_t status, flags;
    uint32_t block; /* Or 0. */
    union {
        uint32_t watched; /* The tests that its next tick would repeat, and no write has turned. */
        uint32_t next_free; /* In a free slot: the next one plus 1. */
    };
} bw_agent;

/* The instances that an agent has started, oldest first. */
typedef struct {
    bw_word first, last;
} bw_started;

/* The random stream of the agent of that generation, if its block has none. */
typedef struct {
    uint32_t generation;
    bw_word state[2];
} bw_spare_stream;

/* An instance that the host has started. Its id names this, as a handle can change. */
typedef struct {
    uint32_t serial;  /* 0 while the place is free. */
    bw_word handle;   /* 0 once it has ended. In a free place, the next one plus 1. */
    bw_status status; /* What it has ended with. */
} bw_held;

typedef struct {
    bw_agent_id agent;
    bw_breed *breed; /* To swap to, in `block`. NULL to destroy, and breed 0 to stop. */
    uint32_t block;
} bw_request;

typedef struct {
    bw_word *words;
    uint32_t count, capacity;
    uint32_t current; /* Where the event that is being delivered starts, plus 1. */
    uint32_t raised;  /* Events that lie deep in a cascade. */
} bw_event_queue;

struct bw_world {
    bw_agent *agents;
    uint64_t *awake;
    bw_breed **breeds;
    struct bw_runner *runner;
    uint32_t slot_count;
    bool disturbed; /* The update must look again at what it has cached. */
    bool busy;      /* The host is being called back. */
    bool ticking, closing;
    bool tapping;  /* It has a tap, and the code that runs is the host's. */
    bool sealed;   /* Concurrent agents tick. It is then `tapping`, and input meets the gate. */
    bool distrust; /* A concurrent agent may run a tree that is not fit for other threads. */
    bool doomed;   /* Some entity has BW_AGENT_DOOMED. */
    bool untidy;   /* Links have something to release when the world rests. */
    int64_t now, dt;

    int32_t *alarms, *soonest; /* See alarm.h. */
    int64_t epoch;
    uint64_t *concurrent;
    /* These are absent until an agent needs them. Groups are counted from 0. */
    void **data;
    uint32_t *groups;
    bw_started *started;
    bw_spare_stream *streams;
    uint32_t stream_capacity;
    bw_readers entity_readers;
    uint32_t agent_capacity, alarm_capacity, awake_capacity, soonest_capacity, concurrent_capacity,
        data_capacity, group_capacity, started_capacity, breed_capacity;
    uint32_t slot_room; /* What all of these have room for. */
    uint32_t free_slot, agent_count, concurrent_count, breed_count;
    uint32_t newborn_low, newborn_high;

    bw_request *requests;
    uint32_t request_count, request_capacity;
    bw_event_queue queue;
    bw_token open_token; /* Taken in the callback that is under way. */
    bw_word open_wait;
    uint32_t token_serial, instance_serial;

    bw_held *held;
    uint32_t held_count, held_capacity, free_held;
    bw_word *save; /* The latest, whose room serves the next. */
    uint32_t save_capacity;

    bw_world_def def;
    bw_pool pool;
    bw_symbols tables[BW_TABLE_COUNT];
    bw_link *links; /* The latest first. */
    bw_world_observer *observers;
    uint32_t observer_count, observer_capacity;
    struct bw_turns *turns; /* Absent until needed, as is the crew. */
    struct bw_crew *crew;
    bool pool_raced;      /* Lanes have run, so which handle an object gets is chance. */
    struct bw_lane *lane; /* Set if this is only a lane's view of the world. */
    bw_tap *tap;
    bw_tracer tracer;
    void *tracer_user;
    bw_error error;
};

static inline bw_agent *
bw_world_entity(const bw_world *world, bw_entity_id id)
{
    return id.slot < world->slot_count && world->agents[id.slot].generation == id.generation &&
                   (id.generation & 1)
               ? &world->agents[id.slot]
               : NULL;
}

/* It must have one. */
static inline bw_word *
bw_agent_block(const bw_world *world, const bw_agent *agent)
{
    return bw_breed_block(world->breeds[agent->breed], agent->block);
}

static inline uint32_t
bw_agent_group(const bw_world *world, uint32_t slot)
{
    return slot < world->group_capacity ? world->groups[slot] : 0;
}

static inline uint64_t
bw_slot_bit(uint32_t slot)
{
    return (uint64_t)1 << (slot & 63);
}

static inline uint32_t
bw_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static inline uint32_t
bw_bit_words(uint32_t slots)
{
    return slots / 64 + (slots % 64 != 0);
}

/* Widens a range that is empty while `high` is 0. */
static inline void
bw_range_include(uint32_t *low, uint32_t *high, uint32_t at)
{
    if (*high == 0 || at < *low)
        *low = at;
    if (at >= *high)
        *high = at + 1;
}

/* Has its next tick start at the root. */
static inline void
bw_agent_wake(bw_world *world, uint32_t slot)
{
    world->agents[slot].resume = 0;
    world->awake[slot / 64] |= bw_slot_bit(slot);
}

/* The same, and the tick then tests all its guards. */
static inline void
bw_agent_stir(bw_world *world, uint32_t slot)
{
    bw_agent_wake(world, slot);
    world->agents[slot].flags |= BW_AGENT_STIRRED;
    world->disturbed = true;
}

static inline void
bw_readers_add(bw_readers *readers, uint32_t slot)
{
    readers->bits[slot / 64] |= bw_slot_bit(slot);
    bw_range_include(&readers->low, &readers->high, slot / 64);
}

static inline bw_word *
bw_global_value(const bw_global *global, uint32_t group)
{
    return global->values + (global->scope == BW_FIELD_GROUP ? group * global->type->words : 0);
}

static inline uint32_t
bw_global_copies(const bw_world *world, const bw_global *global)
{
    return global->scope == BW_FIELD_GROUP ? world->tables[BW_GROUPS].count
                                           : global->scope == BW_FIELD_WORLD;
}

/* Links that are made but not yet part of the world, and how to take back their declarations. */
typedef struct {
    bw_arena arena;
    bw_link *links;
    uint32_t counts[BW_TABLE_COUNT];
    struct bw_superseded *superseded;
    bool behind; /* Its program is to be linked so. */
} bw_link_draft;

/* world.c */
bw_result bw_world_out_of_memory(bw_world *world);
bw_result bw_world_refuse_busy(bw_world *world);
/* Where a message goes. NULL while other threads may be reading the world. */
bw_error *bw_world_own_error(bw_world *world);

/* schedule/gate.c. Whether a sealed world keeps from the host what another thread may change: the
   state of that agent, which exists, or with NULL, new strings and lists. */
bool bw_world_hides(const bw_world *world, const bw_agent_id *agent);

/* link.c */
void bw_link_draft_begin(const bw_world *world, bw_link_draft *draft);
/* Unless they are `kept`, it destroys the draft's links. */
void bw_link_draft_end(bw_world *world, bw_link_draft *draft, bool kept);
bw_result bw_link_prepare(bw_world *world, bw_link_draft *draft, bw_program *program,
                          const bw_link *replaced, bool shadow, bw_link **out);
void bw_link_commit(bw_world *world, bw_link *link);
bool bw_world_has_program(const bw_world *world, const bw_program *program);
void bw_link_destroy(bw_world *world, bw_link *link);
/* Makes the traced code ready, which a tracer, a node that starts again after a reload and a tree
   of another program run. Whatever leads to one of those calls this while it can still fail. */
bw_result bw_link_trace(bw_world *world, bw_link *link);
/* The same for all links. */
bw_result bw_world_trace_links(bw_world *world);
void bw_link_choose_code(const bw_world *world, bw_link *link);
void bw_world_forget_routes(bw_world *world);
void bw_world_drop_retired(bw_world *world);

/* declarations.c: enters a program's declarations in the world's tables. */
bw_result bw_link_declarations(bw_world *world, bw_link_draft *draft, bw_link *link,
                               const bw_link *replaced);
void bw_restore_superseded(bw_world *world, const bw_link_draft *draft);
bool bw_signatures_match(const char *one, const char *other);

/* bind.c */
void bw_host_release(const bw_world *world, bw_world_host *host);
void bw_host_bind(const bw_world *world, bw_world_host *host, bw_binding binding);
/* How a linked program other than `ignored` declares the host node, or NULL. */
const bw_host_info *bw_host_declaration(const bw_world *world, const bw_world_host *host,
                                        const bw_link *ignored);

/* notify.c */
void bw_world_tell_fault(bw_world *world, const bw_fault *fault);
void bw_world_tell_log(bw_world *world, bw_agent_id agent, const bw_node_info *node,
                       const char *text);
void bw_world_tell_linked(bw_world *world, const bw_link *link);
void bw_world_tell_destroying(bw_world *world, bw_entity_id entity);

/* constants.c */
bw_result bw_link_constants(bw_world *world, bw_link *link);
const bw_field *bw_link_register(const bw_link *link, uint32_t offset);
/* Whether the register there is a constant of one word that owns nothing. */
bool bw_link_find_constant(const bw_link *link, uint32_t offset, bw_word *out);

/* sequel.c */
void bw_link_action(bw_linked_site *sites, const bw_instruction *await);
/* Links the constant calls that follow each other from `in` on. Gives the first site plus 1, or 0.
 */
uint16_t bw_link_calls(const bw_link *link, const bw_instruction *in);

/* shape.c */
bool bw_breed_list_parts(bw_breed *breed);

/* breed.c */
/* As bw_breed_get(), for a tree that is known to have its bindings. False if memory runs out. */
bool bw_breed_make(bw_world *world, bw_link *link, uint32_t tree);
bw_result bw_breed_get(bw_world *world, bw_link *link, uint32_t tree, bw_breed **out);

/* blocks.c */
bool bw_breed_reserve(bw_breed *breed, uint32_t blocks);
/* 0 if memory runs out, which it cannot for a reserved one. */
uint32_t bw_breed_take_block(bw_world *world, bw_breed *breed);
void bw_breed_return_block(bw_world *world, bw_breed *breed, uint32_t block);

/* agent.c */
bool bw_world_reserve_slots(bw_world *world, uint32_t count);
/* Counts and wakes an agent that has its block. */
void bw_agent_enrol(bw_world *world, uint32_t slot);
/* Halts the agent's tree, and leaves an entity without one. */
void bw_agent_unseat(bw_world *world, uint32_t slot);
/* Gives it another block, and halts nothing. The caller returns the old one. */
void bw_agent_reseat(bw_world *world, uint32_t slot, bw_breed *breed, uint32_t block);
/* Carries out the destroys and swaps that have waited. The world is busy. */
void bw_world_serve_requests(bw_world *world);
void bw_world_tidy(bw_world *world);

/* Ends a stretch in which the world was busy. */
static inline void
bw_world_rest(bw_world *world)
{
    if (world->request_count > 0 || world->untidy)
        bw_world_tidy(world);
    world->busy = false;
}

/* observe.c: calls `linked` for each program, oldest first. */
void bw_world_list_links(const bw_world *world,
                         void (*linked)(void *user, bw_program *program, bool behind), void *user);

/* variable.c */
/* bw_agent_set() for a variable of any type and scope. */
bw_result bw_slot_set(bw_world *world, uint32_t slot, bw_variable_id id, bw_value value);
bw_group *bw_world_find_group(const bw_world *world, uint32_t number);
/* Adds it if it is new. */
bw_group *bw_world_group(bw_world *world, uint32_t number);
bool bw_global_reserve(bw_world *world, bw_global *global, uint32_t groups, uint32_t slots);
void bw_global_release(bw_world *world, bw_global *global);
/* Returns whether the value changed. */
bool bw_global_write(bw_world *world, bw_global *global, uint32_t group, const bw_word *value);
/* `group` is BW_NONE for all. */
void bw_readers_wake(bw_world *world, bw_readers *readers, uint32_t group);
