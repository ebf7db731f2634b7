/* Runs an edited program against a recording, up to the first decision that differs.

   A decision is what a game could see: a call of a host node with its ports, a halt, or after an
   update, the value of a variable or the status of an agent. */
#pragma once

#include "debug/recording.h"

/* What one of the two runs did. */
typedef struct {
    char *text;      /* "guard1 starts Attack (target=player)" */
    char *tree, *id; /* Of the node that did it, or NULL. */
    char *file;      /* The same. */
    guint line, column;
} BwDeed;

typedef struct {
    guint32 first, last; /* The frames that were compared. A difference is in the last. */
    gint64 time;         /* Of the last. */
    gboolean differs;
    bw_agent_id agent;
    BwDeed recorded, edited;
    char *reasons; /* Why the edited run did so, as lines, or NULL. */
} BwDifference;

/* Up to the time `until`, in microseconds. `flaw` is as for bw_recording_open(). */
BwDifference *bw_difference_find(GBytes *recording, bw_program *edited, gint64 until, char **flaw,
                                 GError **error);
void bw_difference_free(BwDifference *difference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwDifference, bw_difference_free)

/* difference-reasons.c: makes its `reasons`. */
char *bw_difference_explain(GBytes *recording, bw_program *edited, const BwDifference *difference);

/* Translated, and without a newline at its end: both deeds with their places, and the reasons. */
char *bw_difference_describe(const BwDifference *difference);
