/* Reads inputs, and fits them to the replay's world. */
#include "debug/replay/state.h"

/* More than any world has, and few enough to keep a table of. */
#define MAX_SYMBOLS (1U << 22)

const uint8_t *
bw_read_bytes(bw_reader *reader, size_t size)
{
    if (!bw_require(reader, size <= (size_t)(reader->end - reader->at), "a piece ends too early"))
        return NULL;
    reader->at += size;
    return reader->at - size;
}

uint64_t
bw_read_wide(bw_reader *reader)
{
    const uint8_t *bytes = bw_read_bytes(reader, 8);

    return bytes ? bw_fetch_word(bytes) | (uint64_t)bw_fetch_word(bytes + 4) << 32 : 0;
}

static bw_entity_id
read_entity(bw_reader *reader)
{
    const uint32_t slot = bw_read_number(reader);

    return (bw_entity_id){ slot, bw_read_number(reader) };
}

static void *
allocate(bw_replay *replay, bw_arena *arena, uint32_t count, size_t size)
{
    void *block = bw_arena_allocate(arena, count, size);

    if (!block)
        bw_replay_fail(replay, BW_ERROR_MEMORY, "Out of memory");
    return block;
}

bw_echo
bw_replay_read_symbol(bw_replay *replay, bw_table table)
{
    bw_reader *reader = &replay->reader;
    bw_echoes *echoes = &replay->echoes[table];
    const uint32_t number = bw_read_below(reader, 2 * MAX_SYMBOLS), index = number >> 1;

    if (number & 1) {
        const char *name = bw_read_text(reader), *detail = bw_read_text(reader);

        if (bw_reserve(&replay->allocator, &echoes->items, &echoes->capacity, index + 1U,
                       sizeof *echoes->items))
            echoes->items[index] =
                (bw_echo){ name, bw_replay_find_symbol(replay, table, name, detail),
                           replay->keyframes };
        else
            bw_replay_fail(replay, BW_ERROR_MEMORY, "Out of memory");
    }
    return bw_require(reader,
                      index < echoes->capacity &&
                          echoes->items[index].keyframe == replay->keyframes,
                      "a name is used before it is given")
               ? echoes->items[index]
               : (bw_echo){ .name = "" };
}

/* ---- Values ---- */

static bool read_value(bw_replay *replay, bw_arena *arena, const bw_type *type, uint32_t depth,
                       bw_value *out);

static bool
read_list(bw_replay *replay, bw_arena *arena, const bw_type *type, uint32_t depth, bw_value *out)
{
    const uint32_t count = bw_read_count(&replay->reader);
    bw_value *items = allocate(replay, arena, count, sizeof *items);
    bool fits = items && type;

    if (!items || !bw_require(&replay->reader, depth < BW_MAX_LIST_DEPTH, "a list is too deep"))
        return false;
    for (uint32_t i = 0; i < count && bw_replay_is_well(replay); i++)
        fits &= read_value(replay, arena, type ? type->element : NULL, depth + 1, &items[i]);
    out->list = (bw_list){ .items = items, .count = count };
    return fits;
}

static bool
read_named(bw_replay *replay, bw_type_kind kind, const bw_type *type, bw_value *out)
{
    const char *text = bw_read_text(&replay->reader);

    if (kind == BW_TYPE_STRING) {
        out->string = (bw_string){ text, (uint32_t)strlen(text) };
    } else if (kind == BW_TYPE_TREE) {
        out->tree.index = bw_replay_find_symbol(replay, BW_TREES, text, "");
    } else if (type) {
        out->integer = (int32_t)bw_replay_find_value(replay, type, text);
        return (uint32_t)out->integer != BW_NONE;
    }
    return type != NULL;
}

/* Returns whether it is of `type`, which may be NULL. If not, *out is zero. */
static bool
read_value(bw_replay *replay, bw_arena *arena, const bw_type *type, uint32_t depth, bw_value *out)
{
    const bw_type_kind kind = (bw_type_kind)bw_read_below(&replay->reader, BW_TYPE_TIME);
    bw_word words[BW_MAX_VALUE_WORDS] = { 0 };
    bool fits;

    memset(out, 0, sizeof *out);
    type = type && (type->kind == kind || (kind == BW_TYPE_INT && type->kind == BW_TYPE_FLOAT))
               ? type
               : NULL;
    if (kind == BW_TYPE_LIST) {
        fits = read_list(replay, arena, type, depth, out);
    } else if (kind == BW_TYPE_STRING || kind == BW_TYPE_TREE || kind == BW_TYPE_ENUM) {
        fits = read_named(replay, kind, type, out);
    } else {
        for (uint32_t i = 0; i < bw_type_words(kind); i++)
            words[i] = bw_read_number(&replay->reader);
        fits = type != NULL;
        if (type && type->kind != kind)
            words[0] = bw_float_word((float)(int32_t)words[0]);
        if (type)
            *out = bw_value_export(replay->world, type, words);
    }
    if (!fits)
        memset(out, 0, sizeof *out);
    return fits;
}

static bool
read_write(bw_replay *replay, bw_arena *arena, uint32_t *id, bw_value *value)
{
    *id = bw_replay_read_symbol(replay, BW_VARIABLES).id;

    const bw_world_variable *variable = bw_symbols_at(&replay->world->tables[BW_VARIABLES], *id);
    return read_value(replay, arena, variable ? variable->type : NULL, 0, value);
}

void
bw_replay_read_default(bw_replay *replay)
{
    bw_world *world = replay->world;
    const char *name = bw_read_text(&replay->reader);
    bw_global *global = bw_symbols_find(&world->tables[BW_GLOBALS], bw_named(name));
    bw_arena arena = { .allocator = replay->allocator };
    bw_word words[BW_MAX_VALUE_WORDS];
    bw_value value;

    for (uint32_t i = 0; replay->edited && i < replay->mapping.to->variables.count; i++)
        global = strcmp(replay->mapping.to->variables.items[i].name, name) == 0 ? NULL : global;
    if (read_value(replay, &arena, global ? global->type : NULL, 0, &value) && global &&
        bw_replay_is_well(replay) && bw_value_import(world, global->type, value, words) == BW_OK) {
        bw_value_assign(world, global->type, global->initial, words);
        bw_value_release(world, global->type, words);
    }
    bw_arena_release(&arena);
}

/* ---- Inputs ---- */

/* A field that an edit has added or changed is zero. */
static bool
read_event(bw_replay *replay, bw_arena *arena, bw_input *input)
{
    input->id = bw_replay_read_symbol(replay, BW_EVENTS).id;

    const bw_world_event *event = bw_symbols_at(&replay->world->tables[BW_EVENTS], input->id);
    const uint32_t count = bw_read_below(&replay->reader, BW_MAX_HOST_PORTS + 1);
    bw_value *fields = allocate(replay, arena, event ? event->field_count : 0, sizeof *fields);
    bw_value unused;

    for (uint32_t i = 0; fields && i < count; i++) {
        const uint32_t ours = event ? bw_replay_find_field(replay, event, i) : BW_NONE;

        if (event && ours != BW_NONE)
            read_value(replay, arena, event->types[ours], 0, &fields[ours]);
        else
            read_value(replay, arena, NULL, 0, &unused);
    }
    input->values = fields;
    return event != NULL;
}

static void
read_ports(bw_replay *replay, bw_arena *arena, bw_input *input)
{
    const uint32_t count = bw_read_count(&replay->reader);
    bw_port_value *ports = allocate(replay, arena, count, sizeof *ports);

    for (uint32_t i = 0; ports && i < count && bw_replay_is_well(replay); i++) {
        bw_port_value *port = &ports[input->number];

        input->number += read_write(replay, arena, &port->port.index, &port->value);
    }
    input->ports = ports;
}

static bw_call *
read_call(bw_replay *replay)
{
    const bw_answered_call *open = replay->calls;

    for (uint32_t within = bw_read_number(&replay->reader); open && within > 0; within--)
        open = open->outer;
    return bw_require(&replay->reader, open != NULL, "an input belongs to no call") ? open->call
                                                                                    : NULL;
}

static bw_instance_id
find_instance(const bw_world *world, uint32_t serial)
{
    for (uint32_t i = 0; i < world->held_count; i++) {
        if (world->held[i].serial == serial)
            return (bw_instance_id){ i + 1, serial };
    }
    return (bw_instance_id){ 0 };
}

static bw_program *
read_linked(bw_replay *replay)
{
    const uint8_t *identity = bw_read_bytes(&replay->reader, BW_IDENTITY_SIZE);

    for (const bw_link *link = replay->world->links; identity && link; link = link->next) {
        if (memcmp(bw_program_identity(link->program), identity, BW_IDENTITY_SIZE) == 0)
            return link->program;
    }
    bw_require(&replay->reader, false, "a program is replaced that is not there");
    return NULL;
}

static bool
read_rest(bw_replay *replay, bw_arena *arena, bw_input *input, bw_value *value)
{
    bw_reader *reader = &replay->reader;

    if (input->kind == BW_INPUT_SET_PORT)
        return input->call &&
               read_value(replay, arena, bw_call_get_port(input->call, input->number).type, 0,
                          value);
    if (input->kind == BW_INPUT_UPDATE)
        input->dt = (double)bw_read_wide(reader) / 1e6;
    if (input->kind == BW_INPUT_STOP_INSTANCE)
        input->instance = find_instance(replay->world, bw_read_number(reader));
    if (input->kind == BW_INPUT_REPLACE)
        input->old = read_linked(replay);
    if (input->kind == BW_INPUT_REPLACE || input->kind == BW_INPUT_LINK)
        input->program = bw_replay_read_program(replay);
    return bw_require(reader, input->kind != BW_INPUT_LOAD, "a record is out of place");
}

bool
bw_replay_read_input(bw_replay *replay, bw_input *input, bw_value *value, bw_arena *arena)
{
    const unsigned parts = bw_input_parts(input->kind);
    bw_reader *reader = &replay->reader;

    if ((parts & BW_PART_WRITE) || input->kind == BW_INPUT_SET_PORT)
        input->values = value;
    if (parts & BW_PART_CALL)
        input->call = read_call(replay);
    if (parts & BW_PART_AGENT)
        input->agent = read_entity(reader);
    if (parts & BW_PART_NUMBER)
        input->number = bw_read_number(reader);
    if (parts & BW_PART_TREE)
        input->id = bw_replay_read_symbol(replay, BW_TREES).id;
    if (parts & BW_PART_TEXT)
        input->text = bw_read_text(reader);
    if (parts & BW_PART_TOKEN) {
        input->token = (bw_token){ .agent = read_entity(reader) };
        input->token.serial = bw_read_number(reader);
    }
    if (parts & BW_PART_PORTS)
        read_ports(replay, arena, input);
    if (parts & BW_PART_WRITE)
        return read_write(replay, arena, &input->id, value);
    return parts & BW_PART_EVENT ? read_event(replay, arena, input)
                                 : read_rest(replay, arena, input, value);
}
