/* Unlimited undo and redo. A step keeps only the text that changed. */
#pragma once

#include "model/commands.h"

typedef struct BwHistory BwHistory;

BwHistory *bw_history_new(void);
void bw_history_free(BwHistory *history);

/* Forgets what could be redone. `selection` is what undoing the command selects again. */
void bw_history_record(BwHistory *history, const BwCommand *command, const BwAddress *selection);
/* The next command starts a step of its own, whatever its merge key. */
void bw_history_seal(BwHistory *history);

/* Marks the step that was just recorded as a part of one that spans files. */
void bw_history_link(BwHistory *history, guint link);
/* The mark of the step that redo or undo would take; 0 if it has none. */
guint bw_history_get_link(const BwHistory *history, gboolean forward);

/* On a clock that all histories share, so that the steps of several files have an order. */
typedef struct {
    guint64 made, undone;
} BwStepTimes;

/* Of the step that redo or undo would take; zero if there is none. */
BwStepTimes bw_history_get_times(const BwHistory *history, gboolean forward);

gboolean bw_history_can_undo(const BwHistory *history);
gboolean bw_history_can_redo(const BwHistory *history);
/* Both give the document that follows `current`, and what to select in it. */
BwDocument *bw_history_undo(BwHistory *history, const BwDocument *current, BwAddress *selection);
BwDocument *bw_history_redo(BwHistory *history, const BwDocument *current, BwAddress *selection);

gboolean bw_document_same_text(const BwDocument *a, const BwDocument *b);
