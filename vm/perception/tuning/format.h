/* What the compiler and the VM agree on: the "perc" section, which docs/bytecode.md describes. */
#pragma once

#define BW_PERCEPTION_SECTION "perc"

/* Numbered by position, so append. */
typedef enum {
    BW_TUNING_SENSES,
    BW_TUNING_STANCE,
    BW_TUNING_SOUND,
    BW_TUNING_CHANGE,
    BW_TUNING_BARKS,
    BW_TUNING_CONVERSATION,
    BW_TUNING_ROLE,
    BW_TUNING_DIFFICULTY,
    BW_TUNING_KIND_COUNT
} bw_tuning_kind;

/* Their elements, in that order. */
#define BW_TUNING_TAGS                                                                             \
    "senses", "stance", "sound", "change", "barks", "conversation", "role", "difficulty"

typedef enum {
    BW_SHAPE_CONE,
    BW_SHAPE_COFFIN,
    BW_SHAPE_KIND_COUNT
} bw_shape_kind;

enum {
    BW_ALERTNESS_COUNT = 4,
    BW_MAX_STATIONS = 32, /* Of a coffin. */
    BW_MAX_TIERS = 3,
    BW_MAX_SPEAKERS = 4
};

/* Of any distance, time, scale or priority. Products of several still fit a float. */
#define BW_TUNING_MOST 100000.0F
/* Of what is divided by. */
#define BW_TUNING_LEAST 0.001F
