/* The constraints of an actor's activities, and whether they fit together. */
#include "interaction/actor/actor.h"

#define EYE_HEIGHT 1.2F
#define SPOT_WEIGHT                                                                                \
    4 /* Above 1, so that a member would rather walk than stand beside its spot.                   \
       */

static void
add_circle(bw_workspace *work, bw_constraint *part, const bw_circle *circle, const bw_actor *actor)
{
    const bw_shape_rule disc = { .kind = BW_SHAPE_SECTOR, .outer = circle->radius, .angle = 180 };
    const bw_shape_rule sight = { .kind = BW_SHAPE_SIGHT,
                                  .pose = { .position = { .z = EYE_HEIGHT } },
                                  .outer = circle->radius * 1.05F };
    const bw_shape_rule facing = { .kind = BW_SHAPE_FACING, .angle = 90 };
    const bw_shape_rule spot = { .kind = BW_SHAPE_NEAR, .weight = SPOT_WEIGHT };
    bw_subject subject = { .pose = { .position = circle->centre } };
    bw_term *term = &work->spare.terms[0];

    bw_constraint_allow_all(&work->spare);
    bw_term_add_shape(term, &work->geometry, &disc, &subject)->small = true;
    bw_term_add_shape(term, &work->geometry, &sight, &subject);
    bw_term_add_shape(term, &work->geometry, &facing, &subject);
    for (uint32_t i = 0; i < circle->count; i++) {
        if (bw_same_entity(circle->members[i], bw_actor_id(actor)))
            subject.pose.position = circle->spots[i];
    }
    bw_term_add_shape(term, &work->geometry, &spot, &subject);
    bw_constraint_intersect(part, &work->spare, &work->whole);
    bw_constraint_copy(part, &work->whole);
}

void
bw_load_offer(bw_interactions *module, uint32_t part, const bw_actor *actor, const bw_offer *offer,
              const bw_thing *target, const bw_circle *circle)
{
    bw_workspace *work = &module->work;
    const bool grouped = circle && (offer->flags & BW_OFFER_SOCIAL);
    bw_subject subject = target->subject;

    if (grouped)
        subject.pose = (bw_pose){ .position = circle->centre };
    bw_constraint_from_rule(&work->parts[part], &work->geometry, &offer->rule, &subject);
    if (grouped && circle != &actor->circle)
        work->proposed = circle;
    if (grouped)
        add_circle(work, &work->parts[part], circle, actor);
}

uint32_t
bw_load_active_set(bw_interactions *module, const bw_actor *actor)
{
    bw_workspace *work = &module->work;

    bw_geometry_init(&work->geometry, &module->space, &module->sights);
    work->count = 0;
    work->proposed = NULL;
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (!bw_is_active(activity) || !bw_find_thing(module, activity->target) ||
            work->count == BW_MAX_ACTIVE)
            continue;

        uint32_t at = work->count++;
        for (; at > 0; at--) {
            const bw_activity *other = work->members[at - 1];

            if (other->priority != activity->priority ? other->priority > activity->priority
                                                      : other->since > activity->since)
                break;
            work->members[at] = work->members[at - 1];
        }
        work->members[at] = activity;
    }
    for (uint32_t i = 0; i < work->count; i++) {
        const bw_activity *activity = work->members[i];

        bw_load_offer(module, i, actor, activity->offer, bw_find_thing(module, activity->target),
                      activity->serial == actor->social ? &actor->circle : NULL);
    }
    return BW_PART(work->count) - 1;
}

bw_constraint_field
bw_fit(bw_interactions *module, const bw_actor *actor, uint32_t parts)
{
    bw_workspace *work = &module->work;

    bw_constraint_allow_all(&work->whole);
    for (uint32_t i = 0; parts >> i; i++) {
        if (parts & BW_PART(i)) {
            bw_constraint_intersect(&work->whole, &work->parts[i], &work->spare);
            bw_constraint_copy(&work->whole, &work->spare);
        }
    }
    bw_constraint_limit(&work->whole, actor->tuning);
    return bw_constraint_settle(&work->whole, &work->geometry) ? BW_CONSTRAINT_NONE
                                                               : work->whole.emptied;
}

/* A region that is too small for some can be enough once a slot joins them, so all are tried at
   once first, and those that were passed over are tried again. */
uint32_t
bw_keep_fitting(bw_interactions *module, const bw_actor *actor, uint32_t kept, uint32_t others)
{
    uint32_t too_small = 0;

    if (!bw_fit(module, actor, kept | others))
        return kept | others;
    for (int round = 0; round < 2; round++, others = too_small) {
        for (uint32_t i = 0; others >> i; i++) {
            if (!(others & BW_PART(i)))
                continue;

            const bw_constraint_field field = bw_fit(module, actor, kept | BW_PART(i));
            if (!field)
                kept |= BW_PART(i);
            else if (field == BW_CONSTRAINT_REGION)
                too_small |= BW_PART(i);
        }
    }
    return kept;
}

static bool
hands_meet(const bw_interactions *module, const bw_actor *actor, const bw_term *term)
{
    for (int hand = 0; hand < 2; hand++) {
        const bw_thing *item = bw_find_thing(module, actor->hands[hand]);

        if (!bw_want_accepts(&term->hands[hand], item ? actor->hands[hand] : (bw_entity_id){ 0 },
                             item ? item->subject.kind : NULL))
            return false;
    }
    return true;
}

bool
bw_find_station(bw_interactions *module, const bw_actor *actor, bw_station *here)
{
    const bw_thing *seat = bw_find_thing(module, actor->seat);

    if (!bw_floor_plan_refresh(module)) {
        bw_defer_failure(module, BW_ERROR_MEMORY);
        return false;
    }
    if (seat)
        *here = module->layout.stations[seat->first_station + actor->slot];
    else
        bw_station_on_floor(here, actor->thing->subject.pose);
    return true;
}

bool
bw_meets(bw_interactions *module, const bw_actor *actor, const bw_constraint *constraint,
         float *heading)
{
    bw_station here;

    if (!bw_find_station(module, actor, &here))
        return false;
    here.stance.turns &= heading != NULL;
    for (uint32_t i = 0; i < constraint->count; i++) {
        const bw_term *term = &constraint->terms[i];
        bw_stance stance = here.stance;

        if ((term->postures & actor->tuning->postures[actor->posture].bit) &&
            hands_meet(module, actor, term) &&
            bw_term_admits(term, &module->work.geometry, &stance) &&
            bw_station_has_surface(module, &here, term, true)) {
            if (heading)
                *heading = stance.pose.heading;
            return true;
        }
    }
    return false;
}
