/* The workloads' game, on the walker. */
#include "walker.h"

#include <string.h>

typedef struct Game Game;

typedef struct {
    Game *game;
    Work *work;
} Lane;

struct Game {
    const Workload *workload;
    BwUnit *unit;
    Behavior *behavior;
    Host hosts[7];
    Lane lanes[LANE_COUNT];
    Work *work; /* By the lane, and then by the agent. */
    Senses *senses;
    Value *variables;
    Progress *progress;
    uint32_t keys[KEY_COUNT];
    uint32_t seed, frame;
};

static bw_status
act(Call *call, void *user)
{
    const Lane *lane = user;

    return work_on(&lane->work[call->agent], (uint32_t)call->ports[0].integer,
                   (uint32_t)call->ports[1].integer, lane->game->frame)
               ? BW_SUCCESS
               : BW_RUNNING;
}

static void
halt_lane(Call *call, void *user)
{
    break_off(&((const Lane *)user)->work[call->agent]);
}

static bw_status
level(Call *call, void *user)
{
    const Game *game = user;

    call->result.number =
        ask(&game->work[call->agent], &game->senses[call->agent], (Key)call->ports[0].integer);
    return BW_SUCCESS;
}

static bw_status
has(Call *call, void *user)
{
    level(call, user);
    return call->result.number != 0 ? BW_SUCCESS : BW_FAILURE;
}

static Walk
walk_of(const Game *game, uint32_t agent)
{
    return (Walk){ agent, game->frame,
                   &game->variables[(size_t)agent * game->behavior->variables->len],
                   &game->progress[(size_t)agent * game->behavior->node_count] };
}

static void
sense(Game *game, uint32_t agent, Key key, uint32_t v)
{
    set_level(&game->senses[agent], key, v);
    if (game->workload->tree == TREE_HOST)
        return;

    const float number = game->senses[agent].levels[key];
    walk_of(game, agent).variables[game->keys[key]] = key == KEY_DIST || key == KEY_NOISE
                                                          ? (Value){ .number = number }
                                                          : (Value){ (int32_t)number };
}

static void
spawn(Game *game)
{
    const Workload *workload = game->workload;
    const GPtrArray *variables = game->behavior->variables;

    for (Key key = 0; key <= KEY_MEDKIT; key++)
        game->keys[key] = behavior_find(game->behavior, bench_key_names[key]);
    for (uint32_t i = 0; i < workload->agents; i++) {
        Value *value = walk_of(game, i).variables;

        BW_EACH(const BwVariable, variable, variables) {
            if (variable->initial)
                memcpy(value, variable->initial->words, sizeof *value);
            value++;
        }
        if (workload->tree == TREE_EVENTS || i % (workload->agents / workload->active) != 0)
            continue;
        walk_of(game, i).variables[behavior_find(game->behavior, "rest")].number = ACTIVE_REST;
        for (Key key = 0; key <= KEY_MEDKIT; key++)
            sense(game, i, key, draw(&game->seed) % 100);
    }
}

static void *
create(const Workload *workload)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    const size_t agents = workload->agents;
    Game *game = g_new(Game, 1);

    *game = (Game){
        .workload = workload,
        .unit = bw_unit_load(bench_path(workload->tree), diagnostics),
        .hosts = { { "Act", act, NULL, &game->lanes[0] },
                   { "Legs", act, halt_lane, &game->lanes[0] },
                   { "Hands", act, halt_lane, &game->lanes[1] },
                   { "Voice", act, halt_lane, &game->lanes[2] },
                   { "Has", has, NULL, game },
                   { "Level", level, NULL, game } },
        .work = g_new0(Work, agents * LANE_COUNT),
        .senses = g_new0(Senses, agents),
        .seed = FIRST_SEED,
    };
    if (bw_unit_has_errors(game->unit))
        bench_fail(bench_path(workload->tree), "does not compile");
    for (size_t i = 0; i < LANE_COUNT; i++)
        game->lanes[i] = (Lane){ game, &game->work[i * agents] };
    game->behavior =
        behavior_new(game->unit,
                     workload->tree == TREE_EVENTS ? bw_unit_find_node(game->unit, "React")
                                                   : bw_unit_main_tree(game->unit),
                     game->hosts);
    game->variables = g_new0(Value, agents * game->behavior->variables->len);
    game->progress = g_new0(Progress, agents * game->behavior->node_count);
    spawn(game);
    return game;
}

static void
deliver_event(Game *game)
{
    const Walk walk = walk_of(game, draw(&game->seed) % game->workload->agents);

    walk.variables[0].integer = (int32_t)(draw(&game->seed) % 4);
    walk.variables[1].integer = (int32_t)(draw(&game->seed) % 100);
    walk_tick(&walk, game->behavior->root);
}

static void
run_frame(Game *game)
{
    const uint32_t agents = game->workload->agents, active = game->workload->active;

    game->frame++;
    for (uint32_t i = 0; i < active / 8; i++) {
        const uint32_t agent = draw(&game->seed) % active * (agents / active);
        const Key key = draw(&game->seed) % KEY_COUNT;

        sense(game, agent, key, draw(&game->seed) % 100);
    }
    for (uint32_t i = 0; i < agents; i++) {
        const Walk walk = walk_of(game, i);

        walk_tick(&walk, game->behavior->root);
    }
}

static void
advance(void *state, uint32_t count)
{
    Game *game = state;

    while (count-- > 0) {
        if (game->workload->tree == TREE_EVENTS)
            deliver_event(game);
        else
            run_frame(game);
    }
}

static uint32_t
checksum(void *state)
{
    const Game *game = state;
    uint32_t sum = 0;

    for (uint32_t i = 0; i < game->workload->agents * LANE_COUNT; i++)
        sum += game->work[i].hash;
    return sum;
}

static void
destroy(void *state)
{
    Game *game = state;

    behavior_free(game->behavior);
    bw_unit_free(game->unit);
    g_free(game->work);
    g_free(game->senses);
    g_free(game->variables);
    g_free(game->progress);
    g_free(game);
}

const Implementation bench_walker = { "walker", ~0U, create, advance, checksum, destroy };
