#include "debug/visits.h"

static guint
reach_in(const BwInquiry *inquiry, const BwHistoryFrame *frame)
{
    return frame->number == inquiry->frame ? inquiry->reach : frame->records->len;
}

/* Inside a visit there are also its transitions, and the clean-ups of nodes that it halts. */
static gboolean
is_child(const BwInquiry *inquiry, const BwVisit *visit, const BwRecord *record)
{
    if (record->level != bw_record(visit->frame, visit->start)->level)
        return bw_history_parent(inquiry->history, visit->frame, record->step.node) == visit->node;
    return visit->is != BW_IS_state_machine ||
           bw_history_kind(visit->frame, record->step.node) != BW_IS_transition;
}

static void
take_in(const BwInquiry *inquiry, BwVisit *visit, guint index)
{
    const BwRecord *record = bw_record(visit->frame, index);
    const gboolean own = record->step.node == visit->node &&
                         record->level == bw_record(visit->frame, visit->start)->level;

    if (bw_record_is_visit(record) && is_child(inquiry, visit, record)) {
        visit->first = MIN(visit->first, index);
        visit->last = index;
        visit->started_child |= record->step.kind == BW_TRACE_START;
        visit->fault = BW_NONE;
    } else if (own && record->step.kind == BW_TRACE_FAULT && !record->harmless) {
        /* These only run the tests of their children, where a fault counts as false. */
        if (visit->is != BW_IS_selector && visit->is != BW_IS_state_machine)
            visit->fault = index;
    } else if (own && record->step.kind == BW_TRACE_CALL) {
        visit->called = TRUE;
        visit->fault = BW_NONE;
    } else if (own && record->step.kind == BW_TRACE_CLAUSE && record->clauses[0].value) {
        visit->fault = BW_NONE;
    }
}

BwVisit
bw_visit_until(const BwInquiry *inquiry, BwAt start, guint end)
{
    const BwRecord *own = bw_at(start);
    BwVisit visit = {
        .frame = start.frame,
        .node = own->step.node,
        .is = bw_history_kind(start.frame, own->step.node),
        .start = start.index,
        .end = MIN(end, reach_in(inquiry, start.frame)),
        .fresh = own->step.kind == BW_TRACE_START,
        .first = BW_NONE,
        .last = BW_NONE,
        .fault = BW_NONE,
    };

    if (own->end < visit.end) {
        visit.end = own->end;
        visit.outcome = own->stopped ? BW_OUTCOME_HALTED
                                     : bw_outcome_of(bw_record(start.frame, own->end)->step.status);
    }
    for (guint i = start.index + 1; i < visit.end; i++) {
        const BwRecord *record = bw_record(start.frame, i);

        take_in(inquiry, &visit, i);
        if (bw_record_is_visit(record))
            i = MIN(record->end, visit.end);
    }
    return visit;
}

BwVisit
bw_visit_at(const BwInquiry *inquiry, BwAt start)
{
    return bw_visit_until(inquiry, start, BW_NONE);
}

static const BwNodeMark *
step_back(const BwNodeRef *node, const BwNodeMark *mark)
{
    return mark == (BwNodeMark *)((const BwTrackedNode *)node)->marks->data ? NULL : mark - 1;
}

BwAt
bw_mark_origin(const BwInquiry *inquiry, const BwNodeRef *node, const BwNodeMark *mark)
{
    const BwAt at = { bw_history_frame(inquiry->history, mark->frame), mark->record };

    if (!at.frame || bw_at(at)->step.kind != BW_TRACE_RESULT)
        return at;
    do
        mark = step_back(node, mark);
    while (bw_record(at.frame, mark->record)->end != at.index);
    return (BwAt){ at.frame, mark->record };
}

BwAt
bw_last_visit(const BwInquiry *inquiry, const BwNodeRef *node)
{
    const BwHistoryFrame *frame = bw_history_frame(inquiry->history, inquiry->frame);

    for (const BwNodeMark *mark = bw_history_mark_before(node, inquiry->frame, inquiry->reach);
         mark && mark->frame == inquiry->frame; mark = step_back(node, mark)) {
        if (bw_record_is_visit(bw_record(frame, mark->record)))
            return (BwAt){ frame, mark->record };
    }
    return (BwAt){ 0 };
}

BwAt
bw_earlier(const BwInquiry *inquiry, const BwNodeRef *node, bw_trace_kind kind, BwAt before)
{
    for (const BwNodeMark *mark = bw_history_mark_before(node, before.frame->number, before.index);
         mark; mark = step_back(node, mark)) {
        const BwAt at = { bw_history_frame(inquiry->history, mark->frame), mark->record };

        if (at.frame && bw_at(at)->step.kind == kind &&
            bw_at(at)->instance == bw_at(before)->instance)
            return bw_mark_origin(inquiry, node, mark);
    }
    return (BwAt){ 0 };
}

const BwRecord *
bw_last_test(const BwHistoryFrame *frame, const BwNodeRef *node, guint from, guint end)
{
    while (end-- > from) {
        const BwRecord *record = bw_record(frame, end);

        if (record->step.kind == BW_TRACE_CLAUSE && record->step.node == node)
            return record;
    }
    return NULL;
}

void
bw_visit_add_values(const BwVisit *visit, GPtrArray *clauses)
{
    for (guint i = visit->start + 1; i < visit->end; i++) {
        const BwRecord *record = bw_record(visit->frame, i);

        if (record->step.kind == BW_TRACE_VALUE && record->open == visit->start)
            g_ptr_array_add(clauses, (gpointer)record->clauses);
    }
}

const BwNodeRef *
bw_machine_of(const BwInquiry *inquiry, const BwHistoryFrame *frame, const BwNodeRef *node)
{
    while (node && bw_history_kind(frame, node) != BW_IS_state_machine)
        node = bw_history_parent(inquiry->history, frame, node);
    return node;
}

BwAt
bw_last_transition(const BwInquiry *inquiry, const BwNodeRef *machine, BwAt before)
{
    const guint32 instance = bw_at(before)->instance;

    for (BwAt at = before; at.frame;) {
        while (at.index-- > 0) {
            const BwRecord *record = bw_at(at);

            if (record->step.kind != BW_TRACE_START || record->instance != instance)
                continue;
            if (record->step.node == machine)
                return (BwAt){ 0 };
            if (bw_history_kind(at.frame, record->step.node) == BW_IS_transition &&
                bw_machine_of(inquiry, at.frame, record->step.node) == machine)
                return at;
        }
        at.frame = bw_history_frame(inquiry->history, at.frame->number - 1);
        at.index = at.frame ? at.frame->records->len : 0;
    }
    return (BwAt){ 0 };
}

char *
bw_node_dup_attribute(const bw_node_info *node, const char *name)
{
    g_autofree char *padded = g_strconcat(" ", node->summary, NULL);
    g_autofree char *opening = g_strconcat(" ", name, "=\"", NULL);
    const char *value = strstr(padded, opening);

    if (!value)
        return NULL;
    value += strlen(opening);

    /* A value may hold quotes of its own, so it ends at one before a name or the end. */
    const char *end = value;
    while ((end = strchr(end, '"')) && end[1] &&
           !g_regex_match_simple("^\" [^\\s=\"]+=\"", end, 0, 0))
        end++;
    return end ? g_strndup(value, (gsize)(end - value)) : g_strdup(value);
}
