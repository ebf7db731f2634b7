/* Instances that the host starts. They run as a Start node's do, and the world keeps a place for
   each, where the host can still read the result. */
#include "core/run/runner.h"

#include <brickwork/module.h>

static bw_held *
held(const bw_world *world, bw_instance_id id)
{
    bw_held *found =
        id.serial && id.place - 1 < world->held_count ? &world->held[id.place - 1] : NULL;

    return found && found->serial == id.serial ? found : NULL;
}

/* There is room for it. */
static bw_instance_id
hold(bw_world *world, bw_word handle)
{
    const uint32_t place = world->free_held ? world->free_held : ++world->held_count;

    if (world->free_held)
        world->free_held = world->held[place - 1].handle;
    world->instance_serial = world->instance_serial % UINT32_MAX + 1;
    world->held[place - 1] = (bw_held){ world->instance_serial, handle, BW_IDLE };
    bw_instance_peek(world, handle)->held = place;
    return (bw_instance_id){ place, world->instance_serial };
}

static bw_result
give_port(bw_world *world, bw_instance *instance, const bw_port_value *given)
{
    const bw_breed *breed = world->breeds[instance->breed];
    const bw_fields *ports = &bw_instance_tree(world, instance)->ports;
    const uint32_t id = given->port.index;
    const uint32_t offset = id < breed->variable_count ? breed->variables[id].offset : 0;

    for (uint32_t i = 0; i < ports->count; i++) {
        const bw_field *port = &ports->items[i];
        const bw_type *type = breed->link->types[port->type];
        bw_word words[BW_MAX_VALUE_WORDS];

        if (offset != breed->frame + port->offset + 1)
            continue;

        const bw_result result = bw_value_import(world, type, given->value, words);
        if (result != BW_OK)
            return bw_fail(&world->error, result, "The port \"%s\" cannot take its value",
                           port->name);
        bw_value_assign(world, type, instance->words + instance->frame + port->offset, words);
        bw_value_release(world, type, words);
    }
    return BW_OK;
}

bw_result
bw_instance_start(bw_world *world, bw_agent_id agent, bw_tree_id tree, const bw_port_value *ports,
                  uint32_t count, bw_instance_id *out)
{
    const bw_agent *found = bw_world_entity(world, agent);
    const bw_world_tree *known = bw_symbols_at(&world->tables[BW_TREES], tree.index);
    bw_word handle;

    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_START_INSTANCE, .id = tree.index, .number = count,
                      .agent = agent, .ports = ports, .out = out);
    *out = (bw_instance_id){ 0 };
    if (world->closing)
        return bw_world_refuse_busy(world);
    if (!found || !found->block)
        return bw_fail(&world->error, BW_ERROR_STALE, "The entity is destroyed, or is no agent");
    if (!known || !known->link)
        return bw_fail(&world->error, BW_ERROR_NOT_FOUND, "No linked program has that tree");
    if (!bw_reserve(&world->def.allocator, &world->started, &world->started_capacity,
                    world->slot_room, sizeof *world->started) ||
        !bw_reserve(&world->def.allocator, &world->held, &world->held_capacity,
                    world->held_count + 1U, sizeof *world->held))
        return bw_world_out_of_memory(world);

    bw_result result = bw_instance_create(world, agent, known->link, known->tree, &handle);
    for (uint32_t i = 0; i < count && result == BW_OK; i++)
        result = give_port(world, bw_instance_peek(world, handle), &ports[i]);
    if (result != BW_OK) {
        bw_instance_end(world, &handle);
        return result;
    }
    *out = hold(world, handle);
    bw_instance_enlist(world, agent.slot, handle);
    bw_agent_stir(world, agent.slot);
    return BW_OK;
}

bw_status
bw_instance_status(const bw_world *world, bw_instance_id instance)
{
    const bw_held *found = held(world, instance);

    if (!found || !found->handle)
        return found ? found->status : BW_IDLE;

    const bw_instance *live = bw_instance_peek(world, found->handle);
    return live->stopped ? (bw_status)live->status : BW_RUNNING;
}

static void
begin(bw_world *world, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];

    world->busy = true;
    bw_runner_begin(world->runner, slot, agent, world->breeds[agent->breed]->link);
}

/* What has run may have written the agent's variables. */
static void
end(bw_world *world, uint32_t slot)
{
    bw_reap_started(world->runner, false);
    bw_agent_stir(world, slot);
    bw_world_rest(world);
}

void
bw_instance_stop(bw_world *world, bw_instance_id instance)
{
    bw_held *found = held(world, instance);

    if (!found)
        return;
    if (BW_UNLIKELY(world->tapping)) {
        BW_TAP(world, BW_INPUT_STOP_INSTANCE, .instance = instance);
        return;
    }

    bw_instance *live = found->handle ? bw_instance_peek(world, found->handle) : NULL;
    const uint32_t owner = live ? live->owner : 0;
    if (live) {
        live->held = 0;
        live->stopped = true;
    }
    *found = (bw_held){ .handle = world->free_held };
    world->free_held = instance.place;
    if (owner && world->busy) {
        bw_agent_stir(world, owner - 1);
    } else if (owner) {
        begin(world, owner - 1);
        end(world, owner - 1);
    }
}

bw_result
bw_agent_evaluate(bw_world *world, bw_agent_id agent, bw_tree_id tree, const bw_port_value *ports,
                  uint32_t count, bw_status *out)
{
    bw_instance_id id;

    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_EVALUATE, .id = tree.index, .number = count, .agent = agent,
                      .ports = ports, .out = out);
    *out = BW_IDLE;
    if (world->busy)
        return bw_world_refuse_busy(world);

    const bw_result result = bw_instance_start(world, agent, tree, ports, count, &id);
    if (result != BW_OK)
        return result;
    begin(world, agent.slot);
    bw_tick_instance(world->runner, world->held[id.place - 1].handle);
    *out = bw_instance_status(world, id);
    bw_instance_stop(world, id);
    end(world, agent.slot);
    return BW_OK;
}
