#include "compare/merge.h"
#include "cli.h"
#include "language/language.h"

#include <glib/gstdio.h>

/* Git gives an empty base for a file that both sides have added. */
static BwDocument *
load_base(const char *path, const BwDocument *ours, BwDiagnostics *diagnostics)
{
    g_autofree char *root = g_strdup_printf("<%s/>", bw_document_root(ours)->name);
    GStatBuf status;

    if (g_stat(path, &status) == 0 && status.st_size == 0 && !S_ISFIFO(status.st_mode))
        return bw_document_from_text(path, root, diagnostics);
    return bw_document_load(path, diagnostics);
}

/* Git's temporary names would mean nothing in a message. */
static BwDocument *
load_side(const char *path, const char *name, BwDiagnostics *diagnostics)
{
    g_autoptr(GBytes) bytes = bw_read_file(path, diagnostics);

    return bytes ? bw_document_from_bytes(name ? name : path, bytes, diagnostics) : NULL;
}

/* The notes at the conflicts become a part of the file. */
static BwDocument *
merge_in_english(BwDocument *base, BwDocument *ours, BwDocument *theirs, GError **error)
{
    BW_ENGLISH_IN_THIS_SCOPE;
    g_autoptr(BwDiagnostics) unheard = bw_diagnostics_new();

    return bw_merge(base, ours, theirs, unheard, error);
}

BwExit
bw_cli_merge(char **argv)
{
    g_autofree char *output = NULL;
    g_autofree char *name = NULL;
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          N_("Write the result here, which may be OURS"), N_("OUT") },
        { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_("Call the file this in messages"),
          N_("PATH") },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 3, 3);
    if (!paths)
        return BW_EXIT_USAGE;
    if (!output)
        return bw_cli_usage(_("Name the output with -o"));

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) ours = load_side(paths[1], name, diagnostics);
    g_autoptr(BwDocument) theirs = load_side(paths[2], name, diagnostics);
    g_autoptr(BwDocument) base = ours ? load_base(paths[0], ours, diagnostics) : NULL;
    if (!base || !theirs) {
        bw_cli_report(diagnostics);
        return BW_EXIT_FAILED;
    }

    g_autoptr(GError) error = NULL;
    g_autoptr(BwDocument) merged = bw_merge(base, ours, theirs, diagnostics, &error);
    const gboolean clean = bw_cli_report(diagnostics);
    if (merged && !clean) {
        g_clear_pointer(&merged, bw_document_unref);
        merged = merge_in_english(base, ours, theirs, &error);
    }

    g_autoptr(GBytes) bytes = merged ? bw_document_to_bytes(merged, &error) : NULL;
    if (!bytes)
        return bw_cli_fail("%s", error->message);
    return bw_cli_write(output, bytes) && clean ? BW_EXIT_OK : BW_EXIT_FAILED;
}
