/* Lists what is due for agents on a chart, and lets those sleep that have nothing to do. */
#include "core/run/alarm.h"
#include "core/run/course.h"

/* False if the agent is not on its chart. */
static bool
take_bearings(const bw_world *world, bw_agent *agent, const bw_chart *chart, bw_word *block)
{
    if ((agent->flags & (BW_AGENT_UNUSUAL | BW_AGENT_WAITS)) || agent->resume || world->tracer)
        return false;
    if ((agent->flags & (BW_AGENT_CHARTED | BW_AGENT_STIRRED)) == BW_AGENT_CHARTED)
        bw_chart_retest(chart, block);
    else if (!bw_chart_locate(chart, block, world->now))
        return false;
    agent->flags = (agent->flags | BW_AGENT_CHARTED) & ~BW_AGENT_STIRRED;
    agent->watched = BW_CHART_WATCHED;
    return true;
}

/* Whether a tick from that step on would do nothing, and give the same status. */
static bool
is_at_rest(const bw_chart *chart, const bw_word *block, const bw_chart_step *step, uint8_t status)
{
    for (;;) {
        if (step->kind == BW_TAKE_CHOOSE)
            step = bw_step_at(chart->steps, bw_step_choose(step, block));
        else if (bw_step_ticks_region(step) && block[step->a + BW_REGION_PLAN] == 0)
            step = bw_step_at(chart->steps, step->ways[0]);
        else
            return step->kind == BW_TAKE_STAY && step->small == status;
    }
}

/* Lets the agent sleep if it has nothing to do, and says so. */
static BW_NOINLINE bool
falls_asleep(bw_world *world, uint32_t slot, const bw_chart *chart, const bw_word *block)
{
    const bw_word plan = block[bw_region_offset(chart->own, 0) + BW_REGION_PLAN];

    if (!is_at_rest(chart, block, bw_step_at(chart->steps, plan), world->agents[slot].status))
        return false;
    world->awake[slot / 64] &= ~bw_slot_bit(slot);
    bw_alarm_renew(world, slot, &world->agents[slot], bw_chart_alarm(chart, block));
    return true;
}

/* Bits by place. */
typedef struct {
    uint64_t members;
    uint64_t stale; /* Those that were written to or stirred, or are not on the chart. */
    uint64_t due;   /* Those whose alarm is. */
} roll;

/* Takes agents for as long as they are of the breed. It has no branch on what it finds. Setting a
   tracer stirs every agent. */
static BW_NOINLINE roll
muster(const bw_world *world, const bw_breed *breed, uint32_t first, uint64_t bits, bw_party *out)
{
    const bw_agent *const agents = &world->agents[first];
    const uint32_t index = breed->index, alarm = breed->chart->own + BW_CHART_ALARM;
    const int64_t now = world->now;
    uint64_t stale = 0, due = 0, left = bits;

    for (; left; left &= left - 1) {
        const uint32_t place = bw_lowest_bit(left);
        const bw_agent *agent = &agents[place];

        if (BW_UNLIKELY(agent->breed != index))
            break;

        const bw_word *block = out->blocks[place] = bw_breed_block(breed, agent->block);
        const uint32_t odd = ((agent->flags & ~BW_AGENT_TIMED) ^ BW_AGENT_CHARTED) |
                             (agent->watched ^ BW_CHART_WATCHED);
        out->agents[place].slot = first + place;
        out->agents[place].generation = agent->generation;
        stale |= (uint64_t)(odd != 0) << place;
        due |= (uint64_t)((int64_t)bw_words_wide(block + alarm) <= now) << place;
    }
    return (roll){ bits ^ left, stale, due };
}

/* Gives those that are not on the chart. */
static uint64_t
brief(const bw_world *world, const bw_chart *chart, const bw_party *party, roll found)
{
    uint64_t astray = 0;

    for (uint64_t left = found.stale; left; left &= left - 1) {
        const uint32_t place = bw_lowest_bit(left);

        if (!take_bearings(world, &world->agents[party->agents[place].slot], chart,
                           party->blocks[place]))
            astray |= bw_slot_bit(place);
    }
    for (uint64_t left = found.due & ~astray; left; left &= left - 1)
        bw_chart_ring(chart, party->blocks[bw_lowest_bit(left)], world->now);
    return astray;
}

/* It has no branch on what the regions have to do. Gives the new count. */
static inline size_t
list_round(bw_party *party, size_t count, const bw_chart_step *round, uint32_t place)
{
    const bw_errand *errand = (const bw_errand *)(round + 1), *const end = errand + round->count;
    const bw_word *block = party->blocks[place];

    do {
        const bw_word plan = block[errand->plan];

        party->errands[count] = (bw_errand){ (uint16_t)plan, errand->strand, place };
        count += plan != 0;
    } while (++errand != end);
    return count;
}

/* Gives those that are left, since there was no room. */
static BW_NOINLINE uint64_t
list_errands(bw_world *world, const bw_chart *chart, bw_party *party, uint64_t left)
{
    const bw_step_unit *const steps = chart->steps;
    const size_t root_plan = bw_region_offset(chart->own, 0) + BW_REGION_PLAN;
    size_t count = 0;

    for (; left && count < BW_MOST_ERRANDS - BW_MOST_REGIONS; left &= left - 1) {
        const uint32_t place = bw_lowest_bit(left);
        const bw_word plan = party->blocks[place][root_plan];
        const bw_chart_step *step = bw_step_at(steps, plan);
        const size_t before = count;

        if (step->kind == BW_TAKE_ROUND)
            count = list_round(party, count, step, place);
        else if (step->kind != BW_TAKE_STAY && step->kind != BW_TAKE_STRAND)
            party->errands[count++] = (bw_errand){ (uint16_t)plan, 0, place };
        if (BW_UNLIKELY(count == before) &&
            !falls_asleep(world, party->agents[place].slot, chart, party->blocks[place]))
            party->errands[count++] = (bw_errand){ (uint16_t)plan, 0, place };
    }
    party->errands[count] = (bw_errand){ BW_FINISH_DISTANCE, 0, 64 };
    return left;
}

/* False if it has stopped at a disturbance. */
static bool
tick_party(bw_host_call *call, const bw_breed *breed, bw_party *party, roll found)
{
    bw_world *world = call->call.world;
    uint64_t astray = brief(world, breed->chart, party, found);

    for (uint64_t left = found.members; left;) {
        const uint64_t ahead = left & ~astray & (astray - 1);

        if (ahead) {
            left ^= ahead ^ list_errands(world, breed->chart, party, ahead);
            if (!bw_run_errands(call, breed, party))
                return false;
        } else {
            if (bw_tick_agent(world, call, party->agents[bw_lowest_bit(left)].slot, false))
                return false;
            left &= left - 1;
            astray &= astray - 1;
        }
    }
    return true;
}

uint32_t
bw_tick_charted(bw_host_call *call, uint32_t word, uint64_t bits)
{
    const bw_world *world = call->call.world;
    bw_party party;

    party.agents[64] = (bw_agent_id){ 0 };
    party.blocks[64] = NULL;
    while (bits) {
        const uint32_t slot = word * 64 + bw_lowest_bit(bits);
        const bw_breed *breed = world->breeds[world->agents[slot].breed];

        if (breed->chart) {
            const roll found = muster(world, breed, word * 64, bits, &party);

            if (!tick_party(call, breed, &party, found))
                return call->call.agent.slot;
            bits ^= found.members;
        } else {
            if (bw_tick_agent(world, call, slot, false))
                return slot;
            bits &= bits - 1;
        }
    }
    return BW_NONE;
}
