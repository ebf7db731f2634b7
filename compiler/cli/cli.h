/* What the commands share. A new command is a row in commands.def and one file. */
#pragma once

#include "run/loaded.h"

#include <glib/gi18n-lib.h>

typedef enum {
    BW_EXIT_OK = 0,
    BW_EXIT_FAILED = 1, /* The input has errors, or a test failed. */
    BW_EXIT_USAGE = 2,
} BwExit;

/* `argv` starts at the command's name and ends with NULL. */
#define BW_COMMAND(name, arguments, summary) BwExit bw_cli_##name(char **argv);
#include "commands.def"
#undef BW_COMMAND

typedef struct {
    const char *name;
    const char *arguments, *summary; /* Untranslated. */
    BwExit (*run)(char **argv);
} BwCommand;

/* NULL if there is none of that name. */
const BwCommand *bw_cli_find_command(const char *name);

/* ---- Arguments and messages (options.c) ---- */

/* A GOptionEntry for -O0, which sets the gboolean at `flag`. */
#define BW_CLI_OPTION_PLAIN(flag)                                                                  \
    {                                                                                              \
        "no-optimize", 0, 0, G_OPTION_ARG_NONE, (flag), N_("Do not optimize; -O0 for short"), NULL \
    }

/* The same for --with, which fills the GStrv at `paths`. */
#define BW_CLI_OPTION_WITH(paths)                                                                  \
    {                                                                                              \
        "with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (paths), N_("Add a dynamic brick"), N_("BRICK") \
    }

#define BW_CLI_ANY_NUMBER G_MAXUINT

/* Parses the options in `entries`, which may be NULL, and returns the other arguments: at least
   `least` and at most `most`. Returns NULL after reporting wrong usage. --help exits. */
GStrv bw_cli_parse(char **argv, const GOptionEntry *entries, guint least, guint most);

/* Leaves `count` alone if `text` is NULL. Returns FALSE after reporting wrong usage. */
gboolean bw_cli_parse_count(const char *option, const char *text, guint64 least, guint64 most,
                            guint64 *count);

/* Both print "brickwork: error: message". The first returns BW_EXIT_FAILED; the second points to
   --help and returns BW_EXIT_USAGE. */
BwExit bw_cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
BwExit bw_cli_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* ---- Input and output (files.c) ---- */

/* Sorts and prints the list to standard error. Returns whether it is free of errors. */
gboolean bw_cli_report(BwDiagnostics *diagnostics);

/* Takes `line`. A file's text must not steer the terminal. */
void bw_cli_print_line(char *line);

/* Replaces the file in one step, or writes to standard output if `path` is "-". Reports failure. */
gboolean bw_cli_write(const char *path, GBytes *bytes);

/* Whether `output` is none of `inputs` (const char *), under any name. Reports it if it is. */
gboolean bw_cli_spares_inputs(const char *output, const GPtrArray *inputs);

/* walk.c: visits each of `paths` that is no folder, as `named`, and the .xml files at any depth in
   the others, in order and each once. With an `error`, `path` is a folder that cannot be read. */
typedef void (*BwCliVisit)(const char *path, gboolean named, const GError *error, gpointer user);
void bw_cli_walk(char **paths, BwCliVisit visit, gpointer user);

/* graph.c: by the name's ending; standard output gets DOT. NULL after reporting wrong usage. */
char *bw_cli_picture_format(const char *output);

/* diff-saves.c */
BwExit bw_cli_diff_saves(const char *old_path, const char *new_path, gboolean json);

/* export.c: reads --pixels-per-metre, unless `text` is NULL. FALSE after reporting wrong usage. */
gboolean bw_cli_parse_scale(const char *text, double *scale);

/* ---- Programs (load.c) ---- */

/* Reads a .bwc file, or compiles a source, and verifies the result. Prints all diagnostics, and
   returns NULL if any was an error. */
BwLoaded *bw_cli_load(const char *path, BwCompileFlags flags);
/* The same for a command that needs the unit, and so refuses bytecode. */
BwLoaded *bw_cli_load_source(const char *path, BwCompileFlags flags);
/* The same as bw_cli_load(), for a file that may be a brick. `with` has the paths of dynamic
   bricks, and `base` those of bricks to leave out of the bytecode. Each may be NULL. */
BwLoaded *bw_cli_load_level(const char *path, GStrv with, GStrv base, BwCompileFlags flags,
                            gboolean source_only);
