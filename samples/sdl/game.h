#ifndef GAME_H
#define GAME_H

#include "heist.h"

#include <SDL.h>
#include <brickwork/navigation.h>
#include <brickwork/perception.h>

#define STEP_SECONDS (1.0F / 60)
#define DEGREE 0.017453292F /* In radians. */
#define WINDOW_WIDTH 1000
#define WINDOW_HEIGHT 800

typedef struct {
    bw_world *world;
    bw_scene *scene;
    bw_navigation *navigation;
    bw_perception *perception;

    /* Looked up once. */
    bw_entity_id player;
    bw_entity_type_id door, lamp;
    bw_property_id stance, health, size, open;
    heist_taken_id taken;
    heist_escaped_id escaped;
} Game;

typedef struct {
    float east, north; /* Each is -1, 0 or 1. */
    bool runs, crouches;
} Input;

/* game.c. The first two return NULL, or what has gone wrong. */
const char *game_start(Game *game, const void *bytecode, size_t size);
const char *game_step(Game *game, Input input);
void game_end(Game *game);
/* A sentence on how it stands. */
const char *game_status(const Game *game);
/* Zero if the entity has no such property. */
bw_value game_read(const Game *game, bw_entity_id entity, bw_property_id property);

/* draw.c */
void draw_game(SDL_Renderer *renderer, const Game *game);

/* text.c: a line that is centred on `x`, on a dark ground. */
void draw_text(SDL_Renderer *renderer, int x, int y, const char *text);

#endif
