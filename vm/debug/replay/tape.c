#include "debug/replay/tape.h"

static void
drop_pieces(bw_tape *tape, uint32_t count)
{
    if (count == 0)
        return;
    for (uint32_t i = 0; i < count; i++) {
        tape->held -= tape->pieces[i].size;
        bw_release(tape->allocator, tape->pieces[i].bytes, tape->pieces[i].size, 1);
    }
    tape->count -= count;
    tape->dropped += count;
    memmove(tape->pieces, tape->pieces + count, tape->count * sizeof *tape->pieces);
}

void
bw_tape_release(bw_tape *tape)
{
    drop_pieces(tape, tape->count);
    bw_release(tape->allocator, tape->pieces, tape->capacity, sizeof *tape->pieces);
    bw_release(tape->allocator, tape->partial, tape->partial_capacity, 1);
}

static bw_result
damaged(bw_tape *tape, const char *problem)
{
    return bw_fail(&tape->error, BW_ERROR_FORMAT, "The recording is damaged: %s", problem);
}

/* It may be given less than a header. */
static bw_result
check_header(bw_tape *tape)
{
    const uint8_t *header = tape->partial;

    if (memcmp(header, BW_RECORDING_MAGIC, tape->partial_size < 4 ? tape->partial_size : 4) != 0)
        return tape->count > 0
                   ? damaged(tape, "a piece does not begin as one")
                   : bw_fail(&tape->error, BW_ERROR_FORMAT, "This is not a Brickwork recording");
    if (tape->partial_size < BW_PIECE_BODY)
        return BW_OK;

    const unsigned long version = bw_fetch_word(header + BW_PIECE_VERSION);
    const uint32_t size = bw_fetch_word(header + BW_PIECE_SIZE);
    if (version > BW_RECORDING_VERSION)
        return bw_fail(&tape->error, BW_ERROR_VERSION,
                       "The recording has format %lu, and this version reads up to format %d",
                       version, BW_RECORDING_VERSION);
    return version == 0 || size <= BW_PIECE_BODY || size > BW_MAX_PIECE_SIZE
               ? damaged(tape, "a piece has a wrong size or format")
               : BW_OK;
}

static bw_result
keep_within_limit(bw_tape *tape)
{
    while (tape->limit > 0 && tape->held > tape->limit) {
        uint32_t next = 1;

        while (next < tape->count && !bw_piece_is_keyframe(tape->pieces[next].kind))
            next++;
        if (next < tape->count)
            drop_pieces(tape, next);
        else if (tape->held - tape->limit > BW_MAX_PIECE_SIZE)
            return damaged(tape, "it goes on without a keyframe");
        else
            break;
    }
    return BW_OK;
}

static bw_result
take_piece(bw_tape *tape)
{
    const uint8_t *bytes = tape->partial;
    const uint32_t kind = bw_fetch_word(bytes + BW_PIECE_KIND);
    const uint32_t serial = bw_fetch_word(bytes + BW_PIECE_SERIAL);
    bw_piece piece = { .size = tape->partial_size,
                       .kind = (bw_piece_kind)kind,
                       .frame = bw_fetch_word(bytes + BW_PIECE_FRAME),
                       .time =
                           (int64_t)(bw_fetch_word(bytes + BW_PIECE_TIME) |
                                     (uint64_t)bw_fetch_word(bytes + BW_PIECE_TIME + 4) << 32) };

    if (bw_fetch_word(bytes + BW_PIECE_CHECKSUM) !=
        bw_crc32(bytes + BW_PIECE_KIND, piece.size - BW_PIECE_KIND))
        return damaged(tape, "a checksum is wrong");
    if (kind >= BW_PIECE_KIND_COUNT || piece.time < 0 || piece.time > BW_LONGEST_TIME ||
        piece.frame > INT32_MAX)
        return damaged(tape, "a piece's header is not valid");

    const bool follows =
        tape->count > 0 && serial == tape->serial + 1 &&
        piece.frame == tape->pieces[tape->count - 1].frame + (kind == BW_PIECE_UPDATE);
    if (!follows && !bw_piece_is_keyframe(piece.kind))
        return damaged(tape, "a piece is missing");
    if (!bw_reserve(tape->allocator, &tape->pieces, &tape->capacity, tape->count + 1U,
                    sizeof piece) ||
        !(piece.bytes = bw_allocate(tape->allocator, piece.size, 1)))
        return bw_fail(&tape->error, BW_ERROR_MEMORY, "Out of memory");
    if (!follows) {
        drop_pieces(tape, tape->count);
        tape->dropped++; /* So that nobody steps across the gap. */
    }
    memcpy(piece.bytes, bytes, piece.size);
    tape->pieces[tape->count++] = piece;
    tape->held += piece.size;
    tape->serial = serial;
    tape->partial_size = 0;
    return keep_within_limit(tape);
}

static uint32_t
wanted_size(const bw_tape *tape)
{
    return tape->partial_size < BW_PIECE_BODY ? BW_PIECE_BODY
                                              : bw_fetch_word(tape->partial + BW_PIECE_SIZE);
}

bw_result
bw_tape_feed(bw_tape *tape, const uint8_t *bytes, size_t size)
{
    while (size > 0 && tape->refusal == BW_OK) {
        const uint32_t missing = wanted_size(tape) - tape->partial_size;
        const uint32_t taken = size < missing ? (uint32_t)size : missing;

        if (!bw_reserve(tape->allocator, &tape->partial, &tape->partial_capacity,
                        tape->partial_size + taken, 1))
            return tape->refusal = bw_fail(&tape->error, BW_ERROR_MEMORY, "Out of memory");
        memcpy(tape->partial + tape->partial_size, bytes, taken);
        tape->partial_size += taken;
        bytes += taken;
        size -= taken;
        tape->refusal = check_header(tape);
        if (tape->refusal == BW_OK && tape->partial_size == wanted_size(tape))
            tape->refusal = take_piece(tape);
    }
    return tape->refusal;
}

uint32_t
bw_tape_find(const bw_tape *tape, uint32_t frame)
{
    uint32_t low = 0, high = tape->count;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;

        if (tape->pieces[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A keyframe that follows more input than the frame's update serves only later frames. */
uint32_t
bw_tape_find_keyframe(const bw_tape *tape, uint32_t frame)
{
    uint32_t at = bw_tape_find(tape, frame);

    if (at > 0 && at + 1 < tape->count && tape->pieces[at + 1].kind == BW_PIECE_KEYFRAME)
        return at + 1;
    while (!bw_piece_is_keyframe(tape->pieces[at].kind))
        at--;
    return at;
}
