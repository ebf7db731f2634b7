/* Writes inputs. They go by names, and values say their kind, so that they fit an edited program.
 */
#include "debug/record/recorder.h"

/* An event whose fields have changed reaches nobody by its old id, once the reload is over. */
static bool
is_outdated(const bw_recorder *recorder, bw_table table, const bw_symbol *symbol)
{
    return table == BW_EVENTS && symbol->key.number != 0 && !recorder->world->closing;
}

void
bw_record_symbol(bw_recorder *recorder, bw_table table, const bw_symbol *symbol)
{
    bw_spelled *spelled = &recorder->spelled[table];
    bw_log *log = &recorder->log;

    if (symbol->index < spelled->capacity && spelled->epochs[symbol->index] == recorder->epoch) {
        bw_log_number(log, symbol->index << 1);
        return;
    }
    if (bw_reserve(log->allocator, &spelled->epochs, &spelled->capacity, symbol->index + 1U,
                   sizeof *spelled->epochs))
        spelled->epochs[symbol->index] = recorder->epoch;
    recorder->spellings++;
    bw_log_number(log, symbol->index << 1 | 1);
    bw_log_text(log, is_outdated(recorder, table, symbol) ? "" : symbol->key.name);
    bw_log_text(log, table == BW_VARIABLES ? symbol->key.detail : "");
}

static const void *
put_id(bw_recorder *recorder, bw_table table, uint32_t id)
{
    const bw_symbol *symbol = bw_symbols_at(&recorder->world->tables[table], id);

    if (symbol)
        bw_record_symbol(recorder, table, symbol);
    return symbol;
}

static void
put_entity(bw_log *log, bw_entity_id entity)
{
    bw_log_number(log, entity.slot);
    bw_log_number(log, entity.generation);
}

void
bw_record_value(bw_recorder *recorder, const bw_type *type, const bw_word *words)
{
    const bw_pool *pool = &recorder->world->pool;
    bw_log *log = &recorder->log;

    bw_log_number(log, type->kind);
    if (type->kind == BW_TYPE_STRING) {
        bw_log_text(log, bw_pool_text(pool, *words));
    } else if (type->kind == BW_TYPE_ENUM) {
        bw_log_text(log, type->values[*words]);
    } else if (type->kind == BW_TYPE_TREE) {
        const char *name = bw_tree_get_name(recorder->world, (bw_tree_id){ *words });

        bw_log_text(log, name ? name : "");
    } else if (type->kind == BW_TYPE_LIST) {
        bw_log_number(log, bw_pool_length(pool, *words));
        for (uint32_t i = 0; i < bw_pool_length(pool, *words) && !log->failed; i++)
            bw_record_value(recorder, type->element, bw_pool_item(pool, *words, i));
    } else {
        for (uint32_t i = 0; i < type->words; i++)
            bw_log_number(log, words[i]);
    }
}

/* Through the world's own checks, since the host may have passed anything. */
static bool
put_value(bw_recorder *recorder, const bw_type *type, bw_value value)
{
    bw_word words[BW_MAX_VALUE_WORDS];

    if (bw_value_import(recorder->world, type, value, words) != BW_OK)
        return false;
    bw_record_value(recorder, type, words);
    bw_value_release(recorder->world, type, words);
    return true;
}

static bool
put_write(bw_recorder *recorder, uint32_t id, bw_value value)
{
    const bw_world_variable *variable = put_id(recorder, BW_VARIABLES, id);

    return variable && put_value(recorder, variable->type, value);
}

static bool
put_event(bw_recorder *recorder, const bw_input *input)
{
    const bw_world_event *event = put_id(recorder, BW_EVENTS, input->id);
    bool valid = event && (input->values || event->field_count == 0);

    bw_log_number(&recorder->log, valid ? event->field_count : 0);
    for (uint32_t i = 0; valid && i < event->field_count; i++)
        valid = put_value(recorder, event->types[i], input->values[i]);
    return valid;
}

/* A port that does not exist is passed over, and so is left out. */
static bool
put_ports(bw_recorder *recorder, const bw_input *input)
{
    const bw_symbols *variables = &recorder->world->tables[BW_VARIABLES];
    uint32_t count = 0;
    bool valid = true;

    for (uint32_t i = 0; i < input->number; i++)
        count += bw_symbols_at(variables, input->ports[i].port.index) != NULL;
    bw_log_number(&recorder->log, count);
    for (uint32_t i = 0; valid && i < input->number; i++) {
        if (bw_symbols_at(variables, input->ports[i].port.index))
            valid = put_write(recorder, input->ports[i].port.index, input->ports[i].value);
    }
    return valid;
}

/* By how many calls lie within it. */
static bool
put_call(bw_recorder *recorder, const bw_call *call)
{
    const bw_open_call *open = recorder->calls;
    uint32_t within = 0;

    for (; open && open->call != call; open = open->outer)
        within++;
    bw_log_number(&recorder->log, within);
    return open != NULL;
}

bool
bw_record_input(bw_recorder *recorder, const bw_input *input)
{
    const unsigned parts = bw_input_parts(input->kind);
    bw_log *log = &recorder->log;
    bool valid = true;

    bw_log_number(log, input->kind);
    if (parts & BW_PART_CALL)
        valid = put_call(recorder, input->call);
    if (parts & BW_PART_AGENT)
        put_entity(log, input->agent);
    if (parts & BW_PART_NUMBER)
        bw_log_number(log, input->number);
    if (parts & BW_PART_TREE)
        valid = put_id(recorder, BW_TREES, input->id) != NULL;
    if (parts & BW_PART_TEXT)
        bw_log_text(log, input->text);
    if (parts & BW_PART_TOKEN) {
        put_entity(log, input->token.agent);
        bw_log_number(log, input->token.serial);
    }
    if (parts & BW_PART_WRITE)
        return put_write(recorder, input->id, *input->values);
    if (parts & BW_PART_EVENT)
        return put_event(recorder, input);
    if (parts & BW_PART_PORTS)
        return valid && put_ports(recorder, input);

    if (input->kind == BW_INPUT_SET_PORT)
        return valid && put_value(recorder, bw_call_get_port(input->call, input->number).type,
                                  *input->values);
    if (input->kind == BW_INPUT_UPDATE)
        bw_log_wide(log, input->dt >= 0 ? (uint64_t)bw_microseconds(input->dt) : 0);
    if (input->kind == BW_INPUT_STOP_INSTANCE)
        bw_log_number(log, input->instance.serial);
    if (input->kind == BW_INPUT_REPLACE)
        bw_log_bytes(log, bw_program_identity(input->old), BW_IDENTITY_SIZE);
    if (input->kind == BW_INPUT_REPLACE || input->kind == BW_INPUT_LINK)
        bw_record_program(log, input->program);
    return valid;
}
