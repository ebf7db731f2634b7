/* The form of a node: its parameters, and the ports of what it calls or names. */
#include "check/expression.h"
#include "language/language.h"
#include "model/form-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
    BwForm *form;
    BwUnit *unit;
    const BwElement *node;
    const char *tag;              /* Of a built-in. */
    gboolean has_subject;         /* Its first parameter names an event, or a tree to start. */
    const BwDeclaration *subject; /* That one, if it is known. */
    gboolean stores;              /* It takes the event's fields in, rather than giving them. */
    GHashTable *ports;            /* The names of those that have a field on some page. */
} Filling;

static void
offer_targets(BwField *field, const BwType *type)
{
    field->kind = BW_FIELD_TARGET;
    field->type = type;
    bw_field_offer(field, NULL);

    g_autoptr(GPtrArray) variables = bw_field_variables(field);
    BW_EACH(BwVariable, variable, variables)
        g_ptr_array_add(field->input->choices, bw_field_spell_variable(field, variable->name));
}

static gboolean
is_builtin(const BwUnit *unit, const BwElement *element, const char *tag)
{
    const BwNodeKind *kind = bw_catalog_type_of(unit, element).kind;

    return kind && g_str_equal(kind->tag, tag);
}

static void
offer_states(BwField *field, const BwElement *parent)
{
    for (guint i = 0; i < parent->child_count; i++) {
        const BwElement *child = parent->children[i];
        g_autofree char *name = bw_trimmed(bw_element_get(child, "name"));

        if (!is_builtin(field->scope.unit, child, "State") || bw_element_is_disabled(child))
            continue;
        if (*name)
            bw_field_offer(field, name);
        offer_states(field, child);
    }
}

static void
fill_name(const Filling *filling, BwField *field)
{
    const BwElement *machine = filling->node->parent;

    field->kind = g_str_equal(filling->tag, "State") ? BW_FIELD_NAME : BW_FIELD_SETTING;
    if (g_str_equal(filling->tag, "Transition")) {
        while (is_builtin(filling->unit, machine, "State"))
            machine = machine->parent;
        bw_field_offer(field, NULL);
        offer_states(field, machine);
    } else if (field->kind == BW_FIELD_SETTING) {
        bw_field_offer_declared(field, BW_DECLARED_TREE, TRUE);
    }
}

/* The type that the checker found for a built-in's parameter, or NULL. */
static const BwType *
checked_type(const Filling *filling, const BwElement *element, const char *tag, guint param)
{
    const BwNode *node = is_builtin(filling->unit, element, tag)
                             ? bw_unit_node_for_element(filling->unit, element)
                             : NULL;

    return node && node->kind && node->arguments[param] ? node->arguments[param]->type : NULL;
}

static void
fill_value(const Filling *filling, BwField *field, const BwParam *param)
{
    const BwType *number = bw_unit_type(filling->unit, BW_TYPE_FLOAT);

    if (param->choices) {
        field->type = bw_unit_type(filling->unit, BW_TYPE_ENTITY);
        field->input->kind = BW_TYPE_ENTITY;
        bw_field_set_choices(field, param->choices);
    } else if (g_str_equal(filling->tag, "Case")) {
        bw_field_set_type(field, checked_type(filling, filling->node->parent, "Switch", 0));
    } else if (g_str_equal(filling->tag, "ForEach")) {
        g_autofree char *as =
            g_strdelimit(bw_trimmed(bw_element_get(filling->node, "as")), "{}`", ' ');
        const BwVariable *item = bw_scope_find_variable(&field->scope, as);

        field->any_list = TRUE;
        if (item && item->type)
            bw_field_set_type(field, bw_unit_list_of(filling->unit, item->type));
    } else if (g_str_equal(param->name, "weights")) {
        bw_field_set_type(field, bw_unit_list_of(filling->unit, number));
    } else if (g_str_equal(param->name, "score") || g_str_equal(param->name, "margin")) {
        bw_field_set_type(field, number);
    }
}

/* A port of the subject hides a parameter of its name. */
static const char *
attribute_of(const Filling *filling, const BwParam *param)
{
    g_autofree char *ours = g_strconcat("_", param->name, NULL);
    gboolean hidden = filling->subject && bw_declaration_has_port(filling->subject, param->name);

    return hidden || (filling->has_subject && bw_element_get(filling->node, ours))
               ? g_intern_string(ours)
               : param->name;
}

static BwField *
add_param(const Filling *filling, const BwParam *param)
{
    BwUnit *unit = filling->unit;
    const char *attribute = attribute_of(filling, param);
    BwField *field =
        bw_form_add(filling->form, unit, BW_FIELD_PORT, filling->node, attribute, attribute);

    field->help = param->help ? _(param->help) : NULL;
    switch (param->kind) {
    case BW_PARAM_TEST:
        field->kind = BW_FIELD_EXPRESSION;
        field->type = bw_unit_type(unit, BW_TYPE_BOOL);
        field->scope.event = filling->stores ? filling->subject : NULL;
        break;
    case BW_PARAM_EXPRESSION:
        field->kind = BW_FIELD_EXPRESSION;
        break;
    case BW_PARAM_CODE:
        field->kind = BW_FIELD_CODE;
        break;
    case BW_PARAM_SECONDS:
    case BW_PARAM_COUNT:
        bw_field_set_type(
            field, bw_unit_type(unit, param->kind == BW_PARAM_COUNT ? BW_TYPE_INT : BW_TYPE_FLOAT));
        field->input->non_negative = TRUE;
        for (const char *const *word = param->choices; word && *word; word++)
            g_ptr_array_add(field->words, g_strdup(*word));
        break;
    case BW_PARAM_TEXT:
        bw_field_set_type(field, bw_unit_type(unit, BW_TYPE_STRING));
        break;
    case BW_PARAM_CHOICE:
        field->kind = BW_FIELD_SETTING;
        if (g_str_equal(param->choices[0], "false"))
            bw_field_set_flag(field, FALSE);
        else
            bw_field_set_choices(field, param->choices);
        break;
    case BW_PARAM_VALUE:
        fill_value(filling, field, param);
        break;
    case BW_PARAM_VARIABLE: {
        const BwType *list = checked_type(filling, filling->node, "ForEach", 0);
        offer_targets(field, list ? list->element : NULL);
        break;
    }
    case BW_PARAM_NAME:
        fill_name(filling, field);
        break;
    case BW_PARAM_EVENT:
        field->kind = BW_FIELD_SETTING;
        bw_field_offer_declared(field, BW_DECLARED_EVENT, FALSE);
        break;
    case BW_PARAM_TREE:
        field->type = bw_unit_type(unit, BW_TYPE_TREE);
        field->input->kind = BW_TYPE_TREE;
        bw_field_offer_declared(field, BW_DECLARED_TREE, FALSE);
        break;
    }
    if (!field->input->fallback)
        bw_field_set_absence(field, param->required, NULL);
    return field;
}

static void
add_ports(const Filling *filling, const BwDeclaration *callee)
{
    gboolean copies = filling->has_subject && !filling->stores;

    BW_EACH(BwVariable, port, callee->ports) {
        if (port->storage == BW_STORAGE_STATE || (copies && port->storage == BW_STORAGE_OUT))
            continue;
        g_hash_table_add(filling->ports, (gpointer)port->name);
        if (!bw_form_add_member(filling->form, port->element))
            continue;

        const char *fallback = bw_element_get(port->element, "default");
        BwField *field = bw_form_add(filling->form, filling->unit, BW_FIELD_PORT, filling->node,
                                     port->name, port->name);

        field->member = port->element;
        field->help = bw_translate_doc(port->doc);
        if (copies || (!filling->stores && port->storage == BW_STORAGE_IN)) {
            bw_field_set_type(field, port->type);
            bw_field_set_absence(field, !fallback, fallback);
        } else {
            offer_targets(field, port->type);
            bw_field_set_absence(field, port->storage == BW_STORAGE_INOUT && !fallback, NULL);
        }
    }
}

static void
add_params(Filling *filling, const BwNodeKind *kind)
{
    const BwParam *params = bw_node_kind_params(kind);
    gboolean names_event = params->name && params->kind == BW_PARAM_EVENT;

    filling->tag = kind->tag;
    filling->has_subject = names_event || g_str_equal(kind->tag, "Start");
    filling->stores = names_event && !g_str_equal(kind->tag, "Raise");
    for (const BwParam *param = params; param->name; param++) {
        BwField *field = add_param(filling, param);

        field->names_subject = filling->has_subject && param == params;
        if (field->names_subject)
            filling->subject =
                bw_scope_find(&field->scope, names_event ? BW_DECLARED_EVENT : BW_DECLARED_TREE,
                              bw_field_value(field));
    }
    if (filling->subject)
        add_ports(filling, filling->subject);
}

void
bw_form_fill_node(BwForm *form, BwUnit *unit, const BwElement *node)
{
    BwNodeType type = bw_catalog_type_of(unit, node);
    g_autoptr(GHashTable) ports = g_hash_table_new(g_str_hash, g_str_equal);
    Filling filling = { .form = form, .unit = unit, .node = node, .ports = ports };

    form->title = type.name;
    form->help = type.help;
    if (type.kind)
        add_params(&filling, type.kind);
    else if (type.declaration)
        add_ports(&filling, type.declaration);
    bw_form_add_remaining(form, unit, node, ports);
    bw_form_add(form, unit, BW_FIELD_TEXT, node, "_label", _("Label"));
    bw_form_add(form, unit, BW_FIELD_TEXT, node, "_note", _("Note"));

    BwField *disabled = bw_form_add(form, unit, BW_FIELD_SETTING, node, "_disabled", _("Disabled"));
    bw_field_set_flag(disabled, FALSE);
    disabled->help = _("The tree runs as if this node were not there.");
}
