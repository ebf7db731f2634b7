/* A hit is only noted, for the next poll to hold the game. The tool finds the step in its replay.
 */
#include "debug/record/recorder.h"
#include "debug/remote/private.h"

static void
look_for_hit(void *user, const bw_trace *trace)
{
    bw_remote *remote = user;
    bw_tool *tool = &remote->tool;
    bw_breakpoints *breakpoints = &tool->breakpoints;

    if (!(breakpoints->occasions & bw_trace_occasion(trace)))
        return;

    const uint32_t frame = bw_recorder_get_frame(tool->recorder) + 1;
    if (breakpoints->latest_frame != frame)
        memset(breakpoints->hit, 0, sizeof breakpoints->hit);
    breakpoints->latest_frame = frame;
    for (uint32_t i = 0; i < breakpoints->count; i++) {
        if (breakpoints->hit[i] ||
            !bw_breakpoint_matches(&breakpoints->items[i], remote->world, trace))
            continue;
        breakpoints->hit[i] = true;
        tool->hit_frame = tool->hit_frame ? tool->hit_frame : frame;
    }
}

/* What the host has done since the last update belongs to the next. */
uint32_t
bw_breakpoints_coming_hit(const bw_tool *tool)
{
    const bw_breakpoints *breakpoints = &tool->breakpoints;

    for (uint32_t i = 0; breakpoints->latest_frame > tool->frame && i < breakpoints->count; i++) {
        if (breakpoints->hit[i])
            return breakpoints->latest_frame;
    }
    return 0;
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

static void
release_list(const bw_allocator *allocator, const bw_breakpoints *breakpoints)
{
    bw_release(allocator, breakpoints->items, breakpoints->count, sizeof *breakpoints->items);
    bw_release(allocator, breakpoints->names.bytes, breakpoints->names.size, 1);
}

/* The caller releases what it gives. */
static bw_breakpoints
take_away(bw_remote *remote)
{
    const bw_breakpoints taken = remote->tool.breakpoints;

    remote->tool.recorder->on_write = NULL;
    if (remote->world->tracer == hear)
        bw_world_set_tracer(remote->world, taken.host_tracer, taken.host_tracer_user);
    remote->tool.breakpoints = (bw_breakpoints){ 0 };
    return taken;
}

void
bw_breakpoints_clear(bw_remote *remote)
{
    const bw_breakpoints old = take_away(remote);

    release_list(&remote->world->def.allocator, &old);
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

static bool
read_list(bw_remote *remote, bw_message message)
{
    bw_breakpoints *breakpoints = &remote->tool.breakpoints;
    const bw_allocator *allocator = &remote->world->def.allocator;
    const uint32_t count = bw_message_word(&message);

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

static bool
is_same(const bw_breakpoint *one, const bw_breakpoint *other)
{
    return one->on == other->on && bw_same_entity(one->agent, other->agent) &&
           strcmp(one->tree, other->tree) == 0 && strcmp(one->node, other->node) == 0 &&
           strcmp(one->variable, other->variable) == 0;
}

/* A hit in the coming frame counts only if its breakpoint stays. */
static void
keep_hits(bw_tool *tool, const bw_breakpoints *old)
{
    bw_breakpoints *now = &tool->breakpoints;

    now->latest_frame = old->latest_frame;
    for (uint32_t i = 0; i < old->count; i++) {
        for (uint32_t k = 0; old->hit[i] && k < now->count; k++)
            now->hit[k] = now->hit[k] || is_same(&old->items[i], &now->items[k]);
    }
    if (tool->hit_frame > tool->frame)
        tool->hit_frame = bw_breakpoints_coming_hit(tool);
}

bool
bw_breakpoints_set(bw_remote *remote, bw_message message)
{
    const bw_breakpoints old = take_away(remote);
    const bool sound = read_list(remote, message);

    if (sound)
        keep_hits(&remote->tool, &old);
    release_list(&remote->world->def.allocator, &old);
    return sound;
}
