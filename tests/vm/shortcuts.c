/* The edges of the VM's shortcuts, which random programs with a few agents do not reach. */
#include "fixture.h"

#include <math.h>

static const char source[] =
    "<enum name='Mood' values='calm angry'/><var name='mood' type='Mood'/>"
    "<var name='n' type='int'/><var name='range' type='float'/><var name='seen' type='bool'/>"
    "<var name='post' type='vec3'/><var name='name' type='string'/>"
    "<action name='Go'><in name='to' type='int'/></action><action name='Poke'/>"
    "<function name='Ask' returns='int'><in name='what' type='int'/></function>"
    "<tree name='Watch'><ReactiveSelector>"
    "  <ReactiveSequence><Check test='n > 0'/><Go to='{n}'/></ReactiveSequence>"
    "  <ReactiveSequence><Check test='seen or range > 5 or mood == angry'/><Go to='0'/>"
    "  </ReactiveSequence><Wait seconds='1000'/></ReactiveSelector></tree>"
    "<tree name='Other'><var name='pad' type='vec3'/><var name='n' type='int'/>"
    "  <Sequence><WaitUntil test='n > 0'/><Go to='{-n}'/></Sequence></tree>"
    "<tree name='Poker'><Poke/></tree>"
    "<tree name='Hibernate'><Sequence><Wait seconds='4194304'/><Go to='1'/></Sequence></tree>"
    "<tree name='Asker'><Log text='{Ask(4)}'/></tree>";

static bw_variable_id
find(const Fixture *f, const char *name, const char *type)
{
    return bw_world_find_variable(f->world, name, type);
}

static void
test_bulk_writes(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agents[] = { fixture_spawn(f, "Watch", 0), fixture_spawn(f, "Other", 0),
                                   fixture_spawn(f, "Watch", 0), fixture_spawn(f, "Watch", 0) };
    const struct {
        int32_t n;
        bool seen;
    } senses[] = { { 1, false }, { 2, false }, { 0, true }, { 4, false } };
    const int32_t zero = 0;

    assert_update(f, "");
    assert_ok(bw_agents_set(f->world, agents, 4, find(f, "n", "int"), &senses->n, sizeof *senses));
    assert_update(f, "Go(to=1) Go(to=-2) Go(to=4)");
    assert_ok(
        bw_agents_set(f->world, agents, 4, find(f, "seen", "bool"), &senses->seen, sizeof *senses));
    assert_ok(bw_entity_destroy(f->world, agents[1]));
    assert_result(bw_agents_set(f->world, agents, 4, find(f, "n", "int"), &zero, 0),
                  BW_ERROR_STALE);
    assert_update(f, "~Go ~Go Go(to=0) ~Go");

    assert_ok(bw_agents_set(f->world, NULL, 0, find(f, "n", "int"), NULL, 0));
    assert_result(bw_agents_set(f->world, agents, 1, find(f, "n", "int"), NULL, 0),
                  BW_ERROR_ARGUMENT);
    assert_result(bw_agents_set(f->world, agents, 1, (bw_variable_id){ 0 }, &zero, 0),
                  BW_ERROR_NOT_FOUND);
}

static void
test_bulk_writes_of_each_kind(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agents[] = { fixture_spawn(f, "Watch", 0), fixture_spawn(f, "Watch", 0) };
    const bw_vec3 posts[] = { { 1, 2, 3 }, { 4, 5, 6 } };
    const bw_string names[] = { { "Ada", 3 }, { "Bo", 2 } };
    const float ranges[] = { -NAN, 6 };
    const int32_t moods[] = { 2, 1 };
    bw_value value;

    assert_update(f, "");
    assert_ok(bw_agents_set(f->world, agents, 2, find(f, "post", "vec3"), posts, sizeof *posts));
    assert_ok(bw_agent_get(f->world, agents[1], find(f, "post", "vec3"), &value));
    g_assert_cmpfloat(value.vec3.z, ==, 6);
    assert_ok(bw_agents_set(f->world, agents, 2, find(f, "name", "string"), names, sizeof *names));
    assert_ok(bw_agent_get(f->world, agents[1], find(f, "name", "string"), &value));
    g_assert_cmpstr(value.string.text, ==, "Bo");

    assert_ok(
        bw_agents_set(f->world, agents, 2, find(f, "range", "float"), ranges, sizeof *ranges));
    assert_update(f, "Go(to=0)");
    assert_ok(bw_agent_get(f->world, agents[0], find(f, "range", "float"), &value));
    g_assert_cmphex((uint32_t)value.integer, ==, 0x7FC00000);

    assert_result(bw_agents_set(f->world, agents, 2, find(f, "mood", "Mood"), moods, sizeof *moods),
                  BW_ERROR_ARGUMENT);
    for (int i = 0; i < 2; i++) {
        assert_ok(bw_agent_get(f->world, agents[i], find(f, "mood", "Mood"), &value));
        g_assert_cmpint(value.integer, ==, i);
    }
}

static bw_status
poke(Fixture *f, bw_call *call)
{
    fixture_set_int(f, (bw_agent_id){ call->agent.slot + 1, 1 }, "n", 7);
    fixture_set_int(f, (bw_agent_id){ call->agent.slot + 70, 1 }, "n", 8);
    assert_ok(bw_entity_destroy(f->world, f->other));
    return BW_RUNNING;
}

/* The agents that are awake are listed before they tick, and a tick can change who they are. */
static void
test_a_tick_wakes_later_agents(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id poker = fixture_spawn(f, "Watch", 0);
    bw_agent_id agents[300];
    int32_t numbers[G_N_ELEMENTS(agents)] = { [9] = 1, [39] = 2, [150] = 3, [299] = 4 };

    for (size_t i = 0; i < G_N_ELEMENTS(agents); i++)
        agents[i] = fixture_spawn(f, "Watch", 0);
    assert_update(f, "");
    assert_ok(bw_agents_set(f->world, agents, G_N_ELEMENTS(agents), find(f, "n", "int"), numbers,
                            sizeof *numbers));
    fixture_bind(f, "Poke", poke);
    f->other = agents[150];
    assert_ok(bw_agent_swap(f->world, poker, bw_world_find_tree(f->world, "Poker")));
    assert_update(f, "Poke Go(to=7) Go(to=1) Go(to=2) Go(to=8) Go(to=4)");
}

/* An alarm has 32 bits, which hold 25 days. This wait takes 48. */
static void
test_long_waits(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);

    fixture_spawn(f, "Hibernate", 0);
    assert_update(f, "");
    for (int i = 0; i < 63; i++) {
        assert_ok(bw_world_update(f->world, 65536));
        g_assert_cmpuint(fixture_stats(f).awake, ==, 0);
    }
    assert_ok(bw_world_update(f->world, 65535.999999));
    assert_log(f, "");
    assert_ok(bw_world_update(f->world, 0.000001));
    assert_log(f, "Go(to=1)");
}

static bw_status
answer_by_port(Fixture *f, bw_call *call)
{
    (void)f;
    g_assert_cmpint(call->ports[1].integer, ==, 0);
    assert_ok(bw_call_set(call, 1, (bw_value){ .integer = call->ports[0].integer + 1 }));
    g_assert_cmpint(call->ports[0].integer, ==, 4);
    g_assert_cmpint(call->ports[1].integer, ==, 5);
    return BW_SUCCESS;
}

/* All calls of a function with constant inputs share their ports. */
static void
test_a_result_is_not_shared(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);

    fixture_spawn(f, "Asker", 0);
    fixture_bind(f, "Ask", answer_by_port);
    assert_update(f, "Ask(what=4) 5");
    assert_update(f, "Ask(what=4) 5");
    fixture_bind(f, "Ask", succeed);
    assert_update(f, "Ask(what=4) 0");
}

/* More tests, paths and actions than a table takes. */
static void
test_many_guards(void)
{
    g_autoptr(GString) text = g_string_new(
        "<var name='n' type='int'/><action name='Go'><in name='to' type='int'/></action>"
        "<tree name='T'><ReactiveSelector>");

    for (int i = 0; i < 60; i++)
        g_string_append_printf(
            text, "<ReactiveSequence><Check test='n == %d'/><Go to='%d'/></ReactiveSequence>", i,
            i);
    g_string_append(text, "</ReactiveSelector></tree>");

    g_autoptr(Fixture) f = fixture_new(text->str, NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    assert_update(f, "Go(to=0)");
    for (int i = 1; i <= 60; i++) {
        g_autofree char *expected = g_strdup_printf("~Go Go(to=%d)", i * 37 % 60);

        fixture_set_int(f, agent, "n", i * 37 % 60);
        assert_update(f, expected);
        assert_update(f, expected + strlen("~Go "));
    }
}

/* Each tree calls the one before twice, so that copies of them all would be thousands. */
static void
test_too_many_calls_to_copy(void)
{
    for (int depth = 2; depth <= 14; depth += 12) {
        g_autoptr(GString) text =
            g_string_new("<action name='Go'><in name='to' type='int'/></action>"
                         "<tree name='T0'><in name='x' type='int'/><Go to='{x}'/></tree>");
        g_autofree char *root = g_strdup_printf("T%d", depth);
        g_autofree char *expected = g_strdup_printf("Go(to=%d)", (1 << depth) - 1);

        for (int i = 0; i < depth; i++)
            g_string_append_printf(
                text,
                "<tree name='T%d'><in name='x' type='int' default='0'/><Sequence>"
                "<T%d x='{x * 2 + 1}'/><T%d x='{x}'/></Sequence></tree>",
                i + 1, i, i);

        g_autoptr(Fixture) f = fixture_new(text->str, NULL);
        const size_t before = f->heap.bytes;
        fixture_spawn(f, root, 0);
        assert_update(f, expected);
        assert_update(f, expected);
        g_assert_cmpuint(f->heap.bytes - before, <, (size_t)4 << 20);
    }
}

static const char forked[] =
    "<var name='n' type='int'/><var name='m' type='int'/>"
    "<action name='Go'><in name='to' type='int'/></action><control name='Steer'/>"
    "<tree name='While'><in name='holds' type='bool'/><in name='id' type='int'/>"
    "  <ReactiveSelector><If test='holds' abort='self'><Go to='{id}'/></If><Go to='{-id}'/>"
    "  </ReactiveSelector></tree>"
    "<tree name='Both'><Parallel><While holds='{n == 0}' id='1'/>"
    "  <Sequence><Wait seconds='4'/><Script code='n = 0; m = 0'/></Sequence>"
    "  <While holds='{m * 2 == 0}' id='2'/></Parallel></tree>"
    "<tree name='Steered'><Steer><Both/></Steer></tree>";

static void
test_children_of_a_fork_see_changes(void)
{
    g_autoptr(Fixture) f = fixture_new(forked, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Both", 0);

    assert_update(f, "Go(to=1) Go(to=2)");
    fixture_set_int(f, agent, "m", 1);
    assert_update(f, "Go(to=1) ~Go Go(to=-2)");
    fixture_set_int(f, agent, "n", 1);
    assert_update(f, "~Go Go(to=-1) Go(to=-2)");
    assert_update(f, "Go(to=-1) Go(to=-2)");
    assert_update(f, "Go(to=-1) ~Go Go(to=2)");
    assert_update(f, "~Go Go(to=1) Go(to=2)");
}

static bw_status
steer(Fixture *f, bw_call *call)
{
    return call->child < 0 && bw_world_time(f->world) != 2000000 ? bw_call_tick_child(call, 0)
                                                                 : BW_RUNNING;
}

static void
test_a_fork_that_is_passed_over_sees_changes(void)
{
    g_autoptr(Fixture) f = fixture_new(forked, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Steered", 0);

    fixture_bind(f, "Steer", steer);
    assert_update(f, "Steer Go(to=1) Go(to=2) Steer");
    fixture_set_int(f, agent, "m", 1);
    assert_update(f, "Steer");
    assert_update(f, "Steer Go(to=1) ~Go Go(to=-2) Steer");
}

void
add_shortcut_tests(void)
{
    g_test_add_func("/vm/shortcuts/bulk-writes", test_bulk_writes);
    g_test_add_func("/vm/shortcuts/bulk-writes-of-each-kind", test_bulk_writes_of_each_kind);
    g_test_add_func("/vm/shortcuts/a-tick-wakes-later-agents", test_a_tick_wakes_later_agents);
    g_test_add_func("/vm/shortcuts/long-waits", test_long_waits);
    g_test_add_func("/vm/shortcuts/a-result-is-not-shared", test_a_result_is_not_shared);
    g_test_add_func("/vm/shortcuts/many-guards", test_many_guards);
    g_test_add_func("/vm/shortcuts/too-many-calls-to-copy", test_too_many_calls_to_copy);
    g_test_add_func("/vm/shortcuts/children-of-a-fork-see-changes",
                    test_children_of_a_fork_see_changes);
    g_test_add_func("/vm/shortcuts/a-fork-that-is-passed-over-sees-changes",
                    test_a_fork_that_is_passed_over_sees_changes);
}
