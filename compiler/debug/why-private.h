/* Shared by the files that find reasons, and by sentences.c. */
#pragma once

#include "debug/visits.h"

/* why.c */
BwReason *bw_reason_new(const BwHistoryFrame *frame, const BwNodeRef *node, BwNodeOutcome outcome);
/* For a visit, a halt, or the fault that stopped the node. NULL for none. */
BwReason *bw_explain(const BwInquiry *inquiry, BwAt at);
/* These fill in the reason's kind, and what goes with it. */
void bw_blame(BwReason *reason, BwReasonKind kind, const BwNodeRef *decider);
/* With the node that was ticked `at`, if any, as its `other`, and that tick's reason as the next.
 */
void bw_blame_other(const BwInquiry *inquiry, BwReason *reason, BwReasonKind kind,
                    const BwNodeRef *decider, BwAt at);
/* With the values that the visit went by, and the child that it ticked last as its `other`. */
void bw_blame_values(BwReason *reason, BwReasonKind kind, const BwVisit *visit);
/* `test` may be NULL. A fault in it makes the kind BW_WHY_FAULT. */
void bw_blame_test(BwReason *reason, BwReasonKind kind, const BwNodeRef *decider,
                   const BwHistoryFrame *frame, const BwRecord *test);
void bw_blame_fault(BwReason *reason, const BwVisit *visit);

/* That an action follows the one before it is no news, and neither is that a tree starts. */
gboolean bw_entry_says_little(const BwReason *entry);

static inline BwAt
bw_child_at(const BwVisit *visit, guint index)
{
    return (BwAt){ index == BW_NONE ? NULL : visit->frame, index };
}

/* results.c */
void bw_explain_result(const BwInquiry *inquiry, BwReason *reason, const BwVisit *visit);

/* choices.c: why a parent did what it did with one child. */
/* It ticked the child not at all, or halted it at the record `halt`. */
void bw_explain_refusal(const BwInquiry *inquiry, BwReason *reason, const BwVisit *parent,
                        const BwNodeRef *child, guint halt);
/* For the visit at `at`: why that run of the node began. */
BwReason *bw_explain_entry(const BwInquiry *inquiry, BwAt at);
