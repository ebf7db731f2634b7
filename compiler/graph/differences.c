/* Draws the declarations that differ: the new version, with what is gone hung where it was. */
#include "graph/graph.h"
#include "graph/render.h"
#include "language/language.h"

typedef struct {
    Agraph_t *graph;
    const BwDiff *diff;
    GHashTable *shown; /* Elements of either version that differ, or hold one that does. */
} Drawing;

static const BwElement *
partner_of(const Drawing *drawing, const BwElement *element)
{
    return g_hash_table_lookup(drawing->diff->partners, element);
}

static void
paint(Agnode_t *box, const BwDifference *difference)
{
    static const struct {
        BwDifferenceKind kind;
        const char *style, *fill, *outline;
    } looks[] = {
        { BW_MOVED, "filled,rounded,bold", "#dbe9fb", "#1c71d8" },
        { BW_CHANGED, "filled,rounded,bold", "#fdf3cf", "#c88800" },
        { BW_ADDED, "filled,rounded,bold", "#ddf5e6", "#26a269" },
        { BW_REMOVED, "filled,rounded,dashed", "#fbdfdd", "#c01c28" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
        if (difference->kinds & looks[i].kind) {
            bw_graph_set(box, "style", looks[i].style);
            bw_graph_set(box, "fillcolor", looks[i].fill);
            bw_graph_set(box, "color", looks[i].outline);
        }
    }
}

/* The words say it too, for print and for those who cannot tell the colors apart. */
static Agnode_t *
add_box(const Drawing *drawing, const BwElement *element)
{
    const BwDifference *difference = g_hash_table_lookup(drawing->diff->by_element, element);
    g_autoptr(GString) label = bw_graph_label_of(element);

    if (difference) {
        BW_ENGLISH_IN_THIS_SCOPE;
        g_autofree char *verb = g_strdup_printf("[%s]", bw_difference_verb(difference));

        bw_graph_add_to_label(label, verb);
        BW_EACH(char, detail, difference->details)
            bw_graph_add_to_label(label, detail);
    }

    Agnode_t *box = bw_graph_add_box(drawing->graph, label);
    bw_graph_set(box, "style", "rounded");
    bw_graph_set(box, "color", "#9a9996");
    if (difference)
        paint(box, difference);
    return box;
}

static void add_children(const Drawing *drawing, const BwElement *element, Agnode_t *box,
                         gboolean is_new);

static void
add_element(const Drawing *drawing, const BwElement *element, Agnode_t *parent, gboolean is_new)
{
    const gboolean shown = g_hash_table_contains(drawing->shown, element);

    /* Of the rest, only nodes are worth showing, and only for their place. */
    if (!shown && (!parent || !bw_element_is_node(element)))
        return;

    Agnode_t *box = add_box(drawing, element);
    if (parent)
        agedge(drawing->graph, parent, box, NULL, TRUE);
    if (shown)
        add_children(drawing, element, box, is_new);
    else if (element->child_count > 0)
        bw_graph_set(box, "peripheries", "2");
}

/* Adds the old parent's children from *at on that are gone, up to the next that is not. */
static void
add_removed(const Drawing *drawing, const BwElement *old, guint *at, gsize limit, Agnode_t *box)
{
    for (; old && *at < old->child_count && old->children[*at]->start < limit; ++*at) {
        if (!partner_of(drawing, old->children[*at]))
            add_element(drawing, old->children[*at], box, FALSE);
    }
}

static void
add_children(const Drawing *drawing, const BwElement *element, Agnode_t *box, gboolean is_new)
{
    const BwElement *old = is_new ? partner_of(drawing, element) : element;
    guint at = 0;

    for (guint i = 0; is_new && i < element->child_count; i++) {
        const BwElement *before = partner_of(drawing, element->children[i]);

        if (before && before->parent == old)
            add_removed(drawing, old, &at, before->start, box);
        add_element(drawing, element->children[i], box, TRUE);
    }
    add_removed(drawing, old, &at, G_MAXSIZE, box);
}

static void
show(const Drawing *drawing, const BwElement *element)
{
    while (element && g_hash_table_add(drawing->shown, (gpointer)element))
        element = element->parent;
}

GBytes *
bw_graph_diff(const BwDiff *diff, const BwDocument *after, const char *format, GError **error)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    const Drawing drawing = { bw_graph_new_forest(), diff, shown };

    bw_graph_declare(drawing.graph, AGNODE, "peripheries", "1");
    BW_EACH(BwDifference, difference, diff->differences) {
        const BwElement *element = difference->after;

        for (const BwElement *gone = difference->before; !element; gone = gone->parent) {
            g_hash_table_add(shown, (gpointer)gone);
            element = partner_of(&drawing, gone->parent);
        }
        show(&drawing, element);
    }
    if (g_hash_table_contains(diff->by_element, bw_document_root(after)))
        add_box(&drawing, bw_document_root(after));
    add_children(&drawing, bw_document_root(after), NULL, TRUE);
    if (agnnodes(drawing.graph) == 0) {
        g_autoptr(GString) label = g_string_new(NULL);

        bw_graph_add_to_label(label, "No differences");
        bw_graph_add_box(drawing.graph, label);
    }

    GBytes *picture = bw_graph_render(drawing.graph, format, error);
    agclose(drawing.graph);
    return picture;
}
