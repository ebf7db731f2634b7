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
        const uint32_t count = bw_read_number(reader);

        if (count > 0 && !(*out = bw_pool_create(pool, type->element, count)))
            return false;
        for (uint32_t i = 0; i < count; i++) {
            if (!decode(world, program, reader, type->element, bw_pool_item(pool, *out, i)))
                return false;
        }
    } else if (type->kind == BW_TYPE_STRING) {
        const char *text = program->strings[bw_read_number(reader)];
        return bw_pool_string(pool, text, strlen(text), out);
    } else if (type->kind == BW_TYPE_TREE) {
        const bw_symbol *tree = bw_symbols_find(&world->tables[BW_TREES],
                                                bw_named(program->strings[bw_read_number(reader)]));
        *out = tree ? tree->index : 0;
    } else {
        for (uint32_t i = 0; i < type->words; i++)
            out[i] = bw_read_number(reader);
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

static bool
link_sites(bw_world *world, bw_link *link)
{
    const bw_program *program = link->program;
    size_t value_count = 0;

    for (uint32_t i = 0; i < program->site_count; i++)
        value_count += program->sites[i].constant ? program->sites[i].argument_count : 0;

    bw_value *values = bw_arena_allocate(&link->arena, value_count, sizeof *values);
    link->sites = bw_arena_allocate(&link->arena, program->site_count, sizeof *link->sites);
    if (!values || !link->sites)
        return false;

    for (uint32_t i = 0; i < program->site_count; i++) {
        const bw_site *site = &program->sites[i];
        bw_linked_site *linked = &link->sites[i];

        linked->site = site;
        linked->link = link;
        if (site->kind != BW_SITE_HOST)
            continue;
        linked->host = link->hosts[site->target];
        bw_link_action(program, linked);
        if (!site->constant)
            continue;
        linked->prompt = linked->host;
        linked->ports = values;
        for (uint32_t k = 0; k < site->argument_count; k++) {
            const bw_place place = site->arguments[k].place;
            *values++ =
                bw_value_export(world, link->types[place.field->type], link->registers + place.at);
        }
    }
    return true;
}

bw_result
bw_link_constants(bw_world *world, bw_link *link)
{
    return link_registers(world, link) && link_sites(world, link) ? BW_OK
                                                                  : bw_world_out_of_memory(world);
}
