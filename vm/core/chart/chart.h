/* A breed's ticks, worked out in advance for each state that its agents can be in.

   Most of what code does in a tick follows from the cursors and from the nodes' own slots, such as
   a machine's state. One set of values of those is a pose. A chart has the steps that are left for
   each pose: calls of the host, and choices by what only a tick can know. Each large child of a
   Parallel is a region with poses of its own, so that they do not multiply.

   The block stays true, so the interpreter can take over at any call. */
#pragma once

#include "core/hash.h"
#include "core/program/instruction.h"
#include "core/world/world.h"

#define BW_MOST_REGIONS 16
#define BW_CHOICE_TESTS 8
#define BW_CHOICE_PATHS 24
#define BW_TRUTH_WORDS 4
#define BW_STEP_WAYS 4
#define BW_STORES_AT_ONCE 4

/* What an agent on a chart watches: a write matters if it turns any test. */
#define BW_CHART_WATCHED (~BW_WATCH_EVERY)

/* A word of the block or a register: its offset, shifted left, plus 1 for a register. */
typedef uint32_t bw_spot;
#define BW_BLOCK_SPOT(offset) ((bw_spot)(offset) << 1)
#define BW_SPOT_OFFSET(spot) ((spot) >> 1)
#define BW_SPOT_IS_REGISTER(spot) (((spot)&1) != 0)

typedef struct {
    uint32_t offset;
    bw_word value;
} bw_store;

/* Up to eight bits of one truth word, and the path that they lead down. */
typedef struct {
    uint32_t bits[BW_CHOICE_TESTS];
    uint8_t paths[1 << BW_CHOICE_TESTS]; /* By a bit for each of those that is clear. */
} bw_step_choice;

typedef enum {
#define BW_TAKE(kind) BW_TAKE_##kind,
#include "core/chart/steps.def"
#undef BW_TAKE
} bw_take;

/* The ways of a call. One that the chart does not know leads to a HAND_OVER. */
enum {
    BW_WAY_SUCCESS,
    BW_WAY_FAILURE,
    BW_WAY_RUNNING,
    BW_WAY_UNKNOWN,
    BW_WAY_OUTSIDE = BW_WAY_RUNNING /* A function's result is not in the range. */
};

/* The ENDs of a DO's code give this, plus the way. Their `other` is where they stand for. */
#define BW_DO_RETURNS 16

typedef struct {
    uint8_t kind, small;
    uint16_t count; /* Of the stores or ways that follow. */
    uint32_t a;
    uint16_t ways[BW_STEP_WAYS];
    union {
        const bw_linked_site *site;
        const bw_instruction *code;
        const bw_step_choice *choice;
        uint64_t duration;
    };
    uint32_t b, c;
} bw_chart_step;

/* Steps go by their distance from the first, in these units. */
typedef uint64_t bw_step_unit;
#define BW_FINISH_DISTANCE (sizeof(bw_chart_step) / sizeof(bw_step_unit))

typedef struct {
    uint32_t region, entry;
    uint32_t first, count; /* Among the chart's `posed`. */
    uint32_t cursors;      /* How many of those are cursors. */
} bw_chart_pose;

typedef struct {
    uint32_t frame, top; /* Its root. */
    uint32_t fresh;      /* The entry of the pose in which nothing runs. */
    uint32_t first_cursor, cursor_end;
    uint32_t uses; /* The bits, of any truth word, on which its plans may rest. */
} bw_region;

/* Four tests of variables, each for a bit of one truth word. */
typedef struct {
    uint32_t offsets[BW_RANGES];
    bw_ranges ranges;
    uint32_t bits[BW_RANGES];
} bw_truth_group;

typedef struct {
    const bw_truth_group *first, *end;
    uint32_t timers;        /* The bits that say whether a deadline has come. */
    uint32_t deadlines[32]; /* Their offsets, by bit. */
} bw_truth;

/* What a chart adds to a block. None of it is in a save. */
enum {
    BW_CHART_ALARM, /* Two words: the soonest deadline that has not come. */
    BW_CHART_REGIONS = BW_CHART_ALARM + 2,
    /* For each region: */
    BW_REGION_ENTRY = 0, /* The first step of its pose. */
    BW_REGION_PLAN,      /* The first that is no choice, by the truth as it is. */
    BW_REGION_WORDS
};

struct bw_chart {
    const bw_step_unit *steps;
    uint32_t first_choice; /* The CHOOSEs come last, so that a distance tells one. */
    uint32_t own;          /* Where its words start in a block. */
    bool settles;          /* Its plans may rest on more than the truth words. */
    uint32_t region_count, truth_count;
    uint32_t truth_offset;
    const bw_truth *truths;
    const bw_region *regions;
    const uint32_t *cursors; /* Offsets. */
    const bw_chart_pose *poses;
    const bw_store *posed;
    bw_hash pose_index;
};

static inline const bw_chart_step *
bw_step_at(const bw_step_unit *steps, size_t distance)
{
    return (const bw_chart_step *)(steps + distance);
}

static inline bool
bw_step_ticks_region(const bw_chart_step *step)
{
    return step->kind == BW_TAKE_STRAND || step->kind == BW_TAKE_ROUND;
}

static inline uint32_t
bw_region_offset(uint32_t own, uint32_t region)
{
    return own + BW_CHART_REGIONS + region * BW_REGION_WORDS;
}

/* A pose's hash is its region plus this for each cursor. */
static inline uint32_t
bw_cursor_hash(uint32_t offset, bw_word cursor)
{
    const uint32_t mixed = cursor * (offset * 0x9E3779B2U + 0x85EBCA6BU);

    return mixed ^ mixed >> 15;
}

/* Where a CHOOSE leads. It has no branch. */
static BW_INLINE uint32_t
bw_step_choose(const bw_chart_step *step, const bw_word *block)
{
    const bw_step_choice *choice = step->choice;
    const uint32_t truth = block[step->a];
#if defined(__GNUC__)
    const bw_quad none = { 0 }, word = none + truth;
    const uint32_t clear = bw_quads_to_bits((bw_quad)((word & BW_QUAD(choice->bits)) == none),
                                            (bw_quad)((word & BW_QUAD(choice->bits + 4)) == none));
#else
    uint32_t clear = 0;

    for (int i = 0; i < BW_CHOICE_TESTS; i++)
        clear |= (uint32_t)((truth & choice->bits[i]) == 0) << i;
#endif
    return ((const uint16_t *)(step + 1))[choice->paths[clear]];
}

/* Puts a region in the pose with that entry. */
static BW_INLINE void
bw_region_plan(const bw_chart *chart, const bw_word *block, bw_word *region, uint32_t entry)
{
    region[BW_REGION_ENTRY] = entry;
    while (entry >= chart->first_choice)
        entry = bw_step_choose(bw_step_at(chart->steps, entry), block);
    region[BW_REGION_PLAN] = entry;
}

/* make.c. Gives the breed a chart and room for it, unless none would pay. `code` has all the hooks
   of its strands. False if memory runs out. */
bool bw_breed_chart(bw_world *world, bw_breed *breed, const bw_instruction *code, uint32_t count);

/* bearings.c */
/* Finds each region's pose, and makes all tests. False if the chart does not have a pose. */
bool bw_chart_locate(const bw_chart *chart, bw_word *block, int64_t now);
/* These keep the truth and the plans up to date: after writes to variables, once the alarm is due,
   and after writes to anything but a pose. */
void bw_chart_retest(const bw_chart *chart, bw_word *block);
void bw_chart_ring(const bw_chart *chart, bw_word *block, int64_t now);
void bw_chart_refresh(const bw_chart *chart, bw_word *block, int64_t now);
