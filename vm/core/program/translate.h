/* Turns a verified instruction into the private form. As with verify.h, code.c has a copy of this
   for each opcode. */
#pragma once

#include "core/program/compare.h"
#include "core/program/verify.h"

static inline bool
is_comparison(bw_opcode opcode)
{
    return opcode >= BW_OP_IF_EQ && opcode <= BW_OP_IF_NOT_LE;
}

static inline bool
is_plain_word(bw_type_kind kind)
{
    return kind == BW_TYPE_BOOL || kind == BW_TYPE_INT || kind == BW_TYPE_ENUM;
}

static BW_INLINE bool
test_against_constant(bw_instruction *out, const bw_field *left, const bw_field *right,
                      bw_relation wanted)
{
    const bw_field *constant = right->constant ? right : left;
    const bw_field *variable = right->constant ? left : right;
    const bw_type_kind kind = (bw_type_kind)constant->kind;

    if (!constant->constant || (kind != BW_TYPE_FLOAT && !is_plain_word(kind)))
        return false;
    return bw_test_constant(out, bw_place_of_field(variable),
                            right->constant ? wanted : bw_relation_mirror(wanted),
                            bw_fetch_word(constant->constant), kind == BW_TYPE_FLOAT);
}

static BW_INLINE void
translate_comparison(bw_instruction *out, bw_opcode opcode, const bw_field *const *fields)
{
    const bw_type_kind kind = (bw_type_kind)fields[0]->kind;
    const bw_relation wanted = opcode <= BW_OP_IF_NE       ? BW_IS_EQUAL
                               : opcode <= BW_OP_IF_NOT_LT ? BW_IS_LESS
                                                           : BW_IS_LESS_EQUAL;

    if (opcode == BW_OP_IF_NE || opcode == BW_OP_IF_NOT_LT || opcode == BW_OP_IF_NOT_LE)
        bw_swap_ways(out);
    if (test_against_constant(out, fields[0], fields[1], wanted))
        return;

    out->a = fields[0]->packed;
    out->b = fields[1]->packed;
    out->c = 0;
    out->d = fields[0]->type;
    out->small = wanted == BW_IS_LESS_EQUAL;
    if (wanted == BW_IS_EQUAL)
        out->operation = is_plain_word(kind) ? BW_DO_IF_WORD_EQ : BW_DO_IF_VALUE_EQ;
    else if (kind == BW_TYPE_INT)
        out->operation = wanted == BW_IS_LESS ? BW_DO_IF_INT_LT : BW_DO_IF_INT_LE;
    else if (kind == BW_TYPE_FLOAT)
        out->operation = wanted == BW_IS_LESS ? BW_DO_IF_FLOAT_LT : BW_DO_IF_FLOAT_LE;
    else
        out->operation = BW_DO_IF_STRING_LT;
}

static BW_INLINE void
translate_access(bw_instruction *out, bw_operation operation, const bw_field *field,
                 const bw_field *value)
{
    out->operation = operation;
    out->small = field->space;
    out->a = operation == BW_DO_STORE_WORD ? field->packed : field->packed >> 2;
    out->field = field;
    out->b = value->packed;
}

static BW_INLINE void
translate_apply(const bw_scope *scope, bw_instruction *out, bw_function function,
                const bw_field *const *fields)
{
    out->operation = function == BW_FUNCTION_ADD_INT        ? BW_DO_ADD_INT
                     : function == BW_FUNCTION_SUBTRACT_INT ? BW_DO_SUBTRACT_INT
                     : scope->fitted[function].pure         ? BW_DO_COMPUTE
                                                            : BW_DO_APPLY;
    out->small = (uint16_t)function;
    out->d = fields[1]->packed;
    out->a = fields[2] ? fields[2]->packed : out->d;
    out->b = fields[3] ? fields[3]->packed : out->d;
    out->c = fields[4] ? fields[4]->packed : out->d;
    out->types.result = fields[1]->type;
    out->types.first = (fields[2] ? fields[2] : fields[1])->type;
}

static inline void
translate_fact(bw_instruction *out, const bw_plain *plain, const bw_field *const *fields)
{
    out->operation = BW_DO_SAY;
    out->a = plain->operands[1];
    out->b = 0;
    if (plain->opcode == BW_OP_SAY_READ || plain->opcode == BW_OP_SAY_VALUE)
        translate_access(out, BW_DO_SAY, fields[1],
                         fields[plain->opcode == BW_OP_SAY_READ ? 2 : 1]);
    out->c = plain->opcode;
    out->d = plain->operands[0];
}

/* Where a jump of `out` leads. */
static BW_INLINE const bw_instruction *
way(const bw_instruction *out, uint32_t passed_over)
{
    return out + 1 + passed_over;
}

/* Jumps, and `next`, are as the file has them: the number of instructions that they pass over. */
static BW_INLINE void
translate(const bw_scope *scope, bool fast, bw_instruction *out, const bw_plain *plain,
          const bw_field *const *fields)
{
    static const bw_operation operations[BW_OP_COUNT] = {
        [BW_OP_JUMP] = BW_DO_JUMP,         [BW_OP_AGAIN] = BW_DO_AGAIN,
        [BW_OP_NEXT] = BW_DO_NEXT,         [BW_OP_IF_DUE] = BW_DO_IF_DUE,
        [BW_OP_LOG] = BW_DO_LOG,           [BW_OP_CALL_HOST] = BW_DO_CALL_HOST,
        [BW_OP_PREEMPT] = BW_DO_PREEMPT,   [BW_OP_AWAIT] = BW_DO_AWAIT,
        [BW_OP_ACTION] = BW_DO_ACTION,     [BW_OP_CONTROL] = BW_DO_CONTROL,
        [BW_OP_CALL] = BW_DO_CALL,         [BW_OP_RETURN] = BW_DO_RETURN,
        [BW_OP_END] = BW_DO_END,           [BW_OP_SUSPEND] = BW_DO_SUSPEND,
        [BW_OP_FINISH] = BW_DO_FINISH,     [BW_OP_HALT] = BW_DO_HALT,
        [BW_OP_PASS] = BW_DO_PASS,         [BW_OP_UNSETTLE] = BW_DO_UNSETTLE,
        [BW_OP_RAISE] = BW_DO_RAISE,       [BW_OP_ENTER] = BW_DO_ENTER,
        [BW_OP_LEAVE] = BW_DO_LEAVE,       [BW_OP_CATCH] = BW_DO_CATCH,
        [BW_OP_CLEAN_UP] = BW_DO_CLEAN_UP, [BW_OP_SLOT] = BW_DO_SLOT,
        [BW_OP_FILLED] = BW_DO_FILLED,     [BW_OP_RUN] = BW_DO_RUN,
        [BW_OP_START] = BW_DO_START,       [BW_OP_START_ANY] = BW_DO_START_ANY,
        [BW_OP_STOP] = BW_DO_STOP,         [BW_OP_ENABLE] = BW_DO_ENABLE,
    };
    const bw_opcode_info *info = bw_opcode_describe(plain->opcode);
    const bw_program *program = scope->program;
    const bw_node *node = &scope->nodes[plain->node];
    const uint32_t *operands = plain->operands;

    /* Field by field, so that the stores which a case below repeats fall away. */
    out->operation = (uint16_t)operations[plain->opcode];
    out->small = 0;
    if (!is_comparison(plain->opcode)) {
        out->a = operands[0];
        out->b = plain->opcode == BW_OP_JUMP ? 0 : node->strand;
        out->c = plain->node + 1;
    }
    out->d = 0;
    out->node = plain->node;
    out->next = info->falls ? way(out, plain->next) : NULL;
    out->jump = out->other = NULL;
    BW_UNROLL
    for (unsigned i = info->operand_count; i-- > 0;) {
        if (info->operands[i] == 't')
            out->jump = way(out, operands[i]);
        else if (info->operands[i] == 'b')
            out->jump = out + 1 + (int32_t)operands[i];
    }

    switch (plain->opcode) {
    case BW_OP_IF_EQ:
    case BW_OP_IF_NE:
    case BW_OP_IF_LT:
    case BW_OP_IF_NOT_LT:
    case BW_OP_IF_LE:
    case BW_OP_IF_NOT_LE:
        translate_comparison(out, plain->opcode, fields);
        break;
    case BW_OP_IF_IDLE:
        out->operation = BW_DO_IF_RUNS;
        out->a = scope->nodes[operands[0]].strand;
        out->b = operands[0] + 1;
        out->c = scope->nodes[operands[1]].end - out->b;
        bw_swap_ways(out);
        break;
    case BW_OP_HALT:
        out->d = scope->nodes[operands[1]].end;
        break;
    case BW_OP_IF_DUE:
    case BW_OP_LOG:
    case BW_OP_START_ANY:
    case BW_OP_STOP:
        out->a = fields[0]->packed;
        break;
    case BW_OP_MOVE:
        out->operation = fields[0]->one_word ? BW_DO_MOVE_WORD : BW_DO_MOVE;
        out->a = fields[0]->packed;
        out->b = fields[1]->packed;
        out->d = fields[0]->type;
        break;
    case BW_OP_LOAD:
        translate_access(out, BW_DO_LOAD, fields[1], fields[0]);
        break;
    case BW_OP_STORE:
        /* Traced code takes the long way, which reports the write. */
        translate_access(out,
                         fast && !(program->flags & BW_PROGRAM_RESTLESS) && is_direct(fields[0]) &&
                                 fields[0]->one_word
                             ? BW_DO_STORE_WORD
                             : BW_DO_STORE,
                         fields[0], fields[1]);
        break;
    case BW_OP_APPLY:
        translate_apply(scope, out, (bw_function)operands[0], fields);
        break;
    case BW_OP_CALL_HOST:
        out->small =
            program->hosts[program->sites[operands[0]].target].info.kind == BW_HOST_FUNCTION;
        break;
    case BW_OP_RAISE:
        out->small = fields[1] ? fields[1]->kind : BW_TYPE_KIND_COUNT;
        out->b = fields[1] ? fields[1]->packed : 0;
        break;
    case BW_OP_CATCH:
        if (fast)
            program->events[operands[0]].caught = true;
        break;
    case BW_OP_ENABLE:
        out->a = fields[0]->packed;
        out->b = fields[1]->packed;
        break;
    case BW_OP_RUN:
        out->a = fields[0]->packed;
        out->other = way(out, operands[2]);
        out->c = operands[3] + 1;
        break;
    case BW_OP_AWAIT:
        out->other = out->jump;
        out->jump = NULL;
        break;
    case BW_OP_ACTION:
        out->a = node->site;
        out->other = way(out, operands[1]);
        break;
    case BW_OP_CONTROL:
        out->a = fields[0]->packed;
        out->d = fields[1]->packed;
        break;
    case BW_OP_CALL:
    case BW_OP_SLOT:
        out->a = node->frame;
        out->d = node->site == BW_NONE ? 0 : program->sites[node->site].target;
        out->other = way(out, operands[1]);
        out->c = operands[2] + 1;
        break;
    case BW_OP_SAY_READ:
    case BW_OP_SAY_ANSWER:
    case BW_OP_SAY_CLAUSE:
    case BW_OP_SAY_VERDICT:
    case BW_OP_SAY_VALUE:
    case BW_OP_SAY_CALL:
        translate_fact(out, plain, fields);
        break;
    case BW_OP_RETURN:
        if (!scope->tree->called)
            out->operation = BW_DO_END;
        break;
    default:
        break;
    }
}
