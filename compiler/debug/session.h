/* The debugger's model, for a recording, a game on TCP, or a world in this process. It replays what
   the game has recorded, and derives all that it shows from that.

   A game is held only between updates. The cursor moves through the chosen agent's steps inside
   them, forward and backward. A move takes effect later, from the main loop: the session is busy
   until then, and the cursor stays where it was.

   Signals, all from the main loop or from the call that causes them:
   - "state-changed": the state, its message, or whether it follows or is busy.
   - "span-changed": frames have come or gone.
   - "moved": the cursor, and with it the agents, the history, the heat and the hit.
   - "chosen": another agent is. The history and heat from before are gone.
   - "hit": the cursor has stopped at a breakpoint. It comes after "chosen" and "moved".
   - "breakpoints-changed", "programs-changed".
   - "replaced" (gboolean taken, const char *text): the answer to a program that was sent. The text
     says why not, or has a line for each thing that could not stay as it was, and may be "". */
#pragma once

#include "check/unit.h"
#include "debug/heat.h"
#include "debug/history.h"

#include <brickwork/remote.h>
#include <gio/gio.h>

#define BW_TYPE_DEBUG_SESSION (bw_debug_session_get_type())
G_DECLARE_FINAL_TYPE(BwDebugSession, bw_debug_session, BW, DEBUG_SESSION, GObject)

/* ---- Sources. None of these fails: the state tells how it went. ---- */

BwDebugSession *bw_debug_session_new_for_file(const char *path);
/* `address` is "PORT", "HOST:PORT" or "[::1]:PORT". */
BwDebugSession *bw_debug_session_new_for_address(const char *address, const char *token);
/* Of `def`, which may be NULL, it takes `replace` and `user`. Close the session before the world
   is destroyed. */
BwDebugSession *bw_debug_session_new_for_world(bw_world *world, const bw_remote_def *def);
/* For a world: call it before each update, and skip that if it returns TRUE. To step or continue,
   the state turns to BW_DEBUG_RUNNING, and the world's owner must then try to update. */
gboolean bw_debug_session_poll(BwDebugSession *self);
/* Lets the game go, and keeps what it has recorded. Dropping the session does so too. */
void bw_debug_session_close(BwDebugSession *self);
/* All its frames, as a .bwr file. Empty while it has none. */
GBytes *bw_debug_session_dup_recording(BwDebugSession *self);

typedef enum {
    BW_DEBUG_OPENING,
    BW_DEBUG_RUNNING,
    BW_DEBUG_HELD,
    BW_DEBUG_RECORDED, /* A file, or what is left of a game that has gone. */
    BW_DEBUG_FAILED,   /* There is nothing to show. */
} BwDebugState;

BwDebugState bw_debug_session_get_state(BwDebugSession *self);
/* Running or held. */
gboolean bw_debug_session_is_live(BwDebugSession *self);
/* The state as a translated sentence, or the error if there is one. */
const char *bw_debug_session_get_message(BwDebugSession *self);
/* What went wrong, or NULL. Frames from before it are still there. */
const char *bw_debug_session_get_error(BwDebugSession *self);
gboolean bw_debug_session_is_busy(BwDebugSession *self);

/* ---- Time ---- */

/* FALSE while there is no frame. The first is where the recording starts, and has no steps. */
gboolean bw_debug_session_get_span(BwDebugSession *self, guint32 *first, guint32 *last);
/* In microseconds. A frame outside the span counts as the nearest inside. */
gint64 bw_debug_session_get_time(BwDebugSession *self, guint32 frame);

/* Its `steps` is at most the chosen agent's count for that frame. A file opens at its end. */
BwMoment bw_debug_session_get_cursor(BwDebugSession *self);
/* Scrubs, to the nearest moment that there is. It stops following, and does not hold the game. */
void bw_debug_session_seek(BwDebugSession *self, BwMoment moment);
/* Has the cursor keep to the latest frame, as it does at first. It may lag, and then skips. */
void bw_debug_session_follow(BwDebugSession *self);
gboolean bw_debug_session_is_following(BwDebugSession *self);

/* Holds a game and goes to its latest frame. It also ends a search for a breakpoint. */
void bw_debug_session_pause(BwDebugSession *self);
/* Goes to the next hit in what is recorded. With none, it goes to the end and lets a game run. */
void bw_debug_session_continue(BwDebugSession *self);
/* Goes to the hit before the cursor, or else to the first frame. */
void bw_debug_session_continue_back(BwDebugSession *self);
/* By one step of the chosen agent, or to the end of the next or previous frame. Past the last frame
   they ask a held game for one more update. While it follows a running game, they pause that. */
void bw_debug_session_step(BwDebugSession *self);
void bw_debug_session_step_back(BwDebugSession *self);
void bw_debug_session_step_frame(BwDebugSession *self);
void bw_debug_session_step_frame_back(BwDebugSession *self);

/* ---- Agents ---- */

typedef struct {
    bw_agent_id id;
    const char *name; /* The game's, or else its tree's with its slot: "Minion 12". */
    const char *tree;
    bw_status status;
} BwDebugAgent;

/* BwDebugAgent, by slot, as the cursor's frame ends. It lasts until the next "moved". */
const GArray *bw_debug_session_get_agents(BwDebugSession *self);
/* While none is chosen, the session takes the first agent. A hit chooses its agent. */
void bw_debug_session_choose(BwDebugSession *self, bw_agent_id agent);
bw_agent_id bw_debug_session_get_chosen(BwDebugSession *self);
/* The chosen agent's, or NULL with none. Unless the session is busy, it has the cursor's frame, and
   as many before it as are quick to replay. It is fed from the main loop, so keep none of its
   texts. */
BwAgentHistory *bw_debug_session_get_history(BwDebugSession *self);

/* Of the frames from *first to *last, which may be NULL: those that were replayed for the history.
   Never NULL. Ask again after each "moved". */
BwHeat *bw_debug_session_get_heat(BwDebugSession *self, guint32 *first, guint32 *last);
/* Whether the heat counts all agents, as at first, or only the chosen one. */
void bw_debug_session_set_heat_of_all(BwDebugSession *self, gboolean all);

/* ---- Breakpoints ---- */

typedef enum {
    BW_BREAK_START = 1 << 0,
    BW_BREAK_SUCCESS = 1 << 1,
    BW_BREAK_FAILURE = 1 << 2,
    BW_BREAK_HALT = 1 << 3,
    BW_BREAK_WRITE = 1 << 4, /* A tree changes the variable. */
    BW_BREAK_SET = 1 << 5,   /* The host does. */
} BwBreakOn;

typedef struct {
    guint id; /* Given by the session, and never 0. */
    BwBreakOn on;
    const char *tree, *node; /* A node by its _id, or NULL and NULL. */
    const char *variable;    /* Or NULL. */
    bw_agent_id agent;       /* None for all. */
} BwBreakpoint;

/* Copies it, and gives its id; or 0 if there are too many. */
guint bw_debug_session_add_breakpoint(BwDebugSession *self, const BwBreakpoint *breakpoint);
void bw_debug_session_remove_breakpoint(BwDebugSession *self, guint id);
/* BwBreakpoint *, oldest first. */
const GPtrArray *bw_debug_session_get_breakpoints(BwDebugSession *self);
/* The one that the cursor has stopped at, or NULL. */
const BwBreakpoint *bw_debug_session_get_hit(BwDebugSession *self);

/* ---- Programs ---- */

typedef struct {
    char *root;       /* The name of the file that was compiled, without its folder. */
    GStrv files;      /* With the root, and relative to its folder, which no program tells. */
    GStrv trees;      /* Also event trees. */
    GStrv tree_files; /* For each tree. */
    const bw_program *program;
} BwDebugProgram;

/* BwDebugProgram *: those at the cursor, oldest first. They last until "programs-changed". */
const GPtrArray *bw_debug_session_get_programs(BwDebugSession *self);
/* The path of the program's root on this machine, going by `near`: one of its files, or a folder
   at or close to its root. NULL if no folder there has all its files. */
char *bw_debug_program_find_root(const BwDebugProgram *program, const char *near);

/* Whether its tree with that index has the same nodes and ports as `tree`. */
gboolean bw_debug_program_runs(const BwDebugProgram *program, guint index,
                               const BwDeclaration *tree);

/* Has the game run `bytecode` in the place of its program with that `root`. NULL stands for the
   bytecode's own. "replaced" answers, also where there is no game. A held game stays held, and
   the new program shows from its next update. */
void bw_debug_session_send_program(BwDebugSession *self, const char *root, GBytes *bytecode);
