/* One agent's tick. Most are a single call of the host, and leave the runner as it is. */
#pragma once

#include "core/run/runner.h"

/* For the actions that are called with no code run. One serves agent after agent. */
static inline bw_host_call
bw_make_quick_call(const bw_runner *runner)
{
    bw_host_call call = runner->prompt;

    call.call.first = false;
    call.frame = NULL;
    return call;
}

/* An agent with one of these ticks by its code. */
#define BW_AGENT_UNUSUAL (BW_AGENT_NEWBORN | BW_AGENT_MENDING | BW_AGENT_CROWDED)

/* For the agent that a quick call names. */
void bw_tick_from_root(bw_host_call *call);
void bw_tick_after_call(bw_host_call *call, bw_status result);
/* For some in one word of the world's bit sets, of which the first may use a chart. It stops after
   one whose tick disturbs the world, and gives its slot; or BW_NONE. */
uint32_t bw_tick_charted(bw_host_call *call, uint32_t word, uint64_t bits);
/* With a `result`, the action has already been called. */
void bw_tick_from_action(bw_runner *runner, uint32_t slot, const bw_linked_site *site,
                         bw_status result);
/* Makes the runner ready for code in the middle of a tick by chart. If that code runs to the end,
   the tick is concluded with its status, and the agent is off the chart. */
void bw_tick_take_over(bw_runner *runner, uint32_t slot);
void bw_tick_conclude(bw_runner *runner, bw_status status);

/* Those that are known to tick by their code are spared a look at the chart. */
static inline bool
bw_may_use_chart(const bw_world *world, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];

    return world->breeds[agent->breed]->chart &&
           !(agent->flags & (BW_AGENT_UNUSUAL | BW_AGENT_WAITS)) && !world->tracer;
}

/* Returns whether the world is disturbed, which it must not be before. */
static BW_INLINE bool
bw_tick_agent(const bw_world *world, bw_host_call *call, uint32_t slot, bool by_chart)
{
    const bw_agent *agent = &world->agents[slot];

    call->call.agent.slot = slot;
    call->call.agent.generation = agent->generation;
    if (BW_UNLIKELY(!agent->resume)) {
        if (by_chart && bw_may_use_chart(world, slot))
            bw_tick_charted(call, slot / 64, bw_slot_bit(slot));
        else
            bw_tick_from_root(call);
        return world->disturbed;
    }

    const bw_linked_site *site = &world->breeds[agent->breed]->sites[agent->resume - (size_t)1];
    if (BW_UNLIKELY(!site->ports)) {
        bw_tick_from_action(call->runner, slot, site, BW_IDLE);
        return world->disturbed;
    }

    const bw_status result = bw_call_constant(call, site);
    if (BW_LIKELY(result == BW_RUNNING && !world->disturbed))
        return false;
    bw_tick_after_call(call, result);
    return world->disturbed;
}
