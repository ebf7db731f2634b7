/* The strip of tabs. Its pages are empty: the current tab's canvas is put in below the toolbar. */
#include "model/history.h"
#include "views/widgets.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

static void
tab_free(gpointer data)
{
    BwTab *tab = data;

    g_signal_handlers_disconnect_by_data(tab->draft, tab);
    g_object_unref(tab->canvas);
    g_clear_object(&tab->level);
    bw_document_unref(tab->seen);
    g_object_unref(tab->draft);
    g_free(tab);
}

BwTab *
bw_window_find_tab(BwWindow *self, BwDraft *draft)
{
    BW_EACH(BwTab, tab, self->tabs) {
        if (tab->draft == draft)
            return tab;
    }
    return NULL;
}

static void
show_label(BwTab *tab)
{
    g_autofree char *name = bw_draft_dup_name(tab->draft);
    g_autofree char *path = bw_project_dup_name(tab->window->project, tab->draft);
    g_autofree char *title = g_strconcat(bw_draft_is_modified(tab->draft) ? "• " : "", name, NULL);
    g_autofree char *close = g_strdup_printf(_("Close %s"), name);

    gtk_label_set_text(tab->label, title);
    gtk_label_set_width_chars(tab->label, (int)MIN(g_utf8_strlen(title, -1), 24));
    gtk_widget_set_tooltip_text(GTK_WIDGET(tab->label), path);
    bw_widget_set_name(gtk_widget_get_parent(gtk_widget_get_parent(GTK_WIDGET(tab->label))), title);
    bw_widget_set_name(tab->close_button, close);
}

static void
on_draft_changed(BwTab *tab)
{
    BwWindow *self = tab->window;
    g_autoptr(BwDocument) before = tab->seen;

    tab->seen = bw_document_ref(bw_draft_get_document(tab->draft));
    show_label(tab);
    /* Statuses of an older tree would mislead. */
    if (bw_trial_get_state(self->trial) != BW_TRIAL_STOPPED &&
        !bw_document_same_text(before, tab->seen)) {
        bw_trial_stop(self->trial);
        bw_window_toast(self, _("The edit stopped the run"));
    }
}

static void
on_close_clicked(BwTab *tab)
{
    bw_window_close_tab(tab->window, tab->draft);
}

/* An edit in a level may give another brick a tab, which must not shift the view. */
static void
show_strip(BwWindow *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->tab_strip), self->tabs->len > 1 || self->level);
}

BwTab *
bw_window_ensure_tab(BwWindow *self, BwDraft *draft)
{
    BwTab *tab = bw_window_find_tab(self, draft);

    if (tab)
        return tab;

    GtkWidget *handle = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    tab = g_new0(BwTab, 1);
    *tab = (BwTab){
        .window = self,
        .draft = g_object_ref(draft),
        .seen = bw_document_ref(bw_draft_get_document(draft)),
        .canvas = g_object_ref_sink(g_object_new(BW_TYPE_CANVAS, "vexpand", TRUE, NULL)),
        .page = adw_bin_new(),
        .close_button = bw_icon_button_new("window-close-symbolic", _("Close Tab")),
        .label = GTK_LABEL(bw_line_new("", NULL)),
    };
    g_ptr_array_add(self->tabs, tab);
    bw_project_hold(self->project, draft);
    bw_canvas_bind(tab->canvas, draft, self->trial, self->debugger);
    g_signal_connect_swapped(draft, "changed", G_CALLBACK(on_draft_changed), tab);
    g_signal_connect_swapped(tab->close_button, "clicked", G_CALLBACK(on_close_clicked), tab);

    gtk_widget_set_focus_on_click(tab->close_button, FALSE);
    gtk_box_append(GTK_BOX(handle), GTK_WIDGET(tab->label));
    gtk_box_append(GTK_BOX(handle), tab->close_button);
    gtk_notebook_append_page(self->tab_strip, tab->page, handle);
    gtk_notebook_set_tab_reorderable(self->tab_strip, tab->page, TRUE);
    show_strip(self);
    show_label(tab);
    return tab;
}

/* `tab` may be NULL. */
static void
make_current(BwWindow *self, BwTab *tab)
{
    const gboolean shows_level =
        tab && !tab->shows_trees && bw_document_is_brick(bw_draft_get_document(tab->draft));

    if (self->draft == (tab ? tab->draft : NULL) && shows_level == (self->level != NULL))
        return;
    bw_window_detach_level(self);
    if (self->draft) {
        bw_draft_seal(self->draft);
        g_signal_handlers_disconnect_by_data(self->draft, self);
        g_signal_handlers_disconnect_by_data(self->canvas, self);
    }
    self->draft = tab ? tab->draft : NULL;
    self->canvas = tab ? tab->canvas : NULL;
    if (shows_level || (self->draft != self->running &&
                        !bw_trial_reads(self->trial, tab ? bw_draft_get_path(tab->draft) : NULL)))
        bw_trial_stop(self->trial);
    if (shows_level)
        bw_window_attach_level(self, tab);
    show_strip(self);
    bw_window_attach(self);
}

static void
on_page_switched(BwWindow *self, GtkWidget *page)
{
    if (!self->tabs)
        return;
    BW_EACH(BwTab, tab, self->tabs) {
        if (tab->page == page)
            make_current(self, tab);
    }
}

void
bw_window_show_draft(BwWindow *self, BwDraft *draft)
{
    BwTab *tab = bw_window_ensure_tab(self, draft);

    gtk_notebook_set_current_page(self->tab_strip,
                                  gtk_notebook_page_num(self->tab_strip, tab->page));
    make_current(self, tab);
}

void
bw_window_show_side(BwWindow *self, BwDraft *draft, gboolean level)
{
    bw_window_ensure_tab(self, draft)->shows_trees = !level;
    bw_window_show_draft(self, draft);
}

void
bw_window_remove_tab(BwWindow *self, BwDraft *draft)
{
    BwTab *tab = bw_window_find_tab(self, draft);
    g_autoptr(BwDraft) kept = g_object_ref(draft);

    if (!tab)
        return;
    if (draft == self->running)
        bw_trial_stop(self->trial);
    gtk_notebook_remove_page(self->tab_strip, gtk_notebook_page_num(self->tab_strip, tab->page));
    if (self->draft == draft)
        make_current(self, NULL);
    g_ptr_array_remove(self->tabs, tab);
    show_strip(self);
    bw_project_release(self->project, kept);
}

static void
activate(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);
    int count = gtk_notebook_get_n_pages(self->tab_strip);
    int current = gtk_notebook_get_current_page(self->tab_strip);

    if (g_str_equal(action, "win.next-tab"))
        gtk_notebook_set_current_page(self->tab_strip, (current + 1) % count);
    else if (g_str_equal(action, "win.previous-tab"))
        gtk_notebook_set_current_page(self->tab_strip, (current + count - 1) % count);
    else if (self->draft)
        bw_window_close_tab(self, self->draft);
    else
        gtk_window_close(GTK_WINDOW(self));
}

void
bw_window_install_tab_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.next-tab", NULL, activate);
    gtk_widget_class_install_action(class, "win.previous-tab", NULL, activate);
    gtk_widget_class_install_action(class, "win.close-tab", NULL, activate);
}

void
bw_window_init_tabs(BwWindow *self)
{
    self->tabs = g_ptr_array_new_with_free_func(tab_free);
    g_signal_connect_object(self->tab_strip, "switch-page", G_CALLBACK(on_page_switched), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
