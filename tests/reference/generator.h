/* What the parts of the generator share. It makes only programs that the documents allow. */
#pragma once

#include "model.h"

enum {
    MAX_INLINE_DEPTH = 3
};

/* What the place of a node rules out. */
typedef struct {
    bool instant;
    bool brief;   /* It is inside a service or a clean-up, and so instant whoever calls the tree. */
    bool no_skip; /* A Parallel above it would last if it were skipped. */
    bool no_slot; /* The same, since the compiler takes it that any slot may be skipped. */
} Limits;

typedef struct {
    Dice dice;
    Program *program;
    /* Each program favours a few types and nodes, so that they meet each other often. */
    const Type *palette[TYPE_COUNT];
    int palette_count;
    int weights[NODE_KIND_COUNT];
    int effects; /* The chance in 100 that an expression may call the host or read the clock. */
    int node_count;
    bool forked; /* A steady program has its large Parallel. */
    /* Of the tree being made: */
    Tree *tree;
    const Variable *scope[MAX_GLOBALS + MAX_LOCALS + 2 * MAX_PORTS + MAX_INLINE_DEPTH];
    int scope_count;
    int room; /* For more nodes. */
    Limits limits;
} Generator;

/* The tree that is being made. */
bool is_concurrent(const Generator *g);
const Type *pick_type(Generator *g);
/* NULL if there is none. `type` NULL takes any. */
const Variable *pick_variable(Generator *g, const Type *type, bool writable);
const Host *pick_host(Generator *g, HostKind kind, const Type *returns);
Value pick_constant(Generator *g, const Type *type);

Expr *literal_expr(Value value);
Expr *variable_expr(const Variable *variable);
/* An expression whose type is plain from itself. */
Expr *generate_expr(Generator *g, const Type *type);
Expr *generate_test(Generator *g);
/* A literal, an expression or an interpolation. */
Expr *generate_port(Generator *g, const Type *type);
/* Small values, since they count rounds and seconds. */
Expr *generate_count(Generator *g, int least, int most);
Expr *generate_seconds(Generator *g);
/* A test that can read the event's fields too. */
Expr *generate_event_test(Generator *g, const Event *event);
Expr *generate_weights(Generator *g, int count);
Expr *generate_score(Generator *g);
/* An entity or a group's number. */
Expr *generate_receiver(Generator *g);
/* A tree that is known only when the program runs. */
Expr *generate_tree_value(Generator *g);
Assignment *generate_code(Generator *g);

/* ---- Nodes ---- */

typedef struct {
    const Node *parent;
    int depth;
} Place;

Node *generate_root(Generator *g);
Node *generate_node(Generator *g, Place place);
Node *new_node(Generator *g, NodeKind kind);
Attribute *add(Node *node, const char *name);
/* NULL stands for leaving the attribute off. */
void add_word(Node *node, const char *name, const char *word);
/* These return true, so that a make_<name>() can end with them. */
bool add_children(Generator *g, Node *node, int depth, int least, int most);
bool add_child(Generator *g, Node *node, Place place);
bool add_child_within(Generator *g, Node *node, Place place, Limits limits);
void add_arguments(Generator *g, Node *node, const Ports *ports);
/* The event of a WaitFor or Transition, with its test and the fields that it stores. */
void add_awaited_event(Generator *g, Node *node);

/* Each fills in a node, or returns false if that kind may not stand there. */
#define X(id, name, tag) bool make_##name(Generator *g, Node *node, Place place);
NODES(X) /* NOLINT(readability-redundant-declaration) */
#undef X
