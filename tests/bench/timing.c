/* In a file of its own, so that the compiler neither inlines nor clones it. */
#include "figures.h"

#include <time.h>

static double
cpu_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double
timed_part(void (*run)(void *state, uint32_t count), void *state, uint32_t count)
{
    const double start = cpu_nanoseconds();

    run(state, count);
    return cpu_nanoseconds() - start;
}
