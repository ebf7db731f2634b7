/* For tools: what a program declares, and what a world does. A game needs none of it. */
#ifndef BRICKWORK_DEBUG_H
#define BRICKWORK_DEBUG_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BW_HOST_ACTION,
    BW_HOST_INSTANT_ACTION,
    BW_HOST_CONDITION,
    BW_HOST_FUNCTION,
    BW_HOST_CONTROL
} bw_host_kind;

/* The strings in these belong to the program. */
typedef struct {
    const char *name;
    const char *signature; /* As bw_binding wants it. */
    bw_host_kind kind;
} bw_host_info;

typedef struct {
    const char *name;
    const char *event;   /* What an event tree handles; NULL for other trees. */
    uint32_t frame_size; /* In bytes, with the trees that it calls. */
} bw_tree_info;

/* Both count from 0, and give NULL past the end. */
BW_API const bw_host_info *bw_program_host(const bw_program *program, uint32_t index);
BW_API const bw_tree_info *bw_program_tree(const bw_program *program, uint32_t index);

/* Writes a call's ports for people to read: `target=(4, 2, 0) text="Halt!"`. Returns the
   length of the whole text, as snprintf does. */
BW_API size_t bw_call_describe(const bw_call *call, char *buffer, size_t size);

typedef enum {
    BW_TRACE_START,    /* The node is entered afresh. */
    BW_TRACE_RESUME,   /* A running node is ticked again. */
    BW_TRACE_RESULT,   /* It returns `status`. One follows each start or resume, unless a spent
                          budget stops the tick. */
    BW_TRACE_HALT,     /* A running node is halted, after its descendants. */
    BW_TRACE_WRITE,    /* The tree changes `variable` to `value`. `node` is NULL. */
    BW_TRACE_RAISE,    /* The node raises `event`, with the fields in `value`. */
    BW_TRACE_EVENT,    /* The agent gets `event`, with the fields in `value`. `node` is NULL. */
    BW_TRACE_INSTANCE, /* A started tree with the root `node` is ticked if `status` is BW_RUNNING,
                          and otherwise halted. */
    BW_TRACE_END,      /* All that an event or an instance brought about is told. `node` is NULL. */
    BW_TRACE_SET,      /* In a replay: the host changes `variable` to `value`, of the agent or, with
                          none, of `group` or the world. `node` is the host node that does, or NULL. */
    /* The rest are what reasons are made of. Pass over any kind that you do not know. */
    BW_TRACE_FAULT,  /* The node has a fault, with the message in `value`. */
    BW_TRACE_READ,   /* For the next clause or value, the node reads the variable or port, or gets
                        the result of the host call, that is spelled `variable`. */
    BW_TRACE_CLAUSE, /* The part of the node's test that is spelled `variable` gives `status`. */
    BW_TRACE_VALUE,  /* The node decides by the value of `variable`: a score, a deadline. */
    BW_TRACE_CALL,   /* The node calls the host. */
    BW_TRACE_CUT     /* The halts that follow come from outside the trees. */
} bw_trace_kind;

typedef struct {
    bw_trace_kind kind;
    bw_agent_id agent;
    const bw_node_info *node;
    bw_status status;
    const char *variable;
    const char *value; /* As text, cut short if long. */
    const char *event;
    const bw_value *fields; /* The event's, in the order of their declaration. */
    const char *cause;      /* In a replay: what bw_world_explain() said of a write, or NULL. */
    uint32_t group;
    const struct bw_trace_source *source; /* The VM's own. */
} bw_trace;

typedef void (*bw_tracer)(void *user, const bw_trace *trace);

/* While there is a tracer, no agent sleeps and each tick is reported from the root. The host
   sees the same calls. NULL stops it. Not from a callback. The first tracer makes the world verify
   the code that it runs, which can fail with BW_ERROR_MEMORY or BW_ERROR_FORMAT. */
BW_API bw_result bw_world_set_tracer(bw_world *world, bw_tracer tracer, void *user);

typedef struct {
    size_t size; /* Set it to sizeof(bw_world_stats). */
    uint32_t agents;
    uint32_t awake;    /* Agents that the next update ticks, timers aside. */
    size_t pool_bytes; /* What counts against the world's pool_limit. */
} bw_world_stats;

BW_API void bw_world_get_stats(const bw_world *world, bw_world_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
