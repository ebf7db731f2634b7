/* Why a parent passed over, halted or started a child. */
#include "debug/why-private.h"

static const BwNodeRef *
node_at(const BwVisit *visit, guint index)
{
    return index == BW_NONE ? NULL : bw_record(visit->frame, index)->step.node;
}

static gboolean
comes_before(const BwVisit *visit, const BwNodeRef *one, const BwNodeRef *other)
{
    BwLocation a, b;

    if (!one || !other)
        return FALSE;
    bw_history_locate(visit->frame, one, &a);
    bw_history_locate(visit->frame, other, &b);
    return a.index < b.index;
}

static const BwNodeRef *
first_child(const BwInquiry *inquiry, const BwVisit *visit)
{
    BwLocation location;

    bw_history_locate(visit->frame, visit->node, &location);
    location.index++;
    if (location.known->program->nodes[location.index - 1].end == location.index)
        return NULL;
    return &bw_history_track(inquiry->history, visit->node->call, location)->ref;
}

/* The next reason is how `earlier` ended, in an earlier tick. */
static void
blame_past(const BwInquiry *inquiry, BwReason *reason, BwReasonKind kind, const BwVisit *visit,
           const BwNodeRef *other, const BwNodeRef *earlier)
{
    const BwAt start = { visit->frame, visit->start };

    bw_blame(reason, kind, visit->node);
    reason->other = other;
    if (earlier)
        reason->next = bw_explain(inquiry, bw_earlier(inquiry, earlier, BW_TRACE_RESULT, start));
    if (reason->next && reason->next->outcome == BW_OUTCOME_RUNNING)
        g_clear_pointer(&reason->next, bw_reason_free);
}

/* The test of an If that aborts what is lower belongs to its Selector's tick. */
static const BwRecord *
watched_test(const BwVisit *selector, const BwNodeRef *child, guint end)
{
    return selector->is == BW_IS_selector && !selector->fresh
               ? bw_last_test(selector->frame, child, selector->start, MIN(end, selector->first))
               : NULL;
}

static void
refuse_in_order(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit,
                const BwNodeRef *child, guint halt)
{
    const BwNodeRef *first = node_at(visit, visit->first);

    if (halt != BW_NONE && visit->is == BW_IS_selector) {
        if (first)
            bw_blame_test(reason, BW_WHY_TEST, first, visit->frame,
                          watched_test(visit, first, visit->end));
        else
            bw_blame(reason, BW_WHY_PENDING, visit->node);
        return;
    }
    if (!comes_before(visit, child, first)) {
        const BwVisit so_far = bw_visit_until(inquiry, (BwAt){ visit->frame, visit->start }, halt);

        bw_blame_other(inquiry, reason, BW_WHY_SIBLING, visit->node,
                       bw_child_at(visit, so_far.last));
        return;
    }

    const BwRecord *test = watched_test(visit, child, visit->end);
    if (test) {
        const gboolean holds = g_strcmp0(test->clauses[0].value, "true") == 0;

        bw_blame_test(reason, holds ? BW_WHY_UNCHANGED : BW_WHY_TEST, child, visit->frame, test);
    } else {
        blame_past(inquiry, reason, BW_WHY_RESUMED, visit, first, child);
    }
}

static void
refuse_branch(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit)
{
    const BwNodeRef *condition = first_child(inquiry, visit);

    if (node_at(visit, visit->first) == condition)
        bw_blame_other(inquiry, reason, BW_WHY_SIBLING, visit->node,
                       bw_child_at(visit, visit->first));
    else
        blame_past(inquiry, reason, BW_WHY_RESUMED, visit, node_at(visit, visit->first), condition);
}

static void
refuse_in_parallel(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit,
                   const BwNodeRef *child, guint halt)
{
    if (halt == BW_NONE &&
        (visit->outcome == BW_OUTCOME_RUNNING || visit->is == BW_IS_parallel_all ||
         comes_before(visit, child, node_at(visit, visit->last)))) {
        blame_past(inquiry, reason, BW_WHY_FINISHED, visit, child, child);
        return;
    }
    bw_blame_values(reason, BW_WHY_TALLY, visit);
    reason->next = bw_explain(inquiry, bw_child_at(visit, visit->last));
}

/* ---- State machines ---- */

static void
explain_untriggered(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit,
                    const BwNodeRef *transition)
{
    const BwRecord *test =
        bw_last_test(visit->frame, transition, 0, MIN(inquiry->reach, visit->frame->records->len));

    bw_blame_test(reason, test ? BW_WHY_TEST : BW_WHY_UNTRIGGERED, transition, visit->frame, test);
}

static gboolean
leads_to(const BwNodeRef *transition, const bw_node *nodes, guint32 state)
{
    g_autofree char *to = bw_node_dup_attribute(transition->info, "to");

    for (guint32 i = state; to && i < nodes[state].end; i++) {
        g_autofree char *name = g_str_equal(nodes[i].info.name, "State")
                                    ? bw_node_dup_attribute(&nodes[i].info, "name")
                                    : NULL;

        if (g_strcmp0(name, to) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Why the first transition that could have led into the state did not fire; or NULL. */
static BwReason *
explain_way_into(const BwInquiry *inquiry, const BwVisit *visit, const BwNodeRef *state)
{
    const BwNodeRef *machine = bw_machine_of(inquiry, visit->frame, state);
    BwLocation whole, target;

    if (!machine || visit->frame->number != inquiry->frame)
        return NULL;
    bw_history_locate(visit->frame, machine, &whole);
    bw_history_locate(visit->frame, state, &target);

    const bw_node *nodes = whole.known->program->nodes;
    for (guint32 i = whole.index; whole.known == target.known && i < nodes[whole.index].end; i++) {
        if (whole.known->kinds[i] != BW_IS_transition)
            continue;

        const BwNodeRef *way =
            &bw_history_track(inquiry->history, machine->call, (BwLocation){ whole.known, i })->ref;
        if (bw_machine_of(inquiry, visit->frame, way) == machine &&
            bw_last_visit(inquiry, bw_history_parent(inquiry->history, visit->frame, way)).frame &&
            !bw_last_visit(inquiry, way).frame && leads_to(way, nodes, target.index)) {
            BwReason *reason = bw_reason_new(visit->frame, way, BW_OUTCOME_NONE);

            explain_untriggered(inquiry, reason, visit, way);
            return reason;
        }
    }
    return NULL;
}

static void
refuse_in_machine(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit,
                  const BwNodeRef *child, guint halt)
{
    const BwNodeIs is = child ? bw_history_kind(visit->frame, child) : BW_IS_state;

    if (is == BW_IS_transition) {
        explain_untriggered(inquiry, reason, visit, child);
    } else if (is != BW_IS_state) {
        blame_past(inquiry, reason, BW_WHY_FINISHED, visit, child, child);
    } else if (halt != BW_NONE || visit->last == BW_NONE) {
        const BwAt before = { visit->frame, MIN(halt, visit->end) };

        bw_blame_other(inquiry, reason, BW_WHY_TRANSITION, visit->node,
                       bw_last_transition(inquiry, visit->node, before));
    } else {
        bw_blame_values(reason, BW_WHY_STATE, visit);
        reason->next = explain_way_into(inquiry, visit, child);
    }
}

/* ---- Refusals ---- */

static BwReasonKind
kind_by_values(const BwVisit *visit)
{
    switch (visit->is) {
    case BW_IS_timeout:
        return BW_WHY_TIMEOUT;
    case BW_IS_cooldown:
        return BW_WHY_COOLDOWN;
    case BW_IS_every:
        return BW_WHY_INTERVAL;
    case BW_IS_limit:
        return BW_WHY_LIMIT;
    case BW_IS_once:
        return BW_WHY_ONCE;
    case BW_IS_repeat:
    case BW_IS_retry:
        return BW_WHY_COUNT;
    case BW_IS_for_each:
        return BW_WHY_LIST;
    case BW_IS_switch:
        return BW_WHY_CASE;
    case BW_IS_utility:
        return BW_WHY_SCORE;
    case BW_IS_random:
    case BW_IS_random_sequence:
    case BW_IS_random_selector:
        return visit->fresh || visit->started_child ? BW_WHY_DRAW : BW_WHY_RESUMED;
    case BW_IS_run:
        return visit->last == BW_NONE ? BW_WHY_NO_TARGET : BW_WHY_NOT_STARTED;
    default:
        return BW_WHY_UNKNOWN;
    }
}

void
bw_explain_refusal(const BwInquiry *inquiry, BwReason *reason, const BwVisit *parent,
                   const BwNodeRef *child, guint halt)
{
    const BwVisit so_far = bw_visit_until(inquiry, (BwAt){ parent->frame, parent->start }, halt);

    if (so_far.fault != BW_NONE) {
        bw_blame_fault(reason, &so_far);
        return;
    }
    switch (parent->is) {
    case BW_IS_sequence:
    case BW_IS_selector:
    case BW_IS_reactive_sequence:
    case BW_IS_reactive_selector:
    case BW_IS_memory_sequence:
    case BW_IS_finally:
        refuse_in_order(inquiry, reason, parent, child, halt);
        break;
    case BW_IS_if_else:
    case BW_IS_reactive_if_else:
        refuse_branch(inquiry, reason, parent);
        break;
    case BW_IS_parallel:
    case BW_IS_parallel_all:
        refuse_in_parallel(inquiry, reason, parent, child, halt);
        break;
    case BW_IS_state_machine:
    case BW_IS_state:
        refuse_in_machine(inquiry, reason, parent, child, halt);
        break;
    case BW_IS_if:
        bw_blame_test(reason, BW_WHY_TEST, parent->node, parent->frame,
                      bw_last_test(parent->frame, parent->node, parent->start, parent->end));
        break;
    case BW_IS_control:
    case BW_IS_host:
        bw_blame(reason, BW_WHY_HOST, parent->node);
        break;
    default:
        bw_blame_values(reason, kind_by_values(parent), parent);
        /* The choice comes to light only when its child starts. */
        if (parent->outcome == BW_OUTCOME_NONE && !reason->other &&
            (reason->kind == BW_WHY_CASE || reason->kind == BW_WHY_SCORE))
            reason->kind = BW_WHY_PENDING;
    }
}

/* ---- Entries ---- */

/* FALSE if the parent had no choice. `visit` goes up to and with the child's start. */
static gboolean
admit(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit)
{
    const BwAt start = { visit->frame, visit->start }, child = { visit->frame, visit->last };
    const BwVisit before = bw_visit_until(inquiry, start, child.index);
    const guint around = bw_at(start)->open;

    switch (visit->is) {
    case BW_IS_if:
        /* Its Selector may have made the test. */
        bw_blame_test(reason, BW_WHY_TEST, visit->node, visit->frame,
                      bw_last_test(visit->frame, visit->node,
                                   around == BW_NONE ? start.index : around, child.index));
        return TRUE;
    case BW_IS_switch:
    case BW_IS_utility:
    case BW_IS_random:
    case BW_IS_random_sequence:
    case BW_IS_random_selector:
        bw_blame_values(reason, kind_by_values(visit), visit);
        return TRUE;
    case BW_IS_state_machine: {
        const BwAt fired = bw_last_transition(inquiry, visit->node, child);

        bw_blame_other(inquiry, reason, BW_WHY_TRANSITION, visit->node, fired);
        return fired.frame != NULL;
    }
    case BW_IS_control:
        bw_blame(reason, BW_WHY_HOST, visit->node);
        return TRUE;
    case BW_IS_sequence:
    case BW_IS_selector:
    case BW_IS_reactive_sequence:
    case BW_IS_reactive_selector:
    case BW_IS_memory_sequence:
    case BW_IS_if_else:
    case BW_IS_reactive_if_else:
        bw_blame_other(inquiry, reason, BW_WHY_SIBLING, visit->node,
                       bw_child_at(visit, before.last));
        return before.last != BW_NONE;
    default:
        return FALSE;
    }
}

static BwAt
start_of_run(const BwInquiry *inquiry, BwAt visit)
{
    return bw_at(visit)->step.kind == BW_TRACE_START
               ? visit
               : bw_earlier(inquiry, bw_at(visit)->step.node, BW_TRACE_START, visit);
}

BwReason *
bw_explain_entry(const BwInquiry *inquiry, BwAt at)
{
    const BwNodeRef *node = bw_at(at)->step.node;

    if (bw_history_kind(at.frame, node) == BW_IS_transition)
        return NULL;
    while ((at = start_of_run(inquiry, at)).frame) {
        const BwRecord *own = bw_at(at);
        const BwAt around = { own->open == BW_NONE ? NULL : at.frame, own->open };
        const BwNodeRef *parent = bw_history_parent(inquiry->history, at.frame, own->step.node);
        g_autoptr(BwReason) reason = bw_reason_new(at.frame, own->step.node, BW_OUTCOME_RUNNING);

        if (!parent) {
            const gboolean by_event = around.frame && bw_at(around)->step.kind == BW_TRACE_EVENT;

            reason->kind = by_event ? BW_WHY_EVENT : BW_WHY_ROOT;
            reason->detail = by_event ? bw_at(around)->step.name : NULL;
            return g_steal_pointer(&reason);
        }
        if (!around.frame || bw_at(around)->step.node != parent ||
            !bw_record_is_visit(bw_at(around)) || bw_at(around)->level != own->level) {
            bw_blame(reason, BW_WHY_CLEAN_UP, parent);
            return g_steal_pointer(&reason);
        }

        const BwVisit visit = bw_visit_until(inquiry, around, at.index + 1);
        if (admit(inquiry, reason, &visit)) {
            reason->entry = bw_explain_entry(inquiry, around);
            return g_steal_pointer(&reason);
        }
        at = around;
    }
    return NULL;
}
