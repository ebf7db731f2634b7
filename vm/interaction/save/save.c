/* The clock, the things in their order, and then their actors. Tuning goes by name. The floor plan
   and the lines of sight are made anew. */
#include "interaction/save/save.h"

#include "core/format.h"

void
bw_pass_pose(bw_pass pass, bw_pose *pose)
{
    bw_pass_vec3(pass, &pose->position);
    bw_pass_float(pass, &pose->heading);
}

void
bw_pass_stamp(bw_interactions_pass *self, uint64_t *stamp)
{
    bw_pass_wide(self->pass, stamp);
    bw_pass_require(self->pass, *stamp <= self->stamp, "a change is out of order");
}

void
bw_pass_seconds(bw_pass pass, double *seconds)
{
    bw_pass_amount(pass, seconds, FLT_MAX);
}

/* Differs if any type's tuning does. */
static uint32_t
checksum_of(const bw_repertoire *repertoire)
{
    const bw_kind *kind;
    uint32_t sum = 0;

    for (uint32_t i = 1; (kind = bw_symbols_at(&repertoire->kinds, i)); i++) {
        const char *name = kind->symbol.key.name;

        if (kind->tuning)
            sum += bw_crc32(kind->tuning->bytes, kind->tuning->size) *
                   (bw_crc32((const uint8_t *)name, strlen(name)) | 1);
    }
    return sum;
}

/* ---- Things ---- */

/* Gives its type. `acts` says whether an actor's record is to follow. */
static const char *
pass_thing(bw_interactions_pass *self, bw_thing *thing, const char **name, bool *acts)
{
    const bw_pass pass = self->pass;
    const bw_kind *kind = thing->subject.kind;
    const char *type = bw_pass_text(pass, kind ? kind->symbol.key.name : NULL);

    *name = bw_pass_text(pass, thing->name);
    *acts = thing->actor != NULL;
    BW_PASS_FLAGS(pass, acts, &thing->gone, &thing->of_scene);
    bw_pass_entity(pass, &thing->subject.entity);
    bw_pass_pose(pass, &thing->subject.pose);
    bw_pass_stamp(self, &thing->moved);
    bw_pass_entity(pass, &thing->holder);
    return type;
}

/* NULL if memory runs out. */
static bw_thing *
restore_thing(bw_interactions_pass *self, bw_thing *saved, const char *type, const char *name,
              bool acts)
{
    bw_interactions *module = self->module;
    const bw_kind *kind = bw_repertoire_find(&module->repertoire, type);

    if (!kind || (acts && !kind->tuning->actor.queue)) {
        bw_load_drop(self->pass.reader, saved->subject.entity, type);
        kind = bw_lost_kind(module);
    }
    saved->subject.kind = kind;

    bw_thing *thing = kind ? bw_thing_add(module, &saved->subject, name, saved->gone) : NULL;
    self->out_of_memory |= !thing;
    if (thing) {
        thing->of_scene = saved->of_scene;
        thing->moved = saved->moved;
        thing->holder = saved->holder;
    }
    return thing;
}

static void
write_things(bw_interactions_pass *self)
{
    const bw_interactions *module = self->module;
    const char *name;
    bool acts;

    bw_put_word(self->pass.saver, module->thing_count);
    for (uint32_t i = 0; i < module->thing_count; i++)
        pass_thing(self, module->things[i], &name, &acts);
    for (uint32_t i = 0; i < module->actor_count; i++)
        bw_pass_actor(self, module->actors[i]);
}

/* Returns how many there are. */
static uint32_t
read_things(bw_interactions_pass *self, bw_arena *arena)
{
    bw_save_reader *reader = self->pass.reader;
    const uint32_t count = bw_load_count(reader);
    uint8_t *seen = bw_arena_allocate(arena, reader->entities->slot_count + 1U, 1);
    bw_actor **actors = bw_arena_allocate(arena, count + 1U, sizeof(bw_actor *));
    uint32_t actor_count = 0;

    self->out_of_memory |= !seen || !actors;
    for (uint32_t i = 0; seen && actors && i < count; i++) {
        bw_thing saved = { 0 };
        const char *name;
        bool acts;
        const char *type = pass_thing(self, &saved, &name, &acts);

        if (!saved.gone)
            bw_load_require_member(reader, seen, saved.subject.entity, 1);

        const bw_thing *thing = self->apply ? restore_thing(self, &saved, type, name, acts) : NULL;
        if (acts)
            actors[actor_count++] = thing ? thing->actor : NULL;
    }
    for (uint32_t i = 0; i < actor_count; i++)
        bw_pass_actor(self, actors[i] ? actors[i] : &(bw_actor){ 0 });
    return count;
}

/* ---- The whole ---- */

typedef struct {
    uint32_t checksum, serial;
    uint64_t surroundings_changed;
    double now, dt;
} heading;

static void
pass_heading(bw_interactions_pass *self, heading *head)
{
    bw_pass_word(self->pass, &head->checksum);
    BW_PASS_BELOW(self->pass, head->serial, (uint32_t)INT32_MAX + 1);
    bw_pass_wide(self->pass, &self->stamp);
    bw_pass_require(self->pass, self->stamp <= INT64_MAX, "a change is out of order");
    bw_pass_stamp(self, &head->surroundings_changed);
    bw_pass_seconds(self->pass, &head->now);
    bw_pass_seconds(self->pass, &head->dt);
}

void
bw_interactions_save(void *user, bw_saver *saver)
{
    bw_interactions *module = user;
    bw_interactions_pass self = { .module = module, .pass.saver = saver, .stamp = module->stamp };

    if (module->updating) {
        bw_save_refuse(saver);
        return;
    }
    pass_heading(&self, &(heading){ checksum_of(&module->repertoire), module->serial,
                                    module->surroundings_changed, module->now, module->dt });
    write_things(&self);
}

static void
forget_all(bw_interactions *module)
{
    for (uint32_t i = 0; i < module->thing_count; i++)
        bw_release(&module->allocator, module->things[i], 1, module->things[i]->bytes);
    for (uint32_t slot = 0; slot < module->slot_capacity; slot++)
        module->by_slot[slot] = NULL;
    module->thing_count = module->actor_count = module->gone_count = 0;
    module->layout.stale = true;
    bw_sights_forget(&module->sights);
    bw_retune_things(module);
}

bw_result
bw_interactions_load(void *user, bw_save_reader *reader, bool apply, bw_error *error)
{
    bw_interactions *module = user;
    bw_interactions_pass self = { .module = module, .pass.reader = reader, .apply = apply };
    bw_arena arena = { .allocator = module->allocator };
    heading head = { 0 };

    if (module->updating)
        return bw_fail(error, BW_ERROR_BUSY, "This cannot be done from inside a callback");
    if (apply) {
        forget_all(module);
        module->arrival.patched = !reader || bw_load_is_patched(reader);
        module->arrival.retuned = false;
    }
    if (!reader)
        return BW_OK;
    pass_heading(&self, &head);
    if (apply) {
        module->arrival.retuned = head.checksum != checksum_of(&module->repertoire);
        module->serial = head.serial;
        module->now = head.now;
        module->dt = head.dt;
    }

    const uint32_t count = read_things(&self, &arena);
    bw_arena_release(&arena);
    if (apply) {
        module->stamp = self.stamp;
        module->surroundings_changed = head.surroundings_changed;
    }
    if (count > 0 && !module->space.locate)
        return bw_fail(error, BW_ERROR_ARGUMENT,
                       "The interactions need their space or their scene before a load");
    return self.out_of_memory ? BW_ERROR_MEMORY : BW_OK;
}
