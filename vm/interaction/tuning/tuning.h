/* What designers have written on entity types, as the module's section of a program holds it.
   docs/bytecode.md gives the encoding. */
#pragma once

#include "core/world/symbols.h"
#include "interaction/constraint/polygon.h"

#define BW_INTERACTION_SECTION "acts"

#define BW_MAX_POSTURE_NAMES 32 /* In a world. */
#define BW_MAX_POSTURES 8       /* Of one actor. */
#define BW_MAX_NEEDS 16
#define BW_MAX_SLOTS 32
#define BW_MAX_SURFACES 8
#define BW_MAX_SURFACE_PLACES 32
#define BW_MAX_QUEUE 16
#define BW_MAX_ALTERNATIVES 8
#define BW_MAX_RULE_SHAPES 12 /* In all alternatives together. */
#define BW_MAX_SUBACTIONS 32
#define BW_MAX_TUNED_NUMBER 1e6F
#define BW_FOREVER BW_MAX_TUNED_NUMBER

typedef struct bw_kind bw_kind;
/* A bit for each posture, by its place among the repertoire's names. */
typedef uint32_t bw_postures;
#define BW_ALL_POSTURES UINT32_MAX

/* The numbers of these enums stand in files. */
typedef enum {
    BW_SHAPE_SECTOR, /* A circle, ring or cone. */
    BW_SHAPE_OUTLINE,
    BW_SHAPE_SIGHT,
    BW_SHAPE_SLOTS,
    BW_SHAPE_FACING,
    BW_SHAPE_NEAR,    /* The scores: of a distance, */
    BW_SHAPE_AHEAD,   /* of being in front, */
    BW_SHAPE_POSTURE, /* and of a posture. */
    BW_SHAPE_KIND_COUNT
} bw_shape_kind;

typedef enum {
    BW_WISH_ANY,
    BW_WISH_NOTHING,
    BW_WISH_SOMETHING,
    BW_WISH_TARGET,
    BW_WISH_TYPE,
    BW_WISH_COUNT
} bw_wish_mode;

typedef enum {
    BW_GRIP_AS_GIVEN, /* `left` and `right`. */
    BW_GRIP_EITHER,   /* `left` is for one of the hands. */
    BW_GRIP_BOTH,     /* `left` takes them both. */
    BW_GRIP_COUNT
} bw_grip;

enum {
    BW_OFFER_SOCIAL = 1,
    BW_OFFER_AUTONOMOUS = 2,
    BW_OFFER_UNTIL_FULL = 4,
    BW_OFFER_SELF = 8 /* An actor offers it to itself, and to no other. */
};

typedef struct {
    bw_shape_kind kind;
    bw_pose pose; /* Relative to the target. */
    float inner, outer;
    float angle; /* To each side. */
    float weight;
    uint32_t mask; /* Slots of the target, or postures. */
    const bw_point *triangles;
    uint32_t triangle_count;
} bw_shape_rule;

typedef struct {
    bw_wish_mode mode;
    const bw_kind *kind;
} bw_wish;

typedef struct {
    bw_postures postures;
    bw_grip grip;
    bw_wish left, right, surface;
    bool lays_target; /* The target must lie on that surface. */
    const bw_shape_rule *shapes;
    uint32_t shape_count;
} bw_alternative;

/* A constraint before it has a target. With no alternative it allows everything. */
typedef struct {
    const bw_alternative *alternatives;
    uint32_t count;
} bw_rule;

typedef struct {
    const char *name; /* "" for none. */
    bw_tree_id id;
} bw_tree_use;

typedef struct {
    const char *name;
    bw_tree_use tree, check;
    float weight, seconds;
    bw_rule rule;
} bw_subaction;

typedef struct {
    const char *need;
    float gain, advertised;
} bw_gain;

typedef struct {
    const char *name, *label;
    bw_tree_use body, exit, check;
    const bw_kind *actors; /* Who it is for, or NULL for all. */
    uint32_t flags;
    uint32_t users; /* 0 for any number. */
    float seconds, linger, weight;
    bw_rule rule;
    bw_gain *gains;
    bw_subaction *subactions;
    uint32_t gain_count, subaction_count;
    /* These follow from its rule: */
    bool takes_target; /* It holds its target, or lays it down. */
    bool has_shapes;
    uint32_t slots; /* If it is done in one of its target's slots whatever the alternative. */
    float range;    /* How far from its target it can be done. */
} bw_offer;

typedef struct {
    const char *name;
    bw_postures postures;
    bw_pose pose;
    bw_vec3 approach; /* Where one stands to get in. */
} bw_slot;

typedef struct {
    bw_vec3 position; /* The middle of its top. */
    float half_x, half_y, reach;
    uint32_t places;
} bw_tabletop;

typedef struct {
    const char *name;
    bw_postures bit;
    bw_postures from; /* What it can be taken from, and left to. */
    float cost, seconds;
    bool carries, on_floor;
} bw_posture;

typedef struct {
    const char *name;
    float seconds; /* From full to empty. */
    float start, weight;
} bw_need;

/* The numbers on <actor>: name, default, least. */
#define BW_ACTOR_NUMBERS(X)                                                                        \
    X(speed, 1.4, 0.01)                                                                            \
    X(handling, 1, 0)                                                                              \
    X(drop, 30, 0)                                                                                 \
    X(think, 2, 0)                                                                                 \
    X(pause, 3, 0)                                                                                 \
    X(patience, 10, 0)                                                                             \
    X(threshold, 0.05, 0)                                                                          \
    X(travel, 0.005, 0)                                                                            \
    X(reluctance, 0.02, 0)                                                                         \
    X(whim, 0.2, 0)                                                                                \
    X(spacing, 0.55, 0)                                                                            \
    X(circle, 0.7, 0.1)

typedef struct {
#define X(name, initial, least) float name;
    BW_ACTOR_NUMBERS(X)
#undef X
    uint32_t queue; /* 0 if the type is no actor. */
    uint32_t posture_count, need_count;
    bw_posture postures[BW_MAX_POSTURES]; /* The first is the one in which it walks. */
    bw_need needs[BW_MAX_NEEDS];
} bw_actor_tuning;

/* All that a type has, also from those that it extends. */
typedef struct bw_tuning {
    bw_arena arena;
    const uint8_t *bytes; /* As in the file, to tell whether a later program changes it. */
    size_t size;
    const bw_kind **ancestors;
    uint32_t hands; /* That it takes to carry; 0 if it cannot be. */
    bw_actor_tuning actor;
    bw_slot *slots;
    bw_tabletop *surfaces;
    bw_offer *offers;
    uint32_t ancestor_count, slot_count, surface_count, offer_count;
} bw_tuning;

/* An entity type. */
struct bw_kind {
    bw_symbol symbol;
    bw_tuning *tuning;        /* NULL while only its name is known. */
    bw_tuning *successor;     /* Read, but not yet in use. */
    const bw_program *source; /* Only to compare: the one that gave it, or NULL. */
    bool mentioned;           /* By the section that was read last. */
    bool withdrawn;           /* Its program is gone, and it is about to have no tuning. */
};

/* Names are kept once, and so can be compared as pointers. */
typedef struct {
    bw_allocator allocator;
    bw_symbols kinds, names, postures;
} bw_repertoire;

/* Gives each type that is new, or unless `behind` has changed, a successor. On failure none has
   one. `world` is for finding trees, and may be NULL. */
bw_result bw_repertoire_read(bw_repertoire *repertoire, const uint8_t *section, size_t size,
                             bool behind, const bw_world *world, bw_error *error);
/* Puts the successors in use, and the former tuning in their place until it is abandoned. */
void bw_repertoire_swap(bw_repertoire *repertoire);
void bw_repertoire_abandon(bw_repertoire *repertoire);
void bw_repertoire_destroy(bw_repertoire *repertoire);
/* NULL unless it has tuning. */
const bw_kind *bw_repertoire_find(const bw_repertoire *repertoire, const char *type);

/* read.c: fills in a tuning from its `bytes`. Gives what is wrong with them, or NULL. */
const char *bw_tuning_read(bw_tuning *tuning, bw_repertoire *repertoire, const bw_world *world);
extern const char bw_tuning_no_memory[];

bool bw_kind_is(const bw_kind *kind, const bw_kind *other);
const bw_offer *bw_tuning_offer(const bw_tuning *tuning, const char *name);
/* The place of the need among the actor's, or -1. */
int bw_tuning_find_need(const bw_actor_tuning *actor, const char *name);
/* All that the actor can take. */
bw_postures bw_tuning_postures(const bw_actor_tuning *actor);

/* As bw_tuning_find_need(), for a name that is the repertoire's. */
static inline int
bw_tuning_need(const bw_actor_tuning *actor, const char *name)
{
    for (uint32_t i = 0; i < actor->need_count; i++) {
        if (actor->needs[i].name == name)
            return (int)i;
    }
    return -1;
}
