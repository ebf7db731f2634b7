/* Perception: what guards see, hear and make of it. It needs no scene, only a bw_space.

   Tuning comes by name from the programs that the world links; a later program's replaces that of
   the same name, and meters stay as they are. A bw_perception serves one world, on that world's
   thread. Units are metres, seconds and degrees, and Z is up. Names and texts that it hands out
   last until the world next links a program. */
#ifndef BRICKWORK_PERCEPTION_H
#define BRICKWORK_PERCEPTION_H

#include <brickwork/space.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BW_MAX_BONES 8
#define BW_MAX_TEAMS 32

typedef struct bw_perception bw_perception;
struct bw_scene;

/* ---- The module ---- */

/* A bark, or a line of a conversation. */
typedef struct {
    bw_entity_id speaker;
    const char *text;  /* NULL if nothing has been said. */
    const char *topic; /* The bark's event, or the conversation's name. */
    uint32_t tier;     /* Of a bark, from 1. It is 0 in a conversation. */
    float seconds;     /* How long it takes to say. */
    float age;
} bw_speech;

typedef struct {
    size_t size;           /* Set by the default: lets the struct grow. */
    const bw_space *space; /* Must outlive the module, have `locate`, and only answer. */
    uint32_t ray_budget;   /* The most rays that one update casts. At least 16. */
    uint64_t seed;         /* For the choice among equally good lines. */
    /* Optional. It comes at the end of the update, sound or Bark node that had the line said, and
       may call anything of the module's but bw_perception_update() and _destroy(). Under a node,
       the rules of the world's callbacks hold too. */
    void (*on_speech)(void *user, const bw_speech *speech);
    void *user;
} bw_perception_def;

#define BW_PERCEPTION_DEF_DEFAULT BW_DEF(bw_perception_def, .ray_budget = 2048)

/* Binds the nodes of "brickwork:perception". Not from a callback. On failure, *out is NULL. */
BW_API bw_result bw_perception_create(bw_world *world, const bw_perception_def *def,
                                      bw_perception **out);
/* Only after the world is destroyed. Accepts NULL. */
BW_API void bw_perception_destroy(bw_perception *perception);
/* Explains the latest failure. */
BW_API const char *bw_perception_error(const bw_perception *perception);

/* From now on the scene's entities take part by their types (Guard, Target, Area, Choke) and
   properties, and its doors and lights raise changes. Once only. */
BW_API bw_result bw_perception_attach(bw_perception *perception, struct bw_scene *scene);

/* Call it before each bw_world_update(). It does all that it can, and then returns, once, any
   failure since the last update that had no caller to go to: a damaged section in a linked
   program, a property that names no tuning, memory that ran out. */
BW_API bw_result bw_perception_update(bw_perception *perception, double dt);

BW_API bw_result bw_perception_set_ray_budget(bw_perception *perception, uint32_t rays);
/* NULL goes back to the <difficulty> that is the default, if there is one. */
BW_API bw_result bw_perception_set_difficulty(bw_perception *perception, const char *name);
/* For a new level in the same world: every line counts as unused again. */
BW_API void bw_perception_reset_barks(bw_perception *perception);

/* ---- Who and what takes part ---- */

/* An entity can play several parts. It leaves them all when it is destroyed. */
typedef enum {
    BW_PART_GUARD,
    BW_PART_TARGET,
    BW_PART_AREA,
    BW_PART_CHOKE,
    BW_PART_BODY
} bw_part;

typedef struct {
    size_t size;        /* Set by the default: lets the struct grow. */
    const char *senses; /* The name of its profile. */
    uint32_t team;      /* It watches the targets of other teams. Below BW_MAX_TEAMS. */
} bw_guard_def;

typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    const char *stance;
    uint32_t team;
} bw_target_def;

/* A box, centred on x and y of its pose, that stands on z. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    bw_pose pose;
    bw_vec3 extent;    /* Its whole length, width and height. */
    float margin;      /* What is in no area, but this near, counts as in this one. */
    uint32_t capacity; /* How many guards may go in after one target. 0 for any number. */
} bw_area_def;

typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    bw_vec3 position;
    /* What it joins; none is all that lies in no area. If both are none, it joins the two nearest
       areas within `reach`. */
    bw_entity_id areas[2];
    float reach;
    float muffling; /* Added to the route of a sound that passes. */
    float standoff; /* How far from it a guard stands to cover it. */
} bw_choke_def;

#define BW_GUARD_DEF(...) BW_DEF(bw_guard_def, __VA_ARGS__)
#define BW_TARGET_DEF(...) BW_DEF(bw_target_def, __VA_ARGS__)
#define BW_AREA_DEF(...) BW_DEF(bw_area_def, __VA_ARGS__)
#define BW_CHOKE_DEF(...) BW_DEF(bw_choke_def, __VA_ARGS__)

/* Each gives the entity that part, or changes its definition and keeps its state.
   BW_ERROR_NOT_FOUND if no linked program has tuning of that name. */
BW_API bw_result bw_perception_set_guard(bw_perception *perception, bw_entity_id entity,
                                         const bw_guard_def *def);
BW_API bw_result bw_perception_set_target(bw_perception *perception, bw_entity_id entity,
                                          const bw_target_def *def);
BW_API bw_result bw_perception_set_area(bw_perception *perception, bw_entity_id entity,
                                        const bw_area_def *def);
BW_API bw_result bw_perception_set_choke(bw_perception *perception, bw_entity_id entity,
                                         const bw_choke_def *def);
/* It is no guard or target any more, and lies there to be found. */
BW_API bw_result bw_perception_set_body(bw_perception *perception, bw_entity_id entity);
BW_API bw_result bw_perception_remove(bw_perception *perception, bw_entity_id entity, bw_part part);

/* ---- What happens ---- */

/* The guard's own state, which scales its sight and picks its barks. */
typedef enum {
    BW_ALERTNESS_CALM,
    BW_ALERTNESS_SUSPICIOUS,
    BW_ALERTNESS_SEARCHING,
    BW_ALERTNESS_FIGHTING
} bw_alertness;

/* The same as its tree's writing the variable `alertness`. */
BW_API bw_result bw_perception_set_alertness(bw_perception *perception, bw_entity_id guard,
                                             bw_alertness alertness);
/* Guards start on screen. */
BW_API bw_result bw_perception_set_on_screen(bw_perception *perception, bw_entity_id guard,
                                             bool on_screen);
/* Guards hear it at once, where the latest update found them. `source` may be none. */
BW_API bw_result bw_perception_sound(bw_perception *perception, const char *sound, bw_vec3 at,
                                     bw_entity_id source);
/* The object is not as it should be, in the way that the <change> of that name describes. If `by`
   is a guard, or `changed` is false, this withdraws the change instead. */
BW_API bw_result bw_perception_change(bw_perception *perception, bw_entity_id object,
                                      const char *change, bool changed, bw_entity_id by);
/* The guard detects the target at once, and believes it to be there: it was shot at, or told. */
BW_API bw_result bw_perception_reveal(bw_perception *perception, bw_entity_id guard,
                                      bw_entity_id target, bw_vec3 at);

/* ---- Results and their reasons ---- */

typedef enum {
    BW_AWARENESS_UNAWARE,
    BW_AWARENESS_NOTICED, /* The meter has reached the threshold, and not yet run empty. */
    BW_AWARENESS_DETECTED /* It has been full, and not yet run empty. */
} bw_awareness;

typedef enum {
    BW_LEAD_NOTHING,
    BW_LEAD_SIGHT,
    BW_LEAD_SOUND,
    BW_LEAD_CHANGE,
    BW_LEAD_PARTNER,
    BW_LEAD_BODY
} bw_lead_kind;

typedef enum {
    BW_DUTY_OFF,
    BW_DUTY_ENGAGE,  /* Goes in after the target. */
    BW_DUTY_COVER,   /* Covers a choke of its area. */
    BW_DUTY_VANTAGE, /* Cannot reach it, and takes a spot with sight of it. */
    BW_DUTY_RESERVE  /* There is no place for it. */
} bw_duty;

typedef enum {
    BW_TALK_SILENT,
    BW_TALK_TALKING,
    BW_TALK_CHECKING, /* The talk is paused while this guard follows a lead, */
    BW_TALK_WAITING   /* or while another does. */
} bw_talk;

/* What a guard should look into. */
typedef struct {
    bw_lead_kind kind;
    const char *name; /* Of the sound or change; otherwise "". */
    bw_entity_id entity;
    bw_vec3 position;
    int32_t priority;
} bw_lead;

/* The latest sound that was within its radius of a guard as the crow flies. */
typedef struct {
    const char *sound; /* NULL if there has been none. */
    bw_entity_id source;
    bool heard;
    float distance; /* Along the route. Infinite if there is none. */
    float radius;   /* For this guard. */
    float age;
} bw_hearing;

typedef struct {
    const char *senses;
    uint32_t team;
    bw_pose pose;
    bw_vec3 eye;
    bw_alertness alertness;
    /* The target that matters most, or none, with its awareness and meter. */
    bw_entity_id threat;
    bw_awareness awareness;
    float meter;
    float threshold; /* Where on the meter it notices. */
    bw_lead lead;
    bw_duty duty;
    bw_vec3 spot;       /* Where its duty or its choke has it stand. */
    bw_entity_id choke; /* The one that it has claimed, or none. */
    const char *role;   /* Or "". */
    bw_talk talk;
    bw_speech speech; /* The latest. */
    bw_hearing hearing;
} bw_guard_info;

typedef struct {
    bw_vec3 from, to;
    bool blocked;
    float distance;       /* To what blocked it. */
    bw_entity_id blocker; /* May be none. */
} bw_sight_ray;

/* What one guard makes of one target. */
typedef struct {
    bw_entity_id target;
    bw_awareness awareness;
    float meter; /* From 0 to 1. */
    bool visible;
    const char *shape; /* The fastest that holds the target, or NULL. */
    /* `seconds`, the time to fill the meter, is the shape's time by the four scales. */
    float seconds, shape_seconds;
    float light_scale, alertness_scale, stance_scale, difficulty_scale;
    /* The latest rays; none while no shape holds the target. */
    uint32_t ray_count, bones_clear, bones_needed;
    bw_sight_ray rays[BW_MAX_BONES];
    float ray_age;
    bool known; /* There is a last known position. */
    bw_vec3 last_known;
    float last_known_age;
} bw_sighting;

typedef struct {
    const char *stance;
    uint32_t team;
    /* The guard that is nearest to detecting it, or none, for a HUD. */
    bw_entity_id guard;
    bw_awareness awareness;
    float meter;
} bw_target_info;

typedef struct {
    bw_vec3 corners[4]; /* Of its floor, counter-clockwise. */
    float height;
    uint32_t capacity;
} bw_area_info;

typedef struct {
    bw_vec3 position;
    bw_entity_id areas[2]; /* As given or found. */
    float muffling;
    bw_entity_id guard; /* Who has claimed it, or none. */
} bw_choke_info;

/* Of the latest update. */
typedef struct {
    uint32_t pairs;     /* Of a guard and something inside its shapes. */
    uint32_t refreshed; /* Those that got their rays. */
    uint32_t rays;
    float longest_wait; /* The longest that a target in a shape has gone without rays. */
} bw_perception_stats;

/* Goes through those that play a part. `previous` is none at first, and so is the result at the
   end. */
BW_API bw_entity_id bw_perception_next(const bw_perception *perception, bw_part part,
                                       bw_entity_id previous);

/* Each gives false, and all zero, if the entity does not play that part. */
BW_API bool bw_perception_get_guard(const bw_perception *perception, bw_entity_id guard,
                                    bw_guard_info *info);
BW_API bool bw_perception_get_target(const bw_perception *perception, bw_entity_id target,
                                     bw_target_info *info);
BW_API bool bw_perception_get_area(const bw_perception *perception, bw_entity_id area,
                                   bw_area_info *info);
BW_API bool bw_perception_get_choke(bw_perception *perception, bw_entity_id choke,
                                    bw_choke_info *info);
/* The targets that are in a guard's shapes or on its mind, from 0. False past the end. */
BW_API bool bw_perception_get_sighting(const bw_perception *perception, bw_entity_id guard,
                                       uint32_t index, bw_sighting *sighting);
/* The outline of a guard's shape on the floor plan, counter-clockwise and at the height of its
   feet. Shapes count from 0. Returns the shape's name, or NULL past the end. 128 points hold any.
 */
BW_API const char *bw_perception_get_shape(const bw_perception *perception, bw_entity_id guard,
                                           uint32_t index, bw_path *outline);
/* The route of the guard's latest bw_hearing, from the sound to the guard. Of a route through more
   than 14 chokes, it has the last 14. False if there is none. */
BW_API bool bw_perception_get_sound_route(const bw_perception *perception, bw_entity_id guard,
                                          bw_path *route);
/* None if the point is in no area. */
BW_API bw_entity_id bw_perception_area_at(const bw_perception *perception, bw_vec3 at);
BW_API bw_perception_stats bw_perception_get_stats(const bw_perception *perception);

#ifdef __cplusplus
}
#endif

#endif
