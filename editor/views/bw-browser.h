/* The files of a project, and the trees in each.

   Signal "reveal" (BwDraft *draft, const BwElement *tree): a row was activated. `tree` is NULL
   for the row of a file. */
#pragma once

#include "model/bw-project.h"

#include <adwaita.h>

#define BW_TYPE_BROWSER (bw_browser_get_type())
G_DECLARE_FINAL_TYPE(BwBrowser, bw_browser, BW, BROWSER, AdwBin)

/* `current` is marked, and may be NULL. */
void bw_browser_show(BwBrowser *self, BwProject *project, BwDraft *current, gboolean as_level);
/* Marks the current tree anew. */
void bw_browser_mark(BwBrowser *self);
/* Takes the focus, for a search. */
void bw_browser_search(BwBrowser *self);
