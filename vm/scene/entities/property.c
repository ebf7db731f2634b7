/* Reading and writing properties, and keeping them in step with the variables of agents. */
#include "scene/scene_private.h"

static bool
read_variable(const bw_scene *scene, const bw_record *record, const bw_type_property *property,
              bw_value *out)
{
    return property->mirrored && property->key->variable.index &&
           bw_agent_get(scene->world, record->entity, property->key->variable, out) == BW_OK;
}

static bw_result
write_variable(bw_scene *scene, uint32_t index, const bw_type_property *property)
{
    bw_value value;

    if (!property->key->variable.index)
        return BW_OK;
    if (bw_composed_value(scene, index, property, false, &value) != BW_OK ||
        bw_agent_set(scene->world, scene->records[index].entity, property->key->variable, value) ==
            BW_ERROR_MEMORY)
        return bw_scene_out_of_memory(scene);
    return BW_OK;
}

bool
bw_variable_differs(bw_scene *scene, uint32_t index, const bw_type_property *property,
                    bw_value *held)
{
    bw_value composed;

    return read_variable(scene, &scene->records[index], property, held) &&
           (bw_composed_value(scene, index, property, false, &composed) != BW_OK ||
            !bw_same_value(scene->world, property->key, *held, composed));
}

/* The VM does not tell of writes, so a variable counts as written if it differs. */
bw_result
bw_record_collect(bw_scene *scene, uint32_t index)
{
    const bw_record *record = &scene->records[index];
    const bw_type_body *type = bw_type_body_of(scene, record->type);
    bw_result result = BW_OK;

    for (uint32_t i = BW_KEY_GROUP; result == BW_OK && i < type->property_count; i++) {
        const bw_type_property *property = &type->properties[i];
        bw_value held;

        if (bw_variable_differs(scene, index, property, &held))
            result = bw_record_write(scene, index, property->key, held);
    }
    return result;
}

static bw_result
start_tree(bw_scene *scene, uint32_t index, bw_tree_id tree)
{
    const bw_entity_id entity = scene->records[index].entity;

    if (tree.index == scene->records[index].tree.index)
        return BW_OK;

    const bw_result result = tree.index ? bw_agent_swap(scene->world, entity, tree)
                                        : bw_agent_stop(scene->world, entity);
    if (result != BW_OK)
        return bw_fail(&scene->error, result, "%s", bw_world_error(scene->world));
    scene->records[index].tree = tree;
    return BW_OK;
}

bw_result
bw_record_deliver(bw_scene *scene, uint32_t index)
{
    const bw_type_body *type = bw_type_body_of(scene, scene->records[index].type);
    bw_value tree, group;

    bw_composed_value(scene, index, &type->properties[BW_KEY_TREE - 1], false, &tree);

    bw_result result = start_tree(scene, index, tree.tree);
    if (result != BW_OK || tree.tree.index == 0)
        return result;
    bw_composed_value(scene, index, &type->properties[BW_KEY_GROUP - 1], false, &group);
    if (bw_agent_set_group(scene->world, scene->records[index].entity, (uint32_t)group.integer) ==
        BW_ERROR_MEMORY)
        return bw_scene_out_of_memory(scene);
    for (uint32_t i = BW_KEY_GROUP; result == BW_OK && i < type->property_count; i++)
        result = write_variable(scene, index, &type->properties[i]);
    return result;
}

static bw_result
find_property(bw_scene *scene, uint32_t index, bw_property_id id, const bw_type_property **out)
{
    if (!index)
        return bw_scene_refuse_stale(scene);
    *out = bw_type_find_key(bw_type_body_of(scene, scene->records[index].type), id.index);
    return *out ? BW_OK
                : bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "The entity has no such property");
}

bw_result
bw_scene_get(bw_scene *scene, bw_entity_id entity, bw_property_id id, bw_value *out)
{
    const uint32_t index = bw_record_of(scene, entity);
    const bw_record *record = &scene->records[index];
    const bw_type_property *property = NULL;
    const bw_result found = find_property(scene, index, id, &property);

    if (!property)
        return found;
    if (id.index == BW_KEY_POSITION)
        out->vec3 = record->local.pose.position;
    else if (id.index <= BW_KEY_SCALE)
        out->number = id.index == BW_KEY_SCALE ? record->local.scale : record->local.pose.heading;
    else if (!read_variable(scene, record, property, out))
        return bw_composed_value(scene, index, property, false, out);
    else if (property->key->is_list && property->key->kind == BW_VALUE_ENTITY)
        return bw_drop_absent(scene, out);
    return BW_OK;
}

static bw_result
set_transform(bw_scene *scene, uint32_t index, uint32_t key, bw_value value)
{
    bw_record *record = &scene->records[index];
    bw_transform local = record->local;

    if (key == BW_KEY_POSITION)
        local.pose.position = value.vec3;
    else if (key == BW_KEY_ROTATION)
        local.pose.heading = value.number;
    else
        local.scale = value.number;
    if (!bw_pose_is_finite(local.pose) || !isfinite(local.scale) || local.scale <= 0)
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                       "A place must be finite, and a scale above 0");
    record->local = local;
    record->flags |= (uint32_t)BW_RECORD_POSITIONED << (key - BW_KEY_POSITION);
    bw_record_place(scene, index);
    bw_record_tell_moved(scene, index);
    return BW_OK;
}

bool
bw_property_accepts(const bw_world *world, const bw_type_property *property, bw_value value)
{
    const bw_scene_key *key = property->key;

    if (key->is_list && value.list.count > 0 && !value.list.items && !value.list.pooled)
        return false;
    for (uint32_t i = 0; i < (key->is_list ? value.list.count : 1); i++) {
        const bw_value item = key->is_list ? bw_list_item(world, value.list, i) : value;

        if ((key->kind == BW_VALUE_ENUM && (uint32_t)item.integer >= property->value_count) ||
            (key->kind == BW_VALUE_STRING && item.string.length > 0 && !item.string.text))
            return false;
    }
    return true;
}

/* A swap from inside a callback would wait, and the variables would go to the old tree. */
static bw_result
prepare_tree(bw_scene *scene, uint32_t index, bw_tree_id tree)
{
    bw_result result = bw_scene_require_rest(scene);

    /* The write comes first, so that the one that counts has its room and cannot fail. */
    if (result == BW_OK)
        result = bw_record_collect(scene, index);
    if (result == BW_OK)
        result = bw_record_write(scene, index, scene->own[BW_KEY_TREE - 1].key,
                                 (bw_value){ .tree = scene->records[index].tree });
    return result == BW_OK ? start_tree(scene, index, tree) : result;
}

bw_result
bw_scene_set(bw_scene *scene, bw_entity_id entity, bw_property_id id, bw_value value,
             bw_entity_id by)
{
    const uint32_t index = bw_record_of(scene, entity);
    const bw_type_property *property = NULL;
    bw_result result = find_property(scene, index, id, &property);
    bw_value old;

    if (!property)
        return result;
    if (id.index <= BW_KEY_SCALE)
        return set_transform(scene, index, id.index, value);
    if (!bw_property_accepts(scene->world, property, value))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "The value does not fit the property");

    /* Reading the old list could overwrite the new one, which may have come from a read. */
    const bool same = !property->key->is_list && bw_scene_get(scene, entity, id, &old) == BW_OK &&
                      bw_same_value(scene->world, property->key, old, value);
    if (id.index == BW_KEY_TREE)
        result = prepare_tree(scene, index, value.tree);
    if (result == BW_OK && bw_record_of(scene, entity))
        result = bw_record_write(scene, index, property->key, value);
    if (result != BW_OK || !bw_record_of(scene, entity))
        return result;
    if (id.index > BW_KEY_GROUP)
        result = write_variable(scene, index, property);
    else if (id.index == BW_KEY_TREE)
        result = bw_record_deliver(scene, index);
    else
        result = bw_agent_set_group(scene->world, entity, (uint32_t)value.integer);
    if (!same)
        BW_TELL(scene, changed, entity, id, by);
    return result;
}
