/* A trial run: one agent on one tree, with mocks for the game's nodes.

   Signals:
   - "state-changed": it started, stopped, paused or went on.
   - "ticked": statuses and variables may have changed.
   - "message" (const char *text, gboolean is_fault): a Log line or a fault. */
#pragma once

#include "check/unit.h"

#include <gio/gio.h>

#define BW_TRIAL_TICK_MS 100

#define BW_TYPE_TRIAL (bw_trial_get_type())
G_DECLARE_FINAL_TYPE(BwTrial, bw_trial, BW, TRIAL, GObject)

typedef enum {
    BW_TRIAL_STOPPED,
    BW_TRIAL_PLAYING,
    BW_TRIAL_PAUSED,
} BwTrialState;

typedef enum {
    BW_MARK_NONE,
    BW_MARK_RUNNING,
    BW_MARK_SUCCESS,
    BW_MARK_FAILURE,
    BW_MARK_SKIPPED,
    BW_MARK_HALTED,
} BwMark;

typedef enum {
    BW_MOCK_SUCCEEDS,
    BW_MOCK_FAILS,
    /* Only for actions that can last: */
    BW_MOCK_RUNS,
    BW_MOCK_TAKES_A_SECOND,
} BwMockPlan;

BwTrial *bw_trial_new(void);

/* Where imports come from. */
void bw_trial_set_loader(BwTrial *self, BwLoader loader);
/* Starts afresh, paused before the first tick. Fails if the document has errors. */
gboolean bw_trial_start(BwTrial *self, BwDocument *document, const char *tree, GError **error);
void bw_trial_stop(BwTrial *self);
/* While it plays, it ticks from the main loop. */
void bw_trial_set_playing(BwTrial *self, gboolean playing);
void bw_trial_step(BwTrial *self);
BwTrialState bw_trial_get_state(BwTrial *self);
/* Whether it is running, with that file among its own. `path` may be NULL. */
gboolean bw_trial_reads(BwTrial *self, const char *path);

/* What the node last did. `node` may be NULL, or of any unit that has the same text. `fresh`
   tells whether it was in the latest tick, and may be NULL. */
BwMark bw_trial_get_mark(BwTrial *self, const BwNode *node, gboolean *fresh);
/* Translated; "" for none. */
const char *bw_mark_name(BwMark mark);

/* The rest is only for a trial that is not stopped, and what it hands out lasts until it is. */
BwDocument *bw_trial_get_document(BwTrial *self);
const BwDeclaration *bw_trial_get_tree(BwTrial *self);
guint bw_trial_get_ticks(BwTrial *self);

/* BwVariable: those that the agent's tree can see. Values are spelled as in a port. */
const GPtrArray *bw_trial_get_variables(BwTrial *self);
/* const char *: all the values of an enum or an entity; NULL for other types. A file cannot name
   an entity, so a trial offers the agent itself and one stranger. */
const GPtrArray *bw_trial_get_choices(BwTrial *self, const BwType *type);
char *bw_trial_dup_value(BwTrial *self, const BwVariable *variable);
gboolean bw_trial_set_value(BwTrial *self, const BwVariable *variable, const char *text,
                            GError **error);

/* BwDeclaration: the actions, conditions and functions that can be mocked. */
const GPtrArray *bw_trial_get_hosts(BwTrial *self);
/* For actions and conditions. Plans outlast a stop. */
BwMockPlan bw_trial_get_plan(BwTrial *self, const BwDeclaration *host);
void bw_trial_set_plan(BwTrial *self, const BwDeclaration *host, BwMockPlan plan);
/* For functions. */
gboolean bw_trial_set_result(BwTrial *self, const BwDeclaration *function, const char *text,
                             GError **error);

/* BwDeclaration */
const GPtrArray *bw_trial_get_events(BwTrial *self);
/* Queues the event for the agent. `texts` has a value for each field, spelled as a variable's. */
gboolean bw_trial_raise(BwTrial *self, const BwDeclaration *event, const char *const *texts,
                        GError **error);

/* The run so far as the steps of a test, in XML. They end by expecting the numbers, bools and enums
   that have changed. */
char *bw_trial_dup_steps(BwTrial *self, GError **error);
