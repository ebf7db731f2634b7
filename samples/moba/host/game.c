/* One level, from an empty world to its winner. */
#include "tools.h"

#include <brickwork/lua.h>
#include <inttypes.h>
#include <stdio.h>

/* A level that its designer has left without an end must not hang the program. */
#define MOST_FRAMES 9000
#define FRAMES_PER_MAP 50

static void
on_log(void *arena, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    (void)agent, (void)node;
    arena_say(arena, text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    Arena *arena = user;

    arena->faults++;
    fprintf(stderr, "%s:%" PRIu32 ": %s: %s\n", fault->node->file, fault->node->line,
            fault->node->name, fault->message);
}

static bool
start_level(Arena *arena, bw_program *program, const char *name)
{
    bw_agent_id level;

    if (bw_world_link(arena->world, program) != BW_OK || !arena_bind_nodes(arena))
        return false;
    arena_find_names(arena);

    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(arena->world, name));
    return bw_agent_spawn(arena->world, &def, &level) == BW_OK;
}

static void
run_level(Arena *arena, Tools *tools, const Rules *rules)
{
    for (int frame = 1; frame <= MOST_FRAMES && !arena->over; frame++) {
        tools_pause_between_frames(tools, rules);
        arena_run_frame(arena);
        if (rules->map && (frame % FRAMES_PER_MAP == 0 || arena->over))
            arena_draw(arena);
    }
    /* The last frame can hit a breakpoint too. */
    tools_pause_between_frames(tools, rules);

    const int seconds = (int)(bw_world_time(arena->world) / 1000000);
    const char *winner = arena->winner == moba_Team_Blue ? "Blue" : "Red";
    printf("Seed %" PRIu64 ": %s wins after %d:%02d, course %016" PRIx64 "\n", rules->seed,
           arena->over ? winner : "nobody", seconds / 60, seconds % 60, arena->hash);
}

bool
play(bw_program *program, const char *script, size_t script_size, const Rules *rules)
{
    Arena arena = { .quiet = rules->quiet, .hash = 0xCBF29CE484222325U };
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_lua *lua = NULL;
    Tools tools = { 0 };

    def.seed = rules->seed;
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = &arena;
    if (bw_world_create(&def, &arena.world) != BW_OK ||
        bw_lua_create(arena.world, NULL, &lua) != BW_OK)
        fputs("There is not enough memory.\n", stderr);
    else if (bw_lua_load(lua, "shop.lua", script, script_size) != BW_OK)
        fprintf(stderr, "%s\n", bw_lua_error(lua));
    else if (!start_level(&arena, program, rules->level))
        fprintf(stderr, "%s\n", bw_world_error(arena.world));
    else if (tools_start(&tools, &arena, rules))
        run_level(&arena, &tools, rules);

    const bool recorded = tools_finish(&tools, rules);
    /* In this order, as the world halts the Lua nodes that still run. */
    bw_world_destroy(arena.world);
    bw_lua_destroy(lua);
    return arena.over && arena.faults == 0 && recorded;
}
