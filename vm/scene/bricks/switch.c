/* Switches bricks in a running world. All that can be refused comes first and can be taken back:
   which records are wanted, and entities for the new ones. Then the old ones go, the ranks change,
   and the entities that the bricks mention learn of it. */
#include "scene/scene_private.h"

typedef struct {
    bw_scene *scene;
    bw_indexes roots, order;
    bw_indexes bricks;  /* Those that are changing. */
    bw_indexes flipped; /* Records that are to come or go. */
    bw_indexes touched; /* Live ones whose values may change. */
    bw_indexes moved;
    uint32_t embodied; /* How many of `flipped` have been given their entities. */
} change;

#define EACH_BRICK(self, brick)                                                                    \
    for (uint32_t brick##_at = 0;                                                                  \
         brick##_at < (self)->bricks.count &&                                                      \
         (brick = bw_brick_at((self)->scene, (self)->bricks.items[brick##_at]));                   \
         brick##_at++)

static bool
has(const bw_scene *scene, uint32_t index, uint32_t flag)
{
    return (scene->records[index].flags & flag) != 0;
}

/* A brick also changes if it stays but falls behind another, whose overrides it no longer beats. */
static bool
list_bricks(change *self)
{
    bw_scene *scene = self->scene;
    uint32_t highest = 0;
    bool listed = true;

    for (uint32_t i = 0; i < self->order.count; i++) {
        bw_known_brick *brick = bw_brick_at(scene, self->order.items[i]);

        brick->changing = brick->rank == 0 || brick->rank < highest;
        highest = brick->rank > highest ? brick->rank : highest;
        if (brick->changing)
            listed &= bw_indexes_add(&scene->allocator, &self->bricks, self->order.items[i]);
    }
    for (uint32_t i = 0; i < scene->order.count; i++) {
        bw_known_brick *brick = bw_brick_at(scene, scene->order.items[i]);

        if (brick->other_rank == 0) {
            brick->changing = true;
            listed &= bw_indexes_add(&scene->allocator, &self->bricks, scene->order.items[i]);
        }
    }
    return listed;
}

static bw_result
check_definition(bw_scene *scene, const bw_definition *definition)
{
    const bw_record *record = &scene->records[definition->record];

    if (definition->type && bw_type_body_of(scene, definition->type) == &scene->folder)
        return bw_fail(
            &scene->error, BW_ERROR_NOT_FOUND,
            "The entity \"%s\" of \"%s\" has the type \"%s\", which no added program has",
            record->id, definition->brick->name,
            bw_scene_type_name(scene, (bw_entity_type_id){ definition->type }));
    if ((record->flags & BW_RECORD_DEFINED) && !record->definition)
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                       "The id \"%s\" of \"%s\" is that of a spawned entity", record->id,
                       definition->brick->name);
    for (const bw_definition *other = record->definitions; other; other = other->next) {
        if (other != definition && other->brick->other_rank)
            return bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                           "The id \"%s\" is in both \"%s\" and \"%s\"", record->id,
                           definition->brick->name, other->brick->name);
    }
    return BW_OK;
}

static bw_result
check_bricks(const change *self)
{
    const bw_known_brick *brick;
    bw_result result = BW_OK;

    EACH_BRICK(self, brick)
    {
        for (uint32_t i = 0; result == BW_OK && brick->rank == 0 && i < brick->definition_count;
             i++)
            result = check_definition(self->scene, &brick->definitions[i]);
    }
    return result;
}

/* One switch only adds bricks or only drops them, so no two definitions meet in a record. */
static void
count_bricks(const change *self, bool forward)
{
    bw_scene *scene = self->scene;
    const bw_known_brick *brick;

    EACH_BRICK(self, brick)
    {
        const bool on = (brick->rank == 0) == forward;

        if (brick->rank && brick->other_rank)
            continue;
        for (uint32_t i = 0; i < brick->delete_count; i++)
            scene->records[brick->deletes[i]].deletes += on ? 1 : UINT32_MAX;
        for (uint32_t i = 0; i < brick->definition_count; i++) {
            const bw_definition *definition = &brick->definitions[i];
            bw_record *record = &scene->records[definition->record];

            record->flags = on ? record->flags | BW_RECORD_DEFINED
                               : record->flags & ~(uint32_t)BW_RECORD_DEFINED;
            if (!on)
                continue;
            record->definition = definition;
            record->type = definition->type;
            if (!(record->flags & BW_RECORD_ATTACHED) && record->parent != definition->parent)
                bw_record_adopt(scene, definition->record, definition->parent);
        }
    }
}

static bool
should_be_wanted(const bw_scene *scene, uint32_t index)
{
    const bw_record *record = &scene->records[index];

    return (record->flags & (BW_RECORD_DEFINED | BW_RECORD_DESTROYED)) == BW_RECORD_DEFINED &&
           record->deletes == 0 &&
           (!record->parent || has(scene, record->parent, BW_RECORD_WANTED));
}

/* Parents that form a ring are never wanted, so the walk does not enter one. */
static bool
flip_from(change *self, uint32_t top, bool wanted)
{
    bw_scene *scene = self->scene;

    for (uint32_t at = top; at;) {
        const bool flips =
            has(scene, at, BW_RECORD_WANTED) != wanted && should_be_wanted(scene, at) == wanted;

        if (flips && !bw_indexes_add(&scene->allocator, &self->flipped, at))
            return false;
        scene->records[at].flags ^= flips ? BW_RECORD_WANTED : 0;
        at = bw_record_walk(scene, top, at, flips);
    }
    return true;
}

/* All that go before all that come, so that no record flips twice. */
static bool
flip_records(change *self)
{
    const bw_known_brick *brick;
    bool done = true;

    for (int wanted = 0; wanted <= 1; wanted++) {
        EACH_BRICK(self, brick)
        {
            for (uint32_t i = 0; done && i < brick->definition_count; i++)
                done = flip_from(self, brick->definitions[i].record, wanted);
            for (uint32_t i = 0; done && i < brick->delete_count; i++)
                done = flip_from(self, brick->deletes[i], wanted);
        }
    }
    return done;
}

static bw_result
touch(change *self, uint32_t index)
{
    bw_scene *scene = self->scene;

    if (!has(scene, index, BW_RECORD_ALIVE) || has(scene, index, BW_RECORD_TOUCHED))
        return BW_OK;
    if (!bw_indexes_add(&scene->allocator, &self->touched, index) ||
        !bw_reserve(&scene->allocator, &self->moved.items, &self->moved.capacity,
                    self->touched.capacity, sizeof index))
        return bw_scene_out_of_memory(scene);
    scene->records[index].flags |= BW_RECORD_TOUCHED;

    const bw_result result = bw_record_collect(scene, index);
    return result == BW_OK && has(scene, index, BW_RECORD_WANTED) ? bw_record_try_tree(scene, index)
                                                                  : result;
}

static bw_result
touch_records(change *self)
{
    const bw_known_brick *brick;
    bw_result result = BW_OK;

    EACH_BRICK(self, brick)
    {
        for (uint32_t i = 0; result == BW_OK && i < brick->setting_count; i++)
            result = touch(self, brick->settings[i].record);
    }
    for (uint32_t i = 0; result == BW_OK && i < self->flipped.count; i++) {
        const uint32_t index = self->flipped.items[i];

        result = touch(self, index);
        for (const bw_referrer *referrer = self->scene->records[index].referrers;
             result == BW_OK && referrer; referrer = referrer->next)
            result = touch(self, referrer->setting->record);
    }
    return result;
}

static bw_result
prepare(change *self)
{
    bw_scene *scene = self->scene;
    bw_result result = flip_records(self) ? BW_OK : bw_scene_out_of_memory(scene);

    /* The first brick meets nothing but what was spawned. */
    if (result == BW_OK && (scene->order.count > 0 || scene->has_spawned))
        result = touch_records(self);
    while (result == BW_OK && self->embodied < self->flipped.count) {
        const uint32_t index = self->flipped.items[self->embodied];

        if (has(scene, index, BW_RECORD_WANTED))
            result = bw_record_embody(scene, index, true);
        self->embodied += result == BW_OK;
    }
    return result;
}

/* Backward, so that the world hands out the same slots, and with them turns, to a second try. */
static void
take_back(const change *self)
{
    bw_scene *scene = self->scene;

    for (uint32_t i = self->flipped.count; i-- > 0;) {
        const uint32_t index = self->flipped.items[i];

        if (i < self->embodied && has(scene, index, BW_RECORD_WANTED))
            bw_entity_destroy(scene->world, scene->records[index].entity);
        scene->records[index].flags ^= BW_RECORD_WANTED;
    }
    count_bricks(self, false);
}

static void
swap_lists(bw_indexes *one, bw_indexes *other)
{
    const bw_indexes first = *one;

    *one = *other;
    *other = first;
}

static void
swap_ranks(change *self)
{
    bw_scene *scene = self->scene;

    for (uint32_t i = 1; i <= scene->bricks.count; i++) {
        bw_known_brick *brick = bw_brick_at(scene, i);
        const uint32_t rank = brick ? brick->rank : 0;

        if (brick) {
            brick->rank = brick->other_rank;
            brick->other_rank = rank;
        }
    }
    swap_lists(&scene->roots, &self->roots);
    swap_lists(&scene->order, &self->order);
}

/* A halt or an observer may have destroyed one of them, or its parent, in the meantime. Parents
   come first in the list. */
static void
bring_to_life(change *self)
{
    bw_scene *scene = self->scene;

    for (uint32_t i = 0; i < self->flipped.count; i++) {
        const uint32_t index = self->flipped.items[i];
        bw_record *record = &scene->records[index];

        if (!(record->flags & BW_RECORD_WANTED))
            continue;
        if (!should_be_wanted(scene, index) || !bw_entity_exists(scene->world, record->entity)) {
            record->flags &= ~(uint32_t)BW_RECORD_WANTED;
            bw_entity_destroy(scene->world, record->entity);
            continue;
        }
        bw_record_read_transform(scene, index);
        record->flags |= BW_RECORD_ALIVE | BW_RECORD_NEW;
        record->placed = bw_transform_apply(
            record->parent ? scene->records[record->parent].placed : BW_IDENTITY, record->local);
    }
    for (uint32_t i = 0; i < self->touched.count; i++) {
        const uint32_t index = self->touched.items[i];

        if (has(scene, index, BW_RECORD_ALIVE) && bw_record_read_transform(scene, index)) {
            bw_record_place(scene, index);
            self->moved.items[self->moved.count++] = index;
        }
    }
}

static void
deliver(bw_scene *scene, uint32_t index)
{
    if (bw_record_deliver(scene, index) == BW_ERROR_MEMORY) {
        scene->records[index].flags |= BW_RECORD_OWED;
        scene->owes = true;
    }
}

static bool
deliver_owed(bw_scene *scene)
{
    const uint32_t count = scene->owes ? scene->record_count : 0;

    scene->owes = false;
    for (uint32_t i = 1; i < count; i++) {
        const bool owed = has(scene, i, BW_RECORD_OWED) && has(scene, i, BW_RECORD_ALIVE);

        scene->records[i].flags &= ~(uint32_t)BW_RECORD_OWED;
        if (owed)
            deliver(scene, i);
    }
    return !scene->owes;
}

static void
deliver_to(bw_scene *scene, const bw_indexes *records)
{
    for (uint32_t i = 0; i < records->count; i++) {
        const bw_record *record = &scene->records[records->items[i]];

        if ((record->flags & BW_RECORD_ALIVE) &&
            (record->tree.index || !(record->flags & BW_RECORD_NEW)))
            deliver(scene, records->items[i]);
    }
}

static void
tell_changed(bw_scene *scene, const bw_setting *setting)
{
    const bw_record *record = &scene->records[setting->record];
    const bw_entity_id entity = record->entity;

    if ((record->flags & BW_RECORD_TOUCHED) && (record->flags & BW_RECORD_ALIVE) &&
        setting->key > BW_KEY_SCALE &&
        bw_type_find_key(bw_type_body_of(scene, record->type), setting->key))
        BW_TELL(scene, changed, entity, (bw_property_id){ setting->key }, (bw_entity_id){ 0 });
}

/* Whether this is the one setting to speak for a change of its property's winner. */
static bool
changes_winner(const bw_scene *scene, const bw_setting *setting)
{
    const bw_record *record = &scene->records[setting->record];
    const bw_setting *now = bw_winning_setting(record, setting->key, false);
    const bw_setting *before = bw_winning_setting(record, setting->key, true);

    return now != before && setting == (now && now->brick && now->brick->changing ? now : before);
}

static void
tell_observers(const change *self)
{
    bw_scene *scene = self->scene;
    const bw_known_brick *brick;

    for (uint32_t i = 0; i < self->flipped.count; i++) {
        const uint32_t index = self->flipped.items[i];
        const bw_entity_id entity = scene->records[index].entity;

        if (has(scene, index, BW_RECORD_NEW)) {
            scene->records[index].flags &= ~(uint32_t)BW_RECORD_NEW;
            BW_TELL(scene, appeared, entity);
        }
    }
    for (uint32_t i = 0; i < self->moved.count; i++)
        bw_record_tell_moved(scene, self->moved.items[i]);
    if (self->touched.count == 0)
        return;
    EACH_BRICK(self, brick)
    {
        for (uint32_t i = 0; i < brick->setting_count; i++) {
            if (changes_winner(scene, &brick->settings[i]))
                tell_changed(scene, &brick->settings[i]);
        }
    }
    for (uint32_t i = 0; i < self->flipped.count; i++) {
        for (const bw_referrer *referrer = scene->records[self->flipped.items[i]].referrers;
             referrer; referrer = referrer->next) {
            const bw_setting *setting = referrer->setting;

            if (bw_winning_setting(&scene->records[setting->record], setting->key, false) ==
                setting)
                tell_changed(scene, setting);
        }
    }
}

static bw_result
commit(change *self)
{
    bw_scene *scene = self->scene;

    /* Children first, as far as the list has them after their parents. */
    for (uint32_t i = self->flipped.count; i-- > 0;) {
        if (has(scene, self->flipped.items[i], BW_RECORD_ALIVE))
            bw_entity_destroy(scene->world, scene->records[self->flipped.items[i]].entity);
    }
    swap_ranks(self);
    bring_to_life(self);
    deliver_to(scene, &self->flipped);
    deliver_to(scene, &self->touched);
    tell_observers(self);
    return scene->owes ? bw_scene_out_of_memory(scene) : BW_OK;
}

static bw_result
run(change *self, uint32_t brick, bool on)
{
    bw_scene *scene = self->scene;
    bool listed = true, known = false;

    for (uint32_t i = 0; i < scene->roots.count; i++) {
        known |= scene->roots.items[i] == brick;
        if (on || scene->roots.items[i] != brick)
            listed &= bw_indexes_add(&scene->allocator, &self->roots, scene->roots.items[i]);
    }
    if (!deliver_owed(scene))
        return bw_scene_out_of_memory(scene);
    if (known == on)
        return BW_OK;
    if (!listed || (on && !bw_indexes_add(&scene->allocator, &self->roots, brick)))
        return bw_scene_out_of_memory(scene);

    bw_result result = bw_order_bricks(scene, &self->roots, &self->order);
    if (result == BW_OK)
        result = list_bricks(self) ? check_bricks(self) : bw_scene_out_of_memory(scene);
    if (result != BW_OK)
        return result;
    count_bricks(self, true);
    if ((result = prepare(self)) == BW_OK)
        return commit(self);
    take_back(self);
    return result;
}

bw_result
bw_scene_switch(bw_scene *scene, const char *name, bool on)
{
    const uint32_t brick = name ? bw_find_brick(scene, name) : scene->main_brick;
    change self = { .scene = scene };

    if (bw_scene_require_rest(scene) != BW_OK)
        return BW_ERROR_BUSY;
    if (!brick)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "No added program has the brick \"%s\"",
                       name ? name : "");
    scene->switching = true;

    const bw_result result = run(&self, brick, on);
    bw_indexes *const lists[] = { &self.roots,   &self.order,   &self.bricks,
                                  &self.flipped, &self.touched, &self.moved };
    scene->switching = false;
    for (uint32_t i = 0; i < self.touched.count; i++)
        scene->records[self.touched.items[i]].flags &= ~(uint32_t)BW_RECORD_TOUCHED;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        bw_indexes_release(&scene->allocator, lists[i]);
    return result;
}
