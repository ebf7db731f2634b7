/* A save on its way into a world. All of it is read, verified and made beside what the world has,
   so that a refusal leaves no trace. */
#pragma once

#include "core/migrate/migrate.h"
#include "core/save/stream.h"

/* What an entity has beside its record. */
typedef struct {
    uint32_t slot, group;
    void *data;
    bw_started started;
    bool streams;
    uint64_t stream;
} bw_saved_extras;

typedef struct {
    bw_world *world;
    bw_save_reader reader;
    bw_save_hooks hooks;
    bw_result result; /* Of a failure that is not the save's own, which the world has explained. */
    bw_arena arena;
    bw_link_draft draft;
    bw_migration migration;
    bw_program *recorded; /* Or NULL: a program of a bare save that is not linked. */
    bool patched;         /* The linked programs are not just those of the save. */

    int64_t now, dt;
    uint64_t seed;
    uint32_t token_serial, instance_serial;
    /* By their numbers in the save: */
    bw_link **links;
    uint32_t *trees, *groups;
    bw_breed **breeds;
    uint32_t link_count, tree_count, group_count, breed_count;
    bw_word *objects; /* Each has a reference of its own. */
    uint32_t object_count, object_capacity;

    bw_word *globals; /* Their values in the order of the save. The objects keep them alive. */
    uint32_t global_count, global_capacity;
    bw_held *held;
    uint32_t held_count;
    bw_saved_entities entities;
    uint32_t free_slot;
    bw_saved_extras *extras;
    uint32_t extra_count, extra_capacity;
    bw_word *instances; /* The started ones. A frame owns those that it runs. */
    uint32_t instance_count, instance_capacity;
    bw_event_queue queue;
} bw_loading;

/* read.c: all of the save but the modules' parts. */
void bw_read_world(bw_loading *loading);
/* Notes a failure, which ends the reading. Returns whether all is well. */
bool bw_loading_check(bw_loading *loading, bw_result result);
bool bw_loading_has_memory(bw_loading *loading, bool got);
void *bw_loading_allocate(bw_loading *loading, uint32_t *count, size_t size);

/* programs.c: finds each saved program among the linked ones, or else links it as a shadow. */
void bw_read_programs(bw_loading *loading);
