/* The same logic written by hand in C, as fast as we know how: it decides again only after a write
   or a finish, and lets waiting agents sleep. No VM can be expected to beat it. */
#include "bench.h"

#include <glib.h>

enum {
    WAITING = 16,   /* Steps 1 to 15 are the actions. */
    WHEEL_SIZE = 32 /* More than ACTIVE_REST. */
};

typedef struct {
    Work work;
    uint8_t step;
    bool changed;
    uint8_t hp, ammo, stamina;
    bool visible, alarm, medkit;
    float dist, noise;
    uint32_t rest, deadline;
} Agent;

typedef struct {
    uint32_t agent, value;
} Reading;

typedef struct {
    const Workload *workload;
    Reading *readings; /* For each key, room for all of a frame's. */
    Agent *agents;
    uint32_t word_count;
    uint64_t *awake; /* A bit for each agent. */
    uint64_t *wheel; /* For each frame to come, a bit for each agent to wake. */
    uint32_t seed, frame;
} Game;

static const uint8_t lengths[WAITING] = { 0, 4, 12, 20, 3, 1, 6, 15, 5, 1, 10, 25, 12, 8, 30, 8 };
/* The step after each in its sequence, or 0 where the tree ends. */
static const uint8_t follows[WAITING + 1] = {
    [1] = 2, [4] = 5, [6] = 7, [8] = 9, [12] = 13, [15] = WAITING
};

/* The first step of the branch that the guards pick. */
static inline uint8_t
decide(const Agent *agent)
{
    if (agent->hp < 15)
        return agent->medkit ? 1 : 3;
    if (agent->visible && agent->dist < 30) {
        if (agent->dist < 3 && agent->stamina > 20)
            return 4;
        if (agent->ammo == 0)
            return 6;
        return agent->dist < 18 ? 8 : 10;
    }
    if (agent->alarm && agent->hp > 49)
        return 11;
    if (agent->noise > 20)
        return 12;
    return agent->stamina < 10 ? 14 : 15;
}

static inline void
sense(Agent *agent, Key key, uint32_t v)
{
    switch (key) {
    case KEY_HP:
        agent->hp = (uint8_t)v;
        break;
    case KEY_AMMO:
        agent->ammo = (uint8_t)(v % 6);
        break;
    case KEY_DIST:
        agent->dist = (float)v * 0.5F;
        break;
    case KEY_NOISE:
        agent->noise = (float)v * 0.25F;
        break;
    case KEY_STAMINA:
        agent->stamina = (uint8_t)v;
        break;
    case KEY_VISIBLE:
        agent->visible = v < 40;
        break;
    case KEY_ALARM:
        agent->alarm = v < 10;
        break;
    case KEY_MEDKIT:
        agent->medkit = v < 50;
        break;
    }
    agent->changed = true;
}

/* A sleeping agent is always marked as changed, so the common tick tests one flag. Returns whether
   the agent falls asleep. */
static inline bool
tick(Agent *agent, uint32_t frame)
{
    uint32_t step = agent->step;

    if (agent->changed) {
        const uint8_t first = decide(agent);

        if (step == WAITING && first == 15) {
            if (frame < agent->deadline)
                return true;
            agent->step = 0;
            return false;
        }
        if (step == 0 || step != follows[first])
            step = agent->step = first;
        agent->changed = false;
    }
    while (work_on(&agent->work, step, lengths[step], frame)) {
        step = agent->step = follows[step];
        if (step == 0 || step == WAITING) {
            agent->changed = true;
            agent->deadline = frame + agent->rest;
            return step == WAITING;
        }
    }
    return false;
}

static inline __attribute__((always_inline)) void
write_readings(const Game *game, Key key, const Reading *end)
{
    Agent *agents = game->agents;
    uint64_t *awake = game->awake;

    for (const Reading *at = game->readings + (size_t)key * (game->workload->active / 8); at < end;
         at++) {
        const Reading reading = *at;

        sense(&agents[reading.agent], key, reading.value);
        awake[reading.agent / 64] |= UINT64_C(1) << reading.agent % 64;
    }
}

/* Key by key, as the VM's game writes, which spares a mispredicted branch for each. */
static void
write_sensors(Game *game)
{
    const uint32_t active = game->workload->active;
    const uint32_t stride = game->workload->agents / active;
    uint32_t seed = game->seed;
    Reading *ends[KEY_COUNT];

    for (Key key = 0; key <= KEY_MEDKIT; key++)
        ends[key] = game->readings + (size_t)key * (active / 8);
    for (uint32_t i = active / 8; i > 0; i--) {
        const uint32_t agent = draw(&seed) % active * stride;
        const Key key = draw(&seed) % KEY_COUNT;

        *ends[key]++ = (Reading){ agent, draw(&seed) % 100 };
    }
    game->seed = seed;
#pragma GCC unroll 8
    for (Key key = 0; key <= KEY_MEDKIT; key++)
        write_readings(game, key, ends[key]);
}

static void
run_frame(Game *game)
{
    const uint32_t frame = ++game->frame;
    const uint32_t word_count = game->word_count;
    uint64_t *due = &game->wheel[(size_t)(frame % WHEEL_SIZE) * word_count];
    uint64_t *awake = game->awake;
    Agent *agents = game->agents;

    write_sensors(game);
    for (uint32_t word = 0; word < word_count; word++, agents += 64) {
        uint64_t stay = awake[word] | due[word];

        due[word] = 0;
        for (uint64_t bits = stay; bits; bits &= bits - 1) {
            Agent *agent = &agents[(unsigned)__builtin_ctzll(bits)];

            if (__builtin_expect(!tick(agent, frame), 1))
                continue;
            stay ^= bits & -bits;
            /* A longer rest outlasts the benchmark. */
            if (agent->deadline - frame < WHEEL_SIZE)
                game->wheel[agent->deadline % WHEEL_SIZE * word_count + word] |= bits & -bits;
        }
        awake[word] = stay;
    }
}

static void
deliver_events(Game *game, uint32_t count)
{
    const uint32_t agents = game->workload->agents;
    uint32_t seed = game->seed;

    while (count-- > 0) {
        Work *work = &game->agents[draw(&seed) % agents].work;
        const uint32_t kind = draw(&seed) % 4;
        const uint32_t amount = draw(&seed) % 100;

        if (kind == 0 && amount > 50) {
            work_on(work, 1, 1, 0);
            work_on(work, 2, 1, 0);
        } else {
            work_on(work, kind == 1 ? 3 : 4, 1, 0);
        }
    }
    game->seed = seed;
}

static void *
create(const Workload *workload)
{
    Game *game = g_new0(Game, 1);
    const uint32_t stride = workload->agents / workload->active;

    game->workload = workload;
    game->seed = FIRST_SEED;
    /* Where malloc() puts them, half may straddle two cache lines, which makes `idle` 40% slower.
     */
    game->agents = g_aligned_alloc(workload->agents, sizeof(Agent), 64);
    game->readings = g_new0(Reading, (size_t)workload->active / 8 * KEY_COUNT);
    game->word_count = (workload->agents + 63) / 64;
    game->awake = g_new0(uint64_t, game->word_count);
    game->wheel = g_new0(uint64_t, (size_t)game->word_count * WHEEL_SIZE);
    for (uint32_t i = 0; i < workload->agents; i++) {
        Agent *agent = &game->agents[i];

        *agent = (Agent){
            .changed = true, .hp = 100, .ammo = 5, .stamina = 100, .dist = 50, .rest = IDLE_REST
        };
        game->awake[i / 64] |= UINT64_C(1) << i % 64;
        if (workload->tree == TREE_EVENTS || i % stride != 0)
            continue;
        agent->rest = ACTIVE_REST;
        for (Key key = 0; key <= KEY_MEDKIT; key++)
            sense(agent, key, draw(&game->seed) % 100);
    }
    return game;
}

static void
advance(void *state, uint32_t count)
{
    Game *game = state;

    if (game->workload->tree == TREE_EVENTS) {
        deliver_events(game, count);
        return;
    }
    while (count-- > 0)
        run_frame(game);
}

static uint32_t
checksum(void *state)
{
    const Game *game = state;
    uint32_t sum = 0;

    for (uint32_t i = 0; i < game->workload->agents; i++)
        sum += game->agents[i].work.hash;
    return sum;
}

static void
destroy(void *state)
{
    Game *game = state;

    g_aligned_free(game->agents);
    g_free(game->readings);
    g_free(game->awake);
    g_free(game->wheel);
    g_free(game);
}

const Implementation bench_floor = { "floor",  1U << TREE_GUARD | 1U << TREE_EVENTS,
                                     create,   advance,
                                     checksum, destroy };
