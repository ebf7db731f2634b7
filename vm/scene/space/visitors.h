/* Entities that triggers notice, and the triggers that each is in. */
#pragma once

#include "scene/space/state.h"

typedef struct {
    uint32_t first_contact;
    uint32_t next_moved;
    bw_entity_id entity; /* None if it went while it was among the moved. */
    bw_vec3 position;
    bool placed, moved;
} visitor;

typedef struct {
    uint32_t next;
    bw_entity_id trigger;
} contact;

static inline visitor *
visitor_at(const bw_triggers *triggers, uint32_t number)
{
    return BW_SLAB_AT(visitor, &triggers->visitors, number);
}

static inline contact *
contact_at(const bw_triggers *triggers, uint32_t number)
{
    return BW_SLAB_AT(contact, &triggers->contacts, number);
}

/* Has the next update look where it is. */
void bw_visitor_mark_moved(bw_triggers *triggers, uint32_t number);
