/* The brick graph: which brick uses which, layer above layer. Like all of Graphviz, for one
   thread at a time.

   Issues are counted from the composition. `diagnostics`, which may be NULL, adds the other
   problems in the bricks' files. */
#pragma once

#include "bricks/composition.h"

#define BW_GRAPH_MAX_BRICKS_AND_USES 1000 /* Together. DOT has no limit. */

/* `format` is one that bw_graph_knows_format(). */
GBytes *bw_graph_bricks(const BwComposition *scene, const BwDiagnostics *diagnostics,
                        const char *format, GError **error);

/* In points, from the top left. */
typedef struct {
    double x, y;
} BwGraphPoint;

typedef struct {
    const BwBrick *brick;
    guint row; /* Its position in the layout's rows. */
    guint errors, warnings;
    char *details; /* The lines under its name, as plain text. */
    BwGraphPoint middle;
    double width, height;
} BwBrickBox;

typedef struct {
    const BwBrick *from, *to;
    gboolean missing; /* `from` refers to `to` without a <uses>. */
    guint overrides, deletes;
    char *label; /* Those counts as plain text, or "". */
    BwGraphPoint label_middle;
    GArray *curve;    /* BwGraphPoint: a start, then three for each cubic Bézier curve. */
    BwGraphPoint tip; /* The arrow runs from the curve's end to here. */
} BwBrickArrow;

/* A layer has several if its bricks use each other. */
typedef struct {
    BwLayer layer;
    BwGraphPoint middle; /* Of its caption, which only a layer's first row shows. */
} BwBrickRow;

/* It lives no longer than the composition. Its sizes are for sans-serif text of 11 points. */
typedef struct {
    double width, height;
    GArray *boxes;  /* BwBrickBox, in load order. */
    GArray *arrows; /* BwBrickArrow */
    GArray *rows;   /* BwBrickRow, from the top. */
} BwBrickLayout;

BwBrickLayout *bw_brick_layout_new(const BwComposition *scene, const BwDiagnostics *diagnostics,
                                   GError **error);
void bw_brick_layout_free(BwBrickLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwBrickLayout, bw_brick_layout_free)
