/* Who is in a social group, and how they come and go. */
#include "interaction/actor/actor.h"

static bw_activity *
social_of(const bw_actor *actor)
{
    return actor && actor->social ? bw_find_activity(actor, actor->social) : NULL;
}

static uint32_t
place_in(const bw_circle *circle, bw_entity_id entity)
{
    uint32_t place = 0;

    while (place < circle->count && !bw_same_entity(circle->members[place], entity))
        place++;
    return place;
}

bw_reason
bw_propose_circle(bw_interactions *module, const bw_actor *actor, const bw_proposal *proposal,
                  bw_circle *circle)
{
    const bw_actor *host = proposal->target->actor;
    const bw_activity *joined = social_of(host);

    if (joined) {
        *circle = host->circle;
        if (joined->ending || joined->offer->name != proposal->offer->name ||
            circle->count == BW_MAX_MEMBERS || place_in(circle, bw_actor_id(actor)) < circle->count)
            return BW_REASON_DECLINED;
        circle->members[circle->count++] = bw_actor_id(actor);
        return bw_arrange_circle(module, circle, circle->count - 1) ? BW_REASON_NONE
                                                                    : BW_REASON_DECLINED;
    }
    if (bw_head(host) || host->used == (1U << BW_MAX_ACTIVITIES) - 1)
        return BW_REASON_DECLINED;

    /* To the other, it is no order, whatever it is to this one. */
    const bw_proposal invitation = { proposal->offer, actor->thing, BW_PRIORITY_LOW, circle,
                                     false };
    bw_verdict answer;
    *circle = (bw_circle){ .count = 2, .members = { bw_actor_id(host), bw_actor_id(actor) } };
    bw_arrange_circle(module, circle, 0);
    bw_assess(module, host, &invitation, &answer);
    return answer.reason && !answer.pending ? BW_REASON_DECLINED : BW_REASON_NONE;
}

static void
share(const bw_interactions *module, const bw_circle *circle)
{
    for (uint32_t i = 0; i < circle->count; i++) {
        bw_actor *member = bw_find_actor(module, circle->members[i]);
        bw_activity *activity = social_of(member);

        if (!activity)
            continue;
        member->circle = *circle;
        member->set_changed = member->misplaced = true;
        if (place_in(circle, activity->target) == circle->count)
            activity->target = circle->members[(i + 1) % circle->count];
    }
}

void
bw_join_circle(bw_interactions *module, bw_actor *actor, bw_activity *activity,
               const bw_circle *circle)
{
    bw_actor *host = bw_find_actor(module, activity->target);
    bw_activity *invited = NULL;

    bw_leave_circle(module, actor);
    if (host && !host->social &&
        (invited = bw_enqueue(module, host, activity->provider, activity->offer, bw_actor_id(actor),
                              BW_PRIORITY_LOW))) {
        invited->own_idea = true;
        host->social = invited->serial;
    }
    if (!host || !host->social) {
        bw_end(actor, activity, BW_REASON_DECLINED);
        return;
    }
    actor->social = activity->serial;
    share(module, circle);
    if (invited)
        bw_tell(module, bw_happening_of(BW_HAPPENING_QUEUED, host, invited));
}

static void
forget_circle(bw_actor *actor)
{
    actor->social = actor->circle.count = 0;
    actor->misplaced = false;
}

void
bw_leave_circle(bw_interactions *module, bw_actor *actor)
{
    bw_circle rest = { .centre = actor->circle.centre };

    for (uint32_t i = 0; i < actor->circle.count; i++) {
        const bw_actor *member = bw_find_actor(module, actor->circle.members[i]);

        if (member != actor && social_of(member)) {
            rest.members[rest.count] = actor->circle.members[i];
            rest.spots[rest.count++] = actor->circle.spots[i];
        }
    }
    forget_circle(actor);
    if (rest.count > 1) {
        bw_arrange_circle(module, &rest, rest.count);
        share(module, &rest);
    } else if (rest.count == 1) {
        bw_actor *last = bw_find_actor(module, rest.members[0]);

        bw_end(last, social_of(last), BW_REASON_ALONE);
        forget_circle(last);
    }
}

bool
bw_has_company(const bw_interactions *module, const bw_actor *actor)
{
    for (uint32_t i = 0; i < actor->circle.count; i++) {
        const bw_actor *member = bw_find_actor(module, actor->circle.members[i]);
        const bw_activity *activity = member != actor ? social_of(member) : NULL;

        if (activity && bw_is_active(activity) && activity->met)
            return true;
    }
    return false;
}
