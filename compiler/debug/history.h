/* What one agent did over a range of frames, as a tracer heard it. */
#pragma once

#include <brickwork/debug.h>
#include <glib.h>

typedef struct BwAgentHistory BwAgentHistory;

/* A node in one call of its tree. A history has one for each, also across a reload, so they
   compare by pointer. They last as long as their history. */
typedef struct BwNodeRef {
    const bw_node_info *info;     /* As the latest program that has it says. */
    const struct BwNodeRef *call; /* The node that calls or runs its tree, or NULL. */
} BwNodeRef;

/* After the first `steps` steps of a frame. */
typedef struct {
    guint32 frame;
    guint steps;
} BwMoment;
#define BW_END_OF(frame) ((BwMoment){ (frame), G_MAXUINT })

typedef enum {
    BW_OUTCOME_NONE,
    BW_OUTCOME_RUNNING,
    BW_OUTCOME_SUCCESS,
    BW_OUTCOME_FAILURE,
    BW_OUTCOME_SKIPPED,
    BW_OUTCOME_HALTED,
} BwNodeOutcome;

typedef enum {
    BW_WRITER_UNKNOWN, /* It had the value when the history began, or got it by a load or reload. */
    BW_WRITER_NODE,    /* A node of this agent. */
    BW_WRITER_AGENT,   /* A node of another. */
    BW_WRITER_HOST,
} BwWriter;

typedef struct {
    BwWriter writer;
    BwMoment moment;
    gint64 time;              /* Of that frame, in microseconds. */
    const bw_node_info *node; /* Or NULL. */
    const char *agent;        /* The other agent's name, or NULL. */
    const char *cause;        /* Or NULL. */
} BwWrite;

typedef enum {
    BW_SCOPE_TREE,
    BW_SCOPE_AGENT,
    BW_SCOPE_GROUP,
    BW_SCOPE_WORLD,
} BwScopeKind;

typedef struct {
    const char *name, *type;
    BwScopeKind scope;
    const char *tree; /* For BW_SCOPE_TREE, with the call of it, which may be NULL. */
    const BwNodeRef *call;
    const char *value;
    BwWrite write;
} BwVariableState;

typedef struct {
    /* Any up to BW_TRACE_SET, and BW_TRACE_FAULT. A write of a group or world variable by another
       agent is a BW_TRACE_WRITE with no node. */
    bw_trace_kind kind;
    bw_status status;
    const BwNodeRef *node; /* Or NULL. For a write, the node that made it. */
    guint depth;           /* How many nodes were being ticked around it. */
    const char *name;      /* Of the variable or event, or NULL. */
    const char *value;     /* The variable's, the event's fields or a fault's message; or NULL. */
} BwHistoryStep;

/* What the game calls an entity, or NULL. */
typedef const char *(*BwNamer)(gpointer user, bw_entity_id entity);

/* Beyond about `limit` bytes, or 32 MiB for 0, it forgets the oldest frames. */
BwAgentHistory *bw_agent_history_new(bw_agent_id agent, gsize limit);
void bw_agent_history_free(BwAgentHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwAgentHistory, bw_agent_history_free)
void bw_agent_history_set_namer(BwAgentHistory *history, BwNamer namer, gpointer user);
bw_agent_id bw_agent_history_get_agent(const BwAgentHistory *history);

/* ---- Feeding ---- */

/* Before the host's input to that frame. `time` is the clock after its update. A frame that does
   not follow the latest starts the history anew. `world` is only read during the call. */
void bw_agent_history_begin_frame(BwAgentHistory *history, guint32 frame, gint64 time,
                                  const bw_world *world);
/* Takes the traces of all agents, of every kind. Gives whether this one became a step. */
gboolean bw_agent_history_hear(BwAgentHistory *history, const bw_trace *trace);

/* ---- Asking. Texts and steps last until the history is fed again. ---- */

/* FALSE while it is empty. */
gboolean bw_agent_history_get_span(const BwAgentHistory *history, guint32 *first, guint32 *last);
/* For a frame outside the span, these give 0 and NULL. */
gint64 bw_agent_history_get_time(const BwAgentHistory *history, guint32 frame);
guint bw_agent_history_count_steps(const BwAgentHistory *history, guint32 frame);
const BwHistoryStep *bw_agent_history_get_step(const BwAgentHistory *history, guint32 frame,
                                               guint index);
/* One translated line: "MoveTo starts", "health = 10". */
char *bw_history_step_describe(const BwHistoryStep *step);

/* A node as the editor names it. If its tree is called in several places, this is the call in
   which the node did something last, or else the first. NULL if the agent has no such node. */
const BwNodeRef *bw_agent_history_find(BwAgentHistory *history, BwMoment moment, const char *tree,
                                       const char *id);
/* In the one call, which is NULL for a tree that the agent itself runs. */
const BwNodeRef *bw_agent_history_find_in(BwAgentHistory *history, BwMoment moment,
                                          const BwNodeRef *call, const char *tree, const char *id);
/* BwNodeRef: the node in every call of its tree. */
GPtrArray *bw_agent_history_find_all(BwAgentHistory *history, BwMoment moment, const char *tree,
                                     const char *id);
/* What the node did last, and in which frame. One that is being ticked is running. `node` and
   `frame` may be NULL. */
BwNodeOutcome bw_agent_history_get_outcome(const BwAgentHistory *history, BwMoment moment,
                                           const BwNodeRef *node, guint32 *frame);
/* BwVariableState: those of its trees, then the agent's, the group's and the world's. */
GArray *bw_agent_history_get_variables(const BwAgentHistory *history, BwMoment moment);
/* Translated: "by Script (line 12) at 1.5 s", "by the game at 2 s: sight blocked by crate12". ""
   for an unknown writer. */
char *bw_write_describe(const BwWrite *write);
