/* Adds and replaces programs. All that can fail comes first, and can be taken back. */
#include "core/migrate/migrate.h"
#include "core/service.h"

bw_result
bw_link_trace(bw_world *world, bw_link *link)
{
    bw_arena arena = { .allocator = world->def.allocator };

    if (link->traced != &link->program->fast)
        return BW_OK;

    const bw_result result =
        bw_program_load_traced(link->program, &arena, &link->traced, &world->error);
    if (result == BW_OK)
        link->traced_arena = arena;
    else
        bw_arena_release(&arena);
    return result;
}

bw_result
bw_world_trace_links(bw_world *world)
{
    bw_result result = BW_OK;

    for (bw_link *link = world->links; link && result == BW_OK; link = link->next)
        result = bw_link_trace(world, link);
    return result;
}

void
bw_link_choose_code(const bw_world *world, bw_link *link)
{
    link->code = world->tracer ? link->traced : &link->program->fast;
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
        if (link->retired) {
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
    bw_arena_release(&link->traced_arena);
    bw_arena_release(&link->arena);
    bw_program_release(program);
}

/* ---- Drafts ---- */

void
bw_link_draft_begin(const bw_world *world, bw_link_draft *draft)
{
    *draft = (bw_link_draft){ .arena.allocator = world->def.allocator };
    for (int table = 0; table < BW_TABLE_COUNT; table++)
        draft->counts[table] = world->tables[table].count;
}

static void
abandon(bw_world *world, const bw_link_draft *draft)
{
    bw_global *global;

    for (bw_link *link = draft->links, *next; link; link = next) {
        next = link->next_drafted;
        bw_link_destroy(world, link);
    }
    bw_restore_superseded(world, draft);
    for (uint32_t i = 1; (global = bw_symbols_at(&world->tables[BW_GLOBALS], i)); i++) {
        if (i > draft->counts[BW_GLOBALS]) {
            bw_global_release(world, global);
            continue;
        }
        for (uint32_t group = draft->counts[BW_GROUPS]; group < bw_global_copies(world, global);
             group++)
            bw_value_release(world, global->type, bw_global_value(global, group));
    }
    for (int table = 0; table < BW_TABLE_COUNT; table++)
        bw_symbols_truncate(&world->tables[table], draft->counts[table]);
}

void
bw_link_draft_end(bw_world *world, bw_link_draft *draft, bool kept)
{
    if (!kept)
        abandon(world, draft);
    bw_arena_release(&draft->arena);
}

bw_result
bw_link_prepare(bw_world *world, bw_link_draft *draft, bw_program *program, const bw_link *replaced,
                bool shadow, bw_link **out)
{
    bw_arena arena = { .allocator = world->def.allocator };
    const size_t pointer = sizeof(void *);
    bw_link *link = *out = bw_arena_allocate(&arena, 1, sizeof *link);

    if (!link)
        return bw_world_out_of_memory(world);
    *link = (bw_link){ .arena = arena,
                       .program = program,
                       .traced = &program->fast,
                       .shadow = shadow,
                       .next_drafted = draft->links };
    draft->links = link;
    bw_program_retain(program);

    bw_result result = world->tracer || replaced ? bw_link_trace(world, link) : BW_OK;
    if (result != BW_OK)
        return result;
    bw_link_choose_code(world, link);

    link->types = bw_arena_allocate(&link->arena, program->type_count, pointer);
    link->hosts = bw_arena_allocate(&link->arena, program->host_count, pointer);
    link->events = bw_arena_allocate(&link->arena, program->event_count, pointer);
    link->globals = bw_arena_allocate(&link->arena, program->variables.count, pointer);
    link->trees = bw_arena_allocate(&link->arena, program->tree_count, pointer);
    link->breeds = bw_arena_allocate(&link->arena, program->tree_count, pointer);
    link->decisions = bw_arena_allocate(&link->arena, program->tree_count, pointer);
    link->variable_ids =
        bw_arena_allocate(&link->arena, program->variables.count, sizeof(uint32_t));
    if (!link->variable_ids || !link->types || !link->hosts || !link->events || !link->globals ||
        !link->trees || !link->breeds || !link->decisions)
        return bw_world_out_of_memory(world);

    result = bw_link_declarations(world, draft, link, replaced);
    return result == BW_OK ? bw_link_constants(world, link) : result;
}

/* ---- Committing ---- */

/* The first program to declare a shared variable gives it its value. */
static void
start_global(bw_world *world, const bw_link *link, const bw_field *field, bw_global *global)
{
    global->initialized = true;
    if (field->initial != BW_NONE)
        bw_value_copy(world, global->type, global->initial,
                      link->registers + link->program->registers.items[field->initial].offset);
    for (uint32_t group = 0; group < bw_global_copies(world, global); group++)
        bw_value_copy(world, global->type, bw_global_value(global, group), global->initial);
}

/* What the host's ids lead to. It waits until no agent is left with the old types. */
static void
publish_types(bw_world *world)
{
    bw_world_variable *variable;

    for (uint32_t i = 1; (variable = bw_symbols_at(&world->tables[BW_VARIABLES], i)); i++) {
        const bw_world_type *type =
            bw_symbols_find(&world->tables[BW_TYPES], bw_named(variable->symbol.key.detail));
        bw_global *global =
            bw_symbols_find(&world->tables[BW_GLOBALS], bw_named(variable->symbol.key.name));

        variable->type = type ? &type->type : variable->type;
        variable->shared =
            global && global->scope != BW_FIELD_AGENT && global->type == variable->type ? global
                                                                                        : NULL;
    }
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

void
bw_link_commit(bw_world *world, bw_link *link)
{
    const bw_fields *variables = &link->program->variables;

    for (uint32_t i = 0; i < variables->count; i++) {
        if (variables->items[i].use != BW_FIELD_AGENT && !link->globals[i]->initialized)
            start_global(world, link, &variables->items[i], link->globals[i]);
    }
    for (uint32_t i = 0; i < link->program->event_count; i++)
        link->events[i]->caught |= link->program->events[i].caught;
    bw_world_forget_routes(world);
    world->untidy = world->distrust = true;
    link->retired = link->shadow;
    if (!link->shadow)
        claim_trees(link, !link->behind);
    link->next = world->links;
    world->links = link;
}

static bw_link *
find_link(const bw_world *world, const bw_program *program)
{
    bw_link *link = world->links;

    while (link && link->program != program)
        link = link->next;
    return link;
}

bool
bw_world_has_program(const bw_world *world, const bw_program *program)
{
    return find_link(world, program) != NULL;
}

static bw_result
check_new_program(bw_world *world, const bw_program *program)
{
    if (world->busy) {
        bw_world_refuse_busy(world);
        return BW_ERROR_BUSY;
    }
    if (!program || find_link(world, program)) {
        bw_fail(&world->error, BW_ERROR_ARGUMENT, "The program is missing, or is already linked");
        return BW_ERROR_ARGUMENT;
    }
    return BW_OK;
}

static bw_result
link_program(bw_world *world, bw_program *program, bool behind)
{
    bw_result result = check_new_program(world, program);
    bw_link_draft draft;
    bw_link *link;

    if (result != BW_OK)
        return result;
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_LINK, .number = behind, .program = program);
    bw_link_draft_begin(world, &draft);
    draft.behind = behind;
    result = bw_link_prepare(world, &draft, program, NULL, false, &link);
    bw_link_draft_end(world, &draft, result == BW_OK);
    if (result != BW_OK)
        return result;
    link->behind = behind;
    bw_link_commit(world, link);
    publish_types(world);
    bw_world_tell_linked(world, link);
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
    return !world->busy && find_link(world, program) ? BW_OK : link_program(world, program, true);
}

/* ---- Replacing ---- */

/* A group that is made later starts with the value in the new source. */
static void
renew_defaults(bw_world *world, const bw_link *link)
{
    static const bw_word zero[BW_MAX_VALUE_WORDS];
    const bw_program *program = link->program;

    for (uint32_t i = 0; i < program->variables.count; i++) {
        const bw_field *field = &program->variables.items[i];

        if (field->use != BW_FIELD_AGENT)
            bw_value_assign(world, link->globals[i]->type, link->globals[i]->initial,
                            field->initial == BW_NONE
                                ? zero
                                : link->registers +
                                      program->registers.items[field->initial].offset);
    }
}

static void
take_over(bw_world *world, bw_link *old, bw_link *link, bw_migration *migration)
{
    for (uint32_t i = 0; i < old->program->tree_count; i++) {
        if (old->trees[i]->link == old)
            old->trees[i]->link = NULL;
    }
    old->retired = true;
    bw_link_commit(world, link);
    renew_defaults(world, link);
    for (bw_link *other = world->links; other; other = other->next) {
        if (!other->retired)
            claim_trees(other, false);
    }

    /* No halt may spawn an agent now, which could take a reserved block. */
    world->busy = world->closing = true;
    bw_migration_run(migration);
    publish_types(world);
    world->closing = false;
}

bw_result
bw_world_replace(bw_world *world, bw_program *old, bw_program *program)
{
    bw_link *replaced = find_link(world, old), *link;
    bw_result result = check_new_program(world, program);
    bw_migration migration;
    bw_link_draft draft;

    if (result != BW_OK)
        return result;
    if (!replaced)
        return bw_fail(&world->error, BW_ERROR_NOT_FOUND, "The old program is not linked");
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_REPLACE, .old = old, .program = program);
    bw_link_draft_begin(world, &draft);
    bw_migration_init(&migration, world);
    result = bw_link_prepare(world, &draft, program, replaced, false, &link);
    /* An agent that has nodes to start again runs all its trees from traced code for a tick. */
    for (bw_link *other = world->links; other && result == BW_OK; other = other->next)
        result = other == replaced ? BW_OK : bw_link_trace(world, other);
    if (result == BW_OK)
        result = bw_migration_offer(&migration, replaced, link);
    if (result == BW_OK)
        take_over(world, replaced, link, &migration);
    bw_migration_release(&migration);
    bw_link_draft_end(world, &draft, result == BW_OK);
    if (result != BW_OK)
        return result;
    bw_world_rest(world);
    bw_world_tell_linked(world, link);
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
