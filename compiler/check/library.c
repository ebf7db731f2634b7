#include "check/library.h"

#include "check/library-resources.h"
#include "check/unit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static char *
signature_of(const BwElement *function)
{
    GString *text = g_string_new(bw_element_get(function, "name"));

    g_string_append_c(text, '(');
    for (guint i = 0; i < function->child_count; i++) {
        const char *type = bw_element_get(function->children[i], "type");

        g_string_append(text, i > 0 ? ", " : "");
        g_string_append_printf(text, strstr(type, "=>") ? "(%s) %s" : "%s %s", type,
                               bw_element_get(function->children[i], "name"));
    }
    g_string_append_printf(text, ") → %s", bw_element_get(function, "returns"));
    return g_string_free(text, FALSE);
}

static void
read_section(GPtrArray *functions, const char *file)
{
    g_autofree char *path = g_strdup_printf("/brickwork/library/%s.xml", file);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(bw_library_get_resource(), path, 0, NULL);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    const BwElement *root = bw_document_root(bw_document_from_bytes(path, bytes, diagnostics));
    BwLibrarySection *section = g_new(BwLibrarySection, 1);
    const char *doc = NULL;

    *section = (BwLibrarySection){ bw_element_get(root, "name"), bw_element_get(root, "doc") };
    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *element = root->children[i];
        BwLibraryFunction *function = g_new(BwLibraryFunction, 1);

        doc = bw_element_get(element, "doc") ? bw_element_get(element, "doc") : doc;
        *function = (BwLibraryFunction){
            bw_element_get(element, "name"), signature_of(element), { doc, TRUE }, section, element
        };
        g_ptr_array_add(functions, function);
    }
}

static gpointer
read_library(gpointer unused G_GNUC_UNUSED)
{
    static const char *const files[] = { "math", "vectors", "lists", "strings",
                                         "time", "random",  "agents" };
    GPtrArray *functions = g_ptr_array_new();

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        read_section(functions, files[i]);
    return functions;
}

const GPtrArray *
bw_library_functions(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, read_library, NULL);
}

void
bw_hint_usage(BwDiagnostic *diagnostic, const char *name)
{
    const GPtrArray *functions = bw_library_functions();
    g_autoptr(GString) ways = g_string_new(NULL);

    BW_EACH(BwLibraryFunction, function, functions) {
        if (g_str_equal(function->name, name))
            g_string_append_printf(ways, "%s%s", ways->len > 0 ? "; " : "", function->signature);
    }
    if (ways->len > 0)
        bw_diagnostic_hint(diagnostic, _("It is declared as %s"), ways->str);
}
