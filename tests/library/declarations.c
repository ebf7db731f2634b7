/* schema/library against the VM's table and the checker. */
#include "check/expression.h"
#include "check/library.h"

#include "suite.h"

#include <core/format.h>
#include <string.h>

static char
letter_of(const char *type)
{
    static const char *const names[] = { "bool", "int",   "float",   "string",   "vec3",
                                         "enum", "int[]", "float[]", "string[]", "vec3[]",
                                         "T",    "T[]",   "tree" };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(type, names[i]))
            return "bifsvEIFSVTLr"[i];
    }
    return '?';
}

/* As "clamp(fff)f". */
static char *
row_of(const BwLibraryFunction *function)
{
    GString *row = g_string_append_c(g_string_new(function->name), '(');

    for (guint i = 0; i < function->element->child_count; i++)
        g_string_append_c(row, letter_of(bw_element_get(function->element->children[i], "type")));
    g_string_append_printf(row, ")%c", letter_of(bw_element_get(function->element, "returns")));
    return g_string_free(row, FALSE);
}

static void
test_rows_both_ways(void)
{
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *functions = bw_library_functions();

    for (int function = 0; function < BW_FUNCTION_COUNT; function++) {
        const bw_function_info *info = bw_function_describe((bw_function)function);

        if (g_ascii_isalpha(info->name[0]))
            g_hash_table_add(
                rows, g_strdup_printf("%s(%s)%c", info->name, info->parameters, info->result));
    }
    BW_EACH(BwLibraryFunction, function, functions) {
        g_autofree char *row = row_of(function);
        const gboolean is_form = strstr(function->signature, "=>") ||
                                 g_str_equal(function->name, "remap") ||
                                 g_str_equal(function->name, "nearest");

        if (!g_hash_table_remove(rows, row) && !is_form)
            g_test_fail_printf("functions.def has no %s", function->signature);
    }

    g_autofree char **left = (char **)g_hash_table_get_keys_as_array(rows, NULL);
    g_autofree char *undeclared = g_strjoinv(" ", left);
    g_assert_cmpstr(undeclared, ==, "");
}

static char *
concrete(const char *type)
{
    GString *text = g_string_new(type);

    g_string_replace(text, "enum", "Mood", 0);
    g_string_replace(text, "T", "entity", 0);
    g_string_replace(text, "U", "float", 0);
    return g_string_free(text, FALSE);
}

/* This also covers the forms that have no row. */
static void
test_each_checks_as_declared(void)
{
    const GPtrArray *functions = bw_library_functions();

    BW_EACH(BwLibraryFunction, function, functions) {
        g_autoptr(GString) source =
            g_string_new("<brickwork format='1'><enum name='Mood' values='calm'/>");
        g_autoptr(GString) arguments = g_string_new(NULL);
        g_autofree char *result = concrete(bw_element_get(function->element, "returns"));

        for (guint i = 0; i < function->element->child_count; i++) {
            g_autofree char *type =
                concrete(bw_element_get(function->element->children[i], "type"));
            const char *arrow = strstr(type, "=> ");

            g_string_append_printf(source, "<var name='a%u' type='%s'/>", i,
                                   arrow ? arrow + 3 : type);
            g_string_append_printf(arguments, "%s%sa%u", i > 0 ? ", " : "", arrow ? "x => " : "",
                                   i);
        }
        g_string_append_printf(source,
                               "<tree name='A'><Switch "
                               "on='%s(%s)'><Default><Fail/></Default></Switch></tree></brickwork>",
                               function->name, arguments->str);

        g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
        g_autoptr(BwDocument) document =
            bw_document_from_text("call.xml", source->str, diagnostics);
        g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
        bw_diagnostics_print(diagnostics, stderr);
        g_assert_cmpuint(bw_diagnostics_count(diagnostics), ==, 0);
        g_assert_cmpstr(bw_unit_main_tree(unit)->root->arguments[0]->type->name, ==, result);
    }
}

void
add_declaration_tests(void)
{
    g_test_add_func("/library/declarations/rows-both-ways", test_rows_both_ways);
    g_test_add_func("/library/declarations/each-checks", test_each_checks_as_declared);
}
