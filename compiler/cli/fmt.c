#include "cli.h"
#include "document/edit.h"
#include "import/import.h"

static void
give_ids(BwEdit *edit, const BwElement *node)
{
    const char *id = bw_element_get(node, "_id");

    if (!id || id[strspn(id, " ")] == '\0') {
        g_autofree char *fresh = bw_document_new_id(node->document);
        bw_edit_set_attribute(edit, node, "_id", fresh);
    }
    for (guint i = 0; i < node->child_count; i++)
        give_ids(edit, node->children[i]);
}

static void
give_ids_in_tree(BwEdit *edit, const BwElement *tree)
{
    for (guint i = 0; i < tree->child_count; i++) {
        const BwElement *child = tree->children[i];
        if (bw_element_is_node(child))
            give_ids(edit, child);
        else if (g_str_equal(child->name, "loose"))
            give_ids_in_tree(edit, child);
    }
}

static BwDocument *
format(BwDocument *document, GError **error)
{
    const BwElement *root = bw_document_root(document);
    g_autoptr(BwEdit) edit = bw_edit_new(document);

    for (guint i = 0; i < root->child_count; i++) {
        if (g_str_equal(root->children[i]->name, "tree"))
            give_ids_in_tree(edit, root->children[i]);
    }

    g_autoptr(BwDocument) identified = bw_edit_apply(edit, error);
    return identified ? bw_document_format(identified, error) : NULL;
}

static gboolean
is_ours(const BwDocument *document, BwDiagnostics *diagnostics)
{
    const BwElement *root = bw_document_root(document);

    if (g_str_equal(root->name, "brickwork") || bw_document_is_brick(document))
        return TRUE;
    if (bw_import_recognizes(document))
        bw_diagnostic_hint(bw_diagnose(diagnostics, BW_SEVERITY_WARNING, "foreign-format", root,
                                       bw_element_place(root),
                                       _("A BehaviorTree.CPP file is left as it is")),
                           _("“brickwork import” converts it."));
    else
        bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "foreign-format", root, bw_element_place(root),
                    _("The root element is “%s”, not “brickwork”"), root->name);
    return FALSE;
}

static void
format_file(const char *path, gboolean only_check, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);
    if (!document || !is_ours(document, diagnostics))
        return;

    g_autoptr(GError) error = NULL;
    g_autoptr(BwDocument) formatted = format(document, &error);
    if (!formatted) {
        bw_diagnose_file(diagnostics, "cannot-format", path, "%s", error->message);
        return;
    }

    const char *before = bw_document_text(document, NULL),
               *after = bw_document_text(formatted, NULL);
    gsize same = 0;
    while (before[same] && before[same] == after[same])
        same++;
    if (before[same] == after[same])
        return;

    if (only_check) {
        bw_diagnostic_hint(bw_diagnose(diagnostics, BW_SEVERITY_ERROR, "not-formatted", NULL,
                                       (BwPlace){ document, same }, _("The file is not formatted")),
                           _("“brickwork fmt” indents it, and gives each node an _id."));
        return;
    }
    g_autoptr(GBytes) bytes = bw_document_to_bytes(formatted, &error);
    if (!bytes || !bw_replace_file(path, bytes, &error))
        bw_diagnose_file(diagnostics, "cannot-format", path, "%s", error->message);
}

BwExit
bw_cli_fmt(char **argv)
{
    gboolean only_check = FALSE;
    const GOptionEntry entries[] = {
        { "check", 0, 0, G_OPTION_ARG_NONE, &only_check,
          N_("Change nothing, and fail if a file would change"), NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, BW_CLI_ANY_NUMBER);
    if (!paths)
        return BW_EXIT_USAGE;

    BwExit status = BW_EXIT_OK;
    for (char **path = paths; *path; path++) {
        g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
        format_file(*path, only_check, diagnostics);
        if (!bw_cli_report(diagnostics))
            status = BW_EXIT_FAILED;
    }
    return status;
}
