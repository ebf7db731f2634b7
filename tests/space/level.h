/* A brick in a running world. Whatever goes wrong in here fails the test. */
#pragma once

#include "suite.h"

#include <brickwork/navigation.h>
#include <math.h>

#define DT 0.05
#define NOBODY ((bw_entity_id){ 0, 0 })
#define AT(x, y, z) ((bw_vec3){ x, y, z })

/* A floor from -20 to 20 each way. */
#define FLOOR "<block id='floor' vertices='-20 -20, 20 -20, 20 20, -20 20' bottom='-1' top='0'/>"
/* A wall 3 m high. */
#define WALL(id, left, near, right, far)                                                           \
    "<block id='" id "' top='3' vertices='" #left " " #near ", " #right " " #near ", " #right      \
    " " #far ", " #left " " #far "'/>"
/* Across the floor at x = 5, with the door "near" at y = 0 and the door "far" at y = 10. */
#define DIVIDED                                                                                    \
    FLOOR WALL("w1", 4.9, -20, 5.1, -0.5) WALL("w2", 4.9, 0.5, 5.1, 9.5)                           \
        WALL("w3", 4.9, 10.5, 5.1,                                                                 \
             20) "<entity id='near' type='Door' position='5 0 0' rotation='90'/><entity id='far' " \
                 "type='Door' position='5 10 0' rotation='90'/>"

typedef struct {
    BwScratch *scratch;
    Ledger ledger;
    bw_world *world;
    bw_scene *scene;
    const bw_space *space;
    bw_navigation *navigation; /* Or NULL. */
    GString *story; /* "door.Opened(guard) " for each event, and "log text " for each log. */
} Level;

/* `body` is what stands inside <brick>. The brick is called "main". */
Level *level_new(const char *body);
void level_free(Level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)

bw_program *compile_brick(BwScratch *scratch, const char *name, const char *body);
/* Adds a brick that uses "main", and leaves it off. */
void level_add(Level *level, const char *name, const char *body);
void level_switch(Level *level, const char *name, bool on);
/* Builds no tile yet. */
void level_navigate(Level *level, uint32_t tiles_per_update);
void level_run(Level *level, guint updates);

bw_entity_id level_find(const Level *level, const char *id);
bw_pose level_pose(const Level *level, const char *id);
void level_place(Level *level, const char *id, bw_vec3 at);
void level_send(Level *level, const char *id, const char *input);
bool level_flag(Level *level, const char *id, const char *property);
bool level_is_blocked(const Level *level, bw_vec3 from, bw_vec3 to);

/* Checks what has happened since the last check. */
#define assert_story(level, wanted)                                                                \
    do {                                                                                           \
        g_assert_cmpstr((level)->story->str, ==, wanted);                                          \
        g_string_truncate((level)->story, 0);                                                      \
    } while (0)

#define assert_at(point, wanted_x, wanted_y, wanted_z)                                             \
    do {                                                                                           \
        assert_near((point).x, wanted_x, 0.002);                                                   \
        assert_near((point).y, wanted_y, 0.002);                                                   \
        assert_near((point).z, wanted_z, 0.002);                                                   \
    } while (0)
