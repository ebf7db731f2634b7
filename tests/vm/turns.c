/* Tick intervals and the budget. */
#include "fixture.h"

#include <brickwork/save.h>
#include <brickwork/schedule.h>
#include <math.h>

static const char source[] =
    "<event name='Ping'/><action name='Act'/><var name='n' type='int' scope='agent'/>"
    "<var name='spent' type='float' scope='agent'/>"
    "<tree name='Counts'><Script code='n += 1; spent += dt()'/></tree>"
    "<tree name='Says'><Log text='{n}'/></tree>"
    "<tree name='Steps'><Log text='{n}:{dt()}'/></tree>"
    "<tree name='Sleeps'><Wait seconds='1000'/></tree>"
    "<tree name='Waits'><Sequence><Log text='from {now()}'/><Wait seconds='4'/>"
    "<Log text='to {now()}'/><Wait seconds='99'/></Sequence></tree>"
    "<tree name='Serves'><Every seconds='3'><Log text='{now()}'/><Wait "
    "seconds='99'/></Every></tree>"
    "<tree name='Listens'><Sequence><WaitFor event='Ping'/><Act/><Log text='done'/>"
    "<Wait seconds='99'/></Sequence></tree>"
    "<tree name='Hears' on='Ping'><Log text='ping'/></tree>";

static bw_agent_id
spawn(Fixture *f, const char *tree, double interval, int number)
{
    const bw_agent_def def =
        BW_AGENT_DEF(.tree = bw_world_find_tree(f->world, tree), .interval = interval);
    bw_agent_id agent;

    assert_ok(bw_agent_spawn(f->world, &def, &agent));
    fixture_set_int(f, agent, "n", number);
    return agent;
}

static void
pass(Fixture *f, int seconds)
{
    while (seconds-- > 0)
        assert_ok(bw_world_update(f->world, 1));
}

static void
test_staggered(void)
{
    enum {
        AGENTS = 1200
    };
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    bw_agent_id agents[AGENTS];
    int before[2] = { 0 };

    for (int i = 0; i < AGENTS; i++)
        agents[i] = spawn(f, "Counts", i % 2 ? 6 : 3, 0);

    const guint allocations = f->heap.allocations;
    for (int update = 0; update < 60; update++) {
        int ticks[2] = { 0 };

        pass(f, 1);
        for (int i = 0; i < AGENTS; i++)
            ticks[i % 2] += fixture_get_int(f, agents[i], "n");
        g_assert_cmpint(ABS(ticks[0] - before[0] - 200), <=, 3);
        g_assert_cmpint(ABS(ticks[1] - before[1] - 100), <=, 3);
        memcpy(before, ticks, sizeof ticks);
    }
    for (int i = 0; i < AGENTS; i++)
        g_assert_cmpint(fixture_get_int(f, agents[i], "n"), ==, i % 2 ? 10 : 20);
    g_assert_cmpuint(f->heap.allocations, ==, allocations);
}

/* Slot 0 is due at whole multiples of its interval. */
static void
test_timers(void)
{
    g_autoptr(Fixture) waits = fixture_new(source, NULL);
    g_autoptr(Fixture) serves = fixture_new(source, NULL);

    spawn(waits, "Waits", 3, 0);
    pass(waits, 12);
    assert_log(waits, "from 3 to 9");
    spawn(serves, "Serves", 2, 0);
    pass(serves, 20);
    assert_log(serves, "2 6 8 12 14 18 20");
}

static void
test_changes(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = spawn(f, "Steps", 3, 0);

    pass(f, 7);
    assert_log(f, "0:3 0:3");
    g_assert_cmpfloat(bw_agent_dt(f->world, agent), ==, 3);
    assert_ok(bw_agent_set_interval(f->world, agent, 0));
    pass(f, 2);
    assert_log(f, "0:2 0:1");

    /* Setting it again and again puts no turn off. */
    for (int i = 0; i < 7; i++) {
        assert_ok(bw_agent_set_interval(f->world, agent, 4));
        pass(f, 1);
    }
    assert_log(f, "0:3 0:4");
    assert_ok(bw_agent_swap(f->world, agent, bw_world_find_tree(f->world, "Says")));
    g_assert_cmpfloat(bw_agent_get_interval(f->world, agent), ==, 4);

    assert_result(bw_agent_set_interval(f->world, agent, -1), BW_ERROR_ARGUMENT);
    assert_result(bw_agent_set_interval(f->world, agent, NAN), BW_ERROR_ARGUMENT);
    assert_result(bw_agent_set_interval(f->world, agent, 3600.001), BW_ERROR_ARGUMENT);
    assert_ok(bw_agent_set_interval(f->world, agent, 3600));
    assert_ok(bw_entity_destroy(f->world, agent));
    assert_result(bw_agent_set_interval(f->world, agent, 1), BW_ERROR_STALE);
    spawn(f, "Steps", 0, 5);
    assert_update(f, "5:1");
}

static void
test_nothing_is_lost(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);

    fixture_bind(f, "Act", wait_for_token);

    const bw_agent_id agent = spawn(f, "Listens", 3, 0);
    pass(f, 3);
    assert_ok(bw_agent_send(f->world, agent, bw_world_find_event(f->world, "Ping", NULL), NULL));
    assert_update(f, "ping");
    assert_update(f, "");
    assert_update(f, "Act");
    assert_ok(bw_token_complete(f->world, f->token, BW_SUCCESS));
    pass(f, 2);
    assert_log(f, "");
    assert_update(f, "done");
}

static void
test_budget(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);

    for (int i = 0; i < 5; i++)
        spawn(f, i == 3 ? "Sleeps" : "Steps", 0, i);
    assert_ok(bw_world_set_budget(f->world, 2));
    assert_update(f, "0:1 1:1");
    assert_update(f, "2:2");
    assert_update(f, "0:2 4:3");
    assert_update(f, "1:3 2:2");
    assert_update(f, "4:2"); /* The sleeper takes its turn, as it would with a tracer. */
    assert_ok(bw_world_set_budget(f->world, 0));
    assert_update(f, "0:3 1:2 2:2 4:1");
    assert_update(f, "0:1 1:1 2:1 4:1");
}

static void
test_nobody_starves(void)
{
    enum {
        AGENTS = 300,
        BUDGET = 7
    };
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_variable_id spent = bw_world_find_variable(f->world, "spent", "float");
    bw_agent_id agents[AGENTS];
    int ticks = 0;

    for (int i = 0; i < AGENTS; i++)
        agents[i] = spawn(f, "Counts", i % 3 * 2, 0);
    assert_ok(bw_world_set_budget(f->world, BUDGET));
    pass(f, AGENTS);
    for (int i = 0; i < AGENTS; i++) {
        bw_value seconds;

        ticks += fixture_get_int(f, agents[i], "n");
        g_assert_cmpint(ABS(fixture_get_int(f, agents[i], "n") - BUDGET), <=, 1);
        assert_ok(bw_agent_get(f->world, agents[i], spent, &seconds));
        g_assert_cmpint((int)seconds.number, >=, AGENTS - AGENTS / BUDGET - 1);
    }
    g_assert_cmpint(ticks, ==, AGENTS * BUDGET);
}

static void
load(Fixture *f, GBytes *saved)
{
    assert_ok(
        bw_world_load(f->world, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), NULL));
}

static void
test_saves(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    g_autoptr(Fixture) other = fixture_new(source, NULL);
    bw_agent_id agents[4];

    for (int i = 0; i < 4; i++)
        agents[i] = spawn(f, "Steps", 0, i);

    g_autoptr(GBytes) plain = fixture_save(f);
    assert_ok(bw_agent_set_interval(f->world, agents[1], 5));
    assert_ok(bw_world_set_budget(f->world, 2));
    pass(f, 4);
    g_string_truncate(f->log, 0);

    g_autoptr(GBytes) paced = fixture_save(f);
    load(other, paced);
    pass(f, 12);
    pass(other, 12);
    assert_log(other, f->log->str);

    load(other, plain);
    assert_update(other, "0:1 1:1 2:1 3:1");
}

void
add_turn_tests(void)
{
    g_test_add_func("/vm/turns/staggered", test_staggered);
    g_test_add_func("/vm/turns/timers", test_timers);
    g_test_add_func("/vm/turns/changes", test_changes);
    g_test_add_func("/vm/turns/nothing-is-lost", test_nothing_is_lost);
    g_test_add_func("/vm/turns/budget", test_budget);
    g_test_add_func("/vm/turns/nobody-starves", test_nobody_starves);
    g_test_add_func("/vm/turns/saves", test_saves);
}
