/* A small game with a fixed course, and a tool's end of the wire, written by hand. */
#pragma once

#include "../vm/fixture.h"
#include "debug/remote/protocol.h"
#include "debug/session.h"
#include "support/support.h"

#define TOKEN "open sesame"
#define GUARDS 3

/* A frame is one second. Guard i is in danger in the frames that end in 4 + i and 5 + i, and the
   alarm is set before frame 8. */
typedef struct {
    Fixture *fixture;
    bw_remote *remote; /* Or NULL. */
    bw_agent_id guards[GUARDS];
    guint frame;
} Game;

/* With `action` as what a guard does once it has rested. */
char *game_source(const char *action);
GBytes *game_bytecode(const char *action);
/* With no remote, if `def` is NULL. */
Game *game_new(const bw_remote_def *def);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)
void game_update(Game *game);
/* Polls and updates. The game must not be held. */
void game_run(Game *game, guint frames);
/* It has done just what a game without a debugger does in as many frames. */
void game_assert_undisturbed(const Game *game);
GBytes *game_record(guint frames);

/* A stream in memory. It must outlast the game. */
typedef struct {
    GByteArray *to_game, *from_game;
    gsize room; /* For what the game writes. */
    gboolean gone, closed;
} Wire;

Wire *wire_new(Game *game);
void wire_free(Wire *wire);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wire, wire_free)

void put_word(GByteArray *bytes, guint32 word);
void put_hello(GByteArray *bytes, guint32 version, const char *token);
void put_message(GByteArray *bytes, guint32 kind, const void *body, gsize size);
void put_breakpoint(GByteArray *bytes, guint32 on, const char *node, const char *variable);
void put_program(GByteArray *bytes, const char *root, GBytes *bytecode);
void put_garbage(GByteArray *bytes, GRand *random, guint size);

/* Runs the main loop until the condition holds, which it must within a minute. */
#define WAIT_UNTIL(condition)                                                                      \
    for (const gint64 since = g_get_monotonic_time(); !(condition);)                               \
    keep_waiting(since, G_STRLOC ": " #condition)
void keep_waiting(gint64 since, const char *what);

/* Until it is open and not busy. */
void settle(BwDebugSession *session);
/* Where the cursor is: "4: start flee", "8: set alarm", "3: nothing". */
void assert_cursor(BwDebugSession *session, const char *expected);

/* A session with the game's world, once it is open. */
BwDebugSession *game_join(Game *game, const bw_remote_def *def);
/* Updates unless the game is held. Returns whether it is, with the session at rest. */
gboolean game_play(Game *game, BwDebugSession *session);
/* Plays until then, which must be in the cursor's frame. */
void game_assert_held(Game *game, BwDebugSession *session, const char *cursor);

typedef struct {
    guint count;
    gboolean taken;
    char text[1024];
} Answers;
void collect_answers(BwDebugSession *session, Answers *answers);

void add_safety_tests(void);
void add_socket_tests(void);
void add_recording_tests(void);
void add_live_tests(void);
void add_sharing_tests(void);
void add_source_tests(void);
void add_moba_tests(void);
