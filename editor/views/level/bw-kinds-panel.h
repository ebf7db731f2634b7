/* The palette of a level: a row for each type and template. Picking one arms the plan with it. */
#pragma once

#include "views/level/bw-plan.h"

#include <adwaita.h>

#define BW_TYPE_KINDS_PANEL (bw_kinds_panel_get_type())
G_DECLARE_FINAL_TYPE(BwKindsPanel, bw_kinds_panel, BW, KINDS_PANEL, AdwBin)

GtkWidget *bw_kinds_panel_new(BwPlan *plan);
