/* The parts of verification that are not done for each instruction. */
#include "core/program/verify.h"

void
bw_scope_enter(bw_scope *scope, const bw_program *program, const bw_tree *tree)
{
    scope->program = program;
    scope->tree = tree;
    scope->nodes = program->nodes;
    scope->root = tree->root;
    scope->node_count = tree->node_end - tree->root;
    scope->tables[BW_TABLE_SLOT] = tree->slots;
    scope->tables[BW_TABLE_REGISTER] = program->registers;
    scope->tables[BW_TABLE_VARIABLE] = program->variables;
    scope->tables[BW_TABLE_PORT] = tree->ports;
}

static bool
argument_fits(const bw_site *site, const bw_field *port, const bw_argument *argument)
{
    const bw_place place = argument->place;

    if (!place.field)
        return argument->operand == 0 &&
               (site->kind == BW_SITE_START ||
                (site->kind == BW_SITE_HOST && port->use == BW_FIELD_OUT));
    if (place.field->type != port->type)
        return false;
    if (port->use != BW_FIELD_IN && site->kind != BW_SITE_START)
        return is_writable(place) && argument->entry == BW_NONE;
    if (site->kind == BW_SITE_TREE)
        return argument->entry == BW_NONE || is_direct(place);
    return argument->entry == BW_NONE && is_direct(place);
}

void
bw_verify_sites(bw_loader *loader)
{
    const bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    bw_scope scope = { 0 };
    const bw_tree *tree = program->trees;

    for (uint32_t i = 0; i < program->site_count; i++) {
        bw_site *site = &program->sites[i];
        const bw_fields *ports = bw_site_ports(program, site);

        if (!bw_require(reader, site->argument_count == ports->count, "arguments are missing"))
            return;
        while (i >= tree->site_end)
            tree++;
        if (scope.tree != tree)
            bw_scope_enter(&scope, program, tree);
        site->constant = true;
        for (uint32_t k = 0; k < ports->count; k++) {
            bw_argument *argument = &site->arguments[k];

            argument->place = bw_resolve_operand(&scope, argument->operand);
            bw_require(reader, argument_fits(site, &ports->items[k], argument),
                       "an argument does not fit its port");
            /* The host reads its arguments anew at each call. */
            if (site->kind == BW_SITE_TREE)
                bw_watch_use(tree, argument->place);
            site->constant &= argument->place.field && !is_writable(argument->place);
        }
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
bw_function_fits(const bw_program *program, bw_function function, const uint32_t *types)
{
    const bw_function_info *info = bw_function_describe(function);
    const char *letter = info->parameters;
    const bw_type *item = NULL;

    for (int i = 1; i <= 3; i++) {
        if (!fits_letter(program, types[i], *letter, &item))
            return false;
        letter += *letter != '\0';
    }
    return fits_letter(program, types[0], info->result, &item) &&
           (info->kind != BW_FUNCTION_IS_DRAWN || program->random_offset != BW_NONE);
}
