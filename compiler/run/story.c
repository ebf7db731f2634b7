#include "run/story.h"

#include "core/run/trace.h"

#include <string.h>

/* A node that is being ticked. Its first line is held back, so that a node with nothing to tell
   between its start and its result takes one line. An event or an instance has no node, and is told
   at once. */
typedef struct {
    const bw_node_info *node;
    char *ports; /* What the host was called with, or NULL. */
    gboolean resumed;
    gboolean told;
    gboolean is_event;
    gboolean in_event_tree; /* It is that tree's root. */
} Open;

struct BwStory {
    FILE *stream;
    gboolean name_agents;
    BwStoryNamer namer; /* Or NULL. */
    gconstpointer namer_user;
    GArray *open;
    bw_agent_id agent;
    GString *tick, *previous;
    gboolean eventful; /* The tick did more than find its running nodes still running. */
    guint64 tick_count;
    guint64 folded;
    gboolean folded_quiet; /* The folded ticks were uneventful, rather than repeats. */
    int64_t folded_until;
};

static void
open_clear(gpointer data)
{
    g_free(((Open *)data)->ports);
}

BwStory *
bw_story_new(FILE *stream, gboolean name_agents)
{
    BwStory *story = g_new0(BwStory, 1);

    story->stream = stream;
    story->name_agents = name_agents;
    story->open = g_array_new(FALSE, FALSE, sizeof(Open));
    g_array_set_clear_func(story->open, open_clear);
    story->tick = g_string_new(NULL);
    story->previous = g_string_new(NULL);
    return story;
}

void
bw_story_set_namer(BwStory *story, BwStoryNamer namer, gconstpointer user)
{
    story->namer = namer;
    story->namer_user = user;
}

void
bw_story_skip_ticks(BwStory *story, guint64 count)
{
    story->tick_count += count;
}

void
bw_story_name_agents(BwStory *story, gboolean name_agents)
{
    story->name_agents = name_agents;
}

void
bw_story_free(BwStory *story)
{
    if (!story)
        return;
    g_array_unref(story->open);
    g_string_free(story->tick, TRUE);
    g_string_free(story->previous, TRUE);
    g_free(story);
}

char *
bw_format_seconds(int64_t microseconds)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%" G_GINT64_FORMAT ".%06d", microseconds / G_USEC_PER_SEC,
                    (int)(microseconds % G_USEC_PER_SEC));
    while (text->str[text->len - 1] == '0')
        g_string_truncate(text, text->len - 1);
    if (text->str[text->len - 1] == '.')
        g_string_truncate(text, text->len - 1);
    return g_string_free(text, FALSE);
}

/* ---- Lines ---- */

G_GNUC_PRINTF(3, 4)
static void
add_line(BwStory *story, guint depth, const char *format, ...)
{
    const int indent = 2 * (int)(depth + 1 + (story->name_agents ? 1 : 0));
    va_list arguments;

    g_string_append_printf(story->tick, "%*s", indent, "");
    va_start(arguments, format);
    g_string_append_vprintf(story->tick, format, arguments);
    va_end(arguments);
    g_string_append_c(story->tick, '\n');
}

/* `MoveTo “Flee” (speed=4)` */
static char *
title(const bw_node_info *node, const char *ports)
{
    GString *text = g_string_new(node->name);

    if (*node->label)
        g_string_append_printf(text, " “%s”", node->label);
    if (*ports)
        g_string_append_printf(text, " (%s)", ports);
    return g_string_free(text, FALSE);
}

static char *
full_title(const Open *open)
{
    g_autofree char *own = title(open->node, open->ports ? open->ports : open->node->summary);

    return open->in_event_tree ? g_strdup_printf("%s: %s", open->node->tree, own)
                               : g_steal_pointer(&own);
}

static Open *
innermost(const BwStory *story)
{
    return story->open->len ? &g_array_index(story->open, Open, story->open->len - 1) : NULL;
}

/* Tells of the innermost node, since something is about to be told inside it. */
static guint
step_inside(BwStory *story)
{
    Open *open = innermost(story);

    if (open && open->node && !open->told) {
        g_autofree char *name = full_title(open);

        add_line(story, story->open->len - 1, open->resumed ? "%s goes on" : "%s starts", name);
        open->told = TRUE;
    }
    return story->open->len;
}

static void
turn_to(BwStory *story, bw_agent_id agent)
{
    if (bw_same_entity(agent, story->agent))
        return;
    story->agent = agent;
    g_array_set_size(story->open, 0);
    if (story->name_agents) {
        g_string_append(story->tick, "  ");
        g_autofree char *name = story->namer ? story->namer(story->namer_user, agent)
                                             : g_strdup_printf("Agent %u", agent.slot);
        g_string_append(story->tick, name);
        g_string_append_c(story->tick, '\n');
    }
}

static gboolean
is_transition(const bw_node_info *node)
{
    return g_str_equal(node->name, "Transition") &&
           (strstr(node->summary, "to=\"") || strstr(node->summary, "end=\""));
}

/* Forgets the nodes that are open, down to their event or instance. */
static void
drop_nodes(BwStory *story)
{
    while (innermost(story) && innermost(story)->node)
        g_array_set_size(story->open, story->open->len - 1);
}

static void
tell_result(BwStory *story, bw_status status)
{
    const Open *open = innermost(story);

    if (!open || !open->node)
        return;

    const guint depth = story->open->len - 1;
    /* Ports that called the host had no values yet when the first line was told. */
    const gboolean is_new = !open->told || open->ports;
    g_autofree char *name = is_new ? full_title(open) : title(open->node, "");
    if (is_transition(open->node) && !open->ports)
        add_line(story, depth, "%s fires", name);
    else if (status == BW_SUCCESS)
        add_line(story, depth, "%s succeeds", name);
    else if (status == BW_FAILURE)
        add_line(story, depth, "%s fails", name);
    else if (status == BW_SKIPPED)
        add_line(story, depth, "%s is skipped", name);
    else if (is_new)
        add_line(story, depth, open->resumed ? "%s is still running" : "%s starts running", name);
    if (status != BW_RUNNING && status != BW_WAITING)
        story->eventful = TRUE;
    g_array_set_size(story->open, depth);
}

static void
tell_event(BwStory *story, const bw_trace *trace)
{
    g_autofree char *name = *trace->value ? g_strdup_printf("%s (%s)", trace->event, trace->value)
                                          : g_strdup(trace->event);

    add_line(story, step_inside(story),
             trace->kind == BW_TRACE_RAISE ? "raises %s" : "The event %s arrives", name);
    if (trace->kind == BW_TRACE_EVENT)
        g_array_append_val(story->open, ((Open){ .told = TRUE, .is_event = TRUE }));
}

static void
open_node(BwStory *story, const bw_trace *trace)
{
    const Open open = {
        .node = trace->node,
        .resumed = trace->kind == BW_TRACE_RESUME,
        .in_event_tree =
            innermost(story) && innermost(story)->is_event && !is_transition(trace->node),
    };

    step_inside(story);
    g_array_append_val(story->open, open);
}

static void
tell_setting(BwStory *story, const bw_trace *trace)
{
    if (trace->agent.generation && !trace->node)
        turn_to(story, trace->agent);
    if (trace->cause)
        add_line(story, step_inside(story), "the game sets %s to %s: %s", trace->variable,
                 trace->value, trace->cause);
    else
        add_line(story, step_inside(story), "the game sets %s to %s", trace->variable,
                 trace->value);
    story->eventful = TRUE;
}

/* From the trace, since the world tells of a concurrent agent's faults only later. */
static void
tell_fault(BwStory *story, const bw_trace *trace)
{
    turn_to(story, trace->agent);
    story->eventful = TRUE;
    add_line(story, step_inside(story), "fault: %s", trace->value);
    if (trace->source->fault == BW_FAULT_BUDGET)
        drop_nodes(story);
}

void
bw_story_trace(void *user, const bw_trace *trace)
{
    BwStory *story = user;
    g_autofree char *name = NULL;

    if (trace->kind == BW_TRACE_SET)
        tell_setting(story, trace);
    if (trace->kind == BW_TRACE_FAULT)
        tell_fault(story, trace);
    if (trace->kind > BW_TRACE_END)
        return;
    turn_to(story, trace->agent);
    switch (trace->kind) {
    case BW_TRACE_RESUME:
        open_node(story, trace);
        return;
    case BW_TRACE_RESULT:
        tell_result(story, trace->status);
        return;
    case BW_TRACE_INSTANCE:
        add_line(story, step_inside(story),
                 trace->status == BW_RUNNING ? "The started tree %s"
                                             : "The started tree %s is stopped",
                 trace->node->tree);
        g_array_append_val(story->open, ((Open){ .told = TRUE }));
        return;
    case BW_TRACE_END:
        drop_nodes(story);
        g_array_set_size(story->open, MAX(story->open->len, 1) - 1);
        return;
    case BW_TRACE_START:
        open_node(story, trace);
        break;
    case BW_TRACE_HALT:
        name = title(trace->node, trace->node->summary);
        add_line(story, step_inside(story), "%s is halted", name);
        break;
    case BW_TRACE_WRITE:
        add_line(story, step_inside(story), "%s becomes %s", trace->variable, trace->value);
        break;
    case BW_TRACE_RAISE:
    case BW_TRACE_EVENT:
        tell_event(story, trace);
        break;
    default:
        break;
    }
    story->eventful = TRUE;
}

static char *
describe_ports(const bw_call *call)
{
    const size_t size = bw_call_describe(call, NULL, 0) + 1;
    char *text = g_malloc(size);

    bw_call_describe(call, text, size);
    return text;
}

void
bw_story_call(const BwMockCall *call, gpointer user)
{
    BwStory *story = user;

    /* The tracer tells of halts, and of controls. */
    if (call->halted || call->host->kind == BW_HOST_CONTROL)
        return;
    turn_to(story, call->call->agent);
    story->eventful = TRUE;

    g_autofree char *ports = describe_ports(call->call);
    Open *open = innermost(story);
    if (open && open->node && !open->ports && g_str_equal(open->node->name, call->host->name)) {
        open->ports = g_steal_pointer(&ports);
        return;
    }

    const guint depth = step_inside(story);
    if (call->host->kind == BW_HOST_FUNCTION)
        add_line(story, depth, "calls %s(%s)", call->host->name, ports);
    else
        add_line(story, depth, call->result == BW_SUCCESS ? "asks %s(%s): yes" : "asks %s(%s): no",
                 call->host->name, ports);
}

void
bw_story_log(BwStory *story, bw_agent_id agent, const char *text)
{
    Open *open = innermost(story);

    /* That of a concurrent agent comes when all have ticked. */
    if (!open) {
        turn_to(story, agent);
        story->eventful = TRUE;
        add_line(story, step_inside(story), "logs “%s”", text);
    }
    if (!open || !open->node)
        return;

    /* Any host node can log, and has ports of its own to show. */
    if (!g_str_equal(open->node->name, "Log") && !g_str_equal(open->node->name, "_Log"))
        add_line(story, step_inside(story), "logs “%s”", text);
    else if (!open->ports)
        open->ports = g_strdup_printf("text=\"%s\"", text);
}

void
bw_story_speech(BwStory *story, const bw_speech *speech)
{
    turn_to(story, speech->speaker);
    story->eventful = TRUE;
    add_line(story, step_inside(story), "says “%s”", speech->text);
}

void
bw_story_happening(BwStory *story, bw_agent_id actor, const char *text)
{
    turn_to(story, actor);
    story->eventful = TRUE;
    add_line(story, step_inside(story), "%s", text);
}

/* ---- Ticks ---- */

void
bw_story_finish(BwStory *story)
{
    if (story->folded == 0)
        return;

    const unsigned long long last = story->tick_count;
    const unsigned long long first = last - story->folded + 1;
    g_autofree char *seconds = bw_format_seconds(story->folded_until);
    g_autofree char *line = NULL;
    if (first == last)
        line = g_strdup_printf(story->folded_quiet ? "Tick %llu, at %s s: nothing changes"
                                                   : "Tick %llu, at %s s: the same again",
                               last, seconds);
    else
        line =
            g_strdup_printf(story->folded_quiet ? "Ticks %llu to %llu, until %s s: nothing changes"
                                                : "Ticks %llu to %llu, until %s s: the same again",
                            first, last, seconds);
    (void)fprintf(story->stream, "%s\n", line);
    story->folded = 0;
}

void
bw_story_end_tick(BwStory *story, int64_t time)
{
    const gboolean quiet = !story->eventful;
    const gboolean fold = quiet || g_string_equal(story->tick, story->previous);

    if (!fold || quiet != story->folded_quiet)
        bw_story_finish(story);
    story->tick_count++;
    if (fold) {
        story->folded++;
        story->folded_quiet = quiet;
        story->folded_until = time;
    } else {
        g_autofree char *seconds = bw_format_seconds(time);
        g_autofree char *heading =
            g_strdup_printf("Tick %llu, at %s s", (unsigned long long)story->tick_count, seconds);

        (void)fprintf(story->stream, "%s\n%s", heading, story->tick->str);
    }
    g_string_assign(story->previous, story->tick->str);
    g_string_truncate(story->tick, 0);
    g_array_set_size(story->open, 0);
    story->agent = (bw_agent_id){ 0 };
    story->eventful = FALSE;
}
