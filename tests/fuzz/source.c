/* Any bytes as a source: reading, formatting, checking and compiling must not crash, and whatever
   compiles must load. */
#include "check/warnings/warnings.h"
#include "document/edit.h"
#include "emit/header.h"
#include "target.h"

/* Nothing is ever in this folder, so the importer finds no files nearby. */
#define PATH "/nonexistent/brickwork/fuzz/a/b/c/input.xml"

GBytes *
bw_fuzz_seed(const char *path)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();

    return bw_read_file(path, diagnostics);
}

/* Whether it could name a file outside that folder. */
static gboolean
leaves_folder(const BwElement *element)
{
    const char *paths[] = { bw_element_get(element, "href"), bw_element_get(element, "path"),
                            bw_element_get(element, "brick") };

    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (paths[i] && strpbrk(paths[i], "/\\"))
            return TRUE;
    }
    for (guint i = 0; i < element->child_count; i++) {
        if (leaves_folder(element->children[i]))
            return TRUE;
    }
    return FALSE;
}

static void
check_formatting(const BwDocument *document)
{
    g_autoptr(BwDocument) once = bw_document_format(document, NULL);
    g_autoptr(BwDocument) twice = bw_document_format(once, NULL);

    g_assert_cmpstr(bw_document_text(once, NULL), ==, bw_document_text(twice, NULL));
}

static void
compile(BwUnit *unit, BwCompileFlags flags, BwDiagnostics *diagnostics)
{
    g_autoptr(GBytes) bytecode = bw_unit_compile(unit, flags, diagnostics);
    bw_error error;

    if (!bytecode) {
        g_assert_cmpuint(bw_diagnostics_error_count(diagnostics), >, 0);
        return;
    }
    if (bw_fuzz_exercise(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), &error))
        g_error("The compiler's output does not load: %s", error.text);
}

static void
print_to_memory(BwDiagnostics *diagnostics)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);

    bw_diagnostics_sort(diagnostics);
    bw_diagnostics_print(diagnostics, stream);
    fclose(stream);
    g_assert_true(g_utf8_validate_len(text, size, NULL));
    free(text);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(BwDocument) document = bw_document_from_bytes(PATH, bytes, diagnostics);

    if (document && !leaves_folder(bw_document_root(document))) {
        g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
        check_formatting(document);
        bw_warn(&unit, 1, diagnostics);
        compile(unit, BW_COMPILE_TESTS, diagnostics);
        compile(unit, BW_COMPILE_PLAIN, diagnostics);
        if (!bw_unit_has_errors(unit))
            g_free(bw_unit_header(unit, "input.h"));
    }
    print_to_memory(diagnostics);
    return 0;
}
