/* Edits, of which placing.h has those of nodes. A command is worked out in full against the
   document of the elements it is given, and does nothing until a draft takes it (bw_draft_apply()).
 */
#pragma once

#include "check/unit.h"
#include "model/address.h"

typedef struct {
    BwDocument *before, *after;
    BwAddress focus; /* In `after`: what to select. */
    GArray *group;   /* BwAddress: all that it has placed, the focus first; or NULL. */
    char *refusal;   /* Why it cannot be done, as a sentence; or NULL. */
    char *merge_key; /* Commands in a row that have the same key undo as one. May be NULL. */
} BwCommand;

void bw_command_free(BwCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwCommand, bw_command_free)

/* A node with its branch, a declaration or a port. */
BwCommand *bw_command_new_delete(const BwElement *element);
/* NULL removes the attribute. */
BwCommand *bw_command_new_set(const BwElement *element, const char *attribute, const char *value);
/* Rewrites relative imports, and a brick's uses, meshes and textures, so that they name the same
 * files from the file `path`. */
BwCommand *bw_command_new_relocate(BwDocument *document, const char *path);
/* A declaration with a name that is free: one of any kind in the root; or "in", "out", "inout",
   "var" or "state" in the declaration `parent`. */
BwCommand *bw_command_new_declare(const BwUnit *unit, const BwElement *parent, const char *tag);
