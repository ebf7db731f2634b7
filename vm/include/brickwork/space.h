/* What the modules ask of the level: rays, paths, light, and where an entity is. The scene
   implements it, and an engine can put its own functions in the place of any or all.

   Units are metres and degrees. Z is up, and headings turn counter-clockwise from +x. */
#ifndef BRICKWORK_SPACE_H
#define BRICKWORK_SPACE_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bw_vec3 position; /* Of the feet, for an actor. */
    float heading;
} bw_pose;

typedef struct {
    bw_vec3 from, to;
    bw_entity_id ignored[2]; /* Such as the one who looks, and what is looked at. Or none. */
} bw_ray;

/* All zero if the ray is clear. */
typedef struct {
    bool blocked;
    float distance;      /* From the ray's start to the first solid. 0 if it starts inside. */
    float thickness;     /* How far the ray runs inside that solid. */
    bw_vec3 normal;      /* Of the surface that it enters by. */
    bw_entity_id entity; /* The solid's, or none if it has none. */
} bw_hit;

typedef enum {
    BW_PATH_FOUND,
    BW_PATH_UNREACHABLE, /* No floor leads to the goal, or it is not on a floor. */
    BW_PATH_LOCKED,      /* Every way leads through a locked door. */
    BW_PATH_OFF_FLOOR,   /* The start is not on a floor. */
    BW_PATH_PENDING      /* The floor is being rebuilt: ask again in a later update. */
} bw_path_status;

/* The caller sets `points` and `capacity`, which may be NULL and 0 to learn only the length. */
typedef struct {
    bw_vec3 *points; /* The corners, from the start to the goal, both included. */
    uint32_t capacity;
    uint32_t count; /* Of the whole path. If it is above `capacity`, the rest is cut off. */
    float length;   /* Of the whole path. */
} bw_path;

/* A function that is NULL means an empty, fully lit level with straight paths; `locate` has no
   such default. None of them may change the world. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    void (*cast)(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits);
    bw_path_status (*find_path)(void *user, bw_vec3 from, bw_vec3 to, bw_path *path);
    /* From 0 for darkness to 1 for full light. */
    float (*light)(void *user, bw_vec3 at);
    /* False if the entity is nowhere. */
    bool (*locate)(void *user, bw_entity_id entity, bw_pose *pose);
    void *user;
} bw_space;

#define BW_SPACE(...) BW_DEF(bw_space, __VA_ARGS__)

#ifdef __cplusplus
}
#endif

#endif
