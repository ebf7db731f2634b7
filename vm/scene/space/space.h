/* The built-in space, as the scene sees it. It follows the scene as any observer could. */
#pragma once

#include <brickwork/scene.h>

typedef struct bw_scene_space_state bw_scene_space_state;

/* Observes the scene, and binds the nodes of "brickwork:space". The scene is whole but for this.
   On failure, *out is NULL, and the scene must not be used. */
bw_result bw_scene_space_create(bw_scene *scene, bw_scene_space_state **out);
/* The world is gone by then. Accepts NULL. */
void bw_scene_space_destroy(bw_scene_space_state *state);
