/* The preview's pointer and keys. */
#include "views/level/preview/private.h"

#include <math.h>

#define DEGREES_A_PIXEL 0.35F
#define SLOP 4 /* Pixels that a click may move. */
#define WHEEL_ZOOM 1.18F

static void
show_moved(BwPreview *self)
{
    self->wants_fit = FALSE;
    gtk_gl_area_queue_render(self->area);
}

/* ---- The pointer ---- */

static void
click(BwPreview *self, double x, double y, GdkModifierType state)
{
    GtkWidget *area = GTK_WIDGET(self->area);
    const bw_vec3 direction = bw_camera_ray(&self->camera, bw_preview_get_aspect(self),
                                            (float)(2 * x / gtk_widget_get_width(area) - 1),
                                            (float)(1 - 2 * y / gtk_widget_get_height(area)));
    BwScenery *scenery = bw_preview_get_scenery(self);
    bw_vec3 at;
    const BwProp *prop = scenery ? bw_scenery_pick(scenery, self->ceiling,
                                                   bw_camera_eye(&self->camera), direction, &at)
                                 : NULL;

    if (self->follows && prop && prop->kind == BW_PROP_FIGURE)
        bw_play_choose(self->play, prop->live);
    else if (self->follows && prop)
        bw_play_send_player(self->play, at);
    else if (prop && state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK))
        bw_stage_toggle(self->stage, prop->entity);
    else if (!self->follows)
        bw_stage_select_one(self->stage, prop ? prop->entity : NULL);
}

static void
on_drag_begun(BwPreview *self)
{
    self->last_x = self->last_y = 0;
    self->has_dragged = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(self->area));
}

static void
on_dragged(BwPreview *self, double x, double y, GtkGestureSingle *drag)
{
    const guint button = gtk_gesture_single_get_current_button(drag);
    const GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag));
    const float right = (float)(x - self->last_x), down = (float)(y - self->last_y);
    const float metres = self->camera.distance * 0.83F /
                         (float)MAX(gtk_widget_get_height(GTK_WIDGET(self->area)), 1);

    self->has_dragged |= hypot(x, y) > SLOP;
    if (!self->has_dragged)
        return;
    self->last_x = x;
    self->last_y = y;
    if (button == GDK_BUTTON_MIDDLE || state & GDK_SHIFT_MASK)
        bw_camera_move(&self->camera, 0, -right * metres, down * metres);
    else
        bw_camera_turn(&self->camera, -right * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL,
                       button == GDK_BUTTON_SECONDARY);
    show_moved(self);
}

static void
on_drag_ended(BwPreview *self, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y, GtkGestureDrag *drag)
{
    double start_x, start_y;

    if (!self->has_dragged && self->stage &&
        gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_PRIMARY &&
        gtk_gesture_drag_get_start_point(drag, &start_x, &start_y))
        click(self, start_x, start_y,
              gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)));
}

static gboolean
on_scrolled(BwPreview *self, G_GNUC_UNUSED double x, double y, GtkEventControllerScroll *scroll)
{
    const gboolean is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;

    bw_camera_zoom(&self->camera, powf(WHEEL_ZOOM, (float)(is_wheel ? -y : -y / 30)));
    show_moved(self);
    return TRUE;
}

/* ---- Keys ---- */

static const struct {
    guint keyval;
    float ahead, right, up, left_turn, down_turn;
} flights[] = {
    { GDK_KEY_w, .ahead = 1 },        { GDK_KEY_s, .ahead = -1 },
    { GDK_KEY_d, .right = 1 },        { GDK_KEY_a, .right = -1 },
    { GDK_KEY_e, .up = 1 },           { GDK_KEY_q, .up = -1 },
    { GDK_KEY_Left, .left_turn = 1 }, { GDK_KEY_Right, .left_turn = -1 },
    { GDK_KEY_Down, .down_turn = 1 }, { GDK_KEY_Up, .down_turn = -1 },
};

static gboolean
fly(GtkWidget *widget, GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
    BwPreview *self = BW_PREVIEW(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const float seconds =
        self->last_frame ? MIN((float)(now - self->last_frame) / G_USEC_PER_SEC, 0.1F) : 0.02F;
    const float metres = MAX(self->camera.distance * 0.6F, 3) * seconds, degrees = 80 * seconds;

    self->last_frame = now;
    for (guint i = 0; i < G_N_ELEMENTS(flights); i++) {
        if (!(self->keys & 1U << i))
            continue;
        bw_camera_move(&self->camera, flights[i].ahead * metres, flights[i].right * metres, 0);
        self->camera.focus.z += flights[i].up * metres;
        bw_camera_turn(&self->camera, flights[i].left_turn * degrees,
                       flights[i].down_turn * degrees, TRUE);
    }
    show_moved(self);
    self->flight = self->keys ? self->flight : 0;
    return self->keys != 0;
}

static guint
bit_of(guint keyval)
{
    for (guint i = 0; i < G_N_ELEMENTS(flights); i++) {
        if (flights[i].keyval == gdk_keyval_to_lower(keyval))
            return 1U << i;
    }
    return 0;
}

static gboolean
on_key_pressed(BwPreview *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (gdk_keyval_to_lower(keyval) == GDK_KEY_f) {
        bw_preview_fit(self);
        return TRUE;
    }
    self->keys |= bit_of(keyval);
    if (self->keys && !self->flight) {
        self->last_frame = 0;
        self->flight = gtk_widget_add_tick_callback(GTK_WIDGET(self), fly, NULL, NULL);
    }
    return bit_of(keyval) != 0;
}

static void
on_key_released(BwPreview *self, guint keyval)
{
    self->keys &= ~bit_of(keyval);
}

static void
on_focus_left(BwPreview *self)
{
    self->keys = 0;
}

void
bw_preview_watch_input(BwPreview *self)
{
    GtkWidget *area = GTK_WIDGET(self->area);
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    GtkEventController *keys = gtk_event_controller_key_new(),
                       *focus = gtk_event_controller_focus_new();

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begun), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_ended), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scrolled), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(area, scroll);
    gtk_widget_add_controller(area, keys);
    gtk_widget_add_controller(area, focus);
}
