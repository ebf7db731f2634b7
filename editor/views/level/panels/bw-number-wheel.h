/* The number wheel, in a popover that removes itself when it closes.

   Signals:
   - "turned" (const char *value): at most once a frame.
   - "finished" (gboolean keep): FALSE after Escape. */
#pragma once

#include "model/level/panels/wheel.h"

#include <gtk/gtk.h>

#define BW_TYPE_NUMBER_WHEEL (bw_number_wheel_get_type())
G_DECLARE_FINAL_TYPE(BwNumberWheel, bw_number_wheel, BW, NUMBER_WHEEL, GtkPopover)

/* Opens beside `parent`, which must have a layout manager. */
BwNumberWheel *bw_number_wheel_open(GtkWidget *parent, const char *name, BwWheel wheel);
