/* Which running nodes can go on in a changed program. The VM otherwise knows nodes only by their
   roles; what it must know of the built-in ones stands in the three tables here. */
#include "core/migrate/survival.h"

#include <string.h>

/* These keep nothing from their start, so they can be found running without having started. */
static const char *const stateless[] = { "Sequence",         "Selector",     "ReactiveSequence",
                                         "ReactiveSelector", "If",           "Invert",
                                         "ForceSuccess",     "ForceFailure", NULL };

/* A node that gains one of these slots is right with it at zero. Any other is set at its start. */
static const char *const harmless[] = { "finished", "ran", "skips", "latest", "lasted", NULL };

static const struct {
    const char *node, *slot;
    bw_type_kind kind;
    bw_slot_meaning meaning;
} meanings[] = {
    { "MemorySequence", "place", BW_TYPE_INT, BW_SLOT_CHILD },
    { "Utility", "chosen", BW_TYPE_INT, BW_SLOT_CHILD_FROM_1 },
    { "StateMachine", "state", BW_TYPE_INT, BW_SLOT_DESCENDANT },
    { "RandomSequence", "left", BW_TYPE_LIST, BW_SLOT_EACH_CHILD },
    { "RandomSelector", "left", BW_TYPE_LIST, BW_SLOT_EACH_CHILD },
};

static bool
is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

bw_slot_meaning
bw_meaning_of_slot(const bw_program *program, const bw_field *slot)
{
    if (slot->use != BW_FIELD_HIDDEN || slot->owner >= program->node_count)
        return BW_SLOT_PLAIN;

    const bw_node *node = &program->nodes[slot->owner];
    const bw_type *type = &program->types[slot->type];
    if (type->kind == BW_TYPE_BOOL && node->parent != BW_NONE &&
        program->nodes[node->parent].role == BW_ROLE_FORK && strcmp(slot->name, "finished") == 0)
        return BW_SLOT_FINISHED;
    for (size_t i = 0; node->role == BW_ROLE_PLAIN && i < sizeof meanings / sizeof *meanings; i++) {
        if (type->kind == meanings[i].kind &&
            (!type->element || type->element->kind == BW_TYPE_FLOAT) &&
            strcmp(slot->name, meanings[i].slot) == 0 &&
            strcmp(node->info.name, meanings[i].node) == 0)
            return meanings[i].meaning;
    }
    return BW_SLOT_PLAIN;
}

static void
note_slots(bw_mapping *mapping, bool *unprepared)
{
    const bw_program *from = mapping->from, *to = mapping->to;

    for (uint32_t t = 0; t < from->tree_count; t++) {
        const bw_fields *slots = &from->trees[t].slots;

        for (uint32_t i = 0; i < slots->count; i++) {
            const bw_field *slot = &slots->items[i];
            const bw_slot_meaning meaning = bw_meaning_of_slot(from, slot);

            if (meaning == BW_SLOT_PLAIN || from->nodes[slot->owner].tree != t)
                continue;
            if (meaning == BW_SLOT_DESCENDANT)
                mapping->fates[slot->owner].state = (uint32_t)(slot - from->slots.items);
            else if (meaning == BW_SLOT_FINISHED)
                mapping->fates[slot->owner].finished = (uint32_t)(slot - from->slots.items);
        }
    }
    for (uint32_t i = 0; i < to->slots.count; i++) {
        const bw_field *slot = &to->slots.items[i];

        if (slot->use == BW_FIELD_HIDDEN && slot->owner < to->node_count &&
            mapping->slots[i] == BW_NONE && to->nodes[slot->owner].role != BW_ROLE_ACTION &&
            !is_among(slot->name, harmless))
            unprepared[slot->owner] = true;
    }
}

/* Its new ancestors are its old ones or stateless, and it stays in its strand. */
static void
judge(bw_mapping *mapping, uint32_t index)
{
    const bw_program *from = mapping->from, *to = mapping->to;
    const uint32_t old = mapping->origins[index];
    uint32_t keeper = BW_NONE;

    for (uint32_t above = to->nodes[index].parent; above != BW_NONE;
         above = to->nodes[above].parent) {
        const uint32_t origin = mapping->origins[above];

        if (origin != BW_NONE && mapping->fates[origin].survives &&
            bw_node_contains(from, origin, old)) {
            keeper = origin;
            break;
        }
        if (to->nodes[above].role > BW_ROLE_PREEMPTS ||
            !is_among(to->nodes[above].info.name, stateless))
            return;
    }

    const uint32_t top = from->nodes[old].top;
    uint32_t *strand = &mapping->strands[to->nodes[index].top];
    if ((keeper == BW_NONE || from->nodes[keeper].top != top) && keeper != from->nodes[top].parent)
        return;
    /* Two branches that ran side by side may now be in one strand, where only one can. */
    if (*strand != BW_NONE && *strand != top)
        return;
    *strand = top;
    mapping->fates[old].survives = true;
    mapping->fates[old].keeper = keeper;
}

bool
bw_judge_survival(bw_mapping *mapping, bw_arena *arena)
{
    const bw_program *from = mapping->from, *to = mapping->to;
    bool *unprepared = bw_arena_allocate(arena, to->node_count, sizeof *unprepared);

    if (!unprepared)
        return false;
    note_slots(mapping, unprepared);
    for (uint32_t i = 0; i < to->node_count; i++) {
        const uint32_t old = mapping->origins[i];

        if (old != BW_NONE && from->nodes[old].lasts && to->nodes[i].lasts && !unprepared[i])
            judge(mapping, i);
    }
    return true;
}

uint32_t
bw_mapping_startable(const bw_mapping *mapping, uint32_t node)
{
    const uint32_t top = mapping->from->nodes[node].top;

    if (!mapping->traced->starts)
        return BW_NONE;
    while (node != BW_NONE && node >= top && !mapping->traced->starts[mapping->fates[node].heir])
        node = mapping->fates[node].keeper;
    return node != BW_NONE && node >= top ? node : BW_NONE;
}

uint32_t
bw_mapping_restart_point(const bw_mapping *mapping, uint32_t node)
{
    const uint32_t top = mapping->from->nodes[node].top;

    while (node != top && !mapping->fates[node].survives)
        node = mapping->from->nodes[node].parent;
    return mapping->fates[node].survives ? bw_mapping_startable(mapping, node) : BW_NONE;
}

bool
bw_mapping_loses_state(const bw_mapping *mapping, uint32_t state)
{
    const bw_node *nodes = mapping->to->nodes;
    const uint32_t heir = mapping->fates[state].heir;

    if (!mapping->fates[state].survives)
        return true;
    /* It must still be one of the innermost, which are those that a machine can be in. */
    for (uint32_t child = heir + 1; child < nodes[heir].end; child = nodes[child].end) {
        if (bw_node_is_state(&nodes[child]))
            return true;
    }
    return false;
}

bool
bw_node_is_state(const bw_node *node)
{
    return node->role == BW_ROLE_PLAIN && strcmp(node->info.name, "State") == 0;
}

bool
bw_mapping_moves_children(const bw_mapping *mapping, uint32_t control)
{
    const bw_node *old = &mapping->from->nodes[control];
    const bw_node *heir = &mapping->to->nodes[mapping->fates[control].heir];

    for (uint32_t i = 0; i < old->child_count; i++) {
        const uint32_t now = mapping->fates[old->children[i]].heir;

        if (i >= heir->child_count ||
            (now != BW_NONE && !bw_node_contains(mapping->to, heir->children[i], now)))
            return true;
    }
    return false;
}

bool
bw_mapping_refills_slot(const bw_mapping *mapping, uint32_t slot, uint32_t call)
{
    const bw_node *old_nodes = mapping->from->nodes, *nodes = mapping->to->nodes;
    const bw_node *heir = &nodes[mapping->fates[slot].heir];
    const bw_node *new_call = &nodes[mapping->fates[call].heir];

    return heir->position >= new_call->child_count ||
           mapping->strands[new_call->children[heir->position]] !=
               old_nodes[call].children[old_nodes[slot].position];
}
