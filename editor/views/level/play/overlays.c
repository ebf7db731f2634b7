/* What lies on the floor while a level plays: vision, regions, paths, sounds and rays. */
#include "views/level/play/private.h"

#define MOST_POINTS 128
#define MOST_CORNERS 1024
#define SIGHT_RAYS 240
/* Past so many guards in view, shapes are drawn whole, as rays for all would be slow. */
#define MOST_CLIPPED 24
#define FARTHEST_SIGHT 60
#define SOUND_SECONDS 2.5F

gboolean
bw_locate_in_view(const BwPen *pen, BwPlay *play, bw_entity_id entity, float margin, bw_pose *pose)
{
    return bw_scene_locate(bw_play_get_scene(play), entity, pose, NULL) &&
           bw_pen_sees(pen, (BwExtent){ pose->position.x - margin, pose->position.y - margin,
                                        pose->position.x + margin, pose->position.y + margin });
}

static void
trace_path(const BwPen *pen, const bw_path *path, gboolean closed)
{
    bw_pen_trace(pen, path->points, MIN(path->count, path->capacity), closed);
}

/* To what is in sight at the height of the eye, so that no shape seems to see through a wall. */
static void
clip_to_sight(const BwPen *pen, BwPlay *play, bw_entity_id guard, bw_vec3 eye)
{
    const bw_space *space = bw_scene_space(bw_play_get_scene(play));
    bw_ray rays[SIGHT_RAYS];
    bw_hit hits[SIGHT_RAYS];
    bw_vec3 ends[SIGHT_RAYS];

    for (int i = 0; i < SIGHT_RAYS; i++) {
        const float angle = 2 * (float)G_PI * (float)i / SIGHT_RAYS;

        rays[i] = (bw_ray){ eye,
                            { eye.x + FARTHEST_SIGHT * cosf(angle),
                              eye.y + FARTHEST_SIGHT * sinf(angle), eye.z },
                            { guard } };
    }
    space->cast(space->user, rays, SIGHT_RAYS, hits);
    for (int i = 0; i < SIGHT_RAYS; i++) {
        const float part = hits[i].blocked ? hits[i].distance / FARTHEST_SIGHT : 10;

        ends[i] = (bw_vec3){ eye.x + (rays[i].to.x - eye.x) * part,
                             eye.y + (rays[i].to.y - eye.y) * part, eye.z };
    }
    bw_pen_trace(pen, ends, SIGHT_RAYS, TRUE);
    cairo_clip(pen->cr);
}

static void
draw_vision(const BwPen *pen, BwPlay *play, bw_entity_id guard, const bw_guard_info *info,
            gboolean clips)
{
    const bw_perception *perception = bw_level_perception(bw_play_get_level(play));
    const GdkRGBA ink = bw_hue(info->alertness == BW_ALERTNESS_CALM       ? BW_HUE_CALM
                               : info->alertness == BW_ALERTNESS_FIGHTING ? BW_HUE_ALARM
                                                                          : BW_HUE_WARY);
    bw_vec3 points[MOST_POINTS];
    bw_path outline = { points, MOST_POINTS, 0, 0 };

    /* The chosen guard's are also drawn whole, for tuning. */
    for (guint i = 0; bw_same_entity(guard, bw_play_get_chosen(play)) &&
                      bw_perception_get_shape(perception, guard, i, &outline);
         i++) {
        trace_path(pen, &outline, TRUE);
        bw_pen_stroke(pen, ink, 0.9F, 1.2, 4);
    }
    cairo_save(pen->cr);
    if (clips)
        clip_to_sight(pen, play, guard, info->eye);
    for (guint i = 0; bw_perception_get_shape(perception, guard, i, &outline); i++) {
        trace_path(pen, &outline, TRUE);
        bw_pen_fill(pen, ink, 0.11F);
        bw_pen_stroke(pen, ink, 0.3F, 1, 0);
    }
    cairo_restore(pen->cr);
}

static void
draw_rays(const BwPen *pen, const bw_sighting *seen)
{
    for (const bw_sight_ray *ray = seen->rays; ray < seen->rays + seen->ray_count; ray++) {
        const bw_vec3 way = { ray->to.x - ray->from.x, ray->to.y - ray->from.y,
                              ray->to.z - ray->from.z };
        const float part =
            ray->blocked ? ray->distance / MAX(hypotf(hypotf(way.x, way.y), way.z), 1e-6F) : 1;
        const bw_vec3 end = { ray->from.x + way.x * part, ray->from.y + way.y * part, 0 };

        bw_pen_trace(pen, (bw_vec3[]){ ray->from, end }, 2, FALSE);
        bw_pen_stroke(pen, ray->blocked ? pen->colors->dim : bw_hue(BW_HUE_ALARM),
                      ray->blocked ? 0.3F : 0.55F, 1, 0);
        if (ray->blocked) {
            bw_pen_circle(pen, bw_plan_to_pixel(pen->plan, end), 1.8);
            bw_pen_fill(pen, pen->colors->dim, 1);
        }
    }
}

static void
draw_sound(const BwPen *pen, const bw_perception *perception, bw_entity_id guard,
           const bw_hearing *hearing)
{
    bw_vec3 points[MOST_POINTS];
    bw_path route = { points, MOST_POINTS, 0, 0 };
    const float fade = 1 - hearing->age / SOUND_SECONDS;

    if (!hearing->sound || fade <= 0 || !bw_perception_get_sound_route(perception, guard, &route) ||
        route.count == 0)
        return;
    trace_path(pen, &route, FALSE);
    bw_pen_stroke(pen, bw_hue(BW_HUE_SOUND), fade, hearing->heard ? 2 : 1.2,
                  hearing->heard ? 0 : 4);
    for (int i = 1; i <= 2; i++) {
        bw_pen_circle(pen, bw_plan_to_pixel(pen->plan, points[0]), 7 * i + 6 * (1 - fade));
        bw_pen_stroke(pen, bw_hue(BW_HUE_SOUND), fade * 0.7F, 1.5, 0);
    }
}

static void
draw_walk(const BwPen *pen, BwPlay *play, bw_entity_id walker, bw_vec3 from)
{
    bw_vec3 points[MOST_POINTS + 1] = { from };
    bw_path rest = { points + 1, MOST_POINTS, 0, 0 };

    if (bw_scene_walk_status(bw_play_get_scene(play), walker, &rest) != BW_WALK_UNDER_WAY ||
        rest.length < 0.5F)
        return;

    const guint last = MIN(rest.count, MOST_POINTS);
    /* From the goal, so that the dashes stay where they are. */
    cairo_new_path(pen->cr);
    for (guint i = last + 1; i-- > 0;) {
        const graphene_point_t at = bw_plan_to_pixel(pen->plan, points[i]);

        cairo_line_to(pen->cr, at.x, at.y);
    }
    bw_pen_stroke(pen, bw_hue(BW_HUE_PATH), 0.9F, 2, 4);
    bw_pen_circle(pen, bw_plan_to_pixel(pen->plan, points[last]), 3.5);
    bw_pen_fill(pen, bw_hue(BW_HUE_PATH), 1);
}

static void
draw_region(const BwPen *pen, BwPlay *play, bw_entity_id actor)
{
    g_autofree bw_region_corner *corners = g_new(bw_region_corner, MOST_CORNERS);
    const guint total = bw_interactions_get_region(bw_level_interactions(bw_play_get_level(play)),
                                                   actor, NULL, corners, MOST_CORNERS);

    /* As one path, which shows no seams between its polygons. */
    cairo_new_path(pen->cr);
    for (guint i = 0; i < MIN(total, MOST_CORNERS); i++) {
        const graphene_point_t at = bw_plan_to_pixel(pen->plan, corners[i].at);

        if (i > 0 && corners[i].polygon != corners[i - 1].polygon)
            cairo_new_sub_path(pen->cr);
        cairo_line_to(pen->cr, at.x, at.y);
    }
    bw_pen_fill(pen, bw_hue(BW_HUE_REGION),
                bw_same_entity(actor, bw_play_get_chosen(play)) ? 0.28F : 0.14F);
}

static void
draw_spawned(const BwPen *pen, BwPlay *play)
{
    const GArray *spawned = bw_play_get_spawned(play);
    bw_pose pose;

    for (guint i = 0; i < spawned->len; i++) {
        const bw_entity_id entity = g_array_index(spawned, bw_entity_id, i);
        const BwEntityType *type =
            bw_locate_in_view(pen, play, entity, 0, &pose) ? bw_play_type(play, entity) : NULL;

        if (!type)
            continue;

        const BwFigureKind own = bw_figure_kind_of(type),
                           kind = own < BW_FIGURE_CHOKE ? BW_FIGURE_THING : own;
        bw_draw_marker(pen, kind, bw_plan_to_pixel(pen->plan, pose.position), pose.heading,
                       bw_marker_radius(pen->plan, kind), BW_REACH_ACTIVE);
    }
}

void
bw_draw_play_under(BwPlan *plan, cairo_t *cr, gpointer bar)
{
    BwPlay *play = BW_PLAY_BAR(bar)->play;
    const BwPen pen = { plan, cr, bw_plan_colors(), bw_plan_seen(plan, BW_MARKER_RADIUS) };
    const bw_perception *perception = bw_level_perception(bw_play_get_level(play));
    const GArray *cast = bw_play_get_cast(play);
    guint clipped = 0;

    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < cast->len; i++) {
        const bw_entity_id entity = g_array_index(cast, bw_entity_id, i);
        bw_guard_info guard;
        bw_sighting seen;
        bw_pose pose;

        if (!bw_locate_in_view(&pen, play, entity, FARTHEST_SIGHT, &pose))
            continue;
        if (bw_shows(bar, BW_OVERLAY_REGIONS))
            draw_region(&pen, play, entity);
        if (bw_shows(bar, BW_OVERLAY_PATHS))
            draw_walk(&pen, play, entity, pose.position);
        if (!bw_perception_get_guard(perception, entity, &guard))
            continue;
        if (bw_shows(bar, BW_OVERLAY_VISION))
            draw_vision(&pen, play, entity, &guard, clipped++ < MOST_CLIPPED);
        if (bw_shows(bar, BW_OVERLAY_SOUNDS))
            draw_sound(&pen, perception, entity, &guard.hearing);
        for (guint k = 0; bw_shows(bar, BW_OVERLAY_RAYS) &&
                          bw_perception_get_sighting(perception, entity, k, &seen);
             k++)
            draw_rays(&pen, &seen);
    }
    draw_spawned(&pen, play);
}
