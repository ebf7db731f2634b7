/* Reads the sections that describe a program. An index is checked as it is read, but is 0 after
   a problem, so nothing follows one without looking at the reader first. */
#include "core/program/loader.h"
#include "core/values/text.h"

#include <string.h>

#define USE(use) (1U << BW_FIELD_##use)
#define TEXT_BLOCK 128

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
    const uint32_t offset = bw_read_number(&loader->reader);

    return bw_require(&loader->reader, bw_is_string(loader->program, offset), BW_OUT_OF_RANGE)
               ? loader->program->strings + offset
               : "";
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

/* How far the bytes are ASCII, in whole blocks. */
static size_t
ascii_length(const uint8_t *bytes, size_t size)
{
    size_t length = 0;

    for (; size - length >= TEXT_BLOCK; length += TEXT_BLOCK) {
        uint64_t bits = 0, word;

        BW_UNROLL
        for (size_t i = 0; i < TEXT_BLOCK; i += sizeof word) {
            memcpy(&word, bytes + length + i, sizeof word);
            bits |= word;
        }
        if (bits & 0x8080808080808080)
            break;
    }
    return length;
}

void
bw_load_strings(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    const uint8_t *const first = reader->at;

    program->strings = (const char *)first;
    program->strings_size = (uint32_t)(reader->end - first);
    bw_require(reader, first == reader->end || reader->end[-1] == '\0', "a string is not text");
    while (reader->at < reader->end) {
        const size_t ascii = ascii_length(reader->at, (size_t)(reader->end - reader->at));
        const uint8_t *const block = reader->at + ascii;

        if (reader->at == first)
            program->ascii_size = (uint32_t)ascii;
        for (reader->at = block; reader->at < reader->end && reader->at - block < TEXT_BLOCK;)
            bw_read_text(reader);
    }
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
        type->one_word = type->words == 1 && !type->pooled;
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

static const uint8_t *check_list(const bw_program *program, const bw_type *type, const uint8_t *at,
                                 const uint8_t *end);

/* Returns where it ends, or NULL. The world decodes constants as it links them (constants.c). */
static BW_INLINE const uint8_t *
check_constant(const bw_program *program, const bw_type *type, const uint8_t *at,
               const uint8_t *end)
{
    const uint32_t first = bw_fetch_word(at);

    switch (type->kind) {
    case BW_TYPE_LIST:
        return check_list(program, type, at, end);
    case BW_TYPE_STRING:
    case BW_TYPE_TREE:
        return bw_is_string(program, first) ? at + 4 : NULL;
    case BW_TYPE_BOOL:
        return first <= 1 ? at + 4 : NULL;
    case BW_TYPE_ENUM:
        return first < type->value_count ? at + 4 : NULL;
    case BW_TYPE_ENTITY:
    case BW_TYPE_HANDLE:
        /* Only none: a file must not be able to make up a host's pointer. */
        return first == 0 && bw_fetch_word(at + 4) == 0 ? at + 8 : NULL;
    default:
        return at + type->words * sizeof(bw_word);
    }
}

static const uint8_t *
check_list(const bw_program *program, const bw_type *type, const uint8_t *at, const uint8_t *end)
{
    uint32_t left = bw_fetch_word(at);

    for (at += 4; left > 0 && at && at <= end; left--)
        at = check_constant(program, type->element, at, end);
    return at;
}

/* Member by member: gcc builds a whole struct on the stack, and stalls on reading it back. */
static BW_INLINE void
begin_field(bw_field *field, const bw_program *program, uint32_t type, bw_field_use use)
{
    const bw_type *known = &program->types[type];

    bw_prefetch_ahead(field);
    memset(field, 0, sizeof *field);
    field->type = type;
    field->use = (uint8_t)use;
    field->space = BW_SPACE_NONE;
    field->kind = (uint8_t)known->kind;
    field->one_word = known->one_word;
}

static const char *
scan_registers(const bw_program *program, bw_reader *reader)
{
    const uint8_t *at = reader->at, *const end = reader->end;
    bw_field *field = program->registers.items;

    for (uint32_t left = program->registers.count; left > 0; left--, field++) {
        const uint32_t type = bw_scan_number(&at), is_constant = *at++;

        if (type >= program->type_count || is_constant > 1)
            return BW_OUT_OF_RANGE;
        begin_field(field, program, type, is_constant ? BW_FIELD_CONSTANT : BW_FIELD_TEMPORARY);
        field->name = "";
        field->initial = field->owner = BW_NONE;
        if (is_constant) {
            field->constant = at;
            if (!(at = check_constant(program, &program->types[type], at, end)))
                return BW_OUT_OF_RANGE;
        }
        if (at > end)
            return BW_TOO_SHORT;
    }
    reader->at = at;
    return NULL;
}

/* Reads a count, and makes room for that many fields, which are yet to be written. */
static bool
take_fields(bw_loader *loader, bw_fields *fields)
{
    const uint32_t count = bw_read_count(&loader->reader);

    fields->items = bw_loader_take(loader, count, sizeof *fields->items);
    fields->count = fields->items ? count : 0;
    return fields->items != NULL;
}

void
bw_load_registers(bw_loader *loader)
{
    if (take_fields(loader, &loader->program->registers))
        bw_loader_note(loader, scan_registers(loader->program, &loader->reader));
}

static const char *
scan_fields(bw_loader *loader, const bw_fields *fields, unsigned uses)
{
    const bw_program *program = loader->program;
    const uint8_t *at = loader->reader.at, *const end = loader->reader.end;
    bw_field *field = fields->items;

    for (uint32_t left = fields->count; left > 0; left--, field++) {
        const uint32_t name = bw_scan_number(&at), type = bw_scan_number(&at), use = *at++;
        const uint32_t initial = bw_scan_number(&at) - 1, owner = bw_scan_number(&at) - 1;

        if (at > end)
            return BW_TOO_SHORT;
        if (!bw_is_string(program, name) || type >= program->type_count ||
            use >= BW_FIELD_USE_COUNT)
            return BW_OUT_OF_RANGE;
        if (!(uses >> use & 1))
            return "a field is of the wrong kind";
        if (initial != BW_NONE &&
            (initial >= program->registers.count || !program->registers.items[initial].constant ||
             program->registers.items[initial].type != type))
            return "a first value does not fit";
        begin_field(field, program, type, (bw_field_use)use);
        field->name = program->strings + name;
        field->initial = initial;
        field->owner = owner;
        loader->watch_count += bw_is_watched(field);
    }
    loader->reader.at = at;
    return NULL;
}

static void
read_fields(bw_loader *loader, bw_fields *fields, unsigned uses)
{
    if (take_fields(loader, fields))
        bw_loader_note(loader, scan_fields(loader, fields, uses));
    if (loader->reader.problem)
        fields->count = 0;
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

/* Takes the next rows of a later section, and returns where they end. */
static uint32_t
read_rows(bw_loader *loader, uint32_t *taken)
{
    const uint32_t count = bw_read_number(&loader->reader);

    if (bw_require(&loader->reader, count <= INT32_MAX - *taken, "a count is too large"))
        *taken += count;
    return *taken;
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
        tree->root = program->node_count;
        tree->node_end = read_rows(loader, &program->node_count);
        tree->first_site = program->site_count;
        tree->site_end = read_rows(loader, &program->site_count);
        for (uint32_t k = 0; k < tree->ports.count; k++)
            tree->ports.items[k].owner = i;
        if (tree->event != BW_NONE)
            tree->info.event = program->events[tree->event].name;
    }
    for (uint32_t i = 0; i < program->tree_count; i++)
        program->trees[i].called = bw_read_below(reader, program->trees[i].info.event ? 1 : 2);
    bw_require(reader, slots == program->slots.count, "a slot is in no tree");
    program->main_tree = bw_read_optional(reader, program->tree_count);

    program->entry_trees = read_table(loader, &program->entry_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < program->entry_count; i++)
        program->entry_trees[i] = bw_read_below(reader, program->tree_count);
    program->probes = read_table(loader, &program->probe_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < program->probe_count; i++)
        program->probes[i] = bw_read_below(reader, program->entry_count);
}
