/* Expressions as they are written, before names and types mean anything. */
#pragma once

#include "check/checker.h"

typedef enum {
    BW_TOKEN_END,
    BW_TOKEN_ERROR, /* Already reported. */
    BW_TOKEN_NUMBER,
    BW_TOKEN_STRING,
    BW_TOKEN_NAME,
    BW_TOKEN_SYMBOL, /* An operator, punctuation or a keyword. */
} BwTokenKind;

typedef struct {
    BwTokenKind kind;
    const char *text; /* Without quotes or escapes. */
    gssize at, end;
} BwToken;

/* The token that starts at or after byte `at` of the spot's attribute. */
BwToken bw_next_token(const BwSpot *spot, gssize at);

typedef enum {
    BW_SYNTAX_NUMBER,
    BW_SYNTAX_STRING,
    BW_SYNTAX_NAME,
    BW_SYNTAX_KEYWORD, /* true, false, none, self */
    BW_SYNTAX_LIST,
    BW_SYNTAX_CALL,     /* Of the function `text`. */
    BW_SYNTAX_OPERATOR, /* With "not", "and", "or" and "?" for all their spellings. */
    BW_SYNTAX_MEMBER,
    BW_SYNTAX_INDEX,
    BW_SYNTAX_INLINE, /* `text` => its part. */
    BW_SYNTAX_ASSIGN, /* With the operator `text`, such as "+=". */
} BwSyntaxKind;

typedef struct BwSyntax {
    BwSyntaxKind kind;
    const char *text;
    gssize at;       /* Of its operator or name. */
    gssize start;    /* Of the whole. */
    gssize from, to; /* The same with the brackets around its parts, and its end. */
    struct BwSyntax **parts;
    guint count, height;
} BwSyntax;

/* parser.c. These give NULL after an error. */
/* From byte `at` to the end; or, with `end`, to a closing brace, past which *end then points. */
BwSyntax *bw_parse_expression(const BwSpot *spot, gssize at, gssize *end);
/* A BW_SYNTAX_LIST of assignments. */
BwSyntax *bw_parse_code(const BwSpot *spot);

/* typing.c. `hint` is what the context would like, which gives none, [] and enum values a type. */
BwExpr *bw_type_syntax(const BwSpot *outer, const BwSyntax *syntax, const BwType *hint);
/* Converts an int to a float, and reports any other difference. */
BwExpr *bw_coerce(const BwSpot *spot, gssize at, BwExpr *expr, const BwType *type);
BwExpr *bw_type_as(const BwSpot *spot, const BwSyntax *syntax, const BwType *type);
/* Whether its type may depend on a hint. */
gboolean bw_syntax_is_open(const BwSpot *spot, const BwSyntax *syntax);
/* 0 to 2 for x, y and z; -1 after an error. */
gint bw_type_axis(const BwSpot *spot, const BwSyntax *member, const BwType *of);
gboolean bw_check_indexable(const BwSpot *spot, const BwSyntax *index, const BwType *of);

/* functions.c */
BwExpr *bw_type_call(const BwSpot *spot, const BwSyntax *call, const BwType *hint);
BwDiagnostic *bw_refuse_count(const BwSpot *spot, const BwSyntax *call, guint wanted);
/* Picks the built-in `name` for these parts. Those that are set in `typed` are not typed again. */
BwExpr *bw_type_builtin(const BwSpot *spot, const BwSyntax *syntax, const char *name,
                        BwExpr **typed, const BwType *hint);

/* forms.c: the built-ins that are more than one row of the VM's table. */
/* Whether the call is meant for one of them. */
gboolean bw_is_form(const BwSyntax *call, const char *name);
BwExpr *bw_type_form(const BwSpot *spot, const BwSyntax *call, const char *name,
                     const BwType *hint);

/* assignment.c */
BwExpr *bw_type_code(const BwSpot *spot, const BwSyntax *code);
