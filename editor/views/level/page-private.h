/* Shared by the page's own files. */
#pragma once

#include "views/level/bw-level-page.h"
#include "views/level/plan/private.h"

struct _BwLevelPage {
    AdwBin parent_instance;

    BwStage *stage;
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
};
