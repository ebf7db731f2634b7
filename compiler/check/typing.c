/* Gives names their meaning and expressions their types. */
#include "check/syntax.h"

#include <string.h>

static const BwType *
basic(const BwSpot *spot, bw_type_kind kind)
{
    return bw_unit_type(spot->unit, kind);
}

static gboolean
is_kind(const BwType *type, bw_type_kind kind)
{
    return type && type->kind == kind;
}

static void
hint_at_conversion(BwDiagnostic *error, const BwType *from, const BwType *to)
{
    if (to->kind == BW_TYPE_INT && from->kind == BW_TYPE_FLOAT)
        bw_diagnostic_hint(error, _("int(…) drops the fraction, and “//” divides whole numbers"));
    else if (to->kind == BW_TYPE_STRING)
        bw_diagnostic_hint(error, _("string(…) turns any value into text"));
    else if (to->kind == BW_TYPE_BOOL && from->kind <= BW_TYPE_FLOAT)
        bw_diagnostic_hint(error, _("Compare it, as in “… != 0”"));
    else if (to->kind == BW_TYPE_BOOL && from->kind == BW_TYPE_ENTITY)
        bw_diagnostic_hint(error, _("Compare it, as in “… != none”"));
}

BwExpr *
bw_coerce(const BwSpot *spot, gssize at, BwExpr *expr, const BwType *type)
{
    if (!expr || !type)
        return NULL;
    if (expr->type == type)
        return expr;
    if (expr->type->kind == BW_TYPE_INT && type->kind == BW_TYPE_FLOAT) {
        BwExpr *converted = bw_expr_apply(spot->unit, BW_FUNCTION_FLOAT_OF_INT, type, &expr, 1);
        return expr->kind == BW_EXPR_CONSTANT ? bw_expr_fold(spot->unit, converted) : converted;
    }
    hint_at_conversion(bw_error_at(spot, at, "wrong-type",
                                   _("This has the type %s, but %s is needed"), expr->type->name,
                                   type->name),
                       expr->type, type);
    return NULL;
}

BwExpr *
bw_type_as(const BwSpot *spot, const BwSyntax *syntax, const BwType *type)
{
    return syntax ? bw_coerce(spot, syntax->start, bw_type_syntax(spot, syntax, type), type) : NULL;
}

gboolean
bw_syntax_is_open(const BwSpot *spot, const BwSyntax *syntax)
{
    if (syntax->kind == BW_SYNTAX_NAME)
        return !bw_find_variable(spot, syntax->text);
    if (syntax->kind == BW_SYNTAX_OPERATOR && syntax->count == 3)
        return bw_syntax_is_open(spot, syntax->parts[1]) &&
               bw_syntax_is_open(spot, syntax->parts[2]);
    return syntax->kind == BW_SYNTAX_LIST ||
           (syntax->kind == BW_SYNTAX_KEYWORD && g_str_equal(syntax->text, "none"));
}

static BwExpr *
type_number(const BwSpot *spot, const BwSyntax *syntax, const char *sign)
{
    g_autofree char *text = g_strconcat(sign, syntax->text, NULL);
    const gboolean whole = strpbrk(text, "xX") || !strpbrk(text, ".eE");

    return bw_read_literal(spot, text, syntax->at,
                           basic(spot, whole ? BW_TYPE_INT : BW_TYPE_FLOAT));
}

static BwExpr *
type_keyword(const BwSpot *spot, const BwSyntax *syntax, const BwType *hint)
{
    if (g_str_equal(syntax->text, "self"))
        return bw_expr_apply(spot->unit, BW_FUNCTION_SELF, basic(spot, BW_TYPE_ENTITY), NULL, 0);
    if (!g_str_equal(syntax->text, "none"))
        return bw_expr_word(spot->unit, basic(spot, BW_TYPE_BOOL),
                            g_str_equal(syntax->text, "true"));
    if (is_kind(hint, BW_TYPE_ENUM) && bw_enum_position(hint, "none") >= 0)
        return bw_read_literal(spot, "none", syntax->at, hint);
    return bw_expr_zero(spot->unit, is_kind(hint, BW_TYPE_HANDLE) || is_kind(hint, BW_TYPE_TREE)
                                        ? hint
                                        : basic(spot, BW_TYPE_ENTITY));
}

static BwExpr *
type_name(const BwSpot *spot, const BwSyntax *syntax, const BwType *hint)
{
    const char *name = syntax->text;
    BwVariable *variable = bw_find_variable(spot, name);

    if (variable) {
        bw_note_use(spot, syntax->at, variable->element, name, FALSE, BW_USE_READS);
        return bw_expr_variable(spot->unit, variable);
    }
    if (is_kind(hint, BW_TYPE_ENUM) && bw_enum_position(hint, name) >= 0)
        return bw_read_literal(spot, name, syntax->at, hint);

    const BwDeclaration *node = bw_find_declared(spot, BW_NAMES_NODES, name);
    const gboolean is_tree = node && node->kind == BW_DECLARED_TREE;
    const GPtrArray *enums = g_hash_table_lookup(spot->unit->enum_values, name);
    const BwType *type = NULL;
    BW_EACH(BwType, each,
            enums && !(is_tree && is_kind(hint, BW_TYPE_TREE)) ? enums : spot->unit->nothing) {
        if (!bw_find_declared(spot, BW_NAMES_TYPES, each->name))
            continue;
        if (type) {
            bw_diagnostic_hint(bw_error_at(spot, syntax->at, "ambiguous",
                                           _("Both %s and %s have the value “%s”"), type->name,
                                           each->name, name),
                               _("Write %s.%s"), type->name, name);
            return NULL;
        }
        type = each;
    }
    if (type || is_tree)
        return bw_read_literal(spot, name, syntax->at, type ? type : basic(spot, BW_TYPE_TREE));
    if (node && (node->host == BW_HOST_CONDITION || node->host == BW_HOST_FUNCTION)) {
        bw_diagnostic_hint(
            bw_error_at(spot, syntax->at, "unknown-variable", _("No variable is named “%s”"), name),
            _("To call it, write %s()"), name);
        return NULL;
    }
    bw_require_variable(spot, syntax->at, name);
    return NULL;
}

/* Types several parts that must agree, the sure ones first. Returns their type. */
static const BwType *
type_alike(const BwSpot *spot, BwSyntax *const *parts, guint count, const BwType *hint,
           BwExpr **out)
{
    const BwType *type = NULL;
    gboolean failed = FALSE;

    /* An empty list can take a type, but has none to give. */
    for (int round = 0; round < 3; round++) {
        for (guint i = 0; i < count; i++) {
            const gboolean empty = parts[i]->kind == BW_SYNTAX_KEYWORD ||
                                   (parts[i]->kind == BW_SYNTAX_LIST && parts[i]->count == 0);

            if (round != (bw_syntax_is_open(spot, parts[i]) ? 1 + empty : 0) ||
                (failed && round > 0))
                continue;
            out[i] = bw_type_syntax(spot, parts[i], type ? type : hint);
            failed |= !out[i];
            if (out[i] &&
                (!type || (type->kind == BW_TYPE_INT && out[i]->type->kind == BW_TYPE_FLOAT)))
                type = out[i]->type;
        }
    }
    for (guint i = 0; i < count && !failed; i++)
        failed = !(out[i] = bw_coerce(spot, parts[i]->start, out[i], type));
    return failed ? NULL : type;
}

static BwExpr *
type_list(const BwSpot *spot, const BwSyntax *syntax, const BwType *hint)
{
    BwExpr **items = bw_unit_new0(spot->unit, BwExpr *, syntax->count);

    if (hint && hint->kind == BW_TYPE_LIST) {
        for (guint i = 0; i < syntax->count; i++)
            items[i] = bw_type_as(spot, syntax->parts[i], hint->element);
        return bw_expr_new(spot->unit, BW_EXPR_LIST, hint, items, syntax->count);
    }
    if (syntax->count == 0) {
        bw_error_at(spot, syntax->at, "ambiguous", _("Nothing here says what this is a list of"));
        return NULL;
    }

    const BwType *element = type_alike(spot, syntax->parts, syntax->count, NULL, items);
    const BwType *type = element ? bw_list_type(spot, syntax->at, element) : NULL;
    return type ? bw_expr_new(spot->unit, BW_EXPR_LIST, type, items, syntax->count) : NULL;
}

static BwExpr *
type_comparison(const BwSpot *spot, const BwSyntax *syntax, BwComparison comparison)
{
    BwExpr *sides[2] = { NULL };
    const BwType *type = type_alike(spot, syntax->parts, 2, NULL, sides);

    if (!type)
        return NULL;
    if (comparison > BW_NOT_EQUAL && type->kind != BW_TYPE_INT && type->kind != BW_TYPE_FLOAT &&
        type->kind != BW_TYPE_STRING) {
        BwDiagnostic *error = bw_error_at(spot, syntax->at, "wrong-type",
                                          _("Values of the type %s have no order"), type->name);
        if (type->kind == BW_TYPE_ENUM)
            bw_diagnostic_hint(error, _("int(…) gives a value's position"));
        return NULL;
    }

    BwExpr *expr = bw_expr_new(spot->unit, BW_EXPR_COMPARE, basic(spot, BW_TYPE_BOOL), sides, 2);
    expr->comparison = comparison;
    return expr;
}

static BwExpr *
type_operator(const BwSpot *spot, const BwSyntax *syntax, const BwType *hint)
{
    static const char *const comparisons[] = { "==", "!=", "<", "<=", ">", ">=" };
    static const struct {
        const char *text;
        BwExprKind kind;
    } logic[] = { { "and", BW_EXPR_AND }, { "or", BW_EXPR_OR }, { "not", BW_EXPR_NOT } };
    const BwType *flag = basic(spot, BW_TYPE_BOOL);
    BwExpr *operands[3] = { NULL };

    for (gsize i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        if (g_str_equal(syntax->text, comparisons[i]))
            return type_comparison(spot, syntax, (BwComparison)i);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(logic); i++) {
        if (!g_str_equal(syntax->text, logic[i].text))
            continue;
        for (guint k = 0; k < syntax->count; k++)
            operands[k] = bw_type_as(spot, syntax->parts[k], flag);
        return bw_expr_new(spot->unit, logic[i].kind, flag, operands, syntax->count);
    }
    if (syntax->count == 3) {
        operands[0] = bw_type_as(spot, syntax->parts[0], flag);

        const BwType *type = type_alike(spot, syntax->parts + 1, 2, hint, operands + 1);
        return type ? bw_expr_new(spot->unit, BW_EXPR_CHOICE, type, operands, 3) : NULL;
    }
    if (syntax->count == 1 && syntax->parts[0]->kind == BW_SYNTAX_NUMBER)
        return type_number(spot, syntax->parts[0], "-");
    return bw_type_builtin(spot, syntax, syntax->text, operands, hint);
}

gint
bw_type_axis(const BwSpot *spot, const BwSyntax *member, const BwType *of)
{
    const char *name = member->text;

    if (of->kind == BW_TYPE_VEC3 && name[0] >= 'x' && name[0] <= 'z' && !name[1])
        return name[0] - 'x';

    BwDiagnostic *error = bw_error_at(spot, member->at, "unknown-member",
                                      _("A value of the type %s has no “%s”"), of->name, name);
    if (of->kind == BW_TYPE_VEC3)
        bw_diagnostic_hint(error, _("A vector has x, y and z"));
    else if (of->kind == BW_TYPE_LIST || of->kind == BW_TYPE_STRING)
        bw_diagnostic_hint(error, _("len(…) gives its length"));
    return -1;
}

static BwExpr *
type_member(const BwSpot *spot, const BwSyntax *syntax)
{
    const BwSyntax *whole = syntax->parts[0];

    if (whole->kind == BW_SYNTAX_NAME && !bw_find_variable(spot, whole->text)) {
        const BwDeclaration *named = bw_find_declared(spot, BW_NAMES_TYPES, whole->text);
        if (named) {
            bw_note_use(spot, whole->at, named->element, named->name, FALSE, BW_USE_READS);
            return bw_read_literal(spot, syntax->text, syntax->at, named->type);
        }
    }

    BwExpr *vector = bw_type_syntax(spot, whole, NULL);
    const gint axis = vector ? bw_type_axis(spot, syntax, vector->type) : -1;
    if (axis < 0)
        return NULL;
    return bw_expr_apply(
        spot->unit, BW_FUNCTION_AXIS, basic(spot, BW_TYPE_FLOAT),
        (BwExpr *[]){ vector, bw_expr_word(spot->unit, basic(spot, BW_TYPE_INT), (bw_word)axis) },
        2);
}

gboolean
bw_check_indexable(const BwSpot *spot, const BwSyntax *index, const BwType *of)
{
    if (of->kind != BW_TYPE_LIST)
        bw_error_at(spot, index->at, "wrong-type",
                    _("Only a list has items, and this has the type %s"), of->name);
    return of->kind == BW_TYPE_LIST;
}

static BwExpr *
type_index(const BwSpot *spot, const BwSyntax *syntax)
{
    BwExpr *list = bw_type_syntax(spot, syntax->parts[0], NULL);
    BwExpr *index = bw_type_as(spot, syntax->parts[1], basic(spot, BW_TYPE_INT));

    if (!list || !bw_check_indexable(spot, syntax, list->type))
        return NULL;
    return bw_expr_apply(spot->unit, BW_FUNCTION_ITEM, list->type->element,
                         (BwExpr *[]){ list, index }, 2);
}

static BwExpr *
type_by_kind(const BwSpot *outer, const BwSyntax *syntax, const BwType *hint)
{
    const BwSpot inner = bw_spot_in_expression(outer), *spot = &inner;
    switch (syntax->kind) {
    case BW_SYNTAX_NUMBER:
        return type_number(spot, syntax, "");
    case BW_SYNTAX_STRING:
        return bw_expr_text(spot->unit, basic(spot, BW_TYPE_STRING), syntax->text);
    case BW_SYNTAX_NAME:
        return type_name(spot, syntax, hint);
    case BW_SYNTAX_KEYWORD:
        return type_keyword(spot, syntax, hint);
    case BW_SYNTAX_LIST:
        return type_list(spot, syntax, hint);
    case BW_SYNTAX_CALL:
        return bw_type_call(spot, syntax, hint);
    case BW_SYNTAX_OPERATOR:
        return type_operator(spot, syntax, hint);
    case BW_SYNTAX_MEMBER:
        return type_member(spot, syntax);
    case BW_SYNTAX_INDEX:
        return type_index(spot, syntax);
    case BW_SYNTAX_INLINE:
        bw_diagnostic_hint(
            bw_error_at(spot, syntax->at, "syntax", _("An inline function cannot stand here")),
            bw_find_variable(spot, syntax->text)
                ? _("Write “>=” to compare")
                : _("Give it to a function of lists, as in filter(list, x => x > 0)"));
        return NULL;
    case BW_SYNTAX_ASSIGN:
        break;
    }
    g_assert_not_reached();
}

BwExpr *
bw_type_syntax(const BwSpot *outer, const BwSyntax *syntax, const BwType *hint)
{
    BwExpr *expr = type_by_kind(outer, syntax, hint);

    if (expr && !expr->source && syntax->to > syntax->from) {
        expr->source = outer->attribute->value + syntax->from;
        expr->source_length = (guint)(syntax->to - syntax->from);
    }
    return expr;
}
