/* The nodes that a history knows, by call path, tree and id. */
#include "debug/history-private.h"
#include "nodes/kinds.h"

guint
bw_node_info_hash(gconstpointer info)
{
    const bw_node_info *node = info;

    return g_str_hash(node->tree) * 31 + g_str_hash(node->id);
}

gboolean
bw_node_info_equal(gconstpointer one, gconstpointer other)
{
    const bw_node_info *a = one, *b = other;

    return a == b || (g_str_equal(a->id, b->id) && g_str_equal(a->tree, b->tree));
}

static guint
ref_hash(gconstpointer data)
{
    const BwNodeRef *ref = data;

    return bw_node_info_hash(ref->info) ^ g_direct_hash(ref->call);
}

static gboolean
ref_equal(gconstpointer one, gconstpointer other)
{
    const BwNodeRef *a = one, *b = other;

    return a->call == b->call && bw_node_info_equal(a->info, b->info);
}

static void
tracked_free(gpointer data)
{
    g_clear_pointer(&((BwTrackedNode *)data)->marks, g_array_unref);
    g_free(data);
}

static void
known_free(gpointer data)
{
    BwKnownProgram *known = data;

    g_hash_table_unref(known->nodes);
    g_free(known->kinds);
    bw_program_release(known->program);
    g_free(known);
}

void
bw_history_init_nodes(BwAgentHistory *history)
{
    history->programs = g_hash_table_new_full(NULL, NULL, NULL, known_free);
    history->nodes = g_hash_table_new_full(ref_hash, ref_equal, tracked_free, NULL);
}

static BwNodeIs
kind_by_tag(const bw_node *node)
{
    const BwNodeKind *kind = bw_node_kind_find(node->info.name);

    if (node->role == BW_ROLE_CALL)
        return BW_IS_call;
    if (node->role == BW_ROLE_CONTROL)
        return BW_IS_control;
    return kind ? (BwNodeIs)(kind - bw_node_kind_at(0)) : BW_IS_host;
}

static gboolean
tells_calls(bw_program *program)
{
    bw_arena arena = { 0 };
    const bw_code *code;
    gboolean tells = FALSE;

    bw_allocator_adopt(&arena.allocator, NULL);
    /* A world that cannot load that code is not traced, and so tells nothing. */
    if (bw_program_load_traced(program, &arena, &code, NULL) == BW_OK) {
        for (const bw_instruction *in = code->instructions; in < code->trees[program->tree_count];
             in++)
            tells |= in->operation == BW_DO_SAY;
    }
    bw_arena_release(&arena);
    return tells;
}

static BwKnownProgram *
known_new(bw_program *program, guint serial)
{
    BwKnownProgram *known = g_new0(BwKnownProgram, 1);

    bw_program_retain(program);
    known->program = program;
    known->serial = serial;
    known->nodes = g_hash_table_new(bw_node_info_hash, bw_node_info_equal);
    known->kinds = g_new(guint8, program->node_count);
    /* If a damaged file has an id twice, it names the first, whose parent is not the second. */
    for (guint32 i = program->node_count; i-- > 0;) {
        g_hash_table_add(known->nodes, &program->nodes[i].info);
        known->kinds[i] = (guint8)kind_by_tag(&program->nodes[i]);
    }
    /* A declaration hides the built-in of its name. */
    for (guint32 i = 0; i < program->site_count; i++) {
        const bw_site *site = &program->sites[i];

        if (site->kind == BW_SITE_HOST && known->kinds[site->node] != BW_IS_control &&
            g_str_equal(program->hosts[site->target].info.name,
                        program->nodes[site->node].info.name))
            known->kinds[site->node] = BW_IS_host;
    }
    known->tells_calls = tells_calls(program);
    return known;
}

static gboolean
find_in(const BwKnownProgram *known, const bw_node_info *info, BwLocation *out)
{
    const bw_node *node = g_hash_table_lookup(known->nodes, info);

    if (node)
        *out = (BwLocation){ known, (guint32)(node - known->program->nodes) };
    return node != NULL;
}

static void
move_to(BwTrackedNode *node, BwLocation location)
{
    node->latest = location;
    node->ref.info = &location.known->program->nodes[location.index].info;
}

const BwKnownProgram *
bw_history_know(BwAgentHistory *history, bw_program *program)
{
    GPtrArray *present = bw_history_now(history)->programs;

    for (guint i = present->len; i-- > 0;) {
        if (((BwKnownProgram *)present->pdata[i])->program != program)
            continue;
        if (i + 1 < present->len)
            g_ptr_array_add(present, g_ptr_array_steal_index(present, i));
        return present->pdata[present->len - 1];
    }

    BwKnownProgram *known = g_hash_table_lookup(history->programs, program);
    if (!known) {
        GHashTableIter iter;
        BwTrackedNode *node;
        BwLocation location;

        known = known_new(program, g_hash_table_size(history->programs));
        g_hash_table_insert(history->programs, program, known);
        for (g_hash_table_iter_init(&iter, history->nodes);
             g_hash_table_iter_next(&iter, (gpointer *)&node, NULL);) {
            if (find_in(known, node->ref.info, &location))
                move_to(node, location);
        }
    }
    g_ptr_array_add(present, known);
    return known;
}

BwTrackedNode *
bw_history_track(BwAgentHistory *history, const BwNodeRef *call, BwLocation location)
{
    const BwNodeRef key = { &location.known->program->nodes[location.index].info, call };
    BwTrackedNode *node = g_hash_table_lookup(history->nodes, &key);

    if (!node) {
        node = g_memdup2(&(BwTrackedNode){ key, location, NULL }, sizeof *node);
        g_hash_table_add(history->nodes, node);
    }
    return node;
}

static const BwNodeRef *
call_of(BwAgentHistory *history, const bw_visit *visit, const BwKnownProgram *known,
        const bw_word *frame, guint32 node)
{
    const bw_program *program = known->program;

    if (program->trees[program->nodes[node].tree].called && frame[0] != 0) {
        node = frame[0] - 1;
        frame -= program->nodes[node].frame;
    } else if (visit && visit->frame) {
        known = bw_history_know(history, visit->link->program);
        node = visit->node;
        frame = visit->frame;
        visit = visit->outer;
    } else {
        return NULL;
    }
    return &bw_history_track(history, call_of(history, visit, known, frame, node),
                             (BwLocation){ known, node })
                ->ref;
}

const BwNodeRef *
bw_history_call_of(BwAgentHistory *history, const bw_runner *runner, const bw_word *frame,
                   guint32 node)
{
    return call_of(history, runner->visit, bw_history_know(history, runner->link->program), frame,
                   node);
}

BwTrackedNode *
bw_history_node_of(BwAgentHistory *history, const bw_trace_source *source)
{
    const BwLocation location = { bw_history_know(history, source->runner->link->program),
                                  source->node };
    BwTrackedNode *node = bw_history_track(
        history, bw_history_call_of(history, source->runner, source->frame, source->node),
        location);

    move_to(node, location);
    return node;
}

static gboolean
find_in_frame(const BwHistoryFrame *frame, const bw_node_info *info, BwLocation *out)
{
    for (guint i = frame->programs->len; i-- > 0;) {
        if (find_in(frame->programs->pdata[i], info, out))
            return TRUE;
    }
    return FALSE;
}

gboolean
bw_history_locate(const BwHistoryFrame *frame, const BwNodeRef *node, BwLocation *out)
{
    *out = ((const BwTrackedNode *)node)->latest;
    return g_ptr_array_find(frame->programs, out->known, NULL) ||
           find_in_frame(frame, node->info, out);
}

BwNodeIs
bw_history_kind(const BwHistoryFrame *frame, const BwNodeRef *node)
{
    BwLocation location;

    bw_history_locate(frame, node, &location);
    return location.known->kinds[location.index];
}

/* By one order of programs for all nodes. A walk up the tree then never returns to a program that
   it has left, and so it ends even where a reload has swapped a parent and its child. */
static BwLocation
locate_in_order(const BwAgentHistory *history, const BwHistoryFrame *frame, const BwNodeRef *node)
{
    BwLocation at = ((const BwTrackedNode *)node)->latest;
    GHashTableIter iter;
    BwKnownProgram *known;

    if (find_in_frame(frame, node->info, &at))
        return at;
    for (g_hash_table_iter_init(&iter, history->programs);
         g_hash_table_iter_next(&iter, NULL, (gpointer *)&known);) {
        if (known->serial >= at.known->serial)
            find_in(known, node->info, &at);
    }
    return at;
}

const BwNodeRef *
bw_history_parent(BwAgentHistory *history, const BwHistoryFrame *frame, const BwNodeRef *node)
{
    const BwLocation at = locate_in_order(history, frame, node);
    const bw_node *nodes = at.known->program->nodes, *own = &nodes[at.index];

    if (own->parent == BW_NONE)
        return node->call;

    const BwNodeRef *parent =
        &bw_history_track(history, node->call, (BwLocation){ at.known, own->parent })->ref;
    if (nodes[own->parent].role != BW_ROLE_CALL)
        return parent;
    return &bw_history_track(history, parent, (BwLocation){ at.known, own->filled })->ref;
}

/* ---- Finding by name ---- */

static gboolean
find_at(const BwAgentHistory *history, guint32 number, const char *tree, const char *id,
        BwLocation *out)
{
    const BwHistoryFrame *frame = bw_history_frame(history, number);

    return frame && find_in_frame(frame, &(bw_node_info){ .tree = tree, .id = id }, out);
}

const BwNodeRef *
bw_agent_history_find_in(BwAgentHistory *history, BwMoment moment, const BwNodeRef *call,
                         const char *tree, const char *id)
{
    BwLocation location;

    return find_at(history, moment.frame, tree, id, &location)
               ? &bw_history_track(history, call, location)->ref
               : NULL;
}

/* Trees can call each other in more ways than anybody would look through. */
#define MOST_CALLS 64

/* Adds the node in each call of its tree that leads down from a tree which has run. */
static void
add_calls(BwAgentHistory *history, const GPtrArray *roots, BwLocation location, GPtrArray *out,
          guint *budget)
{
    const bw_program *program = location.known->program;
    const guint32 tree = program->nodes[location.index].tree;

    for (guint i = 0; i < roots->len; i++) {
        const BwNodeRef *root = roots->pdata[i];

        if (g_str_equal(root->info->tree, program->trees[tree].info.name))
            g_ptr_array_add(out, bw_history_track(history, root->call, location));
    }
    for (guint32 i = 0; program->trees[tree].called && i < program->site_count; i++) {
        if (program->sites[i].kind != BW_SITE_TREE || program->sites[i].target != tree ||
            out->len >= MOST_CALLS || *budget == 0)
            continue;

        g_autoptr(GPtrArray) calls = g_ptr_array_new();
        --*budget;
        add_calls(history, roots, (BwLocation){ location.known, program->sites[i].node }, calls,
                  budget);
        for (guint k = 0; k < calls->len; k++) {
            BwTrackedNode *node = bw_history_track(history, calls->pdata[k], location);

            if (!g_ptr_array_find(out, node, NULL))
                g_ptr_array_add(out, node);
        }
    }
}

static gint
compare_paths(const BwNodeRef *a, const BwNodeRef *b)
{
    if (!a || !b || a == b)
        return (a != NULL) - (b != NULL);
    if (a->call != b->call)
        return compare_paths(a->call, b->call);
    return a->info->line != b->info->line ? (a->info->line < b->info->line ? -1 : 1)
                                          : g_strcmp0(a->info->id, b->info->id);
}

static gint
compare_calls(gconstpointer one, gconstpointer other)
{
    return compare_paths(*(const BwNodeRef *const *)one, *(const BwNodeRef *const *)other);
}

GPtrArray *
bw_agent_history_find_all(BwAgentHistory *history, BwMoment moment, const char *tree,
                          const char *id)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    GPtrArray *found = g_ptr_array_new();
    guint budget = MOST_CALLS * MOST_CALLS;
    GHashTableIter iter;
    BwTrackedNode *node;
    BwLocation location;

    if (!find_at(history, moment.frame, tree, id, &location))
        return found;
    for (g_hash_table_iter_init(&iter, history->nodes);
         g_hash_table_iter_next(&iter, (gpointer *)&node, NULL);) {
        if (node->marks && node->latest.known->program->nodes[node->latest.index].parent == BW_NONE)
            g_ptr_array_add(roots, node);
    }
    add_calls(history, roots, location, found, &budget);
    if (found->len == 0)
        g_ptr_array_add(found, bw_history_track(history, NULL, location));
    g_ptr_array_sort(found, compare_calls);
    return found;
}

const BwNodeRef *
bw_agent_history_find(BwAgentHistory *history, BwMoment moment, const char *tree, const char *id)
{
    g_autoptr(GPtrArray) all = bw_agent_history_find_all(history, moment, tree, id);
    const BwNodeRef *best = all->len > 0 ? all->pdata[0] : NULL;
    const BwNodeMark *latest = NULL;

    for (guint i = 0; i < all->len; i++) {
        const BwNodeMark *mark = bw_history_mark_before(
            all->pdata[i], moment.frame,
            bw_history_reach(bw_history_frame(history, moment.frame), moment));

        if (mark && (!latest || mark->frame > latest->frame ||
                     (mark->frame == latest->frame && mark->record > latest->record))) {
            latest = mark;
            best = all->pdata[i];
        }
    }
    return best;
}
