/* Ends what a patch has taken away, once the world is at rest and trees can be halted. Until then
   stand-ins keep every pointer good, so that it ends as it would in play. */
#include "interaction/save/save.h"

const bw_subaction bw_lost_subaction = { .name = "" };

const bw_kind *
bw_lost_kind(bw_interactions *module)
{
    bw_arrival *arrival = &module->arrival;

    if (arrival->lost_kind)
        return arrival->lost_kind;

    bw_kind *kind = bw_arena_allocate(&arrival->arena, 1, sizeof *kind);
    if (!kind || !(kind->tuning = bw_arena_allocate(&arrival->arena, 1, sizeof *kind->tuning)))
        return NULL;
    kind->symbol.key = bw_named("");
    kind->tuning->actor.queue = kind->tuning->actor.posture_count = 1;
    kind->tuning->actor.postures[0].name = "";
    return arrival->lost_kind = kind;
}

const bw_offer *
bw_lost_offer(bw_interactions *module, const char *name)
{
    const bw_symbol *kept = bw_symbols_intern(&module->repertoire.names, &module->allocator,
                                              bw_named(name), sizeof *kept);
    bw_offer *offer = kept ? bw_arena_allocate(&module->arrival.arena, 1, sizeof *offer) : NULL;

    if (offer)
        *offer =
            (bw_offer){ .name = kept->key.name, .label = kept->key.name, .flags = BW_OFFER_LOST };
    return offer;
}

/* A step about furniture that has come or moved since the plan is never taken. */
static bool
can_take(const bw_interactions *module, const bw_actor *actor, const bw_plan_step *step)
{
    const bw_thing *furniture = bw_find_thing(module, step->furniture);
    const bool settles = step->kind == BW_STEP_KIND_WALK || step->kind == BW_STEP_KIND_POSTURE;

    return step->posture < actor->tuning->posture_count &&
           (!settles || !furniture || furniture->moved > actor->planned ||
            step->index < bw_thing_tuning(furniture)->slot_count);
}

static void
mend_hands(bw_interactions *module, bw_actor *actor)
{
    for (int hand = 0; hand < 2; hand++) {
        bw_thing *item = bw_find_thing(module, actor->hands[hand]);

        /* The actor notices at its next turn. */
        if (item && !bw_thing_tuning(item)->hands && bw_is_entity(item->holder))
            bw_let_go(module, item,
                      bw_is_entity(actor->seat) ? actor->way_out
                                                : actor->thing->subject.pose.position);
    }
}

static void
mend_plan(bw_interactions *module, bw_actor *actor)
{
    bool holds = !module->arrival.retuned;

    for (uint32_t i = 0; i < actor->plan.count; i++)
        holds &= can_take(module, actor, &actor->plan.steps[i]);
    if (!holds) {
        bw_drop_plan(module, actor);
        actor->set_changed = true;
    }
}

static void
mend_activities(bw_interactions *module, bw_actor *actor)
{
    if (actor->subaction == &bw_lost_subaction)
        bw_stop_subaction(module, actor);
    BW_EACH_ACTIVITY(activity, actor)
    {
        if (activity->offer->flags & BW_OFFER_LOST)
            bw_abort(module, actor, activity, BW_REASON_GONE);
    }
}

static void
drop_lost_things(bw_interactions *module)
{
    for (uint32_t i = 0; i < module->thing_count; i++) {
        const bw_thing *thing = module->things[i];

        if (thing->subject.kind == module->arrival.lost_kind && !thing->gone)
            bw_interactions_remove(module, thing->subject.entity);
    }
    bw_dismiss_gone(module);
    bw_sweep_things(module);
}

bw_result
bw_interactions_loaded(void *user)
{
    bw_interactions *module = user;
    bw_arrival *arrival = &module->arrival;

    module->bridge.muted = false;
    module->updating = true;
    /* A slot that is retuned may lie elsewhere, which one who sits in it notices by the stamp. */
    for (uint32_t i = 0; arrival->retuned && i < module->thing_count; i++) {
        if (bw_thing_tuning(module->things[i])->slot_count > 0)
            module->things[i]->moved = ++module->stamp;
    }
    for (uint32_t i = 0; i < module->actor_count; i++) {
        mend_plan(module, module->actors[i]);
        mend_hands(module, module->actors[i]);
    }
    for (uint32_t i = 0; i < module->actor_count; i++)
        mend_activities(module, module->actors[i]);
    if (arrival->lost_kind)
        drop_lost_things(module);
    if (arrival->patched && module->bridge.scene)
        module->bridge.catch_up(module);
    module->updating = false;
    bw_arena_release(&arrival->arena);
    *arrival = (bw_arrival){ .arena.allocator = module->allocator };
    return BW_OK;
}
