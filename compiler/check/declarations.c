/* Reads all that a unit declares, but for the nodes of its trees. Declarations come in any order,
   so names that others may need are entered first. */
#include "modules/modules.h"

#include <string.h>

typedef struct {
    const char *tag;
    int pass;
    BwDeclarationKind kind;
    BwNames names;
    bw_host_kind host;
    const char *attributes;
    const char *members; /* The tags that it may hold, each followed by a space. */
} Form;

static const Form forms[] = {
    { "enum", 0, BW_DECLARED_TYPE, BW_NAMES_TYPES, 0, "name doc values was", "" },
    { "handle", 0, BW_DECLARED_TYPE, BW_NAMES_TYPES, 0, "name doc", "" },
    { "tree", 0, BW_DECLARED_TREE, BW_NAMES_NODES, 0, "name doc on enabled concurrent was",
      "in out inout var " },
    { "type", 0, BW_DECLARED_ENTITY_TYPE, BW_NAMES_ENTITY_TYPES, 0, "name doc extends tree", "" },
    { "var", 1, BW_DECLARED_VARIABLE, BW_NAMES_VARIABLES, 0, "name doc type value scope host was",
      "" },
    { "event", 1, BW_DECLARED_EVENT, BW_NAMES_EVENTS, 0, "name doc", "in " },
    { "action", 1, BW_DECLARED_HOST, BW_NAMES_NODES, BW_HOST_ACTION,
      "name doc instant concurrent lua", "in out inout state " },
    { "condition", 1, BW_DECLARED_HOST, BW_NAMES_NODES, BW_HOST_CONDITION,
      "name doc concurrent lua", "in " },
    { "function", 1, BW_DECLARED_HOST, BW_NAMES_NODES, BW_HOST_FUNCTION,
      "name doc returns concurrent lua", "in " },
    { "control", 1, BW_DECLARED_HOST, BW_NAMES_NODES, BW_HOST_CONTROL, "name doc concurrent",
      "in out inout state " },
};

static const struct {
    const char *tag;
    BwStorage storage;
    const char *attributes, *initial;
} members[] = {
    { "in", BW_STORAGE_IN, "name doc type default was", "default" },
    { "out", BW_STORAGE_OUT, "name doc type default was", "default" },
    { "inout", BW_STORAGE_INOUT, "name doc type default was", "default" },
    { "state", BW_STORAGE_STATE, "name doc type value keep was", "value" },
    { "var", BW_STORAGE_TREE, "name doc type value host was", "value" },
};

static const Form *
form_of(const BwElement *element)
{
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (g_str_equal(element->name, forms[i].tag))
            return &forms[i];
    }
    return NULL;
}

void
bw_report_duplicate(const BwSpot *spot, const char *name, const BwElement *first)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    g_autofree char *place = bw_describe_place(first);

    bw_diagnostic_hint(bw_error_at(&own, 0, "duplicate-name", _("“%s” is declared twice"), name),
                       _("The other is at %s"), place);
}

static BwVariable *
read_variable(const BwSpot *spot, const char *name, BwStorage storage, const char *initial)
{
    BwVariable *variable = bw_unit_new0(spot->unit, BwVariable, 1);
    const BwSpot value = bw_spot_at(spot, spot->element, initial);

    variable->name = name;
    variable->doc = bw_element_doc(spot->element);
    variable->element = spot->element;
    variable->storage = storage;
    variable->type = bw_read_type(spot, "type");
    variable->keep = storage == BW_STORAGE_STATE && bw_read_flag(spot, "keep");
    variable->host = storage <= BW_STORAGE_WORLD && bw_read_flag(spot, "host");
    if (value.attribute)
        variable->initial = bw_read_constant(&value, variable->type);
    /* So that a bad default is not also reported as a missing port. */
    if (value.attribute && !variable->initial)
        variable->initial = bw_expr_zero(spot->unit, variable->type);
    bw_check_no_children(spot);
    return variable;
}

static BwVariable *
read_member(const BwSpot *spot, const Form *form)
{
    g_autofree char *tag = g_strconcat(spot->element->name, " ", NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        if (!g_str_equal(spot->element->name, members[i].tag) || !strstr(form->members, tag))
            continue;

        const BwSpot own = bw_spot_at(spot, spot->element, "name");
        const char *name = bw_require_attribute(spot, "name");
        bw_check_attributes(spot, members[i].attributes);
        if (name && name[0] == '_' && members[i].storage >= BW_STORAGE_IN &&
            members[i].storage != BW_STORAGE_STATE)
            bw_error_at(&own, 0, "bad-name", _("A port's name cannot start with “_”"));
        return name ? read_variable(spot, name, members[i].storage, members[i].initial) : NULL;
    }

    g_autofree char *listed = g_strchomp(g_strdup(form->members));
    g_auto(GStrv) tags = g_strsplit(listed, " ", -1);
    bw_suggest_among(bw_error_at(spot, 0, "misplaced", _("<%s> cannot hold <%s>"), form->tag,
                                 spot->element->name),
                     spot->element->name, (const char *const *)tags);
    return NULL;
}

static void
read_members(const BwSpot *spot, const Form *form, BwDeclaration *declaration, GHashTable *names)
{
    const gboolean is_tree = declaration->kind == BW_DECLARED_TREE;
    g_autoptr(GPtrArray) state = g_ptr_array_new();

    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], NULL);

        if (bw_element_is_disabled(child.element) ||
            (is_tree &&
             (bw_element_is_node(child.element) || g_str_equal(child.element->name, "loose"))))
            continue;

        BwVariable *member = read_member(&child, form);
        const BwVariable *first = member ? g_hash_table_lookup(names, member->name) : NULL;
        if (first)
            bw_report_duplicate(&child, member->name, first->element);
        if (!member || first)
            continue;
        g_hash_table_insert(names, (gpointer)member->name, member);
        if (member->storage == BW_STORAGE_TREE)
            g_ptr_array_add(declaration->variables, member);
        else if (declaration->event)
            bw_error_at(&child, 0, "misplaced",
                        _("An event tree has no ports: it reads the fields of its event"));
        else
            g_ptr_array_add(member->storage == BW_STORAGE_STATE ? state : declaration->ports,
                            member);
    }
    g_ptr_array_extend(declaration->ports, state, NULL, NULL);
    if (!is_tree && declaration->ports->len >= BW_MAX_HOST_PORTS)
        bw_error_at(spot, 0, "too-many", _("“%s” has more than %d ports"), declaration->name,
                    BW_MAX_HOST_PORTS - 1);
}

static void
read_enum_values(const BwSpot *spot, BwType *type)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "values");
    const char *text = bw_require_attribute(spot, "values");
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", " \t\r\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    type->values = bw_unit_array(spot->unit);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (strpbrk(*word, ",;{}"))
            bw_error_at(&own, 0, "bad-name",
                        _("“%s” cannot be a value: separate the values with spaces alone"), *word);
        else if (!g_hash_table_add(seen, *word))
            bw_error_at(&own, 0, "duplicate-name", _("“%s” is declared twice"), *word);
        else
            g_ptr_array_add(type->values, (gpointer)bw_unit_copy(spot->unit, *word, strlen(*word)));
    }
}

static const BwType *
read_new_type(const BwSpot *spot, const char *name)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    BwType *type = bw_unit_new0(spot->unit, BwType, 1);
    gboolean taken = strchr(name, '[') != NULL;

    for (int kind = 0; kind <= BW_TYPE_TREE; kind++)
        taken |= g_str_equal(name, spot->unit->types[kind].name);
    if (taken)
        bw_error_at(&own, 0, "bad-name", _("“%s” cannot be the name of a new type"), name);
    type->name = name;
    type->kind = g_str_equal(spot->element->name, "enum") ? BW_TYPE_ENUM : BW_TYPE_HANDLE;
    if (type->kind == BW_TYPE_ENUM) {
        read_enum_values(spot, type);
        bw_check_renamed_values(spot, type);
    }
    bw_check_no_children(spot);
    return type;
}

static gboolean
same_constant(const BwExpr *one, const BwExpr *other)
{
    if (!one || !other || !one->type || one->type != other->type)
        return !one == !other;
    if (one->type->kind == BW_TYPE_STRING || one->type->kind == BW_TYPE_TREE)
        return g_str_equal(one->text, other->text);
    for (guint i = 0; i < one->count && i < other->count; i++) {
        if (!same_constant(one->operands[i], other->operands[i]))
            return FALSE;
    }
    return one->count == other->count && memcmp(one->words, other->words, sizeof one->words) == 0;
}

static gboolean
same_variable(const BwVariable *one, const BwVariable *other)
{
    return g_str_equal(one->name, other->name) && one->type == other->type &&
           one->storage == other->storage && one->keep == other->keep &&
           same_constant(one->initial, other->initial);
}

static gboolean
same_type(const BwType *one, const BwType *other)
{
    if (one->kind != other->kind || one->kind == BW_TYPE_HANDLE)
        return one->kind == other->kind;
    for (guint i = 0; i < one->values->len && i < other->values->len; i++) {
        if (!g_str_equal(one->values->pdata[i], other->values->pdata[i]))
            return FALSE;
    }
    return one->values->len == other->values->len;
}

static gboolean
are_alike(const BwDeclaration *one, const BwDeclaration *other)
{
    if (one->kind != other->kind || one->kind == BW_DECLARED_TREE ||
        one->kind == BW_DECLARED_ENTITY_TYPE || one->ports->len != other->ports->len)
        return FALSE;
    if (one->kind == BW_DECLARED_TYPE)
        return other->type && same_type(one->type, other->type);
    if (one->kind == BW_DECLARED_VARIABLE)
        return other->variable && same_variable(one->variable, other->variable);
    for (guint i = 0; i < one->ports->len; i++) {
        if (!same_variable(one->ports->pdata[i], other->ports->pdata[i]))
            return FALSE;
    }
    return one->host == other->host && one->type == other->type &&
           one->concurrent == other->concurrent;
}

static void
index_enum_values(BwUnit *unit, const BwType *type)
{
    BW_EACH(char, value, type->values) {
        GPtrArray *enums = g_hash_table_lookup(unit->enum_values, value);

        if (!enums)
            g_hash_table_insert(unit->enum_values, value, enums = bw_unit_array(unit));
        g_ptr_array_add(enums, (gpointer)type);
    }
}

void
bw_enter_declaration(const BwSpot *spot, BwNames names, BwDeclaration *declaration)
{
    BwUnit *unit = spot->unit;
    g_autofree char *key = g_strconcat(spot->file->is_module ? "_" : "", declaration->name, NULL);
    BwEntry *entry = g_hash_table_lookup(unit->names[names], key);

    declaration->built_in = spot->file->is_module;
    declaration->optional |= declaration->built_in;
    if (!entry) {
        entry = bw_unit_new0(unit, BwEntry, 1);
        *entry = (BwEntry){ declaration, bw_unit_array(unit) };
        g_hash_table_insert(unit->names[names], (gpointer)bw_unit_copy(unit, key, strlen(key)),
                            entry);
        g_ptr_array_add(unit->declarations, declaration);
        if (declaration->kind == BW_DECLARED_TYPE && declaration->type->values)
            index_enum_values(unit, declaration->type);
    } else if (g_ptr_array_find(entry->files, spot->file, NULL) ||
               !are_alike(entry->declaration, declaration)) {
        bw_report_duplicate(spot, declaration->name, entry->declaration->element);
    }
    g_ptr_array_add(entry->files, spot->file);
}

static void
declare(const BwSpot *spot, const Form *form)
{
    static const char *const scopes[] = { "agent", "group", "world", NULL };
    const BwSpot scope = bw_spot_at(spot, spot->element, "scope");
    BwUnit *unit = spot->unit;
    BwDeclaration *declaration = bw_unit_new0(unit, BwDeclaration, 1);

    bw_check_attributes(spot, form->attributes);
    *declaration = (BwDeclaration){ .kind = form->kind,
                                    .name = bw_require_attribute(spot, "name"),
                                    .doc = bw_element_doc(spot->element),
                                    .element = spot->element,
                                    .file = spot->file,
                                    .host = form->host,
                                    .concurrent = bw_read_flag(spot, "concurrent"),
                                    .ports = *form->members ? bw_unit_array(unit) : unit->nothing,
                                    .variables = unit->nothing,
                                    .nodes = unit->nothing,
                                    .slots = unit->nothing };
    if (!declaration->name)
        return;

    if (form->kind == BW_DECLARED_TYPE) {
        declaration->type = read_new_type(spot, declaration->name);
    } else if (form->kind == BW_DECLARED_VARIABLE) {
        declaration->variable = read_variable(
            spot, declaration->name, BW_STORAGE_AGENT + bw_read_choice(&scope, scopes), "value");
    } else if (form->kind == BW_DECLARED_EVENT || form->kind == BW_DECLARED_HOST) {
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

        if (form->host == BW_HOST_FUNCTION)
            declaration->type = bw_read_type(spot, "returns");
        if (form->host == BW_HOST_ACTION && bw_read_flag(spot, "instant"))
            declaration->host = BW_HOST_INSTANT_ACTION;
        read_members(spot, form, declaration, names);
    }
    bw_enter_declaration(spot, form->names, declaration);
}

static void
report_stranger(const BwSpot *spot)
{
    const char *name = spot->element->name;
    const char *tags[G_N_ELEMENTS(forms) + 3] = { "import", "test" };

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
        tags[i + 2] = forms[i].tag;
    if (g_strv_contains(tags, name) || bw_module_takes(spot, FALSE) ||
        (spot->file->is_brick && bw_is_listed(BW_BRICK_TAGS, name)))
        return;

    BwDiagnostic *error =
        bw_error_at(spot, 0, "misplaced", _("<%s> cannot stand at the top of a file"), name);
    if (bw_node_kind_find(name))
        bw_diagnostic_hint(error, _("Nodes belong inside a <tree>"));
    else if (bw_is_listed(BW_BRICK_TAGS, name))
        bw_diagnostic_hint(error, _("It belongs in a brick, whose root is <brick>"));
    else if (!bw_hint_module(error, name, FALSE))
        bw_suggest_among(error, name, tags);
}

static void
read_tree_members(BwUnit *unit, BwDeclaration *tree)
{
    const BwSpot spot = { .unit = unit, .file = tree->file, .element = tree->element };
    GHashTable *names = bw_unit_table(unit, TRUE);

    tree->variables = bw_unit_array(unit);
    g_hash_table_insert(unit->locals, tree, names);
    if (bw_element_get(tree->element, "on"))
        tree->event = bw_require_declared(&spot, "on", BW_DECLARED_EVENT);
    tree->enabled = !bw_element_get(tree->element, "enabled") || bw_read_flag(&spot, "enabled");
    if (!tree->enabled && !bw_element_get(tree->element, "on"))
        bw_error_at(&spot, 0, "misplaced", _("Only an event tree can be disabled in this way"));
    if (tree->event) {
        BW_EACH(BwVariable, field, tree->event->ports)
            g_hash_table_insert(names, (gpointer)field->name, field);
    }
    read_members(&spot, form_of(tree->element), tree, names);
}

static int
compare_places(gconstpointer one, gconstpointer other)
{
    const BwDeclaration *left = *(BwDeclaration *const *)one;
    const BwDeclaration *right = *(BwDeclaration *const *)other;

    if (left->file != right->file)
        return left->file->index < right->file->index ? -1 : 1;
    return (left->element->start > right->element->start) -
           (left->element->start < right->element->start);
}

void
bw_check_declarations(BwUnit *unit)
{
    for (int pass = 0; pass < 2; pass++) {
        BW_EACH(BwFile, file, unit->files) {
            const BwElement *root = bw_document_root(file->document);

            for (guint i = 0; i < root->child_count; i++) {
                const BwSpot spot = { .unit = unit, .file = file, .element = root->children[i] };
                const Form *form = form_of(spot.element);

                if (bw_element_is_disabled(spot.element))
                    continue;
                if (form && form->pass == pass)
                    declare(&spot, form);
                else if (!form && pass == 0)
                    report_stranger(&spot);
            }
        }
    }
    bw_declare_signals(unit);
    g_ptr_array_sort(unit->declarations, compare_places);
    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        if (declaration->kind == BW_DECLARED_TREE)
            read_tree_members(unit, declaration);
    }
}
