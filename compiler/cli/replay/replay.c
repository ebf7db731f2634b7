#include "replay.h"

#include <core/values/number.h>

static void
options_clear(BwReplayOptions *options)
{
    g_clear_pointer(&options->recording, g_bytes_unref);
    g_free(options->agent);
    g_free(options->against);
    g_free(options->test);
    g_strfreev(options->with);
    bw_why_options_clear(&options->why);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BwReplayOptions, options_clear)

static gboolean
parse_time(const char *option, const char *text, gint64 *time)
{
    char *end = NULL;
    const double seconds = text ? g_ascii_strtod(text, &end) : 0;

    if (text && (end == text || *end != '\0' || !(seconds >= 0))) {
        bw_cli_usage(_("%s takes seconds, such as 12.5, not “%s”"), option, text);
        return FALSE;
    }
    *time = text ? bw_microseconds(seconds) : *time;
    return TRUE;
}

void
bw_replay_warn(const BwReplayOptions *options, const char *flaw)
{
    if (flaw)
        fprintf(stderr, "%s: warning: %s. %s\n", options->path, flaw,
                _("What comes before that is replayed."));
}

BwExit
bw_cli_replay(char **argv)
{
    g_auto(BwReplayOptions) options = { .from = -1, .until = G_MAXINT64 };
    g_autofree char *from = NULL;
    g_autofree char *until = NULL;
    const GOptionEntry entries[] = {
        { "trace", 0, 0, G_OPTION_ARG_NONE, &options.trace, N_("Tell what happens in each tick"),
          NULL },
        { "agent", 0, 0, G_OPTION_ARG_STRING, &options.agent,
          N_("Show only this agent, by its name or slot"), N_("NAME") },
        { "from", 0, 0, G_OPTION_ARG_STRING, &from, N_("Show only what comes after this time"),
          N_("SECONDS") },
        { "until", 0, 0, G_OPTION_ARG_STRING, &until, N_("Stop at this time"), N_("SECONDS") },
        { "against", 0, 0, G_OPTION_ARG_FILENAME, &options.against,
          N_("Find the first decision that an edited file makes otherwise"), N_("FILE") },
        BW_CLI_OPTION_WITH(&options.with),
        { "test", 0, 0, G_OPTION_ARG_FILENAME, &options.test,
          N_("With --against, write a test that it goes on deciding as recorded"),
          N_("OUT.test.xml") },
        BW_CLI_OPTIONS_WHY(&options.why),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);
    g_autoptr(GError) error = NULL;

    if (!paths || !parse_time("--from", from, &options.from) ||
        !parse_time("--until", until, &options.until) || !bw_why_options_check(&options.why))
        return BW_EXIT_USAGE;
    if (options.why.node && (options.trace || options.against || from || until))
        return bw_cli_usage(_("--why does not go with --trace, --against, --from or --until"));
    if (options.from > options.until)
        return bw_cli_usage(_("--from is later than --until"));
    if (options.test && !options.against)
        return bw_cli_usage(_("--test needs --against, with the source to test"));
    if (options.with && !options.against)
        return bw_cli_usage(_("--with needs --against, with the level that it adds to"));
    if (options.with && options.test)
        return bw_cli_usage(_("A test has one source. In the place of --with, give --against a "
                              "brick that uses them all."));
    if (options.against && (options.trace || options.agent || from))
        return bw_cli_usage(_("--against does not go with --trace, --agent or --from"));
    options.path = paths[0];
    if (!(options.recording = bw_recording_load(options.path, &error)))
        return bw_cli_fail("%s", error->message);
    if (options.why.node)
        return bw_cli_why(&options.why, options.agent, options.path, options.recording);
    return options.against ? bw_replay_against(&options) : bw_replay_show(&options);
}
