/* The interpreter's own reasons, noted where it decides. They share only the names of their kinds
   with the product. All of this does nothing in a world without a notebook. */
#pragma once

#include "model.h"

/* Later ones count as this, since the two sides cap a duration differently. */
#define FAR_DEADLINE INT64_C(100000000000000)

typedef struct Run Run;
typedef struct Agent Agent;

typedef enum {
#define BW_REASON(name) G_##name##_,
#include "debug/reasons.def"
#undef BW_REASON
    GROUND_COUNT
} GroundKind;
extern const char *const ground_names[GROUND_COUNT];

typedef struct {
    GroundKind kind;
    Run *decider, *other;
    const char *clauses; /* Or NULL. */
} Ground;

/* What a Run keeps of its current tick. */
typedef struct {
    Ground verdict, refusal; /* For its result; and for a child that it halts or passes over. */
    Ground exceptions[MAX_CHILDREN];
    Ground admission; /* For the child that it starts next. */
    Ground entry;
    Run *entered; /* The node whose start `entry` is about. */
    Run *last, *fired;
    const char *values, *test, *path;
    const char *heard; /* A WaitFor's test, in the frame `heard_in`. */
    int heard_in;
    int counts[2];
} Grounds;

/* One for each node of each agent in each frame. */
typedef struct {
    int frame;
    Entity agent;
    const char *path; /* "tree:id" for each call, and then for the node, between slashes. */
    const char *reason, *entry;
} Expectation;

typedef struct {
    GArray *expectations;
    GHashTable *pages; /* By agent and path, for the current frame. */
    GPtrArray *roots, *agents;
    int frame;
    const Ground *halting;
    GPtrArray *readings; /* While a clause or value is evaluated. */
} Notebook;

void notebook_open(Notebook *notebook);
void notebook_close(Notebook *notebook);
/* Writes the frame's expectations, and begins the next. */
void notebook_turn(Notebook *notebook);

/* ---- From the interpreter ---- */

void note_agent(Agent *agent);
void note_event(Agent *agent, const Event *event);
/* These three give and take what note_leave() puts back. */
const Ground *note_tick(Run *run);
const Ground *note_halt(Run *run);
const Ground *note_outside(Agent *agent, GroundKind kind);
void note_leave(Agent *agent, const Ground *outer);
void note_result(Run *run, int status);
void note_halted(Run *run);
void note_firing(Run *transition);

/* The node's result, and its children's fate, go by its values and the child that it ticked last.
 */
void decide(Run *run, GroundKind kind);
/* The same by its latest test. */
void decide_by_test(Run *run, GroundKind kind);
/* Its result alone. */
void conclude(Run *run, GroundKind kind, Run *other);
/* The fate of its children alone. */
void refuse(Run *run, GroundKind kind, Run *other);
void refuse_child(Run *run, int child, GroundKind kind, Run *other);
/* It lets the child `other` start, and refuses the rest, on the same ground. */
void choose(Run *run, GroundKind kind, Run *other);
void admit(Run *run, GroundKind kind, Run *other);

void begin_reading(Run *run);
void note_reading(Run *run, const char *name, const Expr *call, Value value);
/* Each ends the reading. A clause with no `value` had a fault. */
const char *note_clause(Run *run, const Expr *clause, const Value *value);
void note_value(Run *run, const char *name, const Expr *spelling, Value value);
void note_deadline(Run *run);
void note_test(Run *run);

/* The form in which both sides are compared. Long texts are cut, as the product cuts them too. */
void append_clause_text(GString *out, const char *before, const char *text);
