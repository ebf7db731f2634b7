/* Shared by the history's files, and by those that find reasons in it. */
#pragma once

#include "debug/why.h"

#include <core/run/trace.h>

typedef enum {
#define BW_NODE(id, tag, least, most, family, help) BW_IS_##id,
#include "nodes/nodes.def"
#undef BW_NODE
    BW_IS_host,
    BW_IS_control,
    BW_IS_call
} BwNodeIs;

/* A program that the history has seen. It holds a reference. */
typedef struct {
    bw_program *program;
    guint serial;      /* How many the history had seen before. */
    GHashTable *nodes; /* bw_node_info, by tree and id. */
    guint8 *kinds;     /* BwNodeIs */
    gboolean tells_calls;
} BwKnownProgram;

typedef struct {
    const BwKnownProgram *known;
    guint32 index;
} BwLocation;

/* A start, result or halt. */
typedef struct {
    guint32 frame;
    guint record;
    BwNodeOutcome outcome;
} BwNodeMark;

typedef struct {
    BwNodeRef ref; /* First, so that one is the other. */
    BwLocation latest;
    GArray *marks; /* BwNodeMark, or NULL. */
} BwTrackedNode;

/* A step, or a fact between steps. A *visit* is a start or resume, with all up to its result. */
typedef struct {
    BwHistoryStep step;
    guint open;       /* The visit, event or instance around it; or BW_NONE. */
    guint end;        /* A visit's result or, if `stopped`, the fault that ended it; or BW_NONE. */
    guint cause;      /* The cut or the spent budget behind a halt, or BW_NONE. */
    guint32 instance; /* The started tree, or 0. */
    guint32 level;    /* Of clean-ups. */
    guint clause_count;
    const BwClause *clauses; /* Those that decided a test, or one value. */
    bw_cut cut;
    bool stopped;
    bool harmless; /* A fault after which its expression went on. */
} BwRecord;

typedef struct {
    guint32 number;
    gint64 time;
    GArray *records;
    GArray *steps;       /* guint: the records that are steps. */
    GPtrArray *programs; /* BwKnownProgram, the one that ran last at the end. */
    GStringChunk *texts;
    GPtrArray *blocks;
    gsize bytes;
} BwHistoryFrame;

struct BwAgentHistory {
    bw_agent_id agent;
    gsize limit, bytes;
    BwNamer namer;
    gpointer namer_user;
    GPtrArray *frames;
    GHashTable *programs; /* bw_program, to its BwKnownProgram. */
    GHashTable *nodes;    /* BwTrackedNode */
    GHashTable *variable_set;
    GPtrArray *variables;
    guint32 group;
    guint survey;

    /* Of the frame under way: */
    guint open, cut, spent;
    gboolean surveyed;
    GArray *readings, *clauses; /* For the next fact. */
};

static inline const BwRecord *
bw_record(const BwHistoryFrame *frame, guint index)
{
    return &g_array_index(frame->records, BwRecord, index);
}

static inline gboolean
bw_record_is_visit(const BwRecord *record)
{
    return record->step.kind == BW_TRACE_START || record->step.kind == BW_TRACE_RESUME;
}

/* history.c */
/* The frame under way. */
BwHistoryFrame *bw_history_now(const BwAgentHistory *history);
const char *bw_history_keep(BwAgentHistory *history, const char *text);
void bw_history_count(BwAgentHistory *history, gsize bytes);

/* queries.c */
/* NULL outside the span. */
const BwHistoryFrame *bw_history_frame(const BwAgentHistory *history, guint32 number);
/* How many of the frame's records come before the moment. */
guint bw_history_reach(const BwHistoryFrame *frame, BwMoment moment);
/* The node's last mark before that record of that frame, or NULL. Earlier ones lie before it. */
const BwNodeMark *bw_history_mark_before(const BwNodeRef *node, guint32 frame, guint record);
BwNodeOutcome bw_outcome_of(bw_status status);
/* Its label, or else its tag. */
const char *bw_node_title(const bw_node_info *node);

/* nodes.c */
guint bw_node_info_hash(gconstpointer info);
gboolean bw_node_info_equal(gconstpointer one, gconstpointer other);
void bw_history_init_nodes(BwAgentHistory *history);
/* Also notes that the frame under way has it. */
const BwKnownProgram *bw_history_know(BwAgentHistory *history, bw_program *program);
BwTrackedNode *bw_history_track(BwAgentHistory *history, const BwNodeRef *call,
                                BwLocation location);
/* The node that calls or runs the tree of `node` in `frame`, or NULL. */
const BwNodeRef *bw_history_call_of(BwAgentHistory *history, const bw_runner *runner,
                                    const bw_word *frame, guint32 node);
BwTrackedNode *bw_history_node_of(BwAgentHistory *history, const bw_trace_source *source);
/* Where the frame's programs have the node. FALSE, with its latest place, if they do not. */
gboolean bw_history_locate(const BwHistoryFrame *frame, const BwNodeRef *node, BwLocation *out);
BwNodeIs bw_history_kind(const BwHistoryFrame *frame, const BwNodeRef *node);
/* The node that ticks it, which for the child of a call is a Slot. NULL for a root. */
const BwNodeRef *bw_history_parent(BwAgentHistory *history, const BwHistoryFrame *frame,
                                   const BwNodeRef *node);

/* surveys.c */
void bw_history_survey(BwAgentHistory *history, const bw_world *world);

/* Which call of which tree has a variable. */
typedef struct {
    const char *tree;
    const BwNodeRef *call;
    guint32 instance;
} BwVariableHome;

/* variables.c */
void bw_history_init_variables(BwAgentHistory *history);
/* For the survey under way. `home` is NULL unless the variable is a tree's. */
void bw_history_see_variable(BwAgentHistory *history, const bw_world *world, const bw_link *link,
                             const bw_field *field, const bw_word *words,
                             const BwVariableHome *home);
/* The agent no longer has those that the survey has not seen. */
void bw_history_end_unseen_variables(BwAgentHistory *history);
/* Gives the value as the history keeps it, or NULL if the write is none of the agent's concern. */
const char *bw_history_note_write(BwAgentHistory *history, const bw_trace *trace);
/* The value that a fact is about. The frame under way keeps it. */
const char *bw_history_value_of(BwAgentHistory *history, const bw_trace_source *source);
BwReading bw_history_reading(BwAgentHistory *history, const bw_trace *trace);
/* Keeps only the last change before that frame. */
void bw_history_trim_variables(BwAgentHistory *history, guint32 frame);
