/* Recordings as files. */
#pragma once

#include <brickwork/record.h>
#include <debug/replay/replay.h>
#include <glib.h>

#define BW_MAX_RECORDING_BYTES ((gsize)1 << 30)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(bw_replay, bw_replay_destroy)

/* All that the recorder holds, as the contents of a .bwr file. */
GBytes *bw_recording_take(bw_recorder *recorder);
/* Whether it is a file, and within the limit. That it is missing is left to its reader. */
gboolean bw_recording_check_file(const char *path, GError **error);
GBytes *bw_recording_load(const char *path, GError **error);

/* A replay at the recording's first frame, or NULL. Where only its later part is damaged or
   missing, the replay has the rest and *flaw says so; without `flaw`, that is an error. */
bw_replay *bw_recording_open(GBytes *recording, const bw_replay_def *def, char **flaw,
                             GError **error);
/* The last frame at or before that time, or the first one. */
guint32 bw_recording_find_frame(const bw_replay *replay, gint64 time);
/* What the game calls it, or else "agent 3". */
char *bw_recording_name_agent(const bw_replay *replay, bw_agent_id agent);
