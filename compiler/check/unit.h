/* A unit is a source file with all that it imports, checked and typed. It exists even when the
   source has errors, and then holds whatever could be understood. All that it hands out lives as
   long as it does. */
#pragma once

#include "document/diagnostics.h"
#include "language/language.h"
#include "nodes/kinds.h"

#include <brickwork/debug.h>
#include <core/types.h>

typedef struct BwUnit BwUnit;
typedef struct BwExpr BwExpr;
typedef struct BwFile BwFile;
typedef struct BwNode BwNode;
typedef struct BwDeclaration BwDeclaration;

/* Loops over a GPtrArray. */
#define BW_EACH(Type, item, array)                                                                 \
    for (Type * item, **item##_at = (Type **)(array)->pdata;                                       \
         (array)->len > 0 && item##_at < (Type **)(array)->pdata + (array)->len &&                 \
         (item = *item##_at, TRUE);                                                                \
         item##_at++)

/* Two types are the same if their pointers are. NULL stands for one that had an error. */
typedef struct BwType {
    bw_type_kind kind;
    const char *name;             /* As the source spells it: "float", "Mood", "vec3[]". */
    const struct BwType *element; /* Of a list. */
    GPtrArray *values;            /* Of an enum: const char *. */
} BwType;

typedef enum {
    BW_STORAGE_TREE,
    BW_STORAGE_AGENT,
    BW_STORAGE_GROUP,
    BW_STORAGE_WORLD,
    BW_STORAGE_IN,
    BW_STORAGE_OUT,
    BW_STORAGE_INOUT,
    BW_STORAGE_STATE,
} BwStorage;

/* A variable, a port, a field of an event, or a host node's state. */
typedef struct {
    const char *name;
    BwDoc doc;
    const BwElement *element;
    const BwType *type;
    BwStorage storage;
    BwExpr *initial;  /* The constant in `value` or `default`, or NULL. */
    gboolean keep;    /* State that outlasts a run of its node. */
    gboolean host;    /* The game reads or writes it. */
    gboolean is_item; /* The parameter of an inline function. */
} BwVariable;

typedef enum {
    BW_DECLARED_TYPE, /* An enum or a handle. */
    BW_DECLARED_VARIABLE,
    BW_DECLARED_HOST,
    BW_DECLARED_EVENT,
    BW_DECLARED_TREE,
    BW_DECLARED_ENTITY_TYPE,
} BwDeclarationKind;

struct BwDeclaration {
    BwDeclarationKind kind;
    const char *name;
    BwDoc doc;
    const BwElement *element;
    BwFile *file;
    const BwType *type;   /* A type itself, or what a function returns. */
    BwVariable *variable; /* Of a variable. */
    struct BwEntityType *entity_type;
    GPtrArray *ports; /* BwVariable: ports or fields, then state. Never NULL. */
    bw_host_kind host;
    gboolean concurrent;
    gboolean built_in; /* A module declares it. */
    gboolean optional; /* It is left out of the program unless it is `used`. */
    gboolean used;
    gboolean open; /* An entity type whose reading has begun. */
    /* Of a tree: */
    GPtrArray *variables; /* BwVariable. Never NULL. */
    GPtrArray *nodes;     /* BwNode, depth first. Never NULL. */
    BwNode *root;         /* NULL if it has none. */
    BwDeclaration *event; /* What an event tree handles. */
    gboolean enabled;     /* Whether it does so from the start. */
    GPtrArray *slots;     /* BwNode, in the order in which a call's children fill them. */
};

struct BwNode {
    const BwElement *element;
    const char *id;   /* Its _id, or one derived from its place. */
    const char *name; /* Its tag, or its _node. */
    /* One of these two is set, or neither if the name is unknown. */
    const BwNodeKind *kind;
    BwDeclaration *callee;
    BwDeclaration *tree;
    BwNode *parent;
    GPtrArray *children; /* BwNode, without the disabled ones. */
    BwExpr **arguments;  /* One for each parameter or port; NULL where absent. */
    guint index, end;    /* It and its descendants, counted depth first within the tree. */
    /* The event or tree that a built-in names, and an argument for each of its fields or ports. */
    BwDeclaration *subject;
    BwExpr **fields;
    BwNode *target;   /* The state that a transition goes to. */
    gboolean lingers; /* It can report running even if all that fills slots cannot. */
    gboolean instant; /* It stands where nothing may last. */
    gboolean lasts;   /* It can report running. */
    gboolean skips;   /* It can report skipped. */
};

typedef enum {
    BW_STEP_MOCK,
    BW_STEP_TICK,
    BW_STEP_SET,
    BW_STEP_EXPECT,
    BW_STEP_RAISE,
    BW_STEP_SWITCH,
} BwStepKind;

/* What an element of a test says of a port or field. */
typedef struct {
    guint index;
    const BwVariable *port;
    BwExpr *constant; /* NULL for self. */
} BwPortValue;

/* A <writes>, <called> or <raised>. */
typedef struct {
    const BwElement *element;
    BwDeclaration *subject; /* A host node or an event. */
    GPtrArray *values;      /* BwPortValue */
} BwPortValues;

/* As tests spell them, from BW_FAULT_DIVISION on, and ending with NULL. */
extern const char *const bw_fault_names[];

typedef struct {
    BwStepKind kind;
    const BwElement *element;
    /* mock */
    BwDeclaration *host;
    GPtrArray *writes; /* BwPortValues, one for each call. */
    guint result_count;
    bw_status *results; /* NULL for a function, */
    GPtrArray *values;  /* which has constants (BwExpr) instead: see bw_constant_value(). */
    /* tick */
    guint count;
    bw_status status;   /* BW_IDLE if it is not checked. */
    const char *calls;  /* Entries with one space between them; NULL if not checked. */
    const char *events; /* The same. */
    gboolean checks_faults;
    guint faults;        /* A bit for each bw_fault_kind. */
    GPtrArray *expected; /* BwPortValues: calls and events, in their order. */
    /* set, expect and raise run as this probe of the program (core/probe.h). */
    guint probe;
    BwExpr *expr;
    /* switch */
    const char *brick;
    gboolean on;
} BwStep;

typedef struct {
    const char *name;
    const BwElement *element;
    BwDeclaration *tree;
    const char *entity; /* In a level: the id of the one that runs the tree, or NULL. */
    double dt;
    GPtrArray *steps; /* BwStep */
    /* A test of a recording has no tree and no steps. Its paths are as written. */
    const char *recording, *source;
    gint64 until;
} BwTest;

/* Never NULL. Both also take BehaviorTree.CPP's format. */
BwUnit *bw_unit_load(const char *path, BwDiagnostics *diagnostics);
BwUnit *bw_unit_new(BwDocument *document, BwDiagnostics *diagnostics);

/* Stands in for the disk: `find` lends the document to import for a file, or else `read` lends its
   bytes. If both return NULL, it is read. They are given what bw_real_path() gives, and may
   themselves be NULL. */
typedef struct {
    BwDocument *(*find)(const char *real_path, gpointer user);
    gpointer user;
    GBytes *(*read)(const char *real_path, gpointer user);
} BwLoader;

BwUnit *bw_unit_new_with_loader(BwDocument *document, BwLoader loader, BwDiagnostics *diagnostics);
/* Absolute, with links followed as far as the file exists. */
char *bw_real_path(const char *path);

/* For a brick, with the dynamic ones at the paths in `with`, which ends with NULL and may be NULL.
 */
BwUnit *bw_unit_new_with_bricks(BwDocument *document, const char *const *with, BwLoader loader,
                                BwDiagnostics *diagnostics);

void bw_unit_free(BwUnit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwUnit, bw_unit_free)

gboolean bw_unit_has_errors(const BwUnit *unit);
/* Whether its files have too many nodes or entities together, so that none was checked. */
gboolean bw_unit_is_overfull(const BwUnit *unit);
/* The main file in our format, or NULL if it could not be read. */
BwDocument *bw_unit_document(const BwUnit *unit);
/* const char *: the path of every file that was read. */
const GPtrArray *bw_unit_paths(const BwUnit *unit);
/* BwDeclaration, from all files. */
const GPtrArray *bw_unit_declarations(const BwUnit *unit);
/* BwTest, of the main file alone. */
const GPtrArray *bw_unit_tests(const BwUnit *unit);
/* A tree or a host node; NULL if there is none. */
BwDeclaration *bw_unit_find_node(const BwUnit *unit, const char *name);
/* The tree that runs when none is named, or NULL. */
BwDeclaration *bw_unit_main_tree(const BwUnit *unit);
/* NULL for an element that is no node, or is disabled or loose. */
BwNode *bw_unit_node_for_element(const BwUnit *unit, const BwElement *element);

/* A constant as the host would pass it. What it points to belongs to the unit. */
bw_value bw_constant_value(BwUnit *unit, const BwExpr *constant, const bw_world *world);
/* Reads text from outside the source as a literal in a port. NULL, with the reason in `error`, if
   it is none of that variable's type. */
BwExpr *bw_unit_read_literal(BwUnit *unit, const BwVariable *variable, const char *text,
                             GError **error);
/* A host node's or an event's signature, as bw_binding wants it. */
char *bw_declaration_signature(const BwDeclaration *declaration);
/* Whether an element under <tree> is a node rather than a declaration or <loose>. */
gboolean bw_element_is_node(const BwElement *element);
/* Whether the document holds a brick. */
gboolean bw_document_is_brick(const BwDocument *document);
/* Whether the document is the declarations of a module, which no one can edit. */
gboolean bw_document_is_module(const BwDocument *document);
BwDoc bw_element_doc(const BwElement *element);
/* Whether its _disabled is true. */
gboolean bw_element_is_disabled(const BwElement *element);
/* A node's ports as written, on one line: `test="hp < 25" abort="both"`. */
char *bw_element_summary(const BwElement *element);
