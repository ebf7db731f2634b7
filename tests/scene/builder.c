/* Bricks that the game makes. */
#include "fixture.h"

static bw_value
text(const char *string)
{
    return (bw_value){ .string = { string, (uint32_t)strlen(string) } };
}

static void
write_location(Stage *stage)
{
    write_brick(stage, "lib", "library", "", "<entity id='hidden'/>");
    write_brick(stage, "loc", "location", "lib",
                "<entity id='hall' position='10 0 0'/><entity id='crate'/>"
                "<entity id='lamp' type='Actor'/><entity id='switch' type='Thing'/>"
                "<connect from='switch' event='Used' to='lamp' input='Toggle'/>");
}

static bw_result
build_mission(Stage *stage, bw_brick *brick)
{
    bw_scene *scene = stage->scene;
    const bw_block ramp = { .vertex_count = 3,
                            .vertices = { { 0, 0, 0 }, { 0, 2, 0 }, { 4, 0, 1 } },
                            .top = 1,
                            .surfaces[BW_SURFACE_TOP] = { "oak.png", 0.25F, 0, 2, 45 } };
    const bw_value route[] = { text("lamp"), text("g") };
    bw_result result = bw_brick_use(brick, "loc");

#define THEN(call) (result = result == BW_OK ? (call) : result)
    THEN(bw_brick_add(brick, &(bw_brick_entity)BW_BRICK_ENTITY(.id = "g", .type = "Actor",
                                                               .name = "Gäst", .parent = "hall",
                                                               .pose = { { 1, 2, 0 }, 30 })));
    THEN(bw_brick_add(brick, &(bw_brick_entity)BW_BRICK_ENTITY(.id = "ramp", .block = &ramp)));
    THEN(bw_brick_set(brick, "g", bw_scene_find_property(scene, "route", "entity[]"),
                      (bw_value){ .list = { route, 2, 0 } }));
    THEN(bw_brick_set(brick, "g", bw_scene_find_property(scene, "_tree", "tree"), text("Greet")));
    THEN(bw_brick_set(brick, "lamp", bw_scene_find_property(scene, "label", "string"),
                      (bw_value){ .string = { "<lit> and more", 5 } }));
    THEN(bw_brick_delete(brick, "crate"));
    THEN(bw_brick_disconnect(brick, "switch", "Used", "lamp", "Toggle"));
    THEN(bw_brick_connect(brick, "switch", "Used", "g", "Toggle"));
    return result;
}

static void
test_same_as_source(void)
{
    g_autoptr(Stage) stage = stage_new();
    bw_brick *brick;
    const void *bytes;
    size_t size;
    bw_block block;

    write_location(stage);
    write_brick(
        stage, "mine", "mission", "loc",
        "<entity id='g' type='Actor' parent='hall' position='1 2 0' rotation='30' tree='Greet'>"
        "<property name='route' value='lamp g'/></entity>"
        "<block id='ramp' vertices='0 0, 0 2, 4 0' top='1' rises='0 0 1'/>"
        "<override entity='lamp' property='label' value='&lt;lit>'/><delete entity='crate'/>");
    load_brick(stage, "mine", NULL);

    g_autofree char *expected = dump_scene(stage);
    close_world(stage);
    add_brick(stage, "loc", NULL);
    assert_ok(stage, bw_brick_create(stage->scene, "mine", BW_BRICK_MISSION, &brick));
    assert_ok(stage, build_mission(stage, brick));
    assert_ok(stage, bw_brick_save(brick, &bytes, &size));
    bw_scratch_write_bytes(stage->scratch, "mine.bwc", bytes, size);
    bw_brick_destroy(brick);

    /* In another world, as on another player's machine. */
    close_world(stage);
    add_brick(stage, "loc", NULL);
    bytes = bw_scratch_read(stage->scratch, "mine.bwc", &size);
    assert_ok(stage, add_bytes(stage, bytes, size));
    assert_ok(stage, bw_scene_switch(stage->scene, "mine", true));
    assert_text(dump_scene(stage), expected);

    const bw_entity_id pressed = bw_scene_find(stage->scene, "switch");
    assert_ok(stage, bw_scene_fire(stage->scene, pressed, "Used", pressed));
    assert_text(update(stage), "g<switch g:7");
    g_assert_true(bw_scene_get_block(stage->scene, bw_scene_find(stage->scene, "ramp"), &block));
    g_assert_cmpstr(block.surfaces[BW_SURFACE_TOP].texture, ==, "oak.png");
    g_assert_cmpfloat(block.surfaces[BW_SURFACE_TOP].angle, ==, 45);
    g_assert_cmpstr(block.surfaces[BW_SURFACE_BOTTOM].texture, ==, "");
    g_assert_false(bw_scene_get_block(stage->scene, pressed, &block));

    g_autoptr(BwOutcome) played =
        bw_test_command(stage->scratch, "compile", "loc.brick.xml", "-o", "loc.bwc", NULL);
    g_autoptr(BwOutcome) run =
        bw_test_command(stage->scratch, "run", "loc.bwc", "--with", "mine.bwc", NULL);
    bw_assert_status(played, 0);
    bw_assert_contains(run->out, "[0.1 s, g] g:7");
}

#define assert_refused(call, reason)                                                               \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpint((call), !=, BW_OK);                                                        \
        bw_assert_contains(bw_scene_error(scene), reason);                                         \
    }                                                                                              \
    G_STMT_END

static void
test_rules(void)
{
    g_autoptr(Stage) stage = stage_new();
    const bw_block flat = { .vertex_count = 2 };
    bw_brick *brick, *low;

    write_location(stage);
    load_brick(stage, "loc", NULL);

    bw_scene *scene = stage->scene;
    const bw_property_id watches = bw_scene_find_property(scene, "watches", "entity");
    assert_ok(stage, bw_brick_create(scene, "low", BW_BRICK_LIBRARY, &low));
    assert_refused(bw_brick_use(low, "loc"), "higher layer");
    bw_brick_destroy(low);
    assert_ok(stage, bw_brick_create(scene, "mine", BW_BRICK_MISSION, &brick));
    assert_refused(bw_brick_use(brick, "moon"), "\"moon\"");
    assert_refused(bw_brick_delete(brick, "crate"), "\"crate\"");
    assert_ok(stage, bw_brick_use(brick, "loc"));
    assert_refused(bw_brick_delete(brick, "hidden"), "\"hidden\"");
    assert_refused(bw_brick_add(brick, &(bw_brick_entity)BW_BRICK_ENTITY(.id = "hall")), "taken");
    assert_refused(bw_brick_add(brick, &(bw_brick_entity)BW_BRICK_ENTITY(.id = "a", .type = "Elf")),
                   "\"Elf\"");
    assert_refused(bw_brick_add(brick, &(bw_brick_entity)BW_BRICK_ENTITY(.id = "a", .parent = "a")),
                   "\"a\"");
    assert_refused(
        bw_brick_add(brick, &(bw_brick_entity)BW_BRICK_ENTITY(.id = "a", .block = &flat)),
        "vertices");
    assert_refused(bw_brick_set(brick, "hall", watches, text("lamp")), "no such property");
    assert_refused(bw_brick_set(brick, "lamp", watches, text("hidden")), "\"hidden\"");
    assert_refused(
        bw_brick_set(brick, "lamp", bw_scene_find_property(scene, "_tree", "tree"), text("Fly")),
        "\"Fly\"");
    assert_refused(bw_brick_connect(brick, "switch", "Toggle", "lamp", "Toggle"), "no event");
    assert_refused(bw_brick_connect(brick, "switch", "Used", "hall", "Toggle"), "no input");

    /* None of that has left a trace. */
    g_autofree char *before = dump_scene(stage);
    const void *bytes;
    size_t size;
    assert_ok(stage, bw_brick_save(brick, &bytes, &size));
    assert_ok(stage, add_bytes(stage, bytes, size));
    assert_ok(stage, bw_scene_switch(scene, NULL, true));
    assert_text(dump_scene(stage), before);
    bw_brick_destroy(brick);
}

/* Returns whether it got through. Whatever fails must leave the scene whole. */
static gboolean
play_with_little_memory(Stage *stage, GBytes *location, const char *first)
{
    bw_brick *brick = NULL;
    const void *bytes = NULL;
    size_t size = 0;
    bw_result result = open_world(stage);

    THEN(add_bytes(stage, g_bytes_get_data(location, NULL), g_bytes_get_size(location)));
    THEN(bw_scene_switch(stage->scene, "loc", true));
    if (stage->scene && !bw_scene_brick(stage->scene, 0))
        g_assert_cmpuint(count_entities(stage), ==, 0);
    THEN(bw_brick_create(stage->scene, "mine", BW_BRICK_MISSION, &brick));
    THEN(build_mission(stage, brick));
    THEN(bw_brick_save(brick, &bytes, &size));
    THEN(add_bytes(stage, bytes, size));
    bw_brick_destroy(brick);
    if (result != BW_OK)
        return FALSE;
    THEN(bw_scene_switch(stage->scene, "mine", true));
    THEN(bw_scene_spawn(
        stage->scene,
        &(bw_spawn_def)BW_SPAWN_DEF(.type = bw_scene_find_type(stage->scene, "Actor"), .id = "s",
                                    .parent = bw_scene_find(stage->scene, "g")),
        NULL));
    THEN(bw_scene_switch(stage->scene, "mine", false));
    stage->heap.fail_at = 0;
    assert_ok(stage, bw_scene_switch(stage->scene, "mine", false));
    assert_text(dump_scene(stage), first);
    return result == BW_OK;
}

static void
test_memory_runs_out(void)
{
    g_autoptr(Stage) stage = stage_new();
    guint failures = 0;

    write_location(stage);
    load_brick(stage, "loc", NULL);

    g_autofree char *first = dump_scene(stage);
    g_autoptr(GBytes) location = compile_brick(stage, "loc", NULL);
    for (guint at = 1;; at++) {
        close_world(stage);
        stage->heap = (Heap){ .fail_at = at };
        failures += !play_with_little_memory(stage, location, first);
        if (stage->heap.allocations < at)
            break;
    }
    g_assert_cmpuint(failures, >, 100);
}

void
add_builder_tests(void)
{
    g_test_add_func("/builder/same-as-source", test_same_as_source);
    g_test_add_func("/builder/rules", test_rules);
    g_test_add_func("/builder/memory-runs-out", test_memory_runs_out);
}
