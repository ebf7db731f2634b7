#include "views/level/panels/panel.h"

typedef struct {
    BwRefresh refresh, forget;
    gboolean is_stale;
} Following;

static void
on_stage_signal(GtkWidget *panel)
{
    Following *following = g_object_get_data(G_OBJECT(panel), "following");

    following->is_stale = !gtk_widget_get_mapped(panel);
    if (!following->is_stale)
        following->refresh(panel);
    else if (following->forget)
        following->forget(panel);
}

static void
on_map(GtkWidget *panel, const Following *following)
{
    if (following->is_stale)
        on_stage_signal(panel);
}

void
bw_panel_follow(gpointer panel, BwStage *stage, const char *signal, BwRefresh refresh,
                BwRefresh forget)
{
    Following *following = g_new(Following, 1);

    *following = (Following){ refresh, forget, TRUE };
    g_object_set_data_full(panel, "following", following, g_free);
    g_object_set_data_full(panel, "stage", g_object_ref(stage), g_object_unref);
    g_signal_connect_object(stage, signal, G_CALLBACK(on_stage_signal), panel, G_CONNECT_SWAPPED);
    g_signal_connect_after(panel, "map", G_CALLBACK(on_map), following);
}

GtkWidget *
bw_scroller_new(GtkWidget *child)
{
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", child, NULL);

    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, "child", viewport, NULL);
}

gpointer
bw_pack(gpointer box, GtkWidget *child)
{
    gtk_box_append(box, child);
    return child;
}

void
bw_box_retire_all(gpointer box)
{
    for (GtkWidget *child = gtk_widget_get_first_child(box); child;
         child = gtk_widget_get_next_sibling(child))
        bw_widget_retire(child);
}

void
bw_widget_pick_style(gpointer widget, const char *const *styles, guint count, guint picked)
{
    for (guint i = 0; i < count; i++) {
        if (styles[i] && i == picked)
            gtk_widget_add_css_class(widget, styles[i]);
        else if (styles[i])
            gtk_widget_remove_css_class(widget, styles[i]);
    }
}

void
bw_widget_describe(gpointer widget, const char *description)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description ? description : "", -1);
    if (GTK_IS_MENU_BUTTON(widget))
        bw_widget_describe(gtk_widget_get_first_child(widget), description);
}

void
bw_widget_set_subject(gpointer widget, const char *subject)
{
    g_object_set_data_full(widget, "subject", g_strdup(subject), g_free);
}

const char *
bw_widget_get_subject(gpointer widget)
{
    return g_object_get_data(widget, "subject");
}

void
bw_stage_activate_path(BwStage *stage, const char *path)
{
    const BwBrick *brick =
        path && *path ? bw_composition_find_brick(bw_stage_get_scene(stage), path) : NULL;

    if (brick)
        bw_stage_set_active(stage, brick);
}

void
bw_widget_watch_keys(gpointer widget, GCallback on_key, gpointer data)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    g_signal_connect_swapped(keys, "key-pressed", on_key, data);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(widget, keys);
}

GtkWidget *
bw_panel_bar_new(void)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);

    gtk_widget_add_css_class(bar, "panel-bar");
    return bar;
}

void
bw_cairo_use_color(cairo_t *cr, GtkWidget *widget, const char *name, double alpha)
{
    GdkRGBA color = { 0.5F, 0.5F, 0.5F, 1 };

    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &color);
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * alpha);
}

/* GTK would leave the focus in the closed popover for a frame, and then give it to any field. */
void
bw_menu_button_adopt(GtkMenuButton *button, GtkWidget *popover)
{
    gtk_menu_button_set_popover(button, popover);
    g_signal_connect_object(popover, "closed", G_CALLBACK(gtk_widget_grab_focus), button,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
