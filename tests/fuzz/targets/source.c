/* Any bytes as a source: reading, formatting, checking and compiling must not crash, and whatever
   compiles must load and play. */
#include "../mutators/mutators.h"
#include "../sources.h"
#include "document/edit.h"
#include "import/import.h"

#define CAPACITY 8192

static void
add_in_encoding(GPtrArray *seeds, const char *text, const char *encoding)
{
    gsize size;
    char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);

    g_ptr_array_add(seeds, g_bytes_new_take(bytes, size));
}

static void
add_seeds(GPtrArray *seeds)
{
    const GPtrArray *documents = bw_fuzz_documents();

    BW_EACH(BwDocument, document, documents) {
        gsize length;

        bw_document_text(document, &length);
        if (length <= CAPACITY && !bw_import_recognizes(document))
            g_ptr_array_add(seeds, bw_document_to_bytes(document, NULL));
    }
#define SMALL                                                                                      \
    "<!-- ü -->\r\n<brickwork format='1'><?pi?><tree name='Tür'><![CDATA[ ]]>"                   \
    "<Check test='1 < 2 && &#34;&#xe4;&quot; != \"\"'/></tree></brickwork>"
    add_in_encoding(seeds, "\357\273\277" SMALL, "UTF-16BE");
    add_in_encoding(seeds, "<?xml version='1.0' encoding='UTF-16'?>" SMALL, "UTF-16LE");
    add_in_encoding(seeds, "<?xml version='1.0' encoding='windows-1252'?>" SMALL, "WINDOWS-1252");
    add_in_encoding(seeds, "<!DOCTYPE brickwork [<!ENTITY a 'b'>]>" SMALL, "UTF-8");
}

static void
check_formatting(const BwDocument *document)
{
    g_autoptr(BwDocument) once = bw_document_format(document, NULL);
    g_autoptr(BwDocument) twice = bw_document_format(once, NULL);

    g_assert_cmpstr(bw_document_text(once, NULL), ==, bw_document_text(twice, NULL));
    g_bytes_unref(bw_document_to_bytes(once, NULL));
}

static gboolean
run(const guint8 *data, gsize size)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_fuzz_read(data, size, diagnostics);
    const gboolean compiled = document && bw_fuzz_use_document(document, diagnostics);

    if (document)
        check_formatting(document);
    bw_fuzz_use_diagnostics(diagnostics);
    return compiled;
}

const BwFuzzTarget bw_fuzz_source = { "source", CAPACITY, add_seeds, bw_fuzz_mutate_xml, run };
