/* Shared by the stage's own files. */
#pragma once

#include "model/level/work.h"

/* The ids that were selected on each side of a step. */
typedef struct {
    GPtrArray *before, *after;
} BwSelections;

struct _BwStage {
    GObject parent_instance;

    BwProject *project;
    BwDraft *draft;
    BwComposition nothing;
    GHashTable
        *paths; /* Of every brick that has been in the scene, and of what edits have changed. */
    GPtrArray *dynamic;
    char *active_path;
    BwBrick *active;

    GPtrArray *selected_ids, *selection;
    GHashTable *selected;
    GHashTable *selections; /* By the time of the step. */

    BwDraft *run_draft; /* These three are of the run of edits that is still one step. */
    BwDocument *run_start;
    char *run_key;
    const BwUnit *followed;
};

/* Takes `ids`, which is never changed afterwards, so that steps can share it. It counts from the
 * next composition on. */
void bw_stage_set_selected_ids(BwStage *self, GPtrArray *ids);
