/* The file's envelope: header, checksum and sections. */
#include "core/program/loader.h"

#include <brickwork/module.h>
#include <string.h>

void *
bw_loader_take(bw_loader *loader, size_t count, size_t size)
{
    if (loader->reader.problem)
        return NULL;

    void *block = bw_arena_take(loader->arena, count, size);
    loader->out_of_memory = !bw_require(&loader->reader, block != NULL, "out of memory");
    return block;
}

void *
bw_loader_allocate(bw_loader *loader, size_t count, size_t size)
{
    void *block = bw_loader_take(loader, count, size);

    return block ? memset(block, 0, count * size) : NULL;
}

static bw_result
refuse_version(unsigned long version, bw_error *error)
{
    return bw_fail(error, BW_ERROR_VERSION,
                   "The bytecode has format %lu, and this version reads up to format %d", version,
                   BW_FORMAT_VERSION);
}

static bw_result
refuse(const bw_loader *loader, bw_error *error)
{
    if (loader->out_of_memory)
        return bw_fail(error, BW_ERROR_MEMORY, "Out of memory");
    return bw_fail(error, BW_ERROR_FORMAT, "The bytecode is not valid: %s", loader->reader.problem);
}

static bw_result
check_header(const uint8_t *bytes, size_t size, bw_error *error)
{
    if (size == 0)
        return bw_fail(error, BW_ERROR_FORMAT, "The file is empty");
    if (memcmp(bytes, BW_FORMAT_MAGIC, size < 4 ? size : 4) != 0)
        return bw_fail(error, BW_ERROR_FORMAT, "This is not Brickwork bytecode");
    if (size < BW_FORMAT_HEADER_SIZE)
        return bw_fail(error, BW_ERROR_FORMAT, "The bytecode is cut short");

    const unsigned long version = bw_fetch_word(bytes + 4);
    const unsigned long declared = bw_fetch_word(bytes + 8);
    if (version > BW_FORMAT_VERSION)
        return refuse_version(version, error);
    if (size < declared)
        return bw_fail(error, BW_ERROR_FORMAT,
                       "The bytecode is cut short: it has %lu of its %lu bytes",
                       (unsigned long)size, declared);
    if (version == 0 || size > declared)
        return bw_fail(error, BW_ERROR_FORMAT, "The bytecode is damaged: its header does not fit");
    return BW_OK;
}

static void
read_fast_code(bw_loader *loader)
{
    bw_lay_out_program(loader);
    bw_load_code(loader, &loader->program->fast);
    bw_require(&loader->reader,
               loader->nodes.at == loader->nodes.end && loader->sites.at == loader->sites.end,
               BW_LEFT_OVER);
}

/* A section whose tag starts in lower case may be absent, and is passed over where unknown. */
static void
read_sections(bw_loader *loader, const uint8_t *at, const uint8_t *end)
{
    static const struct {
        char tag[5];
        void (*read)(bw_loader *loader);
    } sections[] = {
        { "STRS", bw_load_strings },      { "TYPE", bw_load_types },  { "REGS", bw_load_registers },
        { "DECL", bw_load_declarations }, { "TREE", bw_load_trees },  { "NODE", bw_begin_nodes },
        { "SITE", bw_begin_sites },       { "CODE", read_fast_code },
    };
    const size_t count = sizeof sections / sizeof *sections;
    bw_reader *reader = &loader->reader;
    size_t next = 0;

    while (at < end && !reader->problem) {
        if (!bw_require(reader, end - at >= 8 && bw_fetch_word(at + 4) <= (size_t)(end - at - 8),
                        "a section is larger than the file"))
            return;

        const uint8_t *tag = at;
        reader->at = at + 8;
        at = reader->end = reader->at + bw_fetch_word(at + 4);
        if (next < count && memcmp(tag, sections[next].tag, 4) == 0) {
            sections[next++].read(loader);
            bw_require(reader, reader->at == reader->end, BW_LEFT_OVER);
        } else {
            bw_require(reader, tag[0] >= 'a' && tag[0] <= 'z', "a section is out of place");
        }
    }
    bw_require(reader, next == count, "a section is missing");
    if (!reader->problem)
        bw_confine_trees(loader);
}

/* The identity has the checksum of the sections only if they are `whole`. */
static bw_result
load_program(const uint8_t *identity, const uint8_t *sections, size_t size, bool whole,
             const bw_allocator *allocator, bw_program **out, bw_error *error)
{
    bw_arena arena = { .allocator = *allocator };

    *out = NULL;
    if (bw_fetch_word(identity) > BW_FORMAT_VERSION)
        return refuse_version(bw_fetch_word(identity), error);

    bw_program *program = bw_arena_allocate(&arena, 1, sizeof *program);
    if (!program)
        return bw_fail(error, BW_ERROR_MEMORY, "Out of memory");
    program->arena = arena;
    atomic_init(&program->references, 1);

    bw_loader loader = { .program = program, .arena = &program->arena };
    uint8_t *copy = bw_loader_take(&loader, BW_FORMAT_HEADER_SIZE + size + BW_PADDING, 1);
    if (copy) {
        memcpy(copy, BW_FORMAT_MAGIC, sizeof BW_FORMAT_MAGIC);
        memcpy(copy + BW_FORMAT_HEADER_SIZE - BW_IDENTITY_SIZE, identity, BW_IDENTITY_SIZE);
        if (!whole) {
            memcpy(copy + BW_FORMAT_HEADER_SIZE, sections, size);
        } else if (bw_crc32_copy(copy + BW_FORMAT_HEADER_SIZE, sections, size) !=
                   bw_fetch_word(copy + 12)) {
            bw_program_release(program);
            return bw_fail(error, BW_ERROR_FORMAT,
                           "The bytecode is damaged: its checksum is wrong");
        }
        memset(copy + BW_FORMAT_HEADER_SIZE + size, BW_PADDING_BYTE, BW_PADDING);
        program->sections = copy + BW_FORMAT_HEADER_SIZE;
        program->bytes_end = program->sections + size;
        read_sections(&loader, program->sections, program->bytes_end);
    }
    if (loader.reader.problem) {
        bw_program_release(program);
        return refuse(&loader, error);
    }
    *out = program;
    return BW_OK;
}

bw_result
bw_program_load_sections(const uint8_t *identity, const uint8_t *sections, size_t size,
                         const bw_allocator *allocator, bw_program **out, bw_error *error)
{
    return load_program(identity, sections, size, false, allocator, out, error);
}

bw_result
bw_program_load(const void *bytes, size_t size, const bw_allocator *allocator, bw_program **out,
                bw_error *error)
{
    const uint8_t *file = bytes;
    bw_allocator ours;

    if (out)
        *out = NULL;
    if (!out || (!bytes && size > 0) || !bw_allocator_adopt(&ours, allocator))
        return bw_fail(error, BW_ERROR_ARGUMENT, "An argument is missing");

    const bw_result header = check_header(file, size, error);
    if (header != BW_OK || !file)
        return header;
    return load_program(file + BW_FORMAT_HEADER_SIZE - BW_IDENTITY_SIZE,
                        file + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE, true, &ours,
                        out, error);
}

static void
read_traced_code(bw_loader *loader, bw_code *code)
{
    bw_reader *reader = &loader->reader;
    const size_t size = bw_read_number(reader);

    if (!bw_require(reader,
                    size / BW_PACKED_RATIO <= (size_t)(reader->end - reader->at) &&
                        size <= INT32_MAX,
                    "a count is too large"))
        return;

    uint8_t *bytes = bw_allocate(&loader->arena->allocator, size + BW_PADDING, 1);
    loader->out_of_memory = !bw_require(reader, bytes != NULL, "out of memory");
    if (!bytes)
        return;
    memset(bytes + size, BW_PADDING_BYTE, BW_PADDING);
    bw_unpack(reader, bytes, size);
    if (!reader->problem) {
        *reader = (bw_reader){ .at = bytes, .end = bytes + size };
        bw_load_code(loader, code);
        bw_require(reader, reader->at == reader->end, BW_LEFT_OVER);
    }
    bw_release(&loader->arena->allocator, bytes, size + BW_PADDING, 1);
}

bw_result
bw_program_load_traced(bw_program *program, bw_arena *arena, const bw_code **out, bw_error *error)
{
    size_t size;
    const uint8_t *section = bw_program_section(program, "trac", &size);

    *out = &program->fast;
    if (!section)
        return BW_OK;

    bw_loader loader = { program, arena, .reader = { .at = section, .end = section + size } };
    bw_code *code = bw_loader_allocate(&loader, 1, sizeof *code);
    if (code)
        read_traced_code(&loader, code);
    if (loader.reader.problem)
        return refuse(&loader, error);
    *out = code;
    return BW_OK;
}

const uint8_t *
bw_program_section(const bw_program *program, const char *tag, size_t *size)
{
    for (const uint8_t *at = program->sections; at < program->bytes_end; at += 8 + *size) {
        *size = bw_fetch_word(at + 4);
        if (strncmp((const char *)at, tag, 4) == 0)
            return at + 8;
    }
    *size = 0;
    return NULL;
}

void
bw_program_retain(bw_program *program)
{
    atomic_fetch_add(&program->references, 1);
}

void
bw_program_release(bw_program *program)
{
    if (program && atomic_fetch_sub(&program->references, 1) == 1)
        bw_arena_release(&program->arena);
}

const bw_host_info *
bw_program_host(const bw_program *program, uint32_t index)
{
    return index < program->host_count ? &program->hosts[index].info : NULL;
}

const bw_tree_info *
bw_program_tree(const bw_program *program, uint32_t index)
{
    return index < program->tree_count ? &program->trees[index].info : NULL;
}

const bw_fields *
bw_site_ports(const bw_program *program, const bw_site *site)
{
    if (site->kind == BW_SITE_HOST)
        return &program->hosts[site->target].ports;
    if (site->kind == BW_SITE_TREE || site->kind == BW_SITE_START)
        return &program->trees[site->target].ports;
    return &program->events[site->target].fields;
}

const char *
bw_status_name(bw_status status)
{
    static const char *const names[] = {
        [BW_IDLE] = "idle",       [BW_SUCCESS] = "success", [BW_FAILURE] = "failure",
        [BW_RUNNING] = "running", [BW_SKIPPED] = "skipped", [BW_WAITING] = "waiting",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown";
}
