/* Brickwork, used as a game would use it. */
#include "bench.h"
#include "emit/compile.h"

#include <stdlib.h>

typedef struct Game Game;

typedef struct {
    Game *game;
    Work *work;
} Lane;

typedef union {
    int32_t integer;
    float number;
    bool boolean;
} Reading;

/* The readings of one key in a frame. */
typedef struct {
    bw_agent_id *agents;
    Reading *values;
    uint32_t count;
} Readings;

struct Game {
    const Workload *workload;
    bw_world *world;
    Usage usage;
    bw_agent_id *active;
    Work *work; /* By the lane, and then by the agent's slot. */
    Senses *senses;
    Lane lanes[LANE_COUNT];
    uint32_t slot_count;
    bw_variable_id keys[KEY_COUNT];
    Readings readings[KEY_COUNT];
    bool singly;
    bw_event_id hit;
    uint32_t seed, frame;
};

static void *
allocate(void *user, size_t size)
{
    Usage *usage = user;

    usage->bytes += size;
    usage->allocations++;
    return malloc(size);
}

static void
release(void *user, void *block, size_t size)
{
    ((Usage *)user)->bytes -= size;
    free(block);
}

static bw_status
act(bw_call *call, void *user)
{
    const Game *game = user;

    return work_on(&game->work[call->agent.slot], (uint32_t)call->ports[0].integer,
                   (uint32_t)call->ports[1].integer, game->frame)
               ? BW_SUCCESS
               : BW_RUNNING;
}

static bw_status
act_in_lane(bw_call *call, void *user)
{
    const Lane *lane = user;

    return work_on(&lane->work[call->agent.slot], (uint32_t)call->ports[0].integer,
                   (uint32_t)call->ports[1].integer, lane->game->frame)
               ? BW_SUCCESS
               : BW_RUNNING;
}

static void
halt_lane(bw_call *call, void *user)
{
    break_off(&((const Lane *)user)->work[call->agent.slot]);
}

static inline float
answer(const Game *game, const bw_call *call)
{
    const uint32_t slot = call->agent.slot;

    return ask(&game->work[slot], &game->senses[slot], (Key)call->ports[0].integer);
}

static bw_status
has(bw_call *call, void *user)
{
    return answer(user, call) != 0 ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
level(bw_call *call, void *user)
{
    return bw_call_return_float(call, answer(user, call));
}

static void
on_fault(void *user, const bw_fault *fault)
{
    (void)user;
    bench_fail("fault", fault->message);
}

static void
require(const Game *game, bw_result result)
{
    if (result != BW_OK)
        bench_fail("world", game->world ? bw_world_error(game->world) : "out of memory");
}

static bw_program *
compile(const char *path)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load(path, diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    bw_program *program;
    bw_error error;

    bw_diagnostics_print(diagnostics, stderr);
    if (!bytes)
        bench_fail(path, "does not compile");
    if (bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &program,
                        &error) != BW_OK)
        bench_fail(path, error.text);
    return program;
}

static inline bw_value
value_of(Key key, uint32_t v)
{
    bw_value value;

    switch (key) {
    case KEY_HP:
    case KEY_STAMINA:
        value.integer = (int32_t)v;
        break;
    case KEY_AMMO:
        value.integer = (int32_t)(v % 6);
        break;
    case KEY_DIST:
        value.number = (float)v * 0.5F;
        break;
    case KEY_NOISE:
        value.number = (float)v * 0.25F;
        break;
    case KEY_VISIBLE:
        value.boolean = v < 40;
        break;
    case KEY_ALARM:
        value.boolean = v < 10;
        break;
    case KEY_MEDKIT:
        value.boolean = v < 50;
        break;
    }
    return value;
}

static inline void
sense(Game *game, bw_agent_id agent, Key key, uint32_t v)
{
    bw_agent_set(game->world, agent, game->keys[key], value_of(key, v));
}

static void
spawn(Game *game)
{
    static const char *const keys[KEY_COUNT][2] = {
        { "hp", "int" },      { "ammo", "int" },     { "dist", "float" }, { "noise", "float" },
        { "stamina", "int" }, { "visible", "bool" }, { "alarm", "bool" }, { "medkit", "bool" },
    };
    const Workload *workload = game->workload;
    const uint32_t stride = workload->agents / workload->active;
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(game->world, NULL));
    const bw_variable_id rest = bw_world_find_variable(game->world, "rest", "float");

    for (Key key = 0; key <= KEY_MEDKIT; key++)
        game->keys[key] = bw_world_find_variable(game->world, keys[key][0], keys[key][1]);
    game->active = g_new(bw_agent_id, workload->active);
    if (workload->tree == TREE_HOST)
        game->senses = g_new0(Senses, workload->agents + 1);
    for (uint32_t i = 0; i < workload->agents; i++) {
        bw_agent_id agent;

        require(game, bw_agent_spawn(game->world, &def, &agent));
        game->slot_count = MAX(game->slot_count, agent.slot + 1);
        if (i % stride != 0)
            continue;
        game->active[i / stride] = agent;
        if (workload->tree == TREE_EVENTS)
            continue;
        require(game, bw_agent_set(game->world, agent, rest, (bw_value){ .number = ACTIVE_REST }));
        for (Key key = 0; key <= KEY_MEDKIT; key++) {
            if (game->senses)
                set_level(&game->senses[agent.slot], key, draw(&game->seed) % 100);
            else
                sense(game, agent, key, draw(&game->seed) % 100);
        }
    }
    for (Key key = 0; key <= KEY_MEDKIT; key++)
        game->readings[key] = (Readings){ g_new0(bw_agent_id, workload->active / 8),
                                          g_new0(Reading, workload->active / 8), 0 };
    game->work = g_new0(Work, (size_t)game->slot_count * LANE_COUNT);
    for (size_t i = 0; i < LANE_COUNT; i++)
        game->lanes[i] = (Lane){ game, &game->work[i * game->slot_count] };
}

static void
bind(Game *game)
{
    static const char *const lanes[LANE_COUNT] = { "Legs", "Hands", "Voice" };
    const bw_binding bindings[] = {
        BW_BINDING(.name = "Act", .signature = "int id, int length", .tick = act, .user = game,
                   .concurrent = true),
        BW_BINDING(.name = "Has", .signature = "Key key", .tick = has, .user = game,
                   .concurrent = true),
        BW_BINDING(.name = "Level", .signature = "Key key, return float", .tick = level,
                   .user = game, .concurrent = true),
    };

    for (size_t i = 0; i < G_N_ELEMENTS(bindings); i++)
        require(game, bw_world_bind(game->world, &bindings[i]));
    for (size_t i = 0; i < LANE_COUNT; i++) {
        const bw_binding binding =
            BW_BINDING(.name = lanes[i], .signature = "int id, int length", .tick = act_in_lane,
                       .halt = halt_lane, .user = &game->lanes[i]);

        require(game, bw_world_bind(game->world, &binding));
    }
}

static void *
create(const Workload *workload)
{
    Game *game = g_new0(Game, 1);
    bw_program *program = compile(bench_path(workload->tree));
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    game->workload = workload;
    game->seed = FIRST_SEED;
    def.agent_hint = workload->agents;
    def.allocator = (bw_allocator){ allocate, release, &game->usage };
    def.on_fault = on_fault;
    require(game, bw_world_create(&def, &game->world));
    require(game, bw_world_link(game->world, program));
    bind(game);
    bw_program_release(program);
    game->hit = bw_world_find_event(game->world, "Hit", "int kind, int amount");
    spawn(game);
    return game;
}

static void *
create_singly(const Workload *workload)
{
    Game *game = create(workload);

    game->singly = true;
    return game;
}

static void
deliver_events(Game *game, uint32_t count)
{
    const uint32_t agents = game->workload->agents;
    uint32_t seed = game->seed;
    bw_value fields[2];

    while (count-- > 0) {
        const bw_agent_id agent = game->active[draw(&seed) % agents];

        fields[0].integer = (int32_t)(draw(&seed) % 4);
        fields[1].integer = (int32_t)(draw(&seed) % 100);
        bw_agent_deliver(game->world, agent, game->hit, fields);
    }
    game->seed = seed;
}

/* As a game's sensors do: each gathers its readings, and writes them together. */
static void
run_frame(Game *game)
{
    const uint32_t active = game->workload->active;
    uint32_t seed = game->seed;

    game->frame++;
    for (uint32_t i = 0; i < active / 8; i++) {
        const bw_agent_id agent = game->active[draw(&seed) % active];
        Readings *readings = &game->readings[draw(&seed) % KEY_COUNT];
        const uint32_t at = readings->count++;

        readings->agents[at] = agent;
        readings->values[at].integer = (int32_t)(draw(&seed) % 100);
    }
    game->seed = seed;
#pragma GCC unroll 8
    for (Key key = 0; key <= KEY_MEDKIT; key++) {
        const Readings readings = game->readings[key];

        for (Reading *at = readings.values; at < readings.values + readings.count; at++) {
            const bw_value value = value_of(key, (uint32_t)at->integer);

            if (key >= KEY_VISIBLE)
                at->boolean = value.boolean;
            else
                at->integer = value.integer;
        }
        require(game, bw_agents_set(game->world, readings.agents, readings.count, game->keys[key],
                                    readings.values, sizeof *readings.values));
        game->readings[key].count = 0;
    }
    require(game, bw_world_update(game->world, 1));
}

static void
run_frame_singly(Game *game)
{
    const uint32_t active = game->workload->active;
    uint32_t seed = game->seed;

    game->frame++;
    for (uint32_t i = 0; i < active / 8; i++) {
        const bw_agent_id agent = game->active[draw(&seed) % active];
        const Key key = draw(&seed) % KEY_COUNT;

        sense(game, agent, key, draw(&seed) % 100);
    }
    game->seed = seed;
    require(game, bw_world_update(game->world, 1));
}

/* The sensors are the game's own, so the world hears nothing of a write. */
static void
run_host_frame(Game *game)
{
    const uint32_t active = game->workload->active;
    uint32_t seed = game->seed;

    game->frame++;
    for (uint32_t i = 0; i < active / 8; i++) {
        const bw_agent_id agent = game->active[draw(&seed) % active];
        const Key key = draw(&seed) % KEY_COUNT;

        set_level(&game->senses[agent.slot], key, draw(&seed) % 100);
    }
    game->seed = seed;
    require(game, bw_world_update(game->world, 1));
}

static void
advance(void *state, uint32_t count)
{
    Game *game = state;

    if (game->workload->tree == TREE_EVENTS) {
        deliver_events(game, count);
        return;
    }
    while (count-- > 0) {
        if (game->senses)
            run_host_frame(game);
        else if (game->singly)
            run_frame_singly(game);
        else
            run_frame(game);
    }
}

static uint32_t
checksum(void *state)
{
    const Game *game = state;
    uint32_t sum = 0;

    for (uint32_t i = 0; i < game->slot_count * LANE_COUNT; i++)
        sum += game->work[i].hash;
    return sum;
}

static void
destroy(void *state)
{
    Game *game = state;

    bw_world_destroy(game->world);
    for (Key key = 0; key <= KEY_MEDKIT; key++) {
        g_free(game->readings[key].agents);
        g_free(game->readings[key].values);
    }
    g_free(game->active);
    g_free(game->work);
    g_free(game->senses);
    g_free(game);
}

Usage
bench_vm_usage(const void *state)
{
    return ((const Game *)state)->usage;
}

bw_world *
bench_vm_world(const void *state)
{
    return ((const Game *)state)->world;
}

const Implementation bench_vm = { "vm", ~0U, create, advance, checksum, destroy };
const Implementation bench_singly = { "singly", 1U << TREE_GUARD, create_singly,
                                      advance,  checksum,         destroy };
