/* Shared by the page's own files. */
#pragma once

#include "views/level/bw-level-page.h"
#include "views/level/plan/private.h"

struct _BwLevelPage {
    AdwBin parent_instance;

    BwStage *stage;
    BwPlay *play; /* The play bar's. */
    GPtrArray *panels[BW_SIDE_COUNT];
    char *bricks_shape;
    gboolean showing; /* Widgets are being set from the model. */

    BwPlan *plan;
    AdwBin *play_slot, *preview_slot;
    GtkPaned *views;
    GtkDropDown *bricks;
    GtkWidget *plan_side, *edit_bar, *view_buttons;
    GtkToggleButton *shows_plan, *shows_preview;
    GtkLabel *hint, *place;
    GtkWidget *tools, *options, *heights, *thickness, *slope, *trees_button;
    GtkAdjustment *slope_height;
    GActionMap *actions;
    GMenuModel *edit_menu;
    GMenu *bricks_menu;
};

/* actions.c */
void bw_level_page_add_actions(BwLevelPage *self);
void bw_level_page_update_actions(BwLevelPage *self);
void bw_level_page_list_bricks(BwLevelPage *self);
