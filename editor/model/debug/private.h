/* Shared by the files of BwDebugger. */
#pragma once

#include "model/debug/bw-debugger.h"

#include <glib/gi18n-lib.h>

typedef enum {
    BW_SENT_NOTHING,
    BW_SENT_WAITING,
    BW_SENT_TAKEN, /* It shows from the game's next update. */
    BW_SENT_SHOWN,
    BW_SENT_REFUSED,
} BwSent;

struct _BwDebugger {
    GObject parent_instance;

    BwProject *project;
    BwDebugSession *session;
    BwDebuggee debuggee;
    guint change_timer, close_source;
    gint64 changed_at;

    char *agent_name;
    gboolean shows_agent, shows_step; /* Once the session has moved. */
    gboolean has_chosen;              /* Anyone has, in this session. */
    GHashTable *marks;                /* A node's key → what it showed since the latest change. */
    BwHeatView heat_view;
    char *subject_tree, *subject_id;

    GPtrArray *stops;
    guint last_stop;

    GArray *turns;
    GPtrArray *trees;
    guint32 scanned_from, scanned_to; /* The frames of the history that `turns` covers. */
    guint doing;                      /* A hash of what ran in the last of them. */

    char *mismatch; /* How the files differ from what runs, or NULL. */
    char *report;   /* Of the latest program that was to be sent, or NULL. */
    BwSent sent;
    guint compare_timer;
};

/* bw-debugger.c */
void bw_debugger_touch(BwDebugger *self);
/* The chosen agent's, or NULL. */
BwAgentHistory *bw_debugger_history(BwDebugger *self);
/* The one before the cursor if that is inside a frame or at a breakpoint, or NULL. */
const BwHistoryStep *bw_debugger_current_step(BwDebugger *self);

/* breakpoints.c */
void bw_debug_stop_free(gpointer data);
/* For a new session, or none. */
void bw_debugger_renew_stops(BwDebugger *self);

/* sources.c */
void bw_debugger_compare_soon(BwDebugger *self);
void bw_debugger_forget_sources(BwDebugger *self);
void bw_debugger_on_programs_changed(BwDebugger *self);
void bw_debugger_on_replaced(BwDebugger *self, gboolean taken, const char *text);

/* turns.c */
void bw_turn_clear(gpointer turn);
void bw_debugger_forget_turns(BwDebugger *self);
void bw_debugger_scan_turns(BwDebugger *self);

static inline const char *
bw_node_info_title(const bw_node_info *info)
{
    return *info->label ? info->label : info->name;
}
