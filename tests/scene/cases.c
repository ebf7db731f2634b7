/* The rules of composition, each in the compiler and in the VM. */
#include "fixture.h"

static void
write_folders(Stage *stage, const char *name, const char *layer, const char *uses, guint count,
              const char *more)
{
    g_autoptr(GString) body = g_string_new(more);

    for (guint i = 0; i < count; i++)
        g_string_append_printf(body, "<entity id='%s%u'/>\n", name, i);
    write_brick(stage, name, layer, uses, body->str);
}

static void
write_diamond(Stage *stage)
{
    write_folders(stage, "loc", "location", "", 100, "");
    write_folders(stage, "a", "ambient", "loc", 10, "");
    write_folders(stage, "b", "ambient", "loc", 20, "");
    write_folders(stage, "main", "mission", "a b", 1, "");
}

static void
test_load_order(void)
{
    static const char *const order[] = { "loc", "a", "b", "main" };
    g_autoptr(Stage) stage = stage_new();

    write_diamond(stage);
    load_brick(stage, "main", NULL);
    assert_text(list_problems(stage), "");
    g_assert_cmpuint(count_present(stage), ==, 131);
    g_assert_cmpuint(count_entities(stage), ==, 131);
    g_assert_cmpuint(stage->composed->bricks->len, ==, 4);
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpstr(((BwBrick *)stage->composed->bricks->pdata[i])->name, ==, order[i]);
        g_assert_cmpstr(bw_scene_brick(stage->scene, i), ==, order[i]);
    }
    g_assert_null(bw_scene_brick(stage->scene, 4));
}

static void
test_direct_uses(void)
{
    static const char body[] =
        "<entity id='g' type='Thing'><property name='watches' value='safe'/></entity>\n"
        "<entity id='h' parent='hall'/>\n"
        "<override entity='safe' property='n' value='1'/>\n"
        "<delete entity='crate'/>\n"
        "<connect from='safe' event='Used' to='lamp' input='Toggle'/>";
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<entity id='safe' type='Thing'/><entity id='lamp' type='Thing'/>"
                "<entity id='hall'/><entity id='crate'/>");
    write_brick(stage, "a", "ambient", "loc", "");
    write_brick(stage, "main", "mission", "a", body);
    compose(stage, "main", NULL);
    assert_text(list_problems(stage), "unreachable@main:2 unreachable@main:3 unreachable@main:4 "
                                      "unreachable@main:5 unreachable@main:6");
    g_assert_cmpuint(bw_diagnostics_error_count(stage->diagnostics), ==, 5);
    g_assert_cmpstr(problem_at(stage, 0)->message, ==,
                    "“safe” is in loc.brick.xml, which main.brick.xml does not use directly");

    write_brick(stage, "main", "mission", "a loc", body);
    compose(stage, "main", NULL);
    assert_text(list_problems(stage), "");
}

static void
assert_color(Stage *stage, const char *name, int position)
{
    close_world(stage);
    load_brick(stage, "main", NULL);
    assert_text(composed_value(stage, "lamp", "color"), name);
    g_assert_cmpint(get_value(stage, "lamp", "color", "Color").integer, ==, position);
}

static void
test_last_override_wins(void)
{
    static const char *const origins[] = { "main", "b", "a", "loc" };
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<entity id='lamp' type='Thing'><property name='color' value='white'/></entity>");
    write_brick(stage, "a", "ambient", "loc",
                "<override entity='lamp' property='color' value='red'/>");
    write_brick(stage, "b", "ambient", "loc",
                "<override entity='lamp' property='color' value='blue'/>");
    write_brick(stage, "main", "mission", "a b", "");
    assert_color(stage, "blue", 2);
    assert_text(list_problems(stage), "override-conflict@b:2");
    g_assert_cmpint(problem_at(stage, 0)->severity, ==, BW_SEVERITY_WARNING);

    write_brick(stage, "main", "mission", "b a", "");
    assert_color(stage, "red", 1);
    assert_text(list_problems(stage), "override-conflict@a:2");

    write_brick(stage, "main", "mission", "a b loc",
                "<override entity='lamp' property='color' value='green'/>");
    assert_color(stage, "green", 3);
    assert_text(list_problems(stage), "");

    const BwEntity *lamp = bw_composition_find(stage->composed, "lamp");
    const BwSetting *origin = lamp->settings[bw_entity_type_find(lamp->type, "color")];
    for (guint i = 0; i < 4; i++, origin = origin->beaten)
        g_assert_cmpstr(origin->brick->name, ==, origins[i]);
    g_assert_null(origin);
}

static void
test_delete_takes_descendants(void)
{
    g_autoptr(Stage) stage = stage_new();
    guint counts[3] = { 0 };

    write_brick(stage, "loc", "location", "",
                "<entity id='room'/><entity id='c1' parent='room'/><entity id='c2' parent='room'/>"
                "<entity id='c3' type='Thing' parent='room'/><entity id='yard'/>");
    write_brick(stage, "a", "ambient", "loc",
                "<entity id='c4' parent='room'/><entity id='c5' parent='room'/>");
    write_brick(stage, "main", "mission", "loc a",
                "<delete entity='room'/><override entity='c3' property='n' value='1'/>");
    load_brick(stage, "main", NULL);
    BW_EACH(BwEntity, entity, stage->composed->entities)
        counts[entity->state]++;
    g_assert_cmpuint(counts[BW_ENTITY_DELETED], ==, 1);
    g_assert_cmpuint(counts[BW_ENTITY_IMPLIED], ==, 5);
    g_assert_cmpuint(counts[BW_ENTITY_PRESENT], ==, 1);
    g_assert_cmpuint(count_entities(stage), ==, 1);
    g_assert_cmpuint(bw_scene_find(stage->scene, "yard").generation, !=, 0);
}

static void
test_references_to_deleted(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(
        stage, "loc", "location", "",
        "<entity id='x' type='Actor'/><entity id='y' type='Actor'/><entity id='g' type='Thing'>\n"
        "<property name='watches' value='x'/>\n"
        "<property name='route' value='[x, y]'/></entity>\n"
        "<connect from='g' event='Used' to='x' input='Toggle'/>\n"
        "<connect from='g' event='Used' to='y' input='Toggle'/>");
    write_brick(stage, "main", "mission", "loc", "<delete entity='x'/>");
    load_brick(stage, "main", NULL);
    assert_text(list_problems(stage),
                "deleted-reference@loc:3 deleted-reference@loc:4 deleted-wire@loc:5");
    g_assert_cmpuint(stage->composed->issues->len, ==, 3);
    assert_text(composed_value(stage, "g", "watches"), "none");
    assert_text(composed_value(stage, "g", "route"), "y");

    const bw_entity_id g = bw_scene_find(stage->scene, "g");
    g_autofree char *line = describe_entity(stage, g);
    g_assert_true(g_str_has_suffix(line, " watches=none route=y,"));
    assert_ok(stage, bw_scene_fire(stage->scene, g, "Used", g));
    assert_text(update(stage), "y<g");
}

static void
test_seasonal_brick(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_diamond(stage);
    write_folders(stage, "snow", "ambient", "loc", 12,
                  "<delete entity='loc3'/><delete entity='loc4'/>");
    compose(stage, "main", "snow");
    g_assert_cmpuint(count_present(stage), ==, 141);

    load_brick(stage, "main", NULL);
    g_autofree char *first = dump_scene(stage);
    const bw_entity_id untouched = bw_scene_find(stage->scene, "loc5");
    load_brick(stage, "snow", "loc");
    g_assert_cmpuint(count_entities(stage), ==, 141);
    assert_ok(stage, bw_scene_switch(stage->scene, "snow", false));
    g_assert_cmpuint(count_entities(stage), ==, 131);
    assert_text(dump_scene(stage), first);
    g_assert_true(bw_entity_exists(stage->world, untouched));
}

static void
test_transforms(void)
{
    g_autoptr(Stage) stage = stage_new();
    bw_pose pose;
    float scale;

    write_brick(stage, "main", "mission", "",
                "<entity id='cup' parent='desk' position='1 0 1' rotation='10'/>"
                "<entity id='desk' parent='room' position='2 0 0' scale='2'/>"
                "<entity id='room' position='10 0 0' rotation='90'/>");
    load_brick(stage, "main", NULL);

    const BwEntity *cup = bw_composition_find(stage->composed, "cup");
    g_assert_true(bw_scene_locate(stage->scene, bw_scene_find(stage->scene, "cup"), &pose, &scale));
    g_assert_cmpmem(&pose, sizeof pose, (&(bw_pose){ { 10, 4, 2 }, 100 }), sizeof pose);
    g_assert_cmpmem(&pose, sizeof pose, &cup->pose, sizeof pose);
    g_assert_cmpfloat(scale, ==, 2);
}

static void
test_disconnect(void)
{
    static const char wire[] = " from='g' event='Used' to='x' input='Toggle'/>";
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *twice =
        g_strconcat("<entity id='x' type='Actor'/><entity id='g' type='Thing'/>", "<connect", wire,
                    "<connect", wire, NULL);
    g_autofree char *cut = g_strconcat("<disconnect", wire, NULL);
    g_autofree char *again = g_strconcat("<connect", wire, NULL);
    const char *const bricks[] = { "loc", "cut", "again" };
    const char *const heard[] = { "x<g", "", "x<g" };

    write_brick(stage, "loc", "location", "", twice);
    write_brick(stage, "cut", "mission", "loc", cut);
    write_brick(stage, "again", "mission", "loc cut", again);
    for (guint i = 0; i < 3; i++) {
        load_brick(stage, bricks[i], NULL);
        assert_text(list_problems(stage), "");

        const bw_entity_id g = bw_scene_find(stage->scene, "g");
        assert_ok(stage, bw_scene_fire(stage->scene, g, "Used", g));
        assert_text(update(stage), heard[i]);
    }
}

/* A file's own Light and Find are what it gets, and ours stay within reach. */
static void
test_own_names_hide_ours(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "main", "mission", "",
                "<type name='Block'><property name='position' type='string' default='left'/></type>"
                "<function name='Find' returns='int'/>"
                "<tree name='T'><Log text=\"{Id(_Find('wall'))}\"/></tree>"
                "<entity id='toy' type='Block' position='1 2 3' tree='T'/>"
                "<block id='wall' vertices='0 0, 1 0, 1 1' top='1'/>");
    load_brick(stage, "main", NULL);
    assert_text(list_problems(stage), "");
    g_assert_cmpstr(get_value(stage, "toy", "position", "string").string.text, ==, "left");
    g_assert_cmpfloat(get_value(stage, "toy", "_position", "vec3").vec3.z, ==, 3);
    g_assert_false(bw_scene_is(stage->scene, bw_scene_find(stage->scene, "wall"),
                               bw_scene_find_type(stage->scene, "Block")));
    assert_text(update(stage), "wall");
}

void
add_case_tests(void)
{
    g_test_add_func("/bricks/load-order", test_load_order);
    g_test_add_func("/bricks/direct-uses", test_direct_uses);
    g_test_add_func("/bricks/last-override-wins", test_last_override_wins);
    g_test_add_func("/bricks/delete-takes-descendants", test_delete_takes_descendants);
    g_test_add_func("/bricks/references-to-deleted", test_references_to_deleted);
    g_test_add_func("/bricks/seasonal-brick", test_seasonal_brick);
    g_test_add_func("/bricks/transforms", test_transforms);
    g_test_add_func("/bricks/disconnect", test_disconnect);
    g_test_add_func("/bricks/own-names-hide-ours", test_own_names_hide_ours);
}
