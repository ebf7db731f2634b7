/* The ways into the debugger, and how the window follows it. */
#include "views/widgets.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

static const char *const recording_patterns[] = { "*.bwr", NULL };

gboolean
bw_window_is_debugging(BwWindow *self)
{
    return self->debugger && bw_debugger_get_session(self->debugger);
}

/* ---- Attaching ---- */

static void ask_for_game(BwWindow *self, const char *problem);

static void
take_field(char **kept, GObject *dialog, const char *id)
{
    GObject *field = gtk_builder_get_object(g_object_get_data(dialog, "fields"), id);

    g_free(*kept);
    *kept = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(field))));
}

static void
on_game_given(BwWindow *self, const char *response, GObject *dialog)
{
    if (!g_str_equal(response, "attach"))
        return;
    take_field(&self->game.host, dialog, "host");
    take_field(&self->game.port, dialog, "port");
    take_field(&self->game.token, dialog, "token");
    if (!g_ascii_string_to_unsigned(self->game.port, 10, 1, G_MAXUINT16, NULL, NULL)) {
        ask_for_game(self, _("The port must be a number from 1 to 65535."));
        return;
    }
    if (!*self->game.token) {
        ask_for_game(self, _("The game lets no one in without its token."));
        return;
    }

    const char *host = *self->game.host ? self->game.host : "127.0.0.1";
    const gboolean needs_brackets = strchr(host, ':') && *host != '[';
    g_autofree char *address =
        g_strdup_printf(needs_brackets ? "[%s]:%s" : "%s:%s", host, self->game.port);
    g_autoptr(BwDebugSession) session = bw_debug_session_new_for_address(address, self->game.token);
    bw_debugger_open(self->debugger, BW_DEBUGGEE_GAME, session);
}

static GtkWidget *
fill_field(GtkBuilder *fields, const char *id, const char *text)
{
    GObject *field = gtk_builder_get_object(fields, id);

    gtk_editable_set_text(GTK_EDITABLE(field), text ? text : "");
    return GTK_WIDGET(field);
}

/* `problem` is why the last try failed, or NULL. */
static void
ask_for_game(BwWindow *self, const char *problem)
{
    GtkBuilder *fields = gtk_builder_new_from_resource("/brickwork/editor/debug/attach.ui");
    AdwMessageDialog *dialog = bw_window_question_new(
        self, problem ? _("Could Not Attach") : _("Attach to Game"),
        problem ? problem : _("The game must be listening for a debugger. The token is not saved."),
        G_CALLBACK(on_game_given));

    g_object_set_data_full(G_OBJECT(dialog), "fields", fields, g_object_unref);
    adw_message_dialog_set_extra_child(dialog,
                                       GTK_WIDGET(gtk_builder_get_object(fields, "fields")));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "attach", _("_Attach"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "attach", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "attach");
    fill_field(fields, "host", self->game.host ? self->game.host : "127.0.0.1");
    fill_field(fields, "token", self->game.token);

    GtkWidget *port = fill_field(fields, "port", self->game.port);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(port);
}

/* ---- Recordings ---- */

void
bw_window_open_recording(BwWindow *self, const char *path)
{
    if (!path)
        return;

    g_autofree char *real = bw_real_path(path);
    g_autoptr(BwDebugSession) session = bw_debug_session_new_for_file(real);
    if (!bw_project_get_folder(self->project) && g_file_test(real, G_FILE_TEST_EXISTS)) {
        bw_window_adopt_folder_of(self, real);
        bw_project_refresh(self->project);
    }
    g_free(self->recording_name);
    self->recording_name = g_filename_display_basename(real);
    bw_debugger_open(self->debugger, BW_DEBUGGEE_RECORDING, session);
}

/* The level in front, if it is being played; or NULL. */
static BwPlay *
running_play(BwWindow *self)
{
    BwPlay *play = self->level ? bw_level_page_get_play(self->level) : NULL;

    return play && bw_play_get_state(play) != BW_TRIAL_STOPPED ? play : NULL;
}

static GBytes *
dup_recording(BwWindow *self)
{
    if (bw_window_is_debugging(self))
        return bw_debug_session_dup_recording(bw_debugger_get_session(self->debugger));
    return running_play(self) ? bw_play_dup_recording(running_play(self)) : NULL;
}

static void
save_recording(BwWindow *self, const char *path)
{
    /* Of the moment in which the user asked: a game goes on, and drops its oldest frames. */
    g_autoptr(GBytes) bytes = g_steal_pointer(&self->recording);
    g_autoptr(GError) error = NULL;

    if (!path || !bytes)
        return;

    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *saved = g_strdup_printf(_("Saved the recording as “%s”"), name);
    g_autofree char *failed = g_strdup_printf(_("Could Not Save “%s”"), name);
    if (g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                            &error))
        bw_window_toast(self, saved);
    else
        bw_window_tell(self, failed, error->message);
}

static void
ask_where_to_save(BwWindow *self, const char *folder)
{
    g_clear_pointer(&self->recording, g_bytes_unref);
    self->recording = dup_recording(self);
    if (self->recording && g_bytes_get_size(self->recording) > 0)
        bw_window_choose_among(self, _("Save Recording"), GTK_FILE_CHOOSER_ACTION_SAVE, folder,
                               _("recording.bwr"), _("Recordings"), recording_patterns,
                               save_recording);
    else
        bw_window_toast(self, _("Nothing is recorded. Play a level, or attach to a game"));
}

/* ---- Following the debugger ---- */

static void
on_failed(BwWindow *self, const char *reason)
{
    if (self->debuggee == BW_DEBUGGEE_RECORDING) {
        g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), self->recording_name);

        bw_window_tell(self, heading, reason);
    } else if (self->debuggee == BW_DEBUGGEE_GAME) {
        ask_for_game(self, reason);
    } else {
        bw_window_toast(self, reason);
    }
}

static void
on_reveal(BwWindow *self, const char *tree, const char *id)
{
    BwDraft *draft = NULL;

    if (bw_window_is_debugging(self) &&
        bw_debug_session_get_hit(bw_debugger_get_session(self->debugger)))
        gtk_stack_set_visible_child(self->right_pages, GTK_WIDGET(self->debug_panel));
    /* A level shows its own trees below its plan. */
    if (running_play(self) && bw_play_is_debugged(running_play(self)))
        return;

    const BwElement *element = bw_debugger_locate(self->debugger, tree, id, &draft);
    if (!element) {
        g_autofree char *text =
            g_strdup_printf(_("No file of this project has the tree “%s”"), tree);

        bw_window_toast(self, text);
    } else if (id || self->level || draft != self->draft || element != bw_draft_get_tree(draft)) {
        bw_window_reveal(self, draft, element);
    }
}

static void
on_changed(BwWindow *self)
{
    const guint count = bw_debugger_get_stops(self->debugger)->len;
    g_autofree char *title = count ? g_strdup_printf(_("Breakpoints (%u)"), count) : NULL;

    gtk_stack_page_set_title(self->breakpoints_page, title ? title : _("Breakpoints"));
    gtk_stack_page_set_visible(self->breakpoints_page, count > 0 || bw_window_is_debugging(self));
}

static void
on_session_changed(BwWindow *self)
{
    const gboolean is_debugging = bw_window_is_debugging(self);

    gtk_stack_page_set_visible(self->debug_page, is_debugging);
    on_changed(self);
    if (is_debugging) {
        self->debuggee = bw_debugger_get_debuggee(self->debugger);
        bw_trial_stop(self->trial);
        gtk_stack_set_visible_child(self->right_pages, GTK_WIDGET(self->debug_panel));
        if (!self->level)
            gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->breakpoints));
    }
    bw_window_show_mode(self);
}

/* ---- Actions ---- */

gboolean
bw_window_activate_in_debugger(BwWindow *self, const char *action)
{
    static const char *const twins[][2] = {
        { "win.run", "debug.continue" },
        { "win.pause", "debug.pause" },
        { "win.step", "debug.next-frame" },
        { "win.stop", "debug.close" },
    };
    const gboolean debugs_level = running_play(self) && bw_play_is_debugged(running_play(self));

    /* A level that is stopped takes its debugger along. */
    if (!bw_window_is_debugging(self) ||
        (self->level && (!debugs_level || g_str_equal(action, "win.stop"))))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(twins); i++) {
        if (g_str_equal(action, twins[i][0]))
            gtk_widget_activate_action(GTK_WIDGET(self), twins[i][1], NULL);
    }
    return TRUE;
}

static void
activate(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);
    g_autofree char *folder = bw_window_dup_start_folder(self, NULL);

    if (g_str_equal(action, "win.attach")) {
        ask_for_game(self, NULL);
    } else if (g_str_equal(action, "win.open-recording")) {
        bw_window_choose_among(self, _("Open Recording"), GTK_FILE_CHOOSER_ACTION_OPEN, folder,
                               NULL, _("Recordings"), recording_patterns, bw_window_open_recording);
    } else if (g_str_equal(action, "win.save-recording")) {
        ask_where_to_save(self, folder);
    } else if (bw_window_is_debugging(self)) {
        gtk_stack_set_visible_child(self->right_pages, GTK_WIDGET(self->debug_panel));
        bw_debug_panel_pick_agent(self->debug_panel);
    }
}

void
bw_window_install_debug_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.attach", NULL, activate);
    gtk_widget_class_install_action(class, "win.open-recording", NULL, activate);
    gtk_widget_class_install_action(class, "win.save-recording", NULL, activate);
    gtk_widget_class_install_action(class, "win.pick-agent", NULL, activate);
}

void
bw_window_init_debugger(BwWindow *self)
{
    self->debugger = bw_debugger_new(self->project);

    g_autoptr(GSimpleActionGroup) actions = bw_debug_actions_new(self->debugger);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "debug", G_ACTION_GROUP(actions));
    bw_debug_bar_bind(self->debug_bar, self->debugger);
    bw_debug_panel_bind(self->debug_panel, self->debugger);
    bw_breakpoints_bind(self->breakpoints, self->debugger);
    g_signal_connect_swapped(self->debugger, "session-changed", G_CALLBACK(on_session_changed),
                             self);
    g_signal_connect_swapped(self->debugger, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->debugger, "reveal", G_CALLBACK(on_reveal), self);
    g_signal_connect_swapped(self->debugger, "failed", G_CALLBACK(on_failed), self);
}

void
bw_window_dispose_debugger(BwWindow *self)
{
    if (self->debugger) {
        g_signal_handlers_disconnect_by_data(self->debugger, self);
        bw_debugger_close(self->debugger);
    }
    g_clear_object(&self->debugger);
    g_clear_pointer(&self->recording, g_bytes_unref);
    g_clear_pointer(&self->recording_name, g_free);
    g_clear_pointer(&self->game.host, g_free);
    g_clear_pointer(&self->game.port, g_free);
    g_clear_pointer(&self->game.token, g_free);
}
