/* Agents and updates: the interpreter as an Engine. */
#include "coverage.h"
#include "interpreter.h"

#include <math.h>

enum {
    MAX_WORKLOAD = 150
};

typedef struct {
    Run *run;
    int serial;
} Token;

static Agent *
find_agent(const World *world, Entity entity)
{
    Agent *agent = world->slots[entity.slot];

    return agent && agent->alive && agent->id.generation == entity.generation ? agent : NULL;
}

bool
entity_exists(const World *world, Entity entity)
{
    return find_agent(world, entity) != NULL;
}

static uint64_t
split_mix(uint64_t *state)
{
    *state += UINT64_C(0x9e3779b97f4a7c15);

    uint64_t z = *state;
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

static void
seed_random(Agent *agent)
{
    uint64_t seed = agent->world->settings.seed;
    uint64_t mixed = split_mix(&seed) ^ (((uint64_t)agent->id.generation << 32) + agent->id.slot);

    agent->random = split_mix(&mixed);
}

uint64_t
draw_bits(Agent *agent)
{
    return split_mix(&agent->random);
}

float
draw_random(Agent *agent)
{
    return (float)(draw_bits(agent) >> 40) / (1 << 24);
}

static void
start_globals(const Program *program, Value *values)
{
    for (int i = 0; i < program->global_count; i++)
        values[i] = program->globals[i].initial;
}

static void *
open_world(Game *game, const Program *program, Settings settings, void *user)
{
    World *world = ARENA_NEW(World, 1);

    world->game = game;
    world->notebook = user;
    world->program = program;
    world->settings = settings;
    start_globals(program, world->globals);
    for (int group = 0; group < GROUP_COUNT; group++)
        start_globals(program, world->groups[group]);
    return world;
}

static void
close_world(void *data)
{
    World *world = data;

    g_queue_clear(&world->events);
    g_queue_clear(&world->destroyed);
}

static void
start_trees(Agent *agent, const Tree *tree)
{
    const Program *program = agent->world->program;

    agent->status = IDLE;
    agent->root = instantiate(agent, tree);
    for (int i = program->plain_tree_count; i < program->tree_count; i++) {
        agent->handlers[i] = instantiate(agent, &program->trees[i]);
        agent->disabled[i] = program->trees[i].disabled;
    }
}

static void
halt_trees(Agent *agent, GroundKind ground)
{
    World *world = agent->world;
    const Ground *outer = note_outside(agent, ground);

    world->ticking = world->ending = true;
    halt(agent->root);
    halt_all_instances(agent);
    world->ending = false;
    note_leave(agent, outer);
}

static Entity
spawn(void *data, const Tree *tree, int group)
{
    World *world = data;
    const Program *program = world->program;
    Agent *agent = ARENA_NEW(Agent, 1);
    const Agent *heir_to = g_queue_pop_tail(&world->destroyed);

    *agent = (Agent){
        .world = world, .alive = true, .group = group, .last_turn = world->now, .step = world->dt
    };
    agent->id = heir_to ? (Entity){ heir_to->id.slot, heir_to->id.generation + 2 }
                        : (Entity){ world->slot_count++, 1 };
    world->slots[agent->id.slot] = agent;
    if (!tree)
        return agent->id;

    note_agent(agent);
    seed_random(agent);
    start_globals(program, agent->globals);
    start_trees(agent, tree);
    return agent->id;
}

static void
bury(Agent *agent)
{
    if (agent->root)
        halt_trees(agent, G_DESTROYED_);
    agent->alive = false;
    g_queue_push_tail(&agent->world->destroyed, agent);
}

void
end_turn(World *world)
{
    for (Agent *doomed; (doomed = g_queue_pop_head(&world->doomed));) {
        if (doomed->alive)
            bury(doomed);
    }
    world->ticking = false;
}

static bool
destroy(void *data, Entity entity)
{
    World *world = data;
    Agent *agent = find_agent(world, entity);

    if (!agent)
        return false;
    if (world->ticking) {
        cover(DESTROY_DEFERRED);
        g_queue_push_tail(&world->doomed, agent);
        return true;
    }
    bury(agent);
    end_turn(world);
    return true;
}

static bool
swap(void *data, Entity entity, const Tree *tree)
{
    Agent *agent = find_agent(data, entity);

    if (!agent)
        return false;
    cover(SWAPPED);
    halt_trees(agent, G_SWAPPED_);

    const Frame *old = agent->root->frame;
    start_trees(agent, tree);
    for (int i = 0; i < agent->root->frame->count; i++) {
        Cell *cell = &agent->root->frame->cells[i];

        for (const Cell *before = old->cells; before < old->cells + old->count; before++) {
            if (g_str_equal(before->variable->name, cell->variable->name) &&
                before->variable->type == cell->variable->type)
                cell->value = before->value;
        }
    }
    end_turn(data);
    return true;
}

/* ---- Ticks ---- */

bool
can_afford(World *world)
{
    if (++world->workload > MAX_WORKLOAD)
        game_give_up(world->game);
    return world->workload <= MAX_WORKLOAD;
}

static void
tick_agent(Agent *agent)
{
    World *world = agent->world;

    world->ticking = true;
    for (Instance *instance = agent->instances; instance; instance = instance->next)
        instance->due = true;
    agent->status = tick_within_budget(agent->root);
    tick_instances(agent);
    halt_stopped_instances(agent);
    if (!world->program->concurrent)
        end_turn(world);
}

static void
update(void *data, double dt)
{
    World *world = data;

    world->workload = 0;
    world->dt = llround(dt * 1e6);
    world->now += world->dt;
    hand_out_turns(world);
    deliver_queue(world);
    if (world->program->concurrent)
        game_hold_notices(world->game);
    for (int slot = 0; slot < MAX_SLOTS; slot++) {
        Agent *agent = world->slots[slot];

        if (agent && agent->alive && agent->has_turn)
            tick_agent(agent);
    }
    if (world->program->concurrent) {
        game_release_notices(world->game);
        end_turn(world);
    }
    deliver_queue(world);
    if (world->notebook)
        notebook_turn(world->notebook);
}

/* ---- The game's input ---- */

static bool
set_interval(void *data, Entity entity, int milliseconds)
{
    Agent *agent = find_agent(data, entity);

    if (agent)
        agent->interval = milliseconds * INT64_C(1000);
    return agent != NULL;
}

static void
set_budget(void *data, int turns)
{
    World *world = data;

    world->budget = turns;
    if (turns == 0)
        world->cursor = 0;
}

static Status
status_of(void *data, Entity entity)
{
    const Agent *agent = find_agent(data, entity);

    return agent ? agent->status : IDLE;
}

static Value *
resolve(World *world, Address address)
{
    if (address.agent) {
        Agent *agent = find_agent(world, *address.agent);

        return agent ? find_storage(agent, agent->root->frame, address.variable->name) : NULL;
    }

    Value *values =
        address.variable->role == R_GROUP ? world->groups[address.group] : world->globals;
    return &values[address.variable - world->program->globals];
}

static bool
set(void *data, Address address, Value value)
{
    const Role role = address.variable->role;
    Value *storage = resolve(data, address);

    if (storage && role >= R_AGENT && role <= R_WORLD)
        cover(HOST_WRITES_AGENT_VARIABLE + (role - R_AGENT));
    if (storage)
        *storage = value;
    return storage != NULL;
}

static bool
get(void *data, Address address, Value *out)
{
    const Value *storage = resolve(data, address);

    if (storage)
        *out = as_of_now(data, *storage);
    return storage != NULL;
}

static bool
send_event(void *data, Audience to, const Event *event, const Value *fields, bool now)
{
    World *world = data;
    Message *message = ARENA_NEW(Message, 1);

    if (to.kind == TO_AGENT && !find_agent(world, to.agent))
        return false;
    message->to = to;
    message->link = now ? 0 : world->link + 1;
    if (message->link > world->settings.cascade_limit)
        return false;
    message->event = event;
    for (int i = 0; i < event->fields.count; i++)
        message->fields[i] = fields[i];
    cover(now ? EVENT_DELIVERED_AT_ONCE : HOST_SENDS_TO_AGENT + to.kind);
    if (now)
        deliver(world, message);
    else
        g_queue_push_tail(&world->events, message);
    return true;
}

static void *
take_token(void *data G_GNUC_UNUSED, Call *call)
{
    Token *token = ARENA_NEW(Token, 1);

    token->run = call->inner;
    token->run->token = WAITING;
    token->serial = ++token->run->token_serial;
    return token;
}

static bool
use_token(void *data G_GNUC_UNUSED, void *opaque, Status status)
{
    const Token *token = opaque;

    if (token->run->token != WAITING || token->run->token_serial != token->serial) {
        cover(TOKEN_IS_STALE);
        return false;
    }
    cover(status == RUNNING ? TOKEN_WAKES : TOKEN_COMPLETES);
    for (const Run *run = token->run; run; run = run->parent) {
        if (run->node->kind == N_RUN)
            cover(TOKEN_UNDER_RUN);
        if (!run->parent && run != run->agent->root)
            cover(TOKEN_IN_INSTANCE);
    }
    token->run->token = status;
    return true;
}

static void
set_port(void *data G_GNUC_UNUSED, Call *call, int port, Value value)
{
    Run *run = call->inner;
    const Variable *declared = &call->host->ports.at[port];
    Expr *target = node_attribute(run->node, declared->name)->port;

    if (target)
        assign(run, target, value);
    else
        run->state[port] = value;
}

static bool
child_running(void *data G_GNUC_UNUSED, Call *call, int child)
{
    return ((Run *)call->inner)->children[child]->active;
}

static void
halt_child(void *data G_GNUC_UNUSED, Call *call, int child)
{
    halt(((Run *)call->inner)->children[child]);
}

const Engine interpreter = {
    .open = open_world,
    .close = close_world,
    .spawn = spawn,
    .destroy = destroy,
    .swap = swap,
    .update = update,
    .set_interval = set_interval,
    .set_budget = set_budget,
    .status = status_of,
    .set = set,
    .get = get,
    .send = send_event,
    .use_token = use_token,
    .set_port = set_port,
    .take_token = take_token,
    .child_running = child_running,
    .halt_child = halt_child,
};
