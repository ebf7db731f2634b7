/* The life of an activity from its start: its body, its time, its finish and its exit. */
#include "interaction/actor/actor.h"

#include <string.h>

/* Sums of dt fall just short of round numbers. */
#define TIME_SLACK 1e-6

bw_happening
bw_happening_of(bw_happening_kind kind, const bw_actor *actor, const bw_activity *activity)
{
    bw_happening happening = { .kind = kind, .actor = bw_actor_id(actor) };

    if (activity) {
        happening.activity.serial = activity->serial;
        happening.interaction = activity->offer->name;
        happening.label = activity->offer->label;
        happening.target = activity->target;
        happening.priority = activity->priority;
    }
    return happening;
}

void
bw_tell(bw_interactions *module, bw_happening happening)
{
    const bw_event_id event = happening.kind == BW_HAPPENING_STARTED ? module->started_event
                              : happening.kind == BW_HAPPENING_ENDED ? module->ended_event
                                                                     : (bw_event_id){ 0 };

    if (event.index) {
        const bw_value fields[] = {
            { .string = { happening.interaction, (uint32_t)strlen(happening.interaction) } },
            { .entity = happening.target },
            { .integer = (int32_t)happening.reason - 1 },
        };

        if (bw_agent_send(module->world, happening.actor, event, fields) == BW_ERROR_MEMORY)
            bw_defer_failure(module, BW_ERROR_MEMORY);
    }
    if (module->listener)
        module->listener(module->listener_user, &happening);
}

bw_instance_id
bw_start_tree_for(bw_interactions *module, const bw_actor *actor, bw_tree_use tree,
                  bw_entity_id target)
{
    const bw_port_value port = { module->target_port, { .entity = target } };
    bw_instance_id instance;
    const bw_result result =
        bw_instance_start(module->world, bw_actor_id(actor), tree.id, &port, 1, &instance);

    if (result != BW_OK && !actor->thing->gone)
        bw_defer_tree_failure(module, result, tree.name);
    return instance;
}

static void
stop_instance(bw_interactions *module, bw_activity *activity)
{
    const bw_instance_id instance = activity->instance;

    activity->instance = (bw_instance_id){ 0 };
    bw_instance_stop(module->world, instance);
}

static void
answer_token(bw_interactions *module, bw_activity *activity, bw_status status)
{
    if (activity->token.serial)
        bw_token_complete(module->world, activity->token, status);
    activity->token = (bw_token){ 0 };
}

/* What waited for the active set to change may now go ahead. */
static void
note_change(bw_actor *actor)
{
    actor->next_try = 0;
    for (uint32_t i = 0; i < BW_SHUNNED; i++) {
        if (actor->shunned[i].blocked)
            actor->shunned[i].until = 0;
    }
}

void
bw_end(bw_actor *actor, bw_activity *activity, bw_reason reason)
{
    if (activity->ending)
        return;
    activity->ending = reason;
    actor->set_changed |= !bw_is_waiting(activity);
    note_change(actor);
}

static void
conclude(bw_interactions *module, bw_actor *actor, bw_activity *activity)
{
    bw_happening happening = bw_happening_of(BW_HAPPENING_ENDED, actor, activity);

    stop_instance(module, activity);
    answer_token(module, activity, BW_FAILURE);
    happening.reason = activity->ending;
    happening.detail = activity->ending == BW_REASON_DISPLACED ? activity->displacer : NULL;
    happening.begun = activity->begun;
    note_change(actor);
    if (activity->own_idea && activity->ending >= BW_REASON_FAILED &&
        activity->ending != BW_REASON_ALONE)
        bw_shun_offer(module, actor, activity->offer->name, activity->target, false);
    actor->used &= ~(1U << (activity - actor->activities));
    bw_renew_claims(module, actor);
    bw_tell(module, happening);
}

static void
stop_running(bw_interactions *module, bw_actor *actor, bw_activity *activity)
{
    if (actor->subaction && actor->subaction_owner == activity->serial)
        bw_stop_subaction(module, actor);
    stop_instance(module, activity);
}

static void
withdraw(bw_interactions *module, bw_actor *actor, bw_activity *activity)
{
    /* Steps that lead back into the active set may have been for this one. */
    if (actor->plan_owner == activity->serial || (!actor->plan_owner && !bw_is_waiting(activity)))
        bw_drop_plan(module, actor);
    activity->state = BW_ACTIVITY_EXITING;
    if (actor->social == activity->serial)
        bw_leave_circle(module, actor);
    stop_running(module, actor, activity);
}

void
bw_abort(bw_interactions *module, bw_actor *actor, bw_activity *activity, bw_reason reason)
{
    bw_end(actor, activity, reason);
    withdraw(module, actor, activity);
    conclude(module, actor, activity);
}

void
bw_wind_down(bw_interactions *module, bw_actor *actor)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (!activity->ending || activity->state == BW_ACTIVITY_EXITING)
            continue;
        withdraw(module, actor, activity);
        if (activity->begun && activity->offer->exit.id.index)
            activity->instance =
                bw_start_tree_for(module, actor, activity->offer->exit, activity->target);
        if (!activity->instance.serial)
            conclude(module, actor, activity);
    }
}

bool
bw_is_exiting(const bw_actor *actor)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity->ending && !bw_is_waiting(activity))
            return true;
    }
    return false;
}

void
bw_set_running(bw_interactions *module, bw_actor *actor, bw_activity *activity, bool running)
{
    const bw_happening_kind kind = !running          ? BW_HAPPENING_PAUSED
                                   : activity->begun ? BW_HAPPENING_RESUMED
                                                     : BW_HAPPENING_STARTED;

    if (running == (activity->state == BW_ACTIVITY_RUNNING))
        return;
    activity->state = running ? BW_ACTIVITY_RUNNING : BW_ACTIVITY_PAUSED;
    activity->begun = true;
    if (!running) {
        activity->body_done |= bw_instance_status(module->world, activity->instance) == BW_SUCCESS;
        stop_running(module, actor, activity);
    } else if (activity->offer->body.id.index && !activity->body_done) {
        activity->instance =
            bw_start_tree_for(module, actor, activity->offer->body, activity->target);
        if (!activity->instance.serial)
            bw_end(actor, activity, BW_REASON_FAILED);
    }
    bw_tell(module, bw_happening_of(kind, actor, activity));
}

/* Returns whether all the needs that it raises are full. */
static bool
give_gains(bw_actor *actor, const bw_offer *offer, double share)
{
    bool full = true;

    for (uint32_t i = 0; i < offer->gain_count; i++) {
        const bw_gain *gain = &offer->gains[i];
        const int need = bw_tuning_need(actor->tuning, gain->need);

        if (need >= 0) {
            bw_change_need(actor, need, gain->gain * share);
            full &= gain->gain <= 0 || actor->needs[need] >= 1;
        }
    }
    return full;
}

static void
finish(bw_interactions *module, bw_actor *actor, bw_activity *activity)
{
    if (activity->offer->seconds == 0)
        give_gains(actor, activity->offer, 1);
    answer_token(module, activity, BW_SUCCESS);
    if (activity->offer->linger == 0 || activity->ending) {
        activity->ending = BW_REASON_NONE;
        bw_end(actor, activity, BW_REASON_FINISHED);
        return;
    }
    activity->priority = BW_PRIORITY_IDLE;
    note_change(actor);
    bw_tell(module, bw_happening_of(BW_HAPPENING_IDLE, actor, activity));
}

static void
watch_body(bw_interactions *module, bw_actor *actor, bw_activity *activity)
{
    const bw_status status = bw_instance_status(module->world, activity->instance);

    if (!activity->instance.serial || status == BW_RUNNING)
        return;
    stop_instance(module, activity);
    activity->body_done = true;
    if (status != BW_SUCCESS && status != BW_SKIPPED)
        bw_end(actor, activity, BW_REASON_FAILED);
}

static void
advance(bw_actor *actor, bw_activity *activity, double dt)
{
    const bw_offer *offer = activity->offer;
    const double left = offer->seconds - activity->elapsed;

    activity->elapsed += dt;
    if (activity->priority == BW_PRIORITY_IDLE) {
        activity->lingered += dt;
        if (offer->linger < BW_FOREVER && activity->lingered >= offer->linger - TIME_SLACK)
            bw_end(actor, activity, BW_REASON_FINISHED);
    } else if (offer->seconds == 0) {
        activity->finishing |= activity->body_done || !offer->body.id.index;
    } else {
        const bool full = give_gains(actor, offer, fmin(dt, left) / offer->seconds);

        activity->finishing |=
            dt >= left - TIME_SLACK || (full && (offer->flags & BW_OFFER_UNTIL_FULL));
    }
}

void
bw_run_activities(bw_interactions *module, bw_actor *actor, double dt)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity->state == BW_ACTIVITY_EXITING) {
            if (bw_instance_status(module->world, activity->instance) != BW_RUNNING)
                conclude(module, actor, activity);
            continue;
        }
        watch_body(module, actor, activity);

        /* Two who finish together have both finished, whoever's turn comes first. */
        const bool counts = !activity->ending || activity->ending == BW_REASON_ALONE;
        if (counts && activity->state == BW_ACTIVITY_RUNNING)
            advance(actor, activity, dt);
        if (counts && activity->finishing && activity->priority != BW_PRIORITY_IDLE)
            finish(module, actor, activity);
    }
    bw_wind_down(module, actor);
}
