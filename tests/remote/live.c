/* A session with a world in this process. */
#include "game.h"

#include <brickwork/record.h>

static void
test_breakpoints(void)
{
    static const struct {
        BwBreakpoint breakpoint;
        int guard; /* Or -1 for all. */
        const char *first, *second;
    } cases[] = {
        { { 0, BW_BREAK_START, "Guard", "flee", NULL, { 0 } },
          -1,
          "4: start flee",
          "5: start flee" },
        { { 0, BW_BREAK_HALT, "Guard", "flee", NULL, { 0 } }, 1, "7: halt flee", "17: halt flee" },
        { { 0, BW_BREAK_SUCCESS, "Guard", "count", NULL, { 0 } },
          2,
          "6: success count",
          "16: success count" },
        { { 0, BW_BREAK_FAILURE, "Guard", "afraid", NULL, { 0 } }, 0, "1: failure afraid", NULL },
        { { 0, BW_BREAK_WRITE, NULL, NULL, "flights", { 0 } },
          -1,
          "4: write flights",
          "5: write flights" },
        { { 0, BW_BREAK_SET, NULL, NULL, "danger", { 0 } }, 2, "6: set danger", "8: set danger" },
        { { 0, BW_BREAK_SET, NULL, NULL, "alarm", { 0 } }, -1, "8: set alarm", NULL },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = game_new(NULL);
        g_autoptr(BwDebugSession) session = game_join(game, NULL);
        BwBreakpoint breakpoint = cases[i].breakpoint;

        if (cases[i].guard >= 0)
            breakpoint.agent = game->guards[cases[i].guard];

        const guint id = bw_debug_session_add_breakpoint(session, &breakpoint);
        game_assert_held(game, session, cases[i].first);
        g_assert_cmpuint(bw_debug_session_get_hit(session)->id, ==, id);
        if (cases[i].second) {
            bw_debug_session_continue(session);
            game_assert_held(game, session, cases[i].second);
        }
        bw_debug_session_remove_breakpoint(session, id);
        bw_debug_session_continue(session);
        WAIT_UNTIL(!game_play(game, session) && bw_debug_session_get_cursor(session).frame > 30);
        g_assert_true(bw_debug_session_is_following(session));
        game_assert_undisturbed(game);
    }
}

static void
test_steps(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);

    bw_debug_session_pause(session);
    game_assert_held(game, session, "0: nothing");
    bw_debug_session_step(session);
    game_assert_held(game, session, "1: start root");
    bw_debug_session_step(session);
    game_assert_held(game, session, "1: start afraid");
    bw_debug_session_step_frame(session);
    game_assert_held(game, session, "2: running root");

    /* The past is walked again without the game. */
    bw_debug_session_step_frame_back(session);
    assert_cursor(session, "1: running root");
    bw_debug_session_step_frame(session);
    game_assert_held(game, session, "2: running root");
    g_assert_true(bw_debug_session_poll(session));

    bw_debug_session_close(session);
    g_assert_false(bw_debug_session_poll(session));
    g_assert_null(bw_world_get_recorder(game->fixture->world));
    g_assert_cmpint(bw_debug_session_get_state(session), ==, BW_DEBUG_RECORDED);
    bw_debug_session_step_frame_back(session);
    assert_cursor(session, "1: running root");
}

static void
send_program(BwDebugSession *session, Answers *answers, const char *root, GBytes *taken_bytecode)
{
    g_autoptr(GBytes) bytecode = taken_bytecode;
    const guint before = answers->count;

    bw_debug_session_send_program(session, root, bytecode);
    WAIT_UNTIL(answers->count > before);
}

static void
test_replace(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, NULL);
    Answers answers;

    collect_answers(session, &answers);
    bw_debug_session_add_breakpoint(session, &(BwBreakpoint){ .on = BW_BREAK_START,
                                                              .tree = "Guard",
                                                              .node = "walk",
                                                              .agent = game->guards[2] });
    game_assert_held(game, session, "2: start walk");
    g_string_truncate(game->fixture->log, 0);
    send_program(session, &answers, "case.xml", game_bytecode("<Dance _id='dance'/>"));
    g_assert_true(answers.taken);
    g_assert_cmpstr(answers.text, ==,
                    "case.xml:1: halted: Walk in Guard (3 agents)\n"
                    "case.xml:1: restarted: Sequence in Guard (3 agents)");
    bw_assert_contains(game->fixture->log->str, "[halted walk]");
    game_assert_held(game, session, "2: start walk");

    bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "dance" });
    bw_debug_session_continue(session);
    WAIT_UNTIL(bw_debug_session_get_state(session) == BW_DEBUG_RUNNING);
    game_assert_held(game, session, "4: start dance");
    bw_debug_session_continue_back(session);
    assert_cursor(session, "2: start walk");
}

static bw_result
refuse(void *user G_GNUC_UNUSED, bw_program *old G_GNUC_UNUSED, bw_program *program G_GNUC_UNUSED,
       bw_error *error)
{
    g_strlcpy(error->text, "Not during a match", sizeof error->text);
    return BW_ERROR_BUSY;
}

static void
test_refusals(void)
{
    const bw_remote_def def = BW_REMOTE_DEF(.replace = refuse);
    g_autoptr(Game) game = game_new(NULL);
    g_autoptr(BwDebugSession) session = game_join(game, &def);
    g_autofree char *usual = game_source("<Walk _id='walk'/>");
    g_autofree char *unbound =
        g_strconcat(usual, "<action name='Fly'/><tree name='Bird'><Fly/></tree>", NULL);
    Answers answers;

    collect_answers(session, &answers);
    send_program(session, &answers, NULL, compile_source(usual));
    g_assert_false(answers.taken);
    g_assert_cmpstr(answers.text, ==, "Not during a match");
    send_program(session, &answers, NULL, compile_source(unbound));
    g_assert_cmpstr(answers.text, ==, "The tree \"Bird\" uses \"Fly\", which is not bound");
    send_program(session, &answers, "other.xml", compile_source(usual));
    bw_assert_contains(answers.text, "no program that was compiled from \"other.xml\"");
    WAIT_UNTIL(!game_play(game, session) && game->frame > 12);
    game_assert_undisturbed(game);

    bw_debug_session_close(session);
    send_program(session, &answers, NULL, compile_source(usual));
    g_assert_cmpstr(answers.text, ==, "No game is attached");
}

/* A game that is far ahead is not replayed from the cursor on. */
static void
test_skips(void)
{
    g_autoptr(Game) game = game_new(NULL);
    guint32 first, last;

    for (int i = 0; i < 10000; i++)
        fixture_spawn(game->fixture, "Guard", 0);
    g_assert_cmpuint(fixture_stats(game->fixture).agents, >, 10000);

    g_autoptr(BwDebugSession) session = game_join(game, NULL);
    WAIT_UNTIL(bw_debug_session_get_agents(session)->len == 10000 + GUARDS);
    while (game->frame < 32)
        game_play(game, session);
    WAIT_UNTIL(bw_debug_session_get_cursor(session).frame == 32);
    bw_debug_session_get_heat(session, &first, &last);
    g_assert_cmpuint(first, ==, 32);
    assert_cursor(session, "32: running root");
}

static void
drop(BwDebugSession **session)
{
    g_clear_object(session);
}

static void
test_dropped_by_handler(void)
{
    static const char *const signals[] = { "state-changed", "span-changed", "moved",
                                           "chosen",        "hit",          "programs-changed" };

    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Game) game = game_new(NULL);
        BwDebugSession *session = bw_debug_session_new_for_world(game->fixture->world, NULL);

        g_signal_connect_swapped(session, signals[i], G_CALLBACK(drop), &session);
        bw_debug_session_add_breakpoint(
            session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "flee" });
        WAIT_UNTIL(!session || (game_play(game, session) && FALSE));
        g_assert_null(bw_world_get_recorder(game->fixture->world));
    }
}

void
add_live_tests(void)
{
    g_test_add_func("/live/breakpoints", test_breakpoints);
    g_test_add_func("/live/steps", test_steps);
    g_test_add_func("/live/replace", test_replace);
    g_test_add_func("/live/refusals", test_refusals);
    g_test_add_func("/live/skips", test_skips);
    g_test_add_func("/live/dropped-by-handler", test_dropped_by_handler);
}
