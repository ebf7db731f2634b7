/* Reads the sections that describe a program. An index is checked as it is read, but is 0 after
   a problem, so nothing follows one without looking at the reader first. */
#include "core/program/loader.h"
#include "core/values/text.h"

#include <string.h>

#define USE(use) (1U << BW_FIELD_##use)

/* Reads a count, and allocates that many items. */
static void *
read_table(bw_loader *loader, uint32_t *count, size_t size)
{
    *count = bw_read_count(&loader->reader);

    void *items = bw_loader_allocate(loader, *count, size);
    if (!items)
        *count = 0;
    return items;
}

static const char *
read_string(bw_loader *loader)
{
    const uint32_t index = bw_read_below(&loader->reader, loader->program->string_count);

    return loader->reader.problem ? "" : loader->program->strings[index];
}

/* A use takes a byte or two however long its name is, so a small file could ask for any memory. */
static void
count_copy(bw_loader *loader, const char *name)
{
    const uint64_t size = (uint64_t)(loader->program->bytes_end - loader->program->sections);

    if (!loader->reader.problem)
        bw_require(&loader->reader, (loader->spelled += strlen(name)) <= (1 << 20) + 32 * size,
                   "long names are used too often");
}

static bool
read_flag(bw_loader *loader)
{
    return bw_read_below(&loader->reader, 2) != 0;
}

/* The top bit of each of eight bytes, lowest first, that is 0. */
static inline uint64_t
zero_bytes(uint64_t word)
{
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;

    return ~(((word & low_bits) + low_bits) | word | low_bits);
}

void
bw_load_strings(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    const uint32_t count = bw_read_count(reader);
    /* Each NUL starts another string, and the last word may have eight too many. */
    const char **strings = bw_loader_take(loader, count + 9U, sizeof *strings), **last = strings;
    uint64_t all_bits = 0;

    if (!strings)
        return;
    *last = (const char *)reader->at;
    for (const uint8_t *at = reader->at, *end = reader->end; at < end && last <= strings + count;
         at += 8) {
        const uint64_t word = at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
                              (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 |
                              (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;

        all_bits |= word;
        for (uint64_t zeros = zero_bytes(word); zeros; zeros &= zeros - 1)
            *++last = (const char *)at + bw_lowest_bit(zeros) / 8 + 1;
    }
    if (!bw_require(reader,
                    last >= strings + count && (const uint8_t *)strings[count] <= reader->end,
                    "a string is not text"))
        return;
    for (uint32_t i = 0; all_bits & 0x8080808080808080 && i < count; i++) {
        if (!bw_require(reader,
                        bw_text_is_utf8(strings[i], (size_t)(strings[i + 1] - strings[i] - 1)),
                        "a string is not text"))
            return;
    }
    program->strings = strings;
    program->string_count = count;
    reader->at = (const uint8_t *)strings[count];
}

/* A host goes by a type's name when it reads a value, so an int must not pass for a string. */
static bool
is_named_truly(const bw_type *type)
{
    static const char *const names[BW_TYPE_KIND_COUNT] = {
        [BW_TYPE_BOOL] = "bool",     [BW_TYPE_INT] = "int",     [BW_TYPE_FLOAT] = "float",
        [BW_TYPE_STRING] = "string", [BW_TYPE_VEC3] = "vec3",   [BW_TYPE_ENTITY] = "entity",
        [BW_TYPE_TREE] = "tree",     [BW_TYPE_TIME] = "[time]",
    };

    if (names[type->kind])
        return strcmp(type->name, names[type->kind]) == 0;
    if (type->element) {
        const size_t length = strlen(type->element->name);

        return strncmp(type->name, type->element->name, length) == 0 &&
               strcmp(type->name + length, "[]") == 0;
    }
    for (int kind = 0; kind <= BW_TYPE_TREE; kind++) {
        if (strcmp(type->name, names[kind]) == 0)
            return false;
    }
    return *type->name && !strchr(type->name, '[');
}

void
bw_load_types(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;

    program->types = read_table(loader, &program->type_count, sizeof *program->types);
    for (uint32_t i = 0; i < program->type_count && !reader->problem; i++) {
        bw_type *type = &program->types[i];

        type->kind = (bw_type_kind)bw_read_below(reader, BW_TYPE_KIND_COUNT);
        type->name = read_string(loader);
        type->words = bw_type_words(type->kind);
        type->pooled = type->kind == BW_TYPE_STRING || type->kind == BW_TYPE_LIST;
        if (type->kind == BW_TYPE_LIST) {
            type->element = &program->types[bw_read_below(reader, i)];
            type->depth = type->element->depth + 1;
            bw_require(reader, type->depth <= BW_MAX_LIST_DEPTH, "lists nest too deeply");
        } else if (type->kind == BW_TYPE_ENUM) {
            type->values = read_table(loader, &type->value_count, sizeof *type->values);
            bw_require(reader, type->value_count > 0, "an enum has no values");
            for (uint32_t v = 0; v < type->value_count; v++)
                count_copy(loader, type->values[v] = read_string(loader));
        }
        if (!reader->problem)
            bw_require(reader, is_named_truly(type), "a type has the name of another");
    }
}

/* The world decodes constants as it links them (link.c). */
static void
check_constant(bw_loader *loader, const bw_type *type)
{
    bw_reader *reader = &loader->reader;

    switch (type->kind) {
    case BW_TYPE_LIST:
        for (uint32_t count = bw_read_count(reader); count > 0; count--)
            check_constant(loader, type->element);
        break;
    case BW_TYPE_STRING:
    case BW_TYPE_TREE:
        read_string(loader);
        break;
    case BW_TYPE_BOOL:
        read_flag(loader);
        break;
    case BW_TYPE_ENUM:
        bw_read_below(reader, type->value_count);
        break;
    case BW_TYPE_ENTITY:
    case BW_TYPE_HANDLE:
        /* Only none: a file must not be able to make up a host's pointer. */
        bw_read_below(reader, 1);
        bw_read_below(reader, 1);
        break;
    default:
        for (uint32_t i = 0; i < type->words; i++)
            bw_read_number(reader);
    }
}

void
bw_load_registers(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_fields *registers = &program->registers;

    registers->items = read_table(loader, &registers->count, sizeof(bw_field));
    for (uint32_t i = 0; i < registers->count; i++) {
        bw_field *field = &registers->items[i];

        *field = (bw_field){ .name = "", .initial = BW_NONE, .owner = BW_NONE };
        field->type = bw_read_below(&loader->reader, program->type_count);
        field->use = read_flag(loader) ? BW_FIELD_CONSTANT : BW_FIELD_TEMPORARY;
        if (loader->reader.problem)
            return;
        if (field->use == BW_FIELD_CONSTANT) {
            field->constant = loader->reader.at;
            check_constant(loader, &program->types[field->type]);
        }
    }
}

static void
read_fields(bw_loader *loader, bw_fields *fields, unsigned uses)
{
    const bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;

    fields->items = read_table(loader, &fields->count, sizeof(bw_field));
    for (uint32_t i = 0; i < fields->count; i++) {
        bw_field *field = &fields->items[i];
        const uint8_t *at = reader->at;
        const uint32_t name = bw_scan_number(&at), type = bw_scan_number(&at), use = *at++;
        const uint32_t first_value = bw_scan_number(&at), owner = bw_scan_number(&at);

        if (!bw_require(reader, at <= reader->end, "a section ends too early") ||
            !bw_require(reader,
                        name < program->string_count && type < program->type_count &&
                            use < BW_FIELD_USE_COUNT && first_value <= program->registers.count,
                        "an index is out of range") ||
            !bw_require(reader, uses >> use & 1, "a field is of the wrong kind"))
            return;
        reader->at = at;
        field->name = program->strings[name];
        field->type = type;
        field->use = (bw_field_use)use;
        field->initial = first_value - 1;
        field->owner = owner - 1;
        if (field->initial != BW_NONE) {
            const bw_field *initial = &program->registers.items[field->initial];
            bw_require(reader, initial->constant && initial->type == field->type,
                       "a first value does not fit");
        }
    }
}

/* As one word, or a name could spell out ports that are not there. */
static void
write_name(bw_text *text, const char *name)
{
    const size_t start = text->length;

    bw_text_add(text, name);
    for (size_t i = start; text->buffer && i < text->length; i++) {
        if (strchr(", \t\n", text->buffer[i]))
            text->buffer[i] = '_';
    }
}

static void
write_signature(bw_text *text, const bw_program *program, const bw_fields *fields)
{
    static const char *const prefixes[] = {
        [BW_FIELD_IN] = "",          [BW_FIELD_OUT] = "out ",       [BW_FIELD_INOUT] = "inout ",
        [BW_FIELD_STATE] = "state ", [BW_FIELD_RETURN] = "return ",
    };

    for (uint32_t i = 0; i < fields->count; i++) {
        const bw_field *field = &fields->items[i];

        bw_text_add(text, i > 0 ? ", " : "");
        bw_text_add(text, prefixes[field->use]);
        write_name(text, program->types[field->type].name);
        if (field->use != BW_FIELD_RETURN) {
            bw_text_add(text, " ");
            write_name(text, field->name);
        }
    }
}

/* Reads the ports of a host node or event, and returns their signature. */
static const char *
read_ports(bw_loader *loader, bw_fields *fields, unsigned uses)
{
    bw_text text = { 0 };

    read_fields(loader, fields, uses);
    for (uint32_t i = 0; i < fields->count && !loader->reader.problem; i++) {
        count_copy(loader, fields->items[i].name);
        count_copy(loader, loader->program->types[fields->items[i].type].name);
    }
    if (!bw_require(&loader->reader, fields->count <= BW_MAX_HOST_PORTS, "too many ports"))
        return "";
    write_signature(&text, loader->program, fields);

    const size_t size = text.length + 1;
    text = (bw_text){ .buffer = bw_loader_allocate(loader, size, 1), .size = size };
    if (!text.buffer)
        return "";
    write_signature(&text, loader->program, fields);
    return text.buffer;
}

void
bw_load_declarations(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;

    program->flags = bw_read_below(reader, 2 * BW_PROGRAM_RESTLESS);
    program->random_offset = read_flag(loader) ? 0 : BW_NONE;

    program->files = read_table(loader, &program->file_count, sizeof *program->files);
    for (uint32_t i = 0; i < program->file_count; i++) {
        bw_file *file = &program->files[i];

        file->path = read_string(loader);
        file->imports = read_table(loader, &file->import_count, sizeof *file->imports);
        for (uint32_t k = 0; k < file->import_count; k++)
            file->imports[k] = bw_read_below(reader, i);
    }

    read_fields(loader, &program->variables, USE(AGENT) | USE(GROUP) | USE(WORLD));

    program->hosts = read_table(loader, &program->host_count, sizeof *program->hosts);
    for (uint32_t i = 0; i < program->host_count; i++) {
        bw_host *host = &program->hosts[i];

        host->info.name = read_string(loader);
        host->info.kind = (bw_host_kind)bw_read_below(reader, BW_HOST_CONTROL + 1);
        host->concurrent = read_flag(loader);
        host->info.signature = read_ports(
            loader, &host->ports, USE(IN) | USE(OUT) | USE(INOUT) | USE(STATE) | USE(RETURN));
    }

    program->events = read_table(loader, &program->event_count, sizeof *program->events);
    for (uint32_t i = 0; i < program->event_count; i++) {
        program->events[i].name = read_string(loader);
        program->events[i].signature = read_ports(loader, &program->events[i].fields, USE(IN));
        program->events[i].first_register = bw_read_below(reader, program->registers.count + 1);
    }
}

/* Takes the next run of fields from a table that all trees share. */
static bw_fields
read_share(bw_loader *loader, const bw_fields *all, uint32_t *taken)
{
    const bw_fields share = { all->items + *taken,
                              bw_read_below(&loader->reader, all->count - *taken + 1) };

    *taken += share.count;
    return share;
}

void
bw_load_trees(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    uint32_t ports = 0, slots = 0;

    read_fields(loader, &program->ports, USE(IN) | USE(OUT) | USE(INOUT));
    read_fields(loader, &program->slots, USE(STATE) | USE(VARIABLE) | USE(HIDDEN));
    program->trees = read_table(loader, &program->tree_count, sizeof *program->trees);
    for (uint32_t i = 0; i < program->tree_count && !reader->problem; i++) {
        bw_tree *tree = &program->trees[i];

        tree->info.name = read_string(loader);
        tree->file = bw_read_below(reader, program->file_count);
        tree->event = bw_read_optional(reader, program->event_count);
        tree->concurrent = read_flag(loader);
        tree->enabled = read_flag(loader);
        tree->first_port = ports;
        tree->ports = read_share(loader, &program->ports, &ports);
        tree->slots = read_share(loader, &program->slots, &slots);
        for (uint32_t k = 0; k < tree->ports.count; k++)
            tree->ports.items[k].owner = i;
        if (tree->event != BW_NONE)
            tree->info.event = program->events[tree->event].name;
    }
    program->main_tree = bw_read_optional(reader, program->tree_count);

    program->entry_trees = read_table(loader, &program->entry_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < program->entry_count; i++)
        program->entry_trees[i] = bw_read_below(reader, program->tree_count);
    program->probes = read_table(loader, &program->probe_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < program->probe_count; i++)
        program->probes[i] = bw_read_below(reader, program->entry_count);
}
