/* The Scene Tree: every entity of the level under its parent. */
#include "views/level/panels/scene-tree.h"

#define MOST_TO_START_UNFOLDED 200

G_DEFINE_FINAL_TYPE(BwSceneTree, bw_scene_tree, GTK_TYPE_BOX)

static const char *
search_of(BwSceneTree *self)
{
    return gtk_editable_get_text(GTK_EDITABLE(self->search));
}

static void
list_lines(BwSceneTree *self)
{
    bw_hierarchy_show(self->hierarchy, bw_stage_get_scene(self->stage), search_of(self));
    self->is_stale = FALSE;
}

static void
show_lines(BwSceneTree *self)
{
    const guint count = bw_hierarchy_count(self->hierarchy);

    bw_lazy_list_refresh(self->list, count);
    bw_label_show(self->remark, count > 0          ? NULL
                                : *search_of(self) ? _("Nothing matches.")
                                : !bw_unit_composition(bw_stage_get_unit(self->stage))
                                    ? _("The level cannot be shown. Problems says why.")
                                    : _("The level is empty. Draw a wall, or place something."));
}

static void
show_buttons(BwSceneTree *self)
{
    gboolean present = FALSE, deleted = FALSE;

    BW_EACH(BwEntity, entity, bw_stage_get_selection(self->stage)) {
        present = present || entity->state == BW_ENTITY_PRESENT;
        deleted = deleted || entity->state == BW_ENTITY_DELETED;
    }
    gtk_widget_set_sensitive(self->parent_picker, present);
    gtk_widget_set_sensitive(self->brick_picker, present);
    gtk_widget_set_sensitive(self->delete, present);
    gtk_widget_set_visible(self->delete, !deleted);
    gtk_widget_set_visible(self->restore, deleted);
}

static void
refresh(gpointer panel)
{
    BwSceneTree *self = panel;
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwEntity *last = selection->len ? selection->pdata[selection->len - 1] : NULL;
    g_autoptr(GString) followed = g_string_new(NULL);

    if (last)
        g_string_printf(followed, "%s %s", last->id, last->parent.id ? last->parent.id : "");

    const gboolean follows = bw_shape_update(&self->followed, followed) && last && !self->selecting;
    if ((follows && bw_hierarchy_uncover(self->hierarchy, last)) || self->is_stale)
        list_lines(self);
    show_lines(self);
    show_buttons(self);
    if (follows)
        bw_lazy_list_scroll_to(self->list, (guint)bw_hierarchy_find(self->hierarchy, last),
                               bw_widget_holds_focus(self->list));
}

static void
on_stage_changed(BwSceneTree *self)
{
    self->is_stale = TRUE;
    bw_hierarchy_show(self->hierarchy, NULL, NULL);
    bw_lazy_list_suspend(self->list);
}

void
bw_scene_tree_set_open(BwSceneTree *self, gint position, gboolean open)
{
    bw_hierarchy_set_open(self->hierarchy,
                          bw_hierarchy_get(self->hierarchy, (guint)position)->entity, open);
    list_lines(self);
    show_lines(self);
}

/* ---- The selection ---- */

static gboolean
is_selected(guint position, gpointer owner)
{
    BwSceneTree *self = owner;

    return bw_stage_is_selected(self->stage, bw_hierarchy_get(self->hierarchy, position)->entity);
}

/* What is selected but folded away stays only if the mask spares some line. */
static void
select_lines(GtkBitset *selected, GtkBitset *mask, gpointer owner)
{
    BwSceneTree *self = owner;
    const guint count = bw_hierarchy_count(self->hierarchy);
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) kept = g_ptr_array_new(), added = g_ptr_array_new();
    const gboolean replaces =
        count == 0 || gtk_bitset_get_size_in_range(mask, 0, count - 1) == count;

    for (guint i = 0; i < count; i++) {
        BwEntity *entity = bw_hierarchy_get(self->hierarchy, i)->entity;

        if (!gtk_bitset_contains(mask, i))
            continue;
        if (!replaces)
            g_hash_table_add(touched, entity);
        if (gtk_bitset_contains(selected, i))
            g_ptr_array_add(added, entity);
    }
    BW_EACH(BwEntity, entity, bw_stage_get_selection(self->stage)) {
        if (!replaces && !g_hash_table_contains(touched, entity))
            g_ptr_array_add(kept, entity);
    }
    g_ptr_array_extend(kept, added, NULL, NULL);
    self->selecting = TRUE;
    bw_stage_select(self->stage, kept);
    self->selecting = FALSE;
}

static void
reveal_line(guint position, gpointer owner)
{
    BwSceneTree *self = owner;
    const BwLine *line = bw_hierarchy_get(self->hierarchy, position);

    if (line)
        bw_stage_reveal(self->stage, line->entity);
}

static void
go_to(BwSceneTree *self, gint position)
{
    const BwLine *line = bw_hierarchy_get(self->hierarchy, (guint)position);

    if (line) {
        bw_stage_select_one(self->stage, line->entity);
        bw_lazy_list_scroll_to(self->list, (guint)position, TRUE);
    }
}

/* ---- Commands ---- */

static void
on_delete(BwSceneTree *self)
{
    bw_stage_delete(self->stage, bw_stage_get_selection(self->stage));
}

static void
on_restore(BwSceneTree *self)
{
    bw_stage_undelete(self->stage, bw_stage_get_selection(self->stage));
}

static gboolean
on_list_key(BwSceneTree *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    const gint position = bw_lazy_list_get_cursor(self->list);
    const BwLine *line = bw_hierarchy_get(self->hierarchy, (guint)position);

    if (!line || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return FALSE;
    if (keyval == GDK_KEY_Delete)
        on_delete(self);
    else if (keyval == GDK_KEY_Right && line->open)
        go_to(self, position + 1);
    else if (keyval == GDK_KEY_Left && (!line->open || *search_of(self)))
        go_to(self, bw_hierarchy_find(self->hierarchy, line->entity->parent.entity));
    else if (keyval == GDK_KEY_Right || keyval == GDK_KEY_Left)
        bw_scene_tree_set_open(self, position, keyval == GDK_KEY_Right && line->has_children);
    else
        return FALSE;
    return TRUE;
}

static void
on_search_changed(BwSceneTree *self)
{
    self->is_stale = TRUE;
    /* Back in the whole tree, what was found stays in sight. */
    if (!*search_of(self))
        g_clear_pointer(&self->followed, g_free);
    refresh(self);
    if (*search_of(self))
        bw_lazy_list_scroll_to(self->list, 0, FALSE);
}

static void
on_search_activated(BwSceneTree *self)
{
    const gint position = MAX(bw_hierarchy_first_match(self->hierarchy), 0);

    go_to(self, position);
    reveal_line((guint)position, self);
}

static gboolean
on_search_key(BwSceneTree *self, guint keyval)
{
    if (keyval == GDK_KEY_Down)
        go_to(self, MAX(bw_hierarchy_first_match(self->hierarchy), 0));
    else if (keyval == GDK_KEY_Escape)
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    return keyval == GDK_KEY_Down;
}

static void
offer_parents(BwChoices *choices, gpointer owner)
{
    bw_offer_parents(choices, BW_SCENE_TREE(owner)->stage);
}

static void
pick_parent(const char *id, gpointer owner)
{
    BwStage *stage = BW_SCENE_TREE(owner)->stage;

    bw_stage_reparent(stage, bw_stage_get_selection(stage), bw_stage_find(stage, id));
}

static void
offer_bricks(BwChoices *choices, gpointer owner)
{
    bw_offer_bricks(choices, BW_SCENE_TREE(owner)->stage, BW_BRICKS_TO_MOVE_TO);
}

static void
pick_brick(const char *path, gpointer owner)
{
    BwStage *stage = BW_SCENE_TREE(owner)->stage;
    const BwBrick *brick = bw_composition_find_brick(bw_stage_get_scene(stage), path);

    if (brick)
        bw_stage_move_to_brick(stage, bw_stage_get_selection(stage), brick);
}

/* ---- The object ---- */

static void
add_buttons(BwSceneTree *self)
{
    static const BwPickerKind parents = { offer_parents, pick_parent,
                                          N_("The active brick reaches no entity."), FALSE };
    static const BwPickerKind bricks = { offer_bricks, pick_brick,
                                         N_("The level has no other brick."), FALSE };
    GtkWidget *bar = bw_pack(self, bw_panel_bar_new());

    self->parent_picker =
        bw_pack(bar, bw_text_picker_new(&parents, self, _("Put Under"), _("Put Under…")));
    self->brick_picker =
        bw_pack(bar, bw_text_picker_new(&bricks, self, _("Move to Brick"), _("To Brick…")));
    self->delete = bw_pack(bar, bw_icon_button_new("user-trash-symbolic", _("Delete Selection")));
    self->restore = bw_pack(bar, bw_icon_button_new("edit-undo-symbolic", _("Restore Selection")));
    gtk_widget_set_visible(self->restore, FALSE);
    g_signal_connect_swapped(self->delete, "clicked", G_CALLBACK(on_delete), self);
    g_signal_connect_swapped(self->restore, "clicked", G_CALLBACK(on_restore), self);
}

GtkWidget *
bw_scene_tree_new(BwStage *stage)
{
    static const BwListKind kind = { bw_scene_row_new, bw_scene_row_show, reveal_line, is_selected,
                                     select_lines };
    BwSceneTree *self =
        g_object_new(BW_TYPE_SCENE_TREE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    const GPtrArray *entities = bw_stage_get_scene(stage)->entities;

    self->stage = stage;
    for (guint i = 0; entities->len <= MOST_TO_START_UNFOLDED && i < entities->len; i++)
        bw_hierarchy_set_open(self->hierarchy, entities->pdata[i],
                              bw_entity_is_group(entities->pdata[i]));
    gtk_widget_add_css_class(GTK_WIDGET(self), "scene-tree");
    self->search = bw_pack(self, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                              _("Find by name, type or brick"), NULL));
    self->remark = bw_pack(self, bw_paragraph_new(NULL, "placeholder-text"));
    self->list = bw_pack(self, GTK_WIDGET(bw_lazy_list_new(&kind, self, _("Scene Tree"))));
    add_buttons(self);
    bw_pack(self, bw_scene_legend_new());
    bw_widget_set_name(self->search, _("Search the Scene"));
    bw_widget_watch_keys(self->search, G_CALLBACK(on_search_key), self);
    bw_widget_watch_keys(self->list, G_CALLBACK(on_list_key), self);
    bw_scene_tree_watch_drags(self);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(on_search_changed), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(on_search_activated), self);
    g_signal_connect_object(stage, "changed", G_CALLBACK(on_stage_changed), self,
                            G_CONNECT_SWAPPED);
    bw_panel_follow(self, stage, "selection-changed", refresh, NULL);
    return GTK_WIDGET(self);
}

static void
bw_scene_tree_finalize(GObject *object)
{
    bw_hierarchy_free(BW_SCENE_TREE(object)->hierarchy);
    g_free(BW_SCENE_TREE(object)->followed);
    G_OBJECT_CLASS(bw_scene_tree_parent_class)->finalize(object);
}

static void
bw_scene_tree_class_init(BwSceneTreeClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_scene_tree_finalize;
}

static void
bw_scene_tree_init(BwSceneTree *self)
{
    self->hierarchy = bw_hierarchy_new();
    self->is_stale = TRUE;
}
