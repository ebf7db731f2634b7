/* Small pieces for the panels whose rows are made from the model. Text is never markup. */
#pragma once

#include <gtk/gtk.h>

/* Both start at the left. `style` is a CSS class, or NULL. */
GtkWidget *bw_line_new(const char *text, const char *style);
GtkWidget *bw_paragraph_new(const char *text, const char *style);

/* Of one kind, in a list of what a file declares. A generated file may have too many
   for a widget each. */
#define BW_MOST_ROWS 500
/* Each stands for those of `count` items that are past it. */
GtkWidget *bw_rest_line_new(guint count);
GtkWidget *bw_rest_row_new(guint count);
/* Hides the label when there is no text. */
void bw_label_show(GtkLabel *label, const char *text);

void bw_widget_set_name(gpointer widget, const char *accessible_name);
/* A flat button with that tooltip and accessible name. */
GtkWidget *bw_icon_button_new(const char *icon, const char *name);
/* The same with a menu, which `fill` sets each time that it opens. */
GtkWidget *bw_menu_button_new(const char *icon, const char *name, GtkMenuButtonCreatePopupFunc fill,
                              gpointer data);
/* The new section belongs to the menu. */
GMenu *bw_menu_add_section(GMenu *menu);
/* An item whose action takes a number. */
void bw_menu_add_item(GMenu *menu, const char *label, const char *action, guint target);
/* For a user's text in a menu, where "_" would vanish. */
char *bw_escape_mnemonics(const char *text);
/* An entry with no undo of its own, since that belongs to the draft. Both may be NULL. */
GtkWidget *bw_entry_new(const char *placeholder, const char *style);
/* Leaves the cursor alone if the text is the same. */
void bw_editable_show(gpointer editable, const char *text);
/* Keeps a long name in a GtkDropDown of strings from widening the window. */
void bw_drop_down_ellipsize(gpointer drop_down);
/* Empties a GtkBox or a GtkListBox. */
void bw_container_clear(gpointer container);
/* Takes a widget out of its GtkBox, even from inside one of its own signals. */
void bw_widget_retire(GtkWidget *widget);
/* Gives it the focus, and scrolls to it even if it is too new to have a place yet. */
void bw_widget_focus_in_view(GtkWidget *widget);
/* Whether its window's focus is on it or inside it. */
gboolean bw_widget_holds_focus(gpointer widget);

/* Keeps `next` in `*kept` and says whether it differs. Panels describe their rows in a string
   with this, and make new ones only when they must: that keeps focus, scrolling and typing. */
gboolean bw_shape_update(char **kept, const GString *next);
