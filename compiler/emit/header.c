#include "emit/header.h"

#include <string.h>

typedef struct {
    GString *out;
    GStringChunk *strings;
    const char *prefix;
    GHashTable *taken;      /* Identifiers. */
    GHashTable *enum_names; /* From the name of an enum to its identifier. */
} Header;

#define put(self, ...) g_string_append_printf((self)->out, __VA_ARGS__)

/* ---- Users' text as C ---- */

static const char *
keep(Header *self, GString *text)
{
    const char *kept = g_string_chunk_insert(self->strings, text->str);

    g_string_free(text, TRUE);
    return kept;
}

/* C++ reserves every name with two underscores in a row. */
static void
append_underscore(GString *name)
{
    if (name->len > 0 && name->str[name->len - 1] != '_')
        g_string_append_c(name, '_');
}

static void
append_word(GString *name, const char *word)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, *at);
        else if ((guchar)*at >= 0x80)
            g_string_append_printf(name, "u%04X", g_utf8_get_char(at));
        else
            append_underscore(name);
    }
}

/* Joins the words, up to a NULL, into an identifier that is not taken yet. */
G_GNUC_NULL_TERMINATED
static const char *
identifier(Header *self, const char *first, ...)
{
    GString *name = g_string_new(first);
    va_list words;

    va_start(words, first);
    for (const char *word; (word = va_arg(words, const char *));) {
        append_underscore(name);
        append_word(name, word);
    }
    va_end(words);

    /* Each name remembers the last number that was added to it. */
    const char *plain = keep(self, name), *unique = plain;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->taken, plain));
    while (g_hash_table_contains(self->taken, unique)) {
        name = g_string_new(plain);
        append_underscore(name);
        g_string_append_printf(name, "%u", ++number);
        unique = keep(self, name);
    }
    g_hash_table_insert(self->taken, (gpointer)unique, GUINT_TO_POINTER(1));
    g_hash_table_insert(self->taken, (gpointer)plain, GUINT_TO_POINTER(MAX(number, 1)));
    return unique;
}

static const char *
literal(Header *self, const char *text)
{
    GString *quoted = g_string_new("\"");

    for (const guchar *at = (const guchar *)text; *at; at++) {
        /* "?" could start a trigraph. */
        if (strchr("\"\\?", *at))
            g_string_append_printf(quoted, "\\%c", *at);
        else if (g_ascii_isprint(*at))
            g_string_append_c(quoted, (char)*at);
        else
            g_string_append_printf(quoted, "\\%03o", *at);
    }
    return keep(self, g_string_append_c(quoted, '"'));
}

static void
append_comment_text(GString *out, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const char last = out->str[out->len - 1];

        if ((last == '*' && *at == '/') || (last == '/' && *at == '*') ||
            (last == '?' && *at == '?'))
            g_string_append_c(out, ' ');
        g_string_append_unichar(out, g_unichar_isgraph(character) ? character : ' ');
    }
}

static void
put_comment(Header *self, const char *kind, const char *name, const char *doc)
{
    put(self, "/* %s ", kind);
    append_comment_text(self->out, name);
    if (doc) {
        put(self, ": ");
        append_comment_text(self->out, doc);
    }
    put(self, " */\n");
}

/* ---- Values ---- */

typedef struct {
    const char *name;   /* The C type. */
    const char *member; /* Of bw_value. */
    const char *stored; /* That member's type, if it is another. */
} CType;

static CType
c_type(const Header *self, const BwType *type)
{
    switch (type->kind) {
    case BW_TYPE_BOOL:
        return (CType){ "bool", "boolean", NULL };
    case BW_TYPE_INT:
        return (CType){ "int32_t", "integer", NULL };
    case BW_TYPE_FLOAT:
        return (CType){ "float", "number", NULL };
    case BW_TYPE_STRING:
        return (CType){ "bw_string", "string", NULL };
    case BW_TYPE_VEC3:
        return (CType){ "bw_vec3", "vec3", NULL };
    case BW_TYPE_ENTITY:
        return (CType){ "bw_entity_id", "entity", NULL };
    case BW_TYPE_TREE:
        return (CType){ "bw_tree_id", "tree", NULL };
    case BW_TYPE_HANDLE:
        return (CType){ "uint64_t", "handle", NULL };
    case BW_TYPE_ENUM:
        return (CType){ g_hash_table_lookup(self->enum_names, type->name), "integer", "int32_t" };
    default:
        return (CType){ "bw_list", "list", NULL };
    }
}

/* `to.member = from;` */
static void
put_store(Header *self, const char *to, CType type, const char *from)
{
    put(self, "    %s.%s = ", to, type.member);
    if (type.stored)
        put(self, "(%s)", type.stored);
    put(self, "%s;\n", from);
}

/* `from.member;`, as a value of the type. */
static void
put_load(Header *self, CType type, const char *from)
{
    if (type.stored)
        put(self, "(%s)", type.name);
    put(self, "%s.%s;\n", from, type.member);
}

/* Opens a function whose last parameter is `value`, and puts that into the bw_value `boxed`. */
static void
put_setter_start(Header *self, const char *result, const char *name, const char *parameters,
                 CType type)
{
    put(self, "static inline %s %s(%s, %s value)\n{\n", result, name, parameters, type.name);
    put(self, "    bw_value boxed;\n    memset(&boxed, 0, sizeof boxed);\n");
    put_store(self, "boxed", type, "value");
}

/* ---- Declarations ---- */

static void
put_enum(Header *self, const BwDeclaration *declaration)
{
    const char *name = identifier(self, self->prefix, declaration->name, NULL);

    g_hash_table_insert(self->enum_names, (gpointer)declaration->type->name, (gpointer)name);
    put_comment(self, "enum", declaration->name, declaration->doc);
    put(self, "typedef enum {\n");
    for (guint i = 0; i < declaration->type->values->len; i++)
        put(self, "    %s = %u,\n",
            identifier(self, name, declaration->type->values->pdata[i], NULL), i);
    put(self, "} %s;\n\n", name);
}

static const char *
put_signature(Header *self, const BwDeclaration *declaration)
{
    g_autofree char *signature = bw_declaration_signature(declaration);
    const char *name = identifier(self, self->prefix, declaration->name, "SIGNATURE", NULL);

    put(self, "#define %s %s\n", name, literal(self, signature));
    return name;
}

static void
put_port(Header *self, const BwDeclaration *host, const BwVariable *port, guint index)
{
    const CType type = c_type(self, port->type);
    const char *place = identifier(self, self->prefix, host->name, "PORT", port->name, NULL);
    g_autofree char *slot = g_strdup_printf("call->ports[%s]", place);

    if (port->doc)
        put_comment(self, "port", port->name, port->doc);
    put(self, "enum { %s = %u };\n", place, index);
    if (port->storage != BW_STORAGE_OUT) {
        put(self, "static inline %s %s(const bw_call *call)\n{\n    return ", type.name,
            identifier(self, self->prefix, host->name, port->name, NULL));
        put_load(self, type, slot);
        put(self, "}\n");
    }
    if (port->storage != BW_STORAGE_IN) {
        put_setter_start(self, "bw_result",
                         identifier(self, self->prefix, host->name, "set", port->name, NULL),
                         "bw_call *call", type);
        put(self, "    return bw_call_set(call, %s, boxed);\n}\n", place);
    }
}

static void
put_host(Header *self, const BwDeclaration *host)
{
    const gboolean lasts = host->host == BW_HOST_ACTION || host->host == BW_HOST_CONTROL;

    put_comment(self, host->element->name, host->name, host->doc);
    const char *signature = put_signature(self, host);
    for (guint i = 0; i < host->ports->len; i++)
        put_port(self, host, host->ports->pdata[i], i);
    if (host->host == BW_HOST_FUNCTION) {
        put_setter_start(self, "bw_status",
                         identifier(self, self->prefix, host->name, "return", NULL),
                         "bw_call *call", c_type(self, host->type));
        put(self, "    return bw_call_return(call, boxed);\n}\n");
    }

    put(self,
        "static inline bw_result %s(\n"
        "    bw_world *world, bw_status (*tick)(bw_call *, void *), %svoid *user)\n"
        "{\n"
        "    bw_binding binding;\n"
        "    memset(&binding, 0, sizeof binding);\n"
        "    binding.size = sizeof binding;\n"
        "    binding.name = %s;\n"
        "    binding.signature = %s;\n"
        "    binding.tick = tick;\n"
        "%s"
        "    binding.user = user;\n"
        "    return bw_world_bind(world, &binding);\n"
        "}\n\n",
        identifier(self, self->prefix, "bind", host->name, NULL),
        lasts ? "void (*halt)(bw_call *, void *), " : "", literal(self, host->name), signature,
        lasts ? "    binding.halt = halt;\n" : "");
}

/* `tree` is the name of the tree that it belongs to, or "". */
static void
put_variable(Header *self, const char *tree, const BwVariable *variable)
{
    const char *scope = "agent", *parameter = "bw_agent_id agent, ", *argument = "agent, ";
    const CType type = c_type(self, variable->type);

    if (variable->storage == BW_STORAGE_GROUP) {
        scope = "group";
        parameter = "uint32_t group, ";
        argument = "group, ";
    } else if (variable->storage == BW_STORAGE_WORLD) {
        scope = "world";
        parameter = argument = "";
    }

    put_comment(self, "var", variable->name, variable->doc);
    put(self,
        "static inline bw_variable_id %s(const bw_world *world)\n"
        "{\n    return bw_world_find_variable(world, %s, %s);\n}\n",
        identifier(self, self->prefix, "variable", tree, variable->name, NULL),
        literal(self, variable->name), literal(self, variable->type->name));

    g_autofree char *parameters =
        g_strdup_printf("bw_world *world, %sbw_variable_id id", parameter);
    put_setter_start(self, "bw_result",
                     identifier(self, self->prefix, "set", tree, variable->name, NULL), parameters,
                     type);
    put(self, "    return bw_%s_set(world, %sid, boxed);\n}\n", scope, argument);

    put(self,
        "static inline bw_result %s(const %s, %s *out)\n"
        "{\n"
        "    bw_value boxed;\n"
        "    const bw_result result = bw_%s_get(world, %sid, &boxed);\n"
        "    if (result == BW_OK)\n"
        "        *out = ",
        identifier(self, self->prefix, "get", tree, variable->name, NULL), parameters, type.name,
        scope, argument);
    put_load(self, type, "boxed");
    put(self, "    return result;\n}\n\n");
}

/* `verb` is "send" or "deliver". `fields` names the parameter of each field. */
static void
put_sender(Header *self, const BwDeclaration *event, const char *verb, const GPtrArray *fields)
{
    put(self, "static inline bw_result %s(bw_world *world, bw_agent_id agent, bw_event_id id",
        identifier(self, self->prefix, verb, event->name, NULL));
    for (guint i = 0; i < fields->len; i++) {
        const BwVariable *field = event->ports->pdata[i];
        put(self, ", %s %s", c_type(self, field->type).name, (const char *)fields->pdata[i]);
    }
    put(self, ")\n{\n    bw_value boxed[%u];\n    memset(boxed, 0, sizeof boxed);\n",
        MAX(fields->len, 1));
    for (guint i = 0; i < fields->len; i++) {
        const BwVariable *field = event->ports->pdata[i];
        g_autofree char *slot = g_strdup_printf("boxed[%u]", i);
        put_store(self, slot, c_type(self, field->type), fields->pdata[i]);
    }
    put(self, "    return bw_agent_%s(world, agent, id, boxed);\n}\n", verb);
}

static void
put_event(Header *self, const BwDeclaration *event)
{
    g_autoptr(GPtrArray) fields = g_ptr_array_new();

    /* A field's own name could be a keyword or a macro. */
    BW_EACH(BwVariable, field, event->ports)
        g_ptr_array_add(fields, (gpointer)identifier(self, "field", field->name, NULL));

    put_comment(self, "event", event->name, event->doc);
    const char *signature = put_signature(self, event);
    put(self,
        "static inline bw_event_id %s(const bw_world *world)\n"
        "{\n    return bw_world_find_event(world, %s, %s);\n}\n",
        identifier(self, self->prefix, "event", event->name, NULL), literal(self, event->name),
        signature);
    put_sender(self, event, "send", fields);
    put_sender(self, event, "deliver", fields);
    put(self, "\n");
}

static void
put_tree(Header *self, const BwDeclaration *tree)
{
    put_comment(self, "tree", tree->name, tree->doc);
    put(self,
        "static inline bw_tree_id %s(const bw_world *world)\n"
        "{\n    return bw_world_find_tree(world, %s);\n}\n\n",
        identifier(self, self->prefix, "tree", tree->name, NULL), literal(self, tree->name));
    BW_EACH(BwVariable, port, tree->ports)
        put_variable(self, tree->name, port);
    BW_EACH(BwVariable, variable, tree->variables)
        put_variable(self, tree->name, variable);
}

static void
put_declaration(Header *self, const BwDeclaration *declaration)
{
    if (declaration->optional && (!declaration->used || declaration->kind == BW_DECLARED_HOST))
        return;
    switch (declaration->kind) {
    case BW_DECLARED_TYPE:
    case BW_DECLARED_ENTITY_TYPE:
        break;
    case BW_DECLARED_VARIABLE:
        put_variable(self, "", declaration->variable);
        break;
    case BW_DECLARED_HOST:
        put_host(self, declaration);
        break;
    case BW_DECLARED_EVENT:
        put_event(self, declaration);
        break;
    case BW_DECLARED_TREE:
        if (!declaration->event)
            put_tree(self, declaration);
        break;
    }
}

static const char *
prefix_for(Header *self, const char *path)
{
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *stem = g_utf8_make_valid(file, (gssize)strcspn(file, "."));
    GString *prefix = g_string_new(NULL);

    append_word(prefix, stem);
    if (!g_ascii_isalpha(prefix->str[0]) || g_ascii_strcasecmp(prefix->str, "bw") == 0)
        g_string_prepend(prefix, "trees");
    return keep(self, prefix);
}

char *
bw_unit_header(const BwUnit *unit, const char *path)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) enum_names = g_hash_table_new(g_str_hash, g_str_equal);
    Header self = { g_string_new(NULL), strings, NULL, taken, enum_names };

    self.prefix = prefix_for(&self, path);
    const char *guard = identifier(&self, self.prefix, "BRICKWORK_H", NULL);
    put(&self,
        "/* Written by \"brickwork compile --header\". Edits will be lost. */\n"
        "#ifndef %s\n#define %s\n\n#include <brickwork/brickwork.h>\n#include <string.h>\n\n",
        guard, guard);

    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == BW_DECLARED_TYPE && declaration->type->kind == BW_TYPE_ENUM)
            put_enum(&self, declaration);
    }
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit))
        put_declaration(&self, declaration);
    put(&self, "#endif\n");
    return g_string_free(self.out, FALSE);
}
