/* The space's part of a save: walks, and who is in which trigger. Solids, lamps and zones follow
   from the scene, whose part is taken first. Items keep their numbers, which order the updates. */
#include "scene/scene_private.h"
#include "scene/space/visitors.h"

#include <float.h>

#define VACANT UINT32_MAX /* In the first four bytes of an item that is yet to be returned. */

typedef struct {
    bw_space_state *state;
    bw_save_reader *reader;
    bool apply, out_of_memory;
} loader;

/* ---- Slabs ---- */

static void
save_free_items(bw_saver *saver, const bw_slab *slab, size_t size)
{
    for (uint32_t number = slab->first_free; number != 0;) {
        bw_save_word(saver, number);
        memcpy(&number, bw_slab_at(slab, number, size), sizeof number);
    }
    bw_save_word(saver, 0);
}

/* With `apply`, an empty slab gets that many vacant items. */
static uint32_t
load_slab(loader *self, bw_slab *slab, size_t size)
{
    const uint32_t count = bw_load_count(self->reader);

    if (self->apply && !bw_slab_reserve(slab, &self->state->allocator, count, size)) {
        self->out_of_memory = true;
        self->apply = false;
    }
    for (uint32_t i = 0; self->apply && i < count; i++)
        memcpy(bw_slab_at(slab, bw_slab_take(slab, size), size), &(uint32_t){ VACANT },
               sizeof(uint32_t));
    return count;
}

/* Returns the item if it is vacant, to be the last that is taken again. */
static void
append_free_item(bw_slab *slab, size_t size, uint32_t number, void **link)
{
    void *item = bw_slab_at(slab, number, size);

    if (memcmp(item, &(uint32_t){ VACANT }, sizeof(uint32_t)) != 0)
        return;
    memset(item, 0, size);
    memcpy(*link, &number, sizeof number);
    *link = item;
    slab->free_count++;
}

static void
load_free_items(const loader *self, bw_slab *slab, size_t size, uint32_t count)
{
    void *link = &slab->first_free;

    for (uint32_t number; (number = bw_load_below(self->reader, count + 1)) != 0;) {
        if (self->apply)
            append_free_item(slab, size, number, &link);
    }
    /* Those whose entities a patch has taken away. */
    for (uint32_t number = 1; number <= slab->last && (self->apply || self->out_of_memory);
         number++)
        append_free_item(slab, size, number, &link);
}

/* ---- Walkers ---- */

static void
save_walker(bw_saver *saver, const bw_walker *walker)
{
    uint64_t pause;

    memcpy(&pause, &walker->pause, sizeof pause);
    bw_save_entity(saver, walker->entity);
    bw_save_word(saver, walker->status);
    bw_save_word(saver, (uint32_t)walker->serial);
    bw_save_vec3(saver, walker->goal);
    bw_save_entity(saver, walker->followed);
    bw_save_float(saver, walker->speed);
    bw_save_float(saver, bw_least(walker->within, FLT_MAX));
    bw_save_entity(saver, walker->token.agent);
    bw_save_word(saver, walker->token.instance);
    bw_save_word(saver, walker->token.place);
    bw_save_word(saver, walker->token.serial);
    bw_save_wide(saver, pause);
    bw_save_word(saver, (uint32_t)walker->logged_reason);
    bw_save_vec3(saver,
                 bw_point_is_finite(walker->logged_goal) ? walker->logged_goal : (bw_vec3){ 0 });
    bw_save_vec3(saver, walker->at);
    bw_save_word(saver, walker->planned ? walker->count - walker->next + 1 : 0);
    for (uint32_t i = walker->next - 1; walker->planned && i < walker->count; i++)
        bw_save_vec3(saver, walker->points[i]);
}

static bw_walker
read_walker(bw_save_reader *reader)
{
    bw_walker walker = { .entity = bw_load_entity(reader), .next = 1 };

    walker.status = (bw_walk_status)bw_load_below(reader, BW_WALK_OFF_FLOOR + 1);
    walker.serial = (int32_t)bw_load_word(reader);
    walker.goal = bw_load_vec3(reader);
    walker.followed = bw_load_entity(reader);
    walker.speed = bw_load_float(reader);
    walker.within = bw_load_float(reader);
    walker.token.agent = bw_load_entity(reader);
    walker.token.instance = bw_load_word(reader);
    walker.token.place = bw_load_word(reader);
    walker.token.serial = bw_load_word(reader);

    const uint64_t pause = bw_load_wide(reader);
    memcpy(&walker.pause, &pause, sizeof pause);
    walker.logged_reason = (int32_t)bw_load_word(reader);
    walker.logged_goal = bw_load_vec3(reader);
    walker.at = bw_load_vec3(reader);
    walker.count = bw_load_count(reader);
    bw_load_require(reader, walker.speed >= 0 && walker.within >= 0, "a walk goes backward");
    return walker;
}

static void
load_walker(loader *self, uint32_t number)
{
    bw_space_state *state = self->state;
    bw_walker walker = read_walker(self->reader);
    bw_part *part = self->apply ? bw_space_part(state, walker.entity) : NULL;
    const bool kept = part && part->walker == 0;

    /* Without room for its path, it plans anew. */
    walker.planned = kept && walker.count > 1 &&
                     bw_reserve(&state->allocator, &walker.points, &walker.capacity, walker.count,
                                sizeof(bw_vec3));
    for (uint32_t i = 0; i < walker.count; i++) {
        const bw_vec3 point = bw_load_vec3(self->reader);

        if (walker.planned)
            walker.points[i] = point;
    }
    if (!kept)
        return;
    *BW_SLAB_AT(bw_walker, &state->walkers, number) = walker;
    part->walker = number;
    bw_walk_lift(state, walker.entity);
}

static bw_vec3
bounded(bw_vec3 point)
{
    return (bw_vec3){ bw_most(bw_least(point.x, FLT_MAX), -FLT_MAX),
                      bw_most(bw_least(point.y, FLT_MAX), -FLT_MAX),
                      bw_most(bw_least(point.z, FLT_MAX), -FLT_MAX) };
}

static void
save_walks(bw_saver *saver, const bw_space_state *state)
{
    bw_save_word(saver, (uint32_t)state->walk_serial);
    bw_save_word(saver, state->walkers.last);
    for (uint32_t number = 1; number <= state->walkers.last; number++) {
        const bw_walker *walker = BW_SLAB_AT(bw_walker, &state->walkers, number);

        bw_save_word(saver, walker->entity.generation != 0);
        if (walker->entity.generation != 0)
            save_walker(saver, walker);
    }
    save_free_items(saver, &state->walkers, sizeof(bw_walker));
    bw_save_word(saver, state->changes.count);
    for (uint32_t i = 0; i < state->changes.count; i++) {
        bw_save_vec3(saver, bounded(state->changes.boxes[i].low));
        bw_save_vec3(saver, bounded(state->changes.boxes[i].high));
    }
}

static void
load_walks(loader *self)
{
    bw_space_state *state = self->state;
    const int32_t serial = (int32_t)bw_load_below(self->reader, (uint32_t)INT32_MAX + 1);
    const uint32_t count = load_slab(self, &state->walkers, sizeof(bw_walker));
    bw_changes changes = { 0 };

    for (uint32_t number = 1; number <= count; number++) {
        if (bw_load_below(self->reader, 2))
            load_walker(self, number);
    }
    load_free_items(self, &state->walkers, sizeof(bw_walker), count);
    changes.count = bw_load_below(self->reader, sizeof changes.boxes / sizeof *changes.boxes + 1);
    for (uint32_t i = 0; i < changes.count; i++) {
        changes.boxes[i].low = bw_load_vec3(self->reader);
        changes.boxes[i].high = bw_load_vec3(self->reader);
    }
    if (!self->apply)
        return;
    state->walk_serial = serial;
    state->changes = changes;
    /* The walls may stand elsewhere than when the paths were planned. */
    if (state->scene->behind)
        bw_walk_note_change(state, bw_box_grow((bw_box){ 0 }, INFINITY, INFINITY));
}

/* ---- Visitors ---- */

static void
save_visitors(bw_saver *saver, const bw_triggers *triggers)
{
    bw_save_word(saver, triggers->visitors.last);
    for (uint32_t number = 1; number <= triggers->visitors.last; number++) {
        const visitor *guest = visitor_at(triggers, number);

        bw_save_entity(saver, guest->entity);
        bw_save_word(saver, guest->placed && bw_point_is_finite(guest->position));
        bw_save_vec3(saver, bw_point_is_finite(guest->position) ? guest->position : (bw_vec3){ 0 });
        for (uint32_t at = guest->entity.generation ? guest->first_contact : 0; at != 0;
             at = contact_at(triggers, at)->next)
            bw_save_entity(saver, contact_at(triggers, at)->trigger);
        bw_save_entity(saver, (bw_entity_id){ 0, 0 });
    }
    for (uint32_t number = triggers->first_moved; number != 0;
         number = visitor_at(triggers, number)->next_moved)
        bw_save_word(saver, number);
    bw_save_word(saver, 0);
    save_free_items(saver, &triggers->visitors, sizeof(visitor));
}

static void
load_visitor(loader *self, uint32_t number)
{
    bw_space_state *state = self->state;
    bw_triggers *triggers = &state->triggers;
    visitor guest = { .entity = bw_load_entity(self->reader) };
    bw_part *part = self->apply ? bw_space_part(state, guest.entity) : NULL;
    const bool kept = part && part->visitor == 0;
    uint32_t *link = &guest.first_contact;

    guest.placed = bw_load_below(self->reader, 2);
    guest.position = bw_load_vec3(self->reader);
    for (bw_entity_id trigger; (trigger = bw_load_entity(self->reader)).generation != 0;) {
        if (kept && bw_slab_reserve(&triggers->contacts, &state->allocator, 1, sizeof(contact))) {
            *link = bw_slab_take(&triggers->contacts, sizeof(contact));
            contact_at(triggers, *link)->trigger = trigger;
            link = &contact_at(triggers, *link)->next;
        } else {
            self->out_of_memory |= kept;
        }
    }
    if (kept) {
        *visitor_at(triggers, number) = guest;
        part->visitor = number;
    }
}

/* Those that were made as the scene's entities appeared. */
static void
drop_visitors(bw_space_state *state)
{
    bw_triggers *triggers = &state->triggers;

    for (uint32_t number = 1; number <= triggers->visitors.last; number++) {
        bw_part *part = bw_space_part(state, visitor_at(triggers, number)->entity);

        if (part)
            part->visitor = 0;
    }
    bw_slab_release(&triggers->visitors, &state->allocator, sizeof(visitor));
    triggers->first_moved = 0;
}

static void
load_visitors(loader *self)
{
    bw_triggers *triggers = &self->state->triggers;

    if (self->apply)
        drop_visitors(self->state);

    const uint32_t count = load_slab(self, &triggers->visitors, sizeof(visitor));
    for (uint32_t number = 1; number <= count; number++)
        load_visitor(self, number);
    for (uint32_t number; (number = bw_load_below(self->reader, count + 1)) != 0;) {
        if (!self->apply)
            continue;
        /* One that went while it was among the moved is returned by the next update. */
        if (visitor_at(triggers, number)->first_contact == VACANT)
            visitor_at(triggers, number)->first_contact = 0;
        bw_visitor_mark_moved(triggers, number);
    }
    load_free_items(self, &triggers->visitors, sizeof(visitor), count);
}

/* ---- The whole ---- */

static void
save(void *user, bw_saver *saver)
{
    const bw_space_state *state = user;

    save_visitors(saver, &state->triggers);
    save_walks(saver, state);
}

static bw_result
load(void *user, bw_save_reader *reader, bool apply, bw_error *error)
{
    loader self = { .state = user, .reader = reader, .apply = apply };

    if (!reader)
        return bw_fail(error, BW_ERROR_NOT_FOUND, "The save is of a world that had no scene");
    load_visitors(&self);
    load_walks(&self);
    return self.out_of_memory ? BW_ERROR_MEMORY : BW_OK;
}

bw_result
bw_space_join_saves(bw_space_state *state)
{
    return bw_world_observe(state->world,
                            &(bw_world_observer)BW_WORLD_OBSERVER(.name = "space", .save = save,
                                                                  .load = load, .user = state));
}
