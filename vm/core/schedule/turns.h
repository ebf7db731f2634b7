/* Which agents have a turn in an update. A world has none of this until an interval or a budget is
   set. Nothing here knows who sleeps, so sleep stays invisible. */
#pragma once

#include "core/world/world.h"

#define BW_LONGEST_INTERVAL 3600000000U /* In microseconds, as all times here. */

typedef struct {
    int64_t due; /* If it has an interval. */
    /* If it lags. Otherwise its latest turn was in the latest update, and the one before in the
       update before. */
    int64_t last, step;
    uint32_t interval;
} bw_pace;

/* Bits for 64 slots. */
typedef struct {
    uint64_t seated; /* It has a tree. */
    uint64_t paced;  /* It has an interval, and so it lags too. */
    uint64_t lagging;
    uint64_t owed; /* The budget has passed it over. */
    uint64_t turn; /* In this update. */
} bw_turn_word;

typedef struct bw_turns {
    bw_pace *paces;
    bw_turn_word *words;
    uint64_t *excused; /* From the ticks of agents that are not concurrent. */
    uint32_t pace_capacity, word_capacity, excused_capacity;
    uint32_t budget;
    uint32_t cursor; /* The slot at which the budget's round goes on. */
} bw_turns;

static inline uint64_t
bw_turns_of_word(const bw_world *world, uint32_t word)
{
    return world->turns ? world->turns->words[word].turn : UINT64_MAX;
}

/* The agent's pace, if it is not that of the world. */
static inline const bw_pace *
bw_pace_of(const bw_world *world, uint32_t slot)
{
    return world->turns && (world->turns->words[slot / 64].lagging & bw_slot_bit(slot))
               ? &world->turns->paces[slot]
               : NULL;
}

static inline int64_t
bw_agent_step(const bw_world *world, uint32_t slot)
{
    const bw_pace *pace = bw_pace_of(world, slot);

    return pace ? pace->step : world->dt;
}

/* pace.c */
/* Makes the world's if it has none. */
bool bw_turns_require(bw_world *world);
bool bw_turns_reserve(bw_world *world, uint32_t slots);
void bw_turns_destroy(bw_world *world);
/* The agent has got a tree, or lost it. */
void bw_turns_seat(bw_world *world, uint32_t slot, bool seated);
/* The slot is free again. */
void bw_turns_forget(bw_world *world, uint32_t slot);
bw_result bw_agent_set_pace(bw_world *world, bw_agent_id agent, uint32_t interval);
bw_result bw_agent_spawn_paced(bw_world *world, bw_agent_def def, bw_agent_id *out);

/* turns.c */
/* The first time after `last` at which an agent in that slot with that interval is due. */
int64_t bw_next_turn(uint32_t slot, uint32_t interval, int64_t last);
/* Before the clock moves by `dt`. */
void bw_turns_plan(bw_world *world, int64_t dt);
