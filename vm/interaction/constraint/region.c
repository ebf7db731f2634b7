/* Cuts a term's region out of the floor. Each shape is a set of convex pieces, and each piece of
   one is clipped by each of the next. Arcs become chords that keep the area. */
#include "interaction/constraint/constraint.h"

#define DEGREES_PER_CHORD 11.25
#define RADIANS_PER_DEGREE 0.017453292519943295
#define MOST_CORNERS_OF_A_FAN 40
/* Bounds the stack, and the work that shapes with many pieces can multiply to. */
#define MOST_BOUNDS 24
#define MOST_CLIPS 100000
#define LEAST_SMALL_AREA 0.01

typedef struct {
    const bw_geometry *geometry;
    const bw_shape *bounds[MOST_BOUNDS];
    uint32_t count, clips;
    bw_piece_visitor visitor;
    void *user;
} cutting;

static bool cut_by(cutting *job, uint32_t level, const bw_polygon *so_far);

static bool
lies_outside(const bw_polygon *polygon, bw_point from, bw_point to)
{
    for (uint32_t i = 0; i < polygon->count; i++) {
        if (bw_point_side(from, to, polygon->corners[i]) > 0)
            return false;
    }
    return true;
}

/* `so_far` is NULL for the whole floor. All of these return whether to go on. */
static bool
take_piece(cutting *job, uint32_t level, const bw_polygon *so_far, const bw_polygon *piece)
{
    bw_polygon both;

    if (++job->clips > MOST_CLIPS)
        return false;
    if (!so_far)
        return bw_polygon_area(piece) <= 0 || cut_by(job, level + 1, piece);

    /* Most pieces are wedges about their first corner, and most wedges miss. */
    if (lies_outside(so_far, piece->corners[0], piece->corners[1]) ||
        lies_outside(so_far, piece->corners[piece->count - 1], piece->corners[0]))
        return true;

    /* The one with fewer edges misses the other sooner. */
    const bool swap = so_far->count < piece->count;
    return !bw_polygon_clip(swap ? piece : so_far, swap ? so_far : piece, &both) ||
           cut_by(job, level + 1, &both);
}

static bool
cut_by_sector(cutting *job, uint32_t level, const bw_polygon *so_far)
{
    const bw_shape *shape = job->bounds[level];
    const bw_shape_rule *rule = &shape->rule;

    if (!(rule->angle > 0.01F))
        return true;

    const uint32_t half = (uint32_t)ceil(rule->angle / DEGREES_PER_CHORD);
    const double degrees = rule->angle / (double)half;
    const bw_point step = bw_heading_direction(degrees), centre = bw_point_of(rule->pose.position);
    const double swell = sqrt(degrees * RADIANS_PER_DEGREE / step.y);
    const bool disc = rule->angle >= 180 && rule->inner == 0;
    const uint32_t run = rule->inner > 0 ? 1 : disc || rule->angle <= 90 ? 2 * half : half;
    bw_point ray = bw_point_unturned(shape->direction, bw_heading_direction(rule->angle));
    bw_polygon piece;

    for (uint32_t done = 0; done < 2 * half; done += run) {
        piece.count = 0;
        if (!disc) {
            piece.corners[piece.count++] = bw_point_along(centre, ray, rule->inner * swell);
            piece.corners[piece.count++] = bw_point_along(centre, ray, rule->outer * swell);
        }
        for (uint32_t i = 0; i < run; i++) {
            ray = bw_point_turned(ray, step);
            piece.corners[piece.count++] = bw_point_along(centre, ray, rule->outer * swell);
        }
        if (rule->inner > 0)
            piece.corners[piece.count++] = bw_point_along(centre, ray, rule->inner * swell);
        if (!take_piece(job, level, so_far, &piece))
            return false;
    }
    return true;
}

static bool
cut_by_outline(cutting *job, uint32_t level, const bw_polygon *so_far)
{
    const bw_shape *shape = job->bounds[level];
    const bw_point *corner = shape->rule.triangles;
    bw_polygon piece;

    piece.count = 3;
    for (uint32_t i = 0; i < shape->rule.triangle_count; i++) {
        for (uint32_t k = 0; k < 3; k++)
            piece.corners[k] = bw_point_along(bw_point_of(shape->rule.pose.position),
                                              bw_point_turned(*corner++, shape->direction), 1);
        if (!take_piece(job, level, so_far, &piece))
            return false;
    }
    return true;
}

/* Each piece is as long a run of corners about the origin as stays convex. */
static bool
cut_by_sight(cutting *job, uint32_t level, const bw_polygon *so_far)
{
    const bw_sight *sight =
        bw_sights_get(job->geometry->sights, job->geometry->space, job->bounds[level]);
    const bw_point origin = bw_point_of(sight->origin);
    bw_polygon piece;
    bw_point *corners = piece.corners;

    corners[0] = origin;
    piece.count = 1;
    for (uint32_t i = 0; i < sight->count; i++) {
        const bw_point next = { origin.x + sight->corners[i][0], origin.y + sight->corners[i][1] };

        if (piece.count >= 3 &&
            (piece.count == MOST_CORNERS_OF_A_FAN || bw_point_side(origin, corners[1], next) <= 0 ||
             bw_point_side(corners[piece.count - 2], corners[piece.count - 1], next) < 0)) {
            if (!take_piece(job, level, so_far, &piece))
                return false;
            corners[1] = corners[piece.count - 1];
            piece.count = 2;
        }
        corners[piece.count++] = next;
    }
    return take_piece(job, level, so_far, &piece);
}

static bool
cut_by(cutting *job, uint32_t level, const bw_polygon *so_far)
{
    if (level == job->count)
        return job->visitor(job->user, so_far);
    if (job->bounds[level]->rule.kind == BW_SHAPE_SECTOR)
        return cut_by_sector(job, level, so_far);
    if (job->bounds[level]->rule.kind == BW_SHAPE_OUTLINE)
        return cut_by_outline(job, level, so_far);
    return cut_by_sight(job, level, so_far);
}

bool
bw_term_visit_region(const bw_term *term, const bw_geometry *geometry, float *height,
                     bw_piece_visitor visitor, void *user)
{
    cutting job = { .geometry = geometry, .visitor = visitor, .user = user };
    float highest = -INFINITY;
    const bw_shape *shape;

    /* Lines of sight come last: where the others leave nothing, no ray is cast. */
    *height = INFINITY;
    for (int sights = 0; sights < 2; sights++) {
        for (uint32_t at = 0; (shape = bw_term_next_shape(term, geometry, &at));) {
            if (shape->rule.kind > BW_SHAPE_SIGHT || (shape->rule.kind == BW_SHAPE_SIGHT) != sights)
                continue;
            if (job.count == MOST_BOUNDS)
                return true;
            job.bounds[job.count++] = shape;
            *height = fminf(*height, shape->rule.pose.position.z);
            highest = fmaxf(highest, shape->rule.pose.position.z);
        }
    }
    if (job.count > 0 && bw_is_same_storey(*height, highest))
        cut_by(&job, 0, NULL);
    return job.count > 0;
}

bool
bw_term_slot(const bw_term *term, const bw_geometry *geometry, uint32_t index, bw_stance *stance,
             bw_postures *postures)
{
    const bw_shape *shape;
    uint32_t at = 0;

    while ((shape = bw_term_next_shape(term, geometry, &at)) && shape->rule.kind != BW_SHAPE_SLOTS)
        continue;
    for (uint32_t slot = 0; shape && slot < BW_MAX_SLOTS && shape->rule.mask >> slot; slot++) {
        if ((shape->rule.mask >> slot & 1) && index-- == 0) {
            *stance =
                (bw_stance){ .pose = bw_pose_within(shape->rule.pose, shape->slots[slot].pose),
                             .seat = shape->entity,
                             .slot = slot };
            *postures = shape->slots[slot].postures;
            return true;
        }
    }
    return false;
}

static bw_constraint_field
judge_slots(const bw_term *term, const bw_geometry *geometry)
{
    bw_constraint_field furthest = BW_CONSTRAINT_NONE;
    bw_postures postures;
    bw_stance stance;

    for (uint32_t i = 0; bw_term_slot(term, geometry, i, &stance, &postures); i++) {
        const bw_constraint_field field = !(postures & term->postures) ? BW_CONSTRAINT_POSTURE
                                          : !bw_term_covers(term, geometry, &stance)
                                              ? BW_CONSTRAINT_REGION
                                              : BW_CONSTRAINT_FACING;

        if (field == BW_CONSTRAINT_FACING && bw_term_faces(term, geometry, &stance))
            return BW_CONSTRAINT_NONE;
        furthest = field > furthest ? field : furthest;
    }
    return furthest == BW_CONSTRAINT_NONE ? BW_CONSTRAINT_REGION : furthest;
}

typedef struct {
    const bw_term *term;
    const bw_geometry *geometry;
    double missing;
    bool faced;
} verdict;

/* Whether several facings agree depends on the place. It is tried in the middle of each piece and
   near its corners. */
static bool
measure(void *user, const bw_polygon *piece)
{
    verdict *found = user;
    const bw_point middle = found->faced ? piece->corners[0] : bw_polygon_middle(piece);

    found->missing -= bw_polygon_area(piece);
    for (uint32_t i = 0; i <= piece->count && !found->faced; i++) {
        const bw_point point =
            i ? bw_point_along(middle, bw_point_minus(piece->corners[i - 1], middle), 0.75)
              : middle;
        bw_stance stance = { .pose = { .position = bw_point_at(point, 0) }, .turns = true };

        found->faced = bw_term_faces(found->term, found->geometry, &stance);
    }
    return found->missing > 0 || !found->faced;
}

bw_constraint_field
bw_term_judge(const bw_term *term, const bw_geometry *geometry)
{
    verdict found = { term, geometry, BW_LEAST_AREA, false };
    uint32_t facings = 0;
    const bw_shape *shape;
    float height;

    for (uint32_t at = 0; (shape = bw_term_next_shape(term, geometry, &at));) {
        if (shape->rule.kind == BW_SHAPE_SLOTS)
            return judge_slots(term, geometry);
        facings += shape->rule.kind == BW_SHAPE_FACING;
        if (shape->small)
            found.missing = LEAST_SMALL_AREA;
    }
    found.faced = facings < 2;
    if (!bw_term_visit_region(term, geometry, &height, measure, &found))
        return BW_CONSTRAINT_NONE;
    return found.missing > 0 ? BW_CONSTRAINT_REGION
           : found.faced     ? BW_CONSTRAINT_NONE
                             : BW_CONSTRAINT_FACING;
}
