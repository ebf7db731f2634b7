/* Tables of the things that a world knows by name. An item starts with a bw_symbol, never moves,
   and keeps its index, from 1, for good. */
#pragma once

#include "core/memory.h"

typedef struct {
    const char *name, *detail;
    uint32_t number;
} bw_key;

typedef struct bw_symbol {
    bw_key key;
    uint32_t index, hash;
    struct bw_symbol *next;
    bw_arena arena; /* Holds the item and whatever it needs. */
} bw_symbol;

typedef struct {
    bw_symbol **items, **buckets;
    uint32_t count, capacity, bucket_count;
} bw_symbols;

static inline bw_key
bw_named(const char *name)
{
    return (bw_key){ name, "", 0 };
}

/* NULL for 0, or past the end. */
static inline void *
bw_symbols_at(const bw_symbols *symbols, uint32_t index)
{
    return index - 1 < symbols->count ? symbols->items[index - 1] : NULL;
}

void *bw_symbols_find(const bw_symbols *symbols, bw_key key);
/* Goes through those of a name, whatever their detail. `previous` is NULL at first. */
void *bw_symbols_next_named(const bw_symbols *symbols, const char *name, const bw_symbol *previous);
/* Finds the item, or adds a zeroed one of `size` bytes. NULL if memory runs out. */
void *bw_symbols_intern(bw_symbols *symbols, const bw_allocator *allocator, bw_key key,
                        size_t size);
/* Each takes the index of the other, for a successor that is to have the old id. */
void bw_symbols_exchange(bw_symbols *symbols, bw_symbol *one, bw_symbol *other);
/* Removes the newest items until `count` are left. */
void bw_symbols_truncate(bw_symbols *symbols, uint32_t count);
void bw_symbols_destroy(bw_symbols *symbols, const bw_allocator *allocator);
