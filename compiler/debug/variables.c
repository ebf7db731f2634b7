/* The agent's variables, each with its changes and who made them. */
#include "debug/history-private.h"
#include "run/story.h"

#include <brickwork/reflect.h>
#include <glib/gi18n-lib.h>

#define LONGEST_VALUE 160

typedef struct {
    BwMoment moment;
    char *value; /* NULL while the agent has no such variable. */
    BwWrite write;
} Change;

typedef struct {
    BwVariableState state; /* Its value and write are in `changes`. */
    guint32 instance;
    guint survey; /* The latest that found it. */
    GArray *changes;
} Variable;

static guint
variable_hash(gconstpointer data)
{
    const Variable *variable = data;

    return g_str_hash(variable->state.name) ^ g_direct_hash(variable->state.call) ^
           variable->instance;
}

static gboolean
variable_equal(gconstpointer one, gconstpointer other)
{
    const Variable *a = one, *b = other;

    return a->state.scope == b->state.scope && a->state.call == b->state.call &&
           a->instance == b->instance && g_str_equal(a->state.name, b->state.name) &&
           g_strcmp0(a->state.tree, b->state.tree) == 0;
}

static void
change_clear(gpointer data)
{
    Change *change = data;

    g_free(change->value);
    g_free((char *)change->write.agent);
    g_free((char *)change->write.cause);
}

static void
variable_free(gpointer data)
{
    g_array_unref(((Variable *)data)->changes);
    g_free(data);
}

void
bw_history_init_variables(BwAgentHistory *history)
{
    history->variable_set = g_hash_table_new(variable_hash, variable_equal);
    history->variables = g_ptr_array_new_with_free_func(variable_free);
}

/* ---- Values ---- */

static void
write_value(const BwAgentHistory *history, bw_text *text, const bw_world *world,
            const bw_type *type, bw_value value)
{
    const char *name = type->kind == BW_TYPE_ENTITY && value.entity.generation && history->namer
                           ? history->namer(history->namer_user, value.entity)
                           : NULL;

    if (name) {
        bw_text_add(text, name);
    } else if (type->kind == BW_TYPE_LIST) {
        bw_text_add(text, "[");
        for (uint32_t i = 0; i < value.list.count && text->length <= text->size; i++) {
            bw_text_add(text, i > 0 ? ", " : "");
            write_value(history, text, world, type->element, bw_list_item(world, value.list, i));
        }
        bw_text_add(text, "]");
    } else {
        bw_value_write(text, world, type, value, true, text->size);
    }
}

/* A time is in seconds. */
static void
describe(const BwAgentHistory *history, const bw_world *world, const bw_type *type,
         const bw_word *words, char buffer[LONGEST_VALUE])
{
    bw_text text = { .buffer = buffer, .size = LONGEST_VALUE };

    buffer[0] = '\0';
    if (type->kind == BW_TYPE_TIME) {
        g_autofree char *seconds = bw_format_seconds(MAX((gint64)bw_words_wide(words), 0));
        bw_text_add(&text, seconds);
    } else {
        write_value(history, &text, world, type, bw_value_export(world, type, words));
    }
    bw_text_mark_cut(&text);
}

const char *
bw_history_value_of(BwAgentHistory *history, const bw_trace_source *source)
{
    char buffer[LONGEST_VALUE];

    describe(history, source->runner->world, source->type, source->value, buffer);
    return bw_history_keep(history, buffer);
}

/* ---- Changes ---- */

static BwScopeKind
scope_of(const bw_field *field)
{
    return field->use == BW_FIELD_AGENT   ? BW_SCOPE_AGENT
           : field->use == BW_FIELD_GROUP ? BW_SCOPE_GROUP
           : field->use == BW_FIELD_WORLD ? BW_SCOPE_WORLD
                                          : BW_SCOPE_TREE;
}

static Variable *
track(BwAgentHistory *history, const bw_program *program, const bw_field *field,
      const BwVariableHome *home)
{
    Variable key = { .state = { .name = field->name, .scope = scope_of(field) } };

    if (home && key.state.scope == BW_SCOPE_TREE) {
        key.state.tree = home->tree;
        key.state.call = home->call;
        key.instance = home->instance;
    }

    Variable *variable = g_hash_table_lookup(history->variable_set, &key);
    if (!variable) {
        key.changes = g_array_new(FALSE, FALSE, sizeof(Change));
        g_array_set_clear_func(key.changes, change_clear);
        variable = g_memdup2(&key, sizeof key);
        g_hash_table_add(history->variable_set, variable);
        g_ptr_array_add(history->variables, variable);
    }
    variable->state.type = program->types[field->type].name;
    return variable;
}

static const Change *
last_change(const Variable *variable)
{
    const GArray *changes = variable->changes;

    return changes->len > 0 ? &g_array_index(changes, Change, changes->len - 1) : NULL;
}

/* A write counts from its own step on, which is the next. */
static void
add_change(BwAgentHistory *history, Variable *variable, const char *value, BwWrite write)
{
    const BwHistoryFrame *frame = bw_history_now(history);
    Change change = { { frame->number, frame->steps->len + (write.writer != BW_WRITER_UNKNOWN) },
                      g_strdup(value),
                      write };

    change.write.moment = change.moment;
    change.write.time = frame->time;
    change.write.agent = g_strdup(write.agent);
    change.write.cause = g_strdup(write.cause);
    g_array_append_val(variable->changes, change);
    bw_history_count(history, 2 * sizeof change + (value ? strlen(value) : 0) +
                                  (write.cause ? strlen(write.cause) : 0));
}

static void
notice(BwAgentHistory *history, Variable *variable, const char *value)
{
    if (!last_change(variable) || g_strcmp0(last_change(variable)->value, value) != 0)
        add_change(history, variable, value, (BwWrite){ 0 });
}

void
bw_history_see_variable(BwAgentHistory *history, const bw_world *world, const bw_link *link,
                        const bw_field *field, const bw_word *words, const BwVariableHome *home)
{
    Variable *variable = track(history, link->program, field, home);
    char value[LONGEST_VALUE];

    describe(history, world, link->types[field->type], words, value);
    notice(history, variable, value);
    variable->survey = history->survey;
}

void
bw_history_end_unseen_variables(BwAgentHistory *history)
{
    for (guint i = 0; i < history->variables->len; i++) {
        if (((Variable *)history->variables->pdata[i])->survey != history->survey)
            notice(history, history->variables->pdata[i], NULL);
    }
}

/* ---- Traces ---- */

static const bw_tree *
tree_of(const bw_program *program, const bw_field *field)
{
    const bw_tree *tree = program->trees;

    if (field->use <= BW_FIELD_INOUT)
        return &program->trees[field->owner];
    while (field < tree->slots.items || field >= tree->slots.items + tree->slots.count)
        tree++;
    return tree;
}

static Variable *
variable_of(BwAgentHistory *history, const bw_trace_source *source)
{
    const bw_program *program = bw_history_know(history, source->runner->link->program)->program;
    BwVariableHome home = { .instance = source->runner->instance };

    if (scope_of(source->field) == BW_SCOPE_TREE) {
        const bw_tree *tree = tree_of(program, source->field);

        home.tree = tree->info.name;
        home.call = bw_history_call_of(history, source->runner, source->home, tree->root);
    }
    return track(history, program, source->field, &home);
}

/* The one that bw_agent_set() reaches comes first, since a survey finds it first. */
static Variable *
find_set(const BwAgentHistory *history, const bw_trace *trace, gboolean own)
{
    for (guint i = 0; i < history->variables->len; i++) {
        Variable *variable = history->variables->pdata[i];
        const BwScopeKind scope = variable->state.scope;

        if (variable->survey != history->survey || variable->instance || variable->state.call ||
            !g_str_equal(variable->state.name, trace->variable))
            continue;
        if (own || (!trace->agent.generation &&
                    (scope == BW_SCOPE_WORLD ||
                     (scope == BW_SCOPE_GROUP && trace->group == history->group))))
            return variable;
    }
    return NULL;
}

static gboolean
is_shared_with(const BwAgentHistory *history, const bw_trace *trace)
{
    const bw_world *world = trace->source->runner->world;
    const Variable key = { .state = { .name = trace->variable,
                                      .scope = scope_of(trace->source->field) } };

    return key.state.scope >= BW_SCOPE_GROUP &&
           g_hash_table_contains(history->variable_set, &key) &&
           (key.state.scope == BW_SCOPE_WORLD ||
            bw_agent_get_group(world, trace->agent) == bw_agent_get_group(world, history->agent));
}

const char *
bw_history_note_write(BwAgentHistory *history, const bw_trace *trace)
{
    const bw_trace_source *source = trace->source;
    const gboolean own = bw_same_entity(trace->agent, history->agent);
    BwWrite write = { .writer = BW_WRITER_HOST, .node = trace->node, .cause = trace->cause };

    if (trace->kind == BW_TRACE_SET) {
        Variable *variable = find_set(history, trace, own);
        const char *value = variable ? bw_history_value_of(history, source) : NULL;

        if (variable)
            add_change(history, variable, value, write);
        return value;
    }
    if (source->field->use == BW_FIELD_HIDDEN || (!own && !is_shared_with(history, trace)))
        return NULL;

    const char *name =
        !own && history->namer ? history->namer(history->namer_user, trace->agent) : NULL;
    g_autofree char *number =
        own || name ? NULL : g_strdup_printf(_("entity %u"), trace->agent.slot);
    const char *value = bw_history_value_of(history, source);
    write.writer = own ? BW_WRITER_NODE : BW_WRITER_AGENT;
    write.node = &source->runner->link->program->nodes[source->node].info;
    write.agent = own ? NULL : name ? name : number;
    add_change(history, variable_of(history, source), value, write);
    return value;
}

BwReading
bw_history_reading(BwAgentHistory *history, const bw_trace *trace)
{
    const bw_trace_source *source = trace->source;
    BwReading reading = { .name = trace->variable };

    reading.value = source->value                 ? bw_history_value_of(history, source)
                    : trace->status == BW_SUCCESS ? "true"
                                                  : "false";
    if (source->field) {
        Variable *variable = variable_of(history, source);

        notice(history, variable, reading.value);
        reading.write = last_change(variable)->write;
        reading.write.agent = bw_history_keep(history, reading.write.agent);
        reading.write.cause = bw_history_keep(history, reading.write.cause);
    }
    return reading;
}

/* ---- Asking ---- */

static guint
count_changes(const Variable *variable, BwMoment moment)
{
    guint low = 0, high = variable->changes->len;

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        const BwMoment at = g_array_index(variable->changes, Change, middle).moment;

        if (at.frame < moment.frame || (at.frame == moment.frame && at.steps <= moment.steps))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void
bw_history_trim_variables(BwAgentHistory *history, guint32 frame)
{
    for (guint i = history->variables->len; i-- > 0;) {
        Variable *variable = history->variables->pdata[i];

        g_array_remove_range(variable->changes, 0,
                             MAX(count_changes(variable, (BwMoment){ frame, 0 }), 1) - 1);
        if (variable->changes->len == 1 && !last_change(variable)->value) {
            g_hash_table_remove(history->variable_set, variable);
            g_ptr_array_remove_index(history->variables, i);
        }
    }
}

GArray *
bw_agent_history_get_variables(const BwAgentHistory *history, BwMoment moment)
{
    GArray *states = g_array_new(FALSE, FALSE, sizeof(BwVariableState));

    for (BwScopeKind scope = BW_SCOPE_TREE; scope <= BW_SCOPE_WORLD; scope++) {
        for (guint i = 0; i < history->variables->len; i++) {
            const Variable *variable = history->variables->pdata[i];
            const guint count =
                variable->state.scope == scope ? count_changes(variable, moment) : 0;
            const Change *change =
                count > 0 ? &g_array_index(variable->changes, Change, count - 1) : NULL;
            BwVariableState state = variable->state;

            if (!change || !change->value)
                continue;
            state.value = change->value;
            state.write = change->write;
            g_array_append_val(states, state);
        }
    }
    return states;
}
