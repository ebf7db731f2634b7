#include "debug/causes.h"

#include "debug/visits.h"
#include "run/story.h"

#include <glib/gi18n-lib.h>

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

static const BwClause *
clause_at(const BwReason *reason, guint index)
{
    return index < reason->clauses->len ? reason->clauses->pdata[index] : NULL;
}

static const char *
value_named(const BwReason *reason, const char *text)
{
    for (guint i = 0; i < reason->clauses->len; i++) {
        if (g_str_equal(clause_at(reason, i)->text, text))
            return clause_at(reason, i)->value;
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
    return write->cause ? g_strdup_printf("%s: %s", text, write->cause) : g_steal_pointer(&text);
}

/* The variable that is all of the clause, but for a `not`, if its write is known. */
static const BwReading *
sole_variable(const BwClause *clause)
{
    const BwReading *reading = clause->reading_count == 1 ? clause->readings : NULL;
    const char *text = clause->text;

    if (g_str_has_prefix(text, "not ") || text[0] == '!')
        text += text[0] == '!' ? 1 : 4;
    return reading && reading->write.writer != BW_WRITER_UNKNOWN && clause->value &&
                   g_str_equal(text, reading->name)
               ? reading
               : NULL;
}

/* Takes `text`, and adds what the clause read: "… (dist = 7.5)". */
static char *
with_readings(char *text, const BwClause *clause)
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

static char *
describe_clause(const BwClause *clause)
{
    if (sole_variable(clause))
        return describe_change(sole_variable(clause));
    return with_readings(g_strdup_printf(_("%s was %s"), clause->text, clause->value), clause);
}

static char *
join(char *one, char *other)
{
    g_autofree char *first = one, *second = other;

    return first ? g_strdup_printf(_("%s, and %s"), first, second) : g_steal_pointer(&second);
}

/* A file from an older compiler has only the test as a whole, and not always its result. */
static char *
describe_test(const BwReason *reason)
{
    char *text = NULL;

    for (guint i = 0; i < reason->clauses->len; i++)
        text = join(text, describe_clause(clause_at(reason, i)));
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
        const BwClause *clause = clause_at(reason, i);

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

/* ---- Causes ---- */

typedef struct {
    const BwReason *reason;
    const char *decider, *other; /* Their names, or NULL. */
} Parts;

/* `plain` is for a file that does not have the value. It takes the decider, and `full` the value
   after that. */
static char *
with_value(const Parts *parts, const char *full, const char *plain)
{
    const BwClause *clause = clause_at(parts->reason, 0);

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    return clause ? with_readings(g_strdup_printf(full, parts->decider, clause->value), clause)
                  : g_strdup_printf(plain, parts->decider);
#pragma GCC diagnostic pop
}

static char *
describe_sibling(const Parts *parts)
{
    const BwReason *next = parts->reason->next;
    g_autofree char *outcome = next ? bw_outcome_dup_clause(next) : NULL;

    if (!next)
        return g_strdup_printf(_("%s decided so"), parts->decider);
    if (next->outcome == BW_OUTCOME_RUNNING && parts->reason->outcome == BW_OUTCOME_HALTED)
        return g_strdup_printf(_("%s took over in %s"), parts->other, parts->decider);
    return g_strdup_printf(_("%s before it in %s"), outcome, parts->decider);
}

static char *
describe_case(const Parts *parts)
{
    const BwClause *on = clause_at(parts->reason, 0);
    g_autofree char *value = on ? describe_clause(on) : NULL;

    if (!on)
        return parts->other ? g_strdup_printf(_("%s chose %s"), parts->decider, parts->other)
                            : g_strdup_printf(_("no Case of %s matched"), parts->decider);
    if (parts->other && parts->reason->other != parts->reason->node)
        return g_strdup_printf(_("%s, so %s chose %s"), value, parts->decider, parts->other);
    return parts->other
               ? g_steal_pointer(&value)
               : g_strdup_printf(_("%s, which no Case of %s matches"), value, parts->decider);
}

static char *
describe_scores(const Parts *parts)
{
    g_autoptr(GString) scores = g_string_new(NULL);
    const BwClause *chosen = NULL;
    double highest = 0;

    for (guint i = 1; i < parts->reason->clauses->len; i++) {
        const BwClause *score = clause_at(parts->reason, i);
        g_autofree char *name = bw_node_dup_name(score->node, TRUE);
        g_autofree char *text =
            with_readings(g_strdup_printf(_("%s scored %s"), name, score->value), score);

        g_string_append_printf(scores, "%s%s", scores->len ? ", " : ": ", text);
        highest = MAX(highest, g_ascii_strtod(score->value, NULL));
        chosen = score->node == parts->reason->other ? score : chosen;
    }
    if (!parts->other)
        return g_strdup_printf(_("no Option of %s scored above 0%s"), parts->decider, scores->str);
    if (chosen && g_ascii_strtod(chosen->value, NULL) < highest)
        return g_strdup_printf(_("%s kept %s by its margin of %s%s"), parts->decider, parts->other,
                               clause_at(parts->reason, 0)->value, scores->str);
    return g_strdup_printf(_("%s chose %s%s"), parts->decider, parts->other, scores->str);
}

static char *
describe_draw(const Parts *parts)
{
    const BwClause *weights = clause_at(parts->reason, 0);
    g_autofree char *text = parts->other
                                ? g_strdup_printf(_("%s drew %s"), parts->decider, parts->other)
                                : g_strdup_printf(_("%s had no child to draw"), parts->decider);

    return weights ? with_readings(
                         g_strdup_printf(_("%s, by the weights %s"), text, weights->value), weights)
                   : g_steal_pointer(&text);
}

static char *
describe_tally(const Parts *parts)
{
    const char *successes = value_named(parts->reason, "successes");
    const char *failures = value_named(parts->reason, "failures");
    const char *allowed = value_named(parts->reason, "failure");
    const char *wanted = value_named(parts->reason, "success");

    if (!successes || !failures || !allowed)
        return g_strdup_printf(_("the results of the children of %s decided so"), parts->decider);
    if (wanted)
        return g_strdup_printf(_("%s counted successes: %s of %s needed, failures: %s of %s"),
                               parts->decider, successes, wanted, failures, allowed);
    return g_strdup_printf(_("%s, which waits for all, counted successes: %s, failures: %s of %s"),
                           parts->decider, successes, failures, allowed);
}

static char *
describe_transition(const BwReason *reason)
{
    g_autofree char *event = bw_node_dup_attribute(reason->decider->info, "event");
    g_autofree char *after = bw_node_dup_attribute(reason->decider->info, "after");
    g_autofree char *test = bw_node_dup_attribute(reason->decider->info, "test");
    char *occasion = NULL;

    if (after && g_str_equal(after, "none"))
        g_clear_pointer(&after, g_free);
    if (reason->kind == BW_WHY_UNTRIGGERED) {
        if (event)
            return g_strdup_printf(_("it waits for the event %s"), event);
        return after ? g_strdup_printf(_("it waits for its state's body to end in %s"), after)
                     : g_strdup(_("it is not tested while the machine is in its target, or in the "
                                  "tick in which another transition fires"));
    }
    if (reason->detail)
        occasion = g_strdup_printf(_("the event %s arrived"), reason->detail);
    else if (after)
        occasion = g_strdup(_("its state's body had ended"));
    return test || !occasion ? join(occasion, describe_test(reason)) : occasion;
}

static char *
describe_event(const BwReason *reason)
{
    g_autofree char *event = reason->detail ? g_strdup(reason->detail)
                                            : bw_node_dup_attribute(reason->node->info, "event");
    char *text = g_strdup_printf(reason->outcome == BW_OUTCOME_RUNNING && !reason->detail
                                     ? _("it waits for the event %s")
                                     : _("the event %s arrived"),
                                 event ? event : "…");

    return reason->clauses->len > 0 ? join(text, describe_test(reason)) : text;
}

static char *
describe_fault(const Parts *parts)
{
    const BwClause *test = clause_at(parts->reason, 0);
    const char *message = parts->reason->detail ? parts->reason->detail : "";

    if (test)
        return with_readings(g_strdup_printf(_("%s had a fault: %s"), test->text, message), test);
    return g_strdup_printf(_("%s had a fault: %s"), parts->decider, message);
}

static char *
describe_host(const Parts *parts)
{
    const BwReason *reason = parts->reason;

    if (reason->decider != reason->node)
        return g_strdup_printf(_("the game's control %s decided so"), parts->decider);
    if (reason->kind == BW_WHY_TOKEN)
        return g_strdup(reason->outcome == BW_OUTCOME_RUNNING
                            ? _("it waits for the game to wake or complete it")
                            : _("the game completed it so"));
    return g_strdup(reason->outcome == BW_OUTCOME_RUNNING ? _("the game has not finished it")
                                                          : _("that was the game's answer"));
}

static char *
describe_with_parts(const Parts *parts)
{
    const BwReason *reason = parts->reason;
    const char *decider = parts->decider, *other = parts->other;

    switch (reason->kind) {
    case BW_WHY_PENDING:
        return g_strdup_printf(_("the tick of %s is still under way"), decider);
    case BW_WHY_CHILD:
        return bw_outcome_dup_clause(reason->next);
    case BW_WHY_SIBLING:
        return describe_sibling(parts);
    case BW_WHY_RESUMED:
        return g_strdup_printf(_("%s went on at %s, and does not choose again until it restarts"),
                               decider, other);
    case BW_WHY_FINISHED:
        return g_strdup_printf(_("%s has finished, and %s does not start it again while it runs"),
                               other, decider);
    case BW_WHY_TEST:
        return describe_test(reason);
    case BW_WHY_UNCHANGED:
        return join(describe_test(reason),
                    g_strdup_printf(_("%s only takes over when its test turns from false to true"),
                                    decider));
    case BW_WHY_HOST:
    case BW_WHY_TOKEN:
        return describe_host(parts);
    case BW_WHY_TIME:
        return reason->outcome == BW_OUTCOME_RUNNING
                   ? with_value(parts, _("%s lasts until %s s"), _("the time of %s is not up"))
                   : with_value(parts, _("%s lasted until %s s"), _("the time of %s was up"));
    case BW_WHY_TIMEOUT:
        return with_value(parts, _("%s ran out at %s s"), _("%s ran out"));
    case BW_WHY_COOLDOWN:
        return with_value(parts, _("%s is cooling down until %s s"), _("%s is cooling down"));
    case BW_WHY_INTERVAL:
        return with_value(parts, _("%s is next due at %s s"), _("%s is not due"));
    case BW_WHY_LIMIT:
        return with_value(parts, _("%s has reached its count of %s"),
                          _("%s has reached its count"));
    case BW_WHY_ONCE:
        return g_strdup_printf(_("%s has already run its child"), decider);
    case BW_WHY_COUNT:
        return with_value(parts, _("%s had a count of %s"), _("%s had no rounds left"));
    case BW_WHY_LIST:
        return with_value(parts, _("the list of %s was %s"), _("%s had no items left"));
    case BW_WHY_CASE:
        return describe_case(parts);
    case BW_WHY_SCORE:
        return describe_scores(parts);
    case BW_WHY_DRAW:
        return describe_draw(parts);
    case BW_WHY_TALLY:
        return describe_tally(parts);
    case BW_WHY_STATE:
        return g_strdup_printf(_("the machine is in %s"), other);
    case BW_WHY_TRANSITION:
        return other ? g_strdup_printf(_("%s fired"), other)
                     : g_strdup_printf(_("a transition of %s fired"), decider);
    case BW_WHY_FIRED:
    case BW_WHY_UNTRIGGERED:
        return describe_transition(reason);
    case BW_WHY_EVENT:
        return describe_event(reason);
    case BW_WHY_NO_EVENT:
        return g_strdup_printf(_("the event %s did not arrive"), reason->detail);
    case BW_WHY_DISABLED:
        return g_strdup_printf(_("the event %s arrived, but its tree is disabled"), reason->detail);
    case BW_WHY_NO_TARGET:
        return g_strdup_printf(_("%s names no tree or entity that is there"), decider);
    case BW_WHY_NOT_STARTED:
        return decider ? g_strdup_printf(_("%s runs another tree"), decider)
                       : g_strdup_printf(_("the agent did not tick the tree %s"),
                                         reason->node->info->tree);
    case BW_WHY_CLEAN_UP:
        return g_strdup_printf(_("the first child of %s had ended"), decider);
    case BW_WHY_FAULT:
        return describe_fault(parts);
    default:
        g_assert_not_reached();
    }
}

char *
bw_reason_dup_cause(const BwReason *reason)
{
    static const char *const plain[BW_WHY_KIND_COUNT] = {
        [BW_WHY_UNKNOWN] = N_("the history does not show why"),
        [BW_WHY_ABSENT] = N_("the program did not have it then"),
        [BW_WHY_ALL_CHILDREN] = N_("it went through all its children"),
        [BW_WHY_IDLE] = N_("it waits for a transition"),
        [BW_WHY_ALWAYS] = N_("it always does"),
        [BW_WHY_EMPTY_SLOT] = N_("the call has no child for it"),
        [BW_WHY_ROOT] = N_("its tree started"),
        [BW_WHY_BUDGET] = N_("the tick spent its budget of steps"),
        [BW_WHY_STOPPED] = N_("its started tree was stopped"),
        [BW_WHY_DESTROYED] = N_("the agent was destroyed"),
        [BW_WHY_UNSEATED] = N_("the game stopped the agent"),
        [BW_WHY_SWAPPED] = N_("the game gave the agent another tree"),
        [BW_WHY_RELOADED] = N_("a reload removed or changed it, or a node around it"),
        [BW_WHY_LOADED] = N_("the game loaded a save"),
    };
    g_autofree char *decider =
        reason->decider ? bw_node_dup_name(reason->decider, reason->decider != reason->node) : NULL;
    g_autofree char *other =
        reason->other ? bw_node_dup_name(reason->other, reason->other != reason->node) : NULL;

    if (plain[reason->kind])
        return g_strdup(_(plain[reason->kind]));
    return describe_with_parts(&(Parts){ reason, decider, other });
}
