/* The vocabulary of a .bwc file, which the compiler writes and the loader reads. docs/bytecode.md
   has the layout. Files store these numbers, so append to every enum. */
#pragma once

#include "core/types.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BW_FORMAT_MAGIC "\211BWC"
#define BW_FORMAT_VERSION 1
#define BW_FORMAT_HEADER_SIZE 16
#define BW_RENAMES_SECTION "renm"
#define BW_TYPES_SECTION "type"
#define BW_BRICKS_SECTION "brck"

#define BW_MAX_FRAME_BYTES (1024 * 1024)
#define BW_MAX_RUN_DEPTH 1000 /* Of nodes, through the trees that they call. */
#define BW_MAX_HOST_PORTS 128 /* With state. Also the fields of an event. */
#define BW_MAX_LIST_DEPTH 8
#define BW_MAX_OPERANDS 6

/* Every value is made of these. */
typedef uint32_t bw_word;
#define BW_MAX_VALUE_WORDS 3

typedef enum {
#define BW_OP(name, operands, falls, effect) BW_OP_##name,
#include "core/opcodes.def"
#undef BW_OP
    BW_OP_COUNT
} bw_opcode;

typedef struct {
    const char *name, *operands;
    bool falls;
    uint8_t operand_count;
} bw_opcode_info;

typedef enum {
#define BW_FUNCTION(id, name, parameters, result, kind) BW_FUNCTION_##id,
#include "core/functions.def"
#undef BW_FUNCTION
    BW_FUNCTION_COUNT
} bw_function;

typedef enum {
    BW_FUNCTION_IS_PURE,
    BW_FUNCTION_IS_POOLED,
    BW_FUNCTION_IS_LIVE,
    BW_FUNCTION_IS_DRAWN
} bw_function_kind;

typedef struct {
    const char *id, *name, *parameters;
    char result;
    bw_function_kind kind;
} bw_function_info;

/* Whether it only tells a tracer something. */
static inline bool
bw_opcode_is_mark(bw_opcode opcode)
{
    return opcode == BW_OP_ENTER || opcode == BW_OP_LEAVE ||
           (opcode >= BW_OP_SAY_READ && opcode <= BW_OP_SAY_CALL);
}

/* Inline, so that the loader's code for each opcode knows its operands. */
static inline const bw_opcode_info *
bw_opcode_describe(bw_opcode opcode)
{
    static const bw_opcode_info table[] = {
#define BW_OP(name, operands, falls, effect) { #name, operands, falls, sizeof operands - 1 },
#include "core/opcodes.def"
#undef BW_OP
    };
    return &table[opcode];
}

const bw_function_info *bw_function_describe(bw_function function);
/* The kind that a letter of functions.def stands for; BW_TYPE_KIND_COUNT for T. */
bw_type_kind bw_type_of_letter(char letter);
/* The kind of the items, if the letter says it; else BW_TYPE_KIND_COUNT. */
bw_type_kind bw_item_of_letter(char letter);
uint32_t bw_type_words(bw_type_kind kind);
uint32_t bw_crc32(const uint8_t *bytes, size_t size);
/* Also copies them, which saves a pass over memory. `copy` may be NULL. */
uint32_t bw_crc32_copy(uint8_t *copy, const uint8_t *bytes, size_t size);

/* Four bytes, lowest first. */
static inline uint32_t
bw_fetch_word(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* An operand names a row of one of these tables, or is 0 for none. */
typedef enum {
    BW_TABLE_SLOT,     /* Of this tree. */
    BW_TABLE_REGISTER, /* Constants and temporaries, of the program. */
    BW_TABLE_VARIABLE, /* Top-level variables. */
    BW_TABLE_PORT      /* Of this tree. */
} bw_operand_table;
#define BW_OPERAND_TABLES 4
#define BW_OPERAND(table, index) (((uint32_t)(index) + 1) << 2 | (table))
#define BW_OPERAND_TABLE(operand) ((operand)&3)
#define BW_OPERAND_INDEX(operand) (((operand) >> 2) - 1)

typedef enum {
    BW_FIELD_IN,
    BW_FIELD_OUT,
    BW_FIELD_INOUT,
    BW_FIELD_STATE,
    BW_FIELD_RETURN,
    BW_FIELD_AGENT,
    BW_FIELD_GROUP,
    BW_FIELD_WORLD,
    BW_FIELD_VARIABLE, /* A tree's own, which the host may read and write. */
    BW_FIELD_HIDDEN,   /* A node's own: a counter, a deadline. */
    BW_FIELD_CONSTANT,
    BW_FIELD_TEMPORARY,
    BW_FIELD_USE_COUNT
} bw_field_use;

/* What the VM must know of a node in order to halt it. The rest is in the code. */
typedef enum {
    BW_ROLE_PLAIN,
    BW_ROLE_PREEMPTS, /* A lasting action that starts in one child halts the child that runs. */
    BW_ROLE_FORK,     /* Several children may run at once. */
    BW_ROLE_CONTROL,  /* A fork that the host steers. */
    BW_ROLE_ACTION,   /* A lasting host action. */
    BW_ROLE_CALL,     /* Another tree. Its children fill that tree's slots. */
    BW_ROLE_SLOT,     /* Stands for a child of the call. */
    BW_ROLE_RUN,      /* A tree that is chosen at run time, in a frame from the pool. */
    BW_ROLE_COUNT
} bw_role;

/* A node's row begins with a word that has its role, these flags, and from bit 8 on the number
   of its descendants. Four more words follow, and then numbers. */
enum {
    BW_NODE_ROLE = 0x3F,
    BW_NODE_LASTS = 0x40,
    BW_NODE_EXTRAS = 0x80, /* It has a label, a file other than its tree's, or entries. */
    BW_NODE_WORDS = 5
};

static inline bool
bw_role_has_site(bw_role role)
{
    return role == BW_ROLE_CONTROL || role == BW_ROLE_ACTION || role == BW_ROLE_CALL;
}

typedef enum {
    BW_SITE_HOST,
    BW_SITE_TREE,
    BW_SITE_EVENT,
    BW_SITE_START, /* A tree, whose ports get copies of the arguments. */
    BW_SITE_KIND_COUNT
} bw_site_kind;

enum {
    BW_PROGRAM_RESTLESS = 1 /* Agents neither sleep nor skip guards. */
};

/* In an opcode's byte: each of the instruction's numbers takes four bytes. Without it, the step to
   its node takes one and the others two. */
#define BW_OPCODE_WIDE 0x80

/* Whether the file has an operand of that letter of opcodes.def with a sign. */
static inline bool
bw_operand_is_signed(char letter)
{
    return letter == 'n' || letter == 'b';
}

/* `trac` is packed in steps. A step's first byte has the number of bytes that follow as they are,
   times BW_PACKED_RUN, plus the number to repeat from earlier on. */
#define BW_PACKED_RUN 32
#define BW_PACKED_RATIO (BW_PACKED_RUN / 2) /* A step that repeats takes at least two bytes. */

/* One instruction of a file, with its operands decoded. */
typedef struct {
    bw_opcode opcode;
    uint32_t node;
    uint32_t operands[BW_MAX_OPERANDS];
    uint32_t next; /* Where it goes on unless it jumps, if its opcode `falls`. */
} bw_plain;
