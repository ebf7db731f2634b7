/* What the importer knows of a set of BehaviorTree.CPP files. The stages in import.c fill it in
   one after another. The project owns all that is in it. */
#pragma once

#include "import/literal.h"

#include <glib/gi18n-lib.h>

typedef struct BtBuiltin BtBuiltin;
typedef struct BtNearby BtNearby;
typedef struct BtScript BtScript;
typedef struct BtNode BtNode;

typedef struct {
    BwDocument *document;
    int version;        /* 3 or 4: stated, or judged from what the file uses. */
    gboolean assumed;   /* Nothing shows its version. */
    const char *folder; /* Where the search for its missing subtrees starts. */
    gboolean nearby;    /* Found by that search, and so used only in part. */
} BtFile;

typedef enum {
    BT_GUESS,
    BT_IN,
    BT_OUT,
    BT_INOUT,
} BtDirection;

/* An entry of a tree's blackboard. It becomes a variable or a port. */
typedef struct BtKey {
    BtSlot slot;          /* With the entry's own name. */
    const char *name;     /* Ours. */
    const char *doc;      /* Or NULL. */
    const char *initial;  /* A literal, or NULL. */
    struct BtKey *global; /* The variable at the top of the file that it stands for, or NULL. */
    gboolean written;
    gboolean bound; /* Named by anything but a script that reads it. */
    gboolean is_port;
    gboolean is_output; /* A model says so. */
    gboolean is_constant;
} BtKey;

/* What an attribute holds: an entry, a literal, or with neither, nothing. */
typedef struct {
    BtKey *key;
    const char *text;
} BtValue;

/* A port of a host node, or of a model. */
typedef struct {
    BtSlot slot;
    const char *name; /* Ours. */
    const char *doc;
    const char *fallback; /* The model's default, or NULL. */
    BtDirection direction;
    gboolean takes_literals;
} BtPort;

/* An entry of <TreeNodesModel>, or a node that is used without one. */
typedef struct {
    const char *id;
    const char *name; /* Ours. */
    const BwElement *element;
    const BtFile *file;
    GPtrArray *ports;
    GHashTable *ports_by_name;
    GPtrArray *bound_ports; /* Those whose default is an {entry}. */
    gboolean is_model, is_subtree, is_condition, is_control;
    gboolean used;
    gboolean stubbed; /* It stands in for a subtree. */
} BtHost;

/* Names that must differ. */
typedef struct {
    GHashTable *taken; /* To the next number to try after the name. */
} BtNames;

typedef struct {
    const char *id;
    const char *name; /* Ours. */
    const BwElement *element;
    const BtFile *file;
    const BtHost *model; /* Or NULL. */
    BtNode *root;
    GPtrArray *keys;
    GHashTable *keys_by_name;
    GPtrArray *calls; /* BtNode: its subtrees. */
    BtNames names;
    gboolean called;
    gboolean watched; /* Some caller ticks other nodes again while it runs. */
    enum {
        BT_UNSEEN,
        BT_OPEN,
        BT_LINKED
    } state;
} BtTree;

/* A host's port or a subtree's entry, with what a node gives it. */
typedef struct {
    BtPort *port;
    BtKey *inner;
    BtValue value;
} BtArgument;

/* In the order in which BehaviorTree.CPP tests them. */
typedef enum {
    BT_FAILURE_IF,
    BT_SUCCESS_IF,
    BT_SKIP_IF,
    BT_WHILE,
    BT_ON_HALTED,
    BT_ON_SUCCESS,
    BT_ON_FAILURE,
    BT_POST,
    BT_HOOK_COUNT,
} BtHook;

typedef enum {
    BT_SHARE_NOTHING,
    BT_SHARE_PUBLIC, /* All entries that do not start with "_". */
    BT_SHARE_ALL,
} BtSharing;

struct BtNode {
    const BwElement *element;
    /* One of these three is set. */
    const BtBuiltin *builtin;
    BtHost *host;
    BtTree *callee;
    BtNode **children;
    guint child_count;
    GPtrArray *arguments; /* BtArgument, or NULL: of a host node or a subtree. */
    BtValue *values;      /* Of a built-in: one for each of its ports. */
    BtScript *script;     /* Of a built-in. */
    BtScript **hooks;     /* By BtHook; NULL if it has none at all. */
    BtSharing sharing;
    gboolean skips;        /* It may report skipped. */
    gboolean skips_inside; /* It may do so after its pre-conditions have let it start. */
};

typedef struct {
    BwDiagnostics *diagnostics;
    gboolean failed;
    gsize budget; /* Ports that remapping and defaults may still add. */
    BtTypes *types;
    BtNearby *nearby;
    GPtrArray *files;
    GPtrArray *trees;
    GHashTable *trees_by_id;
    BtTree *main;
    GPtrArray *order; /* The trees, each after those that it calls. */
    GPtrArray *hosts;
    GHashTable *models, *subtree_models, *leaves, *controls; /* BtHost by id. */
    GPtrArray *host_calls;                                   /* BtNode */
    BtTree *globals;                                         /* Holds only keys. */
    BtNames node_names;
    GHashTable *ignored; /* Names that a warning has said are left out. */
    GStringChunk *strings;
    GPtrArray *blocks, *lists, *tables;
} BtProject;

/* Loops over a GPtrArray that may be NULL, and may grow meanwhile. */
#define BT_EACH(Type, item, array)                                                                 \
    for (Type *item = NULL, **item##_once = &item; item##_once; item##_once = NULL)                \
        for (guint item##_index = 0; (array) && item##_index < (array)->len &&                     \
                                     (item = g_ptr_array_index(array, item##_index), TRUE);        \
             item##_index++)

BtProject *bt_project_new(BwDiagnostics *diagnostics);
void bt_project_free(BtProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BtProject, bt_project_free)

/* These last as long as the project. Tables have strings for keys. */
#define bt_new(project, Type, count) ((Type *)bt_keep(project, g_new0(Type, count)))
void *bt_keep(BtProject *project, void *block);
GPtrArray *bt_list(BtProject *project);
GHashTable *bt_table(BtProject *project);
const char *bt_format(BtProject *project, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *bt_trim(BtProject *project, const char *text);
/* The attribute, trimmed; NULL if it is absent or blank. */
const char *bt_get(BtProject *project, const BwElement *element, const char *attribute);

/* These point at the attribute if the element has it. `attribute` may be NULL. */
BwDiagnostic *bt_error(BtProject *project, const char *code, const BwElement *element,
                       const char *attribute, const char *format, ...) G_GNUC_PRINTF(5, 6);
BwDiagnostic *bt_warn(BtProject *project, const char *code, const BwElement *element,
                      const char *attribute, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Warns if `text`, which the element gives to `slot`, may be a number with a decimal comma. */
void bt_warn_of_comma(BtProject *project, const BwElement *element, const char *attribute,
                      const BtSlot *slot, const char *text);
/* Warns that something which BehaviorTree.CPP ignores is left out: once for each name. */
void bt_ignore_attribute(BtProject *project, const BwElement *element, const char *attribute);
void bt_ignore_element(BtProject *project, const BwElement *element);
/* Takes a port from the budget. FALSE, with an error the first time, once that is spent. */
gboolean bt_spend(BtProject *project, const char *name, const char *value,
                  const BwElement *element);

/* `wish` if it is free, or else that with a number. */
const char *bt_names_take(BtProject *project, BtNames *names, const char *wish);
gboolean bt_names_has(const BtNames *names, const char *name);
/* `name` if it can be an attribute, or else something like it that can. */
const char *bt_attribute_name(BtProject *project, const char *name);

BtTree *bt_tree_new(BtProject *project, const BtFile *file, const BwElement *element);
/* Finds or adds an entry. "@name" stands for the global one. */
BtKey *bt_key(BtProject *project, BtTree *tree, const char *name, const BwElement *element);
/* A variable that the conversion itself needs. */
BtKey *bt_key_add(BtProject *project, BtTree *tree, const char *wish, const BwElement *element);
/* The entry that "{name}" points to, or NULL for a literal. "{=}" gives `port`. */
const char *bt_pointer(BtProject *project, const char *text, const char *port);
/* `text` may be NULL. */
BtValue bt_value(BtProject *project, BtTree *tree, const char *text, const char *port,
                 const BwElement *element);
BtArgument *bt_node_add_argument(BtProject *project, BtNode *node, BtValue value);
