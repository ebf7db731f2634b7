/* The queue, and how its head gets into the active set. */
#include "interaction/actor/actor.h"

#define RETRY_SECONDS 1.0

bw_activity *
bw_find_activity(const bw_actor *actor, uint32_t serial)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity->serial == serial)
            return activity;
    }
    return NULL;
}

bool
bw_is_ahead(const bw_activity *one, const bw_activity *other)
{
    if (bw_is_waiting(one) != bw_is_waiting(other))
        return bw_is_waiting(other);
    if (bw_is_waiting(one) && one->priority != other->priority)
        return one->priority > other->priority;
    return one->since < other->since;
}

bw_activity *
bw_head(const bw_actor *actor)
{
    bw_activity *head = NULL;

    BW_EACH_ACTIVITY(activity, actor)
    {
        if (bw_is_waiting(activity) && !activity->ending && (!head || bw_is_ahead(activity, head)))
            head = activity;
    }
    return head;
}

bw_activity *
bw_enqueue(bw_interactions *module, bw_actor *actor, const bw_kind *provider, const bw_offer *offer,
           bw_entity_id target, bw_priority priority)
{
    uint32_t waiting = 0, place = 0;

    BW_EACH_ACTIVITY(activity, actor)
    {
        waiting += bw_is_waiting(activity) && !activity->ending;
    }
    while (actor->used >> place & 1)
        place++;
    if (waiting >= actor->tuning->queue || place == BW_MAX_ACTIVITIES)
        return NULL;
    module->serial = module->serial % INT32_MAX + 1;
    actor->used |= 1U << place;
    actor->next_try = 0;
    actor->activities[place] = (bw_activity){ .serial = module->serial,
                                              .priority = priority,
                                              .provider = provider,
                                              .offer = offer,
                                              .target = target,
                                              .since = ++module->stamp };
    return &actor->activities[place];
}

/* An order has come in ahead of one that the actor was on its way to. */
static void
set_aside_others(bw_interactions *module, bw_actor *actor, const bw_activity *head)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity == head || !bw_is_waiting(activity))
            continue;
        if (activity->own_idea || activity->serial == actor->social) {
            activity->displacer = head->offer->label;
            bw_end(actor, activity, BW_REASON_DISPLACED);
        } else if (activity->state == BW_ACTIVITY_STARTING) {
            activity->state = BW_ACTIVITY_QUEUED;
            activity->attempts = 0;
            bw_drop_plan(module, actor);
        }
    }
    bw_wind_down(module, actor);
}

static void
hold_back(bw_interactions *module, bw_actor *actor, bw_activity *head, const bw_verdict *verdict)
{
    actor->next_try = module->now + (verdict->pending ? 0 : RETRY_SECONDS);
    /* A whim is not worth waiting for, and a group must not be kept waiting. */
    if (!verdict->waits || (!verdict->pending && (head->own_idea || head->serial == actor->social)))
        bw_end(actor, head, verdict->reason);
    head->state = BW_ACTIVITY_QUEUED;
    bw_renew_claims(module, actor);
}

static void
set_off(bw_interactions *module, bw_actor *actor, bw_activity *head, const bw_verdict *verdict)
{
    for (uint32_t i = 0; i < verdict->cancel_count; i++) {
        bw_activity *cancelled = bw_find_activity(actor, verdict->cancels[i]);

        cancelled->displacer = head->offer->label;
        bw_end(actor, cancelled, BW_REASON_DISPLACED);
    }
    head->state = BW_ACTIVITY_STARTING;
    head->attempts += verdict->plan.count > 0;
    bw_adopt_plan(module, actor, &verdict->plan, head->serial);
    if (verdict->circle.count)
        bw_join_circle(module, actor, head, &verdict->circle);
    actor->misplaced = false;
    bw_wind_down(module, actor);
    if (verdict->plan.count > 0 || head->ending)
        return;
    if (bw_is_exiting(actor)) {
        actor->next_try = module->now + RETRY_SECONDS;
        return;
    }
    head->state = BW_ACTIVITY_PAUSED;
    head->since = ++module->stamp;
    actor->arrived = actor->set_changed = true;
}

/* Returns whether the head has left the queue. */
static bool
serve_head(bw_interactions *module, bw_actor *actor, bw_activity *head)
{
    const uint32_t serial = head->serial;
    const bool grouped = serial == actor->social;
    const bw_proposal proposal = { head->offer, bw_find_thing(module, head->target), head->priority,
                                   grouped ? &actor->circle : NULL,
                                   head->attempts > 0 && !(grouped && actor->misplaced) };
    bw_verdict verdict;

    if (!proposal.target) {
        bw_end(actor, head, BW_REASON_GONE);
    } else {
        bw_assess(module, actor, &proposal, &verdict);
        if (!verdict.reason && verdict.plan.count > 0 && head->attempts == BW_MOST_TRIES)
            verdict.reason = BW_REASON_UNREACHABLE;
        if (verdict.reason)
            hold_back(module, actor, head, &verdict);
        else if (!head->ending)
            set_off(module, actor, head, &verdict);
    }
    bw_wind_down(module, actor);
    head = bw_find_activity(actor, serial);
    return !head || !bw_is_waiting(head);
}

void
bw_serve_queue(bw_interactions *module, bw_actor *actor)
{
    bw_activity *head;

    /* A listener could refill the queue for ever. */
    for (uint32_t i = 0; i < BW_MAX_QUEUE && (head = bw_head(actor)) && !actor->thing->gone; i++) {
        const uint32_t serial = head->serial;

        if (actor->misplaced && serial == actor->social) {
            head->attempts = 0;
            actor->next_try = 0;
        } else if (actor->plan.count > 0 && actor->plan_owner == serial) {
            return;
        }
        if (module->now < actor->next_try)
            return;
        set_aside_others(module, actor, head);
        head = bw_head(actor);
        if (head && head->serial == serial && !serve_head(module, actor, head))
            return;
        bw_review(module, actor);
    }
}
