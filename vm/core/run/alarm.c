#include "core/run/alarm.h"

/* The epoch moves after so long, 12 days, and all alarms ring to be set anew. */
#define EPOCH_LENGTH ((int64_t)1 << (30 + BW_ALARM_SHIFT))

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)

/* Turns off those of 32 alarms that are due, and gives their bits. Written so that compilers make
   vector code of it. */
static uint32_t
take_due(int32_t *alarms, int32_t now, int32_t *soonest)
{
    static const uint32_t bits[32] = { FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                       FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28) };
    int32_t least = *soonest;
    uint32_t due = 0;

    for (int i = 0; i < 32; i++) {
        const uint32_t is_due = -(uint32_t)(alarms[i] <= now);
        const int32_t left = alarms[i] | (int32_t)(is_due >> 1);

        due |= is_due & bits[i];
        alarms[i] = left;
        least = left < least ? left : least;
    }
    *soonest = least;
    return due;
}

void
bw_alarms_ring(bw_world *world)
{
    const uint32_t words = bw_bit_words(world->slot_count);
    int32_t *const soonest = world->soonest;
    int32_t now = BW_ALARM_FARTHEST;

    /* A save that is loaded can put the clock back. */
    if (world->now >= world->epoch && world->now - world->epoch < EPOCH_LENGTH)
        now = (int32_t)((world->now - world->epoch) >> BW_ALARM_SHIFT);
    else
        world->epoch = world->now;

    for (uint32_t word = 0; word < words; word++) {
        if (BW_LIKELY(soonest[word] > now))
            continue;

        int32_t *alarms = world->alarms + (size_t)word * 64;
        soonest[word] = BW_ALARM_OFF;

        uint64_t due = take_due(alarms, now, &soonest[word]);
        due |= (uint64_t)take_due(alarms + 32, now, &soonest[word]) << 32;
        for (; due; due &= due - 1)
            bw_agent_wake(world, word * 64 + bw_lowest_bit(due));
    }
}
