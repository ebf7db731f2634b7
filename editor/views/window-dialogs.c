/* The few kinds of dialog that the window's questions are made of. */
#include "views/widgets.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

AdwMessageDialog *
bw_window_question_new(BwWindow *self, const char *heading, const char *body, GCallback on_answer)
{
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), heading, body);

    if (on_answer)
        g_signal_connect_object(dialog, "response", on_answer, self, G_CONNECT_SWAPPED);
    return ADW_MESSAGE_DIALOG(dialog);
}

void
bw_window_tell(BwWindow *self, const char *heading, const char *body)
{
    AdwMessageDialog *dialog = bw_window_question_new(self, heading, body, NULL);

    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

/* ---- Asking for a name ---- */

typedef struct {
    BwWindow *window;
    AdwMessageDialog *dialog;
    GtkEditable *entry;
    BwNameFunc accept;
} NameQuestion;

static void
on_name_given(NameQuestion *question, const char *response)
{
    AdwMessageDialog *dialog = question->dialog;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(question->entry)));
    g_autoptr(GError) error = NULL;

    if (g_str_equal(response, "accept") && !question->accept(question->window, name, &error))
        bw_window_ask_name(question->window, adw_message_dialog_get_heading(dialog), error->message,
                           adw_message_dialog_get_response_label(dialog, "accept"), name,
                           question->accept);
}

void
bw_window_ask_name(BwWindow *self, const char *heading, const char *body, const char *verb,
                   const char *name, BwNameFunc accept)
{
    AdwMessageDialog *dialog = bw_window_question_new(self, heading, body, NULL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL);
    NameQuestion question = { self, dialog, GTK_EDITABLE(entry), accept };
    gpointer kept = g_memdup2(&question, sizeof question);

    bw_widget_set_name(entry, _("Name"));
    adw_message_dialog_set_extra_child(dialog, entry);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "accept", verb, NULL);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
    g_object_set_data_full(G_OBJECT(dialog), "question", kept, g_free);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_name_given), kept);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}

/* ---- Choosing a file ---- */

static void
on_chosen(BwWindow *self, int response)
{
    g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser))
                                : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    const BwPathFunc *done = g_object_get_data(G_OBJECT(chooser), "done");

    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(chooser));
    if (file && !path)
        bw_window_tell(self, _("Not a Local File"), _("Choose a folder on this computer."));
    (*done)(self, path);
}

static void
add_filter(GtkFileChooser *chooser, const char *name, const char *const *patterns)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();

    gtk_file_filter_set_name(filter, name);
    for (; *patterns; patterns++)
        gtk_file_filter_add_pattern(filter, *patterns);
    gtk_file_chooser_add_filter(chooser, filter);
}

void
bw_window_choose(BwWindow *self, const char *title, GtkFileChooserAction action, const char *folder,
                 const char *name, BwPathFunc done)
{
    bw_window_choose_among(self, title, action, folder, name, _("Behavior Trees"),
                           (const char *const[]){ "*.xml", "*.btproj", NULL }, done);
}

void
bw_window_choose_among(BwWindow *self, const char *title, GtkFileChooserAction action,
                       const char *folder, const char *name, const char *kind,
                       const char *const *patterns, BwPathFunc done)
{
    g_autoptr(GFile) start = g_file_new_for_path(folder);

    if (self->chooser)
        return;
    self->chooser = gtk_file_chooser_native_new(title, GTK_WINDOW(self), action, NULL, NULL);

    GtkFileChooser *chooser = GTK_FILE_CHOOSER(self->chooser);
    if (action != GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER) {
        add_filter(chooser, kind, patterns);
        add_filter(chooser, _("All Files"), (const char *const[]){ "*", NULL });
    }
    gtk_file_chooser_set_current_folder(chooser, start, NULL);
    if (name)
        gtk_file_chooser_set_current_name(chooser, name);
    g_object_set_data_full(G_OBJECT(chooser), "done", g_memdup2(&done, sizeof done), g_free);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_chosen), self, G_CONNECT_SWAPPED);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
