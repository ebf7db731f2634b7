/* Proves that code is safe to run whatever it holds. Every place has one type for good, so no
   flow analysis is needed. Jumps go forward, but for AGAIN and NEXT, which are counted.

   code.c has a copy of this for each opcode, from which the compiler drops what does not apply. */
#pragma once

#include "core/program/loader.h"

/* The types that last fitted a function, plus 1. Most have only one such set. */
typedef struct {
    uint32_t types[4]; /* Of the result and of three arguments; 0 where there is none. */
    bool pure;
} bw_signature;

/* What the code and the sites of one tree can name. */
struct bw_scope {
    const bw_program *program;
    const bw_tree *tree;
    const bw_node *nodes;
    const bw_field *tables[BW_OPERAND_TABLES];
    uint32_t table_sizes[BW_OPERAND_TABLES];
    uint32_t root, node_count; /* Of the tree. */
    bool watches; /* Only for fast code. An event tree runs afresh, so it has nothing to miss. */
    bw_signature fitted[BW_FUNCTION_COUNT];
};

/* The scope must start out zeroed. */
void bw_scope_enter(bw_scope *scope, const bw_program *program, const bw_tree *tree, bool fast);
/* Checks the types of `signature`, and fills in the rest. */
bool bw_function_fits(const bw_program *program, bw_function function, bw_signature *signature);

/* False if the operand is none or not valid. */
static BW_INLINE bool
bw_resolve_operand(const bw_scope *scope, uint32_t operand, const bw_field **field)
{
    const uint32_t table = BW_OPERAND_TABLE(operand), index = BW_OPERAND_INDEX(operand);

    if (BW_UNLIKELY(index >= scope->table_sizes[table]))
        return false;
    *field = &scope->tables[table][index];
    return true;
}

static inline bw_place
bw_place_of_field(const bw_field *field)
{
    return (bw_place){ (bw_place_space)field->space, field->packed >> 2, field };
}

/* Notes a use other than a test against a constant. */
static BW_INLINE void
bw_watch_use(const bw_scope *scope, const bw_field *field)
{
    if (field->watch && scope->watches)
        field->watch->always = BW_WATCH_ALWAYS;
}

static inline bool
is_direct(const bw_field *field)
{
    return field->space < BW_DIRECT_SPACES;
}

static inline bool
is_writable(const bw_field *field)
{
    return field->use != BW_FIELD_CONSTANT;
}

static inline bool
same_type(const bw_field *one, const bw_field *other)
{
    return one->type == other->type;
}

static inline uint32_t
type_plus_one(const bw_field *field)
{
    return field ? field->type + 1 : 0;
}

static BW_INLINE bool
function_fits(bw_scope *scope, bw_function function, const bw_field *const *fields)
{
    uint32_t *types = scope->fitted[function].types;

    if (BW_LIKELY(types[0] == fields[1]->type + 1 && types[1] == type_plus_one(fields[2]) &&
                  types[2] == type_plus_one(fields[3]) && types[3] == type_plus_one(fields[4])))
        return true;
    types[0] = type_plus_one(fields[1]);
    types[1] = type_plus_one(fields[2]);
    types[2] = type_plus_one(fields[3]);
    types[3] = type_plus_one(fields[4]);
    return bw_function_fits(scope->program, function, &scope->fitted[function]);
}

static inline bool
are_siblings(const bw_node *nodes, uint32_t first, uint32_t last)
{
    return nodes[first].lasts &&
           (first == last || (first < last && nodes[first].strand == nodes[last].strand &&
                              nodes[first].parent == nodes[last].parent));
}

static inline bool
is_instant_host(const bw_program *program, const bw_site *site)
{
    return site->kind == BW_SITE_HOST && program->hosts[site->target].info.kind != BW_HOST_ACTION &&
           program->hosts[site->target].info.kind != BW_HOST_CONTROL;
}

static BW_INLINE bool
makes_sense(bw_scope *scope, const bw_plain *plain, const bw_field *const *fields)
{
    const bw_program *program = scope->program;
    const bw_node *node = &scope->nodes[plain->node];
    const bw_type_kind kind = fields[0] ? (bw_type_kind)fields[0]->kind : BW_TYPE_KIND_COUNT;

    switch (plain->opcode) {
    case BW_OP_IF_LT:
    case BW_OP_IF_NOT_LT:
    case BW_OP_IF_LE:
    case BW_OP_IF_NOT_LE:
        return same_type(fields[0], fields[1]) &&
               (kind == BW_TYPE_INT || kind == BW_TYPE_FLOAT || kind == BW_TYPE_STRING);
    case BW_OP_IF_EQ:
    case BW_OP_IF_NE:
    case BW_OP_MOVE:
    case BW_OP_LOAD:
        return same_type(fields[0], fields[1]);
    case BW_OP_SAY_READ:
        return same_type(fields[1], fields[2]);
    case BW_OP_SAY_ANSWER:
    case BW_OP_SAY_CLAUSE:
        return plain->operands[1] == BW_SUCCESS || plain->operands[1] == BW_FAILURE;
    case BW_OP_SAY_VERDICT:
        return plain->operands[1] != BW_RUNNING;
    case BW_OP_STORE:
        return same_type(fields[0], fields[1]) && is_writable(fields[0]);
    case BW_OP_IF_DUE:
        return kind == BW_TYPE_TIME;
    case BW_OP_IF_IDLE:
    case BW_OP_HALT:
        return are_siblings(scope->nodes, plain->operands[0], plain->operands[1]);
    case BW_OP_APPLY:
        return function_fits(scope, (bw_function)plain->operands[0], fields);
    case BW_OP_LOG:
        return kind == BW_TYPE_STRING;
    case BW_OP_CALL_HOST:
        return is_instant_host(program, &program->sites[plain->operands[0]]);
    case BW_OP_RAISE:
        return program->sites[plain->operands[0]].kind == BW_SITE_EVENT &&
               (!fields[1] || fields[1]->kind == BW_TYPE_ENTITY || fields[1]->kind == BW_TYPE_INT);
    case BW_OP_START:
        return program->sites[plain->operands[0]].kind == BW_SITE_START &&
               program->trees[program->sites[plain->operands[0]].target].event == BW_NONE;
    case BW_OP_START_ANY:
    case BW_OP_STOP:
        return kind == BW_TYPE_TREE;
    case BW_OP_ENABLE:
        return kind == BW_TYPE_TREE && fields[1]->kind == BW_TYPE_BOOL;
    case BW_OP_RUN:
        return kind == BW_TYPE_TREE && node->role == BW_ROLE_RUN;
    case BW_OP_SLOT:
        return node->role == BW_ROLE_SLOT;
    case BW_OP_FILLED:
        return node->parent != BW_NONE && program->nodes[node->parent].role == BW_ROLE_CALL;
    case BW_OP_CLEAN_UP:
        return node->halt_entry != BW_NONE;
    case BW_OP_PREEMPT:
    case BW_OP_AWAIT:
    case BW_OP_ACTION:
        return node->role == BW_ROLE_ACTION;
    case BW_OP_CONTROL:
        return node->role == BW_ROLE_CONTROL && kind == BW_TYPE_INT &&
               same_type(fields[0], fields[1]);
    case BW_OP_CALL:
        return node->role == BW_ROLE_CALL;
    case BW_OP_RETURN:
        return plain->operands[0] != BW_RUNNING || scope->nodes[scope->root].lasts;
    case BW_OP_SUSPEND:
    case BW_OP_FINISH:
        return node->lasts && node->role != BW_ROLE_ACTION;
    case BW_OP_JUMP:
    case BW_OP_AGAIN:
    case BW_OP_NEXT:
    case BW_OP_END:
    case BW_OP_CATCH:
    case BW_OP_PASS:
    case BW_OP_UNSETTLE:
    case BW_OP_ENTER:
    case BW_OP_LEAVE:
    case BW_OP_SAY_VALUE:
    case BW_OP_SAY_CALL:
        return true;
    case BW_OP_COUNT:
        break;
    }
    return false;
}
