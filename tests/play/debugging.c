/* The editor's debugger, on a level that plays. */
#include "suite.h"

#define SENTRY                                                                                     \
    "<var name='alarm' type='bool' scope='world'/>"                                                \
    "<tree name='Sentry'><Selector _id='top'>"                                                     \
    "<If _id='if' test='alarm' abort='both'><Wait _id='hide' _label='Hide' seconds='99'/></If>"    \
    "<Wait _id='idle' _label='Idle' seconds='99'/></Selector></tree>"                              \
    "<tree name='Bell'><Sequence><Wait seconds='0.5'/><Script _id='ring' code='alarm = true'/>"    \
    "<Wait seconds='99'/></Sequence></tree>"                                                       \
    "<entity id='ann' name='Ann' tree='Sentry'/><entity id='bell' tree='Bell'/>"

#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, TRUE)

static BwDebugger *
debugger_of(Game *game)
{
    return bw_play_get_debugger(game->play);
}

static BwDebugSession *
session_of(Game *game)
{
    return bw_debugger_get_session(debugger_of(game));
}

static gboolean
is_held(Game *game)
{
    return bw_debug_session_get_state(session_of(game)) == BW_DEBUG_HELD &&
           !bw_debug_session_is_busy(session_of(game));
}

static const BwNode *
find_node(Game *game, const char *tree, const char *id)
{
    BW_EACH(BwNode, node, bw_unit_find_node(bw_stage_get_unit(game->stage), tree)->nodes) {
        if (g_str_equal(node->id, id))
            return node;
    }
    g_assert_not_reached();
}

static BwMark
mark_of(Game *game, const char *id)
{
    return bw_debugger_get_mark(debugger_of(game), find_node(game, "Sentry", id), NULL);
}

static void
on_reveal(GString *told, const char *tree, const char *id)
{
    g_string_printf(told, "%s/%s", tree, id ? id : "");
}

static void
test_looks_back_on_what_was_played(void)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(Game) game = game_new(BRICK(YARD SENTRY));
    g_autoptr(GPtrArray) links = bw_debug_links_new();
    BwDebugger *debugger = debugger_of(game);

    g_signal_connect_swapped(debugger, "reveal", G_CALLBACK(on_reveal), shown);
    bw_play_advance(game->play, 1);
    game_order(game, bw_play_click(game->play, game_find(game, "ann"), (bw_vec3){ 0 }),
               "Debug the Tree of Ann");
    WAIT_UNTIL(is_held(game));
    g_assert_cmpstr(shown->str, ==, "Sentry/");
    g_assert_cmpstr(bw_debugger_get_agent_name(debugger), ==, "Ann");
    g_assert_cmpint(mark_of(game, "hide"), ==, BW_MARK_RUNNING);
    g_assert_cmpint(mark_of(game, "idle"), ==, BW_MARK_HALTED);

    const GArray *turns = bw_debugger_get_turns(debugger);
    g_assert_cmpuint(turns->len, ==, 1);
    g_assert_cmpstr(g_array_index(turns, BwTurn, 0).doing, ==, "Hide");
    bw_debugger_go_to_turn(debugger, FALSE);
    WAIT_UNTIL(is_held(game));
    bw_debugger_set_subject(debugger, find_node(game, "Sentry", "idle"));

    g_autofree char *why = bw_debugger_dup_why(debugger, links);
    bw_assert_contains(why, "Idle was halted");
    BW_EACH(BwDebugLink, link, links) {
        if (strstr(link->label, "alarm"))
            bw_debugger_follow_link(debugger, link);
    }
    g_assert_cmpstr(shown->str, ==, "Bell/ring");
    bw_debug_session_seek(session_of(game), BW_END_OF(10));
    WAIT_UNTIL(is_held(game));
    g_assert_cmpint(mark_of(game, "idle"), ==, BW_MARK_RUNNING);
    g_assert_cmpint(mark_of(game, "hide"), ==, BW_MARK_NONE);

    bw_debugger_set_heat_view(debugger, BW_HEAT_OF_ALL);
    g_assert_cmpfloat(bw_debugger_get_heat(debugger, find_node(game, "Sentry", "top")), ==, 1);
    g_assert_cmpfloat(bw_debugger_get_heat(debugger, find_node(game, "Sentry", "idle")), <, 1);
    bw_play_stop(game->play);
    g_assert_null(session_of(game));
    g_assert_cmpint(mark_of(game, "idle"), ==, BW_MARK_NONE);
}

static void
test_breakpoint_pauses(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD SENTRY));
    BwDebugger *debugger = debugger_of(game);

    bw_debugger_toggle_node(debugger, find_node(game, "Sentry", "hide"));
    bw_play_set_speed(game->play, 8);
    /* The breakpoint outlasts the first run. */
    for (int run = 0; run < 2; run++) {
        bw_play_set_playing(game->play, TRUE);
        WAIT_UNTIL(is_held(game));
        g_assert_cmpint(bw_play_get_state(game->play), ==, BW_TRIAL_PAUSED);
        g_assert_cmpfloat_with_epsilon(bw_play_get_time(game->play), 0.53, 0.02);
        g_assert_true(bw_debugger_is_at(debugger, find_node(game, "Sentry", "hide")));
        g_assert_true(bw_same_entity(bw_play_get_chosen(game->play), game_find(game, "ann")));

        const double time = bw_play_get_time(game->play);
        bw_debug_session_step_frame(session_of(game));
        WAIT_UNTIL(is_held(game));
        g_assert_cmpfloat_with_epsilon(bw_play_get_time(game->play), time + BW_PLAY_TICK, 1e-3);
        bw_play_step(game->play, 0.1);
        WAIT_UNTIL(is_held(game));
        g_assert_cmpfloat_with_epsilon(bw_play_get_time(game->play), time + 7 * BW_PLAY_TICK, 1e-3);
        g_assert_true(bw_play_start(game->play, NULL));
    }

    /* Without the debugger, nothing holds it. */
    bw_debugger_close(debugger);
    bw_play_advance(game->play, 1);
    g_assert_cmpfloat_with_epsilon(bw_play_get_time(game->play), 1, 1e-3);
}

static const char *
wait_for_warning(Game *game)
{
    gboolean is_warning;

    WAIT_UNTIL(*bw_debugger_get_notice(debugger_of(game), &is_warning));
    g_assert_true(is_warning);
    return bw_debugger_get_notice(debugger_of(game), &is_warning);
}

static void
open_recording(Game *game, GBytes *bytes)
{
    const char *path = bw_scratch_write(game->scratch, "run.bwr", "");

    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), NULL));

    g_autoptr(BwDebugSession) session = bw_debug_session_new_for_file(path);
    bw_debugger_open(debugger_of(game), BW_DEBUGGEE_RECORDING, session);
}

static void
test_recording_and_other_sources(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD SENTRY));
    g_autoptr(Game) edited = game_new(BRICK(YARD "<tree name='Bell'><Fail/></tree>"));
    BwScratch *scratch = bw_scratch_new();
    g_autoptr(Game) stranger =
        game_open(scratch, bw_scratch_write(scratch, "other.brick.xml", BRICK(YARD)));

    bw_play_advance(game->play, 1);

    g_autoptr(GBytes) played = bw_play_dup_recording(game->play);
    open_recording(edited, played);
    bw_assert_contains(wait_for_warning(edited), "“Sentry”, “Bell”");
    g_assert_cmpuint(bw_debug_session_get_cursor(session_of(edited)).frame, ==, 60);

    g_autoptr(GBytes) again = bw_debug_session_dup_recording(session_of(edited));
    g_assert_true(g_bytes_equal(again, played));
    open_recording(stranger, again);
    bw_assert_contains(wait_for_warning(stranger), "The sources of “main.brick.xml” are not");
}

void
add_debugging_tests(void)
{
    g_test_add_func("/play/debugging/looks-back", test_looks_back_on_what_was_played);
    g_test_add_func("/play/debugging/breakpoint", test_breakpoint_pauses);
    g_test_add_func("/play/debugging/recording", test_recording_and_other_sources);
}
