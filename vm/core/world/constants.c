/* Makes a program's constants in a world: its registers, and the ports of its constant sites. */
#include "core/program/reader.h"
#include "core/values/value.h"

/* The loader has checked the encoding. A list that is left half made is still sound. */
static bool
decode(bw_world *world, const bw_program *program, bw_reader *reader, const bw_type *type,
       bw_word *out)
{
    bw_pool *pool = &world->pool;

    if (type->kind == BW_TYPE_LIST) {
        const uint32_t count = bw_read_word(reader);

        if (count > 0 && !(*out = bw_pool_create(pool, type->element, count)))
            return false;
        for (uint32_t i = 0; i < count; i++) {
            if (!decode(world, program, reader, type->element, bw_pool_item(pool, *out, i)))
                return false;
        }
    } else if (type->kind == BW_TYPE_STRING) {
        const char *text = program->strings + bw_read_word(reader);
        return bw_pool_string(pool, text, strlen(text), out);
    } else if (type->kind == BW_TYPE_TREE) {
        const bw_symbol *tree = bw_symbols_find(&world->tables[BW_TREES],
                                                bw_named(program->strings + bw_read_word(reader)));
        *out = tree ? tree->index : 0;
    } else {
        for (uint32_t i = 0; i < type->words; i++)
            out[i] = bw_read_word(reader);
    }
    return true;
}

static bool
link_registers(bw_world *world, bw_link *link)
{
    const bw_program *program = link->program;

    link->pooled_temporaries =
        bw_arena_allocate(&link->arena, program->registers.count, sizeof(uint32_t));
    link->registers = bw_arena_allocate(&link->arena, program->register_words, sizeof(bw_word));
    if (!link->pooled_temporaries || !link->registers)
        return false;
    for (uint32_t i = 0; i < program->registers.count; i++) {
        const bw_field *field = &program->registers.items[i];
        const bw_type *type = link->types[field->type];
        bw_reader reader = { .at = field->constant, .end = program->bytes_end };

        if (!field->constant && type->pooled)
            link->pooled_temporaries[link->pooled_temporary_count++] = field->offset;
        if (field->constant &&
            !decode(world, program, &reader, type, link->registers + field->offset))
            return false;
    }
    return true;
}

static void
classify(const bw_program *program, bw_linked_site *linked)
{
    const bw_site *site = linked->site;
    const bw_host *host = &program->hosts[site->target];
    bool pooled = false;

    if (site->argument_count > BW_MOST_PLAIN_PORTS)
        return;
    for (uint32_t i = 0; i < site->argument_count; i++) {
        const bw_field *port = &host->ports.items[i];
        const bw_type *type = &program->types[port->type];
        const bw_place place = site->arguments[i].place;

        if (port->use == BW_FIELD_RETURN && i + 1 == site->argument_count &&
            host->info.kind == BW_HOST_FUNCTION && bw_kind_is_simple(type->kind) &&
            place.space == BW_SPACE_REGISTER && place.field->use == BW_FIELD_TEMPORARY) {
            linked->result = place.at + 1;
            linked->result_kind = (uint8_t)(type->kind + 1);
        } else if (port->use != BW_FIELD_IN || (type->pooled && !place.field->constant)) {
            return;
        }
        pooled |= type->pooled;
    }
    linked->plain = true;
    linked->bare = !pooled;
}

static bool
has_constant_inputs(const bw_linked_site *linked)
{
    const bw_site *site = linked->site;

    for (uint32_t i = 0; linked->result && i + 1 < site->argument_count; i++) {
        if (!site->arguments[i].place.field->constant)
            return false;
    }
    return site->kind == BW_SITE_HOST && (site->constant || linked->result);
}

static void
make_ports(const bw_world *world, bw_linked_site *linked, bw_value *values)
{
    const bw_link *link = linked->link;

    linked->ports = values;
    for (uint32_t i = 0; i < linked->site->argument_count; i++) {
        const bw_place place = linked->site->arguments[i].place;

        values[i] =
            bw_value_export(world, link->types[place.field->type], link->registers + place.at);
    }
}

static bool
link_sites(bw_world *world, bw_link *link)
{
    const bw_program *program = link->program;
    size_t value_count = 0;

    if (!(link->sites = bw_arena_allocate(&link->arena, program->site_count, sizeof *link->sites)))
        return false;
    for (uint32_t i = 0; i < program->site_count; i++) {
        const bw_site *site = &program->sites[i];
        bw_linked_site *linked = &link->sites[i];

        *linked = (bw_linked_site){ .site = site, .link = link };
        if (site->kind == BW_SITE_HOST) {
            linked->host = link->hosts[site->target];
            classify(program, linked);
        }
        value_count += has_constant_inputs(linked) ? site->argument_count : 0;
    }

    bw_value *values = bw_arena_allocate(&link->arena, value_count, sizeof *values);
    if (!values)
        return false;
    for (uint32_t i = 0; i < program->site_count; i++) {
        if (has_constant_inputs(&link->sites[i])) {
            make_ports(world, &link->sites[i], values);
            values += program->sites[i].argument_count;
        }
    }
    for (uint32_t i = 0; i < program->node_count; i++) {
        if (program->nodes[i].role == BW_ROLE_ACTION && program->fast.nodes[i])
            bw_link_action(link->sites, program->fast.nodes[i]);
    }
    return true;
}

bw_result
bw_link_constants(bw_world *world, bw_link *link)
{
    return link_registers(world, link) && link_sites(world, link) ? BW_OK
                                                                  : bw_world_out_of_memory(world);
}

const bw_field *
bw_link_register(const bw_link *link, uint32_t offset)
{
    const bw_fields *registers = &link->program->registers;
    uint32_t low = 0, high = registers->count;

    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;

        *(registers->items[middle].offset <= offset ? &low : &high) = middle;
    }
    return &registers->items[low];
}

bool
bw_link_find_constant(const bw_link *link, uint32_t offset, bw_word *out)
{
    const bw_field *field = bw_link_register(link, offset);

    *out = link->registers[offset];
    return field->constant && link->program->types[field->type].one_word;
}
