/* Proves that code is safe to run whatever it holds. Every place has one type for good, so no
   flow analysis is needed. Jumps go forward, but for AGAIN and NEXT, which are counted.

   code.c has a copy of this for each opcode, from which the compiler drops what does not apply. */
#pragma once

#include "core/program/loader.h"

/* What the code and the sites of one tree can name. */
typedef struct {
    const bw_program *program;
    const bw_tree *tree;
    const bw_node *nodes;
    bw_fields tables[8];       /* By bw_operand_table. */
    uint32_t root, node_count; /* Of the tree. */
    uint32_t first, end;       /* The tree's instructions. */
    /* For each function, the types that last fitted it, plus 1. Most have only one such set. */
    uint32_t fitted[BW_FUNCTION_COUNT][4];
} bw_scope;

/* The scope must start out zeroed. */
void bw_scope_enter(bw_scope *scope, const bw_program *program, const bw_tree *tree);
/* `types` are those of the result and of three arguments, plus 1; or 0 where there is none. */
bool bw_function_fits(const bw_program *program, bw_function function, const uint32_t *types);

/* Its space is BW_SPACE_NONE, with no field, if the operand is none or not valid. */
static BW_INLINE bw_place
bw_resolve_operand(const bw_scope *scope, uint32_t operand)
{
    const uint32_t table = BW_OPERAND_TABLE(operand), index = BW_OPERAND_INDEX(operand);

    if (BW_UNLIKELY(index >= scope->tables[table].count))
        return (bw_place){ .space = BW_SPACE_NONE };

    const bw_field *field = &scope->tables[table].items[index];
    if (BW_LIKELY(table <= BW_TABLE_REGISTER))
        return (bw_place){ table == BW_TABLE_SLOT ? BW_SPACE_FRAME : BW_SPACE_REGISTER,
                           field->offset, field };
    if (table == BW_TABLE_PORT)
        return (bw_place){ BW_SPACE_PORT, scope->tree->first_port + index, field };
    if (field->use == BW_FIELD_AGENT)
        return (bw_place){ BW_SPACE_AGENT, field->offset, field };
    return (bw_place){ BW_SPACE_SHARED, index, field };
}

static inline bool
is_direct(bw_place place)
{
    return place.space < BW_DIRECT_SPACES;
}

static inline bool
is_writable(bw_place place)
{
    return place.field && place.field->use != BW_FIELD_CONSTANT;
}

static inline bw_type_kind
kind_of(const bw_program *program, bw_place place)
{
    return place.field ? program->types[place.field->type].kind : BW_TYPE_KIND_COUNT;
}

static inline bool
same_type(bw_place one, bw_place other)
{
    return one.field && other.field && one.field->type == other.field->type;
}

static inline uint32_t
type_plus_one(bw_place place)
{
    return place.field ? place.field->type + 1 : 0;
}

static BW_INLINE bool
function_fits(bw_scope *scope, bw_function function, const bw_place *places)
{
    uint32_t *fitted = scope->fitted[function];

    if (BW_LIKELY(fitted[0] == type_plus_one(places[1]) && fitted[1] == type_plus_one(places[2]) &&
                  fitted[2] == type_plus_one(places[3]) && fitted[3] == type_plus_one(places[4])))
        return true;
    fitted[0] = type_plus_one(places[1]);
    fitted[1] = type_plus_one(places[2]);
    fitted[2] = type_plus_one(places[3]);
    fitted[3] = type_plus_one(places[4]);
    return bw_function_fits(scope->program, function, fitted);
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
makes_sense(bw_scope *scope, const bw_plain *plain, const bw_place *places)
{
    const bw_program *program = scope->program;
    const bw_node *node = &scope->nodes[plain->node];
    const bw_type_kind kind = kind_of(program, places[0]);

    switch (plain->opcode) {
    case BW_OP_IF_LT:
    case BW_OP_IF_NOT_LT:
    case BW_OP_IF_LE:
    case BW_OP_IF_NOT_LE:
        return same_type(places[0], places[1]) &&
               (kind == BW_TYPE_INT || kind == BW_TYPE_FLOAT || kind == BW_TYPE_STRING);
    case BW_OP_IF_EQ:
    case BW_OP_IF_NE:
    case BW_OP_MOVE:
    case BW_OP_LOAD:
        return same_type(places[0], places[1]);
    case BW_OP_SAY_READ:
        return same_type(places[1], places[2]);
    case BW_OP_SAY_ANSWER:
    case BW_OP_SAY_CLAUSE:
        return plain->operands[1] == BW_SUCCESS || plain->operands[1] == BW_FAILURE;
    case BW_OP_SAY_VERDICT:
        return plain->operands[1] != BW_RUNNING;
    case BW_OP_STORE:
        return same_type(places[0], places[1]) && is_writable(places[0]);
    case BW_OP_IF_DUE:
        return kind == BW_TYPE_TIME;
    case BW_OP_IF_IDLE:
    case BW_OP_HALT:
        return are_siblings(scope->nodes, plain->operands[0], plain->operands[1]);
    case BW_OP_APPLY:
        return function_fits(scope, (bw_function)plain->operands[0], places);
    case BW_OP_LOG:
        return kind == BW_TYPE_STRING;
    case BW_OP_CALL_HOST:
        return is_instant_host(program, &program->sites[plain->operands[0]]);
    case BW_OP_RAISE:
        return program->sites[plain->operands[0]].kind == BW_SITE_EVENT &&
               (!places[1].field || kind_of(program, places[1]) == BW_TYPE_ENTITY ||
                kind_of(program, places[1]) == BW_TYPE_INT);
    case BW_OP_START:
        return program->sites[plain->operands[0]].kind == BW_SITE_START &&
               program->trees[program->sites[plain->operands[0]].target].event == BW_NONE;
    case BW_OP_START_ANY:
    case BW_OP_STOP:
        return kind == BW_TYPE_TREE;
    case BW_OP_ENABLE:
        return kind == BW_TYPE_TREE && kind_of(program, places[1]) == BW_TYPE_BOOL;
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
               same_type(places[0], places[1]);
    case BW_OP_CALL:
        return node->role == BW_ROLE_CALL;
    case BW_OP_RETURN:
        return plain->operands[0] != BW_RUNNING ||
               program->nodes[program->trees[node->tree].root].lasts;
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

static BW_INLINE bool
operand_fits(const bw_scope *scope, char letter, uint32_t operand, uint32_t at, bw_place *place)
{
    const bw_tree *tree = scope->tree;

    switch (letter) {
    case 'v':
        return is_direct(*place = bw_resolve_operand(scope, operand));
    case 'o':
        return operand == 0 || is_direct(*place = bw_resolve_operand(scope, operand));
    case 'd':
        return is_direct(*place = bw_resolve_operand(scope, operand)) && is_writable(*place);
    case 'p':
        return (*place = bw_resolve_operand(scope, operand)).field != NULL;
    case 't':
        return operand > at && operand < scope->end;
    case 'b':
        return operand >= scope->first && operand < scope->end;
    case 'n':
        return operand - scope->root < scope->node_count;
    case 's':
        return operand >= tree->first_site && operand < tree->site_end;
    case 'e':
        return operand < scope->program->event_count;
    case 'x':
        return operand < scope->program->string_count;
    case 'f':
        return operand < BW_FUNCTION_COUNT;
    default:
        return operand >= BW_SUCCESS && operand <= BW_SKIPPED;
    }
}
