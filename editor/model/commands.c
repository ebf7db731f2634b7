#include "model/catalog.h"
#include "model/declare.h"
#include "model/parts.h"
#include "model/steps.h"
#include "modules/modules.h"

#include <glib/gi18n-lib.h>

/* A port or a tree's variable is edited in the form of what holds it. */
static const BwElement *
form_owner(const BwElement *element)
{
    while (!bw_element_is_in_graph(element) && element->parent && element->parent->parent)
        element = element->parent;
    return element;
}

/* Has a state's transitions follow it to a new name, unless either name could mean another. */
static void
rename_targets(BwEdit *edit, const BwElement *state, const char *name)
{
    const char *old = bw_element_get(state, "name");
    g_autoptr(GPtrArray) states = bw_machine_states(bw_element_machine(state));
    g_autoptr(GPtrArray) transitions = bw_machine_transitions(bw_element_machine(state));

    BW_EACH(BwElement, other, states) {
        if (other != state &&
            (bw_element_says(other, "name", old) || bw_element_says(other, "name", name)))
            return;
    }
    BW_EACH(BwElement, transition, transitions) {
        const char *port = bw_element_get(transition, "_to") ? "_to" : "to";

        if (bw_element_says(transition, port, old))
            bw_edit_set_attribute(edit, transition, port, name);
    }
}

BwCommand *
bw_command_new_set(const BwElement *element, const char *attribute, const char *value)
{
    BwCommand *command = bw_command_new(form_owner(element));

    if (g_strcmp0(bw_element_get(element, attribute), value) == 0)
        return command;

    g_autoptr(BwEdit) edit = bw_edit_new(element->document);
    bw_edit_set_attribute(edit, element, attribute, value);

    /* The file's main tree stays its main tree under a new name. */
    const char *main_tree = bw_element_is_tree(element) && g_str_equal(attribute, "name")
                                ? bw_element_get(element->parent, "main")
                                : NULL;
    if (main_tree && value && g_strcmp0(main_tree, bw_element_get(element, "name")) == 0)
        bw_edit_set_attribute(edit, element->parent, "main", value);
    if (value && g_str_equal(attribute, "name") && bw_element_is_state(element))
        rename_targets(edit, element, value);
    bw_command_commit(command, edit);

    BwAddress address = bw_address_of(element);
    GString *key = g_string_new(attribute);
    for (guint i = 0; i < address.depth; i++)
        g_string_append_printf(key, " %u", address.steps[i]);
    command->merge_key = g_string_free(key, FALSE);
    return command;
}

/* Both are canonical. */
static char *
relative_path(const char *folder, const char *target)
{
    g_auto(GStrv) from = g_strsplit(g_str_equal(folder, "/") ? "" : folder + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(target + 1, "/", -1);
    GString *path = g_string_new(NULL);
    guint shared = 0;

    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    for (guint i = shared; from[i]; i++)
        g_string_append(path, "../");
    for (guint i = shared; to[i]; i++)
        g_string_append_printf(path, "%s%s", i > shared ? "/" : "", to[i]);
    return g_string_free(path, FALSE);
}

static char *
folder_of(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_path_get_dirname(absolute);
}

/* The attribute that holds a path, or NULL. */
static const char *
path_attribute(const BwElement *element)
{
    const char *tag = element->name;
    const char *property =
        bw_element_get(element, g_str_equal(tag, "override") ? "property" : "name");

    if (g_str_equal(tag, "import") || g_str_equal(tag, "uses"))
        return "href";
    if (g_str_equal(tag, "switch"))
        return "brick";
    if (g_str_equal(tag, "block") || g_str_equal(tag, "surface"))
        return "texture";
    if ((g_str_equal(tag, "property") || g_str_equal(tag, "override")) && property &&
        (g_str_equal(property, "mesh") || g_str_equal(property, "texture")))
        return "value";
    return NULL;
}

static void
relocate(BwEdit *edit, const BwElement *element, const char *from, const char *to)
{
    const char *attribute = path_attribute(element);
    const char *path = attribute ? bw_element_get(element, attribute) : NULL;

    if (path && *path && !g_path_is_absolute(path) && !g_str_has_prefix(path, BW_MODULE_PREFIX)) {
        g_autofree char *target = g_canonicalize_filename(path, from);
        g_autofree char *moved = relative_path(to, target);

        bw_edit_set_attribute(edit, element, attribute, moved);
    }
    for (guint i = 0; i < element->child_count && !bw_element_is_tree(element); i++)
        relocate(edit, element->children[i], from, to);
}

BwCommand *
bw_command_new_relocate(BwDocument *document, const char *path)
{
    const BwElement *root = bw_document_root(document);
    BwCommand *command = bw_command_new(root);
    g_autofree char *from = folder_of(bw_document_path(document));
    g_autofree char *to = folder_of(path);
    g_autoptr(BwEdit) edit = bw_edit_new(document);

    if (g_str_equal(from, to))
        return command;
    relocate(edit, root, from, to);
    bw_command_commit(command, edit);
    return command;
}

static gboolean
name_is_taken(const BwUnit *unit, const BwElement *parent, const char *name)
{
    for (guint i = 0; i < parent->child_count; i++) {
        if (g_strcmp0(bw_element_get(parent->children[i], "name"), name) == 0)
            return TRUE;
    }
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (g_strcmp0(declaration->name, name) == 0)
            return TRUE;
    }
    return FALSE;
}

/* After the last of its own kind, or else ahead of the trees, tests and nodes. */
static guint
declaration_index(const BwElement *parent, const char *tag)
{
    guint index = parent->child_count;

    for (guint i = parent->child_count; i-- > 0;) {
        const BwElement *child = parent->children[i];

        if (g_str_equal(child->name, tag) &&
            (!parent->parent || bw_element_is_tree(parent) || g_str_equal(tag, "state")))
            return i + 1;
        if (bw_element_is_tree(child) || bw_element_is_loose(child) ||
            bw_element_is_in_graph(child) || g_str_equal(child->name, "test") ||
            g_str_equal(child->name, "state"))
            index = i;
    }
    return index;
}

BwCommand *
bw_command_new_declare(const BwUnit *unit, const BwElement *parent, const char *tag)
{
    const char *attributes;
    const char *stem = bw_declaration_starter(tag, &attributes);

    g_autofree char *name = g_strdup(stem);
    for (guint number = 2; name && name_is_taken(unit, parent, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, number);
    }

    g_autofree char *xml = name ? g_strdup_printf("<%s name=\"%s\"%s/>", tag, name, attributes)
                                : g_strdup_printf("<%s%s/>", tag, attributes);
    BwSteps steps = { .command = bw_command_new(parent) };
    BwAddress address = bw_address_of(parent);
    BwAddress added = bw_steps_insert(&steps, &address, declaration_index(parent, tag), xml, 1);

    if (!parent->parent)
        steps.command->focus = added;
    return steps.command;
}
