/* Drawing the canvas, layer by layer. Only what is in view is drawn. */
#include "views/canvas/painter.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define GRID_STEP 44.0

/* ---- The tree ---- */

static gboolean
sees_box(const BwPainter *painter, const BwBox *box)
{
    return bw_painter_sees(painter, bw_box_left(box), box->y, bw_box_right(box),
                           box->y + box->height);
}

/* From the parent to the siblings from `first` to `last`. */
static void
paint_wires(const BwPainter *painter, const BwBox *first, const BwBox *last, float width,
            const GdkRGBA *color)
{
    const BwLayout *layout = painter->canvas->layout;
    BwPoint from = bw_layout_outlet(layout, first->parent);
    BwPoint bend = from;

    *(layout->sideways ? &bend.x : &bend.y) += BW_ROW_GAP / 2 - 2;
    bw_paint_line(painter, from, bend, width, color);
    if (first->stacked) {
        BwPoint corner = { bw_box_left(first) - BW_STACK_INDENT, bend.y };

        bw_paint_line(painter, bend, corner, width, color);
        bend = corner;
    }

    BwPoint ends[2] = { bend, bend };
    for (const BwBox *child = first; child != last->next; child = child->next) {
        gboolean from_left = layout->sideways || child->stacked;
        BwPoint to = from_left ? (BwPoint){ bw_box_left(child), child->y + BW_BOX_HEIGHT / 2 }
                               : (BwPoint){ child->x, child->y };

        ends[1] = from_left ? (BwPoint){ bend.x, to.y } : (BwPoint){ to.x, bend.y };
        if (child == first)
            ends[0] = ends[1];
        bw_paint_line(painter, ends[1], to, width, color);
    }
    bw_paint_line(painter, bend, ends[0], width, color);
    bw_paint_line(painter, bend, ends[1], width, color);
}

static gboolean
has_wire(const BwBox *box)
{
    return box && box->parent && !bw_box_is_frame(box->parent);
}

static gboolean
sees_wire(const BwPainter *painter, const BwBox *first, const BwBox *last)
{
    const BwBox *parent = first->parent;

    return bw_painter_sees(painter, MIN(bw_box_left(first), parent->x), MIN(first->y, parent->y),
                           MAX(last->x, parent->x),
                           MAX(last->y + last->head, parent->y + parent->head));
}

static void
paint_links(const BwPainter *painter)
{
    const GPtrArray *boxes = painter->canvas->layout->boxes;

    BW_EACH(BwBox, box, boxes) {
        if (bw_box_is_frame(box) && sees_box(painter, box))
            bw_paint_frame(painter, box);
        if (has_wire(box->first_child) && sees_wire(painter, box->first_child, box->last_child))
            paint_wires(painter, box->first_child, box->last_child, 2, &painter->colors->wire);
    }
    for (gboolean stressed = FALSE; stressed <= TRUE; stressed++) {
        BW_EACH(BwBox, box, boxes) {
            if (box->shape == BW_SHAPE_TRANSITION &&
                bw_canvas_state(painter->canvas, box)->selected == stressed)
                bw_paint_arrow(painter, box, stressed);
            if (stressed && has_wire(box) && sees_wire(painter, box, box) &&
                bw_canvas_mark(painter->canvas, box, NULL) == BW_MARK_RUNNING)
                paint_wires(painter, box, box, 4, &bw_mark_colors[BW_MARK_RUNNING]);
        }
    }
}

static void
paint_ring(const BwPainter *painter, const BwBox *box, float outset, float width,
           const GdkRGBA *color)
{
    if (sees_box(painter, box))
        bw_paint_outline(painter, bw_painter_crop(painter, bw_box_rect(box)), outset, width, color);
}

static GdkRGBA
selection_color(const BwPainter *painter)
{
    return bw_faded(painter->colors->accent,
                    gtk_widget_is_focus(GTK_WIDGET(painter->canvas)) ? 1 : 0.55F);
}

static void
paint_box(const BwPainter *painter, const BwBox *box)
{
    gboolean fresh = FALSE;
    BwMark mark = bw_canvas_mark(painter->canvas, box, &fresh);
    GdkRGBA ring = selection_color(painter);
    float width = 2 * MAX(1, painter->pixel);

    if (bw_canvas_state(painter->canvas, box)->selected)
        paint_ring(painter, box, (box->shape == BW_SHAPE_TRANSITION ? 2 : 4) + width, width, &ring);
    if (fresh)
        paint_ring(painter, box, 3, 4, &bw_mark_colors[mark]);
    bw_paint_card(painter, box, (BwPoint){ box->x, box->y });
    if (mark != BW_MARK_NONE && box->shape != BW_SHAPE_TRANSITION)
        bw_paint_mark(painter, box, mark, fresh);
    bw_paint_probes(painter, box);
}

static void
paint_tree(const BwPainter *painter)
{
    const BwBox *selected = bw_canvas_selected_box(painter->canvas);
    GdkRGBA ring = selection_color(painter);

    if (painter->canvas->zoom < BW_DETAIL_ZOOM) {
        if (selected)
            paint_ring(painter, selected, 4 * painter->pixel, 2 * painter->pixel, &ring);
        return;
    }
    paint_links(painter);
    BW_EACH(BwBox, box, painter->canvas->layout->boxes) {
        if (sees_box(painter, box))
            paint_box(painter, box);
    }
}

/* ---- Drags ---- */

static void
paint_loose_wire(const BwPainter *painter, const BwDrag *drag)
{
    const BwLayout *layout = painter->canvas->layout;
    gboolean outward = drag->kind == BW_DRAG_OUTLET;
    BwPoint from = (outward ? bw_layout_outlet : bw_layout_inlet)(layout, drag->box);
    BwPoint to = drag->at;
    BwPoint bend = { 0, 0 };
    graphene_rect_t bounds = GRAPHENE_RECT_INIT((float)from.x, (float)from.y,
                                                (float)(to.x - from.x), (float)(to.y - from.y));

    *(from.x != drag->box->x ? &bend.x : &bend.y) = outward ? BW_ROW_GAP : -BW_ROW_GAP;
    graphene_rect_inset(graphene_rect_normalize(&bounds), -(float)BW_ROW_GAP, -(float)BW_ROW_GAP);

    cairo_t *cr = bw_paint_with_cairo(painter, bounds);
    gdk_cairo_set_source_rgba(cr, &painter->colors->accent);
    cairo_set_line_width(cr, 3);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_move_to(cr, from.x, from.y);
    cairo_curve_to(cr, from.x + bend.x, from.y + bend.y, to.x - bend.x, to.y - bend.y, to.x, to.y);
    cairo_stroke(cr);
    cairo_destroy(cr);
}

static void
paint_carried(const BwPainter *painter, const BwDrag *drag)
{
    BwPoint by = { drag->at.x - drag->grip.x, drag->at.y - drag->grip.y };

    gtk_snapshot_push_opacity(painter->snapshot, 0.7);
    BW_EACH(BwBox, box, painter->canvas->layout->boxes) {
        BwPoint at = { box->x + by.x, box->y + by.y };

        if ((box == drag->box || (bw_canvas_state(painter->canvas, box)->selected &&
                                  painter->canvas->zoom >= BW_DETAIL_ZOOM)) &&
            bw_painter_sees(painter, at.x - box->width, at.y, at.x + box->width, at.y + box->head))
            bw_paint_card(painter, box, at);
    }
    gtk_snapshot_pop(painter->snapshot);
}

static void
paint_gap(const BwPainter *painter, const BwBox *by, int side)
{
    double x = by->x + side * (by->width + BW_SIBLING_GAP) / 2;
    double gap = by->shape == BW_SHAPE_TRANSITION ? 6 : BW_STACK_GAP;
    double y = by->y + (by->height + side * (by->height + gap)) / 2;

    if (bw_layout_in_column(painter->canvas->layout, by))
        bw_paint_line(painter, (BwPoint){ bw_box_left(by) - 6, y },
                      (BwPoint){ bw_box_right(by) + 6, y }, 6, &painter->colors->accent);
    else
        bw_paint_line(painter, (BwPoint){ x, by->y - 6 }, (BwPoint){ x, by->y + by->head + 6 }, 6,
                      &painter->colors->accent);
}

static void
paint_band(const BwPainter *painter, const BwDrag *drag)
{
    const BwPoint corners[] = {
        drag->grip, { drag->at.x, drag->grip.y }, drag->at, { drag->grip.x, drag->at.y }
    };
    GdkRGBA wash = bw_faded(painter->colors->accent, 0.12F);
    graphene_rect_t rect =
        bw_painter_crop(painter, GRAPHENE_RECT_INIT((float)drag->grip.x, (float)drag->grip.y,
                                                    (float)(drag->at.x - drag->grip.x),
                                                    (float)(drag->at.y - drag->grip.y)));

    gtk_snapshot_append_color(painter->snapshot, &wash, &rect);
    for (guint i = 0; i < 4; i++)
        bw_paint_line(painter, corners[i], corners[(i + 1) % 4], 0, &painter->colors->accent);
}

static void
paint_drag(const BwPainter *painter, const BwDrag *drag)
{
    const BwDrop *drop = &drag->drop;

    if ((drag->kind == BW_DRAG_OUTLET || drag->kind == BW_DRAG_INLET) && painter->canvas->dragged)
        paint_loose_wire(painter, drag);
    if (drag->kind == BW_DRAG_NODE)
        paint_carried(painter, drag);
    if (drag->kind == BW_DRAG_BAND && painter->canvas->dragged)
        paint_band(painter, drag);
    if (drop->onto && (drop->onto != drag->box || bw_drag_links(drag)))
        paint_ring(painter, drop->onto, 7, 4, &painter->colors->accent);
    if (drop->by)
        paint_gap(painter, drop->by, drop->side);
}

static void
paint_drag_hint(const BwPainter *painter, int width)
{
    g_autofree char *hint = bw_drag_describe(&painter->canvas->drag);

    if (!hint)
        return;

    g_autoptr(PangoLayout) text = bw_text_new(painter, hint, 13, PANGO_WEIGHT_NORMAL);
    pango_layout_set_width(text, MAX(1, width - 40) * PANGO_SCALE);
    pango_layout_set_ellipsize(text, PANGO_ELLIPSIZE_MIDDLE);

    float left = ((float)width - bw_text_width(text)) / 2;
    float y = (float)gtk_widget_get_height(GTK_WIDGET(painter->canvas)) - 24;
    bw_paint_fill(painter, GRAPHENE_RECT_INIT(left - 12, y - 13, bw_text_width(text) + 24, 26), 13,
                  &painter->colors->text);
    bw_paint_text(painter, text, left, y, &painter->colors->card);
}

/* ---- The backdrop ---- */

static void
paint_grid(const BwPainter *painter, int width, int height)
{
    const BwCanvas *canvas = painter->canvas;
    double step = GRID_STEP * canvas->zoom;

    while (step < GRID_STEP * 0.7)
        step *= 2;
    for (int i = 0; i <= (int)(MAX(width, height) / step) + 1; i++) {
        float x = (float)round(fmod(canvas->origin_x, step) + i * step);
        float y = (float)round(fmod(canvas->origin_y, step) + i * step);

        gtk_snapshot_append_color(painter->snapshot, &painter->colors->grid,
                                  &GRAPHENE_RECT_INIT(x, 0, 1, (float)height));
        gtk_snapshot_append_color(painter->snapshot, &painter->colors->grid,
                                  &GRAPHENE_RECT_INIT(0, y, (float)width, 1));
    }
}

static void
paint_hint(const BwPainter *painter, const char *hint, int width, int height)
{
    g_autoptr(PangoLayout) text = bw_text_new(painter, hint, 15, PANGO_WEIGHT_NORMAL);
    int wrap = MIN(width - 32, 320);

    pango_layout_set_width(text, wrap * PANGO_SCALE);
    pango_layout_set_alignment(text, PANGO_ALIGN_CENTER);
    bw_paint_text(painter, text, (float)(width - wrap) / 2, (float)height / 2,
                  &painter->colors->dim);
}

void
bw_canvas_paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    BwCanvas *self = BW_CANVAS(widget);
    int width = gtk_widget_get_width(widget);
    int height = gtk_widget_get_height(widget);
    BwPainter painter = bw_painter_new(self, snapshot);

    paint_grid(&painter, width, height);
    if (!self->layout)
        paint_hint(&painter, _("This file has no tree. Add one with the + button above."), width,
                   height);
    else if (self->layout->boxes->len == 1)
        paint_hint(&painter, _("Click or drag a node from the list on the left, or type its name."),
                   width, height);
    if (!self->layout || self->wants_fit)
        return;

    if (self->zoom < BW_DETAIL_ZOOM)
        bw_paint_from_afar(&painter);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT((float)round(self->origin_x), (float)round(self->origin_y)));
    gtk_snapshot_scale(snapshot, (float)self->zoom, (float)self->zoom);
    paint_tree(&painter);
    paint_drag(&painter, &self->drag);
    gtk_snapshot_restore(snapshot);
    bw_paint_map(&painter);
    gtk_widget_snapshot_child(widget, self->back, snapshot);
    gtk_widget_snapshot_child(widget, self->tools, snapshot);
    paint_drag_hint(&painter, width);
}
