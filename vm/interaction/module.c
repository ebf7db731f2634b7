/* The module on its world, and the orders that a game gives. */
#include "interaction/save/save.h"

void
bw_defer_failure(bw_interactions *module, bw_result result)
{
    if (module->deferred == BW_OK)
        module->deferred = bw_fail(&module->deferred_error, result, "Out of memory");
}

void
bw_defer_tree_failure(bw_interactions *module, bw_result result, const char *tree)
{
    if (module->deferred == BW_OK)
        module->deferred =
            bw_fail(&module->deferred_error, result, "An actor cannot run the tree \"%s\". %s",
                    tree, bw_world_error(module->world));
}

static void
linked(void *user, bw_program *program, bool behind)
{
    bw_interactions *module = user;

    module->target_port = bw_world_find_variable(module->world, "target", "entity");
    module->started_event = bw_world_find_event(module->world, "InteractionStarted",
                                                "string interaction, entity target");
    module->ended_event = bw_world_find_event(
        module->world, "InteractionEnded", "string interaction, entity target, EndReason reason");
    bw_take_tuning(module, program, behind);
}

static void
destroying(void *user, bw_entity_id entity)
{
    bw_interactions_remove(user, entity);
}

bw_result
bw_interactions_create(bw_world *world, bw_interactions **out)
{
    if (!out)
        return BW_ERROR_ARGUMENT;
    *out = NULL;
    if (!world)
        return BW_ERROR_ARGUMENT;

    const bw_allocator allocator = bw_world_get_allocator(world);
    bw_interactions *module = bw_allocate(&allocator, 1, sizeof *module);
    if (!module)
        return BW_ERROR_MEMORY;
    module->world = world;
    module->allocator = module->repertoire.allocator = module->arrival.arena.allocator = allocator;
    module->layout.stale = true;

    const bw_world_observer observer =
        BW_WORLD_OBSERVER(.linked = linked, .destroying = destroying, .name = "interaction",
                          .save = bw_interactions_save, .load = bw_interactions_load,
                          .loaded = bw_interactions_loaded, .user = module);
    bw_result result = bw_bind_interaction_nodes(module);
    if (result == BW_OK)
        result = bw_world_observe(world, &observer);
    if (result != BW_OK) {
        bw_world_forget(world, module);
        bw_interactions_destroy(module);
        return result;
    }
    *out = module;
    return BW_OK;
}

void
bw_interactions_destroy(bw_interactions *module)
{
    if (!module)
        return;

    const bw_allocator allocator = module->allocator;
    for (uint32_t i = 0; i < module->thing_count; i++)
        bw_release(&allocator, module->things[i], 1, module->things[i]->bytes);
    bw_release(&allocator, module->by_slot, module->slot_capacity, sizeof(void *));
    bw_release(&allocator, module->things, module->thing_capacity, sizeof(void *));
    bw_release(&allocator, module->actors, module->actor_capacity, sizeof(void *));
    bw_planner_destroy(module);
    bw_repertoire_destroy(&module->repertoire);
    bw_release(&allocator, module, 1, sizeof *module);
}

const char *
bw_interactions_error(const bw_interactions *module)
{
    return module->error.text;
}

bw_result
bw_interactions_set_space(bw_interactions *module, const bw_space *space, const bw_mover *mover)
{
    bw_space our_space = { 0 };
    bw_mover our_mover = { 0 };

    if (!bw_adopt_definition(&our_space, sizeof our_space, space, offsetof(bw_space, user)) ||
        !bw_adopt_definition(&our_mover, sizeof our_mover, mover, offsetof(bw_mover, user)) ||
        !our_space.locate || !our_mover.walk || !our_mover.progress || !our_mover.stop ||
        !our_mover.place)
        return bw_fail(
            &module->error, BW_ERROR_ARGUMENT,
            "A space needs its size and `locate`, and a mover its size and all functions");
    module->space = our_space;
    module->mover = our_mover;
    bw_interactions_space_changed(module);
    return BW_OK;
}

void
bw_interactions_listen(bw_interactions *module, bw_interaction_listener listener, void *user)
{
    module->listener = listener;
    module->listener_user = user;
}

static bw_result
refuse_stranger(bw_interactions *module)
{
    return bw_fail(&module->error, BW_ERROR_STALE,
                   "The entity is no actor, or the target takes no part");
}

bw_result
bw_interactions_push(bw_interactions *module, bw_entity_id actor, const char *interaction,
                     bw_entity_id target, bw_priority priority, bw_activity_id *out)
{
    bw_actor *doer = bw_find_actor(module, actor);
    const bw_thing *thing = bw_find_thing(module, target);

    if (out)
        *out = (bw_activity_id){ 0 };
    if (!doer || !thing)
        return refuse_stranger(module);
    if (priority != BW_PRIORITY_LOW && priority != BW_PRIORITY_HIGH)
        return bw_fail(&module->error, BW_ERROR_ARGUMENT, "The priority must be low or high");

    /* Tuning that is being replaced offers nothing. */
    const bw_offer *offer = bw_tuning_offer(bw_thing_tuning(thing), interaction);
    if (!bw_is_offered(offer, thing, doer) || thing->subject.kind->successor ||
        doer->thing->subject.kind->successor)
        return bw_fail(&module->error, BW_ERROR_NOT_FOUND, "%s does not offer \"%s\" to %s",
                       thing->name, interaction ? interaction : "", doer->thing->name);

    const bw_activity *activity =
        bw_enqueue(module, doer, thing->subject.kind, offer, target, priority);
    if (!activity)
        return bw_fail(&module->error, BW_ERROR_BUSY, "The queue of %s is full", doer->thing->name);
    if (out)
        out->serial = activity->serial;
    bw_tell(module, bw_happening_of(BW_HAPPENING_QUEUED, doer, activity));
    return BW_OK;
}

static bw_result
refuse_ended(bw_interactions *module)
{
    return bw_fail(&module->error, BW_ERROR_STALE,
                   "The activity has ended, or is not that actor's");
}

bw_result
bw_interactions_cancel(bw_interactions *module, bw_entity_id actor, bw_activity_id activity)
{
    bw_actor *doer = bw_find_actor(module, actor);

    if (!doer)
        return refuse_stranger(module);
    if (activity.serial && !bw_find_activity(doer, activity.serial))
        return refuse_ended(module);
    BW_EACH_ACTIVITY(each, doer)
    {
        if (!activity.serial || each->serial == activity.serial)
            bw_end(doer, each, BW_REASON_CANCELLED);
    }
    return BW_OK;
}

bw_result
bw_interactions_finish(bw_interactions *module, bw_entity_id actor, bw_activity_id activity)
{
    const bw_actor *doer = bw_find_actor(module, actor);
    bw_activity *found = doer ? bw_find_activity(doer, activity.serial) : NULL;

    if (!found)
        return refuse_ended(module);
    if (!found->begun)
        return bw_fail(&module->error, BW_ERROR_ARGUMENT, "The activity has not started");
    found->finishing = true;
    return BW_OK;
}

bw_result
bw_interactions_set_autonomy(bw_interactions *module, bw_entity_id actor, bool on)
{
    bw_actor *doer = bw_find_actor(module, actor);

    if (!doer)
        return refuse_stranger(module);
    doer->autonomous = on;
    return BW_OK;
}

bw_result
bw_interactions_set_need(bw_interactions *module, bw_entity_id actor, const char *need, float value)
{
    bw_actor *doer = bw_find_actor(module, actor);

    if (!doer)
        return refuse_stranger(module);

    const int index = bw_tuning_find_need(doer->tuning, need);
    if (index < 0)
        return bw_fail(&module->error, BW_ERROR_NOT_FOUND, "%s has no need \"%s\"",
                       doer->thing->name, need ? need : "");
    if (isnan(value))
        return bw_fail(&module->error, BW_ERROR_ARGUMENT, "The value is no number");
    doer->needs[index] = fmaxf(0, fminf(1, value));
    return BW_OK;
}
