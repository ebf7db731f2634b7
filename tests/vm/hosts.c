/* Binding, ports, state, tokens and controls. */
#include "fixture.h"

#include <string.h>

static bw_status
never_called(bw_call *call G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

static const char aim_source[] =
    "<action name='Aim'><in name='target' type='vec3'/><out name='hit' type='entity'/>"
    "  <inout name='ammo' type='int' default='1'/><state name='left' type='float'/></action>"
    "<function name='Far' returns='float'><in name='to' type='int[]'/></function>"
    "<tree name='T'><If test='Far([1]) > 0'><Aim target='1 2 3'/></If></tree>";

static bw_result
bind_as(bw_world *world, const char *name, const char *signature)
{
    const bw_binding binding =
        BW_BINDING(.name = name, .signature = signature, .tick = never_called);

    return bw_world_bind(world, &binding);
}

static void
test_signatures(void)
{
    static const char *const wrong[] = {
        "",
        "float target, out entity hit, inout int ammo, state float left",
        "vec3 target, entity hit, inout int ammo, state float left",
        "vec3 target, out entity hit, inout int ammo",
        "vec3 target, inout int ammo, out entity hit, state float left",
        "vec3 target, out entity hit, inout int ammo, state float left, int more",
    };
    g_autoptr(Fixture) f = fixture_new(aim_source, NULL);

    assert_ok(
        bind_as(f->world, "Aim", "vec3 target, out entity hit, inout int ammo, state float left"));
    assert_ok(bind_as(f->world, "Far", "int[] to, return float"));
    assert_result(bind_as(f->world, "Far", "int[] to, return int"), BW_ERROR_TYPE);
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_result(bind_as(f->world, "Aim", wrong[i]), BW_ERROR_TYPE);
        g_assert_nonnull(strstr(bw_world_error(f->world), "Aim"));
    }
}

static void
test_binding_before_linking(void)
{
    bw_program *program = load_source(aim_source);
    bw_world *world;
    bw_agent_id agent;

    assert_ok(bw_world_create(NULL, &world));
    assert_ok(bind_as(world, "Far", "int to, return float"));
    assert_result(bw_world_link(world, program), BW_ERROR_TYPE);
    g_assert_cmpuint(bw_world_find_tree(world, "T").index, ==, 0);
    assert_ok(bind_as(world, "Far", "int[] to, return float"));
    assert_ok(bw_world_link(world, program));

    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, "T"));
    assert_result(bw_agent_spawn(world, &def, &agent), BW_ERROR_UNBOUND);
    g_assert_nonnull(strstr(bw_world_error(world), "Aim"));
    g_assert_false(bw_entity_exists(world, agent));
    assert_ok(bind_as(world, "Aim", NULL));
    assert_ok(bw_agent_spawn(world, &def, &agent));
    bw_program_release(program);
    bw_world_destroy(world);
}

static bw_status
count_to_three(Fixture *f, bw_call *call)
{
    const int32_t ticks = call->ports[1].integer + 1;
    const int32_t total = call->ports[2].integer + 1;

    g_assert_cmpint(call->first, ==, ticks == 1);
    g_string_printf(f->log, "%d of %d", ticks, total);
    assert_ok(bw_call_set(call, 0, (bw_value){ .integer = total }));
    assert_ok(bw_call_set(call, 1, (bw_value){ .integer = ticks }));
    assert_ok(bw_call_set(call, 2, (bw_value){ .integer = total }));
    assert_result(bw_call_set(call, 3, (bw_value){ 0 }), BW_ERROR_ARGUMENT);
    g_assert_cmpint(fixture_get_int(f, call->agent, "seen"), ==, total);
    return ticks == 3 ? BW_SUCCESS : BW_RUNNING;
}

static void
test_state(void)
{
    g_autoptr(Fixture) f = fixture_new(
        "<action name='Count'><out name='result' type='int'/><state name='ticks' type='int'/>"
        "  <state name='total' type='int' value='10' keep='true'/></action>"
        "<tree name='T'><var name='seen' type='int'/><Count result='{seen}'/></tree>",
        NULL);

    fixture_bind(f, "Count", count_to_three);
    fixture_spawn(f, "T", 0);
    assert_update(f, "1 of 11");
    assert_update(f, "2 of 12");
    assert_update(f, "3 of 13");
    assert_update(f, "1 of 14");
}

static bw_status
shout(Fixture *f G_GNUC_UNUSED, bw_call *call)
{
    g_autofree char *loud = g_ascii_strup(call->ports[0].string.text, -1);
    const bw_value words[] = { text_value(loud), call->ports[0] };

    assert_result(bw_call_set(call, 0, words[0]), BW_ERROR_ARGUMENT);
    return bw_call_return(call, (bw_value){ .list = { .items = words, .count = 2 } });
}

static void
test_function_results_are_copied(void)
{
    g_autoptr(Fixture) f = fixture_new(
        "<function name='Shout' returns='string[]'><in name='text' type='string'/></function>"
        "<tree name='T'><Log text='{Shout(\"hi\") + Shout(\"ho\")}'/></tree>",
        NULL);

    fixture_bind(f, "Shout", shout);
    fixture_spawn(f, "T", 0);
    assert_update(f, "Shout(text=\"hi\") Shout(text=\"ho\") [\"HI\", \"hi\", \"HO\", \"ho\"]");
}

static bw_status
return_by_type(Fixture *f G_GNUC_UNUSED, bw_call *call)
{
    switch (call->ports[0].integer) {
    case 0:
        return bw_call_return_bool(call, true);
    case 1:
        return bw_call_return_int(call, 1);
    case 2:
        return bw_call_return_int(call, -7);
    default:
        return bw_call_return_float(call, 2.5F);
    }
}

static void
test_typed_results(void)
{
    static const char *const names[] = { "Bool", "Int", "Float", "Feel", "Text" };
    g_autoptr(Fixture) f = fixture_new(
        "<enum name='Mood' values='calm angry'/>"
        "<function name='Bool' returns='bool'><in name='a' type='int'/></function>"
        "<function name='Int' returns='int'><in name='a' type='int'/></function>"
        "<function name='Float' returns='float'><in name='a' type='int'/></function>"
        "<function name='Feel' returns='Mood'><in name='a' type='int'/></function>"
        "<function name='Text' returns='string'><in name='a' type='int'/></function>"
        "<tree name='Right'><Log text='{Bool(0)} {Int(2)} {Float(3)} {Feel(1)}'/></tree>"
        "<tree name='Wrong'><Selector><Log _id='a' text='{Bool(1)}'/><Log _id='b' text='{Int(3)}'/>"
        "<Log _id='c' text='{Float(1)}'/><Log _id='d' text='{Feel(2)}'/>"
        "<Log _id='e' text='{Text(0)}'/></Selector></tree>",
        NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        fixture_bind(f, names[i], return_by_type);
    fixture_spawn(f, "Right", 0);
    fixture_spawn(f, "Wrong", 0);
    assert_update(f, "Bool(a=0) Int(a=2) Float(a=3) Feel(a=1) true -7 2.5 angry "
                     "Bool(a=1) !a Int(a=3) !b Float(a=1) !c Feel(a=2) !d Text(a=0) !e");
}

static void
test_forbidden_results(void)
{
    g_autoptr(Fixture) f = fixture_new(
        "<action name='Now' instant='true'/><condition name='Is'/>"
        "<function name='Get' returns='int'/>"
        "<tree name='T'><Selector><Now _id='a'/><Is _id='b'/><Check _id='c' test='Get() == 0'/>"
        "</Selector></tree>",
        NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);

    fixture_bind(f, "Now", keep_running);
    fixture_bind(f, "Is", keep_running);
    fixture_bind(f, "Get", keep_running);
    assert_update(f, "Now ~Now !a Is !b Get !c");
    g_assert_cmpint(f->fault.kind, ==, BW_FAULT_HOST);
    g_assert_cmpint(bw_agent_status(f->world, agent), ==, BW_FAILURE);
}

static const char waiting_source[] =
    "<action name='Path'/><var name='stop' type='int'/>"
    "<tree name='T'><If test='stop == 0' abort='self'><Path/></If></tree>";

static Fixture *
new_waiting(void)
{
    Fixture *f = fixture_new(waiting_source, NULL);

    fixture_bind(f, "Path", wait_for_token);
    f->other = fixture_spawn(f, "T", 0);
    assert_update(f, "Path");
    assert_update(f, "");
    g_assert_cmpint(bw_agent_status(f->world, f->other), ==, BW_RUNNING);
    g_assert_cmpuint(fixture_stats(f).awake, ==, 0);
    return f;
}

static void
test_token_wakes(void)
{
    g_autoptr(Fixture) f = new_waiting();
    const bw_token first = f->token;

    assert_ok(bw_token_wake(f->world, first));
    assert_result(bw_token_wake(f->world, first), BW_ERROR_STALE);
    assert_update(f, "Path");
    assert_result(bw_token_complete(f->world, first, BW_SUCCESS), BW_ERROR_STALE);
    assert_update(f, "");
}

static void
test_token_completes(void)
{
    g_autoptr(Fixture) f = new_waiting();

    assert_result(bw_token_complete(f->world, f->token, BW_RUNNING), BW_ERROR_ARGUMENT);
    assert_ok(bw_token_complete(f->world, f->token, BW_FAILURE));
    assert_update(f, "");
    g_assert_cmpint(bw_agent_status(f->world, f->other), ==, BW_FAILURE);
    assert_update(f, "Path");

    /* It has had its finish, so it gets no halt. */
    assert_ok(bw_token_complete(f->world, f->token, BW_SUCCESS));
    fixture_set_int(f, f->other, "stop", 1);
    assert_update(f, "");
}

static void
test_token_goes_stale(void)
{
    g_autoptr(Fixture) f = new_waiting();
    const bw_token halted = f->token;

    fixture_set_int(f, f->other, "stop", 1);
    assert_update(f, "~Path");
    fixture_set_int(f, f->other, "stop", 0);
    assert_update(f, "Path");
    assert_result(bw_token_wake(f->world, halted), BW_ERROR_STALE);

    const bw_token swapped = f->token;
    assert_ok(bw_agent_swap(f->world, f->other, bw_world_find_tree(f->world, "T")));
    assert_update(f, "~Path Path");
    assert_result(bw_token_wake(f->world, halted), BW_ERROR_STALE);
    assert_result(bw_token_wake(f->world, swapped), BW_ERROR_STALE);

    const bw_token destroyed = f->token;
    assert_ok(bw_entity_destroy(f->world, f->other));
    fixture_spawn(f, "T", 0);
    assert_update(f, "~Path Path");
    assert_result(bw_token_wake(f->world, destroyed), BW_ERROR_STALE);
    assert_result(bw_token_wake(f->world, (bw_token){ 0 }), BW_ERROR_STALE);
}

static bw_status
complete_at_once(Fixture *f, bw_call *call)
{
    assert_ok(bw_token_complete(f->world, bw_call_token(call), BW_SUCCESS));
    return BW_WAITING;
}

/* A host's asynchronous API may call back before it returns. */
static void
test_token_used_inside_the_call(void)
{
    g_autoptr(Fixture) f = fixture_new(waiting_source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);

    fixture_bind(f, "Path", complete_at_once);
    assert_update(f, "Path");
    assert_update(f, "");
    g_assert_cmpint(bw_agent_status(f->world, agent), ==, BW_SUCCESS);
}

/* Ticks the child that `pick` names, and halts the other. */
static bw_status
steer(Fixture *f G_GNUC_UNUSED, bw_call *call)
{
    const uint32_t pick = (uint32_t)call->ports[0].integer;

    g_assert_cmpuint(call->child_count, ==, 2);
    if (call->child >= 0)
        return call->child_status;
    if (pick < 2 && bw_call_child_running(call, 1 - pick))
        bw_call_halt_child(call, 1 - pick);
    return bw_call_tick_child(call, pick);
}

static void
test_control(void)
{
    g_autoptr(Fixture) f =
        fixture_new("<control name='Steer'><in name='pick' type='int'/></control>"
                    "<action name='A'/><action name='B'/><var name='n' type='int'/>"
                    "<tree name='T'><Steer _id='s' pick='{n}'><A/><B/></Steer></tree>",
                    NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);

    fixture_bind(f, "Steer", steer);
    assert_update(f, "Steer(pick=0) A Steer(pick=0)");
    fixture_set_int(f, agent, "n", 1);
    assert_update(f, "Steer(pick=1) ~A B Steer(pick=1)");
    assert_ok(bw_entity_destroy(f->world, agent));
    assert_log(f, "~B ~Steer");

    const bw_agent_id astray = fixture_spawn(f, "T", 0);
    fixture_set_int(f, astray, "n", 2);
    assert_ok(bw_world_update(f->world, 1));
    g_assert_cmpint(f->fault.kind, ==, BW_FAULT_HOST);
    g_assert_cmpint(bw_agent_status(f->world, astray), ==, BW_FAILURE);
}

static bw_status
report_user(bw_call *call G_GNUC_UNUSED, void *user)
{
    return *(const bw_status *)user;
}

static void
test_user_is_copied(void)
{
    g_autoptr(Fixture) f = fixture_new("<condition name='C'/><tree name='T'><C/></tree>", NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    bw_status answer = BW_FAILURE;
    bw_binding binding =
        BW_BINDING(.name = "C", .tick = report_user, .user = &answer, .user_size = sizeof answer);

    assert_ok(bw_world_bind(f->world, &binding));
    const size_t bytes = f->heap.bytes;
    assert_ok(bw_world_bind(f->world, &binding));
    g_assert_cmpuint(f->heap.bytes, ==, bytes);

    answer = BW_SUCCESS;
    f->heap.fail_at = f->heap.allocations + 1;
    assert_result(bw_world_bind(f->world, &binding), BW_ERROR_MEMORY);
    assert_ok(bw_world_update(f->world, 1));
    g_assert_cmpint(bw_agent_status(f->world, agent), ==, BW_FAILURE);

    assert_ok(bw_world_bind(f->world, &binding));
    assert_ok(bw_world_update(f->world, 1));
    g_assert_cmpint(bw_agent_status(f->world, agent), ==, BW_SUCCESS);

    binding.user = NULL;
    assert_result(bw_world_bind(f->world, &binding), BW_ERROR_ARGUMENT);
}

static bw_status
tick_then_halt(bw_call *call, void *outer)
{
    if (call->child >= 0)
        return BW_RUNNING;
    if (call->first)
        return bw_call_tick_child(call, 0);
    *(bw_call **)outer = call;
    bw_call_halt_child(call, 0);
    return BW_SUCCESS;
}

static bw_status
go_on(G_GNUC_UNUSED bw_call *call, G_GNUC_UNUSED void *outer)
{
    return BW_RUNNING;
}

static void
use_outer_call(G_GNUC_UNUSED bw_call *call, void *outer)
{
    bw_call *control = g_steal_pointer((bw_call **)outer);

    assert_result(bw_call_set(control, 0, (bw_value){ .integer = 1 }), BW_ERROR_BUSY);
    bw_call_halt_child(control, 0);
}

/* The second halt would end the frame that the first is in. A recording can ask for that too. */
static void
test_control_used_from_a_run_tree(void)
{
    g_autoptr(Fixture) f =
        fixture_new("<control name='Pick'><state name='n' type='int'/></control><action name='Go'/>"
                    "<tree name='Job'><Cooldown seconds='1'><Go/></Cooldown></tree>"
                    "<tree name='T'><var name='job' type='tree' value='Job'/>"
                    "<Pick><Run tree='{job}'/></Pick></tree>",
                    NULL);
    bw_call *outer = NULL;

    assert_ok(bw_world_bind(
        f->world, &(bw_binding)BW_BINDING(.name = "Pick", .tick = tick_then_halt, .user = &outer)));
    assert_ok(
        bw_world_bind(f->world, &(bw_binding)BW_BINDING(.name = "Go", .tick = go_on,
                                                        .halt = use_outer_call, .user = &outer)));

    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    assert_update(f, "");
    assert_update(f, "");
    g_assert_null(outer);
    g_assert_cmpint(bw_agent_status(f->world, agent), ==, BW_SUCCESS);
}

void
add_host_tests(void)
{
    g_test_add_func("/vm/hosts/user-is-copied", test_user_is_copied);
    g_test_add_func("/vm/hosts/signatures", test_signatures);
    g_test_add_func("/vm/hosts/binding-before-linking", test_binding_before_linking);
    g_test_add_func("/vm/hosts/state", test_state);
    g_test_add_func("/vm/hosts/function-results-are-copied", test_function_results_are_copied);
    g_test_add_func("/vm/hosts/typed-results", test_typed_results);
    g_test_add_func("/vm/hosts/forbidden-results", test_forbidden_results);
    g_test_add_func("/vm/hosts/token-wakes", test_token_wakes);
    g_test_add_func("/vm/hosts/token-completes", test_token_completes);
    g_test_add_func("/vm/hosts/token-goes-stale", test_token_goes_stale);
    g_test_add_func("/vm/hosts/token-used-inside-the-call", test_token_used_inside_the_call);
    g_test_add_func("/vm/hosts/control", test_control);
    g_test_add_func("/vm/hosts/control-used-from-a-run-tree", test_control_used_from_a_run_tree);
}
