#include "core/values/pool.h"

#include <string.h>

/* Free objects stay allocated, so AddressSanitizer has to be told that their counts are gone. */
#ifdef BW_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#define MARK_FREE(object) ASAN_POISON_MEMORY_REGION(object, offsetof(bw_object, size_class))
#define MARK_USED(object) ASAN_UNPOISON_MEMORY_REGION(object, offsetof(bw_object, size_class))
#else
#define MARK_FREE(object) ((void)0)
#define MARK_USED(object) ((void)0)
#endif

static uint64_t
object_bytes(const bw_type *item, uint64_t length)
{
    return sizeof(bw_object) + (item ? length * item->words * sizeof(bw_word) : length + 1);
}

static void
vacate(bw_pool *pool, uint32_t index)
{
    bw_object *object = bw_pool_object(pool, index);

    MARK_USED(object);
    bw_release(&pool->allocator, object, 1, bw_pool_class_bytes(object->size_class));
    pool->entries[index].next_vacant = (uintptr_t)pool->vacant << 1 | 1;
    pool->vacant = index;
}

void
bw_pool_destroy(bw_pool *pool)
{
    for (uint32_t i = 1; i <= pool->count; i++) {
        if (!(pool->entries[i].next_vacant & 1))
            vacate(pool, i);
    }
    bw_release(&pool->allocator, pool->entries, pool->capacity, sizeof *pool->entries);
}

static uint32_t
take_spare(bw_pool *pool, uint32_t size_class)
{
    const uint32_t index = pool->free[size_class];

    if (index) {
        MARK_USED(bw_pool_object(pool, index));
        pool->free[size_class] = bw_pool_object(pool, index)->references;
    }
    return index;
}

static void
drop_spares(bw_pool *pool)
{
    for (uint32_t size_class = 0; size_class < BW_POOL_CLASSES; size_class++) {
        for (uint32_t index; (index = take_spare(pool, size_class)) != 0;)
            vacate(pool, index);
    }
    pool->spare = 0;
}

bool
bw_pool_charge(bw_pool *pool, size_t bytes)
{
    if (bytes > pool->limit - pool->used)
        return false;
    pool->used += bytes;
    if (pool->spare > pool->limit - pool->used && !pool->lease)
        drop_spares(pool);
    return true;
}

void
bw_pool_refund(bw_pool *pool, size_t bytes)
{
    pool->used -= bytes;
}

static uint32_t
allocate_object(bw_pool *pool, uint32_t size_class)
{
    const size_t bytes = bw_pool_class_bytes(size_class);

    if (!bw_reserve(&pool->allocator, &pool->entries, &pool->capacity, pool->count + 2U,
                    sizeof *pool->entries)) {
        pool->starved = true;
        return 0;
    }
    if (!bw_pool_charge(pool, bytes))
        return 0;

    bw_object *object = bw_allocate(&pool->allocator, 1, bytes);
    if (!object) {
        bw_pool_refund(pool, bytes);
        pool->starved = true;
        return 0;
    }

    const uint32_t index = pool->vacant ? pool->vacant : ++pool->count;
    if (pool->vacant)
        pool->vacant = (uint32_t)(pool->entries[index].next_vacant >> 1);
    object->size_class = size_class;
    pool->entries[index].object = object;
    return index;
}

bw_word
bw_pool_create(bw_pool *pool, const bw_type *item, size_t length)
{
    uint32_t size_class = 0;

    if (length > INT32_MAX)
        return 0;
    while (bw_pool_class_bytes(size_class) < object_bytes(item, length)) {
        if (++size_class == BW_POOL_CLASSES)
            return 0;
    }
    if (BW_UNLIKELY(pool->lease) && !bw_lease_restock(pool, size_class))
        return 0;

    uint32_t index = take_spare(pool, size_class);
    if (index) {
        pool->spare -= bw_pool_class_bytes(size_class);
        pool->used += bw_pool_class_bytes(size_class);
    } else if ((index = allocate_object(pool, size_class)) == 0) {
        return 0;
    }

    bw_object *object = bw_pool_object(pool, index);
    object->references = 1;
    object->length = (uint32_t)length;
    object->item = item;
    if (!item)
        ((char *)object->data)[length] = '\0';
    else if (item->pooled)
        memset(object->data, 0, length * sizeof(bw_word));
    return index;
}

bool
bw_pool_can_change(const bw_pool *pool, bw_word value, size_t length)
{
    const bw_object *object = value ? bw_pool_object(pool, value) : NULL;

    return object && object->references == 1 &&
           !(pool->lease && bw_lease_has_changed(pool->lease, value)) &&
           object_bytes(object->item, length) <= bw_pool_class_bytes(object->size_class);
}

void
bw_pool_release(bw_pool *pool, bw_word value)
{
    if (!value || (BW_UNLIKELY(pool->lease) && bw_lease_note(pool->lease, value, -1)))
        return;

    bw_object *object = bw_pool_object(pool, value);
    if (--object->references > 0)
        return;
    if (object->item && object->item->pooled) {
        for (uint32_t i = 0; i < object->length; i++)
            bw_pool_release(pool, object->data[i]);
    }
    object->references = pool->free[object->size_class];
    pool->free[object->size_class] = value;
    pool->used -= bw_pool_class_bytes(object->size_class);
    pool->spare += bw_pool_class_bytes(object->size_class);
    MARK_FREE(object);
}

bool
bw_pool_string(bw_pool *pool, const char *text, size_t length, bw_word *out)
{
    *out = length > 0 ? bw_pool_create(pool, NULL, length) : 0;
    if (*out)
        memcpy(bw_pool_object(pool, *out)->data, text, length);
    return *out || length == 0;
}
