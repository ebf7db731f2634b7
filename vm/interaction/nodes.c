/* The nodes of "brickwork:interaction". In each, the first port is the actor. */
#include "interaction/actor/actor.h"

#include <string.h>

enum {
    ACTOR,
    NAME,
    TARGET,
    ORDER,
    STATE_ACTOR,
    STATE_SERIAL
};

static bw_entity_id
actor_id(const bw_call *call)
{
    return bw_is_entity(call->ports[ACTOR].entity) ? call->ports[ACTOR].entity : call->agent;
}

static bw_status
status_of(bool holds)
{
    return holds ? BW_SUCCESS : BW_FAILURE;
}

static bw_value
text_value(const char *text)
{
    return (bw_value){ .string = { text, (uint32_t)strlen(text) } };
}

static bw_activity_id
push_for(bw_interactions *module, const bw_call *call)
{
    bw_activity_id id;

    bw_interactions_push(module, actor_id(call), call->ports[NAME].string.text,
                         call->ports[TARGET].entity,
                         call->ports[ORDER].boolean ? BW_PRIORITY_HIGH : BW_PRIORITY_LOW, &id);
    return id;
}

static bw_status
push(bw_call *call, void *user)
{
    return status_of(push_for(user, call).serial != 0);
}

static bw_status
perform(bw_call *call, void *user)
{
    const bw_entity_id id = actor_id(call);
    const uint32_t serial = push_for(user, call).serial;
    const bw_actor *actor = bw_find_actor(user, id);
    bw_activity *activity = actor ? bw_find_activity(actor, serial) : NULL;

    if (!activity)
        return BW_FAILURE;
    bw_call_set(call, STATE_ACTOR, (bw_value){ .entity = id });
    bw_call_set(call, STATE_SERIAL, (bw_value){ .integer = (int32_t)serial });
    activity->token = bw_call_token(call);
    return BW_WAITING;
}

static void
halt_performing(bw_call *call, void *user)
{
    const bw_activity_id id = { (uint32_t)call->ports[STATE_SERIAL].integer };

    if (id.serial)
        bw_interactions_cancel(user, call->ports[STATE_ACTOR].entity, id);
}

/* The next after `previous` that has the call's name, or with "" any. */
static bw_activity *
next_named(const bw_actor *actor, const bw_call *call, const bw_activity *previous)
{
    const char *name = call->ports[NAME].string.text;

    if (!actor)
        return NULL;
    BW_EACH_ACTIVITY(activity, actor)
    {
        if ((!previous || activity > previous) && !activity->ending &&
            (!*name || strcmp(name, activity->offer->name) == 0))
            return activity;
    }
    return NULL;
}

static bw_status
cancel(bw_call *call, void *user)
{
    bw_actor *actor = bw_find_actor(user, actor_id(call));
    bool found = false;

    for (bw_activity *each = NULL; (each = next_named(actor, call, each)); found = true)
        bw_end(actor, each, BW_REASON_CANCELLED);
    return status_of(found);
}

static bw_status
finish(bw_call *call, void *user)
{
    const bw_actor *actor = bw_find_actor(user, actor_id(call));
    bool found = false;

    for (bw_activity *each = NULL; (each = next_named(actor, call, each));) {
        each->finishing |= each->begun;
        found |= each->begun;
    }
    return status_of(found);
}

static bw_status
has_one(const bw_call *call, const bw_interactions *module, bool waiting)
{
    const bw_actor *actor = bw_find_actor(module, actor_id(call));

    for (const bw_activity *each = NULL; (each = next_named(actor, call, each));) {
        if (waiting ? !each->begun : each->begun)
            return BW_SUCCESS;
    }
    return BW_FAILURE;
}

static bw_status
is_doing(bw_call *call, void *user)
{
    return has_one(call, user, false);
}

static bw_status
is_queued(bw_call *call, void *user)
{
    return has_one(call, user, true);
}

static bool
explain(bw_interactions *module, const bw_call *call, bw_explanation *why)
{
    why->size = sizeof *why;
    return bw_interactions_explain(
               module, actor_id(call), call->ports[NAME].string.text, call->ports[TARGET].entity,
               call->ports[ORDER].boolean ? BW_PRIORITY_HIGH : BW_PRIORITY_LOW, why) == BW_OK;
}

static bw_status
can_start(bw_call *call, void *user)
{
    bw_explanation why;

    return status_of(explain(user, call, &why) && !why.reason);
}

static bw_status
why_not(bw_call *call, void *user)
{
    bw_explanation why;

    if (!explain(user, call, &why))
        return bw_call_return(call, text_value(bw_interactions_error(user)));
    return bw_call_return(call, text_value(why.reason ? why.text : ""));
}

/* -1, with a fault, if the actor has no such need. */
static int
find_need(bw_call *call, const bw_actor *actor)
{
    const char *name = call->ports[NAME].string.text;
    const int need = actor ? bw_tuning_find_need(actor->tuning, name) : -1;
    bw_error message;

    if (need < 0) {
        bw_fail(&message, BW_OK, "%s has no need \"%s\"", actor ? actor->thing->name : "The entity",
                name);
        bw_call_fault(call, message.text);
    }
    return need;
}

static bw_status
get_need(bw_call *call, void *user)
{
    const bw_actor *actor = bw_find_actor(user, actor_id(call));
    const int need = find_need(call, actor);

    return need < 0 ? BW_FAILURE
                    : bw_call_return(call, (bw_value){ .number = (float)actor->needs[need] });
}

static bw_status
change_need(bw_call *call, void *user)
{
    bw_actor *actor = bw_find_actor(user, actor_id(call));
    const int need = find_need(call, actor);
    const float change = call->ports[2].number;

    if (need >= 0 && !isnan(change))
        bw_change_need(actor, need, change);
    return status_of(need >= 0);
}

static bw_status
get_posture(bw_call *call, void *user)
{
    const bw_actor *actor = bw_find_actor(user, actor_id(call));

    return bw_call_return(call,
                          text_value(actor ? actor->tuning->postures[actor->posture].name : ""));
}

static bw_status
get_seat(bw_call *call, void *user)
{
    const bw_actor *actor = bw_find_actor(user, actor_id(call));

    return bw_call_return(call, (bw_value){ .entity = actor ? actor->seat : (bw_entity_id){ 0 } });
}

static bw_status
get_held(bw_call *call, void *user)
{
    const bw_actor *actor = bw_find_actor(user, actor_id(call));
    bw_value items[2], list = { .list = { .items = items } };

    for (int hand = 0; actor && hand < 2; hand++) {
        if (bw_find_thing(user, actor->hands[hand]) &&
            (hand == 0 || !bw_same_entity(actor->hands[0], actor->hands[1])))
            items[list.list.count++].entity = actor->hands[hand];
    }
    return bw_call_return(call, list);
}

static bw_status
get_company(bw_call *call, void *user)
{
    const bw_actor *actor = bw_find_actor(user, actor_id(call));
    bw_value items[BW_MAX_MEMBERS], list = { .list = { .items = items } };

    for (uint32_t i = 0; actor && i < actor->circle.count; i++) {
        if (!bw_same_entity(actor->circle.members[i], bw_actor_id(actor)))
            items[list.list.count++].entity = actor->circle.members[i];
    }
    return bw_call_return(call, list);
}

#define NAMED "entity actor, string interaction"
#define AIMED NAMED ", entity target, bool order"

bw_result
bw_bind_interaction_nodes(bw_interactions *module)
{
    static const bw_binding nodes[] = {
        BW_BINDING(.name = "_Push", .signature = AIMED, .tick = push),
        BW_BINDING(.name = "_Do", .signature = AIMED ", state entity doer, state int activity",
                   .tick = perform, .halt = halt_performing),
        BW_BINDING(.name = "_Cancel", .signature = NAMED, .tick = cancel),
        BW_BINDING(.name = "_Finish", .signature = NAMED, .tick = finish),
        BW_BINDING(.name = "_IsDoing", .signature = NAMED, .tick = is_doing),
        BW_BINDING(.name = "_IsQueued", .signature = NAMED, .tick = is_queued),
        BW_BINDING(.name = "_CanStart", .signature = AIMED, .tick = can_start),
        BW_BINDING(.name = "_WhyNot", .signature = AIMED ", return string", .tick = why_not),
        BW_BINDING(.name = "_Need", .signature = "entity actor, string need, return float",
                   .tick = get_need),
        BW_BINDING(.name = "_ChangeNeed", .signature = "entity actor, string need, float by",
                   .tick = change_need),
        BW_BINDING(.name = "_Posture", .signature = "entity actor, return string",
                   .tick = get_posture),
        BW_BINDING(.name = "_Seat", .signature = "entity actor, return entity", .tick = get_seat),
        BW_BINDING(.name = "_Held", .signature = "entity actor, return entity[]", .tick = get_held),
        BW_BINDING(.name = "_Company", .signature = "entity actor, return entity[]",
                   .tick = get_company),
    };
    bw_result result = BW_OK;

    for (size_t i = 0; i < sizeof nodes / sizeof *nodes && result == BW_OK; i++) {
        bw_binding binding = nodes[i];

        binding.user = module;
        result = bw_world_bind(module->world, &binding);
    }
    return result;
}
