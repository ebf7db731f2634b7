/* Holds the debugger's reasons against those that the interpreter has noted. */
#pragma once

#include "reasons.h"

#include <brickwork/debug.h>

typedef struct {
    uint64_t reasons, entries;
    uint64_t kinds[GROUND_COUNT];
} Explained;

/* Plays the program on both. Gives the first difference, or NULL. */
char *explained_play(Explained *counts, const Program *program, bw_program *compiled, uint64_t seed,
                     int rounds);
/* The kinds of reason that did not come up, though random programs can have them. */
char *explained_gaps(const Explained *counts);
