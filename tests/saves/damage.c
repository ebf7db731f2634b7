/* Saves whose modules' parts are damaged under a checksum that fits, and memory that runs out. */
#include "game.h"

#include <core/format.h>
#include <string.h>

gsize
find_part(GBytes *save, const char *name)
{
    const char *bytes = g_bytes_get_data(save, NULL);
    gsize at = g_bytes_get_size(save) / 4 - 4;

    while (memcmp(bytes + 4 * at, name, strlen(name) + 1) != 0)
        g_assert_cmpuint(--at, >, 0);
    return at - 1;
}

void
seal_save(guint32 *words, gsize count)
{
    words[2] = GUINT32_TO_LE((guint32)(4 * count));
    words[3] = GUINT32_TO_LE(bw_crc32((guint8 *)(words + 4), 4 * (count - 4)));
}

static guint32
draw_word(GRand *random, const guint32 *words, gsize first, gsize count, guint32 old)
{
    /* Among them: the largest float, its negative, infinity, and 1e20. */
    static const guint32 edges[] = { 0x7f7fffff, 0xff7fffff, 0x7f800000, 0x60ad78ec,
                                     0x7fffffff, 0x80000000, 0xffffffff, 0xfffffffe };

    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        return g_rand_int(random);
    case 1:
        return edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))];
    case 2:
        return old ^ 1U << g_rand_int_range(random, 0, 8);
    case 3:
        return GUINT32_FROM_LE(words[g_rand_int_range(random, (int)first, (int)count)]);
    default:
        return (guint32)g_rand_int_range(random, 0, 18);
    }
}

static void
test_mutations(void)
{
    g_autoptr(GBytes) bytecode = compile_inn(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_autoptr(Game) game = busy_inn(bytecode);
    g_autoptr(GBytes) save = save_world(game->world, NULL), before = g_bytes_ref(save);
    const gsize size = g_bytes_get_size(save), count = size / 4,
                first = find_part(save, "perception");
    guint accepted = 0, rounds = g_test_thorough() ? 100000 : 1000;

    for (guint round = 0; round < rounds; round++) {
        g_autofree guint32 *words = g_memdup2(g_bytes_get_data(save, NULL), size);

        for (int i = g_rand_int_range(random, 1, 5); i > 0; i--) {
            guint32 *word = &words[g_rand_int_range(random, (int)first, (int)count)];

            *word = GUINT32_TO_LE(draw_word(random, words, first, count, GUINT32_FROM_LE(*word)));
        }
        seal_save(words, count);
        g_string_truncate(game->story, 0);
        g_string_truncate(game->changes, 0);

        const bw_result result = bw_world_load(game->world, words, size, NULL);
        if (result != BW_OK) {
            g_autoptr(GBytes) after = save_world(game->world, NULL);

            assert_result(result, BW_ERROR_FORMAT);
            g_assert_true(g_bytes_equal(before, after));
            g_assert_cmpuint(game->story->len + game->changes->len, ==, 0);
            continue;
        }
        accepted++;
        if (accepted % 8 == 0)
            game_survey(game);
        /* Long steps reach the ends of plans and activities. A clock at its end refuses them. */
        for (int i = 0; i < 8; i++)
            bw_level_update(game->level, i < 2 ? 0.1 : 4);
        g_bytes_unref(before);
        before = save_world(game->world, NULL);
    }
    g_assert_cmpuint(accepted, >, rounds / 10);
    g_assert_cmpuint(accepted, <, rounds * 9 / 10);
}

/* Whichever allocation fails, nothing leaks, the world can go on, and a second load is whole. */
static void
test_memory_runs_out(gconstpointer patched)
{
    static const char *const patch[] = { "\"Mug\"", "\"Stein\"", "\"Rest\"", "\"Relax\"", NULL };
    g_autoptr(GBytes) old = compile_inn(NULL), bytecode = compile_inn(patched ? patch : NULL);
    g_autoptr(Game) saved = busy_inn(old), whole = game_new(bytecode, 0);
    g_autoptr(GBytes) save = save_world(saved->world, NULL);
    const guint first = whole->heap.allocations;

    load_world(whole->world, save, NULL);

    const guint made = whole->heap.allocations - first;
    g_string_truncate(whole->story, 0);
    game_survey(whole);
    /* The modules come last. */
    for (guint failing = made; failing > 0 && failing + (g_test_thorough() ? made : 90) > made;
         failing--) {
        g_autoptr(Game) game = game_new(bytecode, 0);

        game->heap.fail_at = game->heap.allocations + failing;

        const bw_result result = try_load(game->world, save, NULL);
        game->heap.fail_at = 0;
        g_assert_true(result == BW_OK || result == BW_ERROR_MEMORY);
        bw_level_update(game->level, 0.1);
        load_world(game->world, save, NULL);
        g_string_truncate(game->story, 0);
        game_survey(game);
        assert_same_story(game->story->str, whole->story->str);
    }
}

void
add_damage_tests(void)
{
    g_test_add_func("/damage/mutations", test_mutations);
    g_test_add_data_func("/damage/memory-runs-out", NULL, test_memory_runs_out);
    g_test_add_data_func("/damage/memory-runs-out-after-a-patch", "patched", test_memory_runs_out);
}
