/* The built-ins that are more than one row of the VM's table: those that take an inline function,
   which become loops, and remap(), which has too many arguments for a row. */
#include "check/library.h"
#include "check/syntax.h"

/* What the inline function must give. */
typedef enum {
    GIVES_TEST,
    GIVES_ANYTHING,
    GIVES_NUMBER,
    GIVES_KEY,
    GIVES_TERM,
    GIVES_POSITION,
} Gives;

typedef struct {
    const char *name;
    BwLoopKind kind;
    Gives gives;
    gboolean shared; /* With rows of the table, which take the list alone. */
} Form;

static const Form forms[] = {
    { "filter", BW_LOOP_FILTER, GIVES_TEST, FALSE },
    { "map", BW_LOOP_MAP, GIVES_ANYTHING, FALSE },
    { "any", BW_LOOP_ANY, GIVES_TEST, FALSE },
    { "all", BW_LOOP_ALL, GIVES_TEST, FALSE },
    { "count", BW_LOOP_COUNT, GIVES_TEST, FALSE },
    { "first", BW_LOOP_FIRST, GIVES_TEST, FALSE },
    { "best", BW_LOOP_BEST, GIVES_NUMBER, FALSE },
    { "nearest", BW_LOOP_NEAREST, GIVES_POSITION, FALSE },
    { "sort", BW_LOOP_SORT, GIVES_KEY, TRUE },
    { "sum", BW_LOOP_MAP, GIVES_TERM, TRUE },
};

static const Form *
find_form(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (g_str_equal(forms[i].name, name))
            return &forms[i];
    }
    return NULL;
}

gboolean
bw_is_form(const BwSyntax *call, const char *name)
{
    const Form *form = find_form(name);

    return form ? !form->shared || call->count != 1 : g_str_equal(name, "remap");
}

static BwExpr *
type_remap(const BwSpot *spot, const BwSyntax *call)
{
    const BwType *number = bw_unit_type(spot->unit, BW_TYPE_FLOAT);
    BwExpr *parts[5];

    if (call->count != G_N_ELEMENTS(parts)) {
        bw_hint_usage(bw_refuse_count(spot, call, G_N_ELEMENTS(parts)), "remap");
        return NULL;
    }
    for (guint i = 0; i < call->count; i++)
        parts[i] = bw_type_as(spot, call->parts[i], number);
    parts[2] = bw_expr_apply(spot->unit, BW_FUNCTION_VEC3, bw_unit_type(spot->unit, BW_TYPE_VEC3),
                             parts, 3);
    return bw_expr_apply(spot->unit, BW_FUNCTION_REMAP, number, parts + 2, 3);
}

static gboolean
has_shape(const BwSpot *spot, const BwSyntax *call, const Form *form)
{
    const guint wanted = form->kind == BW_LOOP_NEAREST && call->count > 2 ? 3 : 2;
    const BwSyntax *last = call->count == wanted ? call->parts[wanted - 1] : NULL;
    const gboolean needs_function = form->kind != BW_LOOP_NEAREST || wanted == 3;
    BwDiagnostic *error;

    if (!last)
        error = bw_refuse_count(spot, call, wanted);
    else if (needs_function && last->kind != BW_SYNTAX_INLINE)
        error = bw_error_at(spot, last->start, "wrong-type",
                            _("“%s” needs an inline function here, written “x => …”"), form->name);
    else if (!needs_function && last->kind == BW_SYNTAX_INLINE)
        error = bw_refuse_count(spot, call, 3);
    else
        return TRUE;
    bw_hint_usage(error, form->name);
    return FALSE;
}

static gboolean
gives_item(const Form *form)
{
    return form->kind == BW_LOOP_FIRST || form->kind == BW_LOOP_BEST ||
           form->kind == BW_LOOP_NEAREST;
}

static gboolean
gives_items(const Form *form)
{
    return form->kind == BW_LOOP_FILTER || form->kind == BW_LOOP_SORT;
}

static BwExpr *
type_items(const BwSpot *spot, const BwSyntax *call, const Form *form, const BwType *hint)
{
    const BwType *item = !hint               ? NULL
                         : gives_item(form)  ? hint
                         : gives_items(form) ? hint->element
                                             : NULL;

    /* Numbers speak for themselves: in best([0, 1], i => scores[i]), i stays an int. */
    const gboolean helps = item && item->kind > BW_TYPE_FLOAT && !item->element;
    BwExpr *list =
        bw_type_syntax(spot, call->parts[0], helps ? bw_unit_list_of(spot->unit, item) : NULL);
    if (!list || list->type->element)
        return list;
    bw_hint_usage(bw_error_at(spot, call->parts[0]->start, "wrong-type",
                              _("“%s” needs a list, and this has the type %s"), form->name,
                              list->type->name),
                  form->name);
    return NULL;
}

static BwExpr *
type_body(const BwSpot *spot, const BwSyntax *body, Gives gives, const BwType *hint)
{
    if (gives == GIVES_TEST || gives == GIVES_POSITION)
        return bw_type_as(
            spot, body,
            bw_unit_type(spot->unit, gives == GIVES_TEST ? BW_TYPE_BOOL : BW_TYPE_VEC3));

    const BwType *wanted = gives == GIVES_ANYTHING && hint ? hint->element : NULL;
    BwExpr *expr = bw_type_syntax(spot, body, wanted);
    if (!expr)
        return NULL;

    const bw_type_kind kind = expr->type->kind;
    if (kind == BW_TYPE_INT && wanted && wanted->kind == BW_TYPE_FLOAT)
        return bw_coerce(spot, body->start, expr, wanted);
    if (gives == GIVES_ANYTHING || kind == BW_TYPE_INT || kind == BW_TYPE_FLOAT ||
        (gives == GIVES_KEY && kind == BW_TYPE_STRING) ||
        (gives == GIVES_TERM && kind == BW_TYPE_VEC3))
        return expr;

    BwDiagnostic *error = bw_error_at(
        spot, body->start, "wrong-type",
        gives == GIVES_KEY    ? _("This has the type %s, but a number or a string is needed")
        : gives == GIVES_TERM ? _("This has the type %s, but a number or a vector is needed")
                              : _("This has the type %s, but a number is needed"),
        expr->type->name);
    if (kind == BW_TYPE_BOOL || kind == BW_TYPE_ENUM)
        bw_diagnostic_hint(error, _("int(…) turns it into a number"));
    return NULL;
}

static const BwType *
result_type(const BwSpot *spot, const BwSyntax *call, const Form *form, const BwType *list,
            const BwType *body)
{
    if (form->kind == BW_LOOP_MAP)
        return bw_list_type(spot, call->at, body);
    if (gives_items(form) || gives_item(form))
        return gives_item(form) ? list->element : list;
    return bw_unit_type(spot->unit, form->kind == BW_LOOP_COUNT ? BW_TYPE_INT : BW_TYPE_BOOL);
}

static BwExpr *
type_loop(const BwSpot *spot, const BwSyntax *call, const Form *form, const BwType *hint)
{
    BwUnit *unit = spot->unit;
    const BwSyntax *function = call->parts[call->count - 1];
    const gboolean has_origin = form->kind == BW_LOOP_NEAREST;
    BwExpr *list = type_items(spot, call, form, hint), *body = NULL;
    BwExpr *origin =
        has_origin ? bw_type_as(spot, call->parts[1], bw_unit_type(unit, BW_TYPE_VEC3)) : NULL;

    if (!list)
        return NULL;

    BwVariable *item = bw_unit_new0(unit, BwVariable, 1);
    *item = (BwVariable){ .name = function->text,
                          .element = spot->element,
                          .type = list->type->element,
                          .storage = BW_STORAGE_IN };
    if (function->kind == BW_SYNTAX_INLINE) {
        const BwItemScope scope = { item, spot->items };
        BwSpot inside = *spot;

        inside.items = &scope;
        body = type_body(&inside, function->parts[0], form->gives, hint);
    } else if (item->type->kind == BW_TYPE_VEC3) {
        body = bw_expr_variable(unit, item);
    } else {
        bw_hint_usage(bw_error_at(spot, call->parts[0]->start, "wrong-type",
                                  _("These items have the type %s, so a function must say where "
                                    "each one is"),
                                  item->type->name),
                      form->name);
    }

    const BwType *type = body ? result_type(spot, call, form, list->type, body->type) : NULL;
    BwExpr *loop = type ? bw_expr_new(unit, BW_EXPR_LOOP, type, (BwExpr *[]){ list, body, origin },
                                      has_origin ? 3 : 2)
                        : NULL;
    if (loop) {
        loop->loop.kind = form->kind;
        loop->loop.item = item;
        item->is_item = TRUE;
    }
    return loop;
}

BwExpr *
bw_type_form(const BwSpot *spot, const BwSyntax *call, const char *name, const BwType *hint)
{
    const Form *form = find_form(name);

    if (!form)
        return type_remap(spot, call);

    BwExpr *loop = has_shape(spot, call, form) ? type_loop(spot, call, form, hint) : NULL;
    if (!loop || form->gives != GIVES_TERM)
        return loop;

    const BwType *term = loop->type->element;
    return bw_expr_apply(spot->unit,
                         term->kind == BW_TYPE_INT     ? BW_FUNCTION_SUM_INTS
                         : term->kind == BW_TYPE_FLOAT ? BW_FUNCTION_SUM_FLOATS
                                                       : BW_FUNCTION_SUM_VEC3S,
                         term, &loop, 1);
}
