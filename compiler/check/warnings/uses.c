/* Variables that nothing reads or writes, and events that nothing handles. Each unit has its own
   copy of a declaration, so uses go by name. */
#include "check/warnings/private.h"

#include <stdlib.h>

enum {
    READ = 1,
    WRITTEN = 2
};

typedef struct {
    GHashTable *by_variable; /* BwVariable, to the flags above. */
    GHashTable *by_key;      /* The same for all of one name: see key_of(). */
    GHashTable *handled;     /* Names of events. */
    GHashTable *imported;    /* Real paths of the files that a file with trees sees. */
} Uses;

static void
add_flags(GHashTable *table, gpointer key, guint flags)
{
    flags |= GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
    g_hash_table_insert(table, key, GUINT_TO_POINTER(flags));
}

/* No XML name or value holds this control character. */
static char *
key_of(const BwDeclaration *tree, const BwVariable *variable)
{
    return g_strconcat(tree ? tree->name : "", "\1", variable->name, NULL);
}

static char *
real_path(const BwFile *file)
{
    char *resolved = realpath(bw_document_path(file->document), NULL);
    char *real = g_strdup(resolved ? resolved : bw_document_path(file->document));

    free(resolved);
    return real;
}

/* `flags` are for an expression that is just a variable, as the target of a port is. */
static void
note_expr(Uses *uses, const BwExpr *expr, guint flags)
{
    if (!expr)
        return;
    if (expr->kind == BW_EXPR_VARIABLE || expr->kind == BW_EXPR_ASSIGN)
        add_flags(uses->by_variable, expr->variable,
                  expr->kind == BW_EXPR_ASSIGN ? WRITTEN : flags);
    for (guint i = 0; i < expr->count; i++)
        note_expr(uses, expr->operands[i], READ);
}

static void
note_node(Uses *uses, const BwNode *node)
{
    const BwParam *params = node->kind ? bw_node_kind_params(node->kind) : NULL;
    const gboolean listens =
        node->subject && node->kind && node->kind->class->fields == BW_ARGUMENTS_STORED;

    /* What a node must be given is not unused, even if nothing else looks at it. */
    for (guint i = 0; params && params[i].name; i++)
        note_expr(uses, node->arguments[i],
                  params[i].kind == BW_PARAM_VARIABLE ? READ | WRITTEN : READ);
    for (guint i = 0; node->callee && i < node->callee->ports->len; i++) {
        const BwStorage storage = ((BwVariable *)node->callee->ports->pdata[i])->storage;

        note_expr(uses, node->arguments[i],
                  (storage == BW_STORAGE_OUT ? 0 : READ) |
                      (storage == BW_STORAGE_IN ? 0 : WRITTEN));
    }
    for (guint i = 0; node->subject && node->fields && i < node->subject->ports->len; i++)
        note_expr(uses, node->fields[i], listens ? WRITTEN : READ);
    if (listens)
        g_hash_table_add(uses->handled, (gpointer)node->subject->name);
}

/* The scene reads and writes a variable that is a property. */
static gboolean
is_property(const BwUnit *unit, const BwVariable *variable)
{
    BW_EACH(BwEntityType, type, unit->entity_types) {
        const gint at = bw_entity_type_find(type, variable->name);

        if (at >= 0 && ((BwProperty *)type->properties->pdata[at])->type == variable->type)
            return TRUE;
    }
    return FALSE;
}

static void
note_variable(Uses *uses, const BwUnit *unit, const BwDeclaration *tree, const BwVariable *variable)
{
    add_flags(uses->by_key, key_of(tree, variable),
              variable->host || is_property(unit, variable)
                  ? READ | WRITTEN
                  : GPOINTER_TO_UINT(g_hash_table_lookup(uses->by_variable, variable)));
}

static gboolean
has_plain_tree(const BwUnit *unit)
{
    BW_EACH(BwDeclaration, tree, unit->trees) {
        if (tree->file == unit->main && !tree->event)
            return TRUE;
    }
    return FALSE;
}

static void
note_unit(Uses *uses, const BwUnit *unit)
{
    BW_EACH(BwDeclaration, tree, unit->trees) {
        BW_EACH(BwNode, node, tree->nodes)
            note_node(uses, node);
        if (tree->event)
            g_hash_table_add(uses->handled, (gpointer)tree->event->name);
    }
    BW_EACH(BwTest, test, unit->tests) {
        BW_EACH(BwStep, step, test->steps)
            note_expr(uses, step->expr, READ);
    }
    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        if (declaration->variable)
            note_variable(uses, unit, NULL, declaration->variable);
        BW_EACH(BwVariable, variable, declaration->variables)
            note_variable(uses, unit, declaration, variable);
    }
    BW_EACH(BwFile, file, has_plain_tree(unit) ? unit->files : unit->nothing)
        g_hash_table_add(uses->imported, real_path(file));
}

static void
check_variable(const Uses *uses, const BwSpot *spot, const BwDeclaration *tree,
               const BwVariable *variable)
{
    const BwSpot own = bw_spot_at(spot, variable->element, "name");
    g_autofree char *key = key_of(tree, variable);
    const guint flags = GPOINTER_TO_UINT(g_hash_table_lookup(uses->by_key, key));

    if (flags == 0)
        bw_diagnostic_hint(
            bw_warning_at(&own, 0, "unused-variable", _("Nothing uses “%s”"), variable->name),
            _("Remove it, or add host=\"true\" if the game uses it"));
    else if (flags == WRITTEN)
        bw_diagnostic_hint(bw_warning_at(&own, 0, "unused-variable",
                                         _("“%s” is written, but nothing reads it"),
                                         variable->name),
                           _("Remove it, or add host=\"true\" if the game reads it"));
    else if (flags == READ && !variable->initial)
        bw_diagnostic_hint(bw_warning_at(&own, 0, "never-written",
                                         _("“%s” is read, but nothing writes it"), variable->name),
                           _("Give it a value, or add host=\"true\" if the game writes it"));
}

static void
check_event(const Uses *uses, const BwSpot *spot, const BwDeclaration *event)
{
    if (!g_hash_table_contains(uses->handled, event->name))
        bw_diagnostic_hint(
            bw_warning_at(spot, 0, "unhandled-event", _("Nothing handles the event “%s”"),
                          event->name),
            _("Add a tree with on=\"%s\", a WaitFor or a Transition; or check this file together "
              "with the one that handles it"),
            event->name);
}

/* Whether all that uses the main file's declarations can be taken to be at hand. */
static gboolean
is_closed(const Uses *uses, const BwUnit *unit)
{
    g_autofree char *path = real_path(unit->main);

    return !unit->main->is_library && g_hash_table_contains(uses->imported, path);
}

/* An event of another file may be meant for agents of yet another, unless it goes to self. */
static void
check_raise(const Uses *uses, const BwSpot *spot, const BwNode *node)
{
    const BwExpr *to = node->arguments[1];

    if (node->subject->file != spot->file && to && to->kind == BW_EXPR_APPLY &&
        to->function == BW_FUNCTION_SELF) {
        const BwSpot own = bw_spot_at(spot, node->element, NULL);
        check_event(uses, &own, node->subject);
    }
}

static void
check_unit(const Uses *uses, BwUnit *unit)
{
    const gboolean closed = is_closed(uses, unit);

    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        const BwSpot spot = { .unit = unit,
                              .file = unit->main,
                              .element = declaration->element,
                              .attribute = bw_element_attribute(declaration->element, "name") };

        if (declaration->file != unit->main)
            continue;
        if (closed && declaration->variable)
            check_variable(uses, &spot, NULL, declaration->variable);
        if (closed && declaration->kind == BW_DECLARED_EVENT && !declaration->optional)
            check_event(uses, &spot, declaration);
        BW_EACH(BwVariable, variable, declaration->variables)
            check_variable(uses, &spot, declaration, variable);
        BW_EACH(BwNode, node, declaration->nodes) {
            if (closed && bw_node_is(node, &bw_node_raise))
                check_raise(uses, &spot, node);
        }
    }
}

void
bw_warn_of_uses(BwUnit *const *units, guint count)
{
    g_autoptr(GHashTable) by_variable = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) handled = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) imported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Uses uses = { by_variable, by_key, handled, imported };

    for (guint i = 0; i < count; i++)
        note_unit(&uses, units[i]);
    for (guint i = 0; i < count; i++) {
        /* A blackboard is open to the game, and that format cannot say otherwise. */
        if (!bw_is_converted(units[i]->main))
            check_unit(&uses, units[i]);
    }
}
