/* What the parts of `brickwork run` share. */
#pragma once

#include "cli/why.h"
#include "run/cues.h"
#include "run/faults.h"
#include "run/reload/reloader.h"
#include "run/story.h"

typedef struct {
    char *tree;
    char *save, *load, *record;
    guint64 ticks, agents, seed;
    double dt;
    GStrv mocks, raises, with;
    gboolean trace, plain, watch;
    BwWhyOptions why;
    char *agent; /* That --why asks about. */
} BwRunOptions;

typedef struct {
    const BwRunOptions *options;
    const char *path;
    BwLoaded *loaded; /* What runs. */
    char *name;       /* Of its tree or brick. */
    guint64 ticks;    /* So far. */
    bw_world *world;
    BwLevel *level; /* NULL unless a brick is played. */
    BwStory *story; /* NULL without --trace. */
    BwFaultLog *faults;
    BwCues *cues;
    BwMocks *mocks;
    BwReloader *reloader; /* NULL until it has started. */
    GArray *agents;
    GPtrArray *extra_mocks; /* For the programs of dynamic bricks. */
} BwRun;

/* ---- run.c ---- */

/* FALSE after reporting a failure. */
gboolean bw_run_update(BwRun *run);
gboolean bw_run_is_over(const BwRun *run);

/* ---- options.c ---- */

/* Returns the one path, or NULL after reporting wrong usage. */
GStrv bw_run_options_parse(char **argv, BwRunOptions *options);
void bw_run_options_clear(BwRunOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BwRunOptions, bw_run_options_clear)

/* ---- start.c ---- */

/* Links the program and spawns its agents. FALSE after reporting a failure. */
gboolean bw_run_start(BwRun *run);
/* Starts the chosen tree on those of the run's agents that have lost theirs. */
void bw_run_revive(BwRun *run);

/* ---- saves.c. Each gives FALSE after reporting a failure. ---- */

/* Whether an output spares the files that the run is made of. */
gboolean bw_run_may_write(const BwRun *run, const char *path);
gboolean bw_run_load(BwRun *run, const char *path);
gboolean bw_run_save(const BwRun *run, const char *path);

gboolean bw_run_start_recording(const BwRun *run);
gboolean bw_run_write_recording(const BwRun *run, const char *path);

/* ---- watch.c ---- */

/* Updates in real time, and reloads, until the run is over or interrupted. */
gboolean bw_run_watch(BwRun *run);

/* ---- output.c ---- */

/* Makes the world, and with `is_level` the level, so that what happens in them is printed. */
gboolean bw_run_create_world(BwRun *run, gboolean is_level);
/* Prints a line with the time, and under it `details`, which may be NULL. */
void bw_run_announce(const BwRun *run, const char *text, GStrv details);
void bw_run_summarize(const BwRun *run);
