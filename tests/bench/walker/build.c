/* Makes the walker's tree from a checked unit, so that it runs the same XML as the VM. */
#include "walker.h"

#include <string.h>

/* One call of a tree. */
typedef struct Scope {
    Behavior *behavior;
    const Host *hosts;
    const BwNode *call; /* NULL at the top. */
    const struct Scope *caller;
    Node **built; /* By the node's index in its tree. */
} Scope;

static void *
own(const Scope *scope, size_t size)
{
    void *block = g_malloc0(size);

    g_ptr_array_add(scope->behavior->memory, block);
    return block;
}

static _Noreturn void
refuse(const char *what)
{
    bench_fail(what, "the walker does not have this");
}

uint32_t
behavior_find(const Behavior *behavior, const char *name)
{
    uint32_t index = 0;

    BW_EACH(const BwVariable, variable, behavior->variables) {
        if (g_str_equal(variable->name, name))
            break;
        index++;
    }
    return index;
}

static uint32_t
find_variable(const Scope *scope, const BwVariable *variable)
{
    const uint32_t index = behavior_find(scope->behavior, variable->name);

    if (index == scope->behavior->variables->len)
        refuse(variable->name);
    return index;
}

static const Expr *build_expr(const Scope *scope, const BwExpr *source);

static Expr *
new_expr(const Scope *scope, BwExpr *const *operands, uint32_t count)
{
    Expr *expr = own(scope, sizeof *expr);

    if (count > MAX_PORTS)
        refuse("a long list of operands");
    expr->count = count;
    for (uint32_t i = 0; i < count; i++)
        expr->operands[i] = build_expr(scope, operands[i]);
    return expr;
}

static const Expr *
build_call(const Scope *scope, const BwDeclaration *callee, BwExpr *const *arguments)
{
    Expr *expr = new_expr(scope, arguments, callee->ports->len);

    expr->kind = HOST_CALL;
    for (expr->host = scope->hosts; expr->host->name; expr->host++) {
        if (g_str_equal(expr->host->name, callee->name))
            return expr;
    }
    refuse(callee->name);
}

static const Expr *
build_expr(const Scope *scope, const BwExpr *source)
{
    guint port;

    if (source->kind == BW_EXPR_VARIABLE && scope->call &&
        g_ptr_array_find(scope->call->callee->ports, source->variable, &port))
        return build_expr(scope->caller, scope->call->arguments[port]);
    if (source->kind == BW_EXPR_HOST_CALL)
        return build_call(scope, source->declaration, source->operands);
    /* The walker's times are floats, in seconds. */
    if (source->kind == BW_EXPR_APPLY && source->type->kind == BW_TYPE_TIME)
        return build_expr(scope, source->operands[0]);

    Expr *expr = new_expr(scope, source->operands, source->count);
    switch (source->kind) {
    case BW_EXPR_CONSTANT:
        expr->kind = CONSTANT;
        memcpy(&expr->constant, source->words, sizeof expr->constant);
        if (source->type->kind == BW_TYPE_TIME)
            expr->constant.number = (float)source->words[0] / 1e6F;
        break;
    case BW_EXPR_VARIABLE:
    case BW_EXPR_ASSIGN:
        expr->kind = source->kind == BW_EXPR_ASSIGN ? ASSIGN : VARIABLE;
        expr->variable = find_variable(scope, source->variable);
        break;
    case BW_EXPR_APPLY:
        if (source->function != BW_FUNCTION_ADD_INT && source->function != BW_FUNCTION_SUBTRACT_INT)
            refuse(bw_function_describe(source->function)->name);
        expr->kind = source->function == BW_FUNCTION_ADD_INT ? ADD : SUBTRACT;
        break;
    case BW_EXPR_COMPARE:
        expr->kind =
            source->operands[0]->type->kind == BW_TYPE_FLOAT ? COMPARE_FLOATS : COMPARE_INTS;
        expr->comparison = source->comparison;
        break;
    case BW_EXPR_AND:
        expr->kind = AND;
        break;
    case BW_EXPR_OR:
        expr->kind = OR;
        break;
    case BW_EXPR_NOT:
        expr->kind = NOT;
        break;
    case BW_EXPR_BLOCK:
        expr->kind = BLOCK;
        break;
    default:
        refuse("a kind of expression");
    }
    return expr;
}

static void
read_built_in(const Scope *scope, const BwNode *source, Node *node)
{
    static const struct {
        const char *tag, *parameter;
    } kinds[] = {
        [SEQUENCE] = { "Sequence", "" },
        [SELECTOR] = { "Selector", "" },
        [REACTIVE_SEQUENCE] = { "ReactiveSequence", "" },
        [REACTIVE_SELECTOR] = { "ReactiveSelector", "" },
        [PARALLEL] = { "Parallel", "success" },
        [IF_SELF] = { "If", "test" },
        [REPEAT] = { "Repeat", "count" },
        [LOOP] = { "Loop", "" },
        [TIMEOUT] = { "Timeout", "seconds" },
        [WAIT] = { "Wait", "seconds" },
        [CHECK] = { "Check", "test" },
        [SCRIPT] = { "Script", "code" },
        [STATE_MACHINE] = { "StateMachine", "" },
        [STATE] = { "State", "" },
        [TRANSITION] = { "Transition", "test" },
    };
    const BwParam *parameters = bw_node_kind_params(source->kind);
    const char *after = bw_element_get(source->element, "after");

    while (!g_str_equal(kinds[node->kind].tag, source->kind->tag)) {
        if (++node->kind == G_N_ELEMENTS(kinds))
            refuse(source->kind->tag);
    }
    for (size_t i = 0; parameters[i].name; i++) {
        if (g_str_equal(parameters[i].name, kinds[node->kind].parameter) && source->arguments[i])
            node->expr = build_expr(scope, source->arguments[i]);
    }
    if (after && !g_str_equal(after, "failure"))
        node->after |= 1U << BW_SUCCESS;
    if (after && !g_str_equal(after, "success"))
        node->after |= 1U << BW_FAILURE;
}

static Node *build_tree(Scope scope, const BwDeclaration *tree, const Node *parent);

static Node *
build_node(const Scope *scope, const BwNode *source, const Node *parent)
{
    const BwDeclaration *callee = source->callee;

    if (callee && callee->kind == BW_DECLARED_TREE)
        return build_tree((Scope){ scope->behavior, scope->hosts, source, scope, NULL }, callee,
                          parent);

    Node *node = scope->built[source->index] = own(scope, sizeof *node);
    const Node **link = &node->first;

    node->index = scope->behavior->node_count++;
    node->parent = parent;
    if (callee) {
        node->kind = callee->host == BW_HOST_ACTION ? ACTION : INSTANT_HOST;
        node->expr = build_call(scope, callee, source->arguments);
    } else {
        read_built_in(scope, source, node);
    }
    BW_EACH(const BwNode, each, source->children) {
        Node *child = build_node(scope, each, node);

        if (child->kind == STATE) {
            node->inner = node->inner ? node->inner : child;
        } else if (node->kind == STATE && child->kind != TRANSITION) {
            node->body = child;
        } else {
            *link = child;
            link = &child->next;
            node->child_count++;
        }
    }
    return node;
}

static Node *
build_tree(Scope scope, const BwDeclaration *tree, const Node *parent)
{
    scope.built = own(&scope, tree->nodes->len * sizeof(Node *));

    Node *root = build_node(&scope, tree->root, parent);
    BW_EACH(const BwNode, source, tree->nodes) {
        if (source->target)
            scope.built[source->index]->target = scope.built[source->target->index];
    }
    return root;
}

Behavior *
behavior_new(const BwUnit *unit, const BwDeclaration *tree, const Host *hosts)
{
    Behavior *behavior = g_new0(Behavior, 1);

    behavior->memory = g_ptr_array_new_with_free_func(g_free);
    behavior->variables = g_ptr_array_new();
    BW_EACH(const BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == BW_DECLARED_VARIABLE)
            g_ptr_array_add(behavior->variables, declaration->variable);
    }
    if (tree->event)
        g_ptr_array_extend(behavior->variables, tree->event->ports, NULL, NULL);
    behavior->root = build_tree((Scope){ .behavior = behavior, .hosts = hosts }, tree, NULL);
    return behavior;
}

void
behavior_free(Behavior *behavior)
{
    g_ptr_array_unref(behavior->memory);
    g_ptr_array_unref(behavior->variables);
    g_free(behavior);
}
