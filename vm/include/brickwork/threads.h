/* A job system for hosts that have none. It is a library of its own, libbrickwork-threads. */
#ifndef BRICKWORK_THREADS_H
#define BRICKWORK_THREADS_H

#include <brickwork/schedule.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_threads bw_threads;

/* `count` is from 1 to BW_MAX_WORKERS, and includes the thread that updates. The others sleep
   between jobs. `allocator` may be NULL. On failure, *out is NULL. */
BW_API bw_result bw_threads_create(uint32_t count, const bw_allocator *allocator, bw_threads **out);
/* No world may be updated with it afterwards. Accepts NULL. */
BW_API void bw_threads_destroy(bw_threads *threads);
/* For bw_world_set_jobs(). Worlds may share it: their jobs then run one after the other. A host
   node must not update a world that uses the threads which it runs on. */
BW_API const bw_jobs *bw_threads_get_jobs(const bw_threads *threads);

#ifdef __cplusplus
}
#endif

#endif
