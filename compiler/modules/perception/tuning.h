/* Reads perception's tuning. Each reader checks one element, and writes its record for the "perc"
   section as it goes: vm/perception/tuning/read.c takes the fields in the same order. */
#pragma once

#include "modules/values.h"

#include <perception/tuning/format.h>

typedef struct {
    const char *name;
    BwSpot spot;
    const guint8 *record;
    guint size;
    guint count; /* Of a stance's bones, or a conversation's speakers. */
} BwTuned;

typedef struct {
    GHashTable *names[BW_TUNING_KIND_COUNT]; /* To BwTuned. */
    GPtrArray *lists[BW_TUNING_KIND_COUNT];  /* BwTuned, in the order of the files. */
    GHashTable *bark_events;
    const BwTuned *default_difficulty;
} BwTuning;

typedef void (*BwTuningReader)(BwTuning *tuning, BwTuned *tuned, GByteArray *out);

#define BW_AMOUNT ((BwLimits){ 0, BW_TUNING_MOST, FALSE })
#define BW_POSITIVE ((BwLimits){ BW_TUNING_LEAST, BW_TUNING_MOST, FALSE })
#define BW_SIGNED ((BwLimits){ -BW_TUNING_MOST, BW_TUNING_MOST, FALSE })
#define BW_WHOLE(least, most) ((BwLimits){ least, most, TRUE })

/* What the name refers to; NULL, with an error at the spot, if there is nothing. */
const BwTuned *bw_tuning_require(const BwTuning *tuning, const BwSpot *spot, bw_tuning_kind kind,
                                 const char *name);
/* The same for an attribute. NULL also if that is absent or empty. */
const BwTuned *bw_tuning_reference(const BwTuning *tuning, const BwSpot *spot,
                                   const char *attribute, bw_tuning_kind kind);

extern const char *const bw_tuning_tags[BW_TUNING_KIND_COUNT];

void bw_read_senses(BwTuning *tuning, BwTuned *tuned, GByteArray *out);
void bw_read_barks(BwTuning *tuning, BwTuned *tuned, GByteArray *out);
void bw_read_conversation(BwTuning *tuning, BwTuned *tuned, GByteArray *out);

/* uses.c: the names that nodes and entities give, and the layout. */
void bw_check_tuning_uses(BwUnit *unit, const BwTuning *tuning);
void bw_check_perception_scene(BwUnit *unit, gpointer data, const BwComposition *scene);
