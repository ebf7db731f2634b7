/* Items of one size, by number from 1. They never move, so growing copies nothing and costs the
   same in a large level as in a small one. */
#pragma once

#include "core/memory.h"

#include <string.h>

#define BW_SLAB_CHUNK 256

typedef struct {
    char **chunks;
    uint32_t chunk_count, chunk_capacity;
    uint32_t last; /* The highest number that has been handed out. */
    uint32_t first_free, free_count;
} bw_slab;

static inline void *
bw_slab_at(const bw_slab *slab, uint32_t number, size_t size)
{
    return slab->chunks[number / BW_SLAB_CHUNK] + number % BW_SLAB_CHUNK * size;
}

#define BW_SLAB_AT(Type, slab, number) ((Type *)bw_slab_at(slab, number, sizeof(Type)))

/* Makes the items up to that number exist. New ones are zeroed. */
bool bw_slab_extend(bw_slab *slab, const bw_allocator *allocator, size_t number, size_t size);

/* Makes sure that so many can be taken. */
static inline bool
bw_slab_reserve(bw_slab *slab, const bw_allocator *allocator, uint32_t count, size_t size)
{
    const size_t needed = (size_t)slab->last + count;

    return count <= slab->free_count ||
           needed - slab->free_count < (size_t)slab->chunk_count * BW_SLAB_CHUNK ||
           bw_slab_extend(slab, allocator, needed - slab->free_count, size);
}

/* Takes one that was reserved. It is zeroed. */
static inline uint32_t
bw_slab_take(bw_slab *slab, size_t size)
{
    const uint32_t number = slab->first_free;

    if (number == 0)
        return ++slab->last;

    void *item = bw_slab_at(slab, number, size);
    memcpy(&slab->first_free, item, sizeof slab->first_free);
    memset(item, 0, sizeof slab->first_free);
    slab->free_count--;
    return number;
}

/* It reads as zero, but for its first four bytes. */
static inline void
bw_slab_return(bw_slab *slab, uint32_t number, size_t size)
{
    void *item = bw_slab_at(slab, number, size);

    memset(item, 0, size);
    memcpy(item, &slab->first_free, sizeof slab->first_free);
    slab->first_free = number;
    slab->free_count++;
}

void bw_slab_release(bw_slab *slab, const bw_allocator *allocator, size_t size);
