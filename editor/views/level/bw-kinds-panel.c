#include "views/level/bw-kinds-panel.h"

#include "views/level/plan/pen.h"
#include "views/widgets.h"

#define ICON_SIZE 24

struct _BwKindsPanel {
    AdwBin parent_instance;

    BwPlan *plan;
    char *shape;

    GtkEditable *search;
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(BwKindsPanel, bw_kinds_panel, ADW_TYPE_BIN)

static void
draw_icon(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, G_GNUC_UNUSED int height,
          gpointer kind)
{
    bw_draw_icon(cr, GPOINTER_TO_UINT(kind), width);
}

static const char *
heading_of(const BwKind *kind)
{
    return kind->built_in ? _("Built In") : kind->type ? _("Your Types") : _("Templates");
}

static GtkWidget *
row_new(const BwKind *kind)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkWidget *icon = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", ICON_SIZE,
                                   "content-height", ICON_SIZE, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, "tooltip-text", kind->doc, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon,
                                   GUINT_TO_POINTER(kind->figure), NULL);
    gtk_box_append(GTK_BOX(content), icon);
    gtk_box_append(GTK_BOX(content), bw_line_new(kind->name, NULL));
    bw_widget_set_name(row, kind->name);
    g_object_set_data_full(G_OBJECT(row), "key", g_strdup(kind->key), g_free);
    g_object_set_data(G_OBJECT(row), "is-block", GINT_TO_POINTER(kind->figure == BW_FIGURE_BLOCK));
    g_object_set_data(G_OBJECT(row), "heading", (gpointer)heading_of(kind));
    return row;
}

static void
update_header(GtkListBoxRow *row, GtkListBoxRow *before, G_GNUC_UNUSED gpointer data)
{
    const char *heading = g_object_get_data(G_OBJECT(row), "heading");

    if (before && heading == g_object_get_data(G_OBJECT(before), "heading"))
        gtk_list_box_row_set_header(row, NULL);
    else if (!gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(row, bw_line_new(heading, "group-heading"));
}

static void
mark(BwKindsPanel *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    if (row && !bw_widget_holds_focus(self) &&
        g_strcmp0(g_object_get_data(G_OBJECT(row), "key"), self->plan->kind) != 0)
        gtk_list_box_unselect_all(self->list);
    gtk_widget_set_sensitive(GTK_WIDGET(self), !self->plan->guest);
}

static void
refresh(BwKindsPanel *self)
{
    if (!self->plan || !self->plan->stage)
        return;

    g_autoptr(GPtrArray) kinds = bw_stage_list_kinds(self->plan->stage);
    g_autofree char *query = g_strstrip(g_utf8_casefold(gtk_editable_get_text(self->search), -1));
    g_autoptr(GString) shape = g_string_new(query);
    BW_EACH(BwKind, kind, kinds)
        g_string_append_printf(shape, "\n%s %d %s", kind->key, kind->figure,
                               kind->doc ? kind->doc : "");
    if (!bw_shape_update(&self->shape, shape))
        return;
    bw_container_clear(self->list);
    /* Those that start with the query come first. */
    for (int pass = 0; pass < 2; pass++) {
        BW_EACH(BwKind, kind, kinds) {
            g_autofree char *name = g_utf8_casefold(kind->name, -1);
            const char *found = strstr(name, query);

            if (found && (found == name) == (pass == 0))
                gtk_list_box_append(self->list, row_new(kind));
        }
    }
}

static void
leave(BwKindsPanel *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->plan));
    gtk_editable_set_text(self->search, "");
}

static void
on_row_activated(BwKindsPanel *self, GtkListBoxRow *row)
{
    bw_plan_set_tool(self->plan,
                     g_object_get_data(G_OBJECT(row), "is-block") ? BW_TOOL_BLOCK : BW_TOOL_PLACE,
                     g_object_get_data(G_OBJECT(row), "key"));
    leave(self);
}

static void
on_search_activated(BwKindsPanel *self)
{
    refresh(self);
    if (gtk_list_box_get_row_at_index(self->list, 0))
        on_row_activated(self, gtk_list_box_get_row_at_index(self->list, 0));
}

GtkWidget *
bw_kinds_panel_new(BwPlan *plan)
{
    BwKindsPanel *self = g_object_new(BW_TYPE_KINDS_PANEL, NULL);

    g_set_weak_pointer(&self->plan, plan);
    g_signal_connect_object(plan->stage, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(bw_stage_get_project(plan->stage), "changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(plan, "state-changed", G_CALLBACK(mark), self, G_CONNECT_SWAPPED);
    refresh(self);
    return GTK_WIDGET(self);
}

static void
bw_kinds_panel_dispose(GObject *object)
{
    BwKindsPanel *self = BW_KINDS_PANEL(object);

    g_clear_weak_pointer(&self->plan);
    g_clear_pointer(&self->shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_KINDS_PANEL);
    G_OBJECT_CLASS(bw_kinds_panel_parent_class)->dispose(object);
}

static void
bw_kinds_panel_class_init(BwKindsPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_kinds_panel_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/bw-kinds-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, BwKindsPanel, search);
    gtk_widget_class_bind_template_child(widget_class, BwKindsPanel, list);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, leave);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
}

static void
bw_kinds_panel_init(BwKindsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_header_func(self->list, update_header, NULL, NULL);
}
