/* Turns the pointer's events into pans, clicks and the drags of tools. */
#include "views/level/plan/private.h"

#define DRAG_THRESHOLD 4.0
#define WHEEL_STEP 48.0
#define WHEEL_ZOOM 1.2

/* In play, markers are where the guest says. */
const BwFigure *
bw_plan_pick(BwPlan *self, bw_vec3 at)
{
    const float reach = (float)((BW_MARKER_RADIUS + 2) / self->zoom);
    const BwFigure *found = NULL;
    float nearest = reach * 1.5F;
    bw_pose pose;

    if (!self->guest)
        return bw_sketch_pick(self->sketch, at, reach, (float)self->numbers[BW_PLAN_CEILING]);
    for (const BwFigure *figure = self->sketch->figures;
         figure < self->sketch->figures + self->sketch->count; figure++) {
        if (figure->kind == BW_FIGURE_GROUP || figure->kind == BW_FIGURE_CHOKE ||
            !bw_plan_locate(self, figure, &pose))
            continue;

        const bw_vec3 placed = figure->entity->pose.position;
        const bw_vec3 back = { at.x - pose.position.x + placed.x, at.y - pose.position.y + placed.y,
                               0 };
        const float distance = hypotf(back.x - placed.x, back.y - placed.y);
        if (bw_figure_is_marker(figure) ? distance <= nearest
                                        : bw_figure_holds(figure, back, reach / 3)) {
            nearest = bw_figure_is_marker(figure) ? distance : nearest;
            found = figure;
        }
    }
    return found;
}

static void
on_pressed(BwPlan *self, double x, double y, GtkGestureSingle *drag)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->gesture = (BwGesture){ .kind = BW_GESTURE_PRESSED,
                                 .button = gtk_gesture_single_get_current_button(drag),
                                 .state = gtk_event_controller_get_current_event_state(
                                     GTK_EVENT_CONTROLLER(drag)),
                                 .start = bw_plan_to_level(self, x, y) };
}

static void
on_dragged(BwPlan *self, double x, double y, G_GNUC_UNUSED GtkGestureDrag *drag)
{
    BwGesture *gesture = &self->gesture;

    if (gesture->kind == BW_GESTURE_PRESSED && hypot(x, y) >= DRAG_THRESHOLD)
        gesture->kind = BW_GESTURE_PAN;
    if (gesture->kind == BW_GESTURE_PAN) {
        bw_plan_pan(self, round(x) - gesture->last_x, round(y) - gesture->last_y);
        gesture->last_x = round(x);
        gesture->last_y = round(y);
    }
}

static void
on_released(BwPlan *self)
{
    const BwGesture gesture = self->gesture;
    const BwFigure *hit =
        gesture.kind == BW_GESTURE_PRESSED ? bw_plan_pick(self, gesture.start) : NULL;

    self->gesture.kind = BW_GESTURE_NONE;
    if (gesture.kind != BW_GESTURE_PRESSED)
        return;
    if (!self->guest)
        bw_stage_select_one(self->stage, hit ? hit->entity : NULL);
    else if (self->guest->click)
        self->guest->click(self, gesture.start, hit ? hit->entity : NULL, gesture.button,
                           self->guest_data);
}

static void
on_moved(BwPlan *self, double x, double y)
{
    self->cursor = bw_plan_to_level(self, x, y);
    self->has_cursor = TRUE;
}

static gboolean
on_scrolled(BwPlan *self, double x, double y, GtkEventControllerScroll *scroll)
{
    const GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
    const double step =
        gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1;
    const graphene_point_t at =
        self->has_cursor ? bw_plan_to_pixel(self, self->cursor)
                         : (graphene_point_t){ (float)self->width / 2, (float)self->height / 2 };

    if (state & GDK_CONTROL_MASK)
        bw_plan_zoom_at(self, self->zoom * pow(WHEEL_ZOOM, -y * step / WHEEL_STEP), at.x, at.y);
    else if (state & GDK_SHIFT_MASK)
        bw_plan_pan(self, -y * step, -x * step);
    else
        bw_plan_pan(self, -x * step, -y * step);
    self->cursor = bw_plan_to_level(self, at.x, at.y);
    return GDK_EVENT_STOP;
}

void
bw_plan_watch_pointer(BwPlan *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_moved), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scrolled), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), scroll);
}
