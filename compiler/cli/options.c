#include "cli.h"
#include "language/language.h"

/* The one whose arguments were parsed, for pointing to its help. */
static const BwCommand *current_command;

G_GNUC_PRINTF(1, 0)
static void
print_error(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);

    fflush(stdout);
    fprintf(stderr, "brickwork: error: %s\n", message);
}

BwExit
bw_cli_fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return BW_EXIT_FAILED;
}

BwExit
bw_cli_usage(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);

    g_autofree char *help = current_command
                                ? g_strdup_printf("brickwork %s --help", current_command->name)
                                : g_strdup("brickwork --help");
    fprintf(stderr, _("“%s” explains the usage.\n"), help);
    return BW_EXIT_USAGE;
}

static gboolean
takes_plain_option(const GOptionEntry *entries)
{
    for (; entries && entries->long_name; entries++) {
        if (g_str_equal(entries->long_name, "no-optimize"))
            return TRUE;
    }
    return FALSE;
}

/* GOption would read -O0 as the two flags -O and -0. */
static void
spell_out_plain_option(GStrv arguments)
{
    for (char **at = arguments; *at && !g_str_equal(*at, "--"); at++) {
        if (g_str_equal(*at, "-O0")) {
            g_free(*at);
            *at = g_strdup("--no-optimize");
        }
    }
}

static gboolean
writes_for_programs(const GOptionEntry *entries)
{
    for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++) {
        if ((g_str_equal(entry->long_name, "json") && *(gboolean *)entry->arg_data) ||
            (g_str_equal(entry->long_name, "junit") && *(char **)entry->arg_data))
            return TRUE;
    }
    return FALSE;
}

GStrv
bw_cli_parse(char **argv, const GOptionEntry *entries, guint least, guint most)
{
    const BwCommand *command = current_command = bw_cli_find_command(argv[0]);
    g_autofree char *program = g_strdup_printf("brickwork %s", command->name);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_auto(GStrv) rest = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry rest_entries[] = {
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest, NULL, command->arguments },
        G_OPTION_ENTRY_NULL,
    };

    g_set_prgname(program);
    g_option_context_set_summary(context, _(command->summary));
    if (entries)
        g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, rest_entries, GETTEXT_PACKAGE);
    if (takes_plain_option(entries))
        spell_out_plain_option(arguments);

    if (!g_option_context_parse_strv(context, &arguments, &error)) {
        bw_cli_usage("%s", error->message);
        return NULL;
    }
    if (!rest)
        rest = g_new0(char *, 1);
    if (g_strv_length(rest) < least) {
        bw_cli_usage(_("Expected “%s %s”"), program, _(command->arguments));
        return NULL;
    }
    if (g_strv_length(rest) > most) {
        bw_cli_usage(_("The argument “%s” is one too many"), rest[most]);
        return NULL;
    }
    if (writes_for_programs(entries))
        bw_english_from_now_on();
    return g_steal_pointer(&rest);
}

gboolean
bw_cli_parse_count(const char *option, const char *text, guint64 least, guint64 most,
                   guint64 *count)
{
    if (!text || g_ascii_string_to_unsigned(text, 10, least, most, count, NULL))
        return TRUE;
    bw_cli_usage(_("%s takes a whole number from %llu to %llu, not “%s”"), option,
                 (unsigned long long)least, (unsigned long long)most, text);
    return FALSE;
}
