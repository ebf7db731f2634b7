/* Draws a scenery with OpenGL 3.2 or OpenGL ES 3. Its context must be current for every call. */
#pragma once

#include "views/level/preview/batch.h"
#include "views/level/preview/camera.h"

typedef struct BwRenderer BwRenderer;

typedef struct {
    const BwScenery *scenery;
    BwCamera camera;
    float aspect, ceiling;
    gboolean has_lamps; /* Otherwise all is evenly lit. */
    BwColor sky;
    const GArray *lines;    /* Hidden by what is in front of them, */
    const GArray *outlines; /* and never hidden. */
} BwFrame;

BwRenderer *bw_renderer_new(GError **error);
void bw_renderer_free(BwRenderer *renderer);
/* With `is_stale`, the scenery or the ceiling is another, or a prop has become restless. */
void bw_renderer_draw(BwRenderer *renderer, const BwFrame *frame, gboolean is_stale);
