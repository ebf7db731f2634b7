#include "import/project.h"

#include "import/read/nearby.h"

#include <string.h>

BtProject *
bt_project_new(BwDiagnostics *diagnostics)
{
    BtProject *project = g_new0(BtProject, 1);

    project->diagnostics = diagnostics;
    project->budget = BW_MAX_ELEMENTS + 1;
    project->types = bt_types_new(diagnostics);
    project->nearby = bt_nearby_new();
    project->strings = g_string_chunk_new(4096);
    project->blocks = g_ptr_array_new_with_free_func(g_free);
    project->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    project->tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    project->files = bt_list(project);
    project->trees = bt_list(project);
    project->trees_by_id = bt_table(project);
    project->order = bt_list(project);
    project->hosts = bt_list(project);
    project->models = bt_table(project);
    project->subtree_models = bt_table(project);
    project->leaves = bt_table(project);
    project->controls = bt_table(project);
    project->host_calls = bt_list(project);
    project->globals = bt_tree_new(project, NULL, NULL);
    project->ignored = bt_table(project);
    return project;
}

void
bt_project_free(BtProject *project)
{
    BT_EACH(BtFile, file, project->files)
        bw_document_unref(file->document);
    bt_types_free(project->types);
    bt_nearby_free(project->nearby);
    g_ptr_array_unref(project->tables);
    g_ptr_array_unref(project->lists);
    g_ptr_array_unref(project->blocks);
    g_string_chunk_free(project->strings);
    g_free(project);
}

void *
bt_keep(BtProject *project, void *block)
{
    g_ptr_array_add(project->blocks, block);
    return block;
}

GPtrArray *
bt_list(BtProject *project)
{
    GPtrArray *list = g_ptr_array_new();

    g_ptr_array_add(project->lists, list);
    return list;
}

GHashTable *
bt_table(BtProject *project)
{
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);

    g_ptr_array_add(project->tables, table);
    return table;
}

const char *
bt_format(BtProject *project, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(project->strings, text);
}

const char *
bt_trim(BtProject *project, const char *text)
{
    return g_strstrip(g_string_chunk_insert(project->strings, text));
}

const char *
bt_get(BtProject *project, const BwElement *element, const char *attribute)
{
    const char *value = bw_element_get(element, attribute);

    value = value ? bt_trim(project, value) : "";
    return *value ? value : NULL;
}

static BwDiagnostic *
report(BtProject *project, BwSeverity severity, const char *code, const BwElement *element,
       const char *name, const char *message)
{
    const BwAttribute *attribute = name ? bw_element_attribute(element, name) : NULL;
    BwPlace place =
        attribute ? bw_attribute_place(element, attribute, -1) : bw_element_place(element);

    return bw_diagnose(project->diagnostics, severity, code, element, place, "%s", message);
}

BwDiagnostic *
bt_error(BtProject *project, const char *code, const BwElement *element, const char *attribute,
         const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    project->failed = TRUE;
    return report(project, BW_SEVERITY_ERROR, code, element, attribute, message);
}

BwDiagnostic *
bt_warn(BtProject *project, const char *code, const BwElement *element, const char *attribute,
        const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return report(project, BW_SEVERITY_WARNING, code, element, attribute, message);
}

void
bt_warn_of_comma(BtProject *project, const BwElement *element, const char *attribute,
                 const BtSlot *slot, const char *text)
{
    const BtKind kind = slot->declared;

    if (kind != BT_STRING && kind != BT_STRINGS && kind != BT_HANDLE && strchr(text, ',') &&
        bt_literal_has_decimal_comma(text))
        bw_diagnostic_hint(bt_warn(project, "import-type", element, attribute,
                                   _("“%s” has a comma, and so is not read as a number"), text),
                           "%s", _("Numbers take a decimal point, and no comma"));
}

void
bt_ignore_attribute(BtProject *project, const BwElement *element, const char *attribute)
{
    if (g_hash_table_add(project->ignored, (char *)attribute))
        bt_warn(project, "import-ignored", element, attribute,
                _("BehaviorTree.CPP ignores the attribute “%s”, so it is left out wherever it "
                  "stands like this"),
                attribute);
}

void
bt_ignore_element(BtProject *project, const BwElement *element)
{
    if (g_hash_table_add(project->ignored, (char *)bt_format(project, "<%s", element->name)))
        bt_warn(project, "import-ignored", element, NULL,
                _("BehaviorTree.CPP ignores the element “%s”, so it is left out wherever it "
                  "stands like this"),
                element->name);
}

gboolean
bt_spend(BtProject *project, const char *name, const char *value, const BwElement *element)
{
    if (project->budget == 0)
        return FALSE;

    /* Long names count for more, so that the budget also bounds the text. */
    gsize cost = 1 + (strlen(name) + strlen(value)) / 128;

    project->budget -= MIN(cost, project->budget);
    if (project->budget == 0)
        bt_error(project, "import-limit", element, NULL,
                 _("Shared blackboards and defaults would add more than %d ports to the nodes"),
                 BW_MAX_ELEMENTS);
    return project->budget > 0;
}

gboolean
bt_names_has(const BtNames *names, const char *name)
{
    return names->taken && g_hash_table_contains(names->taken, name);
}

const char *
bt_names_take(BtProject *project, BtNames *names, const char *wish)
{
    const char *name = wish;

    if (!names->taken)
        names->taken = bt_table(project);
    while (bt_names_has(names, name)) {
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(names->taken, wish));

        name = bt_format(project, "%s_%u", wish, number);
        g_hash_table_insert(names->taken, (char *)wish, GUINT_TO_POINTER(number + 1));
    }
    g_hash_table_insert(names->taken, (char *)name, GUINT_TO_POINTER(2));
    return name;
}

const char *
bt_attribute_name(BtProject *project, const char *name)
{
    if (bt_is_xml_name(name))
        return name;

    GString *plain = g_string_new(NULL);

    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);

        if (g_ascii_isalnum(*at) || (c >= 0xc0 && g_unichar_isalpha(c)))
            g_string_append_unichar(plain, c);
        else if (plain->len > 0)
            g_string_append_c(plain, '_');
    }
    if (!bt_is_xml_name(plain->str))
        g_string_prepend(plain, "key_");
    return bt_keep(project, g_string_free(plain, FALSE));
}

BtTree *
bt_tree_new(BtProject *project, const BtFile *file, const BwElement *element)
{
    BtTree *tree = bt_new(project, BtTree, 1);

    tree->file = file;
    tree->element = element;
    tree->keys = bt_list(project);
    tree->keys_by_name = bt_table(project);
    tree->calls = bt_list(project);
    return tree;
}

BtKey *
bt_key_add(BtProject *project, BtTree *tree, const char *wish, const BwElement *element)
{
    BtKey *key = bt_new(project, BtKey, 1);

    key->slot.name = wish;
    key->slot.element = element;
    g_ptr_array_add(tree->keys, key);
    return key;
}

BtKey *
bt_key(BtProject *project, BtTree *tree, const char *name, const BwElement *element)
{
    BtKey *key = g_hash_table_lookup(tree->keys_by_name, name);

    if (key)
        return key;
    key = bt_key_add(project, tree, name, element);
    g_hash_table_insert(tree->keys_by_name, (char *)name, key);
    if (name[0] == '@' && name[1] && tree != project->globals) {
        key->global = bt_key(project, project->globals, name + 1, element);
        bt_types_unify(project->types, &key->slot, &key->global->slot, element);
    }
    return key;
}

const char *
bt_pointer(BtProject *project, const char *text, const char *port)
{
    text += strspn(text, " \t\r\n");
    if (g_str_has_prefix(text, "${"))
        text++;
    if (*text != '{')
        return NULL;

    /* Braces and quotes inside show JSON or a template, which nobody means as an entry. */
    gsize length = strcspn(text + 1, "{}\"");
    const char *end = text + 1 + length;

    if (*end != '}' || end[1 + strspn(end + 1, " \t\r\n")])
        return NULL;

    const char *name =
        g_strstrip(g_string_chunk_insert_len(project->strings, text + 1, (gssize)length));

    if (g_str_equal(name, "="))
        return port;
    return *name ? name : NULL;
}

BtValue
bt_value(BtProject *project, BtTree *tree, const char *text, const char *port,
         const BwElement *element)
{
    const char *name = text ? bt_pointer(project, text, port) : NULL;

    if (!name)
        return (BtValue){ .text = text };

    BtKey *key = bt_key(project, tree, name, element);

    key->bound = TRUE;
    return (BtValue){ .key = key };
}

BtArgument *
bt_node_add_argument(BtProject *project, BtNode *node, BtValue value)
{
    BtArgument *argument = bt_new(project, BtArgument, 1);

    argument->value = value;
    if (!node->arguments)
        node->arguments = bt_list(project);
    g_ptr_array_add(node->arguments, argument);
    return argument;
}
