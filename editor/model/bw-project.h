/* What one window works on: the files under a folder, and any others that were opened beside them.
   Each Brickwork file has a draft, open in a tab or not, and each draft is checked against the
   others as they stand, saved or not.

   Signals:
   - "changed": files, their texts or their problems have changed.
   - "conflict" (BwDraft *draft): another program has changed a file that has unsaved changes. */
#pragma once

#include "model/bw-draft.h"

#define BW_TYPE_PROJECT (bw_project_get_type())
G_DECLARE_FINAL_TYPE(BwProject, bw_project, BW, PROJECT, GObject)

typedef struct {
    char *path;     /* Real and absolute. */
    BwDraft *draft; /* NULL for a BehaviorTree.CPP file, and for one that cannot be read. */
    char *failure;  /* Why it cannot be read, or NULL. */
} BwProjectFile;

BwProject *bw_project_new(void);

/* Once. Lists the folder at the next refresh, and from then on follows it. */
void bw_project_set_folder(BwProject *self, const char *folder);
/* Or NULL. */
const char *bw_project_get_folder(BwProject *self);
/* BwProjectFile: those under the folder, by path. They last until the next refresh. */
const GPtrArray *bw_project_get_files(BwProject *self);
/* Whether the folder holds more than could be listed. */
gboolean bw_project_is_partial(BwProject *self);
/* BwDraft: all of them. */
const GPtrArray *bw_project_get_drafts(BwProject *self);
/* Its path from the project's folder, or else its name. */
char *bw_project_dup_name(BwProject *self, BwDraft *draft);
BwLoader bw_project_get_loader(BwProject *self);

/* The draft that is saved at or was converted from `path`, or NULL. */
BwDraft *bw_project_find(BwProject *self, const char *path);
/* The draft whose present document holds the element, or NULL. */
BwDraft *bw_project_find_owner(BwProject *self, const BwElement *element);
/* Finds or reads the file's draft, which belongs to the project. */
BwDraft *bw_project_open(BwProject *self, const char *path, GError **error);
/* Keeps a draft, whatever becomes of its file, until it is released. */
void bw_project_hold(BwProject *self, BwDraft *draft);
/* Also discards its unsaved changes. */
void bw_project_release(BwProject *self, BwDraft *draft);

/* Catches up with the disk. This also happens by itself, soon after a change there. */
void bw_project_refresh(BwProject *self);
void bw_project_refresh_soon(BwProject *self);
/* Checks again the drafts whose imports have changed. This too happens soon by itself. */
void bw_project_settle(BwProject *self);

/* Applies BwCommands, each for another draft, as one step of undo. They stay the caller's. */
void bw_project_apply(BwProject *self, const GPtrArray *commands);
/* Adds the unsaved bricks that have shared such a step with an unsaved brick among `drafts`. An
   entity may have moved between them, and would be in no file if only one were saved. */
void bw_project_add_partners(BwProject *self, GPtrArray *drafts);
/* Both take along the other files of such a step, and fail if one of those has moved on
   or is closed. */
gboolean bw_project_undo(BwProject *self, BwDraft *draft, GError **error);
gboolean bw_project_redo(BwProject *self, BwDraft *draft, GError **error);
