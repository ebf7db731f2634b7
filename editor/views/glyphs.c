#include "views/glyphs.h"

#include <glib/gi18n-lib.h>

#define TILE_SIZE 24

static const struct {
    const char *name, *color;
} families[] = {
    [BW_FAMILY_COMPOSITE] = { N_("Composites"), "#2f74d0" },
    [BW_FAMILY_DECORATOR] = { N_("Decorators"), "#8e4ab8" },
    [BW_FAMILY_ACTION] = { N_("Actions"), "#16869a" },
    [BW_FAMILY_CONDITION] = { N_("Conditions"), "#c2477f" },
    [BW_FAMILY_TREE] = { N_("Trees"), "#66707f" },
};

GdkRGBA
bw_family_color(BwFamily family)
{
    GdkRGBA color;

    gdk_rgba_parse(&color, families[family].color);
    return color;
}

GdkRGBA
bw_heat_color(double heat)
{
    const float part = (float)heat;

    return (GdkRGBA){ 1 - 0.25F * part * part, 0.91F - 0.83F * part,
                      0.62F - 0.9F * part * (1.4F - part * 0.8F), 1 };
}

const char *
bw_family_name(BwFamily family)
{
    return _(families[family].name);
}

void
bw_glyph_paint(GtkSnapshot *snapshot, const char *glyph, float x, float y, const GdkRGBA *color)
{
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(x - 1, y - 1, BW_GLYPH_SIZE + 2, BW_GLYPH_SIZE + 2));

    cairo_translate(cr, x, y);
    for (const char *at = glyph; *at;) {
        char verb = *at++;
        double n[5] = { 0 };

        for (int i = 0; verb != ' ' && i < (verb == 'A' ? 5 : 2); i++) {
            char *end;
            n[i] = g_ascii_strtod(at, &end);
            at = end;
        }
        if (verb == 'M') {
            cairo_move_to(cr, n[0], n[1]);
        } else if (verb == 'L') {
            cairo_line_to(cr, n[0], n[1]);
        } else if (verb == 'A') {
            cairo_new_sub_path(cr);
            cairo_arc(cr, n[0], n[1], n[2], n[3] * G_PI / 180, n[4] * G_PI / 180);
        }
    }
    gdk_cairo_set_source_rgba(cr, color);
    cairo_set_line_width(cr, 1.7);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
    cairo_destroy(cr);
}

GtkWidget *
bw_glyph_tile_new(const BwNodeType *type)
{
    const float margin = (TILE_SIZE - BW_GLYPH_SIZE) / 2.0F;
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GdkRGBA color = bw_family_color(type->family);
    GskRoundedRect tile;

    gsk_rounded_rect_init_from_rect(&tile, &GRAPHENE_RECT_INIT(0, 0, TILE_SIZE, TILE_SIZE), 6);
    gtk_snapshot_push_rounded_clip(snapshot, &tile);
    gtk_snapshot_append_color(snapshot, &color, &tile.bounds);
    gtk_snapshot_pop(snapshot);
    bw_glyph_paint(snapshot, bw_glyph_for(type), margin, margin, &(GdkRGBA){ 1, 1, 1, 1 });

    g_autoptr(GdkPaintable) icon = gtk_snapshot_free_to_paintable(snapshot, &tile.bounds.size);
    return g_object_new(GTK_TYPE_IMAGE, "paintable", icon, "pixel-size", TILE_SIZE,
                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}
