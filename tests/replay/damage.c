#include "debug/format.h"
#include "game.h"

static void
test_format_1(void)
{
    g_autofree char *path = bw_test_source_path("tests/formats/1/game.bwr");
    g_autoptr(GBytes) recording = bw_recording_load(path, NULL);
    g_autofree char *log = replay_log(recording);

    g_assert_true(g_str_has_prefix(log, "Roll calm [] [] Main "));
    bw_assert_contains(log, "side -2");
    bw_assert_contains(log, "gone");
}

static void
test_every_byte_counts(void)
{
    g_autoptr(GBytes) recording = game_recording(3);
    gsize size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(g_bytes_ref(recording), &size);

    for (gsize i = 0; i < size; i++) {
        g_autoptr(bw_replay) replay = bw_replay_create(NULL);

        bytes[i] ^= 0x10;

        const bw_result result = bw_replay_feed(replay, bytes, size);
        bytes[i] ^= 0x10;
        if (i / 4 == 1)
            assert_result(result, BW_ERROR_VERSION);
        else
            g_assert_true(result != BW_OK || bw_replay_is_cut_short(replay));
    }
}

static void
ignore(void *user G_GNUC_UNUSED, const bw_trace *trace G_GNUC_UNUSED)
{
}

/* With checksums that fit, as one made to harm would have. */
static void
test_mutations(void)
{
    g_autoptr(GBytes) recording = game_recording(14);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(guint32));
    const guint rounds = g_test_thorough() ? 300000 : 3000;
    const guint8 *whole = g_bytes_get_data(recording, NULL);
    const gsize size = g_bytes_get_size(recording);
    guint ends[BW_ERROR_CASCADE + 1] = { 0 };

    for (guint32 at = 0; at < size; at += bw_fetch_word(whole + at + BW_PIECE_SIZE))
        g_array_append_val(starts, at);
    for (guint round = 0; round < rounds; round++) {
        g_autofree guint8 *copy = g_memdup2(whole, size);
        guint8 *piece =
            copy + g_array_index(starts, guint32, g_rand_int_range(random, 0, (int)starts->len));
        const int piece_size = (int)bw_fetch_word(piece + BW_PIECE_SIZE);
        g_autoptr(bw_replay) replay = bw_replay_create(NULL);
        uint32_t first, last;

        for (int i = g_rand_int_range(random, 1, 3); i > 0; i--)
            piece[g_rand_int_range(random, BW_PIECE_KIND, piece_size)] =
                (guint8)g_rand_int_range(random, 0, round % 3 ? 76 : 256);
        bw_store_word(piece + BW_PIECE_CHECKSUM,
                      bw_crc32(piece + BW_PIECE_KIND, (size_t)piece_size - BW_PIECE_KIND));
        bw_replay_feed(replay, copy, size);
        bw_replay_set_tracer(replay, round % 2 ? ignore : NULL, NULL);
        if (!bw_replay_get_span(replay, &first, &last))
            continue;

        bw_result result = bw_replay_seek(replay, first);
        while (result == BW_OK)
            result = bw_replay_step(replay);
        ends[result]++;
        g_assert_cmpstr(bw_replay_error(replay), !=, "");
        bw_replay_seek(replay, last);
    }
    g_assert_cmpuint(ends[BW_ERROR_NOT_FOUND], >, rounds / 20);
    g_assert_cmpuint(ends[BW_ERROR_STALE], >, rounds / 20);
    g_assert_cmpuint(ends[BW_ERROR_FORMAT], >, rounds / 20);
}

/* A change that goes past the boundary, as a fault in the VM would make. */
static void
test_keyframes_notice_a_departure(void)
{
    g_autoptr(Fixture) game = game_new();
    bw_recorder *recorder = game_record(game, NULL);
    uint64_t bits;

    game->world->tapping = false;
    assert_ok(bw_agent_random(game->world, (bw_agent_id){ 0, 1 }, &bits));
    game->world->tapping = true;
    for (int i = 0; i < 8; i++)
        assert_ok(bw_world_update(game->world, 1));

    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    g_autoptr(bw_replay) replay = bw_recording_open(recording, NULL, NULL, NULL);
    assert_ok(bw_replay_seek(replay, 4));
    assert_ok(bw_replay_step(replay));
    assert_result(bw_replay_step(replay), BW_ERROR_STALE);
    g_assert_cmpstr(bw_replay_error(replay), ==,
                    "The run departs from the recording after frame 5: the world is not as the "
                    "keyframe has it");
    assert_ok(bw_replay_seek(replay, 8));
}

void
add_damage_tests(void)
{
    g_test_add_func("/damage/format-1", test_format_1);
    g_test_add_func("/damage/every-byte-counts", test_every_byte_counts);
    g_test_add_func("/damage/mutations", test_mutations);
    g_test_add_func("/damage/keyframes-notice-a-departure", test_keyframes_notice_a_departure);
}
