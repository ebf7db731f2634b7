/* Finds the items of an array by a hash of their keys. The caller compares the keys. */
#pragma once

#include "core/memory.h"

typedef struct {
    uint32_t hash;
    uint32_t item; /* From 1. 0 in a free slot. */
} bw_hash_slot;

typedef struct {
    bw_hash_slot *slots;
    uint32_t capacity; /* 0, or a power of two. */
    uint32_t count;
} bw_hash;

uint32_t bw_hash_text(const char *text);
/* Makes room for `more` items. */
bool bw_hash_reserve(bw_hash *table, const bw_allocator *allocator, size_t more);
/* Into room that is reserved. */
void bw_hash_insert(bw_hash *table, uint32_t hash, uint32_t item);
void bw_hash_release(bw_hash *table, const bw_allocator *allocator);

/* The next item with that hash, or 0. `probe` is 0 at first. */
static inline uint32_t
bw_hash_next(const bw_hash *table, uint32_t hash, uint32_t *probe)
{
    while (table->capacity > 0) {
        const bw_hash_slot slot = table->slots[(hash + (*probe)++) & (table->capacity - 1)];

        if (slot.item == 0 || slot.hash == hash)
            return slot.item;
    }
    return 0;
}
