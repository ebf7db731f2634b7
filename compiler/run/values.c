#include "run/values.h"

#include <string.h>

enum {
    MAX_ITEMS = 20
};

void
bw_describe_float(GString *out, float number)
{
    static const char *const formats[] = { "%.6g", "%.7g", "%.8g", "%.9g" };
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, sizeof text, formats[i], number);
        if ((float)g_ascii_strtod(text, NULL) == number)
            break;
    }
    g_string_append(out, text);
}

static const char *
tree_name(const BwUnit *unit, const bw_world *world, bw_tree_id tree)
{
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (tree.index != 0 && declaration->kind == BW_DECLARED_TREE &&
            bw_world_find_tree(world, declaration->name).index == tree.index)
            return declaration->name;
    }
    return "none";
}

static void
describe_reference(GString *out, guint64 number, gboolean exists)
{
    if (exists)
        g_string_append_printf(out, "#%" G_GUINT64_FORMAT, number);
    else
        g_string_append(out, "none");
}

void
bw_value_describe(GString *out, const BwUnit *unit, const bw_world *world, const BwType *type,
                  bw_value value)
{
    switch (type->kind) {
    case BW_TYPE_BOOL:
        g_string_append(out, value.boolean ? "true" : "false");
        break;
    case BW_TYPE_INT:
        g_string_append_printf(out, "%d", value.integer);
        break;
    case BW_TYPE_FLOAT:
        bw_describe_float(out, value.number);
        break;
    case BW_TYPE_STRING:
        g_string_append_printf(out, "'%s'", value.string.length ? value.string.text : "");
        break;
    case BW_TYPE_VEC3:
        g_string_append(out, "vec3(");
        bw_describe_float(out, value.vec3.x);
        bw_describe_float(g_string_append(out, ", "), value.vec3.y);
        bw_describe_float(g_string_append(out, ", "), value.vec3.z);
        g_string_append_c(out, ')');
        break;
    case BW_TYPE_ENTITY:
        describe_reference(out, value.entity.slot, bw_entity_exists(world, value.entity));
        break;
    case BW_TYPE_TREE:
        g_string_append(out, tree_name(unit, world, value.tree));
        break;
    case BW_TYPE_ENUM:
        g_string_append(out, g_ptr_array_index(type->values, value.integer));
        break;
    case BW_TYPE_HANDLE:
        describe_reference(out, value.handle, value.handle != 0);
        break;
    case BW_TYPE_LIST:
        g_string_append_c(out, '[');
        for (uint32_t i = 0; i < MIN(value.list.count, MAX_ITEMS); i++) {
            g_string_append(out, i ? ", " : "");
            bw_value_describe(out, unit, world, type->element, bw_list_item(world, value.list, i));
        }
        g_string_append(out, value.list.count > MAX_ITEMS ? ", …]" : "]");
        break;
    case BW_TYPE_TIME:
    case BW_TYPE_KIND_COUNT:
        g_assert_not_reached();
    }
}

gboolean
bw_values_equal(const bw_world *world, const BwType *type, bw_value a, bw_value b)
{
    switch (type->kind) {
    case BW_TYPE_BOOL:
        return a.boolean == b.boolean;
    case BW_TYPE_INT:
    case BW_TYPE_ENUM:
        return a.integer == b.integer;
    case BW_TYPE_FLOAT:
        return a.number == b.number;
    case BW_TYPE_STRING:
        return a.string.length == b.string.length &&
               (a.string.length == 0 || memcmp(a.string.text, b.string.text, a.string.length) == 0);
    case BW_TYPE_VEC3:
        return a.vec3.x == b.vec3.x && a.vec3.y == b.vec3.y && a.vec3.z == b.vec3.z;
    case BW_TYPE_ENTITY:
        return bw_same_entity(a.entity, b.entity);
    case BW_TYPE_TREE:
        return a.tree.index == b.tree.index;
    case BW_TYPE_HANDLE:
        return a.handle == b.handle;
    case BW_TYPE_LIST:
        for (uint32_t i = 0; a.list.count == b.list.count && i < a.list.count; i++) {
            if (!bw_values_equal(world, type->element, bw_list_item(world, a.list, i),
                                 bw_list_item(world, b.list, i)))
                return FALSE;
        }
        return a.list.count == b.list.count;
    case BW_TYPE_TIME:
    case BW_TYPE_KIND_COUNT:
        break;
    }
    g_assert_not_reached();
}
