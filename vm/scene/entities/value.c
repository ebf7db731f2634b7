/* Which setting wins, what it holds, and the copies of what is written at run time. */
#include "scene/scene_private.h"

#include <string.h>

/* Its items and text follow it in the same block. */
typedef struct {
    bw_setting setting;
    size_t size;
} written;

/* The list has the latest first, which settles a tie within one brick. */
const bw_setting *
bw_winning_setting(const bw_record *record, uint32_t key, bool other)
{
    const bw_setting *winner = NULL;
    uint32_t highest = 0;

    for (const bw_setting *setting = record->settings; setting; setting = setting->next) {
        if (setting->key != key)
            continue;
        if (!setting->brick)
            return setting;

        const uint32_t rank = other ? setting->brick->other_rank : setting->brick->rank;
        if (rank > highest) {
            highest = rank;
            winner = setting;
        }
    }
    return winner;
}

static bw_value
resolve(const bw_scene *scene, bw_value_kind kind, bw_value stored, bool from_brick)
{
    bw_value value;

    memset(&value, 0, sizeof value);
    if (kind == BW_VALUE_ENTITY && from_brick)
        value.entity = bw_entity_of(scene, (uint32_t)stored.integer);
    else if (kind == BW_VALUE_TREE && from_brick && *stored.string.text)
        value.tree = bw_world_find_tree(scene->world, stored.string.text);
    else if (kind == BW_VALUE_ENTITY ? bw_entity_exists(scene->world, stored.entity)
                                     : kind != BW_VALUE_TREE || !from_brick)
        value = stored;
    return value;
}

static bw_result
resolve_list(bw_scene *scene, bw_value_kind kind, bw_value *list, bool from_brick)
{
    uint32_t kept = 0;

    if (!bw_reserve(&scene->allocator, &scene->scratch, &scene->scratch_capacity, list->list.count,
                    sizeof *scene->scratch))
        return bw_scene_out_of_memory(scene);
    for (uint32_t i = 0; i < list->list.count; i++) {
        const bw_value item =
            resolve(scene, kind, bw_list_item(scene->world, list->list, i), from_brick);

        if (kind != BW_VALUE_ENTITY || item.entity.generation)
            scene->scratch[kept++] = item;
    }
    list->list = (bw_list){ scene->scratch, kept, 0 };
    return BW_OK;
}

bw_result
bw_drop_absent(bw_scene *scene, bw_value *list)
{
    return resolve_list(scene, BW_VALUE_ENTITY, list, false);
}

bw_result
bw_composed_value(bw_scene *scene, uint32_t index, const bw_type_property *property, bool other,
                  bw_value *out)
{
    const bw_scene_key *key = property->key;
    const bw_setting *setting =
        bw_winning_setting(&scene->records[index], key->symbol.index, other);
    const bool from_brick = !setting || setting->brick;

    *out = setting ? setting->value : property->initial;
    if (key->kind != BW_VALUE_ENTITY && key->kind != BW_VALUE_TREE)
        return BW_OK;
    if (key->is_list)
        return resolve_list(scene, key->kind, out, from_brick);
    *out = resolve(scene, key->kind, *out, from_brick);
    return BW_OK;
}

static bool
same_item(bw_value_kind kind, bw_value one, bw_value other)
{
    switch (kind) {
    case BW_VALUE_BOOL:
        return one.boolean == other.boolean;
    case BW_VALUE_FLOAT:
        return one.number == other.number;
    case BW_VALUE_STRING:
        return one.string.length == other.string.length &&
               (one.string.length == 0 ||
                memcmp(one.string.text, other.string.text, one.string.length) == 0);
    case BW_VALUE_VEC3:
        return one.vec3.x == other.vec3.x && one.vec3.y == other.vec3.y &&
               one.vec3.z == other.vec3.z;
    case BW_VALUE_ENTITY:
        return bw_same_entity(one.entity, other.entity);
    default:
        return one.integer == other.integer;
    }
}

/* The place of the next item that is not a destroyed entity. */
static uint32_t
skip_absent(const bw_world *world, const bw_scene_key *key, bw_list list, uint32_t at)
{
    while (key->kind == BW_VALUE_ENTITY && at < list.count &&
           !bw_entity_exists(world, bw_list_item(world, list, at).entity))
        at++;
    return at;
}

bool
bw_same_value(const bw_world *world, const bw_scene_key *key, bw_value one, bw_value other)
{
    if (!key->is_list)
        return same_item(key->kind, one, other);
    for (uint32_t i = 0, k = 0;; i++, k++) {
        i = skip_absent(world, key, one.list, i);
        k = skip_absent(world, key, other.list, k);
        if (i == one.list.count || k == other.list.count)
            return i == one.list.count && k == other.list.count;
        if (!same_item(key->kind, bw_list_item(world, one.list, i),
                       bw_list_item(world, other.list, k)))
            return false;
    }
}

static written *
copy_value(bw_scene *scene, const bw_scene_key *key, bw_value value)
{
    const uint32_t count = key->is_list ? value.list.count : 1;
    size_t size = sizeof(written) + (key->is_list ? count * sizeof value : 0);

    for (uint32_t i = 0; key->kind == BW_VALUE_STRING && i < count; i++)
        size +=
            (key->is_list ? bw_list_item(scene->world, value.list, i) : value).string.length + 1U;

    written *copy = bw_allocate(&scene->allocator, 1, size);
    if (!copy)
        return NULL;

    bw_value *items = key->is_list ? (bw_value *)(copy + 1) : &copy->setting.value;
    char *text = key->is_list ? (char *)(items + count) : (char *)(copy + 1);
    copy->size = size;
    copy->setting.value.list = (bw_list){ items, count, 0 };
    for (uint32_t i = 0; i < count; i++) {
        items[i] = key->is_list ? bw_list_item(scene->world, value.list, i) : value;
        if (key->kind != BW_VALUE_STRING)
            continue;
        if (items[i].string.length > 0)
            memcpy(text, items[i].string.text, items[i].string.length);
        items[i].string.text = text;
        text += items[i].string.length + 1U;
    }
    return copy;
}

static void
drop(bw_scene *scene, bw_setting **link)
{
    written *old = (written *)*link;

    *link = old->setting.next;
    bw_release(&scene->allocator, old, 1, old->size);
}

bw_result
bw_record_write(bw_scene *scene, uint32_t index, const bw_scene_key *key, bw_value value)
{
    bw_setting **link = &scene->records[index].settings;

    while (*link && ((*link)->brick || (*link)->key != key->symbol.index))
        link = &(*link)->next;
    if (*link && !key->is_list && key->kind != BW_VALUE_STRING) {
        (*link)->value = value;
        return BW_OK;
    }

    /* Copied first, as the value may be the old one. */
    written *copy = copy_value(scene, key, value);
    if (!copy)
        return bw_scene_out_of_memory(scene);
    if (*link)
        drop(scene, link);
    copy->setting.next = *link;
    copy->setting.record = index;
    copy->setting.key = key->symbol.index;
    *link = &copy->setting;
    return BW_OK;
}

void
bw_record_forget_writes(bw_scene *scene, bw_record *record)
{
    for (bw_setting **link = &record->settings; *link;) {
        if ((*link)->brick)
            link = &(*link)->next;
        else
            drop(scene, link);
    }
}
