/* Trees that the host starts on an agent. */
#include "fixture.h"

#include <brickwork/module.h>

static const char source[] =
    "<action name='Work'/><action name='Quit' instant='true'/><var name='done' type='int'/>"
    "<tree name='Idle'><Wait seconds='1e6'/></tree>"
    "<tree name='Watch'><Sequence><WaitUntil test='done == 7'/><Log text='seen'/>"
    "  <Wait seconds='1e6'/></Sequence></tree>"
    "<tree name='Greet'><in name='who' type='string' default='you'/>"
    "  <in name='fails' type='bool' default='false'/><var name='done' type='int'/>"
    "  <Sequence><Log text='{who}{done}'/><Wait seconds='1'/><Check test='not fails'/>"
    "  </Sequence></tree>"
    "<tree name='Shift'><Finally><Work/><Log text='tidied'/></Finally></tree>"
    "<tree name='Quitter'><Sequence><Quit/><Wait seconds='1e6'/></Sequence></tree>"
    "<tree name='Mark'><Script code='done = 7'/></tree>"
    "<tree name='Spin'><Repeat count='1000000'><Script code='done += 1'/></Repeat></tree>";

static bw_instance_id
start(Fixture *f, bw_agent_id agent, const char *tree, const bw_port_value *ports, uint32_t count)
{
    bw_instance_id id;

    assert_ok(
        bw_instance_start(f->world, agent, bw_world_find_tree(f->world, tree), ports, count, &id));
    return id;
}

static void
test_results_and_ports(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Idle", 0);
    const bw_port_value ports[] = {
        { bw_world_find_variable(f->world, "who", "string"), text_value("Ada") },
        { bw_world_find_variable(f->world, "fails", "bool"), { .boolean = true } },
        { bw_world_find_variable(f->world, "done", "int"), { .integer = 5 } },
        { { 0 }, { .integer = 5 } },
    };

    assert_update(f, "");

    const size_t idle = fixture_stats(f).pool_bytes;
    const bw_instance_id plain = start(f, agent, "Greet", NULL, 0);
    const bw_instance_id given = start(f, agent, "Greet", ports, G_N_ELEMENTS(ports));
    assert_update(f, "you0 Ada0");
    assert_result(bw_instance_status(f->world, plain), BW_RUNNING);
    assert_update(f, "");
    assert_update(f, "");
    assert_result(bw_instance_status(f->world, plain), BW_SUCCESS);
    assert_result(bw_instance_status(f->world, given), BW_FAILURE);
    bw_instance_stop(f->world, plain);
    bw_instance_stop(f->world, given);
    g_assert_cmpuint(fixture_stats(f).pool_bytes, ==, idle);

    /* The next one takes the same place in the pool. */
    const bw_instance_id next = start(f, agent, "Greet", NULL, 0);
    bw_instance_stop(f->world, plain);
    bw_instance_stop(f->world, given);
    bw_instance_stop(f->world, (bw_instance_id){ 0 });
    assert_result(bw_instance_status(f->world, given), BW_IDLE);
    assert_result(bw_instance_status(f->world, next), BW_RUNNING);
}

static bw_instance_id doomed;

static bw_status
stop_doomed(Fixture *f, bw_call *call)
{
    bw_status status;

    assert_result(bw_agent_evaluate(f->world, call->agent, bw_world_find_tree(f->world, "Mark"),
                                    NULL, 0, &status),
                  BW_ERROR_BUSY);
    bw_instance_stop(f->world, doomed);
    return BW_SUCCESS;
}

static void
test_stopping(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Idle", 0);
    bw_instance_id id = start(f, agent, "Shift", NULL, 0);

    assert_update(f, "Work");
    bw_instance_stop(f->world, id);
    assert_log(f, "~Work tidied");

    doomed = start(f, agent, "Shift", NULL, 0);
    assert_update(f, "Work");
    fixture_bind(f, "Quit", stop_doomed);
    start(f, agent, "Quitter", NULL, 0);
    assert_update(f, "Work Quit ~Work tidied");

    id = start(f, agent, "Shift", NULL, 0);
    assert_update(f, "Work");
    assert_ok(bw_entity_destroy(f->world, agent));
    assert_log(f, "~Work tidied");
    assert_result(bw_instance_status(f->world, id), BW_IDLE);
    bw_instance_stop(f->world, id);
}

static void
test_evaluating(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Watch", 0);
    bw_world *world = f->world;
    bw_status status;

    assert_update(f, "");
    assert_ok(bw_agent_evaluate(world, agent, bw_world_find_tree(world, "Mark"), NULL, 0, &status));
    assert_result(status, BW_SUCCESS);
    assert_update(f, "seen");
    assert_ok(
        bw_agent_evaluate(world, agent, bw_world_find_tree(world, "Shift"), NULL, 0, &status));
    assert_result(status, BW_RUNNING);
    assert_log(f, "Work ~Work tidied");
    assert_ok(bw_agent_evaluate(world, agent, bw_world_find_tree(world, "Spin"), NULL, 0, &status));
    assert_result(status, BW_FAILURE);
    assert_result(f->fault.kind, BW_FAULT_BUDGET);
}

static void
test_refusals(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Idle", 0);
    const bw_tree_id greet = bw_world_find_tree(f->world, "Greet");
    const bw_port_value broken = { bw_world_find_variable(f->world, "who", "string"),
                                   text_value("\xff") };
    const size_t idle = fixture_stats(f).pool_bytes;
    bw_entity_id plain;
    bw_instance_id id;

    assert_ok(bw_entity_create(f->world, NULL, &plain));
    assert_result(bw_instance_start(f->world, plain, greet, NULL, 0, &id), BW_ERROR_STALE);
    assert_result(bw_instance_start(f->world, agent, (bw_tree_id){ 0 }, NULL, 0, &id),
                  BW_ERROR_NOT_FOUND);
    assert_result(bw_instance_start(f->world, agent, greet, &broken, 1, &id), BW_ERROR_ARGUMENT);
    g_assert_cmpuint(id.serial, ==, 0);
    g_assert_cmpuint(fixture_stats(f).pool_bytes, ==, idle);
    assert_update(f, "");
}

void
add_instance_tests(void)
{
    g_test_add_func("/vm/instances/results-and-ports", test_results_and_ports);
    g_test_add_func("/vm/instances/stopping", test_stopping);
    g_test_add_func("/vm/instances/evaluating", test_evaluating);
    g_test_add_func("/vm/instances/refusals", test_refusals);
}
