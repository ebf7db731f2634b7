/* The rules for concurrent trees, which hold with no job system too. tests/threads has threads. */
#include "core/save/stream.h"
#include "core/service.h"
#include "fixture.h"

static const char source[] =
    "<event name='Ping'><in name='text' type='string'/></event>"
    "<action name='Try' concurrent='true'/><action name='Unsafe' instant='true'/>"
    "<var name='n' type='int' scope='agent'/><var name='all' type='int' scope='world'/>"
    "<var name='kept' type='string[]' scope='agent'/>"
    "<tree name='Tries' concurrent='true'><Sequence><Log text='log{n}'/><Try/></Sequence></tree>"
    "<tree name='Other' concurrent='true'><Log text='other'/></tree>"
    "<tree name='Talks' concurrent='true'><Sequence><Script code='n += 1; kept = [string(n)]'/>"
    "<Start tree='Other'/><Raise event='Ping' text='a{n}'/></Sequence></tree>"
    "<tree name='Hoards' concurrent='true'>"
    "<Script _id='hoard' code='kept = append(kept, string(len(kept)))'/></tree>"
    "<tree name='Wild'><Sequence><Unsafe/><Script code='all += 1'/></Sequence></tree>"
    "<tree name='Hears' on='Ping'><Log text='{text}'/></tree>";

/* Last first, and each on a worker of its own. */
static void *
enqueue_backward(bw_task *task, uint32_t count, void *context, void *jobs)
{
    ++*(int *)jobs;
    for (uint32_t i = count; i-- > 0;)
        task(i, i + 1, i % 2, context);
    return NULL;
}

static void
finish(void *job G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

static bw_status
run_on(bw_call *call G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return BW_RUNNING;
}

static void
give_jobs(Fixture *f, int *count, bool bound)
{
    const bw_jobs jobs =
        BW_JOBS(.workers = 2, .enqueue = enqueue_backward, .finish = finish, .user = count);
    const bw_binding binding = BW_BINDING(.name = "Try", .tick = run_on, .concurrent = bound);

    assert_ok(bw_world_set_jobs(f->world, &jobs));
    assert_ok(bw_world_bind(f->world, &binding));
}

static void
spawn_many(Fixture *f, const char *tree, int count)
{
    for (int i = 0; i < count; i++)
        fixture_set_int(f, fixture_spawn(f, tree, 0), "n", i);
}

static bw_status
try_everything(Fixture *f, bw_call *call)
{
    bw_world *world = call->world;
    const bw_variable_id n = bw_world_find_variable(world, "n", "int");
    const bw_variable_id all = bw_world_find_variable(world, "all", "int");
    const bw_agent_def def =
        BW_AGENT_DEF(.tree = bw_world_find_tree(world, "Other"), .interval = 1);
    bw_value value = { .integer = 7 };
    bw_agent_id made = call->agent;
    bw_instance_id instance;
    uint64_t bits;

    assert_ok(bw_agent_set(world, call->agent, n, value));
    assert_ok(bw_agent_get(world, call->agent, n, &value));
    assert_ok(bw_agent_random(world, call->agent, &bits));
    assert_ok(bw_agent_get(world, f->other, all, &value));

    assert_result(bw_agent_set(world, f->other, n, value), BW_ERROR_BUSY);
    g_assert_cmpstr(bw_world_error(world), ==,
                    "A node of a concurrent tree cannot write another agent's variable");
    assert_result(bw_agent_get(world, f->other, n, &value), BW_ERROR_BUSY);
    assert_result(bw_agent_set(world, call->agent, all, value), BW_ERROR_BUSY);
    assert_result(bw_agents_set(world, &f->other, 1, n, &value, 0), BW_ERROR_BUSY);
    assert_result(bw_world_set(world, all, value), BW_ERROR_BUSY);
    assert_result(bw_agent_random(world, f->other, &bits), BW_ERROR_BUSY);
    assert_result(bw_agent_set_group(world, call->agent, 1), BW_ERROR_BUSY);
    assert_result(bw_world_set_budget(world, 1), BW_ERROR_BUSY);
    assert_result(bw_world_update(world, 1), BW_ERROR_BUSY);
    assert_result(bw_instance_start(world, call->agent, def.tree, NULL, 0, &instance),
                  BW_ERROR_BUSY);
    assert_result(bw_agent_spawn(world, &def, &made), BW_ERROR_BUSY);
    g_assert_cmpuint(made.generation, ==, 0);
    g_assert_cmpint(bw_agent_status(world, f->other), ==, BW_IDLE);
    g_assert_false(bw_world_expect(world, 1000));

    assert_result(bw_agent_set(f->world, call->agent, n, value), BW_ERROR_BUSY);
    assert_result(bw_agent_get(f->world, call->agent, n, &value), BW_ERROR_BUSY);
    assert_result(bw_entity_destroy(f->world, call->agent), BW_ERROR_BUSY);
    g_assert_nonnull(strstr(bw_world_error(f->world), "the world that its call gives"));
    assert_ok(bw_world_get(f->world, all, &value));
    return BW_RUNNING;
}

static void
test_what_a_node_may_do(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);

    fixture_bind(f, "Try", try_everything);
    f->other = fixture_spawn(f, "Other", 0);

    const bw_agent_id agent = fixture_spawn(f, "Tries", 0);
    assert_update(f, "Try other log0");
    g_assert_cmpint(fixture_get_int(f, agent, "n"), ==, 7);
    g_assert_cmpint(fixture_get_int(f, f->other, "n"), ==, 0);
}

static bw_status
make_requests(Fixture *f, bw_call *call)
{
    const bw_value text = text_value(call->agent.slot ? "second" : "first");

    assert_ok(bw_agent_send(call->world, (bw_agent_id){ 0, 1 },
                            bw_world_find_event(call->world, "Ping", NULL), &text));
    if (call->agent.slot == 0) {
        assert_ok(bw_entity_destroy(call->world, f->other));
        assert_ok(
            bw_agent_swap(call->world, call->agent, bw_world_find_tree(call->world, "Other")));
        assert_result(bw_agent_swap(call->world, call->agent, (bw_tree_id){ 0 }),
                      BW_ERROR_NOT_FOUND);
    }
    return BW_RUNNING;
}

static void
test_what_waits(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);

    fixture_bind(f, "Try", make_requests);
    fixture_spawn(f, "Tries", 0);
    f->other = fixture_spawn(f, "Tries", 0);
    fixture_set_int(f, f->other, "n", 1);
    assert_update(f, "Try Try log0 log1 ~Try ~Try first second");
    g_assert_false(bw_entity_exists(f->world, f->other));
    assert_update(f, "other");
}

static void
test_jobs_need_bindings(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    int jobs = 0;

    assert_result(bw_world_check_jobs(f->world), BW_ERROR_NOT_FOUND);
    assert_result(bw_world_set_jobs(f->world, &(bw_jobs)BW_JOBS(.workers = BW_MAX_WORKERS + 1,
                                                                .enqueue = enqueue_backward,
                                                                .finish = finish)),
                  BW_ERROR_ARGUMENT);
    give_jobs(f, &jobs, false);
    assert_result(bw_world_check_jobs(f->world), BW_ERROR_UNBOUND);
    g_assert_nonnull(strstr(bw_world_error(f->world), "\"Try\""));
    spawn_many(f, "Other", 130);
    assert_ok(bw_world_update(f->world, 1));
    g_assert_cmpint(jobs, ==, 0);

    give_jobs(f, &jobs, true);
    assert_ok(bw_world_check_jobs(f->world));
    spawn_many(f, "Tries", 130);
    for (int i = 0; i < 260; i++)
        g_string_append_printf(expected, i < 130 ? " other" : " log%d", i - 130);
    g_string_truncate(f->log, 0);
    assert_update(f, expected->str + 1);
    g_assert_cmpint(jobs, ==, 1);
}

static void
test_started_by_the_host(void)
{
    g_autoptr(Fixture) f = fixture_new(source, NULL);
    const bw_agent_id agent = fixture_spawn(f, "Other", 0);
    bw_instance_id instance;

    fixture_spawn(f, "Tries", 0);
    assert_ok(bw_instance_start(f->world, agent, bw_world_find_tree(f->world, "Wild"), NULL, 0,
                                &instance));
    assert_update(f, "Try log0 other Unsafe");
    g_assert_cmpint(fixture_get_int(f, agent, "all"), ==, 1);
    assert_update(f, "Try other");
}

/* Sets whichever byte makes the last tree concurrent. */
static bw_program *
load_as_concurrent(const char *declarations)
{
    gsize size;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(compile_source(declarations), &size);

    for (size_t i = BW_FORMAT_HEADER_SIZE; i < size; i++) {
        bw_program *program;

        if (bytes[i] != 0)
            continue;
        bytes[i] = 1;
        bw_store_word(bytes + 12,
                      bw_crc32(bytes + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
        if (bw_program_load(bytes, size, NULL, &program, NULL) == BW_OK &&
            program->trees[program->main_tree].concurrent)
            return program;
        bw_program_release(program);
        bytes[i] = 0;
    }
    g_assert_not_reached();
}

static bw_status
say_where(Fixture *f, bw_call *call)
{
    g_string_append(f->log, call->world == f->world ? "@home" : "@lane");
    return BW_SUCCESS;
}

static void
test_lying_bytecode(void)
{
    static const char *const nodes[] = {
        "<Script code='n = all'/>", /* The only one that keeps the rules. */
        "<Script code='all = 1'/>",
        "<Unsafe/>",
        "<Out to='{all}'/>",
        "<Sets to='{all}'/>",
        "<Writes/>",
        "<Start tree='Starts'/>",
        "<Run tree='{job}'/>",
        "<Start tree='{job}'/>",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++) {
        g_autoptr(Fixture) f = fixture_new("<tree name='None'><Succeed/></tree>", NULL);
        g_autofree char *text = g_strdup_printf(
            "<var name='all' type='int' scope='world'/><var name='n' type='int' scope='agent'/>"
            "<var name='job' type='tree' scope='agent'/><action name='Unsafe' instant='true'/>"
            "<action name='Where' instant='true' concurrent='true'/>"
            "<action name='Out' instant='true' concurrent='true'><out name='to' "
            "type='int'/></action>"
            "<tree name='Liar'><Sequence><Where/>%s</Sequence></tree>"
            "<tree name='Sets'><out name='to' type='int'/><Script code='to = 1'/></tree>"
            "<tree name='Writes'><Script code='all = 1'/></tree>"
            "<tree name='Starts'><Start tree='Writes'/></tree>",
            nodes[i]);
        bw_program *program = load_as_concurrent(text);

        assert_ok(bw_world_link(f->world, program));
        bw_program_release(program);
        fixture_bind(f, "Where", say_where);
        fixture_bind(f, "Unsafe", succeed);
        fixture_bind(f, "Out", succeed);
        fixture_spawn(f, "Liar", 0);
        assert_ok(bw_world_update(f->world, 1));
        g_assert_true(g_str_has_prefix(f->log->str, i == 0 ? "Where@lane" : "Where@home"));
    }
}

static void
test_steady_and_limited(void)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    int jobs = 0;

    def.pool_limit = 200 << 10;

    g_autoptr(Fixture) f = fixture_new(source, &def);
    give_jobs(f, &jobs, true);
    spawn_many(f, "Talks", 130);
    for (int i = 0; i < 10; i++)
        assert_ok(bw_world_update(f->world, 1));

    const guint allocations = f->heap.allocations;
    const size_t bytes = fixture_stats(f).pool_bytes;
    for (int i = 0; i < 20; i++)
        assert_ok(bw_world_update(f->world, 1));
    g_assert_cmpuint(f->heap.allocations, ==, allocations);
    g_assert_cmpuint(fixture_stats(f).pool_bytes, ==, bytes);
    g_assert_null(strchr(f->log->str, '!'));

    g_autoptr(Fixture) full = fixture_new(source, &def);
    give_jobs(full, &jobs, true);
    spawn_many(full, "Hoards", 130);
    for (int i = 0; i < 60; i++) {
        assert_ok(bw_world_update(full->world, 1));
        g_assert_cmpuint(fixture_stats(full).pool_bytes, <=, def.pool_limit);
    }
    g_assert_cmpuint(fixture_stats(full).pool_bytes, >, def.pool_limit / 10 * 9);
    g_assert_cmpint(full->fault.kind, ==, BW_FAULT_MEMORY);
    g_assert_cmpstr(full->fault.node->id, ==, "hoard");
}

static void
test_each_allocation_fails(void)
{
    guint refusals = 0;

    for (guint failing = 1;; failing += 1 + failing / 40) {
        g_autoptr(Fixture) f = fixture_new(source, NULL);
        int jobs = 0;

        give_jobs(f, &jobs, true);
        spawn_many(f, "Talks", 66);
        f->heap.fail_at = f->heap.allocations + failing;

        const bw_result result = bw_world_update(f->world, 1);
        if (f->heap.allocations < f->heap.fail_at)
            break;
        refusals += result == BW_ERROR_MEMORY;
        g_string_truncate(f->log, 0);
        assert_ok(bw_world_update(f->world, 1));
        g_assert_null(strchr(f->log->str, '!'));
    }
    g_assert_cmpuint(refusals, >, 5);
}

void
add_concurrent_tests(void)
{
    g_test_add_func("/vm/concurrent/what-a-node-may-do", test_what_a_node_may_do);
    g_test_add_func("/vm/concurrent/what-waits", test_what_waits);
    g_test_add_func("/vm/concurrent/jobs-need-bindings", test_jobs_need_bindings);
    g_test_add_func("/vm/concurrent/started-by-the-host", test_started_by_the_host);
    g_test_add_func("/vm/concurrent/lying-bytecode", test_lying_bytecode);
    g_test_add_func("/vm/concurrent/steady-and-limited", test_steady_and_limited);
    g_test_add_func("/vm/concurrent/each-allocation-fails", test_each_allocation_fails);
}
