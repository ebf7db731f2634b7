/* What the VM asks of the system, by its public API: threads, and a port on loopback.

   It plays arithmetic.xml on 1, 2 and 5 threads, and prints a hash of the save after each. Then it
   prints a port, and records a short run for the debugger that attaches there. */
#include <brickwork/remote.h>
#include <brickwork/save.h>
#include <brickwork/threads.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))
#define PATIENCE_SECONDS 120

/* Counts the workers that get a part of a job. */
typedef struct {
    bw_jobs pool;
    bw_task *task;
    void *context;
    atomic_uint workers;
} Watch;

static _Noreturn void
fail(const char *condition)
{
    fprintf(stderr, "This does not hold: %s\n", condition);
    exit(1);
}

static bw_world *
make_world(bw_program *program, int agents)
{
    bw_world *world;
    bw_agent_id agent;

    REQUIRE(bw_world_create(NULL, &world) == BW_OK && bw_world_link(world, program) == BW_OK);

    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, NULL));
    for (int i = 0; i < agents; i++)
        REQUIRE(bw_agent_spawn(world, &def, &agent) == BW_OK);
    return world;
}

static void
watch_task(uint32_t first, uint32_t end, uint32_t worker, void *user)
{
    Watch *watch = user;

    atomic_fetch_or(&watch->workers, 1U << worker);
    watch->task(first, end, worker, watch->context);
}

static void *
watch_enqueue(bw_task *task, uint32_t count, void *context, void *user)
{
    Watch *watch = user;

    watch->task = task;
    watch->context = context;
    return watch->pool.enqueue(watch_task, count, watch, watch->pool.user);
}

static void
watch_finish(void *job, void *user)
{
    const Watch *watch = user;

    watch->pool.finish(job, watch->pool.user);
}

static void
play_on_threads(bw_program *program, uint32_t count)
{
    bw_world *world = make_world(program, 640);
    bw_threads *threads;
    const void *bytes;
    size_t size;
    uint64_t hash = 0;

    REQUIRE(bw_threads_create(count, NULL, &threads) == BW_OK);

    Watch watch = { .pool = *bw_threads_get_jobs(threads) };
    const bw_jobs jobs =
        BW_JOBS(.workers = count, .enqueue = watch_enqueue, .finish = watch_finish, .user = &watch);
    REQUIRE(bw_world_set_jobs(world, &jobs) == BW_OK);
    for (int i = 0; i < 10; i++)
        REQUIRE(bw_world_update(world, 0.1) == BW_OK);
    REQUIRE(count == 1 || atomic_load(&watch.workers) == (1U << count) - 1);
    REQUIRE(bw_world_save(world, NULL, &bytes, &size) == BW_OK);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    printf("%016" PRIx64 "\n", hash);
    bw_world_destroy(world);
    bw_threads_destroy(threads);
}

static void
await_tool(bw_remote *remote, bool attached)
{
    for (const time_t start = time(NULL); bw_remote_is_attached(remote) != attached;) {
        REQUIRE(difftime(time(NULL), start) < PATIENCE_SECONDS);
        bw_remote_wait(remote);
    }
}

static void
serve(bw_program *program)
{
    bw_world *world = make_world(program, 3), *other = make_world(program, 0);
    const bw_remote_def def = BW_REMOTE_DEF(.token = "portable");
    bw_remote *remote, *rival;

    REQUIRE(bw_remote_create(world, &def, &remote) == BW_OK);
    REQUIRE(bw_remote_listen(remote, "127.0.0.1", 0) == BW_OK);
    REQUIRE(bw_remote_create(other, &def, &rival) == BW_OK);
    REQUIRE(bw_remote_listen(rival, "127.0.0.1", bw_remote_get_port(remote)) == BW_ERROR_BUSY);
    bw_remote_destroy(rival);
    bw_world_destroy(other);

    printf("%u\n", (unsigned)bw_remote_get_port(remote));
    fflush(stdout);
    await_tool(remote, true);
    for (int i = 0; i < 20; i++) {
        bw_remote_wait(remote);
        REQUIRE(bw_world_update(world, 0.1) == BW_OK);
    }
    await_tool(remote, false);
    bw_remote_destroy(remote);
    bw_world_destroy(world);
}

int
main(int argc, char **argv)
{
    static char bytes[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    bw_program *program;

    REQUIRE(file);

    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    REQUIRE(bw_program_load(bytes, size, NULL, &program, NULL) == BW_OK);
    play_on_threads(program, 1);
    play_on_threads(program, 2);
    play_on_threads(program, 5);
    serve(program);
    bw_program_release(program);
    return 0;
}
