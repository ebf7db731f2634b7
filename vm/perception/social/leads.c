/* A guard follows one lead at a time: the latest of the highest priority. */
#include "perception/module.h"

bw_guard *
bw_lead_offer(bw_perception *perception, bw_guard *guard, bw_lead lead)
{
    guard = bw_chat_interrupt(perception, guard, &lead);
    if (guard->lead.kind != BW_LEAD_NOTHING && guard->lead.priority > lead.priority)
        return NULL;

    /* The next footstep is no news; it only moves the lead. Names are interned. */
    const bool same = guard->lead.kind == lead.kind &&
                      bw_same_entity(guard->lead.entity, lead.entity) &&
                      (!*lead.name || guard->lead.name == lead.name);
    const bw_value fields[] = { { .entity = lead.entity },
                                { .vec3 = lead.position },
                                { .integer = (int32_t)lead.kind } };

    guard->lead = lead;
    guard->lead_at = perception->now;
    bw_publish_lead(perception, guard);
    if (!same)
        bw_signal_send(perception, guard, BW_EVENT_NEW_LEAD, fields);
    return guard;
}

void
bw_lead_drop(bw_perception *perception, bw_guard *guard)
{
    guard->lead = (bw_lead){ .name = "", .position = guard->lead.position };
    bw_publish_lead(perception, guard);
}
