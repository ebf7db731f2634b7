/* A guard's and a target's record in a save. The latest rays, line and sound go along, so that the
   reasons that a host reads are the same after a load. */
#include "perception/save/save.h"

static void
pass_view(bw_pass pass, bw_viewpoint *view)
{
    bw_pass_vec3(pass, &view->position);
    bw_pass_float(pass, &view->cosine);
    bw_pass_float(pass, &view->sine);
}

/* ---- Contacts ---- */

static void
pass_rays(bw_sense_pass *self, bw_contact *contact, bw_cast *cast)
{
    const bw_pass pass = self->pass;

    if (BW_PASS_BELOW(pass, contact->ray_count, BW_MAX_BONES + 1) == 0)
        return;
    BW_PASS_BELOW(pass, contact->blocked, 1U << BW_MAX_BONES);
    BW_PASS_BELOW(pass, contact->bones_clear, BW_MAX_BONES + 1);
    BW_PASS_BELOW(pass, contact->bones_needed, BW_MAX_BONES + 1);
    bw_pass_vec3(pass, &cast->eye);
    pass_view(pass, &cast->target);
    for (uint32_t i = 0; i < contact->ray_count; i++) {
        if (contact->blocked >> i & 1) {
            bw_pass_any_float(pass, &cast->distances[i]);
            bw_pass_entity(pass, &cast->blockers[i]);
        }
    }
    cast->stance = bw_pass_optional_tuning(self, cast->stance, BW_TUNING_STANCE, NULL);
    if (!cast->stance || cast->stance == &bw_lost_tuning)
        contact->ray_count = 0;
}

static void
pass_contact(bw_sense_pass *self, bw_contact *contact, bw_cast *cast)
{
    const bw_pass pass = self->pass;

    bw_pass_entity(pass, &contact->target);
    bw_pass_amount(pass, &contact->meter, 1);
    bw_pass_past(self, &contact->cast_at);
    bw_pass_past(self, &contact->seen_at);
    bw_pass_past(self, &contact->known_at);
    bw_pass_vec3(pass, &contact->last_known);
    bw_pass_word(pass, &contact->shape);
    bw_pass_float(pass, &contact->shape_seconds);
    BW_PASS_BELOW(pass, contact->awareness, BW_AWARENESS_DETECTED + 1);
    BW_PASS_FLAGS(pass, &contact->inside, &contact->visible, &contact->tracked);
    pass_rays(self, contact, cast);
}

static void
pass_contacts(bw_sense_pass *self, bw_guard *guard)
{
    const uint32_t count = bw_pass_count(self->pass, guard->contacts.count);

    if (self->apply && guard->entity.generation && count > 0) {
        if (BW_TABLE_RESERVE(self->perception, guard->contacts, count) &&
            BW_TABLE_RESERVE(self->perception, guard->casts, count))
            guard->contacts.count = count;
        else
            self->out_of_memory = true;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i < guard->contacts.count)
            pass_contact(self, &guard->contacts.items[i], &guard->casts.items[i]);
        else
            pass_contact(self, &(bw_contact){ 0 }, &(bw_cast){ 0 });
    }
}

/* ---- What it has said and heard ---- */

/* A name that belongs to the tuning. NULL for none, and for one that is gone. */
static const char *
pass_tuned_name(bw_sense_pass *self, const char *name, bw_tuning_kind kind,
                const bw_entity_id *owner)
{
    const bw_tuned *tuned = bw_pass_writes(self->pass) && name
                                ? bw_tuning_find(&self->perception->tuning, kind, name)
                                : NULL;

    tuned = bw_pass_optional_tuning(self, tuned, kind, owner);
    return tuned && tuned != &bw_lost_tuning ? tuned->symbol.key.name : NULL;
}

/* A bark's event is kept by the gap of the group that the guard was in then. */
static const bw_symbol *
find_topic(const bw_perception *perception, const bw_guard *guard, const char *name)
{
    const bw_symbols *gaps = &perception->bark_gaps;

    if (guard->log->speech.tier == 0)
        return bw_symbols_find(&perception->tuning.names,
                               (bw_key){ name, "", BW_TUNING_CONVERSATION });

    const bw_symbol *gap = bw_symbols_find(
        gaps, (bw_key){ name, "", bw_agent_get_group(perception->world, guard->entity) });
    for (uint32_t i = 0; !gap && i < gaps->count; i++)
        gap = strcmp(gaps->items[i]->key.name, name) == 0 ? gaps->items[i] : NULL;
    return gap;
}

static void
pass_speech(bw_sense_pass *self, bw_guard *guard)
{
    const bw_perception *perception = self->perception;
    bw_speech *speech = &guard->log->speech;

    if (!bw_pass_below(self->pass, speech->text != NULL, 2))
        return;

    const char *words = bw_pass_text(self->pass, speech->text);
    const char *about = bw_pass_text(self->pass, speech->topic);
    BW_PASS_BELOW(self->pass, speech->tier, BW_MAX_TIERS + 1);
    bw_pass_float(self->pass, &speech->seconds);
    bw_pass_past(self, &guard->log->spoke_at);
    if (!self->apply)
        return;

    const bw_symbol *text = bw_symbols_find(&perception->tuning.texts, bw_named(words));
    const bw_symbol *topic = find_topic(perception, guard, about);
    if (text && topic)
        *speech = (bw_speech){ guard->entity, text->key.name,  topic->key.name,
                               speech->tier,  speech->seconds, 0 };
    else
        *speech = (bw_speech){ 0 };
}

static void
pass_hearing(bw_sense_pass *self, bw_guard_log *log)
{
    const bw_pass pass = self->pass;
    bw_hearing *hearing = &log->hearing;

    if (!bw_pass_below(pass, hearing->sound != NULL, 2))
        return;
    hearing->sound = pass_tuned_name(self, hearing->sound, BW_TUNING_SOUND, NULL);
    bw_pass_entity(pass, &hearing->source);
    BW_PASS_FLAGS(pass, &hearing->heard);
    bw_pass_any_float(pass, &hearing->distance);
    bw_pass_any_float(pass, &hearing->radius);
    bw_pass_past(self, &log->heard_at);
    BW_PASS_BELOW(pass, log->route_count, BW_MAX_ROUTE + 1);
    for (uint32_t i = 0; i < log->route_count; i++)
        bw_pass_vec3(pass, &log->route[i]);
    if (!hearing->sound) {
        *hearing = (bw_hearing){ 0 };
        log->route_count = 0;
    }
}

/* ---- What it is about ---- */

static void
pass_lead(bw_sense_pass *self, bw_guard *guard)
{
    bw_lead *lead = &guard->lead;

    bw_pass_vec3(self->pass, &lead->position);
    if (BW_PASS_BELOW(self->pass, lead->kind, BW_LEAD_BODY + 1) == BW_LEAD_NOTHING)
        return;
    bw_pass_entity(self->pass, &lead->entity);
    bw_pass_word(self->pass, (uint32_t *)&lead->priority);
    bw_pass_past(self, &guard->lead_at);
    if (lead->kind == BW_LEAD_SOUND || lead->kind == BW_LEAD_CHANGE)
        lead->name = pass_tuned_name(
            self, lead->name, lead->kind == BW_LEAD_SOUND ? BW_TUNING_SOUND : BW_TUNING_CHANGE,
            &guard->entity);
    if (!lead->name)
        *lead = (bw_lead){ .name = "", .position = lead->position };
}

static void
pass_post(bw_pass pass, bw_post *post)
{
    BW_PASS_BELOW(pass, post->duty, BW_DUTY_RESERVE + 1);
    bw_pass_entity(pass, &post->target);
    bw_pass_entity(pass, &post->choke);
    bw_pass_vec3(pass, &post->spot);
    bw_pass_word(pass, &post->candidate);
}

static void
pass_bond(bw_sense_pass *self, bw_bond *bond)
{
    bw_pass_entity(self->pass, &bond->partner);
    bw_pass_micros(self, &bond->together);
    bw_pass_past(self, &bond->heard_at);
    bw_pass_vec3(self->pass, &bond->position);
    BW_PASS_FLAGS(self->pass, &bond->formed);
}

void
bw_pass_guard(bw_sense_pass *self, bw_guard *guard)
{
    const bw_pass pass = self->pass;

    bw_pass_tuning(self, &guard->senses, BW_TUNING_SENSES, guard->entity);
    BW_PASS_BELOW(pass, guard->team, BW_MAX_TEAMS);
    BW_PASS_BELOW(pass, guard->alertness, BW_ALERTNESS_COUNT);
    BW_PASS_FLAGS(pass, &guard->placed, &guard->off_screen, &guard->post.wanted,
                  &guard->post.searching);
    bw_pass_float(pass, &guard->heading);
    pass_view(pass, &guard->view);
    pass_contacts(self, guard);
    bw_pass_entity(pass, &guard->threat);
    pass_lead(self, guard);
    pass_post(pass, &guard->post);
    BW_PASS_BELOW(pass, guard->talk, BW_TALK_WAITING + 1);
    guard->role = bw_pass_optional_tuning(self, guard->role, BW_TUNING_ROLE, &guard->entity);
    if (guard->role == &bw_lost_tuning)
        guard->role = NULL;
    BW_PASS_BELOW(pass, guard->bond_count, BW_MAX_BONDS + 1);
    for (uint32_t i = 0; i < guard->bond_count; i++)
        pass_bond(self, &guard->bonds[i]);
    pass_speech(self, guard);
    pass_hearing(self, guard->log);
}

void
bw_pass_target(bw_sense_pass *self, bw_target *target)
{
    const bw_pass pass = self->pass;

    bw_pass_tuning(self, &target->stance, BW_TUNING_STANCE, target->entity);
    BW_PASS_BELOW(pass, target->team, BW_MAX_TEAMS);
    BW_PASS_FLAGS(pass, &target->placed);
    bw_pass_float(pass, &target->heading);
    pass_view(pass, &target->view);
    bw_pass_float(pass, &target->walked);
    bw_pass_float(pass, &target->light);
}
