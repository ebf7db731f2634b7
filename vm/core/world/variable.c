/* Variables as the host sees them, and the storage of those that agents share. */
#include "core/values/value.h"

bool
bw_global_reserve(bw_world *world, bw_global *global, uint32_t groups, uint32_t slots)
{
    const bw_allocator *allocator = &world->def.allocator;
    const size_t copies = global->scope == BW_FIELD_GROUP ? groups : 1;

    return global->scope == BW_FIELD_AGENT ||
           (bw_reserve(allocator, &global->values, &global->capacity, copies * global->type->words,
                       sizeof(bw_word)) &&
            bw_reserve(allocator, &global->readers.bits, &global->readers.capacity,
                       bw_bit_words(slots), sizeof(uint64_t)));
}

/* Its strings and lists go with the pool. */
void
bw_global_release(bw_world *world, bw_global *global)
{
    const bw_allocator *allocator = &world->def.allocator;

    bw_release(allocator, global->values, global->capacity, sizeof(bw_word));
    bw_release(allocator, global->readers.bits, global->readers.capacity, sizeof(uint64_t));
}

static bw_key
group_key(uint32_t number)
{
    return (bw_key){ "", "", number };
}

bw_group *
bw_world_find_group(const bw_world *world, uint32_t number)
{
    return bw_symbols_find(&world->tables[BW_GROUPS], group_key(number));
}

bw_group *
bw_world_group(bw_world *world, uint32_t number)
{
    bw_symbols *groups = &world->tables[BW_GROUPS], *globals = &world->tables[BW_GLOBALS];
    bw_group *group = bw_world_find_group(world, number);
    bw_global *global;

    if (group)
        return group;
    for (uint32_t i = 1; (global = bw_symbols_at(globals, i)); i++) {
        if (!bw_global_reserve(world, global, groups->count + 1, 0))
            return NULL;
    }
    group = bw_symbols_intern(groups, &world->def.allocator, group_key(number), sizeof *group);
    for (uint32_t i = 1; group && (global = bw_symbols_at(globals, i)); i++) {
        if (global->scope == BW_FIELD_GROUP)
            bw_value_copy(world, global->type, bw_global_value(global, groups->count - 1),
                          global->initial);
    }
    return group;
}

void
bw_readers_wake(bw_world *world, bw_readers *readers, uint32_t group)
{
    uint32_t low = readers->low, high = readers->high;

    if (group == BW_NONE) {
        readers->low = readers->high = 0;
    } else {
        const bw_group *members = bw_symbols_at(&world->tables[BW_GROUPS], group + 1);
        low = members->low > low ? members->low : low;
        high = members->high < high ? members->high : high;
    }
    for (uint32_t word = low; word < high; word++) {
        for (uint64_t bits = readers->bits[word]; bits; bits &= bits - 1) {
            const uint32_t slot = word * 64 + bw_lowest_bit(bits);

            if (group != BW_NONE && bw_agent_group(world, slot) != group)
                continue;
            readers->bits[word] &= ~bw_slot_bit(slot);
            if (world->agents[slot].breed)
                bw_agent_stir(world, slot);
        }
    }
}

bool
bw_global_write(bw_world *world, bw_global *global, uint32_t group, const bw_word *value)
{
    if (!bw_value_change(world, global->type, bw_global_value(global, group), value))
        return false;
    bw_readers_wake(world, &global->readers, global->scope == BW_FIELD_GROUP ? group : BW_NONE);
    return true;
}

bw_variable_id
bw_world_find_variable(const bw_world *world, const char *name, const char *type)
{
    const bw_symbol *variable =
        name && type ? bw_symbols_find(&world->tables[BW_VARIABLES], (bw_key){ name, type, 0 })
                     : NULL;

    return (bw_variable_id){ variable ? variable->index : 0 };
}

static const bw_world_variable *
variable_of(const bw_world *world, bw_variable_id id)
{
    return bw_symbols_at(&world->tables[BW_VARIABLES], id.index);
}

static bw_global *
shared_in(const bw_world *world, bw_variable_id id, bw_field_use scope)
{
    const bw_world_variable *variable = variable_of(world, id);

    return variable && variable->shared && variable->shared->scope == scope ? variable->shared
                                                                            : NULL;
}

static bw_result
set_shared(bw_world *world, bw_global *global, uint32_t group, bw_value value)
{
    bw_word words[BW_MAX_VALUE_WORDS];

    if (!global)
        return BW_ERROR_NOT_FOUND;

    const bw_result result = bw_value_import(world, global->type, value, words);
    if (result == BW_OK) {
        bw_global_write(world, global, group, words);
        bw_value_release(world, global->type, words);
    }
    return result;
}

static bw_result
get_shared(const bw_world *world, const bw_global *global, uint32_t group, bw_value *out)
{
    if (!global)
        return BW_ERROR_NOT_FOUND;
    *out = bw_value_export(world, global->type,
                           group == BW_NONE ? global->initial : bw_global_value(global, group));
    return BW_OK;
}

static bw_breed_variable
own_variable(const bw_world *world, const bw_agent *agent, bw_variable_id id)
{
    const bw_breed *breed = world->breeds[agent->breed];

    return id.index < breed->variable_count ? breed->variables[id.index] : (bw_breed_variable){ 0 };
}

bw_result
bw_slot_set(bw_world *world, uint32_t slot, bw_variable_id id, bw_value value)
{
    const bw_agent *agent = &world->agents[slot];
    const bw_world_variable *variable = variable_of(world, id);
    const uint32_t offset = own_variable(world, agent, id).offset;
    bw_word words[BW_MAX_VALUE_WORDS];

    if (!variable || !offset)
        return set_shared(world, variable ? variable->shared : NULL, bw_agent_group(world, slot),
                          value);

    const bw_result result = bw_value_import(world, variable->type, value, words);
    if (result == BW_OK) {
        if (bw_value_change(world, variable->type, bw_agent_block(world, agent) + offset - 1,
                            words))
            bw_agent_stir(world, slot);
        bw_value_release(world, variable->type, words);
    }
    return result;
}

bw_result
bw_agent_get(const bw_world *world, bw_agent_id agent, bw_variable_id variable, bw_value *out)
{
    const bw_agent *found = bw_world_entity(world, agent);
    const bw_world_variable *known = variable_of(world, variable);

    if (!found)
        return BW_ERROR_STALE;

    const uint32_t offset = own_variable(world, found, variable).offset;
    if (!known || !offset)
        return get_shared(world, known ? known->shared : NULL, bw_agent_group(world, agent.slot),
                          out);
    if (BW_UNLIKELY(world->sealed) && bw_world_hides(world, &agent))
        return BW_ERROR_BUSY;
    *out = bw_value_export(world, known->type, bw_agent_block(world, found) + offset - 1);
    return BW_OK;
}

bw_result
bw_group_set(bw_world *world, uint32_t group, bw_variable_id variable, bw_value value)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SET_GROUP, .id = variable.index, .number = group,
                      .values = &value);

    bw_global *global = shared_in(world, variable, BW_FIELD_GROUP);
    bw_word words[BW_MAX_VALUE_WORDS];

    if (!global)
        return BW_ERROR_NOT_FOUND;

    /* The value first, so that a refusal leaves no new group behind. */
    const bw_result result = bw_value_import(world, global->type, value, words);
    if (result != BW_OK)
        return result;

    const bw_group *members = bw_world_group(world, group);
    if (members)
        bw_global_write(world, global, members->symbol.index - 1, words);
    bw_value_release(world, global->type, words);
    return members ? BW_OK : BW_ERROR_MEMORY;
}

bw_result
bw_group_get(const bw_world *world, uint32_t group, bw_variable_id variable, bw_value *out)
{
    const bw_group *members = bw_world_find_group(world, group);

    return get_shared(world, shared_in(world, variable, BW_FIELD_GROUP),
                      members ? members->symbol.index - 1 : BW_NONE, out);
}

bw_result
bw_world_set(bw_world *world, bw_variable_id variable, bw_value value)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SET_WORLD, .id = variable.index, .values = &value);
    return set_shared(world, shared_in(world, variable, BW_FIELD_WORLD), 0, value);
}

bw_result
bw_world_get(const bw_world *world, bw_variable_id variable, bw_value *out)
{
    return get_shared(world, shared_in(world, variable, BW_FIELD_WORLD), 0, out);
}
