/* The link shares its world with the game's recorder and writes, and with other links. */
#include "core/world/world.h"
#include "debug/recording.h"
#include "debug/replay/replay.h"
#include "game.h"

static void
assert_ends_at(bw_recorder *recorder, guint32 frame)
{
    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    bw_replay *replay = bw_replay_create(NULL);
    guint32 first, last;

    assert_ok(
        bw_replay_feed(replay, g_bytes_get_data(recording, NULL), g_bytes_get_size(recording)));
    g_assert_true(bw_replay_get_span(replay, &first, &last));
    g_assert_cmpuint(last, ==, frame);
    assert_ok(bw_replay_seek(replay, last));
    bw_replay_destroy(replay);
}

static void
run_to(Game *game, BwDebugSession *session, guint frame)
{
    while (game->frame < frame) {
        g_assert_false(bw_debug_session_poll(session));
        game_update(game);
    }
    WAIT_UNTIL(bw_debug_session_get_cursor(session).frame == frame ||
               !bw_debug_session_is_live(session));
    g_assert_true(bw_debug_session_is_live(session));
}

static void
test_recorder(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);
    bw_world *world = game->fixture->world;
    bw_recorder *recorder, *second;

    for (guint frame = 4; frame <= 12; frame += 8) {
        assert_ok(bw_recorder_create(world, NULL, &recorder));
        assert_result(bw_recorder_create(world, NULL, &second), BW_ERROR_ARGUMENT);
        run_to(game, session, frame);
        assert_ends_at(recorder, frame);
        bw_recorder_destroy(recorder);
        run_to(game, session, frame + 4);
    }
    assert_ok(bw_recorder_create(world, NULL, &recorder));
    bw_debug_session_close(session);
    g_assert_true(bw_world_get_recorder(world) == recorder);
    game_run(game, 4);
    assert_ends_at(recorder, 20);
    bw_recorder_destroy(recorder);
    g_assert_null(bw_world_get_recorder(world));
    game_assert_undisturbed(game);
}

static void
test_second_link(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);

    bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "flee" });
    run_to(game, session, 3);

    g_autoptr(BwDebugSession) second = bw_debug_session_new_for_world(game->fixture->world, NULL);
    WAIT_UNTIL(bw_debug_session_get_error(second) || bw_debug_session_get_agents(second)->len > 0);
    bw_assert_contains(bw_debug_session_get_message(second), "Another debugger");
    game_update(game);
    game_assert_held(game, session, "4: start flee");
}

/* A write after the update belongs to the next frame, unless its breakpoint goes before that. */
static void
test_hit_while_held(gconstpointer removes)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);
    const guint start = bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "walk" });
    const guint set = bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_SET, .variable = "danger" });

    game_assert_held(game, session, "2: start walk");
    fixture_set_int(game->fixture, game->guards[0], "danger", 1);
    fixture_set_int(game->fixture, game->guards[0], "danger", 0);
    bw_debug_session_remove_breakpoint(session, start);
    if (removes) {
        bw_debug_session_remove_breakpoint(session, set);
        bw_debug_session_add_breakpoint(session,
                                        &(BwBreakpoint){ .on = BW_BREAK_SET, .variable = "alarm" });
    }
    bw_debug_session_continue(session);
    game_assert_held(game, session, removes ? "8: set alarm" : "3: set danger");
}

static void
test_halt_by_a_reload(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);
    g_autoptr(GBytes) edited = game_bytecode("<Dance _id='dance'/>");
    Answers answers;

    collect_answers(session, &answers);
    bw_debug_session_add_breakpoint(session, &(BwBreakpoint){ .on = BW_BREAK_START | BW_BREAK_HALT,
                                                              .tree = "Guard",
                                                              .node = "walk",
                                                              .agent = game->guards[2] });
    game_assert_held(game, session, "2: start walk");
    bw_debug_session_send_program(session, NULL, edited);
    WAIT_UNTIL(answers.count == 1);
    bw_debug_session_continue(session);
    WAIT_UNTIL(game_play(game, session) || game->frame > 3);
    g_assert_cmpuint(game->frame, ==, 3);
    assert_cursor(session, "3: halt walk");
}

/* The clock is moved behind the recorder's back, so the replay cannot follow. */
static void
test_continue_after_a_departure(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);

    bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "absent" });
    bw_debug_session_poll(session);
    game_update(game);
    game->fixture->world->now -= G_USEC_PER_SEC;
    game_update(game);
    bw_debug_session_pause(session);
    WAIT_UNTIL(game_play(game, session));
    bw_assert_contains(bw_debug_session_get_message(session), "departs");
    bw_debug_session_continue(session);
    settle(session);
    g_assert_false(bw_debug_session_poll(session));
}

/* By then, the game may have taken down what its `replace` needs. */
static void
test_nothing_is_obeyed_at_the_end(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);
    g_autoptr(GBytes) edited = game_bytecode("<Dance _id='dance'/>");
    Answers answers;

    collect_answers(session, &answers);
    bw_debug_session_send_program(session, NULL, edited);
    bw_debug_session_close(session);
    g_assert_cmpuint(answers.count, ==, 1);
    g_assert_false(answers.taken);
    game_run(game, 12);
    game_assert_undisturbed(game);
}

void
add_sharing_tests(void)
{
    g_test_add_func("/sharing/recorder", test_recorder);
    g_test_add_func("/sharing/second-link", test_second_link);
    g_test_add_data_func("/sharing/hit-while-held", NULL, test_hit_while_held);
    g_test_add_data_func("/sharing/hit-is-removed", "removes", test_hit_while_held);
    g_test_add_func("/sharing/halt-by-a-reload", test_halt_by_a_reload);
    g_test_add_func("/sharing/continue-after-a-departure", test_continue_after_a_departure);
    g_test_add_func("/sharing/nothing-is-obeyed-at-the-end", test_nothing_is_obeyed_at_the_end);
}
