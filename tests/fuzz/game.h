/* A game that plays any program: it binds every node, gives every answer that a host may and may
   not give, and reads all that it is told. */
#pragma once

#include "run/level.h"

#include <brickwork/module.h>

#define BW_FUZZ_STEP_BUDGET 100
#define BW_FUZZ_CASCADE_LIMIT 3
#define BW_FUZZ_POOL_LIMIT (1U << 16)

typedef struct {
    bw_world *world;
    BwLevel *level; /* For a program with bricks. */
    bw_program *program;
    guint turn;    /* Picks the next answer. */
    gsize heard;   /* Only keeps reads from being optimized away. */
    guint stopped; /* Ticks that have spent their budget. */
    bw_agent_id agents[8];
    guint agent_count;
    bw_token token;
    bw_instance_id instance;
} BwFuzzGame;

/* Links and binds. NULL if the world or the scene refuses the program. */
BwFuzzGame *bw_fuzz_game_new(bw_program *program);
void bw_fuzz_game_free(BwFuzzGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwFuzzGame, bw_fuzz_game_free)

/* Switches the main brick on, or else spawns an agent on each of a few trees. */
void bw_fuzz_game_start(BwFuzzGame *game);
/* Updates, with all kinds of input before each. */
void bw_fuzz_game_play(BwFuzzGame *game, guint updates, double dt);
void bw_fuzz_game_trace(BwFuzzGame *game, gboolean on);
bw_result bw_fuzz_game_replace(BwFuzzGame *game, bw_program *program);
/* NULL if the world refuses. */
GBytes *bw_fuzz_game_save(BwFuzzGame *game);
bw_result bw_fuzz_game_load(BwFuzzGame *game, GBytes *save);

/* Plays, saves, loads and traces `program`. Then replaces it by `edited`, which may be NULL, and
   loads the older save into that. */
void bw_fuzz_exercise(bw_program *program, bw_program *edited);

/* level.c: asks the scene and the modules all that they answer, and gives them orders. */
void bw_fuzz_visit_level(BwFuzzGame *game);
/* The sanitizer checks a text as this measures it. It may be NULL. */
void bw_fuzz_hear(BwFuzzGame *game, const char *text);
