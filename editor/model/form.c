#include "model/declare.h"
#include "model/form-private.h"

#include <glib/gi18n-lib.h>

#define MOST_REMAINING 20

/* ---- Making fields ---- */

static void
field_free(gpointer data)
{
    BwField *field = data;

    bw_input_unref(field->input);
    g_ptr_array_unref(field->words);
    g_free(field);
}

BwField *
bw_form_add(BwForm *form, BwUnit *unit, BwFieldKind kind, const BwElement *element,
            const char *attribute, const char *label)
{
    BwField *field = g_new(BwField, 1);

    *field = (BwField){ .kind = kind,
                        .scope = bw_scope_of(unit, element),
                        .element = element,
                        .attribute = attribute,
                        .input = bw_input_new(label),
                        .words = g_ptr_array_new_with_free_func(g_free) };
    g_ptr_array_add(form->fields, field);
    return field;
}

gboolean
bw_form_add_member(BwForm *form, const BwElement *member)
{
    const guint position = form->members->len;

    g_ptr_array_add(form->members, (gpointer)member);
    return position >= form->first && position - form->first < BW_FORM_PAGE;
}

void
bw_form_add_remaining(BwForm *form, BwUnit *unit, const BwElement *element, GHashTable *ports)
{
    const guint end = form->fields->len + MOST_REMAINING;

    for (guint i = 0; i < element->attribute_count && form->fields->len < end; i++) {
        const char *name = element->attributes[i].name;
        gboolean shown = g_strv_contains(
            (const char *const[]){ "_id", "_label", "_note", "_disabled", "_node", NULL }, name);

        shown = shown || (ports && g_hash_table_contains(ports, name));
        /* From the end, where the element's own fields are. */
        for (guint k = form->fields->len; !shown && k-- > 0;) {
            const BwField *field = form->fields->pdata[k];

            shown = field->element == element && g_strcmp0(field->attribute, name) == 0;
        }
        if (!shown)
            bw_form_add(form, unit, BW_FIELD_NAME, element, name, name);
    }
}

void
bw_field_offer(BwField *field, const char *choice)
{
    field->input->control = BW_CONTROL_CHOICE;
    if (choice)
        g_ptr_array_add(field->input->choices, g_strdup(choice));
}

void
bw_field_offer_declared(BwField *field, BwDeclarationKind kind, gboolean event_trees)
{
    bw_field_offer(field, NULL);
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(field->scope.unit)) {
        if (declaration->kind == kind && (declaration->event != NULL) == event_trees)
            bw_field_offer(field, declaration->name);
    }
}

void
bw_field_set_choices(BwField *field, const char *const *choices)
{
    field->input->fallback = g_strdup(choices[0]);
    for (; *choices; choices++)
        bw_field_offer(field, *choices);
}

void
bw_field_set_flag(BwField *field, gboolean when_absent)
{
    field->input->control = BW_CONTROL_SWITCH;
    field->input->fallback = g_strdup(when_absent ? "true" : "false");
}

void
bw_field_set_type(BwField *field, const BwType *type)
{
    BwInput *input = field->input;

    field->type = type;
    if (!type || (type->element && type->element->element))
        return;

    const BwType *item = type->element ? type->element : type;
    input->is_list = item != type;
    input->kind = item->kind;
    if (item->kind == BW_TYPE_BOOL) {
        input->control = BW_CONTROL_SWITCH;
    } else if (item->kind == BW_TYPE_INT || item->kind == BW_TYPE_FLOAT) {
        input->control = BW_CONTROL_NUMBER;
    } else if (item->kind == BW_TYPE_VEC3) {
        input->control = BW_CONTROL_VECTOR;
    } else if (item->kind == BW_TYPE_ENUM) {
        bw_field_offer(field, NULL);
        BW_EACH(char, value, item->values)
            bw_field_offer(field, value);
    } else if (item->kind != BW_TYPE_STRING) {
        bw_field_offer(field, "none");
    }
    if (item->kind == BW_TYPE_ENTITY && field->kind != BW_FIELD_INITIAL)
        bw_field_offer(field, "self");
    if (item->kind == BW_TYPE_TREE)
        bw_field_offer_declared(field, BW_DECLARED_TREE, FALSE);
}

void
bw_field_set_absence(BwField *field, gboolean required, const char *fallback)
{
    BwInput *input = field->input;
    gboolean is_choice = input->control == BW_CONTROL_CHOICE && !input->is_list;

    field->required = required;
    field->keeps_empty = required && field->kind == BW_FIELD_PORT && field->type &&
                         field->type->kind == BW_TYPE_STRING;
    input->fallback = g_strdup(fallback);
    if (fallback)
        input->placeholder =
            is_choice ? g_strdup_printf(_("Default: %s"), fallback) : g_strdup(fallback);
    else if (required)
        input->placeholder = g_strdup(is_choice ? _("Choose…") : _("Required"));
    else if (is_choice)
        input->placeholder = g_strdup(_("Not set"));
}

gboolean
bw_declaration_has_port(const BwDeclaration *declaration, const char *name)
{
    BW_EACH(BwVariable, port, declaration->ports) {
        if (g_str_equal(port->name, name))
            return TRUE;
    }
    return FALSE;
}

BwForm *
bw_form_new(BwUnit *unit, const BwElement *element)
{
    return bw_form_new_at(unit, element, 0);
}

BwForm *
bw_form_new_at(BwUnit *unit, const BwElement *element, guint position)
{
    static const char *const no_parts[] = { NULL };
    BwForm *form = g_new0(BwForm, 1);

    form->fields = g_ptr_array_new_with_free_func(field_free);
    form->parts = no_parts;
    form->members = g_ptr_array_new();
    form->first = position - position % BW_FORM_PAGE;
    if (bw_element_is_in_graph(element))
        bw_form_fill_node(form, unit, element);
    else
        bw_form_fill_declaration(form, unit, element);

    const guint count = form->members->len;
    if (form->first == 0 || form->first < count)
        return form;
    bw_form_free(form);
    return bw_form_new_at(unit, element, MAX(count, 1) - 1);
}

const BwElement *
bw_form_find_member(const BwForm *form, const char *name)
{
    g_autofree char *wanted = bw_trimmed(name);
    g_autofree char *part = g_utf8_casefold(wanted, -1);

    BW_EACH(const BwElement, member, form->members) {
        if (g_strcmp0(bw_element_get(member, "name"), wanted) == 0)
            return member;
    }
    BW_EACH(const BwElement, member, form->members) {
        const char *own = bw_element_get(member, "name");
        g_autofree char *folded = g_utf8_casefold(own ? own : "", -1);

        if (strstr(folded, part))
            return member;
    }
    return NULL;
}

void
bw_form_free(BwForm *form)
{
    g_ptr_array_unref(form->fields);
    g_ptr_array_unref(form->members);
    g_free(form);
}

/* ---- Editing ---- */

const char *
bw_field_value(const BwField *field)
{
    const char *value = field->attribute ? bw_element_get(field->element, field->attribute) : NULL;

    return value ? value : "";
}

BwCommand *
bw_field_clear(const BwField *field)
{
    return bw_command_new_set(field->element, field->attribute, NULL);
}

/* An event may have a field called "event", which then needs the attribute for itself. */
static gboolean
would_hide_itself(const BwField *field, const char *subject_name)
{
    const BwDeclaration *subject = bw_scope_find(
        &field->scope, field->type ? BW_DECLARED_TREE : BW_DECLARED_EVENT, subject_name);

    return subject && bw_declaration_has_port(subject, field->attribute);
}

BwCommand *
bw_field_edit(const BwField *field, const char *text)
{
    if ((field->kind == BW_FIELD_SETTING && g_strcmp0(text, field->input->fallback) == 0) ||
        (!*text && !field->keeps_empty))
        return bw_field_clear(field);
    if (!field->names_subject || !would_hide_itself(field, text))
        return bw_command_new_set(field->element, field->attribute, text);

    BwCommand *command = bw_field_clear(field);
    g_autofree char *ours = g_strconcat("_", field->attribute, NULL);
    bw_command_also_set(command, &command->focus, ours, text);
    return command;
}

/* ---- Variables ---- */

static gboolean
takes_variable(const BwField *field)
{
    return field->kind == BW_FIELD_PORT || field->kind == BW_FIELD_TARGET ||
           field->kind == BW_FIELD_EXPRESSION;
}

GPtrArray *
bw_field_variables(const BwField *field)
{
    g_autoptr(GPtrArray) all = bw_scope_variables(&field->scope);
    GPtrArray *fitting = g_ptr_array_new();

    BW_EACH(BwVariable, variable, all) {
        gboolean fits = field->any_list ? variable->type && variable->type->element
                                        : bw_scope_fits(&field->scope, variable, field->type,
                                                        field->kind == BW_FIELD_TARGET);

        if (fits && takes_variable(field))
            g_ptr_array_add(fitting, variable);
    }
    return fitting;
}

char *
bw_field_spell_variable(const BwField *field, const char *name)
{
    g_autofree char *spelled = bw_name_in_expression(name);

    return g_strdup_printf(field->kind == BW_FIELD_EXPRESSION ? "%s" : "{%s}", spelled);
}

/* The name that the field holds, if that is all it holds and nothing has the name. */
static char *
unknown_name(const BwField *field)
{
    g_autofree char *value = bw_trimmed(bw_field_value(field));
    g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(value), "{}", ' '));
    g_autofree char *spelled = bw_field_spell_variable(field, name);

    if (!*name || !g_str_equal(spelled, value) || bw_scope_find_variable(&field->scope, name) ||
        bw_input_find_choice(field->input, name) >= 0)
        return NULL;
    return g_steal_pointer(&name);
}

char *
bw_field_new_variable_name(const BwField *field)
{
    if (!takes_variable(field) || !field->type || !field->scope.tree)
        return NULL;

    const char *label = field->input->label;
    const char *stem = g_str_equal(label, "as") ? "item" : field->any_list ? "items" : label;
    char *name = unknown_name(field);

    if (!name)
        name = g_strdup(stem);
    for (guint number = 2; bw_scope_find_variable(&field->scope, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, number);
    }
    return name;
}

/* The field's value or default, if a variable can start at it. */
static const char *
fixed_value(const BwField *field)
{
    const char *value = *bw_field_value(field) ? bw_field_value(field) : field->input->fallback;

    if (field->kind != BW_FIELD_PORT || !value || strchr(value, '{') ||
        field->input->kind == BW_TYPE_ENTITY)
        return NULL;
    return field->type->kind == BW_TYPE_STRING || bw_input_shows(field->input, value) ? value
                                                                                      : NULL;
}

BwCommand *
bw_field_new_variable(const BwField *field, gboolean in_tree)
{
    const BwElement *tree = field->scope.tree->element;
    g_autofree char *name = bw_field_new_variable_name(field);
    g_autofree char *use = bw_field_spell_variable(field, name);
    BwAddress node = bw_address_of(field->element), added;
    BwCommand *command =
        bw_command_new_member(field->scope.unit, in_tree ? tree : tree->parent, "var", &added);

    bw_address_follow_insert(&node, &added);
    bw_command_also_set(command, &added, "name", name);
    bw_command_also_set(command, &added, "type", field->type->name);
    bw_command_also_set(command, &added, "value", fixed_value(field));
    bw_command_also_set(command, &node, field->attribute, use);
    command->focus = node;
    return command;
}

/* ---- Problems ---- */

gboolean
bw_field_has_problem(const BwField *field, const BwDiagnostic *problem)
{
    if (!field->attribute || problem->element != field->element)
        return FALSE;

    const BwAttribute *attribute = bw_element_attribute(field->element, field->attribute);
    if (attribute)
        return problem->place.document == field->element->document &&
               problem->place.offset >= attribute->start &&
               problem->place.offset <= attribute->value_end;

    /* What is missing has no place of its own. */
    g_autofree char *name =
        g_strdup_printf(_("“%s”"), field->attribute + (*field->attribute == '_'));
    return field->required && g_str_has_prefix(problem->code, "missing-") &&
           strstr(problem->message, name);
}

void
bw_field_locate_problem(const BwField *field, const BwDiagnostic *problem, guint *start, guint *end)
{
    const BwAttribute *attribute = bw_element_attribute(field->element, field->attribute);

    *start = *end = 0;
    if (!attribute || !*attribute->value || problem->place.offset < attribute->value_start)
        return;

    /* The file's text is longer than the value wherever it says &lt;. */
    const char *value = attribute->value;
    gssize low = 0, high = (gssize)strlen(value);
    while (low < high) {
        gssize middle = (low + high) / 2;

        if (bw_attribute_place(field->element, attribute, middle).offset < problem->place.offset)
            low = middle + 1;
        else
            high = middle;
    }

    const char *first = value[low] ? value + low : g_utf8_prev_char(value + low);
    const char *last = g_utf8_next_char(first);
    while (bw_continues_name(first) && bw_continues_name(last))
        last = g_utf8_next_char(last);
    *start = (guint)(first - value);
    *end = (guint)(last - value);
}
