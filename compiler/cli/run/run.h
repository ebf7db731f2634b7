/* What the parts of `brickwork run` share. */
#pragma once

#include "cli/cli.h"
#include "run/cues.h"
#include "run/faults.h"
#include "run/story.h"

typedef struct {
    char *tree;
    guint64 ticks, agents, seed;
    double dt;
    GStrv mocks, raises, with;
    gboolean trace, plain;
} BwRunOptions;

typedef struct {
    const BwRunOptions *options;
    bw_world *world;
    BwLevel *level; /* NULL unless a brick is played. */
    BwStory *story; /* NULL without --trace. */
    BwFaultLog *faults;
    BwCues *cues;
    GArray *agents;
    GPtrArray *extra_mocks; /* For the programs of dynamic bricks. */
} BwRun;

/* ---- options.c ---- */

/* Returns the one path, or NULL after reporting wrong usage. */
GStrv bw_run_options_parse(char **argv, BwRunOptions *options);
void bw_run_options_clear(BwRunOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BwRunOptions, bw_run_options_clear)

/* ---- start.c ---- */

/* Links the program and spawns its agents. Returns what to call the run, or NULL after reporting
   a failure. */
const char *bw_run_start(BwRun *run, const BwLoaded *loaded, BwMocks *mocks, const char *path);

/* ---- output.c ---- */

/* Makes the world, and with `is_level` the level, so that what happens in them is printed. */
gboolean bw_run_create_world(BwRun *run, gboolean is_level);
void bw_run_summarize(const BwRun *run, const char *name);
