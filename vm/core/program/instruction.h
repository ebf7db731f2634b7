/* The private form of code, which only the loader and the interpreter know. Every instruction
   names its successors, so jumps cost nothing. */
#pragma once

#include "core/program/program.h"

/* Values are packed: an offset in words, shifted left, plus a direct bw_place_space. */
#define BW_PACK(place) ((place).at << 2 | (uint32_t)(place).space)

typedef enum {
#define BW_DO(name) BW_DO_##name,
#include "core/program/operations.def"
#undef BW_DO
} bw_operation;

struct bw_instruction {
    uint16_t operation, small;
    uint32_t a, b, c;
    const bw_instruction *next, *jump;
    uint32_t d, node;
    union {
        const bw_instruction *other;
        const bw_field *field;
        const int16_t *table; /* Distances. */
        struct {
            uint32_t result, first; /* The types of the result and the first argument. */
        } types;
    };
};

/* A CALL has a fourth way out, for a skipped tree, which it keeps as a distance. */
static inline const bw_instruction *
bw_call_skipped(const bw_instruction *call)
{
    return call + call->c;
}
