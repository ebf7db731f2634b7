/* Rename, extract, inline and find uses. Each starts from the selection. */
#include "model/refactoring.h"
#include "views/widgets.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

/* A dialog is modal, but a file may be reloaded under it. So it keeps a place in the list of the
   selection's subjects, and the name that was there. */
static const BwSubject *
find_chosen(BwWindow *self, const GArray *subjects, GError **error)
{
    if (self->subject_index < subjects->len) {
        const BwSubject *subject = &g_array_index(subjects, BwSubject, self->subject_index);

        if (g_str_equal(bw_subject_name(subject), self->subject_name))
            return subject;
    }
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The file has changed meanwhile."));
    return NULL;
}

static GArray *
list_subjects(BwWindow *self)
{
    const BwElement *selection = self->draft ? bw_draft_get_selection(self->draft) : NULL;

    return selection ? bw_project_list_subjects(self->project, selection)
                     : g_array_new(FALSE, FALSE, sizeof(BwSubject));
}

static gboolean
rename_to(BwWindow *self, const char *name, GError **error)
{
    g_autoptr(GArray) subjects = list_subjects(self);
    const BwSubject *subject = find_chosen(self, subjects, error);

    return subject && (g_str_equal(name, self->subject_name) ||
                       bw_project_rename(self->project, subject, name, error));
}

static void
show_uses(BwWindow *self, const BwSubject *subject)
{
    GPtrArray *findings = bw_project_find_uses(self->project, NULL, subject);
    g_autofree char *title = g_strdup_printf(_("Uses (%u)"), findings->len);

    bw_problems_show(self->uses, findings, findings->len);
    gtk_stack_page_set_title(self->uses_page, title);
    gtk_stack_page_set_visible(self->uses_page, TRUE);
    gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->uses));
    bw_problems_focus(self->uses);
}

static void
act_on(BwWindow *self, const char *action, guint index)
{
    g_autoptr(GArray) subjects = list_subjects(self);

    if (index >= subjects->len)
        return;

    const BwSubject *subject = &g_array_index(subjects, BwSubject, index);
    if (g_str_equal(action, "win.find-uses")) {
        show_uses(self, subject);
        return;
    }

    g_autofree char *heading = g_strdup_printf(_("Rename “%s”"), bw_subject_name(subject));
    g_free(self->subject_name);
    self->subject_name = g_strdup(bw_subject_name(subject));
    self->subject_index = index;
    bw_window_ask_name(self, heading, _("Its uses change with it, in all files of the project."),
                       _("_Rename"), self->subject_name, rename_to);
}

static void
on_subject_picked(BwWindow *self, const char *response, GObject *dialog)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(g_object_get_data(dialog, "list"));

    if (row && g_str_equal(response, "accept"))
        act_on(self, g_object_get_data(dialog, "action"), (guint)gtk_list_box_row_get_index(row));
}

static void
accept_dialog(GtkWidget *dialog)
{
    gtk_widget_activate_default(dialog);
}

static void
ask_which(BwWindow *self, const char *action, const GArray *subjects)
{
    gboolean renames = g_str_equal(action, "win.rename");
    AdwMessageDialog *dialog =
        bw_window_question_new(self, renames ? _("Rename Which?") : _("Find the Uses of Which?"),
                               NULL, G_CALLBACK(on_subject_picked));
    GtkListBox *list =
        g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, NULL);

    for (guint i = 0; i < subjects->len; i++) {
        const char *name = bw_subject_name(&g_array_index(subjects, BwSubject, i));
        GtkWidget *row =
            g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", bw_line_new(name, NULL), NULL);

        bw_widget_set_name(row, name);
        gtk_list_box_append(list, row);
    }
    bw_widget_set_name(list, _("Names"));
    gtk_widget_add_css_class(GTK_WIDGET(list), "navigation-sidebar");
    g_signal_connect_swapped(list, "row-activated", G_CALLBACK(accept_dialog), dialog);
    g_object_set_data(G_OBJECT(dialog), "list", list);
    g_object_set_data_full(G_OBJECT(dialog), "action", g_strdup(action), g_free);
    adw_message_dialog_set_extra_child(
        dialog,
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "min-content-height",
                     (int)MIN(subjects->len, 8) * 34 + 12, "max-content-height", 320, NULL));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "accept",
                                     renames ? _("_Rename…") : _("_Find"), NULL);
    adw_message_dialog_set_default_response(dialog, "accept");
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, 0));
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_row_at_index(list, 0)));
}

static void
activate_on_name(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);

    if (self->level) {
        bw_window_activate_in_level(self, action);
        return;
    }
    bw_project_refresh(self->project);

    g_autoptr(GArray) subjects = list_subjects(self);
    if (subjects->len == 0)
        bw_window_toast(self, _("Select a declaration of your own, or a node that uses one"));
    else if (subjects->len == 1)
        act_on(self, action, 0);
    else
        ask_which(self, action, subjects);
}

static gboolean
extract_as(BwWindow *self, const char *name, GError **error)
{
    const BwElement *node = bw_draft_get_selection(self->draft);

    return !bw_element_is_in_graph(node) || bw_project_extract(self->project, node, name, error);
}

static void
activate_on_node(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);
    const BwElement *node = bw_draft_get_selection(self->draft);
    g_autoptr(GError) error = NULL;

    if (!bw_element_is_in_graph(node))
        bw_window_toast(self, _("Select a node first"));
    else if (g_str_equal(action, "win.extract-tree"))
        bw_window_ask_name(self, _("Extract as a Tree"),
                           _("The branch becomes a tree of this name. The variables that it "
                             "shares with this tree become its ports."),
                           _("_Extract"), "", extract_as);
    else if (!bw_project_inline(self->project, node, &error))
        bw_window_tell(self, _("Could Not Inline the Tree"), error->message);
}

void
bw_window_install_refactor_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.rename", NULL, activate_on_name);
    gtk_widget_class_install_action(class, "win.find-uses", NULL, activate_on_name);
    gtk_widget_class_install_action(class, "win.extract-tree", NULL, activate_on_node);
    gtk_widget_class_install_action(class, "win.inline-tree", NULL, activate_on_node);
}
