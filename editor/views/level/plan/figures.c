/* How each kind of entity looks. */
#include "views/level/plan/pen.h"

#include <scene/space/block.h>

#define TALL 2.5F /* A block of this height has the full colour. */
#define SMALLEST_GLYPH 4.5

static const GdkRGBA white = { 1, 1, 1, 1 };

BwReach
bw_figure_reach(BwPlan *plan, const BwFigure *figure)
{
    return plan->guest ? BW_REACH_ACTIVE : bw_stage_get_reach(plan->stage, figure->entity->brick);
}

double
bw_marker_radius(BwPlan *plan, BwFigureKind kind)
{
    const gboolean is_minor =
        kind == BW_FIGURE_WAYPOINT || kind == BW_FIGURE_CHOKE || kind == BW_FIGURE_GROUP;

    return CLAMP(plan->zoom * 0.5, 1.5, BW_MARKER_RADIUS) * (is_minor ? 0.7 : 1);
}

GdkRGBA
bw_block_color(const BwPlanColors *colors, BwReach reach)
{
    return reach == BW_REACH_ACTIVE      ? colors->own_wall
           : reach == BW_REACH_REACHABLE ? colors->wall
                                         : bw_mix(colors->wall, colors->paper, 0.55F);
}

static GdkRGBA
color_within(const BwPen *pen, BwFigureKind kind, BwReach reach)
{
    return reach == BW_REACH_UNREACHABLE ? bw_mix(pen->colors->wall, pen->colors->paper, 0.3F)
                                         : bw_figure_color(kind);
}

static gboolean
flag_of(const BwPen *pen, const BwFigure *figure, const char *property)
{
    const BwPlanGuest *guest = pen->plan->guest;
    const gboolean placed = bw_entity_flag(figure->entity, property, FALSE);

    return guest && guest->read_flag
               ? guest->read_flag(figure->entity, property, placed, pen->plan->guest_data)
               : placed;
}

/* ---- Markers ---- */

/* In a circle of radius 1 that faces +x. */
static void
trace_body(cairo_t *cr, BwFigureKind kind)
{
    if (kind == BW_FIGURE_CHOKE) {
        for (int i = 0; i < 4; i++)
            cairo_line_to(cr, 1.3 * cos(i * G_PI / 2), 1.3 * sin(i * G_PI / 2));
    } else if (kind == BW_FIGURE_THING || kind == BW_FIGURE_GROUP) {
        cairo_rectangle(cr, -0.8, -0.8, 1.6, 1.6);
    } else if (kind == BW_FIGURE_LIGHT) {
        cairo_arc(cr, 0, 0, 0.55, 0, 2 * G_PI);
    } else {
        cairo_arc(cr, 0, 0, 1, 0.8, -0.8);
        cairo_line_to(cr, 1.5, 0);
    }
    cairo_close_path(cr);
}

static void
trace_glyph(cairo_t *cr, BwFigureKind kind)
{
    for (int i = 0; kind == BW_FIGURE_LIGHT && i < 8; i++) {
        cairo_move_to(cr, 0.8 * cos(i * G_PI / 4), 0.8 * sin(i * G_PI / 4));
        cairo_line_to(cr, 1.15 * cos(i * G_PI / 4), 1.15 * sin(i * G_PI / 4));
    }
    if (kind == BW_FIGURE_SPAWN) {
        cairo_move_to(cr, -0.5, 0);
        cairo_line_to(cr, 0.5, 0);
        cairo_move_to(cr, 0, -0.5);
        cairo_line_to(cr, 0, 0.5);
    } else if (kind >= BW_FIGURE_THING && kind <= BW_FIGURE_PLAYER) {
        cairo_arc(cr, 0, 0, kind == BW_FIGURE_THING ? 0.12 : 0.36, 0, 2 * G_PI);
    }
}

static void
trace_marker(const BwPen *pen, void (*trace)(cairo_t *, BwFigureKind), BwFigureKind kind,
             graphene_point_t at, float heading, double radius)
{
    cairo_new_path(pen->cr);
    cairo_save(pen->cr);
    cairo_translate(pen->cr, at.x, at.y);
    cairo_rotate(pen->cr, -heading * G_PI / 180);
    cairo_scale(pen->cr, radius, radius);
    trace(pen->cr, kind);
    cairo_restore(pen->cr);
}

/* The active brick's are filled, and the others hollow. */
void
bw_draw_marker(const BwPen *pen, BwFigureKind kind, graphene_point_t at, float heading,
               double radius, BwReach reach)
{
    const GdkRGBA color = color_within(pen, kind, reach);
    const gboolean is_filled = reach == BW_REACH_ACTIVE;

    if (radius < SMALLEST_GLYPH) {
        cairo_new_path(pen->cr);
        cairo_rectangle(pen->cr, round(at.x - radius), round(at.y - radius), round(2 * radius),
                        round(2 * radius));
        bw_pen_fill(pen, is_filled ? color : bw_mix(color, pen->colors->paper, 0.35F), 1);
        return;
    }
    trace_marker(pen, trace_body, kind, at, heading, radius);
    bw_pen_fill(pen, is_filled ? color : pen->colors->paper, 1);
    bw_pen_stroke(pen, is_filled ? pen->colors->paper : color, 1, is_filled ? 1 : 1.6, 0);
    trace_marker(pen, trace_glyph, kind, at, heading, radius);
    bw_pen_stroke(pen, is_filled && kind != BW_FIGURE_LIGHT ? white : color, 1, 1.6, 0);
}

void
bw_draw_icon(cairo_t *cr, BwFigureKind kind, double size)
{
    const BwPen pen = { .cr = cr, .colors = bw_plan_colors() };
    const gboolean is_open = kind == BW_FIGURE_AREA || kind == BW_FIGURE_TRIGGER;
    const double height = kind == BW_FIGURE_DOOR ? 4 : size - 6;

    if (kind >= BW_FIGURE_CHOKE) {
        bw_draw_marker(&pen, kind, (graphene_point_t){ (float)size / 2, (float)size / 2 }, 0,
                       size * (kind == BW_FIGURE_LIGHT ? 0.4 : 0.32), BW_REACH_ACTIVE);
        return;
    }
    cairo_rectangle(cr, 2.5, size - 3.5 - height, size - 5, height);
    bw_pen_fill(&pen, bw_figure_color(kind), is_open ? 0.15F : 0.8F);
    bw_pen_stroke(&pen, bw_figure_color(kind), 1, 1, is_open ? 3 : 0);
    if (kind == BW_FIGURE_DOOR) {
        cairo_new_path(cr);
        cairo_move_to(cr, 2.5, size - 5);
        cairo_arc(cr, 2.5, size - 5, size - 6, -G_PI / 2, 0);
        bw_pen_stroke(&pen, bw_figure_color(kind), 1, 1, 0);
    }
}

static void
draw_glow(const BwPen *pen, graphene_point_t at, double radius)
{
    cairo_pattern_t *glow = cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, radius);

    cairo_pattern_add_color_stop_rgba(glow, 0, 1, 0.8, 0.15, 0.45);
    cairo_pattern_add_color_stop_rgba(glow, 1, 1, 0.8, 0.15, 0);
    bw_pen_circle(pen, at, radius);
    cairo_set_source(pen->cr, glow);
    cairo_fill(pen->cr);
    cairo_pattern_destroy(glow);
}

/* ---- Shapes ---- */

void
bw_trace_figure(const BwPen *pen, const BwFigure *figure, bw_pose pose)
{
    bw_vec3 corners[BW_BLOCK_MAX_VERTICES];
    const guint count = bw_figure_outline(figure, pose, corners);

    if (count > 0)
        bw_pen_trace(pen, corners, count, TRUE);
    else
        bw_pen_circle(pen, bw_plan_to_pixel(pen->plan, pose.position),
                      bw_marker_radius(pen->plan, figure->kind) + 4);
}

static graphene_point_t
middle_of(const BwPen *pen, const bw_vec3 *corners, guint count)
{
    bw_vec3 sum = { 0, 0, 0 };

    for (guint i = 0; i < count; i++) {
        sum.x += corners[i].x / (float)count;
        sum.y += corners[i].y / (float)count;
    }
    return bw_plan_to_pixel(pen->plan, sum);
}

/* An arrow that points uphill. */
static void
draw_slope(const BwPen *pen, const BwFigure *figure, bw_pose pose, graphene_point_t middle,
           double room)
{
    const bw_slope slope = bw_block_slope(figure->entity->block);
    const double angle = atan2(slope.dy, slope.dx) + pose.heading * G_PI / 180;
    const float x = (float)(cos(angle) * MIN(room * 0.35, 24)),
                y = (float)(-sin(angle) * MIN(room * 0.35, 24));

    if (hypot(slope.dx, slope.dy) < 0.005)
        return;
    bw_pen_arrowhead(pen, middle, (graphene_point_t){ middle.x + x, middle.y + y }, 7);
    cairo_move_to(pen->cr, middle.x + x, middle.y + y);
    cairo_line_to(pen->cr, middle.x - x, middle.y - y);
    bw_pen_fill(pen, pen->colors->paper, 1);
    bw_pen_stroke(pen, pen->colors->paper, 1, 1.5, 0);
}

static void
draw_door(const BwPen *pen, const BwFigure *figure, bw_pose pose, GdkRGBA color)
{
    const double width = figure->size.x * figure->entity->scale * pen->plan->zoom;
    const graphene_point_t at = bw_plan_to_pixel(pen->plan, pose.position);
    const gboolean is_open = flag_of(pen, figure, "open");
    cairo_t *cr = pen->cr;

    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, -pose.heading * G_PI / 180);
    cairo_new_path(cr);
    cairo_move_to(cr, -width / 2, 0);
    cairo_arc(cr, -width / 2, 0, width, -G_PI / 2, 0);
    bw_pen_fill(pen, color, 0.08F);
    bw_pen_stroke(pen, color, 0.6F, 1, 0);
    cairo_new_path(cr);
    cairo_move_to(cr, -width / 2, 0);
    cairo_line_to(cr, is_open ? -width / 2 : width / 2, is_open ? -width : 0);
    bw_pen_stroke(pen, color, 1, MAX(3, figure->size.y * figure->entity->scale * pen->plan->zoom),
                  0);
    if (flag_of(pen, figure, "locked")) {
        bw_pen_circle(pen, (graphene_point_t){ 0, 0 }, 3.5);
        bw_pen_fill(pen, pen->colors->error, 1);
    }
    cairo_restore(cr);
}

static void
draw_shape(const BwPen *pen, const BwFigure *figure, bw_pose pose, BwReach reach)
{
    const BwPlanColors *colors = pen->colors;
    const BwExtent *box = &figure->extent;
    const double length = MAX(box->right - box->left, box->top - box->bottom) * pen->plan->zoom;
    const double breadth = MIN(box->right - box->left, box->top - box->bottom) * pen->plan->zoom;
    const gboolean is_block = figure->entity->block != NULL;
    const GdkRGBA color =
        is_block ? bw_block_color(colors, reach) : color_within(pen, figure->kind, reach);
    const float paleness = is_block ? 0.55F * (1 - CLAMP(figure->high / TALL, 0, 1))
                           : reach == BW_REACH_ACTIVE ? 0.2F
                                                      : 0.65F;
    const gboolean is_open = figure->kind == BW_FIGURE_AREA || figure->kind == BW_FIGURE_TRIGGER ||
                             figure->kind == BW_FIGURE_ROOF;
    const GdkRGBA fill = figure->kind == BW_FIGURE_FLOOR ? colors->floor
                         : is_open                       ? color
                                                         : bw_mix(color, colors->paper, paleness);
    bw_vec3 corners[BW_BLOCK_MAX_VERTICES];

    /* From afar, a box on whole pixels is many times faster to fill, and looks the same. */
    if (length < 5) {
        const graphene_point_t at =
            bw_plan_to_pixel(pen->plan, (bw_vec3){ box->left, box->top, 0 });

        cairo_new_path(pen->cr);
        cairo_rectangle(pen->cr, floorf(at.x), floorf(at.y),
                        ceil((box->right - box->left) * pen->plan->zoom),
                        ceil((box->top - box->bottom) * pen->plan->zoom));
        bw_pen_fill(pen, fill, is_open ? 0.3F : 1);
        return;
    }
    if (figure->kind == BW_FIGURE_DOOR && length > 10) {
        draw_door(pen, figure, pose, color);
        return;
    }

    const guint count = bw_figure_outline(figure, pose, corners);
    bw_pen_trace(pen, corners, count, TRUE);
    bw_pen_fill(pen, fill, !is_open ? 1 : figure->kind == BW_FIGURE_AREA ? 0.05F : 0.12F);
    if (length > 16)
        bw_pen_stroke(pen, color,
                      figure->kind == BW_FIGURE_FLOOR ? 0.4F
                      : is_open                       ? 0.8F
                                                      : 1,
                      1, is_open ? 5 : 0);
    if (is_block && breadth > 16)
        draw_slope(pen, figure, pose, middle_of(pen, corners, count), breadth);
}

static void
draw_deleted(const BwPen *pen, const BwFigure *figure, bw_pose pose)
{
    const BwExtent *box = &figure->extent;
    const graphene_point_t at = bw_plan_to_pixel(
        pen->plan, (bw_vec3){ (box->left + box->right) / 2, (box->bottom + box->top) / 2, 0 });
    const double arm = bw_marker_radius(pen->plan, BW_FIGURE_THING) * 0.6;

    bw_trace_figure(pen, figure, pose);
    bw_pen_stroke(pen, pen->colors->error, 0.6F, 1, 3);
    if (figure->entity->state != BW_ENTITY_DELETED)
        return;
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, at.x - arm, at.y - arm);
    cairo_line_to(pen->cr, at.x + arm, at.y + arm);
    cairo_move_to(pen->cr, at.x - arm, at.y + arm);
    cairo_line_to(pen->cr, at.x + arm, at.y - arm);
    bw_pen_stroke(pen, pen->colors->error, 0.8F, 1.5, 0);
}

void
bw_draw_figure(const BwPen *pen, const BwFigure *figure, bw_pose pose)
{
    const BwReach reach = bw_figure_reach(pen->plan, figure);

    if (figure->kind == BW_FIGURE_GROUP && (figure->entity->first_child || pen->plan->guest))
        return;
    if (figure->entity->state != BW_ENTITY_PRESENT) {
        draw_deleted(pen, figure, pose);
    } else if (!bw_figure_is_marker(figure)) {
        draw_shape(pen, figure, pose, reach);
    } else {
        const graphene_point_t at = bw_plan_to_pixel(pen->plan, pose.position);
        const double radius = bw_marker_radius(pen->plan, figure->kind);
        const gboolean is_light = figure->kind == BW_FIGURE_LIGHT && radius >= SMALLEST_GLYPH;
        const gboolean shines = is_light && flag_of(pen, figure, "on");

        if (shines)
            draw_glow(pen, at, radius * 2.6);
        bw_draw_marker(pen, figure->kind, at, pose.heading, radius,
                       is_light && !shines && pen->plan->guest ? BW_REACH_UNREACHABLE : reach);
    }
}
