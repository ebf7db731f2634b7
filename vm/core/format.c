#include "core/format.h"

#include <string.h>

const bw_opcode_info *
bw_opcode_describe(bw_opcode opcode)
{
    static const bw_opcode_info table[] = {
#define BW_OP(name, operands, falls, effect) { #name, operands, falls },
#include "core/opcodes.def"
#undef BW_OP
    };
    return &table[opcode];
}

const bw_function_info *
bw_function_describe(bw_function function)
{
    static const bw_function_info table[] = {
#define BW_FUNCTION(id, name, parameters, result, kind)                                            \
    { #id, name, parameters, result, BW_FUNCTION_IS_##kind },
#include "core/functions.def"
#undef BW_FUNCTION
    };
    return &table[function];
}

bw_type_kind
bw_item_of_letter(char letter)
{
    switch (letter) {
    case 'I':
        return BW_TYPE_INT;
    case 'F':
        return BW_TYPE_FLOAT;
    case 'S':
        return BW_TYPE_STRING;
    case 'V':
        return BW_TYPE_VEC3;
    default:
        return BW_TYPE_KIND_COUNT;
    }
}

bw_type_kind
bw_type_of_letter(char letter)
{
    static const char letters[BW_TYPE_KIND_COUNT] = {
        [BW_TYPE_BOOL] = 'b',   [BW_TYPE_INT] = 'i',  [BW_TYPE_FLOAT] = 'f',
        [BW_TYPE_STRING] = 's', [BW_TYPE_VEC3] = 'v', [BW_TYPE_ENTITY] = 'e',
        [BW_TYPE_TREE] = 'r',   [BW_TYPE_ENUM] = 'E', [BW_TYPE_HANDLE] = 'H',
        [BW_TYPE_LIST] = 'L',   [BW_TYPE_TIME] = 't',
    };
    int kind = 0;

    if (bw_item_of_letter(letter) != BW_TYPE_KIND_COUNT)
        return BW_TYPE_LIST;
    while (kind < BW_TYPE_KIND_COUNT && letters[kind] != letter)
        kind++;
    return (bw_type_kind)kind;
}

uint32_t
bw_type_words(bw_type_kind kind)
{
    if (kind == BW_TYPE_VEC3)
        return 3;
    return kind == BW_TYPE_ENTITY || kind == BW_TYPE_HANDLE || kind == BW_TYPE_TIME ? 2 : 1;
}

/* Eight bytes at a time, with a table for each. Making those does not pay for a small file. */
static uint32_t
crc_of_octets(uint32_t crc, const uint32_t *single, const uint8_t *bytes, size_t count)
{
    uint32_t tables[8][256];

    memcpy(tables[0], single, sizeof tables[0]);
    for (int k = 1; k < 8; k++) {
        for (int i = 0; i < 256; i++)
            tables[k][i] = tables[k - 1][i] >> 8 ^ single[tables[k - 1][i] & 0xFF];
    }
    for (; count > 0; count--, bytes += 8)
        crc = tables[7][(crc ^ bytes[0]) & 0xFF] ^ tables[6][(crc >> 8 ^ bytes[1]) & 0xFF] ^
              tables[5][(crc >> 16 ^ bytes[2]) & 0xFF] ^ tables[4][crc >> 24 ^ bytes[3]] ^
              tables[3][bytes[4]] ^ tables[2][bytes[5]] ^ tables[1][bytes[6]] ^ tables[0][bytes[7]];
    return crc;
}

uint32_t
bw_crc32(const uint8_t *bytes, size_t size)
{
    /* Built on the stack, as the library keeps no mutable globals. */
    uint32_t table[256] = { 0 };
    uint32_t crc = 1;

    for (uint32_t bit = 128; bit > 0; bit >>= 1) {
        crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
        for (uint32_t i = 0; i < 256; i += 2 * bit)
            table[i + bit] = crc ^ table[i];
    }
    crc = UINT32_MAX;

    const size_t octets = size >= 2048 ? size / 8 : 0;
    if (octets > 0)
        crc = crc_of_octets(crc, table, bytes, octets);
    for (size_t i = octets * 8; i < size; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}
