/* Gives every value its offset. The file holds none, so layout is free to change. */
#include "core/program/loader.h"

#define MAX_FRAME_WORDS (BW_MAX_FRAME_BYTES / sizeof(bw_word))
#define MAX_REGISTER_WORDS (1U << 28)

static uint32_t
take(bw_loader *loader, uint32_t *used, uint32_t words, size_t limit)
{
    const uint32_t offset = *used;

    if (bw_require(&loader->reader, offset + words <= limit, "a frame is too large"))
        *used += words;
    return offset;
}

static void
place_fields(bw_loader *loader, const bw_fields *fields, uint32_t *used, size_t limit)
{
    const bw_type *types = loader->program->types;
    uint64_t words = *used;

    for (bw_field *field = fields->items, *end = field + fields->count; field < end; field++) {
        if (field->use != BW_FIELD_GROUP && field->use != BW_FIELD_WORLD) {
            field->offset = (uint32_t)words;
            words += types[field->type].words;
        }
    }
    if (bw_require(&loader->reader, words <= limit, "a frame is too large"))
        *used = (uint32_t)words;
}

static bool
site_fits_role(const bw_program *program, const bw_node *node)
{
    if (node->role == BW_ROLE_SLOT || node->role == BW_ROLE_RUN)
        return node->site == BW_NONE && node->lasts;
    if (node->role != BW_ROLE_CALL && node->role != BW_ROLE_ACTION && node->role != BW_ROLE_CONTROL)
        return node->site == BW_NONE;
    if (node->site == BW_NONE)
        return false;

    const bw_site *site = &program->sites[node->site];
    if (node->role == BW_ROLE_CALL)
        return site->kind == BW_SITE_TREE && program->trees[site->target].event == BW_NONE &&
               node->lasts == program->nodes[program->trees[site->target].root].lasts;
    return site->kind == BW_SITE_HOST && node->lasts &&
           program->hosts[site->target].info.kind ==
               (node->role == BW_ROLE_ACTION ? BW_HOST_ACTION : BW_HOST_CONTROL);
}

/* Room for lists of nodes, and how deep each node lies, counting the trees that are called. */
typedef struct {
    uint32_t *children, *slots, *depths;
} workspace;

static void
place_strand(bw_loader *loader, bw_tree *tree, uint32_t index)
{
    bw_node *node = &loader->program->nodes[index];
    const bw_node *parent = node->parent == BW_NONE ? NULL : &loader->program->nodes[node->parent];

    if (parent && !bw_role_splits(parent->role)) {
        node->top = parent->top;
        node->strand = node->lasts ? parent->strand : BW_NONE;
    } else {
        node->top = index;
        node->strand = node->lasts ? take(loader, &tree->frame_words, 2, MAX_FRAME_WORDS) : BW_NONE;
    }
}

static void
list_children(bw_program *program, uint32_t index, uint32_t **room)
{
    bw_node *node = &program->nodes[index];

    node->children = *room;
    for (uint32_t child = index + 1; child < node->end; child = program->nodes[child].end)
        *(*room)++ = child;
}

/* Returns the depth that the callee adds. */
static uint32_t
place_call(bw_loader *loader, bw_tree *tree, bw_node *call)
{
    bw_program *program = loader->program;
    const bw_tree *callee = &program->trees[program->sites[call->site].target];

    call->frame = take(loader, &tree->frame_words, callee->frame_words, MAX_FRAME_WORDS);
    for (uint32_t i = 0; i < call->child_count; i++) {
        bw_node *child = &program->nodes[call->children[i]];

        if (bw_require(&loader->reader, i < callee->slot_count && child->fill_entry != BW_NONE,
                       "a child fills no slot"))
            child->filled = callee->slot_nodes[i];
    }
    return callee->depth;
}

static void
place_tree(bw_loader *loader, bw_tree *tree, workspace *room)
{
    bw_program *program = loader->program;

    tree->frame_words = tree->called ? 1 : 0;
    tree->slot_nodes = room->slots;
    place_fields(loader, &tree->slots, &tree->frame_words, MAX_FRAME_WORDS);
    for (uint32_t i = tree->root; i < tree->node_end && tree->depth <= BW_MAX_RUN_DEPTH; i++) {
        bw_node *node = &program->nodes[i];

        if (!bw_require(&loader->reader, site_fits_role(program, node),
                        "a node has the wrong site"))
            return;
        room->depths[i] = node->parent == BW_NONE ? 1 : room->depths[node->parent] + 1;
        place_strand(loader, tree, i);
        if (bw_role_splits(node->role))
            list_children(program, i, &room->children);
        if (node->role == BW_ROLE_CALL) {
            room->depths[i] += place_call(loader, tree, node);
        } else if (node->role == BW_ROLE_RUN) {
            node->frame = take(loader, &tree->frame_words, 1, MAX_FRAME_WORDS);
        } else if (node->role == BW_ROLE_SLOT) {
            node->position = tree->slot_count++;
            *room->slots++ = i;
        }
        if (room->depths[i] > tree->depth)
            tree->depth = room->depths[i];
    }
    bw_require(&loader->reader, tree->depth <= BW_MAX_RUN_DEPTH, "trees nest too deeply");
    tree->root_words = tree->frame_words;
    place_fields(loader, &tree->ports, &tree->root_words, MAX_FRAME_WORDS);
    tree->info.frame_size = tree->root_words * (uint32_t)sizeof(bw_word);
}

static void
place_event(bw_loader *loader, bw_event *event)
{
    const bw_fields *registers = &loader->program->registers;

    place_fields(loader, &event->fields, &event->words, MAX_FRAME_WORDS);
    for (uint32_t i = 0, at = event->first_register; i < event->fields.count; i++, at++) {
        if (!bw_require(&loader->reader,
                        at < registers->count && !registers->items[at].constant &&
                            registers->items[at].type == event->fields.items[i].type,
                        "an event's registers do not fit its fields"))
            return;
        event->offset = registers->items[event->first_register].offset;
    }
}

void
bw_lay_out(bw_loader *loader)
{
    bw_program *program = loader->program;
    const size_t count = program->node_count;
    uint32_t *lists = bw_loader_take(loader, 3 * count, sizeof *lists);

    if (!lists)
        return;

    workspace room = { lists, lists + count, lists + 2 * count };

    place_fields(loader, &program->registers, &program->register_words, MAX_REGISTER_WORDS);
    place_fields(loader, &program->variables, &program->agent_words, MAX_FRAME_WORDS);
    if (program->random_offset != BW_NONE)
        program->random_offset = take(loader, &program->agent_words, 2, MAX_FRAME_WORDS);
    for (uint32_t i = 0; i < program->event_count; i++)
        place_event(loader, &program->events[i]);
    for (uint32_t i = 0; i < program->tree_count && !loader->reader.problem; i++)
        place_tree(loader, &program->trees[i], &room);
}
