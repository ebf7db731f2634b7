/* Works out, once for each tree that agents run, what a new agent's block holds. */
#include "core/tailor/tailor.h"
#include "core/values/value.h"
#include "core/world/decision.h"

#define MAX_BLOCK_WORDS (16U * 1024 * 1024)

static void
fill_field(bw_breed *breed, uint32_t base, const bw_field *field)
{
    const bw_link *link = breed->link;
    const bw_type *type = link->types[field->type];
    const uint32_t offset = base + field->offset;

    if (type->pooled && breed->pooled)
        breed->pooled[breed->pooled_count] = offset;
    breed->pooled_count += type->pooled;
    if (field->initial != BW_NONE)
        memcpy(breed->pattern + offset,
               link->registers + link->program->registers.items[field->initial].offset,
               type->words * sizeof(bw_word));
}

static void
fill_frame(bw_breed *breed, uint32_t base, const bw_tree *tree)
{
    const bw_program *program = breed->link->program;

    for (uint32_t i = 0; i < tree->slots.count; i++)
        fill_field(breed, base, &tree->slots.items[i]);
    for (uint32_t i = tree->first_site; i < tree->site_end; i++) {
        const bw_site *site = &program->sites[i];
        const bw_node *node = &program->nodes[site->node];

        if (node->role == BW_ROLE_CALL && node->site == i) {
            breed->pattern[base + node->frame] = site->node + 1;
            fill_frame(breed, base + node->frame, &program->trees[site->target]);
        }
    }
}

static void
fill_root(bw_breed *breed, uint32_t base, const bw_tree *tree)
{
    fill_frame(breed, base, tree);
    for (uint32_t i = 0; i < tree->ports.count; i++)
        fill_field(breed, base, &tree->ports.items[i]);
}

static void
fill_pattern(bw_breed *breed)
{
    const bw_program *program = breed->link->program;

    breed->pooled_count = 0;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        if (program->variables.items[i].use == BW_FIELD_AGENT)
            fill_field(breed, 0, &program->variables.items[i]);
    }
    fill_root(breed, breed->frame, &program->trees[breed->tree]);
    for (uint32_t i = 0; i < breed->handler_count; i++) {
        const bw_tree *tree = &program->trees[breed->handlers[i].tree];

        breed->pattern[breed->handlers[i].frame - 1] = !tree->enabled;
        fill_root(breed, breed->handlers[i].frame, tree);
    }
}

static void
mark_visible_files(const bw_program *program, uint32_t from, bool *visible)
{
    visible[from] = true;
    for (uint32_t i = from + 1; i-- > 0;) {
        for (uint32_t k = 0; visible[i] && k < program->files[i].import_count; k++)
            visible[program->files[i].imports[k]] = true;
    }
}

static bool
add_handlers(const bw_world *world, bw_breed *breed, const bool *visible)
{
    bw_link *link = breed->link;
    const bw_program *program = link->program;
    uint32_t count = 0;

    for (uint32_t i = 0; i < program->tree_count; i++)
        count += program->trees[i].event != BW_NONE && visible[program->trees[i].file];
    breed->handlers = bw_arena_allocate(&link->arena, count, sizeof *breed->handlers);
    breed->first_handler =
        bw_arena_allocate(&link->arena, world->tables[BW_EVENTS].count + 1U, sizeof(uint32_t));
    if (!breed->handlers || !breed->first_handler)
        return false;
    breed->event_count = world->tables[BW_EVENTS].count + 1;

    for (uint32_t i = program->tree_count; i-- > 0 && breed->words < MAX_BLOCK_WORDS;) {
        const bw_tree *tree = &program->trees[i];
        if (tree->event == BW_NONE || !visible[tree->file])
            continue;

        uint32_t *first = &breed->first_handler[link->events[tree->event]->symbol.index];
        breed->handlers[breed->handler_count++] = (bw_handler){ i, ++breed->words, *first };
        *first = breed->handler_count;
        breed->words += tree->root_words;
    }
    return breed->words < MAX_BLOCK_WORDS;
}

static void
offer_variable(const bw_world *world, bw_breed *breed, uint32_t base, const bw_field *field)
{
    const bw_type *type = breed->link->types[field->type];
    const bw_symbol *variable =
        bw_symbols_find(&world->tables[BW_VARIABLES], (bw_key){ field->name, type->name, 0 });
    bw_breed_variable *own = &breed->variables[variable->index];

    *own = (bw_breed_variable){ .offset = base + field->offset + 1,
                                .is_bool = type->kind == BW_TYPE_BOOL };
    if (type->kind == BW_TYPE_FLOAT) {
        own->magnitude = ~BW_FLOAT_SIGN;
        own->most = BW_FLOAT_INFINITY;
    } else if (type->kind == BW_TYPE_ENUM) {
        own->magnitude = UINT32_MAX;
        own->most = type->value_count - 1;
    }
    if (bw_kind_is_simple(type->kind) || (type->kind == BW_TYPE_ENUM && type->value_count > 0))
        own->watch = field->watch;
    if (field->use == BW_FIELD_AGENT)
        breed->agent_offsets[variable->index] = base + field->offset + 1;
}

/* The tree's own come last, and so hide agent variables. */
static bool
offer_variables(const bw_world *world, bw_breed *breed, const bool *visible)
{
    const bw_program *program = breed->link->program;
    const bw_tree *tree = &program->trees[breed->tree];

    breed->variable_count = world->tables[BW_VARIABLES].count + 1;
    breed->variables =
        bw_arena_allocate(&breed->link->arena, breed->variable_count, sizeof *breed->variables);
    breed->agent_offsets =
        bw_arena_allocate(&breed->link->arena, breed->variable_count, sizeof(uint32_t));
    if (!breed->variables || !breed->agent_offsets)
        return false;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        const bw_field *field = &program->variables.items[i];
        if (field->use == BW_FIELD_AGENT &&
            (field->owner >= program->file_count || visible[field->owner]))
            offer_variable(world, breed, 0, field);
    }
    for (uint32_t i = 0; i < tree->ports.count; i++)
        offer_variable(world, breed, breed->frame, &tree->ports.items[i]);
    for (uint32_t i = 0; i < tree->slots.count; i++) {
        if (tree->slots.items[i].use == BW_FIELD_VARIABLE)
            offer_variable(world, breed, breed->frame, &tree->slots.items[i]);
    }
    return true;
}

static bool
decide_handlers(const bw_breed *breed)
{
    for (uint32_t i = 0; i < breed->handler_count; i++) {
        if (!bw_link_decide(breed->link, breed->handlers[i].tree))
            return false;
    }
    return true;
}

static bool
enroll(bw_world *world, bw_breed *breed)
{
    uint32_t index = 1;

    while (index < world->breed_count && world->breeds[index])
        index++;
    if (index > UINT16_MAX || !bw_reserve(&world->def.allocator, &world->breeds,
                                          &world->breed_capacity, index + 1U, sizeof(bw_breed *)))
        return false;
    world->breed_count += index == world->breed_count;
    world->breeds[index] = breed;
    breed->index = index;
    return true;
}

static bw_breed *
create(bw_world *world, bw_link *link, uint32_t tree_index)
{
    const bw_program *program = link->program;
    const bw_tree *tree = &program->trees[tree_index];
    bw_breed *breed = bw_arena_allocate(&link->arena, 1, sizeof *breed);
    bool *visible = bw_arena_allocate(&link->arena, program->file_count, sizeof *visible);

    if (!breed || !visible)
        return NULL;
    *breed = (bw_breed){ .link = link,
                         .tree = tree_index,
                         .frame = program->agent_words,
                         .words = program->agent_words + tree->root_words,
                         .concurrent = tree->concurrent };
    mark_visible_files(program, tree->file, visible);
    if (!add_handlers(world, breed, visible) || !offer_variables(world, breed, visible) ||
        !decide_handlers(breed) || !bw_breed_tailor(world, breed))
        return NULL;

    /* A free block holds the number of the next. */
    if (breed->words == 0)
        breed->words = 1;
    if (!(breed->pattern = bw_arena_allocate(&link->arena, breed->words, sizeof(bw_word))))
        return NULL;
    fill_pattern(breed); /* Once to count the pooled values, and once to list them. */
    if (!(breed->pooled = bw_arena_allocate(&link->arena, breed->pooled_count, sizeof(uint32_t))))
        return NULL;
    fill_pattern(breed);
    return bw_breed_list_parts(breed) && enroll(world, breed) ? breed : NULL;
}

typedef struct {
    uint32_t *order;
    uint32_t *seen; /* By tree. */
    uint32_t count;
} reached_trees;

static void
reach(reached_trees *reached, uint32_t tree)
{
    if (!reached->seen[tree])
        reached->order[reached->count++] = tree;
    reached->seen[tree] = true;
}

/* A host node without a binding in the trees that the breed runs, calls or starts by name. */
static const char *
find_unbound(const bw_breed *breed, reached_trees *reached)
{
    const bw_link *link = breed->link;
    const bw_program *program = link->program;

    reach(reached, breed->tree);
    for (uint32_t i = 0; i < breed->handler_count; i++)
        reach(reached, breed->handlers[i].tree);
    for (uint32_t next = 0; next < reached->count; next++) {
        const bw_tree *tree = &program->trees[reached->order[next]];

        for (uint32_t i = tree->first_site; i < tree->site_end; i++) {
            const bw_site *site = &program->sites[i];

            if (site->kind == BW_SITE_TREE || site->kind == BW_SITE_START)
                reach(reached, site->target);
            else if (site->kind == BW_SITE_HOST && !link->hosts[site->target]->binding.tick)
                return program->hosts[site->target].info.name;
        }
    }
    return NULL;
}

static bw_result
check_bindings(bw_world *world, const bw_breed *breed)
{
    const bw_program *program = breed->link->program;
    const size_t count = program->tree_count;
    uint32_t *room = bw_allocate(&world->def.allocator, 2 * count, sizeof *room);

    if (!room)
        return bw_world_out_of_memory(world);

    const char *unbound = find_unbound(breed, &(reached_trees){ room, room + count, 0 });
    bw_release(&world->def.allocator, room, 2 * count, sizeof *room);
    if (!unbound)
        return BW_OK;
    return bw_fail(&world->error, BW_ERROR_UNBOUND,
                   "The tree \"%s\" uses \"%s\", which is not bound",
                   program->trees[breed->tree].info.name, unbound);
}

bool
bw_breed_make(bw_world *world, bw_link *link, uint32_t tree)
{
    return link->breeds[tree] || (link->breeds[tree] = create(world, link, tree));
}

bw_result
bw_breed_get(bw_world *world, bw_link *link, uint32_t tree, bw_breed **out)
{
    /* A lane only starts trees by name, whose bindings were checked with those of the starter. */
    if (world->lane) {
        *out = link->breeds[tree];
        return BW_OK;
    }
    if (!bw_breed_make(world, link, tree))
        return bw_world_out_of_memory(world);

    bw_breed *breed = *out = link->breeds[tree];
    const bw_result result = breed->bound ? BW_OK : check_bindings(world, breed);
    breed->bound = result == BW_OK;
    return result;
}
