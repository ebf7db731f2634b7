/* Fixes, and moving entities between bricks. */
#include "fixture.h"

#include "bricks/mend.h"

static guint
fix_all(Stage *stage, const char *main)
{
    g_autoptr(GPtrArray) refused = g_ptr_array_new();
    g_autoptr(GPtrArray) changed = bw_fix_issues(stage->composed->issues, refused, NULL);
    const guint count = refused->len;

    g_assert_nonnull(changed);
    save_documents(changed);
    compose(stage, main, NULL);
    return count;
}

static void
test_bulk_fix(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "", "<entity id='safe'/>");
    write_brick(stage, "a", "ambient", "loc", "");
    bw_scratch_write(
        stage->scratch, "main.brick.xml",
        "<brick format='1' layer='mission'>\r\n"
        "  <uses href='a.brick.xml'/>\r\n"
        "  <!-- Stays. -->\r\n"
        "  <delete entity='gone'/>\r\n"
        "  <entity id='g' type='Thing'><property name='watches' value='safe'/></entity>\r\n"
        "  <entity id='h' type='Thing'><property name='watches' value='ghost'/></entity>\r\n"
        "</brick>\r\n");
    compose(stage, "main", NULL);
    assert_text(list_problems(stage),
                "unknown-entity@main:4 unreachable@main:5 unknown-entity@main:6");
    g_assert_cmpuint(fix_all(stage, "main"), ==, 0);
    assert_text(list_problems(stage), "");
    g_assert_cmpstr(
        bw_scratch_read(stage->scratch, "main.brick.xml", NULL), ==,
        "<brick format='1' layer='mission'>\r\n"
        "  <uses href='a.brick.xml'/>\r\n"
        "  <uses href=\"loc.brick.xml\"/>\r\n"
        "  <!-- Stays. -->\r\n"
        "  <entity id='g' type='Thing'><property name='watches' value='safe'/></entity>\r\n"
        "  <entity id='h' type='Thing'><property name='watches' value='none'/></entity>\r\n"
        "</brick>\r\n");
}

static void
test_lists_and_parents(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "main", "mission", "",
                "<entity id='x'/><entity id='y'/><delete entity='x'/>"
                "<entity id='g' type='Thing' parent='attic'><property name='route' value='p x y "
                "q'/></entity>"
                "<connect from='p' event='Used' to='q' input='Toggle'/>");
    compose(stage, "main", NULL);
    fix_all(stage, "main");
    assert_text(list_problems(stage), "");
    assert_text(composed_value(stage, "g", "route"), "y");
    bw_assert_lacks(bw_scratch_read(stage->scratch, "main.brick.xml", NULL), "parent");
}

static void
test_refuses_cycles(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "a", "mission", "", "<entity id='a' parent='m'/>");
    write_brick(stage, "main", "mission", "a", "<entity id='m'/>");
    compose(stage, "main", NULL);
    g_assert_cmpuint(fix_all(stage, "main"), ==, 1);
    assert_text(list_problems(stage), "unreachable@a:2");
    bw_assert_contains(problem_at(stage, 0)->hint, "cycle");

    /* Each of these two fixes is sound, but not both. */
    write_brick(stage, "a", "mission", "", "<entity id='a'/><entity id='a2' parent='b'/>");
    write_brick(stage, "b", "mission", "", "<entity id='b'/><entity id='b2' parent='a'/>");
    write_brick(stage, "main", "mission", "a b", "");
    compose(stage, "main", NULL);
    g_assert_cmpuint(fix_all(stage, "main"), ==, 1);
    assert_text(list_problems(stage), "unreachable@b:2");
}

/* Other scenes share the location, and an id may be in the file that could not be read. */
static void
test_leaves_alone(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<entity id='x'/><entity id='g' type='Thing'><property name='watches' "
                "value='x'/></entity>");
    write_brick(stage, "main", "mission", "loc lost",
                "<delete entity='x'/><delete entity='in_lost'/>");
    compose(stage, "main", NULL);

    g_autoptr(GPtrArray) changed = bw_fix_issues(stage->composed->issues, NULL, NULL);
    g_assert_cmpuint(stage->composed->issues->len, ==, 2);
    g_assert_cmpuint(changed->len, ==, 0);
}

/* Returns NULL, or why it is refused. */
static char *
move(Stage *stage, const char *id, const char *to)
{
    const BwComposition *scene = compose(stage, "main", NULL);
    g_autoptr(GPtrArray) entities = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    const BwBrick *brick = bw_composition_find_brick(scene, bw_scratch_path(stage->scratch, to));

    g_ptr_array_add(entities, bw_composition_find(scene, id));

    g_autoptr(GPtrArray) changed = bw_move_entities(stage->unit, entities, brick, &error);
    if (!changed)
        return g_strdup(error->message);
    save_documents(changed);
    compose(stage, "main", NULL);
    return NULL;
}

static void
assert_same_scene(Stage *stage, const char *before)
{
    close_world(stage);
    load_brick(stage, "main", NULL);
    assert_text(list_problems(stage), "");
    assert_text(dump_scene(stage), before);
}

static void
test_move(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<entity id='hall' position='5 0 0'/><entity id='bell' type='Actor'/>\n"
                "<entity id='desk' type='Thing' parent='hall'><!-- Oak. --></entity>\n"
                "<entity id='cup' parent='desk' position='0 0 1'/>\n"
                "<connect from='desk' event='Used' to='bell' input='Toggle'/>");
    write_brick(stage, "a", "ambient", "loc", "");
    write_brick(stage, "b", "ambient", "loc", "<override entity='desk' property='n' value='4'/>");
    write_brick(stage, "main", "mission", "b a", "");
    load_brick(stage, "main", NULL);

    g_autofree char *before = dump_scene(stage);
    assert_text(move(stage, "desk", "a.brick.xml"), NULL);
    g_assert_cmpstr(bw_composition_find(stage->composed, "cup")->brick->name, ==, "a");
    bw_assert_contains(bw_scratch_read(stage->scratch, "a.brick.xml", NULL), "<!-- Oak. -->");
    bw_assert_contains(bw_scratch_read(stage->scratch, "a.brick.xml", NULL), "<connect");
    bw_assert_contains(bw_scratch_read(stage->scratch, "b.brick.xml", NULL), "a.brick.xml");
    assert_same_scene(stage, before);

    assert_text(move(stage, "desk", "loc.brick.xml"), NULL);
    assert_same_scene(stage, before);
}

static void
test_move_refused(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<template name='T'><entity id='part'/></template><entity id='whole' template='T'/>"
                "<entity id='safe'/><entity id='g' type='Thing'><property name='watches' "
                "value='safe'/></entity>");
    write_brick(stage, "main", "mission", "loc", "");
    assert_text(
        move(stage, "safe", "main.brick.xml"),
        "The move would leave an error: “safe” is in main.brick.xml, which loc.brick.xml does "
        "not use directly");
    assert_text(move(stage, "whole/part", "main.brick.xml"),
                "“whole/part” is a part of “whole”, and moves only with it");
}

static void
test_move_across_folders(void)
{
    g_autoptr(Stage) stage = stage_new();

    bw_scratch_write(stage->scratch, "props.xml",
                     "<brickwork format='1'><type name='Prop'>"
                     "<property name='model' type='string' look='mesh'/></type></brickwork>");
    bw_scratch_write(stage->scratch, "sub/bare.brick.xml", "<brick format='1'/>");
    write_brick(
        stage, "main", "mission", "sub/bare",
        "<import href='props.xml'/><entity id='set'/>"
        "<entity id='p' type='Prop' parent='set'><property name='model' "
        "value='art/p.obj'/></entity>"
        "<block id='b' parent='set' vertices='0 0, 1 0, 1 1' top='1' texture='art/b.png'/>");
    assert_text(move(stage, "set", "sub/bare.brick.xml"), NULL);
    g_assert_cmpuint(bw_diagnostics_error_count(stage->diagnostics), ==, 0);
    assert_text(composed_value(stage, "p", "model"), "../art/p.obj");
    g_assert_cmpstr(bw_composition_find(stage->composed, "b")->block->surfaces[0].texture, ==,
                    "../art/b.png");
}

void
add_mending_tests(void)
{
    g_test_add_func("/fix/bulk", test_bulk_fix);
    g_test_add_func("/fix/lists-and-parents", test_lists_and_parents);
    g_test_add_func("/fix/refuses-cycles", test_refuses_cycles);
    g_test_add_func("/fix/leaves-alone", test_leaves_alone);
    g_test_add_func("/move/keeps-the-scene", test_move);
    g_test_add_func("/move/refused", test_move_refused);
    g_test_add_func("/move/across-folders", test_move_across_folders);
}
