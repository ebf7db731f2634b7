/* The canvas as an object, and how it follows the draft. The rest is in canvas/. */
#include "views/canvas/private.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define BUTTON_MARGIN 8

enum {
    PROP_ZOOM = 1,
    PROP_SIDEWAYS,
    PROP_MINIMAP,
    PROP_COUNT
};
static GParamSpec *properties[PROP_COUNT];
static guint typed_signal;

G_DEFINE_FINAL_TYPE(BwCanvas, bw_canvas, GTK_TYPE_WIDGET)

const BwBox *
bw_canvas_selected_box(BwCanvas *self)
{
    return self->layout ? bw_layout_find(self->layout, bw_draft_get_selection(self->draft)) : NULL;
}

const BwBox *
bw_canvas_box_around(const BwCanvas *self, const BwElement *element)
{
    const BwBox *box = NULL;

    for (; element && !box; element = element->parent)
        box = bw_layout_find(self->layout, element);
    return box;
}

BwMark
bw_canvas_mark(const BwCanvas *self, const BwBox *box, gboolean *fresh)
{
    if (self->trial && bw_trial_get_state(self->trial) != BW_TRIAL_STOPPED)
        return bw_trial_get_mark(self->trial, bw_canvas_node(self, box), fresh);
    return bw_debugger_get_session(self->debugger)
               ? bw_debugger_get_mark(self->debugger, bw_canvas_node(self, box), fresh)
               : BW_MARK_NONE;
}

/* ---- Placing its children ---- */

/* Zooming tells the header's label, which may not change size while sizes are handed out. */
static gboolean
fit_when_idle(gpointer data)
{
    BwCanvas *self = data;

    if (self->wants_fit) {
        self->wants_fit = FALSE;
        bw_canvas_fit_readably(self);
    }
    return G_SOURCE_REMOVE;
}

static gboolean
reveal_when_idle(gpointer data)
{
    BwCanvas *self = data;

    if (self->layout && self->drag.kind == BW_DRAG_NONE)
        bw_canvas_reveal(self, bw_canvas_selected_box(self));
    return G_SOURCE_REMOVE;
}

/* In the top left corner if `right` is 0, and else up against it. */
static void
place_button(GtkWidget *child, int right)
{
    GtkRequisition size;

    if (!gtk_widget_should_layout(child))
        return;
    gtk_widget_get_preferred_size(child, NULL, &size);
    gtk_widget_size_allocate(
        child,
        &(GtkAllocation){ right ? right - size.width - BUTTON_MARGIN : BUTTON_MARGIN, BUTTON_MARGIN,
                          size.width, size.height },
        -1);
}

static void
bw_canvas_size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
    BwCanvas *self = BW_CANVAS(widget);
    const BwBox *box = bw_canvas_selected_box(self);

    if (self->wants_fit)
        g_idle_add_full(G_PRIORITY_HIGH, fit_when_idle, g_object_ref(self), g_object_unref);
    else if (box)
        bw_canvas_place_cursor(self, box);
    /* The debugger's bar grows with what it has to say, and must not cover the node at hand. */
    if (box && height < self->height && bw_debugger_get_session(self->debugger))
        g_idle_add_full(G_PRIORITY_HIGH, reveal_when_idle, g_object_ref(self), g_object_unref);
    self->height = height;
    place_button(self->back, 0);
    place_button(self->tools, width);
    gtk_popover_present(GTK_POPOVER(self->menu));
}

static void
redraw(BwCanvas *self)
{
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* ---- Following the model ---- */

static void
clear_state(gpointer data)
{
    g_clear_pointer(&((BwBoxState *)data)->picture, gsk_render_node_unref);
}

static void
forget_pictures(BwCanvas *self)
{
    for (guint i = 0; i < self->states->len; i++)
        clear_state(&g_array_index(self->states, BwBoxState, i));
    g_clear_object(&self->map);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static const BwElement *
shown_tree(BwCanvas *self)
{
    return self->layout ? ((const BwBox *)self->layout->boxes->pdata[0])->element : NULL;
}

/* An edit can rename a tree or shift it in the file, but not both at once. */
static gboolean
is_same_tree(const BwElement *a, const BwElement *b)
{
    if (!a || !b || a->document == b->document)
        return a == b;
    return bw_element_index(a) == bw_element_index(b) ||
           g_str_equal(bw_node_name(a), bw_node_name(b));
}

static void
lay_out(BwCanvas *self)
{
    const BwElement *tree = bw_draft_get_tree(self->draft);

    if (self->drag.kind != BW_DRAG_NONE)
        bw_canvas_cancel_drag(self);
    g_clear_pointer(&self->layout, bw_layout_free);
    g_clear_object(&self->map);
    g_array_set_size(self->states, 0);
    if (!tree)
        return;

    self->layout = bw_layout_new(bw_canvas_unit(self), tree,
                                 &(BwLayoutOptions){ self->sideways, self->folds->elements });
    g_array_set_size(self->states, self->layout->boxes->len);
    BW_EACH(BwDiagnostic, problem, bw_draft_get_problems(self->draft)) {
        const BwBox *box = bw_canvas_box_around(self, problem->element);

        if (box && problem->severity == BW_SEVERITY_ERROR)
            bw_canvas_state(self, box)->has_error = TRUE;
        else if (box)
            bw_canvas_state(self, box)->has_warning = TRUE;
    }
}

static void
show_tree(BwCanvas *self)
{
    gboolean same = is_same_tree(shown_tree(self), bw_draft_get_tree(self->draft));

    bw_bookmarks_follow(self->folds, bw_draft_get_document(self->draft));
    bw_bookmarks_follow(self->trail, bw_draft_get_document(self->draft));
    lay_out(self);
    if (same && self->layout)
        bw_canvas_reveal_all(self);
    else
        self->wants_fit = TRUE;
}

/* However it came to be selected. */
static void
unfold_to_selection(BwCanvas *self)
{
    const BwElement *selection = bw_draft_get_selection(self->draft);

    while (bw_element_is_in_graph(selection) && !bw_canvas_selected_box(self)) {
        const BwBox *around = bw_canvas_box_around(self, selection);

        if (!around || !g_ptr_array_remove(self->folds->elements, (gpointer)around->element))
            return;
        lay_out(self);
    }
}

static void
show_way_back(BwCanvas *self)
{
    GPtrArray *trail = self->trail->elements;

    /* It has come back by other means. */
    for (guint i = 0; i < trail->len; i++) {
        if (bw_element_tree(trail->pdata[i]) ==
            bw_element_tree(bw_draft_get_selection(self->draft)))
            g_ptr_array_set_size(trail, (int)i);
    }
    gtk_widget_set_visible(self->back, trail->len > 0);
    if (trail->len == 0)
        return;

    const char *name = bw_node_name(bw_element_tree(trail->pdata[trail->len - 1]));
    g_autofree char *words = g_strdup_printf(_("Back to %s"), name);
    gtk_label_set_text(GTK_LABEL(self->back_label), name);
    gtk_widget_set_tooltip_text(self->back, words);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->back), GTK_ACCESSIBLE_PROPERTY_LABEL, words,
                                   -1);
}

/* The top card stands for the tree's root. */
static void
ask_why(BwCanvas *self)
{
    const BwBox *box = bw_canvas_selected_box(self);

    if (box && box->index == 0)
        box = box->first_child;
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        bw_debugger_set_subject(self->debugger, box ? bw_canvas_node(self, box) : NULL);
}

void
bw_canvas_refresh(BwCanvas *self)
{
    g_autoptr(GPtrArray) selected = bw_selection_list(self->draft);

    for (guint i = 0; i < self->states->len; i++)
        g_array_index(self->states, BwBoxState, i).selected = FALSE;
    BW_EACH(BwElement, element, selected) {
        const BwBox *box = self->layout ? bw_layout_find(self->layout, element) : NULL;

        if (box)
            bw_canvas_state(self, box)->selected = TRUE;
    }
    gtk_widget_set_visible(self->cursor, bw_canvas_selected_box(self) != NULL);
    show_way_back(self);
    bw_canvas_update_actions(self);
    ask_why(self);
    redraw(self);
}

void
bw_canvas_refold(BwCanvas *self, const BwElement *anchor)
{
    BwPoint before = bw_layout_inlet(self->layout, bw_canvas_box_around(self, anchor));

    lay_out(self);

    BwPoint after = bw_layout_inlet(self->layout, bw_canvas_box_around(self, anchor));
    bw_canvas_pan(self, (before.x - after.x) * self->zoom, (before.y - after.y) * self->zoom);
    bw_canvas_refresh(self);
}

static void
on_selection_changed(BwCanvas *self)
{
    if (shown_tree(self) != bw_draft_get_tree(self->draft))
        show_tree(self);
    if (self->drag.kind == BW_DRAG_PICK_STATE || self->drag.kind == BW_DRAG_PICK_PARENT)
        bw_canvas_cancel_drag(self);
    unfold_to_selection(self);
    /* What is under the pointer must not slide away from it. */
    if (self->drag.kind == BW_DRAG_NONE)
        bw_canvas_reveal(self, bw_canvas_selected_box(self));
    bw_canvas_refresh(self);
}

void
bw_canvas_bind(BwCanvas *self, BwDraft *draft, BwTrial *trial, BwDebugger *debugger)
{
    self->draft = g_object_ref(draft);
    self->debugger = g_object_ref(debugger);
    g_signal_connect_object(draft, "changed", G_CALLBACK(show_tree), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(draft, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(ask_why), NULL);
    if (g_set_object(&self->trial, trial)) {
        g_signal_connect_object(trial, "ticked", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
        g_signal_connect_object(trial, "state-changed", G_CALLBACK(redraw), self,
                                G_CONNECT_SWAPPED);
    }
    on_selection_changed(self);
}

static gboolean
on_key_pressed(BwCanvas *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    gunichar character = gdk_keyval_to_unicode(keyval);
    char text[8] = "";

    if ((state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) ||
        !g_unichar_isalpha(character) || !gtk_widget_is_focus(GTK_WIDGET(self)))
        return GDK_EVENT_PROPAGATE;
    g_unichar_to_utf8(character, text);
    g_signal_emit(self, typed_signal, 0, text);
    return GDK_EVENT_STOP;
}

static void
on_focus_changed(BwCanvas *self)
{
    if (!gtk_widget_is_focus(GTK_WIDGET(self)) &&
        (self->drag.kind == BW_DRAG_PICK_STATE || self->drag.kind == BW_DRAG_PICK_PARENT))
        bw_canvas_cancel_drag(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* ---- The object ---- */

static void
bw_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
    BwCanvas *self = BW_CANVAS(object);

    if (id == PROP_ZOOM)
        g_value_set_double(value, self->zoom);
    else if (id == PROP_SIDEWAYS || id == PROP_MINIMAP)
        g_value_set_boolean(value, id == PROP_SIDEWAYS ? self->sideways : self->wants_map);
    else
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, pspec);
}

static void
bw_canvas_set_property(GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
    BwCanvas *self = BW_CANVAS(object);
    gboolean *flag = id == PROP_SIDEWAYS ? &self->sideways : &self->wants_map;

    if (*flag == g_value_get_boolean(value))
        return;
    *flag = !*flag;
    if (id == PROP_SIDEWAYS && self->layout) {
        lay_out(self);
        self->wants_fit = TRUE;
        bw_canvas_refresh(self);
    }
    redraw(self);
    g_object_notify_by_pspec(object, pspec);
}

static void
bw_canvas_dispose(GObject *object)
{
    BwCanvas *self = BW_CANVAS(object);

    self->wants_fit = FALSE;
    g_clear_pointer(&self->layout, bw_layout_free);
    g_clear_pointer(&self->states, g_array_unref);
    g_clear_pointer(&self->folds, bw_bookmarks_free);
    g_clear_pointer(&self->trail, bw_bookmarks_free);
    g_clear_object(&self->map);
    g_clear_object(&self->draft);
    g_clear_object(&self->trial);
    g_clear_object(&self->debugger);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_CANVAS);
    G_OBJECT_CLASS(bw_canvas_parent_class)->dispose(object);
}

static void
bw_canvas_class_init(BwCanvasClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

    object_class->get_property = bw_canvas_get_property;
    object_class->set_property = bw_canvas_set_property;
    object_class->dispose = bw_canvas_dispose;
    widget_class->snapshot = bw_canvas_paint;
    widget_class->size_allocate = bw_canvas_size_allocate;
    widget_class->query_tooltip = bw_canvas_query_tooltip;

    properties[PROP_ZOOM] = g_param_spec_double("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1,
                                                G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    properties[PROP_SIDEWAYS] = g_param_spec_boolean("sideways", NULL, NULL, FALSE, flags);
    properties[PROP_MINIMAP] = g_param_spec_boolean("minimap", NULL, NULL, TRUE, flags);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);
    typed_signal = g_signal_new("typed", BW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);

    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-canvas.ui");
    gtk_widget_class_bind_template_child(widget_class, BwCanvas, cursor);
    gtk_widget_class_bind_template_child(widget_class, BwCanvas, menu);
    gtk_widget_class_bind_template_child(widget_class, BwCanvas, back);
    gtk_widget_class_bind_template_child(widget_class, BwCanvas, back_label);
    gtk_widget_class_bind_template_child(widget_class, BwCanvas, tools);
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_TREE);
    bw_canvas_install_actions(widget_class);
}

static void
bw_canvas_init(BwCanvas *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    self->zoom = 1;
    self->wants_map = TRUE;
    self->folds = bw_bookmarks_new();
    self->trail = bw_bookmarks_new();
    self->states = g_array_new(FALSE, TRUE, sizeof(BwBoxState));
    g_array_set_clear_func(self->states, clear_state);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_accessible_update_relation(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT,
                                   self->cursor, -1);

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    bw_canvas_watch_pointer(self);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(on_focus_changed), NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(forget_pictures), self, G_CONNECT_SWAPPED);
}
