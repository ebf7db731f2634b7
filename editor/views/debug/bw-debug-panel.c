/* Its rows stay while their names do, and only their texts follow the cursor. */
#include "views/debug/debug.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

#define MOST_LINKS 5
#define MOST_VARIABLES 200

typedef struct {
    BwDebugPanel *panel;
    char *name;
    gboolean is_shared;
    GPtrArray *links; /* To its last write, if that is known. */
    GtkLabel *value, *writer;
    GtkWidget *link, *stop;
} Row;

struct _BwDebugPanel {
    AdwBin parent_instance;

    BwDebugger *debugger;
    GPtrArray *links, *rows;
    char *shape;

    BwAgentPicker *picker;
    GtkLabel *why, *behind, *rest;
    GtkBox *link_box, *variables;
};

G_DEFINE_FINAL_TYPE(BwDebugPanel, bw_debug_panel, ADW_TYPE_BIN)

static GtkWidget *
link_button_new(void)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", bw_paragraph_new("", NULL),
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);

    gtk_widget_add_css_class(button, "debug-link");
    gtk_widget_set_cursor_from_name(button, "pointer");
    return button;
}

/* `link` may be NULL. */
static void
show_link(GtkWidget *button, const BwDebugLink *link)
{
    GtkLabel *label = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));

    gtk_widget_set_visible(button, link != NULL);
    if (link && !g_str_equal(link->label, gtk_label_get_text(label))) {
        gtk_label_set_text(label, link->label);
        bw_widget_set_name(button, link->label);
    }
}

/* ---- Why ---- */

static void
on_link_clicked(BwDebugPanel *self, GtkWidget *button)
{
    guint index = 0;

    while ((button = gtk_widget_get_prev_sibling(button)))
        index++;
    if (index < self->links->len)
        bw_debugger_follow_link(self->debugger, self->links->pdata[index]);
}

static void
show_why(BwDebugPanel *self)
{
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->link_box));

    g_ptr_array_set_size(self->links, 0);

    g_autofree char *why = bw_debugger_dup_why(self->debugger, self->links);
    g_auto(GStrv) parts = g_strsplit(why, "\n", 2);
    g_autoptr(GString) rest = g_string_new(*parts ? parts[1] : NULL);

    g_string_replace(rest, "\n", "\n• ", 0);
    bw_label_show(self->why, parts[0]);
    bw_label_show(self->behind, rest->len > 0 ? g_string_prepend(rest, "• ")->str : NULL);
    for (guint i = 0; button; i++, button = gtk_widget_get_next_sibling(button))
        show_link(button, i < self->links->len ? self->links->pdata[i] : NULL);
}

/* ---- Variables ---- */

static void
row_free(gpointer data)
{
    Row *row = data;

    g_ptr_array_unref(row->links);
    g_free(row->name);
    g_free(row);
}

static void
on_writer_clicked(Row *row)
{
    if (row->links->len > 0)
        bw_debugger_follow_link(row->panel->debugger, row->links->pdata[0]);
}

static void
on_stop_clicked(Row *row)
{
    g_autofree char *name = g_strdup(row->name);

    bw_debugger_toggle_variable(row->panel->debugger, name, row->is_shared);
}

static void
add_row(BwDebugPanel *self, const BwVariableState *variable)
{
    g_autofree char *stop_name = g_strdup_printf(_("Stop When %s Changes"), variable->name);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *name = bw_line_new(variable->name, "code");
    Row *row = g_new(Row, 1);

    *row = (Row){
        .panel = self,
        .name = g_strdup(variable->name),
        .is_shared = variable->scope >= BW_SCOPE_GROUP,
        .links = bw_debug_links_new(),
        .value = GTK_LABEL(bw_line_new("", "code")),
        .link = link_button_new(),
        .stop = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "media-record-symbolic",
                             "tooltip-text", stop_name, "has-frame", FALSE, "focus-on-click", FALSE,
                             NULL),
    };
    g_ptr_array_add(self->rows, row);
    bw_widget_set_name(row->stop, stop_name);
    gtk_widget_add_css_class(row->stop, "debug-stop");
    gtk_widget_add_css_class(row->link, "writer");
    gtk_widget_set_tooltip_text(name, variable->type);
    g_object_set(row->value, "hexpand", TRUE, "xalign", 1.0, NULL);
    gtk_box_append(GTK_BOX(line), row->stop);
    gtk_box_append(GTK_BOX(line), name);
    gtk_box_append(GTK_BOX(line), GTK_WIDGET(row->value));
    gtk_box_append(self->variables, line);
    gtk_box_append(self->variables, row->link);
    g_signal_connect_swapped(row->link, "clicked", G_CALLBACK(on_writer_clicked), row);
    g_signal_connect_swapped(row->stop, "clicked", G_CALLBACK(on_stop_clicked), row);
}

static char *
heading_of(const BwVariableState *variable)
{
    static const char *const scopes[] = {
        [BW_SCOPE_AGENT] = N_("Agent"),
        [BW_SCOPE_GROUP] = N_("Group"),
        [BW_SCOPE_WORLD] = N_("World"),
    };

    if (variable->scope != BW_SCOPE_TREE)
        return g_strdup(_(scopes[variable->scope]));
    if (!variable->call)
        return g_strdup_printf(_("Tree %s"), variable->tree);
    return g_strdup_printf(_("Tree %s, called from %s:%u"), variable->tree,
                           variable->call->info->tree, variable->call->info->line);
}

static void
make_rows(BwDebugPanel *self, const BwVariableState *variables, guint count)
{
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) shape = g_string_new(NULL);

    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(headings, heading_of(&variables[i]));
        g_string_append_printf(shape, "%s %s\n", (char *)headings->pdata[i], variables[i].name);
    }
    if (!bw_shape_update(&self->shape, shape))
        return;
    bw_container_clear(self->variables);
    g_ptr_array_set_size(self->rows, 0);
    for (guint i = 0; i < count; i++) {
        if (i == 0 || !g_str_equal(headings->pdata[i], headings->pdata[i - 1]))
            gtk_box_append(self->variables, bw_line_new(headings->pdata[i], "group-heading"));
        add_row(self, &variables[i]);
    }
}

static void
show_row(Row *row, const BwVariableState *variable)
{
    g_autofree char *writer = bw_write_describe(&variable->write);

    if (!g_str_equal(gtk_label_get_text(row->value), variable->value)) {
        gtk_label_set_text(row->value, variable->value);
        gtk_widget_set_tooltip_text(GTK_WIDGET(row->value), variable->value);
    }
    g_ptr_array_set_size(row->links, 0);
    show_link(row->link, bw_debug_links_add_write(row->links, writer, &variable->write)
                             ? row->links->pdata[0]
                             : NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->stop),
                                 bw_debugger_watches(row->panel->debugger, row->name));
}

static void
show_variables(BwDebugPanel *self)
{
    g_autoptr(GArray) all = bw_debugger_list_variables(self->debugger);
    const BwVariableState *variables = (gpointer)all->data;
    const guint count = MIN(all->len, MOST_VARIABLES), rest = all->len - count;
    g_autofree char *more =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);

    make_rows(self, variables, count);
    for (guint i = 0; i < count; i++)
        show_row(self->rows->pdata[i], &variables[i]);
    bw_label_show(self->rest, count == 0 ? _("None") : rest > 0 ? more : NULL);
}

/* ---- The whole ---- */

static void
update(BwDebugPanel *self)
{
    BwDebugSession *session = self->debugger ? bw_debugger_get_session(self->debugger) : NULL;

    if (!session || !gtk_widget_get_mapped(GTK_WIDGET(self)) || bw_debug_session_is_busy(session))
        return;
    show_why(self);
    show_variables(self);
}

void
bw_debug_panel_pick_agent(BwDebugPanel *self)
{
    bw_agent_picker_open(self->picker);
}

void
bw_debug_panel_bind(BwDebugPanel *self, BwDebugger *debugger)
{
    self->debugger = g_object_ref(debugger);
    bw_agent_picker_bind(self->picker, debugger);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
}

static void
bw_debug_panel_dispose(GObject *object)
{
    BwDebugPanel *self = BW_DEBUG_PANEL(object);

    g_clear_object(&self->debugger);
    g_clear_pointer(&self->links, g_ptr_array_unref);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_DEBUG_PANEL);
    G_OBJECT_CLASS(bw_debug_panel_parent_class)->dispose(object);
}

static void
bw_debug_panel_class_init(BwDebugPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_debug_panel_dispose;
    g_type_ensure(BW_TYPE_AGENT_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/debug/bw-debug-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, BwDebugPanel, picker);
    gtk_widget_class_bind_template_child(widget_class, BwDebugPanel, why);
    gtk_widget_class_bind_template_child(widget_class, BwDebugPanel, behind);
    gtk_widget_class_bind_template_child(widget_class, BwDebugPanel, rest);
    gtk_widget_class_bind_template_child(widget_class, BwDebugPanel, link_box);
    gtk_widget_class_bind_template_child(widget_class, BwDebugPanel, variables);
}

static void
bw_debug_panel_init(BwDebugPanel *self)
{
    self->links = bw_debug_links_new();
    self->rows = g_ptr_array_new_with_free_func(row_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < MOST_LINKS; i++) {
        GtkWidget *button = link_button_new();

        show_link(button, NULL);
        gtk_box_append(self->link_box, button);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_link_clicked), self);
    }
}
