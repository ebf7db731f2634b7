/* The selection, and what the tool is about to do. */
#include "views/level/plan/pen.h"

#define MOST_OUTLINES 1500 /* A larger selection is shown by its box alone. */
#define MOST_LINKS 60

static void
trace_box(const BwPen *pen, bw_vec3 a, bw_vec3 b)
{
    bw_pen_trace(pen, (bw_vec3[]){ a, { b.x, a.y, 0 }, b, { a.x, b.y, 0 } }, 4, TRUE);
}

static void
stress(const BwPen *pen, float fill)
{
    if (fill > 0)
        bw_pen_fill(pen, pen->colors->accent, fill);
    bw_pen_stroke(pen, pen->colors->paper, 0.9F, 4, 0);
    bw_pen_stroke(pen, pen->colors->accent, 1, 2, 0);
}

static void
draw_measure(const BwPen *pen, const char *text, bw_vec3 at)
{
    const graphene_point_t pixel = bw_plan_to_pixel(pen->plan, at);

    bw_pen_tag(pen, text, (graphene_point_t){ pixel.x, pixel.y - 20 }, pen->colors->accent,
               pen->colors->paper);
}

/* ---- The selection ---- */

static bw_pose
moved(const BwGesture *gesture, bw_pose pose)
{
    const bw_vec3 pivot = gesture->pivot, offset = gesture->offset;
    const bw_transform to = {
        { { pivot.x + offset.x, pivot.y + offset.y, pivot.z }, gesture->degrees }, 1
    };

    return bw_transform_apply(to, bw_transform_within((bw_transform){ { pivot, 0 }, 1 },
                                                      (bw_transform){ pose, 1 }))
        .pose;
}

static void
draw_chosen(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    const gboolean moves =
        plan->gesture.kind == BW_GESTURE_MOVE || plan->gesture.kind == BW_GESTURE_TURN;
    const BwExtent box = plan->chosen_extent;
    bw_vec3 corners[] = { { box.left, box.bottom, 0 },
                          { box.right, box.bottom, 0 },
                          { box.right, box.top, 0 },
                          { box.left, box.top, 0 } };

    for (guint i = 0; moves && i < G_N_ELEMENTS(corners); i++)
        corners[i] = moved(&plan->gesture, (bw_pose){ corners[i], 0 }).position;
    if (plan->chosen->len > 1) {
        bw_pen_trace(pen, corners, G_N_ELEMENTS(corners), TRUE);
        bw_pen_stroke(pen, pen->colors->accent, 0.7F, 1, 4);
    }
    for (guint i = 0; plan->chosen->len <= MOST_OUTLINES && i < plan->chosen->len; i++) {
        const BwFigure *figure = plan->chosen->pdata[i];
        const bw_pose pose =
            moves ? moved(&plan->gesture, figure->entity->pose) : figure->entity->pose;

        if (!moves && !bw_pen_sees(pen, figure->extent))
            continue;
        bw_trace_figure(pen, figure, pose);
        stress(pen, moves ? 0.25F : 0);
        if (bw_figure_is_marker(figure) && (moves || figure->kind == BW_FIGURE_GROUP))
            bw_draw_marker(pen, figure->kind, bw_plan_to_pixel(plan, pose.position), pose.heading,
                           bw_marker_radius(plan, figure->kind), BW_REACH_ACTIVE);
    }
}

static void
draw_own_links(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    guint drawn = 0;

    for (guint i = 0; i < plan->sketch->links->len && drawn < MOST_LINKS; i++) {
        const BwLink *link = &g_array_index(plan->sketch->links, BwLink, i);

        if (!bw_stage_is_selected(plan->stage, link->owner->entity) &&
            !(link->wire &&
              (link->wire == plan->wire || bw_stage_is_selected(plan->stage, link->to->entity))))
            continue;
        drawn++;
        bw_draw_link(pen, link, TRUE);
        if (link->wire) {
            g_autofree char *text =
                g_strdup_printf("%s → %s", link->wire->event, link->wire->input);

            bw_pen_tag(pen, text, bw_link_point(plan, link, 0.45), pen->colors->wire,
                       pen->colors->paper);
        }
    }
}

static void
draw_handles(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    graphene_point_t at;

    for (BwHandleKind kind = BW_HANDLE_CORNER; kind <= BW_HANDLE_TURN; kind++) {
        for (guint i = 0; i < (kind == BW_HANDLE_TURN ? 1 : BW_BLOCK_MAX_VERTICES); i++) {
            const gboolean is_picked = plan->handle.kind == kind && plan->handle.index == i;

            if (!bw_plan_place_handle(plan, (BwHandle){ kind, i }, &at))
                continue;
            bw_pen_circle(pen, at, kind == BW_HANDLE_TURN ? 7 : is_picked ? 5 : 3.5);
            if (kind == BW_HANDLE_CORNER) {
                cairo_new_path(pen->cr);
                cairo_rectangle(pen->cr, at.x - 4, at.y - 4, 8, 8);
            }
            bw_pen_fill(pen, is_picked ? pen->colors->warning : pen->colors->paper, 1);
            if (kind == BW_HANDLE_TURN) {
                bw_pen_arrowhead(pen, (graphene_point_t){ at.x + 5, at.y + 4 },
                                 (graphene_point_t){ at.x + 4, at.y - 5 }, 6.5);
                bw_pen_fill(pen, pen->colors->accent, 1);
                cairo_new_path(pen->cr);
                cairo_arc(pen->cr, at.x, at.y, 5, 0, G_PI * 1.55);
            }
            bw_pen_stroke(pen, pen->colors->accent, 1, 1.5, 0);
        }
    }
}

static void
draw_new_shape(const BwPen *pen, const BwGesture *gesture)
{
    const BwEntity *entity = gesture->figure->entity;
    bw_vec3 corners[BW_BLOCK_MAX_VERTICES];

    for (guint i = 0; i < gesture->shape.vertex_count; i++) {
        const bw_vec3 local = { gesture->shape.vertices[i].x, gesture->shape.vertices[i].y, 0 };

        corners[i] = bw_transform_apply((bw_transform){ entity->pose, entity->scale },
                                        (bw_transform){ { local, 0 }, 1 })
                         .pose.position;
    }
    bw_pen_trace(pen, corners, gesture->shape.vertex_count, TRUE);
    stress(pen, 0.25F);
}

static void
draw_light_range(const BwPen *pen, const BwFigure *light)
{
    bw_pen_circle(pen, bw_plan_to_pixel(pen->plan, light->entity->pose.position),
                  MIN(bw_entity_float(light->entity, "range", 0) * pen->plan->zoom, 1e4));
    bw_pen_fill(pen, bw_figure_color(BW_FIGURE_LIGHT), 0.07F);
    bw_pen_stroke(pen, bw_figure_color(BW_FIGURE_LIGHT), 0.8F, 1, 4);
}

/* ---- Tools ---- */

static void
draw_way(const BwPen *pen, bw_vec3 next)
{
    BwPlan *plan = pen->plan;
    g_autoptr(GArray) way = g_array_copy(plan->points);
    const bw_vec3 last = g_array_index(way, bw_vec3, way->len - 1);
    g_autofree char *length = g_strdup_printf(
        _("%g m"), bw_tidy(round(hypotf(next.x - last.x, next.y - last.y) * 100.0) / 100));

    if (plan->has_cursor)
        g_array_append_val(way, next);
    bw_pen_trace(pen, (bw_vec3 *)(gpointer)way->data, way->len, FALSE);
    if (plan->tool == BW_TOOL_WALL)
        bw_pen_stroke(pen, pen->colors->accent, 0.4F, plan->numbers[BW_PLAN_THICKNESS] * plan->zoom,
                      0);
    stress(pen, plan->tool == BW_TOOL_BLOCK ? 0.2F : 0);
    for (guint i = 0; i < plan->points->len; i++) {
        bw_pen_circle(pen, bw_plan_to_pixel(plan, g_array_index(way, bw_vec3, i)), i == 0 ? 5 : 3);
        bw_pen_fill(pen, pen->colors->accent, 1);
    }
    if (plan->has_cursor)
        draw_measure(pen, length, next);
}

static void
draw_placement(const BwPen *pen, bw_vec3 at)
{
    BwPlan *plan = pen->plan;
    bw_pose pose;

    bw_tool_placement(plan, plan->gesture.kind == BW_GESTURE_DRAW ? plan->gesture.start : at,
                      &pose);
    if (plan->gesture.kind == BW_GESTURE_DRAW)
        pose.heading =
            (float)(round(atan2f(at.y - plan->gesture.start.y, at.x - plan->gesture.start.x) * 12 /
                          G_PI) *
                    15);
    if (plan->kind_figure >= BW_FIGURE_CHOKE) {
        bw_draw_marker(pen, plan->kind_figure, bw_plan_to_pixel(plan, pose.position), pose.heading,
                       BW_MARKER_RADIUS, BW_REACH_ACTIVE);
    } else if (plan->kind_figure == BW_FIGURE_DOOR) {
        const bw_vec3 half = bw_turn_and_scale((bw_vec3){ 0.5F, 0, 0 }, pose.heading, 1),
                      middle = pose.position;

        bw_pen_trace(pen,
                     (bw_vec3[]){ { middle.x - half.x, middle.y - half.y, 0 },
                                  { middle.x + half.x, middle.y + half.y, 0 } },
                     2, FALSE);
        bw_pen_stroke(pen, bw_figure_color(BW_FIGURE_DOOR), 1, 6, 0);
    }
}

static void
draw_tool(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    const bw_vec3 at = bw_plan_snap(plan, plan->cursor);
    const gboolean drags = plan->gesture.kind == BW_GESTURE_DRAW;
    const BwEntity *source = plan->source ? bw_stage_find(plan->stage, plan->source) : NULL;

    if (bw_tool_drags_box(plan) && (drags || plan->points->len > 0)) {
        const bw_vec3 from = drags ? bw_plan_snap(plan, plan->gesture.start)
                                   : g_array_index(plan->points, bw_vec3, 0);
        g_autofree char *size = g_strdup_printf(_("%g × %g m"), bw_tidy(fabsf(at.x - from.x)),
                                                bw_tidy(fabsf(at.y - from.y)));

        trace_box(pen, from, at);
        if (plan->tool == BW_TOOL_WALL)
            bw_pen_stroke(pen, pen->colors->accent, 0.4F,
                          plan->numbers[BW_PLAN_THICKNESS] * plan->zoom, 0);
        stress(pen, plan->tool == BW_TOOL_WALL ? 0 : 0.2F);
        draw_measure(pen, size, at);
    } else if (plan->points->len > 0) {
        draw_way(pen, at);
    } else if (plan->tool == BW_TOOL_WIRE && (source || drags)) {
        bw_pen_trace(
            pen, (bw_vec3[]){ source ? source->pose.position : plan->gesture.start, plan->cursor },
            2, FALSE);
        bw_pen_stroke(pen, pen->colors->wire, 1, 2, 0);
    } else if (plan->has_cursor && (plan->tool == BW_TOOL_PLACE || plan->tool == BW_TOOL_CHOKE)) {
        draw_placement(pen, plan->cursor);
    }
}

/* Where a click or the space bar would act. */
static void
draw_cursor(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    const gboolean snaps = plan->tool != BW_TOOL_SELECT && plan->tool != BW_TOOL_WIRE;
    const graphene_point_t at =
        bw_plan_to_pixel(plan, snaps ? bw_plan_snap(plan, plan->cursor) : plan->cursor);

    if (!plan->has_cursor ||
        (!snaps && (plan->gesture.kind != BW_GESTURE_NONE ||
                    fabs(at.x - plan->pointer_x) + fabs(at.y - plan->pointer_y) < 1)))
        return;
    cairo_new_path(pen->cr);
    cairo_rectangle(pen->cr, roundf(at.x) - 6, roundf(at.y), 13, 1);
    cairo_rectangle(pen->cr, roundf(at.x), roundf(at.y) - 6, 1, 13);
    bw_pen_fill(pen, pen->colors->accent, 1);
}

void
bw_draw_feedback(const BwPen *pen)
{
    BwPlan *plan = pen->plan;
    const BwGestureKind kind = plan->gesture.kind;
    const BwFigure *only = plan->chosen->len == 1 ? plan->chosen->pdata[0] : NULL;

    if (plan->hovered && (plan->tool == BW_TOOL_SELECT || plan->tool == BW_TOOL_WIRE) &&
        plan->hovered->kind > BW_FIGURE_FLOOR) {
        bw_trace_figure(pen, plan->hovered, plan->hovered->entity->pose);
        bw_pen_stroke(pen, pen->colors->accent, 0.5F, 1.5, 0);
    }
    if (only && only->kind == BW_FIGURE_LIGHT)
        draw_light_range(pen, only);
    draw_own_links(pen);
    if (kind == BW_GESTURE_SHAPE)
        draw_new_shape(pen, &plan->gesture);
    else
        draw_chosen(pen);
    if (kind == BW_GESTURE_BAND) {
        trace_box(pen, plan->gesture.start, plan->cursor);
        bw_pen_fill(pen, pen->colors->accent, 0.1F);
        bw_pen_stroke(pen, pen->colors->accent, 1, 1, 0);
    }
    if (plan->tool != BW_TOOL_SELECT)
        draw_tool(pen);
    else if (kind <= BW_GESTURE_PAN)
        draw_handles(pen);
    draw_cursor(pen);
}
