/* A brick's tab shows either its level, or its trees and declarations as any other file's does. The
   level's panels take the places of the tree editor's. */
#include "views/widgets.h"
#include "views/window-private.h"

static void
on_stage_changed(BwWindow *self)
{
    BwStage *stage = bw_level_page_get_stage(self->level);

    gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.undo", bw_stage_can_undo(stage));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.redo", bw_stage_can_redo(stage));
}

static void
show_panel(G_GNUC_UNUSED BwWindow *self, GtkWidget *panel)
{
    GtkWidget *stack = gtk_widget_get_parent(panel);

    if (stack)
        gtk_stack_set_visible_child(GTK_STACK(stack), panel);
}

static void
show_element(BwWindow *self, const BwElement *element)
{
    const BwAddress address = bw_address_of(element);
    BwDraft *draft = bw_project_find_owner(self->project, element);

    if (!draft && !bw_document_is_module(element->document))
        draft = bw_project_open(self->project, bw_document_path(element->document), NULL);
    if (draft)
        bw_window_reveal(self, draft, bw_address_find(&address, bw_draft_get_document(draft)));
}

static GtkStack *
stack_at(BwWindow *self, BwSide side)
{
    return side == BW_SIDE_LEFT    ? self->left_pages
           : side == BW_SIDE_RIGHT ? self->right_pages
                                   : self->bottom_pages;
}

static void
show_tree_panels(BwWindow *self, gboolean shown)
{
    gpointer panels[] = { self->palette_slot, self->declarations_slot, self->inspector_slot,
                          self->log };

    for (guint i = 0; i < G_N_ELEMENTS(panels); i++)
        gtk_stack_page_set_visible(
            gtk_stack_get_page(GTK_STACK(gtk_widget_get_parent(panels[i])), panels[i]), shown);
    gtk_stack_page_set_visible(self->test_page, FALSE);
}

void
bw_window_detach_level(BwWindow *self)
{
    if (!self->level)
        return;
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    bw_stage_seal(bw_level_page_get_stage(self->level));
    g_signal_handlers_disconnect_by_data(bw_level_page_get_stage(self->level), self);
    g_signal_handlers_disconnect_by_data(self->level, self);
    show_tree_panels(self, TRUE);
    for (BwSide side = 0; side < BW_SIDE_COUNT; side++) {
        GtkStack *stack = stack_at(self, side);

        BW_EACH(GtkWidget, panel, bw_level_page_get_panels(self->level, side)) {
            if (gtk_stack_get_visible_child(stack) == panel)
                gtk_stack_set_visible_child(stack, gtk_widget_get_first_child(GTK_WIDGET(stack)));
        }
        BW_EACH(GtkWidget, panel, bw_level_page_get_panels(self->level, side))
            gtk_stack_remove(stack, panel);
    }
    self->level = NULL;
}

void
bw_window_attach_level(BwWindow *self, BwTab *tab)
{
    if (!tab->level) {
        g_autoptr(BwStage) stage = bw_stage_new(self->project, tab->draft);

        tab->level = g_object_ref_sink(bw_level_page_new(stage, self->debugger));
    }
    self->level = tab->level;
    for (BwSide side = 0; side < BW_SIDE_COUNT; side++) {
        const GPtrArray *panels = bw_level_page_get_panels(self->level, side);
        GtkStack *stack = stack_at(self, side);

        BW_EACH(GtkWidget, panel, panels)
            gtk_stack_add_titled(stack, panel, NULL, bw_level_panel_get_title(panel));
        /* Whoever is going through the files keeps that list. */
        if (panels->len > 0 && !bw_widget_holds_focus(self->browser))
            gtk_stack_set_visible_child(stack, panels->pdata[0]);
    }
    show_tree_panels(self, FALSE);
    if (!bw_unit_composition(bw_draft_get_unit(tab->draft)))
        gtk_stack_set_visible_child(self->bottom_pages, GTK_WIDGET(self->problems));
    g_signal_connect_swapped(bw_level_page_get_stage(self->level), "changed",
                             G_CALLBACK(on_stage_changed), self);
    g_signal_connect_swapped(self->level, "tell", G_CALLBACK(bw_window_toast), self);
    g_signal_connect_swapped(self->level, "show-element", G_CALLBACK(show_element), self);
    g_signal_connect_swapped(self->level, "show-panel", G_CALLBACK(show_panel), self);
}

gboolean
bw_window_is_level_action(const char *name)
{
    static const char *const names[] = {
        "win.save",         "win.save-as",      "win.save-all",
        "win.export-level", "win.next-tab",     "win.previous-tab",
        "win.zoom-in",      "win.zoom-out",     "win.zoom-reset",
        "win.zoom-fit",     "win.run",          "win.pause",
        "win.step",         "win.stop",         "win.inspect",
        "win.find-node",    "win.focus-canvas", "win.show-level",
        "win.show-trees",   "win.rename",       NULL,
    };

    return g_strv_contains(names, name);
}

static void
focus_first_panel(BwWindow *self, BwSide side)
{
    const GPtrArray *panels = bw_level_page_get_panels(self->level, side);

    if (panels->len > 0) {
        show_panel(self, panels->pdata[0]);
        gtk_widget_child_focus(panels->pdata[0], GTK_DIR_TAB_FORWARD);
    }
}

void
bw_window_activate_in_level(BwWindow *self, const char *action)
{
    BwStage *stage = bw_level_page_get_stage(self->level);
    BwPlan *plan = bw_level_page_get_plan(self->level);
    const char *name = action + strlen("win.");

    if (g_str_equal(name, "undo"))
        bw_stage_undo(stage);
    else if (g_str_equal(name, "redo"))
        bw_stage_redo(stage);
    else if (g_str_equal(name, "zoom-fit"))
        bw_plan_fit(plan, NULL);
    else if (g_str_equal(name, "zoom-reset"))
        bw_plan_zoom(plan, BW_PLAN_ACTUAL_SIZE / bw_plan_get_zoom(plan));
    else if (g_str_has_prefix(name, "zoom-"))
        bw_plan_zoom(plan, g_str_equal(name, "zoom-in") ? BW_ZOOM_STEP : 1 / BW_ZOOM_STEP);
    else if (g_str_equal(name, "inspect") || g_str_equal(name, "rename"))
        focus_first_panel(self, BW_SIDE_RIGHT);
    else if (g_str_equal(name, "find-node"))
        focus_first_panel(self, BW_SIDE_LEFT);
    else if (g_str_equal(name, "focus-canvas"))
        gtk_widget_grab_focus(GTK_WIDGET(plan));
    else
        bw_level_page_play(self->level, name);
}

/* The entity that an element of the brick is, or is about. */
static const BwEntity *
find_subject(BwStage *stage, const BwElement *element)
{
    const char *const attributes[] = { "id", "entity", "from" };

    for (guint i = 0; element && i < G_N_ELEMENTS(attributes); i++) {
        if (bw_element_get(element, attributes[i]))
            return bw_stage_find(stage, bw_element_get(element, attributes[i]));
    }
    return NULL;
}

gboolean
bw_window_reveal_in_level(BwWindow *self, BwDraft *draft, const BwElement *element)
{
    if (!bw_document_is_brick(bw_draft_get_document(draft)))
        return FALSE;
    while (element && element->parent && element->parent->parent)
        element = element->parent;

    const gboolean is_level = !element || !element->parent || bw_element_is_of_level(element);
    /* An entity of a used brick is shown in the level that is open. */
    if (!is_level || !element || !self->level ||
        !find_subject(bw_level_page_get_stage(self->level), element))
        bw_window_show_side(self, draft, is_level);
    if (!is_level)
        return FALSE;

    const BwEntity *entity = find_subject(bw_level_page_get_stage(self->level), element);
    if (entity)
        bw_stage_reveal(bw_level_page_get_stage(self->level), entity);
    gtk_widget_grab_focus(GTK_WIDGET(bw_level_page_get_plan(self->level)));
    return TRUE;
}

void
bw_window_follow_level(BwWindow *self)
{
    if (self->level)
        on_stage_changed(self);
}

static void
activate(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);

    if (bw_document_is_brick(bw_draft_get_document(self->draft)))
        bw_window_show_side(self, self->draft, g_str_equal(action, "win.show-level"));
}

void
bw_window_install_level_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.show-level", NULL, activate);
    gtk_widget_class_install_action(class, "win.show-trees", NULL, activate);
}
