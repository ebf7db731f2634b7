/* The colours and marks of the overlays, and the legend that switches them. */
#include "views/level/play/private.h"

#define SAMPLE_WIDTH 26
#define SAMPLE_HEIGHT 18

static const struct {
    const char *name, *meaning;
} overlays[BW_OVERLAY_COUNT] = {
    { N_("Vision"), N_("Where a guard can see: blue while calm, amber when suspicious or "
                       "searching, and red in a fight. Darker parts lie in several shapes") },
    { N_("Rays"),
      N_("Lines of sight to a target’s bones: red where clear, and gray up to what blocks them") },
    { N_("Meters"), N_("The ring fills as a guard sees a target. ? has noticed, ! has detected, "
                       "and × is the last known position") },
    { N_("Sounds"),
      N_("The way that a sound took to a guard. It is dashed if it was too far to hear") },
    { N_("Barks"), N_("What guards say") },
    { N_("Paths"), N_("Where someone is walking") },
    { N_("Regions"), N_("The floor on which an actor can do all that it is doing") },
    { N_("Activities"), N_("What an actor does is filled: blue if ordered, and gray if its own "
                           "idea. What waits in its queue is numbered") },
};

GdkRGBA
bw_hue(BwHue ink)
{
    /* For light and for dark. */
    static const guint inks[][2] = {
        [BW_HUE_CALM] = { 0x3584e4, 0x62a0ea },     [BW_HUE_WARY] = { 0xe08a00, 0xf5b82e },
        [BW_HUE_ALARM] = { 0xe01b24, 0xff5c63 },    [BW_HUE_SOUND] = { 0x9141ac, 0xd38ae6 },
        [BW_HUE_PATH] = { 0x1f8a52, 0x57d98c },     [BW_HUE_REGION] = { 0x0f9fb0, 0x3fd0e0 },
        [BW_HUE_ACTIVITY] = { 0x1c71d8, 0x78aeed },
    };
    const guint rgb = inks[ink][adw_style_manager_get_dark(adw_style_manager_get_default())];

    return (GdkRGBA){ (float)(rgb >> 16) / 255, (float)((rgb >> 8) & 255) / 255,
                      (float)(rgb & 255) / 255, 1 };
}

GdkRGBA
bw_awareness_hue(bw_awareness awareness)
{
    return bw_hue(awareness == BW_AWARENESS_DETECTED ? BW_HUE_ALARM : BW_HUE_WARY);
}

void
bw_draw_meter(const BwPen *pen, graphene_point_t at, double radius, float meter, float threshold,
              bw_awareness awareness)
{
    const double top = -G_PI / 2, notch = top + 2 * G_PI * threshold;

    bw_pen_circle(pen, at, radius);
    bw_pen_stroke(pen, pen->colors->paper, 0.9F, 4.5, 0);
    bw_pen_stroke(pen, pen->colors->dim, 0.35F, 3, 0);
    cairo_new_path(pen->cr);
    cairo_arc(pen->cr, at.x, at.y, radius, top, top + 2 * G_PI * meter);
    bw_pen_stroke(pen, bw_awareness_hue(awareness), 1, 3, 0);
    cairo_new_path(pen->cr);
    cairo_arc(pen->cr, at.x, at.y, radius, notch - 0.6 / radius, notch + 0.6 / radius);
    bw_pen_stroke(pen, pen->colors->ink, 1, 5, 0);
}

void
bw_trace_plate(const BwPen *pen, graphene_rect_t rect, double radius)
{
    const double left = rect.origin.x + radius, right = rect.origin.x + rect.size.width - radius;
    const double top = rect.origin.y + radius, bottom = rect.origin.y + rect.size.height - radius;

    cairo_new_path(pen->cr);
    cairo_arc(pen->cr, right, top, radius, -G_PI / 2, 0);
    cairo_arc(pen->cr, right, bottom, radius, 0, G_PI / 2);
    cairo_arc(pen->cr, left, bottom, radius, G_PI / 2, G_PI);
    cairo_arc(pen->cr, left, top, radius, G_PI, -G_PI / 2);
    cairo_close_path(pen->cr);
}

/* ---- The legend ---- */

static void
trace_bend(cairo_t *cr)
{
    cairo_move_to(cr, 2, 14);
    cairo_line_to(cr, 11, 4);
    cairo_line_to(cr, 23, 10);
}

static void
draw_sample(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
            G_GNUC_UNUSED int height, gpointer data)
{
    const BwPen *pen = &(BwPen){ .cr = cr, .colors = bw_plan_colors() };

    switch ((BwOverlay)GPOINTER_TO_UINT(data)) {
    case BW_OVERLAY_VISION:
        cairo_move_to(cr, 2, 9);
        cairo_arc(cr, 2, 9, 21, -0.38, 0.38);
        cairo_close_path(cr);
        bw_pen_fill(pen, bw_hue(BW_HUE_CALM), 0.3F);
        bw_pen_stroke(pen, bw_hue(BW_HUE_CALM), 0.8F, 1, 0);
        break;
    case BW_OVERLAY_RAYS:
        for (int i = 0; i < 3; i++) {
            cairo_new_path(cr);
            cairo_move_to(cr, 2, 9);
            cairo_line_to(cr, i < 2 ? 24 : 16, 3 + 5.5 * i);
            bw_pen_stroke(pen, i < 2 ? bw_hue(BW_HUE_ALARM) : pen->colors->dim, 1, 1, 0);
        }
        break;
    case BW_OVERLAY_METERS:
        bw_draw_meter(pen, (graphene_point_t){ 13, 9 }, 6, 0.7F, 0.5F, BW_AWARENESS_NOTICED);
        break;
    case BW_OVERLAY_SOUNDS:
        trace_bend(cr);
        bw_pen_stroke(pen, bw_hue(BW_HUE_SOUND), 1, 2, 0);
        break;
    case BW_OVERLAY_BARKS:
        bw_trace_plate(pen, GRAPHENE_RECT_INIT(2.5F, 2.5F, 21, 10), 4);
        cairo_move_to(cr, 9, 12.5);
        cairo_line_to(cr, 7, 17);
        bw_pen_stroke(pen, pen->colors->ink, 0.8F, 1, 0);
        break;
    case BW_OVERLAY_PATHS:
        trace_bend(cr);
        bw_pen_stroke(pen, bw_hue(BW_HUE_PATH), 1, 2, 3);
        break;
    case BW_OVERLAY_REGIONS:
        bw_pen_circle(pen, (graphene_point_t){ 13, 9 }, 8);
        bw_pen_fill(pen, bw_hue(BW_HUE_REGION), 0.4F);
        break;
    case BW_OVERLAY_ACTIVITIES:
    case BW_OVERLAY_COUNT:
        bw_trace_plate(pen, GRAPHENE_RECT_INIT(2, 1, 22, 7), 3.5);
        bw_pen_fill(pen, bw_hue(BW_HUE_ACTIVITY), 1);
        bw_trace_plate(pen, GRAPHENE_RECT_INIT(2.5F, 10.5F, 21, 6), 3);
        bw_pen_stroke(pen, bw_hue(BW_HUE_ACTIVITY), 1, 1, 0);
        break;
    }
}

static void
on_switched(BwPlayBar *bar, GtkCheckButton *check)
{
    const guint bit = 1U << GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), "overlay"));

    bar->overlays = gtk_check_button_get_active(check) ? bar->overlays | bit : bar->overlays & ~bit;
    gtk_widget_queue_draw(GTK_WIDGET(bw_level_page_get_plan(bar->page)));
}

GtkWidget *
bw_overlay_switch_new(BwPlayBar *bar, BwOverlay overlay)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *sample =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SAMPLE_WIDTH, "content-height",
                     SAMPLE_HEIGHT, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "child", content, "active", bw_shows(bar, overlay),
                     "focus-on-click", FALSE, "tooltip-text", _(overlays[overlay].meaning), NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_sample, GUINT_TO_POINTER(overlay),
                                   NULL);
    gtk_box_append(GTK_BOX(content), sample);
    gtk_box_append(GTK_BOX(content), bw_line_new(_(overlays[overlay].name), NULL));
    bw_widget_set_name(check, _(overlays[overlay].name));
    g_object_set_data(G_OBJECT(check), "overlay", GUINT_TO_POINTER(overlay));
    g_signal_connect_object(check, "toggled", G_CALLBACK(on_switched), bar, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), sample, G_CONNECT_SWAPPED);
    return check;
}
