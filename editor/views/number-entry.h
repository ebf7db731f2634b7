/* A GtkSpinButton whose text is its value. A plain one rounds its text when it loses the focus,
   writes the locale's comma, cannot be empty, and changes when the page scrolls under the pointer.
   This one changes only when it is typed in or stepped. Read and set it as a GtkEditable. */
#pragma once

#include <gtk/gtk.h>

/* While it is empty it shows `placeholder`, which may be NULL, and steps from that number. */
GtkWidget *bw_number_entry_new(const char *placeholder, gboolean non_negative, gboolean buttons);
/* Has any GtkSpinButton leave the wheel to the page. */
void bw_spin_button_ignore_scrolling(GtkWidget *spin);
