/* Perception's part of a save. The same functions write it, check it and take it. */
#pragma once

#include "core/save/pass.h"
#include "perception/module.h"

/* A name of the save, and the tuning that has it now, or NULL. */
typedef struct {
    const char *name;
    bw_tuning_kind kind;
    const bw_tuned *tuned;
} bw_saved_name;

typedef struct {
    bw_perception *perception;
    bw_pass pass;
    bool apply, out_of_memory;
    int64_t now; /* The save's. */
    /* While reading: */
    bw_arena arena;
    bw_saved_name *names; /* From 1. */
    uint32_t name_count;
    uint8_t *seen; /* By slot: a bit for each part. */
} bw_sense_pass;

/* Stands in for tuning that a patch has taken away, until bw_sense_loaded() has seen to it. */
extern const bw_tuned bw_lost_tuning;

/* save.c */
void bw_sense_save(void *user, bw_saver *saver);
bw_result bw_sense_load(void *user, bw_save_reader *reader, bool apply, bw_error *error);
/* The tuning that was saved, NULL for none, or the stand-in. With an `owner`, the host hears of a
 * loss. */
const bw_tuned *bw_pass_optional_tuning(bw_sense_pass *self, const bw_tuned *tuned,
                                        bw_tuning_kind kind, const bw_entity_id *owner);
/* The same where there must be one. */
void bw_pass_tuning(bw_sense_pass *self, const bw_tuned **tuned, bw_tuning_kind kind,
                    bw_entity_id owner);
/* A moment that is not after the save. */
void bw_pass_past(bw_sense_pass *self, int64_t *time);
/* A moment to come, or a span. */
void bw_pass_micros(bw_sense_pass *self, int64_t *time);

/* tables.c: guards, targets, areas and chokes; then clues, talks, squads and bids. */
void bw_pass_members(bw_sense_pass *self);
void bw_pass_tables(bw_sense_pass *self);

/* guards.c: all of a record but its entity. */
void bw_pass_guard(bw_sense_pass *self, bw_guard *guard);
void bw_pass_target(bw_sense_pass *self, bw_target *target);

/* loaded.c */
bw_result bw_sense_loaded(void *user);
