/* What floats over a level that plays: meters, speech, activities, and how the player stands. */
#include "views/level/play/private.h"

#define RING (BW_MARKER_RADIUS + 3)
#define MOST_CAPTIONS 64
#define MOST_QUEUED 3
#define BUBBLE_WIDTH 170

typedef struct {
    BwPen pen;
    BwPlay *play;
    graphene_rect_t taken[MOST_CAPTIONS];
    guint count;
} Captions;

/* Moves it up until it covers no other. FALSE if there are too many. */
static gboolean
find_room(Captions *captions, graphene_rect_t *rect)
{
    const float width = (float)gtk_widget_get_width(GTK_WIDGET(captions->pen.plan));

    if (captions->count == MOST_CAPTIONS)
        return FALSE;
    rect->origin.x = roundf(MAX(MIN(rect->origin.x, width - rect->size.width - 2), 2)) + 0.5F;
    rect->origin.y = roundf(rect->origin.y) + 0.5F;
    for (guint i = 0; i < captions->count;) {
        const gboolean covers = graphene_rect_intersection(rect, &captions->taken[i], NULL);

        rect->origin.y =
            covers ? captions->taken[i].origin.y - rect->size.height - 2 : rect->origin.y;
        i = covers ? 0 : i + 1;
    }
    captions->taken[captions->count++] = *rect;
    return TRUE;
}

static void
show_text(const BwPen *pen, PangoLayout *text, double x, double y, GdkRGBA ink)
{
    bw_pen_use(pen, ink, 1);
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, round(x), round(y));
    pango_cairo_show_layout(pen->cr, text);
}

static graphene_size_t
measure(PangoLayout *text, float pad_x, float pad_y)
{
    int width, height;

    pango_layout_get_pixel_size(text, &width, &height);
    return (graphene_size_t){ (float)width + 2 * pad_x, (float)height + 2 * pad_y };
}

/* ---- Guards ---- */

static void
draw_cross(const BwPen *pen, graphene_point_t at, double arm, GdkRGBA ink)
{
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, at.x - arm, at.y - arm);
    cairo_line_to(pen->cr, at.x + arm, at.y + arm);
    cairo_move_to(pen->cr, at.x - arm, at.y + arm);
    cairo_line_to(pen->cr, at.x + arm, at.y - arm);
    bw_pen_stroke(pen, pen->colors->paper, 0.8F, 4.5, 0);
    bw_pen_stroke(pen, ink, 1, 2, 0);
}

static void
draw_awareness(const Captions *captions, bw_entity_id entity, const bw_guard_info *guard,
               graphene_point_t at)
{
    const BwPen *pen = &captions->pen;
    const gboolean has_detected = guard->awareness == BW_AWARENESS_DETECTED;
    const graphene_point_t badge = { roundf(at.x + 16), roundf(at.y - 14) };
    bw_sighting seen;

    for (guint i = 0; bw_perception_get_sighting(
             bw_level_perception(bw_play_get_level(captions->play)), entity, i, &seen);
         i++) {
        if (seen.known && !seen.visible && seen.awareness != BW_AWARENESS_UNAWARE)
            draw_cross(pen, bw_plan_to_pixel(pen->plan, seen.last_known), 4,
                       bw_awareness_hue(seen.awareness));
    }
    if (guard->meter > 0)
        bw_draw_meter(pen, at, RING, guard->meter, guard->threshold, guard->awareness);
    if (guard->awareness == BW_AWARENESS_UNAWARE && guard->alertness == BW_ALERTNESS_CALM)
        return;

    g_autoptr(PangoLayout) text = bw_pen_text(pen, has_detected ? "!" : "?", TRUE);
    const graphene_size_t size = measure(text, 0, 0);
    bw_pen_circle(pen, badge, 7.5);
    bw_pen_fill(pen, bw_awareness_hue(guard->awareness), 1);
    bw_pen_stroke(pen, pen->colors->paper, 1, 1, 0);
    show_text(pen, text, badge.x - size.width / 2, badge.y - size.height / 2, pen->colors->paper);
}

static void
draw_speech(Captions *captions, const bw_speech *speech, graphene_point_t at)
{
    const BwPen *pen = &captions->pen;

    if (!speech->text || speech->age > speech->seconds)
        return;

    g_autoptr(PangoLayout) text = bw_pen_text(pen, speech->text, FALSE);
    pango_layout_set_width(text, BUBBLE_WIDTH * PANGO_SCALE);
    pango_layout_set_height(text, -4);
    pango_layout_set_wrap(text, PANGO_WRAP_WORD_CHAR);

    const graphene_size_t size = measure(text, 7, 4);
    graphene_rect_t rect = { { at.x - size.width / 2, at.y - (float)RING - 10 - size.height },
                             size };
    if (!find_room(captions, &rect))
        return;
    rect.origin.y = MAX(rect.origin.y, 2.5F);
    cairo_new_path(pen->cr);
    cairo_move_to(pen->cr, at.x, at.y - BW_MARKER_RADIUS);
    cairo_line_to(pen->cr, CLAMP(at.x - 4, rect.origin.x + 6, rect.origin.x + size.width - 6),
                  rect.origin.y + size.height);
    bw_pen_stroke(pen, pen->colors->ink, 0.7F, 1, 0);
    bw_trace_plate(pen, rect, 7);
    bw_pen_fill(pen, pen->colors->paper, 0.96F);
    bw_pen_stroke(pen, pen->colors->ink, 0.7F, 1, 0);
    show_text(pen, text, rect.origin.x + 6.5, rect.origin.y + 3.5, pen->colors->ink);
}

/* ---- Actors ---- */

static void
draw_activity(Captions *captions, const bw_activity_info *activity, const char *label,
              graphene_point_t at)
{
    const BwPen *pen = &captions->pen;
    const gboolean is_active = activity->state > BW_ACTIVITY_STARTING;
    const GdkRGBA ink =
        activity->priority == BW_PRIORITY_HIGH ? bw_hue(BW_HUE_ACTIVITY) : pen->colors->dim;
    g_autoptr(PangoLayout) text = bw_pen_text(pen, label, FALSE);
    const graphene_size_t size = measure(text, 7, 1);
    graphene_rect_t rect = { { at.x - size.width / 2, at.y - (float)RING - 2 - size.height },
                             size };

    if (!find_room(captions, &rect))
        return;
    bw_trace_plate(pen, rect, size.height / 2);
    bw_pen_fill(pen, is_active ? ink : pen->colors->paper, 0.95F);
    bw_pen_stroke(pen, ink, 1, 1, 0);
    show_text(pen, text, rect.origin.x + 6.5, rect.origin.y + 0.5,
              is_active ? pen->colors->paper : ink);
}

static void
draw_activities(Captions *captions, bw_entity_id actor, graphene_point_t at)
{
    const bw_interactions *module = bw_level_interactions(bw_play_get_level(captions->play));
    bw_activity_info activity = { .size = sizeof activity };
    guint queued = 0, count = 0;

    while (bw_interactions_get_activity(module, actor, count, &activity))
        count++;
    for (guint i = 0;
         queued <= MOST_QUEUED && bw_interactions_get_activity(module, actor, i, &activity); i++) {
        const gboolean waits = activity.state <= BW_ACTIVITY_STARTING;

        queued += waits;

        g_autofree char *label = !waits ? g_strdup(activity.label)
                                 : queued > MOST_QUEUED
                                     ? g_strdup_printf("+%u", count - i)
                                     : g_strdup_printf("%u. %s", queued, activity.label);
        draw_activity(captions, &activity, label, at);
    }
}

/* ---- The whole ---- */

static void
draw_summary(Captions *captions)
{
    const BwPen *pen = &captions->pen;
    bw_awareness awareness;
    g_autofree char *summary = bw_play_summarize(captions->play, &awareness);

    if (!*summary)
        return;

    g_autoptr(PangoLayout) text = bw_pen_text(pen, summary, TRUE);
    const graphene_size_t size = measure(text, 12, 4);
    graphene_rect_t rect = {
        { ((float)gtk_widget_get_width(GTK_WIDGET(pen->plan)) - size.width) / 2, 6 }, size
    };
    find_room(captions, &rect);
    bw_trace_plate(pen, rect, size.height / 2);
    bw_pen_fill(
        pen, awareness == BW_AWARENESS_UNAWARE ? bw_hue(BW_HUE_PATH) : bw_awareness_hue(awareness),
        1);
    show_text(pen, text, rect.origin.x + 11.5, rect.origin.y + 3.5, pen->colors->paper);
}

void
bw_draw_play_over(BwPlan *plan, cairo_t *cr, gpointer bar)
{
    BwPlay *play = BW_PLAY_BAR(bar)->play;
    Captions captions = { { plan, cr, bw_plan_colors(), bw_plan_seen(plan, BW_MARKER_RADIUS) },
                          play,
                          .count = 0 };
    const BwPen *pen = &captions.pen;
    const GArray *cast = bw_play_get_cast(play);

    /* Words go over all the rings. */
    for (guint i = 0; i < 2 * cast->len; i++) {
        const bw_entity_id entity =
            g_array_index(cast, bw_entity_id, i < cast->len ? i : i - cast->len);
        bw_guard_info guard;
        bw_pose pose;

        if (!bw_locate_in_view(pen, play, entity, 0, &pose))
            continue;

        const graphene_point_t at = bw_plan_to_pixel(plan, pose.position);
        const gboolean is_guard =
            bw_perception_get_guard(bw_level_perception(bw_play_get_level(play)), entity, &guard);
        if (i >= cast->len) {
            if (bw_shows(bar, BW_OVERLAY_ACTIVITIES))
                draw_activities(&captions, entity, at);
            if (is_guard && bw_shows(bar, BW_OVERLAY_BARKS))
                draw_speech(&captions, &guard.speech, at);
            continue;
        }
        if (bw_same_entity(entity, bw_play_get_chosen(play))) {
            bw_pen_circle(pen, at, RING + (is_guard && guard.meter > 0 ? 4 : 1));
            bw_pen_stroke(pen, pen->colors->accent, 1, 2, 0);
        }
        if (bw_play_read_flag(play, entity, "down", FALSE))
            draw_cross(pen, at, 7, pen->colors->ink);
        if (is_guard && bw_shows(bar, BW_OVERLAY_METERS))
            draw_awareness(&captions, entity, &guard, at);
    }
    draw_summary(&captions);
}
