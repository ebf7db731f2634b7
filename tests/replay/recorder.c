#include "core/service.h"
#include "debug/format.h"
#include "game.h"

static bw_replay *
open_whole(GBytes *recording, uint32_t *first, uint32_t *last)
{
    g_autoptr(GError) error = NULL;
    bw_replay *replay = bw_recording_open(recording, NULL, NULL, &error);

    g_assert_no_error(error);
    g_assert_true(bw_replay_get_span(replay, first, last));
    return replay;
}

/* Step by step, so that each keyframe on the way is held against the replay's world. */
static void
assert_ends_as(bw_replay *replay, const Fixture *game)
{
    bw_result result;

    while ((result = bw_replay_step(replay)) == BW_OK)
        continue;
    if (result != BW_ERROR_NOT_FOUND)
        g_error("%s", bw_replay_error(replay));
    g_assert_cmphex(bw_world_digest(bw_replay_get_world(replay)), ==, bw_world_digest(game->world));
}

static void
test_every_kind_of_input(void)
{
    g_autoptr(Fixture) game = game_new(), unrecorded = game_new();
    bw_recorder *recorder = game_record(game, NULL);

    for (guint round = 0; round < 60; round++) {
        game_play(game, round);
        game_play(unrecorded, round);
    }
    g_assert_cmpstr(game->log->str, ==, unrecorded->log->str);
    bw_assert_contains(game->log->str, "side -2");
    bw_assert_contains(game->log->str, "gone");
    bw_assert_contains(game->log->str, "!m");

    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    g_autofree char *log = replay_log(recording);
    g_string_replace(game->log, "[reset mood] ", "", 0);
    g_assert_cmpstr(log, ==, game->log->str);
}

static void
on_trace(void *user, const bw_trace *trace)
{
    if (trace->kind == BW_TRACE_SET)
        g_string_append_printf(user, "%s=%s(%s) ", trace->variable, trace->value,
                               trace->cause ? trace->cause : "");
}

static void
test_causes_and_names(void)
{
    g_autoptr(GBytes) recording = game_recording(6);
    g_autoptr(GString) writes = g_string_new(NULL);
    uint32_t first, last;
    g_autoptr(bw_replay) replay = open_whole(recording, &first, &last);

    assert_ok(bw_replay_seek(replay, 5));
    bw_replay_set_tracer(replay, on_trace, writes);
    assert_ok(bw_replay_step(replay));
    g_assert_true(g_str_has_prefix(writes->str, "mood=angry(a cause) route=[(1, 4, -0.5)]() "));
    g_assert_cmpstr(bw_replay_get_name(replay, (bw_entity_id){ 0, 1 }), ==, "hero");
    g_assert_cmpstr(bw_replay_get_name(replay, (bw_entity_id){ 1, 1 }), ==, "caf?");
    g_assert_null(bw_replay_get_name(replay, (bw_entity_id){ 1, 3 }));
}

static void
test_memory_is_bounded(void)
{
    bw_recorder_def def = BW_RECORDER_DEF_DEFAULT;
    g_autoptr(Fixture) game = game_new(), unrecorded = game_new();
    uint32_t first, last;
    size_t most = 0;

    def.memory_limit = 100000;
    def.keyframe_seconds = 1e9;

    bw_recorder *recorder = game_record(game, &def);
    for (guint round = 0; round < 3000; round++) {
        /* Without reloads, which bring keyframes of their own. */
        game_play(game, round % 12 == 10 ? 11 : round);
        game_play(unrecorded, round % 12 == 10 ? 11 : round);
        most = MAX(most, game->heap.bytes - unrecorded->heap.bytes);
    }
    g_assert_cmpuint(most, <, def.memory_limit * 3 / 2);

    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    g_autoptr(bw_replay) replay = open_whole(recording, &first, &last);
    g_assert_cmpuint(g_bytes_get_size(recording), >, def.memory_limit / 2);
    g_assert_cmpuint(first, >, 2000);
    g_assert_cmpuint(last, ==, bw_recorder_get_frame(recorder));
    assert_ends_as(replay, game);

    /* Also for a host that writes and never updates. */
    const bw_variable_id hum = bw_world_find_variable(game->world, "hum", "Sound");
    for (uint64_t i = 0; i < 50000; i++)
        assert_ok(bw_agent_set(game->world, (bw_agent_id){ 0, 1 }, hum, (bw_value){ .handle = i }));
    g_assert_cmpuint(game->heap.bytes - unrecorded->heap.bytes, <, def.memory_limit * 3 / 2);
}

static void
feed_what_is_new(bw_recorder *recorder, uint64_t *cursor, bw_replay *replay)
{
    const void *bytes;
    size_t size;

    while (bw_recorder_read(recorder, cursor, &bytes, &size))
        assert_ok(bw_replay_feed(replay, bytes, size));
}

static void
test_reader_falls_behind(void)
{
    bw_recorder_def def = BW_RECORDER_DEF_DEFAULT;
    g_autoptr(Fixture) game = game_new();
    g_autoptr(bw_replay) replay = bw_replay_create(NULL);
    uint64_t cursor = 0;
    uint32_t first, last;

    def.memory_limit = 20000;

    bw_recorder *recorder = game_record(game, &def);
    for (guint round = 0; round < 200; round++) {
        game_play(game, round);
        if (round < 50)
            feed_what_is_new(recorder, &cursor, replay);
    }
    assert_ok(bw_replay_seek(replay, 50));
    feed_what_is_new(recorder, &cursor, replay);
    g_assert_true(bw_replay_get_span(replay, &first, &last));
    g_assert_cmpuint(first, >, 150);
    assert_result(bw_replay_step(replay), BW_ERROR_NOT_FOUND);
    assert_ok(bw_replay_seek(replay, first));
    assert_ends_as(replay, game);
}

static void
test_load_while_recording(void)
{
    g_autoptr(Fixture) game = game_new();
    bw_recorder *recorder = game_record(game, NULL);
    const void *save;
    size_t size;
    uint32_t first, last;

    game_play(game, 0);
    assert_ok(bw_world_save(game->world, NULL, &save, &size));
    /* The keyframes meanwhile must leave the host's bytes alone. */
    for (guint round = 1; round < 10; round++)
        game_play(game, round);
    assert_result(bw_world_load(game->world, save, size - 4, NULL), BW_ERROR_FORMAT);
    assert_ok(bw_world_load(game->world, save, size, NULL));
    game_play(game, 1);

    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    g_autoptr(bw_replay) replay = open_whole(recording, &first, &last);
    g_assert_cmpint(bw_replay_get_time(replay, last - 1), ==, 10000000);
    g_assert_cmpint(bw_replay_get_time(replay, last), ==, 2000000);
    assert_ends_as(replay, game);
    assert_ok(bw_replay_seek(replay, last - 1));
    g_assert_cmpint(bw_world_time(bw_replay_get_world(replay)), ==, 10000000);
}

static void
test_before_the_link(void)
{
    g_autoptr(Fixture) game = fixture_new("<tree name='None'><Succeed/></tree>", NULL);
    bw_recorder *recorder = game_record(game, NULL), *second;
    bw_program *late = load_source("<action name='Late'/><tree name='T'><Late/></tree>");
    const bw_agent_def def = BW_AGENT_DEF(.tree = { 2 });
    bw_binding found;

    assert_result(bw_recorder_create(game->world, NULL, &second), BW_ERROR_ARGUMENT);
    g_assert_true(bw_world_get_recorder(game->world) == recorder);
    assert_ok(bw_world_link(game->world, late));
    bw_program_release(late);
    assert_result(bw_agent_spawn(game->world, &def, NULL), BW_ERROR_UNBOUND);
    fixture_bind(game, "Late", keep_running);
    assert_ok(bw_agent_spawn(game->world, &def, NULL));
    assert_update(game, "Late");

    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    g_autofree char *log = replay_log(recording);
    g_assert_cmpstr(log, ==, "Late");

    /* The host still sees its own binding, and has it back afterwards. */
    g_assert_true(bw_world_find_binding(game->world, "Late", &found));
    g_assert_true(found.user == game->bindings->pdata[0]);
    bw_recorder_destroy(recorder);
    g_assert_null(bw_world_get_recorder(game->world));
    assert_update(game, "Late");
}

static void
test_memory_runs_out(void)
{
    guint gaps = 0;

    for (guint at = 1, made = 1; at <= made; at++) {
        g_autoptr(Fixture) game = game_new();
        const guint before = game->heap.allocations;
        bw_recorder *recorder;
        uint32_t first, last;

        game->heap.fail_at = before + at;
        if (bw_recorder_create(game->world, NULL, &recorder) != BW_OK) {
            made = at + 1;
            continue;
        }
        /* These make the recorder allocate, and not the world. */
        for (int i = 0; i < 400; i++) {
            bw_world_explain(game->world, "a cause of some length, to fill the recording");
            bw_agent_stop(game->world, (bw_agent_id){ 0, 1 });
            assert_ok(bw_world_update(game->world, 0.02));
        }
        made = game->heap.allocations - before;
        game->heap.fail_at = 0;
        game_play(game, 0);
        game_play(game, 1);

        g_autoptr(GBytes) recording = bw_recording_take(recorder);
        g_autoptr(bw_replay) replay = open_whole(recording, &first, &last);
        g_assert_cmpuint(last, ==, 402);
        assert_ends_as(replay, game);
        gaps += first > 0;
    }
    g_assert_cmpuint(gaps, >, 5);
}

void
add_recorder_tests(void)
{
    g_test_add_func("/recorder/every-kind-of-input", test_every_kind_of_input);
    g_test_add_func("/recorder/causes-and-names", test_causes_and_names);
    g_test_add_func("/recorder/memory-is-bounded", test_memory_is_bounded);
    g_test_add_func("/recorder/reader-falls-behind", test_reader_falls_behind);
    g_test_add_func("/recorder/load-while-recording", test_load_while_recording);
    g_test_add_func("/recorder/before-the-link", test_before_the_link);
    g_test_add_func("/recorder/memory-runs-out", test_memory_runs_out);
}
