/* Names, the badges of issues, and the legend. */
#include "views/level/plan/pen.h"

#define MOST_LABELS 70
#define MOST_BADGES 200
#define MOST_IN_VIEW 600 /* With more figures, names would hide the level. */

typedef struct {
    const BwPen *pen;
    graphene_rect_t taken[2 * MOST_LABELS + MOST_IN_VIEW];
    guint count, tried;
} Labels;

/* The zoom from which it has a label. */
static double
least_zoom(const BwFigure *figure)
{
    if (figure->kind >= BW_FIGURE_THING)
        return figure->kind == BW_FIGURE_GROUP && figure->entity->first_child ? INFINITY : 6;
    if (figure->kind == BW_FIGURE_AREA)
        return 6;
    if (figure->entity->block || figure->kind == BW_FIGURE_CHOKE)
        return figure->entity->name ? 12 : INFINITY;
    return figure->entity->name ? 10 : 24;
}

static gboolean
claim(Labels *labels, graphene_rect_t rect)
{
    for (guint i = 0; i < labels->count; i++) {
        if (graphene_rect_intersection(&rect, &labels->taken[i], NULL))
            return FALSE;
    }
    labels->taken[labels->count++] = rect;
    return TRUE;
}

static graphene_point_t
middle_of(BwPlan *plan, const BwFigure *figure, bw_pose pose)
{
    const BwExtent *box = &figure->extent;
    const bw_vec3 placed = figure->entity->pose.position;

    return bw_plan_to_pixel(
        plan, (bw_vec3){ (box->left + box->right) / 2 + pose.position.x - placed.x,
                         (box->bottom + box->top) / 2 + pose.position.y - placed.y, 0 });
}

static void
draw_label(Labels *labels, const BwFigure *figure, bw_pose pose)
{
    const BwPen *pen = labels->pen;
    const gboolean is_area = figure->kind == BW_FIGURE_AREA;
    const BwReach reach = bw_figure_reach(pen->plan, figure);
    const float half = (figure->extent.top - figure->extent.bottom) / 2 * (float)pen->plan->zoom;
    const graphene_point_t at = middle_of(pen->plan, figure, pose);
    g_autoptr(PangoLayout) text = bw_pen_text(pen, bw_entity_title(figure->entity), is_area);
    int width, height;

    pango_layout_get_pixel_size(text, &width, &height);

    const float gap = bw_figure_is_marker(figure)
                          ? (float)bw_marker_radius(pen->plan, figure->kind) + 3
                          : half + 2;
    graphene_rect_t rect = GRAPHENE_RECT_INIT(roundf(at.x - (float)width / 2),
                                              roundf(is_area     ? at.y - half + 5
                                                     : half > 24 ? at.y - (float)height / 2
                                                                 : at.y + gap),
                                              (float)width, (float)height);
    if (!claim(labels, rect)) {
        rect.origin.y =
            roundf(is_area ? at.y + half - 5 - (float)height : at.y - gap - (float)height);
        if (!claim(labels, rect))
            return;
    }
    cairo_new_path(pen->cr);
    cairo_rectangle(pen->cr, rect.origin.x - 2, rect.origin.y, width + 4, height);
    bw_pen_fill(pen, pen->colors->paper, is_area ? 0 : 0.65F);
    bw_pen_use(pen,
               reach == BW_REACH_UNREACHABLE ? pen->colors->dim
               : is_area                     ? bw_figure_color(BW_FIGURE_AREA)
                                             : pen->colors->ink,
               1);
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, rect.origin.x, rect.origin.y);
    pango_cairo_show_layout(pen->cr, text);
}

static void
draw_badge(const BwPen *pen, const BwFigure *figure)
{
    const graphene_point_t middle = middle_of(pen->plan, figure, figure->entity->pose);
    const graphene_point_t at = { roundf(middle.x) + 10, roundf(middle.y) - 10 };

    bw_pen_circle(pen, at, 6.5);
    bw_pen_fill(pen, figure->has_error ? pen->colors->error : pen->colors->warning, 1);
    cairo_new_path(pen->cr);
    cairo_rectangle(pen->cr, at.x - 1, at.y - 4, 2, 5);
    cairo_rectangle(pen->cr, at.x - 1, at.y + 2, 2, 2);
    bw_pen_fill(pen, pen->colors->paper, 1);
}

void
bw_draw_labels(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    Labels labels = { .pen = pen };
    guint badges = 0;
    bw_pose pose;

    for (guint i = plan->sketch->count; i-- > 0;) {
        BwFigure *figure = &plan->sketch->figures[i];
        const gboolean moves = plan->guest && bw_figure_is_marker(figure);

        if ((!moves && !bw_pen_sees(pen, figure->extent)) || !bw_plan_locate(plan, figure, &pose) ||
            (moves && !bw_pen_sees(pen, (BwExtent){ pose.position.x, pose.position.y,
                                                    pose.position.x, pose.position.y })))
            continue;
        if ((figure->has_error || figure->has_warning) && !plan->guest && badges++ < MOST_BADGES)
            draw_badge(pen, figure);
        if (shown->len <= MOST_IN_VIEW)
            g_ptr_array_add(shown, figure);
    }
    if (shown->len > MOST_IN_VIEW)
        return;
    BW_EACH(BwFigure, figure, shown) {
        const float radius = (float)bw_marker_radius(plan, figure->kind);

        if (bw_figure_is_marker(figure) && figure->kind != BW_FIGURE_GROUP &&
            bw_plan_locate(plan, figure, &pose)) {
            const graphene_point_t at = bw_plan_to_pixel(plan, pose.position);

            labels.taken[labels.count++] =
                GRAPHENE_RECT_INIT(at.x - radius, at.y - radius, 2 * radius, 2 * radius);
        }
    }
    BW_EACH(BwFigure, figure, shown) {
        if (plan->zoom >= least_zoom(figure) && figure->entity->state == BW_ENTITY_PRESENT &&
            labels.tried++ < MOST_LABELS && bw_plan_locate(plan, figure, &pose))
            draw_label(&labels, figure, pose);
    }
}

/* Returns where the text ends. */
static double
draw_caption(const BwPen *pen, const char *caption, double x, double y)
{
    g_autoptr(PangoLayout) text = bw_pen_text(pen, caption, FALSE);
    int width, height;

    pango_layout_get_pixel_size(text, &width, &height);
    bw_pen_use(pen, pen->colors->dim, 1);
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, x, round(y - height / 2.0));
    pango_cairo_show_layout(pen->cr, text);
    return x + width;
}

/* A bar for the scale, and the looks of the work scopes that the level has. */
void
bw_draw_legend(const BwPen *pen)
{
    const char *const captions[] = { _("Active brick"), _("Used: can be overridden"),
                                     _("Out of reach") };
    BwPlan *plan = pen->plan;
    const double y = plan->height - 12, metres = pow(10, ceil(log10(12 / plan->zoom)));
    g_autofree char *length = g_strdup_printf(_("%g m"), metres);
    guint present = 0;

    BW_EACH(BwBrick, brick, bw_stage_get_scene(plan->stage)->bricks)
        present |= 1U << bw_stage_get_reach(plan->stage, brick);
    cairo_new_path(pen->cr);
    cairo_rectangle(pen->cr, 0, y - 12, plan->width, 24);
    bw_pen_fill(pen, pen->colors->paper, 0.8F);
    cairo_new_path(pen->cr);
    cairo_rectangle(pen->cr, 10, y - 1, round(metres * plan->zoom), 3);
    bw_pen_fill(pen, pen->colors->dim, 1);

    double x = draw_caption(pen, length, 16 + round(metres * plan->zoom), y);
    for (BwReach reach = BW_REACH_ACTIVE;
         present > 1 && !plan->guest && reach <= BW_REACH_UNREACHABLE; reach++) {
        if (!(present & 1U << reach))
            continue;
        cairo_new_path(pen->cr);
        cairo_rectangle(pen->cr, x + 20, y - 5, 10, 10);
        bw_pen_fill(pen, bw_block_color(pen->colors, reach), 1);
        bw_draw_marker(pen, BW_FIGURE_ACTOR, (graphene_point_t){ (float)x + 40, (float)y }, 0, 5.5,
                       reach);
        x = draw_caption(pen, captions[reach], x + 53, y);
    }
}
