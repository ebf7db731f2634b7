/* The window of one project, with a tab for each open file. Its actions are "win.*". */
#pragma once

#include "model/bw-draft.h"

#include <adwaita.h>

#define BW_TYPE_WINDOW (bw_window_get_type())
G_DECLARE_FINAL_TYPE(BwWindow, bw_window, BW, WINDOW, AdwApplicationWindow)

/* It shows the welcome page until it has a file or a folder. */
BwWindow *bw_window_new(GtkApplication *application);
/* Makes the draft's tab the current one. */
void bw_window_show_draft(BwWindow *self, BwDraft *draft);
/* Opens a file in a tab, a recording in the debugger, or a folder as the project: in a new window
   if this has another. A failure is told in a dialog. */
void bw_window_open(BwWindow *self, const char *path);
/* Opens a tab for a file that does not exist yet. */
void bw_window_start_file(BwWindow *self, const char *path);
/* Offers back the unsaved work of editors that have crashed, if there is any. */
void bw_window_offer_recovery(BwWindow *self);
