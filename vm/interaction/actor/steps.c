/* Takes the steps of a plan. Each has its effect at its end, so a plan can be dropped at any time.
 */
#include "core/values/elementary.h"
#include "interaction/actor/actor.h"

#include <string.h>

#define THERE_ALREADY 0.02F
#define FURTHEST_STOP 0.5F /* From where a walk was meant to end. */
#define SLOWEST_WALK 3     /* Times the time that it should take. */

void
bw_drop_plan(bw_interactions *module, bw_actor *actor)
{
    const bool walking =
        actor->stepping && actor->plan.steps[actor->step].kind == BW_STEP_KIND_WALK;

    actor->body_changed |= actor->plan.count > 0;
    actor->plan.count = actor->plan_owner = actor->step = 0;
    actor->stepping = false;
    actor->held_up = 0;
    if (walking)
        module->mover.stop(module->mover.user, bw_actor_id(actor));
    bw_renew_claims(module, actor);
}

void
bw_adopt_plan(bw_interactions *module, bw_actor *actor, const bw_plan *plan, uint32_t owner)
{
    bw_drop_plan(module, actor);
    if (plan->count == 0)
        return;
    actor->plan.count = plan->count;
    actor->plan.end = plan->end;
    memcpy(actor->plan.steps, plan->steps, plan->count * sizeof *plan->steps);
    actor->plan_owner = owner;
    actor->planned = module->stamp;
    bw_renew_claims(module, actor);
}

static bool
is_as_planned(const bw_interactions *module, const bw_actor *actor, bw_entity_id entity)
{
    const bw_thing *thing = bw_find_thing(module, entity);

    return !bw_is_entity(entity) || (thing && thing->moved <= actor->planned);
}

static bool
is_sound(const bw_interactions *module, const bw_actor *actor)
{
    for (uint32_t i = actor->step; i < actor->plan.count; i++) {
        const bw_plan_step *step = &actor->plan.steps[i];

        if (!is_as_planned(module, actor, step->furniture) ||
            (step->kind == BW_STEP_KIND_PICK_UP && !is_as_planned(module, actor, step->item)))
            return false;
    }
    return !actor->unseated;
}

static void
turn_to(bw_interactions *module, bw_actor *actor, bw_vec3 at)
{
    const bw_vec3 from = actor->thing->subject.pose.position;

    if (!bw_is_entity(actor->seat) && bw_plan_distance(from, at) > THERE_ALREADY)
        bw_move_actor(module, actor,
                      (bw_pose){ from, (float)bw_arc_tangent(at.y - from.y, at.x - from.x) });
}

/* Puts the actor into the step's slot if that is for its posture, and otherwise in front of it. */
static void
settle(bw_interactions *module, bw_actor *actor, const bw_plan_step *step)
{
    const bw_thing *seat = bw_find_thing(module, step->furniture);
    bw_pose pose = actor->thing->subject.pose;

    actor->posture = step->posture;
    if (seat && (bw_thing_tuning(seat)->slots[step->index].postures &
                 actor->tuning->postures[step->posture].bit)) {
        actor->seat = step->furniture;
        actor->slot = step->index;
        actor->way_out = step->at;
        pose = bw_slot_pose(seat, step->index);
    } else {
        /* A walk has found the height of the floor. */
        pose.position = (bw_vec3){ step->at.x, step->at.y,
                                   bw_is_entity(actor->seat) ? step->at.z : pose.position.z };
        actor->seat = (bw_entity_id){ 0 };
    }
    bw_move_actor(module, actor, pose);
}

static void
handle(bw_interactions *module, bw_actor *actor, const bw_plan_step *step)
{
    bw_thing *item = bw_find_thing(module, step->item);

    actor->hands[0] = step->hands[0];
    actor->hands[1] = step->hands[1];
    if (item && step->kind == BW_STEP_KIND_PUT_DOWN) {
        bw_let_go(module, item, step->at);
    } else if (item) {
        item->holder = bw_actor_id(actor);
        bw_floor_plan_lift(module, item);
    }
    bw_place_held(module, actor);
}

/* Returns whether it could. */
static bool
begin(bw_interactions *module, bw_actor *actor, const bw_plan_step *step)
{
    bw_happening happening =
        bw_happening_of(BW_HAPPENING_STEP, actor, bw_find_activity(actor, actor->plan_owner));
    const bw_thing *item = bw_find_thing(module, step->item);

    if (step->kind == BW_STEP_KIND_WALK) {
        if (bw_is_entity(actor->seat)) {
            actor->seat = (bw_entity_id){ 0 };
            actor->body_changed = true;
            bw_move_actor(module, actor,
                          (bw_pose){ actor->way_out, actor->thing->subject.pose.heading });
            bw_renew_claims(module, actor);
        }

        const bw_vec3 from = actor->thing->subject.pose.position;
        if (bw_plan_distance(from, step->at) <= THERE_ALREADY &&
            bw_is_same_storey(from.z, step->at.z))
            return true;
        if (!module->mover.walk(module->mover.user, bw_actor_id(actor), step->at,
                                actor->tuning->speed))
            return false;
    } else if (item && step->kind != BW_STEP_KIND_CHANGE_HANDS) {
        turn_to(module, actor,
                step->kind == BW_STEP_KIND_PICK_UP ? item->subject.pose.position : step->at);
    }
    actor->stepping = true;
    actor->step_end = module->now + (step->kind == BW_STEP_KIND_WALK
                                         ? SLOWEST_WALK * step->seconds + actor->tuning->patience
                                         : step->seconds);
    happening.step = step->kind;
    happening.seconds = step->seconds;
    happening.detail =
        step->kind == BW_STEP_KIND_POSTURE ? actor->tuning->postures[step->posture].name : NULL;
    happening.object = step->item;
    happening.place = step->furniture;
    bw_tell(module, happening);
    return true;
}

static bw_status
progress(bw_interactions *module, const bw_actor *actor, const bw_plan_step *step)
{
    const bool due = module->now >= actor->step_end - 1e-6;

    if (step->kind != BW_STEP_KIND_WALK)
        return due ? BW_SUCCESS : BW_RUNNING;
    if (!actor->stepping)
        return BW_SUCCESS;

    const bw_status status = module->mover.progress(module->mover.user, bw_actor_id(actor));
    if (status == BW_RUNNING)
        return due ? BW_FAILURE : BW_RUNNING;
    bw_thing_locate(module, actor->thing);
    return status == BW_SUCCESS &&
                   bw_plan_distance(actor->thing->subject.pose.position, step->at) <= FURTHEST_STOP
               ? BW_SUCCESS
               : BW_FAILURE;
}

/* Exits are always waited for, and a sub-action for a while. */
static bool
may_begin(bw_interactions *module, bw_actor *actor)
{
    if (actor->subaction && actor->held_up == 0)
        actor->held_up = module->now + actor->tuning->patience;
    if (actor->subaction && module->now >= actor->held_up)
        bw_stop_subaction(module, actor);
    return !actor->subaction && !bw_is_exiting(actor);
}

void
bw_take_steps(bw_interactions *module, bw_actor *actor)
{
    while (actor->plan.count > 0 && !actor->thing->gone) {
        if (!actor->stepping && !may_begin(module, actor))
            return;

        const bw_plan_step step = actor->plan.steps[actor->step];
        const bool going =
            is_sound(module, actor) && (actor->stepping || begin(module, actor, &step));
        /* The listener may have removed what the step is about. */
        const bw_status status =
            going && is_sound(module, actor) ? progress(module, actor, &step) : BW_FAILURE;

        if (status == BW_RUNNING)
            return;
        if (status == BW_SUCCESS) {
            actor->stepping = false;
            actor->body_changed = true;
            if (step.kind == BW_STEP_KIND_WALK || step.kind == BW_STEP_KIND_POSTURE)
                settle(module, actor, &step);
            else
                handle(module, actor, &step);
            actor->arrived = ++actor->step == actor->plan.count;
            bw_renew_claims(module, actor);
        }
        if (status != BW_SUCCESS || actor->arrived)
            bw_drop_plan(module, actor);
    }
}
