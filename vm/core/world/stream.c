/* An agent's random stream, as the host draws from it. */
#include "core/world/world.h"

/* A program that never draws keeps no stream in its agents' blocks. */
static bw_word *
spare_stream(bw_world *world, bw_agent_id agent)
{
    if (!bw_reserve(&world->def.allocator, &world->streams, &world->stream_capacity,
                    (size_t)agent.slot + 1, sizeof *world->streams))
        return NULL;

    bw_spare_stream *stream = &world->streams[agent.slot];
    if (stream->generation != agent.generation) {
        stream->generation = agent.generation;
        bw_wide_words(stream->state, bw_stream_start(world->def.seed, agent));
    }
    return stream->state;
}

bw_result
bw_agent_random(bw_world *world, bw_agent_id agent, uint64_t *bits)
{
    const bw_agent *found = bw_world_entity(world, agent);

    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_DRAW, .agent = agent, .out = bits);
    *bits = 0;
    if (!found)
        return BW_ERROR_STALE;

    const uint32_t offset =
        found->breed ? world->breeds[found->breed]->link->program->random_offset : BW_NONE;
    bw_word *stream =
        offset != BW_NONE ? bw_agent_block(world, found) + offset : spare_stream(world, agent);
    if (!stream)
        return BW_ERROR_MEMORY;

    uint64_t state = bw_words_wide(stream);
    *bits = bw_random_next(&state);
    bw_wide_words(stream, state);
    return BW_OK;
}
