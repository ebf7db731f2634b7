/* Reads the two tables that grow with every node. Their rows are scanned, and then checked. */
#include "core/program/loader.h"

static const char out_of_range[] = "an index is out of range";
static const char too_short[] = "a section ends too early";
static const char strange_entry[] = "an entry belongs to another tree";

static BW_INLINE bool
scan_entry(const bw_program *program, const uint8_t **at, uint32_t tree, uint32_t *entry)
{
    *entry = bw_scan_number(at) - 1;
    return BW_LIKELY(*entry == BW_NONE) ||
           (*entry < program->entry_count && program->entry_trees[*entry] == tree);
}

static BW_INLINE bool
scan_string(const bw_program *program, const uint8_t **at, const char **string)
{
    const uint32_t index = bw_scan_number(at);

    if (BW_UNLIKELY(index >= program->string_count))
        return false;
    *string = program->strings[index];
    return true;
}

/* Returns what is wrong with it, or NULL. `parent` may be BW_NONE. */
static BW_INLINE const char *
scan_node(bw_program *program, const uint8_t **at, uint32_t index, uint32_t tree, uint32_t parent)
{
    bw_node *node = &program->nodes[index];
    const uint32_t limit = parent == BW_NONE ? program->node_count : program->nodes[parent].end;
    const uint32_t descendants = bw_scan_number(at);
    const uint32_t role = *(*at)++, lasts = *(*at)++;

    if (BW_UNLIKELY(descendants >= limit - index || role >= BW_ROLE_COUNT || lasts > 1))
        return out_of_range;
    node->tree = tree;
    node->parent = parent;
    node->site = BW_NONE;
    node->end = index + 1 + descendants;
    node->strand = node->top = node->position = node->filled = node->frame = node->child_count = 0;
    node->children = NULL;
    node->role = (bw_role)role;
    node->lasts = lasts;
    if (BW_UNLIKELY(!scan_entry(program, at, tree, &node->halt_entry) ||
                    !scan_entry(program, at, tree, &node->listen_entry) ||
                    !scan_entry(program, at, tree, &node->fill_entry)))
        return strange_entry;
    if (BW_UNLIKELY(!scan_string(program, at, &node->info.id) ||
                    !scan_string(program, at, &node->info.name) ||
                    !scan_string(program, at, &node->info.label) ||
                    !scan_string(program, at, &node->info.summary) ||
                    !scan_string(program, at, &node->info.file)))
        return out_of_range;
    node->info.tree = program->trees[tree].info.name;
    node->info.line = bw_scan_number(at);
    node->info.column = bw_scan_number(at);
    if (parent == BW_NONE)
        return NULL;
    program->nodes[parent].child_count++;
    return lasts > program->nodes[parent].lasts ? "a node lasts longer than its parent" : NULL;
}

static const char *
scan_nodes(bw_program *program, bw_reader *reader)
{
    const uint8_t *at = reader->at;
    uint32_t index = 0;

    for (uint32_t t = 0; t < program->tree_count; t++) {
        const uint32_t root = index;
        uint32_t parent = BW_NONE;

        if (root == program->node_count)
            return "a tree has no nodes";
        do {
            const char *problem = scan_node(program, &at, index, t, parent);

            if (BW_UNLIKELY(problem || at > reader->end))
                return problem ? problem : too_short;
            parent = index++;
            while (parent != BW_NONE && program->nodes[parent].end <= index)
                parent = program->nodes[parent].parent;
        } while (parent != BW_NONE);
        program->trees[t].root = root;
        program->trees[t].node_end = index;
    }
    reader->at = at;
    return index == program->node_count ? NULL : "a node is in no tree";
}

void
bw_load_nodes(bw_loader *loader)
{
    bw_program *program = loader->program;

    program->node_count = bw_read_count(&loader->reader);
    program->nodes = bw_loader_take(loader, program->node_count, sizeof *program->nodes);

    const char *problem = program->nodes ? scan_nodes(program, &loader->reader) : NULL;
    bw_require(&loader->reader, !problem, problem);
}

/* Calling only earlier trees rules out recursion. */
static uint32_t
target_limit(const bw_program *program, bw_site_kind kind, uint32_t tree)
{
    const uint32_t limits[] = { [BW_SITE_HOST] = program->host_count,
                                [BW_SITE_TREE] = tree,
                                [BW_SITE_EVENT] = program->event_count,
                                [BW_SITE_START] = program->tree_count };

    return limits[kind];
}

/* Sites come in the order of their trees. Their arguments share blocks. */
static const char *
scan_sites(bw_loader *loader)
{
    bw_program *program = loader->program;
    const uint8_t *at = loader->reader.at, *const end = loader->reader.end;
    bw_argument *room = NULL;
    uint32_t tree = 0, room_left = 0;

    for (uint32_t i = 0; i < program->site_count; i++) {
        const uint32_t node = bw_scan_number(&at), kind = *at++;
        const uint32_t target = bw_scan_number(&at), is_own = *at++;
        const uint32_t count = bw_scan_number(&at);

        if (at > end || count > (size_t)(end - at))
            return too_short;
        if (node >= program->node_count || kind >= BW_SITE_KIND_COUNT || is_own > 1)
            return out_of_range;
        if (program->nodes[node].tree < tree)
            return "sites are out of order";
        tree = program->nodes[node].tree;
        if (target >= target_limit(program, (bw_site_kind)kind, tree))
            return out_of_range;
        if (program->trees[tree].site_end == 0)
            program->trees[tree].first_site = i;
        program->trees[tree].site_end = i + 1;
        if (is_own)
            program->nodes[node].site = i;
        if (is_own && kind == BW_SITE_TREE)
            program->trees[target].called = true;

        if (count > room_left || !room) {
            room_left = count + (program->site_count - i < 256 ? program->site_count - i : 256);
            if (!(room = bw_loader_take(loader, room_left, sizeof *room)))
                return NULL;
        }
        program->sites[i] = (bw_site){ .kind = (bw_site_kind)kind,
                                       .target = target,
                                       .node = node,
                                       .arguments = room,
                                       .argument_count = count };
        for (room_left -= count; room < program->sites[i].arguments + count; room++) {
            room->operand = bw_scan_number(&at);
            if (!scan_entry(program, &at, tree, &room->entry))
                return strange_entry;
            if (at > end)
                return too_short;
        }
    }
    loader->reader.at = at;
    return NULL;
}

void
bw_load_sites(bw_loader *loader)
{
    bw_program *program = loader->program;

    program->site_count = bw_read_count(&loader->reader);
    program->sites = bw_loader_take(loader, program->site_count, sizeof *program->sites);

    const char *problem = program->sites ? scan_sites(loader) : NULL;
    bw_require(&loader->reader, !problem, problem);
}
