/* The VM with a recorder. As the game ends, the recording is replayed and held against the run. */
#pragma once

#include "subject.h"

typedef struct {
    Subject subject; /* First, since the engine's `user` serves both. */
    bw_program *twin;
    /* Counted over all runs: */
    uint64_t frames, keyframes, writes_traced;
    const char *complaint; /* About the latest run, or NULL. */
} Replayed;

Engine replayed_engine(void);
