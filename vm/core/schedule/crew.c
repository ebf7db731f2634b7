/* The concurrent part of an update: shares out the agents, and gathers what their ticks leave. */
#include "core/schedule/crew.h"
#include "core/schedule/turns.h"

/* The host, or an event tree, may start any tree for any agent. */
static bool
can_be_trusted(const bw_world *world, uint32_t slot)
{
    const bw_breed *breed = world->breeds[world->agents[slot].breed];

    for (bw_word at = bw_first_started(world, slot); at; at = bw_instance_peek(world, at)->next) {
        const bw_instance *instance = bw_instance_peek(world, at);

        if (instance->held || instance->foreign || bw_instance_tree(world, instance)->reaches_out)
            return false;
    }
    return !breed->link->program->trees[breed->tree].reaches_out;
}

/* Returns whether any agent must stay on this thread. */
static bool
review_trust(bw_crew *crew, uint32_t words)
{
    const bw_world *world = crew->world;
    bool found = false;

    for (uint32_t word = 0; word < words; word++) {
        crew->trusted[word] = UINT64_MAX;
        for (uint64_t bits = world->concurrent[word]; bits; bits &= bits - 1) {
            const uint32_t slot = word * 64 + bw_lowest_bit(bits);

            if (!can_be_trusted(world, slot)) {
                crew->trusted[word] &= ~bw_slot_bit(slot);
                found = true;
            }
        }
    }
    return found;
}

static void
list_batches(bw_crew *crew, uint32_t words, bool all_trusted)
{
    const bw_world *world = crew->world;

    crew->batch_count = 0;
    for (uint32_t word = 0; word < words; word++) {
        const uint64_t agents = world->awake[word] & world->concurrent[word] &
                                bw_turns_of_word(world, word) &
                                (all_trusted ? UINT64_MAX : crew->trusted[word]);

        if (agents)
            crew->batches[crew->batch_count++] = (bw_batch){ .agents = agents, .word = word };
    }
}

/* A lane sets its own agents' bits among a variable's readers, but must find the range as it is. */
static void
expect_readers(const bw_crew *crew)
{
    const uint32_t first = crew->batches[0].word, last = crew->batches[crew->batch_count - 1].word;

    for (const bw_link *link = crew->world->links; link; link = link->next) {
        for (uint32_t i = 0; link->program->concurrent && i < link->program->variables.count; i++) {
            bw_readers *readers = &link->globals[i]->readers;

            if (readers->bits) {
                bw_range_include(&readers->low, &readers->high, first);
                bw_range_include(&readers->low, &readers->high, last);
            }
        }
    }
}

static void
gather(bw_crew *crew)
{
    bw_world *world = crew->world;
    bw_readers *readers = &world->entity_readers;
    uint32_t tokens = 0;

    for (uint32_t i = 0; i < crew->lane_count; i++) {
        if (crew->lanes[i]->open)
            bw_lease_settle_gains(&crew->lanes[i]->lease);
    }
    for (uint32_t i = 0; i < crew->lane_count; i++) {
        bw_lane *lane = crew->lanes[i];

        if (!lane->open)
            continue;
        lane->open = false;
        bw_lease_end(&lane->lease, &lane->view.pool);
        tokens = lane->most_tokens > tokens ? lane->most_tokens : tokens;
        if (lane->view.entity_readers.high > 0) {
            bw_range_include(&readers->low, &readers->high, lane->view.entity_readers.low);
            bw_range_include(&readers->low, &readers->high, lane->view.entity_readers.high - 1);
        }
    }
    bw_commons_close(&crew->commons);
    world->pool = *crew->commons.pool;
    world->streams = crew->streams;
    world->stream_capacity = crew->stream_capacity;
    if (tokens > 0)
        world->token_serial = (world->token_serial + tokens - 1) % BW_TOKEN_SERIALS + 1;
}

static bool
run_batches(bw_crew *crew)
{
    bw_world *world = crew->world;
    const bool parallel = crew->batch_count > 1 && bw_crew_check_jobs(world, NULL) == BW_OK;
    const bool tapping = world->tapping;

    crew->lane_count = parallel ? crew->jobs.workers : 1;
    if (!bw_lanes_reserve(crew))
        return false;
    expect_readers(crew);
    crew->share = (world->pool.limit - world->pool.used) / world->concurrent_count;
    crew->streams = world->streams;
    crew->stream_capacity = world->stream_capacity;
    /* Workers must find the world's own pool unchanged, and a tracer must find it up to date. */
    crew->pool = world->pool;
    bw_commons_open(&crew->commons, parallel ? &crew->pool : &world->pool);

    world->sealed = world->tapping = world->pool_raced = true;
    if (parallel) {
        void *job = crew->jobs.enqueue(bw_lane_work, crew->batch_count, crew, crew->jobs.user);

        if (job)
            crew->jobs.finish(job, crew->jobs.user);
    } else {
        bw_lane_work(0, crew->batch_count, 0, crew);
    }
    world->sealed = false;
    world->tapping = tapping;

    gather(crew);
    return bw_journal_merge(crew);
}

bw_result
bw_tick_concurrent(bw_world *world)
{
    const bw_allocator *allocator = &world->def.allocator;
    const uint32_t words = bw_bit_words(world->slot_count), room = bw_bit_words(world->slot_room);
    bw_crew *crew = bw_crew_get(world);

    if (!crew ||
        !bw_reserve(allocator, &crew->batches, &crew->batch_capacity, room, sizeof(bw_batch)) ||
        !bw_reserve(allocator, &crew->trusted, &crew->trusted_capacity, room, sizeof(uint64_t)))
        return bw_world_out_of_memory(world);

    const bool distrust = world->distrust = world->distrust && review_trust(crew, words);
    list_batches(crew, words, !distrust);

    const bool whole = crew->batch_count == 0 || run_batches(crew);
    if (distrust) {
        for (uint32_t word = 0; word < words; word++)
            crew->trusted[word] |= ~bw_turns_of_word(world, word);
        bw_tick_agents(world->runner, &crew->trusted, words);
    }
    return whole ? BW_OK : bw_world_out_of_memory(world);
}

void
bw_crew_destroy(bw_world *world)
{
    const bw_allocator *allocator = &world->def.allocator;
    bw_crew *crew = world->crew;

    if (!crew)
        return;
    for (uint32_t i = 0; i < BW_MAX_WORKERS && crew->lanes[i]; i++)
        bw_lane_destroy(crew->lanes[i], allocator);
    bw_release(allocator, crew->batches, crew->batch_capacity, sizeof *crew->batches);
    bw_release(allocator, crew->trusted, crew->trusted_capacity, sizeof *crew->trusted);
    bw_release(allocator, crew, 1, sizeof *crew);
}
