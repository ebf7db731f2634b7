/* One game under each kind of job system. */
#include "crowd.h"

#include <brickwork/threads.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHUFFLED_WORKERS = 3,
    MOST_ITEMS = 64
};

/* Each item is a range, for any worker and in any order. */
static void *
enqueue_shuffled(bw_task *task, uint32_t count, void *context, void *dice)
{
    uint32_t order[MOST_ITEMS] = { 0 };

    if (count > MOST_ITEMS)
        abort();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = crowd_roll(dice, i + 1);

        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < count; i++)
        task(order[i], order[i] + 1, crowd_roll(dice, SHUFFLED_WORKERS), context);
    return NULL;
}

static void
never_finish(void *job, void *user)
{
    (void)job;
    (void)user;
    abort();
}

const char *
crowd_compare(const Outcome *one, const Outcome *other, bool exactly)
{
    for (int i = 0; i < CROWD_ROUNDS; i++) {
        const Round *a = &one->rounds[i], *b = &other->rounds[i];

        if (a->calls != b->calls)
            return "the calls";
        if (a->notices != b->notices)
            return "the logs and faults";
        if (a->digest != b->digest)
            return "the digests";
        if (exactly && a->save != b->save)
            return "the saves";
        if (exactly && a->pool_bytes != b->pool_bytes)
            return "the pools";
    }
    return NULL;
}

static bool
agrees(bw_program *program, uint64_t seed, Outcome *serial, const bw_jobs *jobs)
{
    const Outcome outcome = crowd_play(program, seed, (Setup){ .jobs = jobs });
    const char *difference = crowd_compare(serial, &outcome, true);

    serial->jobs += outcome.jobs;
    if (difference)
        (void)fprintf(stderr, "Seed %llu: %s differ with %u workers\n", (unsigned long long)seed,
                      difference, jobs->workers);
    return !difference;
}

bool
crowd_agrees(bw_program *program, uint64_t seed, Outcome *serial)
{
    uint64_t dice = seed;
    const bw_jobs shuffled = BW_JOBS(.workers = SHUFFLED_WORKERS, .enqueue = enqueue_shuffled,
                                     .finish = never_finish, .user = &dice);

    *serial = crowd_play(program, seed, (Setup){ 0 });

    bool agreed = agrees(program, seed, serial, &shuffled);
    for (uint32_t count = 1; agreed && count <= 4; count *= 2) {
        bw_threads *threads;

        if (bw_threads_create(count, NULL, &threads) != BW_OK)
            abort();

        const bw_jobs jobs = *bw_threads_get_jobs(threads);
        agreed = agrees(program, seed, serial, &jobs);
        bw_threads_destroy(threads);
    }
    return agreed;
}
