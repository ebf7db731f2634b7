/* How a group arranges itself: a centre that leaves those who sit in their seats and asks little
   walking of the others, and spots around it that no wall or furniture is in the way of. Costs are
   in metres of walking. */
#include "interaction/actor/actor.h"

#define EYE_HEIGHT 1.2F
#define ANKLE_HEIGHT 0.2F
#define RIM 0.96        /* Spots lie just inside the circle. */
#define BODY_RADIUS 0.3 /* Room between a spot and a wall. */
#define BLOCKED_SPOT 100
#define LEAVES_SEAT 20
#define GIVES_UP 1000 /* Something unfinished, for a place in the circle. */
#define BEARINGS 8
#define MOST_CENTRES (1 + BW_MAX_MEMBERS * (BEARINGS + 2 * BW_MAX_MEMBERS))
#define MOST_TRIED 48

typedef struct {
    bw_pose pose;
    bw_entity_id seat;
    float weight; /* Of each metre that it must walk. */
    float stay;   /* What it costs if it cannot stay where it is; 0 if it is free to move. */
} member;

typedef struct {
    bw_point centre;
    uint32_t source; /* A member that must see it. */
    float cost;
} candidate;

typedef struct {
    const bw_space *space;
    member members[BW_MAX_MEMBERS];
    uint32_t count;
    double radius;
    float z;
    candidate candidates[MOST_CENTRES];
    uint32_t candidate_count;
} arrangement;

static member
describe(const bw_actor *actor, const bw_vec3 *spot)
{
    member made = { .pose = actor->thing->subject.pose, .seat = actor->seat, .weight = 1 };

    if (bw_is_entity(actor->seat))
        made.stay = spot ? GIVES_UP : LEAVES_SEAT;
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (bw_is_active(activity) && activity->serial != actor->social && activity->met &&
            activity->priority != BW_PRIORITY_IDLE &&
            (activity->offer->has_shapes || bw_is_entity(actor->seat)))
            made.stay = GIVES_UP;
    }
    if (spot && made.stay == 0)
        made.pose.position = *spot;
    return made;
}

static bool
sees(const arrangement *group, bw_point from, bw_point to, bw_entity_id seat)
{
    return bw_space_is_clear(group->space, bw_point_at(from, group->z + EYE_HEIGHT),
                             bw_point_at(to, 0), seat, (bw_entity_id){ 0 });
}

static bool
can_stay(const arrangement *group, const member *one, bw_point centre)
{
    const bw_point at = bw_point_of(one->pose.position), inward = bw_point_minus(centre, at);

    return one->stay > 0 && bw_point_length(inward) <= group->radius &&
           (!bw_is_entity(one->seat) ||
            bw_point_unturned(inward, bw_heading_direction(one->pose.heading)).x >= 0) &&
           sees(group, centre, at, one->seat);
}

static void
add_candidate(arrangement *group, bw_point centre, uint32_t source)
{
    float cost = 0;

    for (uint32_t i = 0; i < group->count; i++) {
        const member *one = &group->members[i];
        const double distance =
            bw_point_length(bw_point_minus(centre, bw_point_of(one->pose.position)));

        cost += one->weight * (float)fabs(distance - RIM * group->radius) +
                (can_stay(group, one, centre) ? 0 : one->stay);
    }
    group->candidates[group->candidate_count++] = (candidate){ centre, source, cost };
}

/* The two centres that put both on the rim. */
static void
add_between(arrangement *group, uint32_t one, uint32_t other)
{
    const bw_point from = bw_point_of(group->members[one].pose.position);
    const bw_point way = bw_point_minus(bw_point_of(group->members[other].pose.position), from);
    const double length = bw_point_length(way), rim = RIM * group->radius;

    if (length < 0.01)
        return;

    const double along = fmin(length / 2, rim), aside = sqrt(rim * rim - along * along);
    for (int side = aside > 0 ? -1 : 1; side <= 1; side += 2)
        add_candidate(group,
                      bw_point_along(from, bw_point_turned((bw_point){ along, side * aside }, way),
                                     1 / length),
                      one);
}

static void
find_candidates(arrangement *group)
{
    const bw_point turn = bw_heading_direction(360.0 / BEARINGS);

    for (uint32_t i = 0; i < group->count; i++) {
        const bw_pose pose = group->members[i].pose;
        bw_point bearing = bw_heading_direction(pose.heading);

        for (uint32_t k = 0; k < group->count; k++)
            add_between(group, i, k);
        for (uint32_t k = 0; k < BEARINGS; k++, bearing = bw_point_turned(bearing, turn))
            add_candidate(
                group, bw_point_along(bw_point_of(pose.position), bearing, RIM * group->radius), i);
    }
}

static bool
is_free_floor(const arrangement *group, bw_point centre, bw_point bearing)
{
    const bw_point spot = bw_point_along(centre, bearing, RIM * group->radius);
    const bw_ray down = { .from = bw_point_at(spot, group->z + EYE_HEIGHT),
                          .to = bw_point_at(spot, group->z + ANKLE_HEIGHT) };
    bw_hit hit = { 0 };

    if (group->space->cast)
        group->space->cast(group->space->user, &down, 1, &hit);
    return !hit.blocked &&
           sees(group, centre, bw_point_along(spot, bearing, BODY_RADIUS), (bw_entity_id){ 0 });
}

/* Gives each the nearest of evenly spread spots, those who stay first. Returns what the blocked
   ones cost. */
static float
seat_all(const arrangement *group, bw_point centre, bw_point first, bw_vec3 *spots)
{
    const bw_point turn = bw_heading_direction(360.0 / group->count);
    bw_point bearings[BW_MAX_MEMBERS] = { first };
    uint32_t left = group->count;
    float cost = 0;

    for (uint32_t i = 1; i < group->count; i++)
        bearings[i] = bw_point_turned(bearings[i - 1], turn);
    for (int staying = 1; staying >= 0; staying--) {
        for (uint32_t i = 0; i < group->count && left > 0; i++) {
            const member *one = &group->members[i];
            const bw_point way = bw_point_minus(bw_point_of(one->pose.position), centre);
            uint32_t best = 0;

            if (can_stay(group, one, centre) != staying)
                continue;
            for (uint32_t k = 1; k < left; k++) {
                if (bw_point_unturned(way, bearings[k]).x >
                    bw_point_unturned(way, bearings[best]).x)
                    best = k;
            }
            spots[i] =
                staying ? one->pose.position
                        : bw_point_at(bw_point_along(centre, bearings[best], RIM * group->radius),
                                      group->z);
            cost += staying || is_free_floor(group, centre, bearings[best]) ? 0 : BLOCKED_SPOT;
            bearings[best] = bearings[--left];
        }
    }
    return cost;
}

/* The end of a wall can come between two who both see the centre. */
static float
count_hidden(const arrangement *group, const bw_vec3 *spots)
{
    float hidden = 0;

    for (uint32_t i = 1; i < group->count; i++) {
        for (uint32_t k = 0; k < i; k++)
            hidden += !bw_space_is_clear(group->space,
                                         (bw_vec3){ spots[i].x, spots[i].y, group->z + EYE_HEIGHT },
                                         spots[k], group->members[i].seat, group->members[k].seat);
    }
    return hidden;
}

/* Tries a spot in line with each member in turn. */
static void
try_centre(const arrangement *group, const candidate *tried, float *least, bw_circle *circle)
{
    for (uint32_t i = 0; i < group->count && tried->cost < *least; i++) {
        const member *one = &group->members[(tried->source + i) % group->count];
        const bw_point way = bw_point_minus(bw_point_of(one->pose.position), tried->centre);
        const double length = bw_point_length(way);
        const bw_point first =
            length > 0.01 ? bw_point_along((bw_point){ 0 }, way, 1 / length) : (bw_point){ 1, 0 };
        bw_vec3 spots[BW_MAX_MEMBERS] = { 0 };
        float cost = tried->cost + seat_all(group, tried->centre, first, spots);

        if (cost < *least)
            cost += BLOCKED_SPOT * count_hidden(group, spots);
        if (cost < *least) {
            *least = cost;
            circle->centre = bw_point_at(tried->centre, group->z);
            for (uint32_t k = 0; k < group->count; k++)
                circle->spots[k] = spots[k];
        }
    }
}

static candidate
take_cheapest(arrangement *group)
{
    uint32_t best = 0;

    for (uint32_t i = 1; i < group->candidate_count; i++)
        best = group->candidates[i].cost < group->candidates[best].cost ? i : best;

    const candidate taken = group->candidates[best];
    group->candidates[best] = group->candidates[--group->candidate_count];
    return taken;
}

bool
bw_arrange_circle(const bw_interactions *module, bw_circle *circle, uint32_t placed)
{
    arrangement group = { .space = &module->space, .count = circle->count };
    float least = INFINITY;

    for (uint32_t i = 0; i < circle->count; i++) {
        const bw_actor *actor = bw_find_actor(module, circle->members[i]);

        if (!actor)
            return false;
        group.members[i] = describe(actor, i < placed ? &circle->spots[i] : NULL);
        circle->spots[i] = group.members[i].pose.position;
        if (i == 0)
            group.radius = circle->radius = actor->tuning->circle * sqrtf((float)circle->count / 2);
        /* The one who comes last does the walking. */
        if (i + 1 < circle->count || i < placed) {
            group.members[i].weight = 2;
            group.members[i].stay *= 1.5F;
        }
    }
    group.z = circle->spots[0].z;
    if (placed > 0)
        add_candidate(&group, bw_point_of(circle->centre), 0);
    else
        circle->centre = circle->spots[0];
    find_candidates(&group);
    for (uint32_t i = 0; i < MOST_TRIED && group.candidate_count > 0; i++) {
        const candidate next = take_cheapest(&group);
        const member *source = &group.members[next.source];

        if (next.cost >= least)
            break;
        group.z = source->pose.position.z;
        if (sees(&group, bw_point_of(source->pose.position), next.centre, source->seat))
            try_centre(&group, &next, &least, circle);
    }
    group.z = circle->centre.z;
    for (uint32_t i = 0; i < placed; i++) {
        if (bw_is_entity(group.members[i].seat) &&
            !can_stay(&group, &group.members[i], bw_point_of(circle->centre)))
            return false;
    }
    return true;
}
