/* Bricks on the command line. */
#include "fixture.h"

#include <json-glib/json-glib.h>
#include <unistd.h>

static Stage *
new_level(void)
{
    Stage *stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<entity id='hall'/><entity id='crate'/><entity id='lamp' type='Thing'/>");
    write_brick(
        stage, "main", "mission", "loc",
        "<entity id='g\"1' type='Actor' name='&lt;Wächter&gt; \\ &#10;' parent='hall' "
        "position='0.1 2 0' tree='Greet'>\n"
        "<property name='watches' value='crate'/><property name='route' value='hall'/></entity>\n"
        "<override entity='lamp' property='color' value='red'/>");
    write_brick(stage, "fire", "ambient", "loc", "<delete entity='crate'/>");
    return stage;
}

static JsonNode *
parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    JsonNode *root = json_from_string(text, &error);

    g_assert_no_error(error);
    return root;
}

static JsonObject *
row_of(JsonNode *root, const char *table, guint index)
{
    return json_array_get_object_element(
        json_object_get_array_member(json_node_get_object(root), table), index);
}

static void
test_json(void)
{
    g_autoptr(Stage) stage = new_level();
    g_autoptr(BwOutcome) outcome = bw_test_command(stage->scratch, "scene", "main.brick.xml",
                                                   "--with", "fire.brick.xml", "--json", NULL);
    g_autoptr(JsonNode) root = parse(outcome->out);
    JsonObject *guard = row_of(root, "entities", 2);
    JsonObject *properties = json_object_get_object_member(guard, "properties");

    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->out,
                       "\"loc.brick.xml\",\n    \"main.brick.xml\",\n    \"fire.brick.xml\"");
    bw_assert_contains(outcome->out, "\"position\": [0.1, 2, 0]");
    bw_assert_contains(outcome->out,
                       "{\"n\": 7, \"color\": \"white\", \"label\": \"\", \"watches\": null, "
                       "\"route\": [\"hall\"]}");
    g_assert_cmpstr(json_object_get_string_member(guard, "id"), ==, "g\"1");
    g_assert_cmpstr(json_object_get_string_member(guard, "name"), ==, "<Wächter> \\");
    g_assert_cmpstr(json_object_get_string_member(guard, "parent"), ==, "hall");
    g_assert_cmpstr(json_object_get_string_member(guard, "brick"), ==, "main.brick.xml");
    g_assert_true(json_object_get_null_member(properties, "watches"));
    g_assert_true(json_object_get_null_member(row_of(root, "entities", 0), "type"));
    g_assert_cmpstr(json_object_get_string_member(row_of(root, "deleted", 0), "id"), ==, "crate");
    g_assert_cmpstr(json_object_get_string_member(row_of(root, "issues", 0), "code"), ==,
                    "deleted-reference");
}

static void
test_json_despite_errors(void)
{
    g_autoptr(Stage) stage = new_level();
    const char *const files[] = { "absent.brick.xml", "types.xml", "bad.brick.xml" };

    write_brick(stage, "bad", "mission", "bad",
                "<entity id='a' type='Thing'><property name='n'/></entity>");
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(BwOutcome) outcome =
            bw_test_command(stage->scratch, "scene", files[i], "--json", NULL);
        g_autoptr(JsonNode) root = parse(outcome->out);

        bw_assert_status(outcome, 1);
        bw_assert_contains(outcome->err, files[i]);
        g_assert_cmpstr(json_object_get_string_member(row_of(root, "issues", 0), "severity"), ==,
                        "error");
    }
}

static void
test_listing(void)
{
    g_autoptr(Stage) stage = new_level();
    g_autoptr(BwOutcome) outcome = bw_test_command(stage->scratch, "scene", "main.brick.xml",
                                                   "--with", "fire.brick.xml", NULL);

    bw_assert_contains(outcome->out, "  fire.brick.xml  (ambient, dynamic)\n");
    bw_assert_contains(outcome->out, "  crate  (loc.brick.xml)  deleted by fire.brick.xml\n");
    bw_assert_contains(outcome->out, "    .color = red  from main.brick.xml:4\n");
    g_assert_true(g_str_has_suffix(outcome->out, "\n3 entities\n"));
}

static void
test_fix_and_move(void)
{
    g_autoptr(Stage) stage = new_level();

    write_brick(stage, "next", "mission", "main",
                "<entity id='e' parent='hall'/>\n<delete entity='gone'/>");
    g_autoptr(BwOutcome) before = bw_test_command(stage->scratch, "scene", "next.brick.xml", NULL);
    g_autoptr(BwOutcome) fixed =
        bw_test_command(stage->scratch, "scene", "next.brick.xml", "--fix", NULL);
    g_autoptr(BwOutcome) moved = bw_test_command(stage->scratch, "scene", "next.brick.xml",
                                                 "--move", "e", "--to", "loc.brick.xml", NULL);
    g_autoptr(BwOutcome) unknown = bw_test_command(stage->scratch, "scene", "next.brick.xml",
                                                   "--move", "f", "--to", "loc.brick.xml", NULL);
    g_autoptr(BwOutcome) alone =
        bw_test_command(stage->scratch, "scene", "next.brick.xml", "--move", "e", NULL);

    bw_assert_status(before, 1);
    bw_assert_status(fixed, 0);
    bw_assert_contains(fixed->err,
                       "next.brick.xml:2: fixed: Have next.brick.xml use loc.brick.xml\n");
    bw_assert_contains(fixed->err, "next.brick.xml:3: fixed: Remove the <delete>\n");
    bw_assert_status(moved, 0);
    bw_assert_contains(moved->out, "    e  (loc.brick.xml)\n");
    bw_assert_status(unknown, 1);
    bw_assert_status(alone, 2);
}

static void
test_compile_and_run(void)
{
    g_autoptr(Stage) stage = new_level();
    g_autoptr(BwOutcome) source = bw_test_command(stage->scratch, "run", "main.brick.xml", "--with",
                                                  "fire.brick.xml", "--ticks", "2", NULL);
    g_autoptr(BwOutcome) game = bw_test_command(stage->scratch, "compile", "main.brick.xml", "-o",
                                                "main.bwc", "--depfile", "main.d", NULL);
    g_autoptr(BwOutcome) season = bw_test_command(stage->scratch, "compile", "fire.brick.xml", "-o",
                                                  "fire.bwc", "--base", "loc.brick.xml", NULL);
    g_autoptr(BwOutcome) compiled = bw_test_command(stage->scratch, "run", "main.bwc", "--with",
                                                    "fire.bwc", "--ticks", "2", NULL);
    g_autoptr(BwOutcome) baseless = bw_test_command(stage->scratch, "run", "fire.bwc", NULL);
    g_autoptr(BwOutcome) traced =
        bw_test_command(stage->scratch, "run", "main.bwc", "--trace", NULL);

    bw_assert_status(game, 0);
    bw_assert_status(season, 0);
    g_assert_cmpstr(source->out, ==,
                    "[0.1 s, g\"1] g\"1:7\nmain after 2 ticks (0.2 s): 3 entities, 1 agent\n");
    g_assert_cmpstr(compiled->out, ==, source->out);
    bw_assert_contains(bw_scratch_read(stage->scratch, "main.d", NULL),
                       "main.bwc: main.brick.xml loc.brick.xml types.xml\n");
    bw_assert_status(baseless, 1);
    bw_assert_contains(baseless->err, "uses \"loc\", which has not been added");
    bw_assert_contains(traced->out, "\n  g\"1\n");
}

static void
test_same_bytes_anywhere(void)
{
    g_autoptr(Stage) one = new_level(), other = new_level();
    g_autoptr(GBytes) first = compile_brick(one, "main", NULL);
    g_autoptr(BwOutcome) outcome =
        bw_test_command(other->scratch, "compile", "main.brick.xml", "-o", "m.bwc", NULL);
    gsize size;
    const char *second = bw_scratch_read(other->scratch, "m.bwc", &size);

    bw_assert_status(outcome, 0);
    g_assert_cmpmem(g_bytes_get_data(first, NULL), g_bytes_get_size(first), second, size);
}

static void
test_failing_test(void)
{
    g_autoptr(Stage) stage = new_level();

    write_brick(stage, "tests", "mission", "main",
                "<test name='wrong'>\n<expect test=\"Find('crate') == none\"/></test>\n"
                "<test name='right'><switch brick='fire.brick.xml'/><expect test=\"Find('crate') "
                "== none\"/></test>");
    g_autoptr(BwOutcome) outcome = bw_test_command(stage->scratch, "test", ".", NULL);
    bw_assert_status(outcome, 1);
    bw_assert_contains(outcome->err, "tests.brick.xml:3:9: error: Test “wrong” failed");
    g_assert_cmpstr(outcome->out, ==, "1 passed, 1 failed\n");
}

static void
test_unknown_id(void)
{
    g_autoptr(Stage) stage = new_level();

    write_brick(stage, "winter", "ambient", "", "<entity id='snowman'/>");
    write_brick(stage, "seek", "mission", "fire",
                "<tree name='T'><Log text=\"{Id(Find('crate'))} {Id(Find('snowman'))}\"/></tree>\n"
                "<tree name='U'><Destroy entity=\"{Find('lamb')}\"/></tree>");
    write_brick(stage, "kit", "library", "",
                "<tree name='T'><Destroy entity=\"{Find('lamp')}\"/></tree>");

    g_autoptr(BwOutcome) alone = bw_test_command(stage->scratch, "check", "seek.brick.xml", NULL);
    bw_assert_status(alone, 0);
    bw_assert_contains(alone->err, "warning: No entity has the id “snowman”");
    bw_assert_contains(alone->err, "seek.brick.xml:3:");
    bw_assert_contains(alone->err, "Did you mean “lamp”");
    g_assert_null(strstr(alone->err, "“crate”"));

    g_autoptr(BwOutcome) both =
        bw_test_command(stage->scratch, "check", "seek.brick.xml", "winter.brick.xml", NULL);
    bw_assert_contains(both->err, "“lamb”");
    g_assert_null(strstr(both->err, "“snowman”"));

    g_autoptr(BwOutcome) library = bw_test_command(stage->scratch, "check", "kit.brick.xml", NULL);
    g_assert_cmpstr(library->err, ==, "");
}

static void
test_override_above_its_entity(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "main", "mission", "",
                "<template name='T'><override entity='p' property='n' value='2'/>"
                "<entity id='p' type='Thing'><property name='n' value='1'/></entity></template>"
                "<override entity='a' property='n' value='4'/><entity id='t' template='T'/>"
                "<entity id='a' type='Thing'><property name='n' value='3'/></entity>");
    load_brick(stage, "main", NULL);
    g_assert_cmpint(get_value(stage, "t/p", "n", "int").integer, ==, 2);
    g_assert_cmpint(get_value(stage, "a", "n", "int").integer, ==, 4);
}

static void
test_move_up_stays_beaten(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<entity id='a' type='Actor'><property name='n' value='1'/></entity>"
                "<entity id='s' type='Thing'/><override entity='a' property='label' value='old'/>"
                "<connect from='s' event='Used' to='a' input='Toggle'/>");
    write_brick(stage, "main", "mission", "loc",
                "<override entity='a' property='n' value='2'/>"
                "<override entity='a' property='label' value='new'/>"
                "<disconnect from='s' event='Used' to='a' input='Toggle'/>");

    g_autoptr(BwOutcome) moved = bw_test_command(stage->scratch, "scene", "main.brick.xml",
                                                 "--move", "a", "--to", "main.brick.xml", NULL);
    bw_assert_status(moved, 0);
    bw_assert_contains(moved->out, "a: Actor  (main.brick.xml)");
    bw_assert_contains(moved->out, ".n = 2");
    bw_assert_contains(moved->out, ".label = \"new\"");
    g_assert_null(strstr(moved->out, "s.Used"));
}

static void
test_disasm(void)
{
    g_autoptr(Stage) stage = new_level();
    g_autoptr(BwOutcome) outcome =
        bw_test_command(stage->scratch, "disasm", "fire.brick.xml", NULL);

    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->out, "\ntype Actor extends Thing(int n, ");
    bw_assert_contains(outcome->out,
                       "brick loc, location: entities 3, settings 0, deletes 0, wires 0\n"
                       "brick fire, ambient, main: entities 0, settings 0, deletes 1, wires 0\n"
                       "  uses loc\n");
}

static void
test_paths_in_messages(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a/b/m.xml",
                     "<brick format='1'><uses href='../../c/l.xml'/></brick>");
    bw_scratch_write(scratch, "c/l.xml", "<brick format='1'><import href='../d/t.xml'/></brick>");
    bw_scratch_write(scratch, "d/t.xml", "<brickwork format='1'><type/></brickwork>");
    g_assert_cmpint(symlink("a/b", bw_scratch_path(scratch, "link")), ==, 0);

    g_autoptr(BwOutcome) direct = bw_test_command(scratch, "check", "a/b/m.xml", NULL);
    g_autoptr(BwOutcome) linked = bw_test_command(scratch, "check", "link/m.xml", NULL);
    g_assert_true(g_str_has_prefix(direct->err, "d/t.xml:1:"));
    g_assert_true(g_str_has_prefix(linked->err, "link/../../d/t.xml:1:"));
}

void
add_command_tests(void)
{
    g_test_add_func("/commands/disasm", test_disasm);
    g_test_add_func("/commands/paths-in-messages", test_paths_in_messages);
    g_test_add_func("/commands/unknown-id", test_unknown_id);
    g_test_add_func("/commands/override-above-its-entity", test_override_above_its_entity);
    g_test_add_func("/commands/move-up-stays-beaten", test_move_up_stays_beaten);
    g_test_add_func("/commands/json", test_json);
    g_test_add_func("/commands/json-despite-errors", test_json_despite_errors);
    g_test_add_func("/commands/listing", test_listing);
    g_test_add_func("/commands/fix-and-move", test_fix_and_move);
    g_test_add_func("/commands/compile-and-run", test_compile_and_run);
    g_test_add_func("/commands/same-bytes-anywhere", test_same_bytes_anywhere);
    g_test_add_func("/commands/failing-test", test_failing_test);
}
