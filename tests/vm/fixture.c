#include "fixture.h"

#include "core/service.h"
#include "emit/compile.h"

#include <brickwork/module.h>
#include <string.h>

typedef struct {
    Fixture *fixture;
    char *name;
    Behavior behavior;
} Binding;

static void *
allocate(void *user, size_t size)
{
    Heap *heap = user;

    if (++heap->allocations == heap->fail_at)
        return NULL;
    heap->bytes += size;
    return g_malloc(MAX(size, 1));
}

static void
release(void *user, void *block, size_t size)
{
    Heap *heap = user;

    g_assert_cmpuint(size, <=, heap->bytes);
    heap->bytes -= size;
    g_free(block);
}

bw_allocator
heap_allocator(Heap *heap)
{
    return (bw_allocator){ allocate, release, heap };
}

GBytes *
compile_with(const char *declarations, BwCompileFlags flags)
{
    g_autofree char *xml = g_strdup_printf("<brickwork format='1'>%s</brickwork>", declarations);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text("case.xml", xml, diagnostics);
    g_autoptr(BwUnit) unit = document ? bw_unit_new(document, diagnostics) : NULL;
    GBytes *bytes = unit ? bw_unit_compile(unit, flags, diagnostics) : NULL;

    if (!bytes)
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_nonnull(bytes);
    return bytes;
}

GBytes *
compile_source(const char *declarations)
{
    return compile_with(declarations, BW_COMPILE_DEFAULT);
}

bw_program *
load_source(const char *declarations)
{
    g_autoptr(GBytes) bytes = compile_source(declarations);
    bw_program *program;
    bw_error error;

    if (bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &program,
                        &error) != BW_OK)
        g_error("%s", error.text);
    return program;
}

static GString *
next_entry(Fixture *fixture)
{
    return g_string_append(fixture->log, fixture->log->len ? " " : "");
}

static void
on_log(void *user, bw_agent_id agent G_GNUC_UNUSED, const bw_node_info *node G_GNUC_UNUSED,
       const char *text)
{
    g_string_append(next_entry(user), text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    Fixture *fixture = user;

    g_assert_cmpstr(fault->message, !=, "");
    fixture->fault = *fault;
    fixture->fault.message = NULL;
    g_strlcpy(fixture->fault_text, fault->message, sizeof fixture->fault_text);
    g_string_append_printf(next_entry(fixture), "!%s", fault->node->id);
}

static void
on_change(void *user, const bw_change_report *change)
{
    static const char *const kinds[] = { "", "halted", "restarted", "stopped", "reset", "dropped" };

    g_string_append_printf(next_entry(user), "[%s %s]", kinds[change->kind],
                           change->node ? change->node->id : change->name);
}

static bw_status
on_tick(bw_call *call, void *user)
{
    const Binding *binding = user;
    char ports[256];

    bw_call_describe(call, ports, sizeof ports);
    g_string_append(next_entry(binding->fixture), binding->name);
    if (*ports)
        g_string_append_printf(binding->fixture->log, "(%s)", ports);
    return binding->behavior(binding->fixture, call);
}

static void
on_halt(bw_call *call G_GNUC_UNUSED, void *user)
{
    const Binding *binding = user;

    g_string_append_printf(next_entry(binding->fixture), "~%s", binding->name);
}

static void
binding_free(gpointer data)
{
    g_free(((Binding *)data)->name);
    g_free(data);
}

void
fixture_bind(Fixture *fixture, const char *name, Behavior behavior)
{
    Binding *own = g_new(Binding, 1);
    const bw_binding binding =
        BW_BINDING(.name = name, .tick = on_tick, .halt = on_halt, .user = own);

    *own = (Binding){ fixture, g_strdup(name), behavior };
    g_ptr_array_add(fixture->bindings, own);
    assert_ok(bw_world_bind(fixture->world, &binding));
}

static void
bind_the_rest(Fixture *fixture, const bw_program *program)
{
    const bw_host_info *host;
    bw_binding bound;

    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        if (!bw_world_find_binding(fixture->world, host->name, &bound))
            fixture_bind(fixture, host->name,
                         host->kind == BW_HOST_ACTION ? keep_running : succeed);
    }
}

Fixture *
fixture_new(const char *declarations, const bw_world_def *def)
{
    Fixture *fixture = g_new0(Fixture, 1);
    bw_world_def own = def ? *def : (bw_world_def)BW_WORLD_DEF_DEFAULT;

    fixture->log = g_string_new(NULL);
    fixture->bindings = g_ptr_array_new_with_free_func(binding_free);
    fixture->program = load_source(declarations);
    own.allocator = heap_allocator(&fixture->heap);
    own.on_log = on_log;
    own.on_fault = on_fault;
    own.on_change = on_change;
    own.user = fixture;
    assert_ok(bw_world_create(&own, &fixture->world));
    assert_ok(bw_world_link(fixture->world, fixture->program));
    bind_the_rest(fixture, fixture->program);
    return fixture;
}

bw_result
fixture_replace(Fixture *fixture, const char *declarations)
{
    bw_program *program = load_source(declarations);

    bind_the_rest(fixture, program);

    const bw_result result = bw_world_replace(fixture->world, fixture->program, program);
    bw_program_release(result == BW_OK ? fixture->program : program);
    fixture->program = result == BW_OK ? program : fixture->program;
    return result;
}

void
fixture_free(Fixture *fixture)
{
    bw_world_destroy(fixture->world);
    g_assert_cmpuint(fixture->heap.bytes, ==, 0);
    bw_program_release(fixture->program);
    g_ptr_array_unref(fixture->bindings);
    g_string_free(fixture->log, TRUE);
    g_free(fixture);
}

bw_agent_id
fixture_spawn(Fixture *fixture, const char *tree, uint32_t group)
{
    const bw_agent_def def =
        BW_AGENT_DEF(.tree = bw_world_find_tree(fixture->world, tree), .group = group);
    bw_agent_id agent;

    assert_ok(bw_agent_spawn(fixture->world, &def, &agent));
    return agent;
}

void
fixture_set_int(Fixture *fixture, bw_agent_id agent, const char *name, int32_t value)
{
    const bw_variable_id variable = bw_world_find_variable(fixture->world, name, "int");

    assert_ok(bw_agent_set(fixture->world, agent, variable, (bw_value){ .integer = value }));
}

int32_t
fixture_get_int(Fixture *fixture, bw_agent_id agent, const char *name)
{
    const bw_variable_id variable = bw_world_find_variable(fixture->world, name, "int");
    bw_value value;

    assert_ok(bw_agent_get(fixture->world, agent, variable, &value));
    return value.integer;
}

bw_world_stats
fixture_stats(const Fixture *fixture)
{
    bw_world_stats stats = { .size = sizeof stats };

    bw_world_get_stats(fixture->world, &stats);
    return stats;
}

bw_status
keep_running(Fixture *fixture G_GNUC_UNUSED, bw_call *call G_GNUC_UNUSED)
{
    return BW_RUNNING;
}

bw_status
succeed(Fixture *fixture G_GNUC_UNUSED, bw_call *call G_GNUC_UNUSED)
{
    return BW_SUCCESS;
}

bw_status
wait_for_token(Fixture *fixture, bw_call *call)
{
    fixture->token = bw_call_token(call);
    return BW_WAITING;
}

bw_value
text_value(const char *text)
{
    return (bw_value){ .string = { text, (uint32_t)strlen(text) } };
}

GBytes *
fixture_save(Fixture *f)
{
    const void *bytes;
    size_t size;

    assert_ok(bw_world_save(f->world, NULL, &bytes, &size));
    return g_bytes_new(bytes, size);
}
