/* The tree from far away, and the minimap. Thousands of boxes of a few pixels each are written
   straight into an image, which costs a small part of what a render node for each would. */
#include "views/canvas/painter.h"
#include "views/glyphs.h"

#include <math.h>

#define MAP_WIDTH 168.0
#define MAP_HEIGHT 112.0
#define MAP_LEAST 56.0 /* A very flat or very narrow tree is stretched to this. */
#define MAP_MARGIN 12.0
#define MAP_PADDING 5.0F

typedef struct {
    guint32 *pixels;
    int width, height;
    BwPoint scale, offset; /* From the layout to pixels. */
} Image;

static guint32
pack(GdkRGBA color)
{
    float alpha = color.alpha * 255;

    return (guint32)alpha << 24 | (guint32)(color.red * alpha) << 16 |
           (guint32)(color.green * alpha) << 8 | (guint32)(color.blue * alpha);
}

/* At least one pixel. */
static void
fill(const Image *image, BwPoint from, BwPoint to, guint32 pixel)
{
    double left = MIN(from.x, to.x) * image->scale.x + image->offset.x;
    double right = MAX(from.x, to.x) * image->scale.x + image->offset.x;
    double top = MIN(from.y, to.y) * image->scale.y + image->offset.y;
    double bottom = MAX(from.y, to.y) * image->scale.y + image->offset.y;

    if (right < 0 || bottom < 0 || left >= image->width || top >= image->height)
        return;

    int x0 = (int)MAX(left, 0);
    int y0 = (int)MAX(top, 0);
    int x1 = MAX(x0 + 1, (int)MIN(right, image->width));
    int y1 = MAX(y0 + 1, (int)MIN(bottom, image->height));
    for (int y = y0; y < y1; y++) {
        for (int x = x0; x < x1; x++)
            image->pixels[y * image->width + x] = pixel;
    }
}

/* Level or upright from `from` to `bend`, across, and on to `to`. */
static void
fill_wire(const Image *image, BwPoint from, BwPoint bend, BwPoint to, guint32 pixel)
{
    BwPoint corner = from.x == bend.x ? (BwPoint){ to.x, bend.y } : (BwPoint){ bend.x, to.y };

    fill(image, from, bend, pixel);
    fill(image, bend, corner, pixel);
    fill(image, corner, to, pixel);
}

static void
fill_links(const BwPainter *painter, const Image *image)
{
    const BwLayout *layout = painter->canvas->layout;
    guint32 wire = pack(painter->colors->wire);

    BW_EACH(BwBox, box, layout->boxes) {
        if (bw_box_is_frame(box))
            fill(image, (BwPoint){ bw_box_left(box), box->y },
                 (BwPoint){ bw_box_right(box), box->y + box->height },
                 pack(bw_faded(painter->colors->wire, box->shape == BW_SHAPE_STATE ? 0.4F : 0.2F)));
    }
    BW_EACH(BwBox, box, layout->boxes) {
        if (box->target) {
            BwPoint from = bw_layout_outlet(layout, box);

            fill_wire(image, from, (BwPoint){ box->x + box->lane, from.y },
                      (BwPoint){ bw_box_right(box->target), box->target->y + BW_ARRIVAL }, wire);
        } else if (box->parent && !bw_box_is_frame(box->parent)) {
            BwPoint from = bw_layout_outlet(layout, box->stacked && box->previous ? box->previous
                                                                                  : box->parent);
            BwPoint bend = from;

            *(layout->sideways ? &bend.x : &bend.y) += BW_ROW_GAP / 2;
            fill_wire(image, from, bend, bw_layout_inlet(layout, box), wire);
        }
    }
}

static void
fill_box(const Image *image, const BwBox *box, GdkRGBA color)
{
    fill(image, (BwPoint){ bw_box_left(box), box->y },
         (BwPoint){ bw_box_right(box), box->y + bw_box_card_height(box) },
         pack(bw_faded(color, box->inactive ? 0.5F : 1)));
}

/* `live` adds what changes without a new layout: the selection and the statuses of a run. */
static GdkTexture *
render(const BwPainter *painter, Image image, gboolean live)
{
    const BwCanvas *canvas = painter->canvas;
    gsize size = (gsize)image.width * (gsize)image.height * sizeof(guint32);
    const gboolean is_hot = live && bw_debugger_get_heat_view(canvas->debugger) != BW_HEAT_OFF;
    GdkRGBA colors[BW_FAMILY_TREE + 1];

    image.pixels = g_malloc0(size);
    for (guint family = 0; family < G_N_ELEMENTS(colors); family++)
        colors[family] = bw_family_color(family);
    fill_links(painter, &image);
    BW_EACH(BwBox, box, canvas->layout->boxes)
        fill_box(&image, box, colors[box->type.family]);

    /* Last, since many boxes may share a pixel. */
    BW_EACH(BwBox, box, canvas->layout->boxes) {
        gboolean fresh = FALSE;
        BwMark mark = live ? bw_canvas_mark(canvas, box, &fresh) : BW_MARK_NONE;
        const double heat =
            is_hot ? bw_debugger_get_heat(canvas->debugger, bw_canvas_node(canvas, box)) : -1;

        if (bw_canvas_state(canvas, box)->has_error)
            fill_box(&image, box, bw_error_color);
        else if (heat >= 0)
            fill_box(&image, box, bw_heat_color(heat));
        else if (fresh)
            fill_box(&image, box, bw_mark_colors[mark]);
        else if (live && bw_canvas_state(canvas, box)->selected)
            fill_box(&image, box, painter->colors->text);
    }

    g_autoptr(GBytes) bytes = g_bytes_new_take(image.pixels, size);
    return gdk_memory_texture_new(image.width, image.height, GDK_MEMORY_DEFAULT, bytes,
                                  (gsize)image.width * sizeof(guint32));
}

void
bw_paint_from_afar(const BwPainter *painter)
{
    BwCanvas *canvas = painter->canvas;
    const BwLayout *layout = canvas->layout;
    GtkWidget *widget = GTK_WIDGET(canvas);
    double density = gtk_widget_get_scale_factor(widget);
    BwPoint origin = { round(canvas->origin_x), round(canvas->origin_y) };
    double left = MAX(0, floor(origin.x + layout->left * canvas->zoom));
    double top = MAX(0, floor(origin.y + layout->top * canvas->zoom));
    double right =
        MIN(gtk_widget_get_width(widget), ceil(origin.x + layout->right * canvas->zoom) + 1);
    double bottom =
        MIN(gtk_widget_get_height(widget), ceil(origin.y + layout->bottom * canvas->zoom) + 1);

    if (left >= right || top >= bottom)
        return;

    Image image = { .width = (int)((right - left) * density),
                    .height = (int)((bottom - top) * density),
                    .scale = { canvas->zoom * density, canvas->zoom * density },
                    .offset = { (origin.x - left) * density, (origin.y - top) * density } };
    g_autoptr(GdkTexture) texture = render(painter, image, TRUE);
    gtk_snapshot_append_texture(
        painter->snapshot, texture,
        &GRAPHENE_RECT_INIT((float)left, (float)top, (float)(right - left), (float)(bottom - top)));
}

/* ---- The minimap ---- */

static graphene_rect_t
place_map(BwCanvas *self)
{
    BwPoint size = { self->layout->right - self->layout->left,
                     self->layout->bottom - self->layout->top };
    double scale = MIN(MAP_WIDTH / size.x, MAP_HEIGHT / size.y);
    double width = round(MAX(size.x * scale, MAP_LEAST));
    double height = round(MAX(size.y * scale, MAP_LEAST));

    return GRAPHENE_RECT_INIT(
        (float)(gtk_widget_get_width(GTK_WIDGET(self)) - MAP_MARGIN - width),
        (float)(gtk_widget_get_height(GTK_WIDGET(self)) - MAP_MARGIN - height), (float)width,
        (float)height);
}

gboolean
bw_canvas_map_bounds(BwCanvas *self, graphene_rect_t *bounds)
{
    const BwLayout *layout = self->layout;
    BwPoint first = bw_canvas_to_layout(self, 0, 0);
    BwPoint last = bw_canvas_to_layout(self, gtk_widget_get_width(GTK_WIDGET(self)),
                                       gtk_widget_get_height(GTK_WIDGET(self)));

    if (!layout || !self->wants_map)
        return FALSE;
    *bounds = place_map(self);
    return self->drag.kind == BW_DRAG_MAP || layout->left < first.x || layout->top < first.y ||
           layout->right > last.x || layout->bottom > last.y;
}

static BwPoint
map_scale(const BwLayout *layout, graphene_rect_t map)
{
    return (BwPoint){ map.size.width / (layout->right - layout->left),
                      map.size.height / (layout->bottom - layout->top) };
}

void
bw_canvas_steer(BwCanvas *self, double x, double y)
{
    graphene_rect_t map = place_map(self);
    BwPoint scale = map_scale(self->layout, map);
    BwPoint wanted = { self->layout->left + CLAMP(x - map.origin.x, 0, map.size.width) / scale.x,
                       self->layout->top + CLAMP(y - map.origin.y, 0, map.size.height) / scale.y };
    BwPoint middle = bw_canvas_to_layout(self, gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                                         gtk_widget_get_height(GTK_WIDGET(self)) / 2.0);

    bw_canvas_pan(self, (middle.x - wanted.x) * self->zoom, (middle.y - wanted.y) * self->zoom);
}

/* Kept on the map, so that it also shows which way the tree lies. */
static void
paint_window(const BwPainter *painter, graphene_rect_t map, BwPoint scale)
{
    BwCanvas *canvas = painter->canvas;
    BwPoint first = bw_canvas_to_layout(canvas, 0, 0);
    BwPoint last = bw_canvas_to_layout(canvas, gtk_widget_get_width(GTK_WIDGET(canvas)),
                                       gtk_widget_get_height(GTK_WIDGET(canvas)));
    double left = CLAMP((first.x - canvas->layout->left) * scale.x, 0, map.size.width);
    double top = CLAMP((first.y - canvas->layout->top) * scale.y, 0, map.size.height);
    double right = CLAMP((last.x - canvas->layout->left) * scale.x, 0, map.size.width);
    double bottom = CLAMP((last.y - canvas->layout->top) * scale.y, 0, map.size.height);
    graphene_rect_t rect = GRAPHENE_RECT_INIT(
        map.origin.x + roundf((float)left) - 3, map.origin.y + roundf((float)top) - 3,
        roundf((float)(right - left)) + 6, roundf((float)(bottom - top)) + 6);
    GdkRGBA color = painter->colors->accent;
    GskRoundedRect shape;

    gtk_snapshot_append_border(painter->snapshot, gsk_rounded_rect_init_from_rect(&shape, &rect, 2),
                               (float[]){ 2, 2, 2, 2 }, (GdkRGBA[]){ color, color, color, color });
}

void
bw_paint_map(const BwPainter *painter)
{
    BwCanvas *canvas = painter->canvas;
    graphene_rect_t map;
    graphene_rect_t backing;

    if (!bw_canvas_map_bounds(canvas, &map))
        return;

    BwPoint scale = map_scale(canvas->layout, map);
    if (!canvas->map) {
        double density = gtk_widget_get_scale_factor(GTK_WIDGET(canvas));
        Image image = { .width = (int)(map.size.width * density),
                        .height = (int)(map.size.height * density),
                        .scale = { scale.x * density, scale.y * density },
                        .offset = { -canvas->layout->left * scale.x * density,
                                    -canvas->layout->top * scale.y * density } };

        canvas->map = render(painter, image, FALSE);
    }
    graphene_rect_inset_r(&map, -MAP_PADDING, -MAP_PADDING, &backing);
    bw_paint_fill(painter, backing, BW_RADIUS, &painter->colors->card);
    bw_paint_outline(painter, backing, 0, 1, &painter->colors->edge);
    gtk_snapshot_append_texture(painter->snapshot, canvas->map, &map);
    paint_window(painter, map, scale);
}
