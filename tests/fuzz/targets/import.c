/* Any bytes as a tree of BehaviorTree.CPP or a map of Tiled. What is converted is then a source. */
#include "import/import.h"

#include "../mutators/mutators.h"
#include "../sources.h"
#include "import/tiled/tiled.h"
#include "support/support.h"

static void
add_seeds(GPtrArray *seeds)
{
    const GPtrArray *documents = bw_fuzz_documents();
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autofree char *folder = bw_test_source_path("tests/fuzz/seeds");
    g_autoptr(GPtrArray) maps = bw_test_list_files(folder, ".tmx");

    BW_EACH(BwDocument, document, documents) {
        if (bw_import_recognizes(document))
            g_ptr_array_add(seeds, bw_document_to_bytes(document, NULL));
    }
    BW_EACH(char, path, maps)
        g_ptr_array_add(seeds, bw_read_file(path, diagnostics));
}

static BwDocument *
convert(BwDocument *source, BwDiagnostics *diagnostics)
{
    if (!g_str_equal(bw_document_root(source)->name, "map"))
        return bw_import_convert(&source, 1, diagnostics);
    return bw_tiled_convert(source, BW_FUZZ_FOLDER "output.brick.xml", (BwTiledOptions){ 0 },
                            diagnostics);
}

static gboolean
run(const guint8 *data, gsize size)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) source = bw_fuzz_read(data, size, diagnostics);
    g_autoptr(BwDocument) converted = source ? convert(source, diagnostics) : NULL;

    if (source && !converted)
        g_assert_cmpuint(bw_diagnostics_error_count(diagnostics), >, 0);

    const gboolean compiled = converted && bw_fuzz_use_document(converted, diagnostics);
    bw_fuzz_use_diagnostics(diagnostics);
    return compiled;
}

const BwFuzzTarget bw_fuzz_import = { "import", 8192, add_seeds, bw_fuzz_mutate_xml, run };
