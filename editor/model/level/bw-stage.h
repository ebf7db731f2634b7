/* A level that is open in the editor: the scene that one brick composes, the dynamic bricks beside
   it, the active brick and the selection. Its edits are in edits.h. The text and the history of
   each brick stay in that file's draft, so saving and recovery are the project's.

   Signals:
   - "changed": there is a new composition, or another active brick. Every BwEntity, BwBrick and
     BwIssue of the old one is gone once this returns: keep ids and paths instead.
   - "selection-changed": also follows each "changed".
   - "refused" (const char *reason): an edit could not be done.
   - "reveal" (const char *id): views should bring that entity into sight. */
#pragma once

#include "bricks/composition.h"
#include "model/bw-project.h"

#define BW_TYPE_STAGE (bw_stage_get_type())
G_DECLARE_FINAL_TYPE(BwStage, bw_stage, BW, STAGE, GObject)

/* `draft` is a brick of the project, and starts as the active one. */
BwStage *bw_stage_new(BwProject *project, BwDraft *draft);

BwProject *bw_stage_get_project(BwStage *self);
BwDraft *bw_stage_get_draft(BwStage *self);
BwUnit *bw_stage_get_unit(BwStage *self);
/* Never NULL. A file that is no brick of this format gives one without bricks. */
const BwComposition *bw_stage_get_scene(BwStage *self);
/* NULL if there is none. Also finds a deleted one. */
BwEntity *bw_stage_find(BwStage *self, const char *id);
/* BwDraft: those of the level's bricks that the project holds, also of dynamic ones that are off.
 */
GPtrArray *bw_stage_list_drafts(BwStage *self);

/* Emits "refused", and returns FALSE. */
gboolean bw_stage_refuse(BwStage *self, const char *reason);

/* ---- Work scopes ---- */

/* Where edits land. NULL only in a scene without bricks. */
BwBrick *bw_stage_get_active(BwStage *self);
void bw_stage_set_active(BwStage *self, const BwBrick *brick);

typedef enum {
    BW_REACH_ACTIVE,    /* It is in the active brick. */
    BW_REACH_REACHABLE, /* It is in one that the active brick uses directly. */
    BW_REACH_UNREACHABLE,
} BwReach;

BwReach bw_stage_get_reach(BwStage *self, const BwBrick *brick);

typedef enum {
    BW_ACCESS_REFER, /* To refer to it, parent under it, wire, override, copy or delete it. */
    BW_ACCESS_EDIT,  /* To change its own element: its id, name, parent or shape. */
} BwAccess;

/* The check that every edit passes. `reason` may be NULL, and else gets why not, as a sentence. */
gboolean bw_stage_permits(BwStage *self, const BwEntity *entity, BwAccess access, char **reason);

/* ---- Dynamic bricks. Which are loaded and on belongs to the stage, and changes no file. ---- */

typedef struct {
    char *path; /* Real and absolute. */
    gboolean on;
} BwDynamicBrick;

/* BwDynamicBrick, in the order of their loading. */
const GPtrArray *bw_stage_get_dynamic_bricks(BwStage *self);
/* Loads it first if need be. */
gboolean bw_stage_switch_brick(BwStage *self, const char *path, gboolean on);
void bw_stage_unload_brick(BwStage *self, const char *path);
/* The paths of those that are on, as bw_unit_new_with_bricks() takes them. */
GStrv bw_stage_dup_switched_on(BwStage *self);

/* ---- The selection, which may hold deleted and unreachable entities ---- */

/* BwEntity, in the order of their selecting. It lasts until "selection-changed". */
const GPtrArray *bw_stage_get_selection(BwStage *self);
gboolean bw_stage_is_selected(BwStage *self, const BwEntity *entity);
/* NULL selects nothing, in both. */
void bw_stage_select(BwStage *self, const GPtrArray *entities);
void bw_stage_select_one(BwStage *self, const BwEntity *entity);
void bw_stage_toggle(BwStage *self, const BwEntity *entity);
/* Selects it, and emits "reveal". */
void bw_stage_reveal(BwStage *self, const BwEntity *entity);

/* ---- Undo, which goes through the steps of all the level's bricks in their order ---- */

gboolean bw_stage_can_undo(BwStage *self);
gboolean bw_stage_can_redo(BwStage *self);
gboolean bw_stage_undo(BwStage *self);
gboolean bw_stage_redo(BwStage *self);
/* Edits in a row of one value of the same entities are one step. This ends such a run, as any other
   edit or selection does. */
void bw_stage_seal(BwStage *self);
/* Takes back the open run, and leaves no step of it. */
void bw_stage_cancel(BwStage *self);
