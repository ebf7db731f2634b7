/* What pictures of trees share. */
#include "graph/render.h"

Agraph_t *
bw_graph_new_forest(void)
{
    static const struct {
        int kind;
        const char *name, *value;
    } defaults[] = {
        { AGRAPH, "ordering", "out" }, /* Left to right is the order of execution. */
        { AGRAPH, "splines", "line" },
        { AGRAPH, "ranksep", "0.45" },
        { AGRAPH, "pad", "0.2" },
        { AGRAPH, "packmode", "array_i1" }, /* One tree below another. */
        { AGRAPH, "pack", "24" },
        { AGNODE, "label", "" },
        { AGNODE, "shape", "box" },
        { AGNODE, "style", "" },
        { AGNODE, "color", "black" },
        { AGNODE, "fillcolor", "white" },
        { AGNODE, "fontname", "sans-serif" },
        { AGNODE, "fontsize", "11" },
        { AGEDGE, "arrowhead", "none" },
        { AGEDGE, "color", "#77767b" },
        { AGEDGE, "tailport", "s" },
        { AGEDGE, "headport", "n" },
    };
    Agraph_t *graph = agopen("brickwork", Agdirected, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(defaults); i++)
        bw_graph_declare(graph, defaults[i].kind, defaults[i].name, defaults[i].value);
    return graph;
}

/* Nodes are numbered, so that users' text appears only in labels. */
Agnode_t *
bw_graph_add_box(Agraph_t *graph, const GString *label)
{
    char name[16];

    g_snprintf(name, sizeof name, "n%d", agnnodes(graph));

    Agnode_t *box = agnode(graph, name, TRUE);
    bw_graph_set(box, "label", label->str);
    return box;
}

GString *
bw_graph_label_of(const BwElement *element)
{
    GString *label = g_string_new(NULL);
    const char *name = bw_element_get(element, "_node");
    const char *caption = bw_element_get(element, "_label");

    bw_graph_add_to_label(label, name ? name : element->name);
    if (caption && *caption) {
        g_autofree char *quoted = g_strdup_printf("“%s”", caption);
        bw_graph_add_to_label(label, quoted);
    }
    for (guint i = 0; i < element->attribute_count; i++) {
        const BwAttribute *port = &element->attributes[i];
        if (port->name[0] != '_') {
            g_autofree char *line = g_strdup_printf("%s: %s", port->name, port->value);
            bw_graph_add_to_label(label, line);
        }
    }
    return label;
}
