#include "suite.h"

static void
on_told(Game *game, const char *text)
{
    g_string_append_printf(game->told, "%s\n", text);
}

Game *
game_open(BwScratch *scratch, const char *path)
{
    Game *game = g_new0(Game, 1);
    g_autoptr(GError) error = NULL;

    game->scratch = scratch;
    game->told = g_string_new(NULL);
    game->project = bw_project_new();

    BwDraft *draft = bw_project_open(game->project, path, &error);
    g_assert_no_error(error);
    bw_project_hold(game->project, draft);
    game->stage = bw_stage_new(game->project, draft);

    g_autoptr(BwDebugger) debugger = bw_debugger_new(game->project);
    game->play = bw_play_new(game->stage, debugger);
    g_signal_connect_swapped(game->play, "message", G_CALLBACK(on_told), game);
    g_signal_connect_swapped(game->play, "notice", G_CALLBACK(on_told), game);
    g_signal_connect_swapped(game->stage, "refused", G_CALLBACK(on_told), game);
    if (!bw_play_start(game->play, &error))
        on_told(game, error->message);
    return game;
}

Game *
game_new(const char *brick)
{
    BwScratch *scratch = bw_scratch_new();

    return game_open(scratch, bw_scratch_write(scratch, "main.brick.xml", brick));
}

void
game_free(Game *game)
{
    g_object_unref(game->play);
    g_object_unref(game->stage);
    g_object_unref(game->project);
    g_clear_pointer(&game->scratch, bw_scratch_free);
    g_string_free(game->told, TRUE);
    g_free(game);
}

bw_entity_id
game_find(Game *game, const char *id)
{
    return bw_scene_find(bw_play_get_scene(game->play), id);
}

bw_vec3
game_position(Game *game, const char *id)
{
    bw_pose pose;

    g_assert_true(bw_scene_locate(bw_play_get_scene(game->play), game_find(game, id), &pose, NULL));
    return pose.position;
}

void
game_order(Game *game, GPtrArray *orders, const char *label)
{
    g_autoptr(GString) labels = g_string_new("\n");
    g_autofree char *line = g_strdup_printf("\n%s\n", label);

    BW_EACH(BwOrder, order, orders) {
        g_string_append_printf(labels, order->possible ? "%s\n" : "(%s)\n", order->label);
        if (g_str_equal(order->label, label))
            bw_play_give_order(game->play, order);
    }
    bw_assert_contains(labels->str, line);
    g_ptr_array_unref(orders);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_debugging_tests();
    add_household_tests();
    add_preview_tests();
    add_reload_tests();
    add_senses_tests();
    add_steering_tests();
    add_world_tests();
    return g_test_run();
}
