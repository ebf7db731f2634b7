/* The panel of a level that plays: the legend, who is there, and what the chosen one thinks. */
#include "views/level/play/private.h"

/* The rest are reached by a click in the plan. */
#define MOST_ROWS 24
#define REFRESH_MS 150

#define BW_TYPE_PLAY_PANEL (bw_play_panel_get_type())
G_DECLARE_FINAL_TYPE(BwPlayPanel, bw_play_panel, BW, PLAY_PANEL, AdwBin)

struct _BwPlayPanel {
    AdwBin parent_instance;

    BwPlay *play;
    GtkWidget *switches[BW_OVERLAY_COUNT];
    char *cast_shape, *queue_shape, *needs_shape;
    guint refresh;
    gboolean showing; /* Widgets are being set from the model. */

    GtkGrid *legend;
    GtkListBox *cast;
    GtkLabel *summary, *name, *reasons;
    GtkWidget *details, *watch;
    GtkBox *queue, *needs;
    GtkCheckButton *autonomy;
};

G_DEFINE_FINAL_TYPE(BwPlayPanel, bw_play_panel, ADW_TYPE_BIN)

static bw_interactions *
interactions_of(BwPlayPanel *self)
{
    return bw_level_interactions(bw_play_get_level(self->play));
}

static gboolean
is_live(BwPlayPanel *self)
{
    return !self->showing && self->play && bw_play_get_state(self->play) != BW_TRIAL_STOPPED;
}

/* The same text again would lay the window out anew, many times a second. */
static void
show_text(gpointer label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text) ||
        gtk_widget_get_visible(label) != (*text != '\0'))
        bw_label_show(label, text);
}

/* ---- The cast ---- */

static void
add_member(BwPlayPanel *self, bw_entity_id entity)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *doing = bw_line_new("", "dim-label"),
              *name = bw_line_new(bw_play_name(self->play, entity), NULL);
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "focus-on-click", FALSE, NULL);

    g_object_set(doing, "hexpand", TRUE, "xalign", 1.0, "max-width-chars", 1, NULL);
    gtk_box_append(GTK_BOX(line), name);
    gtk_box_append(GTK_BOX(line), doing);
    bw_widget_set_name(row, bw_play_name(self->play, entity));
    g_object_set_data_full(G_OBJECT(row), "entity", g_memdup2(&entity, sizeof entity), g_free);
    gtk_list_box_append(self->cast, row);
}

static bw_entity_id
entity_of(GtkListBoxRow *row)
{
    return *(bw_entity_id *)g_object_get_data(G_OBJECT(row), "entity");
}

static void
show_cast(BwPlayPanel *self)
{
    const GArray *cast = bw_play_get_cast(self->play);
    const guint count = MIN(cast->len, MOST_ROWS);
    g_autoptr(GString) shape = g_string_new(NULL);
    GtkListBoxRow *chosen = NULL;

    for (guint i = 0; i < count; i++) {
        const bw_entity_id entity = g_array_index(cast, bw_entity_id, i);

        g_string_append_printf(shape, "%u %u %s\n", entity.slot, entity.generation,
                               bw_play_name(self->play, entity));
    }
    if (bw_shape_update(&self->cast_shape, shape)) {
        bw_container_clear(self->cast);
        for (guint i = 0; i < count; i++)
            add_member(self, g_array_index(cast, bw_entity_id, i));
    }
    for (guint i = 0; i < count; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->cast, (int)i);
        g_autofree char *doing = bw_play_describe(self->play, entity_of(row));

        show_text(gtk_widget_get_last_child(gtk_list_box_row_get_child(row)), doing);
        chosen = bw_same_entity(entity_of(row), bw_play_get_chosen(self->play)) ? row : chosen;
    }
    if (chosen != gtk_list_box_get_selected_row(self->cast))
        gtk_list_box_select_row(self->cast, chosen);
}

static void
on_row_selected(BwPlayPanel *self, GtkListBoxRow *row)
{
    if (row && is_live(self))
        bw_play_choose(self->play, entity_of(row));
}

/* ---- The chosen one ---- */

static void
on_cancel_clicked(BwPlayPanel *self, GtkButton *button)
{
    const bw_activity_id activity = { GPOINTER_TO_UINT(
        g_object_get_data(G_OBJECT(button), "serial")) };

    if (is_live(self))
        bw_interactions_cancel(interactions_of(self), bw_play_get_chosen(self->play), activity);
}

static void
add_activity(BwPlayPanel *self, const bw_activity_info *activity)
{
    static const char *const states[] = { N_("queued"), N_("on the way"), N_("active"),
                                          N_("paused"), N_("ending") };
    const gboolean lingers =
        activity->priority == BW_PRIORITY_IDLE && activity->state == BW_ACTIVITY_RUNNING;
    g_autofree char *verb = g_strdup_printf(_("Cancel %s"), activity->label);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = bw_line_new(activity->label, NULL);
    GtkWidget *cancel = bw_icon_button_new("window-close-symbolic", verb);

    gtk_widget_set_hexpand(label, TRUE);
    gtk_widget_add_css_class(cancel, "small");
    g_object_set_data(G_OBJECT(cancel), "serial", GUINT_TO_POINTER(activity->id.serial));
    g_signal_connect_swapped(cancel, "clicked", G_CALLBACK(on_cancel_clicked), self);
    gtk_box_append(GTK_BOX(line), label);
    gtk_box_append(
        GTK_BOX(line),
        bw_line_new(lingers ? _("done, lingers") : _(states[activity->state]), "dim-label"));
    gtk_box_append(GTK_BOX(line), cancel);
    gtk_box_append(self->queue, line);
}

static void
show_queue(BwPlayPanel *self, bw_entity_id actor)
{
    bw_activity_info activity = { .size = sizeof activity };
    g_autoptr(GString) shape = g_string_new(NULL);

    for (guint i = 0; bw_interactions_get_activity(interactions_of(self), actor, i, &activity); i++)
        g_string_append_printf(shape, "%u %d %d %s\n", activity.id.serial, activity.state,
                               activity.priority, activity.label);
    if (!bw_shape_update(&self->queue_shape, shape))
        return;
    bw_container_clear(self->queue);
    for (guint i = 0; bw_interactions_get_activity(interactions_of(self), actor, i, &activity); i++)
        add_activity(self, &activity);
}

static void
show_needs(BwPlayPanel *self, bw_entity_id actor)
{
    g_autoptr(GString) shape = g_string_new(NULL);
    const char *name;
    float value;

    for (guint i = 0; bw_interactions_get_need(interactions_of(self), actor, i, &name, &value); i++)
        g_string_append_printf(shape, "%s\n", name);
    if (bw_shape_update(&self->needs_shape, shape))
        bw_container_clear(self->needs);

    GtkWidget *line = gtk_widget_get_first_child(GTK_WIDGET(self->needs));
    for (guint i = 0; bw_interactions_get_need(interactions_of(self), actor, i, &name, &value);
         i++) {
        if (!line) {
            line = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
            gtk_box_append(GTK_BOX(line), bw_line_new(name, NULL));
            gtk_box_append(GTK_BOX(line),
                           g_object_new(GTK_TYPE_LEVEL_BAR, "valign", GTK_ALIGN_CENTER, NULL));
            bw_widget_set_name(gtk_widget_get_last_child(line), name);
            gtk_box_append(self->needs, line);
        }
        gtk_level_bar_set_value(GTK_LEVEL_BAR(gtk_widget_get_last_child(line)),
                                round(value * 50.0) / 50);
        line = gtk_widget_get_next_sibling(line);
    }
}

static void
show_chosen(BwPlayPanel *self)
{
    const bw_entity_id chosen = bw_play_get_chosen(self->play);
    bw_actor_info actor = { .size = sizeof actor };

    gtk_widget_set_visible(self->details, bw_is_entity(chosen));
    if (!bw_is_entity(chosen))
        return;

    g_autofree char *reasons = bw_play_explain(self->play, chosen);
    show_text(self->name, bw_play_name(self->play, chosen));
    show_text(self->reasons, reasons);
    gtk_widget_set_visible(self->watch, bw_play_tree_of(self->play, chosen) != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->autonomy),
                           bw_interactions_get_actor(interactions_of(self), chosen, &actor));
    gtk_check_button_set_active(self->autonomy, actor.autonomous);
    show_queue(self, chosen);
    show_needs(self, chosen);
}

static void
on_debug_clicked(BwPlayPanel *self)
{
    if (is_live(self))
        bw_play_debug(self->play, bw_play_get_chosen(self->play));
}

static void
on_autonomy_toggled(BwPlayPanel *self)
{
    if (is_live(self))
        bw_interactions_set_autonomy(interactions_of(self), bw_play_get_chosen(self->play),
                                     gtk_check_button_get_active(self->autonomy));
}

/* ---- The whole ---- */

/* Only the overlays that this level can show. */
static void
show_legend(BwPlayPanel *self)
{
    const bw_entity_id none = { 0 };
    const gboolean has_guards = bw_is_entity(bw_perception_next(
        bw_level_perception(bw_play_get_level(self->play)), BW_PART_GUARD, none));
    const gboolean has_actors =
        bw_is_entity(bw_interactions_next(interactions_of(self), true, none));
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(GTK_WIDGET(self->legend));
    int place = 0;

    for (BwOverlay overlay = 0; overlay < BW_OVERLAY_COUNT; overlay++) {
        const gboolean applies =
            overlay < BW_OVERLAY_PATHS ? has_guards : overlay == BW_OVERLAY_PATHS || has_actors;
        GtkGridLayoutChild *cell = GTK_GRID_LAYOUT_CHILD(
            gtk_layout_manager_get_layout_child(layout, self->switches[overlay]));

        gtk_widget_set_visible(self->switches[overlay], applies);
        gtk_grid_layout_child_set_column(cell, place % 2);
        gtk_grid_layout_child_set_row(cell, place / 2);
        place += applies;
    }
}

static gboolean
refresh(gpointer data)
{
    BwPlayPanel *self = data;
    bw_awareness awareness;

    self->refresh = 0;
    if (!is_live(self))
        return G_SOURCE_REMOVE;

    g_autofree char *summary = bw_play_summarize(self->play, &awareness);
    self->showing = TRUE;
    show_text(self->summary, summary);
    show_legend(self);
    show_cast(self);
    show_chosen(self);
    self->showing = FALSE;
    return G_SOURCE_REMOVE;
}

/* Numbers that change with every frame could not be read. */
static void
refresh_soon(BwPlayPanel *self)
{
    if (!self->refresh)
        self->refresh = g_timeout_add(REFRESH_MS, refresh, self);
}

static void
refresh_now(BwPlayPanel *self)
{
    g_clear_handle_id(&self->refresh, g_source_remove);
    refresh(self);
}

GtkWidget *
bw_play_panel_new(BwPlayBar *bar)
{
    BwPlayPanel *self = g_object_new(BW_TYPE_PLAY_PANEL, NULL);

    self->play = g_object_ref(bar->play);
    for (BwOverlay overlay = 0; overlay < BW_OVERLAY_COUNT; overlay++) {
        self->switches[overlay] = bw_overlay_switch_new(bar, overlay);
        gtk_grid_attach(self->legend, self->switches[overlay], (int)overlay % 2, (int)overlay / 2,
                        1, 1);
    }
    g_signal_connect_object(self->play, "ticked", G_CALLBACK(refresh_soon), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->play, "chosen", G_CALLBACK(refresh_now), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->play, "state-changed", G_CALLBACK(refresh_now), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void
bw_play_panel_dispose(GObject *object)
{
    BwPlayPanel *self = BW_PLAY_PANEL(object);

    g_clear_handle_id(&self->refresh, g_source_remove);
    g_clear_object(&self->play);
    g_clear_pointer(&self->cast_shape, g_free);
    g_clear_pointer(&self->queue_shape, g_free);
    g_clear_pointer(&self->needs_shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_PLAY_PANEL);
    G_OBJECT_CLASS(bw_play_panel_parent_class)->dispose(object);
}

static void
bw_play_panel_class_init(BwPlayPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_play_panel_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/play/bw-play-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, legend);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, cast);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, summary);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, name);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, reasons);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, details);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, watch);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, queue);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, needs);
    gtk_widget_class_bind_template_child(widget_class, BwPlayPanel, autonomy);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_debug_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_autonomy_toggled);
}

static void
bw_play_panel_init(BwPlayPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
