#include "core/hash.h"

uint32_t
bw_hash_text(const char *text)
{
    uint32_t hash = 0x811C9DC5U;

    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 0x01000193U;
    return hash ^ hash >> 15;
}

void
bw_hash_insert(bw_hash *table, uint32_t hash, uint32_t item)
{
    uint32_t at = hash & (table->capacity - 1);

    while (table->slots[at].item != 0)
        at = (at + 1) & (table->capacity - 1);
    table->slots[at] = (bw_hash_slot){ hash, item };
    table->count++;
}

bool
bw_hash_reserve(bw_hash *table, const bw_allocator *allocator, size_t more)
{
    const size_t count = table->count + more;
    bw_hash grown = { .capacity = table->capacity ? table->capacity : 16 };

    if (count > UINT32_MAX / 8)
        return false;
    while (grown.capacity < count + count / 2)
        grown.capacity *= 2;
    if (grown.capacity == table->capacity)
        return true;
    if (!(grown.slots = bw_allocate(allocator, grown.capacity, sizeof *grown.slots)))
        return false;
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].item != 0)
            bw_hash_insert(&grown, table->slots[i].hash, table->slots[i].item);
    }
    bw_hash_release(table, allocator);
    *table = grown;
    return true;
}

void
bw_hash_release(bw_hash *table, const bw_allocator *allocator)
{
    bw_release(allocator, table->slots, table->capacity, sizeof *table->slots);
}
