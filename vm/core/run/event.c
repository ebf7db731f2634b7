/* The queue of events. */
#include "core/run/queue.h"
#include "core/run/runner.h"

/* A cascade that branches grows vast long before it grows long, so this bounds its events too. */
#define HARMLESS_DEPTH 2
#define MOST_RAISED 100000

static bw_world_event *
event_at(const bw_world *world, uint32_t index)
{
    return bw_symbols_at(&world->tables[BW_EVENTS], index);
}

bw_event_id
bw_world_find_event(const bw_world *world, const char *name, const char *signature)
{
    const bw_world_event *event =
        name ? bw_symbols_find(&world->tables[BW_EVENTS], bw_named(name)) : NULL;

    if (!event || (signature && !bw_signatures_match(signature, event->signature)))
        return (bw_event_id){ 0 };
    return (bw_event_id){ event->symbol.index };
}

void
bw_release_fields(bw_world *world, const bw_world_event *event, const bw_word *fields,
                  uint32_t count)
{
    for (uint32_t i = 0; !event->simple && i < count; fields += event->types[i++]->words)
        bw_value_release(world, event->types[i], fields);
}

bw_result
bw_import_fields(bw_world *world, const bw_world_event *event, const bw_value *values,
                 bw_word *fields)
{
    bw_word *at = fields;

    if (!event)
        return BW_ERROR_NOT_FOUND;
    if (!values && event->field_count > 0)
        return BW_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < event->field_count; at += event->types[i++]->words) {
        const bw_result result = bw_value_import(world, event->types[i], values[i], at);

        if (result != BW_OK) {
            bw_release_fields(world, event, fields, i);
            return result;
        }
    }
    return BW_OK;
}

bw_result
bw_queue_add(bw_world *world, bw_event_queue *queue, const bw_world_event *event, bw_audience kind,
             bw_agent_id to, const bw_word *fields)
{
    const uint32_t words = BW_QUEUED_FIELDS + event->words;
    const uint32_t depth =
        queue->current ? queue->words[queue->current - 1 + BW_QUEUED_DEPTH] + 1 : 1;
    const bool runaway = depth > world->def.cascade_limit ||
                         (depth > HARMLESS_DEPTH && queue->raised >= MOST_RAISED);
    const bool starved =
        !runaway && !bw_reserve(&world->def.allocator, &queue->words, &queue->capacity,
                                (size_t)queue->count + words, sizeof(bw_word));

    if (runaway || starved || !bw_pool_charge(&world->pool, words * sizeof(bw_word))) {
        world->pool.starved |= starved;
        bw_release_fields(world, event, fields, event->field_count);
        return runaway ? BW_ERROR_CASCADE : BW_ERROR_MEMORY;
    }

    bw_word *entry = queue->words + queue->count;
    entry[BW_QUEUED_AUDIENCE] = kind;
    entry[BW_QUEUED_SLOT] = to.slot;
    entry[BW_QUEUED_GENERATION] = to.generation;
    entry[BW_QUEUED_EVENT] = event->symbol.index;
    entry[BW_QUEUED_CAUSE] = queue->current;
    entry[BW_QUEUED_DEPTH] = depth;
    memcpy(entry + BW_QUEUED_FIELDS, fields, event->words * sizeof *fields);
    queue->count += words;
    queue->raised += depth > HARMLESS_DEPTH;
    return BW_OK;
}

void
bw_queue_release(bw_world *world, bw_event_queue *queue)
{
    for (uint32_t at = 0; at < queue->count;) {
        const bw_world_event *event = bw_queued_event(world, queue->words + at);

        bw_release_fields(world, event, queue->words + at + BW_QUEUED_FIELDS, event->field_count);
        at += BW_QUEUED_FIELDS + event->words;
    }
    bw_pool_refund(&world->pool, queue->count * sizeof(bw_word));
    bw_release(&world->def.allocator, queue->words, queue->capacity, sizeof(bw_word));
    *queue = (bw_event_queue){ 0 };
}

void
bw_exchange_events(bw_world *world, bw_symbol *queued, bw_symbol *other)
{
    for (uint32_t at = 0; at < world->queue.count;) {
        bw_word *entry = world->queue.words + at;

        at += BW_QUEUED_FIELDS + bw_queued_event(world, entry)->words;
        if (entry[BW_QUEUED_EVENT] == queued->index)
            entry[BW_QUEUED_EVENT] = other->index;
    }
    bw_symbols_exchange(&world->tables[BW_EVENTS], queued, other);
}

/* Writes the causes of `last` back to the previous event of its kind, oldest first. */
static void
write_cycle(bw_text *text, const bw_world *world, uint32_t cause, uint32_t last, uint32_t room)
{
    if (cause == 0 || room == 0)
        return;

    const bw_word *entry = world->queue.words + cause - 1;
    if (entry[BW_QUEUED_EVENT] != last)
        write_cycle(text, world, entry[BW_QUEUED_CAUSE], last, room - 1);
    bw_text_add(text, event_at(world, entry[BW_QUEUED_EVENT])->symbol.key.name);
    bw_text_add(text, " -> ");
}

static void
report_cascade(bw_runner *runner, uint32_t node, const bw_world_event *event)
{
    const bw_world *world = runner->world;
    char message[512];
    bw_text text = { .buffer = message, .size = sizeof message };

    bw_text_add(&text, "Events keep raising each other: ");
    write_cycle(&text, world, world->queue.current, event->symbol.index, 32);
    bw_text_add(&text, event->symbol.key.name);
    bw_text_mark_cut(&text);
    bw_report_fault(runner, node, BW_FAULT_CASCADE, message);
}

bool
bw_raise(bw_runner *runner, bw_word *frame, const bw_site *site, bw_type_kind kind,
         const bw_word *to)
{
    bw_world *world = runner->world;
    const bw_world_event *event = runner->link->events[site->target];
    const bw_audience whom = kind == BW_TYPE_ENTITY ? BW_TO_AGENT
                             : kind == BW_TYPE_INT  ? BW_TO_GROUP
                                                    : BW_TO_WORLD;
    const bw_agent_id id = { whom == BW_TO_WORLD ? 0 : to[0], whom == BW_TO_AGENT ? to[1] : 0 };
    bw_word fields[BW_MAX_FIELD_WORDS], *at = fields;

    runner->effect = true;
    if (whom == BW_TO_AGENT && !bw_world_entity(world, id))
        return false;
    for (uint32_t i = 0; i < event->field_count; at += event->types[i++]->words)
        bw_value_copy(world, event->types[i], at,
                      bw_place_read(runner, frame, site->arguments[i].place));

    const bw_result result = bw_queue_add(world, &world->queue, event, whom, id, fields);
    if (result == BW_ERROR_MEMORY)
        bw_report_fault(runner, site->node, BW_FAULT_MEMORY, NULL);
    else if (result == BW_ERROR_CASCADE)
        report_cascade(runner, site->node, event);
    else if (world->tracer)
        bw_report_event(runner, site->node, event, fields);
    return result == BW_OK;
}

static void
broadcast(bw_runner *runner, const bw_group *group, bw_world_event *event, const bw_word *fields)
{
    const bw_world *world = runner->world;
    const uint32_t end =
        group && group->high * 64 < world->slot_count ? group->high * 64 : world->slot_count;

    for (uint32_t slot = group ? group->low * 64 : 0; slot < end; slot++) {
        if (!group || bw_agent_group(world, slot) == group->symbol.index - 1)
            bw_deliver(runner, (bw_agent_id){ slot, world->agents[slot].generation }, event,
                       fields);
    }
}

void
bw_deliver_queue(bw_runner *runner)
{
    bw_world *world = runner->world;
    bw_event_queue *queue = &world->queue;

    for (uint32_t at = 0; at < queue->count;) {
        /* Copied, because the queue moves when it grows. */
        bw_word entry[BW_QUEUED_FIELDS + BW_MAX_FIELD_WORDS];
        bw_world_event *event = event_at(world, queue->words[at + BW_QUEUED_EVENT]);
        const bw_word *fields = entry + BW_QUEUED_FIELDS;
        const bw_group *group = NULL;

        memcpy(entry, queue->words + at, (BW_QUEUED_FIELDS + event->words) * sizeof *entry);
        queue->current = at + 1;
        at += BW_QUEUED_FIELDS + event->words;
        if (entry[BW_QUEUED_AUDIENCE] == BW_TO_AGENT)
            bw_deliver(runner, (bw_agent_id){ entry[BW_QUEUED_SLOT], entry[BW_QUEUED_GENERATION] },
                       event, fields);
        else if (entry[BW_QUEUED_AUDIENCE] == BW_TO_WORLD ||
                 (group = bw_world_find_group(world, entry[BW_QUEUED_SLOT])))
            broadcast(runner, group, event, fields);
        bw_release_fields(world, event, fields, event->field_count);
    }
    bw_pool_refund(&world->pool, queue->count * sizeof(bw_word));
    queue->count = queue->current = queue->raised = 0;
}

static bw_result
send(bw_world *world, bw_audience kind, bw_agent_id to, bw_event_id id, const bw_value *values)
{
    const bw_world_event *event = event_at(world, id.index);
    bw_word fields[BW_MAX_FIELD_WORDS];
    const bw_result result = bw_import_fields(world, event, values, fields);

    return result == BW_OK ? bw_queue_add(world, &world->queue, event, kind, to, fields) : result;
}

bw_result
bw_agent_send(bw_world *world, bw_agent_id agent, bw_event_id event, const bw_value *fields)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SEND_AGENT, .id = event.index, .agent = agent,
                      .values = fields);
    return bw_world_entity(world, agent) ? send(world, BW_TO_AGENT, agent, event, fields)
                                         : BW_ERROR_STALE;
}

bw_result
bw_group_send(bw_world *world, uint32_t group, bw_event_id event, const bw_value *fields)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SEND_GROUP, .id = event.index, .number = group,
                      .values = fields);
    return send(world, BW_TO_GROUP, (bw_agent_id){ .slot = group }, event, fields);
}

bw_result
bw_world_send(bw_world *world, bw_event_id event, const bw_value *fields)
{
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_SEND_WORLD, .id = event.index, .values = fields);
    return send(world, BW_TO_WORLD, (bw_agent_id){ 0 }, event, fields);
}
