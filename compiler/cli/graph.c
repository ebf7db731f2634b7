#include "graph/graph.h"
#include "cli.h"
#include "graph/bricks.h"

char *
bw_cli_picture_format(const char *output)
{
    const char *dot = strrchr(output, '.');
    const gboolean is_dot = g_str_equal(output, "-") || g_str_has_suffix(output, ".gv");
    g_autofree char *format = g_ascii_strdown(is_dot ? "dot" : dot ? dot + 1 : "", -1);

    if (bw_graph_knows_format(format))
        return g_steal_pointer(&format);
    bw_cli_usage(_("The output’s name must end in .svg, .png, .pdf or .dot"));
    return NULL;
}

/* The tree of that name, or without one, all of the main file's. */
static GPtrArray *
choose_trees(const BwUnit *unit, const char *path, const char *name, BwDiagnostics *diagnostics)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GPtrArray *trees = g_ptr_array_new();

    BW_EACH(BwDeclaration, tree, bw_unit_declarations(unit)) {
        if (tree->kind != BW_DECLARED_TREE)
            continue;
        g_ptr_array_add(names, (gpointer)tree->name);
        if (name ? g_str_equal(tree->name, name)
                 : tree->element->document == bw_unit_document(unit))
            g_ptr_array_add(trees, tree);
    }

    if (trees->len == 0 && name) {
        bw_diagnostic_suggest(
            bw_diagnose_file(diagnostics, "unknown-tree", path, _("No tree is named “%s”"), name),
            name, names);
    } else if (trees->len == 0) {
        BwDiagnostic *diagnostic =
            bw_diagnose_file(diagnostics, "no-tree", path, _("The file has no tree to draw"));
        if (names->len > 0)
            bw_diagnostic_hint(diagnostic, _("Name one of its imports’ trees with --tree."));
    }
    return trees;
}

/* It draws a scene that has errors too, since it shows where they are. */
static BwExit
draw_bricks(const BwUnit *unit, BwDiagnostics *diagnostics, const char *format, const char *output)
{
    const gboolean is_sound = bw_cli_report(diagnostics);
    g_autoptr(GError) error = NULL;

    if (!bw_cli_spares_inputs(output, bw_unit_paths(unit)))
        return BW_EXIT_FAILED;

    g_autoptr(GBytes) picture =
        bw_graph_bricks(bw_unit_composition(unit), diagnostics, format, &error);
    if (!picture)
        return bw_cli_fail("%s", error->message);
    return bw_cli_write(output, picture) && is_sound ? BW_EXIT_OK : BW_EXIT_FAILED;
}

BwExit
bw_cli_graph(char **argv)
{
    g_autofree char *output = NULL;
    g_autofree char *tree = NULL;
    g_auto(GStrv) with = NULL;
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          N_("Write the picture here: .svg, .png, .pdf or .dot"), N_("OUT.svg") },
        { "tree", 0, 0, G_OPTION_ARG_STRING, &tree, N_("Draw only this tree"), N_("NAME") },
        BW_CLI_OPTION_WITH(&with),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);
    if (!paths)
        return BW_EXIT_USAGE;
    if (!output)
        return bw_cli_usage(_("Name the output with -o"));

    g_autofree char *format = bw_cli_picture_format(output);
    if (!format)
        return BW_EXIT_USAGE;

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = with ? bw_unit_load_bricks(paths[0], with, diagnostics)
                                  : bw_unit_load(paths[0], diagnostics);
    if (bw_unit_composition(unit) && !tree)
        return draw_bricks(unit, diagnostics, format, output);

    g_autoptr(GPtrArray) trees =
        bw_unit_has_errors(unit) ? NULL : choose_trees(unit, paths[0], tree, diagnostics);
    if (!bw_cli_report(diagnostics) || !trees || !bw_cli_spares_inputs(output, bw_unit_paths(unit)))
        return BW_EXIT_FAILED;

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) picture = bw_graph_trees(trees, format, &error);
    if (!picture)
        return bw_cli_fail("%s", error->message);
    return bw_cli_write(output, picture) ? BW_EXIT_OK : BW_EXIT_FAILED;
}
