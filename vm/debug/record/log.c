#include "debug/record/log.h"

static void
drop_oldest(bw_log *log)
{
    bw_segment *segment = log->oldest;

    log->oldest = segment->next;
    log->held -= segment->capacity;
    bw_release(log->allocator, segment->bytes, segment->capacity, 1);
    bw_release(log->allocator, segment, 1, sizeof *segment);
}

void
bw_log_release(bw_log *log)
{
    while (log->oldest)
        drop_oldest(log);
}

bool
bw_log_grow(bw_log *log, size_t more)
{
    bw_segment *segment = log->latest;

    if (log->failed)
        return false;
    log->held -= segment->capacity;
    log->failed =
        more > BW_MAX_PIECE_SIZE - (log->size - segment->closed) ||
        !bw_reserve(log->allocator, &segment->bytes, &segment->capacity, log->size + more, 1);
    log->held += segment->capacity;
    return !log->failed;
}

void
bw_log_bytes(bw_log *log, const void *bytes, size_t size)
{
    if (size > 0 && bw_log_grow(log, size)) {
        memcpy(log->latest->bytes + log->size, bytes, size);
        log->size += (uint32_t)size;
    }
}

void
bw_log_word(bw_log *log, uint32_t word)
{
    uint8_t bytes[4];

    bw_store_word(bytes, word);
    bw_log_bytes(log, bytes, sizeof bytes);
}

void
bw_log_wide(bw_log *log, uint64_t wide)
{
    bw_log_word(log, (uint32_t)wide);
    bw_log_word(log, (uint32_t)(wide >> 32));
}

void
bw_log_text(bw_log *log, const char *text)
{
    const size_t length = strlen(text);

    bw_log_bytes(log, text, length + 1);
    if (log->failed || bw_text_is_utf8(text, length))
        return;
    for (uint8_t *at = log->latest->bytes + log->size - length - 1; *at; at++)
        *at = *at < 0x80 ? *at : '?';
}

static void
open_piece(bw_log *log)
{
    static const uint8_t header[BW_PIECE_BODY];

    bw_log_bytes(log, header, sizeof header);
}

void
bw_log_begin_segment(bw_log *log)
{
    bw_segment *last = log->latest;

    /* The gap in the serials tells a reader that updates are missing. */
    log->serial += log->failed;
    if (!last || last->closed > 0) {
        bw_segment *segment = bw_allocate(log->allocator, 1, sizeof *segment);

        log->failed = !segment;
        if (!segment)
            return;
        segment->start = last ? last->start + last->closed : 0;
        *(last ? &last->next : &log->oldest) = log->latest = segment;
    }
    log->failed = false;
    log->size = 0;
    open_piece(log);
}

bool
bw_log_has_open_piece(const bw_log *log)
{
    return !log->failed && log->size > log->latest->closed + BW_PIECE_BODY;
}

void
bw_log_close_piece(bw_log *log, bw_piece_kind kind, uint32_t frame, int64_t time)
{
    if (log->failed || (log->failed = log->size - log->latest->closed > BW_MAX_PIECE_SIZE))
        return;

    uint8_t *piece = log->latest->bytes + log->latest->closed;
    const uint32_t size = log->size - log->latest->closed;

    bw_store_word(piece, bw_fetch_word((const uint8_t *)BW_RECORDING_MAGIC));
    bw_store_word(piece + BW_PIECE_VERSION, BW_RECORDING_VERSION);
    bw_store_word(piece + BW_PIECE_SIZE, size);
    bw_store_word(piece + BW_PIECE_KIND, kind);
    bw_store_word(piece + BW_PIECE_SERIAL, log->serial++);
    bw_store_word(piece + BW_PIECE_FRAME, frame);
    bw_store_word(piece + BW_PIECE_TIME, (uint32_t)time);
    bw_store_word(piece + BW_PIECE_TIME + 4, (uint32_t)((uint64_t)time >> 32));
    bw_store_word(piece + BW_PIECE_CHECKSUM, bw_crc32(piece + BW_PIECE_KIND, size - BW_PIECE_KIND));
    log->latest->closed = log->size;
    open_piece(log);
    while (log->held > log->limit && log->oldest != log->latest)
        drop_oldest(log);
}

bool
bw_log_read(const bw_log *log, uint64_t *cursor, const void **bytes, size_t *size)
{
    for (const bw_segment *segment = log->oldest; segment; segment = segment->next) {
        const uint64_t from = *cursor > segment->start ? *cursor - segment->start : 0;

        if (from < segment->closed) {
            *bytes = segment->bytes + from;
            *size = (size_t)(segment->closed - from);
            *cursor = segment->start + segment->closed;
            return true;
        }
    }
    return false;
}
