/* The real VM as an Engine, through its public API. */
#pragma once

#include "game.h"

#include <brickwork/debug.h>

/* The `user` of the engine. */
typedef struct {
    bw_program *program;
    bool traced;
    /* With a twin, the same source compiled the other way, the world is now and then saved and
       loaded into a new one that has either, or has the one replaced by the other. */
    bw_program *twin;
    /* Counted over all runs: */
    uint64_t agent_ticks, slept, traces, moves;
} Subject;

extern const Engine subject;
/* Of what its open() has returned. */
bw_world *subject_world(void *data);
