/* Why a node ran, ended as it did, or did not run. */
#pragma once

#include "debug/history.h"

typedef enum {
#define BW_REASON(name) BW_WHY_##name,
#include "debug/reasons.def"
#undef BW_REASON
    BW_WHY_KIND_COUNT
} BwReasonKind;

/* A variable, a port, or a call of the host. */
typedef struct {
    const char *name, *value;
    BwWrite write; /* Behind a variable's value. */
} BwReading;

/* A clause of a test, or another value that a node decides by. */
typedef struct {
    const BwNodeRef *node;
    const char *text;  /* Its source, or a word such as "score" or "until". */
    const char *value; /* "true" or "false" for a clause, and NULL after a fault. */
    guint reading_count;
    const BwReading *readings;
} BwClause;

/* Its texts last until the history is fed again. */
typedef struct BwReason {
    const BwNodeRef *node;
    BwNodeOutcome outcome; /* BW_OUTCOME_NONE if it did not run. */
    guint32 frame;
    gint64 time;
    BwReasonKind kind;
    const BwNodeRef *decider; /* The node whose rule applied, or NULL. */
    const BwNodeRef *other;   /* The child, case or transition that it went by, or NULL. */
    GPtrArray *clauses;       /* BwClause: those that decided. */
    const char *detail;       /* A fault's message or an event's name, or NULL. */
    struct BwReason *next;    /* Why `other` did what it did, or NULL. */
    /* Under a selector that failed: the same for the child before, for a few children. */
    struct BwReason *previous;
    /* For a node that was ticked: why it began, as the reason of the nearest node at or above it
       whose parent had a choice. That one has the next further up. NULL if it is not known. A
       running sibling in the chain has that of the first guard inside it. */
    struct BwReason *entry;
    /* The engine's own: */
    guint record;
    gboolean is_test;
} BwReason;

/* For the last thing that the node did in that frame, up to that moment. Never NULL. */
BwReason *bw_why(BwAgentHistory *history, BwMoment moment, const BwNodeRef *node);
void bw_reason_free(BwReason *reason);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwReason, bw_reason_free)

/* Translated plain text, a sentence on each line: the answer first, and then what lies behind it.
   It does not end in a newline. */
char *bw_reason_describe(const BwReason *reason);
/* The same of why it began, without how it went. NULL if there is nothing to say. */
char *bw_reason_describe_entry(const BwReason *reason);
