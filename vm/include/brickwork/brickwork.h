/* Brickwork's virtual machine: load a program, link it into a world, bind your nodes, spawn
   agents and update.

   A program is immutable and may be shared by any number of worlds and threads. A world, and
   all that is in it, belongs to one thread at a time. Text is UTF-8. Arguments are borrowed
   for the length of the call. The library never prints, exits or reads a clock.

   In all of the headers, a struct that begins with `size` may get more members at its end, and any
   other stays as it is. Enums may get more values, so pass over those that you do not know. */
#ifndef BRICKWORK_H
#define BRICKWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BW_VERSION_MAJOR 1
#define BW_VERSION_MINOR 0
#define BW_VERSION_PATCH 0

/* On Windows it is empty, which serves the static library and the DLL alike: that has a list of
   exports. Define it yourself to export or hide the API in a library of your own. */
#ifndef BW_API
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define BW_API __attribute__((visibility("default")))
#else
#define BW_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

typedef enum {
    BW_OK,
    BW_ERROR_MEMORY,    /* The allocator failed, or the world's pool limit is reached. */
    BW_ERROR_ARGUMENT,  /* A value that the function does not accept. */
    BW_ERROR_FORMAT,    /* Not bytecode, or damaged. */
    BW_ERROR_VERSION,   /* Bytecode from a newer compiler. */
    BW_ERROR_NOT_FOUND, /* No such tree, variable or event. */
    BW_ERROR_TYPE,      /* Two declarations of one name disagree. */
    BW_ERROR_STALE,     /* The agent is destroyed, or the token's action has ended. */
    BW_ERROR_BUSY,      /* Not allowed from inside a callback. */
    BW_ERROR_UNBOUND,   /* The tree uses a host node that has no binding. */
    BW_ERROR_CASCADE    /* The event would make a chain of events too long. */
} bw_result;

/* Why something failed, as an English sentence for a log. */
typedef struct {
    char text[256];
} bw_error;

typedef enum {
    BW_IDLE, /* An agent that has not ticked yet. */
    BW_SUCCESS,
    BW_FAILURE,
    BW_RUNNING,
    BW_SKIPPED,   /* The node stood aside; see the node reference. */
    BW_WAITING,   /* From an action: running, and not to be called until its token is used. */
    BW_TICK_CHILD /* From a control: see bw_call_tick_child(). */
} bw_status;

/* "idle", "success", "failure", "running", "skipped" or "waiting". */
BW_API const char *bw_status_name(bw_status status);

/* ---- Memory ---- */

/* Both functions or neither. Blocks must be aligned as malloc's are. */
typedef struct {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block, size_t size);
    void *user;
} bw_allocator;

/* ---- Values ---- */

typedef struct bw_world bw_world;
typedef union bw_value bw_value;

/* All zero is "none". An agent is an entity that runs a tree. */
typedef struct {
    uint32_t slot, generation;
} bw_entity_id;
typedef bw_entity_id bw_agent_id;

static inline bool
bw_same_entity(bw_entity_id one, bw_entity_id other)
{
    return one.slot == other.slot && one.generation == other.generation;
}

/* Looked up once by name, and valid for the life of their world. Zero is "none". */
typedef struct {
    uint32_t index;
} bw_tree_id;
typedef struct {
    uint32_t index;
} bw_variable_id;
typedef struct {
    uint32_t index;
} bw_event_id;

typedef struct {
    float x, y, z;
} bw_vec3;

/* Text from the VM is also terminated by a NUL. */
typedef struct {
    const char *text;
    uint32_t length;
} bw_string;

/* To pass a list in, set `items` and `count`. Read any list with bw_list_item(). */
typedef struct {
    const bw_value *items;
    uint32_t count;
    uint32_t pooled; /* The VM's own; zero in a list that you make. */
} bw_list;

/* The declaration says which member holds. The VM copies what it is given. A string or list
   that it hands out lasts until the callback returns or, outside one, until the world next
   changes. */
union bw_value {
    bool boolean;
    int32_t integer; /* Also an enum: the position of its value, from 0. */
    float number;
    bw_string string;
    bw_vec3 vec3;
    bw_entity_id entity;
    bw_tree_id tree;
    uint64_t handle; /* Zero is "none". */
    bw_list list;
};

/* Zero when `index` is out of range. */
BW_API bw_value bw_list_item(const bw_world *world, bw_list list, uint32_t index);

/* ---- Programs ---- */

typedef struct bw_program bw_program;

/* Verifies and copies a .bwc file. `allocator` and `error` may be NULL. On failure, *out is
   NULL. */
BW_API bw_result bw_program_load(const void *bytes, size_t size, const bw_allocator *allocator,
                                 bw_program **out, bw_error *error);
/* Drops your reference; worlds keep their own. Any thread. Accepts NULL. */
BW_API void bw_program_release(bw_program *program);

/* ---- Worlds ---- */

/* A node of a source file. The strings belong to the program. */
typedef struct {
    const char *tree;
    const char *id;      /* Its _id. */
    const char *name;    /* Its tag: "Sequence", "MoveTo". */
    const char *label;   /* Its _label, or "". */
    const char *summary; /* Its ports as written, on one line, or "". */
    const char *file;    /* Relative to the folder of the compiled file. */
    uint32_t line, column;
} bw_node_info;

typedef enum {
    BW_FAULT_DIVISION = 1, /* By zero. */
    BW_FAULT_RANGE,        /* An index or a conversion is out of range. */
    BW_FAULT_MEMORY,       /* A string, list, event or started tree found no room. */
    BW_FAULT_HOST,         /* A host function failed, or a node returned what it may not. */
    BW_FAULT_BUDGET,       /* The tick took too many steps, and was stopped. */
    BW_FAULT_CASCADE       /* Events keep raising each other. The message names the cycle. */
} bw_fault_kind;

typedef struct {
    bw_fault_kind kind;
    const char *message;
    bw_agent_id agent;
    const bw_node_info *node;
} bw_fault;

/* What a reload, or a save of older programs, could not leave as it was. */
typedef enum {
    BW_CHANGE_HALTED = 1, /* The running `node` is gone, or cannot go on where it now is. */
    BW_CHANGE_RESTARTED,  /* So this `node` above it starts again. */
    BW_CHANGE_STOPPED,    /* The tree `name` is gone, and the agent runs it no more. */
    BW_CHANGE_RESET,      /* The variable `name` held a value that it can no longer have. */
    BW_CHANGE_DROPPED     /* A variable, a queued event or a module's part has no place. */
} bw_change_kind;

typedef struct {
    bw_change_kind kind;
    bw_agent_id agent;        /* None for what concerns all. */
    const bw_node_info *node; /* Or NULL. */
    const char *name;
} bw_change_report;

typedef struct {
    size_t size;            /* Set by the default: lets the struct grow. */
    uint32_t agent_hint;    /* Storage reserved at creation. */
    uint32_t step_budget;   /* Loop rounds and control steps that one tick may take. */
    uint32_t cascade_limit; /* The longest chain of events, each raised by the one before. */
    size_t pool_limit;      /* Bytes for strings, lists, queued events and started trees. */
    uint64_t seed;          /* Of the agents' random streams. */
    bw_allocator allocator; /* Zeroed: use libc. */
    void (*on_fault)(void *user, const bw_fault *fault);
    void (*on_log)(void *user, bw_agent_id agent, const bw_node_info *node, const char *text);
    /* It should only take note: the world is between two programs. */
    void (*on_change)(void *user, const bw_change_report *change);
    void *user; /* For the callbacks above. */
} bw_world_def;

#define BW_WORLD_DEF_DEFAULT                                                                       \
    BW_DEF(bw_world_def, .agent_hint = 64, .step_budget = 100000, .cascade_limit = 64,             \
           .pool_limit = 64U << 20)

/* `def` may be NULL. On failure, *out is NULL. */
BW_API bw_result bw_world_create(const bw_world_def *def, bw_world **out);
/* Halts what still runs. Not from a callback. Accepts NULL. */
BW_API void bw_world_destroy(bw_world *world);
/* Explains the latest failure of a link, replace, bind, spawn, swap, save or load. */
BW_API const char *bw_world_error(const bw_world *world);

/* Retains `program`. Shared variables, events, enums and host nodes must agree with those of the
   same name that the world knows. Where two programs have a tree of one name, new agents get the
   later one. Not from a callback. On failure the world is unchanged. */
BW_API bw_result bw_world_link(bw_world *world, bw_program *program);
/* Links `program` in the place of `old`, and moves the agents over by the _ids of nodes and the
   names of trees and variables. What runs and still exists goes on; `on_change` hears of the rest.
   An enum, event or shared variable may change unless another linked program has it. An event whose
   fields change gets a new id. Not from a callback. On failure the world is unchanged. A list of a
   changed type, a queued event or a started tree that finds no memory on the way is given up, and
   `on_change` hears of that too. */
BW_API bw_result bw_world_replace(bw_world *world, bw_program *old, bw_program *program);

/* Adds `dt` seconds to the clock, delivers queued events, ticks each agent once in the order of
   their slots, and delivers the events that this raised. Not from a callback. BW_ERROR_MEMORY says
   that the allocator failed, and concurrent agents have lost a tick or some of its effects. */
BW_API bw_result bw_world_update(bw_world *world, double dt);
/* The clock, in microseconds. */
BW_API int64_t bw_world_time(const bw_world *world);

/* ---- Host nodes ---- */

/* One call of a host node. Valid until the callback returns. */
typedef struct {
    bw_world *world;
    /* In the order of the declaration: ports first, then state. A halt sees only the state. */
    const bw_value *ports;
    bw_agent_id agent;
    bool first; /* The node has just started. */
    /* For controls: `child` has just returned `child_status`, or is -1 as a tick begins. */
    uint32_t child_count;
    int32_t child;
    bw_status child_status;
} bw_call;

typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    const char *name;
    /* The declaration as the callbacks rely on it, which binding and linking check:
       "vec3 target, out entity hit, inout int ammo, state float left", and for a function a
       last "return float". NULL accepts any. */
    const char *signature;
    /* Conditions, functions and instant actions return success or failure. */
    bw_status (*tick)(bw_call *call, void *user);
    /* Optional. Called once when a running action or control is cut short. */
    void (*halt)(bw_call *call, void *user);
    void *user;
    /* Both may run on several threads at once, for different agents: see schedule.h. */
    bool concurrent;
    /* Unless it is 0, the callbacks get a copy of that many bytes at `user`, to read. It lasts as
       long as the world. */
    size_t user_size;
} bw_binding;

#define BW_BINDING(...) BW_DEF(bw_binding, __VA_ARGS__)

/* Binds an action, condition, function or control by name, before or after linking. A second
   binding of a name replaces the first. Not from a callback. */
BW_API bw_result bw_world_bind(bw_world *world, const bw_binding *binding);

/* Writes an out or inout port, or state, by its place in `ports`. The write is seen at once. */
BW_API bw_result bw_call_set(bw_call *call, uint32_t port, bw_value value);
/* Ends a function: `return bw_call_return(call, value);`. */
BW_API bw_status bw_call_return(bw_call *call, bw_value value);
/* The same, but faster, since no union is made. They fail if the function returns another type. An
   enum takes an int. */
BW_API bw_status bw_call_return_bool(bw_call *call, bool value);
BW_API bw_status bw_call_return_int(bw_call *call, int32_t value);
BW_API bw_status bw_call_return_float(bw_call *call, float value);
/* The node that is being called. */
BW_API const bw_node_info *bw_call_node(const bw_call *call);
/* Fails the node with a fault that has your message: `return bw_call_fault(call, "No path");`.
   Also from a halt. */
BW_API bw_status bw_call_fault(bw_call *call, const char *message);
/* Sends text to the world's `on_log`, as a Log node does. */
BW_API void bw_call_log(const bw_call *call, const char *text);

/* From a control: `return bw_call_tick_child(call, i);` ticks that child, then calls the control
   again with its result. When a control finishes, its running children are halted. */
BW_API bw_status bw_call_tick_child(bw_call *call, uint32_t child);
BW_API bool bw_call_child_running(const bw_call *call, uint32_t child);
/* Halts that child now, if it runs. */
BW_API void bw_call_halt_child(bw_call *call, uint32_t child);

/* Stands for one wait of one action. It goes stale once used, or when the action is halted. */
typedef struct {
    bw_agent_id agent;
    uint32_t instance, place, serial;
} bw_token;

/* From an action that is about to return BW_WAITING. */
BW_API bw_token bw_call_token(bw_call *call);
/* The action is called again at its agent's next tick. */
BW_API bw_result bw_token_wake(bw_world *world, bw_token token);
/* The action ends in success or failure at its agent's next tick, with no further call. If it
   is halted before that, it gets no halt. */
BW_API bw_result bw_token_complete(bw_world *world, bw_token token, bw_status status);

/* ---- Agents and entities ---- */

typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    bw_tree_id tree;
    uint32_t group;  /* Any number. Agents of one group share its variables. */
    void *data;      /* Yours: see bw_agent_data(). */
    double interval; /* Seconds between its ticks; 0 for every update. See schedule.h. */
} bw_agent_def;

#define BW_AGENT_DEF(...) BW_DEF(bw_agent_def, __VA_ARGS__)

/* NULL finds the tree that the latest linked program runs by default. */
BW_API bw_tree_id bw_world_find_tree(const bw_world *world, const char *name);

/* The agent first ticks in the next update, or at its first turn. On failure, *out is none. */
BW_API bw_result bw_agent_spawn(bw_world *world, const bw_agent_def *def, bw_agent_id *out);
/* Halts the agent's tree and starts `tree`. Variables of the same name and type keep their
   values. During a tick, this waits for its end. */
BW_API bw_result bw_agent_swap(bw_world *world, bw_agent_id agent, bw_tree_id tree);
/* Halts the agent's tree, and leaves an entity that has none. During a tick, this waits for its
   end. */
BW_API bw_result bw_agent_stop(bw_world *world, bw_agent_id agent);
BW_API bw_result bw_agent_set_group(bw_world *world, bw_agent_id agent, uint32_t group);
/* The result of the agent's latest tick; BW_IDLE before the first, or for a stale id. */
BW_API bw_status bw_agent_status(const bw_world *world, bw_agent_id agent);
/* None for an entity that runs no tree. */
BW_API bw_tree_id bw_agent_get_tree(const bw_world *world, bw_agent_id agent);
BW_API void *bw_agent_data(const bw_world *world, bw_agent_id agent);
/* Takes the next 64 bits of the stream that the agent's random() draws from. */
BW_API bw_result bw_agent_random(bw_world *world, bw_agent_id agent, uint64_t *bits);

/* An entity that runs no tree, for variables to refer to. `data` is as for an agent. */
BW_API bw_result bw_entity_create(bw_world *world, void *data, bw_entity_id *out);
/* Also destroys agents, and halts what they run. During a tick, this waits for its end. */
BW_API bw_result bw_entity_destroy(bw_world *world, bw_entity_id entity);
BW_API bool bw_entity_exists(const bw_world *world, bw_entity_id entity);

/* ---- Variables ---- */

/* `type` is spelled as in the source: "float", "Mood", "vec3[]". None if no linked program has
   such a variable at the top of a file, or as a variable or port of a tree. */
BW_API bw_variable_id bw_world_find_variable(const bw_world *world, const char *name,
                                             const char *type);

/* The variable as the agent's own tree sees it, whatever its scope. A write that changes it
   wakes the agents that read it. */
BW_API bw_result bw_agent_set(bw_world *world, bw_agent_id agent, bw_variable_id variable,
                              bw_value value);
/* The same for `count` agents, in order, and faster. `values` points at the first one's value,
   which has the type of its member of bw_value: a float, a bool, a bw_vec3. Each next one lies
   `stride` bytes further, so 0 gives all the same. A write that fails does not stop the others, and
   the first failure is returned. */
BW_API bw_result bw_agents_set(bw_world *world, const bw_agent_id *agents, size_t count,
                               bw_variable_id variable, const void *values, size_t stride);
BW_API bw_result bw_agent_get(const bw_world *world, bw_agent_id agent, bw_variable_id variable,
                              bw_value *out);
/* For scope="group". */
BW_API bw_result bw_group_set(bw_world *world, uint32_t group, bw_variable_id variable,
                              bw_value value);
BW_API bw_result bw_group_get(const bw_world *world, uint32_t group, bw_variable_id variable,
                              bw_value *out);
/* For scope="world". */
BW_API bw_result bw_world_set(bw_world *world, bw_variable_id variable, bw_value value);
BW_API bw_result bw_world_get(const bw_world *world, bw_variable_id variable, bw_value *out);

/* ---- Events ---- */

/* `signature` is as in a binding, such as "float amount, entity source". None if there is no
   such event or it has other fields. NULL accepts any. */
BW_API bw_event_id bw_world_find_event(const bw_world *world, const char *name,
                                       const char *signature);

/* Queues an event. `fields` has a value for each field, in the order of the declaration. */
BW_API bw_result bw_agent_send(bw_world *world, bw_agent_id agent, bw_event_id event,
                               const bw_value *fields);
/* The same for each agent that is in the group, or in the world, when its turn comes. */
BW_API bw_result bw_group_send(bw_world *world, uint32_t group, bw_event_id event,
                               const bw_value *fields);
BW_API bw_result bw_world_send(bw_world *world, bw_event_id event, const bw_value *fields);
/* Gives it to the agent now, ahead of the queue. Not from a callback. */
BW_API bw_result bw_agent_deliver(bw_world *world, bw_agent_id agent, bw_event_id event,
                                  const bw_value *fields);

/* Starts each definition struct with its size, and leaves what is not named zero. C++ wants the
   fields in the order of the struct. The pragma reaches to the end of this file, and keeps g++ from
   warning of each field that is left out. */
/* clang-format off */
#ifdef __cplusplus
}
#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#define BW_DEF(type, ...) (__extension__ type{ .size = sizeof(type), __VA_ARGS__ })
#else
#define BW_DEF(type, ...) (type{ .size = sizeof(type), __VA_ARGS__ })
#endif
#else
#define BW_DEF(type, ...) { .size = sizeof(type), __VA_ARGS__ }
#endif
/* clang-format on */

#endif
