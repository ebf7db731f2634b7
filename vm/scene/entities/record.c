/* Records by id, their hierarchy, and what the host can ask of them. */
#include "scene/bricks/format.h"

#include <string.h>

bool
bw_reserve_records(bw_scene *scene, size_t more)
{
    return bw_reserve(&scene->allocator, &scene->records, &scene->record_capacity,
                      scene->record_count + more, sizeof *scene->records) &&
           bw_hash_reserve(&scene->ids, &scene->allocator, more);
}

static uint32_t
find_hashed(const bw_scene *scene, const char *id, uint32_t hash)
{
    uint32_t probe = 0, index;

    while ((index = bw_hash_next(&scene->ids, hash, &probe)) &&
           strcmp(scene->records[index].id, id) != 0)
        continue;
    return index;
}

uint32_t
bw_find_record(const bw_scene *scene, const char *id)
{
    return id ? find_hashed(scene, id, bw_hash_text(id)) : 0;
}

uint32_t
bw_intern_record(bw_scene *scene, const char *id)
{
    const uint32_t hash = bw_hash_text(id);
    const uint32_t known = find_hashed(scene, id, hash);

    if (known)
        return known;
    scene->records[scene->record_count].id = id;
    bw_hash_insert(&scene->ids, hash, scene->record_count);
    return scene->record_count++;
}

static void
leave_parent(bw_record *records, uint32_t index)
{
    bw_record *record = &records[index], *parent = &records[record->parent];

    if (record->parent == 0)
        return;
    records[record->next ? record->next : parent->first_child].previous = record->previous;
    if (parent->first_child == index)
        parent->first_child = record->next;
    else
        records[record->previous].next = record->next;
    record->parent = record->next = record->previous = 0;
}

/* The order of the records keeps that of the children free of the history of switches. */
void
bw_record_adopt(bw_scene *scene, uint32_t index, uint32_t parent)
{
    bw_record *records = scene->records, *record = &records[index];

    leave_parent(records, index);
    if (parent == 0)
        return;

    const uint32_t first = records[parent].first_child, hint = scene->last_adopted;
    record->parent = parent;
    scene->last_adopted = index;
    if (first == 0 || index < first) {
        record->next = first;
        record->previous = first ? records[first].previous : index;
        records[parent].first_child = index;
        if (first)
            records[first].previous = index;
        return;
    }

    /* A brick's children come in order, so each is near the last, however many lie beyond. */
    const uint32_t last = records[first].previous;
    uint32_t before = last > index && hint != index && records[hint].parent == parent ? hint : last;
    while (before > index)
        before = records[before].previous;
    while (records[before].next && records[before].next < index)
        before = records[before].next;
    record->previous = before;
    record->next = records[before].next;
    records[before].next = index;
    records[record->next ? record->next : first].previous = index;
}

uint32_t
bw_record_walk(const bw_scene *scene, uint32_t top, uint32_t at, bool descend)
{
    if (descend && scene->records[at].first_child)
        return scene->records[at].first_child;
    while (at != top && at != 0 && !scene->records[at].next)
        at = scene->records[at].parent;
    return at == top ? 0 : scene->records[at].next;
}

bw_entity_id
bw_scene_find(const bw_scene *scene, const char *id)
{
    return bw_entity_of(scene, bw_find_record(scene, id));
}

static bw_entity_id
first_alive(const bw_scene *scene, uint32_t index)
{
    while (index && !(scene->records[index].flags & BW_RECORD_ALIVE))
        index = scene->records[index].next;
    return bw_entity_of(scene, index);
}

bool
bw_scene_describe(const bw_scene *scene, bw_entity_id entity, bw_entity_info *info)
{
    const uint32_t index = bw_record_of(scene, entity);
    const bw_record *record = &scene->records[index];
    const bw_definition *definition = record->definition;
    const char *id = record->id ? record->id : "";

    *info = (bw_entity_info){ 0 };
    if (index)
        *info = (bw_entity_info){ .id = id,
                                  .name = definition && *definition->name ? definition->name : id,
                                  .brick = definition ? definition->brick->name : NULL,
                                  .type = { record->type },
                                  .parent = bw_entity_of(scene, record->parent),
                                  .first_child = first_alive(scene, record->first_child),
                                  .next_sibling = first_alive(scene, record->next) };
    return index != 0;
}

bw_entity_id
bw_scene_next(const bw_scene *scene, bw_entity_type_id type, bw_entity_id previous)
{
    /* By its slot alone, so that a loop may destroy what it finds. */
    uint32_t index = previous.generation && previous.slot < scene->slot_capacity
                         ? scene->by_slot[previous.slot]
                         : 0;

    while (++index < scene->record_count) {
        const bw_record *record = &scene->records[index];

        if ((record->flags & BW_RECORD_ALIVE) &&
            (type.index == 0 || bw_type_extends(scene, record->type, type.index)))
            return record->entity;
    }
    return (bw_entity_id){ 0 };
}

bool
bw_scene_is(const bw_scene *scene, bw_entity_id entity, bw_entity_type_id type)
{
    return bw_type_extends(scene, scene->records[bw_record_of(scene, entity)].type, type.index);
}

bool
bw_scene_get_block(const bw_scene *scene, bw_entity_id entity, bw_block *block)
{
    const bw_definition *definition = scene->records[bw_record_of(scene, entity)].definition;

    if (!definition || !definition->block)
        return false;
    bw_read_block_row(&(bw_reader){ .at = definition->block, .end = definition->brick->end },
                      block);
    return true;
}
