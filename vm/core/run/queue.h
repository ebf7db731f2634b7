/* A queued event is these words, then its fields. The queue empties only when all are delivered,
   so an event can point at the one that caused it. */
#pragma once

#include "core/world/world.h"

enum {
    BW_QUEUED_AUDIENCE,
    BW_QUEUED_SLOT, /* Or a group's number. */
    BW_QUEUED_GENERATION,
    BW_QUEUED_EVENT,
    BW_QUEUED_CAUSE, /* Where that starts, plus 1; or 0. */
    BW_QUEUED_DEPTH,
    BW_QUEUED_FIELDS
};

/* Saves store these numbers. */
typedef enum {
    BW_TO_AGENT,
    BW_TO_GROUP,
    BW_TO_WORLD
} bw_audience;

static inline bw_world_event *
bw_queued_event(const bw_world *world, const bw_word *entry)
{
    return bw_symbols_at(&world->tables[BW_EVENTS], entry[BW_QUEUED_EVENT]);
}

/* Takes over the fields' references, also on failure. */
bw_result bw_queue_add(bw_world *world, bw_event_queue *queue, const bw_world_event *event,
                       bw_audience kind, bw_agent_id to, const bw_word *fields);
/* Drops the events, and the queue's room. */
void bw_queue_release(bw_world *world, bw_event_queue *queue);
/* Gives two events each other's ids. Only the first may be in the queue, which follows it. */
void bw_exchange_events(bw_world *world, bw_symbol *queued, bw_symbol *other);
