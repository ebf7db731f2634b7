#include "core/format.h"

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
