/* A plain tree-walking interpreter for the nodes that the workloads use, as one would write it for
   a game. All agents share one tree, in which names are resolved and calls are expanded. Each tick
   walks it from the root. tests/reference has every node, but looks up names as it goes, and so
   would be too easy to beat. */
#pragma once

#include "../bench.h"
#include "check/expression.h"

enum {
    MAX_PORTS = 2
};

typedef union {
    int32_t integer; /* Also a bool or an enum. */
    float number;
} Value;

typedef struct {
    uint32_t agent;
    Value ports[MAX_PORTS];
    Value result;
} Call;

typedef struct {
    const char *name;
    bw_status (*tick)(Call *call, void *user);
    void (*halt)(Call *call, void *user); /* Or NULL. */
    void *user;
} Host;

typedef enum {
    CONSTANT,
    VARIABLE,
    ASSIGN,
    BLOCK,
    HOST_CALL,
    ADD,
    SUBTRACT,
    COMPARE_INTS,
    COMPARE_FLOATS,
    AND,
    OR,
    NOT
} ExprKind;

typedef struct Expr {
    ExprKind kind;
    union {
        Value constant;
        uint32_t variable;
        BwComparison comparison;
        const Host *host;
    };
    uint32_t count;
    const struct Expr *operands[MAX_PORTS];
} Expr;

typedef enum {
    SEQUENCE,
    SELECTOR,
    REACTIVE_SEQUENCE,
    REACTIVE_SELECTOR,
    PARALLEL,
    IF_SELF,
    REPEAT,
    LOOP,
    TIMEOUT,
    WAIT,
    CHECK,
    SCRIPT,
    STATE_MACHINE,
    STATE,
    TRANSITION,
    INSTANT_HOST,
    ACTION
} NodeKind;

typedef struct Node {
    NodeKind kind;
    uint32_t index; /* Of its Progress. */
    const struct Node *parent;
    const struct Node *first, *next; /* Children; of a state or machine, only the transitions. */
    uint32_t child_count;
    const Expr *expr;          /* Its test, code, count or time; or the call of its host. */
    const struct Node *body;   /* A state's, or NULL. */
    const struct Node *inner;  /* The first state in a state or machine. */
    const struct Node *target; /* A transition's. */
    unsigned after;            /* A bit for each result that a transition follows. */
} Node;

/* What an agent keeps for a node. */
typedef struct {
    bool active;
    bool done;           /* Under a Parallel. */
    uint8_t body_result; /* In a machine. */
    int32_t limit;       /* Rounds left, successes needed, or the frame that ends a wait. */
    const Node *at;      /* The running child, or the machine's state. */
} Progress;

typedef struct {
    const Node *root;
    uint32_t node_count;
    GPtrArray *variables; /* BwVariable: the agent's, and then an event's fields. */
    GPtrArray *memory;
} Behavior;

typedef struct {
    uint32_t agent, frame;
    Value *variables;
    Progress *progress;
} Walk;

/* `hosts` ends with one that has no name. The result borrows them and the unit. */
Behavior *behavior_new(const BwUnit *unit, const BwDeclaration *tree, const Host *hosts);
void behavior_free(Behavior *behavior);
/* Its place among the variables, or their count if there is none of that name. */
uint32_t behavior_find(const Behavior *behavior, const char *name);

bw_status walk_tick(const Walk *walk, const Node *node);
