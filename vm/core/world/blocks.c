/* The blocks of a breed's agents. They come in chunks, and never move. */
#include "core/run/runner.h"

#define CHUNK_WORDS (1U << BW_CHUNK_BITS)
#define MOST_CHUNKS (UINT32_MAX >> BW_CHUNK_BITS)

static void
push_block(bw_breed *breed, uint32_t block)
{
    *bw_breed_block(breed, block) = breed->free_blocks;
    breed->free_blocks = block;
    breed->spare_count++;
}

static bool
make_room_for_chunk(bw_breed *breed)
{
    if (breed->chunk_count + 1 < breed->chunk_capacity)
        return true;

    const uint32_t capacity = breed->chunk_capacity * 2 + 4;
    bw_word **chunks = bw_arena_allocate(&breed->link->arena, capacity, sizeof *chunks);
    if (!chunks)
        return false;
    for (uint32_t i = 1; i <= breed->chunk_count; i++)
        chunks[i] = breed->chunks[i];
    breed->chunks = chunks;
    breed->chunk_capacity = capacity;
    return true;
}

static bool
add_chunk(bw_breed *breed)
{
    /* Chunks double up to a size, so that few and many agents both waste little. */
    const uint32_t most = (CHUNK_WORDS - 1) / breed->words;
    const uint32_t count = 1 + (breed->block_count < most ? breed->block_count : most);

    if (breed->chunk_count == MOST_CHUNKS || !make_room_for_chunk(breed))
        return false;

    bw_word *chunk = bw_arena_allocate(&breed->link->arena, count, breed->words * sizeof *chunk);
    if (!chunk)
        return false;
    breed->chunks[++breed->chunk_count] = chunk;
    breed->block_count += count;
    for (uint32_t i = count; i-- > 0;)
        push_block(breed, breed->chunk_count << BW_CHUNK_BITS | i * breed->words);
    return true;
}

bool
bw_breed_reserve(bw_breed *breed, uint32_t blocks)
{
    while (breed->spare_count < blocks) {
        if (!add_chunk(breed))
            return false;
    }
    return true;
}

uint32_t
bw_breed_take_block(bw_world *world, bw_breed *breed)
{
    if (!bw_breed_reserve(breed, 1))
        return 0;

    const uint32_t block = breed->free_blocks;
    bw_word *words = bw_breed_block(breed, block);
    breed->free_blocks = *words;
    breed->spare_count--;
    memcpy(words, breed->pattern, breed->words * sizeof *words);
    for (uint32_t i = 0; i < breed->pooled_count; i++)
        bw_pool_retain(&world->pool, words[breed->pooled[i]]);
    return block;
}

void
bw_breed_return_block(bw_world *world, bw_breed *breed, uint32_t block)
{
    bw_word *words = bw_breed_block(breed, block);

    if (breed->has_runs)
        bw_end_held_runs(world, (bw_holding){ breed, words, 0, breed->parts, breed->part_count });
    for (uint32_t i = 0; i < breed->pooled_count; i++)
        bw_pool_release(&world->pool, words[breed->pooled[i]]);
    push_block(breed, block);
}
