/* Comparisons of single words. One with a constant becomes a TEST. */
#pragma once

#include "core/program/instruction.h"
#include "core/values/number.h"

typedef enum {
    BW_IS_EQUAL,
    BW_IS_LESS,
    BW_IS_LESS_EQUAL,
    BW_IS_GREATER,
    BW_IS_GREATER_EQUAL
} bw_relation;

static inline void
bw_swap_ways(bw_instruction *out)
{
    const bw_instruction *next = out->next;

    out->next = out->jump;
    out->jump = next;
}

static BW_INLINE void
bw_make_test(bw_instruction *out, bw_place place, uint32_t low, uint32_t high)
{
    out->operation = BW_DO_TEST;
    out->small = (uint16_t)place.space;
    out->a = place.at * (uint32_t)sizeof(bw_word);
    out->b = low;
    out->c = high - low;
}

static BW_INLINE void
bw_test_int(bw_instruction *out, bw_place place, bw_relation wanted, uint32_t constant)
{
    /* The strict ones are turned around, because their range could be empty. */
    if (wanted == BW_IS_EQUAL)
        bw_make_test(out, place, constant, constant);
    else if (wanted == BW_IS_LESS_EQUAL || wanted == BW_IS_GREATER)
        bw_make_test(out, place, BW_RANGE_SHIFT, constant);
    else
        bw_make_test(out, place, constant, BW_RANGE_SHIFT - 1);
    if (wanted == BW_IS_LESS || wanted == BW_IS_GREATER)
        bw_swap_ways(out);
}

/* Floats that are not negative order as their bits do, and our one NaN lies just above them. */
static BW_INLINE bool
bw_test_float(bw_instruction *out, bw_place place, bw_relation wanted, uint32_t constant)
{
    if (constant >= BW_FLOAT_INFINITY ||
        (constant == 0 && wanted != BW_IS_GREATER && wanted != BW_IS_LESS_EQUAL))
        return false;
    if (wanted == BW_IS_EQUAL)
        bw_make_test(out, place, constant, constant);
    else if (wanted == BW_IS_LESS || wanted == BW_IS_LESS_EQUAL)
        bw_make_test(out, place, BW_RANGE_SHIFT, constant - (wanted == BW_IS_LESS));
    else
        bw_make_test(out, place, constant + (wanted == BW_IS_GREATER), BW_FLOAT_INFINITY);
    return true;
}

/* For the other order of the operands. */
static inline bw_relation
bw_relation_mirror(bw_relation wanted)
{
    return wanted == BW_IS_LESS         ? BW_IS_GREATER
           : wanted == BW_IS_LESS_EQUAL ? BW_IS_GREATER_EQUAL
                                        : wanted;
}

/* False if no range will do. */
static BW_INLINE bool
bw_test_constant(bw_instruction *out, bw_place place, bw_relation wanted, uint32_t constant,
                 bool is_float)
{
    if (is_float)
        return bw_test_float(out, place, wanted, constant);
    bw_test_int(out, place, wanted, constant);
    return true;
}

static inline bool
bw_compares_words(const bw_instruction *in)
{
    return in->operation >= BW_DO_IF_WORD_EQ && in->operation <= BW_DO_IF_FLOAT_LE;
}

static inline bool
bw_compare_words(bw_operation operation, bw_word left, bw_word right)
{
    switch (operation) {
    case BW_DO_IF_WORD_EQ:
        return left == right;
    case BW_DO_IF_INT_LT:
        return (int32_t)left < (int32_t)right;
    case BW_DO_IF_INT_LE:
        return (int32_t)left <= (int32_t)right;
    case BW_DO_IF_VALUE_EQ: /* Of floats. */
        return bw_word_float(left) == bw_word_float(right);
    case BW_DO_IF_FLOAT_LT:
        return bw_word_float(left) < bw_word_float(right);
    default:
        return bw_word_float(left) <= bw_word_float(right);
    }
}
