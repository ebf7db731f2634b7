/* One update: each actor in turn, and then a look at what their turns have done to each other. */
#include "interaction/actor/actor.h"

/* Each round of reviews that calls for another has ended, paused or resumed something. */
#define MOST_REVIEW_ROUNDS 32
/* Past this much planning in one update, thoughts that are due wait for a quieter one. */
#define MOST_EFFORT 160

void
bw_dismiss(bw_interactions *module, bw_actor *actor)
{
    BW_EACH_ACTIVITY(activity, actor)
    {
        bw_abort(module, actor, activity, BW_REASON_GONE);
    }
    bw_drop_plan(module, actor);
    for (int hand = 0; hand < 2; hand++) {
        bw_thing *item = bw_find_thing(module, actor->hands[hand]);

        actor->hands[hand] = (bw_entity_id){ 0 };
        if (item && bw_same_entity(item->holder, bw_actor_id(actor)))
            bw_let_go(module, item,
                      bw_is_entity(actor->seat) ? actor->way_out
                                                : actor->thing->subject.pose.position);
    }
    bw_renew_claims(module, actor);
}

void
bw_dismiss_gone(bw_interactions *module)
{
    for (uint32_t known = 0; known < module->gone_count;) {
        known = module->gone_count;
        for (uint32_t i = 0; i < module->actor_count; i++) {
            if (module->actors[i]->thing->gone)
                bw_dismiss(module, module->actors[i]);
        }
    }
}

static void
think(bw_interactions *module, bw_actor *actor)
{
    const double interval = actor->tuning->think;

    if (module->effort > MOST_EFFORT && module->now - actor->next_thought + module->dt < interval)
        return;

    /* A multiple of its interval, so that actors who began out of step stay so. */
    if (interval > 0)
        actor->next_thought +=
            interval * (floor((module->now - actor->next_thought) / interval) + 1);
    if (actor->plan.count > 0 || bw_head(actor) || bw_is_exiting(actor))
        return;
    if (actor->autonomous && bw_choose(module, actor))
        bw_serve_queue(module, actor);
    else if (!actor->thing->gone)
        bw_tidy_up(module, actor);
}

static void
take_turn(bw_interactions *module, bw_actor *actor, double dt)
{
    const bw_actor_tuning *tuning = actor->tuning;

    for (uint32_t i = 0; i < tuning->need_count; i++)
        bw_change_need(actor, (int)i, -dt / tuning->needs[i].seconds);
    bw_follow(module, actor);
    if (actor->used)
        bw_run_activities(module, actor, dt);
    bw_take_steps(module, actor);
    if (actor->used) {
        bw_review(module, actor);
        bw_serve_queue(module, actor);
        bw_go_back(module, actor);
    }
    if (module->now >= actor->next_thought && !actor->thing->gone)
        think(module, actor);
    if (!actor->stepping)
        bw_take_steps(module, actor);
    if (actor->used && !actor->thing->gone) {
        bw_review(module, actor);
        bw_run_subactions(module, actor);
    }
}

static void
review_all(bw_interactions *module)
{
    bool again = true;

    for (int round = 0; round < MOST_REVIEW_ROUNDS && again; round++) {
        again = false;
        bw_dismiss_gone(module);
        for (uint32_t i = 0; i < module->actor_count; i++)
            again |= bw_review(module, module->actors[i]);
    }
    bw_dismiss_gone(module);
}

bw_result
bw_interactions_update(bw_interactions *module, double dt)
{
    if (module->updating || bw_world_is_busy(module->world))
        return bw_fail(&module->error, BW_ERROR_BUSY, "This cannot be done from inside a callback");
    if (!(dt >= 0 && dt < 1e12))
        return bw_fail(&module->error, BW_ERROR_ARGUMENT, "The time step is negative or too long");
    bw_make_up_for_lacks(module);
    bw_retune_things(module);
    module->updating = true;
    module->now += dt;
    module->dt = dt;
    module->effort = 0;
    bw_dismiss_gone(module);
    for (uint32_t i = 0; i < module->actor_count; i++) {
        if (!module->actors[i]->thing->gone)
            bw_thing_locate(module, module->actors[i]->thing);
    }
    for (uint32_t i = 0; i < module->actor_count; i++) {
        if (!module->actors[i]->thing->gone)
            take_turn(module, module->actors[i], dt);
    }
    review_all(module);
    bw_sweep_things(module);
    module->updating = false;

    const bw_result result = module->deferred;
    if (result != BW_OK)
        module->error = module->deferred_error;
    module->deferred = BW_OK;
    return result;
}
