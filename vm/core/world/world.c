#include "core/schedule/crew.h"
#include "core/schedule/turns.h"

bw_result
bw_world_out_of_memory(bw_world *world)
{
    return bw_fail(&world->error, BW_ERROR_MEMORY, "Out of memory");
}

bw_error *
bw_world_own_error(bw_world *world)
{
    return world->sealed && !world->lane ? NULL : &world->error;
}

bw_result
bw_world_refuse_busy(bw_world *world)
{
    return bw_fail(bw_world_own_error(world), BW_ERROR_BUSY,
                   "This cannot be done from inside a callback");
}

bw_result
bw_world_create(const bw_world_def *def, bw_world **out)
{
    bw_world_def ours = BW_WORLD_DEF_DEFAULT;
    bw_allocator allocator;

    if (!out)
        return BW_ERROR_ARGUMENT;
    *out = NULL;
    if ((def && !bw_adopt_definition(&ours, sizeof ours, def, offsetof(bw_world_def, user))) ||
        !bw_allocator_adopt(&allocator, &ours.allocator))
        return BW_ERROR_ARGUMENT;

    bw_world *world = bw_allocate(&allocator, 1, sizeof *world);
    if (!world)
        return BW_ERROR_MEMORY;
    world->def = ours;
    world->def.allocator = allocator;
    world->pool.allocator = allocator;
    world->pool.limit = ours.pool_limit;

    /* Entities without a tree are of breed 0, which has no variables and no handlers. */
    if (!bw_reserve(&allocator, &world->breeds, &world->breed_capacity, 8, sizeof(bw_breed *)) ||
        !(world->breeds[0] = bw_allocate(&allocator, 1, sizeof(bw_breed))) ||
        !(world->runner = bw_allocate(&allocator, 1, sizeof(bw_runner))) ||
        !bw_world_group(world, 0) || !bw_world_reserve_slots(world, ours.agent_hint)) {
        bw_world_destroy(world);
        return BW_ERROR_MEMORY;
    }
    world->breed_count = 1;
    bw_runner_init(world->runner, world);
    *out = world;
    return BW_OK;
}

static void
release_symbols(bw_world *world)
{
    const bw_allocator *allocator = &world->def.allocator;
    bw_global *global;
    bw_world_host *host;

    for (uint32_t i = 1; (global = bw_symbols_at(&world->tables[BW_GLOBALS], i)); i++)
        bw_global_release(world, global);
    for (uint32_t i = 1; (host = bw_symbols_at(&world->tables[BW_HOSTS], i)); i++)
        bw_host_release(world, host);
    for (int table = 0; table < BW_TABLE_COUNT; table++)
        bw_symbols_destroy(&world->tables[table], allocator);
}

void
bw_world_destroy(bw_world *world)
{
    if (!world)
        return;

    const bw_allocator allocator = world->def.allocator;
    if (world->tap)
        world->tap->close(world->tap);
    world->closing = true;
    world->observer_count = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        bw_entity_destroy(world, (bw_entity_id){ slot, world->agents[slot].generation });
    for (bw_link *link = world->links, *next; link; link = next) {
        next = link->next;
        bw_link_destroy(world, link);
    }
    bw_crew_destroy(world);
    bw_turns_destroy(world);
    release_symbols(world);
    bw_pool_destroy(&world->pool);
    if (world->breeds)
        bw_release(&allocator, world->breeds[0], 1, sizeof(bw_breed));
    bw_release(&allocator, world->breeds, world->breed_capacity, sizeof(bw_breed *));
    bw_release(&allocator, world->agents, world->agent_capacity, sizeof *world->agents);
    bw_release(&allocator, world->alarms, world->alarm_capacity, sizeof *world->alarms);
    bw_release(&allocator, world->soonest, world->soonest_capacity, sizeof *world->soonest);
    bw_release(&allocator, world->awake, world->awake_capacity, sizeof *world->awake);
    bw_release(&allocator, world->concurrent, world->concurrent_capacity, sizeof(uint64_t));
    bw_release(&allocator, world->data, world->data_capacity, sizeof *world->data);
    bw_release(&allocator, world->entity_readers.bits, world->entity_readers.capacity,
               sizeof(uint64_t));
    bw_release(&allocator, world->requests, world->request_capacity, sizeof *world->requests);
    bw_release(&allocator, world->queue.words, world->queue.capacity, sizeof(bw_word));
    bw_release(&allocator, world->groups, world->group_capacity, sizeof *world->groups);
    bw_release(&allocator, world->started, world->started_capacity, sizeof *world->started);
    bw_release(&allocator, world->streams, world->stream_capacity, sizeof *world->streams);
    bw_release(&allocator, world->observers, world->observer_capacity, sizeof *world->observers);
    bw_release(&allocator, world->held, world->held_capacity, sizeof *world->held);
    bw_release(&allocator, world->save, world->save_capacity, sizeof *world->save);
    bw_release(&allocator, world->runner, 1, sizeof(bw_runner));
    bw_release(&allocator, world, 1, sizeof *world);
}

const char *
bw_world_error(const bw_world *world)
{
    return world->sealed && !world->lane
               ? "A node of a concurrent tree must use the world that its call gives it"
               : world->error.text;
}

int64_t
bw_world_time(const bw_world *world)
{
    return world->now;
}

bw_result
bw_world_set_tracer(bw_world *world, bw_tracer tracer, void *user)
{
    if (world->busy)
        return bw_world_refuse_busy(world);

    const bw_result result = tracer ? bw_world_trace_links(world) : BW_OK;
    if (result != BW_OK)
        return result;
    world->tracer = tracer;
    world->tracer_user = user;
    bw_world_forget_routes(world);
    for (bw_link *link = world->links; link; link = link->next)
        bw_link_choose_code(world, link);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->agents[slot].breed)
            bw_agent_stir(world, slot);
    }
    return BW_OK;
}

void
bw_world_get_stats(const bw_world *world, bw_world_stats *stats)
{
    bw_world_stats ours = { .size = stats->size,
                            .agents = world->agent_count,
                            .pool_bytes = world->pool.used };

    for (uint32_t word = 0; !world->sealed && word < bw_bit_words(world->slot_count); word++)
        ours.awake += bw_count_bits(world->awake[word]);
    memcpy(stats, &ours, stats->size < sizeof ours ? stats->size : sizeof ours);
}
