/* A level that runs in the editor. It plays the stage's scene as it is at the start, and from then
   on follows its dynamic bricks and its tuning, and takes all other edits when a file is saved.

   Signals:
   - "state-changed": it started, paused, went on or stopped. On a stop, the old world lasts until
     this returns.
   - "ticked": anything in the world may have changed.
   - "chosen": another entity is.
   - "debugged": the debugger has come or gone, or is asked to show an entity.
   - "message" (const char *text, gboolean is_fault): a line for the log.
   - "notice" (const char *text): something about playing itself, which the user should see.
   - "reloaded": the world has a new program, made of the stage's unit. */
#pragma once

#include "model/debug/bw-debugger.h"
#include "model/level/bw-stage.h"
#include "run/level.h"

#define BW_TYPE_PLAY (bw_play_get_type())
G_DECLARE_FINAL_TYPE(BwPlay, bw_play, BW, PLAY, GObject)

/* Seconds of one update. Any speed takes the same ones, and so plays the same. */
#define BW_PLAY_TICK (1.0 / 60)

BwPlay *bw_play_new(BwStage *stage, BwDebugger *debugger);
BwStage *bw_play_get_stage(BwPlay *self);

/* Starts afresh, paused before the first update. Fails if the level has errors. */
gboolean bw_play_start(BwPlay *self, GError **error);
void bw_play_stop(BwPlay *self);
/* While it plays, it updates from the main loop. */
void bw_play_set_playing(BwPlay *self, gboolean playing);
BwTrialState bw_play_get_state(BwPlay *self);
void bw_play_set_speed(BwPlay *self, double speed);
BwDebugger *bw_play_get_debugger(BwPlay *self);
/* Whether the debugger's session is with this level. */
gboolean bw_play_is_debugged(BwPlay *self);

/* ---- The rest is only for a level that is not stopped ---- */

void bw_play_advance(BwPlay *self, double seconds);
/* The same from a pause. With the debugger, it happens from the main loop. */
void bw_play_step(BwPlay *self, double seconds);
double bw_play_get_time(BwPlay *self);
BwLevel *bw_play_get_level(BwPlay *self);
bw_scene *bw_play_get_scene(BwPlay *self);

static inline gboolean
bw_is_entity(bw_entity_id entity)
{
    return entity.generation != 0;
}

/* ---- Who is there (cast.c) ---- */

/* bw_entity_id: guards, targets, actors, the player, and all else that has a tree. */
const GArray *bw_play_get_cast(BwPlay *self);
/* bw_entity_id: those that no brick has. */
const GArray *bw_play_get_spawned(BwPlay *self);
/* The entity "player", or none. */
bw_entity_id bw_play_get_player(BwPlay *self);
/* Its name, id or type. */
const char *bw_play_name(BwPlay *self, bw_entity_id entity);
/* NULL for a folder. It lasts until the stage changes. */
const BwEntityType *bw_play_type(BwPlay *self, bw_entity_id entity);
gboolean bw_play_read_flag(BwPlay *self, bw_entity_id entity, const char *property,
                           gboolean otherwise);
/* What it is doing, in a few words. */
char *bw_play_describe(BwPlay *self, bw_entity_id entity);
/* Why it does so, in whole lines. May be empty. */
char *bw_play_explain(BwPlay *self, bw_entity_id entity);
/* How the player stands with the guards, as a sentence; or "". */
char *bw_play_summarize(BwPlay *self, bw_awareness *awareness);

/* The one whose details are shown. An actor also takes the orders from then on. */
void bw_play_choose(BwPlay *self, bw_entity_id entity);
bw_entity_id bw_play_get_chosen(BwPlay *self);
/* The actor who takes orders, or none. */
bw_entity_id bw_play_get_actor(BwPlay *self);

/* The name of its own tree, or NULL. */
const char *bw_play_tree_of(BwPlay *self, bw_entity_id entity);

/* ---- The debugger (debugging.c) ---- */

/* Brings it in if need be, and has it show that entity. */
void bw_play_debug(BwPlay *self, bw_entity_id entity);
/* What has been played so far, as a .bwr file. */
GBytes *bw_play_dup_recording(BwPlay *self);

/* ---- The player (steering.c). None of these does anything without one. ---- */

/* Has it go that way until the next call; 0 and 0 stop it. */
void bw_play_steer(BwPlay *self, float x, float y);
void bw_play_set_running(BwPlay *self, gboolean running);
void bw_play_toggle_crouch(BwPlay *self);
/* Has it find its way there. */
void bw_play_send_player(BwPlay *self, bw_vec3 goal);
/* Sends "Use" or "Toggle" to the nearest thing within reach that takes one. */
void bw_play_use(BwPlay *self);
