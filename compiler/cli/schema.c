#include "schema/schema.h"

#include "cli.h"

BwExit
bw_cli_schema(char **argv)
{
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          N_("The file to write, or - for standard output"), N_("OUT.xsd") },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, BW_CLI_ANY_NUMBER);
    if (!paths)
        return BW_EXIT_USAGE;
    if (!output)
        return bw_cli_usage(_("Name the file to write with -o"));

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)bw_unit_free);
    for (char **path = paths; *path; path++)
        g_ptr_array_add(units, bw_unit_load(*path, diagnostics));
    if (!bw_cli_report(diagnostics))
        return BW_EXIT_FAILED;
    BW_EACH(BwUnit, unit, units) {
        if (!bw_cli_spares_inputs(output, bw_unit_paths(unit)))
            return BW_EXIT_FAILED;
    }

    char *text = bw_project_schema(units);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    return bw_cli_write(output, bytes) ? BW_EXIT_OK : BW_EXIT_FAILED;
}
