/* Finds the trees that touch nothing but their own agent. Only those are ticked on other threads,
   whatever a file says of itself. */
#include "core/program/loader.h"

static bool
site_reaches_out(const bw_program *program, const bw_site *site)
{
    const bw_fields *ports = bw_site_ports(program, site);

    for (uint32_t i = 0; site->kind != BW_SITE_START && i < ports->count; i++) {
        if (ports->items[i].use != BW_FIELD_IN && bw_may_be_shared(site->arguments[i].place.field))
            return true;
    }
    return site->kind == BW_SITE_HOST && !program->hosts[site->target].concurrent;
}

static bool
names_a_tree(const bw_site *site)
{
    return site->kind == BW_SITE_TREE || site->kind == BW_SITE_START;
}

static bw_tree *
owner_of(const bw_program *program, const bw_site *site)
{
    return &program->trees[program->nodes[site->node].tree];
}

/* From each tree that reaches out to those that use it. Starts may form rings and long chains. */
static void
spread(bw_loader *loader)
{
    const bw_program *program = loader->program;
    const size_t trees = program->tree_count, room = 2 * trees + program->site_count;
    uint32_t *first_use = bw_allocate(&program->arena.allocator, room, sizeof *first_use);
    uint32_t count = 0;

    loader->out_of_memory |= !first_use;
    if (!bw_require(&loader->reader, first_use != NULL, "memory has run out") || !first_use)
        return;

    uint32_t *pending = first_use + trees, *next_use = pending + trees;
    for (uint32_t i = 0; i < program->site_count; i++) {
        if (names_a_tree(&program->sites[i])) {
            next_use[i] = first_use[program->sites[i].target];
            first_use[program->sites[i].target] = i + 1;
        }
    }
    for (uint32_t i = 0; i < trees; i++) {
        if (program->trees[i].reaches_out)
            pending[count++] = i;
    }
    while (count > 0) {
        for (uint32_t use = first_use[pending[--count]]; use; use = next_use[use - 1]) {
            bw_tree *user = owner_of(program, &program->sites[use - 1]);

            if (!user->reaches_out)
                pending[count++] = (uint32_t)(user - program->trees);
            user->reaches_out = true;
        }
    }
    bw_release(&program->arena.allocator, first_use, room, sizeof *first_use);
}

void
bw_confine_trees(bw_loader *loader)
{
    bw_program *program = loader->program;

    for (uint32_t i = 0; i < program->tree_count; i++)
        program->concurrent |= program->trees[i].concurrent;
    if (!program->concurrent)
        return;
    for (uint32_t i = 0; i < program->site_count; i++)
        owner_of(program, &program->sites[i])->reaches_out |=
            site_reaches_out(program, &program->sites[i]);
    /* A save can give such a node a tree to halt, even if no code runs one. */
    for (uint32_t i = 0; i < program->node_count; i++)
        program->trees[program->nodes[i].tree].reaches_out |= program->nodes[i].role == BW_ROLE_RUN;
    spread(loader);
}
