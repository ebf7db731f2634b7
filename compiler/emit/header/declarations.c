/* A function whose arguments C would convert is followed by a macro of its name that checks them.
   The value comes last and is variadic, so that a compound literal may have commas. */
#include "emit/header/private.h"

#define identifier bw_header_identifier
#define literal bw_header_literal

static const BwCType *
type_of(BwHeader *self, const BwVariable *variable)
{
    return bw_header_type(self, variable->type, NULL);
}

static void
declare_types(BwHeader *self, const BwDeclaration *declaration)
{
    BW_EACH(BwVariable, port, declaration->ports)
        type_of(self, port);
    if (declaration->type)
        bw_header_type(self, declaration->type, NULL);
}

static const char *
signature_of(BwHeader *self, const BwDeclaration *declaration)
{
    g_autofree char *signature = bw_declaration_signature(declaration);

    return literal(self, signature);
}

/* Writes a member for each port but the out ones. Returns their names, with NULL for those. */
static GPtrArray *
put_members(BwHeader *self, const GPtrArray *ports)
{
    g_autoptr(GHashTable) siblings = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new();

    BW_EACH(BwVariable, port, ports) {
        const char *name =
            port->storage == BW_STORAGE_OUT ? NULL : bw_header_member(self, siblings, port->name);

        g_ptr_array_add(names, (gpointer)name);
        if (!name)
            continue;
        put(self, "    %s %s; ", type_of(self, port)->name, name);
        bw_header_put_comment(self, port->element->name, port->name, port->doc.text);
    }
    return names;
}

/* Opens a function whose last parameter is `value`, and puts that into the bw_value `boxed`. */
static void
open_setter(BwHeader *self, const char *result, const char *name, const char *parameters,
            const BwCType *type)
{
    put(self, "static inline %s %s(%s, %s value)\n{\n", result, name, parameters, type->name);
    put(self, "    bw_value boxed;\n    memset(&boxed, 0, sizeof boxed);\n");
    bw_header_put_store(self, type, "boxed", "value");
}

/* ---- Host nodes ---- */

typedef struct {
    const BwDeclaration *host;
    const char *type;      /* What its callbacks get. */
    const char *callbacks; /* What the world keeps for them. */
    const char *read;
} Node;

/* With `boxes`, `action` passes `boxed` on, and else `value`. */
static void
put_node_setter(BwHeader *self, const Node *node, const char *result, const char *name,
                const BwCType *type, gboolean boxes, const char *action)
{
    const char *parameters = bw_header_format(self, "const %s *node", node->type);

    if (boxes)
        open_setter(self, result, name, parameters, type);
    else
        put(self, "static inline %s %s(%s, %s value)\n{\n", result, name, parameters, type->name);
    put(self, "    return %s;\n}\n", action);
    put(self, "#define %s(node, ...) \\\n    %s(%s(const %s *, node), %s)\n", name, name,
        self->exact, node->type, bw_header_checked(self, type));
}

static void
put_node_setters(BwHeader *self, const Node *node)
{
    const BwDeclaration *host = node->host;

    for (guint i = 0; i < host->ports->len; i++) {
        const BwVariable *port = host->ports->pdata[i];

        if (port->storage == BW_STORAGE_IN)
            continue;
        if (port->storage == BW_STORAGE_OUT)
            bw_header_put_comment(self, "out", port->name, port->doc.text);
        put_node_setter(self, node, "bw_result",
                        identifier(self, host->name, "set", port->name, NULL), type_of(self, port),
                        TRUE, bw_header_format(self, "bw_call_set(node->call, %u, boxed)", i));
    }
    if (host->host != BW_HOST_FUNCTION)
        return;

    const bw_type_kind kind = host->type->kind;
    const gboolean boxes = kind != BW_TYPE_BOOL && kind != BW_TYPE_INT && kind != BW_TYPE_FLOAT;
    put_node_setter(
        self, node, "bw_status", identifier(self, host->name, "return", NULL),
        bw_header_type(self, host->type, NULL), boxes,
        boxes ? "bw_call_return(node->call, boxed)"
              : bw_header_format(self, "bw_call_return_%s(node->call, value)", host->type->name));
}

static void
put_reader(BwHeader *self, const Node *node, const GPtrArray *members)
{
    put(self, "static inline %s %s(bw_call *call)\n{\n    %s node;\n    node.call = call;\n",
        node->type, node->read, node->type);
    for (guint i = 0; i < members->len; i++) {
        if (members->pdata[i])
            bw_header_put_load(self, type_of(self, node->host->ports->pdata[i]),
                               bw_header_format(self, "node.%s", (char *)members->pdata[i]),
                               bw_header_format(self, "call->ports[%u]", i));
    }
    put(self, "    return node;\n}\n");
}

/* What the VM calls, to call the typed `tick` or `halt`. Returns its name. */
static const char *
put_relay(BwHeader *self, const Node *node, gboolean halts)
{
    const char *name = identifier(self, node->host->name, halts ? "HALT" : "TICK", NULL);

    put(self,
        "static inline %s %s(bw_call *call, void *kept)\n"
        "{\n"
        "    const %s *callbacks = %s(const %s *, kept);\n"
        "    const %s node = %s(call);\n"
        "    %s(&node, callbacks->user);\n"
        "}\n",
        halts ? "void" : "bw_status", name, node->callbacks, self->cast, node->callbacks,
        node->type, node->read, halts ? "callbacks->halt" : "return callbacks->tick");
    return name;
}

static void
put_binder(BwHeader *self, const Node *node)
{
    const BwDeclaration *host = node->host;
    const gboolean lasts = host->host == BW_HOST_ACTION || host->host == BW_HOST_CONTROL;
    const char *name = identifier(self, "bind", host->name, NULL);
    const char *takes = bw_header_format(self, "(const %s *, void *)", node->type);

    put(self, "typedef struct {\n    bw_status (*tick)%s;\n", takes);
    if (lasts)
        put(self, "    void (*halt)%s;\n", takes);
    put(self, "    void *user;\n} %s;\n", node->callbacks);

    const char *tick = put_relay(self, node, FALSE);
    const char *halt = lasts ? put_relay(self, node, TRUE) : NULL;
    put(self, "static inline bw_result %s(bw_world *world, bw_status (*tick)%s,\n    ", name,
        takes);
    if (lasts)
        put(self, "void (*halt)%s, ", takes);
    put(self,
        "void *user%s)\n"
        "{\n"
        "    %s callbacks = { tick, %suser };\n"
        "    bw_binding binding;\n"
        "    memset(&binding, 0, sizeof binding);\n"
        "    binding.size = sizeof binding;\n"
        "    binding.name = %s;\n"
        "    binding.signature = %s;\n"
        "    if (tick)\n        binding.tick = %s;\n",
        host->concurrent ? ", bool concurrent" : "", node->callbacks, lasts ? "halt, " : "",
        literal(self, host->name), signature_of(self, host), tick);
    if (lasts)
        put(self, "    if (halt)\n        binding.halt = %s;\n", halt);
    if (host->concurrent)
        put(self, "    binding.concurrent = concurrent;\n");
    put(self, "    binding.user = &callbacks;\n"
              "    binding.user_size = sizeof callbacks;\n"
              "    return bw_world_bind(world, &binding);\n"
              "}\n");

    /* C++ checks by itself, and a lambda may have commas. */
    put(self,
        "#ifndef __cplusplus\n#define %s(world, tick, %s...) \\\n"
        "    %s(world, %s(bw_status (*)%s, tick), \\\n        ",
        name, lasts ? "halt, " : "", name, self->exact, takes);
    if (lasts)
        put(self, "%s(void (*)%s, halt), ", self->exact, takes);
    put(self, "__VA_ARGS__)\n#endif\n\n");
}

static void
put_host(BwHeader *self, const BwDeclaration *host)
{
    Node node = { .host = host };

    declare_types(self, host);
    node.type = identifier(self, host->name, NULL);
    node.callbacks = identifier(self, host->name, "CALLBACKS", NULL);
    node.read = identifier(self, host->name, "READ", NULL);

    bw_header_put_comment(self, host->element->name, host->name, host->doc.text);
    put(self, "typedef struct {\n    bw_call *call;\n");
    g_autoptr(GPtrArray) members = put_members(self, host->ports);
    put(self, "} %s;\n", node.type);
    put_node_setters(self, &node);
    put_reader(self, &node, members);
    put_binder(self, &node);
}

/* ---- Variables and events ---- */

/* Whose variable it is, or who gets an event. */
typedef struct {
    const char *word, *parameter, *argument;
} Scope;

static const Scope agent_scope = { "agent", "bw_agent_id agent, ", "agent, " };
static const Scope group_scope = { "group", "uint32_t group, ", "group, " };
static const Scope world_scope = { "world", "", "" };

/* A type for this variable or event alone, and the function that finds it. Returns the type.
   `kind` is "variable" or "event", and `check` the literal that the VM compares. */
static const char *
put_handle(BwHeader *self, const char *kind, const char *tree, const char *name, const char *check)
{
    const char *type = identifier(self, tree, name, "id", NULL);

    put(self,
        "typedef struct {\n    bw_%s_id id;\n} %s;\n"
        "static inline %s %s(const bw_world *world)\n"
        "{\n"
        "    const %s found = { bw_world_find_%s(world, %s, %s) };\n"
        "    return found;\n"
        "}\n",
        kind, type, type, identifier(self, kind, tree, name, NULL), type, kind, literal(self, name),
        check);
    return type;
}

/* `tree` is the name of the tree that it belongs to, or "". */
static void
put_variable(BwHeader *self, const char *tree, const BwVariable *variable)
{
    const BwCType *type = type_of(self, variable);
    const Scope *scope = variable->storage == BW_STORAGE_GROUP   ? &group_scope
                         : variable->storage == BW_STORAGE_WORLD ? &world_scope
                                                                 : &agent_scope;

    bw_header_put_comment(self, "var", variable->name, variable->doc.text);
    const char *handle =
        put_handle(self, "variable", tree, variable->name, literal(self, variable->type->name));
    const char *parameters =
        bw_header_format(self, "bw_world *world, %s%s variable", scope->parameter, handle);
    const char *set = identifier(self, "set", tree, variable->name, NULL);
    const char *get = identifier(self, "get", tree, variable->name, NULL);

    open_setter(self, "bw_result", set, parameters, type);
    put(self,
        "    return bw_%s_set(world, %svariable.id, boxed);\n"
        "}\n"
        "#define %s(world, %svariable, ...) \\\n    %s(world, %svariable, %s)\n",
        scope->word, scope->argument, set, scope->argument, set, scope->argument,
        bw_header_checked(self, type));

    put(self,
        "static inline bw_result %s(const %s, %s *out)\n"
        "{\n"
        "    bw_value boxed;\n"
        "    const bw_result result = bw_%s_get(world, %svariable.id, &boxed);\n"
        "    if (result == BW_OK)\n    ",
        get, parameters, type->name, scope->word, scope->argument);
    bw_header_put_load(self, type, "(*out)", "boxed");
    put(self,
        "    return result;\n"
        "}\n"
        "#define %s(world, %svariable, out) \\\n    %s(world, %svariable, %s(%s *, out))\n\n",
        get, scope->argument, get, scope->argument, self->exact, type->name);
}

typedef struct {
    const BwDeclaration *event;
    const char *handle;
    const char *fields; /* The last parameter of a sender, or "". */
    GPtrArray *members;
} Event;

/* `verb` is "send" or "deliver". */
static void
put_sender(BwHeader *self, const Event *event, const Scope *scope, const char *verb)
{
    put(self, "static inline bw_result %s(bw_world *world, %s%s event%s)\n{\n",
        identifier(self, verb, event->event->name, scope == &agent_scope ? NULL : "to", scope->word,
                   NULL),
        scope->parameter, event->handle, event->fields);
    put(self, "    bw_value boxed[%u];\n    memset(boxed, 0, sizeof boxed);\n",
        MAX(event->members->len, 1));
    for (guint i = 0; i < event->members->len; i++)
        bw_header_put_store(self, type_of(self, event->event->ports->pdata[i]),
                            bw_header_format(self, "boxed[%u]", i),
                            bw_header_format(self, "fields.%s", (char *)event->members->pdata[i]));
    put(self, "    return bw_%s_%s(world, %sevent.id, boxed);\n}\n", scope->word, verb,
        scope->argument);
}

static void
put_event(BwHeader *self, const BwDeclaration *declaration)
{
    const gboolean has_fields = declaration->ports->len > 0;
    Event event = { .event = declaration, .fields = "" };

    declare_types(self, declaration);
    bw_header_put_comment(self, "event", declaration->name, declaration->doc.text);
    if (has_fields)
        put(self, "typedef struct {\n");
    event.members = put_members(self, declaration->ports);
    if (has_fields) {
        const char *type = identifier(self, declaration->name, NULL);

        put(self, "} %s;\n", type);
        event.fields = bw_header_format(self, ", %s fields", type);
    }
    event.handle =
        put_handle(self, "event", "", declaration->name, signature_of(self, declaration));
    put_sender(self, &event, &agent_scope, "send");
    put_sender(self, &event, &group_scope, "send");
    put_sender(self, &event, &world_scope, "send");
    put_sender(self, &event, &agent_scope, "deliver");
    put(self, "\n");
    g_ptr_array_unref(event.members);
}

/* ---- The file ---- */

static void
put_tree(BwHeader *self, const BwDeclaration *tree)
{
    bw_header_put_comment(self, "tree", tree->name, tree->doc.text);
    put(self,
        "static inline bw_tree_id %s(const bw_world *world)\n"
        "{\n    return bw_world_find_tree(world, %s);\n}\n\n",
        identifier(self, "tree", tree->name, NULL), literal(self, tree->name));
    BW_EACH(BwVariable, port, tree->ports)
        put_variable(self, tree->name, port);
    BW_EACH(BwVariable, variable, tree->variables)
        put_variable(self, tree->name, variable);
}

static void
put_declaration(BwHeader *self, const BwDeclaration *declaration)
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

char *
bw_unit_header(const BwUnit *unit, const char *path)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) types = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    BwHeader self = { .out = body, .strings = strings, .taken = taken, .types = types };

    bw_header_name_after(&self, path);
    bw_header_put_macros(&self);
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == BW_DECLARED_TYPE)
            bw_header_type(&self, declaration->type, declaration->doc.text);
    }
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit))
        put_declaration(&self, declaration);

    /* By its contents, or of two headers with one file name the second would be skipped. */
    const char *guard =
        identifier(&self, bw_header_format(&self, "H %08X", g_string_hash(body)), NULL);
    return g_strconcat("/* Written by \"brickwork compile --header\". Edits will be lost. */\n",
                       "#ifndef ", guard, "\n#define ", guard,
                       "\n\n#include <brickwork/brickwork.h>\n#include <string.h>\n\n", body->str,
                       "#endif\n", NULL);
}
