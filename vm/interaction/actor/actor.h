/* What an actor does in an update.

   Trees and the listener can call back into the module at many points. What they may do only sets
   flags and fills free places, so pointers stay good until the update ends. */
#pragma once

#include "interaction/state.h"

#define BW_MOST_TRIES 5

/* Goes through the activities that there are when it gets to them. */
#define BW_EACH_ACTIVITY(activity, actor)                                                          \
    for (bw_activity *activity = bw_next_activity(actor, 0); activity;                             \
         activity = bw_next_activity(actor, (uint32_t)(activity - (actor)->activities) + 1))

static inline bw_activity *
bw_next_activity(const bw_actor *actor, uint32_t from)
{
    for (uint32_t left = actor->used >> from; left; left >>= 1, from++) {
        if (left & 1)
            return (bw_activity *)&actor->activities[from];
    }
    return NULL;
}

static inline bool
bw_is_waiting(const bw_activity *activity)
{
    return activity->state <= BW_ACTIVITY_STARTING;
}

static inline bool
bw_is_active(const bw_activity *activity)
{
    return (activity->state == BW_ACTIVITY_RUNNING || activity->state == BW_ACTIVITY_PAUSED) &&
           !activity->ending;
}

/* ---- fit.c: constraints of activities, in the workspace ---- */

#define BW_PART(index) (1U << (index))

/* Fills the workspace with the actor's active set. Returns a bit for each part. */
uint32_t bw_load_active_set(bw_interactions *module, const bw_actor *actor);
/* Sets a part. `circle` is for a social, and may be NULL before it has one. */
void bw_load_offer(bw_interactions *module, uint32_t part, const bw_actor *actor,
                   const bw_offer *offer, const bw_thing *target, const bw_circle *circle);
/* Makes `whole` the final result of those parts. Gives the field that came out empty, or none. */
bw_constraint_field bw_fit(bw_interactions *module, const bw_actor *actor, uint32_t parts);
/* Adds to `kept` each of `others` that still fits, in their order. */
uint32_t bw_keep_fitting(bw_interactions *module, const bw_actor *actor, uint32_t kept,
                         uint32_t others);
/* Where the actor is now. False if memory runs out. */
bool bw_find_station(bw_interactions *module, const bw_actor *actor, bw_station *here);
/* Whether the actor is inside the constraint as it is. With a `heading`, it may turn to that. */
bool bw_meets(bw_interactions *module, const bw_actor *actor, const bw_constraint *constraint,
              float *heading);

/* ---- assess.c ---- */

typedef struct {
    const bw_offer *offer;
    bw_thing *target;
    bw_priority priority;
    const bw_circle *circle; /* The group that the actor has a place in, or is offered one in. */
    bool arrived;            /* It has taken the steps: anywhere inside is good enough. */
} bw_proposal;

typedef struct {
    bw_reason reason;
    bool waits;
    bool pending; /* The space cannot say yet. */
    bw_constraint_field field;
    uint32_t against; /* A serial. */
    bw_entity_id other;
    uint32_t cancel_count, cancels[BW_MAX_ACTIVE];
    bw_circle circle; /* With the actor in it, if it would join or found one. */
    bw_plan plan;
} bw_verdict;

bool bw_is_offered(const bw_offer *offer, const bw_thing *target, const bw_actor *actor);
/* Runs a check. One that is absent, or cannot be run from here, passes. */
bool bw_passes(bw_interactions *module, const bw_actor *actor, bw_tree_use check,
               bw_entity_id target);
/* What would happen at the head of the queue. */
void bw_assess(bw_interactions *module, const bw_actor *actor, const bw_proposal *proposal,
               bw_verdict *verdict);

/* ---- queue.c ---- */

bw_activity *bw_find_activity(const bw_actor *actor, uint32_t serial);
/* The head of the queue, or NULL. */
bw_activity *bw_head(const bw_actor *actor);
bool bw_is_ahead(const bw_activity *one, const bw_activity *other);
/* NULL if the queue is full. The caller announces it. */
bw_activity *bw_enqueue(bw_interactions *module, bw_actor *actor, const bw_kind *provider,
                        const bw_offer *offer, bw_entity_id target, bw_priority priority);
void bw_serve_queue(bw_interactions *module, bw_actor *actor);

/* ---- activity.c ---- */

bw_happening bw_happening_of(bw_happening_kind kind, const bw_actor *actor,
                             const bw_activity *activity);
void bw_tell(bw_interactions *module, bw_happening happening);
/* None, with the failure deferred, if it cannot be started. */
bw_instance_id bw_start_tree_for(bw_interactions *module, const bw_actor *actor, bw_tree_use tree,
                                 bw_entity_id target);
/* Marks it. The first reason stands. */
void bw_end(bw_actor *actor, bw_activity *activity, bw_reason reason);
/* Begins the exits of those that are marked, and ends those that have none. */
void bw_wind_down(bw_interactions *module, bw_actor *actor);
/* Ends it now, with no exit. */
void bw_abort(bw_interactions *module, bw_actor *actor, bw_activity *activity, bw_reason reason);
void bw_set_running(bw_interactions *module, bw_actor *actor, bw_activity *activity, bool running);
void bw_run_activities(bw_interactions *module, bw_actor *actor, double dt);
bool bw_is_exiting(const bw_actor *actor);

/* ---- review.c ---- */

/* Ends what no longer fits, and pauses or resumes the rest. Returns whether there was cause. */
bool bw_review(bw_interactions *module, bw_actor *actor);
/* Leads the actor back into its active set. */
void bw_go_back(bw_interactions *module, bw_actor *actor);
/* Has it put away what it holds for nothing, and get up if it sits for nothing. */
void bw_tidy_up(bw_interactions *module, bw_actor *actor);

/* ---- steps.c and body.c ---- */

void bw_adopt_plan(bw_interactions *module, bw_actor *actor, const bw_plan *plan, uint32_t owner);
void bw_drop_plan(bw_interactions *module, bw_actor *actor);
void bw_take_steps(bw_interactions *module, bw_actor *actor);

/* Notices what the game has done to the actor, its seat and what it holds. */
void bw_follow(bw_interactions *module, bw_actor *actor);
void bw_move_actor(bw_interactions *module, bw_actor *actor, bw_pose pose);
void bw_place_held(bw_interactions *module, bw_actor *actor);
void bw_let_go(bw_interactions *module, bw_thing *item, bw_vec3 at);
bw_pose bw_slot_pose(const bw_thing *seat, uint32_t slot);
/* Where the reservation is noted, or NULL if there is no such thing or place. */
bw_entity_id *bw_claim_owner(const bw_interactions *module, bw_claim claim);
/* Makes its reservations those that its body, its steps and its activities need. */
void bw_renew_claims(bw_interactions *module, bw_actor *actor);
/* The actor of that number among those who use the object, or NULL. */
const bw_actor *bw_find_user(const bw_interactions *module, bw_entity_id object,
                             const bw_actor *ignored, uint32_t index);

/* ---- social.c and circle.c ---- */

/* Works out the group that the actor would be in. Gives a reason if there can be none. */
bw_reason bw_propose_circle(bw_interactions *module, const bw_actor *actor,
                            const bw_proposal *proposal, bw_circle *circle);
void bw_join_circle(bw_interactions *module, bw_actor *actor, bw_activity *activity,
                    const bw_circle *circle);
void bw_leave_circle(bw_interactions *module, bw_actor *actor);
/* Whether another member has arrived. */
bool bw_has_company(const bw_interactions *module, const bw_actor *actor);
/* Finds the centre and the spots. The first `placed` members have theirs from before. False if
   one of those would have to leave a seat. */
bool bw_arrange_circle(const bw_interactions *module, bw_circle *circle, uint32_t placed);

/* ---- subaction.c and autonomy.c ---- */

void bw_stop_subaction(bw_interactions *module, bw_actor *actor);
void bw_run_subactions(bw_interactions *module, bw_actor *actor);
/* From 0 up to 1, out of the actor's stream. */
double bw_draw(bw_interactions *module, const bw_actor *actor);

void bw_change_need(bw_actor *actor, int need, double change);
void bw_shun_offer(bw_interactions *module, bw_actor *actor, const char *interaction,
                   bw_entity_id target, bool blocked);
/* Returns whether it has chosen something. */
bool bw_choose(bw_interactions *module, bw_actor *actor);

/* ---- update.c ---- */

/* Ends all that an actor does, and has it let go of what it holds. */
void bw_dismiss(bw_interactions *module, bw_actor *actor);
/* The same for each actor that is gone. */
void bw_dismiss_gone(bw_interactions *module);
