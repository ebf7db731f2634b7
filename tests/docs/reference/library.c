/* The standard library: a section with a table for each file of schema/library. */
#include "check/library.h"

#include "parts.h"

void
add_library_parts(GHashTable *parts)
{
    GString *text = g_string_new(NULL);
    const GPtrArray *functions = bw_library_functions();

    for (guint i = 0; i < functions->len; i++) {
        const BwLibraryFunction *function = functions->pdata[i];
        const BwLibraryFunction *before = i > 0 ? functions->pdata[i - 1] : NULL;
        const BwLibraryFunction *after = i + 1 < functions->len ? functions->pdata[i + 1] : NULL;
        const gboolean continues = before && before->doc.text == function->doc.text;

        /* Only another form of the same function may go without help of its own. */
        g_assert_nonnull(function->doc.text);
        g_assert_true(!continues || g_str_equal(before->name, function->name));
        if (!before || before->section != function->section) {
            g_string_append_printf(text, "%s## %s\n\n", before ? "\n" : "",
                                   function->section->name);
            append_text(text, function->section->doc);
            g_string_append(text, "\n\n| Function | Gives |\n|---|---|\n");
        }
        g_string_append_printf(text, "%s`%s`", continues ? "<br>" : "| ", function->signature);
        if (!after || after->doc.text != function->doc.text) {
            g_string_append(text, " | ");
            append_text(text, function->doc.text);
            g_string_append(text, " |\n");
        }
    }
    g_hash_table_insert(parts, g_strdup("library"), g_string_free(text, FALSE));
}
