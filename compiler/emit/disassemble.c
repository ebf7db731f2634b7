/* Lists a program as its file has it: declarations, bricks, and each tree's frame and code. */
#include "bricks/composition.h"
#include "emit/compile.h"
#include "emit/encoding.h"

#include <brickwork/module.h>
#include <core/values/number.h>
#include <scene/bricks/format.h>

typedef struct {
    GString *out;
    const bw_program *program;
    const bw_tree *tree;
} Listing;

/* A file's text must not reach a terminal as control characters. */
static void
add_text(const Listing *listing, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);

        if (g_unichar_iscntrl(c))
            g_string_append_printf(listing->out, "\\x%02x", c);
        else
            g_string_append_unichar(listing->out, c);
    }
}

static void
add_named(const Listing *listing, const char *before, const char *name, const char *after)
{
    g_string_append(listing->out, before);
    add_text(listing, name);
    g_string_append(listing->out, after);
}

static void
add_constant(const Listing *listing, bw_reader *reader, const bw_type *type)
{
    const guint32 first = bw_read_word(reader);
    char digits[BW_FLOAT_TEXT_SIZE];

    switch (type->kind) {
    case BW_TYPE_BOOL:
        g_string_append(listing->out, first ? "true" : "false");
        break;
    case BW_TYPE_INT:
        g_string_append_printf(listing->out, "%d", (gint32)first);
        break;
    case BW_TYPE_FLOAT:
    case BW_TYPE_VEC3:
        for (guint i = 0; i < type->words; i++) {
            bw_float_to_text(bw_word_float(i == 0 ? first : bw_read_word(reader)), digits);
            add_named(listing, i > 0 ? " " : type->words > 1 ? "(" : "", digits, i == 2 ? ")" : "");
        }
        break;
    case BW_TYPE_STRING:
        add_named(listing, "\"", listing->program->strings + first, "\"");
        break;
    case BW_TYPE_TREE:
        add_text(listing,
                 listing->program->strings[first] ? listing->program->strings + first : "none");
        break;
    case BW_TYPE_ENUM:
        add_text(listing, type->values[first]);
        break;
    case BW_TYPE_LIST:
        g_string_append_c(listing->out, '[');
        for (guint32 i = 0; i < first; i++) {
            g_string_append(listing->out, i > 0 ? ", " : "");
            add_constant(listing, reader, type->element);
        }
        g_string_append_c(listing->out, ']');
        break;
    case BW_TYPE_TIME:
        g_string_append_printf(listing->out, "%" G_GUINT64_FORMAT "us",
                               bw_words_wide((bw_word[]){ first, bw_read_word(reader) }));
        break;
    default:
        bw_read_word(reader);
        g_string_append(listing->out, "none");
    }
}

static void
add_register(const Listing *listing, guint32 index)
{
    const bw_program *program = listing->program;
    const bw_field *field = &program->registers.items[index];
    bw_reader reader = { .at = field->constant, .end = program->bytes_end };

    if (field->constant)
        add_constant(listing, &reader, &program->types[field->type]);
    else
        g_string_append_printf(listing->out, "r%u", index);
}

/* A node's own slot is named after the node. */
static void
add_field_name(const Listing *listing, const bw_field *field)
{
    if (field->use == BW_FIELD_HIDDEN || field->use == BW_FIELD_STATE)
        g_string_append_printf(listing->out, "#%u.", field->owner);
    add_text(listing, field->name);
}

static void
add_place(const Listing *listing, guint32 operand)
{
    const guint32 index = BW_OPERAND_INDEX(operand);

    if (operand == 0)
        g_string_append_c(listing->out, '_');
    else if (BW_OPERAND_TABLE(operand) == BW_TABLE_REGISTER)
        add_register(listing, index);
    else if (BW_OPERAND_TABLE(operand) == BW_TABLE_SLOT)
        add_field_name(listing, &listing->tree->slots.items[index]);
    else if (BW_OPERAND_TABLE(operand) == BW_TABLE_PORT)
        add_field_name(listing, &listing->tree->ports.items[index]);
    else
        add_field_name(listing, &listing->program->variables.items[index]);
}

static void
add_site(const Listing *listing, guint32 index)
{
    const bw_program *program = listing->program;
    const bw_site *site = &program->sites[index];

    add_named(listing, "",
              site->kind == BW_SITE_HOST    ? program->hosts[site->target].info.name
              : site->kind != BW_SITE_EVENT ? program->trees[site->target].info.name
                                            : program->events[site->target].name,
              "(");
    for (guint32 i = 0; i < site->argument_count; i++) {
        g_string_append(listing->out, i > 0 ? ", " : "");
        add_place(listing, site->arguments[i].operand);
        if (site->arguments[i].entry != BW_NONE)
            g_string_append_printf(listing->out, " by entry %u", site->arguments[i].entry);
    }
    g_string_append_c(listing->out, ')');
}

static void
add_operand(const Listing *listing, char letter, guint32 operand)
{
    if (letter == 't' || letter == 'b')
        g_string_append_printf(listing->out, "-> %u", operand);
    else if (letter == 'n')
        g_string_append_printf(listing->out, "#%u", operand);
    else if (letter == 's')
        add_site(listing, operand);
    else if (letter == 'e')
        add_text(listing, listing->program->events[operand].name);
    else if (letter == 'x')
        add_named(listing, "\"", listing->program->strings + operand, "\"");
    else if (letter == 'f')
        g_string_append(listing->out, bw_function_describe((bw_function)operand)->id);
    else if (letter == 'r')
        g_string_append(listing->out, bw_status_name((bw_status)operand));
    else
        add_place(listing, operand);
}

static void
add_instruction(const Listing *listing, guint32 at, const bw_plain *plain)
{
    const bw_opcode_info *info = bw_opcode_describe(plain->opcode);
    const char *separator = " ";

    g_string_append_printf(listing->out, "  %5u  #%-4u %s", at, plain->node, info->name);
    if (plain->opcode == BW_OP_ACTION || plain->opcode == BW_OP_CONTROL ||
        plain->opcode == BW_OP_CALL) {
        g_string_append(listing->out, separator);
        add_site(listing, listing->program->nodes[plain->node].site);
        separator = ", ";
    }
    for (guint i = 0; info->operands[i]; i++) {
        if (info->operands[i] == 'o' && plain->operands[i] == 0)
            continue;
        g_string_append(listing->out, separator);
        add_operand(listing, info->operands[i], plain->operands[i]);
        separator = ", ";
    }
    if (info->falls && plain->next != at + 1)
        g_string_append_printf(listing->out, "; then %u", plain->next);
    g_string_append_c(listing->out, '\n');
}

static void
add_fields(const Listing *listing, const char *indent, const bw_fields *fields)
{
    static const char *const uses[BW_FIELD_USE_COUNT] = {
        [BW_FIELD_IN] = "in",       [BW_FIELD_OUT] = "out",      [BW_FIELD_INOUT] = "inout",
        [BW_FIELD_STATE] = "state", [BW_FIELD_AGENT] = "agent",  [BW_FIELD_GROUP] = "group",
        [BW_FIELD_WORLD] = "world", [BW_FIELD_VARIABLE] = "var", [BW_FIELD_HIDDEN] = "slot",
    };

    for (guint32 i = 0; i < fields->count; i++) {
        const bw_field *field = &fields->items[i];

        g_string_append_printf(listing->out, "%s%s", indent, uses[field->use]);
        add_named(listing, " ", listing->program->types[field->type].name, " ");
        add_field_name(listing, field);
        if (field->initial != BW_NONE) {
            g_string_append(listing->out, " = ");
            add_register(listing, field->initial);
        }
        g_string_append_c(listing->out, '\n');
    }
}

static void
add_nodes(const Listing *listing)
{
    const bw_node *nodes = listing->program->nodes;

    for (guint32 i = listing->tree->root; i < listing->tree->node_end; i++) {
        g_string_append_printf(listing->out, "  #%-4u ", i);
        for (guint32 above = nodes[i].parent; above != BW_NONE; above = nodes[above].parent)
            g_string_append(listing->out, "  ");
        add_text(listing, nodes[i].info.name);
        add_named(listing, *nodes[i].info.summary ? " " : "", nodes[i].info.summary, "");
        add_named(listing, "  (", nodes[i].info.file, "");
        g_string_append_printf(listing->out, ":%u)", nodes[i].info.line);
        if (nodes[i].halt_entry != BW_NONE)
            g_string_append_printf(listing->out, ", halts by entry %u", nodes[i].halt_entry);
        if (nodes[i].listen_entry != BW_NONE)
            g_string_append_printf(listing->out, ", listens by entry %u", nodes[i].listen_entry);
        if (nodes[i].fill_entry != BW_NONE)
            g_string_append_printf(listing->out, ", ticks by entry %u", nodes[i].fill_entry);
        g_string_append_c(listing->out, '\n');
    }
}

static void
add_trees(Listing *listing)
{
    const bw_program *program = listing->program;
    size_t size;
    const uint8_t *section = bw_program_section(program, "CODE", &size);
    bw_reader reader = { .at = section, .end = section + size };
    guint32 at = 0;

    bw_read_number(&reader);
    for (guint32 t = 0; t < program->tree_count; t++) {
        listing->tree = &program->trees[t];
        add_named(listing, "\ntree ", listing->tree->info.name, "");
        if (listing->tree->info.event)
            add_named(listing, " on ", listing->tree->info.event, "");
        g_string_append_printf(listing->out, ", frame of %u bytes\n",
                               listing->tree->info.frame_size);
        add_fields(listing, "  ", &listing->tree->ports);
        add_fields(listing, "  ", &listing->tree->slots);
        add_nodes(listing);
        g_string_append_c(listing->out, '\n');

        BwCodeCursor cursor = { at, listing->tree->root, listing->tree->first_site };
        for (const guint32 end = at + bw_read_number(&reader); at < end; at++) {
            bw_plain plain;

            bw_read_instruction(&reader, &cursor, &plain);
            add_instruction(listing, at, &plain);
        }
    }
    for (guint32 i = 0; i < program->entry_count; i++)
        g_string_append_printf(listing->out, "%sentry %u -> %u\n", i == 0 ? "\n" : "", i,
                               bw_read_number(&reader));
}

static void
add_entity_type(const Listing *listing, const bw_scene *scene, const bw_scene_type *type)
{
    const bw_scene_type *base = bw_symbols_at(&scene->types, type->body->base);

    add_named(listing, "type ", type->symbol.key.name, "");
    if (base)
        add_named(listing, " extends ", base->symbol.key.name, "");
    g_string_append_c(listing->out, '(');
    for (guint32 i = BW_KEY_GROUP; i < type->body->property_count; i++) {
        const bw_key key = type->body->properties[i].key->symbol.key;

        add_named(listing, i > BW_KEY_GROUP ? ", " : "", key.detail, " ");
        add_text(listing, key.name);
    }
    g_string_append(listing->out, ")\n");
}

static void
add_brick(const Listing *listing, const bw_known_brick *brick, gboolean is_main)
{
    add_named(listing, "brick ", brick->name, "");
    g_string_append_printf(listing->out, ", %s%s: entities %u, settings %u, deletes %u, wires %u\n",
                           bw_layer_names[brick->layer], is_main ? ", main" : "",
                           brick->definition_count, brick->setting_count, brick->delete_count,
                           brick->wiring_count);
    for (guint32 i = 0; i < brick->use_count; i++)
        add_named(listing, "  uses ", brick->uses[i], "\n");
}

/* Only a scene reads and verifies these sections. */
static void
add_bricks(const Listing *listing, bw_program *program)
{
    const bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_world *world = NULL;
    bw_scene *scene = NULL;
    size_t size;

    if (bw_program_section(program, BW_BRICKS_SECTION, &size) &&
        bw_world_create(&def, &world) == BW_OK && bw_scene_create(world, &scene) == BW_OK &&
        bw_scene_add(scene, program) != BW_OK) {
        g_autofree char *reason = g_utf8_make_valid(bw_scene_error(scene), -1);

        add_named(listing, "no bricks: ", reason, "\n");
    }
    for (guint32 i = 1; scene && i <= scene->types.count; i++) {
        const bw_scene_type *type = bw_symbols_at(&scene->types, i);

        if (type->body)
            add_entity_type(listing, scene, type);
    }
    for (guint32 i = 1; scene && i <= scene->bricks.count; i++) {
        const bw_brick_name *name = bw_symbols_at(&scene->bricks, i);

        if (name->brick)
            add_brick(listing, name->brick, i == scene->main_brick);
    }
    bw_world_destroy(world);
    bw_scene_destroy(scene);
}

char *
bw_disassemble(GBytes *bytecode, bw_error *error)
{
    static const char *const kinds[] = { [BW_HOST_ACTION] = "action ",
                                         [BW_HOST_INSTANT_ACTION] = "instant action ",
                                         [BW_HOST_CONDITION] = "condition ",
                                         [BW_HOST_FUNCTION] = "function ",
                                         [BW_HOST_CONTROL] = "control " };
    bw_program *program;

    if (bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                        &program, error) != BW_OK)
        return NULL;

    Listing listing = { .out = g_string_new(NULL), .program = program };
    g_string_append_printf(listing.out, "format %d%s\n", BW_FORMAT_VERSION,
                           program->flags & BW_PROGRAM_RESTLESS ? ", not optimized" : "");
    add_fields(&listing, "", &program->variables);
    for (guint32 i = 0; i < program->host_count; i++) {
        add_named(&listing, kinds[program->hosts[i].info.kind], program->hosts[i].info.name, "");
        add_named(&listing, "(", program->hosts[i].info.signature, ")\n");
    }
    for (guint32 i = 0; i < program->event_count; i++) {
        add_named(&listing, "event ", program->events[i].name, "");
        add_named(&listing, "(", program->events[i].signature, ")\n");
    }
    add_bricks(&listing, program);
    add_trees(&listing);
    bw_program_release(program);
    return g_string_free(listing.out, FALSE);
}
