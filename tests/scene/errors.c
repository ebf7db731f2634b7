/* What is wrong with a brick or a type, and how that is told. */
#include "fixture.h"

typedef struct {
    const char *name, *uses, *body;
    const char *problems;
    const char *says; /* In the first one's message or hint. Several parts stand between bars. */
} Mistake;

static const Mistake mistakes[] = {
    { "missing-file", "loc lco", "<delete entity='elsewhere'/>", "missing-brick@main:1",
      "lco.brick.xml" },
    { "cycle", "ring", "", "brick-cycle@ring:1",
      "main.brick.xml → ring.brick.xml → main.brick.xml|main.brick.xml:1, |ring.brick.xml:1" },
    { "uses-itself", "main", "", "brick-cycle@main:1", "main.brick.xml → main.brick.xml" },
    { "duplicate-id", "loc", "\n<entity id='safe'/>", "duplicate-id@main:3",
      "both loc.brick.xml and main.brick.xml|loc.brick.xml:2" },
    { "duplicate-in-one", "", "<entity id='a'/>\n<entity id='a'/>", "duplicate-id@main:3",
      "main.brick.xml:2" },
    { "two-locations", "loc other", "", "two-locations@other:1",
      "loc.brick.xml and other.brick.xml|loc.brick.xml:1" },
    { "higher-layer", "low", "", "layer@low:1",
      "low.brick.xml|cannot use loc.brick.xml|loc.brick.xml:1" },
    { "wrong-value", "loc", "<override entity='safe' property='n' value='many'/>",
      "bad-literal@main:2", "“many”|loc.brick.xml:2|type int|types.xml:4" },
    { "unknown-type", "", "<entity id='a' type='Thnig'><property name='n' value='1'/></entity>",
      "unknown-type@main:2", "Did you mean “Thing”" },
    { "unknown-property", "loc", "<override entity='safe' property='colour' value='red'/>",
      "unknown-property@main:2", "Did you mean “color”" },
    { "folder-property", "", "<entity id='a'><property name='n' value='1'/></entity>",
      "unknown-property@main:2", "has no type" },
    { "below-min", "loc", "<override entity='safe' property='n' value='-1'/>",
      "out-of-range@main:2", "at least 0" },
    { "at-min", "loc", "<override entity='safe' property='n' value=' 0 '/>", "", "" },
    { "no-scale", "", "<entity id='a' scale='0'/>", "out-of-range@main:2", "“scale”" },
    { "comma", "", "<entity id='a' position='1,5 0 0'/>", "bad-literal@main:2", "comma" },
    { "list-for-one", "loc", "<override entity='safe' property='watches' value='safe safe'/>",
      "wrong-type@main:2", "entity[]" },
    { "unknown-id", "loc", "<entity id='a' parent='sfae'/>", "unknown-entity@main:2",
      "Did you mean “safe”" },
    { "bad-id", "", "<entity id='a b'/>\n<entity id='none'/>\n<entity/>",
      "bad-name@main:2 bad-name@main:3 missing-attribute@main:4", "no spaces" },
    { "parent-ring", "", "<entity id='a' parent='b'/>\n<entity id='b' parent='a'/>",
      "parent-cycle@main:3", "main.brick.xml:2" },
    { "own-parent", "", "<entity id='a' parent='a'/>", "parent-cycle@main:2", "under itself" },
    { "nested", "", "<entity id='a'><entity id='b'/></entity>", "misplaced@main:2", "parent=" },
    { "unknown-signals", "loc", "<connect from='safe' event='Use' to='safe' input='Open'/>",
      "unknown-event@main:2 unknown-input@main:2", "Did you mean “Used”" },
    { "no-such-wire", "loc", "<disconnect from='safe' event='Used' to='safe' input='Toggle'/>",
      "unknown-wire@main:2", "no such wire" },
    { "set-twice", "",
      "<entity id='a' type='Thing'><property name='n' value='1'/>\n"
      "<property name='n' value='2'/></entity>",
      "repeated-value@main:3", "main.brick.xml:2" },
    { "import-brick", "", "<import href='loc.brick.xml'/>", "wrong-root@main:2", "<uses" },
    { "use-source", "", "<uses href='types.xml'/>", "wrong-root@main:2", "<import>" },
    { "unknown-module", "", "<import href='brickwork:scen'/>", "missing-import@main:2",
      "brickwork:scene" },
    { "block-as-entity", "", "<entity id='a' type='Block'/>", "wrong-type@main:2", "<block>" },
    { "event-tree", "", "<entity id='a' tree='Toggled'/>", "event-tree@main:2", "Toggled" },
    { "disabled", "", "<entity id='a' type='Nothing' _disabled='true'/>", "", "" },
    { "type-ring", "", "<type name='A' extends='B'/>\n<type name='B' extends='A'/>",
      "recursion@main:3", "“A”" },
    { "type-retyped", "", "<type name='A' extends='Thing'><property name='n' type='float'/></type>",
      "wrong-type@main:2", "int in “Thing”" },
    { "type-property-twice", "",
      "<type name='A'><property name='a' type='int'/>\n"
      "<property name='a' type='int'/></type>",
      "duplicate-name@main:3", "main.brick.xml:2" },
    { "type-handle", "", "<handle name='H'/><type name='A'><property name='a' type='H'/></type>",
      "wrong-type@main:2", "handle" },
    { "type-signal-fields", "",
      "<event name='Hit'><in name='n' type='int'/></event>\n"
      "<type name='A'><input name='Hit'/></type>",
      "wrong-type@main:3", "main.brick.xml:2" },
    { "misspelt-in-node", "",
      "<tree name='T'><SetInt entity='{self}' property='m' value='1'/></tree>\n"
      "<tree name='U'><Check test=\"GetFloat(self, 'n') > 0\"/></tree>\n"
      "<tree name='V'><Spawn type='Thnig' at='0 0 0'/></tree>",
      "unknown-name@main:2 unknown-name@main:3 unknown-name@main:4", "“m” of the type int" },
    { "test-of-no-tree", "loc", "<test name='t' entity='safe'/>", "unknown-tree@main:2",
      "Find('safe')" },
};

static void
test_mistake(gconstpointer data)
{
    const Mistake *mistake = data;
    g_autoptr(Stage) stage = stage_new();
    g_auto(GStrv) parts = g_strsplit(mistake->says, "|", -1);

    write_brick(stage, "loc", "location", "", "<entity id='safe' type='Thing'/>");
    write_brick(stage, "other", "location", "", "");
    write_brick(stage, "ring", "mission", "main", "");
    write_brick(stage, "low", "library", "loc", "");
    write_brick(stage, "main", "mission", mistake->uses, mistake->body);
    compose(stage, "main", NULL);
    assert_text(list_problems(stage), mistake->problems);
    for (char **part = parts; *part; part++) {
        const BwDiagnostic *first = problem_at(stage, 0);
        g_autofree char *told = g_strconcat(first->message, " ", first->hint, NULL);

        bw_assert_contains(told, *part);
    }
    g_assert_cmpuint(stage->composed->issues->len, ==, bw_diagnostics_count(stage->diagnostics));
}

static void
test_module_needs_import(void)
{
    g_autoptr(Stage) stage = stage_new();

    bw_scratch_write(stage->scratch, "a.xml",
                     "<brickwork format='1'><tree name='T'><Destroy entity='{self}'/></tree>"
                     "<entity id='a'/></brickwork>");
    g_autoptr(BwOutcome) outcome = bw_test_command(stage->scratch, "check", "a.xml", NULL);
    bw_assert_status(outcome, 1);
    bw_assert_contains(outcome->err, "<import href=\"brickwork:scene\"/>");
    bw_assert_contains(outcome->err, "It belongs in a brick");
}

/* Nothing may recurse by the depth of the hierarchy. */
static void
test_deep_hierarchy(void)
{
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(GString) body = g_string_new("<entity id='e0'/>");
    bw_pose pose;

    for (int i = 50000; i > 0; i--)
        g_string_append_printf(body, "<entity id='e%d' parent='e%d' position='1 0 0'/>", i, i - 1);
    write_brick(stage, "main", "mission", "", body->str);
    load_brick(stage, "main", NULL);
    g_assert_true(
        bw_scene_locate(stage->scene, bw_scene_find(stage->scene, "e50000"), &pose, NULL));
    g_assert_cmpfloat(pose.position.x, ==, 50000);
    assert_ok(stage, bw_entity_destroy(stage->world, bw_scene_find(stage->scene, "e1")));
    g_assert_cmpuint(count_entities(stage), ==, 1);
}

void
add_error_tests(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *path = g_strconcat("/mistakes/", mistakes[i].name, NULL);

        g_test_add_data_func(path, &mistakes[i], test_mistake);
    }
    g_test_add_func("/mistakes/module-needs-import", test_module_needs_import);
    g_test_add_func("/limits/deep-hierarchy", test_deep_hierarchy);
}
