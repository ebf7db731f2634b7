#include "subject.h"
#include "core/world/world.h"

#include <brickwork/save.h>
#include <brickwork/schedule.h>
#include <string.h>

typedef struct Bridge Bridge;

typedef struct {
    Bridge *bridge;
    const Host *host;
} Binding;

struct Bridge {
    Game *game;
    Subject *subject;
    bw_world *world;
    bw_tree_id trees[MAX_TREES + 1]; /* By the number in their names. */
    Binding bindings[MAX_HOSTS];
    size_t bytes_held;
    const Program *model;
    bw_world_def def;
    bw_program *linked;
    uint64_t chance;
    int updates;
    bool muted; /* A world that has been saved is being destroyed. */
};

/* The two sides number these alike, so they convert by a cast. */
G_STATIC_ASSERT((int)SUCCESS == (int)BW_SUCCESS && (int)FAILURE == (int)BW_FAILURE &&
                (int)RUNNING == (int)BW_RUNNING && (int)SKIPPED == (int)BW_SKIPPED &&
                (int)WAITING == (int)BW_WAITING);
G_STATIC_ASSERT((int)F_CASCADE == BW_FAULT_CASCADE - BW_FAULT_DIVISION);

static bw_entity_id
entity_to_vm(Entity entity)
{
    return (bw_entity_id){ entity.slot, entity.generation };
}

static Entity
entity_from_vm(bw_entity_id entity)
{
    return (Entity){ entity.slot, entity.generation };
}

static bw_value
to_vm(const Bridge *bridge, Value value)
{
    bw_value out;

    /* What lies beside the member that holds must not matter. */
    memset(&out, 0xa5, sizeof out);
    switch (value.type->kind) {
    case T_BOOL:
        out.boolean = value.boolean;
        break;
    case T_INT:
    case T_ENUM:
        out.integer = value.integer;
        break;
    case T_FLOAT:
        out.number = value.number;
        break;
    case T_STRING:
        out.string = (bw_string){ value.text, (uint32_t)strlen(value.text) };
        break;
    case T_VEC3:
        out.vec3 = (bw_vec3){ value.vector[0], value.vector[1], value.vector[2] };
        break;
    case T_ENTITY:
        out.entity = entity_to_vm(value.entity);
        break;
    case T_TREE:
        out.tree = bridge->trees[value.integer];
        break;
    case T_HANDLE:
        out.handle = (uint64_t)value.integer;
        break;
    case T_LIST: {
        bw_value *items = ARENA_NEW(bw_value, value.count);

        for (int i = 0; i < value.count; i++)
            items[i] = to_vm(bridge, value.items[i]);
        out.list = (bw_list){ .items = items, .count = (uint32_t)value.count };
        break;
    }
    }
    return out;
}

static Value
from_vm(const Bridge *bridge, const Type *type, bw_value value)
{
    Value out = value_zero(type);

    switch (type->kind) {
    case T_BOOL:
        return value_bool(value.boolean);
    case T_INT:
    case T_ENUM:
        out.integer = value.integer;
        break;
    case T_FLOAT:
        return value_float(value.number);
    case T_STRING:
        g_assert_cmpuint(strlen(value.string.text), ==, value.string.length);
        return value_string(value.string.text);
    case T_VEC3:
        return (Value){ .type = type, .vector = { value.vec3.x, value.vec3.y, value.vec3.z } };
    case T_ENTITY:
        out.entity = entity_from_vm(value.entity);
        break;
    case T_TREE:
        while (out.integer <= MAX_TREES && bridge->trees[out.integer].index != value.tree.index)
            out.integer++;
        break;
    case T_HANDLE:
        out.integer = (int32_t)value.handle;
        break;
    case T_LIST: {
        Value *items = ARENA_NEW(Value, value.list.count);

        for (uint32_t i = 0; i < value.list.count; i++)
            items[i] = from_vm(bridge, type->element, bw_list_item(bridge->world, value.list, i));
        out.items = items;
        out.count = (int)value.list.count;
        break;
    }
    }
    return out;
}

/* ---- Callbacks ---- */

static Call
convert_call(const Binding *binding, bw_call *inner, bool only_state)
{
    const Ports *ports = &binding->host->ports;
    Call call = {
        .host = binding->host,
        .agent = entity_from_vm(inner->agent),
        .node = bw_call_node(inner)->id,
        .first = inner->first,
        .child_count = (int)inner->child_count,
        .child = inner->child,
        .child_status = (Status)inner->child_status,
        .inner = inner,
    };

    for (int i = 0; i < ports->count; i++) {
        if (only_state ? ports->at[i].role == R_STATE : ports->at[i].role != R_OUT)
            call.ports[i] = from_vm(binding->bridge, ports->at[i].type, inner->ports[i]);
    }
    return call;
}

static bw_status
serve(bw_call *inner, const Binding *binding)
{
    Call call = convert_call(binding, inner, false);
    const Status status = game_tick(binding->bridge->game, &call);

    if (status == TICK_CHILD)
        return bw_call_tick_child(inner, (uint32_t)call.next_child);
    if (status == SUCCESS && binding->host->kind == H_FUNCTION)
        return bw_call_return(inner, to_vm(binding->bridge, call.result));
    return (bw_status)status;
}

/* A concurrent node must use the world of its call. */
static bw_status
on_tick(bw_call *inner, void *user)
{
    Bridge *bridge = ((const Binding *)user)->bridge;
    bw_world *const world = bridge->world;

    bridge->world = inner->world;

    const bw_status status = bridge->muted ? BW_FAILURE : serve(inner, user);
    bridge->world = world;
    return status;
}

static void
on_halt(bw_call *inner, void *user)
{
    Bridge *bridge = ((const Binding *)user)->bridge;
    bw_world *const world = bridge->world;

    if (bridge->muted)
        return;
    bridge->world = inner->world;

    Call call = convert_call(user, inner, true);
    game_halt(bridge->game, &call);
    bridge->world = world;
}

static void
on_fault(void *user, const bw_fault *fault)
{
    if (!((Bridge *)user)->muted)
        game_fault(((Bridge *)user)->game, entity_from_vm(fault->agent), fault->node->id,
                   (Fault)(fault->kind - BW_FAULT_DIVISION));
}

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    if (!((Bridge *)user)->muted)
        game_log(((Bridge *)user)->game, entity_from_vm(agent), node->id, text);
}

static void
on_trace(void *user, const bw_trace *trace G_GNUC_UNUSED)
{
    ((Subject *)user)->traces++;
}

static void *
allocate(void *user, size_t size)
{
    ((Bridge *)user)->bytes_held += size;
    return memset(g_malloc(size), 0xa5, size);
}

static void
release(void *user, void *block, size_t size)
{
    ((Bridge *)user)->bytes_held -= size;
    g_free(block);
}

/* ---- The engine ---- */

static bool
is_fresh(bw_result result)
{
    if (result != BW_ERROR_STALE && result != BW_ERROR_CASCADE)
        g_assert_cmpint(result, ==, BW_OK);
    return result == BW_OK;
}

static void
require(const Bridge *bridge, bw_result result)
{
    if (result != BW_OK)
        g_error("The VM refuses with %d: %s", result, bw_world_error(bridge->world));
}

static void
on_change(void *user G_GNUC_UNUSED, const bw_change_report *change)
{
    g_error("The same source has changed: %d of %s", change->kind, change->name);
}

static void
make_world(Bridge *bridge)
{
    const Program *program = bridge->model;

    g_assert_cmpint(bw_world_create(&bridge->def, &bridge->world), ==, BW_OK);
    require(bridge, bw_world_link(bridge->world, bridge->linked));
    for (int i = 0; i < program->host_count; i++) {
        const bw_binding binding = BW_BINDING(.name = program->hosts[i].name, .tick = on_tick,
                                              .halt = on_halt, .user = &bridge->bindings[i]);

        bridge->bindings[i] = (Binding){ bridge, &program->hosts[i] };
        require(bridge, bw_world_bind(bridge->world, &binding));
    }
    for (int i = 0; i < program->plain_tree_count; i++)
        bridge->trees[i + 1] = bw_world_find_tree(bridge->world, program->trees[i].name);
    if (bridge->subject->traced)
        require(bridge, bw_world_set_tracer(bridge->world, on_trace, bridge->subject));
}

static void *
open_world(Game *game, const Program *program, Settings settings, void *user)
{
    Bridge *bridge = ARENA_NEW(Bridge, 1);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.agent_hint = 1;
    def.seed = settings.seed;
    def.step_budget = (uint32_t)settings.step_budget;
    def.cascade_limit = (uint32_t)settings.cascade_limit;
    def.allocator = (bw_allocator){ allocate, release, bridge };
    def.on_fault = on_fault;
    def.on_log = on_log;
    def.on_change = on_change;
    def.user = bridge;
    bridge->game = game;
    bridge->subject = user;
    bridge->model = program;
    bridge->def = def;
    bridge->linked = bridge->subject->program;
    bridge->chance = settings.seed;
    make_world(bridge);
    return bridge;
}

static GBytes *
save_world(const Bridge *bridge)
{
    const void *bytes;
    size_t size;

    require(bridge, bw_world_save(bridge->world, NULL, &bytes, &size));
    return g_bytes_new(bytes, size);
}

/* The new world shares nothing with the old but the bytes. */
static void
move_to_new_world(Bridge *bridge, GBytes *save)
{
    bridge->muted = true;
    bw_world_destroy(bridge->world);
    bridge->muted = false;
    bridge->def.seed++;
    make_world(bridge);
    require(bridge, bw_world_load(bridge->world, g_bytes_get_data(save, NULL),
                                  g_bytes_get_size(save), NULL));
}

static void
disturb(Bridge *bridge)
{
    Subject *vm = bridge->subject;
    bw_program *old = bridge->linked;

    bridge->chance = bridge->chance * 6364136223846793005U + 1442695040888963407U;

    const unsigned choice = (unsigned)(bridge->chance >> 60);
    if (choice > 2)
        return;
    vm->moves++;
    if (choice > 0)
        bridge->linked = old == vm->twin ? vm->program : vm->twin;
    if (choice == 2) {
        require(bridge, bw_world_replace(bridge->world, old, bridge->linked));
    } else {
        g_autoptr(GBytes) save = save_world(bridge);

        move_to_new_world(bridge, save);
    }
}

static void
close_world(void *data)
{
    Bridge *bridge = data;

    bw_world_destroy(bridge->world);
    g_assert_cmpuint(bridge->bytes_held, ==, 0);
}

static Entity
spawn(void *data, const Tree *tree, int group)
{
    Bridge *bridge = data;
    bw_entity_id id;

    if (tree) {
        const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(bridge->world, tree->name),
                                              .group = (uint32_t)group_numbers[group]);

        require(bridge, bw_agent_spawn(bridge->world, &def, &id));
    } else {
        require(bridge, bw_entity_create(bridge->world, NULL, &id));
    }
    return entity_from_vm(id);
}

static bool
destroy(void *data, Entity entity)
{
    return is_fresh(bw_entity_destroy(((Bridge *)data)->world, entity_to_vm(entity)));
}

static bool
swap(void *data, Entity agent, const Tree *tree)
{
    bw_world *world = ((Bridge *)data)->world;

    return is_fresh(
        bw_agent_swap(world, entity_to_vm(agent), bw_world_find_tree(world, tree->name)));
}

static void
update(void *data, double dt)
{
    Bridge *bridge = data;
    bw_world_stats stats = { .size = sizeof stats };

    if (bridge->subject->twin)
        disturb(bridge);
    if (++bridge->updates == bridge->subject->save_at) {
        bridge->subject->moves++;
        if (bridge->subject->save)
            move_to_new_world(bridge, bridge->subject->save);
        else
            bridge->subject->save = save_world(bridge);
    }
    bw_world_get_stats(bridge->world, &stats);
    bridge->subject->agent_ticks += stats.agents;
    bridge->subject->slept += stats.agents - stats.awake;
    require(bridge, bw_world_update(bridge->world, dt));
    for (uint32_t slot = 0; slot < bridge->world->slot_count; slot++)
        bridge->subject->charted += (bridge->world->agents[slot].flags & BW_AGENT_CHARTED) != 0;
}

static bool
set_interval(void *data, Entity agent, int milliseconds)
{
    return is_fresh(
        bw_agent_set_interval(((Bridge *)data)->world, entity_to_vm(agent), milliseconds / 1000.0));
}

static void
set_budget(void *data, int turns)
{
    require(data, bw_world_set_budget(((Bridge *)data)->world, (uint32_t)turns));
}

static Status
status_of(void *data, Entity agent)
{
    return (Status)bw_agent_status(((Bridge *)data)->world, entity_to_vm(agent));
}

static bw_variable_id
find_variable(const Bridge *bridge, const Variable *variable)
{
    return bw_world_find_variable(bridge->world, variable->name, variable->type->name);
}

static bool
set(void *data, Address address, Value value)
{
    const Bridge *bridge = data;
    const bw_variable_id id = find_variable(bridge, address.variable);
    const bw_value converted = to_vm(bridge, value);

    if (address.agent && id.index % 2 == 1) {
        const bw_agent_id agent = entity_to_vm(*address.agent);

        return is_fresh(bw_agents_set(bridge->world, &agent, 1, id, &converted, 0));
    }
    if (address.agent)
        return is_fresh(bw_agent_set(bridge->world, entity_to_vm(*address.agent), id, converted));
    if (address.variable->role == R_GROUP)
        return is_fresh(
            bw_group_set(bridge->world, (uint32_t)group_numbers[address.group], id, converted));
    return is_fresh(bw_world_set(bridge->world, id, converted));
}

static bool
get(void *data, Address address, Value *out)
{
    const Bridge *bridge = data;
    const bw_variable_id id = find_variable(bridge, address.variable);
    bw_value value;
    bw_result result;

    if (address.agent)
        result = bw_agent_get(bridge->world, entity_to_vm(*address.agent), id, &value);
    else if (address.variable->role == R_GROUP)
        result = bw_group_get(bridge->world, (uint32_t)group_numbers[address.group], id, &value);
    else
        result = bw_world_get(bridge->world, id, &value);
    if (!is_fresh(result))
        return false;
    *out = from_vm(bridge, address.variable->type, value);
    return true;
}

static bool
send_event(void *data, Audience to, const Event *event, const Value *fields, bool now)
{
    const Bridge *bridge = data;
    const bw_event_id id = bw_world_find_event(bridge->world, event->name, NULL);
    bw_value converted[MAX_PORTS];

    for (int i = 0; i < event->fields.count; i++)
        converted[i] = to_vm(bridge, fields[i]);
    if (to.kind == TO_GROUP)
        return is_fresh(bw_group_send(bridge->world, (uint32_t)to.group_number, id, converted));
    if (to.kind == TO_WORLD)
        return is_fresh(bw_world_send(bridge->world, id, converted));
    if (now)
        return is_fresh(bw_agent_deliver(bridge->world, entity_to_vm(to.agent), id, converted));
    return is_fresh(bw_agent_send(bridge->world, entity_to_vm(to.agent), id, converted));
}

static void *
take_token(void *data G_GNUC_UNUSED, Call *call)
{
    bw_token *token = ARENA_NEW(bw_token, 1);

    *token = bw_call_token(call->inner);
    return token;
}

static bool
use_token(void *data, void *opaque, Status status)
{
    bw_world *world = ((Bridge *)data)->world;
    const bw_token *token = opaque;

    return is_fresh(status == RUNNING ? bw_token_wake(world, *token)
                                      : bw_token_complete(world, *token, (bw_status)status));
}

static void
set_port(void *data, Call *call, int port, Value value)
{
    require(data, bw_call_set(call->inner, (uint32_t)port, to_vm(data, value)));
}

static bool
child_running(void *data G_GNUC_UNUSED, Call *call, int child)
{
    return bw_call_child_running(call->inner, (uint32_t)child);
}

static void
halt_child(void *data G_GNUC_UNUSED, Call *call, int child)
{
    bw_call_halt_child(call->inner, (uint32_t)child);
}

bw_world *
subject_world(void *data)
{
    return ((Bridge *)data)->world;
}

const Engine subject = {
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
