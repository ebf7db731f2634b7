/* An agent's block and its instances, as things that hold frames. */
#include "core/run/runner.h"

bw_holding
bw_holding_of_agent(const bw_world *world, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];
    bw_breed *breed = world->breeds[agent->breed];

    return (bw_holding){ breed, bw_breed_block(breed, agent->block), 0, breed->parts,
                         breed->part_count };
}

bw_holding
bw_holding_of_instance(const bw_world *world, bw_word handle)
{
    bw_instance *instance = bw_instance_peek(world, handle);
    bw_breed *breed = world->breeds[instance->breed];
    const uint32_t first = instance->foreign ? 0 : breed->first_tree_part;

    return (bw_holding){ breed, instance->words, breed->frame - instance->frame,
                         breed->parts + first, breed->first_handler_part - first };
}

bw_word
bw_first_started(const bw_world *world, uint32_t slot)
{
    return world->agents[slot].flags & BW_AGENT_CROWDED ? world->started[slot].first : 0;
}

static bw_word *
find_wait(const bw_world *world, bw_holding holding, bw_word wait)
{
    bw_word *found = NULL;

    for (uint32_t i = 0; !found && i < holding.count; i++) {
        bw_word *words = bw_holding_words(&holding, i);

        if (holding.parts[i].kind == BW_HOLDS_STRAND && words[1] == wait)
            found = words + 1;
        else if (holding.parts[i].kind == BW_HOLDS_RUN && *words)
            found = find_wait(world, bw_holding_of_instance(world, *words), wait);
    }
    return found;
}

bw_word *
bw_agent_find_wait(const bw_world *world, uint32_t slot, bw_word wait)
{
    bw_word *found = find_wait(world, bw_holding_of_agent(world, slot), wait);

    for (bw_word at = bw_first_started(world, slot); at && !found;
         at = bw_instance_peek(world, at)->next)
        found = find_wait(world, bw_holding_of_instance(world, at), wait);
    return found;
}
