/* A file that is being edited: its document, history, selection and problems.

   Signals:
   - "changed": there is a new document, unit or list of problems.
     What belonged to the old ones is gone once
     this returns.
   - "selection-changed": also follows each "changed".
   - "refused" (const char *reason): a command could not be done. */
#pragma once

#include "model/history.h"

#include <gio/gio.h>

#define BW_TYPE_DRAFT (bw_draft_get_type())
G_DECLARE_FINAL_TYPE(BwDraft, bw_draft, BW, DRAFT, GObject)

/* One empty tree, or an empty brick for a name that ends with ".brick.xml". `path` is where it will
 * be saved, or NULL. */
BwDraft *bw_draft_new(const char *path);
/* Errors in the trees do not keep a file from opening; XML that cannot be read does. A
   BehaviorTree.CPP file is converted, and gives a draft that has no path yet. */
BwDraft *bw_draft_open(const char *path, GError **error);
BwDraft *bw_draft_open_with_loader(const char *path, BwLoader loader, GError **error);
/* Where imports come from, from the next check on. */
void bw_draft_set_loader(BwDraft *self, BwLoader loader);
BwLoader bw_draft_get_loader(BwDraft *self);
/* Takes those of `warnings`, from bw_warn() on a whole project, that are about this file. Until the
   next call, its own checks leave out what that did not confirm. */
void bw_draft_confirm_warnings(BwDraft *self, const BwDiagnostics *warnings);
/* For a brick: checks it with the dynamic ones at these paths, which end with NULL. */
void bw_draft_set_dynamic_bricks(BwDraft *self, const char *const *paths);
/* For when an import has changed. */
void bw_draft_check(BwDraft *self);

/* Where Save writes; NULL if the user must be asked. */
const char *bw_draft_get_path(BwDraft *self);
/* The BehaviorTree.CPP file that it came from, until it is saved; or NULL. */
const char *bw_draft_get_converted_from(BwDraft *self);
/* Whichever of those two it has, or NULL. */
const char *bw_draft_get_source(BwDraft *self);
/* A file name, for titles and for Save As. */
char *bw_draft_dup_name(BwDraft *self);
gboolean bw_draft_is_modified(BwDraft *self);
/* Keeps imports working from a new folder, and never replaces a read-only file or a
   BehaviorTree.CPP file. On failure, the file and the draft are as they were. */
gboolean bw_draft_save(BwDraft *self, const char *path, GError **error);

/* A checksum of its file as it was last read or written; "" if there was none. */
const char *bw_draft_get_base(BwDraft *self);
/* Whether the file is another now, so that saving would undo someone's work. */
gboolean bw_draft_is_outdated(BwDraft *self);
/* Takes the file's text, as a step that can be undone. */
gboolean bw_draft_reload(BwDraft *self, GError **error);
/* Keeps its own text, and counts that as a change to whatever is now on disk. */
void bw_draft_overrule_disk(BwDraft *self);
/* Takes unsaved text, which an earlier draft had made of the file `base`, as a step. */
gboolean bw_draft_restore(BwDraft *self, GBytes *bytes, const char *base, GError **error);

BwDocument *bw_draft_get_document(BwDraft *self);
BwUnit *bw_draft_get_unit(BwDraft *self);
/* const BwDiagnostic: the checker's, and after them the converter's. */
const GPtrArray *bw_draft_get_problems(BwDraft *self);

/* Takes the command. FALSE if it was refused. */
gboolean bw_draft_apply(BwDraft *self, BwCommand *command);
/* For bw_project_apply(). Borrows the command, and returns whether it changed anything. */
gboolean bw_draft_apply_linked(BwDraft *self, const BwCommand *command, guint link);
guint bw_draft_get_link(BwDraft *self, gboolean forward);
BwStepTimes bw_draft_get_step_times(BwDraft *self, gboolean forward);
/* Ends a run of typing that would otherwise undo as one step. */
void bw_draft_seal(BwDraft *self);
gboolean bw_draft_can_undo(BwDraft *self);
gboolean bw_draft_can_redo(BwDraft *self);
void bw_draft_undo(BwDraft *self);
void bw_draft_redo(BwDraft *self);

/* A node or a declaration; NULL only in a file that has no tree. */
const BwElement *bw_draft_get_selection(BwDraft *self);
/* Selects the node or declaration that is or holds `element`. NULL selects the current tree. */
void bw_draft_select(BwDraft *self, const BwElement *element);
/* The <tree> that last held the selection, or NULL. */
const BwElement *bw_draft_get_tree(BwDraft *self);
