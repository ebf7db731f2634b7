#pragma once

#include "debug/record/log.h"

#include <brickwork/record.h>

/* A call of a host node that is under way. */
typedef struct bw_open_call {
    const struct bw_open_call *outer;
    const bw_call *call;
} bw_open_call;

/* A symbol is spelled out where it is first used, and goes by its index from then on. */
typedef struct {
    uint32_t *epochs; /* By index: the one in which it was last spelled out. */
    uint32_t capacity;
} bw_spelled;

struct bw_recorder {
    bw_tap tap; /* First, so that the world's pointer is ours. */
    bw_world *world;
    bw_recorder_def def;
    bw_log log;
    uint32_t frame;
    /* The host and the link to a tool share it, and it lasts while either wants it. */
    bool for_host, for_link;
    bw_tracer on_write; /* Hears of the host's writes, for breakpoints. */
    void *on_write_user;

    uint32_t depth; /* Of the inputs that are being carried out. */
    const bw_open_call *calls;
    uint32_t last_slot;
    uint32_t quiet; /* Notices that had no reaction, since the latest record. */
    bool loading;   /* Nothing is recorded until the keyframe that follows. */
    bool relinked;
    bool explained; /* A cause waits for its write. */

    bw_spelled spelled[BW_TABLE_COUNT];
    uint32_t epoch, spellings;

    bw_entity_id *unnamed; /* A module knows a new entity only once it has been made. */
    uint32_t unnamed_count, unnamed_capacity;

    int64_t keyframe_time;
    uint32_t keyframe_size;
    bw_word *save; /* Apart from the world's, which the host may still be reading. */
    uint32_t save_capacity;
};

/* encode.c */
void bw_record_symbol(bw_recorder *recorder, bw_table table, const bw_symbol *symbol);
void bw_record_value(bw_recorder *recorder, const bw_type *type, const bw_word *words);
/* False if an argument is not valid, and the input is bound to fail. */
bool bw_record_input(bw_recorder *recorder, const bw_input *input);

/* keyframe.c */
void bw_record_program(bw_log *log, const bw_program *program);
void bw_record_name(bw_recorder *recorder, bw_entity_id entity);
void bw_record_keyframe(bw_recorder *recorder, bw_piece_kind kind);
