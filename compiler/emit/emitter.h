/* What a node needs in order to write its code.

   A node's code has two ways in, to start and to resume, and a way out for each result. It ends
   in a jump, and all jumps go forward but for AGAIN. */
#pragma once

#include "check/expression.h"

typedef struct BwEmitter BwEmitter;
typedef guint32 BwLabel;
typedef guint32 BwOperand; /* 0 is none. */

typedef struct {
    BwLabel success, failure, running, skipped;
} BwExits;

typedef struct {
    BwLabel start, resume;
    BwExits to;
} BwFlow;

/* What is known of a node of the tree that is being emitted. */
typedef struct {
    BwLabel start, resume;
    bw_role role;
    guint halt_entry, listen_entry, fill_entry; /* Plus 1, or 0. */
    guint site;                                 /* Its own, among those of the tree. */
    /* The nearest siblings that last, counting the node itself. */
    BwNode *lasting_from, *lasting_up_to;
    /* For a node to share with its parent. */
    BwLabel shortcut;
    BwOperand memory, outcome;
} BwPlan;

/* ---- emitter.c ---- */

BwLabel bw_label(BwEmitter *emitter);
void bw_bind(BwEmitter *emitter, BwLabel label);
void bw_emit(BwEmitter *emitter, bw_opcode opcode, const guint32 *operands);
#define BW_EMIT(emitter, op, ...)                                                                  \
    bw_emit(emitter, BW_OP_##op, (const guint32[BW_MAX_OPERANDS]){ __VA_ARGS__ })
/* Sets the node that instructions, slots and faults belong to, and returns the one before. */
BwNode *bw_emit_for(BwEmitter *emitter, BwNode *node);
/* Starts a piece of code that the VM enters by itself, and which leaves by END. */
guint bw_emit_entry(BwEmitter *emitter);

const BwType *bw_emit_type(const BwEmitter *emitter, bw_type_kind kind);
BwOperand bw_constant(BwEmitter *emitter, const BwExpr *constant);
BwOperand bw_zero(BwEmitter *emitter, const BwType *type);
BwOperand bw_int(BwEmitter *emitter, gint number);
BwOperand bw_bool(BwEmitter *emitter, gboolean value);
/* A place in the frame, which saves know by the node's id and `name`. Slots must not depend on
   optimization. */
BwOperand bw_slot(BwEmitter *emitter, const char *name, bw_type_kind kind);
BwOperand bw_typed_slot(BwEmitter *emitter, const char *name, const BwType *type, bw_field_use use,
                        const BwExpr *initial);
/* Good until the next expression of the tree is begun. */
BwOperand bw_temporary(BwEmitter *emitter, const BwType *type);
/* Good until a child is ticked. */
BwOperand bw_register(BwEmitter *emitter, const BwType *type);

/* For functions that cannot fault here. */
void bw_emit_apply(BwEmitter *emitter, bw_function function, BwOperand to, BwOperand a,
                   BwOperand b);
guint bw_declaration_index(const BwEmitter *emitter, const BwDeclaration *declaration);
void bw_emit_add(BwEmitter *emitter, BwOperand counter, gint amount);
void bw_emit_if(BwEmitter *emitter, BwOperand flag, gboolean value, BwLabel target);

/* ---- flow.c ---- */

BwPlan *bw_plan(const BwEmitter *emitter, const BwNode *node);
void bw_emit_node(BwEmitter *emitter, BwNode *node, BwExits exits);
/* Each of these ends in a jump into the child. To enter is to resume it if it runs. */
void bw_emit_start(BwEmitter *emitter, const BwNode *child);
void bw_emit_resume(BwEmitter *emitter, const BwNode *child);
void bw_emit_enter(BwEmitter *emitter, const BwNode *child);
/* Resumes whichever child runs. */
void bw_emit_resume_children(BwEmitter *emitter, const BwNode *node);
/* These take the node's children from `first` up to `end`. */
void bw_emit_if_idle(BwEmitter *emitter, const BwNode *node, guint first, guint end,
                     BwLabel target);
void bw_emit_halt(BwEmitter *emitter, const BwNode *node, guint first, guint end);
void bw_emit_halt_children(BwEmitter *emitter, const BwNode *node);
/* Reports running with this node itself as the place to resume. */
void bw_emit_yield(BwEmitter *emitter, const BwFlow *flow);
/* Binds `label` to code that ends a node which can yield: no child runs on, nor does it. */
void bw_emit_ending(BwEmitter *emitter, const BwNode *node, BwLabel label, BwLabel exit);
/* Four new labels, and the endings that lead from them to the node's own exits. */
BwExits bw_new_exits(BwEmitter *emitter);
void bw_emit_endings(BwEmitter *emitter, const BwNode *node, BwExits from, const BwFlow *flow);

/* Binds each exit to an instruction such as RETURN or END with that result. */
void bw_emit_results(BwEmitter *emitter, bw_opcode opcode, BwExits exits);

/* ---- facts.c: what a node decides by, for a tracer. bw_emit_test() tells its own. ---- */

/* What expressions read from here on belongs to the next fact. */
void bw_begin_fact(BwEmitter *emitter);
void bw_emit_fact(BwEmitter *emitter, const char *name, BwOperand value);
/* One that is named by the source of `expr`. */
void bw_emit_spelled_fact(BwEmitter *emitter, const BwExpr *expr, BwOperand value);
/* For reads that belong to a fact of another node. */
void bw_end_reads(BwEmitter *emitter);

/* ---- expressions.c. Each begins anew with the temporaries, and goes to `fault` on one. ---- */

BwOperand bw_emit_value(BwEmitter *emitter, BwExpr *expr, BwLabel fault);
/* For a value that is used later: a constant as it is, else copied to a new slot. */
BwOperand bw_emit_kept(BwEmitter *emitter, BwExpr *expr, const char *name, BwLabel fault);
/* A `watched` test is one that the next tick repeats: a host call in it keeps the agent awake. */
void bw_emit_test(BwEmitter *emitter, BwExpr *expr, gboolean watched, BwLabel yes, BwLabel no,
                  BwLabel fault);
BwOperand bw_emit_watched(BwEmitter *emitter, BwExpr *expr, BwLabel fault);
/* Evaluates the current node's arguments for its subject, and makes a site of them. */
guint bw_emit_subject(BwEmitter *emitter, bw_site_kind kind, BwLabel fault);
/* As a part of the expression before, whose values stay good. */
BwOperand bw_emit_next_value(BwEmitter *emitter, BwExpr *expr, BwLabel fault);
void bw_emit_code(BwEmitter *emitter, BwExpr *code, BwLabel fault);
BwOperand bw_place_of(const BwEmitter *emitter, const BwVariable *variable);
/* Evaluates the inputs of the current node, a host's, into `operands`. */
void bw_emit_inputs(BwEmitter *emitter, BwOperand *operands, BwLabel fault);
BwExpr *bw_emit_folded(BwEmitter *emitter, BwExpr *expr);

/* A use of a host node, tree or event by the current node. `entries` are plus 1, or it is NULL.
   It is the node's `own` if the node is a tree, a control or a lasting action. */
guint bw_emit_site(BwEmitter *emitter, const BwDeclaration *target, bw_site_kind kind, gboolean own,
                   const BwOperand *operands, const guint *entries, guint count);
