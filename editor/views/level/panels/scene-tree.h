/* Shared by the Scene Tree's own files. */
#pragma once

#include "model/level/panels/hierarchy.h"
#include "views/level/panels/bw-lazy-list.h"
#include "views/level/panels/panel.h"

#define BW_TYPE_SCENE_TREE (bw_scene_tree_get_type())
G_DECLARE_FINAL_TYPE(BwSceneTree, bw_scene_tree, BW, SCENE_TREE, GtkBox)

struct _BwSceneTree {
    GtkBox parent_instance;

    BwStage *stage;
    BwHierarchy *hierarchy;
    gboolean is_stale;  /* The lines are of an earlier composition. */
    gboolean selecting; /* The selection is changing from here. */
    char *followed;     /* The selected entity that was last brought into sight, and its parent. */

    BwLazyList *list;
    GtkWidget *search, *parent_picker, *brick_picker, *delete, *restore;
    GtkLabel *remark;
};

void bw_scene_tree_set_open(BwSceneTree *self, gint position, gboolean open);

/* scene-rows.c */
GtkWidget *bw_scene_row_new(gpointer tree);
void bw_scene_row_show(GtkWidget *content, guint position, gpointer tree);
/* Says what each look of a row means. */
GtkWidget *bw_scene_legend_new(void);
/* Lets rows be dragged onto their new parent. */
void bw_scene_tree_watch_drags(BwSceneTree *self);
