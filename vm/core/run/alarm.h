/* An alarm for each agent, and the soonest of each 64. A scan of those beats a heap or a wheel:
   setting one is two stores, and cancelling is one.

   An alarm may ring early, since its agent then finds nothing due and sets it again. So it needs
   only 32 bits, which count in about milliseconds from the world's epoch. */
#pragma once

#include "core/world/world.h"

#define BW_ALARM_SHIFT 10
#define BW_ALARM_OFF INT32_MAX
#define BW_ALARM_FARTHEST (BW_ALARM_OFF - 1)

/* `time` is later than now, or BW_NEVER. */
static inline void
bw_alarm_set(bw_world *world, uint32_t slot, int64_t time)
{
    const uint64_t units = (uint64_t)(time - world->epoch) >> BW_ALARM_SHIFT;
    const int32_t alarm = time == BW_NEVER            ? BW_ALARM_OFF
                          : units < BW_ALARM_FARTHEST ? (int32_t)units
                                                      : BW_ALARM_FARTHEST;

    world->alarms[slot] = alarm;
    if (alarm < world->soonest[slot / 64])
        world->soonest[slot / 64] = alarm;
}

/* The same, but most agents neither have one nor get one. */
static inline void
bw_alarm_renew(bw_world *world, uint32_t slot, bw_agent *agent, int64_t time)
{
    if (time != BW_NEVER || (agent->flags & BW_AGENT_TIMED)) {
        bw_alarm_set(world, slot, time);
        agent->flags = (agent->flags & ~BW_AGENT_TIMED) | (time == BW_NEVER ? 0 : BW_AGENT_TIMED);
    }
}

/* No later than it was set for. */
static inline int64_t
bw_alarm_time(const bw_world *world, uint32_t slot)
{
    const int32_t alarm = world->alarms[slot];

    return alarm == BW_ALARM_OFF ? BW_NEVER : world->epoch + ((int64_t)alarm << BW_ALARM_SHIFT);
}

/* Wakes the agents whose time has come. */
void bw_alarms_ring(bw_world *world);
