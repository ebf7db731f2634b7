#pragma once

#include "model/level/play/orders.h"
#include "support/support.h"

#define BRICK(content) "<brick format=\"1\" layer=\"mission\">" content "</brick>"

/* A floor of 40 x 20 m about the origin, with a wall along y = 5 whose door is at x = 0. */
#define YARD                                                                                       \
    "<import href='brickwork:perception'/>"                                                        \
    "<block id='floor' vertices='-20 -10, 20 -10, 20 10, -20 10' bottom='-1' top='0'/>"            \
    "<block id='west' vertices='-20 5, -1 5, -1 5.2, -20 5.2' top='3'/>"                           \
    "<block id='east' vertices='1 5, 20 5, 20 5.2, 1 5.2' top='3'/>"                               \
    "<entity id='door' type='Door' position='0 5.1 0'><property name='size' value='2 0.1 "         \
    "3'/></entity>"

typedef struct {
    BwScratch *scratch;
    BwProject *project;
    BwStage *stage;
    BwPlay *play;
    GString *told; /* Messages, notices and refusals, a line for each. */
} Game;

/* Opens a file, which `scratch` may hold, and starts it. Takes `scratch`, which may be NULL. */
Game *game_open(BwScratch *scratch, const char *path);
Game *game_new(const char *brick);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

bw_entity_id game_find(Game *game, const char *id);
bw_vec3 game_position(Game *game, const char *id);
/* Takes `orders`, and gives the one with that label. */
void game_order(Game *game, GPtrArray *orders, const char *label);

void add_debugging_tests(void);
void add_household_tests(void);
void add_preview_tests(void);
void add_reload_tests(void);
void add_senses_tests(void);
void add_steering_tests(void);
void add_world_tests(void);
