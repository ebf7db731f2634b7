/* What the level's panels share. */
#pragma once

#include "model/level/edits.h"
#include "model/level/panels/choices.h"
#include "views/level/bw-level-page.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

/* ---- The panels. Each keeps the stage alive, but not the page. ---- */

GtkWidget *bw_level_inspector_new(BwStage *stage);
GtkWidget *bw_scene_tree_new(BwStage *stage);
GtkWidget *bw_scene_issues_new(BwStage *stage);
GtkWidget *bw_brick_view_new(BwStage *stage);
GtkWidget *bw_brick_graph_new(BwStage *stage);
/* new-brick.c. For the Brick View, which keeps the stage. */
GtkWidget *bw_new_brick_button_new(BwStage *stage);

/* ---- panel.c ---- */

typedef void (*BwRefresh)(gpointer panel);

/* Calls `refresh` at that signal of the stage. While the panel is out of sight, that waits until it
   shows again; `forget`, which may be NULL, must then drop all that points into the composition. */
void bw_panel_follow(gpointer panel, BwStage *stage, const char *signal, BwRefresh refresh,
                     BwRefresh forget);
/* Scrolls up and down, and to the focus. */
GtkWidget *bw_scroller_new(GtkWidget *child);
/* Appends to a GtkBox, and gives the child back. */
gpointer bw_pack(gpointer box, GtkWidget *child);
/* Empties a GtkBox, even from inside a signal of one of its children. */
void bw_box_retire_all(gpointer box);
/* Gives the widget exactly one of those CSS classes. Any may be NULL. */
void bw_widget_pick_style(gpointer widget, const char *const *styles, guint count, guint picked);
void bw_widget_describe(gpointer widget, const char *description);
/* Text that goes with a widget, such as the id that a button is about. */
void bw_widget_set_subject(gpointer widget, const char *subject);
const char *bw_widget_get_subject(gpointer widget);
/* `on_key` is a swapped handler of "key-pressed", and comes before the widget's own. */
void bw_widget_watch_keys(gpointer widget, GCallback on_key, gpointer data);
/* Sets its popover, and takes the focus back when that closes. */
void bw_menu_button_adopt(GtkMenuButton *button, GtkWidget *popover);
/* A GtkBox for a few small buttons. */
GtkWidget *bw_panel_bar_new(void);
/* `name` is a color of the theme, such as "accent_color". */
void bw_cairo_use_color(cairo_t *cr, GtkWidget *widget, const char *name, double alpha);
/* Makes that the active brick, if it is in the level. */
void bw_stage_activate_path(BwStage *stage, const char *path);

/* ---- picker.c: a button that opens a list to search and pick from ---- */

typedef struct {
    void (*offer)(BwChoices *choices, gpointer owner);
    /* Called once the list has closed. */
    void (*pick)(const char *value, gpointer owner);
    const char *empty; /* For when there is nothing to offer; marked with N_(). */
    gboolean is_short; /* It needs no search. */
} BwPickerKind;

/* A GtkMenuButton. `owner` is a GObject, and `child` may be NULL. */
GtkWidget *bw_picker_new(const BwPickerKind *kind, gpointer owner, const char *name,
                         GtkWidget *child);
GtkWidget *bw_text_picker_new(const BwPickerKind *kind, gpointer owner, const char *name,
                              const char *label);

/* ---- picture.c: the thumbnail of a file, which is made on another thread ---- */

GtkWidget *bw_picture_new(int size);
/* `path` may be NULL. */
void bw_picture_show(GtkWidget *picture, const char *path);
