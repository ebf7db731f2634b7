/* A button with the chosen agent's name, which opens a list of all with a search. The list is of
   the moment in which it opened, so that rows do not slip from under the pointer. */
#include "views/debug/debug.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    bw_agent_id id;
    char *name, *tree;
    char *words; /* Both, for searching. */
} Entry;

struct _BwAgentPicker {
    AdwBin parent_instance;

    BwDebugger *debugger;
    GArray *entries;
    GArray *matches; /* guint: the entry of each row. */

    GtkMenuButton *button;
    GtkLabel *name, *count;
    GtkEditable *search;
    GtkListView *list;
    GtkStringList *names;
    GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE(BwAgentPicker, bw_agent_picker, ADW_TYPE_BIN)

static void
clear_entry(gpointer data)
{
    Entry *entry = data;

    g_free(entry->name);
    g_free(entry->tree);
    g_free(entry->words);
}

static const Entry *
entry_at(BwAgentPicker *self, guint row)
{
    return &g_array_index(self->entries, Entry, g_array_index(self->matches, guint, row));
}

static gboolean
has_all(const char *words, GStrv wanted)
{
    while (*wanted && strstr(words, *wanted))
        wanted++;
    return !*wanted;
}

static void
filter(BwAgentPicker *self)
{
    g_autofree char *query = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    g_auto(GStrv) wanted = g_strsplit(query, " ", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    gtk_string_list_splice(self->names, 0, self->matches->len, NULL);
    g_array_set_size(self->matches, 0);
    for (guint i = 0; i < self->entries->len; i++) {
        const Entry *entry = &g_array_index(self->entries, Entry, i);

        if (has_all(entry->words, wanted)) {
            g_array_append_val(self->matches, i);
            g_ptr_array_add(names, entry->name);
        }
    }
    g_ptr_array_add(names, NULL);
    gtk_string_list_splice(self->names, 0, 0, (const char *const *)names->pdata);

    g_autofree char *count = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u of %u agent", "%u of %u agents", self->entries->len),
        self->matches->len, self->entries->len);
    gtk_label_set_text(self->count, count);
}

static void
on_shown(BwAgentPicker *self)
{
    BwDebugSession *session = bw_debugger_get_session(self->debugger);
    const GArray *agents = session ? bw_debug_session_get_agents(session) : NULL;

    gtk_editable_set_text(self->search, "");
    gtk_string_list_splice(self->names, 0, self->matches->len, NULL);
    g_array_set_size(self->matches, 0);
    g_array_set_size(self->entries, 0);
    for (guint i = 0; agents && i < agents->len; i++) {
        const BwDebugAgent *agent = &g_array_index(agents, BwDebugAgent, i);
        g_autofree char *words = g_strconcat(agent->name, " ", agent->tree, NULL);
        const Entry entry = { agent->id, g_strdup(agent->name), g_strdup(agent->tree),
                              g_utf8_casefold(words, -1) };

        g_array_append_val(self->entries, entry);
    }
    filter(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void
choose(BwAgentPicker *self, guint row)
{
    if (row >= self->matches->len)
        return;
    gtk_menu_button_popdown(self->button);
    if (bw_debugger_get_session(self->debugger))
        bw_debugger_choose(self->debugger, entry_at(self, row)->id);
}

static gboolean
on_search_key(BwAgentPicker *self, guint keyval)
{
    const guint row = gtk_single_selection_get_selected(self->selection);
    const guint next = keyval == GDK_KEY_Down ? row + 1 : row - 1;

    if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter) {
        choose(self, row);
    } else if (keyval == GDK_KEY_Escape) {
        gtk_menu_button_popdown(self->button);
    } else if (keyval != GDK_KEY_Down && keyval != GDK_KEY_Up) {
        return GDK_EVENT_PROPAGATE;
    } else if (next < self->matches->len) {
        gtk_single_selection_set_selected(self->selection, next);
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", next);
    }
    return GDK_EVENT_STOP;
}

static void
set_up_row(G_GNUC_UNUSED BwAgentPicker *self, GtkListItem *item)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "can-target", FALSE, NULL);
    GtkWidget *name = bw_line_new("", NULL);

    gtk_widget_set_hexpand(name, TRUE);
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row), bw_line_new("", "detail"));
    gtk_list_item_set_child(item, row);
}

static void
bind_row(BwAgentPicker *self, GtkListItem *item)
{
    const Entry *entry = entry_at(self, gtk_list_item_get_position(item));
    GtkWidget *row = gtk_list_item_get_child(item);

    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), entry->name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), entry->tree);
}

static void
update(BwAgentPicker *self)
{
    const char *name = bw_debugger_get_agent_name(self->debugger);

    bw_label_show(self->name, *name ? name : _("No Agent"));
}

void
bw_agent_picker_open(BwAgentPicker *self)
{
    gtk_menu_button_popup(self->button);
}

void
bw_agent_picker_bind(BwAgentPicker *self, BwDebugger *debugger)
{
    self->debugger = g_object_ref(debugger);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

static void
bw_agent_picker_dispose(GObject *object)
{
    BwAgentPicker *self = BW_AGENT_PICKER(object);

    g_clear_object(&self->debugger);
    /* Or both the template and the bin would unparent it. */
    adw_bin_set_child(ADW_BIN(self), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_AGENT_PICKER);
    g_clear_pointer(&self->entries, g_array_unref);
    g_clear_pointer(&self->matches, g_array_unref);
    G_OBJECT_CLASS(bw_agent_picker_parent_class)->dispose(object);
}

static void
bw_agent_picker_class_init(BwAgentPickerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_agent_picker_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/debug/bw-agent-picker.ui");
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, button);
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, name);
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, count);
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, search);
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, list);
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, names);
    gtk_widget_class_bind_template_child(widget_class, BwAgentPicker, selection);
    gtk_widget_class_bind_template_callback(widget_class, filter);
    gtk_widget_class_bind_template_callback(widget_class, on_shown);
    gtk_widget_class_bind_template_callback(widget_class, choose);
    gtk_widget_class_bind_template_callback(widget_class, on_search_key);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
}

static void
bw_agent_picker_init(BwAgentPicker *self)
{
    self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    self->matches = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_set_clear_func(self->entries, clear_entry);
    gtk_widget_init_template(GTK_WIDGET(self));
    bw_widget_set_name(self->button, _("Agent"));
}
