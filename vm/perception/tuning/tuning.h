/* What designers tune, as the linked programs gave it. */
#pragma once

#include "core/world/symbols.h"
#include "perception/tuning/format.h"

#include <brickwork/perception.h>

typedef struct bw_tuned bw_tuned;

typedef struct {
    float x, half_width;
    float slope; /* Of the half-width, up to the next station. */
} bw_station;

typedef struct {
    const char *name;
    bw_shape_kind kind;
    float direction, cosine, sine; /* Against the guard's heading. */
    float nearest, farthest;       /* The distances that the two times belong to. */
    float per_metre;               /* 1 / (farthest - nearest) */
    float soonest, latest;
    float below, above; /* How far under and over its own feet the guard sees a target's. */
    float angle, least_cosine;
    uint32_t station_count;
    bw_station *stations;
} bw_shape;

typedef struct {
    float below, scale;
} bw_light_step;

typedef struct {
    const bw_tuned *stance;
    float scale;
    uint32_t needs; /* 0 for the stance's own. */
} bw_stance_rule;

typedef struct {
#define BW_NUMBER(field, ...) float field;
#include "perception/tuning/senses.def"
#undef BW_NUMBER
    uint32_t allies; /* A bit for each team. */
    const bw_tuned *barks;
    float reach; /* Of all its shapes. */
    uint32_t shape_count, light_count, stance_count;
    bw_shape *shapes;
    bw_light_step *lights;
    bw_stance_rule *stances;
} bw_senses;

typedef struct {
    uint32_t bone_count, needs;
    bw_vec3 bones[BW_MAX_BONES]; /* Ahead, to the left and up. */
    float scale;
    const bw_tuned *footstep;
    float stride;
} bw_stance;

typedef struct {
    float radius, priority;
    bool fair;
} bw_sound;

typedef struct {
    float lifetime, priority, height;
    /* For scenes: the bool property that raises it, and a bit for each value that does. */
    const char *type, *property;
    uint32_t values;
} bw_change;

/* A text, however many pools it stands in. */
typedef struct {
    bw_symbol symbol;
    uint32_t uses;
    uint64_t turn; /* When it was last barked, counted in barks. */
} bw_text_use;

typedef struct {
    bw_text_use *text;
    float seconds;
    uint32_t rank; /* Its tier, or its speaker, from 0. */
} bw_line;

typedef struct {
    uint32_t count;
    bw_line *items;
} bw_lines;

typedef struct {
    const char *event;
    uint32_t states; /* A bit for each bw_alertness. */
    float gap;
    bw_lines lines;
} bw_bark_pool;

typedef struct {
    uint32_t pool_count;
    bw_bark_pool *pools; /* The first that fits holds. */
} bw_barks;

typedef struct {
    uint32_t speakers;
    float distance, patience, ends_at;
    bw_lines lines, pauses, resumes;
} bw_conversation;

typedef struct {
    float sight, hearing, decay;
    bool preferred;
} bw_difficulty;

typedef union {
    bw_senses senses;
    bw_stance stance;
    bw_sound sound;
    bw_change change;
    bw_barks barks;
    bw_conversation conversation;
    uint32_t role_count;
    bw_difficulty difficulty;
} bw_tuning_data;

/* What one program brought. It goes when the last of it has been replaced. */
typedef struct {
    bw_arena arena;
    uint32_t users;
    const bw_program *source; /* Only to compare. NULL once it has been replaced. */
} bw_tuning_store;

/* A name, which stays while its data is replaced. The key's number is its bw_tuning_kind. */
struct bw_tuned {
    bw_symbol symbol;
    const bw_tuning_data *data; /* NULL if it has only been referred to. */
    bw_tuning_store *store;
};

typedef struct {
    bw_symbols names, texts;
    const bw_tuned *preferred; /* The default difficulty, or NULL. */
} bw_tuning;

/* Takes in the program's section, if it has one. On failure nothing is replaced. */
bw_result bw_tuning_add(bw_tuning *tuning, const bw_allocator *allocator, const bw_program *program,
                        bool behind, bw_error *error);
void bw_tuning_release(bw_tuning *tuning, const bw_allocator *allocator);
/* NULL unless it has data. */
const bw_tuned *bw_tuning_find(const bw_tuning *tuning, bw_tuning_kind kind, const char *name);

static inline const char *
bw_tuned_name(const bw_tuned *tuned)
{
    return tuned ? tuned->symbol.key.name : "";
}
