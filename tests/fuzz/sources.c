#include "sources.h"

#include "bricks/print.h"
#include "check/warnings/warnings.h"
#include "emit/header.h"
#include "game.h"
#include "support/support.h"

static void
add_documents(GPtrArray *documents, const char *relative)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autofree char *folder = bw_test_source_path(relative);
    g_autoptr(GPtrArray) paths = bw_test_list_files(folder, ".xml");

    BW_EACH(char, path, paths) {
        g_autofree char *name = g_strconcat(BW_FUZZ_FOLDER, strrchr(path, '/') + 1, NULL);
        g_autoptr(GBytes) bytes = bw_read_file(path, diagnostics);
        BwDocument *document = bw_document_from_bytes(name, bytes, diagnostics);

        if (document)
            g_ptr_array_add(documents, document);
    }
}

const GPtrArray *
bw_fuzz_documents(void)
{
    static const char *const folders[] = { "samples",     "tests/nodes",  "tests/language",
                                           "tests/saves", "tests/import", "tests/compiler",
                                           "tests/fuzz" };
    static GPtrArray *documents;

    if (!documents) {
        documents = g_ptr_array_new();
        for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
            add_documents(documents, folders[i]);
    }
    return documents;
}

static BwDocument *
find_document(const char *path, G_GNUC_UNUSED gpointer user)
{
    const GPtrArray *documents = bw_fuzz_documents();

    BW_EACH(BwDocument, document, documents) {
        if (g_str_equal(bw_document_path(document), path))
            return document;
    }
    return NULL;
}

GBytes *
bw_fuzz_compile_document(BwDocument *document, BwCompileFlags flags)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit =
        bw_unit_new_with_loader(document, (BwLoader){ .find = find_document }, diagnostics);

    return bw_unit_compile(unit, flags, diagnostics);
}

GBytes *
bw_fuzz_compile_file(const char *name, BwCompileFlags flags)
{
    g_autofree char *path = g_strconcat(BW_FUZZ_FOLDER, name, NULL);
    BwDocument *document = find_document(path, NULL);

    return document ? bw_fuzz_compile_document(document, flags) : NULL;
}

GPtrArray *
bw_fuzz_compile_games(void)
{
    static const char *const names[] = {
        "inn.brick.xml",  "nodes.brick.xml", "guard.xml",         "instances.test.xml",
        "slots.test.xml", "states.test.xml", "parallel.test.xml", "events.test.xml",
        "courier.xml",    "loops.test.xml",  "mixed.xml",         "busy.brick.xml",
        "limbs.xml",
    };
    GPtrArray *games = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_ptr_array_add(games, bw_fuzz_compile_file(names[i], BW_COMPILE_DEFAULT));
        if (!games->pdata[i])
            g_error("%s is gone, or does not compile", names[i]);
    }
    return games;
}

/* ---- Input ---- */

static gboolean
climbs(const char *text)
{
    g_autofree char *path = g_strstrip(g_strdelimit(g_strdup(text), "\\", '/'));

    return *path == '/' || g_str_equal(path, "..") || strstr(path, "../") || strstr(path, "/..");
}

static gboolean
leaves_folder(const BwElement *element)
{
    for (guint i = 0; i < element->attribute_count; i++) {
        if (climbs(element->attributes[i].value))
            return TRUE;
    }
    for (guint i = 0; i < element->child_count; i++) {
        if (leaves_folder(element->children[i]))
            return TRUE;
    }
    return element->text && climbs(element->text);
}

BwDocument *
bw_fuzz_read(const guint8 *data, gsize size, BwDiagnostics *diagnostics)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(BwDocument) document =
        bw_document_from_bytes(BW_FUZZ_FOLDER "input.xml", bytes, diagnostics);

    return document && !leaves_folder(bw_document_root(document)) ? g_steal_pointer(&document)
                                                                  : NULL;
}

/* Whatever compiles must load. */
static bw_program *
compile(BwUnit *unit, BwCompileFlags flags, BwDiagnostics *diagnostics)
{
    g_autoptr(GBytes) bytecode = bw_unit_compile(unit, flags, diagnostics);
    bw_program *program = NULL;
    bw_error error;

    if (!bytecode)
        g_assert_cmpuint(bw_diagnostics_error_count(diagnostics), >, 0);
    else if (bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                             &program, &error) != BW_OK)
        g_error("The compiler's output does not load: %s", error.text);
    return program;
}

gboolean
bw_fuzz_use_document(BwDocument *document, BwDiagnostics *diagnostics)
{
    g_autoptr(BwUnit) unit =
        bw_unit_new_with_loader(document, (BwLoader){ .find = find_document }, diagnostics);

    bw_warn(&unit, 1, diagnostics);
    if (bw_unit_composition(unit))
        g_free(bw_composition_to_text(bw_unit_composition(unit)));

    bw_program *fast = compile(unit, BW_COMPILE_TESTS, diagnostics);
    bw_program *plain = compile(unit, BW_COMPILE_PLAIN, diagnostics);
    const gboolean compiled = fast && plain;
    if (compiled) {
        g_free(bw_unit_header(unit, "input.h"));
        bw_fuzz_exercise(fast, plain);
    }
    bw_program_release(fast);
    bw_program_release(plain);
    return compiled;
}

void
bw_fuzz_use_diagnostics(BwDiagnostics *diagnostics)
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
