/* The translated parts that sentences.c puts together. */
#pragma once

#include "debug/why.h"

/* "Flee", "State “Calm”"; and `placed`, "If (line 12)". */
char *bw_node_dup_name(const BwNodeRef *node, gboolean placed);
/* "MoveTo (line 3) failed" */
char *bw_outcome_dup_clause(const BwReason *reason);
/* "dist < 3 was false (dist = 7.5)", for this one link of a chain. */
char *bw_reason_dup_cause(const BwReason *reason);
/* A sentence for each write behind its clauses that the cause does not tell of. */
GStrv bw_reason_list_writes(const BwReason *reason);
