/* The game of guard, idle and events, for the peers in C++. Their leaves read a plain struct. */
#pragma once

extern "C" {
#include "../bench.h"
}

#include <vector>

struct Agent {
    Work work = {};
    Senses senses = { { 100, 5, 50, 0, 100, 0, 0, 0 } };
    uint32_t rest = IDLE_REST;
    uint32_t kind = 0, amount = 0; /* Of the event. */

    float operator[](Key key) const
    {
        return senses.levels[key];
    }
};

class Game
{
  public:
    const Workload *workload;
    std::vector<Agent> agents;
    Agent *agent = nullptr; /* The one that ticks. */
    uint32_t frame = 0;

    explicit Game(const Workload *given) : workload(given), agents(given->agents)
    {
        for (uint32_t i = 0; workload->tree != TREE_EVENTS && i < workload->active; i++) {
            Agent &spawned = active(i);

            spawned.rest = ACTIVE_REST;
            for (int key = 0; key < KEY_COUNT; key++)
                set_level(&spawned.senses, Key(key), draw(&seed) % 100);
        }
    }
    virtual ~Game() = default;

    static void advance(void *state, uint32_t count)
    {
        Game &game = *static_cast<Game *>(state);

        while (count-- > 0) {
            if (game.workload->tree == TREE_EVENTS)
                game.deliver_event();
            else
                game.run_frame();
        }
    }

    static uint32_t checksum(void *state)
    {
        uint32_t sum = 0;

        for (const Agent &each : static_cast<Game *>(state)->agents)
            sum += each.work.hash;
        return sum;
    }

    static void destroy(void *state)
    {
        delete static_cast<Game *>(state);
    }

  private:
    uint32_t seed = FIRST_SEED;

    virtual void tick(uint32_t index) = 0;

    Agent &active(uint32_t number)
    {
        return agents[number * (workload->agents / workload->active)];
    }

    void deliver_event()
    {
        const uint32_t index = draw(&seed) % workload->agents;

        agent = &agents[index];
        agent->kind = draw(&seed) % 4;
        agent->amount = draw(&seed) % 100;
        tick(index);
    }

    void run_frame()
    {
        frame++;
        for (uint32_t i = 0; i < workload->active / 8; i++) {
            Agent &written = active(draw(&seed) % workload->active);
            const Key key = Key(draw(&seed) % KEY_COUNT);

            set_level(&written.senses, key, draw(&seed) % 100);
        }
        for (uint32_t i = 0; i < workload->agents; i++) {
            agent = &agents[i];
            tick(i);
        }
    }
};
