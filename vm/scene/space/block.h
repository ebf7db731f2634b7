/* What the space and our tools need of blocks beyond the public header. */
#pragma once

#include <brickwork/block.h>

/* Metres from the origin. Beyond it a float cannot tell centimetres apart. */
#define BW_BLOCK_REACH 100000

typedef enum {
    BW_BLOCK_SOUND,
    BW_BLOCK_VERTEX_COUNT,
    BW_BLOCK_NOT_FINITE,
    BW_BLOCK_TOO_FAR,
    BW_BLOCK_REPEATED_VERTEX,
    BW_BLOCK_NO_AREA,
    BW_BLOCK_BOW_TIE,
    BW_BLOCK_CONCAVE,
    BW_BLOCK_TOP_BELOW_BOTTOM,
    BW_BLOCK_NO_HEIGHT,
    BW_BLOCK_TOP_NOT_PLANAR
} bw_block_flaw;

/* Takes either winding. `vertex` gets the one at fault, from 0, where there is one. */
bw_block_flaw bw_block_find_flaw(const bw_block *block, uint32_t *vertex);

/* The plane of the top: z = height + dx * x + dy * y. */
typedef struct {
    double height, dx, dy;
} bw_slope;

bw_slope bw_block_slope(const bw_block *block);
float bw_block_volume(const bw_block *block);
/* Where a point of that surface lies in its texture. */
bw_uv bw_block_uv(const bw_block *block, uint32_t surface, bw_vec3 point);
