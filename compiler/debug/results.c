/* Why a tick of a node gave its result. */
#include "debug/why-private.h"

#define MOST_FAILURES 5

static BwNodeOutcome
outcome_of_last(const BwVisit *visit)
{
    const BwRecord *child = visit->last == BW_NONE ? NULL : bw_record(visit->frame, visit->last);

    return child && child->end < visit->end
               ? bw_outcome_of(bw_record(visit->frame, child->end)->step.status)
               : BW_OUTCOME_NONE;
}

static gboolean
passes_on(const BwVisit *visit, BwNodeOutcome goes_on)
{
    return outcome_of_last(visit) == goes_on || outcome_of_last(visit) == BW_OUTCOME_SKIPPED;
}

/* A ForEach tells its index whenever it goes on from an item. */
static gboolean
ran_out_of_items(const BwVisit *visit)
{
    return bw_record(visit->frame, visit->end - 1)->step.kind == BW_TRACE_VALUE ||
           outcome_of_last(visit) != visit->outcome;
}

/* For a node that has ticked a child. */
static BwReasonKind
kind_with_child(const BwVisit *visit)
{
    switch (visit->is) {
    case BW_IS_sequence:
    case BW_IS_reactive_sequence:
    case BW_IS_memory_sequence:
    case BW_IS_random_sequence:
        return passes_on(visit, BW_OUTCOME_SUCCESS) ? BW_WHY_ALL_CHILDREN : BW_WHY_CHILD;
    case BW_IS_selector:
    case BW_IS_reactive_selector:
    case BW_IS_random_selector:
        return passes_on(visit, BW_OUTCOME_FAILURE) ? BW_WHY_ALL_CHILDREN : BW_WHY_CHILD;
    case BW_IS_repeat:
        return visit->outcome == BW_OUTCOME_SUCCESS ? BW_WHY_COUNT : BW_WHY_CHILD;
    case BW_IS_retry:
        return visit->outcome == BW_OUTCOME_FAILURE ? BW_WHY_COUNT : BW_WHY_CHILD;
    case BW_IS_for_each:
        return ran_out_of_items(visit) ? BW_WHY_LIST : BW_WHY_CHILD;
    default:
        return BW_WHY_CHILD;
    }
}

static BwReasonKind
kind_of_host(const BwVisit *visit)
{
    BwLocation location;

    bw_history_locate(visit->frame, visit->node, &location);
    return !visit->called && location.known->tells_calls ? BW_WHY_TOKEN : BW_WHY_HOST;
}

/* For one that has not. */
static BwReasonKind
kind_without_child(const BwVisit *visit)
{
    switch (visit->is) {
    case BW_IS_host:
        return kind_of_host(visit);
    case BW_IS_wait:
        return BW_WHY_TIME;
    case BW_IS_state:
        return BW_WHY_IDLE;
    case BW_IS_slot:
        return BW_WHY_EMPTY_SLOT;
    case BW_IS_raise:
    case BW_IS_start:
    case BW_IS_enable:
    case BW_IS_disable:
        return visit->outcome == BW_OUTCOME_FAILURE ? BW_WHY_NO_TARGET : BW_WHY_ALWAYS;
    case BW_IS_script:
    case BW_IS_log:
    case BW_IS_stop:
    case BW_IS_succeed:
    case BW_IS_fail:
    case BW_IS_skip:
        return BW_WHY_ALWAYS;
    default:
        return BW_WHY_UNKNOWN;
    }
}

/* Its test, if it has one, comes before the stores and marks that tell of it. */
static void
explain_firing(BwReason *reason, const BwVisit *visit)
{
    const BwRecord *own = bw_record(visit->frame, visit->start);
    const BwRecord *around = own->open == BW_NONE ? NULL : bw_record(visit->frame, own->open);
    const BwRecord *test =
        bw_last_test(visit->frame, visit->node, around ? own->open : 0, visit->start);

    bw_blame_test(reason, BW_WHY_FIRED, visit->node, visit->frame, test);
    reason->detail = around && around->step.kind == BW_TRACE_EVENT ? around->step.name : NULL;
}

/* Of an event that a WaitFor has turned down or taken earlier in this frame; or NULL. */
static const BwRecord *
test_of_event(const BwVisit *visit)
{
    const guint32 instance = bw_record(visit->frame, visit->start)->instance;

    for (guint i = visit->start + 1; i-- > 0;) {
        const BwRecord *record = bw_record(visit->frame, i);

        if (record->step.node != visit->node || record->instance != instance)
            continue;
        if (record->step.kind == BW_TRACE_START)
            break;
        if (record->step.kind == BW_TRACE_CLAUSE)
            return record->clauses[0].value ? record : NULL;
    }
    return NULL;
}

static void
add_failures(const BwInquiry *inquiry, BwReason *last, const BwVisit *selector)
{
    const BwAt start = { selector->frame, selector->start };

    for (guint count = 1; last && count < MOST_FAILURES; count++, last = last->previous) {
        const BwVisit before = bw_visit_until(inquiry, start, last->record);

        last->previous = bw_explain(inquiry, bw_child_at(selector, before.last));
    }
}

void
bw_explain_result(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit)
{
    const BwNodeRef *node = visit->node;
    const BwAt last = bw_child_at(visit, visit->is == BW_IS_finally ? visit->first : visit->last);

    if (visit->fault != BW_NONE && visit->outcome == BW_OUTCOME_FAILURE) {
        bw_blame_fault(reason, visit);
    } else if (visit->is == BW_IS_control) {
        bw_blame(reason, BW_WHY_HOST, node);
    } else if (visit->is == BW_IS_parallel || visit->is == BW_IS_parallel_all) {
        bw_blame_values(reason, BW_WHY_TALLY, visit);
        reason->next = bw_explain(inquiry, last);
    } else if (visit->last != BW_NONE) {
        bw_blame_other(inquiry, reason, kind_with_child(visit), node, last);
        if (reason->kind == BW_WHY_ALL_CHILDREN && visit->outcome == BW_OUTCOME_FAILURE)
            add_failures(inquiry, reason->next, visit);
    } else if (visit->is == BW_IS_check || visit->is == BW_IS_wait_until) {
        bw_blame_test(reason, BW_WHY_TEST, node, visit->frame,
                      bw_last_test(visit->frame, node, visit->start, visit->end));
    } else if (visit->is == BW_IS_wait_for) {
        bw_blame_test(reason, BW_WHY_EVENT, node, visit->frame, test_of_event(visit));
    } else if (visit->is == BW_IS_transition) {
        explain_firing(reason, visit);
    } else if (kind_without_child(visit) != BW_WHY_UNKNOWN) {
        bw_blame_values(reason, kind_without_child(visit), visit);
    } else {
        bw_explain_refusal(inquiry, reason, visit, NULL, BW_NONE);
    }
}
