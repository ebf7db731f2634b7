/* For writing edits. A work can change only the active brick, and is committed only if the work
   scopes permit all that it has claimed. After a refusal, further calls do no harm. */
#pragma once

#include "bricks/edits.h"
#include "model/level/edits.h"

#include <core/values/number.h>
#include <glib/gi18n-lib.h>
#include <scene/transform.h>

typedef struct {
    BwStage *stage;
    BwBrick *brick; /* The active one. */
    const BwElement *root;
    BwBrickEdits *edits;
    BwEdit *edit;          /* Of the active brick. */
    GString *appended;     /* Elements for the end of the active brick. */
    GPtrArray *selection;  /* The ids to select afterwards. With none, the selection stays. */
    GHashTable *counts;    /* A stem of ids, to the last number that it was given. */
    GHashTable *overrides; /* The brick's, by entity and property. Made when first needed. */
    char *merge_key, *refusal;
} BwWork;

/* NULL, after "refused", if there is no active brick. */
BwWork *bw_work_begin(BwStage *stage);
/* Frees the work. */
gboolean bw_work_commit(BwWork *work);
/* The same, for an edit that spans files and has worked them out by itself. Takes `documents`, or
   `error` if that is NULL. */
gboolean bw_work_commit_documents(BwWork *work, GPtrArray *documents, GError *error);

/* Returns FALSE. The first reason stands. */
gboolean bw_work_refuse(BwWork *work, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean bw_work_claim(BwWork *work, const BwEntity *entity, BwAccess access);
/* Has it undo together with the edits before it that were about the same. */
void bw_work_merge(BwWork *work, const GPtrArray *entities, const char *what);

/* Starts an element at the end of the brick. The attributes are names and values in turn, and one
   whose value is NULL is left out. The caller closes the tag. */
GString *bw_work_open(BwWork *work, const char *tag, ...) G_GNUC_NULL_TERMINATED;
/* Whether the level has it, or another of the project. */
gboolean bw_work_has_id(BwWork *work, const char *id);
/* A free one: "door3" for "Door" or "door1". */
char *bw_work_new_id(BwWork *work, const char *like);
void bw_work_select(BwWork *work, const char *id);
/* Imports it if need be. FALSE for a brick whose declarations the active one does not see. */
gboolean bw_work_need_file(BwWork *work, const BwFile *file);
/* Imports its file if need be, and gives the name that means it in the active brick. */
const char *bw_work_need_type(BwWork *work, const BwEntityType *type);

/* values.c. Sets the property at that position of its type, as bw_stage_set() does. */
void bw_work_set(BwWork *work, const BwEntity *entity, guint position, const char *value);
/* Appends the attributes position, rotation and scale, where they are not the type's own. */
void bw_append_transform(GString *xml, const BwEntityType *type, bw_transform transform);
/* Sets those of its position, rotation and scale that differ from `local`. */
void bw_work_set_transform(BwWork *work, const BwEntity *entity, bw_transform local);
void bw_work_check_value(BwWork *work, const BwProperty *property, const char *value);
/* On a line of its own. */
void bw_append_property(GString *children, const char *name, const char *value);

/* placing.c. Appends an entity, and returns its id. */
char *bw_work_place(BwWork *work, const BwEntityType *type, const char *parent, bw_pose pose,
                    const char *const *values);
void bw_work_claim_template(BwWork *work, const BwBrick *brick, const char *name);
/* removing.c. Removes a set of the brick's entities, and all that it says of them. The caller sees
   to their children. */
void bw_work_remove(BwWork *work, GHashTable *entities);

/* blocks.c. Appends the attributes of its shape to `tag`, and its <surface>s to `children`.
   Textures are relative to the file `from`. */
void bw_work_write_block(BwWork *work, const bw_block *block, const BwDocument *from, GString *tag,
                         GString *children);
/* `block` is in the level's space, and gets its first vertex as its origin. It is selected. */
void bw_work_add_block(BwWork *work, const BwEntityType *type, const char *stem, bw_block block);
/* The block becomes the first of the pieces, which are in its space, and the others join it. */
void bw_work_break_up(BwWork *work, const BwEntity *entity, const bw_block *pieces, guint count);
/* As bw_stage_reshape(), but it refuses a concave outline. */
void bw_work_reshape(BwWork *work, const BwEntity *block, bw_block *shape);
/* The same file, as the active brick names it. */
char *bw_work_rebase(BwWork *work, const BwDocument *from, const char *path);
/* Ends a start tag, and adds `children` and the end tag if there are any. */
void bw_close_element(GString *xml, const char *tag, const GString *children);

/* references.c. Gives the new id for a reference, "" to take it out, or NULL to leave it. */
typedef char *(*BwIdMap)(const char *id, gpointer data);
/* Rewrites the ids that a brick names. Elements and attributes in `spared`, which may be NULL, are
 * left alone. */
void bw_rewrite_references(BwEdit *edit, const BwBrick *brick, BwIdMap map, gpointer data,
                           GHashTable *spared);
gboolean bw_element_is_in_template(const BwElement *element);

/* arranging.c. The identity for NULL. */
bw_transform bw_entity_transform(const BwEntity *entity);

/* stage-steps.c */
gboolean bw_stage_apply(BwStage *self, const GPtrArray *documents, const GPtrArray *selection,
                        const char *merge_key);
