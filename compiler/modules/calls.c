/* Finds the uses of a module's nodes, in expressions too. */
#include "modules/module.h"

typedef struct {
    BwUnit *unit;
    const BwNode *node;
    const char *href;
    BwHostCallVisitor visitor;
    gpointer user;
} Looking;

static void
check_call(const Looking *looking, const BwDeclaration *host, BwExpr *const *arguments)
{
    if (host->built_in && g_str_equal(bw_document_path(host->file->document), looking->href))
        looking->visitor(&(BwHostCall){ looking->unit, looking->node, host, arguments },
                         looking->user);
}

static void
check_expr(const Looking *looking, const BwExpr *expr)
{
    if (expr && expr->kind == BW_EXPR_HOST_CALL)
        check_call(looking, expr->declaration, expr->operands);
    for (guint i = 0; expr && i < expr->count; i++)
        check_expr(looking, expr->operands[i]);
}

static void
check_node(const Looking *looking)
{
    const BwNode *node = looking->node;
    const BwParam *params = node->kind ? bw_node_kind_params(node->kind) : NULL;

    if (node->callee && node->callee->kind == BW_DECLARED_HOST)
        check_call(looking, node->callee, node->arguments);
    for (guint i = 0; params && params[i].name; i++)
        check_expr(looking, node->arguments[i]);
    for (guint i = 0; node->callee && i < node->callee->ports->len; i++)
        check_expr(looking, node->arguments[i]);
    for (guint i = 0; node->subject && node->fields && i < node->subject->ports->len; i++)
        check_expr(looking, node->fields[i]);
}

void
bw_visit_host_calls(BwUnit *unit, const char *href, BwHostCallVisitor visitor, gpointer user)
{
    BW_EACH(BwDeclaration, tree, unit->trees) {
        BW_EACH(BwNode, node, tree->nodes)
            check_node(&(Looking){ unit, node, href, visitor, user });
    }
}
