/* One agent's tick, in the shortest way that its last one has left open. */
#include "core/run/tick.h"
#include "core/run/alarm.h"
#include "core/run/memo.h"
#include "core/world/decision.h"

#define LINE_WORDS 16
#define MOST_FETCHED (32 * LINE_WORDS)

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
    /* A guard may ask what is started. */
    runner->changed = true;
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
    agent->watched = runner->changed && runner->unsettled ? 0 : runner->watched;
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
    bw_alarm_renew(world, slot, agent, runner->alarm);
}

/* For the breed's own code. */
static inline void
begin(bw_runner *runner, uint32_t slot, const bw_agent *agent, const bw_breed *breed,
      uint32_t trusted)
{
    bw_runner_begin(runner, slot, agent, breed->link);
    runner->sites = breed->sites;
    if (breed->stamp) {
        runner->stamp = ++runner->spaces[BW_SPACE_AGENT][breed->stamp - 1];
        runner->trusted = trusted;
        runner->start = breed->start;
    }
}

/* Without a `start`, from the root. */
static BW_INLINE void
tick_tree(bw_runner *runner, uint32_t slot, const bw_instruction *start, uint32_t watched,
          bool mending)
{
    const bw_world *world = runner->world;
    bw_agent *agent = &world->agents[slot];
    const bw_breed *breed = world->breeds[agent->breed];

    begin(runner, slot, agent, breed,
          agent->flags & (BW_AGENT_STIRRED | BW_AGENT_CROWDED | BW_AGENT_CHARTED) ? 0
                                                                                  : agent->watched);
    agent->flags &= (uint8_t) ~(BW_AGENT_STIRRED | BW_AGENT_CHARTED);
    runner->watched = watched;
    if (mending) {
        runner->code = breed->link->traced;
        runner->unsettled = true;
    }
    if (BW_UNLIKELY(mending || world->tracer)) {
        runner->sites = breed->link->sites;
        start = runner->code->trees[breed->tree];
    }

    const bw_word last_started = agent->flags & BW_AGENT_CROWDED ? world->started[slot].last : 0;
    conclude(runner,
             bw_interpret(runner, start ? start : breed->start,
                          runner->spaces[BW_SPACE_AGENT] + breed->frame, BW_IDLE),
             last_started);
}

/* Code reads all over a block, each word only once the one before has told it where. An agent that
   runs code is likely to have a neighbor that does. */
static BW_INLINE void
fetch_neighbor(const bw_world *world, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];
    const bw_breed *breed = world->breeds[agent->breed];

    if (breed->words <= LINE_WORDS || breed->words > MOST_FETCHED ||
        slot + 2 >= world->slot_count || agent[2].breed != agent->breed)
        return;

    const bw_word *block = bw_breed_block(breed, agent[2].block);
    for (const bw_word *end = block + breed->words - LINE_WORDS; block < end; block += LINE_WORDS)
        BW_PREFETCH(block);
    BW_PREFETCH(block);
}

static BW_NOINLINE void
tick_by_code(bw_runner *runner, uint32_t slot, const bw_instruction *start, uint32_t watched)
{
    fetch_neighbor(runner->world, slot);
    tick_tree(runner, slot, start, watched, false);
}

/* Only traced code has a way into a node's start from where it would resume. */
static BW_NOINLINE void
tick_mending(bw_runner *runner, uint32_t slot)
{
    bw_world *world = runner->world;

    runner->mending = true;
    tick_tree(runner, slot, NULL, BW_WATCH_ALWAYS, true);
    runner->mending = false;
    if (!bw_agent_find_wait(world, slot, BW_WAIT_RESTART))
        world->agents[slot].flags &= (uint8_t)~BW_AGENT_MENDING;
}

/* The guards above the action stand as they were, and so does the alarm that they set. */
void
bw_tick_from_action(bw_runner *runner, uint32_t slot, const bw_linked_site *site, bw_status result)
{
    const bw_world *world = runner->world;
    const bw_agent *agent = &world->agents[slot];
    const bw_instruction *await = site->code;

    begin(runner, slot, agent, world->breeds[agent->breed], 0);
    if (agent->flags & BW_AGENT_TIMED)
        runner->alarm = bw_alarm_time(world, slot);
    runner->watched = agent->watched;
    runner->effect = true;
    conclude(runner,
             bw_interpret(runner, result == BW_IDLE ? await : await->other,
                          runner->spaces[BW_SPACE_AGENT] + agent->offset, result),
             0);
}

void
bw_tick_take_over(bw_runner *runner, uint32_t slot)
{
    const bw_agent *agent = &runner->world->agents[slot];
    const bw_breed *breed = runner->world->breeds[agent->breed];

    bw_runner_begin(runner, slot, agent, breed->link);
    runner->sites = breed->sites;
    /* No memo is read, and none that is written will be. */
    runner->stamp = runner->trusted = 0;
    runner->start = breed->start;
    bw_memo_open(runner);
}

void
bw_tick_conclude(bw_runner *runner, bw_status status)
{
    runner->world->agents[bw_runner_agent(runner).slot].flags &= (uint8_t)~BW_AGENT_CHARTED;
    /* The runner has seen only a part of the tick, so neither it nor a memo says what is next. */
    runner->unsettled = runner->changed = true;
    conclude(runner, status, 0);
}

void
bw_tick_after_call(bw_host_call *call, bw_status result)
{
    const bw_world *world = call->call.world;
    const bw_linked_site *site = call->site;
    const uint32_t slot = call->call.agent.slot;

    while (!world->disturbed && (result == BW_SUCCESS || result == BW_FAILURE)) {
        const bw_sequel sequel = site->sequels[result - BW_SUCCESS];
        bw_agent *agent = &world->agents[slot];
        const bw_breed *breed = world->breeds[agent->breed];
        bw_word *cursor = bw_breed_block(breed, agent->block) + agent->offset + site->strand;

        agent->resume = sequel.site;
        if (sequel.status) {
            *cursor = 0;
            BW_PREFETCH(bw_breed_block(breed, agent->block));
            agent->status = (uint8_t)sequel.status;
            return;
        }
        if (!sequel.site)
            break;
        site = &breed->sites[sequel.site - 1];
        *cursor = site->cursor;
        call->call.first = true;
        result = bw_call_constant(call, site);
        call->call.first = false;
        if (BW_LIKELY(result == BW_RUNNING && !world->disturbed)) {
            agent->status = BW_RUNNING;
            return;
        }
    }
    bw_tick_from_action(call->runner, slot, site, bw_as_called(result));
}

static BW_INLINE void
tick_by_table(bw_host_call *call, uint32_t slot, bw_agent *agent, const bw_breed *breed)
{
    bw_world *world = call->call.world;
    const bw_decision *decision = breed->decision;
    bw_word *block = bw_breed_block(breed, agent->block);
    bw_word *strand = block + breed->frame + decision->strand;
    const bw_decision_row *row = bw_decision_row_of(decision, strand[0]);
    const bw_outcome outcome =
        bw_decision_outcome(row, bw_decision_test(decision->of_block, block));

    if (!outcome.site || strand[1] != BW_WAIT_NONE ||
        (row->running->binding.halt && breed->sites[outcome.site - 1].cursor != strand[0])) {
        tick_by_code(call->runner, slot, decision->start + outcome.onward, outcome.watched);
        return;
    }

    const bw_linked_site *site = &breed->sites[outcome.site - 1];
    if (BW_UNLIKELY(agent->flags & BW_AGENT_TIMED))
        bw_alarm_set(world, slot, BW_NEVER);
    agent->flags &= (uint8_t) ~(BW_AGENT_STIRRED | BW_AGENT_TIMED | BW_AGENT_CHARTED);
    agent->resume = outcome.site;
    agent->offset = (uint16_t)breed->frame;
    agent->watched = outcome.watched;
    call->call.first = strand[0] != site->cursor;
    strand[0] = site->cursor;

    const bw_status result = bw_call_constant(call, site);
    call->call.first = false;
    if (BW_LIKELY(result == BW_RUNNING && !world->disturbed))
        agent->status = BW_RUNNING;
    else
        bw_tick_after_call(call, result);
}

void
bw_tick_from_root(bw_host_call *call)
{
    const bw_world *world = call->call.world;
    const uint32_t slot = call->call.agent.slot;
    bw_agent *agent = &world->agents[slot];
    const bw_breed *breed = world->breeds[agent->breed];

    if (BW_LIKELY(!(agent->flags & BW_AGENT_UNUSUAL)) && breed->decision && !world->tracer)
        tick_by_table(call, slot, agent, breed);
    else if (!(agent->flags & (BW_AGENT_NEWBORN | BW_AGENT_MENDING)))
        tick_by_code(call->runner, slot, NULL, BW_WATCH_ALWAYS);
    else if (!(agent->flags & BW_AGENT_NEWBORN))
        tick_mending(call->runner, slot);
}
