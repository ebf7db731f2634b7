/* Changes to a block's corners that keep its top flat, as a block's must be. */
#pragma once

#include <brickwork/block.h>
#include <glib.h>

/* The metres that the top rises for each metre along x and y. */
void bw_block_get_slope(const bw_block *block, double slope[2]);
/* Its lowest corner then has no rise. */
void bw_block_set_slope(bw_block *block, const double slope[2]);
/* Tilts the top about the side that is farthest from the corner. */
void bw_block_raise_corner(bw_block *block, guint corner, float rise);
/* The corner stays in the plane of the top. */
void bw_block_move_corner(bw_block *block, guint corner, float x, float y);
