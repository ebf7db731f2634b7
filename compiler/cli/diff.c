#include "cli.h"
#include "graph/graph.h"
#include "import/import.h"
#include "language/language.h"

#include <json-glib/json-glib.h>

static BwDocument *
load(const char *path, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);

    return document && bw_import_recognizes(document) ? bw_import_convert(&document, 1, diagnostics)
                                                      : g_steal_pointer(&document);
}

static const BwElement *
latest(const BwDifference *difference)
{
    return difference->after ? difference->after : difference->before;
}

static guint
line_of(const BwElement *element)
{
    guint line, column;

    bw_place_locate(bw_element_place(element), &line, &column);
    return line;
}

static guint
count_implied(const BwDiff *diff, const BwElement *element)
{
    guint count = 0;

    for (guint i = 0; i < element->child_count; i++) {
        const BwDifference *inner = g_hash_table_lookup(diff->by_element, element->children[i]);

        if (inner && bw_difference_is_implied(diff, inner))
            count += 1 + count_implied(diff, element->children[i]);
    }
    return count;
}

static void
print_text(const BwDiff *diff)
{
    BW_EACH(BwDifference, difference, diff->differences) {
        if (bw_difference_is_implied(diff, difference))
            continue;

        const BwElement *element = latest(difference);
        const guint inside = count_implied(diff, element);
        g_autofree char *name = bw_describe_element(element);
        g_autofree char *path =
            g_filename_display_name(bw_document_path(bw_element_place(element).document));
        bw_cli_print_line(g_strdup_printf("%s:%u: %s: %s", path, line_of(element),
                                          bw_difference_verb(difference), name));
        BW_EACH(char, detail, difference->details)
            bw_cli_print_line(g_strconcat("    ", detail, NULL));
        if (inside > 0)
            g_print(g_dngettext(GETTEXT_PACKAGE, "    with %u element inside\n",
                                "    with %u elements inside\n", inside),
                    inside);
    }
}

static void
print_json(const BwDiff *diff)
{
    static const char *const kinds[] = { "added", "removed", "moved", "changed" };
    g_autoptr(JsonNode) root = json_node_new(JSON_NODE_ARRAY);

    json_node_take_array(root, json_array_new());
    BW_EACH(BwDifference, difference, diff->differences) {
        JsonObject *object = json_object_new();
        JsonArray *verbs = json_array_new(), *details = json_array_new();

        for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
            if (difference->kinds & 1U << i)
                json_array_add_string_element(verbs, kinds[i]);
        }
        BW_EACH(char, detail, difference->details)
            json_array_add_string_element(details, detail);
        json_object_set_array_member(object, "kinds", verbs);
        json_object_set_string_member(object, "tag", latest(difference)->name);
        json_object_set_string_member(object, "id", bw_element_get(latest(difference), "_id"));
        json_object_set_int_member(object, "old_line",
                                   difference->before ? line_of(difference->before) : 0);
        json_object_set_int_member(object, "new_line",
                                   difference->after ? line_of(difference->after) : 0);
        json_object_set_array_member(object, "details", details);
        json_array_add_object_element(json_node_get_array(root), object);
    }

    g_autofree char *text = json_to_string(root, TRUE);
    (void)puts(text);
}

static BwDiff *
compare_in_english(BwDocument *before, BwDocument *after)
{
    BW_ENGLISH_IN_THIS_SCOPE;

    return bw_diff_new(before, after);
}

static BwExit
draw(BwDocument *before, BwDocument *after, const char *output, const char *format)
{
    g_autoptr(BwDiff) diff = compare_in_english(before, after);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) picture = bw_graph_diff(diff, after, format, &error);

    if (!picture)
        return bw_cli_fail("%s", error->message);
    return bw_cli_write(output, picture) ? BW_EXIT_OK : BW_EXIT_FAILED;
}

BwExit
bw_cli_diff(char **argv)
{
    g_autofree char *output = NULL;
    gboolean json = FALSE, saves = FALSE;
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          N_("Also draw the differences here: .svg, .png, .pdf or .dot"), N_("OUT.svg") },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("List them as JSON"), NULL },
        { "saves", 0, 0, G_OPTION_ARG_NONE, &saves,
          N_("Tell what would not go on if saves of OLD were loaded into NEW"), NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 2, 2);
    g_autofree char *format = paths && output ? bw_cli_picture_format(output) : NULL;
    if (!paths || (output && !format))
        return BW_EXIT_USAGE;
    if (saves)
        return output ? bw_cli_usage(_("--saves draws no picture"))
                      : bw_cli_diff_saves(paths[0], paths[1], json);

    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) before = load(paths[0], diagnostics);
    g_autoptr(BwDocument) after = load(paths[1], diagnostics);
    g_ptr_array_add(inputs, paths[0]);
    g_ptr_array_add(inputs, paths[1]);
    if (!bw_cli_report(diagnostics) || !before || !after ||
        (output && !bw_cli_spares_inputs(output, inputs)))
        return BW_EXIT_FAILED;

    g_autoptr(BwDiff) diff = bw_diff_new(before, after);
    if (g_strcmp0(output, "-") != 0)
        (json ? print_json : print_text)(diff);
    return output ? draw(before, after, output, format) : BW_EXIT_OK;
}
