/* A copy of the callee's nodes takes the call's place. Its ports become what the call gave them,
   and its variables the caller's. */
#include "check/expression.h"
#include "refactor/project.h"

#include <core/values/number.h>
#include <string.h>

typedef struct {
    const BwUnit *unit;
    const BwNode *call;
    GHashTable *texts; /* The element of each of the callee's members, to its new spelling. */
    GHashTable *taken; /* Names of variables. */
    GString *variables, *setup;
} Inlining;

static void
append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '\'');
    for (; *text; text++)
        g_string_append_c(strchr("\\'", *text) ? g_string_append_c(out, '\\') : out, *text);
    g_string_append_c(out, '\'');
}

static void
append_name(GString *out, const char *name)
{
    g_autofree char *spelled = bw_spell_in_expression(name);

    g_string_append(out, spelled);
}

static void
append_float(GString *out, bw_word word)
{
    char digits[BW_FLOAT_TEXT_SIZE];

    bw_float_to_text(bw_word_float(word), digits);
    g_string_append_printf(out, digits[0] == '-' ? "(%s%s)" : "%s%s", digits,
                           strpbrk(digits, ".e") ? "" : ".0");
}

static void
append_constant(GString *out, const BwExpr *constant)
{
    const BwType *type = constant->type;
    const gint32 whole = (gint32)constant->words[0];

    if (type->kind == BW_TYPE_BOOL) {
        g_string_append(out, whole ? "true" : "false");
    } else if (type->kind == BW_TYPE_INT) {
        g_string_append_printf(out, whole < 0 ? "(%d)" : "%d", whole);
    } else if (type->kind == BW_TYPE_FLOAT) {
        append_float(out, constant->words[0]);
    } else if (type->kind == BW_TYPE_VEC3) {
        for (int i = 0; i < 3; i++)
            append_float(g_string_append(out, i > 0 ? ", " : "vec3("), constant->words[i]);
        g_string_append_c(out, ')');
    } else if (type->kind == BW_TYPE_STRING) {
        append_quoted(out, constant->text);
    } else if (type->kind == BW_TYPE_ENUM) {
        append_name(out, type->name);
        append_name(g_string_append_c(out, '.'), type->values->pdata[whole]);
    } else if (type->kind == BW_TYPE_LIST) {
        g_string_append_c(out, '[');
        for (guint i = 0; i < constant->count; i++)
            append_constant(g_string_append(out, i > 0 ? ", " : ""), constant->operands[i]);
        g_string_append_c(out, ']');
    } else if (type->kind == BW_TYPE_TREE && *constant->text) {
        append_name(out, constant->text);
    } else {
        g_string_append(out, "none");
    }
}

/* The brace that closes the expression which starts at `at`. */
static const char *
closing_brace(const char *at)
{
    for (char quote = '\0'; *at && (quote || *at != '}'); at++) {
        if (quote && *at == '\\' && at[1])
            at++;
        else if (quote ? *at == quote : strchr("'\"`", *at) != NULL)
            quote = quote ? '\0' : *at;
    }
    return at;
}

/* "{kills} left" as `string(kills) + ' left'`. */
static void
append_interpolation(GString *out, const char *text)
{
    for (const char *at = text; *at;) {
        g_autoptr(GString) plain = g_string_new(NULL);

        g_string_append(out, at > text ? " + " : "");
        for (; *at && (*at != '{' || at[1] == '{'); at += strchr("{}", *at) && at[1] == *at ? 2 : 1)
            g_string_append_c(plain, *at);
        if (plain->len > 0) {
            append_quoted(out, plain->str);
        } else {
            const char *end = closing_brace(at + 1);
            g_string_append_printf(out, "string(%.*s)", (int)(end - at - 1), at + 1);
            at = end + (*end != '\0');
        }
    }
}

/* What a call gives for a port, as an expression that can stand anywhere. */
static char *
spell_argument(const BwExpr *argument, const char *written)
{
    GString *out = g_string_new(NULL);
    g_autofree char *text = g_strstrip(g_strdup(written ? written : ""));

    if (bw_expr_is_constant(argument)) {
        append_constant(out, argument);
    } else if (argument->kind == BW_EXPR_VARIABLE) {
        append_name(out, argument->variable->name);
    } else if (argument->type->kind == BW_TYPE_STRING) {
        append_interpolation(g_string_append_c(out, '('), written ? written : "");
        g_string_append_c(out, ')');
    } else {
        const int braced = text[0] == '{';
        const gboolean converted =
            argument->kind == BW_EXPR_APPLY && argument->function == BW_FUNCTION_FLOAT_OF_INT;

        g_string_append_printf(out, "%s(%.*s)", converted ? "float" : "",
                               (int)strlen(text) - 2 * braced, text + braced);
    }
    return g_string_free(out, FALSE);
}

/* Declares a variable of the caller's in the place of a member, and returns its spelling. */
static char *
add_variable(Inlining *inlining, const BwVariable *member)
{
    const char *first =
        bw_element_get(member->element, member->storage == BW_STORAGE_TREE ? "value" : "default");
    char *name = g_strdup(member->name);

    for (guint n = 2; g_hash_table_contains(inlining->taken, name); n++) {
        g_free(name);
        name = g_strdup_printf("%s%u", member->name, n);
    }
    g_hash_table_add(inlining->taken, name);
    g_string_append(inlining->variables, "<var");
    bw_xml_append_attribute(inlining->variables, "name", name);
    bw_xml_append_attribute(inlining->variables, "type", member->type->name);
    if (first)
        bw_xml_append_attribute(inlining->variables, "value", first);
    if (member->doc.text)
        bw_xml_append_attribute(inlining->variables, "doc", member->doc.text);
    g_string_append(inlining->variables, "/>\n");
    return bw_spell_in_expression(name);
}

/* Some values have a type only where one is asked for, so they too need a variable. */
static gboolean
needs_context(const BwExpr *argument)
{
    const bw_type_kind kind = argument->type->kind;

    return argument->kind != BW_EXPR_VARIABLE &&
           (kind == BW_TYPE_HANDLE || kind == BW_TYPE_TREE || kind == BW_TYPE_LIST) &&
           bw_expr_is_constant(argument);
}

static char *
spell_port(Inlining *inlining, const BwVariable *port, const BwExpr *argument)
{
    if (!argument && (port->storage != BW_STORAGE_IN || needs_context(port->initial)))
        return add_variable(inlining, port);
    if (!argument)
        return spell_argument(port->initial, NULL);

    g_autofree char *value =
        spell_argument(argument, bw_element_get(inlining->call->element, port->name));
    if (!argument->unrepeatable && !needs_context(argument))
        return g_steal_pointer(&value);

    char *variable = add_variable(inlining, port);
    g_string_append_printf(inlining->setup, "%s%s = %s", inlining->setup->len ? "; " : "", variable,
                           value);
    return variable;
}

static void
take_names(Inlining *inlining, const GPtrArray *variables)
{
    BW_EACH(BwVariable, variable, variables)
        g_hash_table_add(inlining->taken, g_strdup(variable->name));
}

/* Returns the name of something in the callee that the caller's own names would hide. */
static const char *
choose_spellings(Inlining *inlining, const GArray *uses)
{
    const BwDeclaration *caller = inlining->call->tree, *callee = inlining->call->callee;

    take_names(inlining, caller->ports);
    take_names(inlining, caller->variables);
    if (caller->event)
        take_names(inlining, caller->event->ports);
    for (guint i = 0; i < uses->len; i++) {
        const BwUse *use = &g_array_index(uses, BwUse, i);
        const char *name = use->value ? use->value : bw_element_get(use->declaration, "name");

        if (use->declaration->parent == callee->element || use->spelling != BW_SPELLED_EXPRESSION)
            continue;
        if (!use->declaration->parent->parent && g_hash_table_contains(inlining->taken, name))
            return name;
    }
    for (guint i = 0; i < uses->len; i++) {
        const BwUse *use = &g_array_index(uses, BwUse, i);

        if (use->declaration->parent != callee->element)
            g_hash_table_add(
                inlining->taken,
                g_strdup(use->value ? use->value : bw_element_get(use->declaration, "name")));
    }
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(inlining->unit)) {
        if (declaration->kind == BW_DECLARED_VARIABLE)
            g_hash_table_add(inlining->taken, g_strdup(declaration->name));
    }

    for (guint i = 0; i < callee->ports->len; i++) {
        const BwVariable *port = callee->ports->pdata[i];
        g_hash_table_insert(inlining->texts, (gpointer)port->element,
                            spell_port(inlining, port, inlining->call->arguments[i]));
    }
    BW_EACH(BwVariable, variable, callee->variables)
        g_hash_table_insert(inlining->texts, (gpointer)variable->element,
                            add_variable(inlining, variable));
    return NULL;
}

static gboolean
is_left_out(const BwElement *element)
{
    while (element && !bw_element_is_disabled(element) && !g_str_equal(element->name, "loose"))
        element = element->parent;
    return element != NULL;
}

/* An index of the unit counts disabled nodes too. */
static const BwElement *
live_child(const BwElement *parent, guint position)
{
    for (guint i = 0; i < parent->child_count; i++) {
        if (bw_element_is_node(parent->children[i]) &&
            !bw_element_is_disabled(parent->children[i]) && position-- == 0)
            return parent->children[i];
    }
    return NULL;
}

/* Fills the slots, renews the ids, and keeps built-ins from being hidden in the caller's file. */
static void
adapt_nodes(const Inlining *inlining, BwEdit *edit, const BwElement *root)
{
    const BwElement *call = inlining->call->element;
    guint slot = 0;

    BW_EACH(BwNode, node, inlining->call->callee->nodes) {
        const BwElement *element = node->element;

        if (!bw_element_holds(root, element))
            continue;
        if (node->kind && g_str_equal(node->kind->tag, "Slot") && !is_left_out(element)) {
            const BwElement *child = live_child(call, slot++);
            g_autofree char *xml =
                child
                    ? bw_element_to_xml(child)
                    : g_strdup(bw_unit_find_node(inlining->unit, "Skip") ? "<_Skip/>" : "<Skip/>");

            bw_edit_replace(edit, element, xml);
            continue;
        }

        g_autofree char *id = bw_document_new_id(call->document);
        g_autofree char *ours = g_strconcat("_", element->name, NULL);
        if (bw_element_get(element, "_id"))
            bw_edit_set_attribute(edit, element, "_id", id);
        if (node->kind && element->name[0] != '_' &&
            bw_unit_find_node(inlining->unit, element->name))
            bw_edit_rename(edit, element, ours);
        if (element == root && bw_element_get(call, "_label"))
            bw_edit_set_attribute(edit, element, "_label", bw_element_get(call, "_label"));
        if (element == root && bw_element_get(call, "_note"))
            bw_edit_set_attribute(edit, element, "_note", bw_element_get(call, "_note"));
    }
}

static char *
copy_body(const Inlining *inlining, const BwElement *root, const GArray *uses, GError **error)
{
    g_autoptr(BwEdit) edit = bw_edit_new(root->document);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(BwUse));
    g_autoptr(GPtrArray) texts = g_ptr_array_new();

    for (guint i = 0; i < uses->len; i++) {
        const BwUse *use = &g_array_index(uses, BwUse, i);
        char *text = use->spelling == BW_SPELLED_EXPRESSION
                         ? g_hash_table_lookup(inlining->texts, use->declaration)
                         : NULL;

        if (text) {
            g_array_append_val(members, *use);
            g_ptr_array_add(texts, text);
        }
    }
    bw_rewrite_values(edit, (BwUse *)members->data, (char **)texts->pdata, texts->len);
    adapt_nodes(inlining, edit, root);

    g_autoptr(BwDocument) copy = bw_edit_apply(edit, error);
    if (!copy)
        return NULL;
    return bw_element_to_xml(bw_document_root(copy)
                                 ->children[bw_element_position(root->parent)]
                                 ->children[bw_element_position(root)]);
}

static gboolean
has_sound_ports(const BwNode *call)
{
    gboolean sound = TRUE;

    for (guint i = 0; i < call->callee->ports->len; i++) {
        const BwVariable *port = call->callee->ports->pdata[i];

        sound &= port->type &&
                 (call->arguments[i] || (!bw_element_get(call->element, port->name) &&
                                         (port->initial || port->storage == BW_STORAGE_OUT)));
    }
    BW_EACH(BwVariable, variable, call->callee->variables)
        sound &= variable->type != NULL;
    return sound;
}

static BwDocument *
replace_call(const Inlining *inlining, const char *body, GError **error)
{
    const BwElement *call = inlining->call->element, *tree = inlining->call->tree->element;
    g_autoptr(BwEdit) edit = bw_edit_new(call->document);
    g_autoptr(GString) xml = g_string_new(body);
    guint position = 0;

    if (inlining->setup->len > 0) {
        g_string_assign(xml, "<Sequence>\n<Script");
        bw_xml_append_attribute(xml, "code", inlining->setup->str);
        g_string_append_printf(xml, "/>\n%s\n</Sequence>", body);
    }
    while (!bw_element_is_node(tree->children[position]) &&
           !bw_element_holds(tree->children[position], call))
        position++;
    if (inlining->variables->len > 0)
        bw_edit_insert(edit, tree, position, g_strchomp(inlining->variables->str));
    bw_edit_replace(edit, call, xml->str);
    return bw_edit_apply(edit, error);
}

BwDocument *
bw_refactor_inline(const GPtrArray *project, const BwElement *element, GError **error)
{
    g_autoptr(BwUnit) unit = bw_project_index(project, element->document, NULL);
    const BwNode *call = unit ? bw_unit_node_for_element(unit, element) : NULL;

    if (!call || !call->callee || call->callee->kind != BW_DECLARED_TREE)
        return bw_refuse(error, _("Only the call of a tree can be inlined"));
    if (bw_element_is_disabled(element))
        return bw_refuse(error, _("Enable the node first"));

    const BwElement *root = live_child(call->callee->element, 0);
    if (!root || !has_sound_ports(call) || call->callee == call->tree)
        return bw_refuse(error, _("Correct the errors in “%s” and in this call first"), call->name);

    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(BwUse));
    for (guint i = 0; i < bw_unit_uses(unit)->len; i++) {
        if (bw_element_holds(root, g_array_index(bw_unit_uses(unit), BwUse, i).element))
            g_array_append_val(uses, g_array_index(bw_unit_uses(unit), BwUse, i));
    }
    bw_sort_uses(uses);

    g_autoptr(GHashTable) texts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) variables = g_string_new(NULL), setup = g_string_new(NULL);
    Inlining inlining = { unit, call, texts, taken, variables, setup };
    const char *hidden = choose_spellings(&inlining, uses);
    if (hidden)
        return bw_refuse(error,
                         _("“%s” means something else in this tree. Rename one of the two first"),
                         hidden);

    g_autofree char *body = copy_body(&inlining, root, uses, error);
    return body ? bw_keep_if_sound(project, element->document, replace_call(&inlining, body, error),
                                   error)
                : NULL;
}
