/* A pool that several threads use at once. Each has a pool of its own over the same objects.

   An object from before is frozen: a thread only notes how it would change the count of references.
   One that a thread has made is that thread's alone, and is counted as ever. So nothing that a
   thread can observe depends on what the others do meanwhile. */
#pragma once

#include "core/values/pool.h"

/* What the threads share. They need the lock only to get more objects or memory. */
typedef struct {
    atomic_flag lock;
    bw_pool *pool;
    size_t limit; /* The pool's, which is lifted meanwhile. */
    /* Tables of entries that the pool has outgrown, and that a thread may still read. */
    struct {
        bw_pool_entry *entries;
        uint32_t capacity;
    } outgrown[32];
    uint32_t outgrown_count;
} bw_commons;

typedef struct bw_lease {
    bw_commons *commons;
    /* By handle, below `frozen_end`: 0, 2 for its own, or twice the change of its count plus 1. */
    uint32_t *changes;
    uint32_t *touched; /* The handles that have an entry there. */
    uint32_t frozen_end, touched_count, change_capacity, touched_capacity;
    bool active; /* Set at each use, for its owner to clear. */
} bw_lease;

void bw_commons_open(bw_commons *commons, bw_pool *pool);
/* After all leases have ended. */
void bw_commons_close(bw_commons *commons);
void bw_commons_lock(bw_commons *commons);
void bw_commons_unlock(bw_commons *commons);
/* The pool's own, behind the lock. */
bw_allocator bw_commons_allocator(bw_commons *commons);

/* Before the threads start. False if memory runs out. */
bool bw_lease_reserve(bw_lease *lease, const bw_pool *pool);
void bw_lease_release(bw_lease *lease, const bw_allocator *allocator);
/* `own` is a copy of the pool as it was when the commons opened. Its `used` then counts from 0. */
void bw_lease_begin(bw_lease *lease, bw_commons *commons, bw_pool *own);
/* When all threads are done: first the one for every lease, so that no count falls to 0 too early,
   and then the other. What `own` was charged beside its objects is forgotten. */
void bw_lease_settle_gains(const bw_lease *lease);
void bw_lease_end(bw_lease *lease, bw_pool *own);
