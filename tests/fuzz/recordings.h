/* What the targets of recordings and of the debugger's protocol share. */
#pragma once

#include "debug/history.h"

/* Whether a keyframe in these bytes gives its world more steps, events or memory than the fuzzer's
   game has. A replay takes what the game took, so that is no fault of its own. */
gboolean bw_fuzz_asks_too_much(const guint8 *data, gsize size);
/* Asks the history all that the debugger shows of its latest frame, with reasons. */
void bw_fuzz_question(BwAgentHistory *history);
