/* The course of a migration, and what agents share: variables and queued events. */
#include "core/migrate/migrate.h"

#include "core/run/queue.h"

void
bw_migration_note(const bw_world *world, bw_change_kind kind, bw_agent_id agent,
                  const bw_node_info *node, const char *name)
{
    if (world->def.on_change)
        world->def.on_change(world->def.user, &(bw_change_report){ kind, agent, node, name });
}

void
bw_migration_init(bw_migration *migration, bw_world *world)
{
    *migration = (bw_migration){ .world = world, .arena.allocator = world->def.allocator };
}

void
bw_migration_release(bw_migration *migration)
{
    const bw_world *world = migration->world;

    for (uint32_t i = 0; i < world->breed_count; i++) {
        if (world->breeds[i]) {
            world->breeds[i]->heir = NULL;
            world->breeds[i]->passage = NULL;
            world->breeds[i]->expected = 0;
        }
    }
    bw_forget_conversions(migration);
    bw_arena_release(&migration->arena);
}

/* A tree goes to the link that new agents would get it from. */
static bw_result
find_heir(bw_world *world, const bw_passage *passage, bw_breed *old)
{
    const uint32_t agents = old->block_count - old->spare_count;
    const uint32_t tree = passage->mapping.trees[old->tree];
    const bw_link *owner = tree == BW_NONE ? NULL : passage->to->trees[tree]->link;

    if (old->heir || agents + old->instance_count == 0 || tree == BW_NONE ||
        (passage->from->shadow && owner != passage->to))
        return BW_OK;

    const bw_result result = bw_breed_get(world, passage->to, tree, &old->heir);
    if (result != BW_OK)
        return result;
    old->passage = passage;
    old->heir->expected += agents;
    return bw_breed_reserve(old->heir, old->heir->expected) ? BW_OK : bw_world_out_of_memory(world);
}

bw_result
bw_migration_offer(bw_migration *migration, bw_link *from, bw_link *to)
{
    bw_passage *passage = bw_arena_allocate(&migration->arena, 1, sizeof *passage);
    bw_result result = BW_OK;

    if (!passage || !bw_mapping_make(&passage->mapping, from->program, to->program, to->traced,
                                     &migration->arena))
        return bw_world_out_of_memory(migration->world);
    passage->next = migration->passages;
    passage->from = from;
    passage->to = to;
    migration->passages = passage;
    for (uint32_t i = 0; result == BW_OK && i < from->program->tree_count; i++) {
        if (from->breeds[i])
            result = find_heir(migration->world, passage, from->breeds[i]);
    }
    return result;
}

/* ---- Variables ---- */

static bool
is_declared_elsewhere(const bw_world *world, const bw_link *link, const bw_global *global)
{
    for (const bw_link *other = world->links; other; other = other->next) {
        for (uint32_t i = 0; other != link && i < other->program->variables.count; i++) {
            if (other->globals[i] == global)
                return true;
        }
    }
    return false;
}

static void
carry_global(bw_migration *migration, const bw_passage *passage, uint32_t index)
{
    bw_world *world = migration->world;
    const bw_field *field = &passage->to->program->variables.items[index];
    const uint32_t source = passage->mapping.variables[index];
    const bw_global *old = source == BW_NONE ? NULL : passage->from->globals[source];
    bw_global *global = passage->to->globals[index];

    if (migration->renewed == passage->to->program)
        bw_value_assign(world, global->type, global->initial, bw_link_default(passage->to, field));
    /* A new one may still have the value of a variable that an earlier edit took away. After a load
       none has, and another passage may have given it one. */
    if (!old && (passage->from->shadow || is_declared_elsewhere(world, passage->to, global)))
        return;
    for (uint32_t group = 0; group < bw_global_copies(world, global); group++) {
        bw_word *value = bw_global_value(global, group);

        if (!old ||
            bw_is_renewed(migration, passage, &passage->from->program->variables.items[source],
                          bw_global_value(old, group)))
            bw_value_assign(world, global->type, value, global->initial);
        else if (!bw_convert(migration, passage, old->type, bw_global_value(old, group),
                             global->type, value))
            bw_migration_note(world, BW_CHANGE_RESET, (bw_agent_id){ 0 }, NULL, field->name);
    }
}

static void
carry_globals(bw_migration *migration, const bw_passage *passage)
{
    const bw_fields *variables = &passage->to->program->variables;

    for (uint32_t i = 0; i < variables->count; i++) {
        if (variables->items[i].use != BW_FIELD_AGENT)
            carry_global(migration, passage, i);
    }
}

static bool
is_kept(const bw_migration *migration, const bw_link *from, const bw_fields *table, uint32_t index)
{
    const bw_program *program = from->program;

    for (const bw_passage *passage = migration->passages; passage; passage = passage->next) {
        const bw_mapping *mapping = &passage->mapping;

        if (passage->from == from &&
            (table == &program->slots ? mapping->slots_taken : mapping->variables_taken)[index])
            return true;
    }
    return false;
}

static void
note_dropped(const bw_migration *migration, const bw_link *from, const bw_fields *table)
{
    for (uint32_t i = 0; i < table->count; i++) {
        const bw_field *field = &table->items[i];

        if (field->use >= BW_FIELD_AGENT && field->use <= BW_FIELD_VARIABLE &&
            !is_kept(migration, from, table, i))
            bw_migration_note(migration->world, BW_CHANGE_DROPPED, (bw_agent_id){ 0 }, NULL,
                              field->name);
    }
}

/* ---- Queued events ---- */

static const bw_passage *
find_passage(const bw_migration *migration, const bw_world_event *event)
{
    for (const bw_passage *passage = migration->passages; passage; passage = passage->next) {
        for (uint32_t i = 0; i < passage->to->program->event_count; i++) {
            if (passage->to->events[i] == event)
                return passage;
        }
    }
    return NULL;
}

/* A field that is new is zero. */
static void
convert_fields(bw_migration *migration, const bw_passage *passage, const bw_world_event *old,
               const bw_word *from, const bw_world_event *event, bw_word *to)
{
    for (uint32_t i = 0; i < event->field_count; to += event->types[i++]->words) {
        for (uint32_t k = 0, at = 0; k < old->field_count; at += old->types[k++]->words) {
            if (bw_type_carries_over(old->types[k], event->types[i]) &&
                bw_goes_by(passage->to->program, BW_RENAME_MEMBER, event->symbol.key.name,
                           event->names[i], old->names[k]))
                bw_convert(migration, passage, old->types[k], from + at, event->types[i], to);
        }
    }
}

static bool
requeue(bw_migration *migration, const bw_word *entry)
{
    bw_world *world = migration->world;
    const bw_world_event *old = bw_queued_event(world, entry);
    const bw_world_event *event =
        bw_symbols_find(&world->tables[BW_EVENTS], bw_named(old->symbol.key.name));
    const bw_passage *passage = find_passage(migration, event);
    const bw_word *from = entry + BW_QUEUED_FIELDS;
    const uint32_t shortfalls = migration->shortfalls;
    bw_word fields[BW_MAX_FIELD_WORDS] = { 0 };

    if (passage) {
        convert_fields(migration, passage, old, from, event, fields);
    } else if (event == old) {
        for (uint32_t i = 0, at = 0; i < old->field_count; at += old->types[i++]->words)
            bw_value_copy(world, old->types[i], fields + at, from + at);
    } else {
        return false;
    }
    if (migration->shortfalls != shortfalls) {
        bw_release_fields(world, event, fields, event->field_count);
        return false;
    }
    return bw_queue_add(world, &world->queue, event, (bw_audience)entry[BW_QUEUED_AUDIENCE],
                        (bw_agent_id){ entry[BW_QUEUED_SLOT], entry[BW_QUEUED_GENERATION] },
                        fields) == BW_OK;
}

static void
carry_queue(bw_migration *migration)
{
    bw_world *world = migration->world;
    bw_event_queue old = world->queue;

    if (old.count == 0)
        return;
    world->queue = (bw_event_queue){ 0 };
    for (uint32_t at = 0; at < old.count;) {
        const bw_world_event *event = bw_queued_event(world, old.words + at);

        if (!requeue(migration, old.words + at))
            bw_migration_note(world, BW_CHANGE_DROPPED, (bw_agent_id){ 0 }, NULL,
                              event->symbol.key.name);
        at += BW_QUEUED_FIELDS + event->words;
    }
    bw_queue_release(world, &old);
}

/* Halts may write what agents share, so all are pruned before anything is copied. */
void
bw_migration_run(bw_migration *migration)
{
    bw_world *world = migration->world;

    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->agents[slot].block)
            bw_prune_agent(world, slot);
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->agents[slot].block)
            bw_carry_agent(migration, slot);
    }
    for (const bw_passage *passage = migration->passages; passage; passage = passage->next)
        carry_globals(migration, passage);
    carry_queue(migration);
    for (const bw_link *link = world->links; link; link = link->next) {
        if (link->retired) {
            note_dropped(migration, link, &link->program->variables);
            note_dropped(migration, link, &link->program->slots);
        }
    }
}
