/* Random concurrent programs give the same results on any number of threads.

   BW_THREADS_COUNT=N plays so many programs. With `--write FILE`, it only compiles them, for
   packed.c to play. */
#include "../reference/model.h"
#include "crowd.h"
#include "debug/format.h"
#include "debug/replay/replay.h"
#include "emit/compile.h"

#include <brickwork/record.h>
#include <brickwork/threads.h>
#include <core/memory.h>

enum {
#ifdef BW_ADDRESS_SANITIZER
    PROGRAM_COUNT = 24,
#else
    PROGRAM_COUNT = 100,
#endif
};

static guint
program_count(void)
{
    const char *text = g_getenv("BW_THREADS_COUNT");

    return text ? (guint)g_ascii_strtoull(text, NULL, 10) : PROGRAM_COUNT;
}

static GBytes *
compile(uint64_t seed, BwCompileFlags flags)
{
    g_autofree char *xml = print_program(generate_program(seed * CONCURRENT_EVERY));
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text("random.xml", xml, diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
    GBytes *bytes = bw_unit_compile(unit, flags, diagnostics);

    arena_clear();
    g_assert_nonnull(bytes);
    return bytes;
}

static bw_program *
load(uint64_t seed, BwCompileFlags flags)
{
    g_autoptr(GBytes) bytes = compile(seed, flags);
    bw_program *program;

    g_assert_cmpint(bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                                    &program, NULL),
                    ==, BW_OK);
    return program;
}

static void
ignore_trace(void *user G_GNUC_UNUSED, const bw_trace *trace G_GNUC_UNUSED)
{
}

static void
start_tracing(bw_world *world, void *user G_GNUC_UNUSED)
{
    g_assert_cmpint(bw_world_set_tracer(world, ignore_trace, NULL), ==, BW_OK);
}

static void
start_recording(bw_world *world, void *user G_GNUC_UNUSED)
{
    bw_recorder *recorder;

    g_assert_cmpint(bw_recorder_create(world, NULL, &recorder), ==, BW_OK);
}

static void
replay_recording(bw_world *world, void *user G_GNUC_UNUSED)
{
    bw_replay *replay = bw_replay_create(NULL);
    const void *bytes;
    size_t size;

    for (uint64_t cursor = 0;
         bw_recorder_read(bw_world_get_recorder(world), &cursor, &bytes, &size);)
        g_assert_cmpint(bw_replay_feed(replay, bytes, size), ==, BW_OK);
    g_assert_cmpint(bw_replay_seek(replay, 0), ==, BW_OK);
    for (int i = 0; i < CROWD_ROUNDS; i++) {
        if (bw_replay_step(replay) != BW_OK)
            g_error("%s", bw_replay_error(replay));
    }
    g_assert_cmpuint(bw_world_digest(bw_replay_get_world(replay)), ==, bw_world_digest(world));
    bw_replay_destroy(replay);
}

/* Each of these has a job system too, which the first two leave unused. */
static void
assert_tools_agree(bw_program *program, uint64_t seed, const Outcome *serial)
{
    bw_program *plain = load(seed, BW_COMPILE_PLAIN);
    bw_threads *threads;

    g_assert_cmpint(bw_threads_create(2, NULL, &threads), ==, BW_OK);

    const bw_jobs jobs = *bw_threads_get_jobs(threads);
    const Setup setups[] = { { .jobs = &jobs, .begin = start_tracing },
                             { .jobs = &jobs, .begin = start_recording, .end = replay_recording },
                             { .jobs = &jobs } };
    for (int i = 0; i < 3; i++) {
        const Outcome outcome = crowd_play(i < 2 ? program : plain, seed, setups[i]);
        const char *difference = crowd_compare(serial, &outcome, false);

        if (difference)
            g_error("Seed %" G_GUINT64_FORMAT ": %s differ in setup %d", seed, difference, i);
        g_assert_true(i == 2 || outcome.jobs == 0);
    }
    bw_threads_destroy(threads);
    bw_program_release(plain);
}

static void
test_random_programs(void)
{
    const guint count = program_count();
    Outcome total = { 0 };
    guint cramped = 0, with_tools = 0;

    for (uint64_t seed = 1; seed <= count; seed++) {
        bw_program *program = load(seed, BW_COMPILE_DEFAULT);
        Outcome serial;

        g_debug("Seed %" G_GUINT64_FORMAT, seed);
        g_assert_true(crowd_agrees(program, seed, &serial));
        /* Other code has other temporaries, and so reaches the limit at another moment. */
        if (serial.memory_faults == 0 && seed % 3 == 1) {
            assert_tools_agree(program, seed, &serial);
            with_tools++;
        }
        cramped += serial.memory_faults > 0;
        total.calls += serial.calls;
        total.notices += serial.notices;
        total.jobs += serial.jobs;
        bw_program_release(program);
    }
    g_test_message("%u programs, %u short of room; %" G_GUINT64_FORMAT " calls, %" G_GUINT64_FORMAT
                   " logs and faults, %" G_GUINT64_FORMAT " jobs",
                   count, cramped, total.calls, total.notices, total.jobs);
    g_assert_cmpuint(total.calls, >, (uint64_t)count * 1000);
    g_assert_cmpuint(total.notices, >, (uint64_t)count * 100);
    g_assert_cmpuint(total.jobs, >, (uint64_t)count * CROWD_ROUNDS * 3);
    g_assert_cmpuint(cramped, >=, count / 20);
    g_assert_cmpuint(with_tools, >, count / 5);
}

/* A file of bytecode says how long it is. */
static int
write_programs(const char *path)
{
    g_autoptr(GByteArray) file = g_byte_array_new();

    for (uint64_t seed = 1; seed <= program_count(); seed++) {
        g_autoptr(GBytes) bytes = compile(seed, BW_COMPILE_DEFAULT);

        g_byte_array_append(file, g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes));
    }
    return g_file_set_contents(path, (const char *)file->data, file->len, NULL) ? 0 : 1;
}

int
main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], "--write"))
        return write_programs(argv[2]);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/random-programs", test_random_programs);
    return g_test_run();
}
