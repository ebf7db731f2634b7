/* Hot reload of a program's entity types and bricks. Entities keep their ids and what the game has
   written, and observers hear only of what has changed. */
#include "core/program/program.h"
#include "scene/bricks/format.h"
#include "scene/save.h"

/* For each live record, a hash of what it is, the number of its values, and the key and a hash of
   each. */
typedef struct {
    bw_indexes hashes;
    uint32_t *starts; /* By record, plus 1. */
    bw_entity_id *entities;
    uint32_t count;
} likeness;

typedef struct {
    bw_scene *scene;
    bw_pack *old;
    bw_arrival_set arrivals;
    bw_indexes roots, order;
    likeness before;
    bw_arena passing;
} replacement;

/* ---- What entities look like ---- */

static uint32_t
mix(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

static uint32_t
mix_bytes(uint32_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = mix(hash, ((const uint8_t *)bytes)[i]);
    return mix(hash, (uint32_t)size);
}

static uint32_t
hash_make(const bw_scene *scene, uint32_t index)
{
    const bw_record *record = &scene->records[index];
    uint32_t hash = 1;

    for (uint32_t each = record->type; each; each = bw_type_body_of(scene, each)->base)
        hash = mix(hash, each);
    if (!record->definition || !record->definition->block)
        return hash;

    bw_reader reader = { .at = record->definition->block, .end = record->definition->brick->end };
    bw_block block;
    bw_read_block_row(&reader, &block);
    return mix_bytes(hash, record->definition->block,
                     (size_t)(reader.at - record->definition->block));
}

static uint32_t
hash_value(bw_scene *scene, uint32_t index, const bw_type_property *property)
{
    static const size_t sizes[] = { [BW_VALUE_BOOL] = sizeof(bool),
                                    [BW_VALUE_INT] = 4,
                                    [BW_VALUE_FLOAT] = 4,
                                    [BW_VALUE_VEC3] = 12,
                                    [BW_VALUE_ENTITY] = 8,
                                    [BW_VALUE_TREE] = 4,
                                    [BW_VALUE_ENUM] = 4 };
    const bw_scene_key *key = property->key;
    uint32_t hash = 1;
    bw_value value;

    if (bw_composed_value(scene, index, property, false, &value) != BW_OK)
        return 0;
    for (uint32_t i = 0; i < (key->is_list ? value.list.count : 1); i++) {
        const bw_value item = key->is_list ? value.list.items[i] : value;

        hash = key->kind == BW_VALUE_STRING ? mix_bytes(hash, item.string.text, item.string.length)
                                            : mix_bytes(hash, &item, sizes[key->kind]);
    }
    return hash;
}

static bw_result
take_likeness(replacement *self)
{
    bw_scene *scene = self->scene;
    likeness *before = &self->before;
    bool taken;

    before->count = scene->record_count;
    before->starts = bw_arena_allocate(&self->passing, before->count, sizeof *before->starts);
    before->entities = bw_arena_allocate(&self->passing, before->count, sizeof *before->entities);
    taken = before->starts && before->entities;
    for (uint32_t i = 1; taken && i < before->count; i++) {
        const bw_type_body *type = bw_type_body_of(scene, scene->records[i].type);

        if (!(scene->records[i].flags & BW_RECORD_ALIVE))
            continue;
        before->starts[i] = before->hashes.count + 1;
        before->entities[i] = scene->records[i].entity;
        taken =
            bw_record_collect(scene, i) == BW_OK &&
            bw_indexes_add(&scene->allocator, &before->hashes, hash_make(scene, i)) &&
            bw_indexes_add(&scene->allocator, &before->hashes, type->property_count - BW_KEY_SCALE);
        for (uint32_t k = BW_KEY_SCALE; taken && k < type->property_count; k++)
            taken = bw_indexes_add(&scene->allocator, &before->hashes,
                                   type->properties[k].key->symbol.index) &&
                    bw_indexes_add(&scene->allocator, &before->hashes,
                                   hash_value(scene, i, &type->properties[k]));
    }
    return taken ? BW_OK : bw_scene_out_of_memory(scene);
}

/* `values` are the `count` that it had. A property that is new counts only if a brick sets it. */
static bool
has_changed(bw_scene *scene, uint32_t index, const bw_type_property *property,
            const uint32_t *values, uint32_t count)
{
    const uint32_t key = property->key->symbol.index;
    const bw_setting *setting = scene->records[index].settings;

    for (const uint32_t *value = values; value < values + 2 * (size_t)count; value += 2) {
        if (value[0] == key)
            return value[1] != hash_value(scene, index, property);
    }
    while (setting && setting->key != key)
        setting = setting->next;
    return setting != NULL;
}

/* One whose type or shape has changed is told of as gone and as new, though it keeps its id. */
static void
tell_of_changes(const replacement *self, uint32_t index)
{
    bw_scene *scene = self->scene;
    const bw_entity_id entity = self->before.entities[index];
    const uint32_t *hashes = self->before.hashes.items + self->before.starts[index] - 1;
    const bw_type_body *type = bw_type_body_of(scene, scene->records[index].type);

    if (*hashes != hash_make(scene, index)) {
        BW_TELL(scene, vanishing, entity);
        BW_TELL(scene, appeared, entity);
        return;
    }
    for (uint32_t k = BW_KEY_SCALE; k < type->property_count && bw_record_of(scene, entity); k++) {
        const bw_property_id property = { type->properties[k].key->symbol.index };

        if (has_changed(scene, index, &type->properties[k], hashes + 2, hashes[1]))
            BW_TELL(scene, changed, entity, property, (bw_entity_id){ 0 });
    }
}

/* ---- Exchanging the old for the new ---- */

static bw_brick_name *
brick_name(const bw_scene *scene, uint32_t index)
{
    return bw_symbols_at(&scene->bricks, index);
}

/* The load order with the new bricks, which stand in for the old only while it is worked out. */
static bw_result
try_order(replacement *self)
{
    bw_scene *scene = self->scene;
    const bw_arrivals *bricks = &self->arrivals.bricks;
    bw_known_brick **kept =
        bw_arena_allocate(&self->passing, scene->bricks.count + 1U, sizeof(bw_known_brick *));
    bool listed = true;

    if (!kept)
        return bw_scene_out_of_memory(scene);
    for (uint32_t i = 1; i <= scene->bricks.count; i++) {
        kept[i] = brick_name(scene, i)->brick;
        if (brick_name(scene, i)->pack == self->old)
            brick_name(scene, i)->brick = NULL;
    }
    for (uint32_t i = 0; i < bricks->count; i++) {
        bw_brick_name *name = brick_name(scene, bricks->items[i].name);

        name->brick = name->brick ? name->brick : bricks->items[i].brick;
    }
    for (uint32_t i = 0; i < scene->roots.count; i++) {
        if (bw_brick_at(scene, scene->roots.items[i]))
            listed &= bw_indexes_add(&scene->allocator, &self->roots, scene->roots.items[i]);
    }

    const bw_result result =
        listed ? bw_order_bricks(scene, &self->roots, &self->order) : bw_scene_out_of_memory(scene);
    for (uint32_t i = 1; i <= scene->bricks.count; i++)
        brick_name(scene, i)->brick = kept[i];
    return result;
}

/* `old` is its declaration until now, if it is of an enum. */
static void
rename_write(const bw_scene *scene, bw_setting *setting, const bw_type_property *old)
{
    const bw_symbol *was = bw_symbols_at(&scene->keys, setting->key);
    const bw_scene_key *key = bw_find_heir_key(scene, was->key.name, was->key.detail);
    const bw_type_property *now = old ? bw_declaration_of_key(scene, key->symbol.index) : NULL;
    bw_value *items = key->is_list ? (bw_value *)setting->value.list.items : &setting->value;

    setting->key = key->symbol.index;
    for (uint32_t i = 0; i < (key->is_list ? setting->value.list.count : 1); i++) {
        if (key->kind == BW_VALUE_TREE)
            items[i].tree = bw_find_heir_tree(scene, bw_tree_get_name(scene->world, items[i].tree));
        else if (now)
            items[i].integer = bw_find_heir_choice(
                scene, now,
                (uint32_t)items[i].integer < old->value_count ? old->values[items[i].integer] : "");
    }
}

/* What the game has written goes by names. */
static void
rename_writes(const bw_scene *scene, const bw_type_property *const *before)
{
    for (uint32_t i = 1; i < scene->record_count; i++) {
        for (bw_setting *setting = scene->records[i].settings; setting; setting = setting->next) {
            if (!setting->brick)
                rename_write(scene, setting, before[setting->key]);
        }
    }
}

static void
withdraw(bw_scene *scene, const bw_pack *old)
{
    for (uint32_t i = 1; i <= scene->types.count; i++) {
        bw_scene_type *type = bw_symbols_at(&scene->types, i);

        type->body = type->pack == old ? NULL : type->body;
    }
    for (uint32_t i = 1; i <= scene->bricks.count; i++)
        brick_name(scene, i)->brick =
            brick_name(scene, i)->pack == old ? NULL : brick_name(scene, i)->brick;
    for (uint32_t i = 1; i < scene->record_count; i++) {
        bw_record *record = &scene->records[i];

        for (bw_setting **link = &record->settings; *link;) {
            if ((*link)->brick)
                *link = (*link)->next;
            else
                link = &(*link)->next;
        }
        record->definitions = NULL;
        record->referrers = NULL;
        record->last_wire = 0;
    }
    memset(scene->wires, 0, scene->wire_capacity * sizeof *scene->wires);
    memset(scene->wire_index.slots, 0,
           scene->wire_index.capacity * sizeof *scene->wire_index.slots);
    scene->wire_count = scene->wire_index.count = 0;
    for (uint32_t i = 1; i <= scene->bricks.count; i++) {
        if (bw_brick_at(scene, i))
            bw_enter_brick(scene, bw_brick_at(scene, i));
    }
}

/* False if memory runs out. */
static bool
move_ids_out(bw_scene *scene, const bw_program *program)
{
    for (uint32_t i = 1; i < scene->record_count; i++) {
        const char *id = scene->records[i].id;

        if ((uintptr_t)id < (uintptr_t)program->sections ||
            (uintptr_t)id >= (uintptr_t)program->bytes_end)
            continue;
        if (!(id = bw_arena_copy(&scene->arena, id)))
            return false;
        scene->records[i].id = id;
    }
    return true;
}

/* A replaced program stands for its successor, for as long as anybody else can name it. */
static void
release_replaced(bw_scene *scene)
{
    for (bw_pack **link = &scene->packs; *link;) {
        bw_program *program = (*link)->program;

        if ((*link)->successor && atomic_load(&program->references) == 1 &&
            move_ids_out(scene, program)) {
            *link = (*link)->next;
            bw_program_release(program);
        } else {
            link = &(*link)->next;
        }
    }
}

static bw_result
commit(replacement *self, bw_program *program, const bw_type_property *const *enums)
{
    bw_scene *scene = self->scene;
    const bw_arena old_arena = self->old->arena;

    withdraw(scene, self->old);
    bw_enter_arrivals(scene, &self->arrivals, program);
    bw_adopt_order(scene, &self->roots, &self->order);
    rename_writes(scene, enums);
    bw_scene_find_wanted(scene);

    const bw_result result = bw_scene_catch_up(scene);
    for (uint32_t i = 1; i < self->before.count; i++) {
        if (self->before.starts[i] && bw_record_of(scene, self->before.entities[i]))
            tell_of_changes(self, i);
    }
    if (result == BW_OK)
        release_replaced(scene);
    /* Its program stays for now, since the game may have to call again with it. */
    self->old->successor = self->arrivals.pack;
    self->old->arena.blocks = NULL;
    bw_arena_release(&(bw_arena){ old_arena.allocator, old_arena.blocks });
    return result;
}

static bw_result
run(replacement *self, bw_program *program)
{
    bw_scene *scene = self->scene;
    bw_result result = bw_read_arrivals(scene, program, self->old, &self->arrivals);

    if (result != BW_OK)
        return result;

    const bw_type_property **enums =
        bw_arena_allocate(&self->passing, scene->keys.count + 1U, sizeof(bw_type_property *));
    if (!enums) {
        bw_drop_arrivals(scene, &self->arrivals);
        return bw_scene_out_of_memory(scene);
    }
    for (uint32_t i = 1; i <= scene->keys.count; i++) {
        if (((const bw_scene_key *)bw_symbols_at(&scene->keys, i))->kind == BW_VALUE_ENUM)
            enums[i] = bw_declaration_of_key(scene, i);
    }
    result = try_order(self);
    if (result == BW_OK)
        result = take_likeness(self);
    if (result == BW_OK &&
        (result = bw_world_replace(scene->world, self->old->program, program)) != BW_OK)
        bw_fail(&scene->error, result, "%s", bw_world_error(scene->world));
    if (result == BW_OK)
        return commit(self, program, enums);
    bw_drop_arrivals(scene, &self->arrivals);
    return result;
}

static bw_result
finish_again(bw_scene *scene)
{
    bw_scene_find_wanted(scene);
    return bw_scene_catch_up(scene);
}

bw_result
bw_scene_replace(bw_scene *scene, bw_program *old, bw_program *program)
{
    replacement self = { .scene = scene,
                         .old = scene->packs,
                         .passing.allocator = scene->allocator };

    while (self.old && self.old->program != old)
        self.old = self.old->next;
    while (self.old && self.old->successor)
        self.old = self.old->successor;
    if (!self.old || !program)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND,
                       "The old program has not been added, or the new is missing");
    if (bw_scene_require_rest(scene) != BW_OK)
        return BW_ERROR_BUSY;
    scene->switching = true;

    const bw_result result =
        self.old->program == program ? finish_again(scene) : run(&self, program);
    scene->switching = false;
    bw_indexes_release(&scene->allocator, &self.roots);
    bw_indexes_release(&scene->allocator, &self.order);
    bw_indexes_release(&scene->allocator, &self.before.hashes);
    bw_arena_release(&self.passing);
    return result;
}
