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
check_name(const BwHostCall *call, Naming naming, const char *name, const BwType *wanted)
{
    const BwSpot spot = { .unit = call->unit, .element = call->node->element };
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    BW_EACH(BwEntityType, type, call->unit->entity_types)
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
check_call(const BwHostCall *call, gpointer user G_GNUC_UNUSED)
{
    static const char *const ports[] = { "type", "property", "event", "input" };
    const BwDeclaration *host = call->host;

    for (guint i = 0; i < host->ports->len; i++) {
        const BwVariable *port = host->ports->pdata[i],
                         *last = host->ports->pdata[host->ports->len - 1];
        const BwExpr *argument = call->arguments[i];

        for (Naming naming = 0;
             argument && argument->kind == BW_EXPR_CONSTANT && naming < G_N_ELEMENTS(ports);
             naming++) {
            if (g_str_equal(port->name, ports[naming]))
                check_name(call, naming, argument->text, host->type ? host->type : last->type);
        }
    }
}

/* Only a whole scene shows which types a tree can meet. */
static void
check_scene(BwUnit *unit, gpointer data G_GNUC_UNUSED, const BwComposition *scene G_GNUC_UNUSED)
{
    bw_visit_host_calls(unit, "brickwork:scene", check_call, NULL);
}

const BwModule bw_module_scene = { .check_scene = check_scene };
