#include "suite.h"

#define PLAYER(at) "<entity id='player' type='Target' position='" at "'/>"

static void
hold_keys(Game *game, float x, float y, double seconds)
{
    bw_play_steer(game->play, x, y);
    bw_play_advance(game->play, seconds);
    bw_play_steer(game->play, 0, 0);
    bw_play_advance(game->play, 0.5);
}

static void
test_speeds(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD PLAYER("0 0 0")));

    hold_keys(game, 1, 0, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").x, 2.2, 0.05);
    bw_play_toggle_crouch(game->play);
    hold_keys(game, 0, -1, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").y, -1.4, 0.05);

    g_autofree char *crouching = bw_play_describe(game->play, game_find(game, "player"));
    g_assert_cmpstr(crouching, ==, "Crouching");
    bw_play_set_running(game->play, TRUE);
    hold_keys(game, 1, 1, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").x, 2.2 + 4.5 / G_SQRT2, 0.08);
}

static void
test_walls_and_doors(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD PLAYER("5 3 0")));

    hold_keys(game, 0, 1, 3);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").x, 5, 0.05);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").y, 4.7, 0.25);

    /* Along the wall, and through its door. */
    hold_keys(game, -1, 1, 5);
    g_assert_cmpfloat(game_position(game, "player").y, >, 6);
    g_assert_true(bw_play_read_flag(game->play, game_find(game, "door"), "open", FALSE));
}

static void
test_without_a_floor(void)
{
    g_autoptr(Game) game = game_new(
        BRICK("<block id='wall' vertices='3 -5, 4 -5, 4 5, 3 5' top='3'/><entity id='player'/>"));

    hold_keys(game, 1, 0, 3);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").x, 2.8, 0.1);
}

static void
test_clicks(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD PLAYER("5 3 0")));
    g_autoptr(GPtrArray) none =
        bw_play_click(game->play, game_find(game, "floor"), (bw_vec3){ 1.2F, 6, 0 });

    g_assert_cmpuint(none->len, ==, 0);
    bw_play_advance(game->play, 5);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").y, 6, 0.05);
    bw_play_use(game->play);
    g_assert_false(bw_play_read_flag(game->play, game_find(game, "door"), "open", TRUE));

    game_order(game, bw_play_list_orders(game->play, game_find(game, "door"), (bw_vec3){ 0 }),
               "Send Lock");
    bw_play_send_player(game->play, (bw_vec3){ 0, 0, 0 });
    bw_play_advance(game->play, 1);
    bw_assert_contains(game->told->str, "A locked door is in the way");

    game_order(game, bw_play_list_orders(game->play, game_find(game, "player"), (bw_vec3){ 0 }),
               "Knock Out player");
    hold_keys(game, 0, 1, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "player").y, 6, 0.05);
}

void
add_steering_tests(void)
{
    g_test_add_func("/steering/speeds", test_speeds);
    g_test_add_func("/steering/walls-and-doors", test_walls_and_doors);
    g_test_add_func("/steering/without-a-floor", test_without_a_floor);
    g_test_add_func("/steering/clicks", test_clicks);
}
