/* Shared by the views of Play. */
#pragma once

#include "model/level/play/orders.h"
#include "views/level/plan/pen.h"
#include "views/level/play/play.h"
#include "views/widgets.h"

typedef enum {
    BW_OVERLAY_VISION,
    BW_OVERLAY_RAYS,
    BW_OVERLAY_METERS,
    BW_OVERLAY_SOUNDS,
    BW_OVERLAY_BARKS,
    BW_OVERLAY_PATHS,
    BW_OVERLAY_REGIONS,
    BW_OVERLAY_ACTIVITIES,
    BW_OVERLAY_COUNT,
} BwOverlay;

#define BW_TYPE_PLAY_BAR (bw_play_bar_get_type())
G_DECLARE_FINAL_TYPE(BwPlayBar, bw_play_bar, BW, PLAY_BAR, AdwBin)

/* Its actions are "play.*". */
struct _BwPlayBar {
    AdwBin parent_instance;

    BwLevelPage *page; /* Its owner. */
    BwPlay *play;
    BwPlanGuest guest;
    gboolean is_guest;
    guint overlays;    /* A bit for each that is on. */
    guint keys;        /* A bit for each steering key that is down. */
    GPtrArray *orders; /* Those of the menu. */
    GtkWidget *menu;
    GtkWidget *panel, *senses, *log, *tree; /* The page's. */

    GtkWidget *box, *controls;
    AdwButtonContent *verb;
    GtkButton *run;
    GtkDropDown *speed;
    GtkLabel *clock;
};

/* input.c */
void bw_play_bar_click(BwPlan *plan, bw_vec3 at, const BwEntity *hit, guint button, gpointer bar);
gboolean bw_play_bar_key(guint keyval, gboolean pressed, GdkModifierType state, gpointer bar);
void bw_play_bar_close_menu(BwPlayBar *self);

/* ---- Drawing ---- */

typedef enum {
    BW_HUE_CALM,
    BW_HUE_WARY,
    BW_HUE_ALARM,
    BW_HUE_SOUND,
    BW_HUE_PATH,
    BW_HUE_REGION,
    BW_HUE_ACTIVITY,
} BwHue;

/* marks.c: what both the overlays and their legend are made of. */
GdkRGBA bw_hue(BwHue ink);
GdkRGBA bw_awareness_hue(bw_awareness awareness);
void bw_draw_meter(const BwPen *pen, graphene_point_t at, double radius, float meter,
                   float threshold, bw_awareness awareness);
void bw_trace_plate(const BwPen *pen, graphene_rect_t rect, double radius);
/* A check button for each overlay, with a sample of it. */
GtkWidget *bw_overlay_switch_new(BwPlayBar *bar, BwOverlay overlay);

/* overlays.c and captions.c */
void bw_draw_play_under(BwPlan *plan, cairo_t *cr, gpointer bar);
void bw_draw_play_over(BwPlan *plan, cairo_t *cr, gpointer bar);
/* FALSE if it is gone, or farther out of view than `margin` metres. */
gboolean bw_locate_in_view(const BwPen *pen, BwPlay *play, bw_entity_id entity, float margin,
                           bw_pose *pose);

static inline gboolean
bw_shows(const BwPlayBar *bar, BwOverlay overlay)
{
    return (bar->overlays & 1U << overlay) != 0;
}

/* ---- Panels ---- */

GtkWidget *bw_play_panel_new(BwPlayBar *bar);
GtkWidget *bw_senses_panel_new(BwPlay *play);
GtkWidget *bw_play_tree_new(BwPlay *play);
