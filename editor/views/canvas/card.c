/* A node's picture, which is made once and kept. It has the middle of its top edge at the origin.
 */
#include "views/canvas/painter.h"
#include "views/glyphs.h"

#include <math.h>

#define TILE_WIDTH 36.0F
#define PADDING 9.0F
#define FOLD_WIDTH 30.0F
#define HEIGHT ((float)BW_BOX_HEIGHT)

static void
paint_backing(const BwPainter *painter, const BwBox *box, graphene_rect_t rect)
{
    GdkRGBA color = bw_family_color(box->type.family);
    gboolean is_label = box->shape == BW_SHAPE_TRANSITION;
    float card = (float)bw_box_card_height(box);
    GskRoundedRect shape;

    gsk_rounded_rect_init_from_rect(&shape, &rect, BW_RADIUS);
    if (box->height > box->head)
        shape.corner[GSK_CORNER_BOTTOM_LEFT] = shape.corner[GSK_CORNER_BOTTOM_RIGHT] =
            GRAPHENE_SIZE_INIT(0, 0);
    gtk_snapshot_push_rounded_clip(painter->snapshot, &shape);
    gtk_snapshot_append_color(painter->snapshot, &painter->colors->card, &rect);
    if (box->note)
        gtk_snapshot_append_color(
            painter->snapshot, &painter->colors->note,
            &GRAPHENE_RECT_INIT(rect.origin.x, card, rect.size.width, rect.size.height - card));
    gtk_snapshot_append_border(painter->snapshot, &shape, (float[]){ 1, 1, 1, 1 },
                               (GdkRGBA[]){ painter->colors->edge, painter->colors->edge,
                                            painter->colors->edge, painter->colors->edge });
    gtk_snapshot_append_color(
        painter->snapshot, &color,
        &GRAPHENE_RECT_INIT(rect.origin.x, 0, is_label ? 5 : TILE_WIDTH, card));
    gtk_snapshot_pop(painter->snapshot);
    if (!is_label)
        bw_glyph_paint(painter->snapshot, bw_glyph_for(&box->type),
                       rect.origin.x + (TILE_WIDTH - BW_GLYPH_SIZE) / 2,
                       (HEIGHT - BW_GLYPH_SIZE) / 2, &bw_white);
}

static PangoLayout *
line_new(const BwPainter *painter, const char *words, gboolean is_title, float width)
{
    PangoLayout *line = bw_text_new(painter, words, is_title ? 13 : 11,
                                    is_title ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);

    pango_layout_set_width(line, (int)MIN(width, 2000) * PANGO_SCALE);
    pango_layout_set_ellipsize(line, PANGO_ELLIPSIZE_END);
    return line;
}

static void
paint_words(const BwPainter *painter, const BwBox *box, graphene_rect_t rect)
{
    gboolean is_label = box->shape == BW_SHAPE_TRANSITION;
    float indent = is_label ? 11 : TILE_WIDTH + PADDING;
    float width = rect.size.width - indent - (bw_box_is_frame(box) ? FOLD_WIDTH : is_label ? 7 : 3);
    g_autoptr(PangoLayout) first = line_new(
        painter, is_label ? box->summary : bw_element_title(box->element), !is_label, width);
    gboolean has_second = !is_label && *box->summary;

    if (bw_element_is_disabled(box->element)) {
        g_autoptr(PangoAttrList) struck = pango_attr_list_new();

        pango_attr_list_insert(struck, pango_attr_strikethrough_new(TRUE));
        pango_layout_set_attributes(first, struck);
    }
    bw_paint_text(painter, first, rect.origin.x + indent,
                  has_second ? 17 : (float)bw_box_card_height(box) / 2, &painter->colors->text);
    if (has_second) {
        g_autoptr(PangoLayout) second = line_new(painter, box->summary, FALSE, width);
        bw_paint_text(painter, second, rect.origin.x + indent, 33, &painter->colors->dim);
    }
}

static void
paint_note(const BwPainter *painter, const BwBox *box, graphene_rect_t rect)
{
    float top = (float)bw_box_card_height(box);
    float room = rect.size.height - top;
    /* Line breaks that stay inside one paragraph, so that the count of lines holds for all. */
    g_autofree char *start = g_utf8_substring(box->note, 0, MIN(g_utf8_strlen(box->note, -1), 600));
    g_autoptr(GString) words = g_string_new(g_strchomp(start));
    g_string_replace(words, "\n", "\u2028", 0);

    g_autoptr(PangoLayout) text =
        line_new(painter, words->str, FALSE, rect.size.width - 2 * (float)BW_NOTE_PADDING - 4);
    pango_layout_set_single_paragraph_mode(text, FALSE);
    pango_layout_set_wrap(text, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_height(text, -(int)((room - 2 * BW_NOTE_PADDING) / BW_NOTE_LINE));
    gtk_snapshot_push_clip(painter->snapshot,
                           &GRAPHENE_RECT_INIT(rect.origin.x, top, rect.size.width, room));
    bw_paint_text(painter, text, rect.origin.x + (float)BW_NOTE_PADDING + 2, top + room / 2 - 1,
                  &painter->colors->note_text);
    gtk_snapshot_pop(painter->snapshot);
}

static void
paint_watch(const BwPainter *painter, const BwBox *box, graphene_rect_t rect)
{
    g_autoptr(PangoLayout) text = bw_text_new(painter, box->watch, 10, PANGO_WEIGHT_BOLD);
    float width = bw_text_width(text) + BW_GLYPH_SIZE + 16;
    float left = roundf(-width / 2);
    float top = 5 - BW_TAG_HEIGHT;
    GdkRGBA color = bw_family_color(box->type.family);

    bw_paint_outline(painter, rect, 0, 2, &color);
    bw_paint_fill(painter, GRAPHENE_RECT_INIT(left, top, width, BW_TAG_HEIGHT), BW_TAG_HEIGHT / 2,
                  &color);
    bw_glyph_paint(painter->snapshot, bw_glyph_eye(), left + 5, top, &bw_white);
    bw_paint_text(painter, text, left + BW_GLYPH_SIZE + 8, top + BW_TAG_HEIGHT / 2, &bw_white);
}

static void
paint_problem(const BwPainter *painter, graphene_rect_t rect, const GdkRGBA *color)
{
    g_autoptr(PangoLayout) text = bw_text_new(painter, "!", 13, PANGO_WEIGHT_BOLD);
    float x = rect.origin.x + rect.size.width - 3;

    bw_paint_outline(painter, rect, 0, 2, color);
    bw_paint_fill(painter, bw_circle(x, 2, 9), 9, color);
    bw_paint_text(painter, text, x - bw_text_width(text) / 2, 2, &bw_white);
}

static BwPoint
from_box(const BwBox *box, BwPoint point)
{
    return (BwPoint){ point.x - box->x, point.y - box->y };
}

static void
paint_socket(const BwPainter *painter, BwPoint at, gboolean hollow)
{
    bw_paint_fill(painter, bw_circle(at.x, at.y, BW_SOCKET_RADIUS), BW_SOCKET_RADIUS,
                  &painter->colors->wire);
    if (hollow)
        bw_paint_fill(painter, bw_circle(at.x, at.y, BW_SOCKET_RADIUS - 2), BW_SOCKET_RADIUS - 2,
                      &painter->colors->card);
}

/* A minus, or the number of nodes that are folded away. */
static void
paint_fold_button(const BwPainter *painter, const BwBox *box)
{
    BwPoint at = from_box(box, bw_canvas_fold_point(painter->canvas, box));

    if (!box->hidden) {
        paint_socket(painter, at, FALSE);
        gtk_snapshot_append_color(painter->snapshot, &bw_white,
                                  &GRAPHENE_RECT_INIT((float)at.x - 3, (float)at.y - 1, 6, 2));
        return;
    }

    g_autofree char *count = g_strdup_printf("+%u", box->hidden);
    g_autoptr(PangoLayout) text = bw_text_new(painter, count, 10, PANGO_WEIGHT_BOLD);
    float width = bw_text_width(text) + 10;
    float left = (float)at.x - (bw_box_is_frame(box)        ? width - 11
                                : painter->canvas->sideways ? 6
                                                            : width / 2);
    bw_paint_fill(painter,
                  GRAPHENE_RECT_INIT(left, (float)at.y - BW_TAG_HEIGHT / 2, width, BW_TAG_HEIGHT),
                  BW_TAG_HEIGHT / 2, &painter->colors->dim);
    bw_paint_text(painter, text, left + 5, (float)at.y, &painter->colors->card);
}

static void
paint_sockets(const BwPainter *painter, const BwBox *box)
{
    const BwLayout *layout = painter->canvas->layout;

    if (bw_box_has_outlet(box) && (bw_box_is_frame(box) || !bw_box_can_fold(box)))
        paint_socket(painter, from_box(box, bw_layout_outlet(layout, box)),
                     bw_box_is_frame(box) || !box->first_child);
    if (bw_box_can_fold(box))
        paint_fold_button(painter, box);
    if (bw_box_has_inlet(box) && (!box->watch || layout->sideways))
        paint_socket(painter, from_box(box, bw_layout_inlet(layout, box)), TRUE);
}

static GskRenderNode *
make_picture(const BwPainter *outer, const BwBox *box)
{
    const BwBoxState *state = bw_canvas_state(outer->canvas, box);
    BwPainter painter = *outer;
    graphene_rect_t rect =
        GRAPHENE_RECT_INIT((float)-box->width / 2, 0, (float)box->width, (float)box->head);

    painter.snapshot = gtk_snapshot_new();
    gtk_snapshot_push_opacity(painter.snapshot, box->inactive ? 0.65 : 1);
    paint_backing(&painter, box, rect);
    paint_words(&painter, box, rect);
    if (box->note)
        paint_note(&painter, box, rect);
    if (box->watch)
        paint_watch(&painter, box, rect);
    gtk_snapshot_pop(painter.snapshot);
    if (state->has_error || state->has_warning)
        paint_problem(&painter, rect, state->has_error ? &bw_error_color : &bw_warning_color);
    paint_sockets(&painter, box);
    return gtk_snapshot_free_to_node(painter.snapshot);
}

void
bw_paint_card(const BwPainter *painter, const BwBox *box, BwPoint at)
{
    BwBoxState *state = bw_canvas_state(painter->canvas, box);

    if (!state->picture)
        state->picture = make_picture(painter, box);
    gtk_snapshot_save(painter->snapshot);
    gtk_snapshot_translate(painter->snapshot, &GRAPHENE_POINT_INIT((float)at.x, (float)at.y));
    gtk_snapshot_append_node(painter->snapshot, state->picture);
    gtk_snapshot_restore(painter->snapshot);
}

void
bw_paint_mark(const BwPainter *painter, const BwBox *box, BwMark mark, gboolean fresh)
{
    graphene_rect_t rect = bw_box_rect(box);
    g_autoptr(PangoLayout) text = bw_text_new(painter, bw_mark_name(mark), 10, PANGO_WEIGHT_BOLD);
    float width = bw_text_width(text) + 12;
    float left = MAX(rect.origin.x + rect.size.width - width + (bw_box_is_frame(box) ? -6 : 4),
                     (float)box->x + (box->hidden ? 20 : 8));
    float top = rect.origin.y + (float)box->head - 6;

    gtk_snapshot_push_opacity(painter->snapshot, fresh ? 1 : 0.7);
    bw_paint_fill(painter, GRAPHENE_RECT_INIT(left, top, width, BW_TAG_HEIGHT), BW_TAG_HEIGHT / 2,
                  &bw_mark_colors[mark]);
    bw_paint_text(painter, text, left + 6, top + BW_TAG_HEIGHT / 2,
                  mark == BW_MARK_RUNNING ? &bw_ink : &bw_white);
    gtk_snapshot_pop(painter->snapshot);
}
