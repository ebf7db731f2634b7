#include "run.h"

#include <core/values/number.h>

enum {
    MAX_AGENTS = 1000000
};
/* Keeps the clock, which counts microseconds in 64 bits, far from its end. */
static const double max_seconds = 1e12;

void
bw_run_options_clear(BwRunOptions *options)
{
    g_free(options->tree);
    g_free(options->record);
    g_free(options->save);
    g_free(options->load);
    g_free(options->agent);
    bw_why_options_clear(&options->why);
    g_strfreev(options->mocks);
    g_strfreev(options->raises);
    g_strfreev(options->with);
}

static gboolean
parse_dt(const char *text, BwRunOptions *options)
{
    char *end = NULL;

    if (text)
        options->dt = g_ascii_strtod(text, &end);
    if (text && (end == text || *end != '\0' || !(options->dt >= 0))) {
        bw_cli_usage(_("--dt takes seconds, such as 0.1, not “%s”"), text);
        return FALSE;
    }
    if (!(options->dt * (double)options->ticks <= max_seconds)) {
        bw_cli_usage(_("--ticks times --dt is more than the clock can hold"));
        return FALSE;
    }
    return TRUE;
}

static void
run_until_question(BwRunOptions *options)
{
    const gint64 step = bw_microseconds(options->dt);

    if (options->why.frame)
        options->ticks = options->why.frame_number;
    else if (options->why.at && step > 0)
        options->ticks = (guint64)CLAMP((options->why.time - 1) / step + 1, 1, (gint64)G_MAXUINT32);
}

GStrv
bw_run_options_parse(char **argv, BwRunOptions *options)
{
    g_autofree char *ticks = NULL;
    g_autofree char *dt = NULL;
    g_autofree char *agents = NULL;
    g_autofree char *seed = NULL;
    const GOptionEntry entries[] = {
        { "tree", 0, 0, G_OPTION_ARG_STRING, &options->tree,
          N_("The tree to run, if not the main one"), N_("NAME") },
        { "ticks", 0, 0, G_OPTION_ARG_STRING, &ticks, N_("How many updates to run (100)"), "N" },
        { "dt", 0, 0, G_OPTION_ARG_STRING, &dt, N_("The time that each update adds (0.1)"),
          N_("SECONDS") },
        { "agents", 0, 0, G_OPTION_ARG_STRING, &agents, N_("How many agents run the tree (1)"),
          "N" },
        { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_("The seed of random numbers (0)"), "N" },
        { "mock", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->mocks,
          N_("A host node’s results, one for each call, the last repeating"), N_("NAME=RESULT,…") },
        { "raise", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->raises,
          N_("An event that every agent gets before that tick"), N_("“TICK:EVENT FIELD=VALUE…”") },
        { "record", 0, 0, G_OPTION_ARG_FILENAME, &options->record,
          N_("Write a recording, for “replay” and the debugger"), N_("OUT.bwr") },
        BW_CLI_OPTION_WITH(&options->with),
        { "trace", 0, 0, G_OPTION_ARG_NONE, &options->trace, N_("Tell what happens in each tick"),
          NULL },
        { "watch", 0, 0, G_OPTION_ARG_NONE, &options->watch,
          N_("Run in real time until Ctrl-C, and reload each file that is saved"), NULL },
        { "load", 0, 0, G_OPTION_ARG_FILENAME, &options->load, N_("Go on from a save"),
          N_("FILE") },
        { "save", 0, 0, G_OPTION_ARG_FILENAME, &options->save, N_("Save the world at the end"),
          N_("FILE") },
        BW_CLI_OPTIONS_WHY(&options->why),
        { "agent", 0, 0, G_OPTION_ARG_STRING, &options->agent,
          N_("The agent that --why asks about, by its name or slot"), N_("NAME") },
        BW_CLI_OPTION_PLAIN(&options->plain),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);

    if (!paths || !bw_cli_parse_count("--ticks", ticks, 0, G_MAXUINT32, &options->ticks) ||
        !bw_cli_parse_count("--agents", agents, 1, MAX_AGENTS, &options->agents) ||
        !bw_cli_parse_count("--seed", seed, 0, G_MAXUINT64, &options->seed) ||
        !parse_dt(dt, options) || !bw_why_options_check(&options->why))
        return NULL;
    if (options->agent && !options->why.node) {
        bw_cli_usage(_("--agent needs --why. For how many agents run, use --agents"));
        return NULL;
    }
    if (!ticks)
        run_until_question(options);
    if (options->watch && !(options->dt > 0)) {
        bw_cli_usage(_("--watch runs in real time, and so needs a --dt above 0"));
        return NULL;
    }
    if (g_strcmp0(options->save, "-") == 0) {
        bw_cli_usage(_("--save needs a file, since the run prints to standard output"));
        return NULL;
    }
    if (options->watch && !ticks)
        options->ticks = G_MAXUINT64;
    return g_steal_pointer(&paths);
}
