/* Answers a question about a node: by its result, or by the ancestor that halted or passed it. */
#include "debug/why-private.h"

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
        bw_explain_result(inquiry, reason, &visit);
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
