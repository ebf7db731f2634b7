/* Each thread has its fixed stripes of a job. An agent then stays in one core's cache from update
   to update, and nothing is shared while the job runs. */
#include "core/memory.h"
#include "threads/system.h"

#include <brickwork/threads.h>

/* Several, because agents that were spawned together tend to cost the same. */
#define STRIPES_PER_THREAD 8

typedef struct {
    bw_threads *threads;
    bw_thread thread;
    uint32_t index;
} worker;

struct bw_threads {
    bw_allocator allocator;
    bw_jobs jobs;
    uint32_t count;
    uint32_t started; /* With the caller's own, which is worker 0. */
    worker workers[BW_MAX_WORKERS];

    bw_mutex mutex;
    bw_condition changed;
    bool taken, quitting;
    uint32_t round, working;
    bw_task *task;
    uint32_t items;
    void *context;
};

static void
do_share(const bw_threads *threads, uint32_t index)
{
    const uint64_t items = threads->items, most = (uint64_t)threads->count * STRIPES_PER_THREAD;
    const uint64_t stripes = items < most ? items : most;

    for (uint64_t stripe = index; stripe < stripes; stripe += threads->count)
        threads->task((uint32_t)(items * stripe / stripes),
                      (uint32_t)(items * (stripe + 1) / stripes), index, threads->context);
}

static BW_THREAD_FUNCTION(work)
{
    const worker *self = argument;
    bw_threads *threads = self->threads;

    bw_mutex_lock(&threads->mutex);
    for (uint32_t done = 0; !threads->quitting;) {
        if (threads->round == done) {
            bw_condition_wait(&threads->changed, &threads->mutex);
            continue;
        }
        done = threads->round;
        bw_mutex_unlock(&threads->mutex);
        do_share(threads, self->index);
        bw_mutex_lock(&threads->mutex);
        if (--threads->working == 0)
            bw_condition_wake_all(&threads->changed);
    }
    bw_mutex_unlock(&threads->mutex);
    return 0;
}

static void *
enqueue(bw_task *task, uint32_t count, void *context, void *user)
{
    bw_threads *threads = user;

    bw_mutex_lock(&threads->mutex);
    while (threads->taken)
        bw_condition_wait(&threads->changed, &threads->mutex);
    threads->taken = true;
    threads->task = task;
    threads->items = count;
    threads->context = context;
    threads->working = threads->count - 1;
    threads->round++;
    bw_mutex_unlock(&threads->mutex);
    bw_condition_wake_all(&threads->changed);
    return threads;
}

static void
finish(void *job, void *user)
{
    bw_threads *threads = job;

    (void)user;
    do_share(threads, 0);
    bw_mutex_lock(&threads->mutex);
    while (threads->working > 0)
        bw_condition_wait(&threads->changed, &threads->mutex);
    threads->taken = false;
    bw_mutex_unlock(&threads->mutex);
    bw_condition_wake_all(&threads->changed);
}

static bool
prepare(bw_threads *threads)
{
    if (!bw_mutex_init(&threads->mutex))
        return false;
    if (bw_condition_init(&threads->changed))
        return true;
    bw_mutex_destroy(&threads->mutex);
    return false;
}

bw_result
bw_threads_create(uint32_t count, const bw_allocator *allocator, bw_threads **out)
{
    bw_allocator ours;

    if (out)
        *out = NULL;
    if (!out || count < 1 || count > BW_MAX_WORKERS || !bw_allocator_adopt(&ours, allocator))
        return BW_ERROR_ARGUMENT;

    bw_threads *threads = bw_allocate(&ours, 1, sizeof *threads);
    if (!threads || !prepare(threads)) {
        bw_release(&ours, threads, 1, sizeof *threads);
        return BW_ERROR_MEMORY;
    }
    threads->allocator = ours;
    threads->count = count;
    threads->jobs =
        (bw_jobs)BW_JOBS(.workers = count, .enqueue = enqueue, .finish = finish, .user = threads);
    for (threads->started = 1; threads->started < count; threads->started++) {
        worker *next = &threads->workers[threads->started];

        *next = (worker){ .threads = threads, .index = threads->started };
        if (!bw_thread_start(&next->thread, work, next)) {
            bw_threads_destroy(threads);
            return BW_ERROR_MEMORY;
        }
    }
    *out = threads;
    return BW_OK;
}

void
bw_threads_destroy(bw_threads *threads)
{
    if (!threads)
        return;

    const bw_allocator allocator = threads->allocator;
    bw_mutex_lock(&threads->mutex);
    threads->quitting = true;
    bw_mutex_unlock(&threads->mutex);
    bw_condition_wake_all(&threads->changed);
    for (uint32_t i = 1; i < threads->started; i++)
        bw_thread_join(threads->workers[i].thread);
    bw_condition_destroy(&threads->changed);
    bw_mutex_destroy(&threads->mutex);
    bw_release(&allocator, threads, 1, sizeof *threads);
}

const bw_jobs *
bw_threads_get_jobs(const bw_threads *threads)
{
    return &threads->jobs;
}
