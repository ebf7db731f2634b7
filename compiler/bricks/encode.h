/* The sections of a .bwc file that the scene reads. Each stays empty if there is nothing for it. */
#pragma once

#include "bricks/composition.h"

void bw_encode_types(const BwUnit *unit, GByteArray *section);
/* With `for_tests`, also the bricks that only tests switch on. */
void bw_encode_bricks(const BwUnit *unit, gboolean for_tests, GByteArray *section);

/* Has compiling skip `base` and all that it uses, for a game that has those already. */
void bw_unit_leave_out(BwUnit *unit, const BwBrick *base);
