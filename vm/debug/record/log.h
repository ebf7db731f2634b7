/* The bytes of a recording, as segments that each start with a keyframe. */
#pragma once

#include "debug/format.h"

typedef struct bw_segment {
    struct bw_segment *next;
    uint64_t start; /* Its place among all bytes so far. */
    uint8_t *bytes;
    uint32_t capacity;
    uint32_t closed; /* Its whole pieces end here. */
} bw_segment;

typedef struct {
    const bw_allocator *allocator;
    size_t limit, held;
    bw_segment *oldest, *latest;
    uint32_t size; /* Of the latest, with its open piece. */
    uint32_t serial;
    bool failed; /* Bytes were lost, and only a new segment mends that. */
} bw_log;

void bw_log_release(bw_log *log);
/* Drops the open piece, if any, and opens one in a new segment. */
void bw_log_begin_segment(bw_log *log);
/* Ends the open piece, and opens the next. Drops what is above the limit. */
void bw_log_close_piece(bw_log *log, bw_piece_kind kind, uint32_t frame, int64_t time);
bool bw_log_has_open_piece(const bw_log *log);
bool bw_log_read(const bw_log *log, uint64_t *cursor, const void **bytes, size_t *size);

bool bw_log_grow(bw_log *log, size_t more);
void bw_log_bytes(bw_log *log, const void *bytes, size_t size);
void bw_log_word(bw_log *log, uint32_t word);
void bw_log_wide(bw_log *log, uint64_t wide);
/* With its NUL. Bytes that are not UTF-8 become question marks. */
void bw_log_text(bw_log *log, const char *text);

/* Seven bits to a byte, lowest first, as in bytecode. */
static inline void
bw_log_number(bw_log *log, uint32_t number)
{
    if (BW_UNLIKELY(log->failed || log->latest->capacity - log->size < 5) && !bw_log_grow(log, 5))
        return;

    uint8_t *const start = log->latest->bytes, *at = start + log->size;
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    log->size = (uint32_t)(at - start);
}
