/* What the parts of `brickwork replay` share. */
#pragma once

#include "cli/why.h"
#include "debug/recording.h"

typedef struct {
    const char *path;
    GBytes *recording;
    gint64 from, until; /* In microseconds. */
    char *agent, *against, *test;
    GStrv with;
    gboolean trace;
    BwWhyOptions why;
} BwReplayOptions;

/* Prints the warning of a recording that is only partly whole. Accepts NULL. */
void bw_replay_warn(const BwReplayOptions *options, const char *flaw);

/* show.c: repeats the run, and prints what `run` would. */
BwExit bw_replay_show(const BwReplayOptions *options);
/* against.c: --against and --test. */
BwExit bw_replay_against(const BwReplayOptions *options);
