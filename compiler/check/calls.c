/* What depends on how trees call each other: cycles, depth, what lasts, and what is concurrent. */
#include "nodes/class.h"

typedef struct {
    BwDeclaration *tree;
    guint next; /* The node to look at. */
} Visit;

/* For each tree that is met: 0 while it is on the stack, then its depth in nodes. */
typedef GHashTable Depths;

static BwDeclaration *
called_tree(const BwNode *node)
{
    return node->callee && node->callee->kind == BW_DECLARED_TREE ? node->callee : NULL;
}

static BwSpot
spot_of(BwUnit *unit, const BwNode *node)
{
    return (BwSpot){
        .unit = unit, .file = node->tree->file, .tree = node->tree, .element = node->element
    };
}

static void
report_cycle(BwUnit *unit, const GArray *stack, const BwNode *call)
{
    const BwSpot spot = spot_of(unit, call);
    g_autoptr(GString) cycle = g_string_new(NULL);
    guint first = stack->len - 1;

    while (g_array_index(stack, Visit, first).tree != call->callee)
        first--;
    for (guint i = first; i < stack->len; i++)
        g_string_append_printf(cycle, "%s → ", g_array_index(stack, Visit, i).tree->name);
    g_string_append(cycle, call->callee->name);
    bw_diagnostic_hint(
        bw_error_at(&spot, 0, "recursion", _("Trees cannot call themselves: %s"), cycle->str),
        _("To do something again, use Loop, Repeat or ForEach"));
}

/* What can last if what fills the tree's slots can, or else if it cannot. */
static void
describe(BwNode *node, gboolean slots_last)
{
    const BwDeclaration *callee = node->callee;

    node->lasts = node->skips = FALSE;
    BW_EACH(BwNode, child, node->children) {
        node->lasts |= child->lasts;
        node->skips |= child->skips;
    }
    if (bw_node_is(node, &bw_node_slot)) {
        node->lasts = slots_last;
        node->skips = TRUE;
    } else if (node->kind && node->kind->class->describe) {
        node->kind->class->describe(node);
    } else if (callee && callee->kind == BW_DECLARED_HOST) {
        node->lasts |= callee->host == BW_HOST_ACTION || callee->host == BW_HOST_CONTROL;
        node->skips |= callee->host == BW_HOST_CONTROL;
    } else if (callee && callee->root) {
        node->lasts |= slots_last ? callee->root->lasts : callee->root->lingers;
        node->skips = callee->root->skips;
    }
    if (!slots_last)
        node->lingers = node->lasts;
}

/* Reports each node from `top` down that lasts by itself. */
static void
require_instant(BwUnit *unit, const BwNode *top, const BwNode *holder)
{
    for (guint i = top->index; i < top->end; i++) {
        BwNode *node = top->tree->nodes->pdata[i];
        const BwSpot spot = spot_of(unit, node);
        gboolean inherited = FALSE;

        BW_EACH(BwNode, child, node->children)
            inherited |= child->lingers;
        if (node->instant)
            continue;
        node->instant = TRUE;
        if (!node->lingers || inherited)
            continue;
        bw_diagnostic_hint(
            holder ? bw_error_at(&spot, 0, "lasts-too-long",
                                 _("“%s” can last, and this child of “%s” may not"), node->name,
                                 holder->name)
                   : bw_error_at(&spot, 0, "lasts-in-event",
                                 _("“%s” can last, and an event tree is ticked only once"),
                                 node->name),
            _("Move it to a tree of its own, and use Start"));
    }
}

static void
check_instant_children(BwUnit *unit, const BwNode *node)
{
    const GPtrArray *slots = called_tree(node) ? node->callee->slots : unit->nothing;

    for (guint i = 0; i < node->children->len; i++) {
        if (node->kind ? i + 1 == node->kind->class->instant_child
                       : i < slots->len && ((BwNode *)slots->pdata[i])->instant)
            require_instant(unit, bw_child(node, i), node);
    }
}

static void
check_slots_filled(BwUnit *unit, const BwNode *call)
{
    const BwSpot spot = spot_of(unit, call);
    const GPtrArray *slots = call->callee->slots;
    guint required = 0;

    while (required < slots->len && !bw_choice(slots->pdata[required], 0))
        required++;
    bw_check_child_count(&spot, call, required, slots->len);
}

/* Returns the tree's depth. All that it calls is done. */
static guint
finish_tree(BwUnit *unit, BwDeclaration *tree, Depths *depths)
{
    g_autofree guint *heights = g_new0(guint, tree->nodes->len + 1);

    for (int slots_last = FALSE; slots_last <= TRUE; slots_last++) {
        for (guint i = tree->nodes->len; i-- > 0;)
            describe(tree->nodes->pdata[i], slots_last);
    }
    if (tree->event && tree->root)
        require_instant(unit, tree->root, NULL);
    for (guint i = tree->nodes->len; i-- > 0;) {
        const BwNode *node = tree->nodes->pdata[i];
        const guint callee =
            called_tree(node) ? GPOINTER_TO_UINT(g_hash_table_lookup(depths, node->callee)) : 0;
        const gboolean was_within = MAX(heights[i], callee) <= BW_MAX_RUN_DEPTH;

        if (called_tree(node))
            check_slots_filled(unit, node);
        check_instant_children(unit, node);
        heights[i] = MIN(heights[i] + callee + 1, BW_MAX_RUN_DEPTH + 1);
        if (was_within && heights[i] > BW_MAX_RUN_DEPTH) {
            const BwSpot spot = spot_of(unit, node);
            bw_error_at(&spot, 0, "too-deep",
                        _("With the trees that it calls, this nests more than %d nodes deep"),
                        BW_MAX_RUN_DEPTH);
        }
        if (node->parent)
            heights[node->parent->index] = MAX(heights[node->parent->index], heights[i]);
    }
    g_ptr_array_add(unit->trees, tree);
    return MAX(heights[0], 1);
}

/* The tree that a node calls or starts by name. */
static BwDeclaration *
used_tree(const BwNode *node)
{
    return bw_node_is(node, &bw_node_start) ? node->subject : called_tree(node);
}

/* Trees may start each other in a ring, so this goes on until nothing changes. Callees come
   first, which makes that one round for the rest. */
static void
spread_hazards(BwUnit *unit)
{
    for (guint known = 0; known < g_hash_table_size(unit->hazards);) {
        known = g_hash_table_size(unit->hazards);
        BW_EACH(BwDeclaration, tree, unit->trees) {
            BW_EACH(BwNode, node, tree->nodes) {
                gpointer hazard =
                    used_tree(node) ? g_hash_table_lookup(unit->hazards, used_tree(node)) : NULL;

                if (hazard && !g_hash_table_contains(unit->hazards, tree))
                    g_hash_table_insert(unit->hazards, tree, hazard);
            }
        }
    }
}

static void
check_concurrent(BwUnit *unit, const BwDeclaration *tree)
{
    BW_EACH(BwNode, node, tree->nodes) {
        const BwDeclaration *used = used_tree(node);
        const BwElement *hazard = used ? g_hash_table_lookup(unit->hazards, used) : NULL;
        const BwSpot spot = spot_of(unit, node);

        if (!hazard || used->concurrent)
            continue;

        g_autofree char *place = bw_describe_place(hazard);
        bw_diagnostic_hint(bw_error_at(&spot, 0, "not-concurrent",
                                       _("A concurrent tree cannot use “%s”"), used->name),
                           _("What a concurrent tree may not do is at %s"), place);
    }
}

/* With a stack of its own, since a chain of calls can be as long as the file. */
static void
visit_from(BwUnit *unit, BwDeclaration *start, Depths *depths, GHashTable *called)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Visit));

    g_hash_table_insert(depths, start, NULL);
    g_array_append_val(stack, ((Visit){ start, 0 }));
    while (stack->len > 0) {
        Visit *visit = &g_array_index(stack, Visit, stack->len - 1);
        gpointer depth;

        if (visit->next == visit->tree->nodes->len) {
            g_hash_table_insert(depths, visit->tree,
                                GUINT_TO_POINTER(finish_tree(unit, visit->tree, depths)));
            g_array_set_size(stack, stack->len - 1);
            continue;
        }

        const BwNode *node = visit->tree->nodes->pdata[visit->next++];
        BwDeclaration *callee = called_tree(node);
        if (used_tree(node) && used_tree(node) != node->tree)
            g_hash_table_add(called, used_tree(node));
        if (!callee)
            continue;
        if (!g_hash_table_lookup_extended(depths, callee, NULL, &depth)) {
            g_hash_table_insert(depths, callee, NULL);
            g_array_append_val(stack, ((Visit){ callee, 0 }));
        } else if (!depth && (bw_wants_suggestions(unit) || callee == visit->tree)) {
            report_cycle(unit, stack, node);
        } else if (!depth) {
            const BwSpot spot = spot_of(unit, node);
            bw_error_at(&spot, 0, "recursion", _("Trees cannot call themselves: %s"), callee->name);
        }
    }
}

static BwDeclaration *
named_main_tree(BwUnit *unit, BwFile *file)
{
    const BwElement *root = bw_document_root(file->document);
    const BwSpot spot = { .unit = unit, .file = file, .element = root };
    const BwSpot own = bw_spot_at(&spot, root, "main");
    BwDeclaration *tree =
        own.attribute ? bw_require_declared(&spot, "main", BW_DECLARED_TREE) : NULL;

    if (!tree || !tree->event)
        return tree;
    bw_error_at(&own, 0, "event-tree", _("“%s” is an event tree, which only its event can run"),
                tree->name);
    return NULL;
}

/* The main file decides, and if it has no tree, the last import that has one. */
static void
choose_main_tree(BwUnit *unit, GHashTable *called)
{
    g_autofree BwDeclaration **firsts = g_new0(BwDeclaration *, unit->files->len);

    BW_EACH(BwDeclaration, tree, unit->declarations) {
        if (tree->kind == BW_DECLARED_TREE && !tree->event && !tree->built_in &&
            !firsts[tree->file->index] && !g_hash_table_contains(called, tree))
            firsts[tree->file->index] = tree;
    }
    BW_EACH(BwFile, file, unit->files) {
        BwDeclaration *named = named_main_tree(unit, file);

        if (named || firsts[file->index])
            unit->main_tree = named ? named : firsts[file->index];
    }
}

void
bw_check_calls(BwUnit *unit)
{
    g_autoptr(GHashTable) depths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);

    BW_EACH(BwDeclaration, tree, unit->declarations) {
        if (tree->kind == BW_DECLARED_TREE && !g_hash_table_contains(depths, tree))
            visit_from(unit, tree, depths, called);
    }
    BW_EACH(BwDeclaration, tree, unit->trees) {
        if (tree->concurrent) {
            spread_hazards(unit);
            break;
        }
    }
    BW_EACH(BwDeclaration, tree, unit->trees) {
        if (tree->concurrent)
            check_concurrent(unit, tree);
    }
    choose_main_tree(unit, called);
}
