/* Turns a verified instruction into the private form. As with verify.h, code.c has a copy of this
   for each opcode. */
#pragma once

#include "core/program/compare.h"
#include "core/program/loader.h"

static inline bool
is_plain_word(bw_type_kind kind)
{
    return kind == BW_TYPE_BOOL || kind == BW_TYPE_INT || kind == BW_TYPE_ENUM;
}

static BW_INLINE bool
test_against_constant(const bw_program *program, bw_instruction *out, bw_place left, bw_place right,
                      bw_relation wanted)
{
    const bw_field *constant = right.field->constant ? right.field : left.field;
    const bw_place variable = right.field->constant ? left : right;
    const bw_type_kind kind = program->types[constant->type].kind;

    if (!constant->constant || (kind != BW_TYPE_FLOAT && !is_plain_word(kind)))
        return false;

    const uint8_t *encoded = constant->constant;
    const uint32_t bits = bw_scan_number(&encoded);
    return bw_test_constant(out, variable,
                            right.field->constant ? wanted : bw_relation_mirror(wanted), bits,
                            kind == BW_TYPE_FLOAT);
}

static BW_INLINE void
translate_comparison(const bw_program *program, bw_instruction *out, bw_opcode opcode,
                     const bw_place *places)
{
    const bw_type_kind kind = program->types[places[0].field->type].kind;
    const bw_relation wanted = opcode <= BW_OP_IF_NE       ? BW_IS_EQUAL
                               : opcode <= BW_OP_IF_NOT_LT ? BW_IS_LESS
                                                           : BW_IS_LESS_EQUAL;

    if (opcode == BW_OP_IF_NE || opcode == BW_OP_IF_NOT_LT || opcode == BW_OP_IF_NOT_LE)
        bw_swap_ways(out);
    if (test_against_constant(program, out, places[0], places[1], wanted))
        return;

    out->a = BW_PACK(places[0]);
    out->b = BW_PACK(places[1]);
    out->d = places[0].field->type;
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

static inline bool
is_one_word(const bw_program *program, bw_place place)
{
    const bw_type *type = &program->types[place.field->type];

    return type->words == 1 && !type->pooled;
}

static BW_INLINE void
translate_access(bw_instruction *out, bw_operation operation, bw_place place, bw_place value)
{
    out->operation = operation;
    out->small = (uint16_t)place.space;
    out->a = operation == BW_DO_STORE_WORD ? BW_PACK(place) : place.at;
    out->field = place.field;
    out->b = BW_PACK(value);
}

static BW_INLINE void
translate_apply(bw_instruction *out, bw_function function, const bw_place *places)
{
    out->operation = function == BW_FUNCTION_ADD_INT        ? BW_DO_ADD_INT
                     : function == BW_FUNCTION_SUBTRACT_INT ? BW_DO_SUBTRACT_INT
                     : bw_function_describe(function)->kind == BW_FUNCTION_IS_PURE ? BW_DO_COMPUTE
                                                                                   : BW_DO_APPLY;
    out->small = (uint16_t)function;
    out->d = BW_PACK(places[1]);
    out->a = places[2].field ? BW_PACK(places[2]) : out->d;
    out->b = places[3].field ? BW_PACK(places[3]) : out->d;
    out->c = places[4].field ? BW_PACK(places[4]) : out->d;
    out->types.result = places[1].field->type;
    out->types.first = (places[2].field ? places[2].field : places[1].field)->type;
}

static inline void
translate_fact(bw_instruction *out, const bw_plain *plain, const bw_place *places)
{
    out->operation = BW_DO_SAY;
    out->a = plain->operands[1];
    out->b = 0;
    if (plain->opcode == BW_OP_SAY_READ || plain->opcode == BW_OP_SAY_VALUE)
        translate_access(out, BW_DO_SAY, places[1],
                         places[plain->opcode == BW_OP_SAY_READ ? 2 : 1]);
    out->c = plain->opcode;
    out->d = plain->operands[0];
}

static BW_INLINE void
translate(const bw_program *program, bw_code *code, uint32_t at, bw_instruction *out,
          const bw_plain *plain, const bw_place *places)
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
    const bw_node *node = &program->nodes[plain->node];
    const uint32_t *operands = plain->operands;

    /* Field by field, so that the stores which a case below repeats fall away. */
    out->operation = (uint16_t)operations[plain->opcode];
    out->small = 0;
    out->a = operands[0];
    out->b = plain->opcode == BW_OP_JUMP ? 0 : node->strand;
    out->c = plain->node + 1;
    out->d = 0;
    out->node = plain->node;
    out->next = info->falls ? out + 1 : NULL;
    out->jump = out->other = NULL;
    BW_FOR_EACH_OPERAND
    for (unsigned i = info->operand_count; i-- > 0;) {
        if (info->operands[i] == 't' || info->operands[i] == 'b')
            out->jump = &code->instructions[operands[i]];
    }

    switch (plain->opcode) {
    case BW_OP_IF_EQ:
    case BW_OP_IF_NE:
    case BW_OP_IF_LT:
    case BW_OP_IF_NOT_LT:
    case BW_OP_IF_LE:
    case BW_OP_IF_NOT_LE:
        translate_comparison(program, out, plain->opcode, places);
        break;
    case BW_OP_IF_IDLE:
        out->operation = BW_DO_IF_RUNS;
        out->a = program->nodes[operands[0]].strand;
        out->b = operands[0] + 1;
        out->c = program->nodes[operands[1]].end - out->b;
        bw_swap_ways(out);
        break;
    case BW_OP_HALT:
        out->d = program->nodes[operands[1]].end;
        break;
    case BW_OP_IF_DUE:
    case BW_OP_LOG:
    case BW_OP_START_ANY:
    case BW_OP_STOP:
        out->a = BW_PACK(places[0]);
        break;
    case BW_OP_MOVE:
        out->operation = is_one_word(program, places[0]) ? BW_DO_MOVE_WORD : BW_DO_MOVE;
        out->a = BW_PACK(places[0]);
        out->b = BW_PACK(places[1]);
        out->d = places[0].field->type;
        break;
    case BW_OP_LOAD:
        translate_access(out, BW_DO_LOAD, places[1], places[0]);
        break;
    case BW_OP_STORE:
        /* Traced code takes the long way, which reports the write. */
        translate_access(out,
                         code == &program->fast && !(program->flags & BW_PROGRAM_RESTLESS) &&
                                 places[0].space < BW_DIRECT_SPACES &&
                                 is_one_word(program, places[0])
                             ? BW_DO_STORE_WORD
                             : BW_DO_STORE,
                         places[0], places[1]);
        break;
    case BW_OP_APPLY:
        translate_apply(out, (bw_function)operands[0], places);
        break;
    case BW_OP_CALL_HOST:
        out->small =
            program->hosts[program->sites[operands[0]].target].info.kind == BW_HOST_FUNCTION;
        break;
    case BW_OP_RAISE:
        out->small =
            places[1].field ? program->types[places[1].field->type].kind : BW_TYPE_KIND_COUNT;
        out->b = places[1].field ? BW_PACK(places[1]) : 0;
        break;
    case BW_OP_CATCH:
        if (code == &program->fast)
            program->events[operands[0]].caught = true;
        break;
    case BW_OP_ENABLE:
        out->a = BW_PACK(places[0]);
        out->b = BW_PACK(places[1]);
        break;
    case BW_OP_RUN:
        out->a = BW_PACK(places[0]);
        out->other = &code->instructions[operands[2]];
        out->c = operands[3] - at;
        break;
    case BW_OP_AWAIT:
        out->other = out->jump;
        out->jump = NULL;
        break;
    case BW_OP_ACTION:
        out->a = node->site;
        out->other = &code->instructions[operands[1]];
        break;
    case BW_OP_CONTROL:
        out->a = BW_PACK(places[0]);
        out->d = BW_PACK(places[1]);
        break;
    case BW_OP_CALL:
    case BW_OP_SLOT:
        out->a = node->frame;
        out->d = node->site == BW_NONE ? 0 : program->sites[node->site].target;
        out->other = &code->instructions[operands[1]];
        out->c = operands[2] - at;
        break;
    case BW_OP_SAY_READ:
    case BW_OP_SAY_ANSWER:
    case BW_OP_SAY_CLAUSE:
    case BW_OP_SAY_VERDICT:
    case BW_OP_SAY_VALUE:
    case BW_OP_SAY_CALL:
        translate_fact(out, plain, places);
        break;
    case BW_OP_RETURN:
        if (!program->trees[node->tree].called)
            out->operation = BW_DO_END;
        break;
    default:
        break;
    }
}
