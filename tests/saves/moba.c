/* samples/moba with its C host and Lua nodes. The game's own part of the save is its Arena. */
#include "arena.h"
#include "game.h"

#include <brickwork/lua.h>

typedef struct {
    Arena arena;
    bw_lua *lua;
    GString *story;
} Match;

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node G_GNUC_UNUSED, const char *text)
{
    g_string_append_printf(((Match *)user)->story, "%u logs %s\n", agent.slot, text);
}

static void
on_fault(void *user G_GNUC_UNUSED, const bw_fault *fault)
{
    g_error("%s", fault->message);
}

static uint64_t
save_unit(void *arena, bw_entity_id entity G_GNUC_UNUSED, void *unit)
{
    return (uint64_t)((Unit *)unit - ((Arena *)arena)->units);
}

static void *
load_unit(void *arena, bw_entity_id entity G_GNUC_UNUSED, uint64_t index)
{
    return &((Arena *)arena)->units[index];
}

static void
open_match(Match *match, uint64_t seed)
{
    g_autofree char *program_path = bw_test_build_path("samples/moba/moba.bwc");
    g_autofree char *script_path = bw_test_source_path("samples/moba/shop.lua");
    g_autoptr(GBytes) bytecode = read_bytes(program_path), script = read_bytes(script_path);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    Arena *arena = &match->arena;
    bw_program *program;

    def.seed = seed;
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = match;
    match->story = g_string_new(NULL);
    arena->quiet = true;
    assert_ok(bw_world_create(&def, &arena->world));
    assert_ok(bw_lua_create(arena->world, NULL, &match->lua));
    assert_ok(bw_lua_load(match->lua, "shop.lua", g_bytes_get_data(script, NULL),
                          g_bytes_get_size(script)));
    assert_ok(bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                              &program, NULL));
    assert_ok(bw_world_link(arena->world, program));
    bw_program_release(program);
    g_assert_true(arena_bind_nodes(arena));
    arena_find_names(arena);
}

static void
close_match(Match *match)
{
    bw_world_destroy(match->arena.world);
    bw_lua_destroy(match->lua);
    g_string_free(match->story, TRUE);
}

/* The hash is of each unit's place and life in each frame. */
static void
play_frames(Match *match, int frames)
{
    for (; frames > 0 && !match->arena.over; frames--) {
        arena_run_frame(&match->arena);
        g_string_append_printf(match->story, "%" G_GINT64_MODIFIER "x\n", match->arena.hash);
    }
}

void
resume_moba(void)
{
    g_autoptr(GBytes) arena = read_bytes("arena"), save = read_bytes("game.save");
    Match match = { .arena = *(const Arena *)g_bytes_get_data(arena, NULL) };

    open_match(&match, 0);
    load_world(match.arena.world, save,
               &(bw_save_hooks)BW_SAVE_HOOKS(.load_data = load_unit, .user = &match.arena));
    play_frames(&match, 9000);
    g_assert_cmpint(fputs(match.story->str, stdout), >=, 0);
    close_match(&match);
}

static void
check_seed(const char *level, guint32 seed)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *self = bw_test_build_path("tests/saves/test-saves");
    Match match = { 0 };
    bw_agent_id agent;

    open_match(&match, seed);
    assert_ok(bw_agent_spawn(
        match.arena.world,
        &(bw_agent_def)BW_AGENT_DEF(.tree = bw_world_find_tree(match.arena.world, level)), &agent));
    play_frames(&match, g_rand_int_range(random, 1, g_str_equal(level, "Match") ? 600 : 200));
    g_assert_false(match.arena.over);

    g_autoptr(GBytes) save =
        save_world(match.arena.world,
                   &(bw_save_hooks)BW_SAVE_HOOKS(.save_data = save_unit, .user = &match.arena));
    bw_scratch_write_bytes(scratch, "game.save", g_bytes_get_data(save, NULL),
                           g_bytes_get_size(save));
    bw_scratch_write_bytes(scratch, "arena", &match.arena, sizeof match.arena);
    g_string_truncate(match.story, 0);
    play_frames(&match, 9000);
    g_assert_true(match.arena.over);

    g_autoptr(BwOutcome) resumed =
        bw_test_spawn(scratch, (const char *const[]){ self, "--resume", "moba", NULL });
    bw_assert_status(resumed, 0);
    assert_same_story(resumed->out, match.story->str);
    close_match(&match);
}

static void
test_level(gconstpointer level)
{
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 50 : 2); seed++)
        check_seed(level, seed);
}

void
add_moba_tests(void)
{
    g_test_add_data_func("/new-process/samples/moba/match", "Match", test_level);
    g_test_add_data_func("/new-process/samples/moba/tutorial", "Tutorial", test_level);
}
