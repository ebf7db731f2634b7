#include "graph/bricks.h"
#include "graph/graph.h"
#include "graph/render.h"
#include "language/language.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define POINTS_PER_INCH 72
#define ERROR_COLOR "#c01c28"
#define WARNING_COLOR "#c88800"

static const char *const layer_fills[] = {
    [BW_LAYER_LIBRARY] = "#eeedeb",
    [BW_LAYER_LOCATION] = "#ddf5e6",
    [BW_LAYER_AMBIENT] = "#f0e2f5",
    [BW_LAYER_MISSION] = "#dbe9fb",
};

/* ---- What there is to draw ---- */

typedef struct {
    BwBrickLayout *layout;
    GHashTable *positions; /* A brick or its document, to its place among the boxes, plus 1. */
    GHashTable *arrows;    /* The same for a pair of places. */
} Survey;

static guint
position_of(const Survey *survey, gconstpointer brick_or_document)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(survey->positions, brick_or_document));
}

/* Adds it if it is new, as one whose <uses> is missing. */
static BwBrickArrow *
arrow_between(Survey *survey, const BwBrick *from, const BwBrick *to)
{
    const gint64 pair = (gint64)position_of(survey, from) << 32 | position_of(survey, to);
    GArray *arrows = survey->layout->arrows;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(survey->arrows, &pair));

    if (place == 0) {
        const BwBrickArrow arrow = { .from = from,
                                     .to = to,
                                     .missing = TRUE,
                                     .curve = g_array_new(FALSE, FALSE, sizeof(BwGraphPoint)) };
        place = g_array_append_val(arrows, arrow)->len;
        g_hash_table_insert(survey->arrows, g_memdup2(&pair, sizeof pair), GUINT_TO_POINTER(place));
    }
    return &g_array_index(arrows, BwBrickArrow, place - 1);
}

static void
count_problem(const Survey *survey, gconstpointer brick_or_document, BwSeverity severity)
{
    const guint place = position_of(survey, brick_or_document);

    if (place > 0) {
        BwBrickBox *box = &g_array_index(survey->layout->boxes, BwBrickBox, place - 1);
        box->errors += severity == BW_SEVERITY_ERROR;
        box->warnings += severity == BW_SEVERITY_WARNING;
    }
}

static void
count_problems(Survey *survey, const BwComposition *scene, const BwDiagnostics *diagnostics)
{
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);

    BW_EACH(BwIssue, issue, scene->issues) {
        count_problem(survey, issue->brick, issue->severity);
        g_hash_table_add(counted, (gpointer)issue->element);
        if ((issue->fix == BW_FIX_USE || issue->fix == BW_FIX_REFUSED) && issue->other)
            arrow_between(survey, issue->brick, issue->other);
    }
    for (guint i = 0; diagnostics && i < bw_diagnostics_count(diagnostics); i++) {
        const BwDiagnostic *diagnostic = bw_diagnostics_get(diagnostics, i);
        if (!g_hash_table_contains(counted, diagnostic->element))
            count_problem(survey, diagnostic->place.document, diagnostic->severity);
    }
}

/* No arrow may stay in its row: Graphviz 2.42 corrupts its memory on some of those. So a brick
   stands above all of its layer that are loaded earlier and share an arrow with it. */
static void
assign_rows(const Survey *survey)
{
    BwBrickLayout *layout = survey->layout;
    BwBrickBox *boxes = (BwBrickBox *)layout->boxes->data;
    g_autofree guint *heights = g_new0(guint, layout->boxes->len + 1);

    for (gboolean settled = FALSE; !settled;) {
        settled = TRUE;
        for (guint i = 0; i < layout->arrows->len; i++) {
            const BwBrickArrow *arrow = &g_array_index(layout->arrows, BwBrickArrow, i);
            const guint from = position_of(survey, arrow->from),
                        to = position_of(survey, arrow->to);
            const guint upper = MAX(from, to), lower = MIN(from, to);

            if (arrow->from->layer == arrow->to->layer && upper != lower &&
                heights[upper] <= heights[lower]) {
                heights[upper] = heights[lower] + 1;
                settled = FALSE;
            }
        }
    }
    for (int layer = BW_LAYER_MISSION; layer >= 0; layer--) {
        guint count = 0;

        for (guint i = 0; i < layout->boxes->len; i++)
            count = (int)boxes[i].brick->layer == layer ? MAX(count, heights[i + 1] + 1) : count;
        while (count-- > 0)
            g_array_append_vals(layout->rows, &(BwBrickRow){ .layer = (BwLayer)layer }, 1);
        for (guint i = 0; i < layout->boxes->len; i++) {
            if ((int)boxes[i].brick->layer == layer)
                boxes[i].row = layout->rows->len - 1 - heights[i + 1];
        }
    }
}

/* Adds a line unless the count is 0. */
#define ADD_COUNT(text, count, format)                                                             \
    if ((count) > 0)                                                                               \
    g_string_append_printf(g_string_append(text, (text)->len ? "\n" : ""), format, count)

static char *
describe_box(const BwBrickBox *box)
{
    const guint entities = box->brick->entities->len, templates = box->brick->templates->len;
    GString *text = g_string_new(box->brick->dynamic ? _("dynamic") : NULL);

    ADD_COUNT(text, entities, g_dngettext(GETTEXT_PACKAGE, "%u entity", "%u entities", entities));
    ADD_COUNT(text, templates,
              g_dngettext(GETTEXT_PACKAGE, "%u template", "%u templates", templates));
    ADD_COUNT(text, box->errors,
              g_dngettext(GETTEXT_PACKAGE, "%u error", "%u errors", box->errors));
    ADD_COUNT(text, box->warnings,
              g_dngettext(GETTEXT_PACKAGE, "%u warning", "%u warnings", box->warnings));
    return g_string_free(text, FALSE);
}

static char *
describe_arrow(const BwBrickArrow *arrow)
{
    GString *text = g_string_new(arrow->missing ? _("no <uses>") : NULL);

    ADD_COUNT(text, arrow->overrides,
              g_dngettext(GETTEXT_PACKAGE, "%u override", "%u overrides", arrow->overrides));
    ADD_COUNT(text, arrow->deletes,
              g_dngettext(GETTEXT_PACKAGE, "%u delete", "%u deletes", arrow->deletes));
    return g_string_free(text, FALSE);
}

/* Without places yet. */
static BwBrickLayout *
survey_scene(const BwComposition *scene, const BwDiagnostics *diagnostics)
{
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) arrows = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    BwBrickLayout *layout = g_new0(BwBrickLayout, 1);
    Survey survey = { layout, positions, arrows };

    layout->boxes = g_array_new(FALSE, FALSE, sizeof(BwBrickBox));
    layout->arrows = g_array_new(FALSE, FALSE, sizeof(BwBrickArrow));
    layout->rows = g_array_new(FALSE, FALSE, sizeof(BwBrickRow));
    BW_EACH(BwBrick, brick, scene->bricks) {
        g_array_append_vals(layout->boxes, &(BwBrickBox){ .brick = brick }, 1);
        g_hash_table_insert(positions, brick, GUINT_TO_POINTER(layout->boxes->len));
        g_hash_table_insert(positions, brick->document, GUINT_TO_POINTER(layout->boxes->len));
    }
    BW_EACH(BwBrick, brick, scene->bricks) {
        BW_EACH(BwBrick, used, brick->uses)
            arrow_between(&survey, brick, used)->missing = FALSE;
        BW_EACH(BwSetting, override, brick->overrides) {
            if (override->entity && override->entity->brick != brick)
                arrow_between(&survey, brick, override->entity->brick)->overrides++;
        }
        BW_EACH(BwDelete, delete, brick->deletes) {
            if (delete->target.entity && delete->target.entity->brick != brick)
                arrow_between(&survey, brick, delete->target.entity->brick)->deletes++;
        }
    }
    count_problems(&survey, scene, diagnostics);
    assign_rows(&survey);
    for (guint i = 0; i < layout->boxes->len; i++)
        g_array_index(layout->boxes, BwBrickBox, i).details =
            describe_box(&g_array_index(layout->boxes, BwBrickBox, i));
    for (guint i = 0; i < layout->arrows->len; i++)
        g_array_index(layout->arrows, BwBrickArrow, i).label =
            describe_arrow(&g_array_index(layout->arrows, BwBrickArrow, i));
    return layout;
}

void
bw_brick_layout_free(BwBrickLayout *layout)
{
    if (!layout)
        return;
    for (guint i = 0; i < layout->boxes->len; i++)
        g_free(g_array_index(layout->boxes, BwBrickBox, i).details);
    for (guint i = 0; i < layout->arrows->len; i++) {
        g_free(g_array_index(layout->arrows, BwBrickArrow, i).label);
        g_array_unref(g_array_index(layout->arrows, BwBrickArrow, i).curve);
    }
    g_array_unref(layout->boxes);
    g_array_unref(layout->arrows);
    g_array_unref(layout->rows);
    g_free(layout);
}

/* ---- The graph ---- */

static Agraph_t *
new_graph(void)
{
    static const struct {
        int kind;
        const char *name, *value;
    } defaults[] = {
        { AGRAPH, "rank", "" },
        { AGRAPH, "nodesep", "0.5" },
        { AGRAPH, "ranksep", "0.5" },
        { AGRAPH, "pad", "0.2" },
        { AGNODE, "label", "" },
        { AGNODE, "shape", "box" },
        { AGNODE, "style", "" },
        { AGNODE, "margin", "0.18,0.1" },
        { AGNODE, "penwidth", "1" },
        { AGNODE, "color", "#5e5c64" },
        { AGNODE, "fillcolor", "white" },
        { AGNODE, "fontcolor", "black" },
        { AGNODE, "fontname", "sans-serif" },
        { AGNODE, "fontsize", "11" },
        { AGEDGE, "label", "" },
        { AGEDGE, "style", "" },
        { AGEDGE, "dir", "forward" },
        { AGEDGE, "arrowsize", "0.7" },
        { AGEDGE, "color", "#77767b" },
        { AGEDGE, "fontcolor", "#3d3846" },
        { AGEDGE, "fontname", "sans-serif" },
        { AGEDGE, "fontsize", "11" },
    };
    Agraph_t *graph = agopen("bricks", Agdirected, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(defaults); i++)
        bw_graph_declare(graph, defaults[i].kind, defaults[i].name, defaults[i].value);
    return graph;
}

static Agnode_t *
add_box(Agraph_t *graph, const BwBrickBox *box)
{
    g_autoptr(GString) label = g_string_new(NULL);
    g_autofree char *name = g_utf8_make_valid(box->brick->name, -1);

    bw_graph_add_to_label(label, name);
    if (*box->details)
        bw_graph_add_to_label(label, box->details);

    Agnode_t *node = bw_graph_add_box(graph, label);
    bw_graph_set(node, "style", box->brick->dynamic ? "filled,rounded,dashed" : "filled,rounded");
    bw_graph_set(node, "fillcolor", layer_fills[box->brick->layer]);
    if (box->errors > 0 || box->warnings > 0) {
        bw_graph_set(node, "color", box->errors > 0 ? ERROR_COLOR : WARNING_COLOR);
        bw_graph_set(node, "penwidth", "3");
    }
    return node;
}

/* Such an arrow is a mistake, and is given to Graphviz the other way round. */
static gboolean
climbs(const BwBrickArrow *arrow)
{
    return arrow->to->layer != arrow->from->layer ? arrow->to->layer > arrow->from->layer
                                                  : arrow->to->rank > arrow->from->rank;
}

static Agedge_t *
add_arrow(Agraph_t *graph, GHashTable *nodes, const BwBrickArrow *arrow)
{
    g_autoptr(GString) label = g_string_new(NULL);
    Agnode_t *from = g_hash_table_lookup(nodes, arrow->from),
             *to = g_hash_table_lookup(nodes, arrow->to);
    Agedge_t *edge =
        agedge(graph, climbs(arrow) ? to : from, climbs(arrow) ? from : to, NULL, TRUE);

    bw_graph_add_to_label(label, arrow->label);
    bw_graph_set(edge, "label", label->str);
    if (climbs(arrow))
        bw_graph_set(edge, "dir", "back");
    if (arrow->missing)
        bw_graph_set(edge, "style", "dashed");
    if (arrow->missing || climbs(arrow)) {
        bw_graph_set(edge, "color", ERROR_COLOR);
        bw_graph_set(edge, "fontcolor", ERROR_COLOR);
    }
    return edge;
}

/* `objects` gets a node or an edge for each row, box and arrow, by its address. */
static Agraph_t *
build_graph(const BwBrickLayout *layout, GHashTable *objects)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    g_autofree Agraph_t **ranks = g_new0(Agraph_t *, layout->rows->len);
    Agraph_t *graph = new_graph();
    Agnode_t *above = NULL;

    /* Unseen edges between the captions keep the rows in order, also where no brick links two. */
    for (guint i = 0; i < layout->rows->len; i++) {
        BwBrickRow *row = &g_array_index(layout->rows, BwBrickRow, i);
        g_autoptr(GString) label =
            g_string_new(i > 0 && row[-1].layer == row->layer ? "" : bw_layer_names[row->layer]);
        g_autofree char *name = g_strdup_printf("%s_%u", bw_layer_names[row->layer], i);

        ranks[i] = agsubg(graph, name, TRUE);
        bw_graph_set(ranks[i], "rank", "same");

        Agnode_t *caption = agsubnode(ranks[i], bw_graph_add_box(graph, label), TRUE);
        bw_graph_set(caption, "shape", "plaintext");
        bw_graph_set(caption, "fontcolor", "#77767b");
        if (above)
            bw_graph_set(agedge(graph, above, caption, NULL, TRUE), "style", "invis");
        above = caption;
        g_hash_table_insert(objects, row, caption);
    }
    for (guint i = 0; i < layout->boxes->len; i++) {
        BwBrickBox *box = &g_array_index(layout->boxes, BwBrickBox, i);
        Agnode_t *node = add_box(graph, box);

        agsubnode(ranks[box->row], node, TRUE);
        g_hash_table_insert(nodes, (gpointer)box->brick, node);
        g_hash_table_insert(objects, box, node);
    }
    for (guint i = 0; i < layout->arrows->len; i++) {
        BwBrickArrow *arrow = &g_array_index(layout->arrows, BwBrickArrow, i);
        g_hash_table_insert(objects, arrow, add_arrow(graph, nodes, arrow));
    }
    return graph;
}

/* Unlike a tree's, this layout takes minutes for a few thousand edges. */
static gboolean
is_drawable(const BwBrickLayout *layout, GError **error)
{
    const guint count = layout->boxes->len + layout->arrows->len;

    if (count > BW_GRAPH_MAX_BRICKS_AND_USES)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("A picture holds up to %d bricks and uses, not %u. Write a .dot file"),
                    BW_GRAPH_MAX_BRICKS_AND_USES, count);
    return count <= BW_GRAPH_MAX_BRICKS_AND_USES;
}

static BwBrickLayout *
survey_for_file(const BwComposition *scene, const BwDiagnostics *diagnostics)
{
    BW_ENGLISH_IN_THIS_SCOPE;

    return survey_scene(scene, diagnostics);
}

GBytes *
bw_graph_bricks(const BwComposition *scene, const BwDiagnostics *diagnostics, const char *format,
                GError **error)
{
    g_autoptr(BwBrickLayout) layout = survey_for_file(scene, diagnostics);
    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);

    if (!g_str_equal(format, "dot") && !is_drawable(layout, error))
        return NULL;

    Agraph_t *graph = build_graph(layout, objects);
    GBytes *picture = bw_graph_render(graph, format, error);
    agclose(graph);
    return picture;
}

/* ---- The places ---- */

static BwGraphPoint
from_top_left(Agraph_t *graph, pointf point)
{
    return (BwGraphPoint){ point.x - GD_bb(graph).LL.x, GD_bb(graph).UR.y - point.y };
}

static void
read_arrow(Agraph_t *graph, Agedge_t *edge, BwBrickArrow *arrow)
{
    const bezier *curve = ED_spl(edge) && ED_spl(edge)->size > 0 ? ED_spl(edge)->list : NULL;

    for (gsize i = 0; curve && i < (gsize)curve->size; i++) {
        arrow->tip = from_top_left(graph, curve->list[climbs(arrow) ? curve->size - 1 - i : i]);
        g_array_append_val(arrow->curve, arrow->tip);
    }
    if (curve && (curve->sflag || curve->eflag))
        arrow->tip = from_top_left(graph, climbs(arrow) ? curve->sp : curve->ep);
    if (ED_label(edge))
        arrow->label_middle = from_top_left(graph, ED_label(edge)->pos);
}

static void
read_places(Agraph_t *graph, GHashTable *objects, BwBrickLayout *layout)
{
    layout->width = GD_bb(graph).UR.x - GD_bb(graph).LL.x;
    layout->height = GD_bb(graph).UR.y - GD_bb(graph).LL.y;
    for (guint i = 0; i < layout->rows->len; i++) {
        BwBrickRow *row = &g_array_index(layout->rows, BwBrickRow, i);
        Agnode_t *node = g_hash_table_lookup(objects, row);

        row->middle = from_top_left(graph, ND_coord(node));
    }
    for (guint i = 0; i < layout->boxes->len; i++) {
        BwBrickBox *box = &g_array_index(layout->boxes, BwBrickBox, i);
        Agnode_t *node = g_hash_table_lookup(objects, box);

        box->middle = from_top_left(graph, ND_coord(node));
        box->width = ND_width(node) * POINTS_PER_INCH;
        box->height = ND_height(node) * POINTS_PER_INCH;
    }
    for (guint i = 0; i < layout->arrows->len; i++) {
        BwBrickArrow *arrow = &g_array_index(layout->arrows, BwBrickArrow, i);
        read_arrow(graph, g_hash_table_lookup(objects, arrow), arrow);
    }
}

BwBrickLayout *
bw_brick_layout_new(const BwComposition *scene, const BwDiagnostics *diagnostics, GError **error)
{
    g_autoptr(BwBrickLayout) layout = survey_scene(scene, diagnostics);
    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);

    if (!is_drawable(layout, error))
        return NULL;

    Agraph_t *graph = build_graph(layout, objects);
    GVC_t *context = bw_graph_context();
    const gboolean laid_out = gvLayout(context, graph, "dot") == 0;
    if (laid_out) {
        read_places(graph, objects, layout);
        gvFreeLayout(context, graph);
    } else {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("Graphviz could not lay the graph out"));
    }
    agclose(graph);
    return laid_out ? g_steal_pointer(&layout) : NULL;
}
