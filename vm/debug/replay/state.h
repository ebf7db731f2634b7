#pragma once

#include "core/migrate/mapping.h"
#include "core/program/reader.h"
#include "debug/replay/replay.h"
#include "debug/replay/tape.h"

/* A symbol of the recorded world, and what it is in ours. */
typedef struct {
    const char *name;
    uint32_t id;       /* 0 if the edited program has none. */
    uint32_t keyframe; /* It counts only until the next. Clearing a table would take too long. */
} bw_echo;

typedef struct {
    bw_echo *items; /* By their recorded index. */
    uint32_t capacity;
} bw_echoes;

typedef struct {
    uint32_t generation;
    char *text;
} bw_entity_name;

/* A call of a host node that is being answered. */
typedef struct bw_answered_call {
    const struct bw_answered_call *outer;
    bw_call *call;
} bw_answered_call;

struct bw_replay {
    bw_replay_def def;
    bw_allocator allocator;
    bw_tape tape;
    bw_error error;
    bw_program **programs;
    uint32_t program_count, program_capacity;

    bw_world *world;
    bool edited;
    bw_mapping mapping; /* Then from the recorded program to the edited one. */
    bw_arena mapping_arena;
    uint32_t frame;
    uint64_t next; /* The place of the piece that is to come. */
    bw_entity_name *names;
    uint32_t name_capacity;

    bw_reader reader;
    bw_result failure; /* It lasts until the next keyframe is staged. */
    bool playing;      /* Calls are answered from the reader. */
    bool watched;      /* By the definition's callbacks and the tracer. */
    bool replacing, guessing;
    bool jumping; /* An edited run passes over a link, and goes on at the keyframe after it. */
    uint32_t depth, last_slot, quiet, updates;
    const bw_answered_call *calls;
    const char *cause;
    bw_echoes echoes[BW_TABLE_COUNT];
    uint32_t keyframes; /* That it has taken. */

    bw_tracer tracer;
    void *tracer_user;
};

static inline bool
bw_replay_is_well(const bw_replay *replay)
{
    return replay->failure == BW_OK && !replay->reader.problem;
}

static inline bool
bw_replay_is_heard(const bw_replay *replay)
{
    return replay->watched && replay->playing && (bw_replay_is_well(replay) || replay->guessing);
}

/* replay.c. The first failure is the one that counts. */
void bw_replay_fail(bw_replay *replay, bw_result result, const char *message);
void bw_replay_depart(bw_replay *replay, const char *how);
void bw_replay_lack_tree(bw_replay *replay, const char *name);

/* stage.c */
/* One that the world has not linked, with its nodes bound. NULL after a failure. */
bw_program *bw_replay_read_program(bw_replay *replay);
void bw_replay_read_name(bw_replay *replay);
/* Makes the world of the keyframe that is being read. */
void bw_replay_stage(bw_replay *replay);
void bw_replay_unstage(bw_replay *replay);

/* edit.c. Without an edit, each of these gives what the name itself stands for. */
/* How many trees the edit has of those that `program` holds against the others, a byte for each. */
uint32_t bw_count_edited_trees(const bw_program *program, const uint8_t *held,
                               const bw_program *edited);
/* The id in the replay's world of what the recording calls so, or 0. */
uint32_t bw_replay_find_symbol(const bw_replay *replay, bw_table table, const char *name,
                               const char *detail);
/* These give BW_NONE for none. */
uint32_t bw_replay_find_value(const bw_replay *replay, const bw_type *type, const char *name);
uint32_t bw_replay_find_field(const bw_replay *replay, const bw_world_event *event,
                              uint32_t recorded);

/* decode.c */
const uint8_t *bw_read_bytes(bw_reader *reader, size_t size);
uint64_t bw_read_wide(bw_reader *reader);
bw_echo bw_replay_read_symbol(bw_replay *replay, bw_table table);
void bw_replay_read_default(bw_replay *replay);
/* A single value goes to `value`, and more to `arena`. Returns false for an input that has no place
   in the program. */
bool bw_replay_read_input(bw_replay *replay, bw_input *input, bw_value *value, bw_arena *arena);

/* answer.c */
/* Feeds in what the reader has, up to the end of the turn or, outside one, of the piece. */
void bw_replay_play(bw_replay *replay);
bw_status bw_replay_tick(bw_call *call, void *user);
void bw_replay_halt(bw_call *call, void *user);
/* Gives a world's definition the callbacks that play the host's reactions. */
void bw_replay_listen(bw_replay *replay, bw_world_def *def, bw_world_observer *observer);
