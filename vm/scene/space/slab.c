#include "scene/space/slab.h"

bool
bw_slab_extend(bw_slab *slab, const bw_allocator *allocator, size_t number, size_t size)
{
    const size_t needed = number / BW_SLAB_CHUNK + 1;

    if (number > INT32_MAX ||
        !bw_reserve(allocator, &slab->chunks, &slab->chunk_capacity, needed, sizeof(char *)))
        return false;
    while (slab->chunk_count < needed) {
        char *chunk = bw_allocate(allocator, BW_SLAB_CHUNK, size);
        if (!chunk)
            return false;
        slab->chunks[slab->chunk_count++] = chunk;
    }
    return true;
}

void
bw_slab_release(bw_slab *slab, const bw_allocator *allocator, size_t size)
{
    for (uint32_t i = 0; i < slab->chunk_count; i++)
        bw_release(allocator, slab->chunks[i], BW_SLAB_CHUNK, size);
    bw_release(allocator, slab->chunks, slab->chunk_capacity, sizeof(char *));
    *slab = (bw_slab){ 0 };
}
