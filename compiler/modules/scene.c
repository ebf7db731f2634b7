/* The scene's nodes name types, properties, events and inputs by strings, since a later
   brick may bring more. A constant that nothing at hand has is most likely a slip, and is warned
   of. */
#include "modules/module.h"

typedef enum {
    NAMES_TYPE,
    NAMES_PROPERTY,
    NAMES_EVENT,
    NAMES_INPUT,
} Naming;

typedef struct {
    BwUnit *unit;
    const BwNode *node;
} Looking;

static gboolean
holds(const BwProperty *property, const BwType *wanted)
{
    return !property->type || property->type == wanted ||
           (property->type->kind == BW_TYPE_ENUM && wanted->kind == BW_TYPE_STRING);
}

static void
list_names(GPtrArray *names, const BwEntityType *type, Naming naming, const BwType *wanted)
{
    if (naming == NAMES_TYPE) {
        g_ptr_array_add(names, (gpointer)type->name);
        g_ptr_array_add(names, (gpointer)type->symbol);
    } else if (naming != NAMES_PROPERTY) {
        g_ptr_array_extend(names, naming == NAMES_EVENT ? type->events : type->inputs, NULL, NULL);
    }
    BW_EACH(BwProperty, property, type->properties) {
        if (naming != NAMES_PROPERTY || !holds(property, wanted))
            continue;
        g_ptr_array_add(names, (gpointer)property->name);
        if (property->name[0] == '_')
            g_ptr_array_add(names, (gpointer)(property->name + 1));
    }
}

static void
check_name(const Looking *looking, Naming naming, const char *name, const BwType *wanted)
{
    const BwSpot spot = { .unit = looking->unit, .element = looking->node->element };
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    BW_EACH(BwEntityType, type, looking->unit->entity_types)
        list_names(names, type, naming, wanted);
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return;

    const char *code = "unknown-name";
    bw_diagnostic_suggest(
        naming == NAMES_TYPE
            ? bw_warning_at(&spot, 0, code, _("No entity type is named “%s”"), name)
        : naming == NAMES_EVENT
            ? bw_warning_at(&spot, 0, code, _("No entity type has the event “%s”"), name)
        : naming == NAMES_INPUT
            ? bw_warning_at(&spot, 0, code, _("No entity type has the input “%s”"), name)
            : bw_warning_at(&spot, 0, code, _("No entity type has a property “%s” of the type %s"),
                            name, wanted->name),
        name, names);
}

static void
check_call(const Looking *looking, const BwDeclaration *host, BwExpr *const *arguments)
{
    static const char *const ports[] = { "type", "property", "event", "input" };

    if (!host->built_in || !g_str_equal(bw_document_path(host->file->document), "brickwork:scene"))
        return;
    for (guint i = 0; i < host->ports->len; i++) {
        const BwVariable *port = host->ports->pdata[i],
                         *last = host->ports->pdata[host->ports->len - 1];
        const BwExpr *argument = arguments[i];

        for (Naming naming = 0;
             argument && argument->kind == BW_EXPR_CONSTANT && naming < G_N_ELEMENTS(ports);
             naming++) {
            if (g_str_equal(port->name, ports[naming]))
                check_name(looking, naming, argument->text, host->type ? host->type : last->type);
        }
    }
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

/* Only a whole scene shows which types a tree can meet. */
static void
check_scene(BwUnit *unit, gpointer data G_GNUC_UNUSED, const BwComposition *scene G_GNUC_UNUSED)
{
    BW_EACH(BwDeclaration, tree, unit->trees) {
        BW_EACH(BwNode, node, tree->nodes)
            check_node(&(Looking){ unit, node });
    }
}

const BwModule bw_module_scene = { .check_scene = check_scene };
