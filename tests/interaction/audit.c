#include "audit.h"

#include <interaction/actor/actor.h>

typedef struct {
    uint32_t generation;
    double last_start;
    struct {
        uint32_t serial;
        double since; /* When it last ran, or had a reason to wait. */
    } activities[BW_MAX_ACTIVITIES];
} Record;

#define require(audit, actor, holds)                                                               \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!(holds))                                                                              \
            g_error("Seed %u at %g s, %s: not %s", (audit)->seed, (audit)->now,                    \
                    (actor)->thing->name, #holds);                                                 \
    }                                                                                              \
    G_STMT_END

static Record *
record_of(Audit *audit, bw_entity_id actor)
{
    if (actor.slot >= audit->records->len)
        g_array_set_size(audit->records, actor.slot + 1);

    Record *record = &g_array_index(audit->records, Record, actor.slot);
    if (record->generation != actor.generation)
        *record = (Record){ .generation = actor.generation, .last_start = audit->now };
    return record;
}

static void
count(void *user, const bw_happening *happening)
{
    Audit *audit = user;
    char text[256];

    audit->queued += happening->kind == BW_HAPPENING_QUEUED;
    audit->started += happening->kind == BW_HAPPENING_STARTED;
    if (happening->kind == BW_HAPPENING_STARTED)
        record_of(audit, happening->actor)->last_start = audit->now;
    if (happening->kind == BW_HAPPENING_ENDED) {
        g_assert_cmpint(happening->reason, !=, BW_REASON_NONE);
        audit->ended++;
        audit->reasons[happening->reason]++;
    }
    if (g_test_verbose()) {
        bw_interactions_describe(audit->module, happening, text, sizeof text);
        g_test_message("%g: %s", audit->now, text);
    }
}

void
audit_begin(Audit *audit)
{
    audit->records = g_array_new(FALSE, TRUE, sizeof(Record));
    bw_interactions_listen(audit->module, count, audit);
}

static void
check_progress(Audit *audit, const bw_actor *actor)
{
    Record *record = record_of(audit, bw_actor_id(actor));
    gboolean has_cause_to_wait = FALSE;

    BW_EACH_ACTIVITY(activity, actor)
    {
        has_cause_to_wait |=
            activity->state != BW_ACTIVITY_QUEUED && activity->priority != BW_PRIORITY_IDLE;
    }
    BW_EACH_ACTIVITY(activity, actor)
    {
        const ptrdiff_t i = activity - actor->activities;

        if (record->activities[i].serial != activity->serial ||
            activity->state == BW_ACTIVITY_RUNNING ||
            (activity->state == BW_ACTIVITY_QUEUED && has_cause_to_wait))
            record->activities[i].since = audit->now;
        record->activities[i].serial = activity->serial;
        require(audit, actor, audit->now - record->activities[i].since <= audit->longest_step);
    }
    require(audit, actor, audit->now - record->last_start <= audit->longest_rest);
}

static void
check_active_set(Audit *audit, const bw_actor *actor)
{
    bw_interactions *module = audit->module;
    const uint32_t all = bw_load_active_set(module, actor);

    require(audit, actor, bw_fit(module, actor, all) == BW_CONSTRAINT_NONE);
    for (uint32_t i = 0; i < module->work.count; i++) {
        require(audit, actor,
                module->work.members[i]->state != BW_ACTIVITY_RUNNING ||
                    bw_meets(module, actor, &module->work.parts[i], NULL));
    }
    audit->most_active = MAX(audit->most_active, module->work.count);
}

static void
check_body(Audit *audit, const bw_actor *actor)
{
    const bw_interactions *module = audit->module;
    const bw_thing *seat = bw_find_thing(module, actor->seat);
    bw_pose pose;

    require(audit, actor, seat || actor->tuning->postures[actor->posture].on_floor);
    if (seat) {
        module->space.locate(module->space.user, bw_actor_id(actor), &pose);
        require(audit, actor, bw_same_entity(seat->slot_owners[actor->slot], bw_actor_id(actor)));
        require(audit, actor,
                floor_distance(pose.position, bw_slot_pose(seat, actor->slot).position) < 0.01);
    }
    for (uint32_t i = 0; i < module->actor_count; i++) {
        const bw_actor *other = module->actors[i];

        require(audit, actor,
                other == actor || !seat || !bw_same_entity(other->seat, actor->seat) ||
                    other->slot != actor->slot);
    }
    for (int hand = 0; hand < 2; hand++) {
        const bw_thing *item = bw_find_thing(module, actor->hands[hand]);

        require(audit, actor, !item || bw_same_entity(item->owner, bw_actor_id(actor)));
        require(audit, actor, !item || bw_same_entity(item->holder, bw_actor_id(actor)));
    }
    for (uint32_t i = 0; i < actor->circle.count; i++) {
        const bw_actor *member = bw_find_actor(module, actor->circle.members[i]);

        require(audit, actor, member && member->circle.count == actor->circle.count);
    }
}

/* The owner must be in it, hold it, be on the way to it, or be busy with it. */
static void
check_owner(Audit *audit, const bw_thing *thing, bw_entity_id owner)
{
    const bw_entity_id id = thing->subject.entity;
    const bw_actor *actor = bw_find_actor(audit->module, owner);

    if (!owner.generation)
        return;
    g_assert_nonnull(actor);

    gboolean has_cause = bw_same_entity(actor->seat, id) || bw_same_entity(actor->hands[0], id) ||
                         bw_same_entity(actor->hands[1], id);
    for (uint32_t i = actor->step; i < actor->plan.count; i++)
        has_cause |= bw_same_entity(actor->plan.steps[i].furniture, id) ||
                     bw_same_entity(actor->plan.steps[i].item, id);
    BW_EACH_ACTIVITY(activity, actor)
    {
        has_cause |= activity->state != BW_ACTIVITY_QUEUED && bw_same_entity(activity->target, id);
    }
    require(audit, actor, has_cause);
}

void
audit_update(Audit *audit, double dt)
{
    const bw_interactions *module = audit->module;

    audit->now += dt;
    for (uint32_t i = 0; i < module->actor_count; i++) {
        check_progress(audit, module->actors[i]);
        check_active_set(audit, module->actors[i]);
        check_body(audit, module->actors[i]);
    }
    for (uint32_t i = 0; i < module->thing_count; i++) {
        const bw_thing *thing = module->things[i];

        check_owner(audit, thing, thing->owner);
        for (uint32_t k = 0; k < bw_thing_tuning(thing)->slot_count; k++)
            check_owner(audit, thing, thing->slot_owners[k]);
        for (uint32_t k = 0; k < thing->berth_count; k++)
            check_owner(audit, thing, thing->berths[k].owner);
    }
}

void
audit_wind_down(Audit *audit)
{
    for (bw_entity_id at = NOBODY;
         (at = bw_interactions_next(audit->module, true, at)).generation;) {
        assert_ok(bw_interactions_set_autonomy(audit->module, at, false));
        assert_ok(bw_interactions_cancel(audit->module, at, (bw_activity_id){ 0 }));
    }
}

void
audit_end(Audit *audit)
{
    g_autoptr(GString) reasons = g_string_new(NULL);

    g_assert_cmpuint(count_all_reservations(audit->module), ==, 0);
    g_assert_cmpuint(audit->ended, ==, audit->queued);
    for (gsize i = 0; i < G_N_ELEMENTS(audit->reasons); i++) {
        if (audit->reasons[i])
            g_string_append_printf(reasons, ", %u %s", audit->reasons[i],
                                   bw_reason_name((bw_reason)i));
    }
    g_test_message("Seed %u: %u started, up to %u at once%s", audit->seed, audit->started,
                   audit->most_active, reasons->str);
    bw_interactions_listen(audit->module, NULL, NULL);
    g_array_unref(audit->records);
}

bw_entity_id
draw_entity(const bw_interactions *module, GRand *random, gboolean actors_only)
{
    bw_entity_id drawn = NOBODY;
    int count = 0;

    for (bw_entity_id at = NOBODY;
         (at = bw_interactions_next(module, actors_only, at)).generation;) {
        if (g_rand_int_range(random, 0, ++count) == 0)
            drawn = at;
    }
    return drawn;
}

void
meddle(bw_interactions *module, GRand *random)
{
    const bw_entity_id actor = draw_entity(module, random, TRUE),
                       target = draw_entity(module, random, FALSE);
    bw_activity_info activity = { .size = sizeof activity };
    bw_offer_info offer = { .size = sizeof offer };

    if (g_rand_int_range(random, 0, 4) > 0) {
        if (bw_interactions_get_offer(module, target, 0, &offer))
            bw_interactions_push(module, actor, offer.name, target, BW_PRIORITY_HIGH, NULL);
    } else if (bw_interactions_get_activity(module, actor, (uint32_t)g_rand_int_range(random, 0, 3),
                                            &activity)) {
        assert_ok(bw_interactions_cancel(module, actor, activity.id));
    }
}
