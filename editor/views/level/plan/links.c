/* Wires, routes and references. */
#include "views/level/plan/pen.h"

#define BOW 0.18 /* How far a wire bends aside, for its length. Two opposite ones then part. */

static graphene_point_t
anchor(BwPlan *plan, const BwFigure *figure)
{
    const BwExtent *box = &figure->extent;

    return bw_plan_to_pixel(
        plan, (bw_vec3){ (box->left + box->right) / 2, (box->bottom + box->top) / 2, 0 });
}

graphene_point_t
bw_link_point(BwPlan *plan, const BwLink *link, double part)
{
    const graphene_point_t a = anchor(plan, link->from), b = anchor(plan, link->to);
    const double x = b.x - a.x, y = b.y - a.y, length = MAX(1, hypot(x, y));
    const double aside = link->wire ? 4 * part * (1 - part) * MIN(BOW, 18 / length) : 0;

    return (graphene_point_t){ (float)(a.x + x * part + y * aside),
                               (float)(a.y + y * part - x * aside) };
}

void
bw_draw_link(const BwPen *pen, const BwLink *link, gboolean stressed)
{
    const graphene_point_t a = bw_link_point(pen->plan, link, 0),
                           b = bw_link_point(pen->plan, link, 1);
    const graphene_point_t middle = bw_link_point(pen->plan, link, 0.5);
    const BwReach reach = link->wire ? bw_stage_get_reach(pen->plan->stage, link->wire->brick)
                                     : bw_figure_reach(pen->plan, link->owner);
    const GdkRGBA color = link->wire                    ? pen->colors->wire
                          : link->kind == BW_LINK_ROUTE ? bw_figure_color(BW_FIGURE_WAYPOINT)
                                                        : pen->colors->dim;
    const float alpha = stressed                      ? 1
                        : reach == BW_REACH_ACTIVE    ? 0.75F
                        : reach == BW_REACH_REACHABLE ? 0.5F
                                                      : 0.3F;
    const float length = hypotf(b.x - a.x, b.y - a.y);
    const double pull = 4.0 / 3;
    const double x = (middle.x - (a.x + b.x) / 2) * pull, y = (middle.y - (a.y + b.y) / 2) * pull;

    if (length < 8)
        return;
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, a.x, a.y);
    cairo_curve_to(pen->cr, (2 * a.x + b.x) / 3 + x, (2 * a.y + b.y) / 3 + y,
                   (a.x + 2 * b.x) / 3 + x, (a.y + 2 * b.y) / 3 + y, b.x, b.y);
    bw_pen_stroke(pen, color, alpha, stressed ? 2.2 : 1.3,
                  link->wire || length < 30     ? 0
                  : link->kind == BW_LINK_ROUTE ? 7
                                                : 2);
    if (length > 30) {
        bw_pen_arrowhead(pen, bw_link_point(pen->plan, link, 0.65),
                         bw_link_point(pen->plan, link, 0.75), 9);
        bw_pen_fill(pen, color, alpha);
    }
}
