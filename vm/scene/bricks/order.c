/* The load order: depth first, used bricks before their user, as listed, each once. */
#include "scene/scene_private.h"

#define DEEPEST_USE 200

bool
bw_indexes_add(const bw_allocator *allocator, bw_indexes *list, uint32_t item)
{
    if (!bw_reserve(allocator, &list->items, &list->capacity,
                    list->count < 8 ? 8 : list->count + 1U, sizeof item))
        return false;
    list->items[list->count++] = item;
    return true;
}

void
bw_indexes_release(const bw_allocator *allocator, bw_indexes *list)
{
    bw_release(allocator, list->items, list->capacity, sizeof *list->items);
}

bw_known_brick *
bw_brick_at(const bw_scene *scene, uint32_t index)
{
    const bw_brick_name *name = bw_symbols_at(&scene->bricks, index);

    return name ? name->brick : NULL;
}

uint32_t
bw_find_brick(const bw_scene *scene, const char *name)
{
    const bw_brick_name *found = name ? bw_symbols_find(&scene->bricks, bw_named(name)) : NULL;

    return found && found->brick ? found->symbol.index : 0;
}

const char *
bw_scene_brick(const bw_scene *scene, uint32_t index)
{
    return index < scene->order.count ? bw_brick_at(scene, scene->order.items[index])->name : NULL;
}

static bw_result
visit(bw_scene *scene, uint32_t index, bw_indexes *order, int depth)
{
    bw_known_brick *brick = bw_brick_at(scene, index);
    bw_result result = BW_OK;

    if (brick->other_rank)
        return BW_OK;
    brick->open = true;
    for (uint32_t i = 0; result == BW_OK && i < brick->use_count; i++) {
        const uint32_t found = bw_find_brick(scene, brick->uses[i]);
        const bw_known_brick *used = bw_brick_at(scene, found);

        if (!used)
            result = bw_fail(&scene->error, BW_ERROR_NOT_FOUND,
                             "The brick \"%s\" uses \"%s\", which has not been added", brick->name,
                             brick->uses[i]);
        else if (used->open || depth >= DEEPEST_USE)
            result =
                bw_fail(&scene->error, BW_ERROR_FORMAT,
                        "The bricks \"%s\" and \"%s\" are in a cycle of uses, or nest too deep",
                        brick->name, used->name);
        else if (used->layer > brick->layer)
            result = bw_fail(&scene->error, BW_ERROR_FORMAT,
                             "The brick \"%s\" uses \"%s\", which is of a higher layer",
                             brick->name, used->name);
        else
            result = visit(scene, found, order, depth + 1);
    }
    brick->open = false;
    if (result == BW_OK && !bw_indexes_add(&scene->allocator, order, index))
        result = bw_scene_out_of_memory(scene);
    brick->other_rank = order->count;
    return result;
}

bw_result
bw_order_bricks(bw_scene *scene, const bw_indexes *roots, bw_indexes *order)
{
    const bw_known_brick *location = NULL;
    bw_result result = BW_OK;

    for (uint32_t i = 1; i <= scene->bricks.count; i++) {
        bw_known_brick *brick = bw_brick_at(scene, i);

        if (brick)
            brick->other_rank = 0;
    }
    for (uint32_t i = 0; result == BW_OK && i < roots->count; i++)
        result = visit(scene, roots->items[i], order, 0);
    for (uint32_t i = 0; result == BW_OK && i < order->count; i++) {
        const bw_known_brick *brick = bw_brick_at(scene, order->items[i]);

        if (brick->layer == BW_BRICK_LOCATION && location)
            result = bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                             "A scene has one location, and both \"%s\" and \"%s\" are",
                             location->name, brick->name);
        location = brick->layer == BW_BRICK_LOCATION ? brick : location;
    }
    return result;
}

void
bw_adopt_order(bw_scene *scene, bw_indexes *roots, bw_indexes *order)
{
    const bw_indexes old_roots = scene->roots, old_order = scene->order;

    for (uint32_t i = 1; i <= scene->bricks.count; i++) {
        if (bw_brick_at(scene, i))
            bw_brick_at(scene, i)->rank = 0;
    }
    for (uint32_t i = 0; i < order->count; i++)
        bw_brick_at(scene, order->items[i])->rank = i + 1;
    scene->roots = *roots;
    scene->order = *order;
    *roots = old_roots;
    *order = old_order;
}
