/* How an entity looks in the Scene Tree, and dragging it there. */
#include "model/level/sketch.h"
#include "views/level/panels/scene-tree.h"

#define INDENT 14
#define DEEPEST_INDENT 8

static const char *const styles[BW_STANDING_COUNT] = { "own", "reachable", "unreachable", "deleted",
                                                       "implied" };

/* So that the looks differ by more than color. */
static const char *const badges[BW_STANDING_COUNT] = {
    [BW_STANDING_UNREACHABLE] = "changes-prevent-symbolic",
    [BW_STANDING_DELETED] = "user-trash-symbolic",
};

static const char *
icon_of(const BwEntity *entity)
{
    static const char *const icons[BW_FIGURE_KIND_COUNT] = {
        [BW_FIGURE_AREA] = "bw-area-symbolic",
        [BW_FIGURE_TRIGGER] = "bw-area-symbolic",
        [BW_FIGURE_MESH] = "package-x-generic-symbolic",
        [BW_FIGURE_DOOR] = "bw-door-symbolic",
        [BW_FIGURE_CHOKE] = "bw-choke-symbolic",
        [BW_FIGURE_WAYPOINT] = "mark-location-symbolic",
        [BW_FIGURE_LIGHT] = "display-brightness-symbolic",
        [BW_FIGURE_SPAWN] = "find-location-symbolic",
        [BW_FIGURE_ACTOR] = "avatar-default-symbolic",
        [BW_FIGURE_GUARD] = "avatar-default-symbolic",
        [BW_FIGURE_PLAYER] = "avatar-default-symbolic",
    };
    const char *icon = icons[bw_figure_kind_of(entity->type)];

    if (entity->block)
        return "bw-block-symbolic";
    if (bw_entity_is_group(entity))
        return "folder-symbolic";
    return icon ? icon : "application-x-addon-symbolic";
}

static void
on_arrow_pressed(BwSceneTree *self, G_GNUC_UNUSED int count, G_GNUC_UNUSED double x,
                 G_GNUC_UNUSED double y, GtkGesture *click)
{
    const gint position = bw_lazy_list_locate(
        self->list, gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click)));
    const BwLine *line = bw_hierarchy_get(self->hierarchy, (guint)position);

    if (line && line->has_children) {
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
        bw_scene_tree_set_open(self, position, !line->open);
    }
}

static GtkWidget *
image_new(const char *style)
{
    GtkWidget *image =
        g_object_new(GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    gtk_widget_add_css_class(image, style);
    return image;
}

static void
show_icon(GtkWidget *image, const char *icon)
{
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
}

static void
show_text(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
}

static gboolean
on_tooltip(GtkWidget *content, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
           G_GNUC_UNUSED gboolean by_keys, GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, bw_widget_get_subject(content));
    return TRUE;
}

GtkWidget *
bw_scene_row_new(gpointer tree)
{
    GtkWidget *content = g_object_new(GTK_TYPE_BOX, "spacing", 4, "has-tooltip", TRUE, NULL);
    GtkGesture *click = gtk_gesture_click_new();

    g_signal_connect_object(click, "pressed", G_CALLBACK(on_arrow_pressed), tree,
                            G_CONNECT_SWAPPED);
    g_signal_connect(content, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
    gtk_widget_add_controller(bw_pack(content, image_new("arrow")), GTK_EVENT_CONTROLLER(click));
    bw_pack(content, image_new("kind"));
    gtk_widget_set_hexpand(bw_pack(content, bw_line_new("", "name")), TRUE);
    gtk_label_set_max_width_chars(bw_pack(content, bw_line_new("", "brick")), 9);
    bw_pack(content, image_new("badge"));
    return content;
}

void
bw_scene_row_show(GtkWidget *content, guint position, gpointer tree)
{
    BwSceneTree *self = tree;
    const BwLine *line = bw_hierarchy_get(self->hierarchy, position);
    const BwEntity *entity = line->entity, *parent = entity->parent.entity;
    const BwStanding standing = bw_entity_get_standing(self->stage, entity);
    GtkWidget *arrow = gtk_widget_get_first_child(content),
              *kind = gtk_widget_get_next_sibling(arrow);
    GtkWidget *name = gtk_widget_get_next_sibling(kind),
              *badge = gtk_widget_get_last_child(content);
    GtkWidget *row = gtk_widget_get_parent(content);
    g_autofree char *words = bw_entity_describe_standing(self->stage, entity);
    g_autofree char *description =
        g_strdup_printf("%s (%s)\n%s", entity->id, bw_entity_describe_type(entity), words);

    gtk_widget_set_margin_start(arrow, INDENT * (int)MIN(line->depth, DEEPEST_INDENT));
    show_icon(arrow, !line->has_children ? NULL
                     : line->open        ? "pan-down-symbolic"
                                         : "pan-end-symbolic");
    show_icon(kind, icon_of(entity));
    show_icon(badge, badges[standing]);
    gtk_widget_set_visible(badge, badges[standing] != NULL);
    show_text(name, bw_entity_title(entity));
    show_text(gtk_widget_get_next_sibling(name),
              parent && parent->brick == entity->brick ? "" : entity->brick->name);
    bw_widget_pick_style(content, styles, BW_STANDING_COUNT, standing);
    bw_widget_set_subject(content, description);
    bw_widget_set_name(row, bw_entity_title(entity));
    bw_widget_describe(row, description);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                   (int)line->depth + 1, -1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_EXPANDED,
                                line->has_children ? line->open : GTK_ACCESSIBLE_VALUE_UNDEFINED,
                                -1);
}

GtkWidget *
bw_scene_legend_new(void)
{
    static const char *const names[BW_STANDING_COUNT] = {
        N_("In the active brick"),  N_("In a used brick"), N_("Out of reach"), N_("Deleted"),
        N_("Gone with its parent"),
    };
    static const int columns[BW_STANDING_COUNT] = { 0, 0, 1, 1, 0 },
                     rows[BW_STANDING_COUNT] = { 0, 1, 0, 1, 2 };
    GtkWidget *legend = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);

    gtk_widget_add_css_class(legend, "legend");
    for (BwStanding standing = 0; standing < BW_STANDING_COUNT; standing++) {
        GtkWidget *item = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);

        gtk_widget_add_css_class(item, styles[standing]);
        bw_pack(item, bw_line_new(_(names[standing]), "name"));
        if (badges[standing])
            show_icon(bw_pack(item, image_new("badge")), badges[standing]);
        gtk_grid_attach(GTK_GRID(legend), item, columns[standing], rows[standing], 1, 1);
    }
    return legend;
}

/* ---- Dragging ---- */

static GtkWidget *
row_at(BwSceneTree *self, double x, double y, const BwEntity **entity)
{
    GtkWidget *widget = gtk_widget_pick(GTK_WIDGET(self->list), x, y, GTK_PICK_DEFAULT);
    const BwLine *line =
        bw_hierarchy_get(self->hierarchy, (guint)bw_lazy_list_locate(self->list, widget));

    *entity = line ? line->entity : NULL;
    while (line && !GTK_IS_LIST_VIEW(gtk_widget_get_parent(widget)))
        widget = gtk_widget_get_parent(widget);
    return line ? widget : NULL;
}

static GdkContentProvider *
on_prepare(BwSceneTree *self, double x, double y, GtkDragSource *source)
{
    const BwEntity *entity;
    GtkWidget *row = row_at(self, x, y, &entity);

    if (!row)
        return NULL;

    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(row);
    g_autoptr(GdkPaintable) picture = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, picture, -12, -12);
    if (!bw_stage_is_selected(self->stage, entity))
        bw_stage_select_one(self->stage, entity);
    return gdk_content_provider_new_typed(BW_TYPE_SCENE_TREE, self);
}

static void
unmark(gpointer row)
{
    gtk_widget_remove_css_class(row, "new-parent");
    g_object_unref(row);
}

static void
on_leave(BwSceneTree *self)
{
    g_object_set_data(G_OBJECT(self), "marked", NULL);
}

static GdkDragAction
on_motion(BwSceneTree *self, double x, double y)
{
    const BwEntity *entity;
    GtkWidget *row = row_at(self, x, y, &entity);

    on_leave(self);
    if (entity && bw_stage_is_selected(self->stage, entity))
        return 0;
    if (row) {
        gtk_widget_add_css_class(row, "new-parent");
        g_object_set_data_full(G_OBJECT(self), "marked", g_object_ref(row), unmark);
    }
    return GDK_ACTION_MOVE;
}

static gboolean
on_drop(BwSceneTree *self, const GValue *value, double x, double y)
{
    const BwEntity *parent;

    on_leave(self);
    row_at(self, x, y, &parent);
    if (g_value_get_object(value) != self || (parent && bw_stage_is_selected(self->stage, parent)))
        return FALSE;
    bw_stage_reparent(self->stage, bw_stage_get_selection(self->stage), parent);
    return TRUE;
}

void
bw_scene_tree_watch_drags(BwSceneTree *self)
{
    GtkDragSource *source = gtk_drag_source_new();
    GtkDropTarget *target = gtk_drop_target_new(BW_TYPE_SCENE_TREE, GDK_ACTION_MOVE);

    gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(source), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(on_prepare), self);
    g_signal_connect_swapped(target, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->list), GTK_EVENT_CONTROLLER(source));
    gtk_widget_add_controller(GTK_WIDGET(self->list), GTK_EVENT_CONTROLLER(target));
}
