/* samples/moba in another process. */
#include "emit/compile.h"
#include "game.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    GSubprocess *process;
    GDataInputStream *output;
    char port[8];
} Moba;

/* A game that still waits after a failed test would keep the test's runner waiting too. */
static void
limit_life(gpointer user G_GNUC_UNUSED)
{
    alarm(90);
}

static Moba
start(void)
{
    g_autofree char *path = bw_test_build_path("samples/moba/moba");
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    Moba moba;

    g_subprocess_launcher_set_child_setup(launcher, limit_life, NULL, NULL);
    g_subprocess_launcher_setenv(launcher, "BRICKWORK_TOKEN", TOKEN, TRUE);
    moba.process = g_subprocess_launcher_spawn(launcher, NULL, path, "--tutorial", "--debug", "0",
                                               "--wait", "--speed", "1000", NULL);
    moba.output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(moba.process));

    g_autofree char *line = g_data_input_stream_read_line(moba.output, NULL, NULL, NULL);
    g_assert_cmpint(sscanf(line, "The debugger can attach to port %7s", moba.port), ==, 1);
    return moba;
}

/* Gives the rest of what it prints. */
static char *
finish(Moba *moba)
{
    char *rest = g_data_input_stream_read_upto(moba->output, "\f", 1, NULL, NULL, NULL);

    g_assert_true(g_subprocess_wait_check(moba->process, NULL, NULL));
    g_object_unref(moba->output);
    g_object_unref(moba->process);
    return rest;
}

static BwOutcome *
play(const char *program, const char *option, const char *value)
{
    g_autofree char *path = bw_test_build_path(program);

    return bw_test_spawn(NULL, (const char *const[]){ path, "--tutorial", option, value, NULL });
}

static gboolean
has_hit(BwDebugSession *session)
{
    g_assert_cmpint(bw_debug_session_get_state(session), <, BW_DEBUG_RECORDED);
    return bw_debug_session_get_state(session) == BW_DEBUG_HELD &&
           !bw_debug_session_is_busy(session) && bw_debug_session_get_hit(session);
}

static const BwBreakpoint minion_marches = { .on = BW_BREAK_START | BW_BREAK_HALT,
                                             .tree = "Minion",
                                             .node = "ftjz9q" };

/* Compiles a copy of the sources, as an editor that has only one of their files open would. */
static GBytes *
edit_minion(const BwDebugProgram *program, const char *old, const char *new)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autofree char *folder = bw_test_source_path("samples/moba");

    for (char **file = program->files; *file; file++) {
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        g_autofree char *contents = NULL;

        g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));

        g_autoptr(GString) text = g_string_new(contents);
        if (g_str_equal(*file, "minion.xml"))
            g_assert_cmpuint(g_string_replace(text, old, new, 0), ==, 1);
        bw_scratch_write(scratch, *file, text->str);
    }

    g_autofree char *root =
        bw_debug_program_find_root(program, bw_scratch_path(scratch, "minion.xml"));
    g_autoptr(BwUnit) unit = bw_unit_load(root, diagnostics);
    return bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
}

static void
test_break_and_edit(void)
{
    Moba moba = start();
    g_autoptr(BwDebugSession) session = bw_debug_session_new_for_address(moba.port, TOKEN);
    const guint id = bw_debug_session_add_breakpoint(session, &minion_marches);
    Answers answers;

    collect_answers(session, &answers);
    WAIT_UNTIL(has_hit(session));

    const BwDebugProgram *program = bw_debug_session_get_programs(session)->pdata[0];
    g_autoptr(GBytes) edited =
        edit_minion(program, "<Selector _id=\"mbz4xk\">",
                    "<Selector _id=\"mbz4xk\"><Invert><Limit count='1'>"
                    "<Log _id='cheer' text='For the editor!'/></Limit></Invert>");
    g_assert_cmpstr(program->root, ==, "moba.xml");
    bw_debug_session_send_program(session, program->root, edited);
    WAIT_UNTIL(answers.count == 1);
    g_assert_true(answers.taken);

    bw_debug_session_remove_breakpoint(session, id);
    bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_SUCCESS, .tree = "Minion", .node = "cheer" });
    bw_debug_session_continue(session);
    WAIT_UNTIL(has_hit(session));

    g_autofree char *cursor =
        g_strdup_printf("%u: success cheer", bw_debug_session_get_cursor(session).frame);
    assert_cursor(session, cursor);
    bw_debug_session_close(session);

    g_autofree char *told = finish(&moba);
    bw_assert_contains(told, "For the editor!");
}

static void
test_left_at_breakpoint(void)
{
    Moba moba = start();
    g_autoptr(BwOutcome) alone = play("samples/moba/moba", NULL, NULL);
    g_autoptr(BwDebugSession) wrong = bw_debug_session_new_for_address(moba.port, "a guess");

    WAIT_UNTIL(bw_debug_session_get_state(wrong) == BW_DEBUG_FAILED);

    BwDebugSession *session = bw_debug_session_new_for_address(moba.port, TOKEN);
    bw_debug_session_add_breakpoint(session, &minion_marches);
    WAIT_UNTIL(has_hit(session));
    g_object_unref(session);

    g_autofree char *told = finish(&moba);
    g_assert_cmpstr(told, ==, alone->out);
}

static void
test_record(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_path(scratch, "tutorial.bwr");
    g_autoptr(BwOutcome) recorded = play("samples/moba/moba", "--record", path);
    g_autoptr(BwOutcome) nowhere =
        play("samples/moba/moba", "--record", bw_scratch_path(scratch, "absent/tutorial.bwr"));
    g_autoptr(BwDebugSession) session = bw_debug_session_new_for_file(path);
    gboolean named = FALSE;

    bw_assert_status(recorded, 0);
    bw_assert_status(nowhere, 1);
    settle(session);
    g_assert_cmpstr(bw_debug_session_get_error(session), ==, NULL);
    g_assert_cmpuint(bw_debug_session_get_cursor(session).frame, >, 100);

    const GArray *agents = bw_debug_session_get_agents(session);
    for (guint i = 0; i < agents->len; i++)
        named |= g_str_equal(g_array_index(agents, BwDebugAgent, i).name, "Pupil");
    g_assert_true(named);
}

static void
test_compiled_out(void)
{
    g_autofree char *path = bw_test_build_path("tests/remote/moba-without-debugger");
    g_autoptr(BwOutcome) usual = play("samples/moba/moba", NULL, NULL);
    g_autoptr(BwOutcome) without = play("tests/remote/moba-without-debugger", NULL, NULL);
    g_autoptr(BwOutcome) asked =
        bw_test_spawn(NULL, (const char *const[]){ path, "--debug", "0", "--token", TOKEN, NULL });

    bw_assert_status(without, 0);
    g_assert_cmpstr(without->out, ==, usual->out);
    bw_assert_status(asked, 1);
    g_assert_cmpstr(asked->err, ==, "This build has no debugger\n");
}

void
add_moba_tests(void)
{
    g_test_add_func("/moba/break-and-edit", test_break_and_edit);
    g_test_add_func("/moba/left-at-breakpoint", test_left_at_breakpoint);
    g_test_add_func("/moba/record", test_record);
    g_test_add_func("/moba/compiled-out", test_compiled_out);
}
