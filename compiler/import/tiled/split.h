/* Splits an outline into convex ones that fit a block. */
#pragma once

#include <glib.h>

#define BW_MOST_SPLIT_VERTICES 1000

/* Whole numbers of at most 10^9, so that every test of a side is exact. */
typedef struct {
    gint64 x, y;
} BwGridPoint;

typedef enum {
    BW_SPLIT_DONE,
    BW_SPLIT_NO_AREA,
    BW_SPLIT_CROSSES, /* Or touches itself. */
} BwSplitResult;

/* Adds to `pieces` a GArray of BwGridPoint for each, counter-clockwise. */
BwSplitResult bw_split_outline(const GArray *outline, GPtrArray *pieces);
