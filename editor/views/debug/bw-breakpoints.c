/* The list of breakpoints, each with what it stops at. */
#include "views/debug/debug.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

#define LONGEST_NAME 20

static const struct {
    BwBreakOn on;
    gboolean of_variable;
    const char *label;
} occasions[] = {
    { BW_BREAK_START, FALSE, N_("Starts") },   { BW_BREAK_SUCCESS, FALSE, N_("Succeeds") },
    { BW_BREAK_FAILURE, FALSE, N_("Fails") },  { BW_BREAK_HALT, FALSE, N_("Is halted") },
    { BW_BREAK_WRITE, TRUE, N_("By a tree") }, { BW_BREAK_SET, TRUE, N_("By the game") },
};

typedef struct {
    BwBreakpoints *list;
    guint number;
    GtkCheckButton *checks[G_N_ELEMENTS(occasions)]; /* NULL where it does not apply. */
    GtkCheckButton *only;
} Row;

struct _BwBreakpoints {
    AdwBin parent_instance;

    BwDebugger *debugger;
    GPtrArray *rows;
    char *shape;
    gboolean showing; /* Widgets are being set from the model. */

    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(BwBreakpoints, bw_breakpoints, ADW_TYPE_BIN)

static void
on_toggled(Row *row)
{
    BwBreakOn on = 0;

    if (row->list->showing)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(occasions); i++) {
        if (row->checks[i] && gtk_check_button_get_active(row->checks[i]))
            on |= occasions[i].on;
    }
    bw_debugger_change_stop(row->list->debugger, row->number, on,
                            gtk_check_button_get_active(row->only));
}

static void
on_remove_clicked(Row *row)
{
    bw_debugger_remove_stop(row->list->debugger, row->number);
}

static void
on_row_activated(BwBreakpoints *self, GtkListBoxRow *row)
{
    const BwDebugStop *stop =
        bw_debugger_get_stops(self->debugger)->pdata[gtk_list_box_row_get_index(row)];

    bw_debugger_follow_link(self->debugger, &(BwDebugLink){ .tree = stop->tree, .id = stop->id });
}

static GtkCheckButton *
add_check(Row *row, GtkBox *line, const char *label)
{
    GtkWidget *check = gtk_check_button_new_with_label(label);

    gtk_widget_set_focus_on_click(check, FALSE);
    gtk_box_append(line, check);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), row);
    return GTK_CHECK_BUTTON(check);
}

static void
add_row(BwBreakpoints *self, const BwDebugStop *stop)
{
    g_autofree char *removal = g_strdup_printf(_("Remove the Breakpoint at %s"), stop->title);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *title = bw_line_new(stop->title, stop->variable ? "code" : NULL);
    GtkWidget *remove = bw_icon_button_new("user-trash-symbolic", removal);
    GtkWidget *widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
    Row *row = g_new0(Row, 1);

    row->list = self;
    row->number = stop->number;
    g_ptr_array_add(self->rows, row);
    gtk_widget_set_hexpand(title, TRUE);
    gtk_widget_set_tooltip_text(title, stop->title);
    gtk_box_append(line, title);
    for (guint i = 0; i < G_N_ELEMENTS(occasions); i++) {
        if (occasions[i].of_variable == (stop->variable != NULL))
            row->checks[i] = add_check(row, line, _(occasions[i].label));
    }
    row->only = add_check(row, line, _("One agent"));
    gtk_box_append(line, remove);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove_clicked), row);
    bw_widget_set_name(widget, stop->title);
    gtk_list_box_append(self->list, widget);
}

static void
show_row(BwBreakpoints *self, const Row *row, const BwDebugStop *stop)
{
    const char *agent =
        stop->agent_name ? stop->agent_name : bw_debugger_get_agent_name(self->debugger);
    g_autofree char *start =
        g_utf8_substring(agent, 0, MIN(g_utf8_strlen(agent, -1), LONGEST_NAME));
    g_autofree char *label = g_strdup_printf(_("Only %s"), start);

    for (guint i = 0; i < G_N_ELEMENTS(occasions); i++) {
        if (row->checks[i])
            gtk_check_button_set_active(row->checks[i], (stop->on & occasions[i].on) != 0);
    }
    gtk_widget_set_visible(GTK_WIDGET(row->only), *agent != '\0');
    gtk_check_button_set_active(row->only, stop->agent_name != NULL);
    if (!g_str_equal(label, gtk_check_button_get_label(row->only)))
        gtk_check_button_set_label(row->only, label);
}

static void
update(BwBreakpoints *self)
{
    const GPtrArray *stops = bw_debugger_get_stops(self->debugger);
    g_autoptr(GString) shape = g_string_new(NULL);

    self->showing = TRUE;
    BW_EACH(BwDebugStop, stop, stops)
        g_string_append_printf(shape, "%u ", stop->number);
    if (bw_shape_update(&self->shape, shape)) {
        bw_container_clear(self->list);
        g_ptr_array_set_size(self->rows, 0);
        BW_EACH(BwDebugStop, stop, stops)
            add_row(self, stop);
    }
    for (guint i = 0; i < stops->len; i++)
        show_row(self, self->rows->pdata[i], stops->pdata[i]);
    self->showing = FALSE;
}

void
bw_breakpoints_bind(BwBreakpoints *self, BwDebugger *debugger)
{
    self->debugger = g_object_ref(debugger);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

static void
bw_breakpoints_dispose(GObject *object)
{
    BwBreakpoints *self = BW_BREAKPOINTS(object);

    g_clear_object(&self->debugger);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_BREAKPOINTS);
    G_OBJECT_CLASS(bw_breakpoints_parent_class)->dispose(object);
}

static void
bw_breakpoints_class_init(BwBreakpointsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_breakpoints_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/debug/bw-breakpoints.ui");
    gtk_widget_class_bind_template_child(widget_class, BwBreakpoints, list);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void
bw_breakpoints_init(BwBreakpoints *self)
{
    self->rows = g_ptr_array_new_with_free_func(g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
}
