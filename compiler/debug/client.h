/* Where a session's recording comes from: a file, or the tool's end of the link to a game. */
#pragma once

#include "debug/remote/protocol.h"

#include <gio/gio.h>

typedef struct BwClient BwClient;

/* All come from the main loop, and any may close the client. Texts are translated UTF-8. */
typedef struct {
    void (*welcomed)(gpointer user);
    void (*recorded)(gpointer user, const guint8 *bytes, gsize size);
    /* Only once the game has obeyed every command. `hit_frame` is 0 without a hit. */
    void (*state_told)(gpointer user, gboolean held, guint32 hit_frame);
    void (*replaced)(gpointer user, gboolean taken, const char *text);
    /* The last call. `error` is NULL at the end of a file, or where a game has just gone. */
    void (*ended)(gpointer user, const char *error);
} BwClientListener;

BwClient *bw_client_new(const BwClientListener *listener, gpointer user);
/* Frees it. The listener hears no more. */
void bw_client_close(BwClient *self);

/* One of these, once. */
void bw_client_read_file(BwClient *self, const char *path);
void bw_client_connect(BwClient *self, const char *address, const char *token);
void bw_client_join(BwClient *self, bw_world *world, const bw_remote_def *def);
/* As bw_remote_poll(), for a world that it has joined. */
gboolean bw_client_poll(BwClient *self);

/* Those that are set before the main loop runs hold from the game's very next update. */
void bw_client_set_breakpoints(BwClient *self, const bw_breakpoint *breakpoints, guint count);
/* These two are for after the welcome. */
void bw_client_ask(BwClient *self, bw_command_kind command);
/* Gives why it cannot be sent, or NULL. */
const char *bw_client_send_program(BwClient *self, const char *root, GBytes *bytecode);
/* Programs that the game has yet to answer. */
guint bw_client_count_unanswered(const BwClient *self);
