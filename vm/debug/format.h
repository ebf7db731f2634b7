/* A recording is a series of pieces, each a header of little-endian words and a body of bytes.
   docs/recordings.md has the layout. Files store these numbers, so append to every enum. */
#pragma once

#include "core/save/stream.h"

#define BW_RECORDING_MAGIC "\211BWR"
#define BW_RECORDING_VERSION 1
#define BW_MAX_PIECE_SIZE (256U << 20)

/* Offsets in a piece's header. The checksum covers all that follows it. */
enum {
    BW_PIECE_VERSION = 4,
    BW_PIECE_SIZE = 8,
    BW_PIECE_CHECKSUM = 12,
    BW_PIECE_KIND = 16,
    BW_PIECE_SERIAL = 20,
    BW_PIECE_FRAME = 24, /* The frame and the time are those at the piece's end. */
    BW_PIECE_TIME = 28,
    BW_PIECE_BODY = 36
};

typedef enum {
    BW_PIECE_START,    /* A keyframe that does not follow from what came before. */
    BW_PIECE_KEYFRAME, /* One that does. */
    BW_PIECE_INPUTS,
    BW_PIECE_UPDATE, /* Inputs, of which one is an update. */
    BW_PIECE_KIND_COUNT
} bw_piece_kind;

static inline bool
bw_piece_is_keyframe(bw_piece_kind kind)
{
    return kind <= BW_PIECE_KEYFRAME;
}

/* A record starts with a bw_input_kind or one of these. A turn is a stretch in which the world has
   called the host; the inputs of a turn stand between its record and its END. */
enum {
    BW_RECORD_END = 64, /* After a tick, with its status. */
    BW_RECORD_HALT,
    BW_RECORD_REACTION, /* To a notice, with how many went without one since the latest record. */
    BW_RECORD_NAME,     /* Of an entity. */
    BW_RECORD_TICK,     /* Plus its status, if it has no inputs and so no END. */
    BW_RECORD_DEFAULT = BW_RECORD_TICK + 16 /* Of a shared variable, in a keyframe. */
};

/* What the record of an input has, in this order. Some have more after that. */
enum {
    BW_PART_CALL = 1,
    BW_PART_AGENT = 2,
    BW_PART_NUMBER = 4,
    BW_PART_TREE = 8,
    BW_PART_TEXT = 16,
    BW_PART_TOKEN = 32,
    BW_PART_WRITE = 64,
    BW_PART_EVENT = 128,
    BW_PART_PORTS = 256
};

static inline unsigned
bw_input_parts(bw_input_kind kind)
{
    static const uint16_t parts[BW_INPUT_KIND_COUNT] = {
        [BW_INPUT_LINK] = BW_PART_NUMBER,
        [BW_INPUT_SPAWN] = BW_PART_NUMBER | BW_PART_TREE,
        [BW_INPUT_SWAP] = BW_PART_AGENT | BW_PART_TREE,
        [BW_INPUT_STOP] = BW_PART_AGENT,
        [BW_INPUT_DESTROY] = BW_PART_AGENT,
        [BW_INPUT_REGROUP] = BW_PART_AGENT | BW_PART_NUMBER,
        [BW_INPUT_DRAW] = BW_PART_AGENT,
        [BW_INPUT_SET_AGENT] = BW_PART_AGENT | BW_PART_WRITE,
        [BW_INPUT_SET_GROUP] = BW_PART_NUMBER | BW_PART_WRITE,
        [BW_INPUT_SET_WORLD] = BW_PART_WRITE,
        [BW_INPUT_SEND_AGENT] = BW_PART_AGENT | BW_PART_EVENT,
        [BW_INPUT_SEND_GROUP] = BW_PART_NUMBER | BW_PART_EVENT,
        [BW_INPUT_SEND_WORLD] = BW_PART_EVENT,
        [BW_INPUT_DELIVER] = BW_PART_AGENT | BW_PART_EVENT,
        [BW_INPUT_WAKE] = BW_PART_TOKEN,
        [BW_INPUT_COMPLETE] = BW_PART_NUMBER | BW_PART_TOKEN,
        [BW_INPUT_START_INSTANCE] = BW_PART_AGENT | BW_PART_TREE | BW_PART_PORTS,
        [BW_INPUT_EVALUATE] = BW_PART_AGENT | BW_PART_TREE | BW_PART_PORTS,
        [BW_INPUT_PROBE] = BW_PART_AGENT | BW_PART_NUMBER,
        [BW_INPUT_SET_PORT] = BW_PART_CALL | BW_PART_NUMBER,
        [BW_INPUT_TAKE_TOKEN] = BW_PART_CALL,
        [BW_INPUT_HALT_CHILD] = BW_PART_CALL | BW_PART_NUMBER,
        [BW_INPUT_FAULT] = BW_PART_CALL | BW_PART_TEXT,
        [BW_INPUT_LOG] = BW_PART_CALL | BW_PART_TEXT,
        [BW_INPUT_EXPLAIN] = BW_PART_TEXT,
        [BW_INPUT_SET_INTERVAL] = BW_PART_AGENT | BW_PART_NUMBER,
        [BW_INPUT_SET_BUDGET] = BW_PART_NUMBER,
    };

    return parts[kind];
}

/* Slots are stored as steps from the turn before, which are small. */
static inline uint32_t
bw_fold_sign(uint32_t step)
{
    return step << 1 ^ -(step >> 31);
}

static inline uint32_t
bw_unfold_sign(uint32_t folded)
{
    return folded >> 1 ^ -(folded & 1);
}

/* digest.c: a hash of the clock, the variables, the random streams and what runs. It is the same
   on every platform, with and without a tracer, and after a save and a load. */
uint64_t bw_world_digest(const bw_world *world);
