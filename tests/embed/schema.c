/* What xmllint makes of files with the XSD that `brickwork schema` writes for them. */
#include "support/support.h"

#define SOURCE(declarations) "<brickwork format='1'>\n" declarations "</brickwork>\n"
#define NODES(nodes) SOURCE("<tree name='Main'><Sequence>" nodes "</Sequence></tree>")
#define BRICK(statements) "<brick format='1'>\n" statements "</brick>\n"

/* As xmllint ends when a file is well formed, and the schema refuses it. */
#define INVALID 3

static const char project[] = SOURCE(
    "<import href='brickwork:scene'/>"
    "<enum name='Mood (1)' values='calm a+b'/>"
    "<var name='mood' type='Mood (1)'/>"
    "<action name='Say' doc='Speaks &lt;up> &amp; ]]&gt; %s.'>"
    "  <in name='text' type='string' doc='What to say.'/>"
    "  <in name='mood' type='Mood (1)' default='calm'/>"
    "  <in name='loud' type='bool' default='false'/>"
    "  <in name='two words' type='int' default='1'/>"
    "  <out name='heard' type='Mood (1)'/>"
    "  <state name='left' type='float'/>"
    "</action>"
    "<control name='Wait'><in name='until' type='int'/></control>"
    "<condition name='Face'/><condition name='test'/><condition name='守卫'/>"
    "<condition name='Pick up'/>"
    "<function name='Twice' returns='int'/>"
    "<event name='Hit'><in name='amount' type='int'/><in name='to' type='int' default='0'/></event>"
    "<tree name='Twice more'><Fail/></tree>"
    "<tree name='Around'><in name='times' type='int'/><Repeat "
    "count='{times}'><Slot/></Repeat></tree>"
    "<type name='Guard' tree='Twice more'><property name='health' type='int'/><input "
    "name='Alarm'/></type>");

static BwOutcome *
run(BwScratch *scratch, const char *const *words, const GPtrArray *paths)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_addv(builder, (const char **)words);
    for (guint i = 0; i < paths->len; i++)
        g_strv_builder_add(builder, paths->pdata[i]);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return bw_test_spawn(scratch, (const char *const *)argv);
}

static void
write_schema(BwScratch *scratch, const GPtrArray *paths)
{
    const char *const words[] = { g_getenv("BW_COMMAND"), "schema", "-o", "own.xsd", NULL };
    g_autoptr(BwOutcome) outcome = run(scratch, words, paths);

    bw_assert_status(outcome, 0);
}

static BwOutcome *
validate(BwScratch *scratch, const GPtrArray *paths)
{
    const char *const words[] = { "xmllint", "--noout", "--nonet", "--schema", "own.xsd", NULL };

    return run(scratch, words, paths);
}

static void
test_samples(void)
{
    g_autofree char *samples = bw_test_source_path("samples");
    g_autoptr(GDir) listing = g_dir_open(samples, 0, NULL);
    guint count = 0;

    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(samples, name, NULL);
        g_autoptr(GPtrArray) paths =
            g_file_test(folder, G_FILE_TEST_IS_DIR) ? bw_test_list_files(folder, ".xml") : NULL;
        g_autoptr(BwScratch) scratch = bw_scratch_new();

        if (!paths || paths->len == 0)
            continue;
        write_schema(scratch, paths);

        g_autoptr(BwOutcome) outcome = validate(scratch, paths);
        bw_assert_status(outcome, 0);
        count++;
    }
    g_assert_cmpuint(count, >=, 6);
}

/* They have every built-in node, and declare the same names in different ways. */
static void
test_unrelated_files(void)
{
    g_autofree char *folder = bw_test_source_path("tests/nodes");
    g_autoptr(GPtrArray) paths = bw_test_list_files(folder, ".xml");
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    g_ptr_array_add(paths, bw_test_source_path("tests/embed/names.xml"));
    write_schema(scratch, paths);

    g_autoptr(BwOutcome) outcome = validate(scratch, paths);
    bw_assert_status(outcome, 0);
}

static void
test_verdicts(void)
{
    static const char *const cases[][2] = {
        { NODES("<Say text='' mood=' a+b ' loud='True' heard='{mood}' _id='1'>\n</Say>"
                "<Say text='' mood='Mood (1).calm' loud=' {1 >&#10; 2}'/>"
                "<Wait until='1'><_Wait seconds='1'/></Wait><Face/><_Face target='0 0 0'/>"
                "<test/><守卫/><_Call _node='Pick up'/><Around times='2'><Fail/></Around>"
                "<Raise event='Hit' amount='1' _to='world'/><Start tree='Twice more'/>"
                "<Repeat count='3'><If test='true' abort='SELF'><Fail/></If></Repeat>") },
        { SOURCE("<tree name='A'><var name='a' type='Mood (1)[]'/><Fail/>"
                 "<loose x='0' y='0'><Unknown/></loose></tree>") },
        { BRICK("<entity id='g' type='Guard'><property name='health' value='1'/></entity>"
                "<entity id='d' type='_Door' tree='none'/>"
                "<override entity='g' property='position' value='1 1 1'/>"
                "<connect from='d' event='Opened' to='g' input='Alarm'/>") },
        { NODES("<Sya text=''/>"), "'Sya'" },
        { NODES("<Twice/>"), "'Twice'" },
        { NODES("<Say text='' mod='calm'/>"), "'mod'" },
        { NODES("<Say text='' left='1'/>"), "'left'" },
        { NODES("<Say/>"), "'text' is required" },
        { NODES("<Say text='' mood='clam'/>"), "'clam'" },
        { NODES("<Say text='' mood='Mood (1).aab'/>"), "aab'" },
        { NODES("<Say text='' loud='yes'/>"), "'yes'" },
        { NODES("<Say text='' heard='calm'/>"), "'calm'" },
        { NODES("<Say text=''><Fail/></Say>"), "Element 'Fail'" },
        { NODES("<Wait seconds='1'/>"), "'seconds'" },
        { NODES("<Around tims='2' times='2'/>"), "'tims'" },
        { NODES("<Invert><Timeout second='1' seconds='1'><Fail/></Timeout></Invert>"), "'second'" },
        { NODES("<If test='true' abort='often'><Fail/></If>"), "'often'" },
        { NODES("<Raise event='Hti'/>"), "'Hti'" },
        { NODES("<Raise event='Hit' amuont='1'/>"), "'amuont'" },
        { NODES("<Start tree='Arond'/>"), "'Arond'" },
        { SOURCE("<var name='a' type='flaot'/>"), "'flaot'" },
        { BRICK("<entity id='g' type='Gaurd'/>"), "'Gaurd'" },
        { BRICK("<entity id='g'><property name='helth' value='1'/></entity>"), "'helth'" },
        { BRICK("<connect from='d' event='Opened' to='g' input='Opened'/>"), "'input'" },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    g_ptr_array_add(paths, (gpointer)bw_scratch_write(scratch, "a.xml", project));
    write_schema(scratch, paths);

    const char *schema = bw_scratch_read(scratch, "own.xsd", NULL);
    bw_assert_contains(schema, "<xs:documentation>Speaks &lt;up&gt; &amp; ]]&gt; %s.<");
    bw_assert_contains(schema, "<xs:documentation>What to say.<");
    bw_assert_contains(schema, "<xs:enumeration value=\"a+b\"/>");
    bw_assert_contains(schema, "<xs:enumeration value=\"Guard\"/>");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bw_scratch_write(scratch, "a.xml", cases[i][0]);

        g_autoptr(BwOutcome) outcome = validate(scratch, paths);
        bw_assert_status(outcome, cases[i][1] ? INVALID : 0);
        if (cases[i][1])
            bw_assert_contains(outcome->err, cases[i][1]);
    }
}

static void
test_pointers_stay(void)
{
    static const char *const pointers[] = {
        "<?xml-model href=\"own.xsd\"?>",
        "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" "
        "xsi:noNamespaceSchemaLocation=\"own.xsd\"",
    };
    static const char *const roots[] = { "brickwork", "brick" };

    for (gsize i = 0; i < G_N_ELEMENTS(roots); i++) {
        g_autoptr(BwScratch) scratch = bw_scratch_new();
        g_autoptr(GPtrArray) paths = g_ptr_array_new();
        g_autofree char *text =
            g_strdup_printf("%s\n<%s format=\"1\" %s><tree name=\"A\"><Fail/></tree></%s>\n",
                            pointers[0], roots[i], pointers[1], roots[i]);

        g_ptr_array_add(paths, (gpointer)bw_scratch_write(scratch, "a.xml", text));
        g_autoptr(BwOutcome) formatted = bw_test_command(scratch, "fmt", "a.xml", NULL);
        g_autoptr(BwOutcome) checked = bw_test_command(scratch, "check", "a.xml", NULL);
        bw_assert_status(formatted, 0);
        g_assert_cmpstr(checked->err, ==, "");

        const char *saved = bw_scratch_read(scratch, "a.xml", NULL);
        bw_assert_contains(saved, "_id=");
        bw_assert_contains(saved, pointers[0]);
        bw_assert_contains(saved, pointers[1]);
        write_schema(scratch, paths);

        g_autoptr(BwOutcome) outcome = validate(scratch, paths);
        bw_assert_status(outcome, 0);
    }
}

static void
test_failures(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml", NODES("<Fail/>"));
    bw_scratch_write(scratch, "b.xml", NODES("<Fial/>"));
    bw_scratch_write(scratch, "own.xsd", "old");

    g_autoptr(BwOutcome) unsound =
        bw_test_command(scratch, "schema", "a.xml", "b.xml", "-o", "own.xsd", NULL);
    g_autoptr(BwOutcome) over_input =
        bw_test_command(scratch, "schema", "a.xml", "-o", "a.xml", NULL);
    g_autoptr(BwOutcome) no_output = bw_test_command(scratch, "schema", "a.xml", NULL);
    bw_assert_status(unsound, 1);
    bw_assert_contains(unsound->err, "b.xml:2:");
    bw_assert_status(over_input, 1);
    bw_assert_status(no_output, 2);
    g_assert_cmpstr(bw_scratch_read(scratch, "own.xsd", NULL), ==, "old");
    g_assert_cmpstr(bw_scratch_read(scratch, "a.xml", NULL), ==, NODES("<Fail/>"));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project-schema/samples", test_samples);
    g_test_add_func("/project-schema/unrelated-files", test_unrelated_files);
    g_test_add_func("/project-schema/verdicts", test_verdicts);
    g_test_add_func("/project-schema/pointers-stay", test_pointers_stay);
    g_test_add_func("/project-schema/failures", test_failures);
    return g_test_run();
}
