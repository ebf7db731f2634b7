/* Matches the trees, nodes and fields of two programs. survival.c says which nodes can run on. */
#include "core/migrate/survival.h"

#include "core/hash.h"

#include <string.h>

/* Old things by name and owner. An item is an index plus 1. */
typedef struct {
    bw_mapping *mapping;
    bw_hash table;
    const bw_allocator *allocator;
} matcher;

static uint32_t
hash_of(const char *name, uint32_t owner)
{
    return bw_hash_text(name) + owner * 0x9E3779B1U;
}

static bool
start_table(matcher *self, size_t count)
{
    bw_hash_release(&self->table, self->allocator);
    self->table = (bw_hash){ 0 };
    return bw_hash_reserve(&self->table, self->allocator, count);
}

bool
bw_type_carries_over(const bw_type *from, const bw_type *to)
{
    if (from->kind == BW_TYPE_LIST && to->kind == BW_TYPE_LIST)
        return bw_type_carries_over(from->element, to->element);
    if (from->kind == BW_TYPE_HANDLE)
        return to->kind == from->kind && strcmp(from->name, to->name) == 0;
    return from->kind == to->kind || (from->kind == BW_TYPE_INT && to->kind == BW_TYPE_FLOAT);
}

/* ---- Trees and nodes ---- */

static void
claim_tree(matcher *self, uint32_t index, const char *name)
{
    bw_mapping *mapping = self->mapping;
    const bw_tree *tree = &mapping->to->trees[index];

    for (uint32_t probe = 0, item; (item = bw_hash_next(&self->table, hash_of(name, 0), &probe));) {
        const bw_tree *old = &mapping->from->trees[item - 1];

        if (strcmp(old->info.name, name) == 0 && mapping->trees[item - 1] == BW_NONE &&
            (old->event == BW_NONE) == (tree->event == BW_NONE) &&
            mapping->origins[index] == BW_NONE) {
            mapping->trees[item - 1] = index;
            mapping->origins[index] = item - 1;
            mapping->renames_trees |= strcmp(name, tree->info.name) != 0;
        }
    }
}

/* Every tree has a node, so `origins` has room to mark the new trees that are taken. */
static bool
match_trees(matcher *self)
{
    const bw_program *from = self->mapping->from, *to = self->mapping->to;

    if (!start_table(self, from->tree_count))
        return false;
    for (uint32_t i = 0; i < from->tree_count; i++)
        bw_hash_insert(&self->table, hash_of(from->trees[i].info.name, 0), i + 1);
    for (uint32_t i = 0; i < to->tree_count; i++)
        claim_tree(self, i, to->trees[i].info.name);
    for (uint32_t i = 0; i < to->tree_count; i++) {
        const uint8_t *at = NULL;

        for (const char *former;
             (former = bw_next_former_name(to, BW_RENAME_TREE, "", to->trees[i].info.name, &at));)
            claim_tree(self, i, former);
    }
    memset(self->mapping->origins, 0xFF, to->tree_count * sizeof(uint32_t));
    return true;
}

static bool
same_kind(const bw_mapping *mapping, const bw_node *old, const bw_node *node)
{
    if (old->role == BW_ROLE_CALL || node->role == BW_ROLE_CALL)
        return old->role == node->role && mapping->trees[mapping->from->sites[old->site].target] ==
                                              mapping->to->sites[node->site].target;
    /* Whether a reactive node preempts is a matter of its ports. */
    return strcmp(old->info.name, node->info.name) == 0 &&
           (old->role == node->role ||
            (old->role <= BW_ROLE_PREEMPTS && node->role <= BW_ROLE_PREEMPTS));
}

static void
match_if_derived(bw_mapping *mapping, uint32_t old, uint32_t heir)
{
    const bw_node *from = &mapping->from->nodes[old], *to = &mapping->to->nodes[heir];

    if (from->info.id[0] == '~' && to->info.id[0] == '~' && mapping->fates[old].heir == BW_NONE &&
        mapping->origins[heir] == BW_NONE && mapping->trees[from->tree] == to->tree &&
        same_kind(mapping, from, to)) {
        mapping->fates[old].heir = heir;
        mapping->origins[heir] = old;
    }
}

/* An _id that the compiler derives changes with the name of its tree, or of the tree it calls. */
static void
match_by_place(bw_mapping *mapping)
{
    const bw_program *from = mapping->from, *to = mapping->to;

    for (uint32_t i = 0; i < from->tree_count; i++) {
        if (mapping->trees[i] != BW_NONE)
            match_if_derived(mapping, from->trees[i].root, to->trees[mapping->trees[i]].root);
    }
    for (uint32_t i = 0; i < to->node_count; i++) {
        const uint32_t parent = mapping->origins[i];

        for (uint32_t old = parent + 1, heir = i + 1;
             parent != BW_NONE && old < from->nodes[parent].end && heir < to->nodes[i].end;
             old = from->nodes[old].end, heir = to->nodes[heir].end)
            match_if_derived(mapping, old, heir);
    }
}

static bool
match_nodes(matcher *self)
{
    bw_mapping *mapping = self->mapping;
    const bw_program *from = mapping->from, *to = mapping->to;

    if (!start_table(self, from->node_count))
        return false;
    for (uint32_t i = 0; i < from->node_count; i++) {
        mapping->fates[i] = (bw_node_fate){ BW_NONE, false, BW_NONE, BW_NONE, BW_NONE };
        bw_hash_insert(&self->table,
                       hash_of(from->nodes[i].info.id, mapping->trees[from->nodes[i].tree]), i + 1);
    }
    for (uint32_t i = 0; i < to->node_count; i++) {
        const bw_node *node = &to->nodes[i];
        const uint32_t hash = hash_of(node->info.id, node->tree);

        for (uint32_t probe = 0, item;
             mapping->origins[i] == BW_NONE && (item = bw_hash_next(&self->table, hash, &probe));) {
            const bw_node *old = &from->nodes[item - 1];

            if (mapping->trees[old->tree] == node->tree &&
                strcmp(old->info.id, node->info.id) == 0 &&
                mapping->fates[item - 1].heir == BW_NONE && same_kind(mapping, old, node)) {
                mapping->fates[item - 1].heir = i;
                mapping->origins[i] = item - 1;
            }
        }
    }
    if (mapping->renames_trees)
        match_by_place(mapping);
    return true;
}

/* ---- Fields ---- */

/* One of a program's three tables of fields. */
typedef struct {
    const bw_fields *from, *to;
    uint32_t *sources;
    bool *taken;
} field_table;

static bool
is_owned(const bw_field *field)
{
    return field->use == BW_FIELD_HIDDEN || field->use == BW_FIELD_STATE;
}

/* What a field belongs to in the new program: a node, or else its tree. */
static uint32_t
home_of(const bw_mapping *mapping, const bw_field *field, uint32_t tree, bool is_old)
{
    const bw_program *program = is_old ? mapping->from : mapping->to;

    if (!is_owned(field))
        return tree == BW_NONE ? 0 : is_old ? mapping->trees[tree] : tree;
    if (field->owner >= program->node_count || program->nodes[field->owner].tree != tree)
        return BW_NONE;
    return is_old ? mapping->fates[field->owner].heir : field->owner;
}

static bool
can_take(const bw_mapping *mapping, const bw_field *old, const bw_field *field)
{
    const bw_program *from = mapping->from, *to = mapping->to;

    if (!bw_type_carries_over(&from->types[old->type], &to->types[field->type]) ||
        (old->use != field->use && field->use > BW_FIELD_INOUT))
        return false;
    if (bw_meaning_of_slot(from, old) != bw_meaning_of_slot(to, field))
        return false;
    return bw_meaning_of_slot(to, field) != BW_SLOT_FINISHED ||
           mapping->fates[from->nodes[old->owner].parent].heir == to->nodes[field->owner].parent;
}

/* A node may have several slots of one name, which are taken in their order. */
static void
claim_field(matcher *self, const field_table *table, const bw_fields *among, uint32_t index,
            uint32_t home, const char *name)
{
    const bw_field *field = &table->to->items[index];
    const uint32_t first = (uint32_t)(among->items - table->from->items);

    for (uint32_t probe = 0, item;
         table->sources[index] == BW_NONE &&
         (item = bw_hash_next(&self->table, hash_of(name, home), &probe));) {
        const bw_field *old = &table->from->items[item - 1];

        if (item - 1 - first < among->count && !table->taken[item - 1] &&
            strcmp(old->name, name) == 0 &&
            (!is_owned(field) ||
             (is_owned(old) && self->mapping->fates[old->owner].heir == home)) &&
            can_take(self->mapping, old, field)) {
            table->sources[index] = item - 1;
            table->taken[item - 1] = true;
        }
    }
}

/* The fields of one tree, or with BW_NONE those at the top. */
static bool
match_fields(matcher *self, const field_table *table, const bw_fields *old, const bw_fields *fields,
             uint32_t old_tree)
{
    const bw_mapping *mapping = self->mapping;
    const uint32_t tree = old_tree == BW_NONE ? BW_NONE : mapping->trees[old_tree];

    if (old->count == 0 || fields->count == 0)
        return true;
    if (!start_table(self, old->count))
        return false;
    for (const bw_field *field = old->items; field < old->items + old->count; field++) {
        const uint32_t home = home_of(mapping, field, old_tree, true);

        if (home != BW_NONE)
            bw_hash_insert(&self->table, hash_of(field->name, home),
                           (uint32_t)(field - table->from->items) + 1);
    }
    for (int renamed = 0; renamed <= 1; renamed++) {
        for (const bw_field *field = fields->items; field < fields->items + fields->count;
             field++) {
            const uint32_t home = home_of(mapping, field, tree, false);
            const uint32_t index = (uint32_t)(field - table->to->items);
            const uint8_t *at = NULL;

            if (home == BW_NONE || (renamed && field->use == BW_FIELD_HIDDEN))
                continue;
            if (!renamed)
                claim_field(self, table, old, index, home, field->name);

            const char *scope = tree == BW_NONE   ? ""
                                : is_owned(field) ? mapping->to->nodes[home].info.name
                                                  : mapping->to->trees[tree].info.name;
            for (const char *former;
                 renamed && table->sources[index] == BW_NONE &&
                 (former = bw_next_former_name(
                      mapping->to, tree == BW_NONE ? BW_RENAME_VARIABLE : BW_RENAME_MEMBER, scope,
                      field->name, &at));)
                claim_field(self, table, old, index, home, former);
        }
    }
    return true;
}

static bool
match_all_fields(matcher *self)
{
    const bw_mapping *mapping = self->mapping;
    const bw_program *from = mapping->from, *to = mapping->to;
    const field_table slots = { &from->slots, &to->slots, mapping->slots, mapping->slots_taken };
    const field_table ports = { &from->ports, &to->ports, mapping->ports, mapping->ports_taken };
    const field_table variables = { &from->variables, &to->variables, mapping->variables,
                                    mapping->variables_taken };
    bool done = match_fields(self, &variables, variables.from, variables.to, BW_NONE);

    for (uint32_t i = 0; done && i < from->tree_count; i++) {
        const bw_tree *heir = mapping->trees[i] == BW_NONE ? NULL : &to->trees[mapping->trees[i]];

        done = !heir || (match_fields(self, &slots, &from->trees[i].slots, &heir->slots, i) &&
                         match_fields(self, &ports, &from->trees[i].ports, &heir->ports, i));
    }
    return done;
}

static uint32_t *
make_indexes(bw_arena *arena, uint32_t count, bool *made)
{
    uint32_t *indexes = bw_arena_allocate(arena, count, sizeof *indexes);

    *made &= indexes != NULL;
    return indexes ? memset(indexes, 0xFF, count * sizeof *indexes) : NULL;
}

bool
bw_mapping_make(bw_mapping *mapping, const bw_program *from, const bw_program *to,
                const bw_code *traced, bw_arena *arena)
{
    matcher self = { .mapping = mapping, .allocator = &arena->allocator };
    bool made = true;

    *mapping = (bw_mapping){ .from = from, .to = to, .traced = traced };
    mapping->trees = make_indexes(arena, from->tree_count, &made);
    mapping->origins = make_indexes(arena, to->node_count, &made);
    mapping->strands = make_indexes(arena, to->node_count, &made);
    mapping->slots = make_indexes(arena, to->slots.count, &made);
    mapping->ports = make_indexes(arena, to->ports.count, &made);
    mapping->variables = make_indexes(arena, to->variables.count, &made);
    mapping->fates = bw_arena_allocate(arena, from->node_count, sizeof *mapping->fates);
    mapping->slots_taken = bw_arena_allocate(arena, from->slots.count, sizeof(bool));
    mapping->ports_taken = bw_arena_allocate(arena, from->ports.count, sizeof(bool));
    mapping->variables_taken = bw_arena_allocate(arena, from->variables.count, sizeof(bool));
    made = made && mapping->fates && mapping->slots_taken && mapping->ports_taken &&
           mapping->variables_taken && match_trees(&self) && match_nodes(&self) &&
           match_all_fields(&self) && bw_judge_survival(mapping, arena);
    bw_hash_release(&self.table, self.allocator);
    return made;
}
