/* Chooses the spots on the floor that stand for a region: those that are near and score well, and
   a spread of others for where furniture or people are in the way. */
#include "interaction/state.h"

#include <string.h>

#define MOST_SPOTS 20
#define LEAST_GAP 0.3F
#define INSET 0.1
#define CORNERS_TRIED 6
#define BEARINGS 8

typedef struct {
    const bw_graph *graph;
    const bw_term *term;
    bw_vec3 from;
    float height;
    uint32_t count, facings;
    bw_vec3 spots[MOST_SPOTS];
    float costs[MOST_SPOTS]; /* Ascending. */
} choice;

static void
drop_spot(choice *made, uint32_t at)
{
    made->count--;
    memmove(made->spots + at, made->spots + at + 1, (made->count - at) * sizeof *made->spots);
    memmove(made->costs + at, made->costs + at + 1, (made->count - at) * sizeof *made->costs);
}

static void
consider(choice *made, bw_point point, bool known_inside)
{
    const bw_geometry *geometry = made->graph->geometry;
    const bool own_storey =
        made->height == INFINITY || bw_is_same_storey(made->from.z, made->height);
    const bw_vec3 spot = bw_point_at(point, own_storey ? made->from.z : made->height);
    const float cost = bw_plan_distance(made->from, spot) +
                       bw_term_penalty(made->term, geometry, spot, BW_ALL_POSTURES);
    bw_stance stance = { .pose = { .position = spot }, .turns = true };
    uint32_t at = 0;

    for (; at < made->count && made->costs[at] <= cost; at++) {
        if (fabsf(made->spots[at].x - spot.x) < LEAST_GAP &&
            fabsf(made->spots[at].y - spot.y) < LEAST_GAP)
            return;
    }
    if (at == MOST_SPOTS || (!known_inside && !bw_term_covers(made->term, geometry, &stance)) ||
        (made->facings > 1 && !bw_term_faces(made->term, geometry, &stance)))
        return;
    for (uint32_t i = made->count; i-- > at;) {
        if (i == MOST_SPOTS - 1 || (fabsf(made->spots[i].x - spot.x) < LEAST_GAP &&
                                    fabsf(made->spots[i].y - spot.y) < LEAST_GAP))
            drop_spot(made, i);
    }
    memmove(made->spots + at + 1, made->spots + at, (made->count - at) * sizeof *made->spots);
    memmove(made->costs + at + 1, made->costs + at, (made->count - at) * sizeof *made->costs);
    made->spots[at] = spot;
    made->costs[at] = cost;
    made->count++;
}

static bool
consider_piece(void *user, const bw_polygon *piece)
{
    choice *made = user;
    const bw_point middle = bw_polygon_middle(piece);
    const bw_point nearest = bw_polygon_nearest(piece, bw_point_of(made->from));
    const bw_point inward = bw_point_minus(middle, nearest);
    const uint32_t stride = (piece->count + CORNERS_TRIED - 1) / CORNERS_TRIED;

    consider(made, bw_point_along(nearest, inward, INSET / fmax(INSET, bw_point_length(inward))),
             true);
    consider(made, middle, true);
    for (uint32_t i = 0; i < piece->count; i += stride)
        consider(made, bw_point_along(middle, bw_point_minus(piece->corners[i], middle), 0.75),
                 true);
    return true;
}

static void
consider_ring(choice *made, bw_vec3 centre, bw_point first, double radius)
{
    const bw_point turn = { 0.7071067811865476, 0.7071067811865476 };

    for (int i = 0; i < (radius > 0 ? BEARINGS : 1); i++, first = bw_point_turned(first, turn))
        consider(made, bw_point_along(bw_point_of(centre), first, radius), false);
}

static bool
allows_floor(const bw_actor_tuning *actor, const bw_term *term)
{
    for (uint32_t i = 0; i < actor->posture_count; i++) {
        if (actor->postures[i].on_floor && (term->postures & actor->postures[i].bit))
            return true;
    }
    return false;
}

void
bw_graph_add_spots(bw_graph *graph, const bw_term *term)
{
    const bw_pose pose = graph->actor->thing->subject.pose;
    choice made = { .graph = graph, .term = term, .from = pose.position };
    const bw_shape *shape;

    if (!allows_floor(graph->actor->tuning, term) ||
        bw_term_has(term, graph->geometry, BW_SHAPE_SLOTS))
        return;
    for (uint32_t at = 0; (shape = bw_term_next_shape(term, graph->geometry, &at));)
        made.facings += shape->rule.kind == BW_SHAPE_FACING;
    if (!bw_term_visit_region(term, graph->geometry, &made.height, consider_piece, &made)) {
        for (uint32_t radius = 1; radius <= (made.facings > 1 ? 16 : 1); radius *= 4)
            consider_ring(&made, pose.position, (bw_point){ 1, 0 }, radius);
    }
    for (uint32_t at = 0; (shape = bw_term_next_shape(term, graph->geometry, &at));) {
        if (shape->rule.kind == BW_SHAPE_NEAR)
            consider_ring(&made, shape->rule.pose.position, shape->direction, shape->rule.outer);
    }
    for (uint32_t i = 0; i < made.count; i++)
        bw_graph_add_station(graph, (bw_pose){ made.spots[i], pose.heading });
}
