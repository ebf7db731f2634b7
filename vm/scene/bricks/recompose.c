/* Composes the whole scene again, for a reload or a load, after which any brick may be another. */
#include "scene/scene_private.h"

static const bw_definition *
first_definition(const bw_record *record)
{
    const bw_definition *first = NULL;

    for (const bw_definition *each = record->definitions; each; each = each->next) {
        if (each->brick->rank && (!first || each->brick->rank < first->brick->rank))
            first = each;
    }
    return first;
}

static bool
is_wanted(const bw_record *record)
{
    return (record->flags & (BW_RECORD_DEFINED | BW_RECORD_DESTROYED)) == BW_RECORD_DEFINED &&
           record->deletes == 0;
}

static void
define(bw_scene *scene, uint32_t index)
{
    bw_record *record = &scene->records[index];
    const bool spawned = (record->flags & BW_RECORD_DEFINED) && !record->definition;

    record->flags &= ~(uint32_t)BW_RECORD_WANTED;
    /* A free record keeps the next in `deletes`. */
    if (record->id)
        record->deletes = 0;
    if (spawned || !record->id)
        return;
    record->definition = first_definition(record);
    record->flags &= ~(uint32_t)BW_RECORD_DEFINED;
    if (!record->definition)
        return;
    record->flags |= BW_RECORD_DEFINED;
    record->type = record->definition->type;
    if (!(record->flags & BW_RECORD_ATTACHED) && record->parent != record->definition->parent)
        bw_record_adopt(scene, index, record->definition->parent);
}

void
bw_scene_find_wanted(bw_scene *scene)
{
    for (uint32_t i = 1; i < scene->record_count; i++)
        define(scene, i);
    for (uint32_t i = 0; i < scene->order.count; i++) {
        const bw_known_brick *brick = bw_brick_at(scene, scene->order.items[i]);

        for (uint32_t k = 0; k < brick->delete_count; k++)
            scene->records[brick->deletes[k]].deletes++;
    }
    for (uint32_t top = 1; top < scene->record_count; top++) {
        for (uint32_t at = scene->records[top].parent ? 0 : top; at;) {
            const bool wanted = is_wanted(&scene->records[at]);

            scene->records[at].flags |= wanted ? BW_RECORD_WANTED : 0;
            at = bw_record_walk(scene, top, at, wanted);
        }
    }
}

static bool
has(const bw_scene *scene, uint32_t index, uint32_t flags)
{
    return (scene->records[index].flags & flags) == flags;
}

/* Returns whether it is alive. Its parent is. */
static bool
bring_up_to_date(bw_scene *scene, uint32_t index, bw_result *result)
{
    const bool is_new = !has(scene, index, BW_RECORD_ALIVE);
    const bw_result made = is_new ? bw_record_embody(scene, index, false) : BW_OK;
    bw_record *record = &scene->records[index];

    if (made != BW_OK) {
        *result = made;
        for (uint32_t at = index; at; at = bw_record_walk(scene, index, at, true))
            scene->records[at].flags &= ~(uint32_t)BW_RECORD_WANTED;
        return false;
    }
    record->flags |= BW_RECORD_ALIVE | (is_new ? BW_RECORD_NEW : 0);

    /* What the game has put somewhere keeps those very numbers unless there is a reason. */
    if (bw_record_read_transform(scene, index) || is_new ||
        !(record->flags & BW_RECORD_POSITIONED) || has(scene, record->parent, BW_RECORD_TOUCHED)) {
        const bw_transform placed = bw_transform_apply(
            record->parent ? scene->records[record->parent].placed : BW_IDENTITY, record->local);

        record->flags |= bw_same_transform(placed, record->placed) ? 0 : BW_RECORD_TOUCHED;
        record->placed = placed;
    }
    return true;
}

static void
destroy_unwanted(bw_scene *scene)
{
    for (uint32_t i = scene->record_count; --i > 0;) {
        if (has(scene, i, BW_RECORD_ALIVE) && !has(scene, i, BW_RECORD_WANTED))
            bw_entity_destroy(scene->world, scene->records[i].entity);
    }
}

static bw_result
deliver(bw_scene *scene, uint32_t index)
{
    bw_record *record = &scene->records[index];
    const bw_tree_id running = bw_agent_get_tree(scene->world, record->entity);
    bw_value composed;

    /* The world may have moved its agent to a renamed tree, or have stopped it. */
    bw_composed_value(scene, index,
                      &bw_type_body_of(scene, record->type)->properties[BW_KEY_TREE - 1], false,
                      &composed);
    if (running.index == 0 || running.index == composed.tree.index)
        record->tree = running;
    return bw_record_deliver(scene, index);
}

bw_result
bw_scene_catch_up(bw_scene *scene)
{
    bw_result result = BW_OK;

    destroy_unwanted(scene);
    for (uint32_t top = 1; top < scene->record_count; top++) {
        for (uint32_t at = scene->records[top].parent ? 0 : top; at;)
            at = bw_record_walk(scene, top, at,
                                has(scene, at, BW_RECORD_WANTED) &&
                                    bring_up_to_date(scene, at, &result));
    }
    if (result != BW_OK)
        destroy_unwanted(scene);
    for (uint32_t i = 1; i < scene->record_count; i++) {
        const bw_result delivered = has(scene, i, BW_RECORD_ALIVE) ? deliver(scene, i) : BW_OK;

        result = result == BW_OK ? delivered : result;
    }
    for (uint32_t i = 1; i < scene->record_count; i++) {
        const bw_entity_id entity = scene->records[i].entity;
        const uint32_t flags = scene->records[i].flags;

        scene->records[i].flags &= ~(uint32_t)(BW_RECORD_NEW | BW_RECORD_TOUCHED);
        if ((flags & BW_RECORD_ALIVE) && (flags & BW_RECORD_NEW)) {
            BW_TELL(scene, appeared, entity);
        } else if ((flags & BW_RECORD_ALIVE) && (flags & BW_RECORD_TOUCHED)) {
            BW_TELL(scene, moved, entity);
        }
    }
    return result;
}
