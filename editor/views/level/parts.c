/* The panels, the preview and the play bar of each level page. Panels stand in this order. */
#include "views/level/bw-level-page.h"
#include "views/level/panels/panel.h"
#include "views/level/play/play.h"
#include "views/level/preview/bw-preview.h"

#include <glib/gi18n-lib.h>

BwPlay *
bw_level_page_add_parts(BwLevelPage *page, BwDebugger *debugger)
{
    /* On the left. */
    bw_level_page_add_panel(page, BW_SIDE_LEFT, _("Scene"),
                            bw_scene_tree_new(bw_level_page_get_stage(page)));
    bw_level_page_add_panel(page, BW_SIDE_LEFT, _("Bricks"),
                            bw_brick_view_new(bw_level_page_get_stage(page)));

    /* On the right. */
    bw_level_page_add_panel(page, BW_SIDE_RIGHT, _("Inspector"),
                            bw_level_inspector_new(bw_level_page_get_stage(page)));
    bw_level_page_add_panel(page, BW_SIDE_RIGHT, _("Brick Graph"),
                            bw_brick_graph_new(bw_level_page_get_stage(page)));

    /* At the bottom. */
    bw_level_page_add_panel(page, BW_SIDE_BOTTOM, _("Scene Issues"),
                            bw_scene_issues_new(bw_level_page_get_stage(page)));

    /* The preview and Play. */
    BwPlay *play = bw_level_page_add_play(page, debugger);
    bw_level_page_set_preview(page, bw_preview_new(play, bw_level_page_get_plan(page)));
    return play;
}
