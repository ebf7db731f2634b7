/* One update: alarms, events, and a tick for each agent that is awake. */
#include "core/probe.h"
#include "core/run/alarm.h"
#include "core/run/tick.h"
#include "core/schedule/crew.h"
#include "core/schedule/turns.h"

#define LIST_LENGTH 256
#define LOOK_AHEAD 8
#define CACHED_AGENTS 65536

/* The ticks of one update, in the order of slots. */
typedef struct {
    bw_world *world;
    uint64_t *const *excused;
    uint32_t words;
    uint32_t patience; /* How many slots to list at once. A disturbance voids the rest. */
    bw_host_call call;
} sweep;

static inline uint64_t
due_in_word(const sweep *self, uint32_t word)
{
    return self->world->awake[word] & ~(*self->excused)[word];
}

/* After a tick that has disturbed the world. Gives those still due in that agent's word. */
static BW_NOINLINE uint64_t
recover(sweep *self, uint32_t slot)
{
    bw_world_serve_requests(self->world);
    self->world->disturbed = false;
    return due_in_word(self, slot / 64) & ~(bw_slot_bit(slot) * 2 - 1);
}

/* Few ticks need their block, too few for the processor to see a stream in. Neighbors mostly have
   their blocks side by side, and a wrong guess does no harm. */
typedef struct {
    uintptr_t first, size;
} block_guess;

static inline block_guess
guess_blocks(const bw_world *world, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];
    const bw_breed *breed = world->breeds[agent->breed];

    if (!agent->block)
        return (block_guess){ (uintptr_t)agent, 0 };
    return (block_guess){ (uintptr_t)(bw_breed_block(breed, agent->block) + breed->frame),
                          breed->words * sizeof(bw_word) };
}

static BW_INLINE void
tick_bits(sweep *self, uint32_t word, uint64_t bits, bool fetches)
{
    const bw_world *world = self->world;
    const block_guess next = fetches ? guess_blocks(world, word * 64 + 64) : (block_guess){ 0 };

    while (bits) {
        const uint32_t slot = word * 64 + bw_lowest_bit(bits);

        bits &= bits - 1;
        if (fetches) {
            BW_PREFETCH(&world->agents[slot + 128]);
            BW_PREFETCH((const void *)(next.first + slot % 64 * next.size));
        }
        if (BW_UNLIKELY(bw_tick_agent(world, &self->call, slot, true)))
            bits = recover(self, slot);
    }
}

static BW_NOINLINE void
tick_word(sweep *self, uint32_t word, uint64_t bits)
{
    /* A disturbance voids what is listed, so the rest of that word goes one by one. */
    if (bits && bw_may_use_chart(self->world, word * 64 + bw_lowest_bit(bits))) {
        const uint32_t slot = bw_tick_charted(&self->call, word, bits);

        bits = slot == BW_NONE ? 0 : recover(self, slot);
    }
    if (self->world->agent_count > CACHED_AGENTS && word + 3 < self->words)
        tick_bits(self, word, bits, true);
    else
        tick_bits(self, word, bits, false);
}

/* A guess, by four in a row. */
static inline bool
is_crowded(uint64_t bits)
{
    bits &= bits >> 1;
    return (bits & bits >> 2) != 0;
}

/* Lists the lowest bit if there is one, and writes in any case. */
static inline uint32_t *
list_bit(uint32_t *out, uint32_t first, uint64_t *bits)
{
    *out = first + bw_lowest_bit(*bits | bw_slot_bit(63));
    out += *bits != 0;
    *bits &= *bits - 1;
    return out;
}

/* So many at a time that how many there are seldom takes a branch. */
static inline uint32_t *
list_four(uint32_t *out, uint32_t first, uint64_t *bits)
{
    out = list_bit(out, first, bits);
    out = list_bit(out, first, bits);
    out = list_bit(out, first, bits);
    return list_bit(out, first, bits);
}

/* Where few agents are awake, one loop over a list of them predicts far better than a loop for each
   word, and it can see whose memory it will need. Returns the next word. */
static BW_NOINLINE uint32_t
tick_scattered(sweep *self, uint32_t word)
{
    const bw_world *world = self->world;
    const uint64_t *awake = world->awake, *excused = *self->excused;
    uint32_t slots[LIST_LENGTH + 64 + LOOK_AHEAD], *end = slots;

    for (const uint32_t words = self->words, *full = slots + self->patience;
         word < words && end < full; word++) {
        uint64_t bits = awake[word] & ~excused[word];
        uint32_t *more = bits ? list_four(end, word * 64, &bits) : end;

        if (BW_UNLIKELY(bits) && is_crowded(awake[word]))
            break;
        for (end = more; bits;)
            end = list_four(end, word * 64, &bits);
    }
    memset(end, 0, LOOK_AHEAD * sizeof *end);

    for (const uint32_t *at = slots; at < end; at++) {
        BW_PREFETCH(&world->agents[at[LOOK_AHEAD]]);
        if (BW_UNLIKELY(bw_tick_agent(world, &self->call, *at, true))) {
            self->patience = 1;
            tick_word(self, *at / 64, recover(self, *at));
            return *at / 64 + 1;
        }
    }
    self->patience = self->patience < LIST_LENGTH ? self->patience * 2 : LIST_LENGTH;
    return word;
}

void
bw_tick_agents(bw_runner *runner, uint64_t *const *excused, uint32_t words)
{
    sweep self = { runner->world, excused, words, LIST_LENGTH, bw_make_quick_call(runner) };

    self.world->disturbed = false;
    for (uint32_t word = 0; word < words;) {
        if (is_crowded(self.world->awake[word])) {
            tick_word(&self, word, due_in_word(&self, word));
            word++;
        } else {
            word = tick_scattered(&self, word);
        }
    }
}

/* No tick here can wake another agent, or leave a request. */
void
bw_tick_batch(bw_lane *lane, uint32_t word, uint64_t agents)
{
    lane->call = bw_make_quick_call(&lane->runner);
    if (agents && bw_may_use_chart(&lane->view, word * 64 + bw_lowest_bit(agents))) {
        const uint32_t slot = bw_tick_charted(&lane->call, word, agents);

        agents &= slot == BW_NONE ? 0 : ~(bw_slot_bit(slot) * 2 - 1);
        lane->view.disturbed = false;
    }
    for (; agents; agents &= agents - 1) {
        if (BW_UNLIKELY(
                bw_tick_agent(&lane->view, &lane->call, word * 64 + bw_lowest_bit(agents), true)))
            lane->view.disturbed = false;
    }
}

bw_result
bw_world_update(bw_world *world, double dt)
{
    bw_runner *runner = world->runner;

    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_UPDATE, .dt = dt);
    if (world->busy)
        return bw_world_refuse_busy(world);
    if (!(dt >= 0) || bw_microseconds(dt) >= BW_LONGEST_TIME - world->now)
        return BW_ERROR_ARGUMENT;

    const bool planned = world->turns != NULL;
    if (planned)
        bw_turns_plan(world, bw_microseconds(dt));
    world->busy = world->ticking = true;
    world->dt = bw_microseconds(dt);
    world->now += world->dt;
    bw_alarms_ring(world);
    bw_deliver_queue(runner);
    bw_tick_agents(runner, planned ? &world->turns->excused : &world->concurrent,
                   bw_bit_words(world->slot_count));

    const bw_result result = world->concurrent_count > 0 ? bw_tick_concurrent(world) : BW_OK;
    bw_deliver_queue(runner);

    for (uint32_t slot = world->newborn_low; slot < world->newborn_high; slot++)
        world->agents[slot].flags &= (uint8_t)~BW_AGENT_NEWBORN;
    world->newborn_low = world->newborn_high = 0;
    world->ticking = false;
    bw_world_rest(world);
    return result;
}

bw_status
bw_agent_probe(bw_world *world, bw_agent_id agent, uint32_t probe)
{
    const bw_agent *found = bw_world_entity(world, agent);
    bw_runner *runner = world->runner;
    bw_status status = BW_IDLE;

    if (!found || !found->block || world->busy)
        return status;
    if (world->tapping) {
        BW_TAP(world, BW_INPUT_PROBE, .number = probe, .agent = agent, .out = &status);
        return status;
    }

    const bw_breed *breed = world->breeds[found->breed];
    const bw_program *program = breed->link->program;
    if (probe >= program->probe_count ||
        program->entry_trees[program->probes[probe]] != breed->tree)
        return BW_IDLE;

    world->busy = true;
    bw_runner_begin(runner, agent.slot, found, breed->link);
    status =
        bw_run_entry(runner, runner->spaces[BW_SPACE_AGENT] + breed->frame, program->probes[probe]);
    if (runner->unsettled)
        bw_agent_stir(world, agent.slot);
    bw_world_rest(world);
    return status;
}
