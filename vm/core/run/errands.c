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

/* Places in a party. Adding one takes no branch: it is always written, and perhaps counted. */
typedef struct {
    uint8_t places[64];
    size_t count;
} roll;

/* Takes agents from `bits` for as long as they are of the breed, and gives those that are left.
   The `stale` were written to or stirred, as all are by a new tracer, or are not on the chart. */
static BW_NOINLINE uint64_t
muster(const bw_world *world, const bw_breed *breed, uint32_t first, uint64_t bits, bw_party *party,
       roll *stale)
{
    const bw_agent *const agents = world->agents;
    bw_word *const *const chunks = breed->chunks;
    const size_t own = breed->chart->own, truth = breed->chart->truth_offset;
    const uint16_t index = (uint16_t)breed->index;
    size_t count = 0, stale_count = 0;

    for (; bits; bits &= bits - 1, count++) {
        const uint32_t slot = first + bw_lowest_bit(bits);
        const bw_agent agent = agents[slot];

        if (BW_UNLIKELY(agent.breed != index))
            break;
        party->agents[count] = (bw_agent_id){ slot, agent.generation };
        party->blocks[count] = bw_chunk_block(chunks, agent.block);
        BW_PREFETCH(party->blocks[count] + own);
        BW_PREFETCH(party->blocks[count] + truth);
        stale->places[stale_count] = (uint8_t)count;
        stale_count += (((agent.flags & ~BW_AGENT_TIMED) ^ BW_AGENT_CHARTED) |
                        (agent.watched ^ BW_CHART_WATCHED)) != 0;
    }
    party->count = count;
    stale->count = stale_count;
    return bits;
}

/* Gives a bit for the place of each that is not on the chart. */
static uint64_t
brief(const bw_world *world, const bw_chart *chart, const bw_party *party, const roll *stale)
{
    const int64_t now = world->now;
    const size_t alarm = chart->own + BW_CHART_ALARM;
    uint64_t astray = 0;
    uint8_t due[64] = { 0 };
    size_t due_count = 0;

    for (size_t i = 0; i < stale->count; i++) {
        const uint32_t place = stale->places[i];

        if (!take_bearings(world, &world->agents[party->agents[place].slot], chart,
                           party->blocks[place]))
            astray |= bw_slot_bit(place);
    }
    for (size_t place = 0, count = party->count; place < count; place++) {
        due[due_count] = (uint8_t)place;
        due_count += (int64_t)bw_words_wide(party->blocks[place] + alarm) <= now;
    }
    for (size_t i = 0; i < due_count; i++) {
        if (!(astray & bw_slot_bit(due[i])))
            bw_chart_ring(chart, party->blocks[due[i]], now);
    }
    return astray;
}

typedef struct {
    size_t place; /* The first that is not listed yet. */
    size_t count; /* Of errands. */
} progress;

/* Lists agents for as long as they are in that ROUND, of so many regions, and have something to do.
   It has no branch on which regions do. */
static BW_INLINE progress
list_alike(const bw_chart *chart, bw_party *party, progress at, size_t end, bw_word round,
           uint32_t regions)
{
    const bw_store *plans = (const bw_store *)(bw_step_at(chart->steps, round) + 1);
    const size_t root_plan = bw_region_offset(chart->own, 0) + BW_REGION_PLAN;

    for (; at.place < end && party->blocks[at.place][root_plan] == round; at.place++) {
        const bw_word *block = party->blocks[at.place];
        const size_t before = at.count;

        BW_UNROLL
        for (uint32_t i = 0; i < regions; i++) {
            const bw_word plan = block[plans[i].offset];

            party->errands[at.count] =
                (bw_errand){ (uint16_t)plan, (uint8_t)at.place, (uint8_t)(i + 1) };
            at.count += plan != 0;
        }
        if (BW_UNLIKELY(at.count == before))
            break;
    }
    return at;
}

static BW_NOINLINE progress
list_round(const bw_chart *chart, bw_party *party, progress at, size_t end, bw_word round)
{
    const uint32_t regions = bw_step_at(chart->steps, round)->count;

    /* Most have so few, and then the loop over them is half the work. */
    if (regions == 2)
        return list_alike(chart, party, at, end, round, 2);
    if (regions == 3)
        return list_alike(chart, party, at, end, round, 3);
    return list_alike(chart, party, at, end, round, regions);
}

static void
list_errands(bw_world *world, const bw_chart *chart, bw_party *party, size_t first, size_t end)
{
    const size_t root_plan = bw_region_offset(chart->own, 0) + BW_REGION_PLAN;
    progress at = { first, 0 };

    while (at.place < end) {
        const size_t place = at.place;
        const bw_word plan = party->blocks[place][root_plan];
        const bw_chart_step *step = bw_step_at(chart->steps, plan);

        if (step->kind == BW_TAKE_ROUND &&
            (at = list_round(chart, party, at, end, plan)).place != place)
            continue;
        at.place++;
        if ((step->kind != BW_TAKE_STAY && !bw_step_ticks_region(step)) ||
            !falls_asleep(world, party->agents[place].slot, chart, party->blocks[place]))
            party->errands[at.count++] = (bw_errand){ (uint16_t)plan, (uint8_t)place, 0 };
    }
    party->errands[at.count] = (bw_errand){ BW_FINISH_DISTANCE, 64, 0 };
}

/* False if it has stopped at a disturbance. */
static bool
tick_party(bw_host_call *call, const bw_breed *breed, bw_party *party, const roll *stale)
{
    bw_world *world = call->call.world;
    uint64_t astray = brief(world, breed->chart, party, stale);

    for (size_t place = 0; place < party->count; astray &= astray - 1) {
        const size_t end = astray ? bw_lowest_bit(astray) : party->count;

        if (place < end) {
            list_errands(world, breed->chart, party, place, end);
            if (!bw_run_errands(call, breed, party))
                return false;
        }
        if (astray && bw_tick_agent(world, call, party->agents[end].slot, false))
            return false;
        place = end + 1;
    }
    return true;
}

uint32_t
bw_tick_charted(bw_host_call *call, uint32_t word, uint64_t bits)
{
    const bw_world *world = call->call.world;
    bw_party party;
    roll stale;

    party.agents[64] = (bw_agent_id){ 0 };
    party.blocks[64] = NULL;
    while (bits) {
        const uint32_t slot = word * 64 + bw_lowest_bit(bits);
        const bw_breed *breed = world->breeds[world->agents[slot].breed];

        if (bw_may_use_chart(world, slot)) {
            bits = muster(world, breed, word * 64, bits, &party, &stale);
            if (!tick_party(call, breed, &party, &stale))
                return call->call.agent.slot;
        } else {
            if (bw_tick_agent(world, call, slot, false))
                return slot;
            bits &= bits - 1;
        }
    }
    return BW_NONE;
}
