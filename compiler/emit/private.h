/* The tables of a program while it is being made. */
#pragma once

#include "check/checker.h"
#include "emit/compile.h"
#include "emit/emitter.h"
#include "modules/modules.h"

/* Rows that are already encoded. */
typedef struct {
    GByteArray *bytes;
    guint count;
} BwRows;

typedef struct {
    GByteArray *bytes;
    guint count;
    GArray *entries; /* guint: where each starts. */
} BwCodeRows;

struct BwEmitter {
    BwUnit *unit;
    BwCompileFlags flags;
    gboolean draws;
    GByteArray *strings;
    BwRows types, registers, variables, hosts, events, ports, slots, trees, nodes, sites, entries;
    BwCodeRows fast, traced;
    GByteArray *called;   /* By tree. */
    guint argument_count; /* Of all sites. */
    GHashTable *string_offsets, *constant_indexes;
    GHashTable *indexes; /* Of types and declarations, plus 1. */
    GHashTable *places;  /* A variable, to its operand. */
    GHashTable *paths;   /* A document, to its path as the program has it. */
    guint *probes;

    /* Of the tree that is being emitted: */
    BwDeclaration *tree;
    BwNode *node;
    BwPlan *plans;
    guint first_slot, first_site;
    guint64 slot_words;
    GArray *code;         /* bw_plain, with labels for targets. */
    GArray *labels;       /* guint: where each is bound. */
    GByteArray *used;     /* By label. */
    GArray *entry_labels; /* BwLabel */
    GHashTable *temporaries, *held;
    guint round; /* Counts expressions, to tell which temporaries are free. */
    gboolean watching;
    gboolean telling; /* The tracer is to hear what expressions read. */
};

#define BW_UNBOUND G_MAXUINT

/* encode.c */
guint bw_string_offset(BwEmitter *emitter, const char *text);
void bw_put_string(BwEmitter *emitter, GByteArray *bytes, const char *text);
void bw_put_field(BwEmitter *emitter, BwRows *rows, const char *name, const BwType *type,
                  bw_field_use use, const BwExpr *initial, guint owner);
guint bw_type_index(BwEmitter *emitter, const BwType *type);

void bw_put_declarations(BwEmitter *emitter);
void bw_put_node(BwEmitter *emitter, const BwNode *node);
GBytes *bw_put_together(BwEmitter *emitter);

/* optimize.c: appends the tree's code, without what cannot be reached. Unless `traced`, also
   without trace marks and the jumps and PASSes that do nothing. */
void bw_finish_code(const BwEmitter *emitter, gboolean traced, BwCodeRows *out);

/* expressions.c: for the parts of an expression that is under way. */
BwOperand bw_emit_part(BwEmitter *emitter, BwExpr *expr, BwLabel fault);
void bw_emit_part_test(BwEmitter *emitter, BwExpr *expr, BwLabel yes, BwLabel no, BwLabel fault);

/* facts.c */
/* `expr` is a variable or a host function's call. */
void bw_emit_read(BwEmitter *emitter, const BwExpr *expr, BwOperand place, BwOperand value);
/* If anything leads to `from`, binds it to code that says `status` of `expr` and goes on. */
void bw_emit_said(BwEmitter *emitter, BwLabel from, bw_opcode opcode, const BwExpr *expr,
                  bw_status status, BwLabel to);
void bw_emit_clauses(BwEmitter *emitter, BwExpr *test, BwLabel yes, BwLabel no, BwLabel fault);

/* loops.c */
BwOperand bw_emit_loop(BwEmitter *emitter, BwExpr *expr, BwLabel fault);

/* flow.c */
void bw_plan_tree(BwEmitter *emitter);
