/* An actor's record in a save. While it is read, `actor->thing` says whether it is kept, and all
   things are there already. */
#include "interaction/save/save.h"

static bool
is_taken(const bw_interactions_pass *self, const bw_actor *actor)
{
    return self->apply && actor->thing;
}

/* Of an actor whose type is gone the host has heard already. */
static void
report(const bw_interactions_pass *self, const bw_actor *actor, const char *name)
{
    if (actor->thing->subject.kind != self->module->arrival.lost_kind)
        bw_load_drop(self->pass.reader, bw_actor_id(actor), name);
}

/* The repertoire's copy, or NULL for none. */
static const char *
pass_name(bw_interactions_pass *self, const char *name)
{
    const char *saved = bw_pass_text(self->pass, name);
    const bw_symbol *known = self->apply && *saved
                                 ? bw_symbols_find(&self->module->repertoire.names, bw_named(saved))
                                 : NULL;

    return bw_pass_writes(self->pass) ? name : known ? known->key.name : NULL;
}

static void
pass_instance(bw_pass pass, bw_instance_id *instance)
{
    bw_pass_word(pass, &instance->place);
    bw_pass_word(pass, &instance->serial);
}

/* ---- The body ---- */

static void
pass_needs(bw_interactions_pass *self, bw_actor *actor)
{
    const bool writing = bw_pass_writes(self->pass);
    const uint32_t count =
        bw_pass_below(self->pass, writing ? actor->tuning->need_count : 0, BW_MAX_NEEDS + 1);

    for (uint32_t i = 0; i < count; i++) {
        const char *name = bw_pass_text(self->pass, writing ? actor->tuning->needs[i].name : NULL);
        double value = actor->needs[i];

        bw_pass_amount(self->pass, &value, 1);
        if (!is_taken(self, actor))
            continue;

        const int need = bw_tuning_find_need(actor->tuning, name);
        if (need >= 0)
            actor->needs[need] = value;
        else
            report(self, actor, name);
    }
}

static void
unseat(bw_actor *actor)
{
    actor->unseated |= bw_is_entity(actor->seat);
    actor->seat = (bw_entity_id){ 0 };
    actor->posture = 0;
    actor->body_changed = true;
}

/* Slots may share a name, so it goes with how many of that name come before. */
static void
pass_slot(bw_interactions_pass *self, bw_actor *actor)
{
    const bw_thing *seat = actor->thing ? bw_find_thing(self->module, actor->seat) : NULL;
    const bw_slot *slots = seat ? bw_thing_tuning(seat)->slots : NULL;
    const bool writing = bw_pass_writes(self->pass) && seat;
    const char *name = bw_pass_text(self->pass, writing ? slots[actor->slot].name : NULL);
    uint32_t earlier = 0;

    for (uint32_t i = 0; writing && i < actor->slot; i++)
        earlier += slots[i].name == name;
    BW_PASS_BELOW(self->pass, earlier, BW_MAX_SLOTS);
    if (!is_taken(self, actor))
        return;
    for (uint32_t i = 0; seat && i < bw_thing_tuning(seat)->slot_count; i++) {
        if (strcmp(slots[i].name, name) == 0 && earlier-- == 0 &&
            (slots[i].postures & actor->tuning->postures[actor->posture].bit)) {
            actor->slot = i;
            return;
        }
    }
    if (seat && seat->subject.kind != self->module->arrival.lost_kind)
        report(self, actor, name);
    unseat(actor);
}

/* False if it is gone. */
static bool
pass_posture(bw_interactions_pass *self, bw_actor *actor)
{
    const char *name = bw_pass_text(self->pass, bw_pass_writes(self->pass)
                                                    ? actor->tuning->postures[actor->posture].name
                                                    : NULL);

    if (!is_taken(self, actor))
        return true;
    for (uint32_t i = 0; i < actor->tuning->posture_count; i++) {
        if (strcmp(actor->tuning->postures[i].name, name) == 0) {
            actor->posture = i;
            return true;
        }
    }
    report(self, actor, name);
    return false;
}

static void
pass_body(bw_interactions_pass *self, bw_actor *actor)
{
    const bw_pass pass = self->pass;

    bw_pass_entity(pass, &actor->hands[0]);
    bw_pass_entity(pass, &actor->hands[1]);
    bw_pass_vec3(pass, &actor->way_out);
    bw_pass_pose(pass, &actor->last_seen);
    pass_needs(self, actor);
    bw_pass_entity(pass, &actor->seat);

    const bool seated = bw_is_entity(actor->seat);
    if (!pass_posture(self, actor))
        unseat(actor);
    if (seated)
        pass_slot(self, actor);
}

/* ---- Activities ---- */

/* Whether the constraints of that offer can be placed about the activity's target. */
static bool
fits(const bw_interactions *module, const bw_actor *actor, const bw_activity *activity)
{
    const bw_thing *target = bw_find_thing(module, activity->target);
    const bool social = activity->offer->flags & BW_OFFER_SOCIAL;

    if (activity->serial == actor->social)
        return social && actor->circle.count > 0;
    return activity->ending || (target && (social ? target->actor != NULL
                                                  : target->subject.kind == activity->provider));
}

static void
pass_offer(bw_interactions_pass *self, bw_actor *actor, bw_activity *activity)
{
    const bool writing = bw_pass_writes(self->pass);
    const char *type =
        bw_pass_text(self->pass, writing ? activity->provider->symbol.key.name : NULL);
    const char *name = bw_pass_text(self->pass, writing ? activity->offer->name : NULL);

    if (!is_taken(self, actor))
        return;
    activity->provider = bw_repertoire_find(&self->module->repertoire, type);
    activity->offer = activity->provider ? bw_tuning_offer(activity->provider->tuning, name) : NULL;
    if (activity->offer && fits(self->module, actor, activity))
        return;
    report(self, actor, name);
    activity->provider = actor->thing->subject.kind;
    activity->offer = bw_lost_offer(self->module, name);
    if (!activity->offer) {
        self->out_of_memory = true;
        actor->used &= ~(1U << (activity - actor->activities));
    }
}

static void
pass_activity(bw_interactions_pass *self, bw_actor *actor, bw_activity *activity)
{
    const bw_pass pass = self->pass;

    bw_pass_word(pass, &activity->serial);
    bw_pass_require(pass, activity->serial && bw_find_activity(actor, activity->serial) == activity,
                    "an activity has no number of its own");
    BW_PASS_BELOW(pass, activity->state, BW_ACTIVITY_EXITING + 1);
    BW_PASS_BELOW(pass, activity->priority, BW_PRIORITY_HIGH + 1);
    BW_PASS_BELOW(pass, activity->ending, BW_REASON_NOT_OFFERED + 1);
    bw_pass_require(pass, activity->ending || activity->state != BW_ACTIVITY_EXITING,
                    "an activity ends for no reason");
    BW_PASS_BELOW(pass, activity->attempts, BW_MOST_TRIES + 1);
    BW_PASS_FLAGS(pass, &activity->met, &activity->begun, &activity->body_done,
                  &activity->finishing, &activity->own_idea);
    bw_pass_entity(pass, &activity->target);
    bw_pass_stamp(self, &activity->since);
    bw_pass_seconds(pass, &activity->elapsed);
    bw_pass_seconds(pass, &activity->lingered);
    pass_instance(pass, &activity->instance);
    bw_pass_token(pass, &activity->token);
    activity->displacer = pass_name(self, activity->displacer);
    pass_offer(self, actor, activity);
}

static void
pass_circle(bw_pass pass, bw_circle *circle)
{
    if (BW_PASS_BELOW(pass, circle->count, BW_MAX_MEMBERS + 1) == 0)
        return;
    for (uint32_t i = 0; i < circle->count; i++) {
        bw_pass_entity(pass, &circle->members[i]);
        bw_pass_vec3(pass, &circle->spots[i]);
    }
    bw_pass_vec3(pass, &circle->centre);
    bw_pass_float(pass, &circle->radius);
    bw_pass_require(pass, circle->radius > 0, "a group has no size");
}

static void
pass_subaction(bw_interactions_pass *self, bw_actor *actor)
{
    if (!bw_pass_below(self->pass, actor->subaction != NULL, 2))
        return;

    const char *name = bw_pass_text(self->pass, actor->subaction ? actor->subaction->name : NULL);
    bw_pass_word(self->pass, &actor->subaction_owner);
    pass_instance(self->pass, &actor->subaction_instance);
    bw_pass_seconds(self->pass, &actor->subaction_start);
    if (!is_taken(self, actor))
        return;

    const bw_activity *owner = bw_find_activity(actor, actor->subaction_owner);
    for (uint32_t i = 0; owner && i < owner->offer->subaction_count; i++) {
        if (strcmp(owner->offer->subactions[i].name, name) == 0) {
            actor->subaction = &owner->offer->subactions[i];
            return;
        }
    }
    report(self, actor, name);
    actor->subaction = &bw_lost_subaction;
}

/* ---- Plans, reservations and what it leaves alone ---- */

/* These two name postures and places by number, and so hold only while no tuning has changed. */
static void
pass_plan(bw_interactions_pass *self, bw_actor *actor)
{
    const bw_pass pass = self->pass;
    bw_plan *plan = &actor->plan;

    BW_PASS_BELOW(pass, plan->count, BW_MAX_STEPS + 1);
    bw_pass_require(pass, plan->count > 0 || !actor->stepping, "a step has no plan");
    if (plan->count == 0)
        return;
    BW_PASS_BELOW(pass, actor->step, plan->count);
    bw_pass_word(pass, &actor->plan_owner);
    if (actor->stepping)
        bw_pass_seconds(pass, &actor->step_end);
    bw_pass_stamp(self, &actor->planned);
    bw_pass_pose(pass, &plan->end);
    for (bw_plan_step *step = plan->steps; step < plan->steps + plan->count; step++) {
        BW_PASS_BELOW(pass, step->kind, BW_STEP_KIND_CHANGE_HANDS + 1);
        BW_PASS_BELOW(pass, step->posture, BW_MAX_POSTURES);
        bw_pass_entity(pass, &step->hands[0]);
        bw_pass_entity(pass, &step->hands[1]);
        bw_pass_entity(pass, &step->item);
        bw_pass_entity(pass, &step->furniture);
        bw_pass_word(pass, &step->index);
        bw_pass_vec3(pass, &step->at);
        bw_pass_float(pass, &step->seconds);
        bw_pass_require(pass, step->kind && step->seconds >= 0, "a step is no step");
    }
}

static void
pass_claims(bw_interactions_pass *self, bw_actor *actor)
{
    const uint32_t count = bw_pass_below(self->pass, actor->claim_count, BW_MAX_CLAIMS + 1);

    for (uint32_t i = 0; i < count; i++) {
        bw_claim claim = actor->claims[i];
        bw_entity_id *owner =
            bw_pass_writes(self->pass) ? bw_claim_owner(self->module, claim) : NULL;
        bool holds = owner && bw_same_entity(*owner, bw_actor_id(actor));

        BW_PASS_BELOW(self->pass, claim.kind, BW_RESERVED_SURFACE + 1);
        bw_pass_entity(self->pass, &claim.entity);
        bw_pass_word(self->pass, &claim.index);
        BW_PASS_FLAGS(self->pass, &holds);
        if (!is_taken(self, actor) || self->module->arrival.retuned)
            continue;
        actor->claims[actor->claim_count++] = claim;
        if (holds && (owner = bw_claim_owner(self->module, claim)))
            *owner = bw_actor_id(actor);
    }
}

/* Those that are over have a time of 0 or one that has passed, which decides the next to be used.
 */
static void
pass_shunned(bw_interactions_pass *self, bw_actor *actor)
{
    for (bw_shun *shun = actor->shunned; shun < actor->shunned + BW_SHUNNED; shun++) {
        bw_pass_seconds(self->pass, &shun->until);
        if (shun->until == 0)
            continue;
        shun->interaction = pass_name(self, shun->interaction);
        bw_pass_entity(self->pass, &shun->target);
        BW_PASS_FLAGS(self->pass, &shun->blocked);
    }
}

void
bw_pass_actor(bw_interactions_pass *self, bw_actor *actor)
{
    const bw_pass pass = self->pass;

    BW_PASS_FLAGS(pass, &actor->autonomous, &actor->set_changed, &actor->body_changed,
                  &actor->misplaced, &actor->unseated, &actor->arrived, &actor->stepping);
    BW_PASS_BELOW(pass, actor->returns, BW_MOST_TRIES + 1);
    bw_pass_stamp(self, &actor->reviewed);
    bw_pass_stamp(self, &actor->inspected);
    bw_pass_seconds(pass, &actor->next_thought);
    bw_pass_seconds(pass, &actor->next_try);
    bw_pass_seconds(pass, &actor->next_subaction);
    bw_pass_seconds(pass, &actor->held_up);
    bw_pass_wide(pass, &actor->mood);
    bw_pass_float(pass, &actor->ceiling);
    pass_body(self, actor);
    bw_pass_word(pass, &actor->social);
    pass_circle(pass, &actor->circle);
    BW_PASS_BELOW(pass, actor->used, 1U << BW_MAX_ACTIVITIES);
    BW_EACH_ACTIVITY(activity, actor)
    {
        pass_activity(self, actor, activity);
    }
    bw_pass_require(pass,
                    !actor->social || self->out_of_memory || bw_find_activity(actor, actor->social),
                    "a group has no activity");
    pass_subaction(self, actor);
    pass_plan(self, actor);
    pass_claims(self, actor);
    pass_shunned(self, actor);
}
