#include "export/export.h"

#include "cli.h"

#include <math.h>

/* Leaves `number` alone if `text` is NULL. */
static gboolean
parse_number(const char *text, double *number)
{
    char *end;

    if (!text)
        return TRUE;
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

gboolean
bw_cli_parse_scale(const char *text, double *scale)
{
    if (!text || (parse_number(text, scale) && *scale >= 0.01 && *scale <= 10000))
        return TRUE;
    bw_cli_usage(_("--pixels-per-metre takes a number from 0.01 to 10000, not “%s”"), text);
    return FALSE;
}

BwExit
bw_cli_export(char **argv)
{
    g_autofree char *output = NULL;
    g_autofree char *scale = NULL;
    g_autofree char *cut = NULL;
    g_auto(GStrv) with = NULL;
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          N_("The file to write: .gltf or .glb, or a floor plan as .svg or .png"), N_("OUT.glb") },
        BW_CLI_OPTION_WITH(&with),
        { "pixels-per-metre", 0, 0, G_OPTION_ARG_STRING, &scale, N_("The scale of a floor plan"),
          N_("N") },
        { "cut", 0, 0, G_OPTION_ARG_STRING, &cut,
          N_("Leave out of a floor plan what starts at this height or above, such as a roof"),
          N_("METRES") },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);
    BwPlanOptions options = BW_PLAN_OPTIONS_DEFAULT;

    if (!paths)
        return BW_EXIT_USAGE;
    if (!output)
        return bw_cli_usage(_("Name the file to write with -o"));

    const BwExportFormat format = bw_export_format(output);
    if (format == BW_EXPORT_NONE)
        return bw_cli_usage(_("The output’s name must end in .gltf, .glb, .svg or .png"));
    if ((scale || cut) && format != BW_EXPORT_SVG && format != BW_EXPORT_PNG)
        return bw_cli_usage(_("--pixels-per-metre and --cut are for a floor plan: .svg or .png"));
    if (!bw_cli_parse_scale(scale, &options.pixels_per_metre))
        return BW_EXIT_USAGE;
    if (!parse_number(cut, &options.cut))
        return bw_cli_usage(_("--cut takes a height in metres, not “%s”"), cut);

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load_bricks(paths[0], with, diagnostics);
    if (!bw_cli_report(diagnostics) || !bw_cli_spares_inputs(output, bw_unit_paths(unit)))
        return BW_EXIT_FAILED;

    g_autoptr(GPtrArray) assets = bw_list_assets(bw_unit_composition(unit));
    if (!bw_cli_spares_inputs(output, assets))
        return BW_EXIT_FAILED;

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = bw_export(unit, format, options, &error);
    if (!bytes)
        return bw_cli_fail("%s", error->message);
    return bw_cli_write(output, bytes) ? BW_EXIT_OK : BW_EXIT_FAILED;
}
