/* Numbers that come out the same on every platform and in every locale. */
#pragma once

#include "core/format.h"

#include <brickwork/brickwork.h>
#include <string.h>

#define BW_FLOAT_SIGN 0x80000000U
#define BW_FLOAT_INFINITY 0x7F800000U

#define BW_NEVER INT64_MAX
#define BW_LONGEST_TIME (INT64_MAX / 4) /* So that sums of two cannot overflow. */

static inline float
bw_word_float(bw_word word)
{
    float number;

    memcpy(&number, &word, sizeof number);
    return number;
}

/* Platforms differ in the NaNs that they make, so all become one. */
static inline bw_word
bw_float_word(float number)
{
    bw_word word;

    memcpy(&word, &number, sizeof word);
    return (word & ~BW_FLOAT_SIGN) > BW_FLOAT_INFINITY ? 0x7FC00000U : word;
}

static inline uint64_t
bw_words_wide(const bw_word *words)
{
    return words[0] | (uint64_t)words[1] << 32;
}

static inline void
bw_wide_words(bw_word *words, uint64_t wide)
{
    words[0] = (bw_word)wide;
    words[1] = (bw_word)(wide >> 32);
}

/* Exact at both ends, however they differ in size. */
static inline double
bw_lerp(double from, double to, double share)
{
    return share < 0.5 ? from + (to - from) * share : to - (to - from) * (1 - share);
}

/* To the nearest microsecond. What is negative or no number counts as 0. */
int64_t bw_microseconds(double seconds);

/* Advances a random stream, and returns 64 well-mixed bits. */
uint64_t bw_random_next(uint64_t *state);

static inline uint64_t
bw_stream_start(uint64_t seed, bw_agent_id agent)
{
    seed = bw_random_next(&seed) ^ ((uint64_t)agent.generation << 32 | agent.slot);
    return bw_random_next(&seed);
}

/* Computes a PURE function. `out` may be one of the arguments. Returns 0 or the fault. */
bw_fault_kind bw_compute(bw_function function, bw_word *out, const bw_word *a, const bw_word *b,
                         const bw_word *c);

/* Each of these passes on what is not its own: bw_compute() to math.c, and that to vectors.c. */
bw_fault_kind bw_compute_math(bw_function function, bw_word *out, const bw_word *a,
                              const bw_word *b, const bw_word *c);
bw_fault_kind bw_compute_vector(bw_function function, bw_word *out, const bw_word *a,
                                const bw_word *b, const bw_word *c);

#define BW_MAX_DECIMALS 9
#define BW_FIXED_TEXT_SIZE 56
/* With exactly that many decimals, rounded half away from zero. */
void bw_float_to_fixed(float number, int decimals, char text[BW_FIXED_TEXT_SIZE]);

#define BW_FLOAT_TEXT_SIZE 32
/* With the fewest digits that read back the same. */
void bw_float_to_text(float number, char text[BW_FLOAT_TEXT_SIZE]);
/* A decimal number, with any spaces around it. */
bool bw_number_from_text(const char *text, double *out);
