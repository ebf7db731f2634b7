#pragma once

#include "check/warnings/warnings.h"
#include "nodes/states.h"

/* The results that end a node. */
typedef enum {
    BW_END_SUCCESS,
    BW_END_FAILURE,
    BW_END_SKIP,
    BW_END_COUNT
} BwEnd;

/* Errs toward "possible", and toward needing nothing. */
typedef struct {
    gboolean possible;
    const BwNode *needs; /* A lasting leaf that starts on every way to this end, or NULL. */
} BwWay;

typedef struct {
    BwWay to[BW_END_COUNT];
} BwEnds;

/* ends.c: how each node of a unit can end. */
typedef GHashTable BwEndings; /* A tree, to the BwEnds of its nodes. */
BwEndings *bw_endings_new(BwUnit *unit);
const BwEnds *bw_ends_of(BwEndings *endings, const BwNode *node);
/* The way by which a parent that goes on after `end` gets past this child. */
BwWay bw_way_past(const BwEnds *ends, BwEnd end);
/* The end after which an ordered composite goes on; BW_END_COUNT for other nodes. */
BwEnd bw_goes_on_after(const BwNode *node);
/* The argument for a built-in's parameter, folded. NULL unless that gives a constant. */
const BwExpr *bw_constant_argument(BwUnit *unit, const BwNode *node, const char *param);

/* Each of these warns through `spot`, which is at the node. */
/* branches.c. Also marks in `dead`, by index, the nodes that can never run. */
void bw_warn_of_branches(const BwSpot *spot, BwEndings *endings, const BwNode *node,
                         gboolean *dead);
/* restarts.c */
void bw_warn_of_restarts(const BwSpot *spot, BwEndings *endings, const BwNode *node);

/* uses.c */
void bw_warn_of_uses(BwUnit *const *units, guint count);
void bw_warn_of_ids(BwUnit *const *units, guint count);

static inline gboolean
bw_is_converted(const BwFile *file)
{
    return bw_document_sources(file->document)->len > 0;
}
