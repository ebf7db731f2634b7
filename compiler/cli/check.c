#include "check/warnings/warnings.h"
#include "cli.h"
#include "import/import.h"

typedef struct {
    BwDiagnostics *diagnostics;
    GPtrArray *units;
} Checking;

static gboolean
is_ours(const BwDocument *document)
{
    return g_str_equal(bw_document_root(document)->name, "brickwork") ||
           bw_document_is_brick(document) || bw_import_recognizes(document);
}

static void
check_file(const char *path, gboolean named, const GError *error, gpointer user)
{
    const Checking *checking = user;

    if (error) {
        bw_diagnose_file(checking->diagnostics, "unreadable", path, "%s", error->message);
        return;
    }

    g_autoptr(BwDocument) document = bw_document_load(path, checking->diagnostics);
    if (!named && document && !is_ours(document))
        return;

    BwUnit *unit = bw_unit_new(document, checking->diagnostics);
    g_ptr_array_add(checking->units, unit);
    /* Some limits show only as the code is made. */
    g_bytes_unref(bw_unit_compile(unit, BW_COMPILE_TESTS, checking->diagnostics));
}

BwExit
bw_cli_check(char **argv)
{
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json,
          N_("Write the problems to standard output as JSON"), NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, BW_CLI_ANY_NUMBER);
    if (!paths)
        return BW_EXIT_USAGE;

    /* With one list, a mistake in a file that several import shows once. */
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)bw_unit_free);
    bw_cli_walk(paths, check_file, &(Checking){ diagnostics, units });
    if (units->len == 0)
        bw_diagnose_file(diagnostics, "no-file", paths[0],
                         _("There is no source file or brick here"));
    bw_warn((BwUnit **)units->pdata, units->len, diagnostics);
    if (!json)
        return bw_cli_report(diagnostics) ? BW_EXIT_OK : BW_EXIT_FAILED;

    bw_diagnostics_sort(diagnostics);
    g_autofree char *text = bw_diagnostics_to_json(diagnostics);
    puts(text);
    return bw_diagnostics_error_count(diagnostics) == 0 ? BW_EXIT_OK : BW_EXIT_FAILED;
}
