/* What can be edited about a node or a declaration, as a list of fields. */
#pragma once

#include "model/catalog.h"
#include "model/commands.h"
#include "model/literals.h"
#include "model/scope.h"

typedef enum {
    BW_FIELD_TEXT,       /* For people. */
    BW_FIELD_NAME,       /* For the compiler, but no expression. */
    BW_FIELD_SETTING,    /* Only what its control can give. */
    BW_FIELD_INITIAL,    /* A literal, or an {expression} that reads nothing. */
    BW_FIELD_PORT,       /* A literal or an {expression}. */
    BW_FIELD_TARGET,     /* A {variable} that the node writes. */
    BW_FIELD_EXPRESSION, /* Without braces. */
    BW_FIELD_CODE,       /* Assignments. */
    BW_FIELD_HEADING,    /* Starts the fields of a port or variable. */
} BwFieldKind;

/* What it points to belongs to the form's unit, but for `input` and `words`. */
typedef struct {
    BwFieldKind kind;
    BwScope scope;
    const BwElement *element;
    const char *attribute;
    const BwElement *member; /* Of the form's `members`, the one that it is for, or NULL. */
    const char *help;        /* Or NULL. */
    const BwType *type;      /* NULL for any, or none. */
    BwInput *input;
    GPtrArray *words; /* char *: more that it takes, such as "forever" or paths. Never NULL. */
    gboolean required;
    gboolean keeps_empty;   /* Emptying it leaves the attribute in place. */
    gboolean any_list;      /* Every list fits, whatever `type` is. */
    gboolean names_subject; /* An event or tree, whose ports are further fields. */
} BwField;

typedef struct {
    const char *title;
    const char *help; /* Or NULL. */
    GPtrArray *fields;
    const char *const *parts; /* The tags that can be declared inside it. Ends with NULL. */
    /* BwElement: what declares each of its ports and variables. A generated file may have too many
       for fields, so only a page of them has any, from `first` on. */
    GPtrArray *members;
    guint first;
} BwForm;

#define BW_FORM_PAGE 40

/* Valid as long as the unit is. */
BwForm *bw_form_new(BwUnit *unit, const BwElement *element);
/* With the page that holds the member at this position, or else the last. */
BwForm *bw_form_new_at(BwUnit *unit, const BwElement *element, guint position);
/* The member of that name, or else the first with it in its name in any case, or NULL. */
const BwElement *bw_form_find_member(const BwForm *form, const char *name);
void bw_form_free(BwForm *form);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwForm, bw_form_free)

/* Never NULL. */
const char *bw_field_value(const BwField *field);
BwCommand *bw_field_edit(const BwField *field, const char *text);
/* Takes the attribute away, so that its default holds. */
BwCommand *bw_field_clear(const BwField *field);

/* BwVariable: those that can be the field's whole value. */
GPtrArray *bw_field_variables(const BwField *field);
/* The value that names the variable. */
char *bw_field_spell_variable(const BwField *field, const char *name);
/* What a new variable for the field would be called, or NULL if it can have none. */
char *bw_field_new_variable_name(const BwField *field);
/* Declares that variable in the tree or for the agent, and uses it. It starts at the fixed value
   that the field had. */
BwCommand *bw_field_new_variable(const BwField *field, gboolean in_tree);

/* Whether the problem is about this field. */
gboolean bw_field_has_problem(const BwField *field, const BwDiagnostic *problem);
/* The bytes of its value at which such a problem points. Both are 0 if it points at none. */
void bw_field_locate_problem(const BwField *field, const BwDiagnostic *problem, guint *start,
                             guint *end);

/* What to call a declaration with this tag: "Variable", "Input". */
const char *bw_declaration_noun(const char *tag);
/* For a button that adds one of the `parts` of the form of `owner`. Has a mnemonic. */
const char *bw_part_add_label(const BwElement *owner, const char *tag);
