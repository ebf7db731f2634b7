#include "core/values/lease.h"

#include <string.h>

#define OWN 2U
/* How much of the free objects a thread takes while it has the lock. */
#define BATCH_BYTES 1024

void
bw_commons_lock(bw_commons *commons)
{
    while (atomic_flag_test_and_set_explicit(&commons->lock, memory_order_acquire))
        continue;
}

void
bw_commons_unlock(bw_commons *commons)
{
    atomic_flag_clear_explicit(&commons->lock, memory_order_release);
}

static void *
allocate_locked(void *user, size_t size)
{
    bw_commons *commons = user;

    bw_commons_lock(commons);

    void *block = commons->pool->allocator.allocate(commons->pool->allocator.user, size);
    bw_commons_unlock(commons);
    return block;
}

static void
release_locked(void *user, void *block, size_t size)
{
    bw_commons *commons = user;

    bw_commons_lock(commons);
    commons->pool->allocator.release(commons->pool->allocator.user, block, size);
    bw_commons_unlock(commons);
}

bw_allocator
bw_commons_allocator(bw_commons *commons)
{
    return (bw_allocator){ allocate_locked, release_locked, commons };
}

void
bw_commons_open(bw_commons *commons, bw_pool *pool)
{
    atomic_flag_clear(&commons->lock);
    commons->pool = pool;
    commons->limit = pool->limit;
    pool->limit = SIZE_MAX;
}

void
bw_commons_close(bw_commons *commons)
{
    bw_pool *pool = commons->pool;

    for (uint32_t i = 0; i < commons->outgrown_count; i++)
        bw_release(&pool->allocator, commons->outgrown[i].entries, commons->outgrown[i].capacity,
                   sizeof(bw_pool_entry));
    commons->outgrown_count = 0;
    pool->limit = commons->limit;
    bw_pool_charge(pool, 0); /* Drops the free objects that no longer fit. */
}

/* ---- While the threads run ---- */

static bool
make_room_for_an_entry(bw_commons *commons)
{
    bw_pool *pool = commons->pool;
    const uint32_t capacity = 2 * pool->capacity + 2;

    if (pool->count + 2 <= pool->capacity)
        return true;

    bw_pool_entry *entries = pool->capacity < UINT32_MAX / 4
                                 ? bw_allocate(&pool->allocator, capacity, sizeof *entries)
                                 : NULL;
    pool->starved |= !entries;
    if (!entries)
        return false;
    if (pool->entries)
        memcpy(entries, pool->entries, pool->capacity * sizeof *entries);
    commons->outgrown[commons->outgrown_count].entries = pool->entries;
    commons->outgrown[commons->outgrown_count++].capacity = pool->capacity;
    pool->entries = entries;
    pool->capacity = capacity;
    return true;
}

/* An object of the class, with nothing in it that counts. */
static bw_word
create_blank(bw_pool *pool, uint32_t size_class)
{
    return bw_pool_create(pool, NULL, bw_pool_class_bytes(size_class) - sizeof(bw_object) - 1);
}

bool
bw_lease_restock(bw_pool *own, uint32_t size_class)
{
    bw_lease *lease = own->lease;
    bw_pool *pool = lease->commons->pool;
    const size_t bytes = bw_pool_class_bytes(size_class);

    lease->active = true;
    if (bytes > own->limit - own->used)
        return false;
    if (own->free[size_class])
        return true;
    bw_commons_lock(lease->commons);
    for (size_t taken = 0; taken == 0 || (taken < BATCH_BYTES && pool->free[size_class]);
         taken += bytes) {
        const bw_word handle = pool->free[size_class] || make_room_for_an_entry(lease->commons)
                                   ? create_blank(pool, size_class)
                                   : 0;
        if (!handle)
            break;
        if (handle < lease->frozen_end) {
            lease->changes[handle] = OWN;
            lease->touched[lease->touched_count++] = handle;
        }
        own->entries = pool->entries;
        own->count = pool->count;
        own->used += bytes;
        bw_pool_release(own, handle);
    }
    bw_commons_unlock(lease->commons);
    return own->free[size_class] != 0;
}

static bool
is_own(const bw_lease *lease, bw_word handle)
{
    return handle >= lease->frozen_end || lease->changes[handle] == OWN;
}

bool
bw_lease_note(bw_lease *lease, bw_word handle, int change)
{
    lease->active = true;
    if (is_own(lease, handle))
        return false;
    if (lease->changes[handle] == 0) {
        lease->changes[handle] = 1;
        lease->touched[lease->touched_count++] = handle;
    }
    lease->changes[handle] += (uint32_t)(2 * change);
    return true;
}

bool
bw_lease_has_changed(const bw_lease *lease, bw_word handle)
{
    return !is_own(lease, handle) && lease->changes[handle] > 1;
}

/* ---- Before and after ---- */

bool
bw_lease_reserve(bw_lease *lease, const bw_pool *pool)
{
    return bw_reserve(&pool->allocator, &lease->changes, &lease->change_capacity, pool->capacity,
                      sizeof *lease->changes) &&
           bw_reserve(&pool->allocator, &lease->touched, &lease->touched_capacity, pool->capacity,
                      sizeof *lease->touched);
}

void
bw_lease_release(bw_lease *lease, const bw_allocator *allocator)
{
    bw_release(allocator, lease->changes, lease->change_capacity, sizeof *lease->changes);
    bw_release(allocator, lease->touched, lease->touched_capacity, sizeof *lease->touched);
}

void
bw_lease_begin(bw_lease *lease, bw_commons *commons, bw_pool *own)
{
    lease->commons = commons;
    lease->frozen_end = own->count + 1;
    *own = (bw_pool){ .allocator = bw_commons_allocator(commons),
                      .entries = own->entries,
                      .count = own->count,
                      .lease = lease };
}

static int32_t
change_of(const bw_lease *lease, bw_word handle)
{
    return lease->changes[handle] & 1 ? (int32_t)(lease->changes[handle] - 1) / 2 : 0;
}

void
bw_lease_settle_gains(const bw_lease *lease)
{
    for (uint32_t i = 0; i < lease->touched_count; i++) {
        const int32_t change = change_of(lease, lease->touched[i]);

        if (change > 0)
            bw_pool_object(lease->commons->pool, lease->touched[i])->references += (uint32_t)change;
    }
}

void
bw_lease_end(bw_lease *lease, bw_pool *own)
{
    bw_pool *pool = lease->commons->pool;

    for (uint32_t i = 0; i < lease->touched_count; i++) {
        const bw_word handle = lease->touched[i];
        const int32_t change = change_of(lease, handle);

        lease->changes[handle] = 0;
        if (change < 0) {
            bw_pool_object(pool, handle)->references -= (uint32_t) - (change + 1);
            bw_pool_release(pool, handle);
        }
    }
    lease->touched_count = 0;
    pool->starved |= own->starved;

    own->lease = NULL;
    for (uint32_t size_class = 0; own->spare > 0; size_class++) {
        while (own->free[size_class])
            bw_pool_release(pool, create_blank(own, size_class));
    }
}
