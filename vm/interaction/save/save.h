/* The module's part of a save. The same functions write it, check it and take it. The check knows
   no tuning, so what does not fit that is mended afterward rather than refused. */
#pragma once

#include "core/save/pass.h"
#include "interaction/actor/actor.h"

typedef struct {
    bw_interactions *module;
    bw_pass pass;
    bool apply, out_of_memory;
    uint64_t stamp; /* The save's. */
} bw_interactions_pass;

/* An offer's flag, on a stand-in for one that is gone. */
#define BW_OFFER_LOST (1U << 31)

/* Stands in for a sub-action that is gone. */
extern const bw_subaction bw_lost_subaction;

/* save.c */
void bw_interactions_save(void *user, bw_saver *saver);
bw_result bw_interactions_load(void *user, bw_save_reader *reader, bool apply, bw_error *error);
void bw_pass_pose(bw_pass pass, bw_pose *pose);
void bw_pass_stamp(bw_interactions_pass *self, uint64_t *stamp);
void bw_pass_seconds(bw_pass pass, double *seconds);

/* actor.c. One that has no `thing` is read and not kept. */
void bw_pass_actor(bw_interactions_pass *self, bw_actor *actor);

/* loaded.c */
/* Stands in for a type that is gone, and is an actor. NULL if memory runs out. */
const bw_kind *bw_lost_kind(bw_interactions *module);
/* NULL if memory runs out. */
const bw_offer *bw_lost_offer(bw_interactions *module, const char *name);
bw_result bw_interactions_loaded(void *user);
