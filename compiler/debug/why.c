/* Why a node gave its result, was halted, or did not run. */
#include "debug/why-private.h"

#define MOST_FAILURES 5

BwReason *
bw_reason_new(const BwHistoryFrame *frame, const BwNodeRef *node, BwNodeOutcome outcome)
{
    const BwReason reason = { .node = node,
                              .outcome = outcome,
                              .frame = frame ? frame->number : 0,
                              .time = frame ? frame->time : 0,
                              .clauses = g_ptr_array_new() };

    return g_memdup2(&reason, sizeof reason);
}

void
bw_reason_free(BwReason *reason)
{
    if (!reason)
        return;
    bw_reason_free(reason->next);
    bw_reason_free(reason->previous);
    bw_reason_free(reason->entry);
    g_ptr_array_unref(reason->clauses);
    g_free(reason);
}

void
bw_blame(BwReason *reason, BwReasonKind kind, const BwNodeRef *decider)
{
    reason->kind = kind;
    reason->decider = decider;
}

void
bw_blame_other(const BwInquiry *inquiry, BwReason *reason, BwReasonKind kind,
               const BwNodeRef *decider, BwAt at)
{
    bw_blame(reason, kind, decider);
    reason->other = at.frame ? bw_at(at)->step.node : NULL;
    reason->next = bw_explain(inquiry, at);
}

void
bw_blame_values(BwReason *reason, BwReasonKind kind, const BwVisit *visit)
{
    bw_blame(reason, kind, visit->node);
    reason->other = visit->last == BW_NONE ? NULL : bw_record(visit->frame, visit->last)->step.node;
    bw_visit_add_values(visit, reason->clauses);
}

void
bw_blame_test(BwReason *reason, BwReasonKind kind, const BwNodeRef *decider,
              const BwHistoryFrame *frame, const BwRecord *test)
{
    bw_blame(reason, test && !test->clauses[0].value ? BW_WHY_FAULT : kind, decider);
    for (guint i = 0; test && i < test->clause_count; i++)
        g_ptr_array_add(reason->clauses, (gpointer)&test->clauses[i]);
    if (reason->kind == BW_WHY_FAULT && test && test > bw_record(frame, 0) &&
        test[-1].step.kind == BW_TRACE_FAULT)
        reason->detail = test[-1].step.value;
}

void
bw_blame_fault(BwReason *reason, const BwVisit *visit)
{
    bw_blame_test(reason, BW_WHY_FAULT, visit->node, visit->frame,
                  bw_last_test(visit->frame, visit->node, visit->fault, visit->end));
    reason->detail = bw_record(visit->frame, visit->fault)->step.value;
}

/* ---- A node's own result ---- */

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

static void
explain_result(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit)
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

/* ---- Halts ---- */

static BwAt
open_visit_of(BwAt inside, const BwNodeRef *node)
{
    for (guint open = bw_at(inside)->open; open != BW_NONE;
         open = bw_record(inside.frame, open)->open) {
        if (bw_record(inside.frame, open)->step.node == node &&
            bw_record_is_visit(bw_record(inside.frame, open)))
            return (BwAt){ inside.frame, open };
    }
    return (BwAt){ 0 };
}

static void
explain_halt(const BwInquiry *inquiry, BwReason *reason, BwAt halt)
{
    const BwRecord *record = bw_at(halt);
    const BwRecord *cause = record->cause == BW_NONE ? NULL : bw_record(halt.frame, record->cause);
    const BwAt own = open_visit_of(halt, reason->node);

    if (cause) {
        reason->kind = cause->step.kind == BW_TRACE_FAULT
                           ? BW_WHY_BUDGET
                           : (BwReasonKind)(BW_WHY_DESTROYED + cause->cut);
        return;
    }
    /* A fault in a port halts the action itself. Its parent goes by its result. */
    for (const BwNodeRef *child = NULL, *parent = reason->node; parent;
         child = parent, parent = bw_history_parent(inquiry->history, halt.frame, parent)) {
        const BwAt open = child ? open_visit_of(halt, parent) : own;

        if (open.frame) {
            const BwVisit visit = bw_visit_at(inquiry, open);

            bw_explain_refusal(inquiry, reason, &visit, child, halt.index);
            return;
        }
    }
    reason->kind = BW_WHY_STOPPED;
}

static gboolean
is_test(const BwVisit *visit)
{
    BwLocation location;

    bw_history_locate(visit->frame, visit->node, &location);

    const bw_program *program = location.known->program;
    for (guint32 i = 0; visit->is == BW_IS_host && i < program->host_count; i++) {
        if (g_str_equal(program->hosts[i].info.name, visit->node->info->name))
            return program->hosts[i].info.kind == BW_HOST_CONDITION;
    }
    return visit->is == BW_IS_check || visit->is == BW_IS_wait_until;
}

BwReason *
bw_explain(const BwInquiry *inquiry, BwAt at)
{
    if (!at.frame)
        return NULL;

    BwReason *reason = bw_reason_new(at.frame, bw_at(at)->step.node, BW_OUTCOME_HALTED);
    if (!bw_record_is_visit(bw_at(at))) {
        explain_halt(inquiry, reason, at);
        return reason;
    }

    const BwVisit visit = bw_visit_at(inquiry, at);
    reason->outcome = visit.outcome == BW_OUTCOME_NONE ? BW_OUTCOME_RUNNING : visit.outcome;
    if (visit.outcome == BW_OUTCOME_HALTED)
        reason->kind = BW_WHY_BUDGET;
    else if (visit.outcome == BW_OUTCOME_NONE)
        bw_blame(reason, BW_WHY_PENDING, visit.node);
    else
        explain_result(inquiry, reason, &visit);
    reason->record = at.index;
    reason->is_test = is_test(&visit);
    return reason;
}

/* ---- Nodes that did not run ---- */

static void
explain_idle_tree(const BwInquiry *inquiry, BwReason *reason, const BwHistoryFrame *frame,
                  const BwNodeRef *root)
{
    BwLocation location;

    bw_history_locate(frame, root, &location);

    const bw_program *program = location.known->program;
    reason->detail = program->trees[program->nodes[location.index].tree].info.event;
    bw_blame(reason, reason->detail ? BW_WHY_NO_EVENT : BW_WHY_NOT_STARTED, NULL);
    for (guint i = 0; reason->detail && i < inquiry->reach; i++) {
        const BwHistoryStep *step = &bw_record(frame, i)->step;

        if (step->kind == BW_TRACE_EVENT && g_str_equal(step->name, reason->detail))
            reason->kind = BW_WHY_DISABLED;
    }
}

static void
explain_absence(const BwInquiry *inquiry, BwReason *reason, const BwHistoryFrame *frame)
{
    const BwNodeRef *child = reason->node, *parent;
    const BwRecord *test = bw_history_kind(frame, child) == BW_IS_transition
                               ? bw_last_test(frame, child, 0, inquiry->reach)
                               : NULL;

    /* It is tested by its machine, also in a state that the machine has left since. */
    if (test) {
        bw_blame_test(reason, BW_WHY_TEST, child, frame, test);
        return;
    }
    for (; (parent = bw_history_parent(inquiry->history, frame, child)); child = parent) {
        const BwAt at = bw_last_visit(inquiry, parent);

        if (!at.frame)
            continue;

        const BwVisit visit = bw_visit_at(inquiry, at);
        if (visit.outcome == BW_OUTCOME_NONE)
            bw_blame(reason, BW_WHY_PENDING, parent);
        else if (visit.outcome == BW_OUTCOME_HALTED)
            reason->kind = BW_WHY_BUDGET;
        else
            bw_explain_refusal(inquiry, reason, &visit, child, BW_NONE);
        return;
    }
    explain_idle_tree(inquiry, reason, frame, child);
}

static BwReason *
entry_of(const BwInquiry *inquiry, const BwReason *link)
{
    return bw_explain_entry(
        inquiry, (BwAt){ bw_history_frame(inquiry->history, link->frame), link->record });
}

gboolean
bw_entry_says_little(const BwReason *entry)
{
    const BwReason *source = entry->next;

    while (source && source->kind == BW_WHY_CHILD)
        source = source->next;
    return entry->kind == BW_WHY_ROOT ||
           (entry->kind == BW_WHY_SIBLING && source && entry->next->outcome == BW_OUTCOME_SUCCESS &&
            !source->is_test);
}

/* A running sibling is in the way because of the first guard inside it, if it has one. */
static void
add_guards(const BwInquiry *inquiry, BwReason *reason)
{
    for (; reason->next; reason = reason->next) {
        BwReason *sibling = reason->next;

        if (reason->kind != BW_WHY_SIBLING || sibling->outcome != BW_OUTCOME_RUNNING)
            continue;
        for (const BwReason *link = sibling; link->kind == BW_WHY_CHILD && !sibling->entry;
             link = link->next) {
            sibling->entry = entry_of(inquiry, link->next);
            if (sibling->entry &&
                (sibling->entry->node != link->next->node || bw_entry_says_little(sibling->entry)))
                g_clear_pointer(&sibling->entry, bw_reason_free);
        }
        if (!sibling->entry)
            sibling->entry = entry_of(inquiry, sibling);
    }
}

BwReason *
bw_why(BwAgentHistory *history, BwMoment moment, const BwNodeRef *node)
{
    const BwHistoryFrame *frame = bw_history_frame(history, moment.frame);
    const BwInquiry inquiry = { history, moment.frame, bw_history_reach(frame, moment) };
    const BwNodeMark *mark = bw_history_mark_before(node, moment.frame, inquiry.reach);
    BwLocation location;
    BwReason *reason;

    if (!frame || !mark || mark->frame != moment.frame) {
        reason = bw_reason_new(frame, node, BW_OUTCOME_NONE);
        if (frame && !bw_history_locate(frame, node, &location))
            reason->kind = BW_WHY_ABSENT;
        else if (frame)
            explain_absence(&inquiry, reason, frame);
    } else if (bw_record(frame, mark->record)->step.kind == BW_TRACE_FAULT) {
        reason = bw_reason_new(frame, node, BW_OUTCOME_HALTED);
        reason->kind = BW_WHY_BUDGET;
    } else {
        const BwAt origin = bw_mark_origin(&inquiry, node, mark);

        reason = bw_explain(&inquiry, origin);
        if (reason->outcome != BW_OUTCOME_HALTED)
            reason->entry = bw_explain_entry(&inquiry, origin);
    }
    add_guards(&inquiry, reason);
    return reason;
}
