/* Turns the elements of a tree into typed nodes. */
#include "nodes/class.h"

#include <string.h>

typedef struct {
    const char *theirs, *ours;
} Synonym;

static void
report_unknown(const BwSpot *spot, const char *name)
{
    /* What people bring along from other tools. */
    static const Synonym synonyms[] = {
        { "Fallback", "Selector" },  { "ReactiveFallback", "ReactiveSelector" },
        { "Inverter", "Invert" },    { "AlwaysSuccess", "Succeed" },
        { "AlwaysFailure", "Fail" }, { "Sleep", "Wait" },
        { "Condition", "Check" },    { "RetryUntilSuccessful", "Retry" },
    };
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    BwDiagnostic *error = bw_error_at(spot, 0, "unknown-node", _("No node is named “%s”"), name);

    for (guint i = 0; bw_node_kind_at(i); i++)
        g_ptr_array_add(tags, (gpointer)bw_node_kind_at(i)->tag);
    bw_hint_unknown(spot, error, BW_NAMES_NODES, name, tags);
    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (g_str_equal(name, synonyms[i].theirs))
            bw_diagnostic_hint(error, _("Did you mean “%s”?"), synonyms[i].ours);
    }
    if (!error->hint)
        bw_diagnostic_hint(error, _("A node of the game's needs an <action> or <condition> "
                                    "that declares it"));
}

static void
resolve(const BwSpot *spot, BwNode *node)
{
    const gboolean by_attribute = g_str_equal(spot->element->name, "_Call");
    const char *name = by_attribute ? bw_require_attribute(spot, "_node") : spot->element->name;

    node->name = name ? name : spot->element->name;
    if (!name)
        return;

    const BwNodeKind *kind = by_attribute ? NULL : bw_node_kind_find(name);
    BwDeclaration *callee =
        kind && name[0] == '_' ? NULL : bw_find_declared(spot, BW_NAMES_NODES, name);
    if (!callee && kind) {
        node->kind = kind;
        node->name = kind->tag;
    } else if (!callee) {
        report_unknown(spot, name);
    } else if (callee->kind == BW_DECLARED_HOST && callee->host == BW_HOST_FUNCTION) {
        bw_error_at(spot, 0, "not-a-node",
                    _("“%s” is a function, which only an expression can call"), name);
    } else if (callee->event) {
        bw_error_at(spot, 0, "event-tree", _("“%s” is an event tree, which only its event can run"),
                    name);
    } else {
        node->callee = callee;
    }
}

static void
check_child_count(const BwSpot *spot, const BwNode *node)
{
    const gboolean steers = node->callee && node->callee->host == BW_HOST_CONTROL;
    const guint least = node->kind ? node->kind->min_children : (guint)steers;
    const guint most = node->kind ? node->kind->max_children : steers ? BW_MANY : 0;

    bw_check_child_count(spot, node, least, most);
}

void
bw_check_child_count(const BwSpot *spot, const BwNode *node, guint least, guint most)
{
    const guint count = node->children->len;

    if (count >= least && count <= most)
        return;
    if (most == 0)
        bw_error_at(spot, 0, "child-count", _("“%s” cannot have children"), node->name);
    else if (count == 0 && least == 1)
        bw_error_at(spot, 0, "child-count", _("“%s” needs a child"), node->name);
    else if (most == 1)
        bw_diagnostic_hint(bw_error_at(spot, 0, "child-count",
                                       _("“%s” takes one child, and has %u"), node->name, count),
                           _("Put them in a Sequence or a Selector"));
    else if (least == most)
        bw_error_at(spot, 0, "child-count",
                    g_dngettext(GETTEXT_PACKAGE, "“%s” takes %u child, and has %u",
                                "“%s” takes %u children, and has %u", least),
                    node->name, least, count);
    else
        bw_error_at(spot, 0, "child-count", _("“%s” takes %u to %u children, and has %u"),
                    node->name, least, most, count);
}

static guint64
mix(guint64 hash, const char *text)
{
    do
        hash = (hash ^ (guchar)*text) * 0x100000001B3U;
    while (*text++);
    return hash;
}

/* A derived id starts with "~", so that it cannot be one that the editor makes. */
static const char *
read_id(const BwSpot *spot, const BwNode *node, guint position)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "_id");
    const char *id = own.attribute ? bw_trim(spot->unit, own.attribute->value, NULL) : "";
    char text[24];

    if (!*id) {
        g_snprintf(text, sizeof text, "%u", position);

        const guint64 hash = mix(
            mix(mix(0xCBF29CE484222325U, node->parent ? node->parent->id : spot->tree->name), text),
            node->name);
        g_snprintf(text, sizeof text, "~%016" G_GINT64_MODIFIER "x", hash);
        return bw_unit_copy(spot->unit, text, strlen(text));
    }

    const BwElement *first = g_hash_table_lookup(spot->file->ids, id);
    if (first) {
        g_autofree char *place = bw_describe_place(first);
        bw_diagnostic_hint(
            bw_error_at(&own, 0, "duplicate-id", _("Two nodes have the _id “%s”"), id),
            _("The other is at %s. Remove one _id, and “brickwork fmt” makes a new one"), place);
    } else {
        g_hash_table_insert(spot->file->ids, (gpointer)id, (gpointer)spot->element);
    }
    return id;
}

/* An index also has the names in disabled nodes. */
static gboolean
is_live_node(const BwUnit *unit, const BwElement *element)
{
    return bw_element_is_node(element) && (unit->uses || !bw_element_is_disabled(element));
}

static BwNode *
check_node(const BwSpot *spot, BwNode *parent, guint position)
{
    const BwElement *element = spot->element;
    BwUnit *unit = spot->unit;
    BwNode *node = bw_unit_new0(unit, BwNode, 1);

    *node = (BwNode){ .element = element,
                      .tree = spot->tree,
                      .parent = parent,
                      .index = spot->tree->nodes->len,
                      .children = element->child_count ? bw_unit_array(unit) : unit->nothing };
    g_ptr_array_add(spot->tree->nodes, node);
    g_hash_table_insert(unit->nodes, (gpointer)element, node);
    resolve(spot, node);
    node->id = read_id(spot, node, position);
    bw_check_no_text(spot);
    if (node->kind) {
        bw_read_params(spot, node);
    } else if (node->callee) {
        node->arguments = bw_read_arguments(spot, node->callee, BW_ARGUMENTS_BOUND, NULL);
        if (node->callee->kind == BW_DECLARED_HOST)
            bw_note_host_use(spot, node->callee);
    }

    for (guint i = 0; i < element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, element->children[i], NULL);

        if (is_live_node(unit, child.element))
            g_ptr_array_add(node->children, check_node(&child, node, node->children->len));
        else if (!bw_element_is_disabled(child.element))
            bw_error_at(&child, 0, "misplaced", _("<%s> belongs directly inside a <tree>"),
                        child.element->name);
    }
    node->end = spot->tree->nodes->len;
    /* A tree's slots are not known yet: see calls.c. */
    if (node->kind || (node->callee && node->callee->kind == BW_DECLARED_HOST))
        check_child_count(spot, node);
    if (node->kind && node->kind->class->check)
        node->kind->class->check(spot, node);
    return node;
}

void
bw_check_tree(BwUnit *unit, BwDeclaration *tree)
{
    const BwSpot spot = {
        .unit = unit, .file = tree->file, .tree = tree, .element = tree->element
    };
    guint count = 0;

    tree->nodes = bw_unit_array(unit);
    tree->slots = bw_unit_array(unit);
    for (guint i = 0; i < tree->element->child_count; i++) {
        const BwSpot child = bw_spot_at(&spot, tree->element->children[i], NULL);

        for (guint k = 0; unit->uses && g_str_equal(child.element->name, "loose") &&
                          k < child.element->child_count;
             k++) {
            const BwSpot parked = bw_spot_at(&spot, child.element->children[k], NULL);
            check_node(&parked, NULL, k);
        }
        if (!is_live_node(unit, child.element))
            continue;

        BwNode *node = check_node(&child, NULL, count++);
        if (count == 1)
            tree->root = node;
        else if (count == 2)
            bw_diagnostic_hint(bw_error_at(&child, 0, "child-count",
                                           _("The tree “%s” has more than one root"), tree->name),
                               _("Put them in a Sequence or a Selector"));
    }
    if (count == 0)
        bw_error_at(&spot, 0, "child-count", _("The tree “%s” has no node"), tree->name);
}
