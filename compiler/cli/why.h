/* --why, for `replay` and `run`. */
#pragma once

#include "cli/cli.h"

typedef struct {
    char *node; /* NULL if nothing is asked. */
    char *at, *frame;
    gint64 time; /* From `at`, in microseconds. */
    guint64 frame_number;
} BwWhyOptions;

/* Three GOptionEntry. The command has an --agent of its own. */
/* clang-format off */
#define BW_CLI_OPTIONS_WHY(options) \
    { "why", 0, 0, G_OPTION_ARG_STRING, &(options)->node, \
      N_("Say why a node ran or did not: its _id, label, tag or FILE:LINE"), N_("NODE") }, \
    { "at", 0, 0, G_OPTION_ARG_STRING, &(options)->at, \
      N_("The time that --why asks about, if not the end"), N_("SECONDS") }, \
    { "frame", 0, 0, G_OPTION_ARG_STRING, &(options)->frame, \
      N_("The same as the number of an update"), "N" }
/* clang-format on */

/* After parsing. FALSE after reporting wrong usage. */
gboolean bw_why_options_check(BwWhyOptions *options);
void bw_why_options_clear(BwWhyOptions *options);

/* Prints the answer. `agent` is a name or slot, or NULL. `path` is for messages. */
BwExit bw_cli_why(const BwWhyOptions *options, const char *agent, const char *path,
                  GBytes *recording);
