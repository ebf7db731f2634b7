/* Nodes, clauses and writes in words. */
#include "debug/causes.h"

#include "debug/visits.h"
#include "language/vm-text.h"
#include "run/story.h"

#include <glib/gi18n-lib.h>

#define LONGEST_NAMING_TEST 32

char *
bw_node_dup_name(const BwNodeRef *node, gboolean placed)
{
    static const char *const namers[][2] = { { "State", "name" }, { "Case", "is" } };
    const bw_node_info *info = node->info;

    if (*info->label)
        return g_strdup(info->label);
    for (gsize i = 0; i < G_N_ELEMENTS(namers); i++) {
        g_autofree char *name = g_str_equal(info->name, namers[i][0])
                                    ? bw_node_dup_attribute(info, namers[i][1])
                                    : NULL;

        if (name)
            return g_strdup_printf(_("%s “%s”"), info->name, name);
    }
    g_autofree char *test =
        placed && g_str_equal(info->name, "If") ? bw_node_dup_attribute(info, "test") : NULL;
    if (test && strlen(test) <= LONGEST_NAMING_TEST)
        return g_strdup_printf(_("%s “%s”"), info->name, test);
    return placed ? g_strdup_printf(_("%s (line %u)"), info->name, info->line)
                  : g_strdup(info->name);
}

char *
bw_outcome_dup_clause(const BwReason *reason)
{
    g_autofree char *name = bw_node_dup_name(reason->node, TRUE);

    switch (reason->outcome) {
    case BW_OUTCOME_SUCCESS:
        return g_strdup_printf(_("%s succeeded"), name);
    case BW_OUTCOME_FAILURE:
        return g_strdup_printf(_("%s failed"), name);
    case BW_OUTCOME_SKIPPED:
        return g_strdup_printf(_("%s was skipped"), name);
    case BW_OUTCOME_HALTED:
        return g_strdup_printf(_("%s was halted"), name);
    default:
        return g_strdup_printf(_("%s is running"), name);
    }
}

/* ---- Clauses ---- */

const BwClause *
bw_reason_clause(const BwReason *reason, guint index)
{
    return index < reason->clauses->len ? reason->clauses->pdata[index] : NULL;
}

const char *
bw_reason_value_named(const BwReason *reason, const char *text)
{
    for (guint i = 0; i < reason->clauses->len; i++) {
        if (g_str_equal(bw_reason_clause(reason, i)->text, text))
            return bw_reason_clause(reason, i)->value;
    }
    return NULL;
}

static char *
describe_change(const BwReading *reading)
{
    const BwWrite *write = &reading->write;
    g_autofree char *time = bw_format_seconds(write->time);
    g_autofree char *text = NULL;

    if (write->agent)
        text = g_strdup_printf(_("%s became %s at %s s, by %s (line %u) of %s"), reading->name,
                               reading->value, time, bw_node_title(write->node), write->node->line,
                               write->agent);
    else if (write->node)
        text = g_strdup_printf(_("%s became %s at %s s, by %s (line %u)"), reading->name,
                               reading->value, time, bw_node_title(write->node), write->node->line);
    else if (write->cause)
        text = g_strdup_printf(_("%s became %s at %s s"), reading->name, reading->value, time);
    else
        text = g_strdup_printf(_("%s became %s at %s s, by the game"), reading->name,
                               reading->value, time);

    g_autofree char *cause = bw_vm_text_translate(BW_VM_CAUSE, write->cause);
    return cause ? g_strdup_printf(_("%s: %s"), text, cause) : g_steal_pointer(&text);
}

/* The variable that is all of the clause, but for a `not`, if its write is known. */
static const BwReading *
sole_variable(const BwClause *clause)
{
    const gboolean is_truth = clause->value && (g_str_equal(clause->value, "true") ||
                                                g_str_equal(clause->value, "false"));
    const BwReading *reading = is_truth && clause->reading_count == 1 ? clause->readings : NULL;
    const char *text = clause->text;

    if (g_str_has_prefix(text, "not ") || text[0] == '!')
        text += text[0] == '!' ? 1 : 4;
    return reading && reading->write.writer != BW_WRITER_UNKNOWN && g_str_equal(text, reading->name)
               ? reading
               : NULL;
}

char *
bw_with_readings(char *text, const BwClause *clause)
{
    GString *out = g_string_new(text);
    gboolean any = FALSE;

    g_free(text);
    for (guint i = 0; clause && i < clause->reading_count; i++) {
        const BwReading *reading = &clause->readings[i];

        if (g_str_equal(reading->name, clause->text))
            continue;
        g_string_append_printf(out, "%s%s = %s", any ? ", " : " (", reading->name, reading->value);
        any = TRUE;
    }
    return g_string_free(g_string_append(out, any ? ")" : ""), FALSE);
}

char *
bw_clause_describe(const BwClause *clause)
{
    if (sole_variable(clause))
        return describe_change(sole_variable(clause));

    /* Several clauses are joined by "and" as well. */
    const gboolean is_compound = strstr(clause->text, " and ") || strstr(clause->text, " or ");
    g_autofree char *text = g_strdup_printf(is_compound ? "(%s)" : "%s", clause->text);
    return bw_with_readings(g_strdup_printf(_("%s was %s"), text, clause->value), clause);
}

char *
bw_join_causes(char *one, char *other)
{
    g_autofree char *first = one, *second = other;

    return first ? g_strdup_printf(_("%s, and %s"), first, second) : g_steal_pointer(&second);
}

/* A file from an older compiler has only the test as a whole, and not always its result. */
char *
bw_reason_describe_test(const BwReason *reason)
{
    char *text = NULL;

    for (guint i = 0; i < reason->clauses->len; i++)
        text = bw_join_causes(text, bw_clause_describe(bw_reason_clause(reason, i)));
    if (text)
        return text;

    g_autofree char *name = bw_node_dup_name(reason->decider, TRUE);
    g_autofree char *test = bw_node_dup_attribute(reason->decider->info, "test");
    return g_strdup_printf(_("the test of %s decided so: %s"), name, test ? test : "…");
}

GStrv
bw_reason_list_writes(const BwReason *reason)
{
    g_autoptr(GStrvBuilder) writes = g_strv_builder_new();

    for (guint i = 0; i < reason->clauses->len; i++) {
        const BwClause *clause = bw_reason_clause(reason, i);

        for (guint k = 0; !sole_variable(clause) && k < clause->reading_count; k++) {
            g_autofree char *line = clause->readings[k].write.writer != BW_WRITER_UNKNOWN
                                        ? describe_change(&clause->readings[k])
                                        : NULL;
            if (line)
                g_strv_builder_add(writes, line);
        }
    }
    return g_strv_builder_end(writes);
}
