/* Keeps the active set true as the world changes around it. */
#include "interaction/actor/actor.h"

static void
find_cause(const bw_interactions *module, bw_actor *actor)
{
    actor->set_changed |= module->surroundings_changed > actor->reviewed;
    actor->body_changed |= actor->thing->moved > actor->reviewed;
    BW_EACH_ACTIVITY(activity, actor)
    {
        const bw_thing *target = bw_is_active(activity) && activity->serial != actor->social
                                     ? bw_find_thing(module, activity->target)
                                     : NULL;

        if (target && target->moved > actor->reviewed) {
            actor->set_changed |= activity->offer->has_shapes;
            actor->body_changed |= activity->offer->takes_target;
        }
    }
}

/* Gives the heading to turn to, or the one that it has. */
static float
find_heading(bw_interactions *module, const bw_actor *actor)
{
    const bw_constraint *whole = &module->work.whole;
    float heading = actor->thing->subject.pose.heading;

    if (!bw_is_entity(actor->seat) && actor->plan.count == 0 &&
        (actor->arrived || !bw_meets(module, actor, whole, NULL)))
        bw_meets(module, actor, whole, &heading);
    return heading;
}

static void
note_arrival(const bw_interactions *module, const bw_actor *actor)
{
    for (uint32_t i = 0; i < actor->circle.count; i++) {
        bw_actor *member = bw_find_actor(module, actor->circle.members[i]);

        if (member && member != actor)
            member->body_changed = true;
    }
}

/* Returns the heading at which it has found which are met. */
static float
examine(bw_interactions *module, bw_actor *actor)
{
    const bw_workspace *work = &module->work;
    const uint32_t all = bw_load_active_set(module, actor);
    bw_pose *pose = &actor->thing->subject.pose;
    const float old_heading = pose->heading;
    bw_activity *misfits[BW_MAX_ACTIVE];
    uint32_t kept = all, misfit_count = 0;

    if (all && (actor->set_changed || actor->plan.count == 0)) {
        if (bw_fit(module, actor, all)) {
            kept = bw_keep_fitting(module, actor, 0, all);
            bw_fit(module, actor, kept);
        }
        pose->heading = find_heading(module, actor);
    }
    for (uint32_t i = 0; i < work->count; i++) {
        bw_activity *activity = work->members[i];
        /* One that is paused on the way stays so, rather than flicker as the actor turns. */
        const bool met = (activity->met || actor->plan.count == 0) &&
                         bw_meets(module, actor, &work->parts[i], NULL);

        if (met != activity->met && activity->serial == actor->social)
            note_arrival(module, actor);
        activity->met = met;
        if (!(kept & BW_PART(i)))
            misfits[misfit_count++] = activity;
    }
    actor->set_changed = actor->body_changed = actor->arrived = false;
    while (misfit_count > 0)
        bw_end(actor, misfits[--misfit_count], BW_REASON_INCOMPATIBLE);

    const float heading = pose->heading;
    pose->heading = old_heading;
    return heading;
}

bool
bw_review(bw_interactions *module, bw_actor *actor)
{
    if (actor->used)
        find_cause(module, actor);
    if (!actor->used || actor->thing->gone || !(actor->set_changed || actor->body_changed))
        return false;

    const bw_pose pose = actor->thing->subject.pose;
    const float heading = examine(module, actor);
    if (heading != pose.heading)
        bw_move_actor(module, actor, (bw_pose){ pose.position, heading });
    actor->reviewed = module->stamp;
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (bw_is_active(activity))
            bw_set_running(module, actor, activity,
                           activity->met && (activity->serial != actor->social ||
                                             bw_has_company(module, actor)));
    }
    bw_wind_down(module, actor);
    return true;
}

static void
end_unmet(bw_interactions *module, bw_actor *actor, bool idle_only, bw_reason reason)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (bw_is_active(activity) && !activity->met &&
            (!idle_only || activity->priority == BW_PRIORITY_IDLE))
            bw_end(actor, activity, reason);
    }
    bw_wind_down(module, actor);
}

void
bw_go_back(bw_interactions *module, bw_actor *actor)
{
    bool outside = false;
    bw_plan plan;

    if (actor->plan.count > 0 && !(actor->misplaced && !actor->plan_owner))
        return;
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity->state == BW_ACTIVITY_STARTING || activity->ending)
            return;
        outside |= bw_is_active(activity) &&
                   (!activity->met || (actor->misplaced && activity->serial == actor->social));
    }
    if (!outside) {
        actor->returns = 0;
        return;
    }

    /* What has finished is not worth going back for. */
    if (!actor->misplaced)
        end_unmet(module, actor, true, BW_REASON_FINISHED);

    bw_reason reason = BW_REASON_UNREACHABLE;
    actor->returns = actor->misplaced ? 0 : actor->returns;
    if (actor->returns < BW_MOST_TRIES &&
        !bw_fit(module, actor, bw_load_active_set(module, actor))) {
        reason =
            bw_make_plan(module, actor, &module->work.whole, &module->work.geometry, false, &plan);
        if (reason && module->graph.pending)
            return;
    }
    actor->misplaced = false;
    actor->returns = reason ? 0 : actor->returns + 1;
    if (reason) {
        end_unmet(module, actor, false, reason);
    } else {
        bw_adopt_plan(module, actor, &plan, 0);
        actor->arrived = actor->body_changed = true;
    }
}

static bool
stays_put(const bw_plan *plan)
{
    for (const bw_plan_step *step = plan->steps; step < plan->steps + plan->count; step++) {
        if (step->kind != BW_STEP_KIND_PUT_DOWN || !bw_is_entity(step->furniture))
            return false;
    }
    return true;
}

void
bw_tidy_up(bw_interactions *module, bw_actor *actor)
{
    const bool holds = bw_is_entity(actor->hands[0]) || bw_is_entity(actor->hands[1]);
    const bool unoccupied = !actor->used;
    bw_constraint *rest = &module->work.parts[BW_NEWCOMER];
    bw_station here;
    bw_plan plan;

    if (!holds && !(unoccupied && (actor->posture != 0 || bw_is_entity(actor->seat))))
        return;
    if (!unoccupied && (!bw_find_station(module, actor, &here) ||
                        bw_find_table(module, actor, &here, &(bw_want){ 0 }) == BW_NO_INDEX))
        return;

    const uint32_t all = bw_load_active_set(module, actor);
    bw_constraint_allow_all(rest);
    rest->terms[0].hands[0].mode = rest->terms[0].hands[1].mode = BW_WISH_NOTHING;
    if (unoccupied)
        rest->terms[0].postures = actor->tuning->postures[0].bit;
    if (!bw_fit(module, actor, all | BW_PART(BW_NEWCOMER)) &&
        !bw_make_plan(module, actor, &module->work.whole, &module->work.geometry, unoccupied,
                      &plan) &&
        (unoccupied || stays_put(&plan)))
        bw_adopt_plan(module, actor, &plan, 0);
}
