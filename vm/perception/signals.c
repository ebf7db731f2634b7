/* Results reach trees as variables and events. Writing the value that a variable has wakes nobody,
   and one that no tree uses is not there to be written. */
#include "perception/module.h"

#include <string.h>

void
bw_signals_find(bw_perception *perception)
{
#define BW_VARIABLE(id, name, type)                                                                \
    perception->variables[BW_VARIABLE_##id] = bw_world_find_variable(perception->world, name, type);
#define BW_EVENT(id, name, fields)                                                                 \
    perception->events[BW_EVENT_##id] = bw_world_find_event(perception->world, name, fields);
#include "perception/signals.def"
#undef BW_VARIABLE
#undef BW_EVENT
}

bw_value
bw_text_value(const char *text)
{
    return (bw_value){ .string = { text, (uint32_t)strlen(text) } };
}

void
bw_signal_set(bw_perception *perception, const bw_guard *guard, bw_sense_variable variable,
              bw_value value)
{
    const bw_variable_id id = perception->variables[variable];

    if (id.index && bw_agent_set(perception->world, guard->entity, id, value) == BW_ERROR_MEMORY)
        bw_sense_defer(perception, bw_sense_starved(perception));
}

void
bw_signal_send(bw_perception *perception, const bw_guard *guard, bw_sense_event event,
               const bw_value *fields)
{
    const bw_event_id id = perception->events[event];

    if (id.index && bw_agent_send(perception->world, guard->entity, id, fields) == BW_ERROR_MEMORY)
        bw_sense_defer(perception, bw_sense_starved(perception));
}

void
bw_signal_about(bw_perception *perception, const bw_guard *guard, bw_sense_event event,
                bw_entity_id entity, bw_vec3 where)
{
    const bw_value fields[] = { { .entity = entity }, { .vec3 = where } };

    bw_signal_send(perception, guard, event, fields);
}

void
bw_signal_read_alertness(const bw_perception *perception, bw_guard *guard)
{
    const bw_variable_id id = perception->variables[BW_VARIABLE_ALERTNESS];
    bw_value value;

    if (id.index && bw_agent_get(perception->world, guard->entity, id, &value) == BW_OK &&
        (uint32_t)value.integer < BW_ALERTNESS_COUNT)
        guard->alertness = (bw_alertness)value.integer;
}

#define SET(variable, member, value)                                                               \
    bw_signal_set(perception, guard, BW_VARIABLE_##variable, (bw_value){ .member = (value) })

void
bw_publish_meter(bw_perception *perception, const bw_guard *guard, const bw_contact *contact)
{
    bw_explain_awareness(perception, guard, contact);
    SET(AWARENESS, integer, contact ? contact->awareness : 0);
    SET(SUSPICION, number, contact ? (float)contact->meter : 0);
    bw_explain_sight(perception, guard, contact);
    SET(THREAT_VISIBLE, boolean, contact && contact->visible);
}

/* With no contact, the last known position stays: a tree may still be on its way there. */
void
bw_publish_threat(bw_perception *perception, const bw_guard *guard, const bw_contact *contact)
{
    SET(THREAT, entity, guard->threat);
    bw_publish_meter(perception, guard, contact);
    if (contact) {
        SET(LAST_KNOWN, vec3, contact->last_known);
        SET(LAST_KNOWN_TIME, number,
            (float)((double)(contact->known_at + perception->world_offset) / 1e6));
    }
}

void
bw_publish_lead(bw_perception *perception, const bw_guard *guard)
{
    bw_explain_lead(perception, guard);
    SET(LEAD, integer, (int32_t)guard->lead.kind);
    SET(LEAD_ENTITY, entity, guard->lead.entity);
    SET(LEAD_POSITION, vec3, guard->lead.position);
    SET(LEAD_PRIORITY, integer, guard->lead.priority);
    bw_signal_set(perception, guard, BW_VARIABLE_LEAD_NAME, bw_text_value(guard->lead.name));
}

void
bw_publish_post(bw_perception *perception, const bw_guard *guard)
{
    SET(DUTY, integer, (int32_t)guard->post.duty);
    SET(DUTY_SPOT, vec3, guard->post.spot);
    SET(DUTY_CHOKE, entity, guard->post.choke);
}

void
bw_publish_role(bw_perception *perception, const bw_guard *guard)
{
    bw_signal_set(perception, guard, BW_VARIABLE_ROLE, bw_text_value(bw_tuned_name(guard->role)));
}

void
bw_publish_talk(bw_perception *perception, const bw_guard *guard)
{
    const bw_chat *chat = bw_chat_of(perception, guard);
    bw_entity_id partner = { 0 };

    /* One who checks must find the way back to one who waits. */
    if (chat && chat->speaker_count > 1)
        partner = chat->speakers[bw_same_entity(chat->speakers[0], guard->entity)];
    SET(TALK, integer, (int32_t)guard->talk);
    SET(TALK_PARTNER, entity, partner);
}

void
bw_publish_all(bw_perception *perception, const bw_guard *guard)
{
    bw_publish_threat(perception, guard, bw_sight_contact(guard, guard->threat));
    bw_publish_lead(perception, guard);
    bw_publish_post(perception, guard);
    bw_publish_role(perception, guard);
    bw_publish_talk(perception, guard);
}
