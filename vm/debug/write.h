/* The host's writes, which the core does not trace. */
#pragma once

#include "core/world/world.h"

/* Carries out an input that sets a variable. If that changes it, `tracer` gets `trace`, filled in
   as a BW_TRACE_SET. */
bw_result bw_write_and_tell(bw_world *world, const bw_input *input, bw_trace trace,
                            bw_tracer tracer, void *user);
