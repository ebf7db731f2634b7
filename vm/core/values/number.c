#include "core/values/number.h"

#include <float.h>
#include <math.h>

/* Results must match on every platform. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "Brickwork needs exact arithmetic: compile it without -ffast-math or /fp:fast"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Brickwork needs floats that round as floats: compile it with -msse2 -mfpmath=sse"
#endif

int64_t
bw_microseconds(double seconds)
{
    if (!(seconds > 0))
        return 0;
    return seconds < 2e12 ? llround(seconds * 1e6) : BW_LONGEST_TIME;
}

/* SplitMix64, by Steele, Lea and Flood. */
uint64_t
bw_random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static bw_fault_kind
divide_ints(bool remainder, bw_word *out, int64_t dividend, int64_t divisor)
{
    if (divisor == 0)
        return BW_FAULT_DIVISION;

    int64_t quotient = dividend / divisor;
    if (quotient * divisor != dividend && (dividend < 0) != (divisor < 0))
        quotient--;
    *out = (bw_word)(remainder ? dividend - quotient * divisor : quotient);
    return 0;
}

static bw_fault_kind
divide_floats(bw_function function, bw_word *out, float dividend, float divisor)
{
    if (divisor == 0)
        return BW_FAULT_DIVISION;

    if (function == BW_FUNCTION_MODULO_FLOAT) {
        const float rest = fmodf(dividend, divisor);
        *out = bw_float_word(rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest);
    } else {
        const float quotient = dividend / divisor;
        *out = bw_float_word(function == BW_FUNCTION_DIVIDE_FLOAT ? quotient : floorf(quotient));
    }
    return 0;
}

/* Applies a function of floats to each axis. A step of 0 uses one number for all three. */
static bw_fault_kind
each_axis(bw_function function, bw_word *out, const bw_word *a, const bw_word *b, size_t b_step)
{
    bw_word result[3];

    for (size_t axis = 0; axis < 3; axis++) {
        const bw_fault_kind fault =
            bw_compute(function, &result[axis], &a[axis], &b[axis * b_step], a);
        if (fault)
            return fault;
    }
    memcpy(out, result, sizeof result);
    return 0;
}

static bw_fault_kind
make_vec3(bw_word *out, bw_word x, bw_word y, bw_word z)
{
    out[0] = x;
    out[1] = y;
    out[2] = z;
    return 0;
}

static bw_fault_kind
give(bw_word *out, bw_word word)
{
    *out = word;
    return 0;
}

static bw_fault_kind
give_float(bw_word *out, float number)
{
    return give(out, bw_float_word(number));
}

bw_fault_kind
bw_compute(bw_function function, bw_word *out, const bw_word *a, const bw_word *b, const bw_word *c)
{
    const int32_t i = (int32_t)*a, j = (int32_t)*b;
    const float x = bw_word_float(*a), y = bw_word_float(*b);

    switch (function) {
    case BW_FUNCTION_ADD_INT:
        return give(out, *a + *b);
    case BW_FUNCTION_SUBTRACT_INT:
        return give(out, *a - *b);
    case BW_FUNCTION_MULTIPLY_INT:
        return give(out, *a * *b);
    case BW_FUNCTION_QUOTIENT_INT:
    case BW_FUNCTION_MODULO_INT:
        return divide_ints(function == BW_FUNCTION_MODULO_INT, out, i, j);
    case BW_FUNCTION_NEGATE_INT:
        return give(out, 0 - *a);
    case BW_FUNCTION_ADD_FLOAT:
        return give_float(out, x + y);
    case BW_FUNCTION_SUBTRACT_FLOAT:
        return give_float(out, x - y);
    case BW_FUNCTION_MULTIPLY_FLOAT:
        return give_float(out, x * y);
    case BW_FUNCTION_DIVIDE_FLOAT:
    case BW_FUNCTION_QUOTIENT_FLOAT:
    case BW_FUNCTION_MODULO_FLOAT:
        return divide_floats(function, out, x, y);
    case BW_FUNCTION_NEGATE_FLOAT:
        return give_float(out, -x);
    case BW_FUNCTION_ADD_VEC3:
        return each_axis(BW_FUNCTION_ADD_FLOAT, out, a, b, 1);
    case BW_FUNCTION_SUBTRACT_VEC3:
        return each_axis(BW_FUNCTION_SUBTRACT_FLOAT, out, a, b, 1);
    case BW_FUNCTION_SCALE_VEC3:
        return each_axis(BW_FUNCTION_MULTIPLY_FLOAT, out, a, b, 0);
    case BW_FUNCTION_SCALE_VEC3_LEFT:
        return each_axis(BW_FUNCTION_MULTIPLY_FLOAT, out, b, a, 0);
    case BW_FUNCTION_DIVIDE_VEC3:
        return each_axis(BW_FUNCTION_DIVIDE_FLOAT, out, a, b, 0);
    case BW_FUNCTION_NEGATE_VEC3:
        return each_axis(BW_FUNCTION_NEGATE_FLOAT, out, a, a, 0);
    case BW_FUNCTION_VEC3:
        return make_vec3(out, *a, *b, *c);
    case BW_FUNCTION_AXIS:
        return *b < 3 ? give(out, a[*b]) : BW_FAULT_RANGE;
    case BW_FUNCTION_WITH_AXIS:
        return make_vec3(out, j == 0 ? *c : a[0], j == 1 ? *c : a[1], j == 2 ? *c : a[2]);
    case BW_FUNCTION_INT_OF_INT:
    case BW_FUNCTION_INT_OF_BOOL:
    case BW_FUNCTION_INT_OF_ENUM:
    case BW_FUNCTION_FLOAT_OF_FLOAT:
        return give(out, *a);
    case BW_FUNCTION_INT_OF_FLOAT:
        return x >= -0x1p31F && x < 0x1p31F ? give(out, (bw_word)(int32_t)x) : BW_FAULT_RANGE;
    case BW_FUNCTION_FLOAT_OF_INT:
        return give_float(out, (float)i);
    case BW_FUNCTION_ABS_INT:
        return give(out, i < 0 ? 0 - *a : *a);
    case BW_FUNCTION_ABS_FLOAT:
        return give_float(out, fabsf(x));
    case BW_FUNCTION_MIN_INT:
        return give(out, j < i ? *b : *a);
    case BW_FUNCTION_MIN_FLOAT:
        return give(out, y < x ? *b : *a);
    case BW_FUNCTION_MAX_INT:
        return give(out, j > i ? *b : *a);
    case BW_FUNCTION_MAX_FLOAT:
        return give(out, y > x ? *b : *a);
    case BW_FUNCTION_BIT_AND:
        return give(out, *a & *b);
    case BW_FUNCTION_BIT_OR:
        return give(out, *a | *b);
    case BW_FUNCTION_BIT_XOR:
        return give(out, *a ^ *b);
    case BW_FUNCTION_BIT_NOT:
        return give(out, ~*a);
    case BW_FUNCTION_DURATION:
        bw_wide_words(out, (uint64_t)bw_microseconds(x));
        return 0;
    default:
        return bw_compute_math(function, out, a, b, c);
    }
}
