/* Records all that the host and its modules feed into a world, so that `brickwork replay` and the
   debugger can repeat the run without the game.

   A recording is a series of keyframes, each a snapshot with the inputs that followed it. When it
   outgrows its limit, the oldest keyframe goes. */
#ifndef BRICKWORK_RECORD_H
#define BRICKWORK_RECORD_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_recorder bw_recorder;

typedef struct {
    size_t size;             /* Set by the default: lets the struct grow. */
    size_t memory_limit;     /* In bytes. The latest keyframe and update are kept even above it. */
    double keyframe_seconds; /* Of the world's clock, at most, from one keyframe to the next. */
} bw_recorder_def;

#define BW_RECORDER_DEF_DEFAULT                                                                    \
    BW_DEF(bw_recorder_def, .memory_limit = 32U << 20, .keyframe_seconds = 5)

/* Starts to record, at any time outside a callback. A world has one recorder at most. `def` may be
   NULL. On failure, *out is NULL. */
BW_API bw_result bw_recorder_create(bw_world *world, const bw_recorder_def *def, bw_recorder **out);
/* Not from a callback. Accepts NULL. Otherwise it is destroyed with its world. */
BW_API void bw_recorder_destroy(bw_recorder *recorder);
/* NULL if it has none. */
BW_API bw_recorder *bw_world_get_recorder(const bw_world *world);

/* Gives the piece of the recording that follows *cursor, and moves that on. False if there is no
   more for now. Start with 0: the pieces, one after the other, are the contents of a .bwr file. A
   cursor whose place has been dropped goes on at the oldest keyframe. The bytes last until the
   world is next used. Not from a callback. */
BW_API bool bw_recorder_read(bw_recorder *recorder, uint64_t *cursor, const void **bytes,
                             size_t *size);
/* How many updates it has seen. Frame N of a recording is the world after the Nth. */
BW_API uint32_t bw_recorder_get_frame(const bw_recorder *recorder);

/* Tells the debugger why the next write of a variable happens: "sight blocked by crate12".
   It does nothing unless the world has a recorder. */
BW_API void bw_world_explain(bw_world *world, const char *cause);

#ifdef __cplusplus
}
#endif

#endif
