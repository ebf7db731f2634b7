/* From any outline that does not cross itself to the convex ones that blocks can have. */
#pragma once

#include <brickwork/block.h>
#include <glib.h>

#define BW_OUTLINE_MAX_VERTICES 200

/* bw_block, counter-clockwise, with only their vertices set. NULL, with a sentence in `reason`, if
   the outline crosses or touches itself or has no area. */
GArray *bw_outline_split(const bw_block_vertex *outline, guint count, char **reason);
