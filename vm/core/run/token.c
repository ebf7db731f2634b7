/* Actions that wait. A token names a word of its agent's block or instance, and is good while that
   word holds its serial. */
#include "core/run/runner.h"

bw_token
bw_call_token(bw_call *call)
{
    const bw_host_call *ours = (const bw_host_call *)call;
    const bw_linked_site *site = ours->site;
    const bw_node *node = &site->link->program->nodes[site->site->node];
    bw_world *world = call->world;

    if (ours->halting || node->role != BW_ROLE_ACTION ||
        site->site != &site->link->program->sites[node->site])
        return (bw_token){ 0 };
    if (BW_UNLIKELY(world->tapping)) {
        bw_token token;

        BW_TAP(world, BW_INPUT_TAKE_TOKEN, .call = call, .out = &token);
        return token;
    }
    if (world->open_token.serial == 0) {
        const bw_agent *agent = &world->agents[call->agent.slot];
        const bw_word handle = ours->runner->instance;
        const bw_word *base = handle ? bw_instance_find(world, handle, call->agent.slot)->words
                                     : bw_agent_block(world, agent);
        const uint32_t frame = ours->frame ? (uint32_t)(ours->frame - base)
                               : agent->flags & BW_AGENT_CHARTED
                                   ? world->breeds[agent->breed]->frame + site->frame
                                   : agent->offset;

        world->token_serial = world->token_serial % BW_TOKEN_SERIALS + 1;
        /* The host must not see what depends on the threads. The serial is enough. */
        world->open_token = (bw_token){ call->agent, world->pool_raced ? 0 : handle,
                                        frame + node->strand + 1, world->token_serial };
        world->open_wait = world->token_serial << 2 | BW_WAIT_PENDING;
        world->disturbed = true;
    }
    return world->open_token;
}

/* After a swap the same place may hold a variable, whose value could look like a serial. */
static bool
is_wait_word(const bw_program *program, const bw_tree *tree, uint32_t place)
{
    for (uint32_t i = tree->first_site; i < tree->site_end; i++) {
        const bw_node *node = &program->nodes[program->sites[i].node];

        if (node->role == BW_ROLE_ACTION && node->strand + 1 == place)
            return true;
        if (node->role == BW_ROLE_CALL) {
            const bw_tree *callee = &program->trees[program->sites[node->site].target];
            if (place - node->frame < callee->frame_words)
                return is_wait_word(program, callee, place - node->frame);
        }
    }
    return false;
}

/* A reload or a save moves the word, and then only its serial finds it. */
static bw_word *
find_wait(bw_world *world, const bw_agent *agent, bw_token token, bw_word pending)
{
    bw_instance *instance =
        bw_instance_find(world, world->lane ? 0 : token.instance, token.agent.slot);
    const bw_breed *breed = world->breeds[instance ? instance->breed : agent->breed];
    const bw_program *program = breed->link->program;
    bw_word *words = instance ? instance->words : bw_agent_block(world, agent);

    if (is_wait_word(program, &program->trees[breed->tree],
                     token.place - (instance ? instance->frame : breed->frame)) &&
        words[token.place] == pending)
        return words + token.place;
    return bw_agent_find_wait(world, token.agent.slot, pending);
}

static bw_result
use(bw_world *world, bw_token token, bw_word state)
{
    const bw_agent *agent = bw_world_entity(world, token.agent);
    const bw_word pending = token.serial << 2 | BW_WAIT_PENDING;

    if (!agent || !agent->block || token.serial == 0)
        return BW_ERROR_STALE;

    bw_word *wait = token.serial == world->open_token.serial
                        ? &world->open_wait
                        : find_wait(world, agent, token, pending);
    if (!wait || *wait != pending)
        return BW_ERROR_STALE;
    *wait = state;
    bw_agent_stir(world, token.agent.slot);
    return BW_OK;
}

bw_result
bw_token_wake(bw_world *world, bw_token token)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_WAKE, .token = token);
    return use(world, token, BW_WAIT_NONE);
}

bw_result
bw_token_complete(bw_world *world, bw_token token, bw_status status)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_COMPLETE, .number = status, .token = token);
    if (status != BW_SUCCESS && status != BW_FAILURE)
        return BW_ERROR_ARGUMENT;
    return use(world, token, status == BW_SUCCESS ? BW_WAIT_SUCCEEDED : BW_WAIT_FAILED);
}
