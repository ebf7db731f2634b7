/* Charts where random programs with a few agents do not reach: crowds, sleep, events and memory.
   Charts are invisible, so these look inside to see that there was one. */
#include "core/chart/chart.h"
#include "fixture.h"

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

/* A word of such agents has more errands than a list holds, and later words mix breeds. */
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

/* ---- Single agents ---- */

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
    g_test_add_func("/vm/charts/sleep", test_sleep);
    g_test_add_func("/vm/charts/events-lead-to-poses", test_events_lead_to_poses);
    g_test_add_func("/vm/charts/memory-runs-out", test_memory_runs_out);
}
