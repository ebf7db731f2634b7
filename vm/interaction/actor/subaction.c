/* Small things that an actor does inside its active interactions, one at a time. */
#include "interaction/actor/actor.h"

typedef struct {
    bw_activity *activity;
    uint32_t eligible; /* A bit for each of its sub-actions. */
} provider;

double
bw_draw(bw_interactions *module, const bw_actor *actor)
{
    uint64_t bits;

    if (bw_agent_random(module->world, bw_actor_id(actor), &bits) == BW_ERROR_MEMORY)
        bw_defer_failure(module, BW_ERROR_MEMORY);
    return (double)(bits >> 11) * 0x1p-53;
}

void
bw_stop_subaction(bw_interactions *module, bw_actor *actor)
{
    const bw_instance_id instance = actor->subaction_instance;

    actor->subaction = NULL;
    actor->subaction_instance = (bw_instance_id){ 0 };
    actor->next_subaction = module->now + actor->tuning->pause;
    bw_instance_stop(module->world, instance);
}

/* It takes no steps, so the actor must be inside its constraint as it is. That place is inside all
   that are running too, and so what is left to ask is whether their region is large enough. */
static bool
suits(bw_interactions *module, const bw_actor *actor, const bw_activity *activity,
      const bw_subaction *subaction)
{
    bw_workspace *work = &module->work;
    bw_constraint *own = &work->parts[BW_NEWCOMER];
    const bw_thing *target = bw_find_thing(module, activity->target);
    const bw_offer as_offer = { .rule = subaction->rule };

    if (!target || subaction->rule.count == 0)
        return target != NULL;
    bw_geometry_init(&work->geometry, &module->space, &module->sights);
    bw_load_offer(module, BW_NEWCOMER, actor, &as_offer, target, NULL);
    if (!bw_meets(module, actor, own, NULL))
        return false;
    if (work->geometry.count == 0)
        return true;

    const uint32_t all = bw_load_active_set(module, actor);
    bw_load_offer(module, BW_NEWCOMER, actor, &as_offer, target, NULL);
    return !bw_fit(module, actor, all | BW_PART(BW_NEWCOMER));
}

static uint32_t
find_eligible(bw_interactions *module, const bw_actor *actor, const bw_activity *activity)
{
    const bw_offer *offer = activity->offer;
    uint32_t eligible = 0;

    for (uint32_t i = 0; i < offer->subaction_count && offer->weight > 0; i++) {
        const bw_subaction *subaction = &offer->subactions[i];

        if (subaction->weight > 0 && suits(module, actor, activity, subaction) &&
            bw_passes(module, actor, subaction->check, activity->target))
            eligible |= 1U << i;
    }
    return eligible;
}

/* Some weight is above 0. */
static uint32_t
draw_among(bw_interactions *module, const bw_actor *actor, const float *weights, uint32_t count)
{
    double left = 0;
    uint32_t drawn = 0;

    for (uint32_t i = 0; i < count; i++)
        left += weights[i];
    left *= bw_draw(module, actor);
    for (uint32_t i = 0; i < count && left >= 0; i++) {
        drawn = weights[i] > 0 ? i : drawn;
        left -= weights[i];
    }
    return drawn;
}

static void
start_one(bw_interactions *module, bw_actor *actor, const provider *from)
{
    const bw_activity *activity = from->activity;
    const bw_offer *offer = activity->offer;
    bw_happening happening = bw_happening_of(BW_HAPPENING_SUBACTION, actor, activity);
    float weights[BW_MAX_SUBACTIONS];

    for (uint32_t i = 0; i < offer->subaction_count; i++)
        weights[i] = from->eligible >> i & 1 ? offer->subactions[i].weight : 0;
    actor->subaction =
        &offer->subactions[draw_among(module, actor, weights, offer->subaction_count)];
    actor->subaction_owner = activity->serial;
    actor->subaction_start = module->now;
    if (actor->subaction->tree.id.index)
        actor->subaction_instance =
            bw_start_tree_for(module, actor, actor->subaction->tree, activity->target);
    happening.detail = actor->subaction->name;
    happening.seconds = actor->subaction->seconds;
    bw_tell(module, happening);
}

void
bw_run_subactions(bw_interactions *module, bw_actor *actor)
{
    provider providers[BW_MAX_ACTIVE];
    float weights[BW_MAX_ACTIVE];
    uint32_t count = 0;

    if (actor->subaction &&
        module->now - actor->subaction_start >= actor->subaction->seconds - 1e-6 &&
        bw_instance_status(module->world, actor->subaction_instance) != BW_RUNNING)
        bw_stop_subaction(module, actor);
    if (actor->subaction || module->now < actor->next_subaction || actor->plan.count > 0 ||
        bw_is_exiting(actor))
        return;
    actor->next_subaction = module->now + actor->tuning->pause;
    BW_EACH_ACTIVITY(activity, actor)
    {
        const uint32_t eligible =
            activity->state == BW_ACTIVITY_RUNNING ? find_eligible(module, actor, activity) : 0;

        if (eligible && count < BW_MAX_ACTIVE) {
            weights[count] = activity->offer->weight;
            providers[count++] = (provider){ activity, eligible };
        }
    }
    if (count > 0)
        start_one(module, actor, &providers[draw_among(module, actor, weights, count)]);
}
