/* The scene's part of a save: which bricks are on, and what the game has done to each record. What
   the bricks say is not in it, so a patch of them applies to an old save. */
#pragma once

#include "scene/scene_private.h"

/* What a record's row has. Saves store these numbers. */
enum {
    BW_ROW_ALIVE = 1 << 0,
    BW_ROW_SPAWNED = 1 << 1,
    BW_ROW_DESTROYED = 1 << 2,
    BW_ROW_ATTACHED = 1 << 3,
    BW_ROW_POSITIONED = 1 << 4,
    BW_ROW_ROTATED = 1 << 5,
    BW_ROW_SCALED = 1 << 6,
    BW_ROW_RUNS = 1 << 7,
    BW_ROW_VALUES = 1 << 8,
    BW_ROW_TRANSFORM = BW_ROW_POSITIONED | BW_ROW_ROTATED | BW_ROW_SCALED
};

/* What stands before each of a row's values. */
enum {
    BW_ROW_END,
    BW_ROW_WRITTEN, /* A property's name, its type and its value. */
    BW_ROW_DIFFERS  /* A name and a type: its tree has written the variable. */
};

/* Differs if any added program does. */
uint64_t bw_scene_fingerprint(const bw_scene *scene);

/* renames.c: what has that name, or else has had it. A property goes by the variable that holds
   it. An enum's value that is gone gives the property's default. */
const bw_scene_key *bw_find_heir_key(const bw_scene *scene, const char *name, const char *type);
bw_tree_id bw_find_heir_tree(const bw_scene *scene, const char *name);
int32_t bw_find_heir_choice(const bw_scene *scene, const bw_type_property *property,
                            const char *name);

void bw_scene_save(void *user, bw_saver *saver);
bw_result bw_scene_load(void *user, bw_save_reader *reader, bool apply, bw_error *error);
bw_result bw_scene_loaded(void *user);
