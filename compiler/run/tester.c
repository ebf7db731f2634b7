#include "run/tester.h"

#include "run/faults.h"
#include "run/level.h"
#include "run/scripts.h"
#include "run/values.h"
#include "run/watch.h"

#include <core/probe.h>
#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    BwUnit *unit;
    const BwTest *test;
    BwDiagnostics *diagnostics;
    BwFaultLog *faults;
    BwCoverage *coverage; /* Or NULL. */
    guint64 seed;
    gboolean names_seed;
    BwMocks *mocks;
    bw_world *world;
    BwLevel *level; /* NULL unless the test stands in a brick. */
    bw_agent_id agent;
    const BwStep *step; /* NULL outside the steps. */
    BwWatch *watch;     /* NULL outside a <tick>. */
    guint updates;
} Tester;

/* A test of an entity checks that one's calls and events. Any other checks those of all. */
static gboolean
is_watched(const Tester *tester, bw_agent_id agent)
{
    return !tester->test->entity || agent.slot == tester->agent.slot;
}

static void
on_call(const BwMockCall *call, gpointer user)
{
    const Tester *tester = user;

    if (tester->watch && is_watched(tester, call->call->agent))
        bw_watch_call(tester->watch, call);
}

static void
on_trace(void *user, const bw_trace *trace)
{
    const Tester *tester = user;

    if (tester->coverage && trace->kind == BW_TRACE_START)
        bw_coverage_reach(tester->coverage, trace->node);
    if (tester->watch && trace->kind == BW_TRACE_RAISE && is_watched(tester, trace->agent))
        bw_watch_event(tester->watch, trace);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    Tester *tester = user;

    if (tester->watch && bw_watch_fault(tester->watch, fault))
        return;

    g_autofree char *text = bw_fault_log_add(tester->faults, fault);

    if (!text || !tester->step)
        return;

    const BwElement *element = tester->step->element;
    BwDiagnostic *warning =
        bw_diagnose(tester->diagnostics, BW_SEVERITY_WARNING, "test-fault", element,
                    bw_element_place(element), _("Test “%s” meets a fault"), tester->test->name);
    bw_diagnostic_hint(warning, "%s", text);
}

/* Takes `reason`. */
static BwDiagnostic *
fail_at(const Tester *tester, const BwElement *element, const char *attribute_name, char *reason)
{
    const BwAttribute *attribute =
        attribute_name ? bw_element_attribute(element, attribute_name) : NULL;
    const BwPlace place =
        attribute ? bw_attribute_place(element, attribute, -1) : bw_element_place(element);
    g_autofree char *message =
        tester->names_seed
            ? g_strdup_printf(_("Test “%s” failed with --seed %llu: %s"), tester->test->name,
                              (unsigned long long)tester->seed, reason)
            : g_strdup_printf(_("Test “%s” failed: %s"), tester->test->name, reason);

    g_free(reason);
    return bw_diagnose(tester->diagnostics, BW_SEVERITY_ERROR, "test-failed", element, place, "%s",
                       message);
}

static BwDiagnostic *
fail(const Tester *tester, const char *attribute_name, char *reason)
{
    return fail_at(tester, tester->step ? tester->step->element : tester->test->element,
                   attribute_name, reason);
}

static void
set_writes(Tester *tester, const BwStep *step)
{
    g_autoptr(GArray) writes = g_array_new(FALSE, FALSE, sizeof(BwMockWrite));

    for (guint call = 0; call < step->writes->len; call++) {
        const BwPortValues *values = g_ptr_array_index(step->writes, call);

        BW_EACH(BwPortValue, value, values->values) {
            const BwMockWrite write = {
                call, value->index, bw_port_value(tester->unit, value, tester->world, tester->agent)
            };

            g_array_append_val(writes, write);
        }
    }
    bw_mocks_set_writes(tester->mocks, step->host->name, (BwMockWrite *)writes->data, writes->len,
                        step->writes->len);
}

static void
set_mock(Tester *tester, const BwStep *step)
{
    /* A node that no tree uses may be missing from the program; its mock is then never asked. */
    if (!step->values) {
        bw_mocks_set_results(tester->mocks, step->host->name, step->results, step->result_count);
        set_writes(tester, step);
        return;
    }

    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(bw_value));
    BW_EACH(BwExpr, constant, step->values) {
        const bw_value value = bw_constant_value(tester->unit, constant, tester->world);

        g_array_append_val(values, value);
    }
    bw_mocks_set_values(tester->mocks, step->host->name, (bw_value *)values->data, values->len);
}

/* Under a tracer no agent sleeps, so there is one only for the updates that need it. */
static gboolean
update(Tester *tester, const BwStep *step)
{
    const gboolean traces = tester->coverage || bw_step_checks_events(step);
    gboolean updated = !traces || bw_world_set_tracer(tester->world, on_trace, tester) == BW_OK;

    for (guint i = 0; updated && i < step->count; i++) {
        tester->updates++;
        updated = tester->level ? bw_level_update(tester->level, tester->test->dt)
                                : bw_world_update(tester->world, tester->test->dt) == BW_OK;
    }
    if (traces)
        bw_world_set_tracer(tester->world, NULL, NULL);
    if (!updated && tester->level)
        fail(tester, NULL,
             g_strdup_printf(_("update %u could not run. %s"), tester->updates,
                             bw_level_error(tester->level)));
    else if (!updated)
        fail(tester, NULL, g_strdup_printf(_("update %u could not run"), tester->updates));
    return updated;
}

static gboolean
tick(Tester *tester, const BwStep *step)
{
    g_autoptr(BwWatch) watch = bw_watch_new(tester->unit, step, tester->world, tester->agent);

    tester->watch = watch;

    const gboolean updated = update(tester, step);
    tester->watch = NULL;
    if (!updated)
        return FALSE;

    const bw_status status = bw_agent_status(tester->world, tester->agent);
    BwDiagnostic *error = NULL;
    BwMismatch mismatch;
    if (step->status != BW_IDLE && status != step->status)
        error = fail(tester, "status",
                     g_strdup_printf(_("after update %u the status is %s, expected %s"),
                                     tester->updates, bw_status_name(status), //
                                     bw_status_name(step->status)));
    if (bw_watch_find_mismatch(watch, tester->updates, &mismatch)) {
        if (!error)
            error = fail_at(tester, mismatch.element, mismatch.attribute,
                            g_steal_pointer(&mismatch.reason));
        bw_diagnostic_hint(error, "%s", mismatch.hint);
        g_free(mismatch.reason);
        g_free(mismatch.hint);
    }
    return error == NULL;
}

static gboolean
is_name_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || (guchar)c >= 0x80;
}

static gboolean
mentions(const char *text, const char *name)
{
    for (const char *at = text; *name && (at = strstr(at, name)); at++) {
        if ((at == text || !is_name_byte(at[-1])) && !is_name_byte(at[strlen(name)]))
            return TRUE;
    }
    return FALSE;
}

/* "health = 100, alarm = false", for the variables that `text` names. */
static char *
describe_variables(const Tester *tester, const char *text)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    GString *out = g_string_new(NULL);

    g_ptr_array_extend(variables, tester->test->tree->variables, NULL, NULL);
    g_ptr_array_extend(variables, tester->test->tree->ports, NULL, NULL);
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(tester->unit)) {
        if (declaration->kind == BW_DECLARED_VARIABLE)
            g_ptr_array_add(variables, declaration->variable);
    }
    BW_EACH(BwVariable, variable, variables) {
        if (!mentions(text, variable->name) || !g_hash_table_add(shown, (gpointer)variable->name))
            continue;

        const bw_variable_id id =
            bw_world_find_variable(tester->world, variable->name, variable->type->name);
        bw_value value;
        if (bw_agent_get(tester->world, tester->agent, id, &value) != BW_OK)
            continue;
        g_string_append_printf(out, "%s%s = ", out->len ? ", " : "", variable->name);
        bw_value_describe(out, tester->unit, tester->world, variable->type, value);
    }
    return g_string_free(out, FALSE);
}

static gboolean
probe(Tester *tester, const BwStep *step)
{
    const bw_status status = bw_agent_probe(tester->world, tester->agent, step->probe);

    if (status == BW_SUCCESS)
        return TRUE;
    if (status == BW_IDLE) {
        fail(tester, NULL, g_strdup(_("its agent is gone, or runs another tree")));
        return FALSE;
    }
    if (step->kind != BW_STEP_EXPECT) {
        fail(tester, NULL, g_strdup_printf(_("its <%s> met a fault"), step->element->name));
        return FALSE;
    }

    const char *text = bw_element_get(step->element, "test");
    g_autofree char *values = describe_variables(tester, text);
    BwDiagnostic *error = fail(tester, "test", g_strdup_printf(_("“%s” does not hold"), text));
    if (*values)
        bw_diagnostic_hint(error, _("At this point %s"), values);
    return FALSE;
}

static gboolean
switch_brick(Tester *tester, const BwStep *step)
{
    if (bw_level_switch(tester->level, step->brick, step->on))
        return TRUE;
    fail(tester, "brick", g_strdup(bw_level_error(tester->level)));
    return FALSE;
}

static gboolean
start(Tester *tester, bw_program *program)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.agent_hint = 1;
    def.seed = tester->seed;
    def.on_fault = on_fault;
    def.user = tester;
    if (bw_world_create(&def, &tester->world) != BW_OK) {
        fail(tester, NULL, g_strdup(_("there is not enough memory")));
        return FALSE;
    }

    char *problem = bw_scripts_load(tester->mocks, tester->unit, tester->world);
    if (problem) {
        fail(tester, NULL, problem);
        return FALSE;
    }
    tester->level = bw_program_is_level(program) ? bw_level_new(tester->world) : NULL;
    if (tester->level && !bw_level_start(tester->level, program, tester->mocks, NULL)) {
        fail(tester, NULL, g_strdup(bw_level_error(tester->level)));
        return FALSE;
    }
    if (tester->level && tester->test->entity) {
        tester->agent = bw_scene_find(bw_level_scene(tester->level), tester->test->entity);
        return TRUE;
    }
    if (tester->level || (bw_world_link(tester->world, program) == BW_OK &&
                          bw_mocks_bind(tester->mocks, tester->world) == BW_OK)) {
        const bw_agent_def agent =
            BW_AGENT_DEF(.tree = bw_world_find_tree(tester->world, tester->test->tree->name));

        if (bw_agent_spawn(tester->world, &agent, &tester->agent) == BW_OK)
            return TRUE;
    }
    fail(tester, "tree", g_strdup(bw_world_error(tester->world)));
    return FALSE;
}

/* The tester is a copy, so that each seed starts afresh. */
static gboolean
run_once(Tester tester, bw_program *program)
{
    g_autoptr(BwMocks) mocks = bw_mocks_new(program);

    tester.mocks = mocks;
    bw_mocks_observe(mocks, on_call, &tester);

    gboolean passed = start(&tester, program);
    for (guint i = 0; passed && i < tester.test->steps->len; i++) {
        const BwStep *step = g_ptr_array_index(tester.test->steps, i);

        tester.step = step;
        if (step->kind == BW_STEP_MOCK)
            set_mock(&tester, step);
        else if (step->kind == BW_STEP_SWITCH)
            passed = switch_brick(&tester, step);
        else
            passed = step->kind == BW_STEP_TICK ? tick(&tester, step) : probe(&tester, step);
    }
    tester.step = NULL;
    bw_world_destroy(tester.world);
    bw_level_free(tester.level);
    return passed;
}

gboolean
bw_run_test(BwUnit *unit, bw_program *program, const BwTest *test, const BwTestOptions *options,
            BwDiagnostics *diagnostics)
{
    g_autoptr(BwFaultLog) faults = bw_fault_log_new(bw_document_path(bw_unit_document(unit)));
    Tester tester = {
        .unit = unit,
        .test = test,
        .diagnostics = diagnostics,
        .faults = faults,
        .coverage = options->coverage,
        .seed = options->first_seed,
        .names_seed = options->first_seed != 0 || options->seed_count > 1,
    };

    if (test->recording)
        return bw_run_recorded_test(unit, program, test, diagnostics);
    for (guint64 i = 0; i < options->seed_count; i++, tester.seed++) {
        if (!run_once(tester, program))
            return FALSE;
    }
    return TRUE;
}
