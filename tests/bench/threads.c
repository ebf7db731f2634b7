/* The host workload on threads: the time that passes, and the instructions of each thread. */
#include "figures.h"

#include <brickwork/threads.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

#define ROUNDS 30
#define LARGEST_SHARE 0.55

static const Workload host = { "host", TREE_HOST, 10000, 10000, 10, 30, 2951562636 };

const char *
bench_path(Tree tree G_GNUC_UNUSED)
{
    return BENCH_FOLDER "/host.xml";
}

void
bench_fail(const char *what, const char *why)
{
    (void)fprintf(stderr, "bench-threads: %s: %s\n", what, why);
    exit(1);
}

/* The best nanoseconds for each agent-tick: that pass, and of the updating thread's CPU. */
typedef struct {
    double passed, cpu;
} Times;

/* With `cold`, the workers sit out the warm-up, so that all they do is timed. */
static void
run(uint32_t count, bool cold, Times *times)
{
    void *state = bench_vm.create(&host);
    bw_world *world = bench_vm_world(state);
    bw_threads *threads = NULL;

    bench_vm.advance(state, host.warm_up - !cold);
    if (count > 0) {
        if (bw_threads_create(count, NULL, &threads) != BW_OK)
            bench_fail("threads", "cannot be started");

        const bw_jobs jobs = *bw_threads_get_jobs(threads);
        if (bw_world_set_jobs(world, &jobs) != BW_OK || bw_world_check_jobs(world) != BW_OK)
            bench_fail("world", bw_world_error(world));
    }
    bench_vm.advance(state, !cold);

    const size_t allocations = bench_vm_usage(state).allocations;
    const gint64 start = g_get_monotonic_time();
    const double ticks = (double)host.timed * host.agents;
    keep_best(&times->cpu, timed_part(bench_vm.advance, state, host.timed) / ticks);
    keep_best(&times->passed, (double)(g_get_monotonic_time() - start) * 1000 / ticks);
    if (!cold && bench_vm_usage(state).allocations != allocations)
        bench_fail("world", "allocates in a steady tick");
    if (bench_vm.checksum(state) != host.checksum)
        bench_fail("world", "has another checksum");
    bench_vm.destroy(state);
    bw_threads_destroy(threads);
}

static double
read_instructions(const char *path)
{
    g_autofree char *text = NULL;
    const char *totals =
        g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, "\ntotals:") : NULL;

    if (!totals)
        bench_fail(path, "has no count of callgrind's");
    g_remove(path);
    return g_ascii_strtod(totals + strlen("\ntotals:"), NULL) / host.timed / host.agents;
}

/* Runs this program under callgrind. `work` is what a worker of the pool runs. */
static void
count_instructions(const char *program, uint32_t count, double *each)
{
    g_autofree char *folder = g_dir_make_tmp("bench-threads-XXXXXX", NULL);
    g_autofree char *output = g_strdup_printf("--callgrind-out-file=%s/out", folder);
    g_autofree char *number = g_strdup_printf("%u", count);
    const char *command[] = { "valgrind",
                              "-q",
                              "--tool=callgrind",
                              "--separate-threads=yes",
                              "--toggle-collect=timed_part*",
                              "--toggle-collect=work",
                              output,
                              program,
                              "--once",
                              number,
                              NULL };
    int status;

    if (!folder ||
        !g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                      &status, NULL) ||
        !g_spawn_check_wait_status(status, NULL))
        bench_fail("valgrind", "has failed");
    for (uint32_t i = 0; i < MAX(count, 1); i++) {
        g_autofree char *path = g_strdup_printf("%s/out-%02u", folder, i + 1);

        each[i] = read_instructions(path);
    }
    g_remove(strchr(output, '=') + 1);
    g_rmdir(folder);
}

int
main(int argc, char **argv)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    Times times[2] = { 0 };
    double serial, each[2];

    if (argc == 3 && g_str_equal(argv[1], "--once")) {
        run((uint32_t)g_ascii_strtoull(argv[2], NULL, 10), true, times);
        return 0;
    }
    for (int round = 0; round < ROUNDS; round++) {
        run(0, false, &times[0]);
        run(2, false, &times[1]);
    }
    printf("host, checksum %u, for each agent-tick on %u cores\n", host.checksum,
           g_get_num_processors());
    for (int i = 0; i < 2; i++)
        printf("  %-13s %7.1f ns pass, %.1f ns of the updating thread's CPU\n",
               i ? "two threads" : "no job system", times[i].passed, times[i].cpu);
    if (!valgrind) {
        puts("Instructions are not counted, since valgrind is not installed.");
        return 0;
    }
    count_instructions(argv[0], 0, &serial);
    count_instructions(argv[0], 2, each);
    printf("  no job system %7.1f instructions\n", serial);
    for (int i = 0; i < 2; i++)
        printf("  thread %d of 2 %7.1f instructions, %.1f%%\n", i + 1, each[i],
               100 * each[i] / serial);
    return MAX(each[0], each[1]) > LARGEST_SHARE * serial;
}
