#include "cli/why.h"

#include "debug/lookup.h"
#include "debug/recording.h"
#include "debug/why.h"
#include "language/vm-text.h"
#include "run/story.h"

#include <core/values/number.h>

#define MOST_LISTED 20
#define MOST_CALLS 4
/* How far before the question it begins to trace, for the writes behind the answer. */
#define MOST_AGENT_TICKS 5000000

gboolean
bw_why_options_check(BwWhyOptions *options)
{
    char *end = NULL;
    const double seconds = options->at ? g_ascii_strtod(options->at, &end) : 0;

    if (!options->node && (options->at || options->frame))
        bw_cli_usage(_("--at and --frame need --why"));
    else if (options->at && options->frame)
        bw_cli_usage(_("Give --at or --frame, not both"));
    else if (options->at && (end == options->at || *end != '\0' || !(seconds >= 0)))
        bw_cli_usage(_("%s takes seconds, such as 12.5, not “%s”"), "--at", options->at);
    else if (bw_cli_parse_count("--frame", options->frame, 1, G_MAXUINT32,
                                &options->frame_number)) {
        options->time = bw_microseconds(seconds);
        return TRUE;
    }
    return FALSE;
}

void
bw_why_options_clear(BwWhyOptions *options)
{
    g_free(options->node);
    g_free(options->at);
    g_free(options->frame);
}

typedef struct {
    const char *path;
    bw_replay *replay;
    guint32 first, frame; /* The first has no update. */
    const bw_node_info *node;
    bw_agent_id agent;
    char *agent_name;
    guint agent_count;
} Question;

static gboolean
refuse_replay(const Question *question)
{
    return !bw_cli_fail("%s: %s", question->path, bw_vm_error(bw_replay_error(question->replay)));
}

static gboolean
choose_frame(Question *question, const BwWhyOptions *options)
{
    bw_replay *replay = question->replay;
    guint32 last;

    bw_replay_get_span(replay, &question->first, &last);
    if (question->first == last)
        return !bw_cli_fail(_("%s has no update to ask about"), question->path);
    question->frame = options->frame ? (guint32)options->frame_number
                      : options->at  ? bw_recording_find_frame(replay, options->time)
                                     : last;
    if (question->frame > question->first && question->frame <= last &&
        (!options->at || question->frame < last ||
         options->time <= bw_replay_get_time(replay, last)))
        return TRUE;

    g_autofree char *from = bw_format_seconds(bw_replay_get_time(replay, question->first + 1));
    g_autofree char *until = bw_format_seconds(bw_replay_get_time(replay, last));
    return !bw_cli_fail(_("%s has the updates %u to %u, from %s s to %s s"), question->path,
                        question->first + 1, last, from, until);
}

/* ---- Who and what ---- */

/* Takes `line`. */
static void
add_candidate(GString *list, guint index, guint count, char *line)
{
    if (index < MOST_LISTED)
        g_string_append_printf(list, "\n  %s", line);
    else if (index == MOST_LISTED)
        g_string_append_printf(g_string_append(list, "\n  "), _("and %u more"), count - index);
    g_free(line);
}

static gboolean
refuse_nodes(const char *name, const GPtrArray *nodes)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < nodes->len; i++) {
        const bw_node_info *node = nodes->pdata[i];

        add_candidate(list, i, nodes->len,
                      g_strdup_printf(_("%s:%u  %s%s%s, in %s (_id %s)"), node->file, node->line,
                                      node->name, *node->summary ? " " : "", node->summary,
                                      node->tree, node->id));
    }
    return !bw_cli_fail(_("“%s” could be any of these nodes. Name one by FILE:LINE or _id:%s"),
                        name, list->str);
}

static gboolean
refuse_agents(const Question *question, const GArray *agents, const char *problem)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < agents->len; i++) {
        const bw_agent_id agent = g_array_index(agents, bw_agent_id, i);
        const char *name = bw_replay_get_name(question->replay, agent);

        add_candidate(list, i, agents->len,
                      name ? g_strdup(name) : g_strdup_printf("%u", agent.slot));
    }
    return !bw_cli_fail("%s%s", problem, list->str);
}

static gboolean
is_named(const Question *question, bw_agent_id agent, const char *name)
{
    g_autofree char *slot = g_strdup_printf("%u", agent.slot);

    return g_str_equal(name, slot) ||
           g_strcmp0(name, bw_replay_get_name(question->replay, agent)) == 0;
}

/* Keeps the agents of that name. With none, it keeps them all and gives FALSE. */
static gboolean
keep_named(const Question *question, GArray *agents, const char *name)
{
    guint kept = 0;

    for (guint i = 0; i < agents->len; i++) {
        if (is_named(question, g_array_index(agents, bw_agent_id, i), name))
            g_array_index(agents, bw_agent_id, kept++) = g_array_index(agents, bw_agent_id, i);
    }
    g_array_set_size(agents, kept > 0 ? kept : agents->len);
    return kept > 0;
}

/* Drops the nodes that none of the agents can come to, and the agents that can come to none. A tree
   may also be chosen at run time, so if that left nothing, it drops nothing. */
static void
narrow(const bw_world *world, GArray *agents, GPtrArray *nodes)
{
    g_autoptr(GArray) able = g_array_new(FALSE, FALSE, sizeof(bw_agent_id));
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_tree = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < agents->len; i++) {
        const bw_agent_id agent = g_array_index(agents, bw_agent_id, i);
        gpointer tree = GUINT_TO_POINTER(bw_agent_get_tree(world, agent).index), any = NULL;

        if (!g_hash_table_lookup_extended(by_tree, tree, NULL, &any)) {
            for (guint k = 0; k < nodes->len; k++) {
                if (bw_agent_reaches_tree(world, agent, ((bw_node_info *)nodes->pdata[k])->tree))
                    g_hash_table_add(reached, any = nodes->pdata[k]);
            }
            g_hash_table_insert(by_tree, tree, any);
        }
        if (any)
            g_array_append_val(able, agent);
    }
    if (able->len == 0)
        return;
    g_array_append_vals(g_array_set_size(agents, 0), able->data, able->len);
    for (guint k = nodes->len; k-- > 0;) {
        if (!g_hash_table_contains(reached, nodes->pdata[k]))
            g_ptr_array_remove_index(nodes, k);
    }
}

/* In the world after `frame`. With `missed`, it sets that where it would report a missing
   node or agent. */
static gboolean
choose_in(Question *question, guint32 frame, const char *node, const char *agent, gboolean *missed)
{
    if (bw_replay_seek(question->replay, frame) != BW_OK)
        return refuse_replay(question);

    const bw_world *world = bw_replay_get_world(question->replay);
    g_autoptr(GArray) agents = bw_world_list_agents(world);
    g_autoptr(GPtrArray) nodes = bw_world_find_nodes(world, node);

    question->agent_count = agents->len;

    const gboolean has_agent = agent ? keep_named(question, agents, agent) : agents->len > 0;
    if (missed && (*missed = !has_agent || nodes->len == 0))
        return FALSE;
    if (nodes->len == 0)
        return !bw_cli_fail(_("No node has the _id, label, tag or place “%s”"), node);
    if (!has_agent) {
        g_autofree char *problem =
            agents->len > 0
                ? g_strdup_printf(_("There is no agent “%s” at that time, only:"), agent)
                : g_strdup(_("There is no agent at that time"));
        return refuse_agents(question, agents, problem);
    }
    narrow(world, agents, nodes);
    if (nodes->len > 1)
        return refuse_nodes(node, nodes);
    if (agents->len > 1)
        return refuse_agents(question, agents, _("Name one of these with --agent:"));
    question->node = nodes->pdata[0];
    question->agent = g_array_index(agents, bw_agent_id, 0);
    question->agent_name = bw_recording_name_agent(question->replay, question->agent);
    return TRUE;
}

/* The frame itself may have destroyed the agent, or reloaded the node away. */
static gboolean
choose(Question *question, const char *node, const char *agent)
{
    gboolean missed = FALSE;

    return choose_in(question, question->frame, node, agent, &missed) ||
           (missed && choose_in(question, question->frame - 1, node, agent, &missed)) ||
           (missed && choose_in(question, question->frame, node, agent, NULL));
}

/* ---- The answer ---- */

static void
on_trace(void *history, const bw_trace *trace)
{
    bw_agent_history_hear(history, trace);
}

static const char *
name_entity(gpointer replay, bw_entity_id entity)
{
    return bw_replay_get_name(replay, entity);
}

static gboolean
fill(const Question *question, BwAgentHistory *history)
{
    bw_replay *replay = question->replay;
    const guint32 reach = MAX(MOST_AGENT_TICKS / MAX(question->agent_count, 1), 1);
    const guint32 from = question->frame - MIN(reach, question->frame - question->first);
    bw_result result = bw_replay_seek(replay, from);

    bw_agent_history_set_namer(history, name_entity, replay);
    bw_replay_set_tracer(replay, on_trace, history);
    for (guint32 frame = from; frame < question->frame && result == BW_OK; frame++) {
        bw_agent_history_begin_frame(history, frame + 1, bw_replay_get_time(replay, frame + 1),
                                     bw_replay_get_world(replay));
        result = bw_replay_step(replay);
    }
    bw_replay_set_tracer(replay, NULL, NULL);
    return result == BW_OK || refuse_replay(question);
}

static void
print_reason(const BwReason *reason)
{
    g_autofree char *text = bw_reason_describe(reason);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (guint i = 0; lines[i]; i++)
        bw_cli_print_line(g_strconcat(i > 0 ? "    " : "  ", lines[i], NULL));
}

static void
answer(const Question *question, BwAgentHistory *history, const BwNodeRef *node)
{
    g_autoptr(BwReason) reason = bw_why(history, BW_END_OF(question->frame), node);
    g_autofree char *time = bw_format_seconds(reason->time);
    g_autoptr(GString) place = g_string_new(NULL);
    guint32 first, last, earlier;

    g_string_printf(place, "%s:%u", node->info->file, node->info->line);
    for (const BwNodeRef *call = node->call; call; call = call->call)
        g_string_append_printf(place, _(", from %s:%u"), call->info->file, call->info->line);
    bw_cli_print_line(g_strdup_printf(_("%s at %s s (update %u), %s"), question->agent_name, time,
                                      question->frame, place->str));
    print_reason(reason);

    /* Whoever asks why it does not run often means why it has stopped. */
    bw_agent_history_get_span(history, &first, &last);
    if (reason->outcome == BW_OUTCOME_NONE &&
        bw_agent_history_get_outcome(history, BW_END_OF(last), node, &earlier) != BW_OUTCOME_NONE &&
        earlier >= first) {
        g_autoptr(BwReason) ending = bw_why(history, BW_END_OF(earlier), node);
        g_autofree char *then = bw_format_seconds(ending->time);

        bw_cli_print_line(
            g_strdup_printf(_("The last that it did, at %s s (update %u)"), then, earlier));
        print_reason(ending);
    }
}

/* If the node did something in some calls of its tree, the others are of no interest. */
static void
keep_lively(const BwAgentHistory *history, guint32 frame, GPtrArray *calls)
{
    g_autoptr(GPtrArray) lively = g_ptr_array_new();
    guint32 last;

    for (guint i = 0; i < calls->len; i++) {
        if (bw_agent_history_get_outcome(history, BW_END_OF(frame), calls->pdata[i], &last) &&
            last == frame)
            g_ptr_array_add(lively, calls->pdata[i]);
    }
    if (lively->len > 0) {
        g_ptr_array_set_size(calls, 0);
        g_ptr_array_extend(calls, lively, NULL, NULL);
    }
}

BwExit
bw_cli_why(const BwWhyOptions *options, const char *agent, const char *path, GBytes *recording)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *flaw = NULL;
    g_autoptr(bw_replay) replay = bw_recording_open(recording, NULL, &flaw, &error);
    Question question = { .path = path, .replay = replay };

    if (!replay)
        return bw_cli_fail("%s: %s", path, error->message);
    if (flaw)
        fprintf(stderr, "%s: warning: %s\n", path, flaw);
    if (!choose_frame(&question, options) || !choose(&question, options->node, agent))
        return BW_EXIT_FAILED;

    g_autofree char *name = question.agent_name;
    g_autoptr(BwAgentHistory) history = bw_agent_history_new(question.agent, 0);
    if (!fill(&question, history))
        return BW_EXIT_FAILED;

    g_autoptr(GPtrArray) calls = bw_agent_history_find_all(history, BW_END_OF(question.frame),
                                                           question.node->tree, question.node->id);
    keep_lively(history, question.frame, calls);
    for (guint i = 0; i < MIN(calls->len, MOST_CALLS); i++)
        answer(&question, history, calls->pdata[i]);
    if (calls->len > MOST_CALLS)
        bw_cli_print_line(
            g_strdup_printf(_("Other calls of its tree: %u"), calls->len - MOST_CALLS));
    if (calls->len == 0)
        return bw_cli_fail(_("%s runs a program that does not have the tree %s"), name,
                           question.node->tree);
    return BW_EXIT_OK;
}
