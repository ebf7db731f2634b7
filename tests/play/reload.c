/* Saved edits reach the running level. */
#include "model/level/edits.h"
#include "suite.h"

#define TREES(steps)                                                                               \
    "<brickwork format='1' library='true'><import href='brickwork:scene'/><action name='Wave'/>\n" \
    "<tree name='Stroll'><Sequence _id='s'>\n" steps "\n</Sequence></tree></brickwork>"
#define WALK "<MoveTo _id='m' target='15 0 0' speed='1'/>"
#define REST "<Wait _id='w' seconds='99'/>"

static Game *
open_stroll(void)
{
    BwScratch *scratch = bw_scratch_new();

    bw_scratch_write(scratch, "trees.xml", TREES(WALK));

    Game *game = game_open(scratch, bw_scratch_write(scratch, "main.brick.xml",
                                                     BRICK("<import href='trees.xml'/>" YARD
                                                           "<entity id='ann' tree='Stroll'/>"
                                                           "<entity id='bob'/>")));
    g_assert_cmpstr(game->told->str, ==, "");
    bw_play_advance(game->play, 1);
    return game;
}

static void
wait_until_told(Game *game, const char *text)
{
    const gint64 deadline = g_get_monotonic_time() + 30 * G_TIME_SPAN_SECOND;

    while (!strstr(game->told->str, text) && g_get_monotonic_time() < deadline)
        g_main_context_iteration(NULL, TRUE);
    bw_assert_contains(game->told->str, text);
}

static void
save_trees(Game *game, const char *text, const char *answer)
{
    g_string_truncate(game->told, 0);
    bw_scratch_write(game->scratch, "trees.xml", text);
    wait_until_told(game, answer);
}

static void
count(guint *counter)
{
    ++*counter;
}

static void
test_trees(void)
{
    g_autoptr(Game) game = open_stroll();
    guint reloads = 0;

    g_signal_connect_swapped(game->play, "reloaded", G_CALLBACK(count), &reloads);
    save_trees(game, TREES("<Log _id='l' text='Again'/>" WALK), "Reloaded. Everything goes on");
    bw_play_advance(game->play, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "ann").x, 2, 0.1);
    bw_assert_lacks(game->told->str, "Again");

    save_trees(game, TREES("<Wave _id='v'/><Log _id='l' text='Again'/>" REST), "The Log says");
    bw_assert_contains(game->told->str, "\ntrees.xml:3: halted: MoveTo in Stroll\n");
    bw_assert_contains(game->told->str, "trees.xml:2: restarted: Sequence in Stroll\n");
    bw_play_advance(game->play, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "ann").x, 2, 0.1);
    bw_assert_contains(game->told->str, "ann: Again");
    g_assert_cmpuint(reloads, ==, 2);
}

static void
test_broken_edits(void)
{
    g_autoptr(Game) game = open_stroll();

    save_trees(game, TREES("<Nothing/>"), "goes on without the change: The level has errors");
    save_trees(game, "<brickwork", "goes on without the change: The level has errors");
    bw_play_advance(game->play, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "ann").x, 2, 0.1);
    save_trees(game, TREES(REST), "halted: MoveTo");
}

static void
test_edits_wait_for_a_save(void)
{
    g_autoptr(Game) game = open_stroll();
    g_autoptr(GError) error = NULL;
    BwDraft *draft = bw_stage_get_draft(game->stage);

    bw_stage_select_one(game->stage, bw_stage_find(game->stage, "bob"));
    g_assert_true(bw_stage_delete(game->stage, bw_stage_get_selection(game->stage)));
    g_assert_true(bw_stage_place(game->stage, NULL, (bw_pose){ 0 }, NULL));
    g_assert_cmpstr(game->told->str, ==, "Save to bring the edits into the running level\n");
    g_assert_true(bw_is_entity(game_find(game, "bob")));

    g_assert_true(bw_draft_save(draft, bw_draft_get_path(draft), &error));
    wait_until_told(game, "main.brick.xml: dropped: entity “bob”\n");
    g_assert_false(bw_is_entity(game_find(game, "bob")));
    bw_play_advance(game->play, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "ann").x, 2, 0.1);
}

static void
test_a_tree_for_an_entity(void)
{
    g_autoptr(Game) game = open_stroll();

    g_assert_cmpuint(bw_play_get_cast(game->play)->len, ==, 1);
    bw_scratch_write(game->scratch, "main.brick.xml",
                     BRICK("<import href='trees.xml'/>" YARD "<entity id='ann' tree='Stroll'/>"
                           "<entity id='bob' tree='Stroll' position='5 0 0'/>"));
    wait_until_told(game, "Reloaded. Everything goes on");
    g_assert_cmpuint(bw_play_get_cast(game->play)->len, ==, 2);
    bw_play_advance(game->play, 1);
    g_assert_cmpfloat_with_epsilon(game_position(game, "bob").x, 6, 0.1);
}

void
add_reload_tests(void)
{
    g_test_add_func("/reload/trees", test_trees);
    g_test_add_func("/reload/broken-edits", test_broken_edits);
    g_test_add_func("/reload/edits-wait-for-a-save", test_edits_wait_for_a_save);
    g_test_add_func("/reload/a-tree-for-an-entity", test_a_tree_for_an_entity);
}
