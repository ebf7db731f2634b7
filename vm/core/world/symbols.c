#include "core/world/symbols.h"

#include <string.h>

static uint32_t
hash_text(uint32_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

/* Without the detail, so that all symbols of a name lie in one chain. */
static uint32_t
hash_key(bw_key key)
{
    return hash_text(2166136261U + key.number, key.name);
}

static bw_symbol **
bucket(const bw_symbols *symbols, uint32_t hash)
{
    return &symbols->buckets[hash % symbols->bucket_count];
}

static void
chain(bw_symbols *symbols, bw_symbol *symbol)
{
    symbol->next = *bucket(symbols, symbol->hash);
    *bucket(symbols, symbol->hash) = symbol;
}

void *
bw_symbols_find(const bw_symbols *symbols, bw_key key)
{
    if (symbols->count == 0)
        return NULL;

    const uint32_t hash = hash_key(key);
    bw_symbol *symbol = *bucket(symbols, hash);
    while (symbol &&
           (symbol->hash != hash || symbol->key.number != key.number ||
            strcmp(symbol->key.name, key.name) != 0 || strcmp(symbol->key.detail, key.detail) != 0))
        symbol = symbol->next;
    return symbol;
}

void *
bw_symbols_next_named(const bw_symbols *symbols, const char *name, const bw_symbol *previous)
{
    if (symbols->count == 0)
        return NULL;

    bw_symbol *symbol = previous ? previous->next : *bucket(symbols, hash_key(bw_named(name)));
    while (symbol && strcmp(symbol->key.name, name) != 0)
        symbol = symbol->next;
    return symbol;
}

static bool
make_room(bw_symbols *symbols, const bw_allocator *allocator)
{
    const size_t pointer = sizeof(bw_symbol *);

    if (!bw_reserve(allocator, &symbols->items, &symbols->capacity, symbols->count + 1U, pointer))
        return false;
    if (symbols->count < symbols->bucket_count)
        return true;
    if (!bw_reserve(allocator, &symbols->buckets, &symbols->bucket_count, 2 * symbols->count + 7U,
                    pointer))
        return false;
    memset(symbols->buckets, 0, symbols->bucket_count * pointer);
    for (uint32_t i = 0; i < symbols->count; i++)
        chain(symbols, symbols->items[i]);
    return true;
}

void *
bw_symbols_intern(bw_symbols *symbols, const bw_allocator *allocator, bw_key key, size_t size)
{
    bw_symbol *symbol = bw_symbols_find(symbols, key);
    if (symbol || !make_room(symbols, allocator))
        return symbol;

    const size_t name_size = strlen(key.name) + 1, detail_size = strlen(key.detail) + 1;
    bw_arena arena = { .allocator = *allocator };
    symbol = bw_arena_allocate(&arena, 1, size + name_size + detail_size);
    if (!symbol)
        return NULL;

    char *text = (char *)symbol + size;
    symbol->key = (bw_key){ memcpy(text, key.name, name_size),
                            memcpy(text + name_size, key.detail, detail_size), key.number };
    symbol->hash = hash_key(key);
    symbol->arena = arena;
    symbols->items[symbols->count++] = symbol;
    symbol->index = symbols->count;
    chain(symbols, symbol);
    return symbol;
}

void
bw_symbols_exchange(bw_symbols *symbols, bw_symbol *one, bw_symbol *other)
{
    const uint32_t index = one->index;

    one->index = other->index;
    other->index = index;
    symbols->items[one->index - 1] = one;
    symbols->items[other->index - 1] = other;
}

void
bw_symbols_truncate(bw_symbols *symbols, uint32_t count)
{
    while (symbols->count > count) {
        bw_symbol *symbol = symbols->items[--symbols->count];
        bw_symbol **link = bucket(symbols, symbol->hash);

        while (*link != symbol)
            link = &(*link)->next;
        *link = symbol->next;
        bw_arena_release(&symbol->arena);
    }
}

void
bw_symbols_destroy(bw_symbols *symbols, const bw_allocator *allocator)
{
    bw_symbols_truncate(symbols, 0);
    bw_release(allocator, symbols->items, symbols->capacity, sizeof(bw_symbol *));
    bw_release(allocator, symbols->buckets, symbols->bucket_count, sizeof(bw_symbol *));
}
