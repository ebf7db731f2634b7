/* Starting, dynamic bricks, and the scenery that follows. */
#include "export/scenery.h"
#include "model/level/edits.h"
#include "suite.h"

#define WALKER                                                                                     \
    "<action name='Wave'/>"                                                                        \
    "<tree name='Stroll'><Sequence><Wave/><Log text='Off'/><Spawn type='Mesh' at='3 3 0'/>"        \
    "<MoveTo target='0 8 0' speed='2'/><Wait seconds='99'/></Sequence></tree>"                     \
    "<tree name='Other'><Wait seconds='99'/></tree>"                                               \
    "<entity id='ann' name='Ann' tree='Stroll'/><entity id='bob' tree='Other'/>"

static void
test_errors_keep_it_from_starting(void)
{
    g_autoptr(Game) game = game_new(BRICK("<entity id='a' type='Nothing'/>"));

    g_assert_cmpint(bw_play_get_state(game->play), ==, BW_TRIAL_STOPPED);
    g_assert_cmpstr(game->told->str, ==, "The level has errors. Fix them first\n");
}

static void
test_restart(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD WALKER));

    for (int round = 0; round < 2; round++) {
        bw_play_advance(game->play, 1);
        g_assert_cmpfloat_with_epsilon(bw_play_get_time(game->play), 1, 1e-3);
        g_assert_cmpfloat_with_epsilon(game_position(game, "ann").y, 2, 0.1);
        g_assert_cmpuint(bw_play_get_cast(game->play)->len, ==, 2);
        g_assert_cmpuint(bw_play_get_spawned(game->play)->len, ==, 1);
        g_assert_true(bw_play_start(game->play, NULL));
    }
    g_assert_cmpstr(game->told->str, ==, "Ann: Off\nAnn: Off\n");
}

static void
test_dynamic_bricks(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD WALKER));
    const char *winter = bw_scratch_write(
        game->scratch, "winter.brick.xml",
        BRICK("<uses href='main.brick.xml'/><delete entity='bob'/><action name='Shiver'/>"
              "<tree name='Cold'><Sequence><Shiver/><Log text='Brr'/><Wait "
              "seconds='99'/></Sequence></tree>"
              "<entity id='snowman' tree='Cold'/>"));

    bw_play_advance(game->play, 1);
    for (int round = 0; round < 4; round++) {
        const gboolean on = round % 2 == 0;

        g_assert_true(bw_stage_switch_brick(game->stage, winter, on));
        bw_play_advance(game->play, 0.5);
        g_assert_cmpint(bw_is_entity(game_find(game, "snowman")), ==, on);
        g_assert_cmpint(bw_is_entity(game_find(game, "bob")), ==, !on);
    }
    g_assert_cmpfloat_with_epsilon(game_position(game, "ann").y, 6, 0.1);
    bw_assert_contains(
        game->told->str,
        "The brick winter is switched on\nsnowman: Brr\nThe brick winter is switched off\n");

    /* One that is on from the start can go off too. */
    bw_stage_switch_brick(game->stage, winter, TRUE);
    g_assert_true(bw_play_start(game->play, NULL));
    g_assert_true(bw_is_entity(game_find(game, "snowman")));
    bw_stage_unload_brick(game->stage, winter);
    g_assert_false(bw_is_entity(game_find(game, "snowman")));
    bw_assert_lacks(game->told->str, "Save to");
}

static void
test_scenery_follows(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD WALKER));
    g_autoptr(BwScenery) scenery = bw_scenery_new(bw_stage_get_unit(game->stage));
    const BwProp *door = bw_scenery_find(scenery, "door");
    const guint count = bw_scenery_props(scenery)->len;

    bw_scenery_follow(scenery, bw_play_get_scene(game->play));
    g_assert_cmpfloat_with_epsilon(door->shape->most.y, 0.05, 1e-4);
    bw_play_advance(game->play, 5);
    g_assert_true(bw_scenery_update(scenery));
    g_assert_cmpfloat_with_epsilon(door->shape->most.y, 1.95, 1e-4);
    g_assert_cmpfloat_with_epsilon(bw_scenery_find(scenery, "ann")->pose.position.y, 8, 0.05);
    g_assert_false(bw_scenery_find(scenery, "floor")->restless);

    const BwProp *spawned = bw_scenery_props(scenery)->pdata[count];
    g_assert_true(spawned->shape && spawned->pose.position.x == 3);
    bw_entity_destroy(bw_scene_world(bw_play_get_scene(game->play)), spawned->live);
    bw_entity_destroy(bw_scene_world(bw_play_get_scene(game->play)), door->live);
    bw_scenery_update(scenery);
    g_assert_cmpuint(bw_scenery_props(scenery)->len, ==, count);
    g_assert_true(door->gone);
}

void
add_world_tests(void)
{
    g_test_add_func("/world/errors-keep-it-from-starting", test_errors_keep_it_from_starting);
    g_test_add_func("/world/restart", test_restart);
    g_test_add_func("/world/dynamic-bricks", test_dynamic_bricks);
    g_test_add_func("/world/scenery-follows", test_scenery_follows);
}
