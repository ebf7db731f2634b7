/* The translated parts that sentences.c puts together. */
#pragma once

#include "debug/why.h"

/* ---- clauses.c ---- */

/* "Flee", "State “Calm”"; and `placed`, "If (line 12)". */
char *bw_node_dup_name(const BwNodeRef *node, gboolean placed);
/* "MoveTo (line 3) failed" */
char *bw_outcome_dup_clause(const BwReason *reason);
/* These two give NULL if it has none such. */
const BwClause *bw_reason_clause(const BwReason *reason, guint index);
const char *bw_reason_value_named(const BwReason *reason, const char *text);
/* Takes `text`, and adds what the clause read: "… (dist = 7.5)". */
char *bw_with_readings(char *text, const BwClause *clause);
/* "dist < 3 was false (dist = 7.5)" */
char *bw_clause_describe(const BwClause *clause);
char *bw_reason_describe_test(const BwReason *reason);
/* Takes both. The first may be NULL. */
char *bw_join_causes(char *one, char *other);
/* A sentence for each write behind its clauses that the cause does not tell of. */
GStrv bw_reason_list_writes(const BwReason *reason);

/* ---- causes.c ---- */

/* For this one link of a chain. */
char *bw_reason_dup_cause(const BwReason *reason);
