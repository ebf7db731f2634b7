/* The top-down view of a level. +x runs right and +y up. The rest is in plan/. */
#pragma once

#include "model/level/bw-stage.h"

#include <gtk/gtk.h>

#define BW_TYPE_PLAN (bw_plan_get_type())
G_DECLARE_FINAL_TYPE(BwPlan, bw_plan, BW, PLAN, GtkWidget)

#define BW_PLAN_ACTUAL_SIZE 32.0 /* Pixels a metre at 100%. */
#define BW_MARKER_RADIUS 9.0     /* Pixels. */

void bw_plan_bind(BwPlan *self, BwStage *stage);

/* Pixels a metre. */
double bw_plan_get_zoom(BwPlan *self);
void bw_plan_zoom(BwPlan *self, double factor);
void bw_plan_pan(BwPlan *self, double right, double down);
/* Shows all of those BwEntitys, or with NULL the whole level. */
void bw_plan_fit(BwPlan *self, const GPtrArray *entities);
/* Pans only as far as it must to have the point well in view. */
void bw_plan_keep_in_view(BwPlan *self, bw_vec3 point);
graphene_point_t bw_plan_to_pixel(BwPlan *self, bw_vec3 point);
bw_vec3 bw_plan_to_level(BwPlan *self, double x, double y);

/* What Play puts in the view. While there is a guest the tools rest, panning and zooming go on, and
   all bricks look alike. It calls gtk_widget_queue_draw() for each new frame. Any may be NULL. */
typedef struct {
    /* Both draw in the widget's pixels: between the level's shapes and its markers, and over all.
     */
    void (*draw_under)(BwPlan *plan, cairo_t *cr, gpointer data);
    void (*draw_over)(BwPlan *plan, cairo_t *cr, gpointer data);
    /* Changes `pose` to where the entity is now. FALSE hides the entity. */
    gboolean (*locate)(const BwEntity *entity, bw_pose *pose, gpointer data);
    /* A bool as it is now, such as a door's "open" or a light's "on". `placed` is the brick's. */
    gboolean (*read_flag)(const BwEntity *entity, const char *property, gboolean placed,
                          gpointer data);
    /* `hit` is the entity that is drawn there, or NULL. */
    void (*click)(BwPlan *plan, bw_vec3 at, const BwEntity *hit, guint button, gpointer data);
    /* For presses and releases. Returns whether it took the key. When the view loses the focus, it
       is called once with GDK_KEY_VoidSymbol. */
    gboolean (*key)(guint keyval, gboolean pressed, GdkModifierType state, gpointer data);
    const char *hint; /* For the line under the view. */
} BwPlanGuest;

/* Both are borrowed until the next call. NULL goes back to editing. */
void bw_plan_set_guest(BwPlan *self, const BwPlanGuest *guest, gpointer data);
