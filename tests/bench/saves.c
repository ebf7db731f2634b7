/* The time of a save and of a load, for 10,000 agents, for as many guards in a scene, and for two
   samples in full swing. Each load goes into the world as it is one update after the save.
   Navigation's tiles are not in the times. */
#include "emit/compile.h"
#include "run/level.h"
#include "support/support.h"

#include <brickwork/save.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 101,
    AGENTS = 10000
};

typedef struct {
    bw_world *world;
    bw_program *program;
    BwLevel *level; /* Or NULL. */
} Game;

static void
require(const Game *game, bw_result result)
{
    if (result != BW_OK)
        g_error("%s", game->world ? bw_world_error(game->world) : "There is no world");
}

static Game
open_game(const char *path)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load(path, diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    const bw_world_def def = BW_WORLD_DEF_DEFAULT;
    Game game = { 0 };

    if (!bytes || bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                                  &game.program, NULL) != BW_OK)
        g_error("%s does not compile", path);
    require(&game, bw_world_create(&def, &game.world));
    return game;
}

static void
update(const Game *game)
{
    if (!game->level)
        require(game, bw_world_update(game->world, 0.1));
    else if (!bw_level_update(game->level, 0.1))
        g_error("%s", bw_level_error(game->level));
}

static double
milliseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int
compare(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static void
print_times(const char *what, double *times)
{
    qsort(times, ROUNDS, sizeof *times, compare);
    printf("  %-20s %7.3f ms, at best %.3f\n", what, times[ROUNDS / 2], times[0]);
}

static void
measure(const char *name, Game game, int warm_up)
{
    double saves[ROUNDS], loads[ROUNDS], plain[ROUNDS], first[ROUNDS];
    const void *bytes;
    size_t size;

    while (warm_up-- > 0)
        update(&game);
    for (int round = 0; round < ROUNDS; round++) {
        const double start = milliseconds();
        require(&game, bw_world_save(game.world, NULL, &bytes, &size));

        const double saved = milliseconds();
        update(&game);

        const double updated = milliseconds();
        require(&game, bw_world_load(game.world, bytes, size, NULL));

        const double loaded = milliseconds();
        update(&game);
        first[round] = milliseconds() - loaded;
        saves[round] = saved - start;
        plain[round] = updated - saved;
        loads[round] = loaded - updated;
    }
    printf("%s: %zu bytes\n", name, size);
    print_times("save", saves);
    print_times("load", loads);
    print_times("update after a load", first);
    print_times("any other update", plain);
    bw_world_destroy(game.world);
    bw_level_free(game.level);
    bw_program_release(game.program);
}

static bw_status
act(bw_call *call G_GNUC_UNUSED, void *random)
{
    return g_rand_int_range(random, 0, 8) ? BW_RUNNING : BW_SUCCESS;
}

/* The guards of the main benchmark, spread over their branches. */
static Game
open_crowd(GRand *random)
{
    static const char *const keys[] = { "hp", "ammo", "stamina" };
    const Game game = open_game(SOURCE_FOLDER "/tests/bench/guard.xml");
    bw_agent_id agent;

    require(&game, bw_world_link(game.world, game.program));
    require(&game, bw_world_bind(game.world, &(bw_binding)BW_BINDING(.name = "Act", .tick = act,
                                                                     .user = random)));
    for (int i = 0; i < AGENTS; i++) {
        require(&game, bw_agent_spawn(game.world,
                                      &(bw_agent_def)BW_AGENT_DEF(.tree = bw_world_find_tree(
                                                                      game.world, NULL)),
                                      &agent));
        for (gsize k = 0; k < G_N_ELEMENTS(keys); k++)
            require(&game, bw_agent_set(game.world, agent,
                                        bw_world_find_variable(game.world, keys[k], "int"),
                                        (bw_value){ .integer = g_rand_int_range(random, 0, 100) }));
        require(&game, bw_agent_set(game.world, agent,
                                    bw_world_find_variable(game.world, "visible", "bool"),
                                    (bw_value){ .boolean = g_rand_boolean(random) }));
    }
    return game;
}

static Game
open_level(const char *path)
{
    Game game = open_game(path);

    game.level = bw_level_new(game.world);
    if (bw_scene_add(bw_level_scene(game.level), game.program) != BW_OK ||
        !bw_level_switch(game.level, NULL, TRUE))
        g_error("%s", bw_scene_error(bw_level_scene(game.level)));
    return game;
}

/* 5 m apart, so that each has partners, and with a target for each 60. */
static Game
open_garrison(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GString) brick =
        g_string_new("<brick format='1' layer='mission'><import href='brickwork:perception'/>"
                     "<tree name='Watch'><WaitUntil test='awareness == detected'/></tree>");

    for (int i = 0; i < AGENTS; i++) {
        g_string_append_printf(brick,
                               "<entity id='g%d' type='Guard' tree='Watch' position='%d %d 0'/>", i,
                               i % 100 * 5, i / 100 * 5);
        if (i % 60 == 0)
            g_string_append_printf(brick, "<entity id='t%d' type='Target' position='%d %d 0'/>", i,
                                   i % 100 * 5 + 2, i / 100 * 5);
    }
    g_string_append(brick, "</brick>");
    return open_level(bw_scratch_write(scratch, "garrison.brick.xml", brick->str));
}

int
main(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    printf("Medians of %d rounds, in CPU time.\n", ROUNDS);
    measure("10,000 agents", open_crowd(random), 20);
    measure("10,000 guards in a scene", open_garrison(), 20);
    measure("samples/stealth",
            open_level(SOURCE_FOLDER "/samples/stealth/scenes/careless.brick.xml"), 100);
    measure("samples/household", open_level(SOURCE_FOLDER "/samples/household/household.brick.xml"),
            600);
    return 0;
}
