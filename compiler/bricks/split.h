/* Splits an outline into convex ones that fit a block. */
#pragma once

#include <glib.h>

#define BW_MOST_SPLIT_VERTICES 1000
#define BW_SPLIT_GRID 10000.0 /* Points to a metre. */

/* Whole numbers of at most 10^9, so that every test of a side is exact. */
typedef struct {
    gint64 x, y;
} BwGridPoint;

/* Adds to `pieces` a GArray of BwGridPoint for each, counter-clockwise. Returns NULL, or else a
   sentence that says why it cannot. */
const char *bw_split_outline(const GArray *outline, GPtrArray *pieces);
