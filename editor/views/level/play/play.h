/* Play in a level page: the bar that runs the level, what it draws into the plan, and its panels.
 */
#pragma once

#include "model/level/play/bw-play.h"
#include "views/level/bw-level-page.h"

/* While the page is being made, after its other panels. The result belongs to the page. */
BwPlay *bw_level_page_add_play(BwLevelPage *page, BwDebugger *debugger);
