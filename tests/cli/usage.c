#include "suite.h"

static const char *const commands[] = {
#define BW_COMMAND(name, arguments, summary) #name,
#include "cli/commands.def"
#undef BW_COMMAND
};

static void
test_help(void)
{
    g_autoptr(BwOutcome) overview = bw_test_command(NULL, "--help", NULL);
    g_autofree char *path = bw_test_source_path("docs/command-line.md");
    g_autofree char *manual = NULL;

    bw_assert_status(overview, 0);
    g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(BwOutcome) help = bw_test_command(NULL, "help", commands[i], NULL);
        g_autofree char *usage = g_strdup_printf("brickwork %s [OPTION…]", commands[i]);
        g_autofree char *entry = g_strdup_printf("| `%s", commands[i]);

        bw_assert_status(help, 0);
        bw_assert_contains(help->out, usage);
        bw_assert_contains(overview->out, commands[i]);
        bw_assert_contains(manual, entry);
    }
}

static void
test_version(void)
{
    g_autoptr(BwOutcome) outcome = bw_test_command(NULL, "--version", NULL);

    bw_assert_status(outcome, 0);
    g_assert_cmpstr(outcome->out, ==, "brickwork " BW_VERSION "\n");
}

static void
test_wrong_usage(void)
{
    g_autoptr(BwScratch) scratch = new_project();

    expect(scratch, 2, "Usage: brickwork COMMAND", NULL);
    expect(scratch, 2, "Did you mean “compile”?", "complie");
    expect(scratch, 2, "Expected “brickwork check PATH…”", "check");
    expect(scratch, 2, "--jsno", "check", "--jsno", "guard.xml");
    expect(scratch, 2, "Name the output with -o", "compile", "guard.xml");
    expect(scratch, 2, "“b.xml” is one too many", "compile", "a.xml", "b.xml", "-o", "a.bwc");
    expect(scratch, 2, "Two outputs go to", "compile", "guard.xml", "-o", "a", "--header", "./a");
    expect(scratch, 2, "must end in .svg", "graph", "guard.xml", "-o", "a.gif");
}

static void
test_names_without_a_locale(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *argv[] = { "env",    "LC_ALL=C", g_getenv("BW_COMMAND"),
                           "graph",  "--tree",   "守卫",
                           "-o",     "-",        "--",
                           "-ä.xml", NULL };

    bw_scratch_write(scratch, "-ä.xml", SOURCE("<tree name='守卫'><Succeed/></tree>"));
    g_autoptr(BwOutcome) outcome = bw_test_spawn(scratch, argv);
    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->out, "守卫");
}

void
add_usage_tests(void)
{
    g_test_add_func("/usage/help", test_help);
    g_test_add_func("/usage/version", test_version);
    g_test_add_func("/usage/wrong", test_wrong_usage);
    g_test_add_func("/usage/names-without-a-locale", test_names_without_a_locale);
}
