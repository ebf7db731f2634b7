/* What a name means where it stands. */
#include "modules/modules.h"

static gboolean
is_visible(const BwSpot *spot, const BwEntry *entry)
{
    BW_EACH(BwFile, file, entry->files) {
        if (g_hash_table_contains(spot->file->sees, file))
            return TRUE;
    }
    return FALSE;
}

/* What a module declares stands under "_name", so that a file's own hides it. */
static const BwEntry *
find_built_in(const BwUnit *unit, BwNames names, const char *name)
{
    char key[64] = "_";

    if (g_hash_table_size(unit->modules) == 0 ||
        g_strlcpy(key + 1, name, sizeof key - 1) >= sizeof key - 1)
        return NULL;

    const BwEntry *entry = g_hash_table_lookup(unit->names[names], key);
    return entry && entry->declaration->built_in ? entry : NULL;
}

const BwEntry *
bw_entry_of(const BwUnit *unit, BwNames names, const BwDeclaration *declaration)
{
    return declaration->built_in ? find_built_in(unit, names, declaration->name)
                                 : g_hash_table_lookup(unit->names[names], declaration->name);
}

BwDeclaration *
bw_find_declared(const BwSpot *spot, BwNames names, const char *name)
{
    const BwEntry *entry = g_hash_table_lookup(spot->unit->names[names], name);

    if (!entry || !is_visible(spot, entry))
        entry = find_built_in(spot->unit, names, name);
    if (!entry || !is_visible(spot, entry))
        return NULL;
    entry->declaration->used = TRUE;
    return entry->declaration;
}

BwDeclaration *
bw_unit_find_node(const BwUnit *unit, const char *name)
{
    const BwEntry *entry = g_hash_table_lookup(unit->names[BW_NAMES_NODES], name);

    if (!entry)
        entry = find_built_in(unit, BW_NAMES_NODES, name);
    return entry ? entry->declaration : NULL;
}

static GHashTable *
locals_of(const BwSpot *spot)
{
    return spot->tree ? g_hash_table_lookup(spot->unit->locals, spot->tree) : NULL;
}

BwVariable *
bw_find_variable(const BwSpot *spot, const char *name)
{
    for (const BwItemScope *scope = spot->items; scope; scope = scope->outer) {
        if (g_str_equal(scope->item->name, name))
            return scope->item;
    }
    BW_EACH(BwVariable, field, spot->event ? spot->event->ports : spot->unit->nothing) {
        if (g_str_equal(field->name, name))
            return field;
    }

    GHashTable *locals = locals_of(spot);
    BwVariable *local = locals ? g_hash_table_lookup(locals, name) : NULL;
    const BwDeclaration *global = local ? NULL : bw_find_declared(spot, BW_NAMES_VARIABLES, name);

    return global ? global->variable : local;
}

static int
compare_names(gconstpointer one, gconstpointer other)
{
    return g_strcmp0(*(const char *const *)one, *(const char *const *)other);
}

static void
add_keys(GPtrArray *names, GHashTable *table)
{
    GHashTableIter each;
    gpointer name;

    g_hash_table_iter_init(&each, table);
    while (g_hash_table_iter_next(&each, &name, NULL))
        g_ptr_array_add(names, name);
}

static void
add_declared(GPtrArray *names, GHashTable *table)
{
    GHashTableIter each;
    gpointer entry;

    g_hash_table_iter_init(&each, table);
    while (g_hash_table_iter_next(&each, NULL, &entry))
        g_ptr_array_add(names, (gpointer)((BwEntry *)entry)->declaration->name);
}

void
bw_hint_unknown(const BwSpot *spot, BwDiagnostic *diagnostic, BwNames names, const char *name,
                const GPtrArray *more)
{
    const BwEntry *hidden = g_hash_table_lookup(spot->unit->names[names], name);

    if (hidden && !is_visible(spot, hidden)) {
        g_autofree char *place = bw_describe_place(hidden->declaration->element);
        bw_diagnostic_hint(diagnostic, _("It is declared at %s, which this file does not import"),
                           place);
        return;
    }
    if (!bw_wants_suggestions(spot->unit))
        return;

    const char *module = bw_module_declaring(names, name);
    if (module) {
        bw_diagnostic_hint(diagnostic, _("For the built-in one, add <import href=\"%s%s\"/>"),
                           BW_MODULE_PREFIX, module);
        return;
    }

    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    add_declared(candidates, spot->unit->names[names]);
    if (names == BW_NAMES_VARIABLES) {
        add_keys(candidates, spot->unit->enum_values);
        for (const BwItemScope *scope = spot->items; scope; scope = scope->outer)
            g_ptr_array_add(candidates, (gpointer)scope->item->name);
        if (locals_of(spot))
            add_keys(candidates, locals_of(spot));
    }
    if (more)
        g_ptr_array_extend(candidates, (GPtrArray *)more, NULL, NULL);
    g_ptr_array_sort(candidates, compare_names);
    bw_diagnostic_suggest(diagnostic, name, candidates);
}

BwVariable *
bw_require_variable(const BwSpot *spot, gssize at, const char *name)
{
    BwVariable *variable = bw_find_variable(spot, name);

    if (!variable)
        bw_hint_unknown(
            spot, bw_error_at(spot, at, "unknown-variable", _("No variable is named “%s”"), name),
            BW_NAMES_VARIABLES, name, NULL);
    return variable;
}

BwDeclaration *
bw_require_declared(const BwSpot *spot, const char *attribute, BwDeclarationKind kind)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const BwNames names = kind == BW_DECLARED_EVENT ? BW_NAMES_EVENTS : BW_NAMES_NODES;
    const char *name = bw_require_attribute(spot, attribute);
    BwDeclaration *found = name ? bw_find_declared(spot, names, name) : NULL;
    BwDiagnostic *error;

    if (found && found->kind == kind)
        bw_note_use(&own, 0, found->element, name, FALSE, BW_USE_READS);
    if (!name || (found && found->kind == kind))
        return found;
    if (kind == BW_DECLARED_EVENT)
        error = bw_error_at(&own, 0, "unknown-event", _("No event is named “%s”"), name);
    else if (kind == BW_DECLARED_TREE)
        error = bw_error_at(&own, 0, "unknown-tree", _("No tree is named “%s”"), name);
    else
        error = bw_error_at(&own, 0, "unknown-node", _("No host node is named “%s”"), name);
    if (!found)
        bw_hint_unknown(spot, error, names, name, NULL);
    return NULL;
}

gboolean
bw_note_hazard(const BwSpot *spot)
{
    if (!spot->tree || spot->in_test)
        return FALSE;
    if (!g_hash_table_contains(spot->unit->hazards, spot->tree))
        g_hash_table_insert(spot->unit->hazards, spot->tree, (gpointer)spot->element);
    return spot->tree->concurrent;
}

gboolean
bw_check_write(const BwSpot *spot, gssize at, const BwVariable *variable)
{
    const BwSpot inner = bw_spot_in_expression(spot);

    bw_note_use(&inner, at, variable->element, variable->name, FALSE, BW_USE_WRITES);
    if (variable->storage == BW_STORAGE_IN) {
        BwDiagnostic *error = bw_error_at(
            spot, at, "read-only", _("“%s” is an input, and cannot be written"), variable->name);
        if (!spot->tree->event)
            bw_diagnostic_hint(error, _("Declare it with <inout> to write the caller's variable"));
        return FALSE;
    }
    if (variable->storage == BW_STORAGE_GROUP || variable->storage == BW_STORAGE_WORLD) {
        if (bw_note_hazard(spot))
            bw_error_at(spot, at, "not-concurrent",
                        _("A concurrent tree cannot write “%s”, which agents share"),
                        variable->name);
    }
    return TRUE;
}

void
bw_note_host_use(const BwSpot *spot, const BwDeclaration *host)
{
    if (!host->concurrent && bw_note_hazard(spot))
        bw_error_at(spot, 0, "not-concurrent",
                    _("A concurrent tree cannot call “%s”, which is not declared concurrent"),
                    host->name);
}
