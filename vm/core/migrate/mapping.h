/* How the parts of one program map to those of its successor: nodes by _id, and trees, variables
   and enum values by name or by the name that they declare they had. It needs no world. */
#pragma once

#include "core/program/program.h"

/* What a node's own slot says of other nodes, so that it cannot simply be copied. */
typedef enum {
    BW_SLOT_PLAIN,
    BW_SLOT_CHILD,        /* A child's position. */
    BW_SLOT_CHILD_FROM_1, /* The same plus 1, or 0. */
    BW_SLOT_DESCENDANT,   /* A node's distance from this one, or an end if negative. */
    BW_SLOT_EACH_CHILD,   /* A list with a weight for each child. */
    BW_SLOT_FINISHED      /* This child of a fork has finished. */
} bw_slot_meaning;

typedef struct {
    uint32_t heir;            /* The new node with its _id, tag and role, or BW_NONE. */
    bool survives;            /* If it runs, it can go on running. */
    uint32_t keeper;          /* Then the nearest ancestor that stays above it, or BW_NONE. */
    uint32_t state, finished; /* Its slots of those meanings, in the program's, or BW_NONE. */
} bw_node_fate;

/* Each index that has no counterpart is BW_NONE. */
typedef struct {
    const bw_program *from, *to;
    const bw_code *traced; /* Of `to`. */
    uint32_t *trees;       /* By old tree. */
    bw_node_fate *fates;   /* By old node. */
    /* By new node: its old self; and for the top of a strand, the old strand that goes on in it. */
    uint32_t *origins, *strands;
    uint32_t *slots, *ports,
        *variables; /* By new field, the old one that it takes its value from. */
    bool *slots_taken, *ports_taken, *variables_taken; /* By old field. */
    bool renames_trees;
} bw_mapping;

/* What it allocates belongs to `arena`. False if memory runs out. */
bool bw_mapping_make(bw_mapping *mapping, const bw_program *from, const bw_program *to,
                     const bw_code *traced, bw_arena *arena);

bw_slot_meaning bw_meaning_of_slot(const bw_program *program, const bw_field *slot);
/* Whether a value can be kept: an int becomes a float, and an enum goes by its values' names. */
bool bw_type_carries_over(const bw_type *from, const bw_type *to);
/* The surviving ancestor in its strand that starts again if that node runs, or BW_NONE. */
uint32_t bw_mapping_restart_point(const bw_mapping *mapping, uint32_t node);
/* `node` if the new program can start it again, or else the nearest in its strand that can. */
uint32_t bw_mapping_startable(const bw_mapping *mapping, uint32_t node);

/* Why a node that survives must start again all the same: the innermost state that a machine is in
   is lost; a control's children, which the host counts by position, have moved; or another child
   of the surviving `call` fills a slot. */
bool bw_mapping_loses_state(const bw_mapping *mapping, uint32_t state);
bool bw_mapping_moves_children(const bw_mapping *mapping, uint32_t control);
bool bw_mapping_refills_slot(const bw_mapping *mapping, uint32_t slot, uint32_t call);
bool bw_node_is_state(const bw_node *node);

/* ---- Declared renames (renames.c) ---- */

/* Files store these numbers. */
typedef enum {
    BW_RENAME_TREE,
    BW_RENAME_VARIABLE, /* At the top of a file. */
    BW_RENAME_MEMBER, /* A variable, port, field or state of the tree, event or node in `scope`. */
    BW_RENAME_VALUE   /* Of the enum in `scope`. */
} bw_rename_kind;

/* Goes through the earlier names that `name` declares. `at` is NULL at first. NULL at the end. */
const char *bw_next_former_name(const bw_program *program, bw_rename_kind kind, const char *scope,
                                const char *name, const uint8_t **at);
/* Whether `name` is `old`, or has had that name. */
bool bw_goes_by(const bw_program *program, bw_rename_kind kind, const char *scope, const char *name,
                const char *old);
/* The value of the enum `type` of `program` that is `old`, or else was; or BW_NONE. */
uint32_t bw_find_heir_value(const bw_program *program, const bw_type *type, const char *old);
