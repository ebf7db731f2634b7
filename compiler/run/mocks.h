/* Stand-ins for a game's host nodes, for `run`, `test` and the editor.

   A mock gives its results one per call, the last repeating, counted for each agent. Without one,
   an action or condition succeeds, a function returns zero, and a control ticks its children as a
   Sequence does. */
#pragma once

#include <brickwork/debug.h>
#include <glib.h>

typedef struct BwMocks BwMocks;

typedef struct {
    const bw_host_info *host;
    const bw_call *call;
    gboolean halted;
    bw_status result; /* Unless it is halted. */
} BwMockCall;

/* Hears of each call and halt. A control is heard of once a tick, with its result. */
typedef void (*BwMockObserver)(const BwMockCall *call, gpointer user);

/* For the host nodes of `program`. */
BwMocks *bw_mocks_new(const bw_program *program);
/* For a reload, and each before a bw_mocks_bind(). The first adds the nodes that are new. The
   second, once the program is in the world, drops mocks that no longer suit their node. */
void bw_mocks_add(BwMocks *mocks, const bw_program *program);
void bw_mocks_follow(BwMocks *mocks, const bw_program *program);
/* Only after the world that they are bound to is destroyed, which halts what still runs. */
void bw_mocks_free(BwMocks *mocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwMocks, bw_mocks_free)

/* Binds every host node. What the world has bound already runs where there is no mock. One BwMocks
 * serves one world. */
bw_result bw_mocks_bind(BwMocks *mocks, bw_world *world);
/* Has the node of that name run `code` for as long as it has no mock. Without a tick, it takes
   back what an earlier call has set. */
void bw_mocks_set_code(BwMocks *mocks, const bw_binding *code);
/* Takes over the one object that such code needs. */
void bw_mocks_own(BwMocks *mocks, gpointer data, GDestroyNotify free_data);
gpointer bw_mocks_get_owned(const BwMocks *mocks);
void bw_mocks_observe(BwMocks *mocks, BwMockObserver observer, gpointer user);

/* Both replace the node's mock, count from its first result again, and return FALSE if the
   program has no such node. With a `count` of 0 it acts as if unmocked. What the values point to is
   borrowed. */
gboolean bw_mocks_set_results(BwMocks *mocks, const char *name, const bw_status *results,
                              guint count);
gboolean bw_mocks_set_values(BwMocks *mocks, const char *name, const bw_value *values, guint count);

typedef struct {
    guint call; /* Counted from 0. */
    guint port;
    bw_value value;
} BwMockWrite;

/* Has the node write ports in its first `call_count` calls, and then repeat the last one's writes.
   Setting its results clears them. */
void bw_mocks_set_writes(BwMocks *mocks, const char *name, const BwMockWrite *writes, guint count,
                         guint call_count);

/* Sets a mock from text that a user typed: "MoveTo=running,success", or "Distance=4.5,2" for a
   function that returns a bool, int, float, vec3 or string. */
gboolean bw_mocks_parse(BwMocks *mocks, const char *text, GError **error);
