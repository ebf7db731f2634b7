/* Interactions: objects offer them, and actors run several at once where their constraints agree.

   A bw_interactions serves one world, on that world's thread. It takes its tuning from the
   programs that the world links. Units are metres, seconds and degrees, and Z is up. Names that it
   hands out last as long as it does. */
#ifndef BRICKWORK_INTERACTION_H
#define BRICKWORK_INTERACTION_H

#include <brickwork/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_interactions bw_interactions;

/* Binds the nodes of "brickwork:interaction". Not from a callback. On failure, *out is NULL. */
BW_API bw_result bw_interactions_create(bw_world *world, bw_interactions **out);
/* Only after the world is destroyed. Accepts NULL. */
BW_API void bw_interactions_destroy(bw_interactions *module);
/* Explains the latest failure. */
BW_API const char *bw_interactions_error(const bw_interactions *module);

/* Takes the space, the walking and the entities from a scene, for as long as both live. It does
   all that "Without a scene" describes. */
BW_API bw_result bw_interactions_attach(bw_interactions *module, bw_scene *scene);

/* Call it after bw_scene_update() and before each bw_world_update(). Not from a callback. It
   reports, once, a program whose tuning could not be read or an entity that could not join. */
BW_API bw_result bw_interactions_update(bw_interactions *module, double dt);

/* ---- Without a scene ---- */

/* How the game moves things. All four functions are needed. */
typedef struct {
    size_t size; /* Set by the default: lets the struct grow. */
    /* Sets off for `goal`, in the place of an earlier walk. False if it cannot. */
    bool (*walk)(void *user, bw_entity_id actor, bw_vec3 goal, float speed);
    /* BW_RUNNING on the way, BW_SUCCESS once there, and otherwise BW_FAILURE. */
    bw_status (*progress)(void *user, bw_entity_id actor);
    void (*stop)(void *user, bw_entity_id actor);
    /* Puts an actor into or out of a slot, turns it, or moves what it carries. */
    void (*place)(void *user, bw_entity_id entity, bw_pose pose);
    void *user;
} bw_mover;

#define BW_MOVER(...) BW_DEF(bw_mover, __VA_ARGS__)

/* Copies both. The space needs its `locate`. */
BW_API bw_result bw_interactions_set_space(bw_interactions *module, const bw_space *space,
                                           const bw_mover *mover);
/* Has an entity take part as a `type`, until it is removed or destroyed. An actor must be an agent
   to run trees. `name` is for sentences, and may be NULL. BW_ERROR_NOT_FOUND if no linked program
   gives that type a part. */
BW_API bw_result bw_interactions_add(bw_interactions *module, bw_entity_id entity, const char *type,
                                     const char *name);
BW_API void bw_interactions_remove(bw_interactions *module, bw_entity_id entity);
/* Call it when the game has moved an object. Actors are followed without it. */
BW_API void bw_interactions_moved(bw_interactions *module, bw_entity_id entity);
/* Call it when rays would give other answers than before. */
BW_API void bw_interactions_space_changed(bw_interactions *module);

/* ---- Orders ---- */

/* One run of an interaction by one actor, from the queue to its end. Zero is "none". */
typedef struct {
    uint32_t serial;
} bw_activity_id;

typedef enum {
    BW_PRIORITY_IDLE, /* Finished, but still running. */
    BW_PRIORITY_LOW,  /* The actor's own idea. */
    BW_PRIORITY_HIGH  /* An order. */
} bw_priority;

/* Why an activity ended, or why an interaction cannot start. */
typedef enum {
    BW_REASON_NONE,
    BW_REASON_FINISHED,
    BW_REASON_CANCELLED,    /* By the game or a tree. */
    BW_REASON_DISPLACED,    /* It gave way to another. */
    BW_REASON_FAILED,       /* Its body failed, was halted, or could not be started. */
    BW_REASON_GONE,         /* Its target or its actor is gone, or has new tuning. */
    BW_REASON_INCOMPATIBLE, /* A field of the constraints came out empty. */
    BW_REASON_RESERVED,     /* Another actor has what it needs. */
    BW_REASON_NO_PLACE,     /* No slot or spot meets the constraint. */
    BW_REASON_NO_OBJECT,    /* There is nothing of the type that it must hold. */
    BW_REASON_UNREACHABLE,
    BW_REASON_CHECK,      /* Its check failed. */
    BW_REASON_DECLINED,   /* The other actor is busy, or the group is full. */
    BW_REASON_ALONE,      /* The rest of the group has left. */
    BW_REASON_QUEUE_FULL, /* These two are why a push is refused. */
    BW_REASON_NOT_OFFERED
} bw_reason;

/* As the enum EndReason spells it: "finished", "no_place". */
BW_API const char *bw_reason_name(bw_reason reason);

/* Queues what `target` offers, behind all that are not of lower priority. `priority` is low or
   high, and `out` may be NULL. BW_ERROR_STALE if either takes no part, BW_ERROR_NOT_FOUND if the
   target does not offer it to this actor, and BW_ERROR_BUSY if the queue is full. */
BW_API bw_result bw_interactions_push(bw_interactions *module, bw_entity_id actor,
                                      const char *interaction, bw_entity_id target,
                                      bw_priority priority, bw_activity_id *out);
/* Both take effect in the next update, and give BW_ERROR_STALE for an activity that has ended.
   None cancels all that the actor has. Only one that has started can be finished. */
BW_API bw_result bw_interactions_cancel(bw_interactions *module, bw_entity_id actor,
                                        bw_activity_id activity);
BW_API bw_result bw_interactions_finish(bw_interactions *module, bw_entity_id actor,
                                        bw_activity_id activity);

/* Whether the actor chooses interactions by itself, which it does at first. */
BW_API bw_result bw_interactions_set_autonomy(bw_interactions *module, bw_entity_id actor, bool on);
/* From 0 for desperate to 1 for content. */
BW_API bw_result bw_interactions_set_need(bw_interactions *module, bw_entity_id actor,
                                          const char *need, float value);

/* ---- Asking why ---- */

typedef enum {
    BW_CONSTRAINT_NONE,
    BW_CONSTRAINT_POSTURE,
    BW_CONSTRAINT_HANDS,
    BW_CONSTRAINT_SURFACE,
    BW_CONSTRAINT_REGION,
    BW_CONSTRAINT_FACING,
    BW_CONSTRAINT_ATTENTION /* The same twice, two socials, or more than 8 at once. */
} bw_constraint_field;

typedef struct {
    size_t size;               /* Set it to sizeof(bw_explanation). */
    bw_reason reason;          /* None if it can start now. */
    bool waits;                /* It would stay in the queue, rather than fail. */
    bw_constraint_field field; /* What came out empty, */
    bw_activity_id against;    /* and against which active one. None if it is empty by itself. */
    bw_entity_id other;        /* Who has the reservation, or declines. */
    /* If it can start: */
    uint32_t cancel_count;
    bw_activity_id cancels[8];
    float cost;     /* Of getting there, in metres of walking. */
    char text[256]; /* All of this as an English sentence. */
} bw_explanation;

/* What would happen if it were at the head of the queue now. This changes nothing. From a callback
   of the world, checks count as passed. BW_ERROR_STALE if either takes no part. */
BW_API bw_result bw_interactions_explain(bw_interactions *module, bw_entity_id actor,
                                         const char *interaction, bw_entity_id target,
                                         bw_priority priority, bw_explanation *out);

/* ---- Looking on ----
   Lists count from 0, and give false past the end. Set each struct's `size` to its sizeof. */

/* Goes through the actors, or through all that take part. `previous` is none at first, and so is
   the result at the end. */
BW_API bw_entity_id bw_interactions_next(const bw_interactions *module, bool actors_only,
                                         bw_entity_id previous);

typedef struct {
    size_t size;
    const char *name;
    const char *label; /* For a menu; its name if it has none. */
    bool social, autonomous;
} bw_offer_info;

BW_API bool bw_interactions_get_offer(const bw_interactions *module, bw_entity_id target,
                                      uint32_t index, bw_offer_info *info);

typedef enum {
    BW_STEP_KIND_NONE,
    BW_STEP_KIND_WALK,
    BW_STEP_KIND_POSTURE,
    BW_STEP_KIND_PICK_UP,
    BW_STEP_KIND_PUT_DOWN,
    BW_STEP_KIND_CHANGE_HANDS
} bw_step_kind;

typedef struct {
    size_t size;
    const char *posture;
    bw_entity_id seat; /* Whose slot it is in, or none. */
    const char *slot;
    bw_entity_id left, right; /* What each hand holds. */
    bw_step_kind step;        /* That it is taking. */
    bw_vec3 destination;      /* Where it will be after all its steps. */
    const char *subaction;    /* Or NULL. */
    bool autonomous;
    uint32_t group_size; /* 0 outside a social. */
    bw_vec3 group_centre;
    float group_radius;
} bw_actor_info;

/* False if it is no actor. */
BW_API bool bw_interactions_get_actor(const bw_interactions *module, bw_entity_id actor,
                                      bw_actor_info *info);
/* `name` may be NULL. */
BW_API bool bw_interactions_get_need(const bw_interactions *module, bw_entity_id actor,
                                     uint32_t index, const char **name, float *value);

typedef enum {
    BW_ACTIVITY_QUEUED,
    BW_ACTIVITY_STARTING, /* Still the head of the queue: the actor takes the steps to it. */
    BW_ACTIVITY_RUNNING,
    BW_ACTIVITY_PAUSED, /* Active, but the actor is outside its constraint, or waits for a group. */
    BW_ACTIVITY_EXITING
} bw_activity_state;

typedef struct {
    size_t size;
    bw_activity_id id;
    const char *name, *label;
    bw_entity_id target;
    bw_activity_state state;
    bw_priority priority;
    float seconds; /* That it has run. */
} bw_activity_info;

/* Those that have started, oldest first, and then the queue from its head. */
BW_API bool bw_interactions_get_activity(const bw_interactions *module, bw_entity_id actor,
                                         uint32_t index, bw_activity_info *info);

typedef enum {
    BW_RESERVED_SLOT,
    BW_RESERVED_CARRYABLE,
    BW_RESERVED_SURFACE, /* One of its places, for something that will be put there. */
    BW_RESERVED_USE      /* The object is the target of an activity that has left the queue. */
} bw_reservation_kind;

typedef struct {
    size_t size;
    bw_reservation_kind kind;
    bw_entity_id actor;
    const char *slot; /* Or NULL. */
} bw_reservation_info;

BW_API bool bw_interactions_get_reservation(const bw_interactions *module, bw_entity_id object,
                                            uint32_t index, bw_reservation_info *info);

/* Corners with the same `polygon` follow each other, counter-clockwise. Each polygon is convex,
   and those of one alternative do not overlap. A slot is a small square. */
typedef struct {
    bw_vec3 at;
    uint32_t polygon, alternative;
} bw_region_corner;

/* The floor on which `target`'s interaction can be done; with NULL for it, that on which the actor
   `target` can do all that it has active or is starting. Returns the number of corners, of which
   `capacity` at most are written. It is 0 for a region that is empty or has no bounds. */
BW_API uint32_t bw_interactions_get_region(bw_interactions *module, bw_entity_id target,
                                           const char *interaction, bw_region_corner *corners,
                                           uint32_t capacity);

/* ---- Following ---- */

typedef enum {
    BW_HAPPENING_QUEUED,
    BW_HAPPENING_STEP, /* The actor begins a step, which takes `seconds`. */
    BW_HAPPENING_STARTED,
    BW_HAPPENING_SUBACTION,
    BW_HAPPENING_PAUSED,
    BW_HAPPENING_RESUMED,
    BW_HAPPENING_IDLE, /* It has finished, and lingers. */
    BW_HAPPENING_ENDED /* After its exit. Each activity that was queued gets exactly one. */
} bw_happening_kind;

typedef struct {
    bw_happening_kind kind;
    bw_entity_id actor;
    bw_activity_id activity;         /* None for a step that tidies up, or leads back. */
    const char *interaction, *label; /* Or NULL. */
    bw_entity_id target;
    bw_priority priority;
    bw_reason reason;
    bool begun; /* What has ended had started. */
    bw_step_kind step;
    float seconds;
    const char *detail;  /* The posture, the sub-action, or what displaced it. Or NULL. */
    bw_entity_id object; /* What is picked up or put down. */
    bw_entity_id place;  /* Whose slot or surface it is. None for the floor. */
} bw_happening;

/* The listener may push, cancel, ask, and destroy entities. NULL stops it. */
typedef void (*bw_interaction_listener)(void *user, const bw_happening *happening);
BW_API void bw_interactions_listen(bw_interactions *module, bw_interaction_listener listener,
                                   void *user);
/* From the listener: writes an English sentence such as "Ada picks up Red cup". Returns the length
   of the whole text, as snprintf does. */
BW_API size_t bw_interactions_describe(const bw_interactions *module, const bw_happening *happening,
                                       char *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
