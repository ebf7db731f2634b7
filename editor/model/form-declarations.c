/* The form of a declaration, with those of its ports, variables and state. */
#include "check/expression.h"
#include "model/form-private.h"
#include "model/parts.h"
#include "modules/modules.h"

#include <glib/gi18n-lib.h>

/* Bounds the search for files to import, which may start in a folder of any size. */
#define MOST_ENTRIES 2000

#define TAGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const input_parts[] = { "in", NULL };
static const char *const host_parts[] = { "in", "out", "inout", "state", NULL };
static const char *const tree_parts[] = { "var", "in", "out", "inout", NULL };
static const char *const type_parts[] = { "property", "event", "input", NULL };
static const char *const event_tree_parts[] = { "var", NULL };

static const struct {
    const char *tag, *noun, *help;
    const char *const *parts;
} declarations[] = {
    { "tree", N_("Tree"), N_("Other trees can use it as a node."), tree_parts },
    { "action", N_("Action"), N_("Something that the game does when a tree asks."), host_parts },
    { "condition", N_("Condition"), N_("A question that the game answers."), input_parts },
    { "control", N_("Control"), N_("A node whose children the game picks from."), host_parts },
    { "function", N_("Function"), N_("A value that the game works out."), input_parts },
    { "event", N_("Event"), N_("A message with typed fields."), input_parts },
    { "var", N_("Variable"), N_("Trees read it in expressions, and Script writes it."), NULL },
    { "enum", N_("Enum"), N_("A type with a fixed list of values."), NULL },
    { "handle", N_("Handle"), N_("A type that only the game can look into."), NULL },
    { "type", N_("Entity Type"), N_("Something that can be placed in a level."), type_parts },
    { "import", N_("Import"), N_("This file sees all that the other declares."), NULL },
    { "test", N_("Test"), N_("The command “brickwork test” runs it."), NULL },
    { "in", N_("Input"), NULL, NULL },
    { "out", N_("Output"), NULL, NULL },
    { "inout", N_("In/Out"), NULL, NULL },
    { "state", N_("State"), NULL, NULL },
    { "property", N_("Property"), NULL, NULL },
    { "input", N_("Input"), NULL, NULL },
};

static int
find_declaration(const char *tag)
{
    for (guint i = 0; i < G_N_ELEMENTS(declarations); i++) {
        if (g_str_equal(declarations[i].tag, tag))
            return (int)i;
    }
    return -1;
}

static gboolean
is_a(const BwElement *element, const char *tag)
{
    return g_str_equal(element->name, tag);
}

const char *
bw_part_add_label(const BwElement *owner, const char *tag)
{
    if (g_str_equal(tag, "var"))
        return _("Add _Variable");
    if (g_str_equal(tag, "property"))
        return _("Add _Property");
    if (g_str_equal(tag, "event"))
        return _("Add _Event");
    if (g_str_equal(tag, "input"))
        return _("Add _Input");
    if (g_str_equal(tag, "state"))
        return _("Add St_ate");
    if (g_str_equal(tag, "in"))
        return is_a(owner, "event") ? _("Add F_ield") : _("Add _Input");
    return g_str_equal(tag, "out") ? _("Add O_utput") : _("Add I_n/Out");
}

const char *
bw_declaration_noun(const char *tag)
{
    int row = find_declaration(tag);

    return row >= 0 ? _(declarations[row].noun) : tag;
}

/* Adds the drop-down of types, and returns the type that it names, or NULL. */
static const BwType *
add_type(BwForm *form, BwUnit *unit, const BwElement *element, const char *attribute,
         const char *label)
{
    BwField *field = bw_form_add(form, unit, BW_FIELD_SETTING, element, attribute, label);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autofree char *value = bw_trimmed(bw_field_value(field));
    const BwType *named = NULL;

    for (int kind = 0; kind <= BW_TYPE_TREE; kind++)
        g_ptr_array_add(types, (gpointer)bw_unit_type(unit, (bw_type_kind)kind));
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == BW_DECLARED_TYPE)
            g_ptr_array_add(types, (gpointer)declaration->type);
    }

    /* There is a list of each, and of each list on the way to the chosen type. */
    for (guint i = 0; i < types->len; i++) {
        const BwType *type = types->pdata[i];

        bw_field_offer(field, type->name);
        if (g_str_equal(type->name, value))
            named = type;
        if (!type->element || (g_str_has_prefix(value, type->name) && types->len < MOST_ENTRIES))
            g_ptr_array_add(types, (gpointer)bw_unit_list_of(unit, type));
    }
    field->required = TRUE;
    if (!*value)
        bw_field_set_absence(field, TRUE, NULL);
    return named;
}

static void
add_variable(BwForm *form, BwUnit *unit, const BwElement *element)
{
    const BwType *type = add_type(form, unit, element, "type", _("Type"));
    gboolean is_port = !is_a(element, "var") && !is_a(element, "state");

    if (is_a(element, "out") && !bw_element_get(element, "default"))
        return;

    BwField *field =
        bw_form_add(form, unit, BW_FIELD_INITIAL, element, is_port ? "default" : "value",
                    is_port ? _("Default") : _("Value"));
    bw_field_set_type(field, type);

    const char *zero = field->input->is_list ? "" : bw_input_zero(field->input);
    bw_field_set_absence(field, FALSE, is_port || !*zero ? NULL : zero);
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The .xml files in the document's folder and below it, nearest first. */
static void
list_sources(GPtrArray *paths, const char *own)
{
    g_autofree char *top = g_path_get_dirname(own);
    g_autofree char *own_name = g_path_get_basename(own);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    guint seen = 0;

    g_ptr_array_add(folders, g_strdup(""));
    for (guint i = 0; i < folders->len && seen < MOST_ENTRIES; i++) {
        g_autofree char *folder = g_build_filename(top, folders->pdata[i], NULL);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

        for (const char *name;
             listing && seen++ < MOST_ENTRIES && (name = g_dir_read_name(listing));) {
            g_autofree char *path = g_strconcat(folders->pdata[i], name, NULL);
            g_autofree char *whole = g_build_filename(folder, name, NULL);

            if (*name == '.' || !g_utf8_validate(name, -1, NULL) || g_str_equal(path, own_name))
                continue;
            if (g_str_has_suffix(name, ".xml"))
                g_ptr_array_add(paths, g_steal_pointer(&path));
            else if (g_file_test(whole, G_FILE_TEST_IS_DIR) &&
                     !g_file_test(whole, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_strconcat(path, "/", NULL));
        }
    }
    g_ptr_array_sort(paths, compare_paths);
}

static void
add_flag(BwForm *form, BwUnit *unit, const BwElement *element, const char *attribute,
         const char *label, const char *help)
{
    BwField *field = bw_form_add(form, unit, BW_FIELD_SETTING, element, attribute, label);

    bw_field_set_flag(field, g_str_equal(attribute, "enabled"));
    field->help = help;
}

static void
add_tree_settings(BwForm *form, BwUnit *unit, const BwElement *tree)
{
    BwField *on = bw_form_add(form, unit, BW_FIELD_SETTING, tree, "on", _("On Event"));

    bw_field_offer_declared(on, BW_DECLARED_EVENT, FALSE);
    bw_field_set_absence(on, FALSE, NULL);
    if (bw_element_get(tree, "on")) {
        form->help = _("It is ticked once for each such event that its agent gets.");
        form->parts = event_tree_parts;
    }
    if (bw_element_get(tree, "on") || bw_element_get(tree, "enabled"))
        add_flag(form, unit, tree, "enabled", _("Enabled"),
                 _("If this is off, it waits for an Enable node."));
    add_flag(form, unit, tree, "concurrent", _("Concurrent"),
             _("Its agents may tick on several threads, and write nothing that they share."));
}

static void
add_type_settings(BwForm *form, BwUnit *unit, const BwElement *type)
{
    BwField *base = bw_form_add(form, unit, BW_FIELD_SETTING, type, "extends", _("Extends"));
    BwField *tree = bw_form_add(form, unit, BW_FIELD_SETTING, type, "tree", _("Tree"));

    bw_field_offer(base, NULL);
    BW_EACH(BwEntityType, other, bw_unit_entity_types(unit)) {
        if (*other->name && other->element != type)
            bw_field_offer(base, bw_element_says(type, "name", other->name) ? other->symbol
                                                                            : other->name);
    }
    bw_field_set_absence(base, FALSE, NULL);
    base->help = _("It has all the properties, events and inputs of that type.");
    bw_field_offer_declared(tree, BW_DECLARED_TREE, FALSE);
    bw_field_set_absence(tree, FALSE, NULL);
    tree->help = _("What each entity of this type runs.");
}

/* The type that the base gives a property of this name, or NULL. */
static const BwType *
inherited_type(const BwUnit *unit, const BwElement *property)
{
    const char *name = bw_element_get(property, "name");

    BW_EACH(BwEntityType, type, bw_unit_entity_types(unit)) {
        const BwEntityType *base = type->base ? type->base : bw_unit_folder_type(unit);
        const gint position =
            type->element == property->parent && name ? bw_entity_type_find(base, name) : -1;

        if (position >= 0)
            return ((BwProperty *)base->properties->pdata[position])->type;
    }
    return NULL;
}

static void
add_property(BwForm *form, BwUnit *unit, const BwElement *element)
{
    const BwType *type = bw_element_get(element, "type") ? NULL : inherited_type(unit, element);

    type = type ? type : add_type(form, unit, element, "type", _("Type"));

    BwField *initial = bw_form_add(form, unit, BW_FIELD_INITIAL, element, "default", _("Default"));
    bw_field_set_type(initial, type);
    bw_field_set_absence(initial, FALSE, NULL);
    if (type && (type->kind == BW_TYPE_INT || type->kind == BW_TYPE_FLOAT)) {
        bw_field_set_type(bw_form_add(form, unit, BW_FIELD_INITIAL, element, "min", _("Least")),
                          type);
        bw_field_set_type(bw_form_add(form, unit, BW_FIELD_INITIAL, element, "max", _("Most")),
                          type);
    } else if (type && (type->kind == BW_TYPE_VEC3 || type->kind == BW_TYPE_STRING)) {
        bw_field_set_choices(
            bw_form_add(form, unit, BW_FIELD_SETTING, element, "look", _("Shown As")),
            type->kind == BW_TYPE_VEC3 ? TAGS("plain", "color") : TAGS("plain", "mesh", "texture"));
    }
}

static void
add_settings(BwForm *form, BwUnit *unit, const BwElement *element)
{
    if (is_a(element, "var")) {
        BwField *scope = bw_form_add(form, unit, BW_FIELD_SETTING, element, "scope", _("Scope"));

        bw_field_set_choices(scope, TAGS("agent", "group", "world"));
        scope->help = _("There is one for each agent, one for each group, or one in all.");
    }
    if (is_a(element, "enum")) {
        BwField *values = bw_form_add(form, unit, BW_FIELD_NAME, element, "values", _("Values"));

        values->input->is_list = values->input->is_names = TRUE;
        values->required = values->keeps_empty = TRUE;
    }
    if (is_a(element, "function"))
        add_type(form, unit, element, "returns", _("Returns"));
    if (is_a(element, "action"))
        add_flag(form, unit, element, "instant", _("Instant"),
                 _("It always finishes in the tick that starts it."));
    if (g_strv_contains(TAGS("action", "condition", "function", "control"), element->name))
        add_flag(form, unit, element, "concurrent", _("Concurrent"),
                 _("The game lets several threads call it at once."));
    if (is_a(element, "tree"))
        add_tree_settings(form, unit, element);
    if (is_a(element, "type"))
        add_type_settings(form, unit, element);
}

static void
add_fields(BwForm *form, BwUnit *unit, const BwElement *element)
{
    gboolean is_top = !element->parent->parent, is_import = is_a(element, "import");
    BwField *name = bw_form_add(form, unit, BW_FIELD_NAME, element, is_import ? "href" : "name",
                                is_import ? _("File") : _("Name"));

    name->required = name->keeps_empty = TRUE;
    if (is_import) {
        name->help = _("A path from this file's folder, or a module such as brickwork:scene.");
        list_sources(name->words, bw_document_path(element->document));
#define BW_MODULE(module) g_ptr_array_add(name->words, g_strdup(BW_MODULE_PREFIX #module));
#include "modules/modules.def"
#undef BW_MODULE
    }
    if (is_a(element, "property"))
        add_property(form, unit, element);
    if (is_a(element, "var") || g_strv_contains(host_parts, element->name))
        add_variable(form, unit, element);
    if (is_a(element, "var"))
        add_flag(form, unit, element, "host", _("Used by the Game"),
                 _("The game reads or writes it, so trees need not do both."));
    if (is_a(element, "state"))
        add_flag(form, unit, element, "keep", _("Keep"),
                 _("It keeps its value when the node starts again."));
    if (is_top)
        add_settings(form, unit, element);
    if (!is_import && !is_a(element, "test"))
        bw_form_add(form, unit, BW_FIELD_TEXT, element, "doc",
                    is_top ? _("Description") : _("Help"));
    bw_form_add_remaining(form, unit, element, NULL);
}

void
bw_form_fill_declaration(BwForm *form, BwUnit *unit, const BwElement *element)
{
    int row = find_declaration(element->name);

    form->title = bw_declaration_noun(element->name);
    if (row >= 0 && declarations[row].help)
        form->help = _(declarations[row].help);
    if (row >= 0 && declarations[row].parts)
        form->parts = declarations[row].parts;
    add_fields(form, unit, element);
    for (guint i = 0; i < element->child_count; i++) {
        const BwElement *part = element->children[i];
        const guint start = form->fields->len;
        const gboolean is_member =
            g_strv_contains(is_a(element, "type") ? type_parts : tree_parts, part->name) ||
            (is_a(part, "state") && !bw_element_is_in_graph(part));

        if (!is_member || !bw_form_add_member(form, part))
            continue;
        bw_form_add(form, unit, BW_FIELD_HEADING, part, NULL,
                    is_a(element, "event") ? _("Field") : bw_declaration_noun(part->name));
        add_fields(form, unit, part);
        for (guint k = start; k < form->fields->len; k++)
            ((BwField *)form->fields->pdata[k])->member = part;
    }
}
