#pragma once

#include "debug/client.h"

/* A reference-counted box: what is under way keeps it. */
struct BwClient {
    const BwClientListener *listener; /* NULL once it has ended or is closed. */
    gpointer user;
    char *name; /* Of the file or address. */
    gboolean is_file, welcomed;
    GByteArray *in, *out;
    guint32 commands, program_limit;
    guint unanswered;

    GCancellable *cancellable;
    GSocketConnection *connection;
    GInputStream *input;
    GBytes *writing;

    bw_remote *remote;
    gboolean remote_hung_up;
    char *failure; /* For the listener, from the main loop. */
    guint idle;
};

void bw_client_unref(BwClient *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwClient, bw_client_unref)

/* client.c */
void bw_client_greet(BwClient *self, const char *token);
/* Takes the whole messages out of `in`. */
void bw_client_take_messages(BwClient *self);
/* Each tells the listener, unless that has been told. */
void bw_client_end(BwClient *self, const char *error);
void bw_client_hang_up(BwClient *self);

/* client-streams.c */
void bw_client_flush(BwClient *self);
void bw_client_close_streams(BwClient *self);
