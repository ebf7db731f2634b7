/* Charts where random programs with a few agents do not reach: crowds, sleep, events and memory.
   Charts are invisible, so these look inside to see that there was one. */
#include "core/chart/chart.h"
#include "fixture.h"

#include <brickwork/save.h>

#define CROWD 200
#define FRAMES 120

static const char source[] =
    "<var name='n' type='int'/><var name='range' type='float'/><var name='limit' type='float'/>"
    "<var name='siren' type='int' scope='world'/>"
    "<event name='Shout'/><event name='Hush'/>"
    "<action name='Go'><in name='to' type='int'/></action>"
    "<condition name='Is'/>"
    "<tree name='Limb'><in name='id' type='int'/><Loop><ReactiveSelector>"
    "  <ReactiveSequence><Check test='n == id'/><Go to='{-id}'/></ReactiveSequence>"
    "  <Sequence><Go to='{id}'/><Go to='{id + 10}'/><Wait seconds='2'/></Sequence>"
    "</ReactiveSelector></Loop></tree>"
    "<tree name='Body'><ReactiveSelector>"
    "  <ReactiveSequence><Check test='n > 5'/><Go to='0'/></ReactiveSequence>"
    "  <Parallel><Limb id='1'/><Limb id='2'/><Limb id='3'/><Limb id='4'/><Limb id='5'/></Parallel>"
    "</ReactiveSelector></tree>"
    "<tree name='Asker'><ReactiveSelector><Is/><Go to='20'/></ReactiveSelector></tree>"
    "<tree name='Plain'><Go to='30'/></tree>"
    "<tree name='Nap'><in name='id' type='int'/><Loop><Sequence>"
    "  <WaitUntil test='n == id'/><Go to='{id}'/><Wait seconds='5'/></Sequence></Loop></tree>"
    "<tree name='Sleeper'><Parallel><Nap id='1'/><Nap id='2'/>"
    "  <Sequence><WaitUntil test='range > limit'/><WaitUntil test='siren > 0'/><Go to='3'/>"
    "  </Sequence></Parallel></tree>"
    "<tree name='Listener'><Parallel><Limb id='1'/><Limb id='2'/><StateMachine>"
    "  <State name='Calm'><Transition event='Shout' to='Wary'/><Go to='40'/></State>"
    "  <State name='Wary'><Sequence><WaitFor event='Hush'/><Go to='41'/></Sequence></State>"
    "</StateMachine></Parallel></tree>";

static bool
is_on_chart(const Fixture *f, bw_agent_id agent)
{
    return f->world->agents[agent.slot].flags & BW_AGENT_CHARTED;
}

static uint32_t
count_regions(const Fixture *f, bw_agent_id agent)
{
    const bw_chart *chart = f->world->breeds[f->world->agents[agent.slot].breed]->chart;

    return chart ? chart->region_count : 0;
}

static void
set_float(Fixture *f, bw_agent_id agent, const char *name, float number)
{
    assert_ok(bw_agent_set(f->world, agent, bw_world_find_variable(f->world, name, "float"),
                           (bw_value){ .number = number }));
}

/* ---- Crowds ---- */

/* What it does follows from all that has happened in the frame. */
static bw_status
act_at_random(Fixture *f, bw_call *call)
{
    g_string_append_printf(f->log, "#%u%s", call->agent.slot, call->first ? "!" : "");

    const guint32 roll = (guint32)(f->log->len * 2654435761U + call->agent.slot * 40503U) >> 12;
    if (roll % 600 == 0)
        fixture_set_int(f, (bw_agent_id){ roll / 600 % CROWD, 1 }, "n", (int32_t)(roll / 7 % 7));
    if (roll % 2000 == 1)
        return wait_for_token(f, call);
    return roll % 5 == 0 ? BW_SUCCESS : BW_RUNNING;
}

/* All else that a callback may do to an agent, half of the time its own. */
static bw_status
meddle_at_random(Fixture *f, bw_call *call)
{
    const guint32 roll = (guint32)(f->log->len * 2246822519U + call->agent.slot * 40503U) >> 12;
    const bw_agent_id agent = roll % 2 ? call->agent : (bw_agent_id){ roll / 7 % CROWD, 1 };
    const bw_tree_id tree = bw_world_find_tree(f->world, roll % 3 ? "Body" : "Asker");
    bw_instance_id instance;

    g_string_append_printf(f->log, "#%u=%d", call->agent.slot, bw_agent_status(f->world, agent));
    switch (roll / 2 % 400) {
    case 0:
        assert_ok(bw_agent_spawn(f->world, &(bw_agent_def)BW_AGENT_DEF(.tree = tree), NULL));
        break;
    case 1:
        bw_agent_swap(f->world, agent, tree);
        break;
    case 2:
        if (bw_instance_start(f->world, agent, tree, NULL, 0, &instance) == BW_OK && roll % 5 > 0)
            bw_instance_stop(f->world, instance);
        break;
    case 3:
        bw_agent_set_group(f->world, agent, roll % 5);
        break;
    case 4:
        bw_agent_set_interval(f->world, agent, roll % 3);
        break;
    case 5:
        return bw_call_fault(call, "No");
    case 6:
        if (roll % 5 == 0)
            bw_entity_destroy(f->world, agent);
        break;
    default:
        if (roll % 40 == 0)
            bw_agent_set(f->world, agent, bw_world_find_variable(f->world, "n", "int"),
                         (bw_value){ .integer = (int32_t)(roll / 40 % 7) });
    }
    return roll % 11 < 2 ? BW_SUCCESS : BW_RUNNING;
}

static bw_status
answer_at_random(Fixture *f, bw_call *call G_GNUC_UNUSED)
{
    return f->log->len % 7 == 0 ? BW_SUCCESS : BW_FAILURE;
}

static void
ignore_trace(void *user G_GNUC_UNUSED, const bw_trace *trace G_GNUC_UNUSED)
{
}

static Fixture *
new_crowd(void)
{
    Fixture *f = fixture_new(source, NULL);

    fixture_bind(f, "Go", act_at_random);
    fixture_bind(f, "Is", answer_at_random);
    for (int i = 0; i < CROWD; i++)
        fixture_spawn(f, i < 130 || i % 3 == 0 ? "Body" : i % 9 < 6 ? "Asker" : "Plain", 0);
    return f;
}

static void
play_frame(Fixture *f, guint32 frame)
{
    for (guint32 i = 0; i < 12; i++)
        fixture_set_int(f, (bw_agent_id){ (frame * 37 + i * 53) % CROWD, 1 }, "n",
                        (int32_t)((frame + i * i) % 7));
    if (frame % 4 == 0)
        bw_token_wake(f->world, f->token);
    assert_ok(bw_world_update(f->world, 1));
}

/* The first words are full of agents with many regions, and later ones mix breeds. */
static void
test_a_crowd_does_what_its_code_does(void)
{
    g_autoptr(Fixture) charted = new_crowd();
    g_autoptr(Fixture) traced = new_crowd();
    guint on_chart = 0;

    assert_ok(bw_world_set_tracer(traced->world, ignore_trace, NULL));
    g_assert_cmpuint(count_regions(charted, (bw_agent_id){ 0, 1 }), ==, 6);
    g_assert_cmpuint(count_regions(charted, (bw_agent_id){ 130, 1 }), ==, 1);
    g_assert_cmpuint(count_regions(charted, (bw_agent_id){ 133, 1 }), ==, 0);
    for (guint32 frame = 0; frame < FRAMES; frame++) {
        play_frame(charted, frame);
        play_frame(traced, frame);
        assert_log(charted, traced->log->str);
        g_string_truncate(traced->log, 0);
        for (uint32_t slot = 0; slot < CROWD; slot++) {
            on_chart += is_on_chart(charted, (bw_agent_id){ slot, 1 });
            g_assert_false(is_on_chart(traced, (bw_agent_id){ slot, 1 }));
        }
    }
    g_assert_cmpuint(on_chart, >, CROWD * FRAMES / 2);
    g_assert_cmpuint(on_chart, <, CROWD * FRAMES * 9 / 10);
}

/* Returns their save. */
static GBytes *
assert_updates_alike(Fixture *charted, Fixture *traced)
{
    assert_ok(bw_world_update(traced->world, 1));
    assert_update(charted, traced->log->str);
    g_string_truncate(traced->log, 0);

    g_autoptr(GBytes) expected = fixture_save(traced);
    GBytes *actual = fixture_save(charted);
    g_assert_true(g_bytes_equal(actual, expected));
    return actual;
}

/* A load in the middle puts the clock back. */
static void
test_callbacks_meddle(void)
{
    g_autoptr(Fixture) charted = new_crowd();
    g_autoptr(Fixture) traced = new_crowd();
    g_autoptr(GBytes) early = NULL;
    Fixture *const both[] = { charted, traced };
    guint on_chart = 0;

    fixture_bind(charted, "Go", meddle_at_random);
    fixture_bind(traced, "Go", meddle_at_random);
    assert_ok(bw_world_set_tracer(traced->world, ignore_trace, NULL));
    for (guint32 frame = 0; frame < FRAMES / 2; frame++) {
        g_autoptr(GBytes) latest = assert_updates_alike(charted, traced);

        for (uint32_t slot = 0; slot < CROWD; slot++)
            on_chart += is_on_chart(charted, (bw_agent_id){ slot, 1 });
        if (frame == 10)
            early = g_bytes_ref(latest);
        for (size_t i = 0; frame == 30 && i < G_N_ELEMENTS(both); i++)
            assert_ok(bw_world_load(both[i]->world, g_bytes_get_data(early, NULL),
                                    g_bytes_get_size(early), NULL));
    }
    g_assert_cmpuint(on_chart, >, CROWD * FRAMES / 4);
    g_assert_cmpuint(fixture_stats(charted).agents, >, CROWD);
}

/* ---- Single agents ---- */

static Fixture *
new_with_main(const char *body)
{
    g_autofree char *text = g_strdup_printf("%s<tree name='Main'>%s</tree>", source, body);
    Fixture *f = fixture_new(text, NULL);

    f->other = fixture_spawn(f, "Main", 0);
    g_assert_cmpuint(count_regions(f, f->other), >, 0);
    return f;
}

static void
assert_falls_asleep(Fixture *f, bw_agent_id agent)
{
    for (int i = 0; i < 3; i++)
        assert_ok(bw_world_update(f->world, 0));
    assert_log(f, "");
    g_assert_true(is_on_chart(f, agent));
    g_assert_cmpuint(fixture_stats(f).awake, ==, 0);
}

/* A chart has a truth for neither of the last two tests. */
static void
test_sleep(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Sleeper", 0);

    fixture_bind(f, "Go", succeed);
    g_assert_cmpuint(count_regions(f, agent), ==, 4);
    assert_falls_asleep(f, agent);
    fixture_set_int(f, agent, "n", 2);
    assert_update(f, "Go(to=2)");
    assert_falls_asleep(f, agent);
    assert_ok(bw_world_update(f->world, 4));
    assert_falls_asleep(f, agent);
    assert_update(f, "");
    assert_update(f, "Go(to=2)");

    fixture_set_int(f, agent, "n", 0);
    set_float(f, agent, "limit", 3);
    set_float(f, agent, "range", 2);
    fixture_set_int(f, agent, "siren", 1);
    assert_falls_asleep(f, agent);
    fixture_set_int(f, agent, "siren", 0);
    set_float(f, agent, "limit", 1);
    assert_falls_asleep(f, agent);
    fixture_set_int(f, agent, "siren", 1);
    assert_update(f, "Go(to=3)");
    assert_falls_asleep(f, agent);
}

#define NAPS "<Nap id='1'/><Nap id='2'/><Nap id='3'/>"
#define GUARDED "<Sequence><Check test='n == 9'/><Go to='9'/></Sequence>"
#define BESIDE_NAPS(child) "<Parallel>" child NAPS "</Parallel>"
#define OR_WAIT(guard) "<ReactiveSelector>" guard "<Wait seconds='99'/></ReactiveSelector>"

/* Each does nothing until `n` is 9, though every tick takes steps. Its code would sleep. */
static void
test_sleep_where_code_would(void)
{
    static const char *const bodies[] = {
        BESIDE_NAPS(GUARDED),
        OR_WAIT(BESIDE_NAPS(GUARDED)),
        "<ReactiveSelector halt='late'>" BESIDE_NAPS(GUARDED) "<Wait seconds='99'/>"
                                                              "</ReactiveSelector>",
        BESIDE_NAPS(OR_WAIT("<Timeout seconds='50'>" GUARDED "</Timeout>")),
        BESIDE_NAPS(OR_WAIT("<Timeout seconds='{limit + 50}'>" GUARDED "</Timeout>")),
        "<Parallel success='{n + 4}'>" OR_WAIT(GUARDED) NAPS "</Parallel>",
        "<Parallel success='1'><Skip/>" OR_WAIT(GUARDED) "</Parallel>",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autoptr(Fixture) f = new_with_main(bodies[i]);

        for (int frame = 0; frame < 12; frame++)
            assert_update(f, "");
        if (fixture_stats(f).awake > 0)
            g_test_fail_printf("Awake: %s", bodies[i]);
        fixture_set_int(f, f->other, "n", 9);
        assert_update(f, "Go(to=9)");
        assert_update(f, "Go(to=9)");
        assert_update(f, "Go(to=9)");
        g_assert_true(is_on_chart(f, f->other));
    }
}

/* The Parallel always ends before it comes to its last child. */
static void
test_a_region_that_no_tick_enters(void)
{
    g_autoptr(Fixture) f =
        new_with_main("<Parallel success='1'><Limb id='1'/><Succeed/><Limb id='2'/></Parallel>");

    assert_update(f, "Go(to=1) ~Go");
    g_assert_true(is_on_chart(f, f->other));
}

static void
test_halt_code_starts_and_stops(void)
{
    static const char body[] =
        BESIDE_NAPS("<Finally><Wait seconds='2'/>"
                    "<Sequence><Start tree='Plain'/><Stop tree='Plain'/></Sequence></Finally>");
    g_autoptr(Fixture) charted = new_with_main(body);
    g_autoptr(Fixture) traced = new_with_main(body);

    assert_ok(bw_world_set_tracer(traced->world, ignore_trace, NULL));
    for (int frame = 0; frame < 5; frame++)
        g_bytes_unref(assert_updates_alike(charted, traced));
    g_assert_true(is_on_chart(charted, charted->other));
}

static bw_status
return_idle(Fixture *f G_GNUC_UNUSED, bw_call *call)
{
    return call->first ? BW_RUNNING : BW_IDLE;
}

/* By a chart, and by the shortcut to one action. */
static void
test_an_action_returns_idle(void)
{
    static const char *const trees[] = { "Body", "Plain" };

    for (size_t i = 0; i < G_N_ELEMENTS(trees); i++) {
        g_autoptr(Fixture) f = fixture_new(source, NULL);

        fixture_bind(f, "Go", return_idle);
        fixture_spawn(f, trees[i], 0);
        assert_ok(bw_world_update(f->world, 1));
        assert_ok(bw_world_update(f->world, 1));
        g_assert_cmpstr(f->fault_text, ==, "\"Go\" returned idle, which it may not");
    }
}

static void
test_events_lead_to_poses(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Listener", 0);

    assert_update(f, "Go(to=1) Go(to=2) Go(to=40)");
    assert_ok(bw_agent_deliver(f->world, agent, bw_world_find_event(f->world, "Shout", ""), NULL));
    assert_update(f, "Go(to=1) Go(to=2) ~Go");
    g_assert_true(is_on_chart(f, agent));
    assert_ok(bw_agent_deliver(f->world, agent, bw_world_find_event(f->world, "Hush", ""), NULL));
    assert_update(f, "Go(to=1) Go(to=2) Go(to=41)");
    g_assert_true(is_on_chart(f, agent));
}

static void
test_memory_runs_out(void)
{
    guint failures = 0;

    for (bw_result result = BW_ERROR_MEMORY; result != BW_OK; failures++) {
        g_autoptr(Fixture) f = fixture_new(source, NULL);
        const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(f->world, "Sleeper"));
        bw_agent_id agent;

        f->heap.fail_at = f->heap.allocations + failures + 1;
        result = bw_agent_spawn(f->world, &def, &agent);
        f->heap.fail_at = 0;
        if (result != BW_OK) {
            assert_result(result, BW_ERROR_MEMORY);
            assert_ok(bw_agent_spawn(f->world, &def, &agent));
        }
        assert_falls_asleep(f, agent);
    }
    g_assert_cmpuint(failures, >, 30);
}

void
add_chart_tests(void)
{
    g_test_add_func("/vm/charts/a-crowd-does-what-its-code-does",
                    test_a_crowd_does_what_its_code_does);
    g_test_add_func("/vm/charts/callbacks-meddle", test_callbacks_meddle);
    g_test_add_func("/vm/charts/sleep", test_sleep);
    g_test_add_func("/vm/charts/sleep-where-code-would", test_sleep_where_code_would);
    g_test_add_func("/vm/charts/a-region-that-no-tick-enters", test_a_region_that_no_tick_enters);
    g_test_add_func("/vm/charts/halt-code-starts-and-stops", test_halt_code_starts_and_stops);
    g_test_add_func("/vm/charts/an-action-returns-idle", test_an_action_returns_idle);
    g_test_add_func("/vm/charts/events-lead-to-poses", test_events_lead_to_poses);
    g_test_add_func("/vm/charts/memory-runs-out", test_memory_runs_out);
}
