/* Typed expressions, as the checker hands them to the emitter. */
#pragma once

#include "check/unit.h"

#include <core/format.h>

typedef enum {
    BW_EXPR_CONSTANT,
    BW_EXPR_LIST,
    BW_EXPR_VARIABLE,
    BW_EXPR_APPLY,
    BW_EXPR_HOST_CALL,
    BW_EXPR_COMPARE,
    BW_EXPR_AND,
    BW_EXPR_OR,
    BW_EXPR_NOT,
    BW_EXPR_CHOICE,
    BW_EXPR_HELD, /* Its operand, evaluated where it first appears and remembered after. */
    BW_EXPR_LOOP, /* A list, what to evaluate for each item, and the origin of a NEAREST. */
    /* These have no type. */
    BW_EXPR_ASSIGN,
    BW_EXPR_RAISE,
    BW_EXPR_BLOCK,
} BwExprKind;

typedef enum {
    BW_EQUAL,
    BW_NOT_EQUAL,
    BW_LESS,
    BW_LESS_EQUAL,
    BW_GREATER,
    BW_GREATER_EQUAL,
} BwComparison;

typedef enum {
    BW_LOOP_FILTER,
    BW_LOOP_MAP,
    BW_LOOP_ANY,
    BW_LOOP_ALL,
    BW_LOOP_COUNT,
    BW_LOOP_FIRST,
    BW_LOOP_BEST,
    BW_LOOP_NEAREST,
    BW_LOOP_SORT,
} BwLoopKind;

struct BwExpr {
    BwExprKind kind;
    const BwType *type;
    BwExpr **operands;
    guint count;
    gboolean unrepeatable; /* It calls the host or draws a random number. */
    guint source_length;
    const char *source; /* As it is written, in its attribute; or NULL. */
    union {
        bw_word words[BW_MAX_VALUE_WORDS];
        const char *text;           /* A constant string, or a tree's name ("" for none). */
        BwVariable *variable;       /* Read or assigned. */
        bw_function function;       /* Applied. */
        BwDeclaration *declaration; /* Called or raised. */
        BwComparison comparison;
        struct {
            BwLoopKind kind;
            BwVariable *item;
        } loop;
    };
};

/* NULL if an operand is, as after an error. */
BwExpr *bw_expr_new(BwUnit *unit, BwExprKind kind, const BwType *type, BwExpr *const *operands,
                    guint count);
BwExpr *bw_expr_apply(BwUnit *unit, bw_function function, const BwType *type,
                      BwExpr *const *operands, guint count);
BwExpr *bw_expr_zero(BwUnit *unit, const BwType *type);
BwExpr *bw_expr_word(BwUnit *unit, const BwType *type, bw_word word);
BwExpr *bw_expr_text(BwUnit *unit, const BwType *type, const char *text);
BwExpr *bw_expr_variable(BwUnit *unit, BwVariable *variable);

/* A constant, or a list of them. */
gboolean bw_expr_is_constant(const BwExpr *expr);
/* Computes what can be known now, and leaves what would fault. */
BwExpr *bw_expr_fold(BwUnit *unit, BwExpr *expr);

/* Any kind but enum, handle and list. */
const BwType *bw_unit_type(const BwUnit *unit, bw_type_kind kind);
const BwType *bw_unit_list_of(BwUnit *unit, const BwType *element);
