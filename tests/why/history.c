/* Steps, statuses, variables and heat. */
#include "watched.h"

#define HOSTS "<action name='Go'/><condition name='Armed'/><var name='n' type='int' scope='agent'/>"

static char *
list_steps(const Watched *watched, guint32 frame)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < bw_agent_history_count_steps(watched->history, frame); i++) {
        const BwHistoryStep *step = bw_agent_history_get_step(watched->history, frame, i);
        g_autofree char *line = bw_history_step_describe(step);

        g_string_append_printf(text, "%u %s; ", step->depth, line);
    }
    return g_string_free(text, FALSE);
}

static char *
list_variables(const Watched *watched, BwMoment moment)
{
    g_autoptr(GArray) variables = bw_agent_history_get_variables(watched->history, moment);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < variables->len; i++) {
        const BwVariableState *variable = &g_array_index(variables, BwVariableState, i);
        g_autofree char *write = bw_write_describe(&variable->write);

        g_string_append_printf(
            text, "%s%s%s=%s%s%s; ", variable->call ? variable->call->info->id : "",
            variable->call ? "." : "", variable->name, variable->value, *write ? " " : "", write);
    }
    return g_string_free(text, FALSE);
}

#define assert_text(call, expected)                                                                \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *text_ = call;                                                             \
        g_assert_cmpstr(text_, ==, expected);                                                      \
    }                                                                                              \
    G_STMT_END

static BwNodeOutcome
outcome_of(const Watched *watched, BwMoment moment, const char *id)
{
    return bw_agent_history_get_outcome(
        watched->history, moment, bw_agent_history_find(watched->history, moment, "T", id), NULL);
}

static void
test_steps(void)
{
    g_autoptr(Watched) watched = watched_new(
        HOSTS
        "<tree name='T'><Sequence><Script code='n += 1' _id='s'/><Go _id='g'/></Sequence></tree>");

    watched_set(watched, "n", "int", (bw_value){ .integer = 4 }, "a gift");
    watched_update(watched, 2);
    watched_replay(watched);
    assert_text(list_steps(watched, 1),
                "0 The game sets n to 4; 0 Sequence starts; 1 Script starts; 2 n becomes 5; "
                "1 Script succeeds; 1 Go starts; 1 Go is running; 0 Sequence is running; ");
    assert_text(list_variables(watched, (BwMoment){ 1, 0 }), "n=0; ");
    assert_text(list_variables(watched, (BwMoment){ 1, 3 }), "n=4 by the game at 1 s: a gift; ");
    assert_text(list_variables(watched, (BwMoment){ 1, 4 }), "n=5 by Script (line 1) at 1 s; ");
    g_assert_cmpint(outcome_of(watched, (BwMoment){ 1, 2 }, "s"), ==, BW_OUTCOME_NONE);
    g_assert_cmpint(outcome_of(watched, (BwMoment){ 1, 4 }, "s"), ==, BW_OUTCOME_RUNNING);
    g_assert_cmpint(outcome_of(watched, (BwMoment){ 1, 5 }, "s"), ==, BW_OUTCOME_SUCCESS);
    g_assert_cmpint(outcome_of(watched, BW_END_OF(2), "s"), ==, BW_OUTCOME_SUCCESS);
    assert_text(watched_why(watched, (BwMoment){ 1, 4 }, "g"),
                "Go did not run: the tick of Sequence (line 1) is still under way");
}

/* A question may come at any step, also in the middle of a halt. */
static void
test_every_moment(void)
{
    static const char *const ids[] = { "a", "b", "c", "d", "e", "f", "g", "h", "i" };
    g_autoptr(Watched) watched = watched_new(
        HOSTS
        "<tree name='T'><Parallel _id='a'>"
        "<Selector><If test='n == 2' abort='both' _id='b'><Go/></If><Go _id='c'/></Selector>"
        "<Switch on='n'><Case is='1'><Finally><Go _id='d'/><Succeed _id='e'/></Finally></Case>"
        "<Default><Go/></Default></Switch>"
        "<ReactiveIfElse><Check test='n > 1'/><Go _id='f'/><Go _id='g'/></ReactiveIfElse>"
        "<StateMachine><State name='A'><Go _id='h'/><Transition test='n > 1' to='B'/></State>"
        "<State name='B' _id='i'/></StateMachine>"
        "<Loop><Script code='n += 1'/></Loop></Parallel></tree>");

    watched_update(watched, 4);
    watched_replay(watched);
    for (BwMoment at = { 1, 0 }; at.frame <= 4; at.frame++) {
        for (at.steps = 0; at.steps <= bw_agent_history_count_steps(watched->history, at.frame);
             at.steps++) {
            for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
                g_autofree char *text = watched_why(watched, at, ids[i]);

                g_assert_null(strstr(text, "(null)"));
                g_assert_null(strstr(text, "does not show"));
            }
        }
    }
}

static void
test_calls(void)
{
    g_autoptr(Watched) watched = watched_new(
        HOSTS "<tree name='Count'><in name='by' type='int'/><var name='sum' type='int'/>"
              "<Script code='sum += by' _id='s'/></tree>"
              "<tree name='T'><Selector><Invert><Count by='1' _id='x'/></Invert>\n"
              "<Count by='5' _id='y'/>\n<Count by='9' _id='z'/></Selector></tree>");

    watched_update(watched, 2);
    watched_replay(watched);
    assert_text(
        list_variables(watched, BW_END_OF(2)),
        "x.sum=2 by Script (line 1) at 2 s; y.sum=10 by Script (line 1) at 2 s; z.sum=0; n=0; ");

    g_autoptr(GPtrArray) all =
        bw_agent_history_find_all(watched->history, BW_END_OF(2), "Count", "s");
    g_assert_cmpuint(all->len, ==, 3);
    g_assert_true(bw_agent_history_find(watched->history, BW_END_OF(2), "Count", "s") ==
                  all->pdata[1]);
    g_assert_cmpstr(((BwNodeRef *)all->pdata[2])->call->info->id, ==, "z");
    g_assert_cmpint(
        bw_agent_history_get_outcome(watched->history, BW_END_OF(2), all->pdata[2], NULL), ==,
        BW_OUTCOME_NONE);
}

static void
test_reload(void)
{
    g_autoptr(Watched) watched = watched_new(
        HOSTS
        "<tree name='T'><Selector _id='s'><If test='n > 5' abort='lower' _id='i'><Go _id='a'/></If>"
        "<Go _id='b'/></Selector></tree>");

    watched_update(watched, 2);
    assert_ok(fixture_replace(
        watched->fixture, HOSTS
        "<tree name='T'><Selector _id='s'><If test='n > 7' abort='lower' _id='i'><Go _id='a'/></If>"
        "<Go _id='b'/><Go _id='c'/></Selector></tree>"));
    watched_update(watched, 1);
    watched_replay(watched);
    assert_why(watched, 2, "a", "Go did not run: n > 5 was false (n = 0)");
    assert_why(watched, 3, "a", "Go did not run: n > 7 was false (n = 0)");
    g_assert_true(bw_agent_history_find(watched->history, BW_END_OF(1), "T", "b") ==
                  bw_agent_history_find(watched->history, BW_END_OF(3), "T", "b"));
    g_assert_cmpuint(bw_heat_get(watched->heat, "T", "b").ticks, ==, 3);

    g_autoptr(BwReason) absent =
        bw_why(watched->history, BW_END_OF(1),
               bw_agent_history_find(watched->history, BW_END_OF(3), "T", "c"));
    assert_text(bw_reason_describe(absent), "Go did not run: the program did not have it then");
}

static void
test_reload_turns_a_branch_over(void)
{
    static const char before[] =
        HOSTS "<tree name='T'><Selector _id='root'><If test='n > 0' _id='x'><Once _id='y'>"
              "<Armed _id='gone'/></Once></If><Go _id='g'/></Selector></tree>";
    static const char after[] =
        HOSTS "<tree name='T'><Selector _id='root'><Go _id='g'/><Once _id='y'>"
              "<If test='n > 0' _id='x'><Armed _id='new'/></If></Once></Selector></tree>";
    static const char *const ids[] = { "gone", "new", "x", "y" };

    for (gsize first = 0; first < G_N_ELEMENTS(ids); first++) {
        g_autoptr(Watched) watched = watched_new(before);

        watched_update(watched, 1);
        assert_ok(fixture_replace(watched->fixture, after));
        watched_update(watched, 1);
        watched_replay(watched);
        /* Which program a node is first found in depends on what has been asked before. */
        for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
            g_autofree char *why =
                watched_why(watched, BW_END_OF(2), ids[(first + i) % G_N_ELEMENTS(ids)]);

            g_assert_nonnull(strstr(why, " did not run: Go "));
        }
    }
}

static void
test_limit(void)
{
    g_autoptr(Watched) watched =
        watched_new(HOSTS "<tree name='T'><Sequence><Script code='n = 1' _id='s'/>"
                          "<If test='n == 1' abort='self'><Go _id='g'/></If></Sequence></tree>");
    guint32 first, last;

    watched->limit = 32 << 10;
    watched_update(watched, 300);
    watched_replay(watched);
    g_assert_true(bw_agent_history_get_span(watched->history, &first, &last));
    g_assert_cmpuint(last, ==, 300);
    g_assert_cmpuint(last - first, >, 5);
    g_assert_cmpuint(last - first, <, 40);
    g_assert_null(bw_agent_history_get_step(watched->history, first - 1, 0));

    /* What still holds outlasts the frame that it came from. */
    assert_text(list_variables(watched, BW_END_OF(first)), "n=1 by Script (line 1) at 1 s; ");
    g_assert_cmpint(outcome_of(watched, BW_END_OF(last), "s"), ==, BW_OUTCOME_SUCCESS);
    assert_why(watched, last, "g", "Go is running: the game has not finished it");
}

static void
test_heat(void)
{
    g_autoptr(Watched) watched = watched_new(
        HOSTS "<tree name='Walk'><Go _id='g'/></tree><tree name='T'>"
              "<If test='n == 0 and Armed()' abort='self' _id='i'><Walk _id='w'/></If></tree>");

    fixture_spawn(watched->fixture, "T", 0);
    watched_update(watched, 3);
    watched_replay(watched);

    const BwCost guard = bw_heat_get(watched->own_heat, "T", "i");
    const BwCost go = bw_heat_get(watched->own_heat, "Walk", "g");
    g_assert_cmpuint(guard.ticks, ==, 3);
    g_assert_cmpuint(guard.host_calls, ==, 3);
    /* A tick, two reads, two clauses and a call. */
    g_assert_cmpuint(guard.work, ==, (guint64)3 * (5 + BW_HEAT_HOST_CALL));
    g_assert_cmpuint(go.work, ==, (guint64)3 * (1 + BW_HEAT_HOST_CALL));
    g_assert_cmpuint(bw_heat_get(watched->own_heat, "T", "w").total_work, ==, 3 + go.work);
    g_assert_cmpuint(guard.total_work, ==, guard.work + 3 + go.work);
    g_assert_cmpuint(bw_heat_get_peak(watched->heat, NULL).total_work, ==, 2 * guard.total_work);
    g_assert_cmpuint(bw_heat_get_peak(watched->heat, "Walk").work, ==, 2 * go.work);

    g_autoptr(GArray) list = bw_heat_list(watched->heat);
    g_assert_cmpuint(list->len, ==, 3);
    g_assert_cmpstr(g_array_index(list, BwNodeCost, 0).node->id, ==, "i");
    bw_heat_clear(watched->heat);
    g_assert_cmpuint(bw_heat_get(watched->heat, "T", "i").ticks, ==, 0);
}

void
add_history_tests(void)
{
    g_test_add_func("/history/steps", test_steps);
    g_test_add_func("/history/every-moment", test_every_moment);
    g_test_add_func("/history/calls", test_calls);
    g_test_add_func("/history/reload", test_reload);
    g_test_add_func("/history/reload-turns-a-branch-over", test_reload_turns_a_branch_over);
    g_test_add_func("/history/limit", test_limit);
    g_test_add_func("/history/heat", test_heat);
}
