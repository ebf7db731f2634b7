/* Halts, by the old program's code, what cannot run on in the new one. */
#include "core/migrate/migrate.h"
#include "core/run/trace.h"

static void prune_strand(bw_runner *runner, const bw_mapping *mapping, bw_word *frame,
                         uint32_t top);

static void
note(const bw_runner *runner, bw_change_kind kind, const bw_program *program, uint32_t node)
{
    bw_migration_note(runner->world, kind, bw_runner_agent(runner), &program->nodes[node].info,
                      program->nodes[node].info.name);
}

/* ---- Nodes that survive, but whose state no longer makes sense ---- */

static bool
has_lost_its_state(const bw_mapping *mapping, const bw_word *frame, uint32_t machine)
{
    const bw_program *from = mapping->from;
    const int32_t distance =
        (int32_t)frame[from->slots.items[mapping->fates[machine].state].offset];

    if (distance < 0)
        return false;
    return (uint32_t)distance >= from->nodes[machine].end - machine ||
           bw_mapping_loses_state(mapping, machine + (uint32_t)distance);
}

/* A fork has counted the children that finished, and decides only after ticking one. */
static bool
has_lost_count(const bw_mapping *mapping, const bw_word *frame, const bw_node *fork,
               const bw_node *heir)
{
    uint32_t finished = 0;

    for (uint32_t i = 0; i < fork->child_count; i++) {
        const uint32_t slot = mapping->fates[fork->children[i]].finished;

        if (slot == BW_NONE || !frame[mapping->from->slots.items[slot].offset])
            continue;
        if (!mapping->slots_taken[slot])
            return true;
        finished++;
    }
    return finished >= heir->child_count;
}

static bool
must_restart(const bw_mapping *mapping, const bw_word *frame, uint32_t index)
{
    const bw_node *node = &mapping->from->nodes[index];
    const bw_node *heir = &mapping->to->nodes[mapping->fates[index].heir];

    switch (node->role) {
    case BW_ROLE_FORK:
        return has_lost_count(mapping, frame, node, heir);
    case BW_ROLE_CONTROL:
        return bw_mapping_moves_children(mapping, index);
    case BW_ROLE_SLOT:
        return bw_slot_call(mapping->from, frame, index) &&
               bw_mapping_refills_slot(mapping, index, frame[0] - 1);
    default:
        return mapping->fates[index].state != BW_NONE && has_lost_its_state(mapping, frame, index);
    }
}

/* ---- Strands ---- */

static void
prune_below(bw_runner *runner, const bw_mapping *mapping, bw_word *frame, uint32_t index)
{
    const bw_program *program = mapping->from;
    const bw_node *node = &program->nodes[index], *call;

    if (node->role == BW_ROLE_CALL)
        prune_strand(runner, mapping, frame + node->frame,
                     program->trees[program->sites[node->site].target].root);
    else if (node->role == BW_ROLE_SLOT && (call = bw_slot_call(program, frame, index)))
        prune_strand(runner, mapping, frame - call->frame, call->children[node->position]);
    for (uint32_t i = 0; bw_role_forks(node->role) && i < node->child_count; i++)
        prune_strand(runner, mapping, frame, node->children[i]);
}

/* Ancestors that the node is no longer under end without it. */
static void
drop_ancestors(bw_runner *runner, const bw_mapping *mapping, bw_word *frame, uint32_t kept)
{
    const bw_node *nodes = mapping->from->nodes;

    for (uint32_t at = kept; at != nodes[at].top;) {
        at = nodes[at].parent;
        if (at == mapping->fates[kept].keeper) {
            kept = at;
        } else {
            note(runner, BW_CHANGE_HALTED, mapping->from, at);
            bw_leave_halted(runner, frame, at);
        }
    }
}

static void
prune_strand(bw_runner *runner, const bw_mapping *mapping, bw_word *frame, uint32_t top)
{
    const bw_node *nodes = mapping->from->nodes;
    bw_word *strand = nodes[top].lasts ? frame + nodes[top].strand : NULL;

    if (!strand || strand[0] == 0)
        return;

    const uint32_t leaf = strand[0] - 1;
    const bool pending = strand[1] == BW_WAIT_RESTART;
    bool restarts = pending || !mapping->fates[leaf].survives;
    uint32_t kept = restarts ? bw_mapping_restart_point(mapping, leaf) : leaf;
    for (uint32_t at = kept; at != BW_NONE && at >= top; at = mapping->fates[at].keeper) {
        if (!(pending && at == leaf) && must_restart(mapping, frame, at)) {
            kept = bw_mapping_startable(mapping, at);
            restarts = true;
        }
    }

    if (!restarts) {
        prune_below(runner, mapping, frame, leaf);
    } else if (!pending || kept != leaf) {
        const uint32_t halted = kept == BW_NONE ? top : kept;

        if (!pending)
            note(runner, BW_CHANGE_HALTED, mapping->from, leaf);
        bw_halt_nodes(runner, frame, halted, nodes[halted].end);
        if (kept == BW_NONE)
            return;
        note(runner, BW_CHANGE_RESTARTED, mapping->to, mapping->fates[kept].heir);
        strand[0] = kept + 1;
        strand[1] = BW_WAIT_RESTART;
    }
    drop_ancestors(runner, mapping, frame, kept);
}

/* ---- Blocks and instances ---- */

void
bw_halt_instance(bw_runner *runner, bw_word handle)
{
    const bw_tree *tree = bw_instance_tree(runner->world, bw_instance_peek(runner->world, handle));
    bw_visit visit;
    bw_word *frame = bw_instance_enter(runner, handle, &visit, NULL, 0);

    bw_halt_nodes(runner, frame, tree->root, tree->node_end);
    bw_instance_leave(runner);
}

static bool
is_doomed(const bw_runner *runner, const bw_breed *breed)
{
    if (breed->link->retired && !breed->heir)
        bw_migration_note(runner->world, BW_CHANGE_STOPPED, bw_runner_agent(runner), NULL,
                          breed->link->program->trees[breed->tree].info.name);
    return breed->link->retired && !breed->heir;
}

static bool prune_instance(bw_runner *runner, bw_word handle);

static void
prune_holding(bw_runner *runner, bw_holding holding)
{
    const bw_breed *breed = holding.breed;

    if (breed->link->retired)
        prune_strand(runner, &breed->passage->mapping,
                     holding.words + breed->frame - holding.skipped,
                     breed->link->program->trees[breed->tree].root);
    for (uint32_t i = 0; i < holding.count; i++) {
        bw_word *handle = bw_holding_words(&holding, i);

        if (holding.parts[i].kind == BW_HOLDS_RUN && *handle && !prune_instance(runner, *handle))
            bw_instance_end(runner->world, handle);
    }
}

/* False if its tree is gone, and it has been halted. */
static bool
prune_instance(bw_runner *runner, bw_word handle)
{
    const bw_holding holding = bw_holding_of_instance(runner->world, handle);
    bw_visit visit;

    if (is_doomed(runner, holding.breed)) {
        bw_halt_instance(runner, handle);
        return false;
    }
    bw_instance_enter(runner, handle, &visit, NULL, 0);
    prune_holding(runner, holding);
    bw_instance_leave(runner);
    return true;
}

void
bw_prune_agent(bw_world *world, uint32_t slot)
{
    const bw_holding holding = bw_holding_of_agent(world, slot);
    bw_runner *runner = world->runner;

    bw_runner_begin(runner, slot, &world->agents[slot], holding.breed->link);
    if (world->tracer)
        bw_report_cut(world, slot, BW_CUT_RELOAD);
    if (is_doomed(runner, holding.breed)) {
        bw_agent_unseat(world, slot);
        return;
    }
    prune_holding(runner, holding);
    bw_reap_started(runner, false);
    for (bw_word at = bw_first_started(world, slot); at; at = bw_instance_peek(world, at)->next) {
        if (!prune_instance(runner, at))
            bw_instance_peek(world, at)->stopped = true;
    }
    bw_reap_started(runner, false);
}
