/* Intervals and the budget, as the host sets them, and their storage. */
#include "core/schedule/turns.h"

bool
bw_turns_reserve(bw_world *world, uint32_t slots)
{
    const bw_allocator *allocator = &world->def.allocator;
    const uint32_t words = bw_bit_words(slots);
    bw_turns *turns = world->turns;

    return bw_reserve(allocator, &turns->paces, &turns->pace_capacity, (size_t)words * 64,
                      sizeof *turns->paces) &&
           bw_reserve(allocator, &turns->words, &turns->word_capacity, words,
                      sizeof *turns->words) &&
           bw_reserve(allocator, &turns->excused, &turns->excused_capacity, words,
                      sizeof *turns->excused);
}

void
bw_turns_destroy(bw_world *world)
{
    const bw_allocator *allocator = &world->def.allocator;
    bw_turns *turns = world->turns;

    if (!turns)
        return;
    bw_release(allocator, turns->paces, turns->pace_capacity, sizeof *turns->paces);
    bw_release(allocator, turns->words, turns->word_capacity, sizeof *turns->words);
    bw_release(allocator, turns->excused, turns->excused_capacity, sizeof *turns->excused);
    bw_release(allocator, turns, 1, sizeof *turns);
    world->turns = NULL;
}

bool
bw_turns_require(bw_world *world)
{
    if (world->turns)
        return true;
    if (!(world->turns = bw_allocate(&world->def.allocator, 1, sizeof *world->turns)) ||
        !bw_turns_reserve(world, world->slot_room)) {
        bw_turns_destroy(world);
        return false;
    }

    /* An update that is under way goes on as it began. */
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        world->turns->words[slot / 64].turn = UINT64_MAX;
        bw_turns_seat(world, slot, world->agents[slot].breed != 0);
    }
    return true;
}

void
bw_turns_seat(bw_world *world, uint32_t slot, bool seated)
{
    uint64_t *bits = &world->turns->words[slot / 64].seated;

    *bits = (*bits & ~bw_slot_bit(slot)) | (seated ? bw_slot_bit(slot) : 0);
}

void
bw_turns_forget(bw_world *world, uint32_t slot)
{
    bw_turn_word *bits = &world->turns->words[slot / 64];

    bits->paced &= ~bw_slot_bit(slot);
    bits->lagging &= ~bw_slot_bit(slot);
    bits->owed &= ~bw_slot_bit(slot);
}

bw_result
bw_agent_set_pace(bw_world *world, bw_agent_id agent, uint32_t interval)
{
    if (interval > BW_LONGEST_INTERVAL)
        return BW_ERROR_ARGUMENT;
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SET_INTERVAL, .number = interval, .agent = agent);
    if (!bw_world_entity(world, agent))
        return bw_fail(&world->error, BW_ERROR_STALE, "The agent is destroyed");
    if (interval == 0 && !bw_pace_of(world, agent.slot))
        return BW_OK;
    if (!bw_turns_require(world))
        return bw_world_out_of_memory(world);

    bw_turn_word *bits = &world->turns->words[agent.slot / 64];
    bw_pace *pace = &world->turns->paces[agent.slot];
    const uint64_t bit = bw_slot_bit(agent.slot);
    if (!(bits->lagging & bit))
        *pace = (bw_pace){ .last = world->now, .step = world->dt };
    bits->lagging |= bit;
    bits->paced = (bits->paced & ~bit) | (interval ? bit : 0);
    pace->interval = interval;
    pace->due = interval ? bw_next_turn(agent.slot, interval, pace->last) : 0;
    return BW_OK;
}

static bool
is_interval(double seconds)
{
    return seconds >= 0 && bw_microseconds(seconds) <= BW_LONGEST_INTERVAL;
}

static bw_result
refuse_interval(bw_world *world)
{
    return bw_fail(bw_world_own_error(world), BW_ERROR_ARGUMENT,
                   "An interval is from 0 to 3600 seconds");
}

bw_result
bw_agent_set_interval(bw_world *world, bw_agent_id agent, double seconds)
{
    return is_interval(seconds)
               ? bw_agent_set_pace(world, agent, (uint32_t)bw_microseconds(seconds))
               : refuse_interval(world);
}

bw_result
bw_agent_spawn_paced(bw_world *world, bw_agent_def def, bw_agent_id *out)
{
    const double seconds = def.interval;
    bw_agent_id agent;

    if (!is_interval(seconds))
        return refuse_interval(world);
    if (!world->sealed && !bw_turns_require(world))
        return bw_world_out_of_memory(world);
    def.size = sizeof def;
    def.interval = 0;

    const bw_result result = bw_agent_spawn(world, &def, &agent);
    if (out)
        *out = agent;
    return result == BW_OK ? bw_agent_set_interval(world, agent, seconds) : result;
}

double
bw_agent_get_interval(const bw_world *world, bw_agent_id agent)
{
    const bw_pace *pace = bw_world_entity(world, agent) ? bw_pace_of(world, agent.slot) : NULL;

    return pace ? pace->interval / 1e6 : 0;
}

double
bw_agent_dt(const bw_world *world, bw_agent_id agent)
{
    return bw_world_entity(world, agent) ? (double)bw_agent_step(world, agent.slot) / 1e6 : 0;
}

bw_result
bw_world_set_budget(bw_world *world, uint32_t turns)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SET_BUDGET, .number = turns);
    if (turns == 0 && !world->turns)
        return BW_OK;
    if (!bw_turns_require(world))
        return bw_world_out_of_memory(world);
    world->turns->budget = turns;
    if (turns == 0)
        world->turns->cursor = 0;
    return BW_OK;
}
