#include "model/catalog.h"
#include "model/testing.h"
#include "views/bw-welcome.h"
#include "views/slot.h"
#include "views/widgets.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(BwWindow, bw_window, ADW_TYPE_APPLICATION_WINDOW)

void
bw_window_toast(BwWindow *self, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);

    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_set_weak_pointer(&self->toast, adw_toast_new(markup));
    adw_toast_overlay_add_toast(self->toasts, self->toast);
}

/* ---- Following the draft ---- */

static gboolean
is_modified(BwWindow *self)
{
    g_autoptr(GPtrArray) drafts = bw_window_list_unsaved(self);

    return drafts->len > 0;
}

static void
show_title(BwWindow *self)
{
    const char *path = self->draft ? bw_draft_get_path(self->draft) : NULL;
    const char *project = bw_project_get_folder(self->project);
    g_autofree char *name = self->draft ? bw_draft_dup_name(self->draft) : g_strdup("Brickwork");
    g_autofree char *title = g_strconcat(is_modified(self) ? "• " : "", name, NULL);
    g_autofree char *folder = path ? g_path_get_dirname(path) : g_strdup(project ? project : "");
    g_autofree char *subtitle = g_filename_display_name(folder);

    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title,
                                  self->draft && !path ? _("Not saved yet") : subtitle);
}

static void
show_parts(BwWindow *self)
{
    gboolean has_file = self->draft != NULL;
    gboolean is_debugging = bw_window_is_debugging(self);
    gboolean welcomes = !has_file && !is_debugging && !bw_project_get_folder(self->project);

    if (welcomes != (adw_bin_get_child(self->welcome_slot) != NULL))
        adw_bin_set_child(self->welcome_slot,
                          welcomes ? g_object_new(BW_TYPE_WELCOME, NULL) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->welcome_slot), welcomes);
    gtk_widget_set_visible(self->workspace, !welcomes);
    gtk_widget_set_visible(self->edit_controls, !welcomes);
    gtk_widget_set_visible(self->run_controls, !welcomes && !self->level && !is_debugging);
    gtk_stack_page_set_visible(self->run_page, !self->level && !is_debugging);
    gtk_widget_set_visible(self->save_button, !welcomes);
    gtk_widget_set_visible(self->toolbar, has_file && !self->level);
    gtk_widget_set_visible(self->level_button,
                           has_file && bw_document_is_brick(bw_draft_get_document(self->draft)));
    gtk_widget_set_visible(self->no_file, !has_file);
    gtk_widget_set_visible(self->conversion_note,
                           has_file && bw_draft_get_converted_from(self->draft));
}

static void
show_problems(BwWindow *self)
{
    guint count;
    GPtrArray *problems =
        bw_project_list_problems(self->project, self->draft, BW_PROBLEMS_MAX_ROWS, &count);
    g_autofree char *title = count ? g_strdup_printf(_("Problems (%u)"), count) : NULL;

    bw_problems_show(self->problems, problems, count);
    gtk_stack_page_set_title(self->problems_page, title ? title : _("Problems"));
}

static void
on_draft_changed(BwWindow *self)
{
    show_title(self);
    show_parts(self);
    show_problems(self);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.undo", bw_draft_can_undo(self->draft));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.redo", bw_draft_can_redo(self->draft));
    bw_window_follow_level(self);
    if (bw_unit_has_errors(bw_draft_get_unit(self->draft)) &&
        gtk_stack_get_visible_child(self->bottom_pages) == GTK_WIDGET(self->log))
        gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->problems));
}

static void
on_project_changed(BwWindow *self)
{
    /* A step that spans files may have changed one that had no tab. */
    BW_EACH(BwDraft, draft, bw_project_get_drafts(self->project)) {
        if (bw_draft_is_modified(draft))
            bw_window_ensure_tab(self, draft);
    }
    show_title(self);
    show_parts(self);
    show_problems(self);
    bw_window_follow_level(self);
    bw_browser_show(self->browser, self->project, self->draft, self->level != NULL);
}

static void
on_journal_failed(BwWindow *self, const char *reason)
{
    g_debug("%s", reason);
    bw_window_toast(self, _("No copy can be kept in case of a crash. Is the disk full?"));
}

/* Not every file system reports changes. */
static void
on_active_changed(BwWindow *self)
{
    if (self->project && gtk_window_is_active(GTK_WINDOW(self)))
        bw_project_refresh_soon(self->project);
}

static gboolean
edits_test(BwWindow *self)
{
    return self->draft && bw_element_is_test(bw_draft_get_selection(self->draft));
}

/* A test has a form of its own, which takes the inspector's place. */
static void
show_form(BwWindow *self)
{
    GtkStackPage *page = edits_test(self) ? self->test_page : self->inspector_page;

    if (self->level)
        return;
    gtk_stack_page_set_visible(page, TRUE);
    gtk_stack_set_visible_child(self->right_pages, gtk_stack_page_get_child(page));
    gtk_stack_page_set_visible(edits_test(self) ? self->inspector_page : self->test_page, FALSE);
}

static gboolean
shows_debugger(BwWindow *self)
{
    return bw_window_is_debugging(self) &&
           gtk_stack_get_visible_child(self->right_pages) == GTK_WIDGET(self->debug_panel);
}

static void
enable_running(BwWindow *self)
{
    const BwTrialState state = bw_trial_get_state(self->trial);
    const gboolean is_taken = self->level || bw_window_is_debugging(self);
    const gboolean has_tree = self->draft && bw_draft_get_tree(self->draft);
    GtkWidget *widget = GTK_WIDGET(self);

    gtk_widget_action_set_enabled(widget, "win.run", is_taken || has_tree);
    gtk_widget_action_set_enabled(widget, "win.step", is_taken || has_tree);
    gtk_widget_action_set_enabled(widget, "win.pause", is_taken || state == BW_TRIAL_PLAYING);
    gtk_widget_action_set_enabled(widget, "win.stop", is_taken || state != BW_TRIAL_STOPPED);
    gtk_widget_action_set_enabled(widget, "win.record-test", state != BW_TRIAL_STOPPED);
}

static GPtrArray *
list_trees(BwWindow *self)
{
    const BwElement *root = bw_document_root(bw_draft_get_document(self->draft));
    GPtrArray *trees = g_ptr_array_new();

    for (guint i = 0; i < root->child_count; i++) {
        if (bw_element_is_tree(root->children[i]))
            g_ptr_array_add(trees, root->children[i]);
    }
    return trees;
}

static void
on_selection_changed(BwWindow *self)
{
    g_autoptr(GPtrArray) trees = list_trees(self);
    g_autoptr(GString) shape = g_string_new(NULL);
    guint index;

    self->showing = TRUE;
    BW_EACH(BwElement, tree, trees)
        g_string_append_printf(shape, "%s\n", bw_node_name(tree));
    if (bw_shape_update(&self->trees_shape, shape)) {
        g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

        BW_EACH(BwElement, tree, trees)
            gtk_string_list_append(names, bw_node_name(tree));
        gtk_drop_down_set_model(self->trees, G_LIST_MODEL(names));
    }
    if (g_ptr_array_find(trees, bw_draft_get_tree(self->draft), &index))
        gtk_drop_down_set_selected(self->trees, index);
    self->showing = FALSE;
    bw_browser_mark(self->browser);

    gtk_widget_set_sensitive(GTK_WIDGET(self->trees), trees->len > 0);
    enable_running(self);
    if (bw_trial_get_state(self->trial) == BW_TRIAL_STOPPED && !shows_debugger(self))
        show_form(self);
}

static void
on_tree_picked(BwWindow *self)
{
    if (self->showing || !self->draft)
        return;

    g_autoptr(GPtrArray) trees = list_trees(self);
    guint index = gtk_drop_down_get_selected(self->trees);
    if (index < trees->len)
        bw_draft_select(self->draft, trees->pdata[index]);
}

static void
on_zoom_changed(BwWindow *self)
{
    g_autofree char *text =
        g_strdup_printf(_("%.0f%%"), MAX(1, bw_canvas_get_zoom(self->canvas) * 100));

    gtk_button_set_label(self->zoom_button, text);
}

static void
find_node(BwWindow *self, const char *text)
{
    gtk_stack_set_visible_child(self->left_pages, GTK_WIDGET(self->palette_slot));
    bw_palette_search(self->palette, text);
}

/* ---- Running ---- */

static void
on_trial_changed(BwWindow *self)
{
    BwTrialState state = bw_trial_get_state(self->trial);

    if (self->level)
        return;
    gtk_stack_set_visible_child_name(self->run_buttons,
                                     state == BW_TRIAL_PLAYING ? "pause" : "run");
    enable_running(self);
    if (state == BW_TRIAL_STOPPED && !shows_debugger(self))
        show_form(self);
}

void
bw_window_show_mode(BwWindow *self)
{
    show_parts(self);
    enable_running(self);
    if (!bw_window_is_debugging(self))
        show_form(self);
}

static gboolean
ensure_started(BwWindow *self)
{
    g_autoptr(GError) error = NULL;

    if (bw_trial_get_state(self->trial) != BW_TRIAL_STOPPED)
        return TRUE;
    g_set_weak_pointer(&self->running, self->draft);
    if (!bw_trial_start(self->trial, bw_draft_get_document(self->draft),
                        bw_node_name(bw_draft_get_tree(self->draft)), &error)) {
        gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->problems));
        bw_window_toast(self, error->message);
        return FALSE;
    }
    if (self->toast)
        adw_toast_dismiss(self->toast);
    bw_run_log_clear(self->log);
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->log));
    gtk_stack_set_visible_child(self->right_pages, GTK_WIDGET(self->run_panel));
    return TRUE;
}

static void
activate_run(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);

    if (bw_window_activate_in_debugger(self, action))
        return;
    if (self->level) {
        bw_window_activate_in_level(self, action);
    } else if (g_str_equal(action, "win.stop")) {
        bw_trial_stop(self->trial);
    } else if (ensure_started(self)) {
        bw_trial_set_playing(self->trial, g_str_equal(action, "win.run"));
        if (g_str_equal(action, "win.step"))
            bw_trial_step(self->trial);
    }
}

/* ---- Other actions ---- */

static void
inspect(BwWindow *self)
{
    show_form(self);
    if (edits_test(self))
        bw_test_editor_edit(self->test_editor, NULL);
    else
        bw_inspector_edit(self->inspector);
}

void
bw_window_reveal(BwWindow *self, BwDraft *draft, const BwElement *element)
{
    if (bw_window_reveal_in_level(self, draft, element))
        return;
    bw_window_show_draft(self, draft);
    if (element && element->document == bw_draft_get_document(draft))
        bw_draft_select(draft, element);
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void
reveal_problem(BwWindow *self, BwDraft *draft, const BwElement *element)
{
    bw_window_reveal(self, draft, element);
    if (self->level)
        return;
    inspect(self);
    if (edits_test(self))
        bw_test_editor_edit(self->test_editor, element);
    else
        bw_inspector_turn_to(self->inspector, element);
}

static void
activate_edit(GtkWidget *widget, const char *action, GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);
    BwDraft *draft = self->draft;

    if (self->level) {
        bw_window_activate_in_level(self, action);
        return;
    }
    if (g_str_equal(action, "win.declare")) {
        if (bw_draft_apply(draft,
                           bw_command_new_declare(bw_draft_get_unit(draft),
                                                  bw_document_root(bw_draft_get_document(draft)),
                                                  g_variant_get_string(parameter, NULL))))
            inspect(self);
        return;
    }

    g_autoptr(GError) error = NULL;
    if (g_str_equal(action, "win.undo"))
        bw_project_undo(self->project, draft, &error);
    else if (g_str_equal(action, "win.redo"))
        bw_project_redo(self->project, draft, &error);
    else if (bw_draft_get_selection(draft))
        bw_draft_apply(draft, bw_command_new_delete(bw_draft_get_selection(draft)));
    if (error)
        bw_window_toast(self, error->message);

    /* The field that had the focus may be gone. */
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (!focus || !gtk_widget_get_mapped(focus))
        gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void
activate_focus(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);

    if (self->level)
        bw_window_activate_in_level(self, action);
    else if (g_str_equal(action, "win.inspect"))
        inspect(self);
    else if (g_str_equal(action, "win.find-node"))
        find_node(self, "");
    else
        gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void
activate_panel(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);

    if (g_str_equal(action, "win.find-file")) {
        gtk_stack_set_visible_child(self->left_pages, GTK_WIDGET(self->browser));
        bw_browser_search(self->browser);
    } else {
        gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->problems));
        bw_problems_focus(self->problems);
    }
}

static void
activate_zoom(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *canvas = BW_WINDOW(widget)->canvas;

    if (BW_WINDOW(widget)->level)
        bw_window_activate_in_level(BW_WINDOW(widget), action);
    else if (g_str_equal(action, "win.zoom-fit"))
        bw_canvas_fit(canvas);
    else if (g_str_equal(action, "win.zoom-reset"))
        bw_canvas_zoom(canvas, 1 / bw_canvas_get_zoom(canvas));
    else
        bw_canvas_zoom(canvas,
                       g_str_equal(action, "win.zoom-in") ? BW_ZOOM_STEP : 1 / BW_ZOOM_STEP);
}

static const struct {
    const char *name, *parameter;
    GtkWidgetActionActivateFunc activate;
} actions[] = {
    { "win.undo", NULL, activate_edit },
    { "win.redo", NULL, activate_edit },
    { "win.delete", NULL, activate_edit },
    { "win.declare", "s", activate_edit },
    { "win.inspect", NULL, activate_focus },
    { "win.find-node", NULL, activate_focus },
    { "win.focus-canvas", NULL, activate_focus },
    { "win.zoom-in", NULL, activate_zoom },
    { "win.zoom-out", NULL, activate_zoom },
    { "win.zoom-reset", NULL, activate_zoom },
    { "win.zoom-fit", NULL, activate_zoom },
    { "win.run", NULL, activate_run },
    { "win.pause", NULL, activate_run },
    { "win.step", NULL, activate_run },
    { "win.stop", NULL, activate_run },
    { "win.find-file", NULL, activate_panel },
    { "win.show-problems", NULL, activate_panel },
};

/* ---- The current tab ---- */

static void
enable_actions(BwWindow *self)
{
    static const char *const need_no_file[] = {
        "win.new-file",       "win.add-file",      "win.new-project",
        "win.open",           "win.open-project",  "win.open-path",
        "win.open-sample",    "win.close-tab",     "win.new-level",
        "win.find-file",      "win.show-problems", "win.run-tests",
        "win.import-map",     "win.attach",        "win.open-recording",
        "win.save-recording", "win.pick-agent",    NULL,
    };
    const char *name;
    const GVariantType *parameter;
    const char *property;
    GType owner;

    for (guint i = 0; gtk_widget_class_query_action(GTK_WIDGET_GET_CLASS(self), i, &owner, &name,
                                                    &parameter, &property);
         i++) {
        if (owner == BW_TYPE_WINDOW && !g_strv_contains(need_no_file, name))
            gtk_widget_action_set_enabled(GTK_WIDGET(self), name,
                                          self->level ? bw_window_is_level_action(name)
                                                      : self->draft != NULL);
    }
}

static gpointer
renew_panel(BwWindow *self, AdwBin *slot, GType type)
{
    return bw_slot_fill(slot, self->draft && !self->level ? g_object_new(type, NULL) : NULL);
}

static void
follow(BwWindow *self, gpointer source, const char *signal, GCallback handler)
{
    g_signal_connect_object(source, signal, handler, self, G_CONNECT_SWAPPED);
}

void
bw_window_attach(BwWindow *self)
{
    BwDraft *draft = self->draft;

    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    bw_slot_fill(self->canvas_slot, self->level ? (gpointer)self->level : self->canvas);
    self->palette = renew_panel(self, self->palette_slot, BW_TYPE_PALETTE);
    self->declarations = renew_panel(self, self->declarations_slot, BW_TYPE_DECLARATIONS);
    self->inspector = renew_panel(self, self->inspector_slot, BW_TYPE_INSPECTOR);
    self->test_editor = renew_panel(self, self->test_slot, BW_TYPE_TEST_EDITOR);
    enable_actions(self);
    on_trial_changed(self);
    on_project_changed(self);
    if (!draft) {
        gtk_stack_set_visible_child(self->left_pages, GTK_WIDGET(self->browser));
        return;
    }
    follow(self, draft, "changed", G_CALLBACK(on_draft_changed));
    if (self->level) {
        gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(bw_level_page_get_plan(self->level)));
        return;
    }

    bw_palette_bind(self->palette, draft);
    bw_declarations_bind(self->declarations, draft);
    bw_inspector_bind(self->inspector, draft);
    bw_test_editor_bind(self->test_editor, draft);
    follow(self, draft, "selection-changed", G_CALLBACK(on_selection_changed));
    follow(self, draft, "refused", G_CALLBACK(bw_window_toast));
    follow(self, self->canvas, "typed", G_CALLBACK(find_node));
    follow(self, self->canvas, "notify::zoom", G_CALLBACK(on_zoom_changed));
    on_draft_changed(self);
    on_selection_changed(self);
    on_zoom_changed(self);
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->canvas));
}

/* ---- The object ---- */

static gboolean
recover_focus(gpointer window)
{
    GtkWidget *focus = gtk_window_get_focus(window);

    if (!gtk_widget_get_mapped(window) || (focus && gtk_widget_get_mapped(focus)))
        return G_SOURCE_REMOVE;
    gtk_window_set_focus(window, NULL);
    gtk_widget_activate_action(window, "win.focus-canvas", NULL);
    return G_SOURCE_REMOVE;
}

/* After a submenu, GTK 4.8 leaves the focus in the closed menu, where no key has any effect. */
static void
on_menu_closed(BwWindow *self)
{
    g_idle_add_full(G_PRIORITY_HIGH, recover_focus, g_object_ref(self), g_object_unref);
}

BwWindow *
bw_window_new(GtkApplication *application)
{
    BwWindow *self = g_object_new(BW_TYPE_WINDOW, "application", application, NULL);

    self->project = bw_project_new();
    self->journal = bw_journal_new(self->project);
    self->trial = bw_trial_new();
    self->unsaved = g_ptr_array_new_with_free_func(g_object_unref);
    self->saved = g_ptr_array_new_with_free_func(g_free);
    bw_trial_set_loader(self->trial, bw_project_get_loader(self->project));
    bw_run_log_bind(self->log, self->trial);
    bw_run_panel_bind(self->run_panel, self->trial);
    bw_tests_panel_bind(self->tests, self->project);
    bw_window_init_debugger(self);
    bw_window_init_tabs(self);

    follow(self, self->project, "changed", G_CALLBACK(on_project_changed));
    follow(self, self->project, "conflict", G_CALLBACK(bw_window_on_conflict));
    follow(self, self->journal, "failed", G_CALLBACK(on_journal_failed));
    follow(self, self->trial, "state-changed", G_CALLBACK(on_trial_changed));
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_active_changed), NULL);
    enable_actions(self);
    on_project_changed(self);
    return self;
}

static void
bw_window_dispose(GObject *object)
{
    BwWindow *self = BW_WINDOW(object);

    self->showing = TRUE;
    if (self->trial)
        bw_trial_set_playing(self->trial, FALSE);
    bw_window_dispose_debugger(self);
    bw_window_detach_level(self);
    g_clear_weak_pointer(&self->toast);
    g_clear_object(&self->chooser);
    g_clear_weak_pointer(&self->running);
    g_clear_weak_pointer(&self->close_question);
    if (self->draft) {
        g_signal_handlers_disconnect_by_data(self->draft, self);
        g_signal_handlers_disconnect_by_data(self->canvas, self);
    }
    self->draft = NULL;
    if (self->project) {
        bw_journal_close(self->journal);
        g_signal_handlers_disconnect_by_data(self->project, self);
    }
    g_clear_pointer(&self->tabs, g_ptr_array_unref);
    g_clear_pointer(&self->unsaved, g_ptr_array_unref);
    g_clear_pointer(&self->saved, g_ptr_array_unref);
    g_clear_object(&self->trial);
    g_clear_object(&self->journal);
    g_clear_object(&self->project);
    g_clear_pointer(&self->subject_name, g_free);
    g_clear_pointer(&self->trees_shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_WINDOW);
    G_OBJECT_CLASS(bw_window_parent_class)->dispose(object);
}

static void
bw_window_class_init(BwWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = bw_window_close_request;

    g_type_ensure(BW_TYPE_BREAKPOINTS);
    g_type_ensure(BW_TYPE_BROWSER);
    g_type_ensure(BW_TYPE_DEBUG_BAR);
    g_type_ensure(BW_TYPE_DEBUG_PANEL);
    g_type_ensure(BW_TYPE_PROBLEMS);
    g_type_ensure(BW_TYPE_RUN_LOG);
    g_type_ensure(BW_TYPE_RUN_PANEL);
    g_type_ensure(BW_TYPE_TESTS_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-window.ui");
    gtk_widget_class_bind_template_child(widget_class, BwWindow, title);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, conversion_note);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, workspace);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, toolbar);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, no_file);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, edit_controls);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, run_controls);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, save_button);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, level_button);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, tab_strip);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, welcome_slot);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, browser);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, trees);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, zoom_button);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, run_buttons);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, left_pages);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, right_pages);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, bottom_pages);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, problems_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, canvas_slot);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, palette_slot);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, declarations_slot);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, inspector_slot);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, problems);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, uses);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, uses_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, inspector_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, test_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, test_slot);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, tests);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, log);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, run_panel);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, run_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, debug_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, breakpoints_page);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, debug_bar);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, debug_panel);
    gtk_widget_class_bind_template_child(widget_class, BwWindow, breakpoints);
    gtk_widget_class_bind_template_child_full(widget_class, "menu_button", FALSE, 0);
    gtk_widget_class_bind_template_callback(widget_class, on_tree_picked);
    gtk_widget_class_bind_template_callback(widget_class, bw_window_reveal);
    gtk_widget_class_bind_template_callback(widget_class, reveal_problem);

    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i].name, actions[i].parameter,
                                        actions[i].activate);
    bw_window_install_open_actions(widget_class);
    bw_window_install_refactor_actions(widget_class);
    bw_window_install_test_actions(widget_class);
    bw_window_install_save_actions(widget_class);
    bw_window_install_exchange_actions(widget_class);
    bw_window_install_level_actions(widget_class);
    bw_window_install_debug_actions(widget_class);
    bw_window_install_tab_actions(widget_class);
}

static void
bw_window_init(BwWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));

    GObject *menu = gtk_widget_get_template_child(GTK_WIDGET(self), BW_TYPE_WINDOW, "menu_button");
    follow(self, gtk_menu_button_get_popover(GTK_MENU_BUTTON(menu)), "closed",
           G_CALLBACK(on_menu_closed));
    bw_drop_down_ellipsize(self->trees);
    bw_problems_set_words(self->uses, _("Uses"), _("No uses"));
    bw_problems_set_words(self->problems, _("Problems"), _("No problems"));
    gtk_stack_set_visible_child(self->left_pages, GTK_WIDGET(self->palette_slot));
}
