/* What the files of schema/modules declare: a table for each kind, such as "nodes of scene". */
#include "parts.h"

#include "document/diagnostics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gboolean
is(const BwElement *element, const char *tag)
{
    return g_str_equal(element->name, tag);
}

static void
append_doc(GString *text, const char *before, const BwElement *element)
{
    const char *doc = bw_element_get(element, "doc");

    g_string_append(text, doc ? before : "");
    append_text(text, doc);
}

/* A port, field or property, as in "`float speed = 1.5`: Metres a second." */
static void
append_member(GString *text, const BwElement *member)
{
    const char *type = bw_element_get(member, "type"), *first = bw_element_get(member, "default");
    const char *least = bw_element_get(member, "min"), *most = bw_element_get(member, "max");

    g_string_append_c(text, '`');
    if (is(member, "out") || is(member, "inout"))
        g_string_append_printf(text, "%s ", member->name);
    if (type)
        g_string_append_printf(text, "%s ", type);
    g_string_append(text, bw_element_get(member, "name"));
    if (first)
        g_string_append_printf(text, " = %s", *first ? first : "\"\"");
    g_string_append_c(text, '`');
    if (least)
        g_string_append_printf(text, most ? ", from %s" : ", at least %s", least);
    if (most)
        g_string_append_printf(text, least ? " to %s" : ", at most %s", most);
    append_doc(text, ": ", member);
}

/* A cell with the children that have one of the tags, each on a line. */
static void
append_members(GString *text, const BwElement *element, const char *const *tags)
{
    const char *joint = "";

    g_string_append(text, " | ");
    for (guint i = 0; i < element->child_count; i++) {
        if (g_strv_contains(tags, element->children[i]->name)) {
            g_string_append(text, joint);
            append_member(text, element->children[i]);
            joint = "<br>";
        }
    }
}

static void
append_node(GString *text, const BwElement *node)
{
    if (is(node, "function"))
        g_string_append_printf(text, " | Function → `%s`", bw_element_get(node, "returns"));
    else if (is(node, "action"))
        g_string_append(text, bw_element_get(node, "instant") ? " | Instant action" : " | Action");
    else
        g_string_append_printf(text, " | %c%s", g_ascii_toupper(node->name[0]), node->name + 1);
    append_members(text, node, (const char *const[]){ "in", "out", "inout", NULL });
}

static void
append_type(GString *text, const BwElement *type)
{
    if (bw_element_get(type, "extends"))
        g_string_append_printf(text, ", a `%s`", bw_element_get(type, "extends"));
    append_members(text, type, (const char *const[]){ "property", NULL });
}

static void
append_wired_type(GString *text, const BwElement *type)
{
    append_type(text, type);
    append_members(text, type, (const char *const[]){ "input", NULL });
    append_members(text, type, (const char *const[]){ "event", NULL });
}

static void
append_event(GString *text, const BwElement *event)
{
    append_members(text, event, (const char *const[]){ "in", NULL });
}

static void
append_variable(GString *text, const BwElement *variable)
{
    g_string_append_printf(text, " | `%s`", bw_element_get(variable, "type"));
}

static void
append_enum(GString *text, const BwElement *element)
{
    g_auto(GStrv) values = g_strsplit(bw_element_get(element, "values"), " ", -1);
    g_autofree char *joined = g_strjoinv("`, `", values);

    g_string_append_printf(text, " | `%s`", joined);
}

typedef struct {
    const char *name;
    const char *tags[6];
    const char *columns;
    void (*append_cells)(GString *text, const BwElement *element); /* Between name and help. */
} Table;

static void
add_table(GHashTable *parts, const char *module, const BwElement *root, const Table *table)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) rule = g_string_new("|---|");

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *element = root->children[i];

        if (!g_strv_contains(table->tags, element->name))
            continue;
        g_string_append_printf(rows, "| `%s`", bw_element_get(element, "name"));
        table->append_cells(rows, element);
        if (!is(element, "enum")) {
            g_string_append(rows, " | ");
            append_doc(rows, "", element);
        }
        g_string_append(rows, " |\n");
    }
    for (const char *bar = table->columns; (bar = strchr(bar, '|')); bar++)
        g_string_append(rule, "---|");
    if (rows->len > 0)
        g_hash_table_insert(
            parts, g_strdup_printf("%s of %s", table->name, module),
            g_strdup_printf("| %s |\n%s\n%s", table->columns, rule->str, rows->str));
}

static gboolean
has_wires(const BwElement *root)
{
    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *type = root->children[i];

        for (guint j = 0; j < type->child_count; j++) {
            if (is(type->children[j], "input") || is(type->children[j], "event"))
                return TRUE;
        }
    }
    return FALSE;
}

static void
add_module(GHashTable *parts, const char *folder, const char *module)
{
    static const Table tables[] = {
        { "nodes",
          { "action", "condition", "function", "control", "tree" },
          "Node | Kind | Ports | Meaning",
          append_node },
        { "events", { "event" }, "Event | Fields | Meaning", append_event },
        { "variables", { "var" }, "Variable | Type | Meaning", append_variable },
        { "enums", { "enum" }, "Enum | Values", append_enum },
    };
    static const Table types = { "types", { "type" }, "Type | Properties | Meaning", append_type };
    static const Table wired_types = {
        "types", { "type" }, "Type | Properties | Inputs | Events | Meaning", append_wired_type
    };
    g_autofree char *path = g_strdup_printf("%s/%s.xml", folder, module);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);

    if (!document) {
        bw_diagnostics_print(diagnostics, stderr);
        exit(EXIT_FAILURE);
    }

    const BwElement *root = bw_document_root(document);
    add_table(parts, module, root, has_wires(root) ? &wired_types : &types);
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        add_table(parts, module, root, &tables[i]);
}

void
add_module_parts(GHashTable *parts, const char *folder)
{
#define BW_MODULE(name) add_module(parts, folder, #name);
#include "modules/modules.def"
#undef BW_MODULE
    /* The part of the scene that has a file and a page of its own. */
    add_module(parts, folder, "space");
}
