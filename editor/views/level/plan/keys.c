/* Keys, which can do all that the pointer can. With a tool that draws, the arrows move a cursor. */
#include "views/level/plan/private.h"

#define PAN_STEP 60.0
#define MODIFIERS (GDK_CONTROL_MASK | GDK_SHIFT_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)

static const struct {
    guint key;
    GdkModifierType state;
    const char *action;
} shortcuts[] = {
    { GDK_KEY_v, 0, "level.tool::select" },
    { GDK_KEY_b, 0, "level.tool::block" },
    { GDK_KEY_w, 0, "level.tool::wall" },
    { GDK_KEY_d, 0, "level.tool::door" },
    { GDK_KEY_a, 0, "level.tool::area" },
    { GDK_KEY_c, 0, "level.tool::choke" },
    { GDK_KEY_r, 0, "level.tool::route" },
    { GDK_KEY_l, 0, "level.tool::wire" },
    { GDK_KEY_p, 0, "win.find-node" },
    { GDK_KEY_q, 0, "level.turn(15)" },
    { GDK_KEY_e, 0, "level.turn(-15)" },
    { GDK_KEY_q, GDK_SHIFT_MASK, "level.turn(90)" },
    { GDK_KEY_e, GDK_SHIFT_MASK, "level.turn(-90)" },
    { GDK_KEY_f, 0, "level.fit-selection" },
    { GDK_KEY_u, 0, "level.select-parent" },
    { GDK_KEY_a, GDK_CONTROL_MASK, "level.select-all" },
    { GDK_KEY_x, GDK_CONTROL_MASK, "level.cut" },
    { GDK_KEY_c, GDK_CONTROL_MASK, "level.copy" },
    { GDK_KEY_v, GDK_CONTROL_MASK, "level.paste" },
    { GDK_KEY_v, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "level.paste-in-place" },
    { GDK_KEY_d, GDK_CONTROL_MASK, "level.duplicate" },
    { GDK_KEY_g, GDK_CONTROL_MASK, "level.group" },
    { GDK_KEY_g, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "level.ungroup" },
    { GDK_KEY_Delete, 0, "level.delete" },
    { GDK_KEY_Delete, GDK_SHIFT_MASK, "level.undelete" },
    { GDK_KEY_Insert, 0, "level.add-corner" },
};

static gboolean
activate_shortcut(BwPlan *self, guint key, GdkModifierType state)
{
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;

        if (shortcuts[i].key == key && shortcuts[i].state == state &&
            g_action_parse_detailed_name(shortcuts[i].action, &name, &target, NULL)) {
            gtk_widget_activate_action_variant(GTK_WIDGET(self), name, target);
            return TRUE;
        }
    }
    return FALSE;
}

static float
step_of(BwPlan *self)
{
    return self->numbers[BW_PLAN_GRID] > 0 ? (float)self->numbers[BW_PLAN_GRID] : 0.1F;
}

bw_vec3
bw_plan_cursor(BwPlan *self)
{
    return self->has_cursor ? self->cursor
                            : bw_plan_to_level(self, self->width / 2.0, self->height / 2.0);
}

static void
go(BwPlan *self, float right, float up, GdkModifierType state)
{
    const float step = step_of(self) * (state & GDK_SHIFT_MASK ? 4.0F : 1.0F);
    const bw_vec3 offset = { right * step, up * step, 0 };
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwFigure *shaped = bw_plan_shaped(self);

    self->ignores_grid = FALSE;
    if (self->guest || state & GDK_CONTROL_MASK) {
        bw_plan_pan(self, -right * PAN_STEP, up * PAN_STEP);
    } else if (self->tool != BW_TOOL_SELECT || selection->len == 0) {
        const bw_vec3 from = bw_plan_cursor(self);

        bw_plan_move_cursor(self, (bw_vec3){ bw_plan_snap_length(self, from.x) + offset.x,
                                             bw_plan_snap_length(self, from.y) + offset.y, 0 });
        bw_plan_keep_in_view(self, self->cursor);
    } else if (shaped && self->handle.kind != BW_HANDLE_NONE) {
        const bw_block shape = bw_handle_drag(shaped, self->handle, offset);

        bw_plan_apply_shape(self, shaped, &shape);
    } else {
        bw_stage_move(self->stage, selection, offset, 0, offset);
    }
}

/* The top of a block, or with `whole` or for anything else the entity itself. */
static void
lift(BwPlan *self, float height, gboolean whole)
{
    const BwFigure *shaped = bw_plan_shaped(self);

    if (whole || !shaped || !shaped->entity->block) {
        bw_stage_move(self->stage, bw_stage_get_selection(self->stage), (bw_vec3){ 0, 0, 0 }, 0,
                      (bw_vec3){ 0, 0, height });
    } else if (self->handle.kind != BW_HANDLE_NONE) {
        bw_plan_tilt(self, height);
    } else {
        bw_block shape = *shaped->entity->block;

        shape.top = bw_tidy(shape.top + height);
        bw_plan_apply_shape(self, shaped, &shape);
    }
}

/* Corners and sides take turns around the outline. */
static void
pick_next_handle(BwPlan *self, gboolean back)
{
    const BwFigure *shaped = bw_plan_shaped(self);

    if (!shaped)
        return;

    const guint count = 2 * bw_figure_shape(shaped).vertex_count;
    const guint now = 2 * self->handle.index + (self->handle.kind == BW_HANDLE_SIDE);
    const guint next =
        self->handle.kind == BW_HANDLE_NONE ? 0 : (now + (back ? count - 1 : 1)) % count;
    self->handle = (BwHandle){ next % 2 ? BW_HANDLE_SIDE : BW_HANDLE_CORNER, next / 2 };
}

static void
select_next(BwPlan *self, gboolean back)
{
    const GPtrArray *all =
        bw_stage_get_active(self->stage) ? bw_stage_get_active(self->stage)->entities : NULL;
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    guint index;

    if (!all || all->len == 0)
        return;
    if (selection->len == 0 || !g_ptr_array_find((GPtrArray *)all, selection->pdata[0], &index))
        index = back ? 0 : all->len - 1;
    bw_stage_reveal(self->stage, all->pdata[(index + (back ? all->len - 1 : 1)) % all->len]);
}

static gboolean
edit(BwPlan *self, guint key, GdkModifierType state)
{
    const gboolean shifted = (state & GDK_SHIFT_MASK) != 0, selects = self->tool == BW_TOOL_SELECT;

    if (activate_shortcut(self, key, state))
        return TRUE;
    if (state & ~(GdkModifierType)GDK_SHIFT_MASK)
        return FALSE;
    if (key == GDK_KEY_space && selects)
        bw_select_click(self, &(BwGesture){ .start = bw_plan_cursor(self), .state = state });
    else if (key == GDK_KEY_space)
        bw_tool_click(self, bw_plan_cursor(self), FALSE);
    else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && selects)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.inspect", NULL);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        bw_tool_finish(self);
    else if (key == GDK_KEY_BackSpace && self->points->len > 0)
        g_array_set_size(self->points, self->points->len - 1);
    else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
        lift(self, key == GDK_KEY_Page_Up ? step_of(self) : -step_of(self), shifted);
    else if (key == GDK_KEY_h)
        pick_next_handle(self, shifted);
    else if (key == GDK_KEY_n)
        select_next(self, shifted);
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shifted))
        bw_plan_open_menu(self, self->edit_menu, bw_plan_cursor(self));
    else
        return FALSE;
    return TRUE;
}

static gboolean
tell_guest(BwPlan *self, guint keyval, gboolean pressed, GdkModifierType state)
{
    return self->guest && self->guest->key &&
           self->guest->key(keyval, pressed, state, self->guest_data);
}

static gboolean
on_pressed(BwPlan *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    const guint key = gdk_keyval_to_lower(keyval);
    const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
              up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

    if (!gtk_widget_is_focus(GTK_WIDGET(self)))
        return GDK_EVENT_PROPAGATE;
    if (tell_guest(self, keyval, TRUE, state))
        return GDK_EVENT_STOP;
    if (key == GDK_KEY_Escape && !self->guest)
        bw_tool_cancel(self);
    else if (self->gesture.kind != BW_GESTURE_NONE)
        return GDK_EVENT_STOP;
    else if (right || up)
        go(self, (float)right, (float)up, state);
    else if (self->guest || !edit(self, key, state & MODIFIERS))
        return GDK_EVENT_PROPAGATE;
    bw_plan_touch(self);
    return GDK_EVENT_STOP;
}

static void
on_released(BwPlan *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    tell_guest(self, keyval, FALSE, state);
}

static void
on_focus_left(BwPlan *self)
{
    tell_guest(self, GDK_KEY_VoidSymbol, FALSE, 0);
}

void
bw_plan_watch_keys(BwPlan *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}
