#include "scene/save.h"
#include "scene/space/space.h"

#include "core/values/text.h"

#include <stdio.h>

bw_result
bw_scene_out_of_memory(bw_scene *scene)
{
    return bw_fail(&scene->error, BW_ERROR_MEMORY, "Out of memory");
}

bw_result
bw_scene_refuse_stale(bw_scene *scene)
{
    return bw_fail(&scene->error, BW_ERROR_STALE, "The entity is not in the scene");
}

bw_result
bw_scene_require_rest(bw_scene *scene)
{
    if (scene->calling > 0 || scene->switching || bw_world_is_busy(scene->world))
        return bw_fail(&scene->error, BW_ERROR_BUSY, "This cannot be done from inside a callback");
    return BW_OK;
}

static void
on_linked(void *user, bw_program *program, bool behind)
{
    (void)program;
    (void)behind;
    bw_scene_relink_names(user);
}

static const char *
name_entity(void *user, bw_entity_id entity)
{
    bw_scene *scene = user;
    bw_entity_info info;

    if (!bw_scene_describe(scene, entity, &info) || *info.id || !info.type.index)
        return info.id && *info.id ? info.id : NULL;

    bw_text text = { .buffer = scene->made_up_name, .size = sizeof scene->made_up_name };
    char slot[16];

    snprintf(slot, sizeof slot, " %lu", (unsigned long)entity.slot);
    bw_text_add(&text, bw_scene_type_name(scene, info.type));
    bw_text_add(&text, slot);
    bw_text_mark_cut(&text);
    return text.buffer;
}

bw_result
bw_scene_create(bw_world *world, bw_scene **out)
{
    if (out)
        *out = NULL;
    if (!world || !out)
        return BW_ERROR_ARGUMENT;

    const bw_allocator allocator = bw_world_get_allocator(world);
    bw_scene *scene = bw_allocate(&allocator, 1, sizeof *scene);
    if (!scene)
        return BW_ERROR_MEMORY;
    *scene = (bw_scene){ .release = BW_RELEASE,
                         .world = world,
                         .allocator = allocator,
                         .arena.allocator = allocator,
                         .record_count = 1 };

    const bw_world_observer observer =
        BW_WORLD_OBSERVER(.linked = on_linked, .destroying = bw_scene_on_destroying,
                          .name = "scene", .save = bw_scene_save, .load = bw_scene_load,
                          .loaded = bw_scene_loaded, .name_entity = name_entity, .user = scene);
    bw_result result = bw_reserve_records(scene, 1) && bw_scene_start_names(scene)
                           ? bw_world_observe(world, &observer)
                           : BW_ERROR_MEMORY;
    if (result == BW_OK)
        result = bw_scene_bind_nodes(scene);
    if (result == BW_OK)
        result = bw_scene_space_create(scene, &scene->space);
    if (result != BW_OK) {
        bw_world_forget(world, scene);
        bw_scene_destroy(scene);
        return result;
    }
    *out = scene;
    return BW_OK;
}

void
bw_scene_destroy(bw_scene *scene)
{
    if (!scene)
        return;

    const bw_allocator allocator = scene->allocator;
    bw_scene_space_destroy(scene->space);
    for (uint32_t i = 0; scene->records && i < scene->record_count; i++)
        bw_record_forget_writes(scene, &scene->records[i]);
    for (bw_pack *pack = scene->packs; pack; pack = pack->next) {
        bw_program_release(pack->program);
        bw_arena_release(&pack->arena);
    }
    bw_symbols_destroy(&scene->keys, &allocator);
    bw_symbols_destroy(&scene->signals, &allocator);
    bw_symbols_destroy(&scene->types, &allocator);
    bw_symbols_destroy(&scene->bricks, &allocator);
    bw_indexes_release(&allocator, &scene->roots);
    bw_indexes_release(&allocator, &scene->order);
    bw_indexes_release(&allocator, &scene->strays);
    bw_indexes_release(&allocator, &scene->differing);
    bw_hash_release(&scene->ids, &allocator);
    bw_hash_release(&scene->wire_index, &allocator);
    bw_release(&allocator, scene->records, scene->record_capacity, sizeof *scene->records);
    bw_release(&allocator, scene->by_slot, scene->slot_capacity, sizeof *scene->by_slot);
    bw_release(&allocator, scene->wires, scene->wire_capacity, sizeof *scene->wires);
    bw_release(&allocator, scene->observers, scene->observer_capacity, sizeof *scene->observers);
    bw_release(&allocator, scene->scratch, scene->scratch_capacity, sizeof *scene->scratch);
    bw_arena_release(&scene->arena);
    bw_release(&allocator, scene, 1, sizeof *scene);
}

const char *
bw_scene_error(const bw_scene *scene)
{
    return scene->error.text;
}

bw_world *
bw_scene_world(const bw_scene *scene)
{
    return scene->world;
}

bw_result
bw_scene_observe(bw_scene *scene, const bw_scene_observer *observer)
{
    bw_scene_observer ours = { 0 };

    if (!bw_adopt_definition(&ours, sizeof ours, observer, offsetof(bw_scene_observer, user)))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "An observer needs its size");
    if (bw_scene_require_rest(scene) != BW_OK)
        return BW_ERROR_BUSY;
    if (!bw_reserve(&scene->allocator, &scene->observers, &scene->observer_capacity,
                    scene->observer_count + 1U, sizeof ours))
        return bw_scene_out_of_memory(scene);
    scene->observers[scene->observer_count++] = ours;
    scene->calling++;
    for (uint32_t i = 1, count = scene->record_count; ours.appeared && i < count; i++) {
        if (scene->records[i].flags & BW_RECORD_ALIVE)
            ours.appeared(ours.user, scene->records[i].entity);
    }
    scene->calling--;
    return BW_OK;
}

void
bw_scene_forget(bw_scene *scene, const void *user)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < scene->observer_count; i++) {
        if (scene->observers[i].user != user)
            scene->observers[kept++] = scene->observers[i];
    }
    scene->observer_count = kept;
}
