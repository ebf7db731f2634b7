#include "core/probe.h"
#include "core/schedule/crew.h"
#include "core/schedule/turns.h"
#include "core/service.h"

#include <brickwork/record.h>

static bw_result
apply_to_call(const bw_input *input)
{
    if (input->kind == BW_INPUT_SET_PORT)
        return bw_call_set(input->call, input->number, *input->values);
    if (input->kind == BW_INPUT_TAKE_TOKEN)
        *(bw_token *)input->out = bw_call_token(input->call);
    else if (input->kind == BW_INPUT_HALT_CHILD)
        bw_call_halt_child(input->call, input->number);
    else if (input->kind == BW_INPUT_FAULT)
        bw_call_fault(input->call, input->text);
    else
        bw_call_log(input->call, input->text);
    return BW_OK;
}

bw_result
bw_input_apply(bw_world *world, const bw_input *input)
{
    const bw_tree_id tree = { input->id };
    const bw_variable_id variable = { input->id };
    const bw_event_id event = { input->id };
    const bw_agent_id agent = input->agent;
    const uint32_t number = input->number;
    bw_result result;

    if (world->lane && bw_gate_divert(world->lane, input, &result))
        return result;
    switch (input->kind) {
    case BW_INPUT_UPDATE:
        return bw_world_update(world, input->dt);
    case BW_INPUT_LINK:
        return (number ? bw_world_link_behind : bw_world_link)(world, input->program);
    case BW_INPUT_REPLACE:
        return bw_world_replace(world, input->old, input->program);
    case BW_INPUT_LOAD:
        return bw_world_load(world, input->save.bytes, input->save.size, input->save.hooks);
    case BW_INPUT_CREATE:
        return bw_entity_create(world, input->data, input->out);
    case BW_INPUT_SPAWN:
        return bw_agent_spawn(
            world, &(bw_agent_def)BW_AGENT_DEF(.tree = tree, .group = number, .data = input->data),
            input->out);
    case BW_INPUT_SWAP:
        return bw_agent_swap(world, agent, tree);
    case BW_INPUT_STOP:
        return bw_agent_stop(world, agent);
    case BW_INPUT_DESTROY:
        return bw_entity_destroy(world, agent);
    case BW_INPUT_REGROUP:
        return bw_agent_set_group(world, agent, number);
    case BW_INPUT_DRAW:
        return bw_agent_random(world, agent, input->out);
    case BW_INPUT_SET_AGENT:
        return bw_agent_set(world, agent, variable, *input->values);
    case BW_INPUT_SET_GROUP:
        return bw_group_set(world, number, variable, *input->values);
    case BW_INPUT_SET_WORLD:
        return bw_world_set(world, variable, *input->values);
    case BW_INPUT_SEND_AGENT:
        return bw_agent_send(world, agent, event, input->values);
    case BW_INPUT_SEND_GROUP:
        return bw_group_send(world, number, event, input->values);
    case BW_INPUT_SEND_WORLD:
        return bw_world_send(world, event, input->values);
    case BW_INPUT_DELIVER:
        return bw_agent_deliver(world, agent, event, input->values);
    case BW_INPUT_WAKE:
        return bw_token_wake(world, input->token);
    case BW_INPUT_COMPLETE:
        return bw_token_complete(world, input->token, (bw_status)number);
    case BW_INPUT_START_INSTANCE:
        return bw_instance_start(world, agent, tree, input->ports, number, input->out);
    case BW_INPUT_EVALUATE:
        return bw_agent_evaluate(world, agent, tree, input->ports, number, input->out);
    case BW_INPUT_SET_INTERVAL:
        return bw_agent_set_pace(world, agent, number);
    case BW_INPUT_SET_BUDGET:
        return bw_world_set_budget(world, number);
    case BW_INPUT_STOP_INSTANCE:
        bw_instance_stop(world, input->instance);
        break;
    case BW_INPUT_PROBE:
        *(bw_status *)input->out = bw_agent_probe(world, agent, number);
        break;
    case BW_INPUT_SET_PORT:
    case BW_INPUT_TAKE_TOKEN:
    case BW_INPUT_HALT_CHILD:
    case BW_INPUT_FAULT:
    case BW_INPUT_LOG:
        return apply_to_call(input);
    case BW_INPUT_EXPLAIN:
    case BW_INPUT_KIND_COUNT:
        break;
    }
    return BW_OK;
}

bw_result
bw_input_feed(bw_world *world, const bw_input *input)
{
    return world->sealed ? bw_gate_feed(world, input) : world->tap->feed(world->tap, input);
}

void
bw_world_set_tap(bw_world *world, bw_tap *tap)
{
    bw_world_host *host;

    world->tap = tap;
    world->tapping = tap != NULL;
    for (uint32_t i = 1; (host = bw_symbols_at(&world->tables[BW_HOSTS], i)); i++) {
        if (host->bound.tick)
            bw_host_bind(world, host, host->bound);
    }
}

void
bw_world_explain(bw_world *world, const char *cause)
{
    if (world->tapping && cause)
        BW_TAP(world, BW_INPUT_EXPLAIN, .text = cause);
}
