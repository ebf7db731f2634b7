/* What the shapes of a term say about one place. These tests are exact. */
#include "core/values/elementary.h"
#include "interaction/constraint/constraint.h"

#include <assert.h>

/* Forgives the rounding of places that were chosen on an edge. */
#define SLACK 1e-3
#define ANGLE_SLACK 0.1

bool
bw_is_same_storey(float z, float height)
{
    return height - z > -1 && height - z < 2.2F;
}

void
bw_geometry_init(bw_geometry *geometry, const bw_space *space, bw_sights *sights)
{
    geometry->space = space;
    geometry->sights = sights;
    geometry->count = 0;
}

bw_shape *
bw_term_add_shape(bw_term *term, bw_geometry *geometry, const bw_shape_rule *rule,
                  const bw_subject *subject)
{
    const uint32_t index = geometry->count++;

    assert(index < BW_MAX_SHAPES);

    bw_shape *shape = &geometry->shapes[index];
    *shape = (bw_shape){ .rule = *rule, .entity = subject->entity, .cosine = -1 };
    shape->rule.pose = bw_pose_within(subject->pose, rule->pose);
    shape->direction = (bw_point){ 1, 0 };
    if (rule->kind == BW_SHAPE_SECTOR
            ? rule->angle < 180
            : rule->kind == BW_SHAPE_OUTLINE || rule->kind == BW_SHAPE_AHEAD ||
                  (rule->kind == BW_SHAPE_NEAR && rule->outer > 0))
        shape->direction = bw_heading_direction(shape->rule.pose.heading);
    if (rule->kind == BW_SHAPE_SECTOR && rule->angle < 180)
        shape->cosine = bw_heading_direction(rule->angle).x;
    if (rule->kind == BW_SHAPE_SLOTS)
        shape->slots = subject->kind->tuning->slots;
    term->shapes[index / 64] |= (uint64_t)1 << index % 64;
    return shape;
}

const bw_shape *
bw_term_next_shape(const bw_term *term, const bw_geometry *geometry, uint32_t *at)
{
    for (; *at < geometry->count; ++*at) {
        if (term->shapes[*at / 64] >> *at % 64 & 1)
            return &geometry->shapes[(*at)++];
    }
    return NULL;
}

bool
bw_term_has_shapes(const bw_term *term)
{
    return (term->shapes[0] | term->shapes[1]) != 0;
}

bool
bw_term_has(const bw_term *term, const bw_geometry *geometry, bw_shape_kind kind)
{
    const bw_shape *shape;

    for (uint32_t at = 0; (shape = bw_term_next_shape(term, geometry, &at));) {
        if (shape->rule.kind == kind)
            return true;
    }
    return false;
}

static bw_point
offset_of(const bw_shape *shape, bw_vec3 at)
{
    return bw_point_minus(bw_point_of(at), bw_point_of(shape->rule.pose.position));
}

static bool
outline_covers(const bw_shape *shape, bw_point point)
{
    for (uint32_t i = 0; i < shape->rule.triangle_count; i++) {
        const bw_point *corners = shape->rule.triangles + (size_t)3 * i;

        if (bw_point_side(corners[0], corners[1], point) >= -SLACK &&
            bw_point_side(corners[1], corners[2], point) >= -SLACK &&
            bw_point_side(corners[2], corners[0], point) >= -SLACK)
            return true;
    }
    return false;
}

/* All but the ray of a line of sight. */
static bool
shape_covers(const bw_shape *shape, const bw_stance *stance)
{
    const bw_shape_rule *rule = &shape->rule;

    if (rule->kind > BW_SHAPE_SLOTS)
        return true;
    if (rule->kind == BW_SHAPE_SLOTS)
        return bw_same_entity(stance->seat, shape->entity) && (rule->mask >> stance->slot & 1);
    if (!bw_is_same_storey(stance->pose.position.z, rule->pose.position.z))
        return false;

    const bw_point point =
        bw_point_unturned(offset_of(shape, stance->pose.position), shape->direction);
    if (rule->kind == BW_SHAPE_OUTLINE)
        return outline_covers(shape, point);

    const double distance = bw_point_length(point);
    return distance <= rule->outer + SLACK && distance >= rule->inner - SLACK &&
           point.x >= distance * shape->cosine - SLACK;
}

bool
bw_term_covers(const bw_term *term, const bw_geometry *geometry, const bw_stance *stance)
{
    const bw_shape *shape;

    for (uint32_t at = 0; (shape = bw_term_next_shape(term, geometry, &at));) {
        if (!shape_covers(shape, stance))
            return false;
    }
    for (uint32_t at = 0; (shape = bw_term_next_shape(term, geometry, &at));) {
        if (shape->rule.kind == BW_SHAPE_SIGHT &&
            !bw_space_is_clear(geometry->space, shape->rule.pose.position, stance->pose.position,
                               shape->entity, stance->seat))
            return false;
    }
    return true;
}

typedef struct {
    double start, width;
} arc;

/* How far all the arcs go on from `heading`. Negative if one does not hold it. */
static double
room_after(const arc *arcs, uint32_t count, double heading)
{
    double room = 360;

    for (uint32_t i = 0; i < count; i++)
        room = fmin(room, arcs[i].width + 2 * ANGLE_SLACK -
                              bw_heading_wrapped(heading - arcs[i].start + ANGLE_SLACK));
    return room;
}

bool
bw_term_faces(const bw_term *term, const bw_geometry *geometry, bw_stance *stance)
{
    arc arcs[BW_MAX_SHAPES];
    uint32_t count = 0;
    const bw_shape *shape;

    for (uint32_t at = 0; (shape = bw_term_next_shape(term, geometry, &at));) {
        const bw_point away = offset_of(shape, stance->pose.position);
        const double angle = shape->rule.angle;

        if (shape->rule.kind == BW_SHAPE_FACING && angle < 180 && bw_point_length(away) > SLACK)
            arcs[count++] = (arc){ bw_arc_tangent(-away.y, -away.x) - angle, 2 * angle };
    }
    if (count == 0 || !stance->turns)
        return room_after(arcs, count, stance->pose.heading) >= 0;

    /* What arcs have in common begins where one of them does. */
    for (uint32_t i = 0; i < count; i++) {
        const double room = room_after(arcs, count, arcs[i].start);

        if (room >= ANGLE_SLACK) {
            stance->pose.heading =
                (float)bw_heading_wrapped(arcs[i].start + (room - ANGLE_SLACK) / 2);
            return true;
        }
    }
    return false;
}

bool
bw_term_admits(const bw_term *term, const bw_geometry *geometry, bw_stance *stance)
{
    return !bw_term_has_shapes(term) ||
           (bw_term_covers(term, geometry, stance) && bw_term_faces(term, geometry, stance));
}

float
bw_term_penalty(const bw_term *term, const bw_geometry *geometry, bw_vec3 at, bw_postures posture)
{
    const bw_shape *shape;
    double penalty = 0;

    for (uint32_t i = 0; (shape = bw_term_next_shape(term, geometry, &i));) {
        const bw_shape_rule *rule = &shape->rule;

        if (rule->kind == BW_SHAPE_NEAR) {
            penalty += rule->weight * fabs(bw_point_length(offset_of(shape, at)) - rule->outer);
        } else if (rule->kind == BW_SHAPE_AHEAD) {
            const bw_point point = bw_point_unturned(offset_of(shape, at), shape->direction);
            penalty += rule->weight * (point.x > 0 ? fabs(point.y) : bw_point_length(point));
        } else if (rule->kind == BW_SHAPE_POSTURE && !(rule->mask & posture)) {
            penalty += rule->weight;
        }
    }
    return (float)penalty;
}
