/* Lists what a breed's block holds, in the order that the .bwc file gives its parts. Saves go by
   this order, so the layout in memory stays free to change. */
#include "core/world/world.h"

static void
add(bw_breed *breed, bw_frame_part part)
{
    if (breed->parts)
        breed->parts[breed->part_count] = part;
    breed->part_count++;
    breed->has_runs |= part.kind == BW_HOLDS_RUN;
}

static void
add_fields(bw_breed *breed, uint32_t base, const bw_fields *fields)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        const bw_field *field = &fields->items[i];

        if (field->use != BW_FIELD_GROUP && field->use != BW_FIELD_WORLD)
            add(breed, (bw_frame_part){ BW_HOLDS_VALUE, base + field->offset,
                                        .type = breed->link->types[field->type] });
    }
}

static void
add_frame(bw_breed *breed, uint32_t base, const bw_tree *tree)
{
    const bw_program *program = breed->link->program;

    add_fields(breed, base, &tree->slots);
    for (uint32_t i = tree->root; i < tree->node_end; i++) {
        const bw_node *node = &program->nodes[i];

        if (node->top == i && node->lasts)
            add(breed, (bw_frame_part){ BW_HOLDS_STRAND, base + node->strand, .top = i });
        if (node->role == BW_ROLE_RUN)
            add(breed, (bw_frame_part){ .kind = BW_HOLDS_RUN, .offset = base + node->frame });
        else if (node->role == BW_ROLE_CALL)
            add_frame(breed, base + node->frame,
                      &program->trees[program->sites[node->site].target]);
    }
}

static void
add_root(bw_breed *breed, uint32_t base, uint32_t index)
{
    const bw_tree *tree = &breed->link->program->trees[index];

    add_frame(breed, base, tree);
    add_fields(breed, base, &tree->ports);
}

static void
add_parts(bw_breed *breed)
{
    const bw_program *program = breed->link->program;

    breed->part_count = 0;
    add_fields(breed, 0, &program->variables);
    if (program->random_offset != BW_NONE)
        add(breed, (bw_frame_part){ .kind = BW_HOLDS_STREAM, .offset = program->random_offset });
    breed->first_tree_part = breed->part_count;
    add_root(breed, breed->frame, breed->tree);
    breed->first_handler_part = breed->part_count;
    /* The handlers are listed from the program's last tree to its first. */
    for (uint32_t i = breed->handler_count; i-- > 0;) {
        add(breed,
            (bw_frame_part){ .kind = BW_HOLDS_FLAG, .offset = breed->handlers[i].frame - 1 });
        add_root(breed, breed->handlers[i].frame, breed->handlers[i].tree);
    }
}

bool
bw_breed_list_parts(bw_breed *breed)
{
    add_parts(breed); /* Once to count them. */
    breed->parts = bw_arena_allocate(&breed->link->arena, breed->part_count, sizeof *breed->parts);
    if (breed->parts)
        add_parts(breed);
    return breed->parts != NULL;
}
