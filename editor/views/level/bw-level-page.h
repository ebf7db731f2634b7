/* An open level in the window: the views in the middle, and the panels that the window shows around
   them while this page is in front. parts.c says what a page is made of.

   Signals, which the window answers:
   - "tell" (const char *text): a message for the user.
   - "show-element" (const BwElement *element): to be shown in the tree editor.
   - "show-panel" (GtkWidget *panel): to be brought to the front. */
#pragma once

#include "model/level/play/bw-play.h"
#include "views/level/bw-plan.h"

#include <adwaita.h>

#define BW_TYPE_LEVEL_PAGE (bw_level_page_get_type())
G_DECLARE_FINAL_TYPE(BwLevelPage, bw_level_page, BW, LEVEL_PAGE, AdwBin)

BwLevelPage *bw_level_page_new(BwStage *stage, BwDebugger *debugger);
BwPlay *bw_level_page_get_play(BwLevelPage *self);
BwStage *bw_level_page_get_stage(BwLevelPage *self);
BwPlan *bw_level_page_get_plan(BwLevelPage *self);

typedef enum {
    BW_SIDE_LEFT,   /* About 250 pixels wide, with room for four short titles. */
    BW_SIDE_RIGHT,  /* About 290. The first is the inspector. */
    BW_SIDE_BOTTOM, /* From 150 pixels high. */
    BW_SIDE_COUNT,
} BwSide;

/* Only while the page is being made. A panel is no descendant of the page, and has no parent while
   another tab is in front. */
void bw_level_page_add_panel(BwLevelPage *self, BwSide side, const char *title, GtkWidget *panel);
/* GtkWidget */
const GPtrArray *bw_level_page_get_panels(BwLevelPage *self, BwSide side);
const char *bw_level_panel_get_title(GtkWidget *panel);
/* The new title shows at once, as for "Issues (3)". */
void bw_level_panel_set_title(GtkWidget *panel, const char *title);

/* It is mapped only while the user has picked "3D" or "Both". */
void bw_level_page_set_preview(BwLevelPage *self, GtkWidget *preview);
/* It stands at the start of the page's toolbar, and may grow when a level plays: the tools of
   editing go meanwhile. F5, F6, F7 and Shift+F5 activate "play.run", "play.pause", "play.step" and
   "play.stop" on it. */
void bw_level_page_set_play_bar(BwLevelPage *self, GtkWidget *bar);
/* For the window: `verb` is one of those four. */
void bw_level_page_play(BwLevelPage *self, const char *verb);

/* These emit the signals. */
void bw_level_page_tell(BwLevelPage *self, const char *text);
void bw_level_page_show_element(BwLevelPage *self, const BwElement *element);
void bw_level_page_show_panel(BwLevelPage *self, GtkWidget *panel);

/* parts.c */
BwPlay *bw_level_page_add_parts(BwLevelPage *page, BwDebugger *debugger);
