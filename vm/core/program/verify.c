/* Proves that code is safe to run whatever it holds. Every place has one type for good, so no
   flow analysis is needed. Jumps go forward, but for AGAIN and NEXT, which are counted. */
#include "core/program/loader.h"

#include <string.h>

bw_place
bw_resolve_operand(bw_loader *loader, const bw_tree *tree, uint32_t operand)
{
    const bw_program *program = loader->program;
    const bw_fields *const tables[8] = {
        [BW_TABLE_SLOT] = &tree->slots,
        [BW_TABLE_REGISTER] = &program->registers,
        [BW_TABLE_VARIABLE] = &program->variables,
        [BW_TABLE_PORT] = &tree->ports,
    };
    const uint32_t table = BW_OPERAND_TABLE(operand), index = BW_OPERAND_INDEX(operand);

    if (!tables[table] || index >= tables[table]->count) {
        bw_require(&loader->reader, operand == 0, "an operand is out of range");
        return (bw_place){ .space = BW_SPACE_NONE };
    }

    const bw_field *field = &tables[table]->items[index];
    if (table == BW_TABLE_PORT)
        return (bw_place){ BW_SPACE_PORT, tree->first_port + index, field };
    if (table == BW_TABLE_SLOT)
        return (bw_place){ BW_SPACE_FRAME, field->offset, field };
    if (table == BW_TABLE_REGISTER)
        return (bw_place){ BW_SPACE_REGISTER, field->offset, field };
    if (field->use == BW_FIELD_AGENT)
        return (bw_place){ BW_SPACE_AGENT, field->offset, field };
    return (bw_place){ BW_SPACE_SHARED, index, field };
}

static bool
is_direct(bw_place place)
{
    return place.space < BW_DIRECT_SPACES;
}

static bool
is_writable(bw_place place)
{
    return place.field && place.field->use != BW_FIELD_CONSTANT;
}

static bool
argument_fits(const bw_site *site, const bw_field *port, const bw_argument *argument)
{
    const bw_place place = argument->place;

    if (!place.field)
        return site->kind == BW_SITE_START ||
               (site->kind == BW_SITE_HOST && port->use == BW_FIELD_OUT);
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

    for (uint32_t i = 0; i < program->site_count; i++) {
        bw_site *site = &program->sites[i];
        const bw_tree *tree = &program->trees[program->nodes[site->node].tree];
        const bw_fields *ports = bw_site_ports(program, site);

        if (!bw_require(reader, site->argument_count == ports->count, "arguments are missing"))
            return;
        site->constant = true;
        for (uint32_t k = 0; k < ports->count; k++) {
            bw_argument *argument = &site->arguments[k];

            argument->place = bw_resolve_operand(loader, tree, argument->operand);
            bw_require(reader, argument_fits(site, &ports->items[k], argument),
                       "an argument does not fit its port");
            /* The host reads its arguments anew at each call. */
            if (site->kind == BW_SITE_TREE)
                bw_watch_use(tree, argument->place);
            site->constant &= argument->place.field && !is_writable(argument->place);
        }
    }
}

static bw_type_kind
kind_of(const bw_program *program, bw_place place)
{
    return place.field ? program->types[place.field->type].kind : BW_TYPE_KIND_COUNT;
}

static bool
same_type(bw_place one, bw_place other)
{
    return one.field && other.field && one.field->type == other.field->type;
}

/* `item` is what T stands for, once a parameter has said. */
static bool
fits_letter(const bw_program *program, bw_place place, char letter, const bw_type **item)
{
    if (!letter || !place.field)
        return !letter && !place.field;

    const bw_type *type = &program->types[place.field->type];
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

static bool
function_fits(const bw_program *program, bw_function function, const bw_place *places)
{
    const bw_function_info *info = bw_function_describe(function);
    const char *letter = info->parameters;
    const bw_type *item = NULL;

    for (int i = 2; i <= 4; i++) {
        if (!fits_letter(program, places[i], *letter, &item))
            return false;
        letter += *letter != '\0';
    }
    return fits_letter(program, places[1], info->result, &item) &&
           (info->kind != BW_FUNCTION_IS_DRAWN || program->random_offset != BW_NONE);
}

static bool
are_siblings(const bw_program *program, uint32_t first, uint32_t last)
{
    const bw_node *node = &program->nodes[first];

    return first <= last && node->lasts && node->strand == program->nodes[last].strand &&
           node->parent == program->nodes[last].parent;
}

static bool
is_instant_host(const bw_program *program, const bw_site *site)
{
    return site->kind == BW_SITE_HOST && program->hosts[site->target].info.kind != BW_HOST_ACTION &&
           program->hosts[site->target].info.kind != BW_HOST_CONTROL;
}

static bool
makes_sense(const bw_program *program, const bw_plain *plain, const bw_place *places)
{
    const bw_node *node = &program->nodes[plain->node];
    const bw_type_kind kind = kind_of(program, places[0]);

    switch (plain->opcode) {
    case BW_OP_IF_LT:
    case BW_OP_IF_NOT_LT:
    case BW_OP_IF_LE:
    case BW_OP_IF_NOT_LE:
        return same_type(places[0], places[1]) &&
               (kind == BW_TYPE_INT || kind == BW_TYPE_FLOAT || kind == BW_TYPE_STRING);
    case BW_OP_IF_EQ:
    case BW_OP_IF_NE:
    case BW_OP_MOVE:
    case BW_OP_LOAD:
        return same_type(places[0], places[1]);
    case BW_OP_SAY_READ:
        return same_type(places[1], places[2]);
    case BW_OP_SAY_ANSWER:
    case BW_OP_SAY_CLAUSE:
        return plain->operands[1] == BW_SUCCESS || plain->operands[1] == BW_FAILURE;
    case BW_OP_SAY_VERDICT:
        return plain->operands[1] != BW_RUNNING;
    case BW_OP_STORE:
        return same_type(places[0], places[1]) && is_writable(places[0]);
    case BW_OP_IF_DUE:
        return kind == BW_TYPE_TIME;
    case BW_OP_IF_IDLE:
    case BW_OP_HALT:
        return are_siblings(program, plain->operands[0], plain->operands[1]);
    case BW_OP_APPLY:
        return function_fits(program, (bw_function)plain->operands[0], places);
    case BW_OP_LOG:
        return kind == BW_TYPE_STRING;
    case BW_OP_CALL_HOST:
        return is_instant_host(program, &program->sites[plain->operands[0]]);
    case BW_OP_RAISE:
        return program->sites[plain->operands[0]].kind == BW_SITE_EVENT &&
               (!places[1].field || kind_of(program, places[1]) == BW_TYPE_ENTITY ||
                kind_of(program, places[1]) == BW_TYPE_INT);
    case BW_OP_START:
        return program->sites[plain->operands[0]].kind == BW_SITE_START &&
               program->trees[program->sites[plain->operands[0]].target].event == BW_NONE;
    case BW_OP_START_ANY:
    case BW_OP_STOP:
        return kind == BW_TYPE_TREE;
    case BW_OP_ENABLE:
        return kind == BW_TYPE_TREE && kind_of(program, places[1]) == BW_TYPE_BOOL;
    case BW_OP_RUN:
        return kind == BW_TYPE_TREE && node->role == BW_ROLE_RUN;
    case BW_OP_SLOT:
        return node->role == BW_ROLE_SLOT;
    case BW_OP_FILLED:
        return node->parent != BW_NONE && program->nodes[node->parent].role == BW_ROLE_CALL;
    case BW_OP_CLEAN_UP:
        return node->halt_entry != BW_NONE;
    case BW_OP_PREEMPT:
    case BW_OP_AWAIT:
    case BW_OP_ACTION:
        return node->role == BW_ROLE_ACTION;
    case BW_OP_CONTROL:
        return node->role == BW_ROLE_CONTROL && kind == BW_TYPE_INT &&
               same_type(places[0], places[1]);
    case BW_OP_CALL:
        return node->role == BW_ROLE_CALL;
    case BW_OP_RETURN:
        return plain->operands[0] != BW_RUNNING ||
               program->nodes[program->trees[node->tree].root].lasts;
    case BW_OP_SUSPEND:
    case BW_OP_FINISH:
        return node->lasts && node->role != BW_ROLE_ACTION;
    case BW_OP_JUMP:
    case BW_OP_AGAIN:
    case BW_OP_NEXT:
    case BW_OP_END:
    case BW_OP_CATCH:
    case BW_OP_PASS:
    case BW_OP_UNSETTLE:
    case BW_OP_ENTER:
    case BW_OP_LEAVE:
    case BW_OP_SAY_VALUE:
    case BW_OP_SAY_CALL:
        return true;
    case BW_OP_COUNT:
        break;
    }
    return false;
}

bool
bw_verify_instruction(bw_loader *loader, const bw_tree *tree, const bw_plain *plain, uint32_t at,
                      uint32_t first, uint32_t end, bw_place *places)
{
    const bw_opcode_info *info = bw_opcode_describe(plain->opcode);
    bw_reader *reader = &loader->reader;

    bw_require(reader, plain->node >= tree->root && plain->node < tree->node_end,
               "an instruction belongs to another tree");
    bw_require(reader, !info->falls || at + 1 < end, "code runs off its end");
    places[0] = (bw_place){ .space = BW_SPACE_NONE };
    for (unsigned i = 0; info->operands[i]; i++) {
        const char letter = info->operands[i];
        const uint32_t operand = plain->operands[i];
        bool fits;

        places[i] = strchr("vodp", letter) ? bw_resolve_operand(loader, tree, operand)
                                           : (bw_place){ .space = BW_SPACE_NONE };
        switch (letter) {
        case 'v':
        case 'o':
            fits = is_direct(places[i]) || (letter == 'o' && operand == 0);
            break;
        case 'd':
            fits = is_direct(places[i]) && is_writable(places[i]);
            break;
        case 'p':
            fits = places[i].field != NULL;
            break;
        case 't':
        case 'b':
            fits = operand >= (letter == 't' ? at + 1 : first) && operand < end;
            break;
        case 'n':
            fits = operand >= tree->root && operand < tree->node_end;
            break;
        case 's':
            fits = operand >= tree->first_site && operand < tree->site_end;
            break;
        case 'e':
            fits = operand < loader->program->event_count;
            break;
        case 'x':
            fits = operand < loader->program->string_count;
            break;
        case 'f':
            fits = operand < BW_FUNCTION_COUNT;
            break;
        default:
            fits = operand >= BW_SUCCESS && operand <= BW_SKIPPED;
        }
        bw_require(reader, fits, "an instruction has a bad operand");
    }
    return !reader->problem && bw_require(reader, makes_sense(loader->program, plain, places),
                                          "an instruction does not fit its operands");
}
