/* Reasons and happenings as English sentences, for logs and tools. */
#include "core/values/text.h"
#include "interaction/actor/actor.h"

static const struct {
    const char *name, *clause;
} reasons[] = {
    [BW_REASON_NONE] = { "none", "" },
    [BW_REASON_FINISHED] = { "finished", "it has finished" },
    [BW_REASON_CANCELLED] = { "cancelled", "it is cancelled" },
    [BW_REASON_DISPLACED] = { "displaced", "it gives way" },
    [BW_REASON_FAILED] = { "failed", "its body has failed" },
    [BW_REASON_GONE] = { "gone", "something that it needs is gone" },
    [BW_REASON_INCOMPATIBLE] = { "incompatible", "it no longer fits" },
    [BW_REASON_RESERVED] = { "reserved", "someone else has what it needs" },
    [BW_REASON_NO_PLACE] = { "no_place", "there is no place for it" },
    [BW_REASON_NO_OBJECT] = { "no_object", "there is nothing to do it with" },
    [BW_REASON_UNREACHABLE] = { "unreachable", "no way leads there" },
    [BW_REASON_CHECK] = { "check", "its check fails" },
    [BW_REASON_DECLINED] = { "declined", "the other declines" },
    [BW_REASON_ALONE] = { "alone", "the others have left" },
    [BW_REASON_QUEUE_FULL] = { "queue_full", "the queue is full" },
    [BW_REASON_NOT_OFFERED] = { "not_offered", "it is not on offer" },
};

static const char *const fields[] = {
    [BW_CONSTRAINT_NONE] = "",
    [BW_CONSTRAINT_POSTURE] = "no posture suits",
    [BW_CONSTRAINT_HANDS] = "the hands cannot serve",
    [BW_CONSTRAINT_SURFACE] = "no surface suits",
    [BW_CONSTRAINT_REGION] = "no region of the floor suits",
    [BW_CONSTRAINT_FACING] = "no way of facing suits",
    [BW_CONSTRAINT_ATTENTION] = "attention cannot go to",
};

const char *
bw_reason_name(bw_reason reason)
{
    return reasons[(size_t)reason < sizeof reasons / sizeof *reasons ? reason : 0].name;
}

/* Also knows what has gone in this update. */
static const char *
name_of(const bw_interactions *module, bw_entity_id entity)
{
    const bw_thing *thing = bw_find_thing(module, entity);

    for (uint32_t i = 0; !thing && i < module->thing_count; i++) {
        if (bw_same_entity(module->things[i]->subject.entity, entity))
            thing = module->things[i];
    }
    return thing ? thing->name : "something that is gone";
}

static void
say(bw_text *text, const char *one, const char *other)
{
    bw_text_add(text, one);
    bw_text_add(text, other ? other : "");
}

/* “Drink” (Red cup) */
static void
say_interaction(bw_text *text, const bw_interactions *module, const char *label, bw_entity_id actor,
                bw_entity_id target)
{
    say(text, "\"", label);
    bw_text_add(text, "\"");
    if (!bw_same_entity(actor, target)) {
        say(text, " (", name_of(module, target));
        bw_text_add(text, ")");
    }
}

static void
say_activity(bw_text *text, const bw_interactions *module, const bw_actor *actor, uint32_t serial)
{
    const bw_activity *activity = bw_find_activity(actor, serial);

    if (activity)
        say_interaction(text, module, activity->offer->label, bw_actor_id(actor), activity->target);
}

static void
say_obstacle(bw_text *text, const bw_interactions *module, const bw_actor *actor,
             const bw_explanation *why)
{
    if (why->field) {
        say(text, fields[why->field], why->against.serial ? " both it and " : " it");
    } else {
        if (bw_is_entity(why->other))
            say(text, name_of(module, why->other),
                why->reason == BW_REASON_DECLINED ? " declines" : " has what it needs");
        else
            bw_text_add(text, why->waits && !why->against.serial ? "the way is not known yet"
                                                                 : reasons[why->reason].clause);
        bw_text_add(text, why->against.serial ? " during " : "");
    }
    say_activity(text, module, actor, why->against.serial);
}

void
bw_word_explanation(const bw_interactions *module, const bw_actor *actor, const char *interaction,
                    bw_entity_id target, bw_explanation *out)
{
    bw_text text = { .buffer = out->text, .size = sizeof out->text };

    say(&text, actor->thing->name,
        !out->reason ? " can start "
        : out->waits ? " must wait to start "
                     : " cannot start ");
    say_interaction(&text, module, interaction, bw_actor_id(actor), target);
    if (out->reason) {
        bw_text_add(&text, ": ");
        say_obstacle(&text, module, actor, out);
    }
    for (uint32_t i = 0; i < out->cancel_count; i++) {
        bw_text_add(&text, i == 0 ? ", which ends " : i + 1 < out->cancel_count ? ", " : " and ");
        say_activity(&text, module, actor, out->cancels[i].serial);
    }
    bw_text_mark_cut(&text);
}

static void
say_step(bw_text *text, const bw_interactions *module, const bw_happening *happening)
{
    const char *place = bw_is_entity(happening->place) ? name_of(module, happening->place) : NULL;

    switch (happening->step) {
    case BW_STEP_KIND_NONE:
    case BW_STEP_KIND_WALK:
        say(text, place ? " walks to " : " walks", place);
        break;
    case BW_STEP_KIND_POSTURE:
        say(text, " changes to ", happening->detail);
        say(text, place ? " at " : "", place);
        break;
    case BW_STEP_KIND_PICK_UP:
        say(text, " picks up ", name_of(module, happening->object));
        break;
    case BW_STEP_KIND_PUT_DOWN:
        say(text, " puts ", name_of(module, happening->object));
        say(text, " on ", place ? place : "the floor");
        break;
    case BW_STEP_KIND_CHANGE_HANDS:
        say(text, " takes ", name_of(module, happening->object));
        bw_text_add(text, " in the other hand");
        break;
    }
}

static const char *
verb_for(const bw_happening *happening)
{
    switch (happening->kind) {
    case BW_HAPPENING_QUEUED:
        return happening->priority == BW_PRIORITY_HIGH ? " is told to do " : " wants to do ";
    case BW_HAPPENING_STARTED:
        return " starts ";
    case BW_HAPPENING_PAUSED:
        return " breaks off ";
    case BW_HAPPENING_RESUMED:
        return " goes on with ";
    case BW_HAPPENING_IDLE:
        return " lingers over ";
    case BW_HAPPENING_ENDED:
        return happening->reason == BW_REASON_FINISHED ? " finishes "
               : happening->begun                      ? " stops "
                                                       : " gives up ";
    case BW_HAPPENING_STEP:
    case BW_HAPPENING_SUBACTION:
        break;
    }
    return " during ";
}

size_t
bw_interactions_describe(const bw_interactions *module, const bw_happening *happening, char *buffer,
                         size_t size)
{
    bw_text text = { .buffer = buffer, .size = size };

    bw_text_add(&text, name_of(module, happening->actor));
    if (happening->kind == BW_HAPPENING_STEP) {
        say_step(&text, module, happening);
    } else {
        if (happening->kind == BW_HAPPENING_SUBACTION)
            say(&text, " does ", happening->detail);
        bw_text_add(&text, verb_for(happening));
        say_interaction(&text, module, happening->label, happening->actor, happening->target);
    }
    if (happening->reason == BW_REASON_DISPLACED && happening->detail) {
        say(&text, " for \"", happening->detail);
        bw_text_add(&text, "\"");
    } else if (happening->reason > BW_REASON_FINISHED &&
               happening->reason <= BW_REASON_NOT_OFFERED) {
        say(&text, ": ", reasons[happening->reason].clause);
    }
    bw_text_mark_cut(&text);
    return text.length;
}
