#include "model/completion.h"

#include "check/library.h"
#include "language/language.h"

#include <glib/gi18n-lib.h>

/* What stands before the cursor. */
typedef struct {
    const char *expression; /* Where the one that holds the cursor starts, or NULL. */
    const char *quote;      /* An opening quote that is not closed before the cursor, or NULL. */
    GPtrArray *brackets;    /* const char *: those that are open. */
    GPtrArray *items;       /* char *: the parameters of inline functions. */
    gboolean assigned;      /* The statement has had its "=". */
} Context;

typedef struct {
    const BwField *field;
    BwCompletion *completion;
    char *word; /* As far as the cursor, with its case folded. */
    GPtrArray *later;
} Gathering;

static void
proposal_free(gpointer data)
{
    BwProposal *proposal = data;

    g_free(proposal->label);
    g_free(proposal->detail);
    g_free(proposal->help);
    g_free(proposal->text);
    g_free(proposal);
}

void
bw_completion_free(BwCompletion *completion)
{
    g_ptr_array_unref(completion->proposals);
    g_free(completion->usage);
    g_free(completion);
}

/* ---- Reading the text ---- */

static const char *
word_start(const char *text, const char *end)
{
    while (end > text && bw_continues_name(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return end;
}

/* The name that ends before `end`, past any spaces. May be empty. */
static char *
name_before(const char *text, const char *end)
{
    while (end > text && end[-1] == ' ')
        end--;

    const char *open =
        end - text > 1 && end[-1] == '`' ? g_strrstr_len(text, end - 1 - text, "`") : NULL;
    if (open)
        return g_strndup(open + 1, (gsize)(end - open - 2));

    const char *start = word_start(text, end);
    return g_strndup(start, (gsize)(end - start));
}

static void
read_symbol(Context *context, const char *text, const char *at)
{
    if (*at == '(' || *at == '[')
        g_ptr_array_add(context->brackets, (gpointer)at);
    else if ((*at == ')' || *at == ']') && context->brackets->len > 0)
        g_ptr_array_set_size(context->brackets, (int)context->brackets->len - 1);
    else if (*at == '=' && at[1] == '>')
        g_ptr_array_add(context->items, name_before(text, at));
    else if (*at == '=' || *at == ';')
        context->assigned = *at == '=';
    else if (*at == '}')
        context->expression = NULL;
}

static void
read_context(Context *context, const BwField *field, const char *text, const char *cursor)
{
    gboolean is_string = field->type && field->type->kind == BW_TYPE_STRING;

    if (field->kind == BW_FIELD_EXPRESSION || field->kind == BW_FIELD_CODE ||
        (!is_string && text[strspn(text, " ")] == '['))
        context->expression = text;
    for (const char *at = text; at < cursor; at++) {
        if (!context->expression) {
            if (*at == '{' && at[1] == '{' && is_string)
                at++;
            else if (*at == '{')
                context->expression = at + 1;
        } else if (strchr("'\"`", *at)) {
            const char *end = bw_skip_quoted(at);

            if (!end || end > cursor) {
                context->quote = at;
                return;
            }
            at = end - 1;
        } else {
            read_symbol(context, text, at);
        }
    }
}

/* ---- Proposals ---- */

/* Takes `text`. Names that start with the word come first, and then those that only hold it. */
static void
propose(Gathering *gathering, const char *label, char *text, const char *detail, const char *help)
{
    g_autofree char *folded = g_utf8_casefold(label, -1);
    const char *found = strstr(folded, gathering->word);

    if (!found || (found != folded && g_utf8_strlen(gathering->word, -1) < 3)) {
        g_free(text);
        return;
    }

    BwProposal *proposal = g_new(BwProposal, 1);
    *proposal = (BwProposal){ g_strdup(label), g_strdup(detail), g_strdup(help), text };
    g_ptr_array_add(found == folded ? gathering->completion->proposals : gathering->later,
                    proposal);
}

static void
propose_variable(Gathering *gathering, const BwVariable *variable, char *text)
{
    g_autofree char *detail =
        g_strdup_printf("%s · %s", variable->type->name, bw_variable_home(variable));

    propose(gathering, variable->name, text, detail, bw_translate_doc(variable->doc));
}

/* Outside an expression, a proposal is the whole value. */
static void
propose_values(Gathering *gathering)
{
    const BwField *field = gathering->field;
    g_autoptr(GPtrArray) variables = bw_field_variables(field);

    BW_EACH(char, word, field->words)
        propose(gathering, word, g_strdup(word), "", NULL);
    if (field->kind != BW_FIELD_TARGET && !field->input->is_list) {
        BW_EACH(char, choice, field->input->choices)
            propose(gathering, choice, g_strdup(choice), "", NULL);
    }
    BW_EACH(BwVariable, variable, variables)
        propose_variable(gathering, variable, bw_field_spell_variable(field, variable->name));
}

static void
propose_variables(Gathering *gathering, gboolean writes)
{
    const BwField *field = gathering->field;
    g_autoptr(GPtrArray) variables = bw_scope_variables(&field->scope);

    /* Any type may be of use inside an expression, but the field's own is likelier. */
    for (int fitting = TRUE; fitting >= (field->kind == BW_FIELD_TARGET); fitting--) {
        BW_EACH(BwVariable, variable, variables) {
            if (bw_scope_fits(&field->scope, variable, NULL, writes) &&
                bw_scope_fits(&field->scope, variable, field->type, writes) == fitting)
                propose_variable(gathering, variable, bw_name_in_expression(variable->name));
        }
    }
}

static gboolean
is_callable(const BwDeclaration *declaration)
{
    return declaration && declaration->kind == BW_DECLARED_HOST &&
           (declaration->host == BW_HOST_FUNCTION || declaration->host == BW_HOST_CONDITION);
}

static char *
host_signature(const BwDeclaration *host)
{
    GString *text = g_string_append_c(g_string_new(host->name), '(');

    BW_EACH(BwVariable, port, host->ports)
        g_string_append_printf(text, "%s%s %s", port == host->ports->pdata[0] ? "" : ", ",
                               port->type ? port->type->name : "?", port->name);
    g_string_append_printf(text, ") → %s", host->type ? host->type->name : "bool");
    return g_string_free(text, FALSE);
}

static gboolean
is_ambiguous(const BwScope *scope, const BwType *type, const char *value)
{
    BW_EACH(BwDeclaration, other, bw_unit_declarations(scope->unit)) {
        if (other->kind == BW_DECLARED_TYPE && other->type != type && other->type->values &&
            g_ptr_array_find_with_equal_func(other->type->values, value, g_str_equal, NULL))
            return TRUE;
    }
    return bw_scope_find_variable(scope, value) != NULL;
}

static void
propose_enum(Gathering *gathering, const BwType *type, gboolean after_dot)
{
    g_autofree char *prefix = bw_name_in_expression(type->name);

    BW_EACH(char, value, type->values) {
        g_autofree char *name = bw_name_in_expression(value);
        gboolean qualify = !after_dot && is_ambiguous(&gathering->field->scope, type, value);

        propose(gathering, value, qualify ? g_strjoin(".", prefix, name, NULL) : g_strdup(name),
                type->name, NULL);
    }
}

static void
propose_declared(Gathering *gathering, const BwDeclaration *declaration)
{
    const BwField *field = gathering->field;
    g_autofree char *name = bw_name_in_expression(declaration->name);

    if (declaration->kind == BW_DECLARED_TYPE && declaration->type->values) {
        propose_enum(gathering, declaration->type, FALSE);
        propose(gathering, declaration->name, g_strconcat(name, ".", NULL), _("Enum"),
                bw_translate_doc(declaration->doc));
    } else if (declaration->kind == BW_DECLARED_TREE && !declaration->event) {
        propose(gathering, declaration->name, g_strdup(name), "tree",
                bw_translate_doc(declaration->doc));
    } else if (is_callable(declaration) && field->kind != BW_FIELD_INITIAL &&
               (declaration->concurrent || !field->scope.tree || !field->scope.tree->concurrent)) {
        g_autofree char *signature = host_signature(declaration);

        propose(gathering, declaration->name,
                g_strconcat(name, declaration->ports->len > 0 ? "(" : "()", NULL), signature,
                bw_translate_doc(declaration->doc));
    }
}

static void
propose_library(Gathering *gathering)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    BW_EACH(BwLibraryFunction, function, bw_library_functions()) {
        gboolean hidden = bw_unit_find_node(gathering->field->scope.unit, function->name) != NULL;

        if (g_hash_table_add(seen, (gpointer)function->name))
            propose(gathering, function->name,
                    g_strconcat(hidden ? "_" : "", function->name,
                                function->element->child_count > 0 ? "(" : "()", NULL),
                    function->signature, bw_translate_doc(function->doc));
    }
}

static void
propose_members(Gathering *gathering, const char *text, const char *dot)
{
    const BwScope *scope = &gathering->field->scope;
    g_autofree char *owner = name_before(text, dot);
    const BwVariable *variable = bw_scope_find_variable(scope, owner);
    const BwDeclaration *declared = bw_scope_find(scope, BW_DECLARED_TYPE, owner);

    if (!variable && declared && declared->type->values) {
        propose_enum(gathering, declared->type, TRUE);
    } else if (variable ? variable->type && variable->type->kind == BW_TYPE_VEC3 : !*owner) {
        for (const char *const *axis = (const char *const[]){ "x", "y", "z", NULL }; *axis; axis++)
            propose(gathering, *axis, g_strdup(*axis), "float", NULL);
    }
}

static void
propose_names(Gathering *gathering, const Context *context)
{
    static const char *const keywords[] = { "true", "false", "none", "self", "and", "or", "not" };
    const BwField *field = gathering->field;

    if (field->kind == BW_FIELD_TARGET ||
        (field->kind == BW_FIELD_CODE && !context->assigned && context->brackets->len == 0)) {
        propose_variables(gathering, TRUE);
        return;
    }
    BW_EACH(char, item, context->items) {
        if (*item && context->brackets->len > 0)
            propose(gathering, item, bw_name_in_expression(item), _("Item"), NULL);
    }
    if (field->kind != BW_FIELD_INITIAL)
        propose_variables(gathering, FALSE);
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(field->scope.unit))
        propose_declared(gathering, declaration);
    for (guint i = 0; i < G_N_ELEMENTS(keywords); i++)
        propose(gathering, keywords[i], g_strdup(keywords[i]), "", NULL);
    propose_library(gathering);
}

static char *
describe_call(const BwField *field, const char *text, const Context *context)
{
    g_autoptr(GString) usage = g_string_new(NULL);

    for (guint i = context->brackets->len; i-- > 0 && usage->len == 0;) {
        const char *bracket = context->brackets->pdata[i];
        BwDoc doc = { 0 };
        g_autofree char *name = *bracket == '(' ? name_before(text, bracket) : g_strdup("");
        const BwDeclaration *host = bw_unit_find_node(field->scope.unit, name);

        if (is_callable(host)) {
            g_autofree char *signature = host_signature(host);
            return host->doc.text ? g_strjoin("\n", signature, bw_translate_doc(host->doc), NULL)
                                  : g_strdup(signature);
        }
        BW_EACH(BwLibraryFunction, function, bw_library_functions()) {
            if (!g_str_equal(function->name, name + (*name == '_')))
                continue;
            if (doc.text && doc.text != function->doc.text)
                g_string_append_printf(usage, "%s\n", bw_translate_doc(doc));
            g_string_append_printf(usage, "%s\n", function->signature);
            doc = function->doc;
        }
        if (doc.text)
            g_string_append(usage, bw_translate_doc(doc));
    }
    return usage->len > 0 ? g_strdup(usage->str) : NULL;
}

BwCompletion *
bw_completion_new(const BwField *field, const char *text, guint cursor)
{
    g_autoptr(GPtrArray) brackets = g_ptr_array_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    Context context = { .brackets = brackets, .items = items };
    BwCompletion *completion = g_new0(BwCompletion, 1);
    const char *at = text + cursor, *start = text, *end = text + strlen(text);

    completion->proposals = g_ptr_array_new_with_free_func(proposal_free);
    if (field->kind != BW_FIELD_TEXT && field->kind != BW_FIELD_NAME)
        read_context(&context, field, text, at);
    if (context.expression) {
        start = context.quote ? context.quote : word_start(text, at);
        for (end = at; bw_continues_name(end);)
            end = g_utf8_next_char(end);
        if (context.quote && bw_skip_quoted(start))
            end = bw_skip_quoted(start);
        completion->usage = describe_call(field, text, &context);
        completion->lacks_brace = context.expression > text && !strchr(end, '}');
        if (g_ascii_isdigit(*start) || (context.quote && *start != '`'))
            return completion;
    } else if (*text && field->type && field->type->kind == BW_TYPE_STRING) {
        return completion;
    }

    const char *typed = context.quote ? start + 1 : start;
    g_autofree char *word = g_utf8_casefold(typed, at - typed);
    Gathering gathering = { field, completion, word, g_ptr_array_new() };
    gboolean after_dot = context.expression && start > text && start[-1] == '.';

    if (!context.expression)
        propose_values(&gathering);
    else if (after_dot)
        propose_members(&gathering, text, start - 1);
    else
        propose_names(&gathering, &context);
    g_ptr_array_extend_and_steal(completion->proposals, gathering.later);

    g_autofree char *whole = g_strndup(start, (gsize)(end - start));
    completion->start = (guint)(start - text);
    completion->end = (guint)(end - text);
    completion->is_due = at > start || after_dot || (start > text && start == context.expression);
    BW_EACH(BwProposal, proposal, completion->proposals)
        completion->is_due = completion->is_due && !g_str_equal(proposal->text, whole);
    return completion;
}

char *
bw_completion_accept(const BwCompletion *completion, guint index, const char *text, guint *cursor)
{
    const BwProposal *proposal = completion->proposals->pdata[index];
    GString *result = g_string_append(g_string_new_len(text, completion->start), proposal->text);
    const char *rest = text + completion->end;

    /* A call that only gets another name keeps its brackets. */
    if (*rest == '(' && g_str_has_suffix(result->str, "()"))
        g_string_truncate(result, result->len - 1);
    if (*rest == '(' && g_str_has_suffix(result->str, "("))
        rest++;
    *cursor = (guint)result->len;
    g_string_append(result, rest);
    if (completion->lacks_brace)
        g_string_append_c(result, '}');
    return g_string_free(result, FALSE);
}
