/* A free camera, and what it points at. Z is up. */
#pragma once

#include "export/scenery.h"

/* It looks at `focus` from `distance` metres away. Angles are in degrees. */
typedef struct {
    bw_vec3 focus;
    float distance;
    float heading; /* Of the line of sight, counter-clockwise from +x. */
    float pitch;   /* Below the horizon. */
} BwCamera;

#define BW_CAMERA_DEFAULT ((BwCamera){ .distance = 12, .heading = 100, .pitch = 48 })

bw_vec3 bw_camera_eye(const BwCamera *camera);
/* From the level to clip space. `aspect` is width by height. */
void bw_camera_matrix(const BwCamera *camera, float aspect, float matrix[16]);
/* Through a point of the view, whose x and y run from -1 to 1, right and up. */
bw_vec3 bw_camera_ray(const BwCamera *camera, float aspect, float x, float y);

/* About its focus, or with `in_place` about its eye. */
void bw_camera_turn(BwCamera *camera, float left, float down, gboolean in_place);
/* In metres, along its own axes. */
void bw_camera_move(BwCamera *camera, float ahead, float right, float up);
void bw_camera_zoom(BwCamera *camera, float factor);
void bw_camera_fit(BwCamera *camera, float aspect, bw_vec3 least, bw_vec3 most);

/* Whether the preview draws it. What starts above `ceiling` is left out. */
gboolean bw_prop_is_shown(const BwProp *prop, float ceiling);
/* The first prop on that ray, or NULL. `at` gets the point where the ray meets it. */
const BwProp *bw_scenery_pick(const BwScenery *scenery, float ceiling, bw_vec3 from,
                              bw_vec3 direction, bw_vec3 *at);
