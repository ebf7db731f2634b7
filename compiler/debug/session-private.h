#pragma once

#include "debug/client.h"
#include "debug/replay/replay.h"
#include "debug/session.h"

#define BW_ALL_STEPS G_MAXUINT

/* A moment, which at a hit is also exact among the steps of other agents. */
typedef struct {
    BwMoment moment;
    guint trace;      /* Which of the frame's traces is the hit, from 1; or 0. */
    guint breakpoint; /* Its id, or 0. */
} BwStop;

typedef enum {
    BW_TASK_NONE,
    BW_TASK_GO,
    BW_TASK_SEARCH,
} BwTask;

typedef struct {
    gboolean backward;
    gboolean lets_go; /* With no hit, the game is to run on. */
    BwStop from;
    guint32 frame, end; /* The next to look through, and the last of this stretch. */
    guint32 start;      /* The frame before the stretch. */
    BwStop found;
    bw_agent_id agent;
} BwSearch;

/* What to do once the game is held. */
typedef enum {
    BW_AWAIT_NOTHING,
    BW_AWAIT_END,
    BW_AWAIT_STEP,
} BwAwaited;

typedef enum {
    BW_SIGNAL_STATE,
    BW_SIGNAL_SPAN,
    BW_SIGNAL_MOVED,
    BW_SIGNAL_CHOSEN,
    BW_SIGNAL_HIT,
    BW_SIGNAL_BREAKPOINTS,
    BW_SIGNAL_PROGRAMS,
    BW_SIGNAL_REPLACED,
    BW_SIGNAL_COUNT
} BwSessionSignal;

struct _BwDebugSession {
    GObject parent;

    BwClient *client; /* NULL once the source has ended. */
    gboolean is_file;
    BwDebugState state;
    BwAwaited awaited;
    char *error, *replay_error;
    guint told_state; /* With the flags, as of the latest signal. */
    char *told_error;

    bw_replay *replay;
    gboolean has_span, has_world;
    guint32 first, last;
    guint worker;

    gboolean has_cursor, following;
    BwStop cursor, goal;
    BwTask task;
    gboolean planned;   /* The history is known to lead to the goal. */
    gboolean announces; /* The goal is a new hit. */
    BwSearch search;

    bw_agent_id chosen;
    BwAgentHistory *history;
    BwHeat *heat;
    gboolean heat_of_all;
    gboolean is_fed; /* They have the frames after `fed_from`, up to `fed_to`. */
    guint32 fed_from, fed_to;
    guint most_agents;

    GArray *agents;
    GStringChunk *agent_names;
    gboolean agents_stale;
    GPtrArray *programs;
    GPtrArray *linked; /* bw_program: those that `programs` describes. Only to compare. */

    GPtrArray *breakpoints;
    GArray *matchers; /* bw_breakpoint, for each of those. */
    guint latest_breakpoint;
};

/* session.c */
void bw_session_emit(BwDebugSession *self, BwSessionSignal signal);
/* Signals it if it has changed. */
void bw_session_tell_state(BwDebugSession *self);
/* With BW_ASK_CONTINUE or BW_ASK_STEP. */
void bw_session_let_go(BwDebugSession *self, bw_command_kind command);

/* session-replay.c */
void bw_session_go(BwDebugSession *self, BwStop goal);
void bw_session_search(BwDebugSession *self, BwSearch search);
/* Starts the history and heat anew, for that agent. */
void bw_session_start_over(BwDebugSession *self, bw_agent_id agent);
/* Has the main loop work on the task, or catch up if it follows. */
void bw_session_wake(BwDebugSession *self);

/* session-world.c: from the replay's world. */
bw_agent_id bw_session_first_agent(BwDebugSession *self);
/* Each only does something while that world is at the cursor. */
void bw_session_list_agents(BwDebugSession *self);
gboolean bw_session_list_programs(BwDebugSession *self);
void bw_debug_program_free(gpointer data);
