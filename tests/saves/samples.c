/* Each sample, saved at a random update, goes on in a new process as if it had not been. */
#include "game.h"

#include <core/format.h>

#define SURVEY_EVERY 25

typedef struct {
    const char *path;
    guint updates; /* In which all of its story is told. */
} Sample;

static const Sample samples[] = {
    { "samples/embed/courier.xml", 200 },
    { "samples/guard/guard.xml", 600 },
#ifdef BW_HAVE_NAVIGATION
    { "samples/household/evening.brick.xml", 1000 },
    { "samples/household/household.brick.xml", 2000 },
    { "samples/mansion/gala.brick.xml", 200 },
    { "samples/mansion/heist.brick.xml", 300 },
    { "samples/mansion/winter.brick.xml", 200 },
    { "samples/stealth/heist.brick.xml", 300 },
    { "samples/stealth/scenes/bottle.brick.xml", 400 },
    { "samples/stealth/scenes/careful.brick.xml", 400 },
    { "samples/stealth/scenes/careless.brick.xml", 400 },
    { "samples/stealth/scenes/cornered.brick.xml", 400 },
    { "samples/stealth/scenes/takedown.brick.xml", 500 },
    { "samples/stealth/scenes/terrace.brick.xml", 400 },
    { "samples/stealth/scenes/traces.brick.xml", 500 },
#endif
};

/* With `saves`, it keeps each of `stops`, which ascend, and turns that into its place in the story.
 */
static void
play(Game *game, guint32 seed, guint updates, GArray *stops, GPtrArray *saves)
{
    for (guint now; (now = (guint)(bw_world_time(game->world) / 100000)) < updates;) {
        game_meddle(game, seed);
        while (saves && saves->len < stops->len && g_array_index(stops, gsize, saves->len) == now) {
            g_array_index(stops, gsize, saves->len) = game->story->len;
            g_ptr_array_add(saves, save_world(game->world, NULL));
        }
        if (now % SURVEY_EVERY == 0)
            game_survey(game);
        game_run(game, 1);
    }
}

/* What no question reaches must be the same too. */
static void
conclude(Game *game)
{
    g_autoptr(GBytes) end = save_world(game->world, NULL);

    game_survey(game);
    g_string_append_printf(game->story, "ends as %08x\n",
                           bw_crc32(g_bytes_get_data(end, NULL), g_bytes_get_size(end)));
}

void
resume_sample(guint32 seed, guint updates, gboolean traced)
{
    g_autoptr(GBytes) bytecode = read_bytes("game.bwc"), save = read_bytes("game.save");
    g_autoptr(Game) game = game_new(bytecode, seed + 1);

    load_world(game->world, save, NULL);
    g_assert_cmpstr(game->changes->str, ==, "");
    if (traced)
        game_trace(game);
    /* The player has had its turn before the save. */
    if (bw_world_time(game->world) / 100000 % SURVEY_EVERY == 0)
        game_survey(game);
    game_run(game, 1);
    play(game, seed, updates, NULL, NULL);
    conclude(game);
    g_assert_cmpint(fputs(game->story->str, stdout), >=, 0);
}

static int
compare_sizes(gconstpointer one, gconstpointer other)
{
    return (*(const gsize *)one > *(const gsize *)other) -
           (*(const gsize *)one < *(const gsize *)other);
}

static void
check_seed(const Sample *sample, GBytes *bytecode, guint32 seed, guint count)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(gsize));
    g_autoptr(GPtrArray) saves = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(Game) game = game_new(bytecode, seed);
    /* Agents sleep only without a tracer. */
    const gboolean traced = seed % 2;
    g_autofree char *self = bw_test_build_path("tests/saves/test-saves");
    g_autofree char *job = g_strdup_printf("%u %u %d", seed, sample->updates, traced);

    while (stops->len < count) {
        const gsize stop = (gsize)g_rand_int_range(random, 1, (int)sample->updates * 3 / 4);

        g_array_append_val(stops, stop);
    }
    g_array_sort(stops, compare_sizes);
    game_start(game);
    if (traced)
        game_trace(game);
    play(game, seed, sample->updates, stops, saves);
    conclude(game);
    bw_scratch_write_bytes(scratch, "game.bwc", g_bytes_get_data(bytecode, NULL),
                           g_bytes_get_size(bytecode));
    for (guint i = 0; i < count; i++) {
        bw_scratch_write_bytes(scratch, "game.save", g_bytes_get_data(saves->pdata[i], NULL),
                               g_bytes_get_size(saves->pdata[i]));

        g_autoptr(BwOutcome) resumed =
            bw_test_spawn(scratch, (const char *const[]){ self, "--resume", job, NULL });
        bw_assert_status(resumed, 0);
        assert_same_story(resumed->out, game->story->str + g_array_index(stops, gsize, i));
    }
}

static void
test_sample(gconstpointer data)
{
    const Sample *sample = data;
    g_autoptr(GBytes) bytecode = compile_file(sample->path);

    for (guint32 round = 0; round < (g_test_thorough() ? 4 : 1); round++)
        check_seed(sample, bytecode, (guint32)(sample - samples) + 101 * round,
                   g_test_thorough() ? 8 : 1);
}

void
add_sample_tests(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *name = g_strconcat("/new-process/", samples[i].path, NULL);

        g_test_add_data_func(name, &samples[i], test_sample);
    }
}
