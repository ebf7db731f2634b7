/* Writes a world. The programs go along: they name all that follows, and their code is what halts
   a running node that a patch has taken away. */
#include "core/run/queue.h"
#include "core/save/stream.h"

static inline void save_value(bw_saver *saver, const bw_type *type, const bw_word *words);

static BW_NOINLINE void
save_object(bw_saver *saver, const bw_type *type, bw_word handle)
{
    const bw_pool *pool = &saver->world->pool;

    if (!handle || saver->numbers[handle]) {
        bw_put_word(saver, handle ? BW_SAVED_EARLIER + saver->numbers[handle] - 1 : BW_SAVED_EMPTY);
        return;
    }
    bw_put_word(saver, BW_SAVED_HERE);
    bw_put_word(saver, bw_pool_length(pool, handle));
    if (!type->element)
        bw_save_bytes(saver, bw_pool_text(pool, handle), bw_pool_length(pool, handle));
    for (uint32_t i = 0; type->element && i < bw_pool_length(pool, handle); i++)
        save_value(saver, type->element, bw_pool_item(pool, handle, i));
    saver->numbers[handle] = ++saver->object_count;
}

static BW_NOINLINE void
save_wide_value(bw_saver *saver, const bw_type *type, const bw_word *words)
{
    const bw_save_hooks *hooks = &saver->hooks;
    const uint64_t wide = bw_words_wide(words);

    bw_save_wide(saver, type->kind == BW_TYPE_HANDLE && wide && hooks->save_handle
                            ? hooks->save_handle(hooks->user, type->name, wide)
                            : wide);
}

static inline void
save_value(bw_saver *saver, const bw_type *type, const bw_word *words)
{
    if (type->pooled) {
        save_object(saver, type, *words);
    } else if (type->kind >= BW_TYPE_HANDLE) {
        save_wide_value(saver, type, words);
    } else {
        for (uint32_t i = 0; i < type->words; i++)
            bw_put_word(saver, words[i]);
    }
}

/* ---- Programs ---- */

static uint32_t
position_of(const bw_world *world, const bw_link *link)
{
    uint32_t position = 0;

    for (const bw_link *at = world->links; at != link; at = at->next)
        position++;
    return position;
}

/* Its size and checksum identify it. The optional sections at its end stay behind. */
static void
save_program(bw_saver *saver, const bw_program *program)
{
    const uint8_t *end = program->sections;

    for (const uint8_t *at = end; !saver->bare && at < program->bytes_end;
         at += 8 + bw_fetch_word(at + 4))
        end = at[0] < 'a' || at[0] > 'z' ? at + 8 + bw_fetch_word(at + 4) : end;
    bw_save_bytes(saver, bw_program_identity(program), BW_IDENTITY_SIZE);
    bw_put_word(saver, (uint32_t)(end - program->sections));
    bw_save_bytes(saver, program->sections, (size_t)(end - program->sections));
}

static void
save_names(bw_saver *saver)
{
    const bw_world *world = saver->world;
    const bw_symbol *symbol;
    uint32_t count = 0;

    bw_put_word(saver, position_of(world, NULL));
    for (const bw_link *link = world->links; link; link = link->next)
        save_program(saver, link->program);
    bw_put_word(saver, world->tables[BW_TREES].count);
    for (uint32_t i = 1; (symbol = bw_symbols_at(&world->tables[BW_TREES], i)); i++)
        bw_save_text(saver, symbol->key.name);
    bw_put_word(saver, world->tables[BW_GROUPS].count);
    for (uint32_t i = 1; (symbol = bw_symbols_at(&world->tables[BW_GROUPS], i)); i++)
        bw_put_word(saver, symbol->key.number);

    for (uint32_t i = 1; i < world->breed_count; i++) {
        const bw_breed *breed = world->breeds[i];

        if (breed && breed->block_count - breed->spare_count + breed->instance_count > 0)
            saver->breeds[i] = ++count;
    }
    bw_put_word(saver, count);
    for (uint32_t i = 1; i < world->breed_count; i++) {
        if (world->breeds[i] && saver->breeds[i]) {
            bw_put_word(saver, position_of(world, world->breeds[i]->link));
            bw_put_word(saver, world->breeds[i]->tree);
        }
    }
}

/* Once for each program that declares them, which spares saying which are the same. */
static void
save_globals(bw_saver *saver)
{
    const bw_world *world = saver->world;

    for (const bw_link *link = world->links; link; link = link->next) {
        for (uint32_t i = 0; i < link->program->variables.count; i++) {
            const bw_global *global = link->globals[i];

            for (uint32_t group = 0; group < bw_global_copies(world, global); group++)
                save_value(saver, global->type, bw_global_value(global, group));
        }
    }
}

/* ---- Entities ---- */

static void save_instance(bw_saver *saver, bw_word handle);

static void
save_holding(bw_saver *saver, bw_holding holding)
{
    for (uint32_t i = 0; i < holding.count; i++) {
        const bw_word *words = bw_holding_words(&holding, i);

        switch (holding.parts[i].kind) {
        case BW_HOLDS_VALUE:
            save_value(saver, holding.parts[i].type, words);
            break;
        case BW_HOLDS_STRAND:
            bw_put_word(saver, words[0]);
            bw_put_word(saver, words[1]);
            break;
        case BW_HOLDS_STREAM:
            bw_save_wide(saver, bw_words_wide(words));
            break;
        case BW_HOLDS_FLAG:
            bw_put_word(saver, *words);
            break;
        case BW_HOLDS_RUN:
            save_instance(saver, *words);
        }
    }
}

static void
save_instance(bw_saver *saver, bw_word handle)
{
    const bw_instance *instance = handle ? bw_instance_peek(saver->world, handle) : NULL;

    bw_put_word(saver, instance ? saver->breeds[instance->breed] : 0);
    if (!instance)
        return;
    bw_put_word(saver, instance->foreign);
    bw_put_word(saver, instance->stopped);
    bw_put_word(saver, instance->status);
    bw_put_word(saver, instance->held);
    save_holding(saver, bw_holding_of_instance(saver->world, handle));
}

static void
save_entity(bw_saver *saver, uint32_t slot)
{
    const bw_world *world = saver->world;
    const bw_agent *agent = &world->agents[slot];
    const bw_entity_id id = { slot, agent->generation };
    const bw_save_hooks *hooks = &saver->hooks;
    void *data = hooks->save_data ? bw_agent_data(world, id) : NULL;
    const uint32_t group = bw_agent_group(world, slot);
    const bool streams =
        slot < world->stream_capacity && world->streams[slot].generation == id.generation;

    bw_put_word(saver, (group ? BW_SAVED_GROUP : 0) | (data ? BW_SAVED_DATA : 0) |
                           (streams ? BW_SAVED_STREAM : 0) | (agent->block ? BW_SAVED_AGENT : 0) |
                           (agent->flags & BW_AGENT_CROWDED ? BW_SAVED_STARTED : 0) |
                           (uint32_t)agent->status << BW_SAVED_STATUS_SHIFT);
    if (group)
        bw_put_word(saver, group);
    if (data)
        bw_save_wide(saver, hooks->save_data(hooks->user, id, data));
    if (streams)
        bw_save_wide(saver, bw_words_wide(world->streams[slot].state));
    if (!agent->block)
        return;
    bw_put_word(saver, saver->breeds[agent->breed]);
    save_holding(saver, bw_holding_of_agent(world, slot));
    for (bw_word at = bw_first_started(world, slot); at; at = bw_instance_peek(world, at)->next)
        save_instance(saver, at);
    if (agent->flags & BW_AGENT_CROWDED)
        save_instance(saver, 0);
}

static void
save_entities(bw_saver *saver)
{
    const bw_world *world = saver->world;

    bw_put_word(saver, world->held_count);
    for (uint32_t i = 0; i < world->held_count; i++) {
        bw_put_word(saver, world->held[i].serial);
        bw_put_word(saver, world->held[i].serial ? (uint32_t)world->held[i].status
                                                 : world->held[i].handle);
    }
    bw_put_word(saver, world->slot_count);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        bw_put_word(saver, world->agents[slot].generation);
        if (world->agents[slot].generation & 1)
            save_entity(saver, slot);
    }
    for (uint32_t next = world->free_slot; next; next = world->agents[next - 1].next_free)
        bw_put_word(saver, next);
    bw_put_word(saver, 0);
}

/* ---- Events and modules ---- */

/* One that no linked program declares would reach nobody, and is left out. */
static void
save_event(bw_saver *saver, const bw_word *entry)
{
    const bw_world_event *event = bw_queued_event(saver->world, entry);
    uint32_t position = 1;

    for (const bw_link *link = saver->world->links; link; link = link->next, position++) {
        for (uint32_t i = 0; i < link->program->event_count; i++) {
            if (link->events[i] != event)
                continue;
            bw_put_word(saver, position);
            bw_put_word(saver, i);
            bw_put_word(saver, entry[BW_QUEUED_AUDIENCE]);
            bw_put_word(saver, entry[BW_QUEUED_SLOT]);
            bw_put_word(saver, entry[BW_QUEUED_GENERATION]);
            for (uint32_t k = 0, at = BW_QUEUED_FIELDS; k < event->field_count;
                 at += event->types[k++]->words)
                save_value(saver, event->types[k], entry + at);
            return;
        }
    }
}

static size_t
size_so_far(const bw_saver *saver)
{
    return (size_t)(saver->at - (uint8_t *)saver->world->save);
}

static void
save_modules(bw_saver *saver)
{
    const bw_world *world = saver->world;

    for (uint32_t i = 0; i < world->observer_count; i++) {
        const bw_world_observer *observer = &world->observers[i];

        if (!observer->save)
            continue;
        bw_save_text(saver, observer->name);
        bw_put_word(saver, 0);

        const size_t start = size_so_far(saver);
        observer->save(observer->user, saver);
        if (!saver->failed)
            bw_store_word((uint8_t *)world->save + start - 4,
                          (uint32_t)(size_so_far(saver) - start));
    }
}

static void
save_world(bw_saver *saver)
{
    const bw_world *world = saver->world;
    const bw_event_queue *queue = &world->queue;

    bw_save_bytes(saver, BW_SAVE_MAGIC, 4);
    bw_put_word(saver, BW_SAVE_VERSION);
    bw_save_wide(saver, 0); /* The size and the checksum. */
    bw_save_wide(saver, (uint64_t)world->now);
    bw_save_wide(saver, (uint64_t)world->dt);
    bw_save_wide(saver, world->def.seed);
    bw_put_word(saver, world->token_serial);
    bw_put_word(saver, world->instance_serial);
    save_names(saver);
    save_globals(saver);
    save_entities(saver);
    for (uint32_t at = 0; at < queue->count;
         at += BW_QUEUED_FIELDS + bw_queued_event(world, queue->words + at)->words)
        save_event(saver, queue->words + at);
    bw_put_word(saver, 0);
    bw_save_turns(saver);
    if (!saver->bare)
        save_modules(saver);
}

static bw_result
save(bw_world *world, const bw_save_hooks *hooks, bool bare, const void **bytes, size_t *size)
{
    const bw_allocator *allocator = &world->def.allocator;
    const size_t numbered = world->pool.count + 1U + world->breed_count;
    bw_saver saver = { .world = world, .bare = bare };

    *bytes = NULL;
    *size = 0;
    if (world->busy)
        return bw_world_refuse_busy(world);
    if (hooks && !bw_adopt_definition(&saver.hooks, sizeof saver.hooks, hooks,
                                      offsetof(bw_save_hooks, user)))
        return bw_fail(&world->error, BW_ERROR_ARGUMENT, "The hooks need their size");
    if (!bw_saver_grow(&saver, 0) ||
        !(saver.numbers = bw_allocate(allocator, numbered, sizeof(uint32_t))))
        return bw_world_out_of_memory(world);
    saver.breeds = saver.numbers + world->pool.count + 1;
    world->busy = true;
    save_world(&saver);
    world->busy = false;
    bw_release(allocator, saver.numbers, numbered, sizeof(uint32_t));
    if (saver.refused)
        return bw_world_refuse_busy(world);
    if (saver.failed || size_so_far(&saver) > UINT32_MAX)
        return bw_world_out_of_memory(world);

    uint8_t *file = (uint8_t *)world->save;
    *bytes = file;
    *size = size_so_far(&saver);
    bw_store_word(file + 8, (uint32_t)*size);
    bw_store_word(file + 12, bw_crc32(file + BW_SAVE_HEADER_SIZE, *size - BW_SAVE_HEADER_SIZE));
    return BW_OK;
}

bw_result
bw_world_save(bw_world *world, const bw_save_hooks *hooks, const void **bytes, size_t *size)
{
    return save(world, hooks, false, bytes, size);
}

bw_result
bw_world_save_bare(bw_world *world, const void **bytes, size_t *size)
{
    return save(world, NULL, true, bytes, size);
}
