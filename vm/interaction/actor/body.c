/* Where an actor is, what it holds, and what it has reserved. */
#include "interaction/actor/actor.h"

#define LEAST_DISPLACEMENT 0.3F /* That takes an actor out of its slot, or off its plan. */
#define NUDGE 0.005F            /* More than this, and one who stays in a slot is put back. */

bw_pose
bw_slot_pose(const bw_thing *seat, uint32_t slot)
{
    return bw_pose_within(seat->subject.pose, bw_thing_tuning(seat)->slots[slot].pose);
}

void
bw_place_held(bw_interactions *module, bw_actor *actor)
{
    const bool both = bw_same_entity(actor->hands[0], actor->hands[1]);

    for (int hand = both; hand < 2; hand++) {
        bw_thing *item = bw_find_thing(module, actor->hands[hand]);
        const bw_vec3 offset = { 0.35F,
                                 both   ? 0
                                 : hand ? -0.25F
                                        : 0.25F,
                                 actor->posture ? 0.7F : 1 };

        if (item)
            bw_thing_place(module, item,
                           bw_pose_within(actor->thing->subject.pose, (bw_pose){ offset, 0 }));
    }
}

void
bw_move_actor(bw_interactions *module, bw_actor *actor, bw_pose pose)
{
    bw_thing_place(module, actor->thing, pose);
    bw_place_held(module, actor);
    actor->last_seen = pose;
}

void
bw_let_go(bw_interactions *module, bw_thing *item, bw_vec3 at)
{
    item->holder = (bw_entity_id){ 0 };
    bw_thing_place(module, item, (bw_pose){ at, item->subject.pose.heading });
    bw_floor_plan_rest(module, item);
}

/* Returns whether either has moved. */
static bool
follow_seat(bw_interactions *module, bw_actor *actor, const bw_thing *seat, bool displaced)
{
    if (seat->moved > actor->inspected) {
        const bw_pose approach = { .position = bw_thing_tuning(seat)->slots[actor->slot].approach };

        actor->way_out = bw_pose_within(seat->subject.pose, approach).position;
        bw_move_actor(module, actor, bw_slot_pose(seat, actor->slot));
        return true;
    }
    if (displaced) {
        actor->seat = (bw_entity_id){ 0 };
        actor->posture = 0;
    } else if (bw_plan_distance(actor->thing->subject.pose.position, actor->last_seen.position) >
               NUDGE) {
        bw_move_actor(module, actor, actor->last_seen);
    }
    return displaced;
}

void
bw_follow(bw_interactions *module, bw_actor *actor)
{
    const bw_pose pose = actor->thing->subject.pose;
    const bool walking =
        actor->stepping && actor->plan.steps[actor->step].kind == BW_STEP_KIND_WALK;
    const bool moved = actor->thing->moved > actor->inspected;
    const bool displaced =
        moved && !walking &&
        bw_plan_distance(pose.position, actor->last_seen.position) > LEAST_DISPLACEMENT;
    const bw_thing *seat = bw_find_thing(module, actor->seat);
    bool upset = displaced || actor->unseated;

    if (seat)
        upset = follow_seat(module, actor, seat, displaced);
    else if (actor->unseated && !displaced)
        bw_move_actor(module, actor, (bw_pose){ actor->way_out, pose.heading });
    actor->unseated = false;
    if (!bw_is_entity(actor->seat))
        actor->last_seen = actor->thing->subject.pose;
    for (int hand = 0; hand < 2; hand++) {
        const bw_thing *item = bw_find_thing(module, actor->hands[hand]);

        if (bw_is_entity(actor->hands[hand]) &&
            !(item && bw_same_entity(item->holder, bw_actor_id(actor)))) {
            actor->hands[hand] = (bw_entity_id){ 0 };
            upset = true;
        }
    }
    if (upset) {
        actor->body_changed = true;
        bw_drop_plan(module, actor);
    }
    if (moved)
        bw_place_held(module, actor);
    actor->inspected = module->stamp;
}

/* ---- Reservations ---- */

bw_entity_id *
bw_claim_owner(const bw_interactions *module, bw_claim claim)
{
    bw_thing *thing = bw_find_thing(module, claim.entity);

    if (!thing)
        return NULL;
    if (claim.kind == BW_RESERVED_SLOT)
        return claim.index < bw_thing_tuning(thing)->slot_count ? &thing->slot_owners[claim.index]
                                                                : NULL;
    if (claim.kind == BW_RESERVED_SURFACE)
        return claim.index < thing->berth_count ? &thing->berths[claim.index].owner : NULL;
    return &thing->owner;
}

static void
add_claim(bw_interactions *module, bw_actor *actor, bw_reservation_kind kind, bw_entity_id entity,
          uint32_t index)
{
    const bw_claim claim = { kind, entity, index };
    bw_entity_id *owner = bw_claim_owner(module, claim);

    if (owner && !bw_is_entity(*owner) && actor->claim_count < BW_MAX_CLAIMS) {
        *owner = bw_actor_id(actor);
        actor->claims[actor->claim_count++] = claim;
    }
}

/* No reservation is ever given back by hand. All are dropped, and those with a cause made anew. */
void
bw_renew_claims(bw_interactions *module, bw_actor *actor)
{
    for (; actor->claim_count > 0; actor->claim_count--) {
        const bw_claim claim = actor->claims[actor->claim_count - 1];
        bw_entity_id *owner = bw_claim_owner(module, claim);

        if (owner && bw_same_entity(*owner, bw_actor_id(actor)))
            *owner = (bw_entity_id){ 0 };
    }
    if (actor->thing->gone)
        return;
    add_claim(module, actor, BW_RESERVED_SLOT, actor->seat, actor->slot);
    for (int hand = 0; hand < 2; hand++)
        add_claim(module, actor, BW_RESERVED_CARRYABLE, actor->hands[hand], 0);
    for (uint32_t i = actor->step; i < actor->plan.count; i++) {
        const bw_plan_step *step = &actor->plan.steps[i];

        if (step->kind == BW_STEP_KIND_PICK_UP)
            add_claim(module, actor, BW_RESERVED_CARRYABLE, step->item, 0);
        else
            add_claim(module, actor,
                      step->kind == BW_STEP_KIND_PUT_DOWN ? BW_RESERVED_SURFACE : BW_RESERVED_SLOT,
                      step->furniture, step->index);
    }
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity->state != BW_ACTIVITY_QUEUED && activity->offer->takes_target)
            add_claim(module, actor, BW_RESERVED_CARRYABLE, activity->target, 0);
    }
}

const bw_actor *
bw_find_user(const bw_interactions *module, bw_entity_id object, const bw_actor *ignored,
             uint32_t index)
{
    for (uint32_t i = 0; i < module->actor_count; i++) {
        const bw_actor *actor = module->actors[i];
        bool uses = false;

        BW_EACH_ACTIVITY(activity, actor)
        {
            uses |=
                activity->state != BW_ACTIVITY_QUEUED && bw_same_entity(activity->target, object);
        }
        if (uses && actor != ignored && !actor->thing->gone && index-- == 0)
            return actor;
    }
    return NULL;
}
