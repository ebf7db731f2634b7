/* The panels, the preview and the play bar of each level page. Panels stand in this order. */
#include "views/level/bw-level-page.h"

#include <glib/gi18n-lib.h>

void
bw_level_page_add_parts(G_GNUC_UNUSED BwLevelPage *page)
{
    /* On the left. */

    /* On the right. */

    /* At the bottom. */

    /* The preview and Play. */
}
