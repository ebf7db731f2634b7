#include "views/level/panels/bw-number-wheel.h"

#include "views/level/panels/panel.h"

#include <math.h>

#define RADIUS 112.0

struct _BwNumberWheel {
    GtkPopover parent_instance;

    BwWheel wheel;
    gint hovered;
    char *told; /* The value as it was last reported. */
    guint tick;
    gboolean keep, is_finished;
    GtkWidget *dial;
};

enum {
    TURNED,
    FINISHED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwNumberWheel, bw_number_wheel, GTK_TYPE_POPOVER)

static void
draw_text(cairo_t *cr, GtkWidget *widget, const char *text, double y, double scale,
          PangoWeight weight)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    int width, height;

    pango_attr_list_insert(attributes, pango_attr_scale_new(scale));
    pango_attr_list_insert(attributes, pango_attr_weight_new(weight));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, -width / 2.0, y - height / 2.0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void
draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    BwNumberWheel *self = data;
    GtkWidget *widget = GTK_WIDGET(area);
    const BwWheel *wheel = &self->wheel;
    const double band = RADIUS * (bw_wheel_radius(wheel, 1) - BW_WHEEL_HUB);
    g_autofree char *value = bw_wheel_format(wheel);

    cairo_translate(cr, width / 2.0, height / 2.0);
    for (guint ring = 0; ring < wheel->ring_count; ring++) {
        const double radius = RADIUS * bw_wheel_radius(wheel, ring) + band / 2;
        const gboolean picked = ring == wheel->ring;
        g_autofree char *step = bw_format_float((float)bw_wheel_step(wheel, ring));

        bw_cairo_use_color(cr, widget, picked ? "accent_bg_color" : "popover_fg_color",
                           picked                        ? 0.35
                           : (gint)ring == self->hovered ? 0.2
                                                         : 0.09);
        cairo_set_line_width(cr, band - 2);
        cairo_arc(cr, 0, 0, radius, 0, 2 * G_PI);
        cairo_stroke(cr);
        if (picked) {
            bw_cairo_use_color(cr, widget, "accent_color", 1);
            cairo_arc(cr, radius * cos(wheel->angle), radius * sin(wheel->angle),
                      MIN(band / 2 - 3, 7), 0, 2 * G_PI);
            cairo_fill(cr);
        }
        bw_cairo_use_color(cr, widget, "popover_fg_color", picked ? 0.95 : 0.7);
        draw_text(cr, widget, step, radius, 0.8, picked ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    }
    bw_cairo_use_color(cr, widget, "popover_fg_color", 0.95);
    draw_text(cr, widget, value, 0, MIN(1.1, 6.0 / (double)strlen(value)), PANGO_WEIGHT_BOLD);
}

static void
describe(BwNumberWheel *self)
{
    g_autofree char *value = bw_wheel_format(&self->wheel);
    g_autofree char *text = g_strdup_printf(_("%s, on the ring of %g"), value,
                                            bw_wheel_step(&self->wheel, self->wheel.ring));

    bw_widget_describe(self->dial, text);
}

static void
tell(BwNumberWheel *self)
{
    g_autofree char *value = bw_wheel_format(&self->wheel);

    describe(self);
    if (g_str_equal(value, self->told))
        return;
    g_free(self->told);
    self->told = g_strdup(value);
    g_signal_emit(self, signals[TURNED], 0, value);
}

static gboolean
on_tick(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
    BwNumberWheel *self = BW_NUMBER_WHEEL(widget);

    self->tick = 0;
    if (!self->is_finished)
        tell(self);
    return G_SOURCE_REMOVE;
}

/* Each report composes the level again, which takes longer than the pointer needs to move. */
static void
touch(BwNumberWheel *self)
{
    gtk_widget_queue_draw(self->dial);
    if (!self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void
from_pixels(BwNumberWheel *self, double *x, double *y)
{
    *x = (*x - gtk_widget_get_width(self->dial) / 2.0) / RADIUS;
    *y = (*y - gtk_widget_get_height(self->dial) / 2.0) / RADIUS;
}

static void
on_drag_begin(BwNumberWheel *self, double x, double y)
{
    from_pixels(self, &x, &y);
    bw_wheel_press(&self->wheel, x, y);
    touch(self);
}

static void
move_to(BwNumberWheel *self, double x, double y)
{
    from_pixels(self, &x, &y);
    bw_wheel_move(&self->wheel, x, y);
}

/* GDK merges the motions of one frame. In a slow one they can add up to over half a turn, which
   only their history tells from a turn the other way. */
static void
on_drag_update(BwNumberWheel *self, double right, double down, GtkGestureDrag *drag)
{
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(drag));
    const gboolean is_motion = event && gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY;
    guint count = 0;
    g_autofree GdkTimeCoord *history = is_motion ? gdk_event_get_history(event, &count) : NULL;
    double x, y, event_x, event_y;

    gtk_gesture_drag_get_start_point(drag, &x, &y);
    for (guint i = 0; history && i < count; i++) {
        if ((history[i].flags & GDK_AXIS_FLAG_X) &&
            gdk_event_get_position(event, &event_x, &event_y))
            move_to(self, x + right + history[i].axes[GDK_AXIS_X] - event_x,
                    y + down + history[i].axes[GDK_AXIS_Y] - event_y);
    }
    move_to(self, x + right, y + down);
    touch(self);
}

static void
on_drag_end(BwNumberWheel *self, double right, double down, GtkGestureDrag *drag)
{
    if (!self->wheel.held) {
        gtk_popover_popdown(GTK_POPOVER(self));
        return;
    }
    on_drag_update(self, right, down, drag);
    bw_wheel_release(&self->wheel);
}

static void
on_motion(BwNumberWheel *self, double x, double y)
{
    from_pixels(self, &x, &y);
    self->hovered = self->wheel.held ? -1 : bw_wheel_find_ring(&self->wheel, x, y);
    gtk_widget_queue_draw(self->dial);
}

static gboolean
on_scroll(BwNumberWheel *self, G_GNUC_UNUSED double right, double down)
{
    bw_wheel_pick(&self->wheel, self->hovered >= 0 ? self->hovered : (gint)self->wheel.ring);
    bw_wheel_turn(&self->wheel, -down);
    touch(self);
    return TRUE;
}

static gboolean
on_key(BwNumberWheel *self, guint keyval)
{
    switch (keyval) {
    case GDK_KEY_Escape:
        self->keep = FALSE;
        G_GNUC_FALLTHROUGH;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        gtk_popover_popdown(GTK_POPOVER(self));
        return TRUE;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        bw_wheel_pick(&self->wheel, (gint)self->wheel.ring + (keyval == GDK_KEY_Up ? 1 : -1));
        break;
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        if (!self->wheel.held)
            bw_wheel_turn(&self->wheel, keyval == GDK_KEY_Right ? 1 : -1);
        break;
    default:
        return FALSE;
    }
    touch(self);
    return TRUE;
}

static gboolean
remove_closed(gpointer self)
{
    if (gtk_widget_get_parent(self))
        gtk_widget_unparent(self);
    return G_SOURCE_REMOVE;
}

static void
bw_number_wheel_closed(GtkPopover *popover)
{
    BwNumberWheel *self = BW_NUMBER_WHEEL(popover);

    if (self->is_finished)
        return;
    self->is_finished = TRUE;
    if (self->keep)
        tell(self);
    g_signal_emit(self, signals[FINISHED], 0, self->keep);
    g_idle_add_full(G_PRIORITY_HIGH, remove_closed, g_object_ref(self), g_object_unref);
}

BwNumberWheel *
bw_number_wheel_open(GtkWidget *parent, const char *name, BwWheel wheel)
{
    BwNumberWheel *self =
        g_object_new(BW_TYPE_NUMBER_WHEEL, "has-arrow", FALSE, "position", GTK_POS_BOTTOM, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    g_autofree char *title = g_strdup_printf(_("Wheel of %s"), name);

    bw_widget_set_name(box, title);
    self->wheel = wheel;
    self->told = bw_wheel_format(&wheel);
    g_object_set(bw_pack(box, bw_line_new(name, "heading")), "xalign", 0.5, "max-width-chars", 20,
                 NULL);
    gtk_box_append(GTK_BOX(box), self->dial);
    g_object_set(
        bw_pack(box, bw_paragraph_new(
                         _("Drag around a ring: clockwise adds.\nEnter keeps, Escape restores."),
                         "detail")),
        "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_popover_set_child(GTK_POPOVER(self), box);
    describe(self);
    gtk_widget_set_parent(GTK_WIDGET(self), parent);
    gtk_popover_popup(GTK_POPOVER(self));
    gtk_widget_grab_focus(self->dial);
    return self;
}

static void
bw_number_wheel_finalize(GObject *object)
{
    g_free(BW_NUMBER_WHEEL(object)->told);
    G_OBJECT_CLASS(bw_number_wheel_parent_class)->finalize(object);
}

static void
bw_number_wheel_class_init(BwNumberWheelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_number_wheel_finalize;
    GTK_POPOVER_CLASS(class)->closed = bw_number_wheel_closed;
    signals[TURNED] = g_signal_new("turned", BW_TYPE_NUMBER_WHEEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[FINISHED] = g_signal_new("finished", BW_TYPE_NUMBER_WHEEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
bw_number_wheel_init(BwNumberWheel *self)
{
    GtkEventController *keys = gtk_event_controller_key_new(),
                       *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll = gtk_event_controller_scroll_new(
        GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    GtkGesture *drag = gtk_gesture_drag_new();

    self->keep = TRUE;
    self->hovered = -1;
    self->dial = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", (int)(2 * RADIUS),
                              "content-height", (int)(2 * RADIUS), "focusable", TRUE,
                              "accessible-role", GTK_ACCESSIBLE_ROLE_SLIDER, NULL);
    bw_widget_set_name(self->dial, _("Number Wheel"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->dial), draw, self, NULL);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(self->dial, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(self->dial, motion);
    gtk_widget_add_controller(self->dial, scroll);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
