/* The tests that a tree begins with, as a table.

   A chain of tests costs a mispredicted branch or two whenever agents differ. The table makes all
   the tests, with no branch. Each rules out the paths through the chain that go the other way, and
   one path is left. That path and the cursor say where the tick goes on. */
#pragma once

#include "core/program/instruction.h"
#include "core/world/world.h"

#define BW_MOST_PATHS 32

typedef struct {
    uint32_t offsets[BW_RANGES];
    bw_ranges ranges;
    /* The paths that a word within its range rules out, and what differs if it is outside. */
    uint32_t ruled_out[BW_RANGES], difference[BW_RANGES];
} bw_decision_group;

typedef struct {
    const bw_decision_group *first, *end;
} bw_decision_groups;

typedef struct {
    uint32_t watched; /* The tests that code would have made. */
    uint16_t onward;  /* The first instruction that is no such test, from the tree's start. */
    /* Plus 1, a call with constant ports that comes next. In an agent's tree it is an action that
       ends the tick while it runs, and what it displaces has no clean-up but a host's halt. */
    uint16_t site;
} bw_outcome;

/* For one value of the cursor. */
typedef struct {
    const bw_outcome *outcomes;   /* By path. */
    const bw_world_host *running; /* The action that the cursor is on, or else one with no halt. */
} bw_decision_row;

struct bw_decision {
    const bw_instruction *start;
    bw_decision_groups of_block;
    bw_decision_groups of_registers; /* Only in an event tree, whose fields are there. */
    uint32_t root, strand;
    const bw_decision_row *rows; /* The first is for a tree in which nothing runs. */
    const uint8_t *row_of_node;  /* From the root. */
};

/* The paths that these tests of `words` rule out. */
static inline uint32_t
bw_decision_test(bw_decision_groups groups, const bw_word *words)
{
#if defined(__GNUC__)
    bw_quad out = { 0 };

    for (const bw_decision_group *group = groups.first; group != groups.end; group++) {
        const uint32_t *at = group->offsets;
        const bw_quad read = { words[at[0]], words[at[1]], words[at[2]], words[at[3]] };

        out |= BW_QUAD(group->ruled_out) ^
               (BW_QUAD(group->difference) & bw_ranges_miss(&group->ranges, read));
    }
    return bw_quad_union(out);
#else
    uint32_t out = 0;

    for (const bw_decision_group *group = groups.first; group != groups.end; group++) {
        for (int i = 0; i < BW_RANGES; i++) {
            const bool misses = bw_range_misses(&group->ranges, i, words[group->offsets[i]]);

            out |= group->ruled_out[i] ^ (misses ? group->difference[i] : 0);
        }
    }
    return out;
#endif
}

static inline bw_outcome
bw_decision_outcome(const bw_decision_row *row, uint32_t ruled_out)
{
    return row->outcomes[bw_lowest_bit(~ruled_out)];
}

static inline const bw_decision_row *
bw_decision_row_of(const bw_decision *decision, bw_word cursor)
{
    /* Without a branch, and so there is an entry before the root's. */
    return &decision
                ->rows[decision->row_of_node[(cursor - decision->root) & -(bw_word)(cursor != 0)]];
}

/* These make the table of an event tree and of a breed's tree, unless none would pay. False if
   memory runs out. */
bool bw_link_decide(bw_link *link, uint32_t tree);
bool bw_breed_decide(bw_breed *breed);
