/* Workloads, each run in several ways. All make the same decisions, which a checksum proves. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each is the XML file of that name. */
typedef enum {
    TREE_GUARD,
    TREE_EVENTS, /* Gets events, and the world is not updated. */
    TREE_DEEP,   /* Runs up to three actions at once, one in each lane. */
    TREE_HOST    /* Is concurrent, and asks the host for all that it senses. */
} Tree;

typedef struct {
    const char *name;
    Tree tree;
    uint32_t agents;
    uint32_t active;         /* Agents whose sensors are written, spread evenly among all. */
    uint32_t warm_up, timed; /* Frames or events. */
    uint32_t checksum;
} Workload;

typedef struct {
    const char *name;
    unsigned trees; /* A bit for each that it can run. */
    /* NULL, with a word on why, if this machine is too small. */
    void *(*create)(const Workload *workload);
    /* Runs so many frames or events. */
    void (*advance)(void *state, uint32_t count);
    uint32_t (*checksum)(void *state);
    void (*destroy)(void *state);
} Implementation;

extern const Implementation bench_vm, bench_floor, bench_luajit, bench_walker;
extern const Implementation bench_singly; /* The VM, with a call for each write. */
extern const Implementation bench_bt_cc, bench_behaviortree_cpp;

typedef struct {
    size_t bytes; /* Held now. */
    size_t allocations;
} Usage;

/* What the world of a bench_vm has allocated. */
Usage bench_vm_usage(const void *state);
struct bw_world *bench_vm_world(const void *state);

const char *bench_path(Tree tree);

/* Prints the message and exits with 1. */
__attribute__((noreturn)) void bench_fail(const char *what, const char *why);

/* ---- The game that the implementations in C share ---- */

enum {
    FIRST_SEED = 12345,
    KEY_COUNT = 8,
    LANE_COUNT = 3,
    ACTIVE_REST = 30,
    IDLE_REST = 1000000
};

typedef enum {
    KEY_HP,
    KEY_AMMO,
    KEY_DIST,
    KEY_NOISE,
    KEY_STAMINA,
    KEY_VISIBLE,
    KEY_ALARM,
    KEY_MEDKIT
} Key;

extern const char *const bench_key_names[KEY_COUNT];

static inline uint32_t
draw(uint32_t *seed)
{
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 16;
}

/* What the host keeps for an agent. */
typedef struct {
    uint32_t hash, current, left;
} Work;

/* One call of a lasting action. Returns whether it has finished. */
static inline bool
work_on(Work *work, uint32_t id, uint32_t length, uint32_t frame)
{
    if (work->current != id) {
        work->current = id;
        work->left = length;
    }
    work->hash = work->hash * 31 + id + 16 * work->left + frame;
    if (--work->left > 0)
        return false;
    work->current = 0;
    return true;
}

/* Only the actions of `deep` do anything when they are halted. */
static inline void
break_off(Work *work)
{
    work->hash = work->hash * 31 + work->current;
    work->current = 0;
}

/* What the game knows of an agent of `host`. */
typedef struct {
    float levels[KEY_COUNT];
} Senses;

static inline void
set_level(Senses *senses, Key key, uint32_t v)
{
    static const uint8_t flag_below[KEY_COUNT] = { 0, 0, 0, 0, 0, 40, 10, 50 };
    static const float scales[KEY_COUNT] = { 1, 1, 0.5F, 0.25F, 1, 0, 0, 0 };

    senses->levels[key] = key >= KEY_VISIBLE ? (float)(v < flag_below[key])
                                             : (float)(key == KEY_AMMO ? v % 6 : v) * scales[key];
}

/* Each question goes into the checksum, so none can be left out. */
static inline float
ask(Work *work, const Senses *senses, Key key)
{
    work->hash = work->hash * 31 + key;
    return senses->levels[key];
}
