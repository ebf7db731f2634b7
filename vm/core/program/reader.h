/* Reads the numbers of a .bwc file. After the first problem all reads give 0. */
#pragma once

#include "core/program/program.h"
#include "core/values/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const uint8_t *at, *end;
    const char *problem;
} bw_reader;

/* Notes the problem unless `holds`. Returns whether all is still well. */
static inline bool
bw_require(bw_reader *reader, bool holds, const char *problem)
{
    if (BW_UNLIKELY(!holds) && !reader->problem) {
        reader->problem = problem;
        reader->at = reader->end;
    }
    return holds && !reader->problem;
}

static inline uint32_t
bw_read_number(bw_reader *reader)
{
    uint32_t number = 0;

    if (BW_LIKELY(reader->at < reader->end && *reader->at < 0x80))
        return *reader->at++;
    for (unsigned shift = 0; shift < 32 && reader->at < reader->end; shift += 7) {
        const uint32_t byte = *reader->at++;
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
    bw_require(reader, false, "a section ends too early");
    return 0;
}

static inline uint32_t
bw_read_below(bw_reader *reader, uint32_t limit)
{
    const uint32_t number = bw_read_number(reader);

    return bw_require(reader, number < limit, "an index is out of range") ? number : 0;
}

/* Stored plus 1, so that 0 is BW_NONE. */
static inline uint32_t
bw_read_optional(bw_reader *reader, uint32_t limit)
{
    return bw_read_below(reader, limit + 1) - 1;
}

/* Every item takes at least a byte, which bounds what a file can make us allocate. */
static inline uint32_t
bw_read_count(bw_reader *reader)
{
    const uint32_t count = bw_read_number(reader);

    return bw_require(reader, count <= (size_t)(reader->end - reader->at), "a count is too large")
               ? count
               : 0;
}

static inline uint32_t
bw_read_word(bw_reader *reader)
{
    if (!bw_require(reader, reader->end - reader->at >= 4, "a section ends too early"))
        return 0;
    reader->at += 4;
    return bw_fetch_word(reader->at - 4);
}

/* Refuses what is not finite. */
static inline float
bw_read_float(bw_reader *reader)
{
    const uint32_t bits = bw_read_word(reader);
    float number;

    memcpy(&number, &bits, sizeof number);
    return bw_require(reader, isfinite(number), "a number is not finite") ? number : 0;
}

/* Text up to a NUL, where it lies in the file. */
static inline const char *
bw_read_text(bw_reader *reader)
{
    const uint8_t *start = reader->at, *nul = start;
    unsigned bits = 0;

    for (; nul < reader->end && *nul; nul++)
        bits |= *nul;
    if (!bw_require(reader, nul < reader->end, "a section ends too early") ||
        !bw_require(reader,
                    bits < 0x80 || bw_text_is_utf8((const char *)start, (size_t)(nul - start)),
                    "a text is not UTF-8"))
        return "";
    reader->at = nul + 1;
    return (const char *)start;
}
