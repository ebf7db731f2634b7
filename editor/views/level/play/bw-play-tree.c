/* The trees of the debugger's agent on a canvas below the plan. */
#include "views/bw-canvas.h"
#include "views/level/play/private.h"
#include "views/slot.h"

/* The bottom panel is made for lists, and grows to this for a tree. */
#define LEAST_HEIGHT 300

#define BW_TYPE_PLAY_TREE (bw_play_tree_get_type())
G_DECLARE_FINAL_TYPE(BwPlayTree, bw_play_tree, BW, PLAY_TREE, AdwBin)

struct _BwPlayTree {
    AdwBin parent_instance;

    BwPlay *play;
    BwDraft *draft; /* The canvas's, or NULL. */
    bw_agent_id agent;
    GtkStringList *names;
    gboolean showing; /* Widgets are being set from the model. */

    GtkStack *pages;
    GtkLabel *who, *absence;
    GtkDropDown *trees;
    AdwBin *slot;
};

G_DEFINE_FINAL_TYPE(BwPlayTree, bw_play_tree, ADW_TYPE_BIN)

/* `id` may be NULL. */
static void
show_node(BwPlayTree *self, const char *tree, const char *id)
{
    BwDebugger *debugger = bw_play_get_debugger(self->play);
    BwDraft *draft = NULL;
    const BwElement *element = bw_debugger_locate(debugger, tree, id, &draft);

    gtk_widget_set_visible(GTK_WIDGET(self->absence), !element);
    if (element && (id || draft != self->draft || element != bw_draft_get_tree(draft)))
        bw_draft_select(draft, element);
    if (!element)
        draft = NULL;
    if (draft == self->draft)
        return;

    BwCanvas *canvas =
        draft ? g_object_new(BW_TYPE_CANVAS, "vexpand", TRUE, "hexpand", TRUE, NULL) : NULL;
    if (canvas)
        bw_canvas_bind(canvas, draft, NULL, debugger);
    self->draft = draft;
    bw_slot_fill(self->slot, canvas);
}

static void
show_tree(BwPlayTree *self)
{
    GtkStringObject *picked =
        self->showing || !self->play ? NULL : gtk_drop_down_get_selected_item(self->trees);

    if (picked)
        show_node(self, gtk_string_object_get_string(picked), NULL);
}

static void
make_room(BwPlayTree *self)
{
    GtkWidget *stack = gtk_widget_get_parent(GTK_WIDGET(self));
    GtkWidget *paned = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_PANED);

    if (!stack || !paned)
        return;
    gtk_stack_set_visible_child(GTK_STACK(stack), GTK_WIDGET(self));

    const int wanted = MIN(LEAST_HEIGHT, gtk_widget_get_height(paned) * 2 / 5);
    const int lacking = wanted - gtk_widget_get_height(stack);
    if (lacking > 0)
        gtk_paned_set_position(GTK_PANED(paned),
                               gtk_paned_get_position(GTK_PANED(paned)) - lacking);
}

/* Adds it to the list if it is new there. */
static guint
place_of(BwPlayTree *self, const char *tree)
{
    const char *name;
    guint place = 0;

    while ((name = gtk_string_list_get_string(self->names, place)) && !g_str_equal(name, tree))
        place++;
    if (!name)
        gtk_string_list_append(self->names, tree);
    return place;
}

static void
list_trees(BwPlayTree *self)
{
    BwDebugger *debugger = bw_play_get_debugger(self->play);
    const gboolean is_debugged = bw_play_is_debugged(self->play);
    const bw_agent_id agent = is_debugged
                                  ? bw_debug_session_get_chosen(bw_debugger_get_session(debugger))
                                  : (bw_agent_id){ 0 };

    self->showing = TRUE;
    if (!bw_same_entity(agent, self->agent))
        gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                               NULL);
    self->agent = agent;
    if (is_debugged) {
        bw_label_show(self->who, bw_debugger_get_agent_name(debugger));
        BW_EACH(char, tree, bw_debugger_get_trees(debugger))
            place_of(self, tree);
    }
    self->showing = FALSE;
}

static void
on_reveal(BwPlayTree *self, const char *tree, const char *id)
{
    if (!bw_play_is_debugged(self->play))
        return;
    list_trees(self);
    self->showing = TRUE;
    gtk_drop_down_set_selected(self->trees, place_of(self, tree));
    self->showing = FALSE;
    show_node(self, tree, id);
    if (id && !gtk_widget_get_mapped(GTK_WIDGET(self)))
        make_room(self);
}

static void
show_page(BwPlayTree *self)
{
    const gboolean is_debugged = bw_play_is_debugged(self->play);

    gtk_stack_set_visible_child_name(self->pages, is_debugged ? "tree" : "none");
    if (is_debugged)
        return;
    self->draft = NULL;
    bw_slot_fill(self->slot, NULL);
}

static void
on_debugged(BwPlayTree *self)
{
    show_page(self);
    if (bw_play_is_debugged(self->play))
        make_room(self);
}

GtkWidget *
bw_play_tree_new(BwPlay *play)
{
    BwPlayTree *self = g_object_new(BW_TYPE_PLAY_TREE, NULL);

    self->play = g_object_ref(play);
    g_signal_connect_object(play, "debugged", G_CALLBACK(on_debugged), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "state-changed", G_CALLBACK(show_page), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(bw_play_get_debugger(play), "changed", G_CALLBACK(list_trees), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(bw_play_get_debugger(play), "reveal", G_CALLBACK(on_reveal), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void
bw_play_tree_dispose(GObject *object)
{
    BwPlayTree *self = BW_PLAY_TREE(object);

    if (self->play)
        g_signal_handlers_disconnect_by_data(bw_play_get_debugger(self->play), self);
    g_clear_object(&self->play);
    /* Or both the template and the bin would unparent it. */
    adw_bin_set_child(ADW_BIN(self), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_PLAY_TREE);
    G_OBJECT_CLASS(bw_play_tree_parent_class)->dispose(object);
}

static void
bw_play_tree_class_init(BwPlayTreeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_play_tree_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/play/bw-play-tree.ui");
    gtk_widget_class_bind_template_child(widget_class, BwPlayTree, pages);
    gtk_widget_class_bind_template_child(widget_class, BwPlayTree, who);
    gtk_widget_class_bind_template_child(widget_class, BwPlayTree, absence);
    gtk_widget_class_bind_template_child(widget_class, BwPlayTree, trees);
    gtk_widget_class_bind_template_child(widget_class, BwPlayTree, names);
    gtk_widget_class_bind_template_child(widget_class, BwPlayTree, slot);
    gtk_widget_class_bind_template_callback(widget_class, show_tree);
}

static void
bw_play_tree_init(BwPlayTree *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    bw_drop_down_ellipsize(self->trees);
}
