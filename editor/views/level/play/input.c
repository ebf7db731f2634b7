/* Keys and clicks in a level that is playing, and the menu of orders. */
#include "views/level/play/private.h"

/* ---- Keys ---- */

static const struct {
    guint keyval;
    float x, y;
} directions[] = {
    { GDK_KEY_w, 0, 1 },  { GDK_KEY_s, 0, -1 },    { GDK_KEY_a, -1, 0 },    { GDK_KEY_d, 1, 0 },
    { GDK_KEY_Up, 0, 1 }, { GDK_KEY_Down, 0, -1 }, { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 },
};

static void
steer(BwPlayBar *self, guint keys)
{
    float x = 0, y = 0;

    self->keys = keys;
    for (guint i = 0; i < G_N_ELEMENTS(directions); i++) {
        x += keys & 1U << i ? directions[i].x : 0;
        y += keys & 1U << i ? directions[i].y : 0;
    }
    bw_play_steer(self->play, x, y);
}

gboolean
bw_play_bar_key(guint keyval, gboolean pressed, GdkModifierType state, gpointer bar)
{
    BwPlayBar *self = bar;
    BwPlay *play = self->play;
    const guint key = gdk_keyval_to_lower(keyval);
    const gboolean has_player = bw_is_entity(bw_play_get_player(play));

    if (key == GDK_KEY_VoidSymbol) {
        steer(self, 0);
        bw_play_set_running(play, FALSE);
    } else if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R) {
        bw_play_set_running(play, pressed);
    }
    if (pressed && state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    for (guint i = 0; has_player && i < G_N_ELEMENTS(directions); i++) {
        if (key == directions[i].keyval) {
            steer(self, pressed ? self->keys | 1U << i : self->keys & ~(1U << i));
            return TRUE;
        }
    }
    if (!pressed)
        return FALSE;
    if (key == GDK_KEY_c)
        bw_play_toggle_crouch(play);
    else if (key == GDK_KEY_e)
        bw_play_use(play);
    else if (key == GDK_KEY_space)
        bw_play_set_playing(play, bw_play_get_state(play) != BW_TRIAL_PLAYING);
    else if (key == GDK_KEY_Escape)
        bw_play_stop(play);
    else
        return FALSE;
    return TRUE;
}

/* ---- The menu ---- */

void
bw_play_bar_close_menu(BwPlayBar *self)
{
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    g_clear_pointer(&self->orders, g_ptr_array_unref);
}

static void
on_order_picked(BwPlayBar *self, GtkButton *button)
{
    gtk_popover_popdown(GTK_POPOVER(self->menu));
    bw_play_give_order(self->play, g_object_get_data(G_OBJECT(button), "order"));
}

static void
on_menu_closed(BwPlayBar *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(bw_level_page_get_plan(self->page)));
}

static GtkWidget *
new_item(BwPlayBar *self, BwOrder *order)
{
    GtkWidget *button = gtk_button_new(), *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    gtk_box_append(GTK_BOX(lines),
                   g_object_new(GTK_TYPE_LABEL, "label", order->label, "xalign", 0.0, NULL));
    if (order->note) {
        GtkWidget *note = bw_paragraph_new(order->note, "detail");

        gtk_label_set_max_width_chars(GTK_LABEL(note), 40);
        gtk_box_append(GTK_BOX(lines), note);
    }
    gtk_button_set_child(GTK_BUTTON(button), lines);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_add_css_class(button, "order");
    gtk_widget_set_sensitive(button, order->possible);
    bw_widget_set_name(button, order->label);
    g_object_set_data(G_OBJECT(button), "order", order);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_order_picked), self);
    return button;
}

/* Takes `orders`. A GtkPopoverMenu has no room for their notes. */
static void
open_menu(BwPlayBar *self, BwPlan *plan, GPtrArray *orders, bw_vec3 at)
{
    const graphene_point_t pixel = bw_plan_to_pixel(plan, at);
    graphene_point_t point;

    bw_play_bar_close_menu(self);
    self->orders = orders;
    if (orders->len == 0 || !gtk_widget_compute_point(GTK_WIDGET(plan), self->box, &pixel, &point))
        return;

    GtkWidget *items = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (guint i = 0; i < orders->len; i++) {
        BwOrder *order = orders->pdata[i];

        if (i > 0 && order->kind != ((BwOrder *)orders->pdata[i - 1])->kind)
            gtk_box_append(GTK_BOX(items), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        gtk_box_append(GTK_BOX(items), new_item(self, order));
    }

    GtkWidget *scroll = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", items, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "vscrollbar-policy",
                                     orders->len > 8 ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER,
                                     "propagate-natural-width", TRUE, "propagate-natural-height",
                                     TRUE, "max-content-height", 420, NULL);
    self->menu = g_object_new(GTK_TYPE_POPOVER, "child", scroll, "has-arrow", FALSE, "halign",
                              GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->menu, self->box);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                                &(GdkRectangle){ (int)point.x + 8, (int)point.y + 8, 1, 1 });
    g_signal_connect_swapped(self->menu, "closed", G_CALLBACK(on_menu_closed), self);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

/* ---- Clicks ---- */

/* The plan knows nothing of those that were spawned. */
static bw_entity_id
find_spawned(BwPlay *play, BwPlan *plan, bw_vec3 at)
{
    const GArray *spawned = bw_play_get_spawned(play);
    bw_pose pose;

    for (guint i = spawned->len; i-- > 0;) {
        const bw_entity_id entity = g_array_index(spawned, bw_entity_id, i);

        if (bw_scene_locate(bw_play_get_scene(play), entity, &pose, NULL) &&
            hypotf(pose.position.x - at.x, pose.position.y - at.y) * bw_plan_get_zoom(plan) <=
                BW_MARKER_RADIUS)
            return entity;
    }
    return (bw_entity_id){ 0 };
}

void
bw_play_bar_click(BwPlan *plan, bw_vec3 at, const BwEntity *hit, guint button, gpointer bar)
{
    BwPlayBar *self = bar;
    const bw_scene *scene = bw_play_get_scene(self->play);
    bw_entity_id target = find_spawned(self->play, plan, at);
    bw_pose player = { 0 };

    if (hit && !bw_is_entity(target))
        target = bw_scene_find(scene, hit->id);
    /* A click has no height, so it means the storey that the player is on. */
    bw_scene_locate(scene, bw_play_get_player(self->play), &player, NULL);
    at.z = bw_sketch_ground(plan->sketch, at, player.position.z);
    if (button == GDK_BUTTON_PRIMARY)
        open_menu(self, plan, bw_play_click(self->play, target, at), at);
    else if (button == GDK_BUTTON_SECONDARY)
        open_menu(self, plan, bw_play_list_orders(self->play, target, at), at);
}
