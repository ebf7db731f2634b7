/* The parts of verification that are not done for each instruction. */
#include "core/program/verify.h"

void
bw_scope_enter(bw_scope *scope, const bw_program *program, const bw_tree *tree, bool fast)
{
    const bw_fields tables[BW_OPERAND_TABLES] = { [BW_TABLE_SLOT] = tree->slots,
                                                  [BW_TABLE_REGISTER] = program->registers,
                                                  [BW_TABLE_VARIABLE] = program->variables,
                                                  [BW_TABLE_PORT] = tree->ports };

    scope->program = program;
    scope->tree = tree;
    scope->nodes = program->nodes;
    scope->root = tree->root;
    scope->node_count = tree->node_end - tree->root;
    scope->watches = fast && tree->event == BW_NONE;
    for (int i = 0; i < BW_OPERAND_TABLES; i++) {
        scope->tables[i] = tables[i].items;
        scope->table_sizes[i] = tables[i].count;
    }
}

/* `item` is what T stands for, once a parameter has said. */
static bool
fits_letter(const bw_program *program, uint32_t given, char letter, const bw_type **item)
{
    if (!letter || !given)
        return !letter && !given;

    const bw_type *type = &program->types[given - 1];
    if (letter != 'T' && type->kind != bw_type_of_letter(letter))
        return false;
    if (bw_item_of_letter(letter) != BW_TYPE_KIND_COUNT)
        return type->element->kind == bw_item_of_letter(letter);
    if (letter != 'T' && letter != 'L')
        return true;
    if (letter == 'L')
        type = type->element;
    if (!*item)
        *item = type;
    return *item == type;
}

bool
bw_function_fits(const bw_program *program, bw_function function, bw_signature *signature)
{
    const bw_function_info *info = bw_function_describe(function);
    const char *letter = info->parameters;
    const uint32_t *types = signature->types;
    const bw_type *item = NULL;

    signature->pure = info->kind == BW_FUNCTION_IS_PURE;
    for (int i = 1; i <= 3; i++) {
        if (!fits_letter(program, types[i], *letter, &item))
            return false;
        letter += *letter != '\0';
    }
    return fits_letter(program, types[0], info->result, &item) &&
           (info->kind != BW_FUNCTION_IS_DRAWN || program->random_offset != BW_NONE);
}
