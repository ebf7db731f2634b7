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

/* For the agent that a quick call names. */
void bw_tick_from_root(bw_host_call *call);
void bw_tick_after_call(bw_host_call *call, bw_status result);
/* With a `result`, the action has already been called. */
void bw_tick_from_action(bw_runner *runner, uint32_t slot, const bw_linked_site *site,
                         bw_status result);

/* Returns whether the world is disturbed, which it must not be before. */
static BW_INLINE bool
bw_tick_agent(const bw_world *world, bw_host_call *call, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];

    call->call.agent.slot = slot;
    call->call.agent.generation = agent->generation;
    if (BW_UNLIKELY(!agent->resume)) {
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
