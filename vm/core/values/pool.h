/* A world's strings and lists. A value is an index here, and 0 is the empty one. Objects are
   shared until written, and freed ones are kept by size, so a steady tick allocates nothing. */
#pragma once

#include "core/program/program.h"

#define BW_POOL_CLASSES 26

typedef struct {
    uint32_t references; /* Or, once free, the next free object of its class. */
    uint32_t length;     /* Bytes of a string, without its NUL; items of a list. */
    uint32_t size_class;
    const bw_type *item; /* NULL for a string. */
    bw_word data[];
} bw_object;

typedef union {
    bw_object *object;
    uintptr_t next_vacant; /* Shifted left, plus 1, which no pointer is. */
} bw_pool_entry;

typedef struct {
    bw_allocator allocator;
    bw_pool_entry *entries;
    uint32_t count, capacity, vacant;
    uint32_t free[BW_POOL_CLASSES];
    bool starved; /* The allocator, not the limit, has failed a tick. No replay can repeat that. */
    size_t used, spare, limit; /* Bytes in live objects and charges, and in free objects. */
    struct bw_lease *lease;    /* Set in a thread's own pool: see lease.h. */
} bw_pool;

static inline size_t
bw_pool_class_bytes(uint32_t size_class)
{
    return (size_t)32 << size_class;
}

/* lease.c. Returns false for an object that the thread counts by itself. */
bool bw_lease_note(struct bw_lease *lease, bw_word handle, int change);
bool bw_lease_has_changed(const struct bw_lease *lease, bw_word handle);
/* Sees to it that the pool has a free object of the class. False if there is no room. */
bool bw_lease_restock(bw_pool *own, uint32_t size_class);

void bw_pool_destroy(bw_pool *pool);

/* Counts memory that is kept elsewhere against the limit. */
bool bw_pool_charge(bw_pool *pool, size_t bytes);
void bw_pool_refund(bw_pool *pool, size_t bytes);

/* An object with one reference, for the caller to fill in. 0 if there is no room. A string is
   already terminated, and pooled items are zeroed. `length` is not 0. */
bw_word bw_pool_create(bw_pool *pool, const bw_type *item, size_t length);
/* Whether the object has only one owner, and room to grow to `length` where it is. */
bool bw_pool_can_change(const bw_pool *pool, bw_word value, size_t length);
void bw_pool_release(bw_pool *pool, bw_word value);

static inline bw_object *
bw_pool_object(const bw_pool *pool, bw_word value)
{
    return pool->entries[value].object;
}

static inline bw_word
bw_pool_retain(bw_pool *pool, bw_word value)
{
    if (value && !(BW_UNLIKELY(pool->lease) && bw_lease_note(pool->lease, value, 1)))
        bw_pool_object(pool, value)->references++;
    return value;
}

static inline uint32_t
bw_pool_length(const bw_pool *pool, bw_word value)
{
    return value ? bw_pool_object(pool, value)->length : 0;
}

static inline const char *
bw_pool_text(const bw_pool *pool, bw_word value)
{
    return value ? (const char *)bw_pool_object(pool, value)->data : "";
}

static inline bw_word *
bw_pool_item(const bw_pool *pool, bw_word list, size_t index)
{
    bw_object *object = bw_pool_object(pool, list);

    return object->data + index * object->item->words;
}

/* False if there is no room. */
bool bw_pool_string(bw_pool *pool, const char *text, size_t length, bw_word *out);
