/* Calls into the host, and what the host can do with a call. */
#include "core/run/runner.h"

static const bw_program *
program_of(const bw_host_call *call)
{
    return call->site->link->program;
}

static const bw_host *
host_of(const bw_host_call *call)
{
    return &program_of(call)->hosts[call->site->site->target];
}

static const bw_node *
node_of(const bw_host_call *call)
{
    return &program_of(call)->nodes[call->site->site->node];
}

static const bw_type *
port_type(const bw_host_call *call, uint32_t port)
{
    return call->site->link->types[host_of(call)->ports.items[port].type];
}

/* A callback may write the variable that a port came from, so the call holds a reference. */
static void
present(bw_host_call *call, uint32_t port, const bw_word *words)
{
    bw_world *world = call->call.world;
    const bw_type *type = port_type(call, port);

    call->held[port] = type->pooled ? bw_pool_retain(&world->pool, *words) : 0;
    call->values[port] = bw_value_export(world, type, words);
}

static void
present_ports(bw_host_call *call)
{
    static const bw_word zero[BW_MAX_VALUE_WORDS];
    const bw_site *site = call->site->site;

    for (uint32_t i = 0; i < site->argument_count; i++) {
        const bw_field_use use = host_of(call)->ports.items[i].use;
        const bool readable = use == BW_FIELD_STATE ||
                              (!call->halting && (use == BW_FIELD_IN || use == BW_FIELD_INOUT));
        const bw_word *words =
            readable ? bw_place_read(call->runner, call->frame, site->arguments[i].place) : NULL;

        present(call, i, words ? words : zero);
    }
}

static bw_status
invoke(bw_host_call *call)
{
    const bw_binding *binding = &call->site->host->binding;
    const uint32_t count = call->site->site->argument_count;
    bw_value values[BW_MAX_HOST_PORTS];
    /* What the ports came with, and what bw_call_set() has put there since. */
    bw_word held[2 * BW_MAX_HOST_PORTS];
    bw_status status = BW_IDLE;

    call->call.ports = call->values = values;
    call->held = held;
    call->runner->levels += BW_HOST_CALL_LEVELS;
    present_ports(call);
    memcpy(held + count, held, count * sizeof *held);
    memset(held, 0, count * sizeof *held);

    call->runner->effect = true;
    if (call->halting)
        binding->halt(&call->call, binding->user);
    else
        status = binding->tick(&call->call, binding->user);

    call->runner->levels -= BW_HOST_CALL_LEVELS;
    for (uint32_t i = 0; i < 2 * count; i++)
        bw_pool_release(&call->call.world->pool, held[i]);
    call->call.ports = call->values = NULL;
    call->held = NULL;
    return status;
}

static bw_host_call
make_call(bw_runner *runner, bw_word *frame, const bw_linked_site *site)
{
    return (bw_host_call){
        .call = { .world = runner->world, .agent = bw_runner_agent(runner), .child = -1 },
        .site = site,
        .frame = frame,
        .runner = runner,
        .instance = runner->instance
    };
}

/* A control that halts a child may hear the halts of a tree that the child runs. The runner is then
   in that tree, and cannot reach the control's frame. */
static bool
is_out_of_reach(const bw_host_call *call)
{
    return call->held && call->instance != call->runner->instance;
}

/* Its ports own nothing, and it cannot tick a child. */
static bw_status
call_plainly(bw_runner *runner, bw_word *frame, const bw_linked_site *site, bool first)
{
    bw_host_call *call = &runner->prompt;

    for (uint32_t i = 0; i < site->site->argument_count; i++) {
        const bw_place *place = &site->site->arguments[i].place;
        const bw_type *type = site->link->types[place->field->type];
        const bw_word *words =
            (place->space == BW_SPACE_FRAME ? frame : runner->spaces[place->space]) + place->at;

        if (type->kind == BW_TYPE_INT || type->kind == BW_TYPE_FLOAT)
            memcpy(&runner->plain_ports[i], words, sizeof *words);
        else
            runner->plain_ports[i] = bw_value_export(runner->world, type, words);
    }
    call->call.ports = runner->plain_ports;
    call->call.first = first;
    call->site = site;
    call->frame = frame;
    runner->effect = true;
    return site->host->binding.tick(&call->call, site->host->binding.user);
}

static BW_NOINLINE bw_status
call_fully(bw_runner *runner, bw_word *frame, const bw_linked_site *site, bool first)
{
    bw_host_call call = make_call(runner, frame, site);

    /* A function that returns nothing returns zero, not what the register last held. */
    if (host_of(&call)->info.kind == BW_HOST_FUNCTION && site->site->argument_count > 0) {
        static const bw_word zero[BW_MAX_VALUE_WORDS];
        const uint32_t last = site->site->argument_count - 1;

        if (host_of(&call)->ports.items[last].use == BW_FIELD_RETURN)
            bw_place_write(runner, frame, site->site->node, site->site->arguments[last].place,
                           zero);
    }
    call.call.first = first;
    runner->explained = false;
    return invoke(&call);
}

bw_status
bw_call_host(bw_runner *runner, bw_word *frame, const bw_linked_site *site, bool first)
{
    return site->plain ? call_plainly(runner, frame, site, first)
                       : call_fully(runner, frame, site, first);
}

void
bw_call_halt(bw_runner *runner, bw_word *frame, const bw_linked_site *site)
{
    if (!site->host->binding.halt)
        return;

    bw_host_call call = make_call(runner, frame, site);
    call.halting = true;
    call.call.child_count =
        node_of(&call)->role == BW_ROLE_CONTROL ? node_of(&call)->child_count : 0;
    invoke(&call);
}

void
bw_call_bare_halt(const bw_host_call *quick, const bw_linked_site *site)
{
    static const bw_value zeros[BW_MOST_PLAIN_PORTS] = { { .list = { 0 } } };
    const bw_binding *binding = &site->host->binding;

    if (!binding->halt)
        return;

    bw_host_call call = *quick;
    call.call.ports = zeros;
    call.call.first = false;
    call.site = site;
    call.halting = true;
    binding->halt(&call.call, binding->user);
}

void
bw_refuse_result(bw_runner *runner, bw_word *frame, const bw_linked_site *site, bw_status status)
{
    const bw_host_info *info = &site->link->program->hosts[site->site->target].info;
    bw_error message;

    if (status == BW_FAILURE && runner->explained)
        return;
    /* It believes that it runs, so it is owed a halt. */
    if (info->kind == BW_HOST_INSTANT_ACTION && (status == BW_RUNNING || status == BW_WAITING))
        bw_call_halt(runner, frame, site);
    if (status == BW_FAILURE)
        bw_fail(&message, BW_OK, "The host function \"%s\" failed", info->name);
    else if (status == BW_TICK_CHILD)
        bw_fail(&message, BW_OK, "\"%s\" asked for a child that it does not have", info->name);
    else
        bw_fail(&message, BW_OK, "\"%s\" returned %s, which it may not", info->name,
                bw_status_name(status));
    bw_report_fault(runner, site->site->node, BW_FAULT_HOST, message.text);
}

bw_status
bw_call_control(bw_runner *runner, bw_word *frame, uint32_t node, bw_word *child,
                bw_status child_status)
{
    const bw_node *control = &runner->link->program->nodes[node];
    bw_host_call call = make_call(runner, frame, &runner->link->sites[control->site]);

    call.call.child_count = control->child_count;
    call.next_child = BW_NONE;
    if (*child < control->child_count && child_status >= BW_SUCCESS && child_status <= BW_SKIPPED) {
        call.call.child = (int32_t)*child;
        call.call.child_status = child_status;
    }
    call.call.first = call.call.child < 0 && frame[control->strand] != node + 1;

    const bw_status status = invoke(&call);
    *child = call.next_child;
    if (status == BW_TICK_CHILD ? *child < control->child_count
                                : status >= BW_SUCCESS && status <= BW_SKIPPED)
        return status;
    bw_refuse_result(runner, frame, call.site, status);
    return BW_FAILURE;
}

bw_result
bw_call_set(bw_call *call, uint32_t port, bw_value value)
{
    bw_host_call *ours = (bw_host_call *)call;
    const bw_fields *ports = &host_of(ours)->ports;
    bw_word words[BW_MAX_VALUE_WORDS];

    if (port >= ports->count || ports->items[port].use == BW_FIELD_IN)
        return BW_ERROR_ARGUMENT;
    if (BW_UNLIKELY(is_out_of_reach(ours)))
        return BW_ERROR_BUSY;
    if (BW_UNLIKELY(call->world->tap) && call->world->tapping)
        return BW_TAP(call->world, BW_INPUT_SET_PORT, .number = port, .call = call,
                      .values = &value);

    const bw_result result = bw_value_import(call->world, port_type(ours, port), value, words);
    if (result != BW_OK)
        return result;
    if (ours->held) {
        bw_pool_release(&call->world->pool, ours->held[port]);
        present(ours, port, words);
    } else {
        /* The result of a plain call, whose ports other calls may share. */
        bw_value *own = ours->runner->plain_ports;

        call->ports = memmove(own, call->ports, ports->count * sizeof *own);
        own[port] = bw_value_export(call->world, port_type(ours, port), words);
    }
    bw_place_write(ours->runner, ours->frame, ours->site->site->node,
                   ours->site->site->arguments[port].place, words);
    bw_value_release(call->world, port_type(ours, port), words);
    return BW_OK;
}

/* BW_TYPE_KIND_COUNT stands for any. */
static BW_NOINLINE bw_status
return_fully(bw_call *call, bw_value value, bw_type_kind kind)
{
    const bw_host_call *ours = (const bw_host_call *)call;
    const bw_host *host = host_of(ours);

    if (host->info.kind != BW_HOST_FUNCTION || host->ports.count == 0)
        return BW_FAILURE;

    const bw_type_kind declared = port_type(ours, host->ports.count - 1)->kind;
    return (kind == BW_TYPE_KIND_COUNT ||
            kind == (declared == BW_TYPE_ENUM ? BW_TYPE_INT : declared)) &&
                   bw_call_set(call, host->ports.count - 1, value) == BW_OK
               ? BW_SUCCESS
               : BW_FAILURE;
}

static BW_NOINLINE bw_status
return_boxed(bw_call *call, bw_word word, bw_type_kind kind)
{
    return return_fully(call, bw_value_export(call->world, &(bw_type){ .kind = kind }, &word),
                        kind);
}

/* Mostly, such a result goes straight to a register. */
static inline bw_status
return_word(bw_call *call, bw_word word, bw_type_kind kind)
{
    const bw_host_call *ours = (const bw_host_call *)call;

    if (BW_UNLIKELY(ours->site->result_kind != kind + 1 || call->world->tap))
        return return_boxed(call, word, kind);
    ours->runner->spaces[BW_SPACE_REGISTER][ours->site->result - (size_t)1] = word;
    return BW_SUCCESS;
}

bw_status
bw_call_return(bw_call *call, bw_value value)
{
    const bw_linked_site *site = ((const bw_host_call *)call)->site;
    const bw_type_kind kind = (bw_type_kind)(site->result_kind - 1);

    return site->result ? return_word(call, bw_simple_word(kind, &value), kind)
                        : return_fully(call, value, BW_TYPE_KIND_COUNT);
}

bw_status
bw_call_return_bool(bw_call *call, bool value)
{
    return return_word(call, value, BW_TYPE_BOOL);
}

bw_status
bw_call_return_int(bw_call *call, int32_t value)
{
    return return_word(call, (bw_word)value, BW_TYPE_INT);
}

bw_status
bw_call_return_float(bw_call *call, float value)
{
    return return_word(call, bw_float_word(value), BW_TYPE_FLOAT);
}

const bw_node_info *
bw_call_node(const bw_call *call)
{
    return &node_of((const bw_host_call *)call)->info;
}

size_t
bw_call_describe(const bw_call *call, char *buffer, size_t size)
{
    const bw_host_call *ours = (const bw_host_call *)call;
    const bw_fields *ports = &host_of(ours)->ports;
    bw_text text = { .buffer = buffer, .size = size };

    bw_text_add(&text, "");
    for (uint32_t i = 0; i < ports->count && !ours->halting; i++) {
        if (ports->items[i].use != BW_FIELD_IN && ports->items[i].use != BW_FIELD_INOUT)
            continue;
        bw_text_add(&text, text.length > 0 ? " " : "");
        bw_text_add(&text, ports->items[i].name);
        bw_text_add(&text, "=");
        bw_value_write(&text, call->world, port_type(ours, i), call->ports[i], true,
                       call->world->pool.limit);
    }
    bw_text_mark_cut(&text);
    return text.length;
}

bw_status
bw_call_tick_child(bw_call *call, uint32_t child)
{
    ((bw_host_call *)call)->next_child = child;
    return BW_TICK_CHILD;
}

bool
bw_call_child_running(const bw_call *call, uint32_t child)
{
    const bw_host_call *ours = (const bw_host_call *)call;

    if (child >= call->child_count)
        return false;

    const bw_node *node = &program_of(ours)->nodes[node_of(ours)->children[child]];
    return node->lasts && ours->frame[node->strand] != 0;
}

void
bw_call_halt_child(bw_call *call, uint32_t child)
{
    const bw_host_call *ours = (const bw_host_call *)call;

    /* Not through a lane's gate, which would stand open for the halts. */
    if (BW_UNLIKELY(call->world->tap) && call->world->tapping) {
        BW_TAP(call->world, BW_INPUT_HALT_CHILD, .number = child, .call = call);
    } else if (child < call->child_count && !is_out_of_reach(ours)) {
        const uint32_t index = node_of(ours)->children[child];
        bw_halt_nodes(ours->runner, ours->frame, index, program_of(ours)->nodes[index].end);
    }
}
