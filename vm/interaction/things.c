/* The entities that take part. */
#include "interaction/actor/actor.h"

#include <string.h>

static bool
is_furniture(const bw_thing *thing)
{
    return bw_thing_tuning(thing)->slot_count + bw_thing_tuning(thing)->surface_count > 0;
}

static void
note_move(bw_interactions *module, bw_thing *thing)
{
    thing->moved = ++module->stamp;
    if (is_furniture(thing)) {
        module->layout.stale = true;
        module->surroundings_changed = module->stamp;
    } else if (bw_thing_tuning(thing)->hands) {
        bw_floor_plan_rest(module, thing);
    }
}

static bool
set_pose(bw_interactions *module, bw_thing *thing, bw_pose pose)
{
    const bw_pose old = thing->subject.pose;

    if (old.position.x == pose.position.x && old.position.y == pose.position.y &&
        old.position.z == pose.position.z && old.heading == pose.heading)
        return false;
    thing->subject.pose = pose;
    note_move(module, thing);
    return true;
}

void
bw_thing_place(bw_interactions *module, bw_thing *thing, bw_pose pose)
{
    if (!thing->gone && set_pose(module, thing, pose))
        module->mover.place(module->mover.user, thing->subject.entity, pose);
}

static bool
find_pose(const bw_interactions *module, bw_entity_id entity, bw_pose *pose)
{
    return module->space.locate && module->space.locate(module->space.user, entity, pose) &&
           isfinite(pose->position.x + pose->position.y + pose->position.z + pose->heading);
}

bool
bw_thing_locate(bw_interactions *module, bw_thing *thing)
{
    bw_pose pose;

    return find_pose(module, thing->subject.entity, &pose) && set_pose(module, thing, pose);
}

static bw_thing *
make_thing(bw_interactions *module, const bw_kind *kind, const char *name)
{
    const bw_tuning *tuning = kind->tuning;
    uint32_t berths = 0;

    for (uint32_t i = 0; i < tuning->surface_count; i++)
        berths += tuning->surfaces[i].places;

    const size_t actor_bytes = tuning->actor.queue ? sizeof(bw_actor) : 0;
    const size_t bytes = sizeof(bw_thing) + actor_bytes + berths * sizeof(bw_berth) +
                         tuning->slot_count * sizeof(bw_entity_id) + strlen(name) + 1;
    bw_thing *thing = bw_allocate(&module->allocator, 1, bytes);
    if (!thing)
        return NULL;
    thing->subject.kind = kind;
    thing->bytes = bytes;
    thing->actor = actor_bytes ? (bw_actor *)(thing + 1) : NULL;
    thing->berths = (bw_berth *)((char *)(thing + 1) + actor_bytes);
    thing->berth_count = berths;
    thing->slot_owners = (bw_entity_id *)(thing->berths + berths);
    thing->name = memcpy(thing->slot_owners + tuning->slot_count, name, strlen(name));
    return thing;
}

static void
enrol_actor(bw_interactions *module, bw_thing *thing)
{
    bw_actor *actor = thing->actor;
    /* Steps of the golden ratio spread any number of actors' thoughts evenly over time. */
    const double turns = 0.6180339887498949 * module->actor_count;

    actor->thing = thing;
    actor->tuning = &bw_thing_tuning(thing)->actor;
    actor->autonomous = true;
    actor->last_seen = thing->subject.pose;
    actor->next_thought = module->now + actor->tuning->think * (turns - floor(turns));
    for (uint32_t i = 0; i < actor->tuning->need_count; i++)
        actor->needs[i] = actor->tuning->needs[i].start;
    module->actors[module->actor_count++] = actor;
}

bw_thing *
bw_thing_add(bw_interactions *module, const bw_subject *subject, const char *name, bool gone)
{
    const bw_allocator *allocator = &module->allocator;
    const size_t pointer = sizeof(void *);
    bw_thing *thing = NULL;

    if (bw_reserve(allocator, &module->by_slot, &module->slot_capacity,
                   gone ? 0 : (size_t)subject->entity.slot + 1, pointer) &&
        bw_reserve(allocator, &module->things, &module->thing_capacity, module->thing_count + 1U,
                   pointer) &&
        bw_reserve(allocator, &module->actors, &module->actor_capacity, module->actor_count + 1U,
                   pointer))
        thing = make_thing(module, subject->kind, name);
    if (!thing)
        return NULL;
    thing->subject = *subject;
    thing->gone = gone;
    module->gone_count += gone;
    module->things[module->thing_count++] = thing;
    if (!gone)
        module->by_slot[subject->entity.slot] = thing;
    if (thing->actor)
        enrol_actor(module, thing);
    note_move(module, thing);
    return thing;
}

bw_result
bw_interactions_add(bw_interactions *module, bw_entity_id entity, const char *type,
                    const char *name)
{
    bw_subject subject = { .entity = entity,
                           .kind = bw_repertoire_find(&module->repertoire, type) };

    if (!subject.kind)
        return bw_fail(&module->error, BW_ERROR_NOT_FOUND,
                       "No linked program gives the type \"%s\" a part", type ? type : "");
    if (!bw_entity_exists(module->world, entity))
        return bw_fail(&module->error, BW_ERROR_STALE, "The entity is destroyed");
    if (bw_find_thing(module, entity))
        return bw_fail(&module->error, BW_ERROR_ARGUMENT, "The entity takes part already");
    if (!find_pose(module, entity, &subject.pose))
        return bw_fail(&module->error, BW_ERROR_ARGUMENT, "The space cannot locate the entity");
    if (!bw_thing_add(module, &subject, name && *name ? name : type, false))
        return bw_fail(&module->error, BW_ERROR_MEMORY, "Out of memory");
    return BW_OK;
}

/* All who refer to it notice at their next turn. */
void
bw_interactions_remove(bw_interactions *module, bw_entity_id entity)
{
    bw_thing *thing = bw_find_thing(module, entity);

    if (!thing)
        return;
    note_move(module, thing);
    bw_floor_plan_lift(module, thing);
    module->by_slot[entity.slot] = NULL;
    module->gone_count++;
    thing->gone = true;
    if (thing->actor)
        bw_renew_claims(module, thing->actor);

    /* An entity that comes back under this id is a stranger to them. */
    for (uint32_t i = 0; i < module->actor_count; i++) {
        bw_actor *actor = module->actors[i];

        if (bw_same_entity(actor->seat, entity)) {
            actor->seat = (bw_entity_id){ 0 };
            actor->posture = 0;
            actor->unseated = true;
        }
        BW_EACH_ACTIVITY(activity, actor)
        {
            if (bw_same_entity(activity->target, entity) && activity->serial != actor->social)
                bw_end(actor, activity, BW_REASON_GONE);
        }
    }
}

void
bw_interactions_moved(bw_interactions *module, bw_entity_id entity)
{
    bw_thing *thing = bw_find_thing(module, entity);

    if (thing && !thing->actor && !bw_is_entity(thing->holder))
        bw_thing_locate(module, thing);
}

void
bw_interactions_space_changed(bw_interactions *module)
{
    bw_sights_forget(&module->sights);
    module->surroundings_changed = ++module->stamp;
}

void
bw_sweep_things(bw_interactions *module)
{
    uint32_t things = 0, actors = 0;

    if (module->gone_count == 0)
        return;
    for (uint32_t i = 0; i < module->thing_count; i++) {
        bw_thing *thing = module->things[i];

        if (thing->gone) {
            bw_release(&module->allocator, thing, 1, thing->bytes);
            continue;
        }
        module->things[things++] = thing;
        if (thing->actor)
            module->actors[actors++] = thing->actor;
    }
    module->thing_count = things;
    module->actor_count = actors;
    module->gone_count = 0;
}
