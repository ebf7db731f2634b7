/* Edits of several bricks that are applied together. */
#pragma once

#include "bricks/composition.h"
#include "document/edit.h"

typedef struct BwBrickEdits BwBrickEdits;

BwBrickEdits *bw_brick_edits_new(void);
void bw_brick_edits_free(BwBrickEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwBrickEdits, bw_brick_edits_free)

BwEdit *bw_brick_edits_of(BwBrickEdits *edits, BwDocument *document);
/* Adds a <uses> or an <import> of `other` after those that the brick has, unless it was added. */
void bw_brick_edits_link(BwBrickEdits *edits, BwDocument *brick, const char *tag,
                         const BwDocument *other);
/* The edited BwDocuments, in the order of their first edits. */
GPtrArray *bw_brick_edits_apply(const BwBrickEdits *edits, GError **error);
