#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct bw_arena_block {
    bw_arena_block *next;
    size_t size;
    max_align_t data[];
};

static void *
libc_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void
libc_release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

bool
bw_allocator_adopt(bw_allocator *allocator, const bw_allocator *given)
{
    if (given && (given->allocate || given->release))
        *allocator = *given;
    else
        *allocator = (bw_allocator){ libc_allocate, libc_release, NULL };
    return allocator->allocate && allocator->release;
}

static size_t
block_size(size_t count, size_t size)
{
    return count == 0 || size == 0 ? 1 : count * size;
}

void *
bw_allocate(const bw_allocator *allocator, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size)
        return NULL;

    void *block = allocator->allocate(allocator->user, block_size(count, size));
    if (block)
        memset(block, 0, block_size(count, size));
    return block;
}

void
bw_release(const bw_allocator *allocator, void *block, size_t count, size_t size)
{
    if (block)
        allocator->release(allocator->user, block, block_size(count, size));
}

bool
bw_reserve(const bw_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
           size_t size)
{
    if (needed <= *capacity)
        return true;
    if (needed > UINT32_MAX / 2)
        return false;

    const uint32_t stepped = *capacity + *capacity / 2;
    const uint32_t count = stepped > needed ? stepped : (uint32_t)needed;
    void *grown = bw_allocate(allocator, count, size);
    void *old;
    if (!grown)
        return false;

    memcpy(&old, items, sizeof old);
    if (old)
        memcpy(grown, old, *capacity * size);
    bw_release(allocator, old, *capacity, size);
    memcpy(items, &grown, sizeof grown);
    *capacity = count;
    return true;
}

void *
bw_arena_take(bw_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 4 / size)
        return NULL;

    const size_t total = sizeof(bw_arena_block) + count * size;
    bw_arena_block *block = arena->allocator.allocate(arena->allocator.user, total);
    if (!block)
        return NULL;
    block->next = arena->blocks;
    block->size = total;
    arena->blocks = block;
    return block->data;
}

void *
bw_arena_allocate(bw_arena *arena, size_t count, size_t size)
{
    void *block = bw_arena_take(arena, count, size);

    return block ? memset(block, 0, count * size) : NULL;
}

char *
bw_arena_copy(bw_arena *arena, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = bw_arena_allocate(arena, size, 1);

    return copy ? memcpy(copy, text, size) : NULL;
}

void
bw_arena_release(bw_arena *arena)
{
    /* Copied first: an arena may live in one of its own blocks. */
    const bw_arena doomed = *arena;

    for (bw_arena_block *block = doomed.blocks, *next; block; block = next) {
        next = block->next;
        bw_release(&doomed.allocator, block, 1, block->size);
    }
}

bool
bw_adopt_definition(void *ours, size_t our_size, const void *theirs, size_t least_size)
{
    size_t their_size;

    if (!theirs)
        return false;
    memcpy(&their_size, theirs, sizeof their_size);
    if (their_size < least_size)
        return false;
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    return true;
}

bw_result
bw_fail(bw_error *error, bw_result result, const char *format, ...)
{
    va_list arguments;

    if (!error)
        return result;
    va_start(arguments, format);
    const int length = vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);

    /* A long name must not be cut inside a character. */
    if (length >= (int)sizeof error->text) {
        size_t end = sizeof error->text - 2;
        while (end > 0 && (error->text[end] & 0xC0) == 0x80)
            end--;
        error->text[end] = '\0';
    }
    return result;
}
