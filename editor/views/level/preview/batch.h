/* Props as a graphics card takes them: in the level's space, and gathered by texture. */
#pragma once

#include "export/scenery.h"

typedef struct {
    BwVertex vertex;
    guint8 color[4]; /* sRGB. The last is 255 for what glows, and so takes no light. */
} BwPaintedVertex;

typedef struct {
    BwImage *image; /* Or NULL. */
    gboolean casts_shadow;
    GArray *vertices; /* BwPaintedVertex */
} BwBatch;

/* BwBatch: the props that are restless, or else those that are not. */
GPtrArray *bw_batch_props(const BwScenery *scenery, gboolean restless, float ceiling);

/* These add pairs of BwPaintedVertex. */
void bw_lines_add(GArray *lines, bw_vec3 from, bw_vec3 to, BwColor color);
/* The edges of a block, or of any other prop's box. */
void bw_lines_add_outline(GArray *lines, const BwProp *prop, BwColor color);
