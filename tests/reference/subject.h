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
    /* Before the update of that number, from 1, the world is saved to `save`; or if that is there
       already, a new world that has only those bytes takes its place. 0 for neither. */
    int save_at;
    GBytes *save;
    /* Counted over all runs: */
    uint64_t agent_ticks, slept, charted, traces, moves;
} Subject;

extern const Engine subject;
/* Of what its open() has returned. */
bw_world *subject_world(void *data);
