/* A seeded game for any program, with enough agents to keep several threads busy. Its nodes may
   run on any thread. It needs only the VM, so that ThreadSanitizer has little to build. */
#pragma once

#include <brickwork/schedule.h>

enum {
    CROWD_ROUNDS = 12
};

/* After each round: */
typedef struct {
    uint64_t calls;   /* All that each agent's nodes were given and told, in that agent's order. */
    uint64_t notices; /* Logs and faults, in the world's order. */
    uint64_t digest, save, pool_bytes;
} Round;

typedef struct {
    Round rounds[CROWD_ROUNDS];
    /* That the game was worth playing: */
    uint64_t calls, notices, memory_faults, jobs;
} Outcome;

typedef struct {
    const bw_jobs *jobs; /* Or NULL. */
    /* Optional. They see the world before the first agent, and after the last round. */
    void (*begin)(bw_world *world, void *user);
    void (*end)(bw_world *world, void *user);
    void *user;
} Setup;

Outcome crowd_play(bw_program *program, uint64_t seed, Setup setup);
/* What differs first, or NULL. Without `exactly`, the layout of memory may. */
const char *crowd_compare(const Outcome *one, const Outcome *other, bool exactly);

/* Plays without a job system, with 1, 2 and 4 threads, and with ranges in shuffled order. Gives
   the first outcome, and prints and returns false if another differs. */
bool crowd_agrees(bw_program *program, uint64_t seed, Outcome *serial);

uint32_t crowd_roll(uint64_t *dice, uint32_t sides);
