#include "cli.h"
#include "document/spelling.h"
#include "language/language.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>

static const BwCommand commands[] = {
#define BW_COMMAND(name, arguments, summary) { #name, arguments, summary, bw_cli_##name },
#include "commands.def"
#undef BW_COMMAND
};

const BwCommand *
bw_cli_find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].name, name))
            return &commands[i];
    }
    return NULL;
}

static void
print_overview(FILE *stream)
{
    fprintf(stream, "%s\n\n%s\n", _("Usage: brickwork COMMAND [OPTION…] [FILE…]"), _("Commands:"));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i].name, _(commands[i].summary));
    fprintf(stream, "\n%s\n",
            _("“brickwork COMMAND --help” shows a command’s options, and “brickwork --version” "
              "the version."));
}

static BwExit
refuse_command(const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        g_ptr_array_add(names, (gpointer)commands[i].name);

    const char *closest = bw_closest_name(name, names);
    if (closest)
        return bw_cli_usage(_("There is no command “%s”. Did you mean “%s”?"), name, closest);
    return bw_cli_usage(_("There is no command “%s”"), name);
}

BwExit
bw_cli_help(char **argv)
{
    g_auto(GStrv) names = bw_cli_parse(argv, NULL, 0, 1);
    if (!names)
        return BW_EXIT_USAGE;
    if (!names[0]) {
        print_overview(stdout);
        return BW_EXIT_OK;
    }

    const BwCommand *command = bw_cli_find_command(names[0]);
    if (!command)
        return refuse_command(names[0]);
    char *request[] = { names[0], "--help", NULL };
    return command->run(request);
}

static void
set_up_locale(void)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    setlocale(LC_COLLATE, "C"); /* Lua compares strings by it. */
    /* With no locale set, GLib would refuse every argument that is not ASCII. */
    if (g_str_equal(nl_langinfo(CODESET), "ANSI_X3.4-1968"))
        setlocale(LC_CTYPE, "C.UTF-8");
    bw_language_set_up();
}

static BwExit
dispatch(char **argv)
{
    const char *name = argv[0];

    if (!name) {
        print_overview(stderr);
        return BW_EXIT_USAGE;
    }
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        print_overview(stdout);
        return BW_EXIT_OK;
    }
    if (g_str_equal(name, "--version")) {
        puts("brickwork " BW_VERSION);
        return BW_EXIT_OK;
    }

    const BwCommand *command = bw_cli_find_command(name);
    return command ? command->run(argv) : refuse_command(name);
}

int
main(int argc, char **argv)
{
    set_up_locale();
    g_set_prgname("brickwork");

    BwExit status = dispatch(argc > 0 ? argv + 1 : argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = bw_cli_fail(_("Cannot write the output: %s"), g_strerror(errno));
    return (int)status;
}
