/* Tells a recording why a guard's variables change, for the debugger. */
#include "perception/module.h"

#include <brickwork/record.h>
#include <stdio.h>

/* Most writes change nothing, and need no words. */
static bool
is_news(const bw_perception *perception, const bw_guard *guard, bw_sense_variable variable,
        int32_t value)
{
    bw_value old;

    return bw_world_get_recorder(perception->world) &&
           bw_agent_get(perception->world, guard->entity, perception->variables[variable], &old) ==
               BW_OK &&
           (variable == BW_VARIABLE_THREAT_VISIBLE ? old.boolean : old.integer) != value;
}

static void
explain(const bw_perception *perception, const char *before, bw_entity_id entity, const char *after)
{
    const char *name = bw_entity_get_name(perception->world, entity);
    char text[256];

    if (name)
        snprintf(text, sizeof text, "%s%s%s", before, name, after);
    else
        snprintf(text, sizeof text, "%sentity %lu%s", before, (unsigned long)entity.slot, after);
    bw_world_explain(perception->world, text);
}

/* The one that stops the most rays, or none. */
static bw_entity_id
chief_blocker(const bw_contact *contact, const bw_cast *cast)
{
    bw_entity_id chief = { 0 };
    uint32_t most = 0;

    for (uint32_t i = 0; i < contact->ray_count; i++) {
        uint32_t count = 0;

        for (uint32_t k = i; k < contact->ray_count; k++)
            count +=
                (contact->blocked >> k & 1) && bw_same_entity(cast->blockers[k], cast->blockers[i]);
        if (count > most && cast->blockers[i].generation) {
            most = count;
            chief = cast->blockers[i];
        }
    }
    return chief;
}

void
bw_explain_sight(const bw_perception *perception, const bw_guard *guard, const bw_contact *contact)
{
    if (!is_news(perception, guard, BW_VARIABLE_THREAT_VISIBLE, contact && contact->visible))
        return;
    if (!contact) {
        bw_world_explain(perception->world, "there is no threat any more");
        return;
    }

    const bw_senses *senses = bw_senses_of(guard);
    const bw_entity_id blocker =
        chief_blocker(contact, &guard->casts.items[contact - guard->contacts.items]);
    char how[160];

    if (contact->visible) {
        snprintf(how, sizeof how, " is in the shape \"%s\", with %u of %u bones in sight",
                 contact->shape < senses->shape_count ? senses->shapes[contact->shape].name : "",
                 contact->bones_clear, contact->ray_count);
        explain(perception, "", contact->target, how);
    } else if (!contact->inside) {
        explain(perception, "", contact->target, " is outside the shapes of vision");
    } else if (blocker.generation) {
        explain(perception, "sight blocked by ", blocker, "");
    } else {
        explain(perception, "too little of ", contact->target, " is in sight");
    }
}

void
bw_explain_awareness(const bw_perception *perception, const bw_guard *guard,
                     const bw_contact *contact)
{
    static const char *const meters[] = {
        [BW_AWARENESS_UNAWARE] = " is below the threshold",
        [BW_AWARENESS_NOTICED] = " has reached the threshold",
        [BW_AWARENESS_DETECTED] = " is full",
    };

    if (!is_news(perception, guard, BW_VARIABLE_AWARENESS, contact ? contact->awareness : 0))
        return;
    if (contact)
        explain(perception, "the meter for ", contact->target, meters[contact->awareness]);
    else
        bw_world_explain(perception->world, "there is no threat any more");
}

void
bw_explain_lead(const bw_perception *perception, const bw_guard *guard)
{
    static const char *const deeds[] = {
        [BW_LEAD_SIGHT] = "saw ",
        [BW_LEAD_CHANGE] = "saw a change in ",
        [BW_LEAD_PARTNER] = "missed ",
        [BW_LEAD_BODY] = "found the body of ",
    };
    const bw_lead *lead = &guard->lead;
    char sound[160];

    if (lead->kind == BW_LEAD_NOTHING ||
        !is_news(perception, guard, BW_VARIABLE_LEAD, (int32_t)lead->kind))
        return;
    if (lead->kind != BW_LEAD_SOUND) {
        explain(perception, deeds[lead->kind], lead->entity, "");
        return;
    }
    snprintf(sound, sizeof sound, "heard \"%s\"%s", lead->name,
             lead->entity.generation ? " from " : "");
    if (lead->entity.generation)
        explain(perception, sound, lead->entity, "");
    else
        bw_world_explain(perception->world, sound);
}
