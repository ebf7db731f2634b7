/* The Brick Graph: which brick uses which. A click makes one active. */
#include "views/level/panels/brick-graph.h"

#include <math.h>

#define MARGIN 10 /* Pixels around what is fitted. */
#define LEAST_ZOOM 0.02
#define MOST_FITTED_ZOOM 1.5
#define MOST_ZOOM 4.0
#define ZOOM_STEP 1.25
#define LEAST_DRAG 4

G_DEFINE_FINAL_TYPE(BwBrickGraph, bw_brick_graph, GTK_TYPE_BOX)

static const BwBrickBox *
box_at(BwBrickGraph *self, gint index)
{
    return self->layout && (guint)index < self->layout->boxes->len
               ? &g_array_index(self->layout->boxes, BwBrickBox, index)
               : NULL;
}

static BwGraphPoint
to_point(BwBrickGraph *self, double x, double y)
{
    return (BwGraphPoint){
        self->middle.x + (x - gtk_widget_get_width(self->area) / 2.0) / self->zoom,
        self->middle.y + (y - gtk_widget_get_height(self->area) / 2.0) / self->zoom
    };
}

static gint
find_box(BwBrickGraph *self, double x, double y)
{
    const BwGraphPoint at = to_point(self, x, y);
    const BwBrickBox *box;

    for (gint i = 0; (box = box_at(self, i)); i++) {
        if (fabs(at.x - box->middle.x) <= box->width / 2 &&
            fabs(at.y - box->middle.y) <= box->height / 2)
            return i;
    }
    return -1;
}

static void
touch(BwBrickGraph *self)
{
    const BwBrickBox *box = box_at(self, self->cursor);
    g_autoptr(GString) text = g_string_new(NULL);

    if (box) {
        g_string_printf(text,
                        box->brick == bw_stage_get_active(self->stage)
                            ? _("%s, the active brick.")
                            : _("%s. Enter makes it active."),
                        box->brick->name);
        BW_EACH(BwBrick, used, box->brick->uses)
            g_string_append_printf(g_string_append_c(text, ' '), _("It uses %s."), used->name);
        g_string_append_printf(g_string_append_c(text, ' '), _("Zoom: %.0f%%."), self->zoom * 100);
    }
    bw_widget_describe(self->area, text->str);
    gtk_widget_queue_draw(self->area);
}

/* ---- The view ---- */

static void
fit(BwBrickGraph *self, BwGraphPoint least, BwGraphPoint most)
{
    const double across =
        (gtk_widget_get_width(self->area) - 2 * MARGIN) / MAX(most.x - least.x, 1);
    const double down = (gtk_widget_get_height(self->area) - 2 * MARGIN) / MAX(most.y - least.y, 1);

    self->zoom = CLAMP(MIN(across, down), LEAST_ZOOM, MOST_FITTED_ZOOM);
    self->middle = (BwGraphPoint){ (least.x + most.x) / 2, (least.y + most.y) / 2 };
}

/* Past the column of captions. A label stands to the right of its arrow. */
static double
find_left_edge(const BwBrickLayout *layout)
{
    double left = layout->width;

    for (guint i = 0; i < layout->boxes->len; i++) {
        const BwBrickBox *box = &g_array_index(layout->boxes, BwBrickBox, i);

        left = MIN(left, box->middle.x - box->width / 2);
    }
    for (guint i = 0; i < layout->arrows->len; i++) {
        const GArray *curve = g_array_index(layout->arrows, BwBrickArrow, i).curve;

        for (guint k = 0; k < curve->len; k++)
            left = MIN(left, g_array_index(curve, BwGraphPoint, k).x);
    }
    return left;
}

static void
keep_fitted(BwBrickGraph *self)
{
    if (self->fits && self->layout)
        fit(self, (BwGraphPoint){ find_left_edge(self->layout), 0 },
            (BwGraphPoint){ self->layout->width, self->layout->height });
    touch(self);
}

static void
zoom_to_all(BwBrickGraph *self)
{
    self->fits = TRUE;
    keep_fitted(self);
}

/* The bricks of the selected entities, or else the active one. */
static void
zoom_to_selection(BwBrickGraph *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    g_autoptr(GHashTable) bricks = g_hash_table_new(NULL, NULL);
    BwGraphPoint least = { INFINITY, INFINITY }, most = { -INFINITY, -INFINITY };
    const BwBrickBox *box;

    BW_EACH(BwEntity, entity, selection)
        g_hash_table_add(bricks, entity->brick);
    if (selection->len == 0)
        g_hash_table_add(bricks, bw_stage_get_active(self->stage));
    for (gint i = 0; (box = box_at(self, i)); i++) {
        if (!g_hash_table_contains(bricks, box->brick))
            continue;
        least = (BwGraphPoint){ MIN(least.x, box->middle.x - box->width / 2),
                                MIN(least.y, box->middle.y - box->height / 2) };
        most = (BwGraphPoint){ MAX(most.x, box->middle.x + box->width / 2),
                               MAX(most.y, box->middle.y + box->height / 2) };
    }
    if (least.x > most.x)
        return;
    self->fits = FALSE;
    fit(self, least, most);
    touch(self);
}

static void
zoom_at(BwBrickGraph *self, double factor, BwGraphPoint pivot)
{
    const double zoom = CLAMP(self->zoom * factor, LEAST_ZOOM, MOST_ZOOM), kept = self->zoom / zoom;

    self->middle = (BwGraphPoint){ pivot.x + (self->middle.x - pivot.x) * kept,
                                   pivot.y + (self->middle.y - pivot.y) * kept };
    self->zoom = zoom;
    self->fits = FALSE;
    touch(self);
}

static void
draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    BwBrickGraph *self = data;

    if (!self->layout)
        return;
    bw_brick_graph_paint_layers(self, cr, width, height);
    cairo_translate(cr, width / 2.0, height / 2.0);
    cairo_scale(cr, self->zoom, self->zoom);
    cairo_translate(cr, -self->middle.x, -self->middle.y);
    bw_brick_graph_paint(self, cr);
}

static void
forget(gpointer panel)
{
    g_clear_pointer(&BW_BRICK_GRAPH(panel)->layout, bw_brick_layout_free);
}

static void
refresh(gpointer panel)
{
    BwBrickGraph *self = panel;
    const BwBrick *active = bw_stage_get_active(self->stage);
    g_autoptr(GError) error = NULL;

    forget(self);
    self->layout =
        active ? bw_brick_layout_new(bw_stage_get_scene(self->stage), NULL, &error) : NULL;
    self->cursor = active ? (gint)active->rank : -1;
    bw_label_show(self->failure, error ? error->message : NULL);
    keep_fitted(self);
}

/* ---- Pointer and keys ---- */

static void
activate(BwBrickGraph *self, gint index)
{
    if (box_at(self, index))
        bw_stage_set_active(self->stage, box_at(self, index)->brick);
}

static void
on_motion(BwBrickGraph *self, double x, double y)
{
    const gint hovered = find_box(self, x, y);

    self->pointer_x = x;
    self->pointer_y = y;
    if (hovered == self->hovered)
        return;
    self->hovered = hovered;
    gtk_widget_set_cursor_from_name(self->area, hovered >= 0 ? "pointer" : NULL);
    gtk_widget_queue_draw(self->area);
}

static void
on_drag_begin(BwBrickGraph *self)
{
    self->grabbed = self->middle;
    self->has_dragged = FALSE;
    gtk_widget_grab_focus(self->area);
}

static void
on_drag_update(BwBrickGraph *self, double right, double down)
{
    self->has_dragged = self->has_dragged || hypot(right, down) >= LEAST_DRAG;
    if (!self->has_dragged)
        return;
    self->fits = FALSE;
    self->middle =
        (BwGraphPoint){ self->grabbed.x - right / self->zoom, self->grabbed.y - down / self->zoom };
    gtk_widget_queue_draw(self->area);
}

static void
on_drag_end(BwBrickGraph *self, G_GNUC_UNUSED double right, G_GNUC_UNUSED double down,
            GtkGestureDrag *drag)
{
    double x, y;

    if (!self->has_dragged && gtk_gesture_drag_get_start_point(drag, &x, &y))
        activate(self, find_box(self, x, y));
}

static gboolean
on_scroll(BwBrickGraph *self, G_GNUC_UNUSED double right, double down)
{
    zoom_at(self, pow(ZOOM_STEP, -CLAMP(down, -1, 1)),
            to_point(self, self->pointer_x, self->pointer_y));
    return TRUE;
}

/* To the nearest box that lies that way, and into sight. */
static void
move_cursor(BwBrickGraph *self, double right, double down)
{
    const BwBrickBox *from = box_at(self, self->cursor), *box;
    double nearest = INFINITY;

    for (gint i = 0; from && (box = box_at(self, i)); i++) {
        const double x = box->middle.x - from->middle.x, y = box->middle.y - from->middle.y;
        const double ahead = x * right + y * down, aside = fabs(x * down) + fabs(y * right);
        /* Row by row, and within its own row first, so that every box can be reached. */
        const double distance = down != 0 ? 1e4 * ahead + aside : ahead + 1e4 * aside;

        if (ahead > 1 && distance < nearest) {
            nearest = distance;
            self->cursor = i;
        }
    }
    if (from && !self->fits)
        self->middle = box_at(self, self->cursor)->middle;
    touch(self);
}

static gboolean
on_key(BwBrickGraph *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down)
        move_cursor(self, (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left),
                    (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up));
    else if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter || keyval == GDK_KEY_space)
        activate(self, self->cursor);
    else if (keyval == GDK_KEY_plus || keyval == GDK_KEY_equal || keyval == GDK_KEY_minus)
        zoom_at(self, keyval == GDK_KEY_minus ? 1 / ZOOM_STEP : ZOOM_STEP, self->middle);
    else
        return FALSE;
    return TRUE;
}

static void
watch_input(BwBrickGraph *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    GtkGesture *drag = gtk_gesture_drag_new();

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(self->area, "resize", G_CALLBACK(keep_fitted), self);
    g_signal_connect(self->area, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
    gtk_widget_add_controller(self->area, motion);
    gtk_widget_add_controller(self->area, scroll);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
    bw_widget_watch_keys(self->area, G_CALLBACK(on_key), self);
}

/* ---- The object ---- */

GtkWidget *
bw_brick_graph_new(BwStage *stage)
{
    BwBrickGraph *self =
        g_object_new(BW_TYPE_BRICK_GRAPH, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    GtkWidget *bar = bw_pack(self, bw_panel_bar_new());
    GtkWidget *all = bw_pack(bar, gtk_button_new_with_label(_("Zoom to All")));
    GtkWidget *selection = bw_pack(bar, gtk_button_new_with_label(_("Zoom to Selection")));

    self->stage = stage;
    gtk_widget_add_css_class(GTK_WIDGET(self), "brick-graph");
    gtk_widget_set_tooltip_text(selection,
                                _("The bricks of the selected entities, or else the active brick"));
    self->failure = bw_pack(self, bw_paragraph_new(NULL, "placeholder-text"));
    self->area =
        bw_pack(self, g_object_new(GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "focusable", TRUE,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL));
    bw_pack(self,
            bw_paragraph_new(_("An arrow leads to a brick that is used. Edits land in the filled "
                               "one, and reach the tinted ones. Click a brick to make it active."),
                             "detail"));
    gtk_widget_add_css_class(self->area, "view");
    bw_widget_set_name(self->area, _("Brick Graph"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    g_signal_connect_swapped(all, "clicked", G_CALLBACK(zoom_to_all), self);
    g_signal_connect_swapped(selection, "clicked", G_CALLBACK(zoom_to_selection), self);
    watch_input(self);
    bw_panel_follow(self, stage, "changed", refresh, forget);
    return GTK_WIDGET(self);
}

static void
bw_brick_graph_dispose(GObject *object)
{
    forget(object);
    G_OBJECT_CLASS(bw_brick_graph_parent_class)->dispose(object);
}

static void
bw_brick_graph_class_init(BwBrickGraphClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bw_brick_graph_dispose;
}

static void
bw_brick_graph_init(BwBrickGraph *self)
{
    self->zoom = 1;
    self->fits = TRUE;
    self->hovered = self->cursor = -1;
}
