/* Takes the scene's part of a save. It is read twice: to check it, and to apply it. */
#include "scene/save.h"

#include "core/values/number.h"
#include "scene/bricks/format.h"

typedef struct {
    bw_scene *scene;
    bw_save_reader *reader;
    bool apply, patched, out_of_memory;
    bw_arena passing;
    bw_indexes roots, order;
    uint32_t *records, *parents; /* By row. A row that has no record any more has 0. */
    uint32_t row_count;
    uint32_t spare; /* The last record without an id that was given out. */
} loader;

static bool
need_memory(loader *self, bool got)
{
    self->out_of_memory |= !got;
    return got;
}

/* ---- Values ---- */

/* A game may write any float to a property, so these are not checked. */
static float
read_any_float(bw_save_reader *reader)
{
    return bw_word_float(bw_load_word(reader));
}

static bw_value
read_item(const loader *self, bw_value_kind kind, const bw_type_property *declared)
{
    bw_save_reader *reader = self->reader;
    bw_value item;

    memset(&item, 0, sizeof item);
    if (kind == BW_VALUE_BOOL) {
        item.boolean = bw_load_below(reader, 2);
    } else if (kind == BW_VALUE_INT || kind == BW_VALUE_FLOAT) {
        item.integer = (int32_t)bw_load_word(reader);
    } else if (kind == BW_VALUE_VEC3) {
        item.vec3.x = read_any_float(reader);
        item.vec3.y = read_any_float(reader);
        item.vec3.z = read_any_float(reader);
    } else if (kind == BW_VALUE_ENTITY) {
        item.entity = bw_load_entity(reader);
    } else if (kind == BW_VALUE_STRING) {
        item.string.text = bw_load_text(reader);
        item.string.length = (uint32_t)strlen(item.string.text);
    } else if (kind == BW_VALUE_TREE) {
        item.tree = bw_find_heir_tree(self->scene, bw_load_text(reader));
    } else {
        const char *name = bw_load_text(reader);

        item.integer = declared ? bw_find_heir_choice(self->scene, declared, name) : 0;
    }
    return item;
}

/* `key` is NULL for one that is not to be kept. */
static void
read_written(loader *self, uint32_t index, const bw_scene_key *key, const char *type)
{
    bw_scene *scene = self->scene;
    bool is_list;
    const bw_value_kind kind = bw_kind_named(type, &is_list);
    const bw_type_property *declared =
        key && kind == BW_VALUE_ENUM ? bw_declaration_of_key(scene, key->symbol.index) : NULL;
    const uint32_t count = is_list ? bw_load_count(self->reader) : 1;
    const bool fits =
        need_memory(self, bw_reserve(&scene->allocator, &scene->scratch, &scene->scratch_capacity,
                                     count + 1U, sizeof *scene->scratch));

    for (uint32_t i = 0; i < count; i++) {
        const bw_value item = read_item(self, kind, declared);

        if (fits)
            scene->scratch[i] = item;
    }
    if (key && fits)
        need_memory(self,
                    bw_record_write(scene, index, key,
                                    is_list ? (bw_value){ .list = { scene->scratch, count, 0 } }
                                            : scene->scratch[0]) == BW_OK);
}

static void
read_values(loader *self, uint32_t index)
{
    bw_scene *scene = self->scene;

    for (uint32_t what; (what = bw_load_below(self->reader, BW_ROW_DIFFERS + 1)) != BW_ROW_END;) {
        const char *name = bw_load_text(self->reader);
        const char *type = bw_load_text(self->reader);
        const bw_scene_key *key = !index ? NULL
                                  : self->patched
                                      ? bw_find_heir_key(scene, name, type)
                                      : bw_symbols_find(&scene->keys, (bw_key){ name, type, 0 });

        if (key && key->symbol.index <= BW_KEY_SCALE)
            key = NULL;
        if (what == BW_ROW_WRITTEN)
            read_written(self, index, key, type);
        else if (key && self->patched)
            need_memory(
                self, bw_indexes_add(&scene->allocator, &scene->differing, index) &&
                          bw_indexes_add(&scene->allocator, &scene->differing, key->symbol.index));
    }
}

/* ---- Rows ---- */

static bw_transform
read_transform(bw_save_reader *reader)
{
    bw_transform transform;

    transform.pose.position.x = read_any_float(reader);
    transform.pose.position.y = read_any_float(reader);
    transform.pose.position.z = read_any_float(reader);
    transform.pose.heading = read_any_float(reader);
    transform.scale = read_any_float(reader);
    return transform;
}

/* Room for it is reserved. An id that no brick mentions any more gets none, unless it is spawned.
 */
static uint32_t
find_record(loader *self, const char *id, bool spawned)
{
    bw_scene *scene = self->scene;

    if (!*id) {
        while (++self->spare < scene->record_count && scene->records[self->spare].id)
            continue;
        scene->record_count += self->spare == scene->record_count;
        return self->spare;
    }

    const uint32_t known = bw_find_record(scene, id);
    if (known || !spawned)
        return known && !(scene->records[known].flags & BW_RECORD_TOUCHED) ? known : 0;
    id = bw_arena_copy(&scene->arena, id);
    return need_memory(self, id != NULL) ? bw_intern_record(scene, id) : 0;
}

/* An entity that the scene no longer has is destroyed once the world is at rest. */
static void
give_entity(loader *self, uint32_t index, bw_entity_id entity)
{
    bw_scene *scene = self->scene;

    if (!need_memory(self, bw_reserve(&scene->allocator, &scene->by_slot, &scene->slot_capacity,
                                      entity.slot + 1U, sizeof *scene->by_slot)) ||
        !self->apply || bw_record_of(scene, entity))
        return;
    if (!index) {
        need_memory(self, bw_indexes_add(&scene->allocator, &scene->strays, entity.slot) &&
                              bw_indexes_add(&scene->allocator, &scene->strays, entity.generation));
        return;
    }
    scene->by_slot[entity.slot] = index;
    scene->records[index].entity = entity;
    scene->records[index].flags |= BW_RECORD_ALIVE;
}

static void
read_row(loader *self, uint32_t number)
{
    bw_scene *scene = self->scene;
    bw_save_reader *reader = self->reader;
    const char *id = bw_load_text(reader);
    const uint32_t row = bw_load_below(reader, 2 * BW_ROW_VALUES);
    const uint32_t index = self->records[number] =
        self->apply ? find_record(self, id, row & BW_ROW_SPAWNED) : 0;
    bw_record unused = { 0 }, *record = index ? &scene->records[index] : &unused;

    record->flags = BW_RECORD_TOUCHED | (row & BW_ROW_SPAWNED ? BW_RECORD_DEFINED : 0) |
                    (row & BW_ROW_DESTROYED ? BW_RECORD_DESTROYED : 0) |
                    (row & BW_ROW_ATTACHED ? BW_RECORD_ATTACHED : 0) |
                    (row & BW_ROW_TRANSFORM) / BW_ROW_POSITIONED * BW_RECORD_POSITIONED;
    bw_load_require(reader, *id || (row & BW_ROW_SPAWNED) || row == 0, "an entity has no id");
    if (row & BW_ROW_ALIVE) {
        const bw_entity_id entity = bw_load_entity(reader);

        if (bw_load_require(reader, bw_load_has_entity(reader, entity),
                            "an entity is not in the world"))
            give_entity(self, index, entity);
    }
    if (row & BW_ROW_RUNS)
        record->tree = bw_find_heir_tree(scene, bw_load_text(reader));
    if (row & BW_ROW_SPAWNED) {
        const char *type = bw_load_text(reader);

        record->type = *type ? bw_known_type(scene, type) : 0;
        /* A patch has taken its type away. */
        record->flags |= *type && !record->type ? BW_RECORD_DESTROYED : 0;
        scene->has_spawned |= self->apply;
    }
    if (row & (BW_ROW_SPAWNED | BW_ROW_ATTACHED))
        self->parents[number] = bw_load_below(reader, self->row_count + 1);
    if (row & BW_ROW_TRANSFORM) {
        record->local = read_transform(reader);
        record->placed = read_transform(reader);
    }
    if (row & BW_ROW_VALUES)
        read_values(self, index);
}

static void
read_free_records(loader *self)
{
    bw_record *records = self->scene->records;
    uint32_t *link = &self->scene->free_record;

    for (uint32_t number; (number = bw_load_below(self->reader, self->row_count + 1)) != 0;) {
        bw_record *record = &records[self->records[number]];

        if (self->records[number] && !record->id && record->flags == BW_RECORD_TOUCHED) {
            record->flags = 0;
            *link = self->records[number];
            link = &record->deletes;
        }
    }
    /* Those that the save does not have come last, where it would have added new ones. */
    for (uint32_t i = self->spare + 1; self->apply && i < self->scene->record_count; i++) {
        if (!records[i].id) {
            *link = i;
            link = &records[i].deletes;
        }
    }
}

/* ---- The whole ---- */

static void
forget_all(bw_scene *scene)
{
    scene->calling++;
    for (uint32_t i = 0; i < scene->observer_count; i++) {
        const bw_scene_observer *observer = &scene->observers[i];

        if (observer->reset)
            observer->reset(observer->user);
        for (uint32_t k = scene->record_count;
             !observer->reset && observer->vanishing && --k > 0;) {
            if (scene->records[k].flags & BW_RECORD_ALIVE)
                observer->vanishing(observer->user, scene->records[k].entity);
        }
    }
    scene->calling--;
    for (uint32_t i = 1; i < scene->record_count; i++) {
        bw_record *record = &scene->records[i];

        bw_record_forget_writes(scene, record);
        *record = (bw_record){ .id = record->id,
                               .definitions = record->definitions,
                               .settings = record->settings,
                               .referrers = record->referrers,
                               .last_wire = record->last_wire };
    }
    scene->free_record = scene->strays.count = scene->differing.count = 0;
}

static void
place_all(bw_scene *scene)
{
    for (uint32_t top = 1; top < scene->record_count; top++) {
        for (uint32_t at = scene->records[top].parent ? 0 : top; at;) {
            bw_record *record = &scene->records[at];
            const bool wanted = record->flags & BW_RECORD_WANTED;

            bw_record_read_transform(scene, at);
            if (wanted && !(record->flags & BW_RECORD_POSITIONED))
                record->placed = bw_transform_apply(
                    record->parent ? scene->records[record->parent].placed : BW_IDENTITY,
                    record->local);
            at = bw_record_walk(scene, top, at, wanted);
        }
    }
}

/* Observers hear only of entities that the save has and the bricks still want. bw_scene_loaded()
   sees to the rest. */
static void
settle(loader *self)
{
    bw_scene *scene = self->scene;

    for (uint32_t number = 1; number <= self->row_count; number++) {
        const uint32_t parent = self->records[self->parents[number]];

        if (self->records[number] && parent &&
            (scene->records[parent].id || (scene->records[parent].flags & BW_RECORD_DEFINED)))
            bw_record_adopt(scene, self->records[number], parent);
    }
    bw_adopt_order(scene, &self->roots, &self->order);
    bw_scene_find_wanted(scene);
    place_all(scene);
    for (uint32_t i = 1; i < scene->record_count; i++) {
        bw_record *record = &scene->records[i];
        const bool alive = record->flags & BW_RECORD_ALIVE,
                   wanted = record->flags & BW_RECORD_WANTED;

        record->flags =
            (record->flags & ~(uint32_t)BW_RECORD_TOUCHED) | (alive && !wanted ? BW_RECORD_NEW : 0);
        self->patched |= alive != wanted;
    }
    scene->behind = self->patched;
    for (uint32_t i = 1; i < scene->record_count; i++) {
        const bw_entity_id entity = scene->records[i].entity;

        if ((scene->records[i].flags & (BW_RECORD_ALIVE | BW_RECORD_NEW)) == BW_RECORD_ALIVE)
            BW_TELL(scene, appeared, entity);
    }
}

static bw_result
read_bricks(loader *self)
{
    bw_scene *scene = self->scene;

    for (uint32_t left = bw_load_count(self->reader); left > 0; left--) {
        const char *name = bw_load_text(self->reader);
        const uint32_t brick = bw_find_brick(scene, name);

        if (!brick)
            return bw_fail(&scene->error, BW_ERROR_NOT_FOUND,
                           "The save has the brick \"%s\", which has not been added", name);
        if (!bw_indexes_add(&scene->allocator, &self->roots, brick))
            return bw_scene_out_of_memory(scene);
    }
    return bw_order_bricks(scene, &self->roots, &self->order);
}

static bw_result
read_scene(loader *self)
{
    bw_scene *scene = self->scene;

    self->patched = bw_load_wide(self->reader) != bw_scene_fingerprint(scene);

    const bw_result result = read_bricks(self);
    if (result != BW_OK)
        return result;
    self->row_count = bw_load_count(self->reader);
    self->records =
        bw_arena_allocate(&self->passing, 2 * (size_t)self->row_count + 2, sizeof *self->records);
    if (!self->records || !bw_reserve_records(scene, self->row_count))
        return bw_scene_out_of_memory(scene);
    self->parents = self->records + self->row_count + 1;
    if (self->apply)
        forget_all(scene);
    for (uint32_t number = 1; number <= self->row_count; number++)
        read_row(self, number);
    read_free_records(self);
    if (self->apply)
        settle(self);
    return self->out_of_memory ? bw_scene_out_of_memory(scene) : BW_OK;
}

bw_result
bw_scene_load(void *user, bw_save_reader *reader, bool apply, bw_error *error)
{
    bw_scene *scene = user;
    loader self = {
        .scene = scene, .reader = reader, .apply = apply, .passing.allocator = scene->allocator
    };

    if (!reader)
        return bw_fail(error, BW_ERROR_NOT_FOUND, "The save is of a world that had no scene");
    if (scene->calling > 0 || scene->switching)
        return bw_fail(error, BW_ERROR_BUSY, "This cannot be done from inside a callback");
    scene->switching = true;

    const bw_result result = read_scene(&self);
    scene->switching = false;
    /* Its records name the entities of a world that is gone. */
    if (apply && !self.parents)
        forget_all(scene);
    bw_indexes_release(&scene->allocator, &self.roots);
    bw_indexes_release(&scene->allocator, &self.order);
    bw_arena_release(&self.passing);
    if (result != BW_OK)
        *error = scene->error;
    return result;
}

/* A variable that its tree had written counts as written before the new values are handed out. */
static bool
keep_differing(bw_scene *scene)
{
    bool kept = true;

    for (uint32_t i = 0; i + 1 < scene->differing.count; i += 2) {
        const uint32_t index = scene->differing.items[i];
        const bw_scene_key *key = bw_symbols_at(&scene->keys, scene->differing.items[i + 1]);
        bw_value held;

        if (bw_agent_get(scene->world, bw_entity_of(scene, index), key->variable, &held) == BW_OK)
            kept &= bw_record_write(scene, index, key, held) == BW_OK;
    }
    return kept;
}

/* Observers have read them before the entities that a patch adds or takes away had come or gone. */
static void
tell_of_references(bw_scene *scene)
{
    for (uint32_t i = 1; i < scene->record_count; i++) {
        const bw_type_body *type = bw_type_body_of(scene, scene->records[i].type);
        const bw_entity_id entity = bw_entity_of(scene, i);

        for (uint32_t k = 0; k < type->property_count && bw_record_of(scene, entity); k++) {
            const bw_property_id property = { type->properties[k].key->symbol.index };

            if (type->properties[k].key->kind == BW_VALUE_ENTITY)
                BW_TELL(scene, changed, entity, property, (bw_entity_id){ 0 });
        }
    }
}

bw_result
bw_scene_loaded(void *user)
{
    bw_scene *scene = user;

    for (uint32_t i = 0; i + 1 < scene->strays.count; i += 2)
        bw_entity_destroy(scene->world,
                          (bw_entity_id){ scene->strays.items[i], scene->strays.items[i + 1] });
    if (!scene->behind)
        return BW_OK;
    scene->behind = false;
    scene->switching = true;

    const bool kept = keep_differing(scene);
    const bw_result result = bw_scene_catch_up(scene);
    tell_of_references(scene);
    scene->switching = false;
    return kept ? result : bw_scene_out_of_memory(scene);
}
