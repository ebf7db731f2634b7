#include "model/bw-trial.h"

#include "emit/compile.h"
#include "language/vm-text.h"
#include "model/testing.h"
#include "model/trial-private.h"
#include "run/scripts.h"

#include <glib/gi18n-lib.h>

#define TICKS_A_SECOND (1000 / BW_TRIAL_TICK_MS)

enum {
    STATE_CHANGED,
    TICKED,
    MESSAGE,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwTrial, bw_trial, G_TYPE_OBJECT)

static void
run_free(Run *run)
{
    if (run->world)
        bw_world_set_tracer(run->world, NULL, NULL);
    if (run->mocks)
        bw_mocks_observe(run->mocks, NULL, NULL);
    bw_world_destroy(run->world);
    g_clear_pointer(&run->mocks, bw_mocks_free);
    bw_program_release(run->program);
    bw_fault_log_free(run->faults);
    g_ptr_array_unref(run->variables);
    g_ptr_array_unref(run->hosts);
    g_ptr_array_unref(run->events);
    g_ptr_array_unref(run->first_values);
    bw_recording_free(run->recording);
    g_hash_table_unref(run->results);
    g_hash_table_unref(run->records);
    bw_unit_free(run->unit);
    bw_diagnostics_free(run->diagnostics);
    g_free(run);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

static void
bw_trial_finalize(GObject *object)
{
    BwTrial *self = BW_TRIAL(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->run, run_free);
    g_hash_table_unref(self->plans);
    g_ptr_array_unref(self->entity_choices);
    G_OBJECT_CLASS(bw_trial_parent_class)->finalize(object);
}

static void
bw_trial_class_init(BwTrialClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_trial_finalize;
    signals[STATE_CHANGED] = g_signal_new("state-changed", BW_TYPE_TRIAL, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[TICKED] = g_signal_new("ticked", BW_TYPE_TRIAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 0);
    signals[MESSAGE] = g_signal_new("message", BW_TYPE_TRIAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
bw_trial_init(BwTrial *self)
{
    self->plans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->entity_choices = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(entity_names); i++)
        g_ptr_array_add(self->entity_choices, (gpointer)entity_names[i]);
}

BwTrial *
bw_trial_new(void)
{
    return g_object_new(BW_TYPE_TRIAL, NULL);
}

void
bw_trial_set_loader(BwTrial *self, BwLoader loader)
{
    self->loader = loader;
}

/* ---- Hearing from the world ---- */

/* An id is unique only in its file, and a tree's name in the whole program. */
static char *
node_key(const char *tree, const char *id)
{
    return g_strconcat(tree, "\001", id, NULL);
}

static BwMark
mark_of(const bw_trace *trace)
{
    if (trace->kind == BW_TRACE_HALT)
        return BW_MARK_HALTED;
    switch (trace->status) {
    case BW_SUCCESS:
        return BW_MARK_SUCCESS;
    case BW_FAILURE:
        return BW_MARK_FAILURE;
    case BW_SKIPPED:
        return BW_MARK_SKIPPED;
    default:
        return BW_MARK_RUNNING;
    }
}

static void
on_trace(void *user, const bw_trace *trace)
{
    Run *run = user;

    if (trace->kind != BW_TRACE_RESULT && trace->kind != BW_TRACE_HALT)
        return;

    Record record = { mark_of(trace), run->ticks };
    g_hash_table_insert(run->records, node_key(trace->node->tree, trace->node->id),
                        g_memdup2(&record, sizeof record));
}

static void
on_log(void *user, G_GNUC_UNUSED bw_agent_id agent, G_GNUC_UNUSED const bw_node_info *node,
       const char *text)
{
    g_signal_emit(user, signals[MESSAGE], 0, text, FALSE);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    BwTrial *self = user;
    g_autofree char *text = self->run ? bw_fault_log_add(self->run->faults, fault) : NULL;

    if (text)
        g_signal_emit(self, signals[MESSAGE], 0, text, TRUE);
}

/* ---- Mocks ---- */

BwMockPlan
bw_trial_get_plan(BwTrial *self, const BwDeclaration *host)
{
    const BwMockPlan *plan = g_hash_table_lookup(self->plans, host->name);

    /* An action that ended at once would never be seen running. */
    if (host->host == BW_HOST_ACTION)
        return plan ? *plan : BW_MOCK_TAKES_A_SECOND;
    return plan && *plan == BW_MOCK_FAILS ? BW_MOCK_FAILS : BW_MOCK_SUCCEEDS;
}

static void
follow_plan(BwTrial *self, const BwDeclaration *host)
{
    BwMockPlan plan = bw_trial_get_plan(self, host);
    bw_status results[TICKS_A_SECOND + 1];
    guint count = 0;

    while (plan == BW_MOCK_TAKES_A_SECOND && count < TICKS_A_SECOND)
        results[count++] = BW_RUNNING;
    if (plan == BW_MOCK_RUNS)
        results[count++] = BW_RUNNING;
    else
        results[count++] = plan == BW_MOCK_FAILS ? BW_FAILURE : BW_SUCCESS;
    bw_mocks_set_results(self->run->mocks, host->name, results, count);
}

void
bw_trial_set_plan(BwTrial *self, const BwDeclaration *host, BwMockPlan plan)
{
    g_hash_table_insert(self->plans, g_strdup(host->name), g_memdup2(&plan, sizeof plan));
    follow_plan(self, host);
}

/* An action that has ended takes its second again the next time. */
static void
on_call(const BwMockCall *call, gpointer user)
{
    BwTrial *self = user;

    bw_recording_add_call(self->run->recording, call);
    if (call->host->kind == BW_HOST_ACTION && (call->halted || call->result != BW_RUNNING))
        follow_plan(self, bw_unit_find_node(self->run->unit, call->host->name));
}

const GPtrArray *
bw_trial_get_hosts(BwTrial *self)
{
    return self->run->hosts;
}

/* ---- Starting and ticking ---- */

static gboolean
load(Run *run, const char *tree, GError **error)
{
    if (bw_unit_has_errors(run->unit))
        return fail(error, _("Fix the errors in the Problems list first"));

    run->tree = bw_unit_find_node(run->unit, tree);
    if (!run->tree || run->tree->kind != BW_DECLARED_TREE || run->tree->event)
        return fail(error, _("An event tree cannot run by itself"));

    g_autoptr(GBytes) bytecode = bw_unit_compile(run->unit, BW_COMPILE_DEFAULT, run->diagnostics);
    bw_error reason;
    if (!bytecode)
        return fail(error, first_error(run->diagnostics));
    if (bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                        &run->program, &reason) != BW_OK)
        return fail(error, bw_vm_error(reason.text));
    return TRUE;
}

static gboolean
spawn(BwTrial *self, Run *run, GError **error)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = self;
    if (bw_world_create(&def, &run->world) != BW_OK)
        return fail(error, _("There is not enough memory to run the tree"));

    run->mocks = bw_mocks_new(run->program);

    g_autofree char *problem = bw_scripts_load(run->mocks, run->unit, run->world);
    if (problem)
        return fail(error, problem);
    if (bw_world_link(run->world, run->program) != BW_OK ||
        bw_mocks_bind(run->mocks, run->world) != BW_OK ||
        bw_world_set_tracer(run->world, on_trace, run) != BW_OK)
        return fail(error, bw_vm_error(bw_world_error(run->world)));

    bw_agent_def agent = BW_AGENT_DEF(.tree = bw_world_find_tree(run->world, run->tree->name));
    if (bw_agent_spawn(run->world, &agent, &run->agent) != BW_OK ||
        bw_entity_create(run->world, NULL, &run->entities[2]) != BW_OK)
        return fail(error, bw_vm_error(bw_world_error(run->world)));
    run->entities[1] = run->agent;
    return TRUE;
}

static void
list_variable(Run *run, GHashTable *names, BwVariable *variable)
{
    bw_value value;

    if (bw_agent_get(run->world, run->agent, variable_id(run, variable), &value) == BW_OK &&
        g_hash_table_add(names, (gpointer)variable->name))
        g_ptr_array_add(run->variables, variable);
}

static void
list_declarations(Run *run)
{
    /* A nearer variable hides another of its name. */
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

    BW_EACH(BwVariable, port, run->tree->ports)
        list_variable(run, names, port);
    BW_EACH(BwVariable, variable, run->tree->variables)
        list_variable(run, names, variable);
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(run->unit)) {
        if (declaration->kind == BW_DECLARED_VARIABLE)
            list_variable(run, names, declaration->variable);
        else if (declaration->kind == BW_DECLARED_EVENT &&
                 bw_unit_find_event(run->unit, declaration->name) == declaration)
            g_ptr_array_add(run->events, declaration);
        else if (declaration->kind == BW_DECLARED_HOST && declaration->host != BW_HOST_CONTROL &&
                 bw_unit_find_node(run->unit, declaration->name) == declaration)
            g_ptr_array_add(run->hosts, declaration);
    }
}

gboolean
bw_trial_start(BwTrial *self, BwDocument *document, const char *tree, GError **error)
{
    g_autoptr(Run) run = g_new0(Run, 1);

    bw_trial_stop(self);
    run->diagnostics = bw_diagnostics_new();
    run->unit = bw_unit_new_with_loader(document, self->loader, run->diagnostics);
    run->loader = self->loader;
    run->faults = bw_fault_log_new(NULL);
    run->variables = g_ptr_array_new();
    run->hosts = g_ptr_array_new();
    run->events = g_ptr_array_new();
    run->first_values = g_ptr_array_new_with_free_func(g_free);
    run->recording = bw_recording_new();
    run->results = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)bw_unit_free);
    run->records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!load(run, tree, error) || !spawn(self, run, error))
        return FALSE;

    list_declarations(run);
    bw_mocks_observe(run->mocks, on_call, self);
    self->run = g_steal_pointer(&run);
    BW_EACH(BwVariable, variable, self->run->variables)
        g_ptr_array_add(self->run->first_values, bw_trial_dup_value(self, variable));
    BW_EACH(BwDeclaration, host, self->run->hosts) {
        if (host->host != BW_HOST_FUNCTION)
            follow_plan(self, host);
    }
    g_signal_emit(self, signals[STATE_CHANGED], 0);
    return TRUE;
}

void
bw_trial_stop(BwTrial *self)
{
    g_autoptr(Run) run = g_steal_pointer(&self->run);

    g_clear_handle_id(&self->timer, g_source_remove);
    if (run)
        g_signal_emit(self, signals[STATE_CHANGED], 0);
}

void
bw_trial_step(BwTrial *self)
{
    self->run->ticks++;
    bw_world_update(self->run->world, BW_TRIAL_TICK_MS / 1000.0);
    bw_recording_add_tick(self->run->recording,
                          bw_agent_status(self->run->world, self->run->agent));
    g_signal_emit(self, signals[TICKED], 0);
}

static gboolean
on_timer(gpointer self)
{
    bw_trial_step(self);
    return G_SOURCE_CONTINUE;
}

void
bw_trial_set_playing(BwTrial *self, gboolean playing)
{
    if (!self->run || playing == (self->timer != 0))
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    /* Below input and drawing, so that a heavy tree slows the run and not the window. */
    if (playing)
        self->timer =
            g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, BW_TRIAL_TICK_MS, on_timer, self, NULL);
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

BwTrialState
bw_trial_get_state(BwTrial *self)
{
    if (!self->run)
        return BW_TRIAL_STOPPED;
    return self->timer ? BW_TRIAL_PLAYING : BW_TRIAL_PAUSED;
}

gboolean
bw_trial_reads(BwTrial *self, const char *path)
{
    return self->run && path &&
           g_ptr_array_find_with_equal_func((GPtrArray *)bw_unit_paths(self->run->unit), path,
                                            g_str_equal, NULL);
}

BwMark
bw_trial_get_mark(BwTrial *self, const BwNode *node, gboolean *fresh)
{
    if (!self->run || !node)
        return BW_MARK_NONE;

    g_autofree char *key = node_key(node->tree->name, node->id);
    const Record *record = g_hash_table_lookup(self->run->records, key);
    if (fresh)
        *fresh = record && record->tick == self->run->ticks;
    return record ? record->mark : BW_MARK_NONE;
}

const char *
bw_mark_name(BwMark mark)
{
    static const char *const names[] = {
        [BW_MARK_RUNNING] = N_("running"), [BW_MARK_SUCCESS] = N_("success"),
        [BW_MARK_FAILURE] = N_("failure"), [BW_MARK_SKIPPED] = N_("skipped"),
        [BW_MARK_HALTED] = N_("halted"),
    };

    return mark == BW_MARK_NONE ? "" : _(names[mark]);
}

BwDocument *
bw_trial_get_document(BwTrial *self)
{
    return bw_unit_document(self->run->unit);
}

const BwDeclaration *
bw_trial_get_tree(BwTrial *self)
{
    return self->run->tree;
}

guint
bw_trial_get_ticks(BwTrial *self)
{
    return self->run->ticks;
}
