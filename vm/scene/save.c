#include "scene/save.h"

#include "core/save/stream.h"

uint64_t
bw_scene_fingerprint(const bw_scene *scene)
{
    uint64_t sum = 0;

    for (const bw_pack *pack = scene->packs; pack; pack = pack->next) {
        const uint8_t *header_end = pack->program->sections;

        sum += pack->successor
                   ? 0
                   : bw_fetch_word(header_end - 4) | (uint64_t)bw_fetch_word(header_end - 8) << 32;
    }
    return sum;
}

static void
save_item(const bw_scene *scene, bw_saver *saver, const bw_scene_key *key, bw_value item)
{
    const bw_type_property *declared =
        key->kind == BW_VALUE_ENUM ? bw_declaration_of_key(scene, key->symbol.index) : NULL;

    switch (key->kind) {
    case BW_VALUE_BOOL:
        bw_save_word(saver, item.boolean);
        break;
    case BW_VALUE_FLOAT:
        bw_save_float(saver, item.number);
        break;
    case BW_VALUE_VEC3:
        bw_save_vec3(saver, item.vec3);
        break;
    case BW_VALUE_ENTITY:
        bw_save_entity(saver, item.entity);
        break;
    case BW_VALUE_STRING:
        bw_save_text(saver, item.string.text);
        break;
    case BW_VALUE_TREE:
        bw_save_text(saver, bw_tree_get_name(scene->world, item.tree));
        break;
    case BW_VALUE_ENUM:
        bw_save_text(saver, declared && (uint32_t)item.integer < declared->value_count
                                ? declared->values[item.integer]
                                : "");
        break;
    default:
        bw_save_word(saver, (uint32_t)item.integer);
    }
}

static void
save_key(bw_saver *saver, uint32_t what, const bw_scene_key *key)
{
    bw_save_word(saver, what);
    bw_save_text(saver, key->symbol.key.name);
    bw_save_text(saver, key->symbol.key.detail);
}

/* With no `saver`, it only says whether there are any. */
static bool
save_values(bw_scene *scene, bw_saver *saver, uint32_t index)
{
    const bw_record *record = &scene->records[index];
    const bw_type_body *type = bw_type_body_of(scene, record->type);
    const bool runs = (record->flags & BW_RECORD_ALIVE) && record->tree.index;

    for (const bw_setting *setting = record->settings; setting; setting = setting->next) {
        const bw_scene_key *key = setting->brick ? NULL : bw_symbols_at(&scene->keys, setting->key);

        if (!key)
            continue;
        if (!saver)
            return true;
        save_key(saver, BW_ROW_WRITTEN, key);
        if (key->is_list)
            bw_save_word(saver, setting->value.list.count);
        for (uint32_t i = 0; i < (key->is_list ? setting->value.list.count : 1); i++)
            save_item(scene, saver, key,
                      key->is_list ? setting->value.list.items[i] : setting->value);
    }
    for (uint32_t i = BW_KEY_GROUP; runs && i < type->property_count; i++) {
        bw_value held;

        if (!bw_variable_differs(scene, index, &type->properties[i], &held))
            continue;
        if (!saver)
            return true;
        save_key(saver, BW_ROW_DIFFERS, type->properties[i].key);
    }
    if (saver)
        bw_save_word(saver, BW_ROW_END);
    return false;
}

static void
save_transform(bw_saver *saver, bw_transform transform)
{
    bw_save_vec3(saver, transform.pose.position);
    bw_save_float(saver, transform.pose.heading);
    bw_save_float(saver, transform.scale);
}

static void
save_record(bw_scene *scene, bw_saver *saver, uint32_t index)
{
    const bw_record *record = &scene->records[index];
    const bw_symbol *type = bw_symbols_at(&scene->types, record->type);
    const uint32_t flags = record->flags;
    const uint32_t row = (flags & BW_RECORD_ALIVE ? BW_ROW_ALIVE : 0) |
                         ((flags & BW_RECORD_DEFINED) && !record->definition ? BW_ROW_SPAWNED : 0) |
                         (flags & BW_RECORD_DESTROYED ? BW_ROW_DESTROYED : 0) |
                         (flags & BW_RECORD_ATTACHED ? BW_ROW_ATTACHED : 0) |
                         (flags / BW_RECORD_POSITIONED * BW_ROW_POSITIONED & BW_ROW_TRANSFORM) |
                         ((flags & BW_RECORD_ALIVE) && record->tree.index ? BW_ROW_RUNS : 0) |
                         (save_values(scene, NULL, index) ? BW_ROW_VALUES : 0);

    bw_save_text(saver, record->id);
    bw_save_word(saver, row);
    if (row & BW_ROW_ALIVE)
        bw_save_entity(saver, record->entity);
    if (row & BW_ROW_RUNS)
        bw_save_text(saver, bw_tree_get_name(scene->world, record->tree));
    if (row & BW_ROW_SPAWNED)
        bw_save_text(saver, type ? type->key.name : NULL);
    if (row & (BW_ROW_SPAWNED | BW_ROW_ATTACHED))
        bw_save_word(saver, record->parent);
    if (row & BW_ROW_TRANSFORM) {
        save_transform(saver, record->local);
        save_transform(saver, record->placed);
    }
    if (row & BW_ROW_VALUES)
        save_values(scene, saver, index);
}

/* Free records go along, since their order decides that of what is spawned later. */
void
bw_scene_save(void *user, bw_saver *saver)
{
    bw_scene *scene = user;

    bw_save_wide(saver, bw_scene_fingerprint(scene));
    bw_save_word(saver, scene->roots.count);
    for (uint32_t i = 0; i < scene->roots.count; i++)
        bw_save_text(saver, bw_brick_at(scene, scene->roots.items[i])->name);
    bw_save_word(saver, scene->record_count - 1);
    for (uint32_t i = 1; i < scene->record_count; i++)
        save_record(scene, saver, i);
    for (uint32_t next = scene->free_record; next; next = scene->records[next].deletes)
        bw_save_word(saver, next);
    bw_save_word(saver, 0);
}
