/* Trees that are started beside an agent's own, or run by value. */
#include "coverage.h"
#include "interpreter.h"

/* Past these, a game is given up. The VM's own limits have tests of their own. */
enum {
    MAX_INSTANCES = 20,
    MAX_NESTED_RUNS = 5
};

/* The number of the tree that the node names, or 0 for none. */
static bool
evaluate_tree(Run *run, int *number)
{
    Expr *expr = node_attribute(run->node, "tree")->port;
    Value value = value_int(run->node->index + 1);

    value.type = TYPE(TREE);

    const bool has_result = run->node->kind == N_RUN ? evaluate_noted(run, "tree", expr, &value)
                                                     : !expr || evaluate(run, expr, &value);
    *number = has_result ? value.integer : 0;
    if (has_result && *number == 0 && run->node->kind != N_STOP)
        decide(run, G_NO_TARGET_);
    return has_result;
}

Status
tick_start(Run *run)
{
    Agent *agent = run->agent;
    Instance *instance = ARENA_NEW(Instance, 1);

    if (!evaluate_tree(run, &instance->tree) || instance->tree == 0 || !can_afford(agent->world))
        return FAILURE;

    const Tree *tree = &agent->world->program->trees[instance->tree - 1];
    instance->root = instantiate(agent, tree);
    if (node_attribute(run->node, "tree")->port)
        cover(STARTED_BY_VALUE);
    for (int i = 0; i < tree->ports.count; i++) {
        Expr *argument = node_attribute(run->node, tree->ports.at[i].name)->port;

        if (!argument)
            continue;
        if (!evaluate(run, argument, &instance->root->frame->cells[i].value))
            return FAILURE;
        cover(STARTED_WITH_PORTS);
    }

    Instance **end = &agent->instances;
    for (int count = 1; *end; end = &(*end)->next) {
        if (++count > MAX_INSTANCES)
            game_give_up(agent->world->game);
    }
    *end = instance;
    return SUCCESS;
}

Status
tick_stop(Run *run)
{
    int tree;

    if (!evaluate_tree(run, &tree))
        return FAILURE;
    for (Instance *instance = run->agent->instances; instance; instance = instance->next)
        instance->stopped |= instance->tree == tree;
    return SUCCESS;
}

Status
tick_run(Run *run)
{
    World *world = run->agent->world;
    int tree, nesting = 0;

    if (!run->fresh) {
        refuse(run, G_NOT_STARTED_, run->children[0]);
        return tick(run->children[0]);
    }
    if (!evaluate_tree(run, &tree) || tree == 0 || !can_afford(world))
        return FAILURE;
    for (const Run *above = run->parent; above; above = above->parent)
        nesting += above->node->kind == N_RUN;
    if (nesting > 0)
        cover(RUN_INSIDE_RUN);
    if (nesting > MAX_NESTED_RUNS) {
        game_give_up(world->game);
        return FAILURE;
    }
    run->children[0] = instantiate(run->agent, &world->program->trees[tree - 1]);
    run->children[0]->parent = run;
    run->children[0]->frame->runner = run;
    run->child_count = 1;
    refuse(run, G_NOT_STARTED_, run->children[0]);
    return tick(run->children[0]);
}

bool
is_started(const Agent *agent, int tree)
{
    for (const Instance *instance = agent->instances; instance; instance = instance->next) {
        if (instance->tree == tree && !instance->stopped && !instance->root->spent)
            return true;
    }
    return false;
}

void
tick_instances(Agent *agent)
{
    for (Instance **link = &agent->instances; *link;) {
        Instance *instance = *link;

        if (instance->due && !instance->stopped && tick_within_budget(instance->root) != RUNNING) {
            cover(INSTANCE_FINISHED);
            *link = instance->next;
        } else {
            link = &instance->next;
        }
    }
}

/* A clean-up may stop more of them, so each search starts at the oldest. */
void
halt_stopped_instances(Agent *agent)
{
    for (Instance **link = &agent->instances; *link;) {
        Instance *instance = *link;

        if (!instance->stopped) {
            link = &instance->next;
            continue;
        }
        if (instance->root->active)
            cover(INSTANCE_STOPPED);
        *link = instance->next;

        const Ground *outer = note_outside(agent, G_STOPPED_);
        halt(instance->root);
        note_leave(agent, outer);
        link = &agent->instances;
    }
}

void
halt_all_instances(Agent *agent)
{
    for (Instance *instance; (instance = agent->instances);) {
        if (instance->root->active)
            cover(INSTANCE_HALTED_WITH_AGENT);
        agent->instances = instance->next;
        halt(instance->root);
    }
}
