/* A hit is only noted, for the next poll to hold the game. The tool finds the step in its replay.
 */
#include "debug/record/recorder.h"
#include "debug/remote/private.h"

static void
look_for_hit(void *user, const bw_trace *trace)
{
    bw_remote *remote = user;
    bw_tool *tool = &remote->tool;
    const bw_breakpoints *breakpoints = &tool->breakpoints;

    if (tool->hit_frame || !(breakpoints->occasions & bw_trace_occasion(trace)))
        return;
    for (uint32_t i = 0; i < breakpoints->count; i++) {
        if (bw_breakpoint_matches(&breakpoints->items[i], remote->world, trace)) {
            const bw_recorder *recorder = bw_world_get_recorder(remote->world);

            tool->hit_frame = recorder ? bw_recorder_get_frame(recorder) + 1 : 0;
            return;
        }
    }
}

static void
hear(void *user, const bw_trace *trace)
{
    const bw_breakpoints *breakpoints = &((const bw_remote *)user)->tool.breakpoints;

    if (breakpoints->host_tracer)
        breakpoints->host_tracer(breakpoints->host_tracer_user, trace);
    look_for_hit(user, trace);
}

void
bw_breakpoints_arm(bw_remote *remote)
{
    bw_breakpoints *breakpoints = &remote->tool.breakpoints;
    bw_world *world = remote->world;

    if (breakpoints->occasions & BW_STOP_ON_SET) {
        remote->tool.recorder->on_write = look_for_hit;
        remote->tool.recorder->on_write_user = remote;
    }
    if ((breakpoints->occasions & ~(uint32_t)BW_STOP_ON_SET) && world->tracer != hear) {
        breakpoints->host_tracer = world->tracer;
        breakpoints->host_tracer_user = world->tracer_user;
        bw_world_set_tracer(world, hear, remote);
    }
}

void
bw_breakpoints_clear(bw_remote *remote)
{
    bw_breakpoints *breakpoints = &remote->tool.breakpoints;
    bw_world *world = remote->world;
    bw_recorder *recorder = bw_world_get_recorder(world);

    if (recorder)
        recorder->on_write = NULL;
    if (world->tracer == hear)
        bw_world_set_tracer(world, breakpoints->host_tracer, breakpoints->host_tracer_user);
    bw_release(&world->def.allocator, breakpoints->items, breakpoints->count,
               sizeof *breakpoints->items);
    bw_release(&world->def.allocator, breakpoints->names.bytes, breakpoints->names.size, 1);
    *breakpoints = (bw_breakpoints){ 0 };
}

static void
read_breakpoint(bw_message *message, bw_breakpoint *breakpoint)
{
    breakpoint->on = bw_message_word(message);
    breakpoint->agent.slot = bw_message_word(message);
    breakpoint->agent.generation = bw_message_word(message);
    breakpoint->tree = bw_message_text(message);
    breakpoint->node = bw_message_text(message);
    breakpoint->variable = bw_message_text(message);
}

bool
bw_breakpoints_set(bw_remote *remote, bw_message message)
{
    bw_breakpoints *breakpoints = &remote->tool.breakpoints;
    const bw_allocator *allocator = &remote->world->def.allocator;
    const uint32_t count = bw_message_word(&message);

    bw_breakpoints_clear(remote);
    if (count == 0 || count > BW_MOST_BREAKPOINTS || message.left == 0)
        return count == 0 && message.left == 0 && !message.damaged;
    breakpoints->count = count;
    breakpoints->items = bw_allocate(allocator, count, sizeof *breakpoints->items);
    breakpoints->names.size = (uint32_t)message.left;
    breakpoints->names.bytes = bw_allocate(allocator, message.left, 1);
    if (!breakpoints->items || !breakpoints->names.bytes)
        return false;
    message.at = memcpy(breakpoints->names.bytes, message.at, message.left);
    for (uint32_t i = 0; i < count; i++) {
        read_breakpoint(&message, &breakpoints->items[i]);
        breakpoints->occasions |= breakpoints->items[i].on;
    }
    return !message.damaged && message.left == 0;
}
