#include "trial.h"

#include <emit/compile.h>
#include <string.h>

GBytes *
compile_case(const char *name, const char *const *replacements)
{
    g_autofree char *relative = g_build_filename("tests", "memory", name, NULL);
    g_autofree char *path = bw_test_source_path(relative);
    g_autofree char *contents = NULL;

    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));

    g_autoptr(GString) source = g_string_new(contents);
    for (; replacements && *replacements; replacements += 2)
        g_assert_cmpuint(g_string_replace(source, replacements[0], replacements[1], 0), >, 0);

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text(path, source->str, diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
    GBytes *bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);

    if (!bytes)
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_nonnull(bytes);
    return bytes;
}

bw_program *
load_case(const char *name, const char *const *replacements)
{
    g_autoptr(GBytes) bytes = compile_case(name, replacements);
    bw_program *program;

    g_assert_cmpint(bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                                    &program, NULL),
                    ==, BW_OK);
    return program;
}

bw_value
text_value(const char *text)
{
    return (bw_value){ .string = { text, (uint32_t)strlen(text) } };
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_core_tests();
    add_level_tests();
#ifdef HAVE_DEBUGGER
    add_link_tests();
#endif
    return g_test_run();
}
