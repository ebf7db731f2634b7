/* Repeats a recording in a world of its own, which has no modules and no host: the recording
   answers for them. */
#pragma once

#include <brickwork/debug.h>

typedef struct bw_replay bw_replay;

typedef struct {
    size_t memory_limit; /* For what it is fed, of which the oldest keyframes go. 0 for none. */
    /* If set, it runs in the place of the recorded program that has its trees. Inputs follow its
       renames, and variables that have their old defaults take the new ones. */
    bw_program *edited;
    /* Once the run has departed, the tracer hears the rest of that update as if each action went
       on running or succeeded at once, until the host is asked a question. */
    bool guesses;
    bw_allocator allocator; /* Zeroed: use libc. */
    /* These hear only of bw_replay_step(). */
    void (*on_fault)(void *user, const bw_fault *fault);
    void (*on_log)(void *user, bw_agent_id agent, const bw_node_info *node, const char *text);
    /* Before the recording is asked for the answer. */
    void (*on_call)(void *user, const bw_call *call, bool halting);
    void (*on_answer)(void *user, const bw_call *call, bw_status status);
    void *user;
} bw_replay_def;

/* `def` may be NULL. Gives NULL if memory runs out. */
bw_replay *bw_replay_create(const bw_replay_def *def);
void bw_replay_destroy(bw_replay *replay);
/* Explains the latest failure. */
const char *bw_replay_error(const bw_replay *replay);

/* Takes more of a recording, cut anywhere. After BW_ERROR_FORMAT or BW_ERROR_VERSION it takes no
   more, and keeps what came before. */
bw_result bw_replay_feed(bw_replay *replay, const void *bytes, size_t size);
/* Whether what it has been fed ends in the middle of a piece. */
bool bw_replay_is_cut_short(const bw_replay *replay);

/* The pieces that it holds, from 0 on, are the contents of a .bwr file. NULL past the end. */
const void *bw_replay_get_piece(const bw_replay *replay, uint32_t index, size_t *size);

/* Frame N is the world after its Nth recorded update, and bw_replay_step() leads from N - 1 to N.
   False while it has no keyframe. All frames from *first to *last are there. */
bool bw_replay_get_span(const bw_replay *replay, uint32_t *first, uint32_t *last);
/* The clock at a frame of the span, in microseconds. A load can have set it back. */
int64_t bw_replay_get_time(const bw_replay *replay, uint32_t frame);
/* The frame of the keyframe from which bw_replay_seek() reaches this one. */
uint32_t bw_replay_get_keyframe(const bw_replay *replay, uint32_t frame);

/* Goes to a frame of the span, untraced. It may make a new world. */
bw_result bw_replay_seek(bw_replay *replay, uint32_t frame);
/* Feeds in what came after the current frame, and runs the next update. Where the game loaded a
   save, it makes a new world. BW_ERROR_NOT_FOUND at the last frame or before the first seek, and
   BW_ERROR_STALE once the run has departed from the recording. */
bw_result bw_replay_step(bw_replay *replay);
uint32_t bw_replay_get_frame(const bw_replay *replay);
/* To read, and not to change. NULL before the first seek. The programs of its worlds, and so each
   bw_node_info, last as long as the replay. */
bw_world *bw_replay_get_world(const bw_replay *replay);

/* Whether the edited program has a place in the current world. */
bool bw_replay_is_edited(const bw_replay *replay);
/* What the edited program calls a variable of the recorded one, or `backward` the reverse. */
const char *bw_replay_rename(const bw_replay *replay, const char *variable, bool backward);

/* Hears of bw_replay_step(), and also of the host's writes, as BW_TRACE_SET. NULL stops it. */
void bw_replay_set_tracer(bw_replay *replay, bw_tracer tracer, void *user);
/* What the game calls an entity of the current world, or NULL. */
const char *bw_replay_get_name(const bw_replay *replay, bw_entity_id entity);
