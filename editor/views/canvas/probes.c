/* What the debugger adds to a card. */
#include "views/canvas/painter.h"
#include "views/glyphs.h"

#include <glib/gi18n-lib.h>

#define DOT_RADIUS 7.0F
#define ARROW_SIZE 9.0F

static void
paint_heat(const BwPainter *painter, const BwBox *box, double heat)
{
    const GdkRGBA color = bw_heat_color(heat), wash = bw_faded(color, 0.14F + 0.3F * (float)heat);
    graphene_rect_t rect = bw_box_rect(box);
    g_autofree char *share =
        heat < 0.005 ? g_strdup(_("<1%")) : g_strdup_printf(_("%.0f%%"), heat * 100);
    g_autoptr(PangoLayout) text = bw_text_new(painter, share, 10, PANGO_WEIGHT_BOLD);
    const float left = rect.origin.x - 4, top = rect.origin.y + (float)box->head - 6;

    rect.size.height = (float)bw_box_card_height(box);
    bw_paint_fill(painter, rect, BW_RADIUS, &wash);
    if (box->shape == BW_SHAPE_TRANSITION)
        return;
    bw_paint_fill(painter, GRAPHENE_RECT_INIT(left, top, bw_text_width(text) + 12, BW_TAG_HEIGHT),
                  BW_TAG_HEIGHT / 2, &color);
    bw_paint_text(painter, text, left + 6, top + BW_TAG_HEIGHT / 2,
                  heat < 0.6 ? &bw_ink : &bw_white);
}

static void
paint_dot(const BwPainter *painter, const BwBox *box)
{
    const double x = bw_box_left(box) + 1, y = box->y + 1;

    bw_paint_fill(painter, bw_circle(x, y, DOT_RADIUS + 2), DOT_RADIUS + 2, &painter->colors->card);
    bw_paint_fill(painter, bw_circle(x, y, DOT_RADIUS), DOT_RADIUS, &bw_error_color);
}

static void
paint_arrow(const BwPainter *painter, const BwBox *box)
{
    const float x = (float)bw_box_left(box) - 8;
    const float y = (float)(box->y + bw_box_card_height(box) / 2);
    cairo_t *cr =
        bw_paint_with_cairo(painter, GRAPHENE_RECT_INIT(x - 2 * ARROW_SIZE, y - 2 * ARROW_SIZE,
                                                        3 * ARROW_SIZE, 4 * ARROW_SIZE));

    gdk_cairo_set_source_rgba(cr, &painter->colors->text);
    cairo_move_to(cr, x, y);
    cairo_rel_line_to(cr, -1.4 * ARROW_SIZE, -ARROW_SIZE);
    cairo_rel_line_to(cr, 0, 2 * ARROW_SIZE);
    cairo_fill(cr);
    cairo_destroy(cr);
}

void
bw_paint_probes(const BwPainter *painter, const BwBox *box)
{
    BwDebugger *debugger = painter->canvas->debugger;
    const BwNode *node = bw_canvas_node(painter->canvas, box);
    const double heat = bw_debugger_get_heat(debugger, node);

    if (heat >= 0)
        paint_heat(painter, box, heat);
    if (bw_debugger_stops_at(debugger, node))
        paint_dot(painter, box);
    if (bw_debugger_is_at(debugger, node))
        paint_arrow(painter, box);
}
