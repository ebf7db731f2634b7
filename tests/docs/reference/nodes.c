/* The built-in nodes: an index, and for each the head of its entry. Its rule follows by hand. */
#include "parts.h"

#include "nodes/kinds.h"

static const char *
what_it_takes(BwParamKind kind)
{
    switch (kind) {
    case BW_PARAM_TEST:
        return "A test";
    case BW_PARAM_EXPRESSION:
        return "An expression";
    case BW_PARAM_CODE:
        return "Code";
    case BW_PARAM_SECONDS:
        return "Seconds";
    case BW_PARAM_COUNT:
        return "A count";
    case BW_PARAM_TEXT:
        return "A `string`";
    case BW_PARAM_CHOICE:
        return "";
    case BW_PARAM_VALUE:
        return "A value";
    case BW_PARAM_VARIABLE:
        return "A `{variable}`";
    case BW_PARAM_NAME:
        return "A name";
    case BW_PARAM_EVENT:
        return "An event";
    case BW_PARAM_TREE:
        return "A `tree`";
    }
    g_assert_not_reached();
}

static void
append_param(GString *text, const BwParam *param)
{
    g_string_append_printf(text, "| `%s` | %s", param->name, what_it_takes(param->kind));
    for (guint i = 0; param->choices && param->choices[i]; i++) {
        const gboolean is_first = i == 0 && param->kind == BW_PARAM_CHOICE;
        const char *joint = param->choices[i + 1] ? ", " : " or ";

        g_string_append_printf(text, "%s`%s`", is_first ? "" : joint, param->choices[i]);
    }
    if (param->required || !param->choices)
        g_string_append(text, param->required ? " | Required | " : " | Optional | ");
    else
        g_string_append_printf(text, " | `%s` | ", param->choices[0]);
    append_text(text, param->help);
    g_string_append(text, " |\n");
}

static char *
entry_of(const BwNodeKind *kind)
{
    GString *text = g_string_new(NULL);
    const BwParam *param = bw_node_kind_params(kind);

    g_string_append_printf(text, "### %s\n\n", kind->tag);
    append_text(text, kind->help);
    if (kind->max_children == BW_MANY)
        g_string_append_printf(text, " Children: %u or more.", kind->min_children);
    else if (kind->max_children > kind->min_children)
        g_string_append_printf(text, " Children: %u to %u.", kind->min_children,
                               kind->max_children);
    else if (kind->max_children > 0)
        g_string_append_printf(text, " Children: %u.", kind->max_children);
    g_string_append_c(text, '\n');

    if (param->name)
        g_string_append(text, "\n| Port | Takes | Default | Meaning |\n|---|---|---|---|\n");
    for (; param->name; param++)
        append_param(text, param);
    return g_string_free(text, FALSE);
}

static char *
index_of_nodes(void)
{
    static const char *const families[] = {
        [BW_FAMILY_COMPOSITE] = "Composites",
        [BW_FAMILY_DECORATOR] = "Decorators",
        [BW_FAMILY_ACTION] = "Actions",
        [BW_FAMILY_CONDITION] = "Conditions",
    };
    GString *text = g_string_new("| Family | Nodes |\n|---|---|\n");
    const BwNodeKind *kind;

    for (BwFamily family = 0; family < G_N_ELEMENTS(families); family++) {
        const char *joint = "";

        g_string_append_printf(text, "| %s | ", families[family]);
        for (guint i = 0; (kind = bw_node_kind_at(i)); i++) {
            g_autofree char *anchor = g_ascii_strdown(kind->tag, -1);

            if (kind->family == family) {
                g_string_append_printf(text, "%s[%s](#%s)", joint, kind->tag, anchor);
                joint = ", ";
            }
        }
        g_string_append(text, " |\n");
    }
    return g_string_free(text, FALSE);
}

void
add_node_parts(GHashTable *parts)
{
    const BwNodeKind *kind;

    g_hash_table_insert(parts, g_strdup("index of nodes"), index_of_nodes());
    for (guint i = 0; (kind = bw_node_kind_at(i)); i++)
        g_hash_table_insert(parts, g_strdup(kind->tag), entry_of(kind));
}
