/* The pieces of a recording that a replay has been fed: whole, checked, and without a gap. */
#pragma once

#include "debug/format.h"

typedef struct {
    uint8_t *bytes; /* With the header. */
    uint32_t size;
    bw_piece_kind kind;
    uint32_t frame;
    int64_t time;
} bw_piece;

typedef struct {
    const bw_allocator *allocator;
    size_t limit, held;
    bw_piece *pieces;
    uint32_t count, capacity;
    uint64_t dropped; /* A piece's place is this plus its index, and stays. */
    uint32_t serial;  /* Of the latest. */

    uint8_t *partial;
    uint32_t partial_size, partial_capacity;
    bw_result refusal;
    bw_error error;
} bw_tape;

bw_result bw_tape_feed(bw_tape *tape, const uint8_t *bytes, size_t size);
void bw_tape_release(bw_tape *tape);
/* The index of the first piece of that frame, or `count`. */
uint32_t bw_tape_find(const bw_tape *tape, uint32_t frame);
/* The index of the keyframe to start from, for a frame that the tape has. */
uint32_t bw_tape_find_keyframe(const bw_tape *tape, uint32_t frame);
