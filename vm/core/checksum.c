/* CRC-32. Most of a file is not looked up in a table at all, but folded into its end with XORs.
   That works because x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC's polynomial, and
   stays one if x is squared: a byte can be taken out if it is added to the four that lie 145, 183,
   211 and 300 units later, for any unit that is a power of two. */
#include "core/format.h"
#include "core/memory.h"

#include <string.h>

#if defined(__GNUC__)
typedef uint64_t chunk __attribute__((vector_size(16)));
#else
typedef uint64_t chunk;
#endif

enum {
    REACH = 300,
    LARGE_UNIT = 16,
    STEP = 4 * sizeof(chunk),
    STRETCH = 8192, /* Bytes that are folded before the history has to move. */
    WORTH_FOLDING = 3
};

static inline chunk
load(const uint8_t *bytes)
{
    chunk value;

    memcpy(&value, bytes, sizeof value);
    return value;
}

static BW_INLINE void
fold_chunk(uint8_t *to, const uint8_t *from, size_t unit, uint8_t *copy, size_t at)
{
    const chunk value = load(from + at);

    if (copy)
        memcpy(copy + at, &value, sizeof value);
    to += at;

    const chunk sum = value ^ load(to - 145 * unit) ^ load(to - 183 * unit) ^
                      load(to - 211 * unit) ^ load(to - REACH * unit);
    memcpy(to, &sum, sizeof sum);
}

/* Writes a message with the same remainder to `rest`, and returns its size, which is less than
   REACH units and a STEP. `crc` is the register so far, and counts as 0 afterward. */
static BW_INLINE size_t
fold(uint32_t crc, const uint8_t *bytes, size_t size, size_t unit, uint8_t *rest, uint8_t *copy)
{
    static const size_t distances[] = { 145, 183, 211, REACH };
    const size_t reach = REACH * unit;
    _Alignas(chunk) uint8_t history[REACH * LARGE_UNIT + STRETCH];

    memset(history, 0, reach);
    for (int i = 0; i < 4; i++)
        history[i] = (uint8_t)(crc >> 8 * i);
    while (size >= reach + STEP) {
        const size_t length = size - reach < STRETCH ? (size - reach) / STEP * STEP : STRETCH;

        for (uint8_t *to = history + reach; to < history + reach + length;
             to += STEP, bytes += STEP) {
            fold_chunk(to, bytes, unit, copy, 0);
            fold_chunk(to, bytes, unit, copy, sizeof(chunk));
            fold_chunk(to, bytes, unit, copy, 2 * sizeof(chunk));
            fold_chunk(to, bytes, unit, copy, 3 * sizeof(chunk));
            bw_prefetch_ahead(bytes);
            if (copy)
                bw_prefetch_ahead(copy += STEP);
        }
        memmove(history, history + length, reach);
        size -= length;
    }

    if (copy)
        memcpy(copy, bytes, size);
    memmove(rest, bytes, size);
    memset(history + reach, 0, sizeof(chunk));
    for (int k = 0; k < 4; k++) {
        for (size_t at = 0; at < distances[k] * unit; at += sizeof(chunk)) {
            const chunk sum = load(rest + at) ^ load(history + reach - distances[k] * unit + at);

            memcpy(rest + at, &sum, sizeof sum);
        }
    }
    return size;
}

uint32_t
bw_crc32_copy(uint8_t *copy, const uint8_t *bytes, size_t size)
{
    /* Built on the stack, as the library keeps no mutable globals. */
    uint32_t table[256] = { 0 };
    uint8_t rest[REACH * LARGE_UNIT + STEP] = { 0 };
    uint32_t crc = 1;

    for (uint32_t bit = 128; bit > 0; bit >>= 1) {
        crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
        for (uint32_t i = 0; i < 256; i += 2 * bit)
            table[i + bit] = crc ^ table[i];
    }
    crc = UINT32_MAX;
    if (size >= WORTH_FOLDING * REACH * LARGE_UNIT) {
        /* Two calls, so that neither loop has to ask. */
        size = copy ? fold(crc, bytes, size, LARGE_UNIT, rest, copy)
                    : fold(crc, bytes, size, LARGE_UNIT, rest, NULL);
        bytes = rest;
        crc = 0;
    } else if (copy) {
        memcpy(copy, bytes, size);
    }
    if (size >= WORTH_FOLDING * REACH) {
        size = fold(crc, bytes, size, 1, rest, NULL);
        bytes = rest;
        crc = 0;
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}

uint32_t
bw_crc32(const uint8_t *bytes, size_t size)
{
    return bw_crc32_copy(NULL, bytes, size);
}
