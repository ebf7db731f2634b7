/* A scene in a running world, through the C API. */
#include "fixture.h"

#include <math.h>

static const bw_entity_id nobody;

static void
write_game(Stage *stage)
{
    write_brick(stage, "loc", "location", "",
                "<entity id='guard' type='Actor' tree='Greet'/><entity id='cook' type='Actor' "
                "tree='Greet'/>"
                "<entity id='hall'/><entity id='vase' type='Thing' parent='hall'/>");
}

/* It is compiled after the game, from files that the game never saw. */
static void
test_late_brick(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_game(stage);
    load_brick(stage, "loc", NULL);
    assert_text(update(stage), "guard:7 cook:7");

    bw_scratch_write(stage->scratch, "winter.xml",
                     "<brickwork format='1'><import href='types.xml'/>"
                     "<type name='Snowman' extends='Thing' tree='Melt'/>"
                     "<tree name='Melt'><Once><Log text='drip'/></Once></tree>"
                     "<tree name='Carol'><Once><Log text='la:{n}'/></Once></tree></brickwork>");
    write_brick(stage, "winter", "ambient", "loc",
                "<import href='winter.xml'/><entity id='frosty' type='Snowman' parent='hall'/>"
                "<override entity='guard' property='tree' value='Carol'/>"
                "<override entity='guard' property='n' value='12'/>");
    const bw_entity_id guard = bw_scene_find(stage->scene, "guard");
    load_brick(stage, "winter", "loc");
    assert_text(update(stage), "la:12 drip");
    g_assert_true(bw_scene_is(stage->scene, bw_scene_find(stage->scene, "frosty"),
                              bw_scene_find_type(stage->scene, "Thing")));

    assert_ok(stage, bw_scene_switch(stage->scene, "winter", false));
    assert_text(update(stage), "guard:7");
    g_assert_true(bw_entity_exists(stage->world, guard));
}

/* The seasonal brick carries the trees as they were when it was compiled. */
static void
test_late_brick_keeps_patches(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "",
                "<tree name='T'><Once><Log text='old'/></Once></tree>");
    write_brick(stage, "winter", "ambient", "loc", "<entity id='elf' tree='T'/>");
    g_autoptr(GBytes) winter = compile_brick(stage, "winter", NULL);

    write_brick(stage, "loc", "location", "",
                "<tree name='T'><Once><Log text='patched'/></Once></tree><entity id='added'/>");
    load_brick(stage, "loc", NULL);
    assert_ok(stage, add_bytes(stage, g_bytes_get_data(winter, NULL), g_bytes_get_size(winter)));
    assert_ok(stage, bw_scene_switch(stage->scene, "winter", true));
    assert_text(update(stage), "patched");
    g_assert_cmpuint(count_entities(stage), ==, 2);
}

static void
assert_refused(Stage *stage, const char *brick, bw_result expected, const char *reason)
{
    g_autofree char *before = dump_scene(stage);

    g_assert_cmpint(bw_scene_switch(stage->scene, brick, true), ==, expected);
    bw_assert_contains(bw_scene_error(stage->scene), reason);
    assert_text(dump_scene(stage), before);
    assert_text(update(stage), "");
}

static void
test_refusals(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_game(stage);
    write_brick(stage, "twin", "ambient", "", "<entity id='new'/><entity id='vase'/>");
    write_brick(stage, "yard", "location", "", "");
    write_brick(stage, "orphan", "ambient", "yard", "");
    write_brick(stage, "unbound", "ambient", "loc",
                "<action name='Dance'/><tree name='T'><Dance/></tree><entity id='a' type='Actor'/>"
                "<delete entity='hall'/><entity id='b' tree='T'/>");
    write_brick(stage, "swap", "ambient", "loc unbound", "");
    write_brick(stage, "retrain", "ambient", "loc",
                "<action name='Sing'/><tree name='U'><Sing/></tree><delete entity='hall'/>"
                "<override entity='cook' property='tree' value='U'/>");
    load_brick(stage, "loc", NULL);
    assert_text(update(stage), "guard:7 cook:7");
    add_brick(stage, "twin", NULL);
    add_brick(stage, "orphan", "yard");
    add_brick(stage, "swap", "loc");
    add_brick(stage, "retrain", "loc");
    assert_refused(stage, "nothing", BW_ERROR_NOT_FOUND, "\"nothing\"");
    assert_refused(stage, "twin", BW_ERROR_ARGUMENT, "\"vase\" is in both \"twin\" and \"loc\"");
    assert_refused(stage, "orphan", BW_ERROR_NOT_FOUND, "uses \"yard\"");
    assert_refused(stage, "swap", BW_ERROR_UNBOUND, "\"Dance\"");
    assert_refused(stage, "retrain", BW_ERROR_UNBOUND, "\"Sing\"");
    add_brick(stage, "yard", NULL);
    assert_refused(stage, "orphan", BW_ERROR_ARGUMENT, "both \"loc\" and \"yard\"");
}

/* Each was sound against the version of the other that it was compiled with. */
static void
test_cycle_across_versions(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "", "<entity id='hall'/>");
    load_brick(stage, "loc", NULL);
    write_brick(stage, "b", "ambient", "", "");
    write_brick(stage, "a", "ambient", "b", "<entity id='x'/>");
    write_brick(stage, "low", "ambient", "b", "");
    add_brick(stage, "a", "b");
    add_brick(stage, "low", "b");
    write_brick(stage, "a", "ambient", "", "");
    write_brick(stage, "b", "ambient", "a", "<entity id='y'/>");
    add_brick(stage, "b", "a");
    assert_refused(stage, "a", BW_ERROR_FORMAT, "\"b\" and \"a\" are in a cycle");
    assert_refused(stage, "low", BW_ERROR_FORMAT, "in a cycle");
    assert_ok(stage, bw_scene_switch(stage->scene, "loc", false));
    g_assert_cmpuint(count_entities(stage), ==, 0);
}

static void
test_ring_across_versions(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "loc", "location", "", "<entity id='hall'/>");
    load_brick(stage, "loc", NULL);
    write_brick(stage, "loc", "location", "", "<entity id='y'/>");
    write_brick(stage, "a", "ambient", "loc",
                "<entity id='x' parent='y'/><entity id='under' parent='x'/><entity id='free'/>");
    load_brick(stage, "a", "loc");
    write_brick(stage, "loc", "location", "", "<entity id='x'/>");
    write_brick(stage, "b", "ambient", "loc", "<entity id='y' parent='x'/>");
    write_brick(stage, "c", "ambient", "", "<entity id='y'/>");
    load_brick(stage, "b", "loc");
    g_assert_cmpuint(count_entities(stage), ==, 2);

    /* With a parent that stands, they all come. */
    assert_ok(stage, bw_scene_switch(stage->scene, "b", false));
    load_brick(stage, "c", NULL);
    g_assert_cmpuint(count_entities(stage), ==, 5);
    assert_ok(stage, bw_scene_switch(stage->scene, "c", false));
    assert_ok(stage, bw_scene_switch(stage->scene, "b", true));
    g_assert_cmpuint(count_entities(stage), ==, 2);
}

static bw_result
add_season_after_patch(const char *values)
{
    static const char format[] = "<enum name='Mood' values='%s'/><type name='Pet'>"
                                 "<property name='mood' type='Mood'/></type>"
                                 "<entity id='cat' type='Pet'/>";
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *old = g_strdup_printf(format, "calm wild");
    g_autofree char *patched = g_strdup_printf(format, values);

    write_brick(stage, "loc", "location", "", old);
    write_brick(stage, "winter", "ambient", "loc",
                "<override entity='cat' property='mood' value='wild'/>");

    g_autoptr(GBytes) winter = compile_brick(stage, "winter", "loc");
    write_brick(stage, "loc", "location", "", patched);
    load_brick(stage, "loc", NULL);

    const bw_result result =
        add_bytes(stage, g_bytes_get_data(winter, NULL), g_bytes_get_size(winter));
    if (result != BW_OK)
        bw_assert_contains(bw_scene_error(stage->scene), "\"Mood\" is declared differently");
    return result;
}

static void
test_enum_across_versions(void)
{
    g_assert_cmpint(add_season_after_patch("calm wild"), ==, BW_OK);
    g_assert_cmpint(add_season_after_patch("calm wild asleep"), ==, BW_OK);
    g_assert_cmpint(add_season_after_patch("calm asleep wild"), !=, BW_OK);
    g_assert_cmpint(add_season_after_patch("calm"), !=, BW_OK);
}

static void
test_order_of_children(void)
{
    static const char *const bricks[] = { "a", "b", "c", "d" };
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(GString) ids = g_string_new(NULL);
    bw_entity_info info;

    write_brick(stage, "loc", "location", "", "<entity id='hall'/>");
    load_brick(stage, "loc", NULL);
    for (int i = 0; i < 4; i++) {
        g_autofree char *body =
            g_strdup_printf("<entity id='%s1' parent='hall'/><entity id='%s2' parent='hall'/>",
                            bricks[i], bricks[i]);

        write_brick(stage, bricks[i], "ambient", "loc", body);
        add_brick(stage, bricks[i], "loc");
    }
    for (const char *at = "dbac"; *at; at++)
        assert_ok(stage, bw_scene_switch(stage->scene, bricks[*at - 'a'], true));
    bw_scene_describe(stage->scene, bw_scene_find(stage->scene, "hall"), &info);
    for (bw_entity_id at = info.first_child; bw_scene_describe(stage->scene, at, &info);
         at = info.next_sibling)
        g_string_append(ids, info.id);
    g_assert_cmpstr(ids->str, ==, "a1a2b1b2c1c2d1d2");
}

static void
test_spawn_and_attach(void)
{
    g_autoptr(Stage) stage = stage_new();
    bw_entity_id cup, other;
    bw_entity_info info;
    bw_pose pose;

    write_game(stage);
    load_brick(stage, "loc", NULL);

    bw_scene *scene = stage->scene;
    const bw_entity_id hall = bw_scene_find(scene, "hall"), cook = bw_scene_find(scene, "cook");
    bw_spawn_def def = BW_SPAWN_DEF(.type = bw_scene_find_type(scene, "Thing"), .id = "cup",
                                    .parent = hall, .pose = { { 1, 0, 0 }, 0 });
    assert_ok(stage, bw_scene_spawn(scene, &def, &cup));
    g_assert_cmpint(bw_scene_spawn(scene, &def, &other), ==, BW_ERROR_ARGUMENT);
    g_assert_cmpint(bw_scene_set_parent(scene, hall, cup), ==, BW_ERROR_ARGUMENT);
    assert_ok(stage, bw_scene_set_parent(scene, cup, cook));
    assert_ok(stage, bw_scene_place(scene, cook, (bw_pose){ { 5, 5, 0 }, 90 }));
    g_assert_true(bw_scene_locate(scene, cup, &pose, NULL));
    g_assert_cmpmem(&pose, sizeof pose, (&(bw_pose){ { 5, 6, 0 }, 90 }), sizeof pose);

    assert_ok(stage, bw_entity_destroy(stage->world, cook));
    g_assert_false(bw_entity_exists(stage->world, cup));
    g_assert_false(bw_scene_describe(scene, cup, &info));
    g_assert_cmpint(bw_scene_place(scene, cup, pose), ==, BW_ERROR_STALE);
    assert_ok(stage, bw_scene_spawn(scene, &def, &other));
    def.type = bw_scene_find_type(scene, "Unheard");
    g_assert_cmpint(bw_scene_spawn(scene, &def, &other), ==, BW_ERROR_NOT_FOUND);
}

static void
test_steady_memory(void)
{
    g_autoptr(Stage) stage = stage_new();
    gsize bytes = 0;

    write_game(stage);
    write_brick(stage, "extra", "ambient", "loc",
                "<entity id='e' type='Actor'/><delete entity='cook'/>");
    load_brick(stage, "loc", NULL);
    add_brick(stage, "extra", "loc");
    for (int round = 0; round < 50; round++) {
        const bw_spawn_def def = BW_SPAWN_DEF(.type = bw_scene_find_type(stage->scene, "Actor"));
        const bw_property_id label = bw_scene_find_property(stage->scene, "label", "string");
        bw_entity_id spawned;

        assert_ok(stage, bw_scene_spawn(stage->scene, &def, &spawned));
        assert_ok(stage, bw_scene_set(stage->scene, spawned, label,
                                      (bw_value){ .string = { "abc", 2 } }, nobody));
        assert_ok(stage, bw_entity_destroy(stage->world, spawned));
        assert_ok(stage, bw_scene_switch(stage->scene, "extra", true));
        assert_ok(stage, bw_scene_switch(stage->scene, "extra", false));
        bytes = round == 2 ? stage->heap.bytes : bytes;
    }
    g_assert_cmpuint(stage->heap.bytes, ==, bytes);

    set_int(stage, "vase", "n", 1);

    const guint allocations = stage->heap.allocations;
    set_int(stage, "vase", "n", 2);
    assert_ok(stage, bw_scene_place(stage->scene, bw_scene_find(stage->scene, "hall"),
                                    (bw_pose){ { 1, 2, 3 }, 4 }));
    g_assert_cmpuint(stage->heap.allocations, ==, allocations);
}

static void
test_bad_values(void)
{
    g_autoptr(Stage) stage = stage_new();
    bw_value value;

    write_game(stage);
    load_brick(stage, "loc", NULL);

    bw_scene *scene = stage->scene;
    const bw_entity_id vase = bw_scene_find(scene, "vase");
    g_assert_cmpint(bw_scene_get(scene, vase, bw_scene_find_property(scene, "n", "float"), &value),
                    ==, BW_ERROR_NOT_FOUND);
    g_assert_cmpint(bw_scene_set(scene, vase, bw_scene_find_property(scene, "color", "Color"),
                                 (bw_value){ .integer = 4 }, nobody),
                    ==, BW_ERROR_ARGUMENT);
    g_assert_cmpint(bw_scene_set(scene, vase, bw_scene_find_property(scene, "_scale", "float"),
                                 (bw_value){ .number = 0 }, nobody),
                    ==, BW_ERROR_ARGUMENT);
    g_assert_cmpint(bw_scene_place(scene, vase, (bw_pose){ { NAN, 0, 0 }, 0 }), ==,
                    BW_ERROR_ARGUMENT);
    g_assert_cmpint(bw_scene_fire(scene, vase, "Toggle", nobody), ==, BW_ERROR_NOT_FOUND);
    g_assert_cmpint(bw_scene_send(scene, vase, "Used", nobody), ==, BW_ERROR_NOT_FOUND);
}

typedef struct {
    bw_scene *scene;
    guint calls;
} Echo;

static void
echo(void *user, bw_entity_id entity, const char *input G_GNUC_UNUSED, bw_entity_id by)
{
    Echo *self = user;

    self->calls++;
    g_assert_cmpint(bw_scene_switch(self->scene, "main", false), ==, BW_ERROR_BUSY);
    bw_scene_fire(self->scene, entity, "Used", by);
}

/* Each round doubles, so a limit on depth alone would not end it. */
static void
test_wires_in_a_loop(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "main", "mission", "",
                "<entity id='a' type='Thing'/><entity id='b' type='Thing'/>"
                "<connect from='a' event='Used' to='a' input='Toggle'/>"
                "<connect from='a' event='Used' to='b' input='Toggle'/>"
                "<connect from='b' event='Used' to='a' input='Toggle'/>");
    load_brick(stage, "main", NULL);

    Echo state = { stage->scene, 0 };
    assert_ok(stage, bw_scene_observe(
                         stage->scene,
                         &(bw_scene_observer)BW_SCENE_OBSERVER(.received = echo, .user = &state)));
    g_assert_cmpint(bw_scene_fire(stage->scene, bw_scene_find(stage->scene, "a"), "Used", nobody),
                    ==, BW_ERROR_CASCADE);
    g_assert_cmpuint(state.calls, ==, 64);
    bw_scene_forget(stage->scene, &state);
    assert_ok(stage, bw_scene_fire(stage->scene, bw_scene_find(stage->scene, "a"), "Used", nobody));
}

/* A halt runs in the middle of a switch, and may do anything. */
static void
test_halts_during_a_switch(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(
        stage, "loc", "location", "",
        "<tree name='T'><Finally><Idle/><Sequence><Log text='{Id(self)}:{GetInt(self, \"n\")}'/>"
        "<Destroy entity=\"{Find('hall')}\"/>"
        "<Repeat count='200'><Spawn type='Thing' at='0 0 0'/></Repeat></Sequence></Finally></tree>"
        "<entity id='hall'/><entity id='saboteur' type='Thing' tree='T'/>");
    write_brick(stage, "party", "ambient", "loc",
                "<delete entity='saboteur'/><entity id='guest' type='Actor' parent='hall'/>"
                "<entity id='hat' parent='guest'/><override entity='hall' property='position' "
                "value='1 1 1'/>");
    load_brick(stage, "loc", NULL);
    assert_text(update(stage), "");
    load_brick(stage, "party", "loc");
    assert_text(update(stage), "saboteur:100");
    g_assert_cmpuint(count_entities(stage), ==, 200);
    assert_ok(stage, bw_scene_switch(stage->scene, "party", false));
    g_assert_cmpuint(count_entities(stage), ==, 201);
}

static void
test_stranger_in_old_slot(void)
{
    g_autoptr(Stage) stage = stage_new();
    bw_entity_id stranger, other;
    bw_entity_info info;

    write_brick(stage, "yard", "location", "", "<entity id='crate' type='Thing'/>");
    load_brick(stage, "yard", NULL);
    assert_ok(stage, bw_entity_create(stage->world, NULL, &other));
    assert_ok(stage, bw_scene_switch(stage->scene, "yard", false));
    assert_ok(stage, bw_entity_create(stage->world, NULL, &stranger));
    assert_ok(stage, bw_entity_destroy(stage->world, other));
    assert_ok(stage, bw_scene_switch(stage->scene, "yard", true));

    g_assert_cmpuint(bw_scene_find(stage->scene, "crate").generation, ==, stranger.generation);
    g_assert_false(bw_scene_describe(stage->scene, stranger, &info));
    assert_ok(stage, bw_entity_destroy(stage->world, stranger));
    g_assert_cmpuint(count_entities(stage), ==, 1);
}

void
add_runtime_tests(void)
{
    g_test_add_func("/runtime/stranger-in-old-slot", test_stranger_in_old_slot);
    g_test_add_func("/runtime/late-brick", test_late_brick);
    g_test_add_func("/runtime/late-brick-keeps-patches", test_late_brick_keeps_patches);
    g_test_add_func("/runtime/refusals", test_refusals);
    g_test_add_func("/runtime/cycle-across-versions", test_cycle_across_versions);
    g_test_add_func("/runtime/ring-across-versions", test_ring_across_versions);
    g_test_add_func("/runtime/enum-across-versions", test_enum_across_versions);
    g_test_add_func("/runtime/order-of-children", test_order_of_children);
    g_test_add_func("/runtime/spawn-and-attach", test_spawn_and_attach);
    g_test_add_func("/runtime/steady-memory", test_steady_memory);
    g_test_add_func("/runtime/bad-values", test_bad_values);
    g_test_add_func("/runtime/wires-in-a-loop", test_wires_in_a_loop);
    g_test_add_func("/runtime/halts-during-a-switch", test_halts_during_a_switch);
}
