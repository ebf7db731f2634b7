#include "suite.h"

static GPtrArray *
click(Game *game, const char *id)
{
    return bw_play_click(game->play, game_find(game, id), game_position(game, id));
}

static void
test_orders(void)
{
    g_autofree char *path = bw_test_source_path("samples/household/household.brick.xml");
    g_autoptr(Game) game = game_open(NULL, path);
    const bw_entity_id cleo = game_find(game, "cleo");

    game_order(game, click(game, "cleo"), "Give Orders to Cleo");
    game_order(game, click(game, "novel"), "Cleo: Read");
    bw_play_advance(game->play, 12);

    g_autofree char *doing = bw_play_describe(game->play, cleo);
    g_autofree char *reasons = bw_play_explain(game->play, cleo);
    bw_assert_contains(doing, "Read");
    bw_assert_contains(reasons, "Holds Novel.");
    bw_assert_contains(game->told->str, "Cleo picks up Novel");

    game_order(game, click(game, "ben"), "Give Orders to Ben");
    g_autoptr(GPtrArray) orders = click(game, "novel");
    bw_assert_contains(((BwOrder *)orders->pdata[0])->note, "Cleo");

    bw_interactions_set_autonomy(bw_level_interactions(bw_play_get_level(game->play)), cleo, false);
    game_order(game, click(game, "cleo"), "Cancel All That Cleo Does");
    bw_play_advance(game->play, 3);

    g_autofree char *afterwards = bw_play_describe(game->play, cleo);
    bw_assert_lacks(afterwards, "Read");
}

void
add_household_tests(void)
{
    g_test_add_func("/household/orders", test_orders);
}
