/* Lets the editor's debugger attach to a running game. The game streams its recording to one tool,
   which can pause it, set breakpoints and replace its programs.

   Nothing is open until the game asks for it, and nothing is sent or done for a peer that has not
   given the token. The stream is not encrypted. When the tool goes, so do its breakpoints, and the
   game runs on.

   In a library built without the option `debugger`, bw_remote_create() fails, and the rest does
   nothing. Call none of these from a callback of the world. */
#ifndef BRICKWORK_REMOTE_H
#define BRICKWORK_REMOTE_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BW_REMOTE_LONGEST_TOKEN 64

typedef struct bw_remote bw_remote;

typedef struct {
    size_t size;          /* Set by the default: lets the struct grow. */
    const char *token;    /* The secret that a tool must know. Not empty. */
    size_t program_limit; /* In bytes: the largest program that a tool may send. 0: 64 MiB. */
    /* For the recorder that it keeps while a tool is attached, unless the game has one. A tool
       that falls further behind skips to a later keyframe. 0: 32 MiB. */
    size_t memory_limit;
    /* Puts a verified program in the place of a linked one, or says in `error` why not. A game with
       a scene calls bw_scene_replace() here. NULL stands for bw_world_replace(). */
    bw_result (*replace)(void *user, bw_program *old, bw_program *program, bw_error *error);
    void *user;
} bw_remote_def;

#define BW_REMOTE_DEF(...) BW_DEF(bw_remote_def, __VA_ARGS__)

/* Of a world's links, one at a time can have a tool. On failure, *out is NULL and bw_world_error()
 * says why. */
BW_API bw_result bw_remote_create(bw_world *world, const bw_remote_def *def, bw_remote **out);
/* Before its world is destroyed. Accepts NULL. */
BW_API void bw_remote_destroy(bw_remote *remote);

/* ---- Ways in ---- */

/* Listens on TCP. `address` is numeric, or NULL for 127.0.0.1. Port 0 picks a free one. On failure
   bw_world_error() says why. */
BW_API bw_result bw_remote_listen(bw_remote *remote, const char *address, uint16_t port);
/* 0 unless it listens. Accepts NULL. */
BW_API uint16_t bw_remote_get_port(const bw_remote *remote);

/* Any reliable stream of bytes. No function may block. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    /* Both give how many bytes they have moved: 0 for none just now, and -1 at the end. */
    ptrdiff_t (*read)(void *user, void *bytes, size_t size);
    ptrdiff_t (*write)(void *user, const void *bytes, size_t size);
    /* Optional. The last call. */
    void (*close)(void *user);
    void *user;
} bw_remote_stream;

#define BW_REMOTE_STREAM(...) BW_DEF(bw_remote_stream, __VA_ARGS__)

/* Takes a peer that has come by a transport of your own. Once it gives the token, it takes the
   place of the tool that is attached. On failure the stream is not closed. */
BW_API bw_result bw_remote_accept(bw_remote *remote, const bw_remote_stream *stream);

/* ---- Each frame ---- */

/* Call it before each update. It does what the tool has asked for, sends what is new, and never
   blocks. While it returns true the tool holds the game: skip the update, and poll again. Accepts
   NULL. */
BW_API bool bw_remote_poll(bw_remote *remote);
/* Instead of that: polls until the game is not held. Accepts NULL. */
BW_API void bw_remote_wait(bw_remote *remote);
/* Whether a tool has given the token. Accepts NULL. */
BW_API bool bw_remote_is_attached(const bw_remote *remote);

#ifdef __cplusplus
}
#endif

#endif
