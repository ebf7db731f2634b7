#include "views/bw-blackboard.h"

#include "language/language.h"
#include "model/declare.h"
#include "model/literals.h"
#include "model/scope.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

struct _BwBlackboard {
    AdwBin parent_instance;

    BwDraft *draft;
    GPtrArray *variables; /* BwVariable, one for each row. */
    char *shape;
    guint rebuild_source;

    GtkWidget *add;
    GtkListBox *list;
};

static guint edit_signal;

G_DEFINE_FINAL_TYPE(BwBlackboard, bw_blackboard, ADW_TYPE_BIN)

static gboolean
is_own(BwBlackboard *self, const BwVariable *variable)
{
    return variable->element->document == bw_draft_get_document(self->draft);
}

/* ---- Actions ---- */

static void
activate_on_row(GtkWidget *widget, const char *action, GVariant *parameter)
{
    BwBlackboard *self = BW_BLACKBOARD(widget);
    guint index = g_variant_get_uint32(parameter);

    if (index >= self->variables->len || !is_own(self, self->variables->pdata[index]))
        return;

    const BwVariable *variable = self->variables->pdata[index];
    if (g_str_equal(action, "blackboard.rename") || g_str_equal(action, "blackboard.find-uses")) {
        g_autofree char *windows = g_strconcat("win", strchr(action, '.'), NULL);

        bw_draft_select(self->draft, variable->element);
        gtk_widget_activate_action(widget, windows, NULL);
    } else if (g_str_equal(action, "blackboard.edit")) {
        g_signal_emit(self, edit_signal, 0, variable->element);
    } else {
        gtk_widget_grab_focus(self->add);
        bw_draft_apply(self->draft, bw_command_new_remove_member(
                                        variable->element, bw_draft_get_selection(self->draft)));
    }
}

static void
on_row_activated(BwBlackboard *self, GtkListBoxRow *row)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "blackboard.edit", "u",
                               (guint)gtk_list_box_row_get_index(row));
}

static void
activate_add(GtkWidget *widget, const char *action, GVariant *parameter)
{
    BwBlackboard *self = BW_BLACKBOARD(widget);
    const char *what = g_variant_get_string(parameter, NULL);
    gboolean shared = g_str_equal(action, "blackboard.add-shared");
    const BwElement *parent = shared ? bw_document_root(bw_draft_get_document(self->draft))
                                     : bw_draft_get_tree(self->draft);
    BwAddress added;
    BwCommand *command = bw_command_new_member(bw_draft_get_unit(self->draft), parent,
                                               shared ? "var" : what, &added);

    if (shared && !g_str_equal(what, "agent"))
        bw_command_also_set(command, &added, "scope", what);
    if (bw_draft_apply(self->draft, command))
        g_signal_emit(self, edit_signal, 0,
                      bw_address_find(&added, bw_draft_get_document(self->draft)));
}

static void
activate_focus(GtkWidget *widget, G_GNUC_UNUSED const char *action,
               G_GNUC_UNUSED GVariant *parameter)
{
    gtk_widget_grab_focus(BW_BLACKBOARD(widget)->add);
}

/* ---- Rows ---- */

static void
fill_menu(GtkMenuButton *button, G_GNUC_UNUSED gpointer data)
{
    GtkWidget *row = gtk_widget_get_ancestor(GTK_WIDGET(button), GTK_TYPE_LIST_BOX_ROW);
    guint index = (guint)gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
    g_autoptr(GMenu) menu = g_menu_new();

    bw_menu_add_item(menu, _("_Edit"), "blackboard.edit", index);
    bw_menu_add_item(menu, _("_Rename…"), "blackboard.rename", index);
    bw_menu_add_item(menu, _("Find _Uses"), "blackboard.find-uses", index);
    bw_menu_add_item(menu, _("Re_move"), "blackboard.remove", index);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* Its type, and its first value if it names one. */
static char *
describe(const BwVariable *variable)
{
    const char *value = bw_element_get(variable->element, "value");
    g_autofree char *type = bw_trimmed(bw_element_get(variable->element, "type"));

    if (!value)
        value = bw_element_get(variable->element, "default");
    return value ? g_strdup_printf("%s = %s", type, value) : g_steal_pointer(&type);
}

static char *
explain(BwBlackboard *self, const BwVariable *variable)
{
    g_autofree char *detail = describe(variable);
    g_autofree char *file =
        g_filename_display_basename(bw_document_path(variable->element->document));
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s · %s", bw_variable_home(variable), detail);
    if (variable->doc.text)
        g_string_append_printf(text, "\n%s", bw_translate_doc(variable->doc));
    if (!is_own(self, variable))
        g_string_append_printf(g_string_append_c(text, '\n'), _("Declared in %s"), file);
    return g_string_free(text, FALSE);
}

static GtkWidget *
row_new(BwBlackboard *self, const BwVariable *variable)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    g_autofree char *detail = describe(variable);
    g_autofree char *help = explain(self, variable);
    g_autofree char *menu_name = g_strdup_printf(_("Menu for %s"), variable->name);
    GtkWidget *detail_label = bw_line_new(detail, "detail");
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", help,
                                  "activatable", is_own(self, variable), NULL);

    g_object_set(detail_label, "hexpand", TRUE, "xalign", 1.0, "max-width-chars", 8, NULL);
    gtk_box_append(box, bw_line_new(variable->name, "code"));
    gtk_box_append(box, detail_label);
    if (is_own(self, variable))
        gtk_box_append(box, bw_menu_button_new("view-more-symbolic", menu_name, fill_menu, NULL));
    bw_widget_set_name(row, variable->name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help,
                                   -1);
    g_object_set_data(G_OBJECT(row), "home", (gpointer)bw_variable_home(variable));
    return row;
}

static void
update_header(GtkListBoxRow *row, GtkListBoxRow *before, G_GNUC_UNUSED gpointer data)
{
    const char *home = g_object_get_data(G_OBJECT(row), "home");

    if (!home || (before && g_str_equal(home, g_object_get_data(G_OBJECT(before), "home"))))
        gtk_list_box_row_set_header(row, NULL);
    else if (!gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(row, bw_line_new(home, "group-heading"));
}

static gboolean
rebuild(gpointer data)
{
    BwBlackboard *self = data;

    self->rebuild_source = 0;
    if (bw_widget_holds_focus(self->list))
        gtk_widget_grab_focus(self->add);
    bw_container_clear(self->list);
    for (guint i = 0; i < MIN(self->variables->len, BW_MOST_ROWS); i++)
        gtk_list_box_append(self->list, row_new(self, self->variables->pdata[i]));
    if (self->variables->len > BW_MOST_ROWS)
        gtk_list_box_append(self->list, bw_rest_row_new(self->variables->len));
    return G_SOURCE_REMOVE;
}

static void
refresh(BwBlackboard *self)
{
    const BwElement *tree = bw_draft_get_tree(self->draft);
    BwScope scope = bw_scope_of(bw_draft_get_unit(self->draft), tree);
    g_autoptr(GString) shape = g_string_new(NULL);

    g_clear_pointer(&self->variables, g_ptr_array_unref);
    self->variables = bw_scope_variables(&scope);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "blackboard.add-local", tree != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "blackboard.add-port",
                                  tree && !bw_element_get(tree, "on"));
    g_string_append_printf(shape, "%u\n", self->variables->len);
    for (guint i = 0; i < MIN(self->variables->len, BW_MOST_ROWS); i++) {
        const BwVariable *variable = self->variables->pdata[i];
        g_autofree char *help = explain(self, variable);

        g_string_append_printf(shape, "%s %s\n", variable->name, help);
    }
    /* Not at once: it may be a row's own menu that has made the change. */
    if (bw_shape_update(&self->shape, shape) && !self->rebuild_source)
        self->rebuild_source = g_idle_add_full(G_PRIORITY_HIGH, rebuild, self, NULL);
}

/* ---- The object ---- */

void
bw_blackboard_bind(BwBlackboard *self, BwDraft *draft)
{
    self->draft = g_object_ref(draft);
    g_signal_connect_object(draft, "selection-changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    refresh(self);
}

static void
bw_blackboard_dispose(GObject *object)
{
    BwBlackboard *self = BW_BLACKBOARD(object);

    g_clear_handle_id(&self->rebuild_source, g_source_remove);
    g_clear_object(&self->draft);
    g_clear_pointer(&self->shape, g_free);
    g_clear_pointer(&self->variables, g_ptr_array_unref);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_BLACKBOARD);
    G_OBJECT_CLASS(bw_blackboard_parent_class)->dispose(object);
}

static void
bw_blackboard_class_init(BwBlackboardClass *class)
{
    static const struct {
        const char *name, *parameter;
        GtkWidgetActionActivateFunc activate;
    } actions[] = {
        { "blackboard.edit", "u", activate_on_row },
        { "blackboard.rename", "u", activate_on_row },
        { "blackboard.find-uses", "u", activate_on_row },
        { "blackboard.remove", "u", activate_on_row },
        { "blackboard.add-local", "s", activate_add },
        { "blackboard.add-shared", "s", activate_add },
        { "blackboard.add-port", "s", activate_add },
        { "blackboard.focus", NULL, activate_focus },
    };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_blackboard_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-blackboard.ui");
    gtk_widget_class_bind_template_child(widget_class, BwBlackboard, add);
    gtk_widget_class_bind_template_child(widget_class, BwBlackboard, list);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i].name, actions[i].parameter,
                                        actions[i].activate);
    edit_signal = g_signal_new("edit", BW_TYPE_BLACKBOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
bw_blackboard_init(BwBlackboard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    bw_widget_set_name(self->add, _("Add to Blackboard"));
    gtk_list_box_set_header_func(self->list, update_header, NULL, NULL);
}
