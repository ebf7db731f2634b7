/* The host's writes to agents' own variables, which are most of a game's input. */
#include "core/values/value.h"

#define AT_ONCE ((size_t)128)

static inline const bw_breed_variable *
watched_variable(const bw_breed *breed, bw_variable_id id)
{
    return id.index < breed->variable_count && breed->variables[id.index].watch
               ? &breed->variables[id.index]
               : NULL;
}

static inline bool
is_good(const bw_breed_variable *own, bw_word word)
{
    return (word & own->magnitude) <= own->most;
}

/* Between updates. It has no branch on what it reads from the agent, so a run of writes need not
   wait for memory. */
static inline void
write_watched(bw_world *world, uint32_t slot, bw_agent *agent, bw_word *place,
              const bw_watch *watch, bw_word word)
{
    const uint32_t turned = bw_watch_turned(watch, agent->watched, *place, word);
    const bool turns = turned != 0;

    *place = word;
    agent->watched ^= turned;
    agent->resume &= (uint16_t)(turns - 1);
    world->awake[slot / 64] |= (uint64_t)turns << (slot & 63);
}

static BW_NOINLINE bw_result
set_slowly(bw_world *world, bw_agent_id agent, bw_variable_id variable, bw_value value)
{
    if (world->tapping)
        return BW_TAP(world, BW_INPUT_SET_AGENT, .id = variable.index, .agent = agent,
                      .values = &value);
    return bw_world_entity(world, agent) ? bw_slot_set(world, agent.slot, variable, value)
                                         : BW_ERROR_STALE;
}

bw_result
bw_agent_set(bw_world *world, bw_agent_id agent, bw_variable_id variable, bw_value value)
{
    /* During an update the agent may be in the middle of making its tests, so any change counts. */
    bw_agent *found = world->busy || world->tapping ? NULL : bw_world_entity(world, agent);
    const bw_breed *breed = found ? world->breeds[found->breed] : NULL;
    const bw_breed_variable *own = found ? watched_variable(breed, variable) : NULL;

    if (BW_LIKELY(own)) {
        unsigned char flag;
        bw_word word;

        memcpy(&flag, &value, sizeof flag);
        memcpy(&word, &value, sizeof word);
        word = own->is_bool ? flag : word;
        if (BW_LIKELY(is_good(own, word))) {
            write_watched(world, agent.slot, found,
                          bw_breed_block(breed, found->block) + own->offset - 1, own->watch, word);
            return BW_OK;
        }
    }
    return set_slowly(world, agent, variable, value);
}

static size_t
member_size(bw_type_kind kind)
{
    switch (kind) {
    case BW_TYPE_BOOL:
        return sizeof(bool);
    case BW_TYPE_STRING:
        return sizeof(bw_string);
    case BW_TYPE_LIST:
        return sizeof(bw_list);
    default:
        return bw_type_words(kind) * sizeof(bw_word);
    }
}

typedef struct {
    bw_agent *agent;
    bw_word *block;
} target;

/* Finds agents for as long as they are of the breed, and gives how many. In a loop of its own, many
   blocks can be on their way from memory at once. The tick that follows reads all over them. */
static size_t
find_targets(const bw_world *world, const bw_breed *breed, const bw_agent_id *agents, size_t count,
             uint32_t offset, target *out)
{
    size_t found = 0;

    for (; found < count; found++) {
        bw_agent *agent = bw_world_entity(world, agents[found]);

        if (BW_UNLIKELY(!agent || agent->breed != breed->index))
            break;
        out[found] = (target){ agent, bw_breed_block(breed, agent->block) };
        BW_PREFETCH(out[found].block + offset);
        BW_PREFETCH(out[found].block + breed->words - 1);
    }
    return found;
}

/* Writes for some of the agents that are of the first one's breed, while the values are good.
   Returns for how many it has. */
static size_t
set_alike(bw_world *world, const bw_agent_id *agents, size_t count, bw_variable_id variable,
          const char *values, size_t stride)
{
    const bw_agent *first = world->busy || world->tapping ? NULL : bw_world_entity(world, *agents);
    const bw_breed *breed = first ? world->breeds[first->breed] : NULL;
    const bw_breed_variable *found = first ? watched_variable(breed, variable) : NULL;
    target targets[AT_ONCE];
    size_t done = 0;

    if (!found)
        return 0;

    /* Copies, which the writes cannot change. */
    const bw_breed_variable own = *found;
    const bw_watch watch = *own.watch;
    count = find_targets(world, breed, agents, count < AT_ONCE ? count : AT_ONCE, own.offset - 1,
                         targets);
    for (; done < count; done++) {
        const char *value = values + done * stride;
        bw_word word = *(const unsigned char *)value;

        if (!own.is_bool)
            memcpy(&word, value, sizeof word);
        if (BW_UNLIKELY(!is_good(&own, word)))
            break;
        write_watched(world, agents[done].slot, targets[done].agent,
                      targets[done].block + own.offset - 1, &watch, word);
    }
    return done;
}

bw_result
bw_agents_set(bw_world *world, const bw_agent_id *agents, size_t count, bw_variable_id variable,
              const void *values, size_t stride)
{
    const bw_world_variable *known = bw_symbols_at(&world->tables[BW_VARIABLES], variable.index);
    bw_result first_failure = BW_OK;

    if (count > 0 && (!agents || !values))
        return BW_ERROR_ARGUMENT;
    if (!known)
        return BW_ERROR_NOT_FOUND;
    for (size_t i = 0; i < count;) {
        const char *at = (const char *)values + i * stride;
        const size_t done = set_alike(world, agents + i, count - i, variable, at, stride);

        i += done;
        if (done == 0) {
            bw_value value = { .list = { 0 } };

            memcpy(&value, at, member_size(known->type->kind));

            const bw_result result = set_slowly(world, agents[i++], variable, value);
            first_failure = first_failure == BW_OK ? result : first_failure;
        }
    }
    return first_failure;
}
