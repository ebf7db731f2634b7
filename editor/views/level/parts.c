/* The panels, the preview and the play bar of each level page. Panels stand in this order. */
#include "views/level/bw-level-page.h"
#include "views/level/panels/panel.h"
#include "views/level/play/play.h"

#include <glib/gi18n-lib.h>

void
bw_level_page_add_parts(BwLevelPage *page)
{
    /* On the left. */

    /* On the right. */
    bw_level_page_add_panel(page, BW_SIDE_RIGHT, _("Inspector"),
                            bw_level_inspector_new(bw_level_page_get_stage(page)));

    /* At the bottom. */

    /* The preview and Play. */
    bw_level_page_add_play(page);
}
