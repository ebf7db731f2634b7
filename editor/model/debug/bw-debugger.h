/* A window's debugger: a session with a game, a recording or Play, tied to the project's files. Its
   breakpoints outlast sessions.

   Signals:
   - "session-changed": there is another session, or none.
   - "changed": anything that it shows. While it follows a running game, ten times a second.
   - "reveal" (const char *tree, const char *id): a node to be shown, or with NULL its tree.
   - "failed" (const char *reason): the session did not open, and is gone. */
#pragma once

#include "debug/session.h"
#include "model/bw-project.h"
#include "model/bw-trial.h"

#define BW_TYPE_DEBUGGER (bw_debugger_get_type())
G_DECLARE_FINAL_TYPE(BwDebugger, bw_debugger, BW, DEBUGGER, GObject)

typedef enum {
    BW_DEBUGGEE_NONE,
    BW_DEBUGGEE_GAME,
    BW_DEBUGGEE_RECORDING,
    BW_DEBUGGEE_PLAY,
} BwDebuggee;

BwDebugger *bw_debugger_new(BwProject *project);
/* Both close the session before. */
void bw_debugger_open(BwDebugger *self, BwDebuggee debuggee, BwDebugSession *session);
void bw_debugger_close(BwDebugger *self);
BwDebuggee bw_debugger_get_debuggee(BwDebugger *self);
/* Or NULL. */
BwDebugSession *bw_debugger_get_session(BwDebugger *self);

/* ---- Getting about. Only with a session. ---- */

/* These show the agent's tree, or the node of the step. */
void bw_debugger_choose(BwDebugger *self, bw_agent_id agent);
void bw_debugger_step(BwDebugger *self, gboolean forward);

/* A node, a moment, or both. */
typedef struct {
    char *label;
    char *tree, *id; /* Or NULL and NULL. */
    gboolean has_moment;
    BwMoment moment;
} BwDebugLink;

void bw_debugger_follow_link(BwDebugger *self, const BwDebugLink *link);

/* ---- What nodes show. `node` may be NULL, and of any unit. ---- */

/* As bw_trial_get_mark(), for the chosen agent at the cursor. */
BwMark bw_debugger_get_mark(BwDebugger *self, const BwNode *node, gboolean *fresh);
/* Whether the cursor is inside a frame, just after a step of this node. */
gboolean bw_debugger_is_at(BwDebugger *self, const BwNode *node);

typedef enum {
    BW_HEAT_OFF,
    BW_HEAT_OF_ALL,
    BW_HEAT_OF_CHOSEN,
} BwHeatView;

void bw_debugger_set_heat_view(BwDebugger *self, BwHeatView view);
BwHeatView bw_debugger_get_heat_view(BwDebugger *self);
/* The part of its tree's work that is done in the node and below it, from 0 to 1. Negative if no
   heat is shown, or if the node has not run. */
double bw_debugger_get_heat(BwDebugger *self, const BwNode *node);

/* ---- Breakpoints (breakpoints.c) ---- */

typedef struct {
    guint number; /* Never 0, and never used again. */
    BwBreakOn on;
    char *title;
    char *tree, *id;  /* A node, or NULL and NULL. */
    char *variable;   /* Or NULL. */
    char *agent_name; /* NULL for all agents. */
    bw_agent_id agent;
    guint session_id;
} BwDebugStop;

/* BwDebugStop, oldest first. */
const GPtrArray *bw_debugger_get_stops(BwDebugger *self);
gboolean bw_debugger_stops_at(BwDebugger *self, const BwNode *node);
gboolean bw_debugger_watches(BwDebugger *self, const char *variable);
/* A new one stops any agent that starts the node, or the chosen one as its variable changes. */
void bw_debugger_toggle_node(BwDebugger *self, const BwNode *node);
void bw_debugger_toggle_variable(BwDebugger *self, const char *variable, gboolean is_shared);
void bw_debugger_change_stop(BwDebugger *self, guint number, BwBreakOn on, gboolean only_chosen);
void bw_debugger_remove_stop(BwDebugger *self, guint number);

/* ---- The project's files (sources.c) ---- */

/* The node, or with NULL or an id that is gone, its tree. NULL if no file has that tree. */
const BwElement *bw_debugger_locate(BwDebugger *self, const char *tree, const char *id,
                                    BwDraft **draft);
/* Has a game run what is now on disk, if one of `paths` is among its sources. */
void bw_debugger_send_saved(BwDebugger *self, const GPtrArray *paths);
/* What the user must know of the sources or of the latest save; "" if there is nothing. */
const char *bw_debugger_get_notice(BwDebugger *self, gboolean *is_warning);

/* ---- The timeline (turns.c) ---- */

/* A frame in which the chosen agent came to do something else. */
typedef struct {
    guint32 frame;
    char *doing;
} BwTurn;

/* BwTurn, by frame: those in the frames that have been replayed so far. */
const GArray *bw_debugger_get_turns(BwDebugger *self);
/* const char *: the trees that it has run in those frames. */
const GPtrArray *bw_debugger_get_trees(BwDebugger *self);
/* To the next or previous turn, or else to that end of the recording. */
void bw_debugger_go_to_turn(BwDebugger *self, gboolean forward);

/* ---- In words (words.c). Only with a session. All is plain text. ---- */

/* The node that "why" is about. May be NULL, and needs no session. */
void bw_debugger_set_subject(BwDebugger *self, const BwNode *node);
/* Adds BwDebugLink to `links`, which bw_debug_links_new() made. */
char *bw_debugger_dup_why(BwDebugger *self, GPtrArray *links);
GPtrArray *bw_debug_links_new(void);
/* To the node that wrote, and to that moment. FALSE if the writer is unknown. */
gboolean bw_debug_links_add_write(GPtrArray *links, const char *label, const BwWrite *write);
/* BwVariableState, at the cursor. Of called trees, only those that run or hold the subject. */
GArray *bw_debugger_list_variables(BwDebugger *self);
/* What goes on, and where the cursor is. */
char *bw_debugger_dup_status(BwDebugger *self);
/* "" while none is chosen. */
const char *bw_debugger_get_agent_name(BwDebugger *self);
char *bw_debugger_dup_time(BwDebugger *self, guint32 frame);
