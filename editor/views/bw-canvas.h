/* Shows the draft's current tree, and edits it by pointer and keys. Its actions are "tree.*".

   Properties "sideways" and "minimap": whether it runs left to right, and shows a minimap.
   Signal "typed" (const char *text): text was typed that is no shortcut. */
#pragma once

#include "model/bw-draft.h"
#include "model/debug/bw-debugger.h"

#include <gtk/gtk.h>

#define BW_TYPE_CANVAS (bw_canvas_get_type())
G_DECLARE_FINAL_TYPE(BwCanvas, bw_canvas, BW, CANVAS, GtkWidget)

/* Once, before it is shown. Statuses are the trial's while that runs, and else the debugger's.
   `trial` may be NULL. */
void bw_canvas_bind(BwCanvas *self, BwDraft *draft, BwTrial *trial, BwDebugger *debugger);

/* By `factor`, about the selected node if that is in view. */
void bw_canvas_zoom(BwCanvas *self, double factor);
/* The read-only property "zoom": 1 is full size. */
double bw_canvas_get_zoom(BwCanvas *self);
void bw_canvas_fit(BwCanvas *self);
