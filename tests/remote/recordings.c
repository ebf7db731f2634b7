/* A session moves through a recording of 30 frames. */
#include "game.h"

static BwDebugSession *
open_recording(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GBytes) bytes = game_record(30);
    BwDebugSession *session = bw_debug_session_new_for_file(bw_scratch_write_bytes(
        scratch, "game.bwr", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));

    settle(session);
    g_assert_cmpstr(bw_debug_session_get_error(session), ==, NULL);
    return session;
}

static bw_agent_id
guard(BwDebugSession *session, guint index)
{
    return g_array_index(bw_debug_session_get_agents(session), BwDebugAgent, index).id;
}

static void
assert_hit(BwDebugSession *session, const char *cursor, guint index, guint breakpoint)
{
    assert_cursor(session, cursor);
    g_assert_cmpuint(bw_debug_session_get_chosen(session).slot, ==, guard(session, index).slot);
    g_assert_nonnull(bw_debug_session_get_hit(session));
    g_assert_cmpuint(bw_debug_session_get_hit(session)->id, ==, breakpoint);
}

static void
test_open(void)
{
    g_autoptr(BwDebugSession) session = open_recording();
    const GArray *agents = bw_debug_session_get_agents(session);
    const BwDebugProgram *program = bw_debug_session_get_programs(session)->pdata[0];
    guint32 first, last;

    g_assert_cmpint(bw_debug_session_get_state(session), ==, BW_DEBUG_RECORDED);
    g_assert_true(bw_debug_session_get_span(session, &first, &last));
    g_assert_cmpuint(first, ==, 0);
    g_assert_cmpuint(last, ==, 30);
    g_assert_cmpint(bw_debug_session_get_time(session, 12), ==, 12000000);
    assert_cursor(session, "30: running root");
    g_assert_cmpuint(agents->len, ==, GUARDS);
    g_assert_cmpstr(g_array_index(agents, BwDebugAgent, 2).name, ==, "Guard 2");
    g_assert_cmpint(g_array_index(agents, BwDebugAgent, 2).status, ==, BW_RUNNING);
    g_assert_cmpstr(program->root, ==, "case.xml");
    g_assert_cmpstr(program->trees[0], ==, "Guard");

    bw_debug_session_seek(session, BW_END_OF(0));
    assert_cursor(session, "0: nothing");
    agents = bw_debug_session_get_agents(session);
    g_assert_cmpint(g_array_index(agents, BwDebugAgent, 2).status, ==, BW_IDLE);
    bw_debug_session_seek(session, (BwMoment){ 1000, 1 });
    assert_cursor(session, "30: running root");
}

/* Scrubbing to and fro counts nothing twice. */
static void
test_heat(void)
{
    g_autoptr(BwDebugSession) session = open_recording();
    guint32 first, last;

    for (guint32 frame = 3; frame <= 30; frame += 9) {
        bw_debug_session_seek(session, BW_END_OF(frame));
        settle(session);

        const BwHeat *heat = bw_debug_session_get_heat(session, &first, &last);
        g_assert_cmpuint(first, ==, 1);
        g_assert_cmpuint(last, ==, 30);
        g_assert_cmpuint(bw_heat_get(heat, "Guard", "count").ticks, ==, 3 * GUARDS);
    }
    bw_debug_session_set_heat_of_all(session, FALSE);
    settle(session);
    g_assert_cmpuint(
        bw_heat_get(bw_debug_session_get_heat(session, NULL, NULL), "Guard", "count").ticks, ==, 3);
}

static void
test_steps(void)
{
    g_autoptr(BwDebugSession) session = open_recording();
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(BwMoment));

    bw_debug_session_seek(session, BW_END_OF(3));
    bw_debug_session_step(session);
    assert_cursor(session, "4: set danger");
    bw_debug_session_step_back(session);
    assert_cursor(session, "3: running root");
    bw_debug_session_step_frame(session);
    bw_debug_session_step_frame(session);
    bw_debug_session_step_frame_back(session);
    assert_cursor(session, "4: running root");

    /* Across a keyframe, each step is visited once, and again on the way back. */
    for (BwMoment at; (at = bw_debug_session_get_cursor(session)).frame < 7; settle(session)) {
        const BwAgentHistory *history = bw_debug_session_get_history(session);
        const gboolean ends = at.steps == bw_agent_history_count_steps(history, at.frame);

        g_array_append_val(way, at);
        bw_debug_session_step(session);
        settle(session);
        g_assert_cmpuint(bw_debug_session_get_cursor(session).steps, ==, ends ? 1 : at.steps + 1);
    }
    g_assert_cmpuint(way->len, >, 15);
    for (guint i = way->len; i-- > 0;) {
        bw_debug_session_step_back(session);
        settle(session);

        const BwMoment at = bw_debug_session_get_cursor(session);
        g_assert_cmpmem(&at, sizeof at, &g_array_index(way, BwMoment, i), sizeof at);
    }
    bw_debug_session_seek(session, BW_END_OF(30));
    bw_debug_session_step(session);
    assert_cursor(session, "30: running root");
}

static void
test_hits(void)
{
    g_autoptr(BwDebugSession) session = open_recording();
    const guint id = bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "flee" });

    for (guint i = 3 * GUARDS; i-- > 0;) {
        g_autofree char *cursor = g_strdup_printf("%u: start flee", i / 3 * 10 + 4 + i % 3);

        bw_debug_session_continue_back(session);
        assert_hit(session, cursor, i % 3, id);
    }
    bw_debug_session_continue_back(session);
    assert_cursor(session, "0: nothing");
    g_assert_null(bw_debug_session_get_hit(session));
    for (guint i = 0; i < 3 * GUARDS; i++) {
        g_autofree char *cursor = g_strdup_printf("%u: start flee", i / 3 * 10 + 4 + i % 3);

        bw_debug_session_continue(session);
        assert_hit(session, cursor, i % 3, id);
    }
    bw_debug_session_continue(session);
    assert_cursor(session, "30: running root");
}

/* All guards start to rest in the first frame. */
static void
test_hits_in_one_frame(void)
{
    g_autoptr(BwDebugSession) session = open_recording();
    const guint id = bw_debug_session_add_breakpoint(
        session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "rest" });

    bw_debug_session_seek(session, BW_END_OF(0));
    for (guint i = 0; i < GUARDS; i++) {
        bw_debug_session_continue(session);
        assert_hit(session, "1: start rest", i, id);
    }
    bw_debug_session_continue_back(session);
    assert_hit(session, "1: start rest", 1, id);

    /* From a step beside a hit, that hit is the next. */
    bw_debug_session_step_back(session);
    bw_debug_session_continue(session);
    assert_hit(session, "1: start rest", 1, id);
    bw_debug_session_step(session);
    bw_debug_session_continue_back(session);
    assert_hit(session, "1: start rest", 1, id);

    /* From the hit's own step, it is not. */
    bw_debug_session_seek(session, bw_debug_session_get_cursor(session));
    bw_debug_session_continue(session);
    assert_hit(session, "1: start rest", 2, id);
}

static void
test_find_root(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    char *files[] = { "../shared/tactics.xml", "units/hero.xml", "game.xml", NULL };
    const BwDebugProgram program = { .root = "game.xml", .files = files };
    const char *root = bw_scratch_write(scratch, "project/level/game.xml", "");
    const char *const near[] = {
        root,
        bw_scratch_write(scratch, "project/level/units/hero.xml", ""),
        bw_scratch_write(scratch, "project/shared/tactics.xml", ""),
        bw_scratch_path(scratch, "project"),
        bw_scratch_path(scratch, "project/level"),
    };

    bw_scratch_write(scratch, "project/other/game.xml", "");
    for (gsize i = 0; i < G_N_ELEMENTS(near); i++) {
        g_autofree char *found = bw_debug_program_find_root(&program, near[i]);
        g_assert_cmpstr(found, ==, root);
    }
    g_assert_null(bw_debug_program_find_root(&program, bw_scratch_path(scratch, "project/other")));
    g_assert_null(
        bw_debug_program_find_root(&program, bw_scratch_path(scratch, "project/other/game.xml")));
}

void
add_recording_tests(void)
{
    g_test_add_func("/recordings/open", test_open);
    g_test_add_func("/recordings/heat", test_heat);
    g_test_add_func("/recordings/steps", test_steps);
    g_test_add_func("/recordings/hits", test_hits);
    g_test_add_func("/recordings/hits-in-one-frame", test_hits_in_one_frame);
    g_test_add_func("/recordings/find-root", test_find_root);
}
