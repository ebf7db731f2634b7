/* Intervals and the budget of turns. */
#include "coverage.h"
#include "interpreter.h"

static bool
is_due(const Agent *agent)
{
    if (agent->interval == 0 || agent->passed_over)
        return true;

    const uint32_t fraction = agent->id.slot * 2654435769U;
    int64_t time = agent->interval * fraction / (INT64_C(1) << 32);
    while (time <= agent->last_turn)
        time += agent->interval;
    if (time <= agent->world->now)
        cover(TURN_AFTER_INTERVAL);
    return time <= agent->world->now;
}

void
hand_out_turns(World *world)
{
    bool due[MAX_SLOTS] = { false };
    int given = 0;

    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        Agent *agent = world->slots[slot];

        agent->has_turn = false;
        due[slot] = agent->alive && agent->root && is_due(agent);
    }
    for (int round = 0; round < 2; round++) {
        const uint32_t start = world->cursor;

        for (uint32_t i = 0; i < MAX_SLOTS; i++) {
            const uint32_t slot = (start + i) % MAX_SLOTS;

            if (!due[slot] || world->slots[slot]->passed_over != (round == 0) ||
                (world->budget > 0 && given == world->budget))
                continue;
            world->slots[slot]->has_turn = true;
            world->cursor = world->budget > 0 ? slot + 1 : 0;
            given++;
        }
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        Agent *agent = world->slots[slot];

        if (agent->passed_over && due[slot] && !agent->has_turn)
            cover(PASSED_OVER_TWICE);
        agent->passed_over = due[slot] && !agent->has_turn;
        if (agent->has_turn) {
            agent->step = world->now - agent->last_turn;
            agent->last_turn = world->now;
        }
    }
}
