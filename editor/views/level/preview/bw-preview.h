/* The level in 3D, textured and lit. It follows edits, the selection and Play, and where there is
   no OpenGL it says so. It does no work while it is not shown. */
#pragma once

#include "model/level/play/bw-play.h"
#include "views/level/bw-plan.h"

#include <adwaita.h>

#define BW_TYPE_PREVIEW (bw_preview_get_type())
G_DECLARE_FINAL_TYPE(BwPreview, bw_preview, BW, PREVIEW, AdwBin)

/* It leaves out what is above the plan's ceiling. */
GtkWidget *bw_preview_new(BwPlay *play, BwPlan *plan);
