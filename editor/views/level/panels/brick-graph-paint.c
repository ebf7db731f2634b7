/* Draws Graphviz's layout in the colors of the theme. */
#include "views/level/panels/brick-graph.h"

#include <math.h>

#define TEXT_SIZE 11
#define CORNER 6

typedef struct {
    BwBrickGraph *graph;
    cairo_t *cr;
    PangoLayout *text;
} Painter;

static void
use(const Painter *painter, const char *color, double alpha)
{
    bw_cairo_use_color(painter->cr, painter->graph->area, color, alpha);
}

/* With the first `bold` bytes in bold. */
static void
write_centred(const Painter *painter, const char *text, gsize bold, BwGraphPoint at)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *weight = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    int width, height;

    weight->end_index = (guint)bold;
    pango_attr_list_insert(attributes, weight);
    pango_layout_set_text(painter->text, text, -1);
    pango_layout_set_attributes(painter->text, attributes);
    pango_layout_get_pixel_size(painter->text, &width, &height);
    cairo_move_to(painter->cr, at.x - width / 2.0, at.y - height / 2.0);
    pango_cairo_show_layout(painter->cr, painter->text);
    cairo_new_path(painter->cr);
}

static void
trace_box(cairo_t *cr, const BwBrickBox *box, double margin)
{
    const double right = box->width / 2 - CORNER, down = box->height / 2 - CORNER;

    cairo_new_path(cr);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cr, box->middle.x + (corner == 0 || corner == 3 ? right : -right),
                  box->middle.y + (corner < 2 ? down : -down), CORNER + margin, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(cr);
}

static void
draw_box(const Painter *painter, const BwBrickBox *box, gint index)
{
    BwBrickGraph *graph = painter->graph;
    const BwReach reach = bw_stage_get_reach(graph->stage, box->brick);
    const char *trouble = box->errors ? "error_color" : box->warnings ? "warning_color" : NULL;
    g_autofree char *text =
        g_strjoin("\n", box->brick->name, *box->details ? box->details : NULL, NULL);
    cairo_t *cr = painter->cr;

    trace_box(cr, box, 0);
    use(painter, "view_bg_color", 1);
    cairo_fill_preserve(cr);
    if (reach == BW_REACH_ACTIVE)
        use(painter, "accent_bg_color", 1);
    else
        use(painter, "accent_bg_color",
            (reach == BW_REACH_REACHABLE ? 0.2 : 0) + (index == graph->hovered ? 0.1 : 0));
    cairo_fill_preserve(cr);
    use(painter,
        trouble                         ? trouble
        : reach == BW_REACH_UNREACHABLE ? "view_fg_color"
                                        : "accent_color",
        !trouble && reach == BW_REACH_UNREACHABLE ? 0.35 : 1);
    cairo_set_line_width(cr, trouble ? 2.5 : 1.2);
    cairo_set_dash(cr, (double[]){ 5, 3 }, box->brick->dynamic ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (index == graph->cursor && gtk_widget_has_visible_focus(graph->area)) {
        trace_box(cr, box, 4);
        use(painter, "accent_color", 0.6);
        cairo_set_line_width(cr, 2);
        cairo_stroke(cr);
    }
    use(painter, reach == BW_REACH_ACTIVE ? "accent_fg_color" : "view_fg_color",
        reach == BW_REACH_UNREACHABLE ? 0.6 : 1);
    write_centred(painter, text, strlen(box->brick->name), box->middle);
}

static void
draw_arrow(const Painter *painter, const BwBrickArrow *arrow)
{
    const BwGraphPoint *points = (BwGraphPoint *)arrow->curve->data;
    const gboolean is_active = arrow->from == bw_stage_get_active(painter->graph->stage);
    cairo_t *cr = painter->cr;

    if (arrow->curve->len == 0)
        return;

    const BwGraphPoint end = points[arrow->curve->len - 1];
    const double x = (arrow->tip.y - end.y) * 0.38, y = (end.x - arrow->tip.x) * 0.38;
    use(painter,
        arrow->missing ? "error_color"
        : is_active    ? "accent_color"
                       : "view_fg_color",
        arrow->missing || is_active ? 1 : 0.55);
    cairo_set_line_width(cr, is_active ? 1.6 : 1.1);
    cairo_set_dash(cr, (double[]){ 4, 3 }, arrow->missing ? 2 : 0, 0);
    cairo_move_to(cr, points[0].x, points[0].y);
    for (guint i = 1; i + 2 < arrow->curve->len; i += 3)
        cairo_curve_to(cr, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y,
                       points[i + 2].x, points[i + 2].y);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_move_to(cr, arrow->tip.x, arrow->tip.y);
    cairo_line_to(cr, end.x + x, end.y + y);
    cairo_line_to(cr, end.x - x, end.y - y);
    cairo_fill(cr);
    write_centred(painter, arrow->label, 0, arrow->label_middle);
}

void
bw_brick_graph_paint(BwBrickGraph *self, cairo_t *cr)
{
    g_autoptr(PangoLayout) text = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("sans-serif");
    cairo_font_options_t *options = cairo_font_options_create();
    const Painter painter = { self, cr, text };
    const BwBrickLayout *layout = self->layout;

    /* Hinted widths would not follow the zoom. */
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(pango_layout_get_context(text), options);
    pango_context_set_round_glyph_positions(pango_layout_get_context(text), FALSE);
    cairo_font_options_destroy(options);
    pango_font_description_set_absolute_size(font, TEXT_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(text, font);
    pango_layout_set_alignment(text, PANGO_ALIGN_CENTER);
    for (guint i = 0; i < layout->arrows->len; i++)
        draw_arrow(&painter, &g_array_index(layout->arrows, BwBrickArrow, i));
    for (guint i = 0; i < layout->boxes->len; i++)
        draw_box(&painter, &g_array_index(layout->boxes, BwBrickBox, i), (gint)i);
}

/* These stay at the view's edge. The layout's own column for them would take a third of it. */
void
bw_brick_graph_paint_layers(BwBrickGraph *self, cairo_t *cr, int width, int height)
{
    const GArray *rows = self->layout->rows;
    g_autoptr(PangoLayout) text = gtk_widget_create_pango_layout(self->area, NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_scale_new(0.8));
    pango_layout_set_attributes(text, attributes);
    for (guint i = 0; i < rows->len; i++) {
        const BwBrickRow *row = &g_array_index(rows, BwBrickRow, i);
        const double above = i > 0 ? (row[-1].middle.y + row->middle.y) / 2 : -CORNER * 3;
        const double y = round(height / 2.0 + (above - self->middle.y) * self->zoom);

        if (i > 0 && row[-1].layer == row->layer)
            continue;
        bw_cairo_use_color(cr, self->area, "view_fg_color", 0.1);
        cairo_rectangle(cr, 0, y, width, 1);
        cairo_fill(cr);
        bw_cairo_use_color(cr, self->area, "view_fg_color", 0.65);
        pango_layout_set_text(text, bw_layer_names[row->layer], -1);
        cairo_move_to(cr, CORNER, y + 2);
        pango_cairo_show_layout(cr, text);
        cairo_new_path(cr);
    }
}
