/* Four tests of words against constant ranges, made at once and with no branch. */
#pragma once

#include "core/format.h"

#if defined(__GNUC__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

#define BW_RANGES 4

/* Both are shifted by the sign bit, since vector units may compare only signed numbers. */
typedef struct {
    uint32_t low[BW_RANGES], span[BW_RANGES];
} bw_ranges;

#define BW_RANGE_SHIFT 0x80000000U

/* The range is that of a TEST: the `span` + 1 words from `low` on, wrapping. */
static inline void
bw_ranges_set(bw_ranges *ranges, int index, uint32_t low, uint32_t span)
{
    ranges->low[index] = low ^ BW_RANGE_SHIFT;
    ranges->span[index] = span ^ BW_RANGE_SHIFT;
}

static inline bool
bw_ranges_has(const bw_ranges *ranges, int index, uint32_t low, uint32_t span)
{
    return ranges->low[index] == (low ^ BW_RANGE_SHIFT) &&
           ranges->span[index] == (span ^ BW_RANGE_SHIFT);
}

#if defined(__GNUC__)

typedef uint32_t bw_quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t bw_signed_quad __attribute__((vector_size(16), aligned(4), may_alias));

#define BW_QUAD(words) (*(const bw_quad *)(words))

/* All bits set for each word that is outside its range. */
static inline bw_quad
bw_ranges_miss(const bw_ranges *ranges, bw_quad words)
{
    return (bw_quad)((bw_signed_quad)(words - BW_QUAD(ranges->low)) >
                     (bw_signed_quad)BW_QUAD(ranges->span));
}

static inline uint32_t
bw_quad_union(bw_quad quad)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    const uint64_t both = ((halves)quad)[0] | ((halves)quad)[1];

    return (uint32_t)(both | both >> 32);
}

/* A bit for each of eight words, which have all their bits set or none. */
static inline uint32_t
bw_quads_to_bits(bw_quad low, bw_quad high)
{
#if defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32((__m128i)low, (__m128i)high), _mm_setzero_si128()));
#else
    return bw_quad_union((low & (bw_quad){ 1, 2, 4, 8 }) | (high & (bw_quad){ 16, 32, 64, 128 }));
#endif
}

#else

static inline bool
bw_range_misses(const bw_ranges *ranges, int index, bw_word word)
{
    return word - (ranges->low[index] ^ BW_RANGE_SHIFT) > (ranges->span[index] ^ BW_RANGE_SHIFT);
}

#endif
