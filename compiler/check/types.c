#include "check/checker.h"

#include <string.h>

static const char *const builtin_names[BW_TYPE_KIND_COUNT] = {
    [BW_TYPE_BOOL] = "bool",     [BW_TYPE_INT] = "int",     [BW_TYPE_FLOAT] = "float",
    [BW_TYPE_STRING] = "string", [BW_TYPE_VEC3] = "vec3",   [BW_TYPE_ENTITY] = "entity",
    [BW_TYPE_TREE] = "tree",     [BW_TYPE_TIME] = "[time]",
};

void
bw_init_types(BwUnit *unit)
{
    for (int kind = 0; kind < BW_TYPE_KIND_COUNT; kind++)
        unit->types[kind] = (BwType){ .kind = (bw_type_kind)kind, .name = builtin_names[kind] };
}

const BwType *
bw_unit_type(const BwUnit *unit, bw_type_kind kind)
{
    return &unit->types[kind];
}

const BwType *
bw_unit_list_of(BwUnit *unit, const BwType *element)
{
    BwType *list = g_hash_table_lookup(unit->list_types, element);

    if (!list) {
        g_autofree char *name = g_strconcat(element->name, "[]", NULL);

        list = bw_unit_new0(unit, BwType, 1);
        *list = (BwType){ BW_TYPE_LIST, bw_unit_copy(unit, name, strlen(name)), element, NULL };
        g_hash_table_insert(unit->list_types, (gpointer)element, list);
    }
    return list;
}

const BwType *
bw_list_type(const BwSpot *spot, gssize at, const BwType *element)
{
    int depth = 1;

    for (const BwType *inner = element; inner->element; inner = inner->element)
        depth++;
    if (depth <= BW_MAX_LIST_DEPTH)
        return bw_unit_list_of(spot->unit, element);
    bw_error_at(spot, at, "too-deep", _("Lists nest more than %d deep"), BW_MAX_LIST_DEPTH);
    return NULL;
}

gint
bw_enum_position(const BwType *type, const char *value)
{
    guint position;

    return g_ptr_array_find_with_equal_func(type->values, value, g_str_equal, &position)
               ? (gint)position
               : -1;
}

static const BwType *
find_named_type(const BwSpot *spot, const char *name)
{
    g_autoptr(GPtrArray) builtins = g_ptr_array_new();

    for (int kind = 0; kind <= BW_TYPE_TREE; kind++) {
        if (g_str_equal(name, builtin_names[kind]))
            return bw_unit_type(spot->unit, (bw_type_kind)kind);
        g_ptr_array_add(builtins, (gpointer)builtin_names[kind]);
    }

    const BwDeclaration *declared = bw_find_declared(spot, BW_NAMES_TYPES, name);
    if (declared) {
        bw_note_use(spot, 0, declared->element, name, FALSE, BW_USE_READS);
        return declared->type;
    }

    BwDiagnostic *error = bw_error_at(spot, 0, "unknown-type", _("No type is named “%s”"), name);
    bw_hint_unknown(spot, error, BW_NAMES_TYPES, name, builtins);
    if (!error->hint)
        bw_diagnostic_hint(error, _("The types are bool, int, float, string, vec3, entity, tree, "
                                    "your enums and handles, and lists such as float[]"));
    return NULL;
}

const BwType *
bw_read_type(const BwSpot *spot, const char *attribute)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *text = bw_require_attribute(spot, attribute);
    guint depth = 0;

    if (!text)
        return NULL;

    g_autofree char *name = g_strdup(text);
    for (gsize length = strlen(name); length > 2 && g_str_equal(name + length - 2, "[]"); depth++) {
        for (length -= 2; length > 0 && name[length - 1] == ' ';)
            length--;
        name[length] = '\0';
    }

    const BwType *type = find_named_type(&own, name);
    for (; type && depth > 0; depth--)
        type = bw_list_type(&own, 0, type);
    return type;
}

/* The loader makes one word of each name. */
static void
append_name(GString *signature, const char *before, const char *name)
{
    g_autofree char *word = g_strdelimit(g_strdup(name), ", \t\n", '_');

    g_string_append_printf(signature, "%s%s", before, word);
}

char *
bw_declaration_signature(const BwDeclaration *declaration)
{
    static const char *const prefixes[] = { [BW_STORAGE_IN] = "",
                                            [BW_STORAGE_OUT] = "out ",
                                            [BW_STORAGE_INOUT] = "inout ",
                                            [BW_STORAGE_STATE] = "state " };
    GString *signature = g_string_new(NULL);

    BW_EACH(BwVariable, port, declaration->ports) {
        g_string_append(signature, signature->len ? ", " : "");
        append_name(signature, prefixes[port->storage], port->type ? port->type->name : "?");
        append_name(signature, " ", port->name);
    }
    if (declaration->kind == BW_DECLARED_HOST && declaration->type)
        append_name(signature, signature->len ? ", return " : "return ", declaration->type->name);
    return g_string_free(signature, FALSE);
}
