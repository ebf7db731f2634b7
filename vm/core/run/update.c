/* One update: alarms, events, and a tick for each agent that is awake. */
#include "core/probe.h"
#include "core/run/alarm.h"
#include "core/schedule/crew.h"
#include "core/schedule/turns.h"

/* What is rare after the agent's own tree has ticked. Returns that tree's status. */
static BW_NOINLINE bw_status
wrap_up(bw_runner *runner, bw_status status, bw_word last_started)
{
    const bw_agent *agent = &runner->world->agents[bw_runner_agent(runner).slot];
    const bw_breed *breed = runner->world->breeds[agent->breed];

    if (runner->stopped) {
        bw_halt_stopped(runner, runner->spaces[BW_SPACE_AGENT] + breed->frame, breed->tree);
        status = BW_FAILURE;
    }
    runner->unsettled |= status != BW_RUNNING && runner->effect;
    bw_tick_started(runner, last_started);
    bw_reap_started(runner, false);
    runner->unsettled |= runner->resume != NULL;
    runner->effect = false;
    return status;
}

/* Decides from what the tick has learnt how the next one begins, if there need be one. */
static BW_INLINE void
conclude(bw_runner *runner, bw_status status, bw_word last_started)
{
    bw_world *world = runner->world;
    const uint32_t slot = bw_runner_agent(runner).slot;
    bw_agent *agent = &world->agents[slot];

    if (BW_UNLIKELY(runner->stopped || (agent->flags & BW_AGENT_CROWDED))) {
        status = wrap_up(runner, status, last_started);
        agent = &world->agents[slot];
    }
    agent->status = (uint8_t)status;
    agent->resume = 0;
    agent->watched = runner->watched;
    if (runner->unsettled || (agent->flags & BW_AGENT_STIRRED) || !runner->link->sleeps ||
        (status != BW_RUNNING && runner->effect))
        return;

    if (runner->resume) {
        const ptrdiff_t site = runner->resume - runner->sites + 1;
        const ptrdiff_t offset = runner->resume_frame - runner->spaces[BW_SPACE_AGENT];

        agent->resume = (site | offset) <= UINT16_MAX ? (uint16_t)site : 0;
        agent->offset = (uint16_t)offset;
    } else {
        world->awake[slot / 64] &= ~bw_slot_bit(slot);
    }
    if (runner->alarm != BW_NEVER || (agent->flags & BW_AGENT_TIMED)) {
        bw_alarm_set(world, slot, runner->alarm);
        agent->flags =
            (agent->flags & BW_AGENT_CROWDED) | (runner->alarm == BW_NEVER ? 0 : BW_AGENT_TIMED);
    }
}

static BW_INLINE void
tick_tree(bw_runner *runner, uint32_t slot, bw_agent *agent, bool mending)
{
    const bw_world *world = runner->world;
    const bw_breed *breed = world->breeds[agent->breed];

    agent->flags &= (uint8_t)~BW_AGENT_STIRRED;
    bw_runner_begin(runner, slot, agent, breed->link);
    if (mending) {
        runner->code = breed->link->traced;
        runner->unsettled = true;
    }

    const bw_word last_started = agent->flags & BW_AGENT_CROWDED ? world->started[slot].last : 0;
    conclude(runner,
             bw_interpret(runner, runner->code->trees[breed->tree],
                          runner->spaces[BW_SPACE_AGENT] + breed->frame, BW_IDLE),
             last_started);
}

/* Only traced code has a way into a node's start from where it would resume. */
static BW_NOINLINE void
tick_mending(bw_runner *runner, uint32_t slot)
{
    bw_world *world = runner->world;

    runner->mending = true;
    tick_tree(runner, slot, &world->agents[slot], true);
    runner->mending = false;
    if (!bw_agent_find_wait(world, slot, BW_WAIT_RESTART))
        world->agents[slot].flags &= (uint8_t)~BW_AGENT_MENDING;
}

static BW_NOINLINE void
tick_from_root(bw_runner *runner, uint32_t slot)
{
    bw_agent *agent = &runner->world->agents[slot];

    if (BW_LIKELY(!(agent->flags & (BW_AGENT_NEWBORN | BW_AGENT_MENDING))))
        tick_tree(runner, slot, agent, false);
    else if (!(agent->flags & BW_AGENT_NEWBORN))
        tick_mending(runner, slot);
}

/* The guards above the action stand as they were, and so does the alarm that they set. With a
   `result`, the action has already been called. */
static BW_NOINLINE void
tick_from_action(bw_runner *runner, uint32_t slot, const bw_linked_site *site, bw_status result)
{
    const bw_world *world = runner->world;
    const bw_agent *agent = &world->agents[slot];
    const bw_instruction *await = site->link->code->nodes[site->site->node];

    bw_runner_begin(runner, slot, agent, site->link);
    if (agent->flags & BW_AGENT_TIMED)
        runner->alarm = bw_alarm_time(world, slot);
    runner->watched = agent->watched;
    runner->effect = true;
    conclude(runner,
             bw_interpret(runner, result == BW_IDLE ? await : await->other,
                          runner->spaces[BW_SPACE_AGENT] + agent->offset, result),
             0);
}

static inline bw_host_call
make_quick_call(const bw_runner *runner)
{
    bw_host_call call = runner->prompt;

    call.call.first = false;
    call.frame = NULL;
    return call;
}

/* Returns whether the world is disturbed. */
static BW_INLINE bool
tick_agent(bw_runner *runner, const bw_world *world, bw_host_call *call, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];
    const bw_linked_site *site =
        agent->resume ? &world->breeds[agent->breed]->sites[agent->resume - 1] : NULL;

    if (!site) {
        tick_from_root(runner, slot);
    } else if (!site->prompt) {
        tick_from_action(runner, slot, site, BW_IDLE);
    } else {
        /* The usual tick: one call of an action that goes on running. */
        call->call.ports = site->ports;
        call->call.agent = (bw_agent_id){ slot, agent->generation };
        call->site = site;

        const bw_status result =
            site->prompt->binding.tick(&call->call, site->prompt->binding.user);
        if (BW_LIKELY(result == BW_RUNNING && !world->disturbed))
            return false;
        tick_from_action(runner, slot, site, result == BW_IDLE ? BW_TICK_CHILD : result);
    }
    return world->disturbed;
}

void
bw_tick_agents(bw_runner *runner, uint64_t *const *excused, uint32_t words)
{
    bw_world *world = runner->world;
    bw_host_call call = make_quick_call(runner);

    world->disturbed = false;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t bits = world->awake[word];

        if (bits)
            bits &= ~(*excused)[word];
        while (bits) {
            const uint32_t slot = word * 64 + bw_lowest_bit(bits);

            bits &= bits - 1;
            if (BW_UNLIKELY(tick_agent(runner, world, &call, slot))) {
                bw_world_serve_requests(world);
                world->disturbed = false;
                bits = world->awake[word] & ~(*excused)[word] & ~(bw_slot_bit(slot) * 2 - 1);
            }
        }
    }
}

/* No tick here can wake another agent, or leave a request. */
void
bw_tick_batch(bw_lane *lane, uint32_t word, uint64_t agents)
{
    bw_host_call call = make_quick_call(&lane->runner);

    for (; agents; agents &= agents - 1) {
        lane->acting = word * 64 + bw_lowest_bit(agents);
        if (BW_UNLIKELY(tick_agent(&lane->runner, &lane->view, &call, lane->acting)))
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
