/* Colours, shapes and text. */
#include "views/level/plan/pen.h"

#include <adwaita.h>

/* clang-format off */
#define RGB(hex) { ((hex) >> 16) / 255.0F, (((hex) >> 8) & 255) / 255.0F, ((hex) & 255) / 255.0F, 1 }
/* clang-format on */

const BwPlanColors *
bw_plan_colors(void)
{
    static const BwPlanColors light = { RGB(0xffffff), RGB(0x5a6a85), RGB(0x22252b), RGB(0x6b717c),
                                        RGB(0x1c71d8), RGB(0xf1eee6), RGB(0x6f737a), RGB(0x33507d),
                                        RGB(0xe01b24), RGB(0xb87800), RGB(0xc4419c) };
    static const BwPlanColors dark = { RGB(0x1e1e1e), RGB(0x9aa8c0), RGB(0xf2f3f5), RGB(0xa4aab4),
                                       RGB(0x78aeed), RGB(0x2b2a28), RGB(0x9a9ea6), RGB(0x9dbbe8),
                                       RGB(0xff5c63), RGB(0xe0a526), RGB(0xe873c4) };

    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? &dark : &light;
}

GdkRGBA
bw_figure_color(BwFigureKind kind)
{
    static const GdkRGBA colors[BW_FIGURE_KIND_COUNT] = {
        [BW_FIGURE_AREA] = RGB(0x1f9e8c),  [BW_FIGURE_TRIGGER] = RGB(0xe07b1a),
        [BW_FIGURE_MESH] = RGB(0xa5824f),  [BW_FIGURE_DOOR] = RGB(0xc0622b),
        [BW_FIGURE_CHOKE] = RGB(0x1f9e8c), [BW_FIGURE_WAYPOINT] = RGB(0x8a63d2),
        [BW_FIGURE_LIGHT] = RGB(0xdca400), [BW_FIGURE_SPAWN] = RGB(0x2e9e4f),
        [BW_FIGURE_THING] = RGB(0x6b7f99), [BW_FIGURE_ACTOR] = RGB(0x3584e4),
        [BW_FIGURE_GUARD] = RGB(0xd8434b), [BW_FIGURE_PLAYER] = RGB(0x2e9e4f),
        [BW_FIGURE_GROUP] = RGB(0x8a8f98),
    };

    return colors[kind].alpha > 0 ? colors[kind] : bw_plan_colors()->own_wall;
}

GdkRGBA
bw_mix(GdkRGBA from, GdkRGBA to, float part)
{
    return (GdkRGBA){ from.red + (to.red - from.red) * part,
                      from.green + (to.green - from.green) * part,
                      from.blue + (to.blue - from.blue) * part, 1 };
}

void
bw_pen_use(const BwPen *pen, GdkRGBA color, float alpha)
{
    cairo_set_source_rgba(pen->cr, color.red, color.green, color.blue, alpha);
}

void
bw_pen_fill(const BwPen *pen, GdkRGBA color, float alpha)
{
    bw_pen_use(pen, color, alpha);
    cairo_fill_preserve(pen->cr);
}

void
bw_pen_stroke(const BwPen *pen, GdkRGBA color, float alpha, double width, double dash)
{
    bw_pen_use(pen, color, alpha);
    cairo_set_line_width(pen->cr, width);
    cairo_set_dash(pen->cr, (double[]){ dash, dash * 0.75 }, dash > 0 ? 2 : 0, 0);
    cairo_stroke_preserve(pen->cr);
}

void
bw_pen_trace(const BwPen *pen, const bw_vec3 *points, guint count, gboolean closed)
{
    cairo_new_path(pen->cr);
    for (guint i = 0; i < count; i++) {
        const graphene_point_t at = bw_plan_to_pixel(pen->plan, points[i]);

        cairo_line_to(pen->cr, at.x, at.y);
    }
    if (closed)
        cairo_close_path(pen->cr);
}

void
bw_pen_circle(const BwPen *pen, graphene_point_t at, double radius)
{
    cairo_new_path(pen->cr);
    cairo_arc(pen->cr, at.x, at.y, radius, 0, 2 * G_PI);
}

void
bw_pen_arrowhead(const BwPen *pen, graphene_point_t from, graphene_point_t tip, double size)
{
    const double angle = atan2f(tip.y - from.y, tip.x - from.x);

    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, tip.x, tip.y);
    cairo_line_to(pen->cr, tip.x - size * cos(angle - 0.45), tip.y - size * sin(angle - 0.45));
    cairo_line_to(pen->cr, tip.x - size * cos(angle + 0.45), tip.y - size * sin(angle + 0.45));
    cairo_close_path(pen->cr);
}

gboolean
bw_pen_sees(const BwPen *pen, BwExtent extent)
{
    return extent.right >= pen->seen.left && extent.left <= pen->seen.right &&
           extent.top >= pen->seen.bottom && extent.bottom <= pen->seen.top;
}

PangoLayout *
bw_pen_text(const BwPen *pen, const char *text, gboolean bold)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(pen->plan), text);
    PangoFontDescription *font = pango_font_description_new();

    pango_font_description_set_absolute_size(font, 11 * PANGO_SCALE);
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, 220 * PANGO_SCALE);
    pango_font_description_free(font);
    return layout;
}

void
bw_pen_tag(const BwPen *pen, const char *text, graphene_point_t at, GdkRGBA plate, GdkRGBA ink)
{
    g_autoptr(PangoLayout) layout = bw_pen_text(pen, text, FALSE);
    int width, height;

    pango_layout_get_pixel_size(layout, &width, &height);

    const double left = round(at.x - width / 2.0), top = round(at.y - height / 2.0),
                 radius = height / 2.0 + 1;
    cairo_new_path(pen->cr);
    cairo_arc(pen->cr, left + 2, top + height / 2.0, radius, G_PI / 2, -G_PI / 2);
    cairo_arc(pen->cr, left + width - 2, top + height / 2.0, radius, -G_PI / 2, G_PI / 2);
    bw_pen_fill(pen, plate, 1);
    bw_pen_use(pen, ink, 1);
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, left, top);
    pango_cairo_show_layout(pen->cr, layout);
}
