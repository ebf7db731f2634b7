/* Each kind of reason in words. */
#include "debug/causes.h"

#include "debug/visits.h"
#include "language/vm-text.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const BwReason *reason;
    const char *decider, *other; /* Their names, or NULL. */
} Parts;

/* `plain` is for a file that does not have the value. It takes the decider, and `full` the value
   after that. */
static char *
with_value(const Parts *parts, const char *full, const char *plain)
{
    const BwClause *clause = bw_reason_clause(parts->reason, 0);

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    return clause ? bw_with_readings(g_strdup_printf(full, parts->decider, clause->value), clause)
                  : g_strdup_printf(plain, parts->decider);
#pragma GCC diagnostic pop
}

static char *
describe_sibling(const Parts *parts)
{
    const BwReason *next = parts->reason->next;
    const char *other = parts->other, *decider = parts->decider;

    if (!next)
        return g_strdup_printf(_("%s decided so"), decider);
    if (next->outcome == BW_OUTCOME_SUCCESS)
        return g_strdup_printf(_("%s succeeded before it in %s"), other, decider);
    if (next->outcome == BW_OUTCOME_FAILURE)
        return g_strdup_printf(_("%s failed before it in %s"), other, decider);
    if (next->outcome == BW_OUTCOME_SKIPPED)
        return g_strdup_printf(_("%s was skipped before it in %s"), other, decider);
    if (parts->reason->outcome == BW_OUTCOME_HALTED)
        return g_strdup_printf(_("%s took over in %s"), other, decider);
    return g_strdup_printf(_("%s comes first in %s, and is running"), other, decider);
}

static char *
describe_case(const Parts *parts)
{
    const BwClause *on = bw_reason_clause(parts->reason, 0);
    g_autofree char *value = on ? bw_clause_describe(on) : NULL;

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
        const BwClause *score = bw_reason_clause(parts->reason, i);
        g_autofree char *name = bw_node_dup_name(score->node, TRUE);
        g_autofree char *text =
            bw_with_readings(g_strdup_printf(_("%s scored %s"), name, score->value), score);

        g_string_append_printf(scores, "%s%s", scores->len ? ", " : ": ", text);
        highest = MAX(highest, g_ascii_strtod(score->value, NULL));
        chosen = score->node == parts->reason->other ? score : chosen;
    }
    if (!parts->other)
        return g_strdup_printf(_("no Option of %s scored above 0%s"), parts->decider, scores->str);
    if (chosen && g_ascii_strtod(chosen->value, NULL) < highest)
        return g_strdup_printf(_("%s kept %s by its margin of %s%s"), parts->decider, parts->other,
                               bw_reason_clause(parts->reason, 0)->value, scores->str);
    return g_strdup_printf(_("%s chose %s%s"), parts->decider, parts->other, scores->str);
}

static char *
describe_draw(const Parts *parts)
{
    const BwClause *weights = bw_reason_clause(parts->reason, 0);
    g_autofree char *text = parts->other
                                ? g_strdup_printf(_("%s drew %s"), parts->decider, parts->other)
                                : g_strdup_printf(_("%s had no child to draw"), parts->decider);

    return weights ? bw_with_readings(
                         g_strdup_printf(_("%s, by the weights %s"), text, weights->value), weights)
                   : g_steal_pointer(&text);
}

static char *
describe_tally(const Parts *parts)
{
    const char *successes = bw_reason_value_named(parts->reason, "successes");
    const char *failures = bw_reason_value_named(parts->reason, "failures");
    const char *allowed = bw_reason_value_named(parts->reason, "failure");
    const char *wanted = bw_reason_value_named(parts->reason, "success");

    if (!successes || !failures || !allowed)
        return g_strdup_printf(_("%s went by the results of its children"), parts->decider);
    if (wanted)
        return g_strdup_printf(_("%s counted successes: %s of %s needed, failures: %s of %s"),
                               parts->decider, successes, wanted, failures, allowed);
    return g_strdup_printf(_("%s, which waits for all, counted successes: %s, failures: %s of %s"),
                           parts->decider, successes, failures, allowed);
}

static char *
describe_transition(const BwReason *reason)
{
    g_assert(reason->decider);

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
    return test || !occasion ? bw_join_causes(occasion, bw_reason_describe_test(reason)) : occasion;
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

    return reason->clauses->len > 0 ? bw_join_causes(text, bw_reason_describe_test(reason)) : text;
}

static char *
describe_fault(const Parts *parts)
{
    const BwClause *test = bw_reason_clause(parts->reason, 0);
    g_autofree char *message =
        bw_vm_text_translate(BW_VM_FAULT, parts->reason->detail ? parts->reason->detail : "");

    if (test)
        return bw_with_readings(g_strdup_printf(_("%s had a fault: %s"), test->text, message),
                                test);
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
        return bw_reason_describe_test(reason);
    case BW_WHY_UNCHANGED:
        return bw_join_causes(
            bw_reason_describe_test(reason),
            g_strdup_printf(_("%s only takes over when its test turns from false to true"),
                            decider));
    case BW_WHY_HOST:
    case BW_WHY_TOKEN:
        return describe_host(parts);
    case BW_WHY_TIME:
        return reason->outcome == BW_OUTCOME_RUNNING
                   ? with_value(parts, _("%s lasts until %s s"), _("%s has time left"))
                   : with_value(parts, _("%s lasted until %s s"), _("%s had no time left"));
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
    static const bool has_subject[BW_WHY_KIND_COUNT] = {
        [BW_WHY_TIME] = true,      [BW_WHY_TIMEOUT] = true, [BW_WHY_COOLDOWN] = true,
        [BW_WHY_LIMIT] = true,     [BW_WHY_ONCE] = true,    [BW_WHY_COUNT] = true,
        [BW_WHY_DRAW] = true,      [BW_WHY_TALLY] = true,   [BW_WHY_FAULT] = true,
        [BW_WHY_NO_TARGET] = true,
    };
    const gboolean is_own = reason->decider == reason->node && has_subject[reason->kind];
    g_autofree char *decider =
        reason->decider ? bw_node_dup_name(reason->decider, reason->decider != reason->node) : NULL;
    g_autofree char *other =
        reason->other ? bw_node_dup_name(reason->other, reason->other != reason->node) : NULL;

    if (reason->kind == BW_WHY_ALL_CHILDREN && reason->outcome == BW_OUTCOME_FAILURE)
        return g_strdup(_("none of its children succeeded"));
    if (plain[reason->kind])
        return g_strdup(_(plain[reason->kind]));
    return describe_with_parts(&(Parts){ reason, is_own ? _("it") : decider, other });
}
