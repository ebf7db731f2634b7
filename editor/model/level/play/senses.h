/* The numbers of a sense profile, and edits of them. An edit is a step of the stage's undo, and a
   level that is playing takes it in. What these hand out lasts until the stage changes. */
#pragma once

#include "model/level/bw-stage.h"

#define BW_DIAL_MOST_NUMBERS 16

/* One attribute that holds numbers. */
typedef struct {
    const BwElement *element; /* A <senses>, or one of its parts. */
    const char *attribute;
    guint count;
    double numbers[BW_DIAL_MOST_NUMBERS];
} BwDial;

/* const char *: the names of the level's profiles, the user's first. */
GPtrArray *bw_senses_list(BwStage *stage);
/* BwDial: those of the profile, and those that it takes from the ones that it extends. */
GArray *bw_senses_list_dials(BwStage *stage, const char *profile);
/* Whether it is in a module, and so must be copied before it can be turned. */
gboolean bw_dial_is_built_in(const BwDial *dial);

/* Edits in a row of one number are one step. A value that would be an error is refused. */
gboolean bw_senses_turn(BwStage *stage, const BwDial *dial, guint index, double number);
/* Puts a copy of the module's profile that holds the dial into the active brick, where it takes the
   place of the module's. */
gboolean bw_senses_copy(BwStage *stage, const BwDial *dial);
