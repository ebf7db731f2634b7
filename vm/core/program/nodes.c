/* Reads a tree's nodes, and gives each what it takes of the frame. */
#include "core/program/loader.h"

#define FIXED_BYTES (BW_NODE_WORDS * sizeof(bw_word))

static const char wrong_site[] = "a node has the wrong site";

typedef struct {
    bw_loader *loader;
    const bw_program *program;
    bw_tree *tree;
    const char *tree_name, *file;
    uint32_t tree_index;
    uint64_t frame_words;
    uint32_t *splitting; /* Where to note the next fork or call. */
} node_loader;

void
bw_begin_nodes(bw_loader *loader)
{
    bw_program *program = loader->program;
    bw_reader *reader = &loader->reader;
    const size_t count = program->node_count;

    bw_require(reader, count <= (size_t)(reader->end - reader->at) / FIXED_BYTES, BW_TOO_SHORT);
    program->nodes = bw_loader_take(loader, count, sizeof *program->nodes);
    if (!(loader->children = bw_loader_take(loader, 3 * count, sizeof(uint32_t))))
        return;
    loader->slot_nodes = loader->children + count;
    loader->splitting = loader->slot_nodes + count;
    loader->nodes = *reader;
    reader->at = reader->end;
}

static BW_INLINE bool
find_string(const bw_program *program, uint32_t offset, const char **string)
{
    if (!bw_is_string(program, offset))
        return false;
    *string = program->strings + offset;
    return true;
}

static BW_INLINE uint32_t
take_words(node_loader *self, uint32_t words)
{
    self->frame_words += words;
    return (uint32_t)self->frame_words - words;
}

static BW_INLINE const char *
scan_extras(const node_loader *self, const uint8_t **at, bw_node *node)
{
    const bw_program *program = self->program;

    if (!find_string(program, bw_scan_number(at), &node->info.label) ||
        !find_string(program, bw_scan_number(at), &node->info.file))
        return BW_OUT_OF_RANGE;
    return bw_scan_entry(program, at, self->tree_index, &node->halt_entry) &&
                   bw_scan_entry(program, at, self->tree_index, &node->listen_entry) &&
                   bw_scan_entry(program, at, self->tree_index, &node->fill_entry)
               ? NULL
               : "an entry belongs to another tree";
}

static BW_INLINE const char *
scan_site(node_loader *self, const uint8_t **at, bw_node *node, uint32_t index)
{
    const bw_program *program = self->program;
    const uint32_t number = bw_scan_number(at);

    if (number >= self->tree->site_end - self->tree->first_site)
        return BW_OUT_OF_RANGE;
    node->site = self->tree->first_site + number;

    const bw_site *site = &program->sites[node->site];
    if (site->node != index ||
        site->kind != (node->role == BW_ROLE_CALL ? BW_SITE_TREE : BW_SITE_HOST))
        return wrong_site;
    if (node->role != BW_ROLE_CALL) {
        const bw_host_kind kind = node->role == BW_ROLE_ACTION ? BW_HOST_ACTION : BW_HOST_CONTROL;

        return node->lasts && program->hosts[site->target].info.kind == kind ? NULL : wrong_site;
    }

    const bw_tree *callee = &program->trees[site->target];
    node->frame = take_words(self, callee->frame_words);
    node->depth += callee->depth;
    return callee->called && node->lasts == program->nodes[callee->root].lasts ? NULL : wrong_site;
}

/* For any role but the two that ask for nothing. */
static BW_INLINE const char *
scan_role(node_loader *self, const uint8_t **at, bw_node *node, uint32_t index)
{
    if (node->role >= BW_ROLE_COUNT)
        return BW_OUT_OF_RANGE;
    if (bw_role_splits(node->role)) {
        /* Until they are listed, this only tells each child to begin a strand. */
        node->children = self->splitting;
        *self->splitting++ = index;
    }
    if (bw_role_has_site(node->role))
        return scan_site(self, at, node, index);
    if (node->role == BW_ROLE_RUN) {
        node->frame = take_words(self, 1);
    } else if (node->role == BW_ROLE_SLOT) {
        node->position = self->tree->slot_count++;
        *self->loader->slot_nodes++ = index;
    }
    return node->lasts || node->role == BW_ROLE_FORK ? NULL : "a node must last, but does not";
}

/* Reads what every row has. */
static BW_INLINE bool
scan_row(const bw_program *program, const uint8_t **at, bw_node *node, uint32_t index)
{
    const uint8_t *row = *at;
    const uint32_t first = bw_fetch_word(row);

    node->end = index + 1 + (first >> 8);
    node->role = (bw_role)(first & BW_NODE_ROLE);
    node->lasts = first & BW_NODE_LASTS;
    node->info.line = bw_fetch_word(row + 16);
    *at += FIXED_BYTES;
    node->info.column = bw_scan_number(at);
    return find_string(program, bw_fetch_word(row + 4), &node->info.id) &&
           find_string(program, bw_fetch_word(row + 8), &node->info.name) &&
           find_string(program, bw_fetch_word(row + 12), &node->info.summary);
}

static BW_INLINE const char *
place_under(node_loader *self, bw_node *node, uint32_t index, bw_node *parent)
{
    if (BW_UNLIKELY(node->end > parent->end))
        return BW_OUT_OF_RANGE;
    if (BW_UNLIKELY(node->lasts > parent->lasts))
        return "a node lasts longer than its parent";
    parent->child_count++;
    node->depth = parent->depth + 1;
    if (BW_UNLIKELY(parent->children)) {
        node->top = index;
        node->strand = node->lasts ? take_words(self, 2) : BW_NONE;
    } else {
        node->top = parent->top;
        node->strand = node->lasts ? parent->strand : BW_NONE;
    }
    return NULL;
}

static BW_INLINE const char *
scan_node(node_loader *self, const uint8_t **at, bw_node *node, uint32_t index, bw_node *parent)
{
    const bool has_extras = **at & BW_NODE_EXTRAS;

    node->info.tree = self->tree_name;
    node->info.label = "";
    node->info.file = self->file;
    node->tree = self->tree_index;
    node->site = node->halt_entry = node->listen_entry = node->fill_entry = BW_NONE;
    node->position = node->filled = node->frame = node->child_count = 0;
    node->children = NULL;

    const char *problem = scan_row(self->program, at, node, index)
                              ? place_under(self, node, index, parent)
                              : BW_OUT_OF_RANGE;
    if (!problem && BW_UNLIKELY(has_extras))
        problem = scan_extras(self, at, node);
    return problem || node->role <= BW_ROLE_PREEMPTS ? problem : scan_role(self, at, node, index);
}

static BW_INLINE const char *
scan_nodes(node_loader *self)
{
    bw_tree *tree = self->tree;
    bw_node *const nodes = self->program->nodes;
    /* The root begins a strand, as the child of a fork does. */
    bw_node above = { .end = tree->node_end, .lasts = true, .children = self->splitting };
    bw_node *parent = &above, *node = &nodes[tree->root];
    const uint8_t *at = self->loader->nodes.at, *const end = self->loader->nodes.end;
    uint32_t index = tree->root, parent_index = BW_NONE;

    if (tree->root + 1 + (bw_fetch_word(at) >> 8) != tree->node_end)
        return "a node is in no tree";
    for (; index < above.end; node++) {
        while (parent->end == index) {
            parent_index = parent->parent;
            parent = &nodes[parent_index];
        }
        bw_prefetch_ahead(node);
        bw_prefetch_ahead(&node->end);
        node->parent = parent_index;

        const char *problem = scan_node(self, &at, node, index, parent);
        if (BW_UNLIKELY(problem || at > end))
            return problem ? problem : BW_TOO_SHORT;
        if (BW_UNLIKELY(node->depth > tree->depth) &&
            (tree->depth = node->depth) > BW_MAX_RUN_DEPTH)
            return "trees nest too deeply";
        if (node->end > ++index) {
            parent = node;
            parent_index = index - 1;
        }
    }
    self->loader->nodes.at = at;
    return NULL;
}

static const char *
list_children(bw_loader *loader, uint32_t index)
{
    const bw_program *program = loader->program;
    bw_node *node = &program->nodes[index];

    node->children = loader->children;
    for (uint32_t child = index + 1; child < node->end; child = program->nodes[child].end)
        *loader->children++ = child;
    for (uint32_t i = 0; node->role == BW_ROLE_CALL && i < node->child_count; i++) {
        const bw_tree *callee = &program->trees[program->sites[node->site].target];
        bw_node *child = &program->nodes[node->children[i]];

        if (i >= callee->slot_count || child->fill_entry == BW_NONE)
            return "a child fills no slot";
        child->filled = callee->slot_nodes[i];
    }
    return NULL;
}

const char *
bw_load_nodes(bw_loader *loader, bw_tree *tree)
{
    node_loader self = { .loader = loader,
                         .program = loader->program,
                         .tree = tree,
                         .tree_name = tree->info.name,
                         .file = loader->program->files[tree->file].path,
                         .tree_index = (uint32_t)(tree - loader->program->trees),
                         .frame_words = tree->frame_words,
                         .splitting = loader->splitting };

    tree->slot_nodes = loader->slot_nodes;

    const char *problem = tree->node_end > tree->root ? scan_nodes(&self) : "a tree has no nodes";
    for (const uint32_t *at = loader->splitting; !problem && at < self.splitting; at++)
        problem = list_children(loader, *at);
    tree->frame_words = (uint32_t)self.frame_words;
    return problem || self.frame_words <= BW_MAX_FRAME_WORDS ? problem : "a frame is too large";
}
