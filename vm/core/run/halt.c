/* Finds what runs, to halt it or tell it of an event. This goes by the node table rather than by
   code: from the cursor, up through the parents. */
#include "core/run/runner.h"

static const bw_node *
node_at(const bw_runner *runner, uint32_t index)
{
    return &runner->link->program->nodes[index];
}

/* Returns whether anything there ran. */
typedef bool (*strand_visitor)(bw_runner *runner, bw_word *frame, uint32_t top);

/* Visits the strands that hang below a node, from left to right. */
static bool
visit_below(bw_runner *runner, bw_word *frame, uint32_t index, strand_visitor visitor)
{
    const bw_program *program = runner->link->program;
    const bw_node *node = &program->nodes[index], *call;
    bool ran = false;

    runner->levels++;
    if (node->role == BW_ROLE_CALL) {
        ran = visitor(runner, frame + node->frame,
                      program->trees[program->sites[node->site].target].root);
    } else if (node->role == BW_ROLE_SLOT && (call = bw_slot_call(program, frame, index))) {
        ran = visitor(runner, frame - call->frame, call->children[node->position]);
    } else if (node->role == BW_ROLE_RUN && frame[node->frame]) {
        const bw_instance *instance =
            bw_instance_find(runner->world, frame[node->frame], bw_runner_agent(runner).slot);
        bw_visit visit;
        bw_word *inner = bw_instance_enter(runner, frame[node->frame], &visit, frame, index);

        ran = visitor(runner, inner, bw_instance_tree(runner->world, instance)->root);
        bw_instance_leave(runner);
    } else if (bw_role_forks(node->role)) {
        for (uint32_t i = 0; i < node->child_count; i++)
            ran |= visitor(runner, frame, node->children[i]);
    }
    runner->levels--;
    return ran;
}

static bool
halt_strand(bw_runner *runner, bw_word *frame, uint32_t top)
{
    bw_halt_nodes(runner, frame, top, node_at(runner, top)->end);
    return false;
}

/* Clears the node's strand, and tells the host if the node is the host's. */
static void
stop_leaf(bw_runner *runner, bw_word *frame, const bw_node *node)
{
    bw_word *strand = frame + node->strand;
    const bool completed = (strand[1] & BW_WAIT_MASK) >= BW_WAIT_SUCCEEDED;

    strand[0] = strand[1] = 0;
    runner->effect = true;
    if ((node->role == BW_ROLE_ACTION && !completed) || node->role == BW_ROLE_CONTROL)
        bw_call_halt(runner, frame, &runner->link->sites[node->site]);
}

void
bw_leave_halted(bw_runner *runner, bw_word *frame, uint32_t index)
{
    const bw_node *node = node_at(runner, index);

    if (node->role == BW_ROLE_RUN)
        bw_instance_end(runner->world, frame + node->frame);
    if (node->halt_entry != BW_NONE)
        bw_clean_up(runner, frame, index);
    if (runner->world->tracer)
        bw_report_node(runner, frame, BW_TRACE_HALT, index, BW_IDLE);
}

/* A node that waits to start again has had its halt. Returns whether this was one. */
static inline bool
cancel_restart(bw_runner *runner, bw_word *frame, uint32_t index)
{
    bw_word *strand = frame + node_at(runner, index)->strand;

    if (BW_LIKELY(strand[1] != BW_WAIT_RESTART) || strand[0] != index + 1)
        return false;
    strand[0] = strand[1] = 0;
    runner->effect = true;
    return true;
}

/* Halts the node that runs, and its ancestors short of the first that holds `kept`. */
static void
halt_upward(bw_runner *runner, bw_word *frame, uint32_t index, uint32_t kept)
{
    const bw_program *program = runner->link->program;
    const bw_node *node = node_at(runner, index);

    if (!cancel_restart(runner, frame, index)) {
        if (node->role != BW_ROLE_ACTION)
            visit_below(runner, frame, index, halt_strand);
        stop_leaf(runner, frame, node);
        bw_leave_halted(runner, frame, index);
    }
    for (index = node->parent; index != BW_NONE && !bw_node_contains(program, index, kept);
         index = program->nodes[index].parent)
        bw_leave_halted(runner, frame, index);
}

void
bw_halt_nodes(bw_runner *runner, bw_word *frame, uint32_t first, uint32_t end)
{
    const bw_node *node = node_at(runner, first);

    if (node->lasts && frame[node->strand] > first && frame[node->strand] <= end)
        halt_upward(runner, frame, frame[node->strand] - 1, node->parent);
}

void
bw_suspend(bw_runner *runner, bw_word *frame, uint32_t node)
{
    bw_word *cursor = frame + node_at(runner, node)->strand;

    if (*cursor != 0 && *cursor != node + 1)
        halt_upward(runner, frame, *cursor - 1, node);
    *cursor = node + 1;
}

void
bw_preempt(bw_runner *runner, bw_word *frame, uint32_t node)
{
    const bw_program *program = runner->link->program;

    for (;;) {
        const bw_node *mine = &program->nodes[node];
        const bw_word cursor = frame[mine->strand];

        /* Another node runs in this strand only while a reactive parent tries earlier children. */
        if (cursor != 0 && cursor != node + 1) {
            uint32_t common = node;
            while (!bw_node_contains(program, common, cursor - 1))
                common = program->nodes[common].parent;
            if (program->nodes[common].role == BW_ROLE_PREEMPTS)
                halt_upward(runner, frame, cursor - 1, node);
        }

        const bw_node *top = &program->nodes[mine->top];
        if (top->parent != BW_NONE && program->nodes[top->parent].role == BW_ROLE_CALL) {
            frame += program->nodes[top->parent].frame;
            node = top->filled;
        } else if (top->parent != BW_NONE) {
            node = top->parent;
        } else if (program->trees[mine->tree].called && frame[0] != 0) {
            node = frame[0] - 1;
            frame -= program->nodes[node].frame;
        } else {
            break;
        }
    }

    /* On from a Run node, which is in another frame and maybe of another program. */
    bw_visit *visit = runner->visit;
    if (visit && visit->frame) {
        const bw_word instance = runner->instance;
        bw_word *const inner = runner->spaces[BW_SPACE_FRAME];
        bool *pinned = &bw_instance_peek(runner->world, instance)->pinned;
        const bool was_pinned = *pinned;

        /* Halt code out there could end the Run node. */
        *pinned = true;
        bw_instance_leave(runner);
        runner->levels++;
        bw_preempt(runner, visit->frame, visit->node);
        runner->levels--;
        *pinned = was_pinned;
        bw_instance_enter(runner, instance, visit, visit->frame, visit->node);
        runner->spaces[BW_SPACE_FRAME] = inner;
    }
}

/* Whether the tick was inside the node when it stopped, as far as calls alone can tell. */
static bool
holds_stop(const bw_runner *runner, const bw_word *frame, uint32_t index)
{
    const bw_program *program = runner->link->program;
    const bw_word *at = runner->stop.frame;
    uint32_t node = runner->stop.node;

    /* Outside its instance, the frame may be back in the pool. */
    if (runner->stop.link != runner->link || runner->stop.instance != runner->instance)
        return false;
    while (program->nodes[node].tree != program->nodes[index].tree) {
        if (!program->trees[program->nodes[node].tree].called || at[0] == 0)
            return false;
        node = at[0] - 1;
        at -= program->nodes[node].frame;
    }
    return at == frame && bw_node_contains(program, index, node);
}

static bool
sweep(bw_runner *runner, bw_word *frame, uint32_t index)
{
    const bw_node *node = node_at(runner, index);
    bool ran = holds_stop(runner, frame, index);

    if (!node->lasts && !ran)
        return false;
    if (node->lasts && cancel_restart(runner, frame, index))
        return true;
    ran |= visit_below(runner, frame, index, sweep);
    if (!bw_role_splits(node->role)) {
        runner->levels++;
        for (uint32_t child = index + 1; child < node->end; child = node_at(runner, child)->end)
            ran |= sweep(runner, frame, child);
        runner->levels--;
    }
    if (node->lasts && frame[node->strand] == index + 1) {
        stop_leaf(runner, frame, node);
        ran = true;
    }
    if (ran)
        bw_leave_halted(runner, frame, index);
    return ran;
}

void
bw_halt_stopped(bw_runner *runner, bw_word *frame, uint32_t tree)
{
    bw_runner_refuel(runner);
    sweep(runner, frame, runner->link->program->trees[tree].root);
}

/* Clean-up must neither be cut short by the tick's budget, nor end the tick. Its steps count as
   work, so that a loop of clean-ups still ends. */
void
bw_clean_up(bw_runner *runner, bw_word *frame, uint32_t index)
{
    const bw_node *node = node_at(runner, index);
    const bw_stop outer = runner->stop;
    const int64_t steps = runner->steps, budget = runner->world->def.step_budget;
    const bool stopped = runner->stopped;

    runner->steps = budget;
    runner->stopped = false;
    runner->cleaning++;
    bw_run_entry(runner, frame, node->halt_entry);
    runner->work -= budget - runner->steps;
    if (runner->stopped && runner->work >= 0 && runner->depth < BW_MAX_RUN_DEPTH &&
        runner->levels < BW_MAX_LEVELS) {
        runner->depth++;
        for (uint32_t child = index + 1; child < node->end; child = node_at(runner, child)->end)
            sweep(runner, frame, child);
        runner->depth--;
    }
    runner->cleaning--;
    runner->steps = steps;
    runner->stopped = stopped;
    runner->stop = outer;
}

void
bw_halt_agent(bw_world *world, uint32_t slot)
{
    const bw_agent *agent = &world->agents[slot];
    const bw_breed *breed = world->breeds[agent->breed];

    bw_runner_begin(world->runner, slot, agent, breed->link);
    halt_strand(world->runner, bw_breed_block(breed, agent->block) + breed->frame,
                breed->link->program->trees[breed->tree].root);
    bw_reap_started(world->runner, true);
}

static bool
tell_strand(bw_runner *runner, bw_word *frame, uint32_t top)
{
    const bw_node *root = node_at(runner, top);

    if (!root->lasts || frame[root->strand] == 0)
        return false;

    uint32_t index = frame[root->strand] - 1;
    if (frame[root->strand + 1] == BW_WAIT_RESTART)
        index = node_at(runner, index)->parent;
    else
        visit_below(runner, frame, index, tell_strand);
    for (; index != root->parent; index = node_at(runner, index)->parent) {
        if (node_at(runner, index)->listen_entry != BW_NONE)
            bw_run_entry(runner, frame, node_at(runner, index)->listen_entry);
    }
    return true;
}

void
bw_tell_listeners(bw_runner *runner, bw_word *frame, uint32_t top)
{
    tell_strand(runner, frame, top);
}
