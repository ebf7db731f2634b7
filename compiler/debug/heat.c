#include "debug/heat.h"

#include "debug/history-private.h"

typedef struct {
    BwNodeCost node;
    guint open; /* How many visits of it are under way. */
} Entry;

typedef struct {
    Entry *entry;
    guint64 work_before;
    guint32 level;
} Visit;

struct BwHeat {
    bw_agent_id agent;
    GHashTable *entries;       /* By tree and id. */
    GHashTable *programs;      /* bw_program, to an Entry * for each node. It holds references. */
    const bw_program *program; /* The latest to be looked up, and its entries. */
    Entry **by_index;
    GArray *visits;
    guint64 work;
};

BwHeat *
bw_heat_new(bw_agent_id agent)
{
    BwHeat *heat = g_new0(BwHeat, 1);

    heat->agent = agent;
    heat->entries = g_hash_table_new_full(bw_node_info_hash, bw_node_info_equal, NULL, g_free);
    heat->programs = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)bw_program_release, g_free);
    heat->visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    return heat;
}

void
bw_heat_free(BwHeat *heat)
{
    if (!heat)
        return;
    g_hash_table_unref(heat->entries);
    g_hash_table_unref(heat->programs);
    g_array_unref(heat->visits);
    g_free(heat);
}

void
bw_heat_clear(BwHeat *heat)
{
    GHashTableIter iter;
    Entry *entry;

    for (g_hash_table_iter_init(&iter, heat->entries);
         g_hash_table_iter_next(&iter, NULL, (gpointer *)&entry);) {
        entry->node.cost = (BwCost){ 0 };
        entry->open = 0;
    }
    g_array_set_size(heat->visits, 0);
}

static Entry **
enter_program(BwHeat *heat, bw_program *program)
{
    Entry **entries = g_new(Entry *, program->node_count);

    for (guint32 i = 0; i < program->node_count; i++) {
        bw_node *node = &program->nodes[i];

        entries[i] = g_hash_table_lookup(heat->entries, &node->info);
        if (!entries[i])
            g_hash_table_insert(heat->entries, &node->info, entries[i] = g_new0(Entry, 1));
        entries[i]->node.node = &node->info;
    }
    bw_program_retain(program);
    g_hash_table_insert(heat->programs, program, entries);
    return entries;
}

static void
turn_to(BwHeat *heat, bw_program *program)
{
    if (program == heat->program)
        return;
    heat->program = program;
    heat->by_index = g_hash_table_lookup(heat->programs, program);
    if (!heat->by_index)
        heat->by_index = enter_program(heat, program);
}

/* A visit's total is settled at its end. Halts and watched tests come outside any of their own. */
static void
charge(BwHeat *heat, guint32 node, guint work)
{
    heat->by_index[node]->node.cost.work += work;
    heat->work += work;
    for (; node != BW_NONE && !heat->by_index[node]->open; node = heat->program->nodes[node].parent)
        heat->by_index[node]->node.cost.total_work += work;
}

static const Visit *
innermost(const BwHeat *heat)
{
    return heat->visits->len > 0 ? &g_array_index(heat->visits, Visit, heat->visits->len - 1)
                                 : NULL;
}

static void
leave(BwHeat *heat)
{
    const Visit *visit = innermost(heat);

    if (--visit->entry->open == 0)
        visit->entry->node.cost.total_work += heat->work - visit->work_before;
    g_array_set_size(heat->visits, heat->visits->len - 1);
}

void
bw_heat_hear(BwHeat *heat, const bw_trace *trace)
{
    const bw_trace_source *source = trace->source;

    if (!source || (heat->agent.generation && (trace->agent.slot != heat->agent.slot ||
                                               trace->agent.generation != heat->agent.generation)))
        return;
    while (source->fault == BW_FAULT_BUDGET && innermost(heat) &&
           innermost(heat)->level >= source->runner->cleaning)
        leave(heat);
    if (source->node == BW_NONE || trace->kind == BW_TRACE_INSTANCE)
        return;
    turn_to(heat, source->runner->link->program);

    Entry *entry = heat->by_index[source->node];
    if (trace->kind == BW_TRACE_RESULT) {
        if (innermost(heat))
            leave(heat);
        return;
    }
    if (trace->kind == BW_TRACE_START || trace->kind == BW_TRACE_RESUME) {
        g_array_append_val(heat->visits, ((Visit){ entry, heat->work, source->runner->cleaning }));
        entry->open++;
        entry->node.cost.ticks++;
    }
    entry->node.cost.host_calls += trace->kind == BW_TRACE_CALL;
    charge(heat, source->node, trace->kind == BW_TRACE_CALL ? BW_HEAT_HOST_CALL : 1);
}

BwCost
bw_heat_get(const BwHeat *heat, const char *tree, const char *id)
{
    const Entry *entry =
        g_hash_table_lookup(heat->entries, &(bw_node_info){ .tree = tree, .id = id });

    return entry ? entry->node.cost : (BwCost){ 0 };
}

static gint
compare_work(gconstpointer one, gconstpointer other)
{
    const BwNodeCost *a = one, *b = other;
    const gint by_tree = g_strcmp0(a->node->tree, b->node->tree);

    if (a->cost.work != b->cost.work)
        return a->cost.work > b->cost.work ? -1 : 1;
    return by_tree ? by_tree : g_strcmp0(a->node->id, b->node->id);
}

GArray *
bw_heat_list(const BwHeat *heat)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(BwNodeCost));
    GHashTableIter iter;
    Entry *entry;

    for (g_hash_table_iter_init(&iter, heat->entries);
         g_hash_table_iter_next(&iter, NULL, (gpointer *)&entry);) {
        if (entry->node.cost.work > 0)
            g_array_append_val(list, entry->node);
    }
    g_array_sort(list, compare_work);
    return list;
}

BwCost
bw_heat_get_peak(const BwHeat *heat, const char *tree)
{
    GHashTableIter iter;
    BwCost peak = { 0 };
    Entry *entry;

    for (g_hash_table_iter_init(&iter, heat->entries);
         g_hash_table_iter_next(&iter, NULL, (gpointer *)&entry);) {
        const BwCost *cost = &entry->node.cost;

        if (!tree || g_str_equal(tree, entry->node.node->tree))
            peak = (BwCost){ MAX(peak.ticks, cost->ticks), MAX(peak.host_calls, cost->host_calls),
                             MAX(peak.work, cost->work), MAX(peak.total_work, cost->total_work) };
    }
    return peak;
}
