/* Reads and verifies what save.c writes. Whatever a save holds, what this accepts is safe to run.
 */
#include "core/run/queue.h"
#include "core/save/loading.h"

bool
bw_loading_check(bw_loading *loading, bw_result result)
{
    if (!loading->reader.problem)
        loading->result = result;
    return bw_load_require(&loading->reader, result == BW_OK, "");
}

bool
bw_loading_has_memory(bw_loading *loading, bool got)
{
    return bw_loading_check(loading, got ? BW_OK : bw_world_out_of_memory(loading->world)) && got;
}

/* After a problem, `count` is 0. */
void *
bw_loading_allocate(bw_loading *loading, uint32_t *count, size_t size)
{
    void *items = bw_arena_allocate(&loading->arena, *count + 1U, size);

    if (!bw_loading_has_memory(loading, items != NULL))
        *count = 0;
    return items;
}

static bool
make_room(bw_loading *loading, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    return bw_loading_has_memory(loading, bw_reserve(&loading->world->def.allocator, items,
                                                     capacity, needed < 64 ? 64 : needed, size));
}

/* ---- Values ---- */

static inline void read_value(bw_loading *loading, const bw_type *type, bw_word *out);

/* Its reference belongs to the loading. 0 after a problem. */
static bw_word
read_new_object(bw_loading *loading, const bw_type *type)
{
    bw_save_reader *reader = &loading->reader;
    bw_pool *pool = &loading->world->pool;
    const uint32_t length = type->element ? bw_load_count(reader) : bw_take_word(reader);
    const char *text = type->element ? "" : (const char *)bw_load_bytes(reader, length);
    bw_word made = 0;

    if (!bw_load_require(reader,
                         length > 0 && text && (type->element || bw_text_is_utf8(text, length)),
                         "a string or list is not valid") ||
        !bw_loading_has_memory(loading, (made = bw_pool_create(pool, type->element, length)) != 0))
        return 0;
    if (!type->element && text)
        memcpy(bw_pool_object(pool, made)->data, text, length);
    for (uint32_t i = 0; type->element && i < length; i++) {
        bw_word item[BW_MAX_VALUE_WORDS] = { 0 };

        read_value(loading, type->element, item);
        bw_value_copy(loading->world, type->element, bw_pool_item(pool, made, i), item);
    }
    if (!make_room(loading, &loading->objects, &loading->object_capacity,
                   loading->object_count + 1U, sizeof made)) {
        bw_pool_release(pool, made);
        return 0;
    }
    return loading->objects[loading->object_count++] = made;
}

static bw_word
read_object(bw_loading *loading, const bw_type *type)
{
    bw_save_reader *reader = &loading->reader;
    const uint32_t which = bw_take_below(reader, BW_SAVED_EARLIER + loading->object_count);

    if (which < BW_SAVED_EARLIER)
        return which == BW_SAVED_HERE ? read_new_object(loading, type) : 0;

    const bw_word earlier = loading->objects[which - BW_SAVED_EARLIER];
    return bw_load_require(reader,
                           bw_pool_object(&loading->world->pool, earlier)->item == type->element,
                           "a value has the wrong type")
               ? earlier
               : 0;
}

static int64_t
read_time(bw_save_reader *reader, int64_t least)
{
    const int64_t time = (int64_t)bw_load_wide(reader);

    return bw_load_require(reader, time >= least && time <= 2 * BW_LONGEST_TIME,
                           "a time is out of range")
               ? time
               : 0;
}

static BW_NOINLINE void
read_other_value(bw_loading *loading, const bw_type *type, bw_word *out)
{
    bw_save_reader *reader = &loading->reader;
    const bw_save_hooks *hooks = &loading->hooks;

    if (type->pooled) {
        *out = read_object(loading, type);
    } else if (type->kind == BW_TYPE_ENUM) {
        *out = bw_take_below(reader, type->value_count);
    } else if (type->kind == BW_TYPE_TREE) {
        *out = loading->trees[bw_take_below(reader, loading->tree_count + 1)];
    } else if (type->kind == BW_TYPE_TIME) {
        bw_wide_words(out, (uint64_t)read_time(reader, -2 * BW_LONGEST_TIME));
    } else if (type->kind == BW_TYPE_HANDLE) {
        const uint64_t saved = bw_load_wide(reader);

        bw_wide_words(out, saved && hooks->load_handle
                               ? hooks->load_handle(hooks->user, type->name, saved)
                               : saved);
    } else {
        for (uint32_t i = 0; i < type->words; i++)
            out[i] = bw_take_word(reader);
    }
}

/* A string or list is borrowed from the loading. */
static inline void
read_value(bw_loading *loading, const bw_type *type, bw_word *out)
{
    if (bw_kind_is_simple(type->kind))
        *out = type->kind == BW_TYPE_BOOL ? bw_take_below(&loading->reader, 2)
                                          : bw_take_word(&loading->reader);
    else
        read_other_value(loading, type, out);
}

/* ---- Names and variables ---- */

/* Each group takes memory for all its variables, before any of their values is read. */
static bool
has_values_for_groups(const bw_loading *loading, uint32_t groups)
{
    uint64_t variables = 0;

    for (uint32_t i = 0; i < loading->link_count; i++) {
        const bw_fields *fields = &loading->links[i]->program->variables;

        for (uint32_t k = 0; k < fields->count; k++)
            variables += fields->items[k].use == BW_FIELD_GROUP;
    }
    return variables * groups <= (size_t)(loading->reader.end - loading->reader.at) / 4;
}

static void
read_names(bw_loading *loading)
{
    bw_world *world = loading->world;
    bw_save_reader *reader = &loading->reader;

    loading->tree_count = bw_load_count(reader);
    loading->trees = bw_loading_allocate(loading, &loading->tree_count, sizeof *loading->trees);
    /* A value may name a tree that a reload took away, and that another may bring back. */
    for (uint32_t i = 1; i <= loading->tree_count && !reader->problem; i++) {
        const bw_symbol *tree =
            bw_symbols_intern(&world->tables[BW_TREES], &world->def.allocator,
                              bw_named(bw_load_text(reader)), sizeof(bw_world_tree));

        if (bw_loading_has_memory(loading, tree != NULL) && tree)
            loading->trees[i] = tree->index;
    }
    loading->group_count = bw_load_count(reader);
    bw_load_require(reader, has_values_for_groups(loading, loading->group_count),
                    "it has too few values for its groups");
    loading->groups = bw_loading_allocate(loading, &loading->group_count, sizeof *loading->groups);
    for (uint32_t i = 0; i < loading->group_count && !reader->problem; i++) {
        const bw_group *group = bw_world_group(world, bw_take_word(reader));

        if (bw_loading_has_memory(loading, group != NULL) && group)
            loading->groups[i] = group->symbol.index - 1;
    }
    loading->breed_count = bw_load_count(reader);
    loading->breeds = bw_loading_allocate(loading, &loading->breed_count, sizeof(bw_breed *));
    for (uint32_t i = 1; i <= loading->breed_count; i++) {
        bw_link *link = loading->links[bw_take_below(reader, loading->link_count)];
        const uint32_t tree = link ? bw_take_below(reader, link->program->tree_count) : 0;

        if (!link || reader->problem ||
            !bw_load_require(reader, link->program->trees[tree].event == BW_NONE,
                             "an agent runs an event tree") ||
            !bw_loading_check(loading, bw_breed_get(world, link, tree, &loading->breeds[i])))
            return;
    }
}

static void
read_globals(bw_loading *loading, const bw_link *link)
{
    for (uint32_t i = 0; i < link->program->variables.count; i++) {
        const bw_global *global = link->globals[i];
        const uint32_t copies = global->scope == BW_FIELD_GROUP ? loading->group_count
                                                                : global->scope == BW_FIELD_WORLD;

        for (uint32_t group = 0; group < copies; group++) {
            if (!make_room(loading, &loading->globals, &loading->global_capacity,
                           (size_t)loading->global_count + BW_MAX_VALUE_WORDS, sizeof(bw_word)))
                return;
            read_value(loading, global->type, loading->globals + loading->global_count);
            loading->global_count += global->type->words;
        }
    }
}

/* ---- Entities ---- */

typedef struct {
    bw_agent_id id;
    const bw_link *home;
    uint32_t depth; /* Of the trees that run each other. */
    bool mending;
} owner;

static bw_word read_instance(bw_loading *loading, owner *agent);

static void
read_strand(bw_loading *loading, owner *agent, const bw_program *program, uint32_t top,
            bw_word *strand)
{
    bw_save_reader *reader = &loading->reader;
    const uint32_t cursor = bw_take_below(reader, program->node_count + 1),
                   wait = bw_take_word(reader);
    const bw_node *node = cursor ? &program->nodes[cursor - 1] : NULL;

    if (BW_UNLIKELY(node ? !node->lasts || node->top != top : wait != 0)) {
        bw_load_require(reader, false, "a node runs that cannot");
        return;
    }
    strand[0] = cursor;
    strand[1] = wait;
    agent->mending |= wait == BW_WAIT_RESTART;
}

static void
read_holding(bw_loading *loading, owner *agent, bw_holding holding)
{
    bw_save_reader *reader = &loading->reader;

    for (uint32_t i = 0; i < holding.count; i++) {
        const bw_frame_part *part = &holding.parts[i];
        bw_word *words = bw_holding_words(&holding, i), object;

        switch (part->kind) {
        case BW_HOLDS_VALUE:
            read_value(loading, part->type, part->type->pooled ? &object : words);
            if (part->type->pooled)
                bw_value_assign(loading->world, part->type, words, &object);
            break;
        case BW_HOLDS_STRAND:
            read_strand(loading, agent, holding.breed->link->program, part->top, words);
            break;
        case BW_HOLDS_STREAM:
            bw_wide_words(words, bw_load_wide(reader));
            break;
        case BW_HOLDS_FLAG:
            *words = bw_take_below(reader, 2);
            break;
        case BW_HOLDS_RUN:
            *words = read_instance(loading, agent);
        }
    }
}

static bw_word
read_instance(bw_loading *loading, owner *agent)
{
    bw_save_reader *reader = &loading->reader;
    bw_breed *breed = loading->breeds[bw_take_below(reader, loading->breed_count + 1)];
    const bool foreign = breed && bw_take_below(reader, 2);
    bw_word handle = 0;

    if (!breed ||
        !bw_load_require(
            reader, (foreign || breed->link == agent->home) && agent->depth <= BW_MAX_RUN_DEPTH,
            "a started tree does not fit its agent") ||
        !bw_loading_has_memory(
            loading, (handle = bw_instance_make(loading->world, agent->id, breed, foreign)) != 0))
        return 0;

    bw_instance *instance = bw_instance_peek(loading->world, handle);
    instance->stopped = bw_take_below(reader, 2);
    instance->status = (uint8_t)bw_take_below(reader, BW_WAITING);

    /* The instance learns its place when the save is put in, since the world's table is another. */
    const uint32_t held = bw_take_below(reader, loading->held_count + 1);
    if (held &&
        bw_load_require(reader, loading->held[held - 1].serial && !loading->held[held - 1].handle,
                        "a started tree is held twice"))
        loading->held[held - 1].handle = handle;

    const uint32_t depth = bw_instance_tree(loading->world, instance)->depth;
    agent->depth += depth;
    read_holding(loading, agent, bw_holding_of_instance(loading->world, handle));
    agent->depth -= depth;
    return handle;
}

static void
read_agent(bw_loading *loading, bw_agent_id id, bw_agent *agent, bw_started *started)
{
    bw_save_reader *reader = &loading->reader;
    bw_breed *breed = loading->breeds[bw_take_below(reader, loading->breed_count + 1)];

    if (!bw_load_require(reader, breed != NULL, "an agent has no tree") || !breed ||
        !bw_loading_has_memory(loading,
                               (agent->block = bw_breed_take_block(loading->world, breed)) != 0))
        return;

    owner self = { .id = id, .home = breed->link };
    agent->breed = (uint16_t)breed->index;
    read_holding(loading, &self,
                 (bw_holding){ breed, bw_breed_block(breed, agent->block), 0, breed->parts,
                               breed->part_count });
    for (bw_word handle; started &&
                         make_room(loading, &loading->instances, &loading->instance_capacity,
                                   loading->instance_count + 1U, sizeof handle) &&
                         (handle = read_instance(loading, &self));) {
        loading->instances[loading->instance_count++] = handle;
        *(started->last ? &bw_instance_peek(loading->world, started->last)->next
                        : &started->first) = handle;
        started->last = handle;
        agent->flags |= BW_AGENT_CROWDED;
    }
    agent->flags |= self.mending ? BW_AGENT_MENDING : 0;
}

static void
read_entity(bw_loading *loading, uint32_t slot)
{
    bw_save_reader *reader = &loading->reader;
    const bw_save_hooks *hooks = &loading->hooks;
    bw_agent *agent = &loading->entities.agents[slot];
    const bw_entity_id id = { slot, agent->generation };
    const uint32_t has = bw_take_below(reader, BW_WAITING << BW_SAVED_STATUS_SHIFT);
    bw_saved_extras extras = { .slot = slot, .streams = has & BW_SAVED_STREAM };

    agent->status = (uint8_t)(has >> BW_SAVED_STATUS_SHIFT);
    if (has & BW_SAVED_GROUP)
        extras.group = loading->groups[bw_take_below(reader, loading->group_count)];
    if (has & BW_SAVED_DATA) {
        const uint64_t saved = bw_load_wide(reader);

        extras.data =
            hooks->load_data && !reader->problem ? hooks->load_data(hooks->user, id, saved) : NULL;
    }
    if (extras.streams)
        extras.stream = bw_load_wide(reader);
    if (has & BW_SAVED_AGENT)
        read_agent(loading, id, agent, has & BW_SAVED_STARTED ? &extras.started : NULL);
    if ((extras.group || extras.data || extras.streams || extras.started.first) &&
        make_room(loading, &loading->extras, &loading->extra_capacity, loading->extra_count + 1U,
                  sizeof extras))
        loading->extras[loading->extra_count++] = extras;
}

static void
read_free_slots(bw_loading *loading)
{
    bw_save_reader *reader = &loading->reader;
    uint32_t *link = &loading->free_slot;

    /* `offset` marks those that are listed, and means nothing in a free slot. */
    for (uint32_t next; (next = bw_take_below(reader, loading->entities.slot_count + 1)) != 0;) {
        bw_agent *agent = &loading->entities.agents[next - 1];

        if (!bw_load_require(reader, !(agent->generation & 1) && !agent->offset,
                             "a free slot is in use"))
            return;
        agent->offset = 1;
        *link = next;
        link = &agent->next_free;
    }
}

static void
read_entities(bw_loading *loading)
{
    bw_save_reader *reader = &loading->reader;
    bw_saved_entities *entities = &loading->entities;

    loading->held_count = bw_load_count(reader);
    loading->held = bw_loading_allocate(loading, &loading->held_count, sizeof *loading->held);
    for (uint32_t i = 0; i < loading->held_count; i++) {
        loading->held[i].serial = bw_take_word(reader);
        if (loading->held[i].serial)
            loading->held[i].status = (bw_status)bw_take_below(reader, BW_WAITING);
        else
            loading->held[i].handle = bw_take_below(reader, loading->held_count + 1);
    }
    entities->slot_count = bw_load_count(reader);
    entities->agents =
        bw_loading_allocate(loading, &entities->slot_count, sizeof *entities->agents);
    for (uint32_t slot = 0; slot < entities->slot_count && !reader->problem; slot++) {
        entities->agents[slot].generation = bw_take_word(reader);
        if (entities->agents[slot].generation & 1)
            read_entity(loading, slot);
    }
    read_free_slots(loading);
}

static void
read_events(bw_loading *loading)
{
    bw_save_reader *reader = &loading->reader;

    for (uint32_t position; (position = bw_take_below(reader, loading->link_count + 1)) != 0;) {
        const bw_link *link = loading->links[position - 1];
        const uint32_t index = bw_take_below(reader, link->program->event_count);
        const bw_audience audience = (bw_audience)bw_take_below(reader, BW_TO_WORLD + 1);
        const bw_entity_id to = bw_load_entity(reader);
        bw_word fields[BW_MAX_FIELD_WORDS];

        if (reader->problem)
            return;

        const bw_world_event *event = link->events[index];
        for (uint32_t i = 0, at = 0; i < event->field_count; at += event->types[i++]->words) {
            read_value(loading, event->types[i], fields + at);
            if (event->types[i]->pooled)
                bw_pool_retain(&loading->world->pool, fields[at]);
        }
        bw_loading_has_memory(loading, bw_queue_add(loading->world, &loading->queue, event,
                                                    audience, to, fields) == BW_OK);
    }
}

void
bw_read_world(bw_loading *loading)
{
    bw_save_reader *reader = &loading->reader;

    loading->now = read_time(reader, 0);
    loading->dt = read_time(reader, 0);
    bw_load_require(reader, loading->now < BW_LONGEST_TIME, "a time is out of range");
    loading->seed = bw_load_wide(reader);
    loading->token_serial = bw_take_word(reader);
    loading->instance_serial = bw_take_word(reader);
    bw_read_programs(loading);
    if (!reader->problem)
        read_names(loading);
    for (uint32_t i = 0; i < loading->link_count && !reader->problem; i++)
        read_globals(loading, loading->links[i]);
    if (!reader->problem)
        read_entities(loading);
    if (!reader->problem)
        read_events(loading);
}
