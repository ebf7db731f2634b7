/* What holds for all nodes: starting, finishing and being halted. */
#include "coverage.h"
#include "interpreter.h"

#include <math.h>

static Frame *
new_frame(const Tree *tree, Frame *caller, const Node *call)
{
    Frame *frame = ARENA_NEW(Frame, 1);

    frame->caller = caller;
    frame->call = call;
    frame->tree = tree;
    for (int i = 0; i < tree->ports.count; i++) {
        const Variable *port = &tree->ports.at[i];
        Expr *argument = call ? node_attribute(call, port->name)->port : NULL;
        const bool is_live = argument && !expr_has_effects(argument);

        frame->cells[frame->count++] = (Cell){ port, port->initial, is_live ? argument : NULL };
    }
    for (int i = 0; i < tree->local_count; i++)
        frame->cells[frame->count++] = (Cell){ &tree->locals[i], tree->locals[i].initial, NULL };
    return frame;
}

static Run *
new_run(Agent *agent, Frame *frame, Run *parent, Node *node)
{
    Run *run = ARENA_NEW(Run, 1);

    run->node = node;
    run->agent = agent;
    run->frame = frame;
    run->parent = parent;
    for (int i = 0; i < node->child_count && !node->tree; i++)
        run->children[run->child_count++] = new_run(agent, frame, run, node->children[i]);
    if (node->kind == N_SLOT && frame->call && node->index < frame->call->child_count)
        run->children[run->child_count++] =
            new_run(agent, frame->caller, run, frame->call->children[node->index]);
    if (node->tree)
        run->children[run->child_count++] =
            new_run(agent, new_frame(node->tree, frame, node), run, node->tree->root);
    for (int i = 0; node->host && i < node->host->ports.count; i++)
        run->state[i] = node->host->ports.at[i].initial;
    return run;
}

Run *
instantiate(Agent *agent, const Tree *tree)
{
    return new_run(agent, new_frame(tree, NULL, NULL), NULL, tree->root);
}

Status
tick(Run *run)
{
    static Status (*const rules[NODE_KIND_COUNT])(Run *) = {
#define X(id, name, tag) tick_##name,
        NODES(X)
#undef X
    };

    run->node->ticked = true;
    run->fresh = !run->active;
    run->active = true;

    const Ground *outer = note_tick(run);
    const Status status = rules[run->node->kind](run);
    if (status != RUNNING) {
        halt_children(run, -1);
        run->active = false;
    }
    note_result(run, status);
    note_leave(run->agent, outer);
    return status;
}

Status
tick_within_budget(Run *run)
{
    World *world = run->agent->world;
    jmp_buf *const outer_stop = world->stop;
    const int outer_steps = world->steps;
    volatile Status status = FAILURE;
    const Ground *const outer = note_outside(run->agent, G_BUDGET_);
    jmp_buf stop;

    world->stop = &stop;
    world->steps = 0;
    if (setjmp(stop) == 0) {
        status = tick(run);
    } else {
        run->spent = true;
        note_outside(run->agent, G_BUDGET_);
        world->unwinding++;
        halt(run);
        world->unwinding--;
    }
    note_leave(run->agent, outer);
    world->stop = outer_stop;
    world->steps = outer_steps;
    return status;
}

void
halt(Run *run)
{
    static void (*const rules[NODE_KIND_COUNT])(Run *) = {
        [N_MEMORY_SEQUENCE] = halt_memory_sequence,
        [N_COOLDOWN] = halt_cooldown,
        [N_AFTER] = halt_after,
        [N_FINALLY] = halt_finally,
        [N_HOST] = halt_host,
        [N_CONTROL] = halt_host,
    };

    if (!run->active)
        return;

    const Ground *outer = note_halt(run);
    halt_children(run, -1);
    run->active = false;
    if (rules[run->node->kind])
        rules[run->node->kind](run);
    note_halted(run);
    note_leave(run->agent, outer);
}

void
halt_children(Run *run, int except)
{
    for (int i = 0; i < run->child_count; i++) {
        if (i != except)
            halt(run->children[i]);
    }
}

void
take_step(Run *run)
{
    World *world = run->agent->world;

    if (++world->steps > world->settings.step_budget) {
        fault(run, F_BUDGET);
        longjmp(*world->stop, 1);
    }
}

void
make_way(Run *run)
{
    for (bool across_run = false; run->parent; run = run->parent) {
        Run *parent = run->parent;
        const NodeKind kind = parent->node->kind;

        across_run |= kind == N_RUN;
        if ((kind != N_REACTIVE_SEQUENCE && kind != N_REACTIVE_SELECTOR) ||
            node_says(parent->node, "halt", "late"))
            continue;
        refuse(parent, G_SIBLING_, run);
        for (int i = parent->child_count - 1; parent->children[i] != run; i--) {
            if (parent->children[i]->active)
                cover(across_run ? EARLY_HALT_ACROSS_RUN : EARLY_HALT);
            halt(parent->children[i]);
        }
    }
}

/* Goes through the operands of a run of `op`. One that ends the run decides alone. */
static bool
evaluate_chain(Run *run, Expr *expr, Operator op, bool *out, const char **deciding)
{
    const bool goes_on = op == E_AND;
    Value value;

    if (expr->op == op) {
        expr->evaluated = true;
        return evaluate_chain(run, expr->operands[0], op, out, deciding) &&
               (*out != goes_on || evaluate_chain(run, expr->operands[1], op, out, deciding));
    }
    begin_reading(run);
    if (!evaluate(run, expr, &value))
        return false;

    const char *clause = note_clause(run, expr, &value);
    *out = value.boolean;
    *deciding = *deciding && *out == goes_on ? arena_printf("%s%s", *deciding, clause) : clause;
    return true;
}

bool
evaluate_test(Run *run, bool *out)
{
    Expr *test = node_attribute(run->node, "test")->bare;
    const char *deciding = NULL;
    const bool has_result =
        evaluate_chain(run, test, test->op == E_OR ? E_OR : E_AND, out, &deciding);

    *out = has_result && *out;
    run->grounds.test = has_result ? deciding : note_clause(run, test, NULL);
    decide_by_test(run, has_result ? G_TEST_ : G_FAULT_);
    note_test(run);
    return has_result;
}

bool
evaluate_noted(Run *run, const char *name, Expr *expr, Value *out)
{
    begin_reading(run);
    if (expr && !evaluate(run, expr, out))
        return false;
    note_value(run, name, name ? NULL : expr, *out);
    return true;
}

bool
evaluate_count(Run *run, const char *name, int absent, int *out)
{
    Expr *expr = node_attribute(run->node, name)->port;
    Value value = value_int(absent);

    if (g_str_equal(name, "count") ? !evaluate_noted(run, name, expr, &value)
                                   : expr && !evaluate(run, expr, &value))
        return false;
    run->grounds.counts[g_str_equal(name, "failure")] = value.integer;
    *out = MAX(value.integer, 0);
    return true;
}

bool
evaluate_seconds(Run *run)
{
    const double longer_than_any_run = 1e9;
    Value value;

    if (!evaluate(run, node_attribute(run->node, "seconds")->port, &value))
        return false;
    run->duration = value.number > 0 ? llround(fmin(value.number, longer_than_any_run) * 1e6) : 0;
    return true;
}
