/* A .bwc file, and any bytes as a save to load into its game. A change of the program makes that a
   patched game. A refused save must leave the world as it was. */
#include "../game.h"
#include "../mutators/mutators.h"
#include "../sources.h"

static void
add_seeds(GPtrArray *seeds)
{
    g_autoptr(GPtrArray) games = bw_fuzz_compile_games();

    BW_EACH(GBytes, bytecode, games) {
        bw_program *program = bw_fuzz_take_program(bytecode, &(gsize){ 0 });
        g_autoptr(BwFuzzGame) game = bw_fuzz_game_new(program);

        bw_fuzz_game_start(game);
        for (int i = 0; i < (game->level ? 16 : 3); i++) {
            /* A lone update has no input, which lets a level's own story unfold. */
            for (int k = 0; game->level && i < 10 && k < 8; k++)
                bw_fuzz_game_play(game, 1, 0.2);
            bw_fuzz_game_play(game, game->level && i < 10 ? 1 : 4, 0.25);

            g_autoptr(GBytes) save = bw_fuzz_game_save(game);
            g_ptr_array_add(seeds, bw_fuzz_join(bytecode, save));
        }
        bw_program_release(program);
    }
}

static gboolean
load_and_play(bw_program *program, GBytes *save)
{
    g_autoptr(BwFuzzGame) game = bw_fuzz_game_new(program);

    if (!game)
        return FALSE;
    /* A level takes too long to start for every input. */
    if (!game->level) {
        bw_fuzz_game_start(game);
        bw_fuzz_game_play(game, 1, 0.5);
    }

    g_autoptr(GBytes) before = bw_fuzz_game_save(game);
    const bw_result result = bw_fuzz_game_load(game, save);
    g_autoptr(GBytes) after = bw_fuzz_game_save(game);
    if (result != BW_OK) {
        g_assert_true(result == BW_ERROR_MEMORY || g_bytes_equal(before, after));
        return FALSE;
    }
    bw_fuzz_game_play(game, 2, 0.1);
    bw_fuzz_game_trace(game, TRUE);
    /* Long steps reach the ends of plans and activities. */
    bw_fuzz_game_play(game, 2, 4);
    bw_fuzz_game_trace(game, FALSE);
    bw_fuzz_game_load(game, after);
    bw_fuzz_game_play(game, 1, 4);
    return TRUE;
}

static gboolean
run(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) input = bw_fuzz_seal(data, size);
    gsize at = 0;
    bw_program *program = bw_fuzz_take_program(input, &at);
    g_autoptr(GBytes) save = g_bytes_new_from_bytes(input, at, size - at);
    const gboolean accepted = program && load_and_play(program, save);

    bw_program_release(program);
    return accepted;
}

const BwFuzzTarget bw_fuzz_save = { "save", 65536, add_seeds, bw_fuzz_mutate_envelopes, run };
