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

void
bw_plan_move_cursor(BwPlan *self, bw_vec3 at)
{
    const BwGestureKind kind = self->gesture.kind;

    self->cursor = at;
    self->has_cursor = TRUE;
    self->follows_menu &= gtk_widget_get_visible(self->menu);
    if (self->guest)
        return;
    if (kind == BW_GESTURE_NONE || kind == BW_GESTURE_DRAW)
        self->hovered = bw_plan_pick(self, at);
    else if (kind != BW_GESTURE_PRESSED && kind != BW_GESTURE_PAN)
        bw_select_drag(self);
    bw_plan_touch(self);
}

void
bw_plan_open_menu(BwPlan *self, GMenuModel *model, bw_vec3 at)
{
    const graphene_point_t pixel = bw_plan_to_pixel(self, at);

    self->menu_place = at;
    self->follows_menu = TRUE;
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), model);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                                &(GdkRectangle){ (int)CLAMP(pixel.x, 0, (float)self->width),
                                                 (int)CLAMP(pixel.y, 0, (float)self->height), 1,
                                                 1 });
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static GdkModifierType
read_modifiers(BwPlan *self, gpointer controller)
{
    const GdkModifierType state = gtk_event_controller_get_current_event_state(controller);

    self->ignores_grid = (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0;
    return state;
}

static void
on_pressed(BwPlan *self, double x, double y, GtkGestureSingle *drag)
{
    const bw_vec3 at = bw_plan_to_level(self, x, y);
    const gint64 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(drag));
    int interval;

    g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-double-click-time", &interval,
                 NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->gesture = (BwGesture){
        .kind = BW_GESTURE_PRESSED,
        .button = gtk_gesture_single_get_current_button(drag),
        .is_double = self->click_time && time - self->click_time < interval &&
                     hypotf(at.x - self->click_place.x, at.y - self->click_place.y) * self->zoom <
                         DRAG_THRESHOLD,
        .state = read_modifiers(self, drag),
        .start = at,
    };
    self->click_time = self->gesture.is_double ? 0 : time;
    self->cursor = self->click_place = at;
}

static void
on_dragged(BwPlan *self, double x, double y, GtkGestureDrag *drag)
{
    BwGesture *gesture = &self->gesture;
    double start_x, start_y;

    read_modifiers(self, drag);
    if (gesture->kind == BW_GESTURE_PRESSED && hypot(x, y) >= DRAG_THRESHOLD) {
        self->click_time = 0;
        if (gesture->button != GDK_BUTTON_PRIMARY || self->guest)
            gesture->kind = BW_GESTURE_PAN;
        else if (self->tool == BW_TOOL_SELECT)
            bw_select_begin_drag(self);
        else
            gesture->kind = BW_GESTURE_DRAW;
    }
    if (gesture->kind == BW_GESTURE_PAN) {
        bw_plan_pan(self, round(x) - gesture->last_x, round(y) - gesture->last_y);
        gesture->last_x = round(x);
        gesture->last_y = round(y);
    } else if (gtk_gesture_drag_get_start_point(drag, &start_x, &start_y)) {
        bw_plan_move_cursor(self, bw_plan_to_level(self, start_x + x, start_y + y));
    }
}

static void
click(BwPlan *self, const BwGesture *gesture)
{
    const BwFigure *hit = bw_plan_pick(self, gesture->start);

    if (self->guest) {
        if (self->guest->click)
            self->guest->click(self, gesture->start, hit ? hit->entity : NULL, gesture->button,
                               self->guest_data);
    } else if (gesture->button == GDK_BUTTON_PRIMARY && self->tool == BW_TOOL_SELECT) {
        bw_select_click(self, gesture);
    } else if (gesture->button == GDK_BUTTON_PRIMARY) {
        bw_tool_click(self, gesture->start, gesture->is_double);
    } else if (gesture->button == GDK_BUTTON_SECONDARY && self->tool != BW_TOOL_SELECT) {
        bw_tool_cancel(self);
    } else if (gesture->button == GDK_BUTTON_SECONDARY) {
        if (!hit || !g_ptr_array_find(self->chosen, hit, NULL))
            bw_select_click(self, gesture);
        bw_plan_open_menu(self, self->edit_menu, gesture->start);
    }
}

static void
on_released(BwPlan *self)
{
    const BwGesture gesture = self->gesture;

    self->gesture.kind = BW_GESTURE_NONE;
    if (gesture.kind == BW_GESTURE_PRESSED)
        click(self, &gesture);
    else if (gesture.kind == BW_GESTURE_DRAW)
        bw_tool_take_drop(self, gesture.start, self->cursor);
    else if (gesture.kind != BW_GESTURE_NONE && gesture.kind != BW_GESTURE_PAN)
        bw_select_drop(self, &gesture);
    if (self->stage)
        bw_plan_touch(self);
}

static void
on_cancelled(BwPlan *self)
{
    self->gesture.kind = BW_GESTURE_NONE;
}

/* GTK repeats the last motion after a new layout, which must not take the cursor from the keys. */
static void
on_moved(BwPlan *self, double x, double y, GtkEventController *motion)
{
    if (self->gesture.kind != BW_GESTURE_NONE || (x == self->pointer_x && y == self->pointer_y))
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    read_modifiers(self, motion);
    bw_plan_move_cursor(self, bw_plan_to_level(self, x, y));
}

static void
on_left(BwPlan *self)
{
    self->has_cursor = FALSE;
    self->hovered = NULL;
    if (self->stage)
        bw_plan_touch(self);
}

static void
on_pinch_began(BwPlan *self)
{
    self->gesture.kind = BW_GESTURE_NONE;
    self->pinch_zoom = self->zoom;
}

static void
on_pinched(BwPlan *self, double scale, GtkGesture *pinch)
{
    double x, y;

    if (gtk_gesture_get_bounding_box_center(pinch, &x, &y))
        bw_plan_zoom_at(self, self->pinch_zoom * scale, x, y);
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
    GtkGesture *pinch = gtk_gesture_zoom_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_cancelled), self);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_began), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinched), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_left), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_moved), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scrolled), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pinch));
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), scroll);
}
