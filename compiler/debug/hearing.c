/* Turns traces into the records of the frame under way. */
#include "debug/history-private.h"

/* An inline function can call the host for each item of a long list. */
#define MOST_READINGS 12

static gconstpointer
keep_block(BwAgentHistory *history, gconstpointer data, gsize size)
{
    gpointer block = g_memdup2(data, size);

    if (block) {
        g_ptr_array_add(bw_history_now(history)->blocks, block);
        bw_history_count(history, size + 3 * sizeof block);
    }
    return block;
}

static void
drop_pending(BwAgentHistory *history)
{
    g_array_set_size(history->readings, 0);
    g_array_set_size(history->clauses, 0);
}

/* ---- Records ---- */

static BwRecord *
record_at(const BwAgentHistory *history, guint index)
{
    return index == BW_NONE ? NULL
                            : &g_array_index(bw_history_now(history)->records, BwRecord, index);
}

static guint
last_index(const BwAgentHistory *history)
{
    return bw_history_now(history)->records->len - 1;
}

static guint32
started_instance(const bw_runner *runner)
{
    bw_word instance = runner->instance;

    for (const bw_visit *visit = runner->visit; visit && visit->frame; visit = visit->outer)
        instance = visit->instance;
    return instance;
}

/* It lasts until the next is added. */
static BwRecord *
add_record(BwAgentHistory *history, const bw_trace *trace, const BwNodeRef *node)
{
    BwHistoryFrame *frame = bw_history_now(history);
    const BwRecord *open = record_at(history, history->open);
    const bw_trace_source *source = trace->source;
    const BwRecord record = {
        .step = { .kind = trace->kind,
                  .status = trace->status,
                  .node = node,
                  .depth = open ? open->step.depth + 1 : 0 },
        .open = history->open,
        .end = BW_NONE,
        .cause = BW_NONE,
        .instance = source ? started_instance(source->runner) : 0,
        .level = source ? source->runner->cleaning : 0,
    };

    if (trace->kind <= BW_TRACE_FAULT)
        g_array_append_val(frame->steps, frame->records->len);
    g_array_append_val(frame->records, record);
    /* Arrays grow by doubling. */
    bw_history_count(history, (sizeof record + sizeof(guint)) * 3 / 2);
    return record_at(history, last_index(history));
}

static void
mark_node(BwAgentHistory *history, BwTrackedNode *node, guint record, BwNodeOutcome outcome)
{
    const BwNodeMark mark = { bw_history_now(history)->number, record, outcome };

    if (!node->marks)
        node->marks = g_array_new(FALSE, FALSE, sizeof mark);
    g_array_append_val(node->marks, mark);
    bw_history_count(history, sizeof mark * 2);
}

static BwRecord *
add_marked(BwAgentHistory *history, const bw_trace *trace, BwTrackedNode *node,
           BwNodeOutcome outcome)
{
    mark_node(history, node, last_index(history) + 1, outcome);
    return add_record(history, trace, &node->ref);
}

static void
hear_start(BwAgentHistory *history, const bw_trace *trace)
{
    const BwRecord *record =
        add_marked(history, trace, bw_history_node_of(history, trace->source), BW_OUTCOME_RUNNING);

    if (record->level == 0)
        history->cut = BW_NONE;
    if (history->spent != BW_NONE && record->level <= record_at(history, history->spent)->level)
        history->spent = record_at(history, history->spent)->cause;
    history->open = last_index(history);
}

static void
hear_result(BwAgentHistory *history, const bw_trace *trace)
{
    BwTrackedNode *node = bw_history_node_of(history, trace->source);
    BwRecord *open = record_at(history, history->open);

    /* Only code that no compiler of ours wrote leaves a node that it did not enter. */
    if (!open || !bw_record_is_visit(open) || open->step.node != &node->ref) {
        add_record(history, trace, &node->ref);
        return;
    }
    open->end = last_index(history) + 1;
    history->open = open->open;
    add_marked(history, trace, node, bw_outcome_of(trace->status));
}

/* A reload halts the tree of a Run node without saying whose it is. */
static BwTrackedNode *
running_namesake(BwAgentHistory *history, BwTrackedNode *node)
{
    const BwMoment now = BW_END_OF(bw_history_now(history)->number);
    GHashTableIter iter;
    BwTrackedNode *other;

    if (bw_agent_history_get_outcome(history, now, &node->ref, NULL) == BW_OUTCOME_RUNNING)
        return node;
    for (g_hash_table_iter_init(&iter, history->nodes);
         g_hash_table_iter_next(&iter, (gpointer *)&other, NULL);) {
        if (bw_node_info_equal(other->ref.info, node->ref.info) &&
            bw_agent_history_get_outcome(history, now, &other->ref, NULL) == BW_OUTCOME_RUNNING)
            return other;
    }
    return node;
}

static void
hear_halt(BwAgentHistory *history, const bw_trace *trace)
{
    BwTrackedNode *node = bw_history_node_of(history, trace->source);
    const BwRecord *open = record_at(history, history->open);
    const guint32 level = trace->source->runner->cleaning;
    guint cause = open && bw_record_is_visit(open) ? BW_NONE : history->cut;

    while (history->spent != BW_NONE && record_at(history, history->spent)->level > level)
        history->spent = record_at(history, history->spent)->cause;
    if (history->spent != BW_NONE && record_at(history, history->spent)->level == level &&
        record_at(history, history->spent)->end == history->open)
        cause = history->spent;
    else if (cause != BW_NONE && record_at(history, cause)->cut == BW_CUT_RELOAD)
        node = running_namesake(history, node);
    add_marked(history, trace, node, BW_OUTCOME_HALTED)->cause = cause;
}

/* The visits that a spent budget ends get no result. The fault's own `end` is what stays open,
   and its `cause` the fault whose halts it interrupts. */
static void
unwind(BwAgentHistory *history)
{
    const guint fault = last_index(history);

    for (BwRecord *open; (open = record_at(history, history->open)) && bw_record_is_visit(open) &&
                         open->level >= record_at(history, fault)->level;
         history->open = open->open) {
        open->stopped = true;
        open->end = fault;
        mark_node(history, (BwTrackedNode *)open->step.node, fault, BW_OUTCOME_HALTED);
    }
    record_at(history, fault)->end = history->open;
    record_at(history, fault)->cause = history->spent;
    history->spent = fault;
    drop_pending(history);
}

/* A fault in a port's expression names the call, and fails the node that read the port. */
static void
hear_fault(BwAgentHistory *history, const bw_trace *trace)
{
    const BwRecord *open = record_at(history, history->open);
    const BwNodeRef *node = open && bw_record_is_visit(open) ? open->step.node : NULL;

    if (node && node->info != trace->node) {
        if (g_str_equal(node->info->tree, trace->node->tree))
            node = bw_agent_history_find_in(history, BW_END_OF(bw_history_now(history)->number),
                                            node->call, trace->node->tree, trace->node->id);
        else if (((const bw_node *)trace->node)->role != BW_ROLE_CALL)
            node = NULL;
    }
    add_record(history, trace, node)->step.value = bw_history_keep(history, trace->value);
    if (trace->source->fault == BW_FAULT_BUDGET)
        unwind(history);
}

/* ---- Facts ---- */

static void
hear_read(BwAgentHistory *history, const bw_trace *trace)
{
    BwRecord *last = record_at(history, last_index(history));

    if (last && last->step.kind == BW_TRACE_FAULT && !trace->source->value)
        last->harmless = true;
    if (history->readings->len == MOST_READINGS)
        return;

    const BwReading reading = bw_history_reading(history, trace);
    for (guint i = 0; i < history->readings->len; i++) {
        const BwReading *earlier = &g_array_index(history->readings, BwReading, i);

        if (g_str_equal(earlier->name, reading.name) && g_str_equal(earlier->value, reading.value))
            return;
    }
    g_array_append_val(history->readings, reading);
}

static const char *
truth_of(bw_status status)
{
    return status == BW_SUCCESS ? "true" : status == BW_FAILURE ? "false" : NULL;
}

/* All clauses before a test's last have the truth that lets it go on. If the last has that too,
   they decide together. Otherwise it decides alone. */
static void
hear_clause(BwAgentHistory *history, const bw_trace *trace)
{
    GArray *clauses = history->clauses, *readings = history->readings;
    const gboolean is_value = trace->kind == BW_TRACE_VALUE;
    const BwClause clause = {
        .node = &bw_history_node_of(history, trace->source)->ref,
        .text = trace->variable,
        .value = is_value ? bw_history_value_of(history, trace->source) : truth_of(trace->status),
        .reading_count = readings->len,
        .readings = keep_block(history, readings->data, readings->len * sizeof(BwReading)),
    };

    if (clauses->len > 0 && g_strcmp0(g_array_index(clauses, BwClause, 0).value, clause.value) != 0)
        g_array_set_size(clauses, 0);
    g_array_append_val(clauses, clause);
    g_array_set_size(readings, 0);
    if (!is_value && !trace->source->ends_test)
        return;

    BwRecord *record = add_record(history, trace, clause.node);
    record->clause_count = clauses->len;
    record->clauses = keep_block(history, clauses->data, clauses->len * sizeof clause);
    drop_pending(history);
}

static gboolean
hear_write(BwAgentHistory *history, const bw_trace *trace, gboolean own)
{
    const char *value = bw_history_note_write(history, trace);

    if (!value)
        return FALSE;

    const gboolean by_node = own && trace->kind == BW_TRACE_WRITE;
    BwRecord *record = add_record(
        history, trace, by_node ? &bw_history_node_of(history, trace->source)->ref : NULL);
    record->step.name = bw_history_keep(history, trace->variable);
    record->step.value = value;
    return TRUE;
}

static void
hear_event(BwAgentHistory *history, const bw_trace *trace)
{
    const BwRecord *open = record_at(history, history->open);
    const gboolean raised = trace->kind == BW_TRACE_RAISE;
    BwRecord *record = add_record(history, trace, raised && open ? open->step.node : NULL);

    record->step.name = bw_history_keep(history, trace->event);
    record->step.value = bw_history_keep(history, trace->value);
    if (raised)
        return;
    history->open = last_index(history);
    history->cut = history->spent = BW_NONE;
}

static void
hear_end(BwAgentHistory *history, const bw_trace *trace)
{
    const BwRecord *open;

    while ((open = record_at(history, history->open))) {
        history->open = open->open;
        if (!bw_record_is_visit(open))
            break;
    }
    add_record(history, trace, NULL);
}

static void
hear_own(BwAgentHistory *history, const bw_trace *trace)
{
    if (trace->kind <= BW_TRACE_HALT)
        drop_pending(history);
    switch (trace->kind) {
    case BW_TRACE_START:
    case BW_TRACE_RESUME:
        hear_start(history, trace);
        break;
    case BW_TRACE_RESULT:
        hear_result(history, trace);
        break;
    case BW_TRACE_HALT:
        hear_halt(history, trace);
        break;
    case BW_TRACE_RAISE:
    case BW_TRACE_EVENT:
        hear_event(history, trace);
        break;
    case BW_TRACE_INSTANCE:
        add_record(history, trace, &bw_history_node_of(history, trace->source)->ref);
        history->open = last_index(history);
        break;
    case BW_TRACE_END:
        hear_end(history, trace);
        break;
    case BW_TRACE_FAULT:
        hear_fault(history, trace);
        break;
    case BW_TRACE_READ:
        hear_read(history, trace);
        break;
    case BW_TRACE_CLAUSE:
    case BW_TRACE_VALUE:
        hear_clause(history, trace);
        break;
    case BW_TRACE_CALL:
        add_record(history, trace, &bw_history_node_of(history, trace->source)->ref);
        break;
    case BW_TRACE_CUT:
        add_record(history, trace, NULL)->cut = trace->source->cut;
        history->cut = last_index(history);
        history->spent = BW_NONE;
        history->surveyed = FALSE;
        break;
    case BW_TRACE_WRITE:
    case BW_TRACE_SET:
        break;
    }
}

gboolean
bw_agent_history_hear(BwAgentHistory *history, const bw_trace *trace)
{
    const gboolean own = bw_same_entity(trace->agent, history->agent);

    if (history->frames->len == 0)
        return FALSE;
    if (trace->kind == BW_TRACE_WRITE || trace->kind == BW_TRACE_SET)
        return hear_write(history, trace, own);
    if (!own)
        return FALSE;

    /* It may have been spawned, swapped or reloaded since the frame began. */
    if (!history->surveyed && history->open == BW_NONE && trace->source &&
        trace->source->runner->cleaning == 0 &&
        (trace->kind <= BW_TRACE_RESUME || trace->kind == BW_TRACE_EVENT))
        bw_history_survey(history, trace->source->runner->world);
    hear_own(history, trace);
    return trace->kind <= BW_TRACE_FAULT;
}
