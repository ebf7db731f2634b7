/* The rules of docs/nodes.md, by recursion. A frame takes a second. */
#include "walker.h"

static Value evaluate(const Walk *walk, const Expr *expr);

static bw_status
call_host(const Walk *walk, const Expr *expr, Call *call)
{
    call->agent = walk->agent;
    for (uint32_t i = 0; i < expr->count; i++)
        call->ports[i] = evaluate(walk, expr->operands[i]);
    return expr->host->tick(call, expr->host->user);
}

static Value
compare(BwComparison comparison, bool less, bool equal)
{
    switch (comparison) {
    case BW_EQUAL:
        return (Value){ equal };
    case BW_NOT_EQUAL:
        return (Value){ !equal };
    case BW_LESS:
        return (Value){ less };
    case BW_LESS_EQUAL:
        return (Value){ less || equal };
    case BW_GREATER:
        return (Value){ !less && !equal };
    default:
        return (Value){ !less };
    }
}

static bool
holds(const Walk *walk, const Expr *test)
{
    return evaluate(walk, test).integer != 0;
}

static Value
evaluate(const Walk *walk, const Expr *expr)
{
    const Expr *const *operands = expr->operands;
    Value left, right;
    Call call;

    switch (expr->kind) {
    case CONSTANT:
        return expr->constant;
    case VARIABLE:
        return walk->variables[expr->variable];
    case ASSIGN:
        return walk->variables[expr->variable] = evaluate(walk, operands[0]);
    case BLOCK:
        for (uint32_t i = 0; i < expr->count; i++)
            evaluate(walk, operands[i]);
        return (Value){ 0 };
    case HOST_CALL:
        call_host(walk, expr, &call);
        return call.result;
    case AND:
        return (Value){ holds(walk, operands[0]) && holds(walk, operands[1]) };
    case OR:
        return (Value){ holds(walk, operands[0]) || holds(walk, operands[1]) };
    case NOT:
        return (Value){ !holds(walk, operands[0]) };
    default:
        break;
    }
    left = evaluate(walk, operands[0]);
    right = evaluate(walk, operands[1]);
    switch (expr->kind) {
    case ADD:
        return (Value){ left.integer + right.integer };
    case SUBTRACT:
        return (Value){ left.integer - right.integer };
    case COMPARE_INTS:
        return compare(expr->comparison, left.integer < right.integer,
                       left.integer == right.integer);
    default:
        return compare(expr->comparison, left.number < right.number, left.number == right.number);
    }
}

static void halt(const Walk *walk, const Node *node);

static void
halt_children(const Walk *walk, const Node *node)
{
    const Node *at = walk->progress[node->index].at;

    if (node->kind == PARALLEL) {
        for (const Node *child = node->first; child; child = child->next)
            halt(walk, child);
    } else if (at) {
        halt(walk, node->kind == STATE_MACHINE ? at->body : at);
    }
}

static void
halt(const Walk *walk, const Node *node)
{
    if (!walk->progress[node->index].active)
        return;
    walk->progress[node->index].active = false;
    if (node->kind != ACTION)
        halt_children(walk, node);
    else if (node->expr->host->halt)
        node->expr->host->halt(&(Call){ .agent = walk->agent }, node->expr->host->user);
}

/* A lasting action starts, so what its reactive ancestors ran before has to stop. */
static void
make_way(const Walk *walk, const Node *node)
{
    for (; node->parent; node = node->parent) {
        const Node *at = walk->progress[node->parent->index].at;
        const NodeKind kind = node->parent->kind;

        if ((kind == REACTIVE_SEQUENCE || kind == REACTIVE_SELECTOR) && at &&
            at->index > node->index)
            halt(walk, at);
    }
}

static bw_status
tick_in_order(const Walk *walk, const Node *child, Progress *own, bw_status goes_on)
{
    for (; child; child = child->next) {
        const bw_status status = walk_tick(walk, child);

        if (status == goes_on)
            continue;
        if (own->at && own->at != child)
            halt(walk, own->at);
        own->at = child;
        return status;
    }
    return goes_on;
}

static bw_status
tick_parallel(const Walk *walk, const Node *node, Progress *own, bool fresh)
{
    if (fresh) {
        own->limit = node->expr ? evaluate(walk, node->expr).integer : (int32_t)node->child_count;
        for (const Node *child = node->first; child; child = child->next)
            walk->progress[child->index].done = false;
    }
    for (const Node *child = node->first; child; child = child->next) {
        if (walk->progress[child->index].done)
            continue;

        const bw_status status = walk_tick(walk, child);
        if (status == BW_FAILURE || (status == BW_SUCCESS && --own->limit == 0))
            return status;
        walk->progress[child->index].done = status == BW_SUCCESS;
    }
    return BW_RUNNING;
}

static bool
is_within(const Node *state, const Node *outer, const Node *machine)
{
    while (state != outer && state != machine)
        state = state->parent;
    return state == outer;
}

/* The target of the first transition whose test holds, outer states first. */
static const Node *
fire_on_test(const Walk *walk, const Node *machine, const Node *state)
{
    const Node *current = walk->progress[machine->index].at;
    const Node *target = state == machine ? NULL : fire_on_test(walk, machine, state->parent);

    for (const Node *way = state->first; way && !target; way = way->next) {
        if (!way->after && !is_within(current, way->target, machine) && holds(walk, way->expr))
            target = way->target;
    }
    return target;
}

static const Node *
fire_after_body(const Node *machine, const Progress *own)
{
    for (const Node *state = own->at; state != machine->parent; state = state->parent) {
        for (const Node *way = state->first; way; way = way->next) {
            if (way->after >> own->body_result & 1)
                return way->target;
        }
    }
    return NULL;
}

static const Node *
innermost(const Node *state)
{
    while (state->inner)
        state = state->inner;
    return state;
}

static bw_status
tick_machine(const Walk *walk, const Node *node, Progress *own, bool fresh)
{
    if (fresh) {
        own->at = innermost(node);
        own->body_result = BW_RUNNING;
    }

    const Node *target = fire_on_test(walk, node, own->at);
    if (!target && own->body_result != BW_RUNNING)
        target = fire_after_body(node, own);
    if (target) {
        halt(walk, own->at->body);
        own->at = innermost(target);
        own->body_result = BW_RUNNING;
    }
    if (own->body_result == BW_RUNNING)
        own->body_result = (uint8_t)walk_tick(walk, own->at->body);
    return BW_RUNNING;
}

static bool
is_due(const Walk *walk, const Node *node, Progress *own, bool fresh)
{
    if (fresh)
        own->limit = (int32_t)walk->frame + (int32_t)evaluate(walk, node->expr).number;
    return (int32_t)walk->frame >= own->limit;
}

static bw_status
tick_repeat(const Walk *walk, const Node *node, Progress *own, bool fresh)
{
    if (fresh)
        own->limit = evaluate(walk, node->expr).integer;
    for (; own->limit > 0; own->limit--) {
        const bw_status status = walk_tick(walk, node->first);

        if (status != BW_SUCCESS)
            return status;
    }
    return BW_SUCCESS;
}

static bw_status
tick_lasting(const Walk *walk, const Node *node, Progress *own, bool fresh)
{
    Call call;

    switch (node->kind) {
    case SEQUENCE:
    case SELECTOR:
        return tick_in_order(walk, own->at, own, node->kind == SEQUENCE ? BW_SUCCESS : BW_FAILURE);
    case REACTIVE_SEQUENCE:
        return tick_in_order(walk, node->first, own, BW_SUCCESS);
    case REACTIVE_SELECTOR:
        return tick_in_order(walk, node->first, own, BW_FAILURE);
    case PARALLEL:
        return tick_parallel(walk, node, own, fresh);
    case IF_SELF:
        return holds(walk, node->expr) ? walk_tick(walk, node->first) : BW_FAILURE;
    case REPEAT:
        return tick_repeat(walk, node, own, fresh);
    case LOOP:
        return walk_tick(walk, node->first) == BW_FAILURE ? BW_FAILURE : BW_RUNNING;
    case TIMEOUT:
        return is_due(walk, node, own, fresh) ? BW_FAILURE : walk_tick(walk, node->first);
    case WAIT:
        return is_due(walk, node, own, fresh) ? BW_SUCCESS : BW_RUNNING;
    case STATE_MACHINE:
        return tick_machine(walk, node, own, fresh);
    default:
        if (fresh)
            make_way(walk, node);
        return call_host(walk, node->expr, &call);
    }
}

bw_status
walk_tick(const Walk *walk, const Node *node)
{
    Call call;

    switch (node->kind) {
    case CHECK:
        return holds(walk, node->expr) ? BW_SUCCESS : BW_FAILURE;
    case SCRIPT:
        evaluate(walk, node->expr);
        return BW_SUCCESS;
    case INSTANT_HOST:
        return call_host(walk, node->expr, &call);
    default:
        break;
    }

    Progress *own = &walk->progress[node->index];
    const bool fresh = !own->active;
    if (fresh)
        own->at = node->first;

    const bw_status status = tick_lasting(walk, node, own, fresh);
    own->active = status == BW_RUNNING;
    if (!own->active)
        halt_children(walk, node);
    return status;
}
