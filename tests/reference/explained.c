#include "explained.h"

#include "debug/why.h"
#include "interpreter.h"
#include "subject.h"

#include <math.h>

typedef struct {
    Explained *counts;
    const Notebook *notebook;
    guint checked;
    guint32 frame;
    GPtrArray *histories;
    char *difference;
} Check;

/* An engine's functions get only its own data. */
static Check check;

static void
append_path(GString *out, const char *before, const BwNodeRef *node)
{
    g_string_append(out, before);
    if (node && node->call) {
        append_path(out, "", node->call);
        g_string_append_c(out, '/');
    }
    if (node)
        g_string_append_printf(out, "%s:%s", node->info->tree, node->info->id);
    else
        g_string_append(out, "none");
}

static void
append_clause(GString *out, const BwReason *reason, const BwClause *clause)
{
    append_clause_text(out, "\n  ", clause->text);
    if (reason->kind != BW_WHY_CASE && g_str_equal(clause->text, "until"))
        append_int(g_string_append(out, " is "),
                   llround(fmin(g_ascii_strtod(clause->value, NULL) * 1e6, (double)FAR_DEADLINE)));
    else
        append_clause_text(out, " is ", clause->value ? clause->value : "a fault");
    for (guint i = 0; i < clause->reading_count; i++) {
        append_clause_text(out, " {", clause->readings[i].name);
        append_clause_text(out, " = ", clause->readings[i].value);
    }
}

static void
append_reason(GString *out, const BwReason *reason)
{
    g_string_append_printf(out, ": %s", ground_names[reason->kind]);
    append_path(out, " by ", reason->decider);
    append_path(out, ", other ", reason->other);
    for (guint i = 0; i < reason->clauses->len; i++)
        append_clause(out, reason, reason->clauses->pdata[i]);
    check.counts->kinds[reason->kind]++;
}

static BwAgentHistory *
history_of(Entity agent)
{
    for (guint i = 0;; i++) {
        const bw_agent_id id = bw_agent_history_get_agent(check.histories->pdata[i]);

        if (id.slot == agent.slot && id.generation == agent.generation)
            return check.histories->pdata[i];
    }
}

static const BwNodeRef *
find_node(BwAgentHistory *history, const char *path)
{
    g_auto(GStrv) parts = g_strsplit_set(path, ":/", -1);
    const BwNodeRef *node = NULL;

    for (guint i = 0; parts[i]; i += 2) {
        node =
            bw_agent_history_find_in(history, BW_END_OF(check.frame), node, parts[i], parts[i + 1]);
        g_assert_nonnull(node);
    }
    return node;
}

static void
compare(const Expectation *expectation, const char *expected, const char *actual)
{
    if (!check.difference && !g_str_equal(expected, actual))
        check.difference = g_strdup_printf(
            "frame %d, agent %u, node %s\ninterpreter: %s\ndebugger:    %s", expectation->frame,
            expectation->agent.slot, expectation->path, expected, actual);
}

/* The links of a chain are reasons of the same making, so it is enough that they hang together. */
static void
check_chain(const Expectation *expectation, const BwReason *reason)
{
    const gboolean needs_next = reason->kind == BW_WHY_CHILD || reason->kind == BW_WHY_SIBLING ||
                                reason->kind == BW_WHY_ALL_CHILDREN ||
                                reason->kind == BW_WHY_TRANSITION;

    if (reason->kind == BW_WHY_UNKNOWN ||
        (needs_next && (!reason->next || reason->next->node != reason->other)))
        compare(expectation, "a whole chain", ground_names[reason->kind]);
    else if (reason->next)
        check_chain(expectation, reason->next);
}

static void
check_expectation(const Expectation *expectation)
{
    static const char *const outcomes[] = { "none",    "running", "success",
                                            "failure", "skipped", "halted" };
    BwAgentHistory *history = history_of(expectation->agent);
    g_autoptr(BwReason) reason =
        bw_why(history, BW_END_OF(check.frame), find_node(history, expectation->path));
    g_autoptr(GString) actual = g_string_new(outcomes[reason->outcome]);

    append_reason(actual, reason);
    compare(expectation, expectation->reason, actual->str);
    check_chain(expectation, reason);

    g_string_truncate(actual, 0);
    if (reason->entry) {
        append_path(actual, "", reason->entry->node);
        append_reason(actual, reason->entry);
        check.counts->entries++;
    }
    compare(expectation, expectation->entry ? expectation->entry : "", actual->str);

    /* Words take most of the time, so only some reasons are put into them. */
    if (check.counts->reasons++ % 8 == 0 && !check.difference) {
        g_autofree char *text = bw_reason_describe(reason);

        if (!*text || strstr(text, "(null)"))
            compare(expectation, "a sentence", text);
    }
}

/* ---- The VM, with a history for each agent ---- */

static void
on_trace(void *user G_GNUC_UNUSED, const bw_trace *trace)
{
    for (guint i = 0; i < check.histories->len; i++)
        bw_agent_history_hear(check.histories->pdata[i], trace);
}

static Entity
spawn(void *data, const Tree *tree, int group)
{
    const Entity agent = subject.spawn(data, tree, group);
    bw_world *world = subject_world(data);

    if (tree) {
        BwAgentHistory *history =
            bw_agent_history_new((bw_agent_id){ agent.slot, agent.generation }, 0);

        g_ptr_array_add(check.histories, history);
        bw_agent_history_begin_frame(history, check.frame, bw_world_time(world), world);
        bw_world_set_tracer(world, on_trace, NULL);
    }
    return agent;
}

static void
update(void *data, double dt)
{
    const GArray *all = check.notebook->expectations;
    const bw_world *world = subject_world(data);

    subject.update(data, dt);
    for (; check.checked < all->len && !check.difference &&
           g_array_index(all, Expectation, check.checked).frame == (int)check.frame;
         check.checked++)
        check_expectation(&g_array_index(all, Expectation, check.checked));
    check.frame++;
    for (guint i = 0; i < check.histories->len; i++)
        bw_agent_history_begin_frame(check.histories->pdata[i], check.frame, bw_world_time(world),
                                     world);
}

char *
explained_play(Explained *counts, const Program *program, bw_program *compiled, uint64_t seed,
               int rounds)
{
    g_autoptr(GString) expected = g_string_new(NULL);
    g_autoptr(GString) actual = g_string_new(NULL);
    g_autoptr(GPtrArray) histories =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_agent_history_free);
    Subject vm = { .program = compiled };
    Engine watched = subject;
    Notebook notebook;

    watched.spawn = spawn;
    watched.update = update;
    notebook_open(&notebook);
    game_play(&interpreter, &notebook, program, seed, rounds, expected);
    check = (Check){ .counts = counts, .notebook = &notebook, .histories = histories };
    game_play(&watched, &vm, program, seed, rounds, actual);
    if (!check.difference) {
        g_assert_cmpstr(expected->str, ==, actual->str);
        g_assert_cmpuint(check.checked, ==, notebook.expectations->len);
    }
    notebook_close(&notebook);
    return check.difference;
}

char *
explained_gaps(const Explained *counts)
{
    /* These need a question within a tick, a reload, a load or bw_agent_stop(). They have examples
       in tests/debug. */
    static const bool apart[GROUND_COUNT] = {
        [G_UNKNOWN_] = true,  [G_ABSENT_] = true,   [G_PENDING_] = true,
        [G_UNSEATED_] = true, [G_RELOADED_] = true, [G_LOADED_] = true,
    };
    GString *gaps = g_string_new(NULL);

    for (int kind = 0; kind < GROUND_COUNT; kind++) {
        if (!apart[kind] && counts->kinds[kind] == 0)
            g_string_append_printf(gaps, " %s", ground_names[kind]);
    }
    return g_string_free(gaps, FALSE);
}
