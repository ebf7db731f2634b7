/* Finds the floor that a point can be seen from, with rays alone: a fan, made finer wherever an
   edge of a shadow falls between two of them. */
#include "interaction/constraint/constraint.h"

#include <string.h>

#define FIRST_RAYS 32
#define HALVINGS 6
#define TOLERANCE 0.02
/* Corners that one wedge of the fan can count on, however many the others have taken. */
#define OWN_CORNERS 2

typedef struct {
    bw_point direction, end; /* Relative to the origin. */
    bool blocked;
} probe;

typedef struct {
    const bw_space *space;
    bw_sight *sight;
    uint32_t room;
} sweep;

bool
bw_space_is_clear(const bw_space *space, bw_vec3 from, bw_vec3 to, bw_entity_id one_ignored,
                  bw_entity_id other_ignored)
{
    const bw_ray ray = { from, { to.x, to.y, from.z }, { one_ignored, other_ignored } };
    bw_hit hit = { 0 };

    if (space && space->cast)
        space->cast(space->user, &ray, 1, &hit);
    return !hit.blocked;
}

static probe
look(const sweep *fan, bw_point direction)
{
    const bw_sight *sight = fan->sight;
    const bw_point end = bw_point_along(bw_point_of(sight->origin), direction, sight->radius);
    const bw_ray ray = { sight->origin, bw_point_at(end, sight->origin.z), { sight->entity } };
    bw_hit hit = { 0 };

    if (fan->space && fan->space->cast)
        fan->space->cast(fan->space->user, &ray, 1, &hit);
    return (probe){ direction,
                    bw_point_along((bw_point){ 0 }, direction,
                                   hit.blocked ? hit.distance : sight->radius),
                    hit.blocked };
}

static bw_point
corner_at(const bw_sight *sight, uint32_t index)
{
    return (bw_point){ sight->corners[index][0], sight->corners[index][1] };
}

static bool
is_between(bw_point from, bw_point middle, bw_point to, double tolerance)
{
    const bw_point back = bw_point_minus(from, middle), on = bw_point_minus(to, middle);

    return back.x * on.x + back.y * on.y <= 0 &&
           fabs(bw_point_side(from, to, middle)) <=
               tolerance * bw_point_length(bw_point_minus(to, from));
}

static void
add_corner(bw_sight *sight, bw_point corner)
{
    if (sight->count >= 2) {
        const bw_point from = corner_at(sight, sight->count - 2);

        /* Along a wall, only its ends matter. */
        sight->count -= is_between(from, corner_at(sight, sight->count - 1), corner, 1e-4) &&
                        bw_point_side((bw_point){ 0 }, from, corner) > 0;
    }
    sight->corners[sight->count][0] = (float)corner.x;
    sight->corners[sight->count++][1] = (float)corner.y;
}

/* Adds the corners after `from`, up to `to`. `room` counts those that are not yet spoken for. */
static void
refine(sweep *fan, const probe *from, const probe *to, int halvings)
{
    if (halvings == 0 || (halvings < HALVINGS && fan->sight->count >= fan->room)) {
        add_corner(fan->sight, to->end);
        return;
    }

    const bw_point sum = bw_point_along(from->direction, to->direction, 1);
    const probe middle = look(fan, bw_point_along((bw_point){ 0 }, sum, 1 / bw_point_length(sum)));
    const int blocked = from->blocked + middle.blocked + to->blocked;
    const bool plain =
        blocked == 0 || (blocked == 3 && is_between(from->end, middle.end, to->end, TOLERANCE));

    refine(fan, from, &middle, plain ? 0 : halvings - 1);
    refine(fan, &middle, to, plain ? 0 : halvings - 1);
}

static void
build(const bw_space *space, bw_sight *sight)
{
    const bw_point step = bw_heading_direction(360.0 / FIRST_RAYS);
    sweep fan = { .space = space, .sight = sight };
    const probe first = look(&fan, (bw_point){ 1, 0 });
    probe from = first;

    sight->count = 0;
    add_corner(sight, first.end);
    for (uint32_t left = FIRST_RAYS; left-- > 0;) {
        const probe to = left ? look(&fan, bw_point_turned(from.direction, step)) : first;

        fan.room = BW_SIGHT_CORNERS - left * OWN_CORNERS - HALVINGS - OWN_CORNERS;
        refine(&fan, &from, &to, HALVINGS);
        from = to;
    }
}

void
bw_sights_forget(bw_sights *sights)
{
    for (uint32_t i = 0; i < BW_SIGHT_CACHE; i++)
        sights->items[i].used = 0;
}

const bw_sight *
bw_sights_get(bw_sights *sights, const bw_space *space, const bw_shape *shape)
{
    const bw_vec3 origin = shape->rule.pose.position;
    bw_sight *oldest = &sights->items[0];

    for (uint32_t i = 0; i < BW_SIGHT_CACHE; i++) {
        bw_sight *sight = &sights->items[i];

        if (sight->used && sight->origin.x == origin.x && sight->origin.y == origin.y &&
            sight->origin.z == origin.z && sight->radius == shape->rule.outer &&
            bw_same_entity(sight->entity, shape->entity)) {
            sight->used = ++sights->clock;
            return sight;
        }
        if (sight->used < oldest->used)
            oldest = sight;
    }
    oldest->origin = origin;
    oldest->radius = shape->rule.outer;
    oldest->entity = shape->entity;
    oldest->used = ++sights->clock;
    build(space, oldest);
    return oldest;
}
