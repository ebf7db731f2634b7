#include "import/import.h"

#include "cli.h"
#include "import/tiled/tiled.h"

static BwDocument *
convert(GStrv paths, BwDiagnostics *diagnostics)
{
    g_autoptr(GPtrArray) sources =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_document_unref);

    for (guint i = 0; paths[i]; i++) {
        BwDocument *source = bw_document_load(paths[i], diagnostics);

        if (source)
            g_ptr_array_add(sources, source);
    }
    if (sources->len < g_strv_length(paths))
        return NULL;
    return bw_import_convert((BwDocument **)sources->pdata, sources->len, diagnostics);
}

static BwDocument *
convert_map(const char *path, const char *output, BwTiledOptions options,
            BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) map = bw_document_load(path, diagnostics);

    return map ? bw_tiled_convert(map, output, options, diagnostics) : NULL;
}

static gboolean
spares_sources(const char *output, const BwDocument *document)
{
    const GPtrArray *sources = bw_document_sources(document);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    BW_EACH(BwDocument, source, sources)
        g_ptr_array_add(paths, (char *)bw_document_path(source));
    return bw_cli_spares_inputs(output, paths);
}

BwExit
bw_cli_import(char **argv)
{
    g_autofree char *output = NULL;
    g_autofree char *scale = NULL;
    g_auto(GStrv) types = NULL;
    const GOptionEntry options[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          N_("The file to write, or - for standard output"), N_("OUT.xml") },
        { "pixels-per-metre", 0, 0, G_OPTION_ARG_STRING, &scale,
          N_("The scale of a Tiled map; by default a tile is a metre wide"), N_("N") },
        { "types", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &types,
          N_("A source file with the entity types that a Tiled map’s classes name"), N_("FILE") },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, options, 1, BW_CLI_ANY_NUMBER);

    if (!paths)
        return BW_EXIT_USAGE;
    if (!output)
        return bw_cli_usage(_("Name the file to write with -o"));

    BwTiledOptions tiled = { .types = (const char *const *)types };
    gboolean is_map = FALSE;
    for (guint i = 0; paths[i]; i++)
        is_map |= bw_is_tiled_path(paths[i]);
    if (is_map && paths[1])
        return bw_cli_usage(_("A Tiled map is imported by itself"));
    if (!is_map && (scale || types))
        return bw_cli_usage(_("--pixels-per-metre and --types are for a Tiled map: a .tmx file"));
    if (!bw_cli_parse_scale(scale, &tiled.pixels_per_metre))
        return BW_EXIT_USAGE;

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document =
        is_map ? convert_map(paths[0], output, tiled, diagnostics) : convert(paths, diagnostics);

    /* What only the checker finds, such as recursion, is told at its place in the original. */
    if (document)
        bw_unit_free(bw_unit_new(document, diagnostics));
    if (!bw_cli_report(diagnostics) || !document || !spares_sources(output, document))
        return BW_EXIT_FAILED;

    gsize length;
    const char *text = bw_document_text(document, &length);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);

    return bw_cli_write(output, bytes) ? BW_EXIT_OK : BW_EXIT_FAILED;
}
