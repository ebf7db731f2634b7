/* What an actor chooses by itself. All that is on offer gets a quick estimate, and only the best
   few are assessed in full. */
#include "core/values/number.h"
#include "interaction/actor/actor.h"

#define SHORTLIST 6
#define SHUN_THOUGHTS 10 /* How many thoughts pass before a failure is tried again. */

typedef struct {
    bw_thing *target;
    const bw_offer *offer;
    float benefit, estimate;
} option;

typedef struct {
    bw_interactions *module;
    bw_actor *actor;
    float outlook[BW_MAX_NEEDS]; /* The needs once what is under way has finished. */
    option best[SHORTLIST];      /* By descending estimate. */
    uint32_t count;
} deliberation;

static float
clamped(double need)
{
    return need < 0 ? 0 : need > 1 ? 1 : (float)need;
}

void
bw_change_need(bw_actor *actor, int need, double change)
{
    const double value = actor->needs[need] + change;

    actor->needs[need] = value < 0 ? 0 : value > 1 ? 1 : value;
}

void
bw_shun_offer(bw_interactions *module, bw_actor *actor, const char *interaction,
              bw_entity_id target, bool blocked)
{
    bw_shun *oldest = &actor->shunned[0];

    for (uint32_t i = 1; i < BW_SHUNNED; i++)
        oldest = actor->shunned[i].until < oldest->until ? &actor->shunned[i] : oldest;
    *oldest =
        (bw_shun){ interaction, target,
                   module->now + SHUN_THOUGHTS * fmax(actor->tuning->think, module->dt), blocked };
}

static void
look_ahead(deliberation *mind)
{
    const bw_actor *actor = mind->actor;

    for (uint32_t i = 0; i < actor->tuning->need_count; i++)
        mind->outlook[i] = (float)actor->needs[i];
    BW_EACH_ACTIVITY(activity, actor)
    {
        const bw_offer *offer = activity->offer;
        const double share = offer->seconds > 0 ? 1 - activity->elapsed / offer->seconds : 1;

        for (uint32_t i = 0; i < offer->gain_count && activity->priority != BW_PRIORITY_IDLE; i++) {
            const int need = bw_tuning_need(actor->tuning, offer->gains[i].need);

            if (need >= 0 && bw_is_active(activity))
                mind->outlook[need] = clamped(mind->outlook[need] + offer->gains[i].gain * share);
        }
    }
}

/* A need hurts by the square of what it lacks, so that the same gain is worth more the lower it is.
 */
static float
benefit_of(const deliberation *mind, const bw_offer *offer)
{
    const bw_actor_tuning *tuning = mind->actor->tuning;
    float benefit = 0;

    for (uint32_t i = 0; i < offer->gain_count; i++) {
        const int need = bw_tuning_need(tuning, offer->gains[i].need);

        if (need >= 0) {
            const float before = 1 - mind->outlook[need];
            const float after = 1 - clamped(mind->outlook[need] + offer->gains[i].advertised);

            benefit += tuning->needs[need].weight * (before * before - after * after);
        }
    }
    return benefit;
}

static bool
is_available(const deliberation *mind, const bw_thing *target, const bw_offer *offer)
{
    const bw_actor *actor = mind->actor;
    bool has_slot = !offer->slots;

    for (uint32_t i = 0; i < BW_SHUNNED; i++) {
        const bw_shun *shun = &actor->shunned[i];

        if (shun->interaction == offer->name && shun->until > mind->module->now &&
            (!bw_is_entity(shun->target) || bw_same_entity(shun->target, target->subject.entity)))
            return false;
    }
    for (uint32_t i = 0; i < bw_thing_tuning(target)->slot_count && !has_slot; i++)
        has_slot = (offer->slots >> i & 1) && !bw_is_anothers(target->slot_owners[i], actor);
    return has_slot && !(offer->takes_target && bw_is_anothers(target->owner, actor)) &&
           bw_is_offered(offer, target, actor);
}

static void
consider(deliberation *mind, bw_thing *target, uint32_t index)
{
    const bw_actor_tuning *tuning = mind->actor->tuning;
    const bw_offer *offer = &bw_thing_tuning(target)->offers[index];
    const float bar =
        mind->count == SHORTLIST ? mind->best[SHORTLIST - 1].estimate : tuning->threshold;
    option made = { target, offer, benefit_of(mind, offer), 0 };

    if (made.benefit * (1 + tuning->whim) <= bar)
        return;

    /* Objects of one type get the same whim, so that the nearer still wins. */
    uint64_t stream = mind->actor->mood + (uint64_t)target->subject.kind->symbol.hash * 64 + index;
    made.benefit *= 1 + tuning->whim * ((float)(bw_random_next(&stream) >> 40) * 0x1p-23F - 1);

    const float distance =
        bw_plan_distance(mind->actor->thing->subject.pose.position, target->subject.pose.position);
    made.estimate =
        made.benefit - tuning->travel * (distance > offer->range ? distance - offer->range : 0);
    if (made.estimate <= bar ||
        (mind->actor->ceiling > 0 && made.estimate >= mind->actor->ceiling) ||
        !is_available(mind, target, offer))
        return;
    mind->count += mind->count < SHORTLIST;

    uint32_t at = mind->count - 1;
    for (; at > 0 && mind->best[at - 1].estimate < made.estimate; at--)
        mind->best[at] = mind->best[at - 1];
    mind->best[at] = made;
}

static float
score_of(deliberation *mind, const option *tried)
{
    const bw_actor_tuning *tuning = mind->actor->tuning;
    const bw_proposal proposal = { tried->offer, tried->target, BW_PRIORITY_LOW, NULL, false };
    bw_verdict verdict;

    bw_assess(mind->module, mind->actor, &proposal, &verdict);

    const float score = verdict.reason ? -INFINITY
                                       : tried->benefit - tuning->travel * verdict.plan.cost -
                                             tuning->reluctance * (float)verdict.cancel_count;
    if (score > tuning->threshold || verdict.pending)
        return score;

    /* A clash of postures or hands would be the same at any other target. */
    const bool anywhere = verdict.waits && (verdict.field == BW_CONSTRAINT_POSTURE ||
                                            verdict.field == BW_CONSTRAINT_HANDS);
    bw_shun_offer(mind->module, mind->actor, tried->offer->name,
                  anywhere ? (bw_entity_id){ 0 } : tried->target->subject.entity,
                  verdict.waits || !verdict.reason);
    return score;
}

bool
bw_choose(bw_interactions *module, bw_actor *actor)
{
    deliberation mind = { .module = module, .actor = actor };
    float most = actor->tuning->threshold;
    const option *chosen = NULL;

    if (actor->ceiling == 0)
        actor->mood = (uint64_t)(bw_draw(module, actor) * 0x1p53);
    look_ahead(&mind);
    for (uint32_t i = 0; i < module->thing_count; i++) {
        bw_thing *thing = module->things[i];
        const bw_tuning *tuning = bw_thing_tuning(thing);

        for (uint32_t k = 0; !thing->gone && k < tuning->offer_count; k++) {
            if (tuning->offers[k].flags & BW_OFFER_AUTONOMOUS)
                consider(&mind, thing, k);
        }
    }
    for (const option *each = mind.best; each < mind.best + mind.count && each->estimate > most;
         each++) {
        const float score = score_of(&mind, each);

        if (score > most) {
            most = score;
            chosen = each;
        }
    }

    /* Any number that cannot be done must not hide one that can. */
    actor->ceiling = !chosen && mind.count == SHORTLIST ? mind.best[SHORTLIST - 1].estimate : 0;

    bw_activity *activity =
        chosen ? bw_enqueue(module, actor, chosen->target->subject.kind, chosen->offer,
                            chosen->target->subject.entity, BW_PRIORITY_LOW)
               : NULL;
    if (activity) {
        activity->own_idea = true;
        bw_tell(module, bw_happening_of(BW_HAPPENING_QUEUED, actor, activity));
    }
    return activity != NULL;
}
