/* The lines of the scene tree: the entities that show, given what is unfolded and searched for. */
#pragma once

#include "bricks/composition.h"

typedef struct {
    BwEntity *entity;
    guint depth;
    gboolean has_children, open;
} BwLine;

typedef struct BwHierarchy BwHierarchy;

BwHierarchy *bw_hierarchy_new(void);
void bw_hierarchy_free(BwHierarchy *hierarchy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwHierarchy, bw_hierarchy_free)

/* Lists the lines anew. They last until the next call, and no longer than the scene, which may be
   NULL. A search shows what matches by id, name, type or brick, with its ancestors. */
void bw_hierarchy_show(BwHierarchy *hierarchy, const BwComposition *scene, const char *search);
guint bw_hierarchy_count(const BwHierarchy *hierarchy);
/* NULL past the end. */
const BwLine *bw_hierarchy_get(const BwHierarchy *hierarchy, guint position);
/* -1 if it does not show. */
gint bw_hierarchy_find(const BwHierarchy *hierarchy, const BwEntity *entity);
/* The first line that matches the search itself, or -1. */
gint bw_hierarchy_first_match(const BwHierarchy *hierarchy);

/* Both go by ids, so they outlast edits, and take effect at the next showing. */
void bw_hierarchy_set_open(BwHierarchy *hierarchy, const BwEntity *entity, gboolean open);
/* Unfolds its ancestors. Returns whether any was folded. */
gboolean bw_hierarchy_uncover(BwHierarchy *hierarchy, const BwEntity *entity);
