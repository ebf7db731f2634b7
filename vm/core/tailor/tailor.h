/* A breed's own copy of its tree's code, with a copy of each called tree for each call.

   A program's code stands once however often it is called. In a copy the way from the root is
   known, so ports become constants or variables, and calls and returns become jumps. Frames stay as
   they are: halts, saves and tracers go on using the program's code, and so does a breed that would
   need too much. */
#pragma once

#include "core/program/instruction.h"
#include "core/world/world.h"

/* One call of a tree, by the whole way from the root. */
typedef struct bw_fitting {
    const struct bw_fitting *caller; /* NULL for the breed's tree. */
    const bw_node *call;
    const bw_tree *tree;
    uint32_t frame; /* Its offset in the block. */
    bool in_strand; /* It lies in a strand that has a memo. */
    bw_instruction *code;
    uint32_t count;
} bw_fitting;

typedef struct {
    bw_world *world;
    bw_breed *breed;
    const bw_program *program;
    bw_instruction *code;
    bw_linked_site *sites;
    uint32_t count, site_count;
    uint32_t fuel; /* For folding, since ports can pass expressions on without end. */
    bool out_of_memory;
} bw_tailor;

/* Lists the members that point to other instructions, but for the skip of a call. */
static inline int
bw_instruction_ways(bw_instruction *in, const bw_instruction **ways[3])
{
    int count = 0;

    if (in->next)
        ways[count++] = &in->next;
    if (in->jump)
        ways[count++] = &in->jump;
    switch (in->operation) {
    case BW_DO_AWAIT:
    case BW_DO_RESUME_ACTION:
    case BW_DO_ACTION:
    case BW_DO_START_ACTION:
    case BW_DO_CALL:
    case BW_DO_RUN:
        ways[count++] = &in->other;
        break;
    default:
        break;
    }
    return count;
}

/* copy.c. Gives the breed its `start` and `sites`, and room for memos. False if memory runs out. */
bool bw_breed_tailor(bw_world *world, bw_breed *breed);

/* ports.c */
void bw_tailor_ports(bw_tailor *tailor, const bw_fitting *fitting);

/* fuse.c */
void bw_tailor_fuse(bw_tailor *tailor);
/* Last, since other passes do not know the instruction that it makes. */
void bw_tailor_switches(bw_tailor *tailor);
