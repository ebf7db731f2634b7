#include "export/export.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Parents multiply their scales, so finite values can compose to an infinite one. */
#define FARTHEST 1e9f

BwExportFormat
bw_export_format(const char *path)
{
    static const char *const endings[] = { [BW_EXPORT_GLTF] = ".gltf",
                                           [BW_EXPORT_GLB] = ".glb",
                                           [BW_EXPORT_SVG] = ".svg",
                                           [BW_EXPORT_PNG] = ".png" };
    const char *dot = strrchr(path, '.');

    for (BwExportFormat format = BW_EXPORT_GLTF; dot && format <= BW_EXPORT_PNG; format++) {
        if (g_ascii_strcasecmp(dot, endings[format]) == 0)
            return format;
    }
    return BW_EXPORT_NONE;
}

GBytes *
bw_export(const BwUnit *unit, BwExportFormat format, BwPlanOptions options, GError **error)
{
    g_autoptr(BwScenery) scenery = bw_scenery_new(unit);
    const char *name = bw_unit_composition(unit)->main->name;

    BW_EACH(BwProp, prop, bw_scenery_props(scenery)) {
        const bw_vec3 at = prop->pose.position;

        if (fabsf(at.x) + fabsf(at.y) + fabsf(at.z) + prop->scale < FARTHEST)
            continue;
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("“%s” is too large or too far away to export"), prop->id);
        return NULL;
    }
    if (format == BW_EXPORT_GLTF || format == BW_EXPORT_GLB)
        return bw_export_gltf(scenery, name, format == BW_EXPORT_GLB, error);
    return bw_export_plan(scenery, name, options, format == BW_EXPORT_PNG, error);
}
