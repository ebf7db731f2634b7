/* Adds and replaces programs. All that can fail comes first, and can be taken back. */
#include "core/values/value.h"

typedef struct {
    bw_link *link;
    uint32_t counts[BW_TABLE_COUNT];
} draft;

void
bw_link_choose_code(const bw_world *world, bw_link *link)
{
    link->code = world->tracer ? &link->program->traced : &link->program->fast;
    link->sleeps = !world->tracer && !(link->program->flags & BW_PROGRAM_RESTLESS);
}

void
bw_world_forget_routes(bw_world *world)
{
    bw_world_event *event;

    for (uint32_t i = 1; (event = bw_symbols_at(&world->tables[BW_EVENTS], i)); i++)
        event->route.breed = BW_NONE;
}

void
bw_world_drop_retired(bw_world *world)
{
    for (bw_link **at = &world->links, *link; (link = *at);) {
        if (link->retired && link->instance_count == 0) {
            *at = link->next;
            bw_link_destroy(world, link);
            bw_world_forget_routes(world);
        } else {
            at = &link->next;
        }
    }
}

void
bw_link_destroy(bw_world *world, bw_link *link)
{
    bw_program *program = link->program;

    for (uint32_t i = 0; link->registers && i < program->registers.count; i++) {
        const bw_field *field = &program->registers.items[i];
        bw_value_release(world, &program->types[field->type], link->registers + field->offset);
    }
    for (uint32_t i = 0; link->breeds && i < program->tree_count; i++) {
        if (link->breeds[i])
            world->breeds[link->breeds[i]->index] = NULL;
    }
    bw_arena_release(&link->arena);
    bw_program_release(program);
}

static void
abandon(bw_world *world, const draft *made)
{
    bw_global *global;

    if (made->link)
        bw_link_destroy(world, made->link);
    for (uint32_t i = made->counts[BW_GLOBALS] + 1;
         (global = bw_symbols_at(&world->tables[BW_GLOBALS], i)); i++)
        bw_global_release(world, global);
    for (int table = 0; table < BW_TABLE_COUNT; table++)
        bw_symbols_truncate(&world->tables[table], made->counts[table]);
}

static bw_result
prepare(bw_world *world, bw_program *program, const bw_link *replaced, draft *made)
{
    bw_arena arena = { .allocator = world->def.allocator };
    const size_t pointer = sizeof(void *);

    for (int table = 0; table < BW_TABLE_COUNT; table++)
        made->counts[table] = world->tables[table].count;

    bw_link *link = made->link = bw_arena_allocate(&arena, 1, sizeof *link);
    if (!link)
        return bw_world_out_of_memory(world);
    link->arena = arena;
    link->program = program;
    bw_program_retain(program);
    bw_link_choose_code(world, link);

    link->types = bw_arena_allocate(&link->arena, program->type_count, pointer);
    link->hosts = bw_arena_allocate(&link->arena, program->host_count, pointer);
    link->events = bw_arena_allocate(&link->arena, program->event_count, pointer);
    link->globals = bw_arena_allocate(&link->arena, program->variables.count, pointer);
    link->trees = bw_arena_allocate(&link->arena, program->tree_count, pointer);
    link->breeds = bw_arena_allocate(&link->arena, program->tree_count, pointer);
    link->variable_ids =
        bw_arena_allocate(&link->arena, program->variables.count, sizeof(uint32_t));
    if (!link->variable_ids || !link->types || !link->hosts || !link->events || !link->globals ||
        !link->trees || !link->breeds)
        return bw_world_out_of_memory(world);

    const bw_result result = bw_link_declarations(world, link, replaced);
    return result == BW_OK ? bw_link_constants(world, link) : result;
}

/* The first program to declare a shared variable gives it its value. */
static void
start_global(bw_world *world, const bw_link *link, const bw_field *field, bw_global *global)
{
    const uint32_t copies = global->scope == BW_FIELD_GROUP ? world->tables[BW_GROUPS].count : 1;
    bw_world_variable *variable = bw_symbols_find(&world->tables[BW_VARIABLES],
                                                  (bw_key){ field->name, global->type->name, 0 });

    variable->shared = global;
    global->initialized = true;
    if (field->initial != BW_NONE)
        bw_value_copy(world, global->type, global->initial,
                      link->registers + link->program->registers.items[field->initial].offset);
    for (uint32_t group = 0; group < copies; group++)
        bw_value_copy(world, global->type, bw_global_value(global, group), global->initial);
}

/* Gives the link each tree name that is free, or with `all`, each that it has. */
static void
claim_trees(bw_link *link, bool all)
{
    for (uint32_t i = 0; i < link->program->tree_count; i++) {
        if (link->program->trees[i].event == BW_NONE && (all || !link->trees[i]->link)) {
            link->trees[i]->link = link;
            link->trees[i]->tree = i;
        }
    }
}

static void
commit(bw_world *world, bw_link *link)
{
    const bw_fields *variables = &link->program->variables;

    for (uint32_t i = 0; i < variables->count; i++) {
        if (variables->items[i].use != BW_FIELD_AGENT && !link->globals[i]->initialized)
            start_global(world, link, &variables->items[i], link->globals[i]);
    }
    for (uint32_t i = 0; i < link->program->event_count; i++)
        link->events[i]->caught |= link->program->events[i].caught;
    bw_world_forget_routes(world);
    world->untidy = true;
    claim_trees(link, !link->behind);
    link->next = world->links;
    world->links = link;
}

static bw_link **
find_link(bw_world *world, const bw_program *program)
{
    bw_link **at = &world->links;

    while (*at && ((*at)->program != program || (*at)->retired))
        at = &(*at)->next;
    return at;
}

static bw_result
check_new_program(bw_world *world, const bw_program *program)
{
    if (world->busy)
        return bw_world_refuse_busy(world);
    if (!program || *find_link(world, program))
        return bw_fail(&world->error, BW_ERROR_ARGUMENT,
                       "The program is missing, or is already linked");
    return BW_OK;
}

static bw_result
link_program(bw_world *world, bw_program *program, bool behind)
{
    draft made;
    bw_result result = check_new_program(world, program);

    if (result != BW_OK)
        return result;
    result = prepare(world, program, NULL, &made);
    if (result != BW_OK) {
        abandon(world, &made);
        return result;
    }
    made.link->behind = behind;
    commit(world, made.link);
    bw_world_tell_linked(world, made.link);
    return BW_OK;
}

bw_result
bw_world_link(bw_world *world, bw_program *program)
{
    return link_program(world, program, false);
}

bw_result
bw_world_link_behind(bw_world *world, bw_program *program)
{
    return !world->busy && *find_link(world, program) ? BW_OK : link_program(world, program, true);
}

/* Finds the breed that takes over from `old`, and reserves a block for each of its agents. */
static bw_result
find_heir(bw_world *world, bw_link *link, bw_breed *old)
{
    const bw_world_tree *name = old->link->trees[old->tree];
    const uint32_t agents = old->block_count - old->spare_count;
    uint32_t tree = 0;

    if (agents == 0)
        return BW_OK;
    while (tree < link->program->tree_count &&
           (link->trees[tree] != name || link->program->trees[tree].event != BW_NONE))
        tree++;
    if (tree == link->program->tree_count)
        return bw_fail(&world->error, BW_ERROR_NOT_FOUND,
                       "Agents run the tree \"%s\", which the new program does not have",
                       name->symbol.key.name);

    const bw_result result = bw_breed_get(world, link, tree, &old->heir);
    if (result != BW_OK)
        return result;
    return bw_breed_reserve(old->heir, old->heir->spare_count + agents)
               ? BW_OK
               : bw_world_out_of_memory(world);
}

static void
retire(bw_world *world, bw_link *old)
{
    for (uint32_t i = 0; i < old->program->tree_count; i++) {
        if (old->trees[i]->link == old)
            old->trees[i]->link = NULL;
    }
    old->retired = true;
    for (bw_link *link = world->links; link; link = link->next) {
        if (!link->retired)
            claim_trees(link, false);
    }

    /* No halt may spawn an agent now, which could take a reserved block. */
    world->busy = world->closing = true;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const bw_breed *breed = world->breeds[world->agents[slot].breed];

        if (breed->link == old)
            bw_agent_move(world, slot, breed->heir, bw_breed_take_block(world, breed->heir));
    }
    world->closing = false;
    bw_world_rest(world);
}

bw_result
bw_world_replace(bw_world *world, bw_program *old, bw_program *program)
{
    bw_link *replaced = *find_link(world, old);
    bw_result result = check_new_program(world, program);
    draft made;

    if (result != BW_OK)
        return result;
    if (!replaced)
        return bw_fail(&world->error, BW_ERROR_NOT_FOUND, "The old program is not linked");

    result = prepare(world, program, replaced, &made);
    for (uint32_t i = 0; result == BW_OK && i < old->tree_count; i++) {
        if (replaced->breeds[i])
            result = find_heir(world, made.link, replaced->breeds[i]);
    }
    if (result != BW_OK) {
        abandon(world, &made);
        return result;
    }
    commit(world, made.link);
    retire(world, replaced);
    bw_world_tell_linked(world, made.link);
    return BW_OK;
}

bw_tree_id
bw_world_find_tree(const bw_world *world, const char *name)
{
    const bw_link *latest = world->links;
    const bw_world_tree *tree = NULL;

    while (latest && latest->behind && latest->next)
        latest = latest->next;
    if (name)
        tree = bw_symbols_find(&world->tables[BW_TREES], bw_named(name));
    else if (latest && latest->program->main_tree != BW_NONE)
        tree = latest->trees[latest->program->main_tree];
    return (bw_tree_id){ tree && tree->link ? tree->symbol.index : 0 };
}
