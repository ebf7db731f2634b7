/* Whether an interaction can start, what must give way to it, and how the actor gets there. */
#include "interaction/actor/actor.h"

#include <string.h>

#define OWN BW_PART(BW_NEWCOMER)

/* Parts of the workspace. */
typedef struct {
    uint32_t all;
    uint32_t firm; /* Those that are not of lower priority. */
    uint32_t kept; /* With the newcomer's. */
} choice;

bool
bw_is_offered(const bw_offer *offer, const bw_thing *target, const bw_actor *actor)
{
    return offer && (!offer->actors || bw_kind_is(actor->thing->subject.kind, offer->actors)) &&
           (target == actor->thing) == ((offer->flags & BW_OFFER_SELF) != 0) &&
           (target->actor || !(offer->flags & BW_OFFER_SOCIAL));
}

bool
bw_passes(bw_interactions *module, const bw_actor *actor, bw_tree_use check, bw_entity_id target)
{
    const bw_port_value port = { module->target_port, { .entity = target } };
    bw_status status;

    if (!check.id.index || bw_world_is_busy(module->world))
        return true;

    const bw_result result =
        bw_agent_evaluate(module->world, bw_actor_id(actor), check.id, &port, 1, &status);
    if (result != BW_OK && !actor->thing->gone)
        bw_defer_tree_failure(module, result, check.name);
    return status == BW_SUCCESS;
}

/* Those that no constraint could make fit: itself, and a second group. */
static uint32_t
find_rivals(const bw_workspace *work, const bw_proposal *proposal)
{
    uint32_t rivals = 0;

    for (uint32_t i = 0; i < work->count; i++) {
        const bw_activity *activity = work->members[i];

        if ((activity->offer == proposal->offer &&
             bw_same_entity(activity->target, proposal->target->subject.entity)) ||
            (activity->offer->flags & proposal->offer->flags & BW_OFFER_SOCIAL))
            rivals |= BW_PART(i);
    }
    if (work->count == BW_MAX_ACTIVE && !rivals)
        rivals = BW_PART(BW_MAX_ACTIVE - 1);
    return rivals;
}

static void
wait_for(bw_verdict *verdict, const bw_workspace *work, uint32_t parts, bw_reason reason,
         bw_constraint_field field)
{
    uint32_t first = 0;

    while (!(parts & BW_PART(first)))
        first++;
    verdict->reason = reason;
    verdict->waits = true;
    verdict->field = field;
    verdict->against = work->members[first]->serial;
}

/* Blames one that conflicts by itself, and failing that the one that empties the intersection. */
static void
blame(bw_interactions *module, const bw_actor *actor, uint32_t firm, bw_verdict *verdict)
{
    verdict->reason = BW_REASON_INCOMPATIBLE;
    if ((verdict->field = bw_fit(module, actor, OWN)))
        return;
    for (int together = 0; together < 2; together++) {
        for (uint32_t i = 0; firm & BW_PART(i); i++) {
            const bw_constraint_field field =
                bw_fit(module, actor, OWN | (together ? BW_PART(i + 1) - 1 : BW_PART(i)));

            if (field) {
                wait_for(verdict, &module->work, BW_PART(i), BW_REASON_INCOMPATIBLE, field);
                return;
            }
        }
    }
}

/* On success, `whole` is the result for those that are kept. */
static bool
choose_company(bw_interactions *module, const bw_actor *actor, const bw_proposal *proposal,
               const bw_circle *circle, choice *made, bw_verdict *verdict)
{
    const bw_workspace *work = &module->work;

    *made = (choice){ .all = bw_load_active_set(module, actor) };
    bw_load_offer(module, BW_NEWCOMER, actor, proposal->offer, proposal->target, circle);
    for (uint32_t i = 0; i < work->count; i++)
        made->firm |= work->members[i]->priority >= proposal->priority ? BW_PART(i) : 0;

    const uint32_t rivals = find_rivals(work, proposal), others = made->all & ~made->firm & ~rivals;
    if (rivals & made->firm) {
        wait_for(verdict, work, rivals & made->firm, BW_REASON_INCOMPATIBLE,
                 BW_CONSTRAINT_ATTENTION);
        return false;
    }
    made->kept = OWN | made->firm | others;
    if (!bw_fit(module, actor, made->kept))
        return true;
    if (others) {
        made->kept = bw_keep_fitting(module, actor, OWN | made->firm, others);
        if (!bw_fit(module, actor, made->kept))
            return true;
    }
    blame(module, actor, made->firm, verdict);
    return false;
}

static bw_reason
plan_for_whole(bw_interactions *module, const bw_actor *actor, bw_verdict *verdict, bw_plan *plan)
{
    const bw_reason reason =
        bw_make_plan(module, actor, &module->work.whole, &module->work.geometry, false, plan);

    verdict->pending |= reason && module->graph.pending;
    verdict->other = reason == BW_REASON_RESERVED ? module->graph.rival : (bw_entity_id){ 0 };
    return reason;
}

/* Leaves the verdict's plan as it is unless there is a new one. */
static bw_reason
try_plan(bw_interactions *module, const bw_actor *actor, uint32_t parts, bw_verdict *verdict)
{
    bw_plan plan;

    if (bw_fit(module, actor, parts))
        return BW_REASON_NO_PLACE;

    const bw_reason reason = plan_for_whole(module, actor, verdict, &plan);
    if (!reason)
        verdict->plan = plan;
    return reason;
}

/* Constraints can agree where the level has no place for them all. Then those that may give way
   do so, as far as they must. */
static void
plan_with_fewer(bw_interactions *module, const bw_actor *actor, choice *made, bw_verdict *verdict)
{
    const uint32_t lower = made->kept & ~OWN & ~made->firm;
    const bw_entity_id rival = verdict->other;
    const bw_reason together = verdict->reason;

    if ((verdict->reason = try_plan(module, actor, OWN, verdict)))
        return;
    made->kept = OWN | made->firm;
    if (made->firm && (!lower || try_plan(module, actor, made->kept, verdict))) {
        wait_for(verdict, &module->work, made->firm, together, BW_CONSTRAINT_NONE);
        verdict->other = rival;
        return;
    }
    for (uint32_t i = 0; lower >> i; i++) {
        const uint32_t more = made->kept | BW_PART(i);

        if ((lower & BW_PART(i)) && (more & lower) != lower &&
            !try_plan(module, actor, more, verdict))
            made->kept = more;
    }
    verdict->other = (bw_entity_id){ 0 };
}

/* What only time or another actor can change. */
static bw_reason
find_obstacle(bw_interactions *module, const bw_actor *actor, const bw_proposal *proposal,
              bw_verdict *verdict)
{
    const bw_offer *offer = proposal->offer;
    const bw_entity_id target = proposal->target->subject.entity;
    const bw_actor *user =
        offer->users ? bw_find_user(module, target, actor, offer->users - 1) : NULL;

    if (user) {
        verdict->other = bw_actor_id(user);
        return BW_REASON_RESERVED;
    }
    if (!bw_passes(module, actor, offer->check, target))
        return BW_REASON_CHECK;

    const bw_reason reason = (offer->flags & BW_OFFER_SOCIAL) && !proposal->circle
                                 ? bw_propose_circle(module, actor, proposal, &verdict->circle)
                                 : BW_REASON_NONE;
    if (reason == BW_REASON_DECLINED)
        verdict->other = target;
    return actor->thing->gone || proposal->target->gone ? BW_REASON_GONE : reason;
}

void
bw_assess(bw_interactions *module, const bw_actor *actor, const bw_proposal *proposal,
          bw_verdict *verdict)
{
    const bw_offer *offer = proposal->offer;
    const bw_workspace *work = &module->work;
    choice made;
    float heading;

    memset(verdict, 0, offsetof(bw_verdict, plan));
    verdict->plan.count = 0;
    verdict->plan.cost = 0;

    /* Waiting comes first: by the time that it is over, an obstacle may be gone. */
    if (!choose_company(module, actor, proposal, proposal->circle, &made, verdict))
        return;
    if (offer->users || offer->check.id.index || (offer->flags & BW_OFFER_SOCIAL)) {
        verdict->reason = find_obstacle(module, actor, proposal, verdict);
        if (verdict->reason ||
            !choose_company(module, actor, proposal,
                            verdict->circle.count ? &verdict->circle : proposal->circle, &made,
                            verdict))
            return;
    }
    if (!proposal->arrived || !bw_meets(module, actor, &work->whole, &heading))
        verdict->reason = plan_for_whole(module, actor, verdict, &verdict->plan);
    if (verdict->reason && !verdict->pending && made.kept != OWN)
        plan_with_fewer(module, actor, &made, verdict);
    if (verdict->pending) {
        verdict->reason = BW_REASON_UNREACHABLE;
        verdict->waits = true;
    }
    for (uint32_t i = 0; i < work->count && !verdict->reason; i++) {
        if (!(made.kept & BW_PART(i)))
            verdict->cancels[verdict->cancel_count++] = work->members[i]->serial;
    }
}
