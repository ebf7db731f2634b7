/* The time from the save of a file until each of 10,000 agents has acted on the edit, by the code
   of `run --watch`, in a world that is updated 60 times a second. */
#include "run/reload/recompiler.h"
#include "run/reload/reloader.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 41,
    AGENTS = 10000,
    FRAME_MS = 16
};

typedef struct {
    const char *name;
    const char *old, *new; /* The edit of guard.xml, which every other round takes back. */
    gboolean is_level;
} Scenario;

static const Scenario scenarios[] = {
    { "a port of every action", " length=\"", " length=\"-", FALSE },
    { "every action replaced", "<Act id=\"", "<Do id=\"-", FALSE },
    { "the same, in a level", "<Act id=\"", "<Do id=\"-", TRUE },
};

typedef struct {
    bw_world *world;
    BwLevel *level;
    BwReloader *reloader;
    BwLoaded *loaded;
    guint calls[2]; /* In the latest update: of the original, and of the edited tree. */
    gint64 compiled_at, replaced_at, updated_at;
} Game;

static bw_status
act(bw_call *call, void *user)
{
    ((Game *)user)->calls[call->ports[0].integer < 0 || call->ports[1].integer < 0]++;
    return BW_RUNNING;
}

static void
on_change(void *user, const bw_change_report *change)
{
    bw_reloader_hear(((Game *)user)->reloader, change);
}

static void
on_recompiled(BwLoaded *loaded, BwDiagnostics *diagnostics, gpointer user)
{
    Game *game = user;

    game->compiled_at = g_get_monotonic_time();
    g_assert(loaded->program && bw_diagnostics_error_count(diagnostics) == 0);

    g_auto(GStrv) changes =
        bw_reloader_replace(game->reloader, loaded->program, loaded->unit, NULL);
    g_assert(changes);
    bw_loaded_free(game->loaded);
    game->loaded = loaded;
    game->replaced_at = g_get_monotonic_time();
}

static gboolean
on_frame(gpointer user)
{
    Game *game = user;

    game->calls[0] = game->calls[1] = 0;
    if (game->level ? !bw_level_update(game->level, FRAME_MS / 1e3)
                    : bw_world_update(game->world, FRAME_MS / 1e3) != BW_OK)
        g_error("An update failed");
    game->updated_at = g_get_monotonic_time();
    return G_SOURCE_CONTINUE;
}

static const char *
write_level(BwScratch *scratch)
{
    g_autoptr(GString) text =
        g_string_new("<brick format='1' layer='mission'><import href='guard.xml'/>\n");

    for (int i = 0; i < AGENTS; i++)
        g_string_append_printf(text, "<entity id='g%d' tree='Guard' position='%d %d 0'/>\n", i,
                               i % 100, i / 100);
    return bw_scratch_write(scratch, "main.brick.xml", g_string_append(text, "</brick>")->str);
}

/* Returns its mocks, which wrap the two actions as they would a script. */
static BwMocks *
start(Game *game, const BwLoadRequest *request)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.on_change = on_change;
    def.user = game;
    game->loaded = bw_loaded_new(request, diagnostics);
    if (!game->loaded->program || bw_world_create(&def, &game->world) != BW_OK)
        g_error("%s does not start", request->path);

    bw_program *program = game->loaded->program;
    BwMocks *mocks = bw_mocks_new(program);
    bw_world_bind(game->world, &(bw_binding)BW_BINDING(.name = "Act", .tick = act, .user = game));
    bw_world_bind(game->world, &(bw_binding)BW_BINDING(.name = "Do", .tick = act, .user = game));
    if (bw_program_is_level(program)) {
        game->level = bw_level_new(game->world);
        bw_level_start(game->level, program, mocks, NULL);
    } else {
        bw_world_link(game->world, program);
        bw_mocks_bind(mocks, game->world);
    }
    for (int i = 0; !game->level && i < AGENTS; i++) {
        const bw_agent_def agent = BW_AGENT_DEF(.tree = bw_world_find_tree(game->world, "Guard"));

        bw_agent_spawn(game->world, &agent, &(bw_agent_id){ 0 });
    }
    game->reloader = bw_reloader_new(game->world, game->level, mocks, program, game->loaded->unit,
                                     request->path);
    on_frame(game);
    g_assert(game->calls[0] == AGENTS);
    return mocks;
}

static int
compare(const void *one, const void *other)
{
    return (*(const gint64 *)one > *(const gint64 *)other) -
           (*(const gint64 *)one < *(const gint64 *)other);
}

static void
print_times(const char *what, gint64 *times)
{
    const int middle = ROUNDS / 2;

    qsort(times, ROUNDS, sizeof *times, compare);
    printf("  %-24s %6.1f ms, from %.1f to %.1f\n", what, (double)times[middle] / 1e3,
           (double)times[0] / 1e3, (double)times[ROUNDS - 1] / 1e3);
}

/* So that saves fall anywhere between two frames, and between two looks at the files. */
static void
idle(gint64 microseconds)
{
    for (const gint64 end = g_get_monotonic_time() + microseconds; g_get_monotonic_time() < end;) {
        g_main_context_iteration(NULL, FALSE);
        g_usleep(200);
    }
}

static void
measure(const Scenario *scenario, const char *original)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GString) edited = g_string_new(original);
    const char *path = bw_scratch_write(scratch, "guard.xml", original);
    const BwLoadRequest request = { .path = scenario->is_level ? write_level(scratch) : path };
    gint64 whole[ROUNDS], noticing[ROUNDS], compiling[ROUNDS], replacing[ROUNDS];
    Game game = { 0 };
    BwMocks *mocks = start(&game, &request);
    BwRecompiler *recompiler = bw_recompiler_new(&request, game.loaded, on_recompiled, &game);
    const guint frames = g_timeout_add(FRAME_MS, on_frame, &game);

    g_string_replace(edited, scenario->old, scenario->new, 0);
    for (int round = 0; round < ROUNDS; round++) {
        const gboolean edits = round % 2 == 0;

        idle(g_random_int_range(20000, 60000));

        const gint64 saved_at = g_get_monotonic_time(), real_start = g_get_real_time();
        g_file_set_contents_full(path, edits ? edited->str : original, -1,
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
        while (game.calls[edits] < AGENTS)
            g_main_context_iteration(NULL, TRUE);
        whole[round] = game.updated_at - saved_at;
        noticing[round] = game.loaded->read_at - real_start;
        compiling[round] = game.compiled_at - saved_at - noticing[round];
        replacing[round] = game.replaced_at - game.compiled_at;
    }
    printf("%s\n", scenario->name);
    print_times("from save to behavior", whole);
    print_times("writing and noticing", noticing);
    print_times("compiling", compiling);
    print_times("replacing", replacing);
    g_source_remove(frames);
    bw_recompiler_free(recompiler);
    bw_world_destroy(game.world);
    bw_level_free(game.level);
    bw_mocks_free(mocks);
    bw_reloader_free(game.reloader);
    bw_loaded_free(game.loaded);
}

int
main(void)
{
    g_autofree char *guard = NULL;

    if (!g_file_get_contents(BENCH_FOLDER "/guard.xml", &guard, NULL, NULL))
        g_error("There is no guard.xml");

    g_autoptr(GString) original = g_string_new(guard);
    g_string_replace(original, "<tree ",
                     "<action name='Do'><in name='id' type='int'/><in name='length' "
                     "type='int'/></action><tree ",
                     1);
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++)
        measure(&scenarios[i], original->str);
    return 0;
}
