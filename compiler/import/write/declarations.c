/* The file as a whole: handles, variables, host nodes and trees. */
#include "import/link.h"
#include "import/write/write.h"

#include <string.h>

typedef struct {
    BtProject *project;
    BtXml *handles;
    GHashTable *handle_names;
    guint constants;
} Output;

static const char *
literal(Output *output, BtSlot *slot, const char *text)
{
    return bt_keep(output->project, bt_literal_to_port(text ? text : "", bt_slot_kind(slot)));
}

static void
open_typed(Output *output, BtXml *xml, const char *tag, const char *name, BtSlot *slot)
{
    const char *type = bt_slot_type_name(slot);

    bt_types_report(output->project->types, slot);
    if (bt_slot_kind(slot) == BT_HANDLE && g_hash_table_add(output->handle_names, (char *)type)) {
        bt_xml_open(output->handles, "handle", slot->element);
        bt_xml_attribute(output->handles, "name", type);
        bt_xml_close(output->handles);
    }
    bt_xml_open(xml, tag, slot->element);
    bt_xml_attribute(xml, "name", name);
    bt_xml_attribute(xml, "type", type);
}

/* Distinct values keep comparisons between constants as they were. */
static const char *
stand_in(Output *output, BtKey *constant)
{
    switch (bt_slot_kind(&constant->slot)) {
    case BT_INT:
    case BT_FLOAT:
        return bt_format(output->project, "%u", ++output->constants);
    case BT_STRING:
        return constant->slot.name;
    default:
        return NULL;
    }
}

static void
write_key(Output *output, BtXml *xml, BtTree *tree, BtKey *key)
{
    const char *initial = key->is_constant ? stand_in(output, key) : key->initial;
    gboolean is_output = key->is_output && !initial;
    const char *tag = !key->is_port ? "var" : is_output ? "out" : key->written ? "inout" : "in";

    open_typed(output, xml, tag, bt_key_name(output->project, tree, key), &key->slot);
    /* BehaviorTree.CPP lets a caller leave off any port. */
    if (key->is_port ? !is_output : initial != NULL)
        bt_xml_attribute(xml, key->is_port ? "default" : "value",
                         literal(output, &key->slot, initial));
    if (tree == output->project->globals)
        bt_xml_attribute(xml, "scope", "agent");
    bt_xml_attribute(xml, "doc",
                     key->is_constant ? "A constant of the host’s. This value is a stand-in."
                                      : key->doc);
    bt_xml_close(xml);
}

static void
add_line(GString *doc, const char *label, const char *text)
{
    if (text && *text)
        g_string_append_printf(doc, "%s%s%s%s", doc->len > 0 ? "\n" : "", label ? label : "",
                               label ? ": " : "", text);
}

static void
add_metadata(GString *doc, const BwElement *element)
{
    for (guint i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;

        add_line(doc, g_str_equal(name, "description") ? NULL : name, element->attributes[i].value);
    }
    add_line(doc, NULL, element->text);
    for (guint i = 0; i < element->child_count; i++)
        add_metadata(doc, element->children[i]);
}

/* `tree` and `model` may each be NULL. */
static void
write_doc(BtXml *xml, const BwElement *tree, const BtHost *model)
{
    g_autoptr(GString) doc = g_string_new(NULL);

    if (tree) {
        add_line(doc, NULL, bw_element_get(tree, "_description"));
        add_line(doc, NULL, tree->text);
    }
    if (model && model->is_model) {
        const BwElement *element = model->element;

        add_line(doc, NULL, bw_element_get(element, "description"));
        add_line(doc, NULL, element->text);
        for (guint i = 0; i < element->child_count; i++)
            if (g_str_equal(element->children[i]->name, "MetadataFields") ||
                g_str_equal(element->children[i]->name, "description"))
                add_metadata(doc, element->children[i]);
    }
    bt_xml_attribute(xml, "doc", doc->len > 0 ? doc->str : NULL);
}

static void
write_host(Output *output, BtXml *xml, BtHost *host)
{
    static const char *const tags[] = { [BT_IN] = "in", [BT_OUT] = "out", [BT_INOUT] = "inout" };
    gboolean is_condition = host->is_condition && !host->is_control, writes = FALSE;

    BT_EACH(BtPort, port, host->ports)
        writes |= port->direction != BT_IN;
    if (host->is_model)
        bt_xml_comments_before(xml, host->element);
    if (host->stubbed)
        bt_xml_comment(xml, "This stands in for a subtree that was not found.");
    bt_xml_open(xml,
                host->is_control          ? "control"
                : is_condition && !writes ? "condition"
                                          : "action",
                host->element);
    bt_xml_attribute(xml, "name", host->name);
    bt_xml_attribute(xml, "instant", is_condition && writes ? "true" : NULL);
    write_doc(xml, NULL, host);
    BT_EACH(BtPort, port, host->ports) {
        const char *fallback = port->fallback;

        if (fallback && bt_pointer(output->project, fallback, ""))
            fallback = NULL;
        open_typed(output, xml, tags[port->direction], port->name, &port->slot);
        if (port->direction != BT_OUT)
            bt_xml_attribute(xml, "default", literal(output, &port->slot, fallback));
        bt_xml_attribute(xml, "doc", port->doc);
        bt_xml_close(xml);
    }
    bt_xml_close(xml);
}

static void
write_tree(Output *output, BtXml *xml, BtTree *tree)
{
    BtProject *project = output->project;
    g_autoptr(BtXml) nodes = bt_xml_new(project, 2);
    BtWriter writer = { project, tree, nodes, NULL };

    /* The nodes come first, because some need variables of their own. */
    bt_write_node(&writer, tree->root);
    bt_xml_comments_before(xml, tree->element);
    bt_xml_open(xml, "tree", tree->element);
    bt_xml_attribute(xml, "name", tree->name);
    write_doc(xml, tree->element, tree->model);
    BT_EACH(BtKey, key, tree->keys)
        if (key->is_port)
            write_key(output, xml, tree, key);
    BT_EACH(BtKey, key, tree->keys)
        if (!key->is_port && !key->global)
            write_key(output, xml, tree, key);
    bt_xml_append(xml, nodes);
    bt_xml_close(xml);
}

/* The last two parts of the path: enough to know the file by, and the same on any machine. */
static void
write_source(BtXml *xml, const BtFile *file)
{
    g_autofree char *path = g_canonicalize_filename(bw_document_path(file->document), NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *parent = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *tail = g_build_filename(parent, name, NULL);

    bt_xml_comment(xml, bt_format(xml->project, "From %s", tail));
}

/* Comments that stand beside no tree or model that we write. */
static void
write_loose_comments(BtXml *xml, const BtFile *file)
{
    const BwElement *root = bw_document_root(file->document);

    for (guint i = 0; i < root->child_count; i++)
        if (!g_str_equal(root->children[i]->name, "BehaviorTree"))
            bt_xml_comments_before(xml, root->children[i]);
    bt_xml_comments_within(xml, root);
    bt_xml_comments_after_root(xml, root);
}

/* The first file's own trees come first, since those are what its author is looking for. */
static void
write_trees(Output *output, BtXml *xml, const BtFile *first)
{
    const BtFile *previous = first;

    BT_EACH(BtTree, tree, output->project->trees) {
        if (tree->file == first) {
            bt_xml_space(xml);
            write_tree(output, xml, tree);
        }
    }
    BT_EACH(BtTree, tree, output->project->trees) {
        if (tree->file == first)
            continue;
        bt_xml_space(xml);
        if (tree->file != previous)
            write_source(xml, tree->file);
        if (tree->file != previous && !tree->file->nearby)
            bt_xml_comments_before(xml, bw_document_root(tree->file->document));
        previous = tree->file;
        write_tree(output, xml, tree);
    }
}

static void
append_section(BtXml *xml, const BtXml *section)
{
    if (section->text->len == 0)
        return;
    if (section->text->str[0] != '\n')
        bt_xml_space(xml);
    bt_xml_append(xml, section);
}

static void
write_file(BtProject *project, BtXml *xml)
{
    const BtFile *first = g_ptr_array_index(project->files, 0);
    const BwElement *root = bw_document_root(first->document);
    g_autoptr(BtXml) handles = bt_xml_new(project, 1);
    g_autoptr(BtXml) variables = bt_xml_new(project, 1);
    g_autoptr(BtXml) hosts = bt_xml_new(project, 1);
    g_autoptr(BtXml) trees = bt_xml_new(project, 1);
    g_autoptr(BtXml) comments = bt_xml_new(project, 1);
    Output output = { project, handles, bt_table(project), 0 };

    write_trees(&output, trees, first);
    BT_EACH(BtKey, key, project->globals->keys)
        write_key(&output, variables, project->globals, key);
    BT_EACH(BtHost, host, project->hosts)
        if (host->name)
            write_host(&output, hosts, host);
    BT_EACH(BtFile, file, project->files)
        if (!file->nearby)
            write_loose_comments(comments, file);

    bt_xml_comments_before(xml, root);
    bt_xml_open(xml, "brickwork", root);
    bt_xml_attribute(xml, "format", "1");
    bt_xml_attribute(xml, "main", project->main ? project->main->name : NULL);
    append_section(xml, handles);
    append_section(xml, variables);
    append_section(xml, hosts);
    append_section(xml, trees);
    append_section(xml, comments);
    bt_xml_close(xml);
}

static guint
set_origins(BwElement *element, const GPtrArray *origins, guint next)
{
    bw_element_set_origin(element, bw_element_place(g_ptr_array_index(origins, next++)));
    for (guint i = 0; i < element->child_count; i++)
        next = set_origins(element->children[i], origins, next);
    return next;
}

BwDocument *
bt_write(BtProject *project, const char *path)
{
    const BtFile *first = g_ptr_array_index(project->files, 0);
    g_autoptr(BtXml) xml = bt_xml_new(project, 0);

    write_file(project, xml);
    if (xml->origins->len > BW_MAX_ELEMENTS || xml->text->len > BW_MAX_FILE_BYTES)
        bt_error(project, "import-limit", bw_document_root(first->document), NULL,
                 _("In our format this would be more than %d elements or 256 MiB"),
                 BW_MAX_ELEMENTS);
    if (project->failed)
        return NULL;

    BwDocument *document = bw_document_from_text(path, xml->text->str, project->diagnostics);

    if (!document)
        return NULL;
    BT_EACH(BtFile, file, project->files)
        bw_document_add_source(document, file->document);
    set_origins(bw_document_root(document), xml->origins, 0);
    return document;
}
