#pragma once

#include "core/world/world.h"
#include "debug/remote/protocol.h"

#include <brickwork/record.h>

#define BW_MOST_STRANGERS 8

typedef intptr_t bw_socket;
#define BW_NO_SOCKET ((bw_socket)(-1))

/* One of our sockets, or else the host's stream. */
typedef struct {
    bw_socket socket;
    bw_remote_stream stream;
} bw_peer;

/* A peer that has not given the token yet. */
typedef struct {
    bw_peer peer;
    uint8_t hello[BW_HELLO_SIZE];
    uint32_t size;
} bw_stranger;

typedef struct {
    uint8_t *bytes;
    uint32_t size, capacity;
} bw_buffer;

typedef struct {
    bw_breakpoint *items;
    uint32_t count;
    uint32_t occasions; /* Of them all. */
    bw_buffer names;
    /* Which of them were hit in `latest_frame`. That frame can begin while the game is held. */
    bool hit[BW_MOST_BREAKPOINTS];
    uint32_t latest_frame;
    bw_tracer host_tracer;
    void *host_tracer_user;
} bw_breakpoints;

/* All zero while none is attached. */
typedef struct {
    bool attached;
    bool broken; /* It is dropped before the poll returns. */
    bw_peer peer;
    bw_buffer in, out;
    uint32_t sent;    /* Of `out`. */
    uint32_t answers; /* In `out`. */

    bw_recorder *recorder;
    uint64_t cursor;
    uint32_t frame; /* The recorder's, at the latest poll. */

    bool held;
    bool has_news;       /* It has not heard of the latest state. */
    uint32_t obeyed;     /* Commands so far. */
    uint32_t hold_frame; /* The game is to be held once it has got there, or 0. */
    uint32_t hit_frame;  /* Of the first hit since the game was let go, or 0. */
    bw_breakpoints breakpoints;
} bw_tool;

struct bw_remote {
    bw_world *world;
    bw_remote_def def;
    uint8_t token[BW_REMOTE_LONGEST_TOKEN];

    bw_socket listener;
    uint16_t port;
    uint32_t polls_to_look;                   /* For new peers. */
    bw_stranger strangers[BW_MOST_STRANGERS]; /* Oldest first. */
    uint32_t stranger_count;
    bw_tool tool;
};

/* remote.c: as those of bw_remote_stream. */
ptrdiff_t bw_peer_read(const bw_peer *peer, void *bytes, size_t size);
ptrdiff_t bw_peer_write(const bw_peer *peer, const void *bytes, size_t size);
void bw_peer_close(const bw_peer *peer);

/* tool.c */
void bw_tool_attach(bw_remote *remote, bw_peer peer);
void bw_tool_drop(bw_remote *remote);
void bw_tool_serve(bw_remote *remote);
/* Sends what is new, as far as the stream takes it, and obeys nothing. */
void bw_tool_send_news(bw_remote *remote);
/* Writing a message. If memory runs out, the tool is broken. */
uint32_t bw_tool_begin(bw_remote *remote, bw_news_kind kind);
void bw_tool_put_word(bw_remote *remote, uint32_t word);
void bw_tool_put_text(bw_remote *remote, const char *text);
void bw_tool_end(bw_remote *remote, uint32_t begun);

/* breakpoints.c. False for a damaged message, or if memory runs out. */
bool bw_breakpoints_set(bw_remote *remote, bw_message message);
void bw_breakpoints_clear(bw_remote *remote);
/* The frame that is yet to be updated, if it has a hit already; or 0. */
uint32_t bw_breakpoints_coming_hit(const bw_tool *tool);
/* Has the tracer in place, also if the host has set one of its own since. */
void bw_breakpoints_arm(bw_remote *remote);

/* replace.c. False for a damaged message. */
bool bw_remote_replace(bw_remote *remote, bw_message message);

/* socket.c: none of these blocks, but for the last. */
bw_result bw_socket_listen(const char *address, uint16_t *port, bw_socket *out, bw_error *error);
bw_socket bw_socket_accept(bw_socket listener);
ptrdiff_t bw_socket_read(bw_socket socket, void *bytes, size_t size);
ptrdiff_t bw_socket_write(bw_socket socket, const void *bytes, size_t size);
void bw_socket_close(bw_socket socket);
/* Also ends what bw_socket_listen() has begun. */
void bw_socket_close_listener(bw_socket listener);
/* Until there is something to read or room to write, at most. `socket` may be BW_NO_SOCKET. */
void bw_socket_wait(bw_socket socket, bool writing, int milliseconds);
