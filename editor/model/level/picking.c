/* What lies at a point of the plan. */
#include "model/level/sketch.h"

#define HIGHEST_TABLE 1.5F

float
bw_distance_to_side(bw_vec3 at, bw_vec3 a, bw_vec3 b)
{
    const float x = b.x - a.x, y = b.y - a.y, length = x * x + y * y;
    const float along = length > 0 ? ((at.x - a.x) * x + (at.y - a.y) * y) / length : 0;
    const float part = CLAMP(along, 0, 1);

    return hypotf(a.x + x * part - at.x, a.y + y * part - at.y);
}

/* To the nearest side; negative inside. */
static float
distance_to(const BwFigure *figure, bw_vec3 at)
{
    bw_vec3 corners[BW_BLOCK_MAX_VERTICES];
    const guint count = bw_figure_outline(figure, figure->entity->pose, corners);
    float nearest =
        count ? INFINITY : hypotf(at.x - figure->extent.left, at.y - figure->extent.top);
    gboolean inside = count > 0;

    for (guint i = 0; i < count; i++) {
        const bw_vec3 a = corners[i], b = corners[(i + 1) % count];

        nearest = fminf(nearest, bw_distance_to_side(at, a, b));
        inside = inside && (b.x - a.x) * (at.y - a.y) > (b.y - a.y) * (at.x - a.x);
    }
    return inside ? -nearest : nearest;
}

gboolean
bw_figure_holds(const BwFigure *figure, bw_vec3 at, float margin)
{
    const BwExtent *box = &figure->extent;

    return at.x >= box->left - margin && at.x <= box->right + margin &&
           at.y >= box->bottom - margin && at.y <= box->top + margin &&
           distance_to(figure, at) <= margin;
}

/* The lower, the sooner it is picked: markers by distance, then solids from the top, and then what
   is large and open, the smallest first. */
static double
rank(const BwFigure *figure, bw_vec3 at, float reach)
{
    const BwExtent *box = &figure->extent;
    const double area = (double)(box->right - box->left) * (box->top - box->bottom);
    const double smallness = area / (area + 100);
    const double deleted = figure->entity->state == BW_ENTITY_PRESENT ? 0 : 1;

    if (bw_figure_is_marker(figure))
        return deleted + distance_to(figure, at) / reach * 0.5 +
               (figure->kind == BW_FIGURE_CHOKE ? 0.4 : 0);
    if (figure->kind == BW_FIGURE_DOOR || figure->kind == BW_FIGURE_MESH)
        return 2 + deleted + smallness;
    if (figure->kind == BW_FIGURE_BLOCK)
        return 4 + deleted + smallness;
    return (figure->kind == BW_FIGURE_FLOOR ? 8 : 6) + deleted + smallness;
}

const BwFigure *
bw_sketch_pick(const BwSketch *sketch, bw_vec3 at, float reach, float ceiling)
{
    const BwFigure *best = NULL;
    double lowest = INFINITY;

    for (const BwFigure *figure = sketch->figures; figure < sketch->figures + sketch->count;
         figure++) {
        if (figure->low > ceiling ||
            (figure->kind == BW_FIGURE_GROUP && figure->entity->first_child) ||
            !bw_figure_holds(figure, at, bw_figure_is_marker(figure) ? reach : reach / 3))
            continue;

        const double own = rank(figure, at, reach);
        if (own <= lowest) {
            lowest = own;
            best = figure;
        }
    }
    return best;
}

float
bw_sketch_ground(const BwSketch *sketch, bw_vec3 at, float storey)
{
    float ground = storey;

    for (const BwFigure *figure = sketch->figures; figure < sketch->figures + sketch->count;
         figure++) {
        const BwEntity *entity = figure->entity;
        float height;

        if (!entity->block || entity->state != BW_ENTITY_PRESENT || !bw_figure_holds(figure, at, 0))
            continue;

        const bw_vec3 local = bw_transform_within((bw_transform){ entity->pose, entity->scale },
                                                  (bw_transform){ { at, 0 }, 1 })
                                  .pose.position;
        if (!bw_block_height(entity->block, local.x, local.y, &height))
            continue;
        height = entity->pose.position.z + height * entity->scale;
        if (height <= storey + HIGHEST_TABLE)
            ground = MAX(ground, height);
    }
    return ground;
}
