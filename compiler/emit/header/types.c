/* The language's types in C, and the macros that keep C from converting between them. */
#include "emit/header/private.h"

#include <string.h>

static const BwCType plain_types[] = {
    { BW_TYPE_BOOL, "bool", "boolean", "bool" },
    { BW_TYPE_INT, "int32_t", "integer", "int" },
    { BW_TYPE_FLOAT, "float", "number", "float" },
    { BW_TYPE_STRING, "bw_string", "string", "string" },
    { BW_TYPE_VEC3, "bw_vec3", "vec3", "vec3" },
    { BW_TYPE_ENTITY, "bw_entity_id", "entity", "entity" },
    { BW_TYPE_TREE, "bw_tree_id", "tree", "tree" },
};

/* In C++ an enum has a fixed type, since a later program may append values to it. In C, _Generic
   makes errors of what older compilers only warn of, and "?:" lets NULL through. */
void
bw_header_put_macros(BwHeader *self)
{
    self->exact = bw_header_identifier(self, "EXACT", NULL);
    self->whole = bw_header_identifier(self, "WHOLE", NULL);
    self->one_of = bw_header_identifier(self, "ONE_OF", NULL);
    self->enumeration = bw_header_identifier(self, "ENUM", NULL);
    self->cast = bw_header_identifier(self, "CAST", NULL);

    put(self,
        "/* An error in one of these means that an argument lacks the type that the XML declares. "
        "*/\n"
        "#define %s(...) ((__VA_ARGS__) | 0)\n"
        "#ifdef __cplusplus\n"
        "#define %s(type, ...) (__VA_ARGS__)\n"
        "#define %s(type, ...) (__VA_ARGS__)\n"
        "#define %s() enum : int32_t\n"
        "#define %s(type, value) static_cast<type>(value)\n",
        self->whole, self->exact, self->one_of, self->enumeration, self->cast);
    put(self,
        "#else\n"
        "#define %s(type, ...) _Generic(1 ? (__VA_ARGS__) : (type)0, type: (__VA_ARGS__))\n"
        "#define %s(type, ...) \\\n"
        "    _Generic(_Generic((__VA_ARGS__), type: 0, default: (__VA_ARGS__)), int: "
        "(__VA_ARGS__))\n"
        "#define %s() enum\n"
        "#define %s(type, value) ((type)(value))\n"
        "#ifdef __GNUC__\n"
        "/* As since C99, so that a call of what the XML no longer has does not compile. */\n"
        "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
        "#endif\n"
        "#endif\n\n",
        self->exact, self->one_of, self->enumeration, self->cast);
}

void
bw_header_put_load(BwHeader *self, const BwCType *type, const char *to, const char *boxed)
{
    if (type->kind == BW_TYPE_ENUM)
        put(self, "    %s = %s(%s, %s.integer);\n", to, self->cast, type->name, boxed);
    else if (type->kind == BW_TYPE_HANDLE || type->kind == BW_TYPE_LIST)
        put(self, "    %s.%s = %s.%s;\n", to, type->member, boxed, type->member);
    else
        put(self, "    %s = %s.%s;\n", to, boxed, type->member);
}

void
bw_header_put_store(BwHeader *self, const BwCType *type, const char *boxed, const char *from)
{
    if (type->kind == BW_TYPE_ENUM)
        put(self, "    %s.integer = %s(int32_t, %s);\n", boxed, self->cast, from);
    else if (type->kind == BW_TYPE_HANDLE || type->kind == BW_TYPE_LIST)
        put(self, "    %s.%s = %s.%s;\n", boxed, type->member, from, type->member);
    else
        put(self, "    %s.%s = %s;\n", boxed, type->member, from);
}

const char *
bw_header_checked(BwHeader *self, const BwCType *type)
{
    if (type->kind == BW_TYPE_BOOL || type->kind == BW_TYPE_INT)
        return bw_header_format(self, "%s(__VA_ARGS__)", self->whole);
    if (type->kind == BW_TYPE_ENUM)
        return bw_header_format(self, "%s(%s, __VA_ARGS__)", self->one_of, type->name);
    return "__VA_ARGS__";
}

static void
put_enum(BwHeader *self, const BwCType *type, const GPtrArray *values)
{
    const char *stem = type->name + strlen(self->prefix);

    put(self, "typedef %s() {\n", self->enumeration);
    for (guint i = 0; i < values->len; i++)
        put(self, "    %s = %u,\n", bw_header_identifier(self, stem, values->pdata[i], NULL), i);
    put(self, "} %s;\n\n", type->name);
}

static void
put_list(BwHeader *self, const BwCType *type, const BwCType *item)
{
    const char *pack = bw_header_identifier(self, type->word, "pack", NULL);

    put(self,
        "typedef struct {\n    bw_list list;\n} %s;\n"
        "static inline %s %s(const bw_world *world, %s items, uint32_t index)\n"
        "{\n"
        "    const bw_value boxed = bw_list_item(world, items.list, index);\n"
        "    %s item;\n",
        type->name, item->name, bw_header_identifier(self, type->word, "item", NULL), type->name,
        item->name);
    bw_header_put_load(self, item, "item", "boxed");
    put(self,
        "    return item;\n"
        "}\n"
        "/* The list lies in `room`, which must hold `count` values. */\n"
        "static inline %s %s(bw_value *room, uint32_t count, const %s *items)\n"
        "{\n"
        "    const %s packed = { { room, count, 0 } };\n"
        "    for (uint32_t i = 0; i < count; i++)\n    ",
        type->name, pack, item->name, type->name);
    bw_header_put_store(self, item, "room[i]", "items[i]");
    put(self,
        "    return packed;\n"
        "}\n"
        "#define %s(room, count, ...) \\\n    %s(room, count, %s(const %s *, __VA_ARGS__))\n\n",
        pack, pack, self->exact, item->name);
}

const BwCType *
bw_header_type(BwHeader *self, const BwType *type, const char *doc)
{
    BwCType *made = g_hash_table_lookup(self->types, type);

    if (made)
        return made;
    for (gsize i = 0; i < G_N_ELEMENTS(plain_types); i++) {
        if (plain_types[i].kind == type->kind)
            return &plain_types[i];
    }

    const BwCType *item = type->element ? bw_header_type(self, type->element, NULL) : NULL;
    made = g_new(BwCType, 1);
    made->kind = type->kind;
    made->word = item ? bw_header_format(self, "%s list", item->word) : type->name;
    made->name = bw_header_identifier(self, made->word, NULL);
    made->member = item ? "list" : type->kind == BW_TYPE_ENUM ? "integer" : "handle";
    g_hash_table_insert(self->types, (gpointer)type, made);

    bw_header_put_comment(self, type->kind == BW_TYPE_ENUM ? "enum" : made->member, type->name,
                          doc);
    if (item)
        put_list(self, made, item);
    else if (type->kind == BW_TYPE_ENUM)
        put_enum(self, made, type->values);
    else
        put(self, "typedef struct {\n    uint64_t handle;\n} %s;\n\n", made->name);
    return made;
}
