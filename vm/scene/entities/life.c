/* How a record gets an entity, and what follows when the game spawns or destroys one. */
#include "scene/scene_private.h"

static bw_result
find_tree(bw_scene *scene, uint32_t index, bool other, bw_tree_id *tree)
{
    const bw_record *record = &scene->records[index];
    const bw_setting *setting = bw_winning_setting(record, BW_KEY_TREE, other);
    const bw_value value =
        setting ? setting->value
                : bw_type_body_of(scene, record->type)->properties[BW_KEY_TREE - 1].initial;

    if (setting && !setting->brick) {
        *tree = value.tree;
        return BW_OK;
    }
    *tree = *value.string.text ? bw_world_find_tree(scene->world, value.string.text)
                               : (bw_tree_id){ 0 };
    if (tree->index || !*value.string.text)
        return BW_OK;
    return bw_fail(&scene->error, BW_ERROR_NOT_FOUND,
                   "The entity \"%s\" runs the tree \"%s\", which no linked program has",
                   record->id ? record->id : "", value.string.text);
}

static bw_result
make_entity(bw_scene *scene, bw_tree_id tree, bw_entity_id *out)
{
    if (tree.index == 0)
        return bw_entity_create(scene->world, NULL, out) == BW_OK ? BW_OK
                                                                  : bw_scene_out_of_memory(scene);

    const bw_result result =
        bw_agent_spawn(scene->world, &(bw_agent_def)BW_AGENT_DEF(.tree = tree), out);
    return result == BW_OK ? BW_OK
                           : bw_fail(&scene->error, result, "%s", bw_world_error(scene->world));
}

bw_result
bw_record_embody(bw_scene *scene, uint32_t index, bool other)
{
    bw_entity_id entity;
    bw_tree_id tree;
    bw_result result = find_tree(scene, index, other, &tree);

    if (result == BW_OK)
        result = make_entity(scene, tree, &entity);
    if (result != BW_OK)
        return result;
    if (!bw_reserve(&scene->allocator, &scene->by_slot, &scene->slot_capacity, entity.slot + 1U,
                    sizeof *scene->by_slot)) {
        bw_entity_destroy(scene->world, entity);
        return bw_scene_out_of_memory(scene);
    }
    scene->by_slot[entity.slot] = index;
    scene->records[index].entity = entity;
    scene->records[index].tree = tree;
    return BW_OK;
}

/* The world tells whether a tree can run only by starting it. */
bw_result
bw_record_try_tree(bw_scene *scene, uint32_t index)
{
    bw_entity_id trial;
    bw_tree_id tree;
    bw_result result = find_tree(scene, index, true, &tree);

    if (result != BW_OK || tree.index == 0 || tree.index == scene->records[index].tree.index)
        return result;
    result = make_entity(scene, tree, &trial);
    return result == BW_OK ? bw_entity_destroy(scene->world, trial) : result;
}

/* Nothing of a spawned entity is kept, so that a game can spawn without end. */
static void
forget_spawned(bw_scene *scene, uint32_t index)
{
    bw_record *record = &scene->records[index];

    while (record->first_child) {
        scene->records[record->first_child].flags |= BW_RECORD_DESTROYED | BW_RECORD_ATTACHED;
        bw_record_adopt(scene, record->first_child, 0);
    }
    bw_record_adopt(scene, index, 0);
    bw_record_forget_writes(scene, record);
    record->flags &= BW_RECORD_TOUCHED;
    if (!record->id && !scene->switching) {
        record->deletes = scene->free_record;
        scene->free_record = index;
    }
}

void
bw_scene_on_destroying(void *user, bw_entity_id entity)
{
    bw_scene *scene = user;
    const uint32_t index = bw_record_of(scene, entity);

    if (!index)
        return;
    if (!(scene->records[index].flags & BW_RECORD_NEW))
        BW_TELL(scene, vanishing, entity);

    bw_record *record = &scene->records[index];
    const bool by_brick = !(record->flags & BW_RECORD_WANTED);
    record->flags &= ~(uint32_t)(BW_RECORD_ALIVE | BW_RECORD_WANTED | BW_RECORD_NEW);
    if (by_brick)
        return;
    record->flags |= BW_RECORD_DESTROYED;
    /* The world is busy, so these wait their turn and nothing recurses. */
    for (uint32_t child = record->first_child; child; child = scene->records[child].next)
        bw_entity_destroy(scene->world, scene->records[child].entity);
    if (!record->definition)
        forget_spawned(scene, index);
}

static bw_result
take_record(bw_scene *scene, const char *id, uint32_t *out)
{
    *out = id ? bw_find_record(scene, id) : scene->free_record;
    if (*out && id) {
        const bw_record *record = &scene->records[*out];

        if (record->definitions || record->deletes > 0 || (record->flags & BW_RECORD_DEFINED))
            return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "The id \"%s\" is taken", id);
    } else if (*out) {
        scene->free_record = scene->records[*out].deletes;
        scene->records[*out].deletes = 0;
    } else if (!bw_reserve_records(scene, 1) || (id && !(id = bw_arena_copy(&scene->arena, id)))) {
        return bw_scene_out_of_memory(scene);
    } else {
        *out = id ? bw_intern_record(scene, id) : scene->record_count++;
    }
    return BW_OK;
}

bw_result
bw_scene_spawn(bw_scene *scene, const bw_spawn_def *def, bw_entity_id *out)
{
    bw_spawn_def ours = { 0 };
    uint32_t index;

    if (out)
        *out = (bw_entity_id){ 0 };
    if (!bw_adopt_definition(&ours, sizeof ours, def, offsetof(bw_spawn_def, pose)) ||
        !bw_pose_is_finite(ours.pose))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                       "A spawn needs its size and a finite pose");
    if (ours.type.index && bw_type_body_of(scene, ours.type.index) == &scene->folder)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "No added program has that entity type");

    const uint32_t parent = bw_record_of(scene, ours.parent);
    if (ours.parent.generation && !(scene->records[parent].flags & BW_RECORD_WANTED))
        return bw_scene_refuse_stale(scene);

    bw_result result = take_record(scene, ours.id && *ours.id ? ours.id : NULL, &index);
    if (result != BW_OK)
        return result;
    scene->records[index].type = ours.type.index;
    if ((result = bw_record_embody(scene, index, false)) != BW_OK) {
        forget_spawned(scene, index);
        return result;
    }

    bw_record *record = &scene->records[index];
    const bw_entity_id entity = record->entity;
    record->flags |= BW_RECORD_DEFINED | BW_RECORD_WANTED | BW_RECORD_ALIVE;
    scene->has_spawned = true;
    bw_record_adopt(scene, index, parent);
    bw_record_read_transform(scene, index);
    bw_record_put(scene, index, ours.pose);
    if ((result = bw_record_deliver(scene, index)) != BW_OK) {
        record->flags |= BW_RECORD_NEW;
        bw_entity_destroy(scene->world, entity);
        return result;
    }
    if (out)
        *out = entity;
    BW_TELL(scene, appeared, entity);
    return BW_OK;
}
