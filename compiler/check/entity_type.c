/* Reads <type>s: what they extend, and their properties, events and inputs. */
#include "modules/modules.h"

#include <core/values/number.h>
#include <math.h>
#include <string.h>

static BwEntityType *read_type(BwUnit *unit, BwDeclaration *declaration, guint depth);

const GPtrArray *
bw_unit_entity_types(const BwUnit *unit)
{
    return unit->entity_types;
}

const BwEntityType *
bw_unit_folder_type(const BwUnit *unit)
{
    return unit->folder_type;
}

gint
bw_entity_type_find(const BwEntityType *type, const char *property)
{
    for (guint i = type->properties->len; i-- > 0;) {
        const char *name = ((BwProperty *)type->properties->pdata[i])->name;

        if (g_str_equal(name, property) || (i < BW_OWN_COUNT && g_str_equal(name + 1, property)))
            return (gint)i;
    }
    return -1;
}

gboolean
bw_entity_type_is(const BwEntityType *type, const char *symbol)
{
    while (type && !g_str_equal(type->symbol, symbol))
        type = type->base;
    return type != NULL;
}

gboolean
bw_property_holds_entities(const BwProperty *property)
{
    const BwType *type = property->type;

    return type && (type->element ? type->element : type)->kind == BW_TYPE_ENTITY;
}

static BwDeclaration *
require_declaration(const BwSpot *spot)
{
    const char *name = bw_trim(spot->unit, spot->attribute->value, NULL);
    BwDeclaration *found = bw_find_declared(spot, BW_NAMES_ENTITY_TYPES, name);

    if (found)
        bw_note_use(spot, 0, found->element, name, FALSE, BW_USE_READS);
    else
        bw_hint_unknown(
            spot, bw_error_at(spot, 0, "unknown-type", _("No entity type is named “%s”"), name),
            BW_NAMES_ENTITY_TYPES, name, NULL);
    return found;
}

const BwEntityType *
bw_require_entity_type(const BwSpot *spot)
{
    const BwDeclaration *found = require_declaration(spot);

    return found ? found->entity_type : NULL;
}

/* ---- Values ---- */

static gboolean
is_finite(const BwExpr *value)
{
    for (guint i = 0; i < value->count; i++) {
        if (!is_finite(value->operands[i]))
            return FALSE;
    }
    if (value->type->kind != BW_TYPE_FLOAT && value->type->kind != BW_TYPE_VEC3)
        return TRUE;
    return isfinite(bw_word_float(value->words[0])) && isfinite(bw_word_float(value->words[1])) &&
           isfinite(bw_word_float(value->words[2]));
}

static gboolean
check_range(const BwSpot *spot, const BwProperty *property, const BwExpr *value)
{
    const bw_type_kind kind = value->type->kind;
    const double number =
        kind == BW_TYPE_INT ? (double)(gint32)value->words[0] : bw_word_float(value->words[0]);
    const char *name = property->name + (property->name[0] == '_');
    char limit[G_ASCII_DTOSTR_BUF_SIZE];

    const gboolean is_number = kind == BW_TYPE_INT || kind == BW_TYPE_FLOAT;
    if (!is_finite(value))
        bw_error_at(spot, 0, "out-of-range", _("“%s” must be finite"), name);
    else if (is_number && number < property->least)
        bw_error_at(spot, 0, "out-of-range", _("“%s” must be at least %s"), name,
                    g_ascii_formatd(limit, sizeof limit, "%g", property->least));
    else if (is_number && number > property->most)
        bw_error_at(spot, 0, "out-of-range", _("“%s” must be at most %s"), name,
                    g_ascii_formatd(limit, sizeof limit, "%g", property->most));
    else
        return TRUE;
    return FALSE;
}

BwExpr *
bw_read_property_value(const BwSpot *spot, const BwProperty *property)
{
    const BwType *type = property->type;
    /* Text in a scene has nothing to interpolate, so a brace is a brace. */
    BwExpr *value = type && type->kind == BW_TYPE_STRING
                        ? bw_expr_text(spot->unit, type, spot->attribute->value)
                        : bw_read_constant(spot, type);

    return value && check_range(spot, property, value) ? value : NULL;
}

/* ---- Properties ---- */

static void
read_limit(const BwSpot *spot, const BwProperty *property, const char *name, double *limit)
{
    const BwSpot own = bw_spot_at(spot, spot->element, name);

    if (!own.attribute || !property->type)
        return;
    if (property->type->kind != BW_TYPE_INT && property->type->kind != BW_TYPE_FLOAT)
        bw_error_at(&own, BW_AT_NAME, "misplaced", _("Only a number can have “%s”"), name);
    else if (bw_read_decimal(&own, bw_trim(spot->unit, own.attribute->value, NULL), 0, limit) &&
             property->type->kind == BW_TYPE_FLOAT)
        *limit = (float)*limit; /* As the values that it is compared with are. */
}

static void
read_look(const BwSpot *spot, BwProperty *property)
{
    static const char *const looks[] = { "plain", "color", "mesh", "texture", NULL };
    const BwSpot own = bw_spot_at(spot, spot->element, "look");

    if (!own.attribute || !property->type)
        return;
    property->look = (BwLook)bw_read_choice(&own, looks);

    const BwType *wanted = bw_unit_type(spot->unit, BW_TYPE_STRING);
    if (property->look != BW_LOOK_PLAIN && property->type != wanted &&
        (property->look != BW_LOOK_COLOR || property->type->kind != BW_TYPE_VEC3))
        bw_error_at(&own, 0, "wrong-type", _("This has the type %s, but %s is needed"),
                    property->type->name, wanted->name);
}

static const BwType *
read_property_type(const BwSpot *spot)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "type");
    const BwType *type = bw_read_type(spot, "type");
    const BwType *item = type && type->element ? type->element : type;

    if (!item || (item->kind != BW_TYPE_HANDLE && item->kind != BW_TYPE_LIST))
        return type;
    bw_error_at(&own, 0, "wrong-type", _("A property cannot hold a handle or a list of lists"));
    return NULL;
}

static void
read_default(const BwSpot *spot, BwProperty *property)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "default");
    BwExpr *value = own.attribute ? bw_read_property_value(&own, property) : NULL;

    if (value)
        property->initial = value;
    else if (!property->initial && property->type)
        property->initial = property->type->element
                                ? bw_expr_new(spot->unit, BW_EXPR_LIST, property->type, NULL, 0)
                                : bw_expr_zero(spot->unit, property->type);
    if (!own.attribute && property->initial)
        check_range(spot, property, property->initial);
}

/* One that the base has may be repeated, for another default or narrower limits. */
static void
read_property(const BwSpot *spot, BwEntityType *type)
{
    const char *name = bw_require_attribute(spot, "name");
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    const BwSpot typed = bw_spot_at(spot, spot->element, "type");
    const gint at = name ? bw_entity_type_find(type, name) : -1;
    const gboolean inherits = at >= BW_OWN_COUNT || (at >= 0 && !typed.attribute);
    const BwProperty *inherited = inherits ? type->properties->pdata[at] : NULL;
    BwProperty *property = bw_unit_new0(spot->unit, BwProperty, 1);

    bw_check_attributes(spot, "name doc type default min max look");
    bw_check_no_children(spot);
    if (!name)
        return;
    if (inherited && inherited->element && inherited->element->parent == type->element) {
        bw_report_duplicate(spot, name, inherited->element);
        return;
    }
    if (inherited) {
        const BwType *repeated = typed.attribute ? read_property_type(spot) : NULL;

        *property = *inherited;
        type->properties->pdata[at] = property;
        if (repeated && inherited->type && repeated != inherited->type)
            bw_error_at(&typed, 0, "wrong-type", _("“%s” has the type %s in “%s”"), name,
                        inherited->type->name, type->base->name);
    } else {
        if (name[0] == '_')
            bw_error_at(&own, 0, "bad-name", _("A property's name cannot start with “_”"));
        *property = (BwProperty){ .name = name,
                                  .type = read_property_type(spot),
                                  .least = -INFINITY,
                                  .most = INFINITY,
                                  .built_in = spot->file->is_module };
        g_ptr_array_add(type->properties, property);
    }
    property->element = spot->element;
    if (bw_element_get(spot->element, "doc"))
        property->doc = bw_element_doc(spot->element);
    read_limit(spot, property, "min", &property->least);
    read_limit(spot, property, "max", &property->most);
    read_look(spot, property);
    read_default(spot, property);
}

/* ---- Types ---- */

static void
read_member(const BwSpot *spot, BwEntityType *type)
{
    static const char *const tags[] = { "property", "event", "input", NULL };
    const char *tag = spot->element->name;

    if (g_str_equal(tag, "property")) {
        read_property(spot, type);
    } else if (g_strv_contains(tags, tag)) {
        GPtrArray *names = g_str_equal(tag, "event") ? type->events : type->inputs;
        const char *given = bw_element_get(spot->element, "name");
        const char *name = bw_trim(spot->unit, given ? given : "", NULL);

        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (gpointer)name);
    } else if (!bw_module_takes(spot, TRUE)) {
        BwDiagnostic *error =
            bw_error_at(spot, 0, "misplaced", _("<%s> cannot hold <%s>"), "type", tag);

        if (g_str_equal(tag, "tree"))
            bw_diagnostic_hint(error, _("Put the tree beside the type, and name it: tree=\"…\""));
        else if (!bw_hint_module(error, tag, TRUE))
            bw_suggest_among(error, tag, tags);
    }
}

static BwEntityType *
derive(BwUnit *unit, const BwEntityType *from)
{
    BwEntityType *type = bw_unit_new0(unit, BwEntityType, 1);

    type->properties = bw_unit_array(unit);
    type->events = bw_unit_array(unit);
    type->inputs = bw_unit_array(unit);
    if (from) {
        g_ptr_array_extend(type->properties, from->properties, NULL, NULL);
        g_ptr_array_extend(type->events, from->events, NULL, NULL);
        g_ptr_array_extend(type->inputs, from->inputs, NULL, NULL);
    }
    return type;
}

static guint
count_bases(const BwEntityType *type)
{
    guint count = 0;

    while (type && (type = type->base))
        count++;
    return count;
}

static const BwEntityType *
read_base(const BwSpot *spot, guint depth)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "extends");
    BwDeclaration *base = own.attribute ? require_declaration(&own) : NULL;

    if (base && base->element == spot->element) {
        bw_diagnostic_hint(
            bw_error_at(&own, 0, "recursion", _("“%s” cannot extend itself"), base->name),
            _("A built-in type of that name is “_%s”"), base->name);
        return NULL;
    }
    /* Whether bases stand before their types or after them. */
    if (base && ((!base->entity_type && base->open) ||
                 depth + 2 + count_bases(base->entity_type) > BW_MAX_DEPTH)) {
        bw_error_at(&own, 0, "recursion",
                    _("“%s” extends this type in turn, or types nest more than %d deep"),
                    base->name, BW_MAX_DEPTH);
        return NULL;
    }
    return base ? read_type(spot->unit, base, depth + 1) : NULL;
}

static BwEntityType *
read_type(BwUnit *unit, BwDeclaration *declaration, guint depth)
{
    const BwElement *element = declaration->element;
    const BwSpot spot = { .unit = unit, .file = declaration->file, .element = element };
    const BwSpot tree = bw_spot_at(&spot, element, "tree");

    if (declaration->entity_type)
        return declaration->entity_type;
    declaration->open = TRUE;

    const BwEntityType *base = read_base(&spot, depth);
    BwEntityType *type = derive(unit, base ? base : unit->folder_type);
    g_autofree char *symbol =
        g_strconcat(declaration->built_in ? "_" : "", declaration->name, NULL);
    type->name = declaration->name;
    type->symbol = bw_unit_copy(unit, symbol, strlen(symbol));
    type->doc = declaration->doc;
    type->element = element;
    type->file = declaration->file;
    type->base = base;
    if (type->name[0] == '_')
        bw_error_at(&spot, 0, "bad-name", _("“%s” cannot be the name of a new type"), type->name);
    if (tree.attribute) {
        BwProperty *own = bw_unit_new0(unit, BwProperty, 1);
        BwExpr *value = bw_read_property_value(&tree, type->properties->pdata[BW_OWN_TREE]);

        *own = *(BwProperty *)type->properties->pdata[BW_OWN_TREE];
        own->initial = value ? value : own->initial;
        type->properties->pdata[BW_OWN_TREE] = own;
    }
    for (guint i = 0; i < element->child_count; i++) {
        const BwSpot child = bw_spot_at(&spot, element->children[i], NULL);

        if (!bw_element_is_disabled(child.element))
            read_member(&child, type);
    }
    g_ptr_array_add(unit->entity_types, type);
    declaration->used = TRUE;
    return declaration->entity_type = type;
}

static BwEntityType *
make_folder_type(BwUnit *unit)
{
    static const struct {
        const char *name;
        bw_type_kind kind;
        float least;
        const char *doc;
    } own[BW_OWN_COUNT] = {
        { "_position", BW_TYPE_VEC3, -INFINITY,
          NC_("doc", "Where it is, as seen from its parent.") },
        { "_rotation", BW_TYPE_FLOAT, -INFINITY, NC_("doc", "Degrees counter-clockwise about Z.") },
        { "_scale", BW_TYPE_FLOAT, 0.001F,
          NC_("doc", "Multiplies its size, and that of all under it.") },
        { "_tree", BW_TYPE_TREE, -INFINITY, NC_("doc", "The behavior that it runs.") },
        { "_group", BW_TYPE_INT, 0, NC_("doc", "Agents of one group share its variables.") },
    };
    BwEntityType *type = derive(unit, NULL);

    type->name = type->symbol = "";
    for (int i = 0; i < BW_OWN_COUNT; i++) {
        BwProperty *property = bw_unit_new0(unit, BwProperty, 1);

        *property = (BwProperty){ .name = own[i].name,
                                  .doc = { own[i].doc, TRUE },
                                  .type = bw_unit_type(unit, own[i].kind),
                                  .least = own[i].least,
                                  .most = INFINITY,
                                  .built_in = TRUE };
        property->initial = i == BW_OWN_SCALE ? bw_expr_word(unit, property->type, bw_float_word(1))
                                              : bw_expr_zero(unit, property->type);
        g_ptr_array_add(type->properties, property);
    }
    return type;
}

void
bw_check_entity_types(BwUnit *unit)
{
    unit->folder_type = make_folder_type(unit);
    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        if (declaration->kind == BW_DECLARED_ENTITY_TYPE)
            read_type(unit, declaration, 0);
    }
}
