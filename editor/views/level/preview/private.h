/* Shared by the preview's own files. */
#pragma once

#include "views/level/preview/bw-preview.h"
#include "views/level/preview/renderer.h"

struct _BwPreview {
    AdwBin parent_instance;

    BwPlay *play;
    BwStage *stage;
    BwScenery *scenery; /* Made when it is needed. */
    gboolean follows;   /* The scenery is that of a running level. */
    BwRenderer *renderer;
    gboolean is_stale;
    float ceiling;
    float ground; /* The height of the grid. */

    BwCamera camera;
    gboolean wants_fit; /* Until the user moves the camera, it shows all at any size. */
    float fitted_aspect;
    double last_x, last_y; /* Of a drag, from its start. */
    gboolean has_dragged;
    guint keys; /* A bit for each key of flying that is down. */
    guint flight;
    gint64 last_frame;

    GtkGLArea *area;
    AdwStatusPage *failure;
    GtkWidget *controls;
    GtkToggleButton *lamps;
};

/* bw-preview.c */
BwScenery *bw_preview_get_scenery(BwPreview *self);
float bw_preview_get_aspect(BwPreview *self);
/* Brings the selection into view, or with none the whole level. */
void bw_preview_fit(BwPreview *self);

/* controls.c */
void bw_preview_watch_input(BwPreview *self);
