/* Where props are, and what follows from all of them. */
#include "export/scenery.h"

#include <math.h>

/* Half the side of the box around what has no size. */
#define SPECK 0.15f

bw_vec3
bw_prop_place(const BwProp *prop, bw_vec3 point)
{
    const double angle = prop->pose.heading * G_PI / 180;
    const float cosine = (float)cos(angle) * prop->scale, sine = (float)sin(angle) * prop->scale;
    const bw_vec3 origin = prop->pose.position;

    return (bw_vec3){ origin.x + point.x * cosine - point.y * sine,
                      origin.y + point.x * sine + point.y * cosine,
                      origin.z + point.z * prop->scale };
}

void
bw_prop_corners(const BwProp *prop, bw_vec3 corners[8])
{
    bw_vec3 least = { -SPECK, -SPECK, -SPECK }, most = { SPECK, SPECK, SPECK };

    if (prop->shape) {
        least = prop->shape->least;
        most = prop->shape->most;
    } else if (prop->kind == BW_PROP_VOLUME) {
        least = (bw_vec3){ -prop->size.x / 2, -prop->size.y / 2, 0 };
        most = (bw_vec3){ prop->size.x / 2, prop->size.y / 2, prop->size.z };
    }
    for (int i = 0; i < 8; i++)
        corners[i] =
            bw_prop_place(prop, (bw_vec3){ i & 1 ? most.x : least.x, i & 2 ? most.y : least.y,
                                           i & 4 ? most.z : least.z });
}

gboolean
bw_scenery_bounds(const BwScenery *scenery, bw_vec3 *least, bw_vec3 *most)
{
    *least = (bw_vec3){ INFINITY, INFINITY, INFINITY };
    *most = (bw_vec3){ -INFINITY, -INFINITY, -INFINITY };
    BW_EACH(BwProp, prop, bw_scenery_props(scenery)) {
        bw_vec3 corners[8];

        if (prop->gone || prop->kind == BW_PROP_FOLDER || prop->kind == BW_PROP_AMBIENT)
            continue;
        bw_prop_corners(prop, corners);
        for (const bw_vec3 *at = corners; at < corners + 8; at++) {
            if (!isfinite(at->x + at->y + at->z))
                continue;
            *least = (bw_vec3){ MIN(least->x, at->x), MIN(least->y, at->y), MIN(least->z, at->z) };
            *most = (bw_vec3){ MAX(most->x, at->x), MAX(most->y, at->y), MAX(most->z, at->z) };
        }
    }
    if (least->x <= most->x)
        return TRUE;
    *least = *most = (bw_vec3){ 0 };
    return FALSE;
}

float
bw_scenery_ambient(const BwScenery *scenery)
{
    gboolean has_lamps = FALSE;
    float level = -1;

    BW_EACH(BwProp, prop, bw_scenery_props(scenery)) {
        has_lamps |= !prop->gone && prop->kind == BW_PROP_LIGHT;
        if (!prop->gone && prop->kind == BW_PROP_AMBIENT)
            level = MAX(level, prop->intensity);
    }
    return level >= 0 ? level : (float)!has_lamps;
}
