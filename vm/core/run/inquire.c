/* What a host node can ask about its call, and tell the game in its node's name. */
#include "core/run/trace.h"

#include <brickwork/reflect.h>

_Static_assert((int)BW_MEMBER_RETURN == (int)BW_FIELD_RETURN,
               "The public uses follow the bytecode's");

static const bw_host *
host_of(const bw_call *call)
{
    const bw_linked_site *site = ((const bw_host_call *)call)->site;

    return &site->link->program->hosts[site->site->target];
}

const bw_host_info *
bw_call_get_host(const bw_call *call)
{
    return &host_of(call)->info;
}

bw_member
bw_call_get_port(const bw_call *call, uint32_t index)
{
    const bw_fields *ports = &host_of(call)->ports;

    if (index >= ports->count)
        return (bw_member){ 0 };

    const bw_field *port = &ports->items[index];
    return (bw_member){ port->name, ((const bw_host_call *)call)->site->link->types[port->type],
                        (bw_member_use)port->use };
}

/* Not through bw_report_fault(): the shortest way to a running action does not set up the runner.
 */
bw_status
bw_call_fault(bw_call *call, const char *message)
{
    bw_runner *runner = ((bw_host_call *)call)->runner;
    const char *text = message ? message : "";

    if (call->world->tapping) {
        BW_TAP(call->world, BW_INPUT_FAULT, .call = call, .text = text);
        return BW_FAILURE;
    }
    runner->unsettled = true;
    runner->explained = host_of(call)->info.kind == BW_HOST_FUNCTION;

    const bw_fault fault = { BW_FAULT_HOST, text, call->agent, bw_call_node(call) };
    if (call->world->tracer)
        bw_trace_fault(runner, &fault);
    bw_world_tell_fault(call->world, &fault);
    return BW_FAILURE;
}

void
bw_call_log(const bw_call *call, const char *text)
{
    if (text && call->world->tapping)
        BW_TAP(call->world, BW_INPUT_LOG, .call = (bw_call *)call, .text = text);
    else if (text)
        bw_world_tell_log(call->world, call->agent, bw_call_node(call), text);
}
