/* A world with all modules, whose host keeps no state of its own, and which writes down all that a
   host could see. */
#pragma once

#include "support/support.h"
#include "vm/fixture.h"

#include <brickwork/save.h>
#include <run/level.h>
#include <stdio.h>

typedef struct {
    Heap heap;
    bw_world *world;
    BwLevel *level;
    bw_scene *scene;
    bw_perception *perception;
    bw_interactions *interactions;
    bw_program *program;
    GString *story;   /* Calls, logs, speech and happenings; with a tracer, each node too. */
    GString *changes; /* What loads have reported, each as "name ". */
} Game;

/* `path` is in the source folder. */
GBytes *compile_file(const char *path);
/* Links and binds it. Nothing runs yet. */
Game *game_new(GBytes *bytecode, guint64 seed);
/* Checks that all memory has come back. */
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

void game_trace(Game *game);
/* Switches its brick on, or spawns agents on its first tree. */
void game_start(Game *game);
/* In updates of 0.1 s. */
void game_run(Game *game, guint updates);
/* Does what a player might, by the seed and the clock alone. */
void game_meddle(Game *game, guint32 seed);
/* Adds to the story all that the scene and the modules answer when asked. */
void game_survey(Game *game);

GBytes *save_world(bw_world *world, const bw_save_hooks *hooks);
bw_result try_load(bw_world *world, GBytes *save, const bw_save_hooks *hooks);
void load_world(bw_world *world, GBytes *save, const bw_save_hooks *hooks);
GBytes *read_bytes(const char *path);
/* Shows the first line that differs. */
void assert_same_story(const char *actual, const char *expected);

/* inn.c: inn.brick.xml after the replacements, given as pairs up to a NULL. */
GBytes *compile_inn(const char *const *replacements);
/* The inn after eight seconds, in which the chest has been pried open. */
Game *busy_inn(GBytes *bytecode);

/* damage.c: the word at which a module's name and part begin. Perception's and interactions' are
 * the last. */
gsize find_part(GBytes *save, const char *name);
/* Makes its size and checksum fit. */
void seal_save(guint32 *words, gsize count);

/* What a new process does with the files in its folder. Each prints the story from there on. */
void resume_sample(guint32 seed, guint updates, gboolean traced);
void resume_moba(void);

void add_sample_tests(void);
void add_moba_tests(void);
void add_patch_tests(void);
void add_hot_reload_tests(void);
void add_damage_tests(void);
void add_inn_tests(void);
void add_rename_tests(void);
