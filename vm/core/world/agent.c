/* The life of entities and agents: spawning, swapping trees, and destroying. */
#include "core/run/alarm.h"
#include "core/run/trace.h"
#include "core/schedule/turns.h"

bool
bw_world_reserve_slots(bw_world *world, uint32_t count)
{
    const bw_allocator *allocator = &world->def.allocator;
    bw_readers *entity_readers = &world->entity_readers;
    bw_global *global;

    if (count <= world->slot_room)
        return true;
    world->disturbed = true;
    if (!bw_reserve(allocator, &world->agents, &world->agent_capacity, count, sizeof(bw_agent)))
        return false;

    const uint32_t room = world->agent_capacity, words = bw_bit_words(room);
    const size_t wide = sizeof(uint64_t), narrow = sizeof(int32_t);
    if (!bw_reserve(allocator, &world->alarms, &world->alarm_capacity, (size_t)words * 64,
                    narrow) ||
        !bw_reserve(allocator, &world->soonest, &world->soonest_capacity, words, narrow) ||
        !bw_reserve(allocator, &world->awake, &world->awake_capacity, words, wide) ||
        !bw_reserve(allocator, &world->concurrent, &world->concurrent_capacity, words, wide) ||
        !bw_reserve(allocator, &entity_readers->bits, &entity_readers->capacity, words, wide) ||
        (world->turns && !bw_turns_reserve(world, room)))
        return false;
    for (uint32_t i = 1; (global = bw_symbols_at(&world->tables[BW_GLOBALS], i)); i++) {
        if (!bw_global_reserve(world, global, 0, room))
            return false;
    }
    for (uint32_t slot = world->slot_room; slot < words * 64; slot++)
        world->alarms[slot] = BW_ALARM_OFF;
    world->slot_room = room;
    return true;
}

static bool
reserve_groups(bw_world *world)
{
    return bw_reserve(&world->def.allocator, &world->groups, &world->group_capacity,
                      world->slot_room, sizeof *world->groups);
}

/* The group comes last, so that a failure leaves no new one behind. */
static bool
take_slot(bw_world *world, void *data, uint32_t number, uint32_t *out)
{
    const uint32_t slot = world->free_slot ? world->free_slot - 1 : world->slot_count;

    if (!bw_world_reserve_slots(world, slot + 1) ||
        (data && !bw_reserve(&world->def.allocator, &world->data, &world->data_capacity,
                             world->slot_room, sizeof *world->data)) ||
        (number != 0 && !reserve_groups(world)))
        return false;

    bw_group *group =
        number == 0 ? bw_symbols_at(&world->tables[BW_GROUPS], 1) : bw_world_group(world, number);
    if (!group)
        return false;

    bw_agent *agent = &world->agents[slot];
    if (world->free_slot)
        world->free_slot = agent->next_free;
    else
        world->slot_count++;
    *agent = (bw_agent){ .generation = agent->generation + 1 };
    if (slot < world->data_capacity)
        world->data[slot] = data;
    if (slot < world->group_capacity)
        world->groups[slot] = group->symbol.index - 1;
    bw_range_include(&group->low, &group->high, slot / 64);
    *out = slot;
    return true;
}

void
bw_agent_enrol(bw_world *world, uint32_t slot)
{
    const bw_breed *breed = world->breeds[world->agents[slot].breed];

    world->agent_count++;
    if (breed->concurrent) {
        world->concurrent[slot / 64] |= bw_slot_bit(slot);
        world->concurrent_count++;
        world->distrust |= breed->link->program->trees[breed->tree].reaches_out ||
                           (world->agents[slot].flags & BW_AGENT_CROWDED);
    }
    if (world->turns)
        bw_turns_seat(world, slot, true);
    bw_agent_stir(world, slot);
}

static void
strike_off(bw_world *world, uint32_t slot)
{
    world->agent_count--;
    world->concurrent_count -= world->breeds[world->agents[slot].breed]->concurrent;
    world->concurrent[slot / 64] &= ~bw_slot_bit(slot);
    if (world->turns)
        bw_turns_seat(world, slot, false);
}

static void
seat(bw_world *world, uint32_t slot, bw_breed *breed, uint32_t block)
{
    bw_agent *agent = &world->agents[slot];
    const uint32_t random_offset = breed->link->program->random_offset;

    agent->block = block;
    agent->breed = (uint16_t)breed->index;
    if (random_offset != BW_NONE)
        bw_wide_words(bw_breed_block(breed, block) + random_offset,
                      bw_stream_start(world->def.seed, (bw_agent_id){ slot, agent->generation }));
    bw_agent_enrol(world, slot);
}

void
bw_agent_reseat(bw_world *world, uint32_t slot, bw_breed *breed, uint32_t block)
{
    strike_off(world, slot);
    seat(world, slot, breed, block);
}

static void
move_in(bw_world *world, uint32_t slot, bw_breed *breed, uint32_t block)
{
    seat(world, slot, breed, block);
    world->agents[slot].status = BW_IDLE;
    if (world->ticking) {
        world->agents[slot].flags |= BW_AGENT_NEWBORN;
        bw_range_include(&world->newborn_low, &world->newborn_high, slot);
    }
}

/* Leaves an entity with no tree. The caller gives the block back. */
static void
move_out(bw_world *world, uint32_t slot)
{
    bw_halt_agent(world, slot);

    bw_agent *agent = &world->agents[slot];
    strike_off(world, slot);
    world->awake[slot / 64] &= ~bw_slot_bit(slot);
    world->alarms[slot] = BW_ALARM_OFF;
    world->disturbed = true;
    *agent = (bw_agent){ .generation = agent->generation, .flags = agent->flags & BW_AGENT_DOOMED };
}

static void
carry_over(bw_world *world, const bw_breed *from, const bw_word *old, const bw_breed *to,
           bw_word *block)
{
    const uint32_t old_random = from->link->program->random_offset;
    const uint32_t new_random = to->link->program->random_offset;

    for (uint32_t i = 1; i < from->variable_count && i < to->variable_count; i++) {
        const bw_world_variable *variable = bw_symbols_at(&world->tables[BW_VARIABLES], i);
        const uint32_t source = from->variables[i].offset, target = to->variables[i].offset;

        /* An agent variable stays apart from a tree's own that hides it. */
        if (from->agent_offsets[i] && to->agent_offsets[i]) {
            bw_value_assign(world, variable->type, block + to->agent_offsets[i] - 1,
                            old + from->agent_offsets[i] - 1);
            if (source == from->agent_offsets[i] || target == to->agent_offsets[i])
                continue;
        }
        if (source && target)
            bw_value_assign(world, variable->type, block + target - 1, old + source - 1);
    }
    if (old_random != BW_NONE && new_random != BW_NONE)
        bw_wide_words(block + new_random, bw_words_wide(old + old_random));
}

static void
move(bw_world *world, uint32_t slot, bw_breed *breed, uint32_t block)
{
    bw_breed *old_breed = world->breeds[world->agents[slot].breed];
    const uint32_t old_block = world->agents[slot].block;

    if (old_block)
        move_out(world, slot);
    move_in(world, slot, breed, block);
    if (old_block) {
        carry_over(world, old_breed, bw_breed_block(old_breed, old_block), breed,
                   bw_breed_block(breed, block));
        bw_breed_return_block(world, old_breed, old_block);
    }
}

void
bw_agent_unseat(bw_world *world, uint32_t slot)
{
    bw_breed *breed = world->breeds[world->agents[slot].breed];
    const uint32_t block = world->agents[slot].block;

    if (block) {
        move_out(world, slot);
        bw_breed_return_block(world, breed, block);
    }
}

static void
destroy(bw_world *world, uint32_t slot)
{
    bw_agent_unseat(world, slot);
    bw_world_tell_destroying(world, (bw_entity_id){ slot, world->agents[slot].generation });

    if (world->turns)
        bw_turns_forget(world, slot);

    /* A slot that has run out of generations is never used again. */
    bw_agent *agent = &world->agents[slot];
    agent->flags = 0;
    if (++agent->generation != 0) {
        agent->next_free = world->free_slot;
        world->free_slot = slot + 1;
    }
    bw_readers_wake(world, &world->entity_readers, BW_NONE);
}

static void
serve(bw_world *world, bw_request request)
{
    if (bw_world_entity(world, request.agent)) {
        bw_report_cut(world, request.agent.slot,
                      request.block   ? BW_CUT_SWAP
                      : request.breed ? BW_CUT_STOP
                                      : BW_CUT_DESTROY);
        if (request.block)
            move(world, request.agent.slot, request.breed, request.block);
        else if (request.breed)
            bw_agent_unseat(world, request.agent.slot);
        else
            destroy(world, request.agent.slot);
    } else if (request.block) {
        bw_breed_return_block(world, request.breed, request.block);
    }
}

static void
destroy_doomed(bw_world *world)
{
    world->doomed = false;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->agents[slot].flags & BW_AGENT_DOOMED)
            serve(world, (bw_request){ .agent = { slot, world->agents[slot].generation } });
    }
}

void
bw_world_serve_requests(bw_world *world)
{
    /* A halt may add more. */
    for (uint32_t served = 0; served < world->request_count || world->doomed;) {
        if (served < world->request_count)
            serve(world, world->requests[served++]);
        else
            destroy_doomed(world);
    }
    world->request_count = 0;
}

void
bw_world_tidy(bw_world *world)
{
    bw_world_serve_requests(world);
    bw_world_drop_retired(world);
    world->untidy = false;
    for (const bw_link *link = world->links; link; link = link->next) {
        world->untidy |= link->pooled_temporary_count > 0;
        for (uint32_t i = 0; i < link->pooled_temporary_count; i++) {
            bw_word *temporary = &link->registers[link->pooled_temporaries[i]];
            bw_pool_release(&world->pool, *temporary);
            *temporary = 0;
        }
    }
}

static bool
submit(bw_world *world, bw_request request)
{
    if (!world->busy) {
        world->busy = true;
        serve(world, request);
        bw_world_rest(world);
        return true;
    }
    if (!bw_reserve(&world->def.allocator, &world->requests, &world->request_capacity,
                    world->request_count + 1U, sizeof request))
        return false;
    world->requests[world->request_count++] = request;
    world->disturbed = true;
    return true;
}

/* Finds a tree's breed, and takes a block of it. */
static bw_result
make_home(bw_world *world, bw_tree_id id, bw_request *home)
{
    const bw_world_tree *tree = bw_symbols_at(&world->tables[BW_TREES], id.index);

    if (world->closing)
        return bw_world_refuse_busy(world);
    if (!tree || !tree->link)
        return bw_fail(&world->error, BW_ERROR_NOT_FOUND, "No linked program has that tree");

    const bw_result result = bw_breed_get(world, tree->link, tree->tree, &home->breed);
    if (result != BW_OK)
        return result;
    home->block = bw_breed_take_block(world, home->breed);
    return home->block ? BW_OK : bw_world_out_of_memory(world);
}

bw_result
bw_agent_spawn(bw_world *world, const bw_agent_def *def, bw_agent_id *out)
{
    bw_agent_def ours = { 0 };
    bw_request home = { 0 };
    uint32_t slot;

    if (out)
        *out = (bw_agent_id){ 0 };
    if (!bw_adopt_definition(&ours, sizeof ours, def, offsetof(bw_agent_def, data)))
        return bw_fail(bw_world_own_error(world), BW_ERROR_ARGUMENT,
                       "An agent's definition needs its size");
    if (ours.interval != 0)
        return bw_agent_spawn_paced(world, ours, out);
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SPAWN, .id = ours.tree.index, .number = ours.group,
                      .data = ours.data, .out = out);

    const bw_result result = make_home(world, ours.tree, &home);
    if (!home.block)
        return result;

    if (!take_slot(world, ours.data, ours.group, &slot)) {
        bw_breed_return_block(world, home.breed, home.block);
        return bw_world_out_of_memory(world);
    }
    move_in(world, slot, home.breed, home.block);
    if (out)
        *out = (bw_agent_id){ slot, world->agents[slot].generation };
    return BW_OK;
}

bw_result
bw_agent_swap(bw_world *world, bw_agent_id agent, bw_tree_id tree)
{
    bw_request request = { .agent = agent };

    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SWAP, .id = tree.index, .agent = agent);
    if (!bw_world_entity(world, agent))
        return bw_fail(&world->error, BW_ERROR_STALE, "The agent is destroyed");

    const bw_result result = make_home(world, tree, &request);
    if (result != BW_OK || submit(world, request))
        return result;
    bw_breed_return_block(world, request.breed, request.block);
    return bw_world_out_of_memory(world);
}

bw_result
bw_agent_stop(bw_world *world, bw_agent_id agent)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_STOP, .agent = agent);
    if (!bw_world_entity(world, agent))
        return BW_ERROR_STALE;
    return submit(world, (bw_request){ agent, world->breeds[0], 0 }) ? BW_OK : BW_ERROR_MEMORY;
}

bw_result
bw_agent_set_group(bw_world *world, bw_agent_id agent, uint32_t number)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_REGROUP, .number = number, .agent = agent);
    if (!bw_world_entity(world, agent))
        return BW_ERROR_STALE;

    bw_group *group = bw_world_find_group(world, number);
    if (group && group->symbol.index - 1 == bw_agent_group(world, agent.slot))
        return BW_OK;
    if (!reserve_groups(world) || !(group = bw_world_group(world, number)))
        return BW_ERROR_MEMORY;
    world->groups[agent.slot] = group->symbol.index - 1;
    bw_range_include(&group->low, &group->high, agent.slot / 64);
    if (world->agents[agent.slot].breed)
        bw_agent_stir(world, agent.slot);
    return BW_OK;
}

bw_result
bw_entity_create(bw_world *world, void *data, bw_entity_id *out)
{
    uint32_t slot;

    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_CREATE, .data = data, .out = out);
    if (!out)
        return BW_ERROR_ARGUMENT;
    *out = (bw_entity_id){ 0 };
    /* A swap can make it an agent, of group 0. */
    if (!take_slot(world, data, 0, &slot))
        return BW_ERROR_MEMORY;
    *out = (bw_entity_id){ slot, world->agents[slot].generation };
    return BW_OK;
}

bw_result
bw_entity_destroy(bw_world *world, bw_entity_id entity)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_DESTROY, .agent = entity);
    if (!bw_world_entity(world, entity))
        return BW_ERROR_STALE;
    /* It must not fail: those who clean up, such as a scene after a parent, cannot try again. */
    if (!submit(world, (bw_request){ .agent = entity })) {
        world->agents[entity.slot].flags |= BW_AGENT_DOOMED;
        world->doomed = world->untidy = world->disturbed = world->pool.starved = true;
    }
    return BW_OK;
}

bool
bw_entity_exists(const bw_world *world, bw_entity_id entity)
{
    return bw_world_entity(world, entity) != NULL;
}

bw_status
bw_agent_status(const bw_world *world, bw_agent_id agent)
{
    const bw_agent *found = bw_world_entity(world, agent);

    return found && !(world->sealed && bw_world_hides(world, &agent)) ? (bw_status)found->status
                                                                      : BW_IDLE;
}

bw_tree_id
bw_agent_get_tree(const bw_world *world, bw_agent_id agent)
{
    const bw_agent *found = bw_world_entity(world, agent);
    const bw_breed *breed = found && found->block ? world->breeds[found->breed] : NULL;

    return (bw_tree_id){ breed ? breed->link->trees[breed->tree]->symbol.index : 0 };
}

void *
bw_agent_data(const bw_world *world, bw_agent_id agent)
{
    return agent.slot < world->data_capacity && bw_world_entity(world, agent)
               ? world->data[agent.slot]
               : NULL;
}
