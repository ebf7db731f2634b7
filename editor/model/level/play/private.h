/* Shared by the files of BwPlay. */
#pragma once

#include "model/level/play/bw-play.h"
#include "run/faults.h"
#include "run/reload/file-watch.h"
#include "run/reload/reloader.h"

#include <brickwork/record.h>
#include <brickwork/reflect.h>
#include <glib/gi18n-lib.h>

/* All that lasts from a start to its stop. */
typedef struct {
    bw_world *world;
    BwLevel *level;
    bw_scene *scene;
    BwMocks *mocks;
    BwReloader *reloader;
    BwFileWatch *files;
    GBytes *bytecode; /* Of the program that runs. */
    BwFaultLog *faults;
    GHashTable *switched;   /* The names of the dynamic ones that are on. */
    gboolean told_of_edits; /* That they wait for a save. */
    gboolean told_of_errors, missed_a_save;
    gboolean refreshing; /* The stage changes because files were saved. */
    double owed;         /* Seconds that are due and make no whole update yet. */

    GArray *cast, *spawned;
    GHashTable *awareness; /* A guard's slot, to what was last told of it. */
    bw_entity_id chosen, actor;

    bw_recorder *recorder;
    BwDebugSession *session; /* Or NULL. */
    BwDebugState session_state;
    guint stops;     /* How many breakpoints the debugger had at its latest change. */
    double pause_at; /* Where a step ends, or 0. */

    float steer_x, steer_y;
    gboolean running, crouching;
    gboolean has_goal; /* The player walks to a point, rather than by keys. */
    bw_vec3 goal;
} BwRun;

struct _BwPlay {
    GObject parent_instance;

    BwStage *stage;
    BwDebugger *debugger;
    BwRun *run;
    double speed;
    guint timer;
    gint64 last_time;
};

void bw_play_log(BwPlay *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void bw_play_notify(BwPlay *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For a change between updates. */
void bw_play_touch(BwPlay *self);
/* Whether it updates from the main loop, whatever the debugger makes of that. */
void bw_play_set_timer(BwPlay *self, gboolean on);

/* debugging.c. The first comes before there is a scene, which would name entities by their ids. */
void bw_play_name_entities(BwRun *run);
void bw_play_start_recording(BwPlay *self);
void bw_play_stop_recording(BwPlay *self, BwRun *run);
void bw_play_follow_debugger(BwPlay *self);

/* intake.c. The first is for a new world, and the second for each change of the stage. */
gboolean bw_play_take_level(BwPlay *self, GError **error);
void bw_play_follow_stage(BwPlay *self);

/* cast.c. The first comes before any brick is switched on, and the second after each update. */
void bw_play_follow_cast(BwPlay *self);
void bw_play_log_awareness(BwPlay *self);
/* After a reload, which may have given an entity a tree, or taken it. */
void bw_play_recast(BwPlay *self);
/* FALSE if the entity has no such property. */
gboolean bw_play_read(BwPlay *self, bw_entity_id entity, const char *property, const char *type,
                      bw_value *value);
gboolean bw_play_is_actor(BwPlay *self, bw_entity_id entity);

/* steering.c. The second comes before each update. */
void bw_play_start_steering(BwPlay *self);
void bw_play_move_player(BwPlay *self);
