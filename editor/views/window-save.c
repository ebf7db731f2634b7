/* Saving and closing without losing anyone's work. */
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED_FILES 8

static void go_on_saving(BwWindow *self);

static gboolean
destroy_when_idle(gpointer window)
{
    gtk_window_destroy(window);
    return G_SOURCE_REMOVE;
}

/* Not at once: the dialog that is answering would go with its parent, in mid-signal. */
static void
close_without_asking(BwWindow *self)
{
    g_idle_add_full(G_PRIORITY_HIGH, destroy_when_idle, g_object_ref(self), g_object_unref);
}

/* ---- The queue of drafts to save ---- */

static void
stop_saving(BwWindow *self)
{
    g_ptr_array_set_size(self->unsaved, 0);
    self->after_saving = BW_THEN_NOTHING;
    /* All at once, since one file of several may not compile without the others. */
    if (self->saved->len > 0)
        bw_debugger_send_saved(self->debugger, self->saved);
    g_ptr_array_set_size(self->saved, 0);
}

static void
queue_modified(BwWindow *self)
{
    BW_EACH(BwDraft, draft, bw_project_get_drafts(self->project)) {
        if (bw_draft_is_modified(draft))
            g_ptr_array_add(self->unsaved, g_object_ref(draft));
    }
}

GPtrArray *
bw_window_list_unsaved(BwWindow *self)
{
    GPtrArray *drafts = self->level ? bw_stage_list_drafts(bw_level_page_get_stage(self->level))
                                    : g_ptr_array_new();

    if (self->draft && !self->level)
        g_ptr_array_add(drafts, self->draft);
    for (guint i = drafts->len; i-- > 0;) {
        if (!bw_draft_is_modified(drafts->pdata[i]))
            g_ptr_array_remove_index(drafts, i);
    }
    bw_project_add_partners(self->project, drafts);
    return drafts;
}

/* The first draft of the queue is saved, or is not to be. */
static void
pass_first(BwWindow *self)
{
    g_autoptr(BwDraft) draft = g_ptr_array_steal_index(self->unsaved, 0);

    if (self->after_saving == BW_THEN_CLOSE_TAB)
        bw_window_remove_tab(self, draft);
    go_on_saving(self);
}

static gboolean
write_draft(BwWindow *self, BwDraft *draft, const char *path, GError **error)
{
    BwDraft *other = bw_project_find(self->project, path);

    if (other && other != draft && bw_draft_get_path(other) && bw_window_find_tab(self, other)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BUSY,
                            _("That file is open in another tab."));
        return FALSE;
    }
    return bw_draft_save(draft, path, error);
}

static void
save_first_to(BwWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (!path || self->unsaved->len == 0) {
        stop_saving(self);
    } else if (write_draft(self, self->unsaved->pdata[0], path, &error)) {
        const char *written = bw_draft_get_path(self->unsaved->pdata[0]);

        g_ptr_array_add(self->saved, bw_real_path(written));
        bw_window_adopt_folder_of(self, written);
        bw_project_settle(self->project);
        pass_first(self);
    } else {
        g_autofree char *name = g_filename_display_basename(path);
        g_autofree char *heading = g_strdup_printf(_("Could Not Save “%s”"), name);
        g_autofree char *reason =
            g_strconcat(error->message, "\n\n",
                        _("Your work is still here. Use Save As to put it elsewhere."), NULL);

        bw_window_show_draft(self, self->unsaved->pdata[0]);
        stop_saving(self);
        bw_window_tell(self, heading, reason);
    }
}

static void
ask_where(BwWindow *self, BwDraft *draft)
{
    g_autofree char *folder = bw_window_dup_start_folder(self, draft);
    g_autofree char *name = bw_draft_dup_name(draft);

    bw_window_show_draft(self, draft);
    bw_window_choose(self, _("Save As"), GTK_FILE_CHOOSER_ACTION_SAVE, folder, name, save_first_to);
}

/* ---- A file that another program has changed ---- */

static void
reload(BwWindow *self, BwDraft *draft)
{
    g_autofree char *name = bw_draft_dup_name(draft);
    g_autofree char *heading = g_strdup_printf(_("Could Not Reload “%s”"), name);
    g_autoptr(GError) error = NULL;

    if (!bw_draft_reload(draft, &error))
        bw_window_tell(self, heading, error->message);
}

static AdwMessageDialog *
conflict_question_new(BwWindow *self, BwDraft *draft, const char *body, GCallback on_answer)
{
    g_autofree char *name = bw_draft_dup_name(draft);
    g_autofree char *heading = g_strdup_printf(_("“%s” Has Changed on Disk"), name);
    AdwMessageDialog *dialog = bw_window_question_new(self, heading, body, on_answer);

    bw_window_show_draft(self, draft);
    g_object_set_data_full(G_OBJECT(dialog), "draft", g_object_ref(draft), g_object_unref);
    bw_window_find_tab(self, draft)->in_conflict = TRUE;
    return dialog;
}

static void
on_conflict_answered(BwWindow *self, const char *response, GObject *dialog)
{
    BwTab *tab = bw_window_find_tab(self, g_object_get_data(dialog, "draft"));

    if (!tab)
        return;
    tab->in_conflict = FALSE;
    if (g_str_equal(response, "reload"))
        reload(self, tab->draft);
}

/* Keeping one's own text decides nothing yet: a save asks again before it overwrites. */
void
bw_window_on_conflict(BwWindow *self, BwDraft *draft)
{
    if (bw_window_ensure_tab(self, draft)->in_conflict)
        return;

    AdwMessageDialog *dialog = conflict_question_new(
        self, draft,
        bw_draft_is_modified(draft)
            ? _("Reloading it replaces your unsaved changes. Undo brings them back.")
            : _("It cannot be read as it is now. The editor still has the earlier version."),
        G_CALLBACK(on_conflict_answered));
    adw_message_dialog_add_responses(dialog, "close", _("_Keep Mine"), "reload", _("_Reload"),
                                     NULL);
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void
on_overwrite_answered(BwWindow *self, const char *response, GObject *dialog)
{
    BwDraft *draft = g_object_get_data(dialog, "draft");

    on_conflict_answered(self, response, dialog);
    if (g_str_equal(response, "overwrite"))
        save_first_to(self, bw_draft_get_path(draft));
    else
        stop_saving(self);
}

static void
ask_to_overwrite(BwWindow *self, BwDraft *draft)
{
    AdwMessageDialog *dialog = conflict_question_new(
        self, draft, _("Saving would replace what another program has written there."),
        G_CALLBACK(on_overwrite_answered));

    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "reload", _("_Reload"),
                                     "overwrite", _("_Overwrite"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "overwrite", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void
go_on_saving(BwWindow *self)
{
    if (self->unsaved->len == 0) {
        if (self->after_saving == BW_THEN_CLOSE_WINDOW)
            close_without_asking(self);
        stop_saving(self);
        return;
    }

    BwDraft *draft = self->unsaved->pdata[0];
    const char *path = bw_draft_get_path(draft);
    if (!path)
        ask_where(self, draft);
    else if (g_file_test(path, G_FILE_TEST_EXISTS) && bw_draft_is_outdated(draft))
        ask_to_overwrite(self, draft);
    else
        save_first_to(self, path);
}

/* ---- Closing ---- */

static void
on_close_answered(BwWindow *self, const char *response)
{
    g_clear_weak_pointer(&self->close_question);
    if (g_str_equal(response, "save"))
        go_on_saving(self);
    else if (!g_str_equal(response, "discard"))
        stop_saving(self);
    else if (self->after_saving == BW_THEN_CLOSE_WINDOW)
        close_without_asking(self);
    else if (self->unsaved->len > 0)
        pass_first(self);
}

static char *
describe_unsaved(BwWindow *self)
{
    g_autofree char *first = bw_project_dup_name(self->project, self->unsaved->pdata[0]);
    g_autoptr(GPtrArray) partners = g_ptr_array_new();

    g_ptr_array_add(partners, self->unsaved->pdata[0]);
    bw_project_add_partners(self->project, partners);
    if (self->unsaved->len == 1 && partners->len > 1) {
        g_autofree char *other = bw_project_dup_name(self->project, partners->pdata[1]);

        return g_strdup_printf(_("“%s” has changes that are not saved. An edit spans this file and "
                                 "“%s”: keeping only one half can lose an entity that moved."),
                               first, other);
    }
    if (self->unsaved->len == 1)
        return g_strdup_printf(_("“%s” has changes that are not saved."), first);

    GString *text = g_string_new(_("These files have changes that are not saved:"));
    g_string_append_c(text, '\n');
    for (guint i = 0; i < MIN(self->unsaved->len, MAX_NAMED_FILES); i++) {
        g_autofree char *name = bw_project_dup_name(self->project, self->unsaved->pdata[i]);

        g_string_append_printf(text, "\n%s", name);
    }
    if (self->unsaved->len > MAX_NAMED_FILES)
        g_string_append(text, "\n…");
    return g_string_free(text, FALSE);
}

static void
ask_before_closing(BwWindow *self, BwAfterSaving then)
{
    g_autofree char *body = describe_unsaved(self);
    AdwMessageDialog *dialog =
        bw_window_question_new(self, _("Save Changes?"), body, G_CALLBACK(on_close_answered));

    self->after_saving = then;
    g_set_weak_pointer(&self->close_question, GTK_WINDOW(dialog));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    gtk_window_present(GTK_WINDOW(dialog));
}

/* A dialog is modal, but another window's Quit, or a key that was typed ahead, gets past it. */
static gboolean
is_busy(BwWindow *self)
{
    if (self->close_question)
        gtk_window_present(self->close_question);
    return self->unsaved->len > 0 || self->chooser;
}

void
bw_window_close_tab(BwWindow *self, BwDraft *draft)
{
    if (is_busy(self))
        return;
    if (!bw_draft_is_modified(draft)) {
        bw_window_remove_tab(self, draft);
        return;
    }
    g_ptr_array_add(self->unsaved, g_object_ref(draft));
    ask_before_closing(self, BW_THEN_CLOSE_TAB);
}

gboolean
bw_window_close_request(GtkWindow *window)
{
    BwWindow *self = BW_WINDOW(window);

    if (is_busy(self))
        return GDK_EVENT_STOP;
    queue_modified(self);
    if (self->unsaved->len == 0)
        return GDK_EVENT_PROPAGATE;
    ask_before_closing(self, BW_THEN_CLOSE_WINDOW);
    return GDK_EVENT_STOP;
}

static void
activate(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);

    if (is_busy(self))
        return;

    g_autoptr(GPtrArray) modified = bw_window_list_unsaved(self);
    if (g_str_equal(action, "win.save-all"))
        queue_modified(self);
    else if (g_str_equal(action, "win.save") && modified->len > 0)
        g_ptr_array_extend(self->unsaved, modified, (GCopyFunc)(GCallback)g_object_ref, NULL);
    else
        g_ptr_array_add(self->unsaved, g_object_ref(self->draft));
    if (g_str_equal(action, "win.save-as"))
        ask_where(self, self->draft);
    else
        go_on_saving(self);
}

void
bw_window_install_save_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.save", NULL, activate);
    gtk_widget_class_install_action(class, "win.save-as", NULL, activate);
    gtk_widget_class_install_action(class, "win.save-all", NULL, activate);
}
