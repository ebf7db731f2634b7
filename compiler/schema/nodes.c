/* An element for each node. One tag may mean several nodes, in files that do not see each other,
   and XSD cannot tell those apart: it then accepts what any of them does. */
#include "check/checker.h"
#include "schema/private.h"

#include <libxml/tree.h>

typedef struct {
    char *name;
    const char *type, *doc;
    guint required_by; /* How many of the element's meanings. */
} Attribute;

typedef struct {
    char *tag;
    const char *doc;
    GHashTable *meanings;  /* BwNodeKind or BwDeclaration */
    GPtrArray *attributes; /* Attribute */
    GHashTable *by_name;
    gboolean has_children;
} Element;

typedef struct {
    BwXsd *xsd;
    GPtrArray *elements;
    GHashTable *by_tag;
} Nodes;

static void
free_attribute(gpointer data)
{
    g_free(((Attribute *)data)->name);
    g_free(data);
}

static void
free_element(gpointer data)
{
    Element *element = data;

    g_free(element->tag);
    g_hash_table_unref(element->meanings);
    g_hash_table_unref(element->by_name);
    g_ptr_array_unref(element->attributes);
    g_free(element);
}

static gboolean
is_xml_name(const char *name)
{
    return xmlValidateNCName((const xmlChar *)name, 0) == 0;
}

/* NULL if the tag has that meaning already, or if only _Call can name the node. */
static Element *
add_meaning(Nodes *self, const char *tag, gconstpointer meaning, const char *doc)
{
    Element *element = g_hash_table_lookup(self->by_tag, tag);

    if (!element) {
        if (!is_xml_name(tag) || bw_is_listed("in out inout var loose _Call", tag))
            return NULL;
        element = g_new(Element, 1);
        *element = (Element){ .tag = g_strdup(tag),
                              .doc = doc,
                              .meanings = g_hash_table_new(NULL, NULL),
                              .attributes = g_ptr_array_new_with_free_func(free_attribute),
                              .by_name = g_hash_table_new(g_str_hash, g_str_equal) };
        g_ptr_array_add(self->elements, element);
        g_hash_table_insert(self->by_tag, element->tag, element);
    }
    return g_hash_table_add(element->meanings, (gpointer)meaning) ? element : NULL;
}

static void
add_attribute(Element *element, const char *name, const char *type, const char *doc,
              gboolean required)
{
    Attribute *attribute = g_hash_table_lookup(element->by_name, name);

    if (!is_xml_name(name) || bw_is_foreign_attribute(name))
        return;
    if (!attribute) {
        attribute = g_new(Attribute, 1);
        *attribute = (Attribute){ g_strdup(name), type, doc, 0 };
        g_ptr_array_add(element->attributes, attribute);
        g_hash_table_insert(element->by_name, attribute->name, attribute);
    } else if (!g_str_equal(attribute->type, type)) {
        attribute->type = BW_XSD_ANYTHING;
    }
    attribute->required_by += required;
}

static void
add_declared(Nodes *self, const char *tag, const BwDeclaration *node)
{
    Element *element = add_meaning(self, tag, node, node->doc.text);

    if (!element)
        return;
    element->has_children |=
        node->kind == BW_DECLARED_TREE ? node->slots->len > 0 : node->host == BW_HOST_CONTROL;
    BW_EACH(BwVariable, port, node->ports) {
        if (port->storage != BW_STORAGE_STATE)
            add_attribute(element, port->name, bw_xsd_port_type(self->xsd, port), port->doc.text,
                          port->storage != BW_STORAGE_OUT && !port->initial);
    }
}

/* XSD cannot go by the value of an attribute, so those of any event or tree will do. One that has
   a parameter's name moves that to "_name". */
static void
add_subjects_ports(Nodes *self, Element *element, const BwParam *params)
{
    const BwDeclarationKind kind =
        params->kind == BW_PARAM_EVENT ? BW_DECLARED_EVENT : BW_DECLARED_TREE;

    BW_EACH(BwDeclaration, subject, self->xsd->declarations) {
        if (subject->kind != kind || subject->event)
            continue;
        BW_EACH(BwVariable, port, subject->ports)
            add_attribute(element, port->name, BW_XSD_ANYTHING, NULL, FALSE);
    }
    for (const BwParam *param = params; param->name; param++) {
        g_autofree char *ours = g_strconcat("_", param->name, NULL);

        add_attribute(element, ours, bw_xsd_param_type(self->xsd, param), param->help, FALSE);
    }
}

static void
add_kind(Nodes *self, const char *tag, const BwNodeKind *kind)
{
    Element *element = add_meaning(self, tag, kind, kind->help);
    const BwParam *params = bw_node_kind_params(kind);
    const gboolean has_subject =
        params->name && (params->kind == BW_PARAM_EVENT || params->kind == BW_PARAM_TREE);

    if (!element)
        return;
    element->has_children |= kind->max_children > 0;
    for (const BwParam *param = params; param->name; param++)
        add_attribute(element, param->name, bw_xsd_param_type(self->xsd, param), param->help,
                      param->required && !has_subject);
    if (has_subject)
        add_subjects_ports(self, element, params);
}

static gboolean
is_node(const BwDeclaration *declaration)
{
    return declaration->kind == BW_DECLARED_TREE
               ? !declaration->event
               : declaration->kind == BW_DECLARED_HOST && declaration->host != BW_HOST_FUNCTION;
}

/* Ours are offered as "_Wait" only where the project hides them or writes them so. */
static void
gather(Nodes *self)
{
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    const BwNodeKind *kind;

    BW_EACH(BwDeclaration, node, self->xsd->declarations) {
        if (is_node(node) && !node->built_in) {
            add_declared(self, node->name, node);
            g_hash_table_add(declared, (gpointer)node->name);
        }
    }
    BW_EACH(BwDeclaration, node, self->xsd->declarations) {
        g_autofree char *ours = g_strconcat("_", node->name, NULL);

        if (is_node(node) && node->built_in)
            add_declared(self, ours + !g_hash_table_contains(declared, node->name), node);
    }
    for (guint i = 0; (kind = bw_node_kind_at(i)); i++) {
        g_autofree char *ours = g_strconcat("_", kind->tag, NULL);

        add_kind(self, ours + !g_hash_table_contains(declared, kind->tag), kind);
    }
    BW_EACH(BwDeclaration, tree, self->xsd->declarations) {
        BW_EACH(BwNode, node, tree->nodes) {
            if (node->kind)
                add_kind(self, node->element->name, node->kind);
            else
                add_declared(self, node->element->name, node->callee);
        }
    }
}

#define CHILDREN "          <xs:group ref=\"nodes\" minOccurs=\"0\" maxOccurs=\"unbounded\"/>\n"

static void
put_element(GString *out, const Element *element)
{
    bw_xsd_put(out, "      <xs:element name=\"%s\">\n", element->tag);
    if (element->doc)
        bw_xsd_put(out, "        " BW_XSD_ANNOTATION "\n", element->doc);
    /* Unless it is mixed, a type without children refuses even a line break. */
    g_string_append(out, element->has_children ? "        <xs:complexType>\n" CHILDREN
                                               : "        <xs:complexType mixed=\"true\">\n");
    BW_EACH(Attribute, attribute, element->attributes) {
        bw_xsd_put(out, "          <xs:attribute name=\"%s\" type=\"%s\"", attribute->name,
                   attribute->type);
        if (attribute->required_by == g_hash_table_size(element->meanings))
            g_string_append(out, " use=\"required\"");
        bw_xsd_close(out, "xs:attribute", attribute->doc);
    }
    g_string_append(out, "          <xs:attributeGroup ref=\"common\"/>\n"
                         "        </xs:complexType>\n"
                         "      </xs:element>\n");
}

void
bw_xsd_put_nodes(BwXsd *xsd)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new_with_free_func(free_element);
    g_autoptr(GHashTable) by_tag = g_hash_table_new(g_str_hash, g_str_equal);

    gather(&(Nodes){ xsd, elements, by_tag });
    g_string_append(xsd->out, "  <xs:group name=\"nodes\">\n    <xs:choice>\n");
    BW_EACH(Element, element, elements)
        put_element(xsd->out, element);
    g_string_append(xsd->out,
                    "      <xs:element name=\"_Call\">\n"
                    "        <xs:complexType>\n" CHILDREN
                    "          <xs:attribute name=\"_node\" type=\"xs:string\" use=\"required\"/>\n"
                    "          <xs:anyAttribute processContents=\"skip\"/>\n"
                    "        </xs:complexType>\n"
                    "      </xs:element>\n"
                    "    </xs:choice>\n"
                    "  </xs:group>\n\n");
}
