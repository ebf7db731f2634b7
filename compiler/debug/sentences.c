/* Reasons as sentences. Each says what happened to a node, and then a cause. */
#include "debug/causes.h"
#include "run/story.h"

#include <glib/gi18n-lib.h>

#define MOST_LINES 8
#define MOST_ENTRIES 2

typedef struct {
    GPtrArray *lines;
    guint32 frame; /* That was asked about. */
} Answer;

static void
add_line(Answer *answer, char *line)
{
    if (answer->lines->len < MOST_LINES &&
        !g_ptr_array_find_with_equal_func(answer->lines, line, g_str_equal, NULL))
        g_ptr_array_add(answer->lines, line);
    else
        g_free(line);
}

static void
add_writes(Answer *answer, const BwReason *reason)
{
    g_auto(GStrv) writes = bw_reason_list_writes(reason);

    for (guint i = 0; writes[i]; i++)
        add_line(answer, g_strdup(writes[i]));
}

/* Past the nodes that only hand a result on. */
static const BwReason *
source_of(const BwReason *reason)
{
    while (reason->kind == BW_WHY_CHILD && reason->next)
        reason = reason->next;
    return reason;
}

static gboolean
is_mere_test(const BwReason *reason)
{
    return reason && reason->kind == BW_WHY_TEST && reason->outcome != BW_OUTCOME_RUNNING &&
           g_str_equal(reason->node->info->name, "Check");
}

/* A sibling that only tests needs no sentence of its own. */
static const BwReason *
speaker_of(const BwReason *reason)
{
    return reason->kind == BW_WHY_SIBLING && is_mere_test(reason->next) ? reason->next : reason;
}

static char *
state(const BwReason *reason, const char *name, const char *cause, gboolean earlier)
{
    g_autofree char *time = bw_format_seconds(reason->time);
    const gboolean is_transition = g_str_equal(reason->node->info->name, "Transition");

    switch (reason->outcome) {
    case BW_OUTCOME_NONE:
        return g_strdup_printf(is_transition ? _("%s did not fire: %s") : _("%s did not run: %s"),
                               name, cause);
    case BW_OUTCOME_RUNNING:
        return g_strdup_printf(_("%s is running: %s"), name, cause);
    case BW_OUTCOME_HALTED:
        return g_strdup_printf(_("%s was halted because %s"), name, cause);
    case BW_OUTCOME_SKIPPED:
        return earlier ? g_strdup_printf(_("%s was skipped at %s s: %s"), name, time, cause)
                       : g_strdup_printf(_("%s was skipped: %s"), name, cause);
    case BW_OUTCOME_FAILURE:
        return earlier ? g_strdup_printf(_("%s failed at %s s: %s"), name, time, cause)
                       : g_strdup_printf(_("%s failed: %s"), name, cause);
    case BW_OUTCOME_SUCCESS:
        break;
    }
    if (is_transition)
        return g_strdup_printf(_("%s fired at %s s: %s"), name, time, cause);
    return earlier ? g_strdup_printf(_("%s succeeded at %s s: %s"), name, time, cause)
                   : g_strdup_printf(_("%s succeeded: %s"), name, cause);
}

static void tell(Answer *answer, const BwReason *reason, gboolean is_asked);

/* That an action follows the one before it says little, if a guard above says more. */
static gboolean
says_little(const BwReason *entry)
{
    return entry->kind == BW_WHY_ROOT ||
           (entry->kind == BW_WHY_SIBLING && entry->next->outcome == BW_OUTCOME_SUCCESS &&
            source_of(entry->next)->kind != BW_WHY_TEST);
}

static void
tell_entries(Answer *answer, const BwReason *reason, gboolean is_asked)
{
    const BwReason *entry = reason->entry;
    guint told = 0;

    for (; entry && told < MOST_ENTRIES; entry = entry->entry) {
        if (says_little(entry))
            continue;

        const BwReason *speaker = speaker_of(entry);
        g_autofree char *name =
            bw_node_dup_name(entry->node, !is_asked || entry->node != reason->node);
        g_autofree char *time = bw_format_seconds(entry->time);
        g_autofree char *cause = bw_reason_dup_cause(speaker);

        add_line(answer, g_strdup_printf(_("%s started at %s s because %s"), name, time, cause));
        add_writes(answer, speaker);
        if (speaker->next)
            tell(answer, speaker->next, FALSE);
        told++;
    }
}

static void
tell(Answer *answer, const BwReason *reason, gboolean is_asked)
{
    const BwReason *source = source_of(reason);
    const BwReason *speaker = speaker_of(source);
    g_autofree char *name = bw_node_dup_name(reason->node, !is_asked);

    if (answer->lines->len == MOST_LINES)
        return;
    if (source != reason && (source->kind != BW_WHY_TEST || source->outcome != reason->outcome)) {
        g_autofree char *cause = bw_outcome_dup_clause(source);

        add_line(answer, state(reason, name, cause, reason->frame != answer->frame));
        tell(answer, source, FALSE);
    } else if (is_asked || (source->kind != BW_WHY_HOST && source->kind != BW_WHY_ALWAYS)) {
        g_autofree char *cause = bw_reason_dup_cause(speaker);

        add_line(answer, state(reason, name, cause, reason->frame != answer->frame));
        add_writes(answer, speaker);
        if (speaker->next)
            tell(answer, speaker->next, FALSE);
    }
    if (source == reason && reason->outcome == BW_OUTCOME_RUNNING)
        tell_entries(answer, reason, is_asked);
    else if (is_asked && (source->kind == BW_WHY_HOST || source->kind == BW_WHY_ALWAYS) &&
             reason->outcome != BW_OUTCOME_RUNNING)
        tell_entries(answer, reason, TRUE);
}

char *
bw_reason_describe(const BwReason *reason)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Answer answer = { lines, reason->frame };

    tell(&answer, reason, TRUE);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

char *
bw_reason_describe_entry(const BwReason *reason)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Answer answer = { lines, reason->frame };

    tell_entries(&answer, reason, TRUE);
    g_ptr_array_add(lines, NULL);
    return lines->len > 1 ? g_strjoinv("\n", (char **)lines->pdata) : NULL;
}
