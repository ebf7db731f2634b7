/* All memory comes from the host's allocator, through these. */
#pragma once

#include <brickwork/brickwork.h>

#if defined(__GNUC__)
#define BW_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define BW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define BW_PRINTF(format_at, first) __attribute__((format(printf, format_at, first)))
#define BW_NOINLINE __attribute__((noinline))
#define BW_INLINE inline __attribute__((always_inline))
/* A function that does nothing else needs BW_INLINE, or gcc drops its calls. */
#define BW_PREFETCH(address) __builtin_prefetch(address)
/* Before a short loop whose length the compiler knows. */
#define BW_UNROLL _Pragma("GCC unroll 16")
#else
#define BW_LIKELY(condition) (condition)
#define BW_UNLIKELY(condition) (condition)
#define BW_PRINTF(format_at, first)
#define BW_NOINLINE
#define BW_INLINE inline
#define BW_PREFETCH(address) (void)(address)
#define BW_UNROLL
#endif

/* gcc and clang announce it differently. */
#if defined(__SANITIZE_ADDRESS__)
#define BW_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BW_ADDRESS_SANITIZER
#endif
#endif

/* For loops that go through more memory than the cache holds. Both may reach past its end. */
#define BW_AHEAD ((size_t)2048)

static BW_INLINE void
bw_prefetch_ahead(const void *at)
{
    BW_PREFETCH((const void *)((uintptr_t)at + BW_AHEAD));
}

/* Only into the second-level cache, where it displaces nothing that is in use. */
static BW_INLINE void
bw_prefetch_for_later(const void *base, size_t offset)
{
#if defined(__GNUC__)
    __builtin_prefetch((const void *)((uintptr_t)base + offset), 0, 2);
#else
    (void)base;
    (void)offset;
#endif
}

static inline uint32_t
bw_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t index = 0;
    for (; !(bits & 1); bits >>= 1)
        index++;
    return index;
#endif
}

/* False if only one of the two functions is given. */
bool bw_allocator_adopt(bw_allocator *allocator, const bw_allocator *given);

/* Zeroed. NULL on failure, and never for a size of 0. */
void *bw_allocate(const bw_allocator *allocator, size_t count, size_t size);
void bw_release(const bw_allocator *allocator, void *block, size_t count, size_t size);

/* Makes room for `needed` items in the array whose pointer is at `items`. New room is zeroed. */
bool bw_reserve(const bw_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                size_t size);

/* Blocks that are released together. */
typedef struct bw_arena_block bw_arena_block;
typedef struct {
    bw_allocator allocator;
    bw_arena_block *blocks;
} bw_arena;

void *bw_arena_allocate(bw_arena *arena, size_t count, size_t size);
/* The same, but not zeroed. */
void *bw_arena_take(bw_arena *arena, size_t count, size_t size);
char *bw_arena_copy(bw_arena *arena, const char *text);
void bw_arena_release(bw_arena *arena);

/* Copies as much of a definition struct as the host's version has over our defaults. */
bool bw_adopt_definition(void *ours, size_t our_size, const void *theirs, size_t least_size);
/* For `least_size`. A sizeof there would refuse older programs once the struct has grown. */
#define BW_SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))

/* Fills in `error`, which may be NULL, and returns `result`. */
bw_result bw_fail(bw_error *error, bw_result result, const char *format, ...) BW_PRINTF(3, 4);
