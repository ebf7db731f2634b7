/* Has one new process go on from the saves of many games. It plays each game up to its save, for
   the game's own dice and tokens, and from there on has a new world that knows only the bytes. */
#pragma once

#include "subject.h"

#define RELAY_OPTION "--resume"

typedef struct Relay Relay;

Relay *relay_new(void);
guint relay_count(const Relay *relay);
/* `vm` has the save, and `transcript` is that of the unbroken game. */
void relay_add(Relay *relay, uint64_t seed, int rounds, const Subject *vm, GBytes *bytecode,
               const GString *transcript);
/* Runs the process, fails the test unless it has the same transcripts, and frees `relay`. */
void relay_finish(Relay *relay);

/* That process. Returns its exit status. */
int relay_resume(void);
