/* The geometry of a <block>. */
#pragma once

#include "check/checker.h"

#include <brickwork/block.h>

/* Reads the attributes vertices, bottom, top, rises and texture, and the <surface> children, into
   a normalized block whose texture names belong to the unit. FALSE after an error. */
gboolean bw_read_block(const BwSpot *spot, bw_block *block);

/* Why bw_block_normalize() would refuse it, in the user's language. NULL if it would not. */
char *bw_block_describe_flaw(const bw_block *block);
