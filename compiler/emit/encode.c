/* Writes the tables of a .bwc file (docs/bytecode.md). Everything is numbered in the order of
   its first use, so the same source gives the same bytes. */
#include "bricks/encode.h"
#include "emit/encoding.h"
#include "emit/private.h"

#include <string.h>

#define LONGEST_SUMMARY 200

void
bw_put(GByteArray *bytes, guint32 number)
{
    guint8 encoded[5];
    guint length = 0;

    for (; number >= 0x80; number >>= 7)
        encoded[length++] = (guint8)(number | 0x80);
    encoded[length++] = (guint8)number;
    g_byte_array_append(bytes, encoded, length);
}

static void
put_word(GByteArray *bytes, guint32 word)
{
    const guint32 little = GUINT32_TO_LE(word);

    g_byte_array_append(bytes, (const guint8 *)&little, sizeof little);
}

void
bw_put_float(GByteArray *bytes, float number)
{
    guint32 bits;

    memcpy(&bits, &number, sizeof bits);
    put_word(bytes, bits);
}

void
bw_put_text(GByteArray *bytes, const char *text)
{
    g_byte_array_append(bytes, (const guint8 *)text, (guint)strlen(text) + 1);
}

guint
bw_string_offset(BwEmitter *emitter, const char *text)
{
    const guint offset = emitter->strings->len;
    gpointer known;

    if (g_hash_table_lookup_extended(emitter->string_offsets, text, NULL, &known))
        return GPOINTER_TO_UINT(known);
    bw_put_text(emitter->strings, text);
    g_hash_table_insert(emitter->string_offsets, g_strdup(text), GUINT_TO_POINTER(offset));
    return offset;
}

void
bw_put_string(BwEmitter *emitter, GByteArray *bytes, const char *text)
{
    bw_put(bytes, bw_string_offset(emitter, text));
}

static guint
number(BwEmitter *emitter, gconstpointer thing, BwRows *rows)
{
    g_hash_table_insert(emitter->indexes, (gpointer)thing, GUINT_TO_POINTER(++rows->count));
    return rows->count - 1;
}

guint
bw_type_index(BwEmitter *emitter, const BwType *type)
{
    const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(emitter->indexes, type));
    if (known)
        return known - 1;

    const guint element = type->element ? bw_type_index(emitter, type->element) : 0;
    GByteArray *bytes = emitter->types.bytes;
    bw_put(bytes, type->kind);
    bw_put_string(emitter, bytes, type->name);
    if (type->element)
        bw_put(bytes, element);
    if (type->values) {
        bw_put(bytes, type->values->len);
        BW_EACH(char, value, type->values)
            bw_put_string(emitter, bytes, value);
    }
    return number(emitter, type, &emitter->types);
}

guint
bw_declaration_index(const BwEmitter *emitter, const BwDeclaration *declaration)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(emitter->indexes, declaration)) - 1;
}

static void
put_value(BwEmitter *emitter, GByteArray *bytes, const BwExpr *constant)
{
    const bw_type_kind kind = constant->type->kind;

    if (kind == BW_TYPE_LIST) {
        put_word(bytes, constant->count);
        for (guint i = 0; i < constant->count; i++)
            put_value(emitter, bytes, constant->operands[i]);
    } else if (kind == BW_TYPE_STRING || kind == BW_TYPE_TREE) {
        put_word(bytes, bw_string_offset(emitter, constant->text));
    } else {
        for (guint i = 0; i < bw_type_words(kind); i++)
            put_word(bytes, constant->words[i]);
    }
}

BwOperand
bw_constant(BwEmitter *emitter, const BwExpr *constant)
{
    GByteArray *bytes = emitter->registers.bytes;
    const guint start = bytes->len;

    bw_put(bytes, bw_type_index(emitter, constant->type));
    bw_put(bytes, TRUE);
    put_value(emitter, bytes, constant);

    g_autoptr(GBytes) row = g_bytes_new(bytes->data + start, bytes->len - start);
    BwOperand operand = GPOINTER_TO_UINT(g_hash_table_lookup(emitter->constant_indexes, row));
    if (operand) {
        g_byte_array_set_size(bytes, start);
    } else {
        operand = BW_OPERAND(BW_TABLE_REGISTER, emitter->registers.count++);
        g_hash_table_insert(emitter->constant_indexes, g_bytes_ref(row), GUINT_TO_POINTER(operand));
    }
    return operand;
}

/* `owner` is plus 1, or 0. */
void
bw_put_field(BwEmitter *emitter, BwRows *rows, const char *name, const BwType *type,
             bw_field_use use, const BwExpr *initial, guint owner)
{
    bw_put_string(emitter, rows->bytes, name);
    bw_put(rows->bytes, bw_type_index(emitter, type));
    bw_put(rows->bytes, use);
    bw_put(rows->bytes, initial ? BW_OPERAND_INDEX(bw_constant(emitter, initial)) + 1 : 0);
    bw_put(rows->bytes, owner);
    rows->count++;
}

static void
put_ports(BwEmitter *emitter, GByteArray *bytes, const BwDeclaration *declaration)
{
    BwRows ports = { bytes, 0 };

    bw_put(bytes, declaration->ports->len + (declaration->type != NULL));
    BW_EACH(BwVariable, port, declaration->ports)
        bw_put_field(emitter, &ports, port->name, port->type,
                     (bw_field_use)(BW_FIELD_IN + port->storage - BW_STORAGE_IN), NULL, 0);
    if (declaration->type)
        bw_put_field(emitter, &ports, "", declaration->type, BW_FIELD_RETURN, NULL, 0);
}

/* A module's nodes are always "_Name" to the VM. The rest of what it declares is only where the
   unit has another of that name. */
static char *
symbol_of(const BwEmitter *emitter, BwNames names, const BwDeclaration *declaration)
{
    const gboolean marked = declaration->built_in &&
                            (names == BW_NAMES_NODES ||
                             g_hash_table_contains(emitter->unit->names[names], declaration->name));

    return g_strconcat(marked ? "_" : "", declaration->name, NULL);
}

static void
put_symbol(BwEmitter *emitter, GByteArray *bytes, BwNames names, const BwDeclaration *declaration)
{
    g_autofree char *symbol = symbol_of(emitter, names, declaration);

    bw_put_string(emitter, bytes, symbol);
}

static void
put_variable(BwEmitter *emitter, const BwDeclaration *declaration)
{
    const BwVariable *variable = declaration->variable;
    const BwEntry *entry = bw_entry_of(emitter->unit, BW_NAMES_VARIABLES, declaration);
    g_autofree char *symbol = symbol_of(emitter, BW_NAMES_VARIABLES, declaration);

    g_hash_table_insert(emitter->places, (gpointer)variable,
                        GUINT_TO_POINTER(BW_OPERAND(BW_TABLE_VARIABLE, emitter->variables.count)));
    bw_put_field(emitter, &emitter->variables, symbol, variable->type,
                 (bw_field_use)(BW_FIELD_AGENT + variable->storage - BW_STORAGE_AGENT),
                 variable->initial, entry->files->len == 1 ? declaration->file->index + 1 : 0);
}

void
bw_put_declarations(BwEmitter *emitter)
{
    BW_EACH(BwDeclaration, declaration, emitter->unit->declarations) {
        if (declaration->optional && !declaration->used)
            continue;
        if (declaration->kind == BW_DECLARED_ENTITY_TYPE) {
            /* Values are stored by position, so linking must compare the enums. */
            BW_EACH(BwProperty, property, declaration->entity_type->properties)
                bw_type_index(emitter, property->type);
        } else if (declaration->kind == BW_DECLARED_VARIABLE) {
            put_variable(emitter, declaration);
        } else if (declaration->kind == BW_DECLARED_HOST) {
            put_symbol(emitter, emitter->hosts.bytes, BW_NAMES_NODES, declaration);
            bw_put(emitter->hosts.bytes, declaration->host);
            bw_put(emitter->hosts.bytes, (guint)declaration->concurrent);
            put_ports(emitter, emitter->hosts.bytes, declaration);
            number(emitter, declaration, &emitter->hosts);
        } else if (declaration->kind == BW_DECLARED_EVENT) {
            put_symbol(emitter, emitter->events.bytes, BW_NAMES_EVENTS, declaration);
            put_ports(emitter, emitter->events.bytes, declaration);
            bw_put(emitter->events.bytes, emitter->registers.count);
            BW_EACH(BwVariable, field, declaration->ports)
                g_hash_table_insert(emitter->places, field,
                                    GUINT_TO_POINTER(bw_register(emitter, field->type)));
            number(emitter, declaration, &emitter->events);
        }
    }
}

/* From the main file's folder, so that the bytes do not depend on where the project lies. */
static const char *
relative_path(BwEmitter *emitter, BwDocument *document)
{
    const char *known = g_hash_table_lookup(emitter->paths, document);
    if (known)
        return known;

    g_autofree char *path = bw_document_is_module(document)
                                ? g_strdup(bw_document_path(document))
                                : bw_relative_path(bw_document_path(emitter->unit->main->document),
                                                   bw_document_path(document));
    char *valid = g_utf8_make_valid(path, -1);
    g_hash_table_insert(emitter->paths, document, valid);
    return valid;
}

void
bw_put_node(BwEmitter *emitter, const BwNode *node)
{
    GByteArray *bytes = emitter->nodes.bytes;
    const BwPlan *plan = bw_plan(emitter, node);
    const BwPlace place = bw_element_place(node->element);
    const char *label = bw_element_get(node->element, "_label");
    g_autofree char *summary = bw_element_summary(node->element);
    const gboolean has_extras = label || place.document != emitter->tree->file->document ||
                                plan->halt_entry || plan->listen_entry || plan->fill_entry;
    guint line, column;

    if (g_utf8_strlen(summary, -1) > LONGEST_SUMMARY + 3)
        memcpy(g_utf8_offset_to_pointer(summary, LONGEST_SUMMARY), "...", 4);
    bw_place_locate(place, &line, &column);
    put_word(bytes, (node->end - node->index - 1) << 8 | plan->role |
                        (node->lasts ? BW_NODE_LASTS : 0) | (has_extras ? BW_NODE_EXTRAS : 0));
    put_word(bytes, bw_string_offset(emitter, node->id));
    put_word(bytes, bw_string_offset(emitter, node->name));
    put_word(bytes, bw_string_offset(emitter, summary));
    put_word(bytes, line);
    bw_put(bytes, column);
    if (has_extras) {
        bw_put_string(emitter, bytes, label ? label : "");
        bw_put_string(emitter, bytes, relative_path(emitter, place.document));
        bw_put(bytes, plan->halt_entry);
        bw_put(bytes, plan->listen_entry);
        bw_put(bytes, plan->fill_entry);
    }
    if (bw_role_has_site(plan->role))
        bw_put(bytes, plan->site);
}

static void
put_rows(GByteArray *bytes, const BwRows *rows)
{
    bw_put(bytes, rows->count);
    g_byte_array_append(bytes, rows->bytes->data, rows->bytes->len);
}

static void
set_wide(GByteArray *file, guint at, guint32 value)
{
    const guint32 little = GUINT32_TO_LE(value);

    memcpy(file->data + at, &little, sizeof little);
}

/* Moves `section` into the file. */
static void
put_section(GByteArray *file, const char *tag, GByteArray *section)
{
    g_byte_array_append(file, (const guint8 *)tag, 4);
    put_word(file, section->len);
    g_byte_array_append(file, section->data, section->len);
    g_byte_array_set_size(section, 0);
}

static void
put_table(GByteArray *file, const char *tag, const BwRows *rows)
{
    g_autoptr(GByteArray) section = g_byte_array_new();

    put_rows(section, rows);
    put_section(file, tag, section);
}

static void
put_code(GByteArray *section, const BwCodeRows *code)
{
    put_rows(section, &(BwRows){ code->bytes, code->count });
    for (guint i = 0; i < code->entries->len; i++)
        bw_put(section, g_array_index(code->entries, guint, i));
}

static void
put_traced_code(GByteArray *file, const BwCodeRows *code)
{
    g_autoptr(GByteArray) unpacked = g_byte_array_new(), section = g_byte_array_new();

    put_code(unpacked, code);
    bw_put_packed(section, unpacked->data, unpacked->len);
    put_section(file, "trac", section);
}

static void
put_files(BwEmitter *emitter, GByteArray *section)
{
    bw_put(section, emitter->unit->files->len);
    BW_EACH(BwFile, file, emitter->unit->files) {
        bw_put_string(emitter, section, relative_path(emitter, file->document));
        bw_put(section, file->imports->len);
        BW_EACH(BwFile, imported, file->imports)
            bw_put(section, imported->index);
    }
}

static void
put_optional(GByteArray *file, const char *tag, GByteArray *section)
{
    if (section->len > 0)
        put_section(file, tag, section);
}

static void
put_modules(BwUnit *unit, gboolean for_tests, GByteArray *file)
{
    g_autoptr(GByteArray) section = g_byte_array_new();
    const BwModule *module;

    bw_encode_renames(unit, section);
    put_optional(file, BW_RENAMES_SECTION, section);
    bw_encode_types(unit, section);
    put_optional(file, BW_TYPES_SECTION, section);
    bw_encode_bricks(unit, for_tests, section);
    put_optional(file, BW_BRICKS_SECTION, section);
    for (guint i = 0; (module = bw_module_at(i)); i++) {
        if (module->emit && g_hash_table_contains(unit->modules, module))
            module->emit(unit, bw_unit_module_data(unit, module), section);
        put_optional(file, module->section, section);
    }
}

GBytes *
bw_put_together(BwEmitter *emitter)
{
    const BwUnit *unit = emitter->unit;
    const gboolean plain = (emitter->flags & BW_COMPILE_PLAIN) != 0;
    const guint probe_count = emitter->flags & BW_COMPILE_TESTS ? unit->probe_count : 0;
    g_autoptr(GByteArray) section = g_byte_array_new();
    GByteArray *file = g_byte_array_new();

    /* First, because it still adds strings. */
    bw_put(section, plain ? BW_PROGRAM_RESTLESS : 0);
    bw_put(section, (guint)emitter->draws);
    put_files(emitter, section);
    put_rows(section, &emitter->variables);
    put_rows(section, &emitter->hosts);
    put_rows(section, &emitter->events);

    g_byte_array_append(file, (const guint8 *)BW_FORMAT_MAGIC, 4);
    g_byte_array_set_size(file, BW_FORMAT_HEADER_SIZE);
    put_section(file, "STRS", emitter->strings);
    put_table(file, "TYPE", &emitter->types);
    put_table(file, "REGS", &emitter->registers);
    put_section(file, "DECL", section);

    put_rows(section, &emitter->ports);
    put_rows(section, &emitter->slots);
    put_rows(section, &emitter->trees);
    g_byte_array_append(section, emitter->called->data, emitter->called->len);
    bw_put(section, unit->main_tree ? bw_declaration_index(emitter, unit->main_tree) + 1 : 0);
    put_rows(section, &emitter->entries);
    bw_put(section, probe_count);
    for (guint i = 0; i < probe_count; i++)
        bw_put(section, emitter->probes[i]);
    put_section(file, "TREE", section);

    put_section(file, "NODE", emitter->nodes.bytes);
    put_table(file, "SITE", &(BwRows){ emitter->sites.bytes, emitter->argument_count });
    put_code(section, plain ? &emitter->traced : &emitter->fast);
    put_section(file, "CODE", section);
    if (!plain)
        put_traced_code(file, &emitter->traced);
    put_modules(emitter->unit, (emitter->flags & BW_COMPILE_TESTS) != 0, file);

    set_wide(file, 4, BW_FORMAT_VERSION);
    set_wide(file, 8, file->len);
    set_wide(file, 12,
             bw_crc32(file->data + BW_FORMAT_HEADER_SIZE, file->len - BW_FORMAT_HEADER_SIZE));
    return g_byte_array_free_to_bytes(file);
}
