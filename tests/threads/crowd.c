#include "crowd.h"

#include "core/hash.h"
#include "debug/format.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    AGENTS = 200,
    MOST_ITEMS = 64, /* Of the lists in one value or event. */
    GROUPS = 3
};

/* What the game keeps for an agent. Only that agent's calls touch it. */
typedef struct {
    uint64_t hash, dice, calls;
    bw_token token;
} Mind;

typedef struct {
    bw_world *world;
    bw_jobs jobs;
    Outcome outcome;
    uint64_t dice, notices;
    size_t bytes; /* Unguarded, since the allocator is promised one thread at a time. */
    Mind minds[AGENTS];
    /* These change only between updates: */
    bw_agent_id agents[AGENTS];
    bw_token tokens[AGENTS];
    bw_tree_id trees[16];
    uint32_t tree_count;
} Crowd;

/* Who makes a choice, and in which world. */
typedef struct {
    const Crowd *crowd;
    bw_world *world;
    uint64_t *dice;
    bw_value items[MOST_ITEMS];
    uint32_t item_count;
} Chooser;

static uint64_t
mix(uint64_t hash, uint64_t more)
{
    hash = (hash ^ more) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 31;
}

uint32_t
crowd_roll(uint64_t *dice, uint32_t sides)
{
    *dice = mix(*dice, 1);
    return (uint32_t)(*dice >> 20) % sides;
}

static void
require(bool holds)
{
    if (!holds)
        abort();
}

/* ---- Values ---- */

static bw_agent_id
any_agent(Chooser *by)
{
    return by->crowd->agents[crowd_roll(by->dice, AGENTS)];
}

static bw_tree_id
any_tree(Chooser *by)
{
    return by->crowd->trees[crowd_roll(by->dice, by->crowd->tree_count)];
}

static bw_value
any_value(Chooser *by, const bw_type *type)
{
    static const char text[] = "a text that is too long for the smallest objects";
    const uint32_t n = crowd_roll(by->dice, 4);

    switch (bw_type_get_kind(type)) {
    case BW_VALUE_BOOL:
        return (bw_value){ .boolean = n & 1 };
    case BW_VALUE_INT:
    case BW_VALUE_ENUM:
        return (bw_value){ .integer = (int32_t)(n % 3) };
    case BW_VALUE_FLOAT:
        return (bw_value){ .number = (float)n / 4 };
    case BW_VALUE_STRING:
        return (bw_value){ .string = { text + n, n * n * n } };
    case BW_VALUE_VEC3:
        return (bw_value){ .vec3 = { (float)n, 1, 0 } };
    case BW_VALUE_ENTITY:
        return (bw_value){ .entity = any_agent(by) };
    case BW_VALUE_TREE:
        return (bw_value){ .tree = any_tree(by) };
    case BW_VALUE_HANDLE:
        return (bw_value){ .handle = n };
    case BW_VALUE_LIST:
        break;
    }

    bw_value *items = by->items + by->item_count;
    const uint32_t count = by->item_count + n <= MOST_ITEMS ? n : 0;
    by->item_count += count;
    for (uint32_t i = 0; i < count; i++)
        items[i] = any_value(by, bw_type_get_element(type));
    return (bw_value){ .list = { .items = items, .count = count } };
}

/* The rest of a value holds whatever its thread left there. */
static size_t
member_size(bw_value_kind kind)
{
    switch (kind) {
    case BW_VALUE_BOOL:
        return sizeof(bool);
    case BW_VALUE_VEC3:
        return sizeof(bw_vec3);
    case BW_VALUE_ENTITY:
    case BW_VALUE_HANDLE:
        return sizeof(uint64_t);
    default:
        return sizeof(int32_t);
    }
}

static uint64_t
hash_value(const bw_world *world, const bw_type *type, bw_value value)
{
    uint64_t hash = 0;

    if (bw_type_get_kind(type) == BW_VALUE_STRING)
        return bw_hash_text(value.string.text);
    if (bw_type_get_kind(type) != BW_VALUE_LIST)
        return bw_crc32((const uint8_t *)&value, member_size(bw_type_get_kind(type)));
    for (uint32_t i = 0; i < value.list.count && i < 8; i++)
        hash = mix(
            hash, hash_value(world, bw_type_get_element(type), bw_list_item(world, value.list, i)));
    return mix(hash, value.list.count);
}

/* ---- Input, from anywhere. Each gives a hash of what came of it, a refusal too. ---- */

static uint64_t
touch_variable(Chooser *by, bw_agent_id agent)
{
    const char name[] = { 'g', (char)('0' + crowd_roll(by->dice, 10)), '\0' };
    const bw_type *type;
    const bw_variable_id variable = bw_agent_find_variable(by->world, agent, name, &type);
    bw_value value;

    if (!variable.index)
        return 0;
    if (crowd_roll(by->dice, 3) > 0)
        return bw_agent_set(by->world, agent, variable, any_value(by, type));

    const bw_result result = bw_agent_get(by->world, agent, variable, &value);
    return result == BW_OK ? hash_value(by->world, type, value) : result;
}

static uint64_t
send_event(Chooser *by)
{
    const bw_event_id event =
        bw_world_find_event(by->world, crowd_roll(by->dice, 2) ? "Event0" : "Event1", NULL);
    const bw_type *type;
    bw_value fields[8];

    for (uint32_t i = 0; (type = bw_event_get_field(by->world, event, i).type); i++)
        fields[i] = any_value(by, type);
    return bw_agent_send(by->world, any_agent(by), event, fields);
}

static uint64_t
use_token(Chooser *by, bw_token token)
{
    return crowd_roll(by->dice, 2) ? bw_token_wake(by->world, token)
                                   : bw_token_complete(by->world, token, BW_SUCCESS);
}

static uint64_t
meddle(Chooser *by, bw_agent_id self)
{
    const uint32_t choice = crowd_roll(by->dice, 100);
    uint64_t bits;

    if (choice < 40)
        return touch_variable(by, self);
    if (choice < 45)
        return touch_variable(by, any_agent(by));
    if (choice < 60)
        return send_event(by);
    if (choice < 80)
        return use_token(by, by->crowd->tokens[crowd_roll(by->dice, AGENTS)]);
    if (choice < 90)
        return bw_agent_random(by->world, self, &bits) == BW_OK ? bits : 0;
    if (choice < 94)
        return bw_agent_status(by->world, any_agent(by));
    if (choice < 97)
        return bw_agent_set_interval(by->world, self, 0.1 * crowd_roll(by->dice, 4));

    const bw_agent_id victim = any_agent(by);
    return choice < 99 ? bw_agent_swap(by->world, victim, any_tree(by))
                       : bw_entity_destroy(by->world, victim);
}

/* ---- Callbacks ---- */

static bw_status
decide(bw_call *call, Mind *mind, Chooser *by)
{
    const uint32_t choice = crowd_roll(&mind->dice, 100);
    const bw_host_kind kind = bw_call_get_host(call)->kind;

    if (choice == 0)
        return bw_call_fault(call, "Unlucky");
    if (kind == BW_HOST_CONTROL && choice < 20)
        bw_call_halt_child(call, choice % call->child_count);
    if (kind == BW_HOST_CONTROL && choice < (call->child < 0 ? 90U : 30U))
        return bw_call_tick_child(call, choice % call->child_count);
    if (kind == BW_HOST_ACTION && choice < 30) {
        mind->token = bw_call_token(call);
        mind->hash = mix(mind->hash, bw_crc32((const uint8_t *)&mind->token, sizeof mind->token));
        if (choice < 5)
            mind->hash = mix(mind->hash, use_token(by, mind->token));
        return BW_WAITING;
    }
    if (kind == BW_HOST_ACTION && choice < 65)
        return BW_RUNNING;
    return kind == BW_HOST_FUNCTION || choice % 3 ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
serve(bw_call *call, Crowd *crowd, bool halting)
{
    Mind *mind = &crowd->minds[call->agent.slot];
    Chooser by = { .crowd = crowd, .world = call->world, .dice = &mind->dice };
    bw_member port;

    mind->calls++;
    mind->hash =
        mix(mix(mind->hash, bw_hash_text(bw_call_node(call)->id)), call->first + 2U * halting);
    mind->hash = mix(mind->hash, (uint64_t)(bw_agent_dt(call->world, call->agent) * 1000));
    for (uint32_t i = 0; (port = bw_call_get_port(call, i)).type; i++) {
        mind->hash = mix(mind->hash, hash_value(call->world, port.type, call->ports[i]));
        if (!halting && port.use != BW_MEMBER_IN && crowd_roll(&mind->dice, 3) > 0)
            mind->hash = mix(mind->hash, bw_call_set(call, i, any_value(&by, port.type)));
    }
    if (halting)
        return BW_IDLE;
    if (crowd_roll(&mind->dice, 30) == 0)
        bw_call_log(call, "From the host");
    if (bw_call_get_host(call)->kind <= BW_HOST_INSTANT_ACTION && crowd_roll(&mind->dice, 3) == 0)
        mind->hash = mix(mind->hash, meddle(&by, call->agent));
    return decide(call, mind, &by);
}

static bw_status
on_tick(bw_call *call, void *user)
{
    return serve(call, user, false);
}

static void
on_halt(bw_call *call, void *user)
{
    serve(call, user, true);
}

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    Crowd *crowd = user;
    Chooser by = { .crowd = crowd, .world = crowd->world, .dice = &crowd->dice };

    crowd->outcome.notices++;
    crowd->notices = mix(mix(crowd->notices, agent.slot), bw_hash_text(node->id));
    crowd->notices = mix(crowd->notices, bw_hash_text(text));
    if (crowd_roll(&crowd->dice, 50) == 0)
        crowd->notices = mix(crowd->notices, send_event(&by));
}

static void
on_fault(void *user, const bw_fault *fault)
{
    ((Crowd *)user)->outcome.memory_faults += fault->kind == BW_FAULT_MEMORY;
    on_log(user, fault->agent, fault->node, fault->message);
}

static void *
allocate(void *user, size_t size)
{
    ((Crowd *)user)->bytes += size;
    return malloc(size);
}

static void
release(void *user, void *block, size_t size)
{
    ((Crowd *)user)->bytes -= size;
    free(block);
}

static void *
enqueue(bw_task *task, uint32_t count, void *context, void *user)
{
    Crowd *crowd = user;

    crowd->outcome.jobs++;
    return crowd->jobs.enqueue(task, count, context, crowd->jobs.user);
}

static void
finish(void *job, void *user)
{
    const Crowd *crowd = user;

    crowd->jobs.finish(job, crowd->jobs.user);
}

/* ---- Playing ---- */

static void
open_world(Crowd *crowd, bw_program *program, uint64_t seed)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    const bw_host_info *host;
    const bw_tree_info *tree;

    def.seed = seed;
    def.step_budget = 8;
    def.cascade_limit = 1;
    /* Some games are to run out of room. */
    def.pool_limit = seed % 3 == 0 ? 24 << 10 : 512 << 10;
    def.allocator = (bw_allocator){ allocate, release, crowd };
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = crowd;
    require(bw_world_create(&def, &crowd->world) == BW_OK &&
            bw_world_link(crowd->world, program) == BW_OK);
    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        const bw_binding binding = BW_BINDING(.name = host->name, .tick = on_tick, .halt = on_halt,
                                              .user = crowd, .concurrent = true);

        require(bw_world_bind(crowd->world, &binding) == BW_OK);
    }
    for (uint32_t i = 0; (tree = bw_program_tree(program, i)) && crowd->tree_count < 16; i++) {
        if (!tree->event)
            crowd->trees[crowd->tree_count++] = bw_world_find_tree(crowd->world, tree->name);
    }
}

static void
spawn_the_missing(Crowd *crowd, Chooser *by)
{
    uint32_t missing = 0;

    for (uint32_t i = 0; i < AGENTS; i++)
        missing += !bw_entity_exists(crowd->world, crowd->agents[i]);
    for (; missing > 0; missing--) {
        const bw_agent_def def = BW_AGENT_DEF(.tree = any_tree(by), .group = missing % GROUPS);
        bw_agent_id agent;

        require(bw_agent_spawn(crowd->world, &def, &agent) == BW_OK && agent.slot < AGENTS);
        crowd->agents[agent.slot] = agent;
        crowd->minds[agent.slot].dice = mix(crowd->dice, agent.slot);
    }
}

static void
play_round(Crowd *crowd, Round *round)
{
    Chooser by = { .crowd = crowd, .world = crowd->world, .dice = &crowd->dice };
    bw_world_stats stats = { .size = sizeof stats };
    bw_instance_id instance;
    const void *bytes;
    size_t size;

    spawn_the_missing(crowd, &by);
    for (uint32_t i = 0; i < AGENTS; i++)
        crowd->tokens[i] = crowd->minds[i].token;
    for (uint32_t i = 0; i < AGENTS / 4; i++) {
        by.item_count = 0;
        round->calls = mix(round->calls, meddle(&by, any_agent(&by)));
    }
    if (crowd_roll(&crowd->dice, 6) == 0)
        bw_world_set_budget(crowd->world, crowd_roll(&crowd->dice, 2) * AGENTS * 3 / 4);
    /* Its agent then ticks on this thread. */
    if (crowd_roll(&crowd->dice, 6) == 0)
        bw_instance_start(crowd->world, any_agent(&by), crowd->trees[0], NULL, 0, &instance);

    require(bw_world_update(crowd->world, 0.1) == BW_OK &&
            bw_world_save(crowd->world, NULL, &bytes, &size) == BW_OK);
    bw_world_get_stats(crowd->world, &stats);
    for (uint32_t i = 0; i < AGENTS; i++)
        round->calls = mix(round->calls, crowd->minds[i].hash);
    round->notices = crowd->notices;
    round->digest = bw_world_digest(crowd->world);
    round->save = bw_crc32(bytes, size);
    round->pool_bytes = stats.pool_bytes;
    require(stats.pool_bytes <= crowd->world->def.pool_limit);
}

Outcome
crowd_play(bw_program *program, uint64_t seed, Setup setup)
{
    Crowd crowd = { .dice = seed };

    open_world(&crowd, program, seed);
    if (setup.jobs) {
        const bw_jobs counted = BW_JOBS(.workers = setup.jobs->workers, .enqueue = enqueue,
                                        .finish = finish, .user = &crowd);

        crowd.jobs = *setup.jobs;
        require(bw_world_set_jobs(crowd.world, &counted) == BW_OK &&
                bw_world_check_jobs(crowd.world) == BW_OK);
    }
    if (setup.begin)
        setup.begin(crowd.world, setup.user);
    for (int i = 0; i < CROWD_ROUNDS; i++)
        play_round(&crowd, &crowd.outcome.rounds[i]);
    if (setup.end)
        setup.end(crowd.world, setup.user);
    for (uint32_t i = 0; i < AGENTS; i++)
        crowd.outcome.calls += crowd.minds[i].calls;
    bw_world_destroy(crowd.world);
    require(crowd.bytes == 0);
    return crowd.outcome;
}
