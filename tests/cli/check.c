#include "suite.h"

#include <json-glib/json-glib.h>

static const char two_mistakes[] = SOURCE("<tree name='A'><Sequence>\n"
                                          "  <Wiat _id='w1' seconds='1'/>\n"
                                          "  <Check test='1 &lt; nothing'/>\n"
                                          "</Sequence></tree>\n");

static void
test_silent_when_sound(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) plain = bw_test_command(scratch, "check", "guard.xml", NULL);
    g_autoptr(BwOutcome) json = bw_test_command(scratch, "check", "guard.xml", "--json", NULL);

    bw_assert_status(plain, 0);
    g_assert_cmpstr(plain->out, ==, "");
    g_assert_cmpstr(plain->err, ==, "");
    bw_assert_status(json, 0);
    g_assert_cmpstr(json->out, ==, "[]\n");
}

static void
test_all_problems_once(void)
{
    g_autoptr(BwScratch) scratch = new_project();

    bw_scratch_write(scratch, "bad.xml", two_mistakes);
    bw_scratch_write(scratch, "user.xml", SOURCE("<import href='bad.xml'/>"));
    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "check", "none.xml", "bad.xml", "user.xml", "guard.xml", NULL);
    g_auto(GStrv) parts = g_strsplit(outcome->err, ": error: ", -1);

    bw_assert_status(outcome, 1);
    g_assert_cmpstr(outcome->out, ==, "");
    bw_assert_contains(outcome->err, "none.xml: error: There is no such file");
    bw_assert_contains(outcome->err, "bad.xml:3:3: error: ");
    bw_assert_contains(outcome->err, "    3 |   <Wiat _id='w1' seconds='1'/>\n      |   ^\n");
    bw_assert_contains(outcome->err, "Did you mean “Wait”?");
    bw_assert_contains(outcome->err, "bad.xml:4:23: error: ");
    g_assert_cmpuint(g_strv_length(parts), ==, 4);
}

static void
test_json(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "bad.xml", two_mistakes);
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "check", "--json", "bad.xml", NULL);
    g_autoptr(JsonNode) root = json_from_string(outcome->out, NULL);
    JsonArray *problems = json_node_get_array(root);
    JsonObject *first = json_array_get_object_element(problems, 0);

    bw_assert_status(outcome, 1);
    g_assert_cmpuint(json_array_get_length(problems), ==, 2);
    g_assert_cmpstr(json_object_get_string_member(first, "file"), ==, "bad.xml");
    g_assert_cmpstr(json_object_get_string_member(first, "severity"), ==, "error");
    g_assert_cmpstr(json_object_get_string_member(first, "code"), ==, "unknown-node");
    g_assert_cmpstr(json_object_get_string_member(first, "node"), ==, "w1");
    g_assert_cmpint(json_object_get_int_member(first, "line"), ==, 3);
}

static void
test_warnings_are_for_check_alone(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml",
                     SOURCE("<tree name='A'><Sequence><Fail/><Fail/></Sequence></tree>"
                            "<test name='fails'><tick status='failure'/></test>"));
    bw_scratch_write(scratch, "user.xml", SOURCE("<import href='a.xml'/>"));
    g_autoptr(BwOutcome) named = bw_test_command(scratch, "check", "a.xml", NULL);
    g_autoptr(BwOutcome) imported = bw_test_command(scratch, "check", "user.xml", NULL);
    g_autoptr(BwOutcome) compiled =
        bw_test_command(scratch, "compile", "a.xml", "-o", "a.bwc", NULL);
    g_autoptr(BwOutcome) tested = bw_test_command(scratch, "test", "a.xml", NULL);
    g_autoptr(BwOutcome) ran = bw_test_command(scratch, "run", "a.xml", NULL);

    bw_assert_status(named, 0);
    bw_assert_contains(named->err, "warning: “Fail” can never run");
    g_assert_cmpstr(imported->err, ==, "");
    g_assert_cmpstr(compiled->err, ==, "");
    g_assert_cmpstr(tested->err, ==, "");
    bw_assert_lacks(ran->err, "warning");
}

static void
test_uses_across_files(void)
{
    static const char *const files[][2] = {
        { "common.xml",
          SOURCE("<var name='score' type='int' scope='world'/><var name='spare' type='int'/>"
                 "<event name='Go'/><event name='Lost'/><event name='Own'/>") },
        { "library.xml",
          "<brickwork format='1' library='true'><var name='aim' type='int'/>"
          "<event name='Hit'/><tree name='Shoot'><Log text='{aim}'/></tree></brickwork>" },
        { "level.xml", SOURCE("<import href='common.xml'/><import href='library.xml'/>"
                              "<tree name='Level'><Sequence><Log text='{score}'/>"
                              "<Raise event='Go' to='world'/><Raise event='Lost' to='group'/>"
                              "</Sequence></tree>") },
        { "bot.xml",
          SOURCE("<import href='common.xml'/><tree name='Bot'><var name='mode' type='int'/>"
                 "<Sequence><WaitFor event='Go'/><Script code='score += mode'/>"
                 "<Raise event='Own'/></Sequence></tree>") },
        { "bot.test.xml",
          SOURCE("<import href='bot.xml'/><test name='t'><set var='mode' to='1'/></test>") },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        bw_scratch_write(scratch, files[i][0], files[i][1]);

        g_autoptr(BwOutcome) alone = bw_test_command(scratch, "check", files[i][0], NULL);
        if (g_str_equal(files[i][0], "bot.xml")) {
            bw_assert_contains(alone->err, "“mode” is read, but nothing writes it");
            bw_assert_contains(alone->err, "Nothing handles the event “Own”");
        } else {
            g_assert_cmpstr(alone->err, ==, "");
        }
    }

    g_autoptr(BwOutcome) all = bw_test_command(scratch, "check", "./common.xml", "library.xml",
                                               "level.xml", "bot.xml", "bot.test.xml", NULL);
    g_auto(GStrv) parts = g_strsplit(all->err, ": warning: ", -1);
    bw_assert_contains(all->err, "Nothing uses “spare”");
    bw_assert_contains(all->err, "Nothing handles the event “Lost”");
    /* “Own” shows where it is declared and where it is raised. */
    g_assert_cmpuint(g_strv_length(parts), ==, 1 + 4);
}

static void
test_converted_file(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "theirs.xml",
                     "<root BTCPP_format='4'><BehaviorTree ID='A'><ReactiveSequence>\n"
                     "<Look at='{goal}'/><Walk/>\n"
                     "<AlwaysFailure/>\n"
                     "<Rest/></ReactiveSequence></BehaviorTree></root>");
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "check", "--json", "theirs.xml", NULL);
    g_autoptr(BwOutcome) plain = bw_test_command(scratch, "check", "theirs.xml", NULL);

    bw_assert_contains(plain->err, "theirs.xml:4:1: warning: “Rest” can never run");
    bw_assert_lacks(outcome->out, "restarted");
    bw_assert_lacks(outcome->out, "never-written");
}

static void
test_frame_too_large(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GString) source =
        g_string_new("<brickwork format='1'><tree name='T0'><Wait seconds='1'/></tree>\n");

    for (int i = 1; i < 20; i++)
        g_string_append_printf(
            source, "<tree name='T%d'><Sequence><T%d/><T%d/></Sequence></tree>\n", i, i - 1, i - 1);
    bw_scratch_write(scratch, "big.xml", g_string_append(source, "</brickwork>")->str);

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "check", "big.xml", NULL);
    bw_assert_status(outcome, 1);
    bw_assert_contains(outcome->err, "and the limit is 1 MiB");
}

static void
test_samples_are_quiet(void)
{
    g_autofree char *samples = bw_test_source_path("samples");
    g_autoptr(GPtrArray) paths = bw_test_list_files(samples, ".xml");
    g_autofree const char **argv = g_new0(const char *, paths->len + 3);

    g_assert_cmpuint(paths->len, >, 0);
    argv[0] = g_getenv("BW_COMMAND");
    argv[1] = "check";
    for (guint i = 0; i < paths->len; i++)
        argv[i + 2] = paths->pdata[i];

    g_autoptr(BwOutcome) outcome = bw_test_spawn(NULL, argv);
    bw_assert_status(outcome, 0);
    g_assert_cmpstr(outcome->err, ==, "");
}

static void
test_folders(void)
{
    g_autoptr(BwScratch) scratch = new_project();

    bw_scratch_write(scratch, "lib/report.xml", "<testsuites/>");
    bw_scratch_write(scratch, ".old/bad.xml", "<brickwork");
    bw_scratch_write(scratch, "notes/read me.txt", "<");
    expect(scratch, 0, "", "check", ".");
    expect(scratch, 1, "its root is <testsuites>", "check", "lib/report.xml");
    expect(scratch, 1, "notes: error: There is no source file or brick here", "check", "notes");

    bw_scratch_write(scratch, "lib/deep/a.XML", SOURCE("<tree name='A'><Nope/></tree>"));
    bw_scratch_write(scratch, "lib/cut.xml", "<brick format='1'>");
    expect(scratch, 1, "lib/deep/a.XML:2:16: error", "check", "guard.xml", "lib");
    expect(scratch, 1, "lib/cut.xml:1:1: error", "check", "lib");
}

void
add_check_tests(void)
{
    g_test_add_func("/check/folders", test_folders);
    g_test_add_func("/check/silent-when-sound", test_silent_when_sound);
    g_test_add_func("/check/all-problems-once", test_all_problems_once);
    g_test_add_func("/check/json", test_json);
    g_test_add_func("/check/warnings-are-for-check-alone", test_warnings_are_for_check_alone);
    g_test_add_func("/check/uses-across-files", test_uses_across_files);
    g_test_add_func("/check/converted-file", test_converted_file);
    g_test_add_func("/check/frame-too-large", test_frame_too_large);
    g_test_add_func("/check/samples-are-quiet", test_samples_are_quiet);
}
