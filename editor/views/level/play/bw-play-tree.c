/* The trees of the watched entity on a canvas, with what each node is doing. */
#include "modules/modules.h"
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
    GtkStringList *names;
    gboolean showing; /* Widgets are being set from the model. */

    GtkStack *pages;
    GtkLabel *who, *absence;
    GtkDropDown *trees;
    AdwBin *slot;
};

G_DEFINE_FINAL_TYPE(BwPlayTree, bw_play_tree, ADW_TYPE_BIN)

static const BwElement *
find_tree(BwUnit *unit, const char *name)
{
    BW_EACH(BwDeclaration, tree, bw_unit_declarations(unit)) {
        if (tree->kind == BW_DECLARED_TREE && g_str_equal(tree->name, name) &&
            !bw_document_is_module(tree->element->document))
            return tree->element;
    }
    return NULL;
}

static void
show_tree(BwPlayTree *self)
{
    GtkStringObject *picked =
        self->showing || !self->play ? NULL : gtk_drop_down_get_selected_item(self->trees);

    if (!picked)
        return;

    BwStage *stage = bw_play_get_stage(self->play);
    const char *name = gtk_string_object_get_string(picked);
    const BwElement *element = find_tree(bw_stage_get_unit(stage), name);
    BwDraft *draft = element ? bw_project_open(bw_stage_get_project(stage),
                                               bw_document_path(element->document), NULL)
                             : NULL;
    const BwElement *own = draft ? find_tree(bw_draft_get_unit(draft), name) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self->absence), !own);
    if (!own) {
        bw_slot_fill(self->slot, NULL);
        return;
    }

    BwCanvas *canvas = g_object_new(BW_TYPE_CANVAS, "vexpand", TRUE, "hexpand", TRUE, NULL);
    bw_draft_select(draft, own);
    bw_canvas_bind(canvas, draft, bw_play_get_trial(self->play));
    bw_slot_fill(self->slot, canvas);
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

static void
list_new_trees(BwPlayTree *self)
{
    const GPtrArray *trees = bw_play_get_watched_trees(self->play);

    for (guint i = g_list_model_get_n_items(G_LIST_MODEL(self->names)); i < trees->len; i++)
        gtk_string_list_append(self->names, trees->pdata[i]);
}

static void
on_watched_changed(BwPlayTree *self)
{
    const bw_entity_id watched = bw_play_get_state(self->play) == BW_TRIAL_STOPPED
                                     ? (bw_entity_id){ 0 }
                                     : bw_play_get_watched(self->play);

    self->showing = TRUE;
    gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                           NULL);
    bw_slot_fill(self->slot, NULL);
    gtk_stack_set_visible_child_name(self->pages, bw_is_entity(watched) ? "tree" : "none");
    if (bw_is_entity(watched)) {
        gtk_label_set_text(self->who, bw_play_name(self->play, watched));
        list_new_trees(self);
        gtk_drop_down_set_selected(self->trees, 0);
        make_room(self);
    }
    self->showing = FALSE;
    show_tree(self);
}

static void
on_state_changed(BwPlayTree *self)
{
    if (bw_play_get_state(self->play) == BW_TRIAL_STOPPED)
        on_watched_changed(self);
}

GtkWidget *
bw_play_tree_new(BwPlay *play)
{
    BwPlayTree *self = g_object_new(BW_TYPE_PLAY_TREE, NULL);

    self->play = g_object_ref(play);
    g_signal_connect_object(play, "watched", G_CALLBACK(on_watched_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "state-changed", G_CALLBACK(on_state_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "ticked", G_CALLBACK(list_new_trees), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void
bw_play_tree_dispose(GObject *object)
{
    BwPlayTree *self = BW_PLAY_TREE(object);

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
