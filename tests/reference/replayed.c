#include "replayed.h"

#include "debug/format.h"
#include "debug/replay/replay.h"

#include <brickwork/record.h>

enum {
    MAX_FRAMES = 256
};

/* One game runs at a time. */
static struct {
    Replayed *test;
    bw_recorder *recorder;
    bw_program *linked;
    GRand *random;
    GByteArray *file;
    uint64_t cursor;
    uint64_t digests[MAX_FRAMES];
} run;

static void
take_bytes(void)
{
    const void *bytes;
    size_t size;

    while (bw_recorder_read(run.recorder, &run.cursor, &bytes, &size))
        g_byte_array_append(run.file, bytes, (guint)size);
}

static void
start_recording(bw_world *world)
{
    bw_recorder_def def = BW_RECORDER_DEF_DEFAULT;

    def.keyframe_seconds = g_rand_double_range(run.random, 0, 6);
    g_assert_cmpint(bw_recorder_create(world, &def, &run.recorder), ==, BW_OK);
}

static void *
open_world(Game *game, const Program *program, Settings settings, void *user)
{
    void *data = subject.open(game, program, settings, user);

    run.test = user;
    run.linked = run.test->subject.program;
    run.random = g_rand_new_with_seed((guint32)settings.seed);
    run.file = g_byte_array_new();
    run.cursor = 0;
    run.recorder = NULL;
    if (g_rand_boolean(run.random))
        start_recording(subject_world(data));
    return data;
}

static void
update(void *data, double dt)
{
    bw_world *world = subject_world(data);

    if (!run.recorder && g_rand_int_range(run.random, 0, 4) == 0)
        start_recording(world);
    if (g_rand_int_range(run.random, 0, 16) == 0) {
        bw_program *old = run.linked;

        run.linked = old == run.test->twin ? run.test->subject.program : run.test->twin;
        g_assert_cmpint(bw_world_replace(world, old, run.linked), ==, BW_OK);
    }
    if (run.recorder && g_rand_boolean(run.random))
        take_bytes();
    subject.update(data, dt);
    if (run.recorder)
        run.digests[bw_recorder_get_frame(run.recorder) % MAX_FRAMES] = bw_world_digest(world);
}

static void
on_trace(void *user G_GNUC_UNUSED, const bw_trace *trace)
{
    run.test->writes_traced += trace->kind == BW_TRACE_SET;
}

static bool
arrives(const bw_replay *replay, bw_result result, uint32_t frame)
{
    if (result != BW_OK)
        run.test->complaint = g_intern_string(bw_replay_error(replay));
    else if (bw_replay_get_frame(replay) != frame ||
             bw_world_digest(bw_replay_get_world(replay)) != run.digests[frame])
        run.test->complaint = "a frame is not as it was in the run";
    return !run.test->complaint;
}

static void
replay_all(bw_replay *replay)
{
    uint32_t first, last;

    for (guint at = 0, size; at < run.file->len; at += size) {
        size = (guint)g_rand_int_range(run.random, 1, 3000);
        size = MIN(size, run.file->len - at);
        if (bw_replay_feed(replay, run.file->data + at, size) != BW_OK)
            g_error("%s", bw_replay_error(replay));
    }
    g_assert_false(bw_replay_is_cut_short(replay));
    g_assert_true(bw_replay_get_span(replay, &first, &last));
    g_assert_cmpuint(first, ==, 0);
    g_assert_cmpuint(last, ==, bw_recorder_get_frame(run.recorder));
    g_assert_cmpint(bw_replay_seek(replay, 0), ==, BW_OK);
    for (uint32_t frame = 1; frame <= last; frame++) {
        bw_replay_set_tracer(replay, frame / 8 % 2 ? on_trace : NULL, NULL);
        if (!arrives(replay, bw_replay_step(replay), frame))
            return;
        run.test->frames++;
        run.test->keyframes += bw_replay_get_keyframe(replay, frame) == frame;
    }
    for (int i = 0; i < 3 && last > 0; i++) {
        const uint32_t frame = (uint32_t)g_rand_int_range(run.random, 1, (gint32)last + 1);

        if (!arrives(replay, bw_replay_seek(replay, frame), frame))
            return;
    }
}

static void
close_world(void *data)
{
    run.test->complaint = NULL;
    if (run.recorder) {
        bw_replay *replay = bw_replay_create(NULL);

        take_bytes();
        replay_all(replay);
        bw_replay_destroy(replay);
    }
    g_byte_array_unref(run.file);
    g_rand_free(run.random);
    subject.close(data);
}

Engine
replayed_engine(void)
{
    Engine engine = subject;

    engine.open = open_world;
    engine.update = update;
    engine.close = close_world;
    return engine;
}
