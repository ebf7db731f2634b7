/* Reasons as sentences. Each says what happened to a node, and then a cause. */
#include "debug/causes.h"
#include "debug/why-private.h"
#include "run/story.h"

#include <glib/gi18n-lib.h>

#define MOST_LINES 8
#define MOST_ENTRIES 2

typedef struct {
    GPtrArray *lines;
    const BwNodeRef *node; /* That was asked about, and when. */
    guint32 frame;
    gboolean lists; /* The failures of a selector's children, none of which is named yet. */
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

static void tell(Answer *answer, const BwReason *reason);

static void
tell_entries(Answer *answer, const BwReason *reason, guint most)
{
    for (const BwReason *entry = reason->entry; entry && most > 0; entry = entry->entry) {
        if (bw_entry_says_little(entry))
            continue;

        const BwReason *speaker = speaker_of(entry);
        g_autofree char *name = bw_node_dup_name(entry->node, entry->node != answer->node);
        g_autofree char *time = bw_format_seconds(entry->time);
        g_autofree char *cause = bw_reason_dup_cause(speaker);

        add_line(answer, g_strdup_printf(_("%s started at %s s because %s"), name, time, cause));
        add_writes(answer, speaker);
        if (speaker->next)
            tell(answer, speaker->next);
        most--;
    }
}

static void
tell_failures(Answer *answer, const BwReason *last)
{
    if (last->previous)
        tell_failures(answer, last->previous);
    answer->lists = TRUE;
    tell(answer, last);
}

/* A branch that was preferred is explained by its guard, and a step that comes first by what it
   is busy with. */
static void
tell_next(Answer *answer, const BwReason *reason)
{
    const BwReason *next = reason->next;

    if (!next || (reason->kind == BW_WHY_TALLY && reason->outcome == BW_OUTCOME_RUNNING))
        return;
    if (reason->kind == BW_WHY_ALL_CHILDREN && reason->outcome == BW_OUTCOME_FAILURE)
        tell_failures(answer, next);
    else if (reason->kind == BW_WHY_SIBLING && next->outcome == BW_OUTCOME_RUNNING &&
             g_str_has_suffix(reason->decider->info->name, "Selector"))
        tell_entries(answer, next, 1);
    else
        tell(answer, next);
}

static void
tell(Answer *answer, const BwReason *reason)
{
    const gboolean is_asked = answer->lines->len == 0;
    const BwReason *source = source_of(reason);
    const BwReason *speaker = speaker_of(source);
    const gboolean is_plain = source->kind == BW_WHY_HOST || source->kind == BW_WHY_ALWAYS;
    const gboolean is_indirect =
        source != reason && (source->kind != BW_WHY_TEST || source->outcome != reason->outcome);

    if (answer->lines->len == MOST_LINES ||
        (!is_asked && !is_indirect && is_plain && reason->frame == answer->frame && !answer->lists))
        return;

    answer->lists = FALSE;

    g_autofree char *name = bw_node_dup_name(reason->node, !is_asked);
    g_autofree char *cause =
        is_indirect ? bw_outcome_dup_clause(source) : bw_reason_dup_cause(speaker);
    add_line(answer, state(reason, name, cause, reason->frame != answer->frame));
    if (is_indirect) {
        tell(answer, source);
    } else {
        add_writes(answer, speaker);
        tell_next(answer, speaker);
    }
    if (is_asked && (is_plain || reason->outcome == BW_OUTCOME_RUNNING))
        tell_entries(answer, reason, MOST_ENTRIES);
}

char *
bw_reason_describe(const BwReason *reason)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Answer answer = { lines, reason->node, reason->frame, FALSE };

    tell(&answer, reason);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

char *
bw_reason_describe_entry(const BwReason *reason)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Answer answer = { lines, reason->node, reason->frame, FALSE };

    tell_entries(&answer, reason, MOST_ENTRIES);
    g_ptr_array_add(lines, NULL);
    return lines->len > 1 ? g_strjoinv("\n", (char **)lines->pdata) : NULL;
}
