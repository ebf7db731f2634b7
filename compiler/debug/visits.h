/* Reads a history's records as ticks of nodes. */
#pragma once

#include "debug/history-private.h"

/* A question, which sees nothing after its moment. */
typedef struct {
    BwAgentHistory *history;
    guint32 frame;
    guint reach;
} BwInquiry;

/* A record of some frame. `frame` is NULL for none. */
typedef struct {
    const BwHistoryFrame *frame;
    guint index;
} BwAt;

/* One tick of a node. Its numbers are records of its frame, or BW_NONE. */
typedef struct {
    const BwHistoryFrame *frame;
    const BwNodeRef *node;
    BwNodeIs is;
    guint start, end;      /* `end` is past what is known of it. */
    BwNodeOutcome outcome; /* None while it is under way, and halted if the budget ran out. */
    gboolean fresh;
    guint first, last; /* The visits of its children. */
    gboolean started_child, called;
    guint fault; /* Its own, with nothing decided after it. */
} BwVisit;

static inline const BwRecord *
bw_at(BwAt at)
{
    return bw_record(at.frame, at.index);
}

BwVisit bw_visit_at(const BwInquiry *inquiry, BwAt start);
/* As far as it had come before that record. */
BwVisit bw_visit_until(const BwInquiry *inquiry, BwAt start, guint end);
/* The start of the visit that a mark's record belongs to; or the halt or fault itself. */
BwAt bw_mark_origin(const BwInquiry *inquiry, const BwNodeRef *node, const BwNodeMark *mark);
/* The node's last visit in the inquiry's frame. */
BwAt bw_last_visit(const BwInquiry *inquiry, const BwNodeRef *node);
/* The node's last record of that kind before `before`, in the same started tree. For a result,
   it gives the start of its visit. */
BwAt bw_earlier(const BwInquiry *inquiry, const BwNodeRef *node, bw_trace_kind kind, BwAt before);
/* The node's last test among these records, or NULL. */
const BwRecord *bw_last_test(const BwHistoryFrame *frame, const BwNodeRef *node, guint from,
                             guint end);
/* Adds the BwClause of each value that the visit has gone by. */
void bw_visit_add_values(const BwVisit *visit, GPtrArray *clauses);
/* The machine's latest transition before `before`, since the machine started. */
BwAt bw_last_transition(const BwInquiry *inquiry, const BwNodeRef *machine, BwAt before);
const BwNodeRef *bw_machine_of(const BwInquiry *inquiry, const BwHistoryFrame *frame,
                               const BwNodeRef *node);
/* As its summary has it, or NULL. */
char *bw_node_dup_attribute(const bw_node_info *node, const char *name);
