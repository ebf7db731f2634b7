/* What one worker has to itself, and how it runs a batch. */
#include "core/schedule/crew.h"

#include <assert.h>

/* ---- On the thread of the update ---- */

/* Its constants are borrowed from the link's own registers. */
static bw_word *
make_bank(bw_link *link)
{
    const size_t bytes = link->program->register_words * sizeof(bw_word);
    char *room = bw_arena_allocate(&link->arena, 1, bytes + (size_t)2 * BW_CACHE_LINE);

    if (!room)
        return NULL;

    bw_word *bank = memcpy(room + BW_CACHE_LINE, link->registers, bytes);
    for (uint32_t i = 0; i < link->pooled_temporary_count; i++)
        bank[link->pooled_temporaries[i]] = 0;
    return bank;
}

static bool
prepare_starts(bw_world *world, bw_link *link)
{
    const bw_program *program = link->program;

    for (uint32_t i = 0; i < program->site_count; i++) {
        const bw_site *site = &program->sites[i];

        if (site->kind != BW_SITE_START || program->trees[site->target].event != BW_NONE ||
            program->trees[program->nodes[site->node].tree].reaches_out)
            continue;
        link->lanes_start = true;
        if (!bw_breed_make(world, link, site->target))
            return false;
    }
    return true;
}

static bool
prepare_link(bw_crew *crew, bw_link *link)
{
    bw_world *world = crew->world;

    if (!link->banks[1] && !prepare_starts(world, link))
        return false;
    for (uint32_t i = 1; i <= crew->lane_count; i++) {
        if (!link->banks[i] && !(link->banks[i] = make_bank(link)))
            return false;
    }
    return !link->lanes_start ||
           bw_reserve(&world->def.allocator, &world->started, &world->started_capacity,
                      world->slot_room, sizeof *world->started);
}

bool
bw_lanes_reserve(bw_crew *crew)
{
    bw_world *world = crew->world;

    for (uint32_t i = 0; i < crew->lane_count; i++) {
        if (!crew->lanes[i] &&
            !(crew->lanes[i] = bw_allocate(&world->def.allocator, 1, sizeof(bw_lane))))
            return false;
        if (!bw_lease_reserve(&crew->lanes[i]->lease, &world->pool))
            return false;
    }
    for (bw_link *link = world->links; link; link = link->next) {
        if (link->program->concurrent && !prepare_link(crew, link))
            return false;
    }
    return true;
}

void
bw_lane_destroy(bw_lane *lane, const bw_allocator *allocator)
{
    bw_lease_release(&lane->lease, allocator);
    bw_release(allocator, lane->journal, lane->journal_capacity, sizeof(bw_word));
    bw_release(allocator, lane->view.queue.words, lane->view.queue.capacity, sizeof(bw_word));
    bw_release(allocator, lane, 1, sizeof *lane);
}

/* ---- On its own ---- */

static void
open_lane(bw_lane *lane, bw_crew *crew, uint32_t worker)
{
    bw_world *view = &lane->view;
    const bw_event_queue queue = { .words = view->queue.words, .capacity = view->queue.capacity };

    *view = *crew->world;
    view->lane = lane;
    view->runner = &lane->runner;
    view->queue = queue;
    view->disturbed = false;
    /* A tap sets it for each call of the host. */
    view->tapping = !view->tap;
    view->def.allocator = bw_commons_allocator(&crew->commons);
    bw_lease_begin(&lane->lease, &crew->commons, &view->pool);
    bw_runner_init(&lane->runner, view);
    lane->runner.bank = worker + 1;
    lane->crew = crew;
    lane->open = true;
    lane->most_tokens = lane->journal_count = lane->muted = 0;
}

/* What they held would otherwise be refunded to whichever batch comes next. */
static void
empty_registers(bw_lane *lane)
{
    for (const bw_link *link = lane->view.links; link; link = link->next) {
        bw_word *bank = link->banks[lane->runner.bank];

        for (uint32_t i = 0; bank && i < link->pooled_temporary_count; i++) {
            bw_pool_release(&lane->view.pool, bank[link->pooled_temporaries[i]]);
            bank[link->pooled_temporaries[i]] = 0;
        }
    }
    lane->lease.active = false;
}

static void
run_batch(bw_lane *lane, bw_batch *batch)
{
    bw_world *view = &lane->view;
    const uint32_t serial = lane->crew->world->token_serial;

    /* Sleepers have their share too, or else it would show who sleeps. */
    view->pool.limit = lane->crew->share * bw_count_bits(view->concurrent[batch->word]);
    view->pool.used = 0;
    /* A serial need only differ from the others of its agent. */
    view->token_serial = serial;
    batch->first_event = view->queue.count;
    batch->first_entry = lane->journal_count;

    bw_tick_batch(lane, batch->word, batch->agents);

    batch->event_end = view->queue.count;
    batch->entry_end = lane->journal_count;
    if (lane->lease.active)
        empty_registers(lane);

    const uint32_t tokens =
        view->token_serial - serial + (view->token_serial < serial ? BW_TOKEN_SERIALS : 0);
    lane->most_tokens = tokens > lane->most_tokens ? tokens : lane->most_tokens;
}

void
bw_lane_work(uint32_t first, uint32_t end, uint32_t worker, void *context)
{
    bw_crew *crew = context;

    assert(worker < crew->lane_count && end <= crew->batch_count);

    bw_lane *lane = crew->lanes[worker];
    if (!lane->open)
        open_lane(lane, crew, worker);
    for (uint32_t i = first; i < end; i++) {
        crew->batches[i].lane = worker;
        run_batch(lane, &crew->batches[i]);
    }
}
