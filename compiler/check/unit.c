#include "modules/modules.h"

#include <string.h>

#define BLOCK_BYTES 65536

gpointer
bw_unit_allocate(BwUnit *unit, gsize size)
{
    size = (size + 8) & ~(gsize)7;
    if (size > unit->room_left) {
        unit->room_left = MAX(size, BLOCK_BYTES);
        unit->room = g_malloc0(unit->room_left);
        g_ptr_array_add(unit->blocks, unit->room);
    }
    unit->room += size;
    unit->room_left -= size;
    return unit->room - size;
}

const char *
bw_unit_copy(BwUnit *unit, const char *text, gsize length)
{
    return memcpy(bw_unit_allocate(unit, length + 1), text, length);
}

GPtrArray *
bw_unit_array(BwUnit *unit)
{
    GPtrArray *array = g_ptr_array_new();

    g_ptr_array_add(unit->arrays, array);
    return array;
}

GHashTable *
bw_unit_table(BwUnit *unit, gboolean by_string)
{
    GHashTable *table =
        by_string ? g_hash_table_new(g_str_hash, g_str_equal) : g_hash_table_new(NULL, NULL);

    g_ptr_array_add(unit->tables, table);
    return table;
}

static BwUnit *
unit_create(BwDiagnostics *diagnostics)
{
    BwUnit *unit = g_new0(BwUnit, 1);

    unit->diagnostics = diagnostics;
    unit->blocks = g_ptr_array_new_with_free_func(g_free);
    unit->arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    unit->tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    unit->documents = g_ptr_array_new_with_free_func((GDestroyNotify)bw_document_unref);
    unit->files = bw_unit_array(unit);
    unit->paths = bw_unit_array(unit);
    unit->declarations = bw_unit_array(unit);
    unit->tests = bw_unit_array(unit);
    unit->trees = bw_unit_array(unit);
    unit->nothing = bw_unit_array(unit);
    for (int names = 0; names < BW_NAMES_COUNT; names++)
        unit->names[names] = bw_unit_table(unit, TRUE);
    unit->enum_values = bw_unit_table(unit, TRUE);
    unit->locals = bw_unit_table(unit, FALSE);
    unit->hazards = bw_unit_table(unit, FALSE);
    unit->nodes = bw_unit_table(unit, FALSE);
    unit->list_types = bw_unit_table(unit, FALSE);
    unit->linked_files = bw_unit_table(unit, FALSE);
    unit->modules = bw_unit_table(unit, FALSE);
    unit->entity_types = bw_unit_array(unit);
    bw_init_types(unit);
    return unit;
}

BwUnit *
bw_unit_new(BwDocument *document, BwDiagnostics *diagnostics)
{
    return bw_unit_new_with_loader(document, (BwLoader){ 0 }, diagnostics);
}

static BwUnit *
check(BwDocument *document, const char *const *with, BwLoader loader, gboolean indexes,
      BwDiagnostics *diagnostics)
{
    const guint earlier = bw_diagnostics_count(diagnostics);
    BwUnit *unit = unit_create(diagnostics);

    unit->earlier_errors = bw_diagnostics_error_count(diagnostics);
    unit->uses = indexes ? g_array_new(FALSE, FALSE, sizeof(BwUse)) : NULL;
    unit->main = document ? bw_add_files(unit, document, with, loader) : NULL;
    if (unit->main) {
        bw_check_declarations(unit);
        BW_EACH(BwDeclaration, declaration, unit->declarations) {
            if (declaration->kind == BW_DECLARED_TREE)
                bw_check_tree(unit, declaration);
        }
        bw_check_calls(unit);
        bw_check_entity_types(unit);
        bw_check_modules(unit);
        bw_compose_unit(unit);
        bw_check_tests(unit);
        bw_gather_issues(unit, earlier);
        if (indexes)
            bw_gather_uses(unit);
    }
    unit->has_errors =
        !unit->main || bw_diagnostics_error_count(diagnostics) > unit->earlier_errors;
    unit->diagnostics = NULL;
    bw_diagnostics_sort(diagnostics);
    return unit;
}

BwUnit *
bw_unit_new_with_loader(BwDocument *document, BwLoader loader, BwDiagnostics *diagnostics)
{
    return check(document, NULL, loader, FALSE, diagnostics);
}

BwUnit *
bw_unit_new_with_bricks(BwDocument *document, const char *const *with, BwLoader loader,
                        BwDiagnostics *diagnostics)
{
    return check(document, with, loader, FALSE, diagnostics);
}

static BwDocument *
find_in_project(const char *real_path, gpointer project)
{
    BW_EACH(BwDocument, document, (GPtrArray *)project) {
        g_autofree char *real = bw_real_path(bw_document_path(document));

        if (g_str_equal(real, real_path))
            return document;
    }
    return NULL;
}

BwLoader
bw_project_loader(const GPtrArray *project)
{
    return (BwLoader){ .find = find_in_project, .user = (gpointer)project };
}

BwUnit *
bw_unit_index(BwDocument *document, const GPtrArray *project, BwDiagnostics *diagnostics)
{
    return check(document, NULL, bw_project_loader(project), TRUE, diagnostics);
}

BwUnit *
bw_unit_load(const char *path, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);

    return bw_unit_new(document, diagnostics);
}

void
bw_unit_free(BwUnit *unit)
{
    if (!unit)
        return;
    g_clear_pointer(&unit->uses, g_array_unref);
    g_ptr_array_unref(unit->tables);
    g_ptr_array_unref(unit->arrays);
    g_ptr_array_unref(unit->blocks);
    g_ptr_array_unref(unit->documents);
    g_free(unit);
}

gboolean
bw_unit_has_errors(const BwUnit *unit)
{
    return unit->has_errors;
}

gboolean
bw_unit_is_overfull(const BwUnit *unit)
{
    return unit->is_overfull;
}

BwDocument *
bw_unit_document(const BwUnit *unit)
{
    return unit->main ? unit->main->document : NULL;
}

const GPtrArray *
bw_unit_paths(const BwUnit *unit)
{
    return unit->paths;
}

const GPtrArray *
bw_unit_declarations(const BwUnit *unit)
{
    return unit->declarations;
}

const GPtrArray *
bw_unit_tests(const BwUnit *unit)
{
    return unit->tests;
}

BwDeclaration *
bw_unit_main_tree(const BwUnit *unit)
{
    return unit->main_tree;
}

BwNode *
bw_unit_node_for_element(const BwUnit *unit, const BwElement *element)
{
    return g_hash_table_lookup(unit->nodes, element);
}
