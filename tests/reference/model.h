/* The syntax tree of a random program. The generator makes it, the printer turns it into XML for
   the real compiler, and the interpreter walks it. */
#pragma once

#include "values.h"

enum {
    MAX_OPERANDS = 4,
    MAX_CHILDREN = 6,
    MAX_SLOT_NODES = 3,
    MAX_PORTS = 6,
    MAX_LOCALS = 4,
    MAX_GLOBALS = 24,
    MAX_HOSTS = 16,
    MAX_TREES = 8,
    MAX_EVENTS = 2
};

typedef enum {
    R_LOCAL,
    R_AGENT,
    R_GROUP,
    R_WORLD,
    R_IN,
    R_OUT,
    R_INOUT,
    R_STATE
} Role;

typedef struct {
    const char *name;
    const Type *type;
    Role role;
    bool has_initial;
    Value initial; /* Its value or default, or else zero. */
    bool keep;
} Variable;

typedef struct {
    Variable at[MAX_PORTS];
    int count;
} Ports;

typedef enum {
    H_ACTION,
    H_INSTANT,
    H_CONDITION,
    H_FUNCTION,
    H_CONTROL,
    HOST_KIND_COUNT
} HostKind;

typedef struct {
    const char *name;
    HostKind kind;
    Ports ports; /* State comes last. */
    const Type *returns;
} Host;

typedef struct {
    const char *name;
    Ports fields;
} Event;

/* ---- Expressions ---- */

typedef enum {
    P_CHOICE,
    P_OR,
    P_AND,
    P_NOT,
    P_COMPARE,
    P_SUM,
    P_PRODUCT,
    P_UNARY,
    P_ATOM,
    P_FUNCTION /* Written as spelling(operands). */
} Precedence;

/* id, spelling, precedence */
#define OPERATORS(X)                                                                               \
    X(LITERAL, "a literal", P_ATOM)                                                                \
    X(VARIABLE, "a variable", P_ATOM)                                                              \
    X(SELF, "self", P_ATOM)                                                                        \
    X(WIDEN, "int to float", P_ATOM)                                                               \
    X(INTERPOLATE, "interpolation", P_ATOM)                                                        \
    X(LIST, "a list", P_ATOM)                                                                      \
    X(INDEX, "an index", P_ATOM)                                                                   \
    X(FIELD, "a field", P_ATOM)                                                                    \
    X(CALL, "a host call", P_FUNCTION)                                                             \
    X(CHOOSE, "?:", P_CHOICE)                                                                      \
    X(OR, "or", P_OR)                                                                              \
    X(AND, "and", P_AND)                                                                           \
    X(NOT, "not", P_NOT)                                                                           \
    X(EQUAL, "==", P_COMPARE)                                                                      \
    X(UNEQUAL, "!=", P_COMPARE)                                                                    \
    X(LESS, "<", P_COMPARE)                                                                        \
    X(AT_MOST, "<=", P_COMPARE)                                                                    \
    X(GREATER, ">", P_COMPARE)                                                                     \
    X(AT_LEAST, ">=", P_COMPARE)                                                                   \
    X(ADD, "+", P_SUM)                                                                             \
    X(SUBTRACT, "-", P_SUM)                                                                        \
    X(MULTIPLY, "*", P_PRODUCT)                                                                    \
    X(DIVIDE, "/", P_PRODUCT)                                                                      \
    X(FLOOR_DIVIDE, "//", P_PRODUCT)                                                               \
    X(MODULO, "%", P_PRODUCT)                                                                      \
    X(NEGATE, "-", P_UNARY)                                                                        \
    X(BANG, "!", P_UNARY)                                                                          \
    X(LEN, "len", P_FUNCTION)                                                                      \
    X(TO_INT, "int", P_FUNCTION)                                                                   \
    X(TO_FLOAT, "float", P_FUNCTION)                                                               \
    X(TO_STRING, "string", P_FUNCTION)                                                             \
    X(VEC3, "vec3", P_FUNCTION)                                                                    \
    X(ABS, "abs", P_FUNCTION)                                                                      \
    X(MIN, "min", P_FUNCTION)                                                                      \
    X(MAX, "max", P_FUNCTION)                                                                      \
    X(BIT_AND, "bit_and", P_FUNCTION)                                                              \
    X(BIT_OR, "bit_or", P_FUNCTION)                                                                \
    X(BIT_XOR, "bit_xor", P_FUNCTION)                                                              \
    X(BIT_NOT, "bit_not", P_FUNCTION)                                                              \
    X(APPEND, "append", P_FUNCTION)                                                                \
    X(GROUP, "group", P_FUNCTION)                                                                  \
    X(STARTED, "started", P_FUNCTION)                                                              \
    X(DT, "dt", P_FUNCTION)                                                                        \
    X(NOW, "now", P_FUNCTION)                                                                      \
    X(RANDOM, "random", P_FUNCTION)                                                                \
    X(RANDOM_INT, "random_int", P_FUNCTION)                                                        \
    X(RANDOM_FLOAT, "random_float", P_FUNCTION)                                                    \
    X(CHANCE, "chance", P_FUNCTION)                                                                \
    X(PICK, "pick", P_FUNCTION)                                                                    \
    X(SHUFFLE, "shuffle", P_FUNCTION)                                                              \
    X(SINCE, "since", P_FUNCTION)                                                                  \
    X(CLAMP, "clamp", P_FUNCTION)                                                                  \
    X(SIGN, "sign", P_FUNCTION)                                                                    \
    X(FLOOR, "floor", P_FUNCTION)                                                                  \
    X(CEIL, "ceil", P_FUNCTION)                                                                    \
    X(ROUND, "round", P_FUNCTION)                                                                  \
    X(MOVE_TOWARD, "move_toward", P_FUNCTION)                                                      \
    X(LENGTH, "length", P_FUNCTION)                                                                \
    X(DISTANCE, "distance", P_FUNCTION)                                                            \
    X(DOT, "dot", P_FUNCTION)                                                                      \
    X(INSERT, "insert", P_FUNCTION)                                                                \
    X(REMOVE, "remove", P_FUNCTION)                                                                \
    X(REMOVE_AT, "remove_at", P_FUNCTION)                                                          \
    X(CONTAINS, "contains", P_FUNCTION)                                                            \
    X(INDEX_OF, "index_of", P_FUNCTION)                                                            \
    X(SLICE, "slice", P_FUNCTION)                                                                  \
    X(REVERSE, "reverse", P_FUNCTION)                                                              \
    X(RANGE, "range", P_FUNCTION)                                                                  \
    X(SUM, "sum", P_FUNCTION)                                                                      \
    X(SORT, "sort", P_FUNCTION)                                                                    \
    X(SUBSTRING, "substring", P_FUNCTION)                                                          \
    X(FIND, "find", P_FUNCTION)                                                                    \
    X(STARTS_WITH, "starts_with", P_FUNCTION)                                                      \
    X(ENDS_WITH, "ends_with", P_FUNCTION)                                                          \
    X(SPLIT, "split", P_FUNCTION)                                                                  \
    X(JOIN, "join", P_FUNCTION)                                                                    \
    X(REPLACE, "replace", P_FUNCTION)                                                              \
    X(TRIM, "trim", P_FUNCTION)                                                                    \
    X(FILTER, "filter", P_FUNCTION)                                                                \
    X(MAP, "map", P_FUNCTION)                                                                      \
    X(ANY, "any", P_FUNCTION)                                                                      \
    X(ALL, "all", P_FUNCTION)                                                                      \
    X(COUNT, "count", P_FUNCTION)                                                                  \
    X(FIRST, "first", P_FUNCTION)                                                                  \
    X(BEST, "best", P_FUNCTION)                                                                    \
    X(NEAREST, "nearest", P_FUNCTION)                                                              \
    X(SORT_BY, "sort", P_FUNCTION)                                                                 \
    X(SUM_BY, "sum", P_FUNCTION)

typedef enum {
#define X(id, spelling, precedence) E_##id,
    OPERATORS(X)
#undef X
    OPERATOR_COUNT,
    FIRST_OF_LIBRARY = E_RANDOM_INT,
    LAST_THAT_DRAWS = E_SHUFFLE,
    FIRST_INLINE = E_FILTER /* From here on, the last operand is an inline function. */
} Operator;

typedef struct {
    const char *spelling;
    Precedence precedence;
} OperatorInfo;
extern const OperatorInfo operators[OPERATOR_COUNT];

typedef struct Expr {
    Operator op;
    const Type *type;
    struct Expr *operands[MAX_OPERANDS];
    int count;
    Value literal;
    const char *name; /* Of a variable, or of the parameter of an inline function. */
    const Host *host;
    int axis;
    bool
        other_spelling; /* `&&` for `and`, `calm` for `Mood.calm`, `1 2` for `[1, 2]`, and so on. */
    bool evaluated;     /* For coverage. */
} Expr;

typedef struct Assignment {
    Expr *target;
    Operator op; /* E_LITERAL for a plain `=`. */
    Expr *value;
    struct Assignment *next;
} Assignment;

/* Whether it calls the host or draws a random number. */
bool expr_has_effects(const Expr *expr);

/* ---- Nodes and trees ---- */

/* To add a node: a row here, its make_<name>() in make-*.c and its tick_<name>() in
   tick-*.c. The columns are id, name and tag. */
#define NODES(X)                                                                                   \
    X(SEQUENCE, sequence, "Sequence")                                                              \
    X(SELECTOR, selector, "Selector")                                                              \
    X(REACTIVE_SEQUENCE, reactive, "ReactiveSequence")                                             \
    X(REACTIVE_SELECTOR, reactive, "ReactiveSelector")                                             \
    X(MEMORY_SEQUENCE, memory_sequence, "MemorySequence")                                          \
    X(PARALLEL, parallel, "Parallel")                                                              \
    X(PARALLEL_ALL, parallel_all, "ParallelAll")                                                   \
    X(IF_ELSE, if_else, "IfElse")                                                                  \
    X(REACTIVE_IF_ELSE, reactive_if_else, "ReactiveIfElse")                                        \
    X(SWITCH, switch, "Switch")                                                                    \
    X(CASE, mapping, "Case")                                                                       \
    X(DEFAULT, mapping, "Default")                                                                 \
    X(RANDOM, random, "Random")                                                                    \
    X(RANDOM_SEQUENCE, shuffled, "RandomSequence")                                                 \
    X(RANDOM_SELECTOR, shuffled, "RandomSelector")                                                 \
    X(UTILITY, utility, "Utility")                                                                 \
    X(OPTION, mapping, "Option")                                                                   \
    X(STATE_MACHINE, state_machine, "StateMachine")                                                \
    X(STATE, state, "State")                                                                       \
    X(TRANSITION, state, "Transition")                                                             \
    X(EVERY, every, "Every")                                                                       \
    X(FINALLY, finally, "Finally")                                                                 \
    X(LIMIT, limit, "Limit")                                                                       \
    X(IF, if, "If")                                                                                \
    X(INVERT, mapping, "Invert")                                                                   \
    X(FORCE_SUCCESS, mapping, "ForceSuccess")                                                      \
    X(FORCE_FAILURE, mapping, "ForceFailure")                                                      \
    X(REPEAT, repeat, "Repeat")                                                                    \
    X(RETRY, repeat, "Retry")                                                                      \
    X(LOOP, loop, "Loop")                                                                          \
    X(FOR_EACH, for_each, "ForEach")                                                               \
    X(ONCE, once, "Once")                                                                          \
    X(TIMEOUT, timeout, "Timeout")                                                                 \
    X(COOLDOWN, cooldown, "Cooldown")                                                              \
    X(AFTER, after, "After")                                                                       \
    X(CONTROL, control, "a host control")                                                          \
    X(TREE, tree, "a tree as a node")                                                              \
    X(HOST, host, "a host leaf")                                                                   \
    X(WAIT, wait, "Wait")                                                                          \
    X(WAIT_UNTIL, wait_until, "WaitUntil")                                                         \
    X(CHECK, check, "Check")                                                                       \
    X(SCRIPT, script, "Script")                                                                    \
    X(LOG, log, "Log")                                                                             \
    X(RAISE, raise, "Raise")                                                                       \
    X(WAIT_FOR, wait_for, "WaitFor")                                                               \
    X(ENABLE, enable, "Enable")                                                                    \
    X(DISABLE, enable, "Disable")                                                                  \
    X(START, start, "Start")                                                                       \
    X(STOP, stop, "Stop")                                                                          \
    X(RUN, run, "Run")                                                                             \
    X(SLOT, slot, "Slot")                                                                          \
    X(SUCCEED, constant, "Succeed")                                                                \
    X(FAIL, constant, "Fail")                                                                      \
    X(SKIP, constant, "Skip")

typedef enum {
#define X(id, name, tag) N_##id,
    NODES(X)
#undef X
    NODE_KIND_COUNT,
    FIRST_LEAF = N_TREE
} NodeKind;
extern const char *const node_tags[NODE_KIND_COUNT];

/* It holds one of `word`, `bare`, `port` and `code`. */
typedef struct {
    const char *name;
    const char *word;
    Expr *bare; /* An expression without braces. */
    Expr *port;
    Assignment *code;
} Attribute;

typedef struct Tree Tree;

typedef struct Node {
    NodeKind kind;
    const char *id;
    Attribute attributes[MAX_PORTS];
    int attribute_count;
    struct Node *children[MAX_CHILDREN];
    int child_count;
    const Host *host;
    const Tree *tree; /* That it calls. */
    const Event *event;
    int index; /* Of a Slot in its tree, or in the program of the tree that the node names. */
    bool has_disabled_child; /* Which is only printed. */
    bool ticked;             /* For coverage. */
} Node;

/* One with nothing set, if the node has no such attribute. */
const Attribute *node_attribute(const Node *node, const char *name);
bool node_says(const Node *node, const char *name, const char *word);

struct Tree {
    const char *name;
    Ports ports;
    Variable locals[MAX_LOCALS];
    int local_count;
    const Event *event;
    bool disabled;
    bool holds_slots; /* Itself, or a tree that it calls. */
    int slot_count, required_slots;
    bool slot_is_brief[MAX_SLOT_NODES]; /* It stands in a service or a clean-up. */
    bool instant;                       /* It neither lasts nor skips. */
    int size;                           /* In nodes, with those of the trees that it calls. */
    Node *root;
};

typedef struct {
    Variable globals[MAX_GLOBALS];
    int global_count;
    Host hosts[MAX_HOSTS];
    int host_count;
    Event events[MAX_EVENTS];
    int event_count;
    Tree trees[MAX_TREES]; /* Each calls only those before it. Event trees come last. */
    int tree_count;
    int plain_tree_count, event_tree_count;
    bool concurrent; /* All its plain trees and host nodes are. */
    bool paced;      /* Its game sets intervals and budgets. */
    bool scripted;   /* Made as levels are, of events and instances. */
    bool tuned;      /* Made of subtrees that constants tune, which a breed's own code folds. */
    bool steady;     /* Made of what a chart follows, in large Parallels, with few tokens. */
    bool calm;       /* Made so that agents get to sleep. */
    bool watchful; /* Made as designers do: simple guards over long actions, which the VM tunes for.
                    */
} Program;

/* ---- What makes and prints one ---- */

/* The programs of these seeds and their multiples are concurrent. */
enum {
    CONCURRENT_EVERY = 11
};

Program *generate_program(uint64_t seed);
char *print_program(const Program *program);
char *print_expression(const Expr *expr);
