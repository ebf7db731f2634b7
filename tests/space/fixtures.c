/* Blocks, meshes, doors and lights in a scene. */
#include "level.h"
#include "scene/space/block.h"

static void
test_block_source(void)
{
    g_autoptr(Level) level = level_new(
        "<block id='ramp' vertices=' 0 0,0 2 , 4 2, 4e0 0' rises='0 0 1 1' texture='stone'>"
        "<surface side='4' texture='brick' scale='2' offset='0.25 0'/><surface side='top' "
        "angle='90'/></block>");
    bw_block block;

    g_assert_true(bw_scene_get_block(level->scene, level_find(level, "ramp"), &block));
    g_assert_cmpfloat(bw_block_volume(&block), ==, 12);
    /* It was written clockwise, and its fourth side is now the first. */
    g_assert_cmpstr(block.surfaces[BW_SURFACE_SIDES].texture, ==, "brick");
    g_assert_cmpfloat(bw_block_uv(&block, BW_SURFACE_SIDES, AT(4, 0, 3)).u, ==, 2.25);
    g_assert_cmpstr(block.surfaces[BW_SURFACE_TOP].texture, ==, "stone");
    g_assert_cmpfloat(block.surfaces[BW_SURFACE_TOP].angle, ==, 90);
}

static void
test_block_errors(void)
{
    static const char *const cases[][2] = {
        { "vertices='0 0, 1 1'/>", ":18: error: A block has 3 to 14 vertices, not 2" },
        { "vertices='0 0, 2 2, 2 0, 0 2'/>", "crosses itself" },
        { "vertices='0 0, 4 0, 1 1, 0 4'/>",
          ":28: error: The outline of the block is concave at vertex 3" },
        { "vertices='0 0, 1,5 0, 1 1'/>", ":23: error: Vertex 2 needs two numbers" },
        { "vertices='0 0, 1 x, 1 1'/>", ":25: error: “x” is not a number" },
        { "vertices='0 0, 1 nan, 1 1'/>", "“nan” is not a number" },
        { "vertices='0 0, 1e9 0, 1 1'/>", "between -100000 and 100000" },
        { "vertices='0 0, 1 0, 1 1' top='1,5'/>", "has a comma" },
        { "vertices='0 0, 1 0, 1 1' bottom='2'/>", "below its bottom" },
        { "vertices='0 0, 1 0, 1 1' rises='0 1'/>", "“rises” needs 3 numbers, not 2" },
        { "vertices='0 0, 1 0, 1 1, 0 1' rises='0 0 1 0'/>", "not planar" },
        { "vertices='0 0, 1 0, 1 1'><surface side='4'/></block>", "from 1 to 3" },
        { "vertices='0 0, 1 0, 1 1'><surface side='1' scale='0'/></block>", "cannot be 0" },
        { "vertices='0 0, 1 0, 1 1'><surface side='1'/><surface side='1'/></block>",
          "has a surface already" },
        { "/>", "needs a value for “vertices”" },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GString) text = g_string_new("<brick format='1' layer='location'>\n");

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *block = g_strconcat("<block ", cases[i][0], "\n", NULL);
        g_string_append(text, block);
        g_string_insert(text, (gssize)(text->len - strlen(block) + strcspn(block, "/>")),
                        " id='b'");
        g_string_insert_c(text, g_strrstr(text->str, "id='b'") - text->str + 5, (char)('a' + i));
    }
    bw_scratch_write(scratch, "bad.brick.xml", g_string_append(text, "</brick>")->str);

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "check", "bad.brick.xml", NULL);
    bw_assert_status(outcome, 1);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *place = g_strdup_printf("bad.brick.xml:%u:", i + 2);
        bw_assert_contains(outcome->err, place);
        bw_assert_contains(strstr(outcome->err, place), cases[i][1]);
    }
}

static void
test_solids(void)
{
    g_autoptr(Level) level =
        level_new("<type name='Crate' extends='Mesh'/><type name='Porter'/>"
                  "<entity id='room' position='10 0 0' rotation='90' scale='2'/>"
                  "<block id='wall' parent='room' vertices='-1 0, 1 0, 1 0.15, -1 0.15'/>"
                  "<entity id='porter' type='Porter' position='0 5 0'/><entity id='crate' "
                  "type='Crate' parent='porter'/>"
                  "<entity id='fog' type='Mesh' position='3 0 0'><property name='solid' "
                  "value='false'/></entity>");
    bw_ray ray = { .from = { 0, 0, 0.5f }, .to = { 20, 0, 0.5f } };
    bw_hit hit;

    level->space->cast(level->space->user, &ray, 1, &hit);
    assert_near(hit.distance, 9.7, 1e-4);
    assert_near(hit.thickness, 0.3, 1e-4);
    g_assert_cmpuint(hit.entity.slot, ==, level_find(level, "wall").slot);

    level_place(level, "room", AT(10, 30, 0));
    g_assert_false(level_is_blocked(level, ray.from, ray.to));
    level_place(level, "porter", AT(8, 0, 0));
    g_assert_true(level_is_blocked(level, ray.from, ray.to));
    ray.ignored[0] = level_find(level, "porter");
    level->space->cast(level->space->user, &ray, 1, &hit);
    g_assert_false(hit.blocked);

    level_add(level, "more",
              "<delete entity='crate'/><override entity='fog' property='solid' value='true'/>");
    for (int round = 0; round < 2; round++) {
        level_switch(level, "more", round == 0);
        g_assert_cmpint(level_is_blocked(level, AT(0, 0, 0.5f), AT(5, 0, 0.5f)), ==, round == 0);
        g_assert_cmpint(level_is_blocked(level, AT(5, 0, 0.5f), AT(20, 0, 0.5f)), ==, round == 1);
    }
}

static void
test_doors(void)
{
    g_autoptr(Level) level = level_new(
        "<entity id='door' type='Door'/><entity id='lamp' type='Light'/><entity id='ann'/>"
        "<connect from='door' event='Opened' to='lamp' input='Toggle'/>");

    g_assert_true(level_is_blocked(level, AT(0, -1, 1), AT(0, 1, 1)));
    bw_scene_send(level->scene, level_find(level, "door"), "Open", level_find(level, "ann"));
    level_send(level, "door", "Open");
    assert_story(level, "door.Opened(ann) lamp.TurnedOff(ann) ");
    g_assert_false(level_is_blocked(level, AT(0, -1, 1), AT(0, 1, 1)));

    level_send(level, "door", "Lock");
    level_send(level, "door", "Toggle");
    assert_story(level, "door.Closed() door.Rattled() ");
    g_assert_true(level_is_blocked(level, AT(0, -1, 1), AT(0, 1, 1)));

    level_send(level, "door", "Unlock");
    level_send(level, "door", "Toggle");
    level_send(level, "door", "Close");
    assert_story(level, "door.Opened() lamp.TurnedOn() door.Closed() ");
}

static float
light_at(const Level *level, float x, float y)
{
    return level->space->light(level->space->user, AT(x, y, 1));
}

static void
test_light(void)
{
    g_autoptr(Level) level = level_new(DIVIDED);

    g_assert_cmpfloat(light_at(level, 0, 0), ==, 1);
    level_add(level, "lamps",
              "<entity id='shade' type='Mesh' position='0 0 0.5'/><entity id='lamp' type='Light' "
              "position='0 0 1'/>"
              "<entity id='candle' type='Light' position='-4 2 1'><property name='intensity' "
              "value='0.2'/>"
              "<property name='range' value='4'/></entity>");
    level_add(
        level, "moon",
        "<entity id='moon' type='AmbientLight'><property name='level' value='0.1'/></entity>");
    level_switch(level, "lamps", true);
    assert_near(light_at(level, 2, 0), 0.75, 1e-5);
    assert_near(light_at(level, -4, 0), 0.6, 1e-5);
    g_assert_cmpfloat(light_at(level, 0, -8), ==, 0);
    g_assert_cmpfloat(light_at(level, 6, 0), ==, 0);
    level_send(level, "near", "Open");
    assert_near(light_at(level, 6, 0), 0.25, 1e-5);

    level_switch(level, "moon", true);
    assert_near(light_at(level, 6, 0), 0.35, 1e-5);
    g_assert_cmpfloat(light_at(level, 0.6f, 0), ==, 1);
    level_send(level, "lamp", "TurnOff");
    assert_near(light_at(level, 6, 0), 0.1, 1e-5);
    level_switch(level, "moon", false);
    g_assert_cmpfloat(light_at(level, 6, 0), ==, 0);
}

static void
cast_into_fog(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    (void)rays;
    for (uint32_t i = 0; i < count; i++)
        hits[i] = (bw_hit){ .blocked = true };
    ++*(int *)user;
}

static bw_path_status
go_by_corner(void *user, bw_vec3 from, bw_vec3 to, bw_path *path)
{
    /* More points than a walker has room for at first. */
    path->count = 40;
    for (uint32_t i = 0; i < MIN(path->count, path->capacity); i++)
        path->points[i] = i == 0 ? from : i == 39 ? to : *(bw_vec3 *)user;
    return BW_PATH_FOUND;
}

static void
test_replaced(void)
{
    g_autoptr(Level) level =
        level_new(DIVIDED "<entity id='lamp' type='Light' position='0 0 1'/><entity id='ann'/>");
    const bw_entity_id ann = level_find(level, "ann");
    bw_vec3 corner = { 0, -3, 0 };
    int casts = 0;

    g_assert_cmpint(bw_scene_replace_space(level->scene, &(bw_space){ 0 }), ==, BW_ERROR_ARGUMENT);
    g_assert_cmpint(bw_scene_replace_space(level->scene, level->space), ==, BW_OK);
    g_assert_cmpfloat(light_at(level, 2, 0), >, 0);

    /* Each function keeps its own user, and shadows follow the engine's rays. */
    bw_scene_replace_space(level->scene,
                           &(bw_space)BW_SPACE(.cast = cast_into_fog, .user = &casts));
    bw_scene_replace_space(level->scene,
                           &(bw_space)BW_SPACE(.find_path = go_by_corner, .user = &corner));
    g_assert_cmpfloat(light_at(level, 2, 0), ==, 0);
    g_assert_cmpint(casts, ==, 1);

    bw_scene_walk(level->scene, ann, AT(4, -3, 0), 1, 0);
    level_run(level, 80);
    assert_at(level_pose(level, "ann").position, 1, -3, 0);

    /* The engine knows nothing of the lock. */
    corner = AT(4, 0, 0);
    level_send(level, "near", "Lock");
    bw_scene_walk(level->scene, ann, AT(8, 0, 0), 4, 0);
    level_run(level, 80);
    g_assert_cmpint(bw_scene_walk_status(level->scene, ann, NULL), ==, BW_WALK_LOCKED);
    g_assert_cmpfloat(level_pose(level, "ann").position.x, <, 4.9);
}

void
add_fixture_tests(void)
{
    g_test_add_func("/fixtures/block-source", test_block_source);
    g_test_add_func("/fixtures/block-errors", test_block_errors);
    g_test_add_func("/fixtures/solids", test_solids);
    g_test_add_func("/fixtures/doors", test_doors);
    g_test_add_func("/fixtures/light", test_light);
    g_test_add_func("/fixtures/replaced", test_replaced);
}
