/* What the parts of the checker share. */
#pragma once

#include "check/entity_type.h"
#include "check/uses.h"

#include <glib/gi18n-lib.h>

/* What a brick may hold besides all that a source file may. */
#define BW_BRICK_TAGS "uses entity block template override delete connect disconnect"

struct BwFile {
    BwDocument *document; /* In our format. */
    guint index;          /* Each comes after its imports. */
    GPtrArray *imports;   /* BwFile */
    GHashTable *sees;     /* Itself, and all that it imports, directly or not. */
    GHashTable *ids;      /* The elements that have an _id, by it. */
    gboolean is_library;  /* It declares things for files that are not at hand. */
    gboolean is_module;
    gboolean is_brick; /* Its imports include the bricks that it uses. */
};

typedef enum {
    BW_NAMES_NODES,
    BW_NAMES_VARIABLES,
    BW_NAMES_TYPES,
    BW_NAMES_EVENTS,
    BW_NAMES_ENTITY_TYPES,
    BW_NAMES_COUNT,
} BwNames;

/* A declaration, and the files that make it alike. */
typedef struct {
    BwDeclaration *declaration;
    GPtrArray *files;
} BwEntry;

struct BwUnit {
    BwDiagnostics *diagnostics; /* Only while it is being checked. */
    guint earlier_errors;       /* Those in the list that are not its own. */
    gboolean has_errors, is_overfull;
    GPtrArray *blocks, *arrays, *tables; /* All that it owns. */
    char *room;
    gsize room_left;

    GPtrArray *documents, *files, *paths;
    BwFile *main;
    GPtrArray *declarations, *tests;
    GPtrArray *trees; /* Each after those that it calls. */
    BwDeclaration *main_tree;
    GHashTable *names[BW_NAMES_COUNT]; /* To BwEntry. */
    GHashTable *enum_values;           /* To an array of the enums that have the value. */
    GHashTable *locals;                /* A tree, to its ports and variables by name. */
    GHashTable *hazards;      /* A tree, to an element of it that a concurrent tree may not have. */
    GHashTable *nodes;        /* By element. */
    GHashTable *linked_files; /* By element. */
    GHashTable *list_types;
    BwType types[BW_TYPE_KIND_COUNT];
    GPtrArray *nothing; /* Shared by all that have no children or ports. */
    guint probe_count;
    GArray *uses; /* BwUse; NULL unless it is an index. */

    GPtrArray *entity_types;
    BwEntityType *folder_type;
    GHashTable *modules; /* A BwModule that is imported, to its data. */
    /* The files from these indexes on are there only for dynamic bricks, and for those that tests
       switch on. */
    guint first_dynamic, first_reserve;
    const struct BwComposition *composition;
    const struct BwComposition *with_reserves;
    GHashTable *remedies; /* A BwDiagnostic, to the BwIssue that knows more of it. */
};

/* The parameters of the inline functions around an expression, innermost first. */
typedef struct BwItemScope {
    BwVariable *item;
    const struct BwItemScope *outer;
} BwItemScope;

/* Where a name is looked up, and where a message points. */
typedef struct {
    BwUnit *unit;
    BwFile *file;
    BwDeclaration *tree;        /* Or NULL. */
    const BwDeclaration *event; /* Whose fields can be read here, or NULL. */
    gboolean in_test, in_expression;
    const BwElement *element;
    const BwAttribute *attribute; /* Or NULL. */
    const BwItemScope *items;     /* Or NULL. */
} BwSpot;

static inline BwSpot
bw_spot_in_expression(const BwSpot *spot)
{
    BwSpot inner = *spot;

    inner.in_expression = TRUE;
    return inner;
}

static inline BwSpot
bw_spot_at(const BwSpot *spot, const BwElement *element, const char *attribute)
{
    BwSpot moved = *spot;

    moved.element = element;
    moved.in_expression = FALSE;
    moved.attribute = attribute ? bw_element_attribute(element, attribute) : NULL;
    return moved;
}

/* unit.c: all of these belong to the unit. Memory is zeroed. */
gpointer bw_unit_allocate(BwUnit *unit, gsize size);
#define bw_unit_new0(unit, Type, count) ((Type *)bw_unit_allocate(unit, sizeof(Type) * (count)))
const char *bw_unit_copy(BwUnit *unit, const char *text, gsize length);
GPtrArray *bw_unit_array(BwUnit *unit);
GHashTable *bw_unit_table(BwUnit *unit, gboolean by_string);

/* imports.c */
BwFile *bw_add_files(BwUnit *unit, BwDocument *document, const char *const *with, BwLoader loader);
/* The file that the href of a <uses> or the brick of a <switch> has led to, or NULL. */
BwFile *bw_linked_file(const BwUnit *unit, const BwElement *element);

/* attributes.c. `at` counts bytes of the attribute's value; BW_AT_NAME is its name. */
#define BW_AT_NAME (-1)
BwDiagnostic *bw_error_at(const BwSpot *spot, gssize at, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
BwDiagnostic *bw_warning_at(const BwSpot *spot, gssize at, const char *code, const char *format,
                            ...) G_GNUC_PRINTF(4, 5);
/* "file:line", for a hint about another place. */
char *bw_describe_place(const BwElement *element);
/* Whether suggestions are still worth their cost. */
gboolean bw_wants_suggestions(const BwUnit *unit);
void bw_suggest_among(BwDiagnostic *diagnostic, const char *wrong, const char *const *names);
/* Without the spaces around it. `start` may be NULL. */
const char *bw_trim(BwUnit *unit, const char *text, gssize *start);
/* Reports attributes that are not in `known`, a list with spaces, and stray text. */
void bw_check_attributes(const BwSpot *spot, const char *known);
/* The same for one that starts with "_". */
void bw_check_own_attribute(const BwSpot *spot);
gboolean bw_is_foreign_attribute(const char *name);
void bw_check_no_text(const BwSpot *spot);
void bw_check_no_children(const BwSpot *spot);
/* Trimmed. NULL, with an error, if it is absent or empty. */
const char *bw_require_attribute(const BwSpot *spot, const char *name);
gboolean bw_read_flag(const BwSpot *spot, const char *name);
/* The position of the spot's value in `choices`, or -1. */
gint bw_find_choice(const BwSpot *spot, const char *const *choices);
/* The same with an error; 0 if the attribute is absent. */
gint bw_read_choice(const BwSpot *spot, const char *const *choices);

/* Whether `name` is in `list`, which has spaces between its names. */
gboolean bw_is_listed(const char *list, const char *name);

/* scope.c. Finding is silent, and requiring reports what it cannot find. */
BwDeclaration *bw_find_declared(const BwSpot *spot, BwNames names, const char *name);
/* The entry that holds the declaration. */
const BwEntry *bw_entry_of(const BwUnit *unit, BwNames names, const BwDeclaration *declaration);
BwVariable *bw_find_variable(const BwSpot *spot, const char *name);
BwVariable *bw_require_variable(const BwSpot *spot, gssize at, const char *name);
/* The declaration that the spot's attribute `name` names. */
BwDeclaration *bw_require_declared(const BwSpot *spot, const char *attribute,
                                   BwDeclarationKind kind);
/* Hints at a file that is not imported, or at a name like it in `names` or `more`. */
void bw_hint_unknown(const BwSpot *spot, BwDiagnostic *diagnostic, BwNames names, const char *name,
                     const GPtrArray *more);
/* Reports a variable that the tree may not write. */
gboolean bw_check_write(const BwSpot *spot, gssize at, const BwVariable *variable);
/* Notes something that no concurrent tree may do, and returns whether this is one. */
gboolean bw_note_hazard(const BwSpot *spot);
/* Notes a use of a host node, for the rules of concurrent trees. */
void bw_note_host_use(const BwSpot *spot, const BwDeclaration *host);

/* types.c */
void bw_init_types(BwUnit *unit);
const BwType *bw_read_type(const BwSpot *spot, const char *attribute);
gint bw_enum_position(const BwType *type, const char *value);
/* NULL, with an error, for lists that nest too deeply. */
const BwType *bw_list_type(const BwSpot *spot, gssize at, const BwType *element);

/* declarations.c */
void bw_check_declarations(BwUnit *unit);
/* Enters it under its name, or reports that the name is taken. */
void bw_enter_declaration(const BwSpot *spot, BwNames names, BwDeclaration *declaration);
void bw_report_duplicate(const BwSpot *spot, const char *name, const BwElement *first);

/* entity_type.c */
void bw_check_entity_types(BwUnit *unit);
/* The type that the spot's attribute names. NULL, with an error, if there is none. */
const BwEntityType *bw_require_entity_type(const BwSpot *spot);
/* The spot's attribute as a value of a property that holds no entities. NULL after an error. */
BwExpr *bw_read_property_value(const BwSpot *spot, const BwProperty *property);

/* bricks/compose.c. Issues are the diagnostics from `first` on that lie in a brick. */
void bw_compose_unit(BwUnit *unit);
void bw_gather_issues(BwUnit *unit, guint first);

/* renames.c: reads the `was` of declarations. */
void bw_check_renamed_values(const BwSpot *spot, const BwType *type);
void bw_encode_renames(const BwUnit *unit, GByteArray *section);

/* signals.c: declares the events that the <event>s and <input>s of types stand for. */
void bw_declare_signals(BwUnit *unit);

/* literal.c and port.c read the spot's attribute. All give NULL after an error, or for no type. */
BwExpr *bw_read_literal(const BwSpot *spot, const char *text, gssize at, const BwType *type);
gboolean bw_read_decimal(const BwSpot *spot, const char *text, gssize at, double *out);
gboolean bw_is_braced(const BwSpot *spot);
BwExpr *bw_read_value(const BwSpot *spot, const BwType *type);
BwExpr *bw_read_constant(const BwSpot *spot, const BwType *type);
/* A {expression}, or a list in brackets, whose type is only hinted at. */
BwExpr *bw_read_any_value(const BwSpot *spot, const BwType *hint);
BwExpr *bw_read_seconds(const BwSpot *spot);
/* A {variable} to write. `type` may be NULL for any. */
BwExpr *bw_read_target(const BwSpot *spot, const BwType *type);
/* Without braces. `type` may be NULL for any. */
BwExpr *bw_read_expression(const BwSpot *spot, const BwType *type);
BwExpr *bw_read_code(const BwSpot *spot);

/* arguments.c */
typedef enum {
    BW_ARGUMENTS_BOUND,  /* As for a call. */
    BW_ARGUMENTS_COPIED, /* Values for all that the callee reads; defaults where left off. */
    BW_ARGUMENTS_STORED, /* Variables for any of an event's fields. */
} BwArguments;

/* An argument for each of the callee's ports. Attributes that are not ports, and that are not
   set in `taken` (which may be NULL), are errors. */
BwExpr **bw_read_arguments(const BwSpot *spot, const BwDeclaration *callee, BwArguments how,
                           gboolean *taken);
/* The attribute for one of our own parameters beside the fields of `subject`, if any. */
BwSpot bw_spot_of_param(const BwSpot *spot, const char *name, const BwDeclaration *subject);
/* Reads the parameters of a built-in node, and the arguments for its subject. */
void bw_read_params(const BwSpot *spot, BwNode *node);

/* uses.c. Does nothing unless the unit is an index. Outside an expression, the name is looked
   for from `at` on. */
void bw_note_use(const BwSpot *spot, gssize at, const BwElement *declaration, const char *name,
                 gboolean is_value, BwUseKind kind);
/* NULL for a built-in type. */
const BwElement *bw_type_element(const BwUnit *unit, const BwType *type);
void bw_gather_uses(BwUnit *unit);

/* tree.c, calls.c, tests.c */
void bw_check_tree(BwUnit *unit, BwDeclaration *tree);
void bw_check_child_count(const BwSpot *spot, const BwNode *node, guint least, guint most);
void bw_check_calls(BwUnit *unit);
void bw_check_tests(BwUnit *unit);
