/* A composed scene as a file for other programs. */
#pragma once

#include "export/scenery.h"

typedef enum {
    BW_EXPORT_NONE,
    BW_EXPORT_GLTF,
    BW_EXPORT_GLB,
    BW_EXPORT_SVG,
    BW_EXPORT_PNG,
} BwExportFormat;

/* Of the floor plan. */
typedef struct {
    double pixels_per_metre; /* 0 chooses by the size of the level. */
    double cut;              /* What starts at or above this height is left out. */
} BwPlanOptions;

#define BW_PLAN_OPTIONS_DEFAULT ((BwPlanOptions){ .cut = G_MAXDOUBLE })

/* By the ending of the name. */
BwExportFormat bw_export_format(const char *path);
/* The unit must have a composition. The result needs no other file. */
GBytes *bw_export(const BwUnit *unit, BwExportFormat format, BwPlanOptions options, GError **error);

/* gltf.c and plan.c */
GBytes *bw_export_gltf(const BwScenery *scenery, const char *name, gboolean binary, GError **error);
GBytes *bw_export_plan(const BwScenery *scenery, const char *name, BwPlanOptions options,
                       gboolean as_png, GError **error);
