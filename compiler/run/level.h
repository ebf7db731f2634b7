/* A world's scene and modules, as `run`, `test` and the editor play a brick. */
#pragma once

#include "run/mocks.h"

#include <brickwork/interaction.h>
#include <brickwork/perception.h>
#include <brickwork/scene.h>

typedef struct BwLevel BwLevel;

/* Whether it was compiled from a brick. */
gboolean bw_program_is_level(const bw_program *program);

/* Before anything is linked. Never NULL: a failure shows in bw_level_start(). */
BwLevel *bw_level_new(bw_world *world);
/* Only after the world is destroyed. */
void bw_level_free(BwLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwLevel, bw_level_free)

/* Adds the program, binds `mocks` to the nodes that it declares, and switches on the brick of that
   name, or with NULL the one that it was compiled from. */
gboolean bw_level_start(BwLevel *level, bw_program *program, BwMocks *mocks, const char *brick);
gboolean bw_level_switch(BwLevel *level, const char *brick, gboolean on);
/* Updates the scene, the modules and then the world. */
gboolean bw_level_update(BwLevel *level, double dt);
/* Explains the latest failure. */
const char *bw_level_error(const BwLevel *level);

bw_scene *bw_level_scene(const BwLevel *level);
bw_perception *bw_level_perception(const BwLevel *level);
bw_interactions *bw_level_interactions(const BwLevel *level);
/* Hears each bark and each line of a conversation. */
typedef void (*BwLevelListener)(const bw_speech *speech, gpointer user);
void bw_level_listen(BwLevel *level, BwLevelListener listener, gpointer user);
/* The last brick in the load order, or NULL. */
const char *bw_level_last_brick(const BwLevel *level);
/* char *: the ids of the entities that bricks have put in the scene. */
GPtrArray *bw_level_list_ids(const BwLevel *level);
/* The agent's id in the scene, or else its type or "agent" with its slot. */
char *bw_level_name_agent(const BwLevel *level, bw_agent_id agent);
