#include "check/entity_type.h"
#include "schema/private.h"

#include <string.h>

/* An editor offers the words. It accepts the patterns too. */
typedef struct {
    GString *words, *patterns;
    GHashTable *seen;
} Values;

#define EXPRESSION "\\{.*"
/* A module's, where the project hides it, and the properties that all entities have. */
#define OURS "_.+"
#define ANY ".*"

static Values
values_new(void)
{
    return (Values){ g_string_new(NULL), g_string_new(NULL),
                     g_hash_table_new(g_str_hash, g_str_equal) };
}

static void
offer(Values *values, const char *word, const char *doc)
{
    if (!g_hash_table_add(values->seen, (gpointer)word))
        return;
    bw_xsd_put(values->words, "        <xs:enumeration value=\"%s\"", word);
    bw_xsd_close(values->words, "xs:enumeration", doc);
}

static void
allow(Values *values, const char *pattern)
{
    bw_xsd_put(values->patterns, "        <xs:pattern value=\"%s\"/>\n", pattern);
}

/* For an ASCII word that the reader takes in any case. */
static void
offer_in_any_case(Values *values, const char *word)
{
    g_autoptr(GString) pattern = g_string_new(NULL);

    for (const char *at = word; *at; at++)
        g_string_append_printf(pattern, "[%c%c]", g_ascii_tolower(*at), g_ascii_toupper(*at));
    offer(values, word, NULL);
    allow(values, pattern->str);
}

static void
append_quoted(GString *pattern, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("\\|.-^?*+{}()[]", *at))
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *at);
    }
}

/* Frees the values, and returns what stands inside their xs:simpleType. */
static char *
define(Values *values)
{
    GString *const members[] = { values->words, values->patterns };
    GString *text = g_string_new("    <xs:union>\n");

    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        if (members[i]->len > 0)
            g_string_append_printf(text,
                                   "      <xs:simpleType><xs:restriction base=\"xs:token\">\n"
                                   "%s"
                                   "      </xs:restriction></xs:simpleType>\n",
                                   members[i]->str);
        g_string_free(members[i], TRUE);
    }
    g_hash_table_unref(values->seen);
    return g_string_free(g_string_append(text, "    </xs:union>\n"), FALSE);
}

static void
put_type(GString *out, const char *name, const char *definition)
{
    g_string_append_printf(out, "  <xs:simpleType name=\"%s\">\n%s  </xs:simpleType>\n\n", name,
                           definition);
}

/* Frees the values. Equal ones share a type. */
static const char *
name_type(BwXsd *self, Values *values)
{
    g_autofree char *definition = define(values);
    char *name = g_hash_table_lookup(self->type_names, definition);

    if (!name) {
        name = g_strdup_printf("values%u", g_hash_table_size(self->type_names) + 1);
        put_type(self->types, name, definition);
        g_hash_table_insert(self->type_names, g_steal_pointer(&definition), name);
    }
    return name;
}

static void
offer_declared(BwXsd *self, Values *values, BwDeclarationKind kind)
{
    BW_EACH(BwDeclaration, declaration, self->declarations) {
        if (declaration->kind == kind && !declaration->event)
            offer(values, declaration->name, declaration->doc.text);
    }
    allow(values, OURS);
}

static void
offer_trees(BwXsd *self, Values *values)
{
    offer_declared(self, values, BW_DECLARED_TREE);
    offer_in_any_case(values, "none");
}

static void
offer_enum(Values *values, const BwType *type)
{
    g_autoptr(GString) qualified = g_string_new(NULL);

    append_quoted(qualified, type->name);
    g_string_append(qualified, "\\.(");
    for (guint i = 0; i < type->values->len; i++) {
        offer(values, type->values->pdata[i], NULL);
        append_quoted(g_string_append(qualified, i > 0 ? "|" : ""), type->values->pdata[i]);
    }
    allow(values, g_string_append_c(qualified, ')')->str);
}

const char *
bw_xsd_port_type(BwXsd *self, const BwVariable *port)
{
    const bw_type_kind kind = port->type->kind;
    const gboolean is_read = port->storage == BW_STORAGE_IN;

    if (is_read && kind != BW_TYPE_BOOL && kind != BW_TYPE_ENUM && kind != BW_TYPE_TREE)
        return BW_XSD_ANYTHING;

    Values values = values_new();
    if (is_read && kind == BW_TYPE_ENUM) {
        offer_enum(&values, port->type);
    } else if (is_read && kind == BW_TYPE_TREE) {
        offer_trees(self, &values);
    } else if (is_read) {
        offer_in_any_case(&values, "true");
        offer_in_any_case(&values, "false");
    }
    allow(&values, EXPRESSION);
    return name_type(self, &values);
}

const char *
bw_xsd_param_type(BwXsd *self, const BwParam *param)
{
    if (param->kind == BW_PARAM_EVENT)
        return "eventName";
    if (!param->choices && param->kind != BW_PARAM_TREE && param->kind != BW_PARAM_VARIABLE)
        return BW_XSD_ANYTHING;

    Values values = values_new();
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        offer_in_any_case(&values, *choice);
    if (param->kind == BW_PARAM_TREE)
        offer_trees(self, &values);
    if (param->kind != BW_PARAM_CHOICE)
        allow(&values, param->choices ? ANY : EXPRESSION);
    return name_type(self, &values);
}

/* ---- The stock schema's names ---- */

static void
offer_events(BwXsd *self, Values *values)
{
    offer_declared(self, values, BW_DECLARED_EVENT);
}

static void
offer_entity_types(BwXsd *self, Values *values)
{
    offer_declared(self, values, BW_DECLARED_ENTITY_TYPE);
}

static void
offer_types(BwXsd *self, Values *values)
{
    static const char *const plain[] = {
        "bool", "int", "float", "string", "vec3", "entity", "tree"
    };

    for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
        offer(values, plain[i], NULL);
    offer_declared(self, values, BW_DECLARED_TYPE);
    allow(values, ".+\\]");
}

static void
offer_properties(BwXsd *self, Values *values)
{
    BW_EACH(BwDeclaration, declaration, self->declarations) {
        const GPtrArray *properties =
            declaration->entity_type ? declaration->entity_type->properties : NULL;

        for (guint i = 0; properties && i < properties->len; i++) {
            const BwProperty *property = properties->pdata[i];

            offer(values, property->name + (i < BW_OWN_COUNT), property->doc.text);
        }
    }
    allow(values, OURS);
}

static void
offer_signals(BwXsd *self, Values *values, gboolean inputs)
{
    BW_EACH(BwDeclaration, declaration, self->declarations) {
        const BwEntityType *type = declaration->entity_type;

        if (!type)
            continue;
        BW_EACH(char, name, inputs ? type->inputs : type->events)
            offer(values, name, NULL);
    }
    allow(values, OURS);
}

static void
offer_outputs(BwXsd *self, Values *values)
{
    offer_signals(self, values, FALSE);
}

static void
offer_inputs(BwXsd *self, Values *values)
{
    offer_signals(self, values, TRUE);
}

gboolean
bw_xsd_put_names(BwXsd *self, const char *type)
{
    static const struct {
        const char *type;
        void (*offer)(BwXsd *self, Values *values);
    } lists[] = {
        { "typeName", offer_types },          { "treeName", offer_trees },
        { "eventName", offer_events },        { "entityTypeName", offer_entity_types },
        { "propertyName", offer_properties }, { "outputName", offer_outputs },
        { "inputName", offer_inputs },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (!g_str_equal(lists[i].type, type))
            continue;

        Values values = values_new();
        lists[i].offer(self, &values);

        g_autofree char *definition = define(&values);
        put_type(self->out, type, definition);
        return TRUE;
    }
    return FALSE;
}
