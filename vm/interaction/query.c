/* What a game or an editor can ask. */
#include "interaction/actor/actor.h"

#include <string.h>

#define SLOT_HALF_SIDE 0.2

/* Fills as much of the caller's struct as its version has, but for its `size`. */
static bool
hand_over(void *theirs, const void *ours, size_t our_size)
{
    size_t size;

    memcpy(&size, theirs, sizeof size);
    size = size < our_size ? size : our_size;
    if (size > sizeof size)
        memcpy((char *)theirs + sizeof size, (const char *)ours + sizeof size, size - sizeof size);
    return true;
}

static uint32_t
count_waiting(const bw_actor *actor)
{
    uint32_t waiting = 0;

    BW_EACH_ACTIVITY(activity, actor)
    {
        waiting += bw_is_waiting(activity) && !activity->ending;
    }
    return waiting;
}

bw_result
bw_interactions_explain(bw_interactions *module, bw_entity_id actor, const char *interaction,
                        bw_entity_id target, bw_priority priority, bw_explanation *out)
{
    const bw_actor *doer = bw_find_actor(module, actor);
    bw_proposal proposal = { .target = bw_find_thing(module, target), .priority = priority };
    bw_explanation ours = { 0 };
    bw_verdict verdict;

    hand_over(out, &ours, sizeof ours);
    if (!doer || !proposal.target)
        return bw_fail(&module->error, BW_ERROR_STALE,
                       "The entity is no actor, or the target takes no part");
    proposal.offer = bw_tuning_offer(bw_thing_tuning(proposal.target), interaction);
    if (!bw_is_offered(proposal.offer, proposal.target, doer)) {
        ours.reason = BW_REASON_NOT_OFFERED;
    } else if (count_waiting(doer) >= doer->tuning->queue) {
        ours.reason = BW_REASON_QUEUE_FULL;
    } else {
        bw_assess(module, doer, &proposal, &verdict);
        ours.reason = verdict.reason;
        ours.waits = verdict.waits;
        ours.field = verdict.field;
        ours.against.serial = verdict.against;
        ours.other = verdict.other;
        ours.cost = verdict.reason ? 0 : verdict.plan.cost;
        for (; ours.cancel_count < verdict.cancel_count; ours.cancel_count++)
            ours.cancels[ours.cancel_count].serial = verdict.cancels[ours.cancel_count];
    }
    bw_word_explanation(module, doer, proposal.offer ? proposal.offer->label : interaction, target,
                        &ours);
    hand_over(out, &ours, sizeof ours);
    return BW_OK;
}

bw_entity_id
bw_interactions_next(const bw_interactions *module, bool actors_only, bw_entity_id previous)
{
    for (uint32_t slot = bw_is_entity(previous) ? previous.slot + 1 : 0;
         slot < module->slot_capacity; slot++) {
        const bw_thing *thing = module->by_slot[slot];

        if (thing && (thing->actor || !actors_only))
            return thing->subject.entity;
    }
    return (bw_entity_id){ 0 };
}

bool
bw_interactions_get_offer(const bw_interactions *module, bw_entity_id target, uint32_t index,
                          bw_offer_info *info)
{
    const bw_thing *thing = bw_find_thing(module, target);

    if (!thing || index >= bw_thing_tuning(thing)->offer_count)
        return false;

    const bw_offer *offer = &bw_thing_tuning(thing)->offers[index];
    const bw_offer_info ours = { .name = offer->name,
                                 .label = offer->label,
                                 .social = offer->flags & BW_OFFER_SOCIAL,
                                 .autonomous = offer->flags & BW_OFFER_AUTONOMOUS };
    return hand_over(info, &ours, sizeof ours);
}

static bw_entity_id
if_present(const bw_interactions *module, bw_entity_id entity)
{
    return bw_find_thing(module, entity) ? entity : (bw_entity_id){ 0 };
}

bool
bw_interactions_get_actor(const bw_interactions *module, bw_entity_id actor, bw_actor_info *info)
{
    const bw_actor *found = bw_find_actor(module, actor);

    if (!found)
        return false;

    const bw_thing *seat = bw_find_thing(module, found->seat);
    const bw_actor_info ours = {
        .posture = found->tuning->postures[found->posture].name,
        .seat = found->seat,
        .slot = seat ? bw_thing_tuning(seat)->slots[found->slot].name : NULL,
        .left = if_present(module, found->hands[0]),
        .right = if_present(module, found->hands[1]),
        .step = found->stepping ? found->plan.steps[found->step].kind : BW_STEP_KIND_NONE,
        .destination = (found->plan.count ? found->plan.end : found->thing->subject.pose).position,
        .subaction = found->subaction ? found->subaction->name : NULL,
        .autonomous = found->autonomous,
        .group_size = found->circle.count,
        .group_centre = found->circle.count ? found->circle.centre : (bw_vec3){ 0 },
        .group_radius = found->circle.count ? found->circle.radius : 0,
    };
    return hand_over(info, &ours, sizeof ours);
}

bool
bw_interactions_get_need(const bw_interactions *module, bw_entity_id actor, uint32_t index,
                         const char **name, float *value)
{
    const bw_actor *found = bw_find_actor(module, actor);

    if (!found || index >= found->tuning->need_count)
        return false;
    if (name)
        *name = found->tuning->needs[index].name;
    *value = (float)found->needs[index];
    return true;
}

bool
bw_interactions_get_activity(const bw_interactions *module, bw_entity_id actor, uint32_t index,
                             bw_activity_info *info)
{
    const bw_actor *found = bw_find_actor(module, actor);

    if (!found)
        return false;
    BW_EACH_ACTIVITY(activity, found)
    {
        uint32_t place = 0;

        BW_EACH_ACTIVITY(other, found)
        {
            place += bw_is_ahead(other, activity);
        }
        if (place != index)
            continue;

        const bw_activity_info ours = {
            .id = { activity->serial },
            .name = activity->offer->name,
            .label = activity->offer->label,
            .target = activity->target,
            .state = activity->ending && !bw_is_waiting(activity) ? BW_ACTIVITY_EXITING
                                                                  : activity->state,
            .priority = activity->priority,
            .seconds = (float)activity->elapsed,
        };
        return hand_over(info, &ours, sizeof ours);
    }
    return false;
}

bool
bw_interactions_get_reservation(const bw_interactions *module, bw_entity_id object, uint32_t index,
                                bw_reservation_info *info)
{
    const bw_thing *thing = bw_find_thing(module, object);
    bw_reservation_info ours = { 0 };

    if (!thing)
        return false;
    for (uint32_t i = 0; i < bw_thing_tuning(thing)->slot_count; i++) {
        ours = (bw_reservation_info){ 0, BW_RESERVED_SLOT, thing->slot_owners[i],
                                      bw_thing_tuning(thing)->slots[i].name };
        if (bw_is_entity(ours.actor) && index-- == 0)
            return hand_over(info, &ours, sizeof ours);
    }
    for (uint32_t i = 0; i < thing->berth_count; i++) {
        ours = (bw_reservation_info){ 0, BW_RESERVED_SURFACE, thing->berths[i].owner, NULL };
        if (bw_is_entity(ours.actor) && index-- == 0)
            return hand_over(info, &ours, sizeof ours);
    }
    ours = (bw_reservation_info){ 0, BW_RESERVED_CARRYABLE, thing->owner, NULL };
    if (bw_is_entity(ours.actor) && index-- == 0)
        return hand_over(info, &ours, sizeof ours);

    const bw_actor *user = bw_find_user(module, object, NULL, index);
    if (!user)
        return false;
    ours = (bw_reservation_info){ 0, BW_RESERVED_USE, bw_actor_id(user), NULL };
    return hand_over(info, &ours, sizeof ours);
}

/* ---- Regions ---- */

typedef struct {
    bw_region_corner *corners;
    uint32_t capacity, count;
    uint32_t polygon, alternative;
    float z;
} drawing;

static bool
draw_piece(void *user, const bw_polygon *piece)
{
    drawing *made = user;

    for (uint32_t i = 0; i < piece->count; i++, made->count++) {
        if (made->count < made->capacity)
            made->corners[made->count] =
                (bw_region_corner){ bw_point_at(piece->corners[i], made->z), made->polygon,
                                    made->alternative };
    }
    made->polygon++;
    return true;
}

static void
draw_term(drawing *made, const bw_term *term, const bw_geometry *geometry)
{
    bw_polygon square = { .count = 4 };
    bw_postures postures;
    bw_stance stance;
    uint32_t slots = 0;
    float height;

    for (; bw_term_slot(term, geometry, slots, &stance, &postures); slots++) {
        if (!(postures & term->postures) || !bw_term_admits(term, geometry, &stance))
            continue;
        for (uint32_t i = 0; i < 4; i++)
            square.corners[i] =
                bw_point_along(bw_point_of(stance.pose.position),
                               bw_heading_direction(stance.pose.heading + 45 + 90.0 * i),
                               SLOT_HALF_SIDE * sqrt(2));
        draw_piece(made, &square);
    }
    if (slots == 0)
        bw_term_visit_region(term, geometry, &height, draw_piece, made);
}

/* Leaves the result in the workspace's `whole`. */
static bool
load_region(bw_interactions *module, const bw_thing *thing, const char *interaction)
{
    bw_workspace *work = &module->work;
    const bw_actor *actor = thing->actor;

    if (interaction) {
        const bw_offer *offer = bw_tuning_offer(bw_thing_tuning(thing), interaction);

        if (!offer)
            return false;
        bw_geometry_init(&work->geometry, &module->space, &module->sights);
        bw_constraint_from_rule(&work->whole, &work->geometry, &offer->rule, &thing->subject);
        return bw_constraint_settle(&work->whole, &work->geometry);
    }
    if (!actor)
        return false;

    const bw_activity *head = bw_head(actor);
    const bw_thing *target =
        head && head->state == BW_ACTIVITY_STARTING ? bw_find_thing(module, head->target) : NULL;
    const uint32_t parts = bw_load_active_set(module, actor);
    if (target)
        bw_load_offer(module, BW_NEWCOMER, actor, head->offer, target,
                      head->serial == actor->social ? &actor->circle : NULL);
    return !bw_fit(module, actor, parts | (target ? BW_PART(BW_NEWCOMER) : 0));
}

uint32_t
bw_interactions_get_region(bw_interactions *module, bw_entity_id target, const char *interaction,
                           bw_region_corner *corners, uint32_t capacity)
{
    const bw_thing *thing = bw_find_thing(module, target);
    const bw_constraint *whole = &module->work.whole;
    drawing made = { .corners = corners, .capacity = corners ? capacity : 0 };

    if (!thing || !load_region(module, thing, interaction))
        return 0;
    made.z = thing->subject.pose.position.z;
    for (uint32_t i = 0; i < whole->count; i++) {
        const bw_term *term = &whole->terms[i];
        uint32_t like = 0;

        while (memcmp(whole->terms[like].shapes, term->shapes, sizeof term->shapes) != 0 ||
               whole->terms[like].postures != term->postures)
            like++;
        if (like == i) {
            draw_term(&made, term, &module->work.geometry);
            made.alternative++;
        }
    }
    return made.count;
}
