/* Puts a save in the place of all that a world has. */
#include "core/run/queue.h"
#include "core/run/trace.h"
#include "core/save/loading.h"

static bw_result
check_header(bw_world *world, const uint8_t *bytes, size_t size)
{
    if (size < BW_SAVE_HEADER_SIZE || memcmp(bytes, BW_SAVE_MAGIC, 4) != 0)
        return bw_fail(&world->error, BW_ERROR_FORMAT, "This is not a Brickwork save");

    const unsigned long version = bw_fetch_word(bytes + 4), declared = bw_fetch_word(bytes + 8);
    if (version > BW_SAVE_VERSION)
        return bw_fail(&world->error, BW_ERROR_VERSION,
                       "The save has format %lu, and this version reads up to format %d", version,
                       BW_SAVE_VERSION);
    if (size < declared)
        return bw_fail(&world->error, BW_ERROR_FORMAT,
                       "The save is cut short: it has %lu of its %lu bytes", (unsigned long)size,
                       declared);
    if (version == 0 || size > declared || size % 4 != 0 ||
        bw_fetch_word(bytes + 12) !=
            bw_crc32(bytes + BW_SAVE_HEADER_SIZE, size - BW_SAVE_HEADER_SIZE))
        return bw_fail(&world->error, BW_ERROR_FORMAT,
                       "The save is damaged: its size or checksum is wrong");
    return BW_OK;
}

/* ---- Modules ---- */

/* The next module's name and part. NULL at the end. */
static const char *
next_part(bw_save_reader *parts, bw_save_reader *part)
{
    const char *name = parts->at < parts->end ? bw_load_text(parts) : NULL;
    const uint32_t size = name ? bw_take_word(parts) : 0;
    const uint8_t *bytes = bw_load_bytes(parts, size);

    if (!name || !bw_load_require(parts, size % 4 == 0, "a module's part has a wrong size"))
        return NULL;
    *part = (bw_save_reader){ .at = bytes, .end = bytes + size, .entities = parts->entities };
    return name;
}

static bw_result
give_part(const bw_loading *loading, const bw_world_observer *observer, bool apply)
{
    bw_error *error = &loading->world->error;
    bw_save_reader parts = loading->reader, part = { 0 };
    const char *name;

    while ((name = next_part(&parts, &part)) && strcmp(name, observer->name) != 0)
        continue;
    if (parts.problem)
        return bw_fail(error, BW_ERROR_FORMAT, "The save is not valid: %s", parts.problem);
    bw_world_out_of_memory(loading->world); /* What a failure means unless the module says more. */
    part.patched = loading->patched;
    part.changing = apply ? loading->world : NULL;

    const bw_result result = observer->load(observer->user, name ? &part : NULL, apply, error);
    if (name && result == BW_OK)
        bw_load_require(&part, part.at == part.end, "it has words left over");
    if (name && part.problem)
        return bw_fail(error, BW_ERROR_FORMAT, "The save's part \"%s\" is not valid: %s", name,
                       part.problem);
    return result;
}

static bw_result
give_parts(bw_loading *loading, bool apply)
{
    const bw_world *world = loading->world;
    const bw_world_observer turns = { .name = BW_TURNS_PART,
                                      .load = bw_load_turns,
                                      .user = loading };
    bw_result result = give_part(loading, &turns, apply);

    for (uint32_t i = 0; i < world->observer_count && (apply || result == BW_OK); i++) {
        const bw_result taken =
            world->observers[i].load ? give_part(loading, &world->observers[i], apply) : BW_OK;

        result = result == BW_OK ? taken : result;
    }
    return result;
}

static void
note_strange_parts(const bw_loading *loading)
{
    const bw_world *world = loading->world;
    bw_save_reader parts = loading->reader, part;

    for (const char *name; (name = next_part(&parts, &part));) {
        bool known = strcmp(name, BW_TURNS_PART) == 0;

        for (uint32_t i = 0; i < world->observer_count; i++)
            known |= world->observers[i].load && strcmp(world->observers[i].name, name) == 0;
        if (!known)
            bw_migration_note(world, BW_CHANGE_DROPPED, (bw_agent_id){ 0 }, NULL, name);
    }
}

/* ---- Before the point of no return ---- */

static bool
reserve_room(const bw_loading *loading)
{
    bw_world *world = loading->world;
    const bw_allocator *allocator = &world->def.allocator;
    bool grouped = false, has_data = false, streams = false, started = false;

    for (uint32_t i = 0; i < loading->extra_count; i++) {
        grouped |= loading->extras[i].group != 0;
        has_data |= loading->extras[i].data != NULL;
        streams |= loading->extras[i].streams;
        started |= loading->extras[i].started.first != 0;
    }
    if (!bw_world_reserve_slots(world, loading->entities.slot_count))
        return false;

    const size_t room = world->slot_room;
    return bw_reserve(allocator, &world->held, &world->held_capacity, loading->held_count,
                      sizeof *world->held) &&
           bw_reserve(allocator, &world->groups, &world->group_capacity, grouped * room,
                      sizeof *world->groups) &&
           bw_reserve(allocator, &world->data, &world->data_capacity, has_data * room,
                      sizeof *world->data) &&
           bw_reserve(allocator, &world->streams, &world->stream_capacity, streams * room,
                      sizeof *world->streams) &&
           bw_reserve(allocator, &world->started, &world->started_capacity, started * room,
                      sizeof *world->started);
}

static bw_result
prepare(bw_loading *loading)
{
    bw_world *world = loading->world;
    bw_result result = BW_OK;

    bw_read_world(loading);
    if (loading->reader.problem)
        return loading->result != BW_OK
                   ? loading->result
                   : bw_fail(&world->error, BW_ERROR_FORMAT, "The save is not valid: %s",
                             loading->reader.problem);
    for (uint32_t i = 0; i < loading->link_count; i++) {
        for (bw_link *link = world->links; loading->links[i]->shadow && link && result == BW_OK;
             link = link->next)
            result = bw_migration_offer(&loading->migration, loading->links[i], link);
    }
    if (result == BW_OK && !reserve_room(loading))
        result = bw_world_out_of_memory(world);
    return result == BW_OK ? give_parts(loading, false) : result;
}

static void
discard(bw_loading *loading)
{
    bw_world *world = loading->world;

    for (uint32_t i = 0; i < loading->instance_count; i++)
        bw_instance_end(world, &loading->instances[i]);
    for (uint32_t slot = 0; slot < loading->entities.slot_count; slot++) {
        const bw_agent *agent = &loading->entities.agents[slot];

        if (agent->block)
            bw_breed_return_block(world, world->breeds[agent->breed], agent->block);
    }
    bw_queue_release(world, &loading->queue);
}

/* ---- After it ---- */

static void
clear_world(bw_world *world)
{
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        bw_report_cut(world, slot, BW_CUT_LOAD);
        if (world->agents[slot].block)
            bw_agent_unseat(world, slot);
    }
    for (uint32_t i = 0; i < world->request_count; i++) {
        if (world->requests[i].block)
            bw_breed_return_block(world, world->requests[i].breed, world->requests[i].block);
    }
    world->request_count = 0;
    bw_queue_release(world, &world->queue);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        world->agents[slot] = (bw_agent){ 0 };
        if (slot < world->data_capacity)
            world->data[slot] = NULL;
        if (slot < world->group_capacity)
            world->groups[slot] = 0;
        if (slot < world->stream_capacity)
            world->streams[slot].generation = 0;
    }
}

/* A variable that the save does not have starts afresh. */
static void
install_globals(const bw_loading *loading)
{
    bw_world *world = loading->world;
    const bw_word *value = loading->globals;
    bw_global *global;

    for (uint32_t i = 1; (global = bw_symbols_at(&world->tables[BW_GLOBALS], i)); i++) {
        for (uint32_t group = 0; group < bw_global_copies(world, global); group++)
            bw_value_assign(world, global->type, bw_global_value(global, group), global->initial);
    }
    for (uint32_t i = 0; i < loading->link_count; i++) {
        for (uint32_t k = 0; k < loading->links[i]->program->variables.count; k++) {
            global = loading->links[i]->globals[k];

            const uint32_t copies = global->scope == BW_FIELD_GROUP
                                        ? loading->group_count
                                        : global->scope == BW_FIELD_WORLD;
            for (uint32_t group = 0; group < copies; group++, value += global->type->words)
                bw_value_assign(world, global->type,
                                bw_global_value(global, loading->groups[group]), value);
        }
    }
}

static void
install_extras(bw_world *world, const bw_saved_extras *extras)
{
    const uint32_t slot = extras->slot;
    bw_group *group = bw_symbols_at(&world->tables[BW_GROUPS], extras->group + 1);

    bw_range_include(&group->low, &group->high, slot / 64);
    if (extras->group)
        world->groups[slot] = extras->group;
    if (extras->data)
        world->data[slot] = extras->data;
    if (extras->started.first)
        world->started[slot] = extras->started;
    if (extras->streams) {
        world->streams[slot].generation = world->agents[slot].generation;
        bw_wide_words(world->streams[slot].state, extras->stream);
    }
}

/* Every agent starts awake. Sleep is invisible, so a save need not hold who slept, or until when.
 */
static void
install_entities(const bw_loading *loading)
{
    bw_world *world = loading->world;
    bw_group *first_group = bw_symbols_at(&world->tables[BW_GROUPS], 1);

    world->slot_count = loading->entities.slot_count;
    world->free_slot = loading->free_slot;
    first_group->low = 0;
    first_group->high = bw_bit_words(world->slot_count);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const bw_agent *agent = &loading->entities.agents[slot];

        world->agents[slot] = *agent;
        if (agent->block)
            bw_agent_enrol(world, slot);
    }
    for (uint32_t i = 0; i < loading->extra_count; i++)
        install_extras(world, &loading->extras[i]);
}

/* The first free place, from 1, if their links make one chain, and otherwise 0. */
static uint32_t
find_free_held(const bw_loading *loading)
{
    uint32_t first = 0, left = 0, at;

    /* Each but the first comes up twice. */
    for (uint32_t i = 0; i < loading->held_count; i++) {
        if (!loading->held[i].serial) {
            first ^= (i + 1) ^ loading->held[i].handle;
            left++;
        }
    }
    for (at = first; left > 0 && at - 1 < loading->held_count && !loading->held[at - 1].serial;
         left--)
        at = loading->held[at - 1].handle;
    return left == 0 && at == 0 ? first : 0;
}

/* The order of the free places decides later ids. Early saves of format 1 lack it. */
static void
install_held(const bw_loading *loading)
{
    bw_world *world = loading->world;
    const uint32_t first_free = find_free_held(loading);

    world->held_count = loading->held_count;
    world->free_held = first_free;
    for (uint32_t i = loading->held_count; i-- > 0;) {
        world->held[i] = loading->held[i];
        if (world->held[i].serial && world->held[i].handle)
            bw_instance_peek(world, world->held[i].handle)->held = i + 1;
        if (!world->held[i].serial && !first_free) {
            world->held[i].handle = world->free_held;
            world->free_held = i + 1;
        }
    }
}

/* The modules take their parts before any node is halted, since a halt may ask them. */
static bw_result
commit(bw_loading *loading)
{
    bw_world *world = loading->world;
    bool migrates = false;

    clear_world(world);
    for (uint32_t i = 0; i < loading->link_count; i++) {
        if (loading->links[i]->shadow)
            bw_link_commit(world, loading->links[i]);
        migrates |= loading->links[i]->shadow;
    }
    world->now = loading->now;
    world->dt = loading->dt;
    world->def.seed = loading->seed;
    world->token_serial = loading->token_serial;
    world->instance_serial = loading->instance_serial;
    world->queue = loading->queue;
    install_globals(loading);
    install_entities(loading);
    install_held(loading);

    const bw_result result = give_parts(loading, true);
    note_strange_parts(loading);
    world->pool.starved = false;
    if (migrates)
        bw_migration_run(&loading->migration);
    return result == BW_OK && world->pool.starved ? bw_world_out_of_memory(world) : result;
}

static void
release(bw_loading *loading)
{
    bw_world *world = loading->world;
    const bw_allocator *allocator = &world->def.allocator;

    bw_migration_release(&loading->migration);
    for (uint32_t i = 0; i < loading->object_count; i++)
        bw_pool_release(&world->pool, loading->objects[i]);
    bw_release(allocator, loading->objects, loading->object_capacity, sizeof *loading->objects);
    bw_release(allocator, loading->globals, loading->global_capacity, sizeof *loading->globals);
    bw_release(allocator, loading->extras, loading->extra_capacity, sizeof *loading->extras);
    bw_release(allocator, loading->instances, loading->instance_capacity,
               sizeof *loading->instances);
}

static bw_result
load(bw_world *world, const void *bytes, size_t size, const bw_save_hooks *hooks,
     bw_program *recorded, const bw_program *edited)
{
    bw_loading loading = { .world = world,
                           .arena.allocator = world->def.allocator,
                           .recorded = recorded };

    if (!bytes || (hooks && !bw_adopt_definition(&loading.hooks, sizeof loading.hooks, hooks,
                                                 offsetof(bw_save_hooks, user))))
        return bw_fail(&world->error, BW_ERROR_ARGUMENT, "The save is missing, or the hooks' size");

    bw_result result = check_header(world, bytes, size);
    if (result != BW_OK)
        return result;
    loading.reader = (bw_save_reader){ .at = (const uint8_t *)bytes + BW_SAVE_HEADER_SIZE,
                                       .end = (const uint8_t *)bytes + size,
                                       .entities = &loading.entities };
    bw_link_draft_begin(world, &loading.draft);
    bw_migration_init(&loading.migration, world);
    loading.migration.renewed = edited;

    /* Both worlds are in the pool for a moment, and each may fill it. */
    const size_t limit = world->pool.limit;
    world->pool.limit += limit <= SIZE_MAX - world->pool.used ? world->pool.used : 0;
    world->busy = world->closing = true;

    const bool accepted = (result = prepare(&loading)) == BW_OK;
    if (accepted)
        result = commit(&loading);
    else
        discard(&loading);
    release(&loading);
    bw_link_draft_end(world, &loading.draft, accepted);
    bw_arena_release(&loading.arena);
    world->closing = false;
    bw_world_rest(world);
    world->pool.limit = world->pool.used > limit ? world->pool.used : limit;
    for (uint32_t i = 0; accepted && i < world->observer_count; i++) {
        const bw_world_observer *observer = &world->observers[i];

        if (observer->loaded && observer->loaded(observer->user) != BW_OK)
            result = bw_world_out_of_memory(world);
    }
    return result;
}

bw_result
bw_world_load(bw_world *world, const void *bytes, size_t size, const bw_save_hooks *hooks)
{
    if (world->busy)
        return bw_world_refuse_busy(world);
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_LOAD, .save = { bytes, size, hooks });
    return load(world, bytes, size, hooks, NULL, NULL);
}

bw_result
bw_world_load_edited(bw_world *world, const void *bytes, size_t size, bw_program *recorded,
                     const bw_program *edited)
{
    return load(world, bytes, size, NULL, recorded, edited);
}
