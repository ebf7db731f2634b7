#include "fixture.h"

static const char library[] =
    "<template name='Lamp' type='Actor'><property name='n' value='1'/>\n"
    "  <entity id='bulb' type='Thing' position='0 0 1'><property name='watches' "
    "value='Lamp'/></entity>\n"
    "</template>\n"
    "<template name='Desk'>\n"
    "  <entity id='switch' type='Thing'><property name='route' value='lamp lamp/bulb'/></entity>\n"
    "  <entity id='lamp' template='Lamp' position='1 0 0'>\n"
    "    <override entity='bulb' property='color' value='red'/></entity>\n"
    "  <connect from='switch' event='Used' to='lamp' input='Toggle'/>\n"
    "</template>";

static void
test_instances(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "lib", "library", "", library);
    write_brick(stage, "loc", "location", "lib",
                "<entity id='lamp'/><entity id='d1' template='Desk' position='10 0 0'/>\n"
                "<entity id='d2' template='Desk'><override entity='lamp' property='n' value='2'/>\n"
                "  <override entity='switch' property='watches' value='lamp'/>\n"
                "  <override entity='lamp/bulb' property='color' value='blue'/></entity>\n"
                "<entity id='l1' template='Lamp'><property name='n' value='3'/><delete "
                "entity='bulb'/></entity>");
    write_brick(stage, "main", "mission", "loc",
                "<override entity='d1/lamp' property='label' value='{x}'/>");
    load_brick(stage, "main", NULL);
    assert_text(list_problems(stage), "");
    g_assert_cmpuint(count_entities(stage), ==, 10);
    assert_text(composed_value(stage, "d1/switch", "route"), "d1/lamp d1/lamp/bulb");
    assert_text(composed_value(stage, "d2/lamp/bulb", "watches"), "d2/lamp");
    assert_text(composed_value(stage, "d2/switch", "watches"), "lamp");
    g_assert_cmpfloat(bw_composition_find(stage->composed, "d1/lamp/bulb")->pose.position.x, ==,
                      11);
    g_assert_cmpint(get_value(stage, "d1/lamp", "n", "int").integer, ==, 1);
    g_assert_cmpint(get_value(stage, "d2/lamp", "n", "int").integer, ==, 2);
    g_assert_cmpint(get_value(stage, "l1", "n", "int").integer, ==, 3);
    g_assert_cmpint(get_value(stage, "d1/lamp/bulb", "color", "Color").integer, ==, 1);
    g_assert_cmpint(get_value(stage, "d2/lamp/bulb", "color", "Color").integer, ==, 2);
    g_assert_cmpstr(get_value(stage, "d1/lamp", "label", "string").string.text, ==, "{x}");

    const bw_entity_id pressed = bw_scene_find(stage->scene, "d2/switch");
    assert_ok(stage, bw_scene_fire(stage->scene, pressed, "Used", pressed));
    assert_text(update(stage), "d2/lamp<d2/switch");
}

static void
assert_problems(const char *uses, const char *body, const char *problems)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "lib", "library", "", library);
    write_brick(stage, "loc", "location", "lib", "");
    write_brick(stage, "main", "mission", uses, body);
    compose(stage, "main", NULL);
    assert_text(list_problems(stage), problems);
}

static void
test_mistakes(void)
{
    assert_problems("loc", "<entity id='d' template='Desk'/>", "unreachable@main:2");
    assert_problems("lib", "<entity id='d' template='Dsek'><property name='n' value='1'/></entity>",
                    "unknown-template@main:2");
    assert_problems("lib", "<entity id='d' template='Desk' type='Thing'/>", "misplaced@main:2");
    assert_problems("lib", "<template name='Desk'/>", "duplicate-name@main:2");
    assert_problems("lib", "<entity id='d' template='Desk'>\n<delete entity='drawer'/></entity>",
                    "unknown-entity@main:3");
    assert_problems("", "<template name='T'>\n<entity id='a' template='T'/></template>",
                    "recursion@main:3");
    /* One that nothing instances is checked too, but for the ids that it leaves to the level. */
    assert_problems(
        "",
        "<template name='T'><entity id='a' type='Thing'>\n<property name='n' value='x'/>\n"
        "<property name='watches' value='player'/></entity></template>",
        "bad-literal@main:3");
}

static void
test_too_many(void)
{
    g_autoptr(GString) body = g_string_new("<entity id='all' template='T7'/><template name='T0'/>");

    for (int level = 1; level <= 7; level++) {
        g_string_append_printf(body, "<template name='T%d'>", level);
        for (int i = 0; i < 10; i++)
            g_string_append_printf(body, "<entity id='%d' template='T%d'/>", i, level - 1);
        g_string_append(body, "</template>");
    }
    assert_problems("", body->str, "too-many@main:2");
}

void
add_template_tests(void)
{
    g_test_add_func("/templates/instances", test_instances);
    g_test_add_func("/templates/mistakes", test_mistakes);
    if (g_test_thorough())
        g_test_add_func("/templates/too-many", test_too_many);
}
